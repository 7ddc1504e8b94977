"""The game: which screen leads to which."""

import random
from functools import partial

from arcade.devices.input import Input
from arcade.devices.sdl import key_label
from arcade.game import Game, Host
from arcade.games.fighter import cast, records, sounds
from arcade.games.fighter.controls.seats import Control, Seat, Seats
from arcade.games.fighter.rules.bots import DIFFICULTIES, EASY, NORMAL, Difficulty
from arcade.games.fighter.screens.base import Go, Screen, Table
from arcade.games.fighter.screens.bout import Bout
from arcade.games.fighter.screens.dojo import Dojo
from arcade.games.fighter.screens.guide import Guide
from arcade.games.fighter.screens.lineup import Card, Lineup, Mode
from arcade.games.fighter.screens.result import Result
from arcade.games.fighter.screens.ring import Breaks, Pause, Ring
from arcade.games.fighter.screens.title import Records, Title
from arcade.gfx.canvas import Canvas

MENU_BPM = 104


class Fighter(Game):
    screen: Screen

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        options = host.options
        own = Control.KEYS if options.camera is None else Control.BODY
        first, second = Control.TAUGHT if options.profile else own, own if options.players == 2 else Control.BOT
        self.seats = Seats(host, Seat(first, cast.JUNO), Seat(second, cast.BRICK))
        self.table = Table(host, self.seats, NORMAL if options.demo else self._proven_difficulty())
        self.help = _help(host)
        self._mode = Mode.VERSUS
        self._guest = second if options.players == 2 else Control.KEYS  # The right side's control in Versus.
        self._standing = [0, 0]
        self._ring: Ring | None = None
        self._breaks = Breaks(self._pause, self._lose_player)
        self._dice = random.Random(1 if options.demo else random.getrandbits(64))
        self.seats.watch()
        if options.demo:
            self._fight()
        elif options.players == 2:
            self._choose(Mode.VERSUS)
        else:
            self._show_title()

    def update(self, input: Input) -> None:
        self.seats.bodies.update()
        self.screen.update(input)

    def draw(self, canvas: Canvas, blend: float) -> None:
        self.screen.draw(canvas, blend)

    def back(self) -> bool:
        if self.host.options.demo or isinstance(self.screen, Title):
            return False
        if bout := self._decided:
            self._finish(bout)
        else:
            self.screen.back()
        return True

    def close(self) -> None:
        if bout := self._decided:
            self._finish(bout)

    @property
    def _decided(self) -> Bout | None:
        """A match that has been won, and not yet recorded: its last fall or its replay is still showing."""
        bout = self.screen
        return bout if isinstance(bout, Bout) and bout.match.winner is not None and not self.host.options.demo else None

    def _show_title(self) -> None:
        choices: dict[str, Go] = {mode: partial(self._choose, mode) for mode in Mode}
        self._show_menu(Title(self.table, choices | {"Records": self._show_records, "Exit": self.host.leave}))

    def _show_records(self) -> None:
        self._show_menu(Records(self.table, self._load_records(), self._show_title))

    def _show_menu(self, screen: Screen) -> None:
        self.screen = screen
        self.host.audio.music(sounds.tune("Body Fighter", MENU_BPM))

    def _load_records(self) -> dict[str, records.Record]:
        with self.host.reporting("No records"):
            return records.load()
        return {difficulty.name: records.Record() for difficulty in DIFFICULTIES}

    def _proven_difficulty(self) -> Difficulty:
        """The hardest at which the player has won."""
        known = self._load_records()
        return next((level for level in reversed(DIFFICULTIES) if known[level.name].wins), EASY)

    def _choose(self, mode: Mode) -> None:
        self._mode = mode
        self.seats[1].control = self._guest if mode is Mode.VERSUS else Control.BOT
        if not self.seats.bodies.working:
            for seat in self.seats.pair:
                seat.control = Control.KEYS if seat.control.bodily else seat.control
        if mode is not Mode.VERSUS and self.seats[0].control is Control.BOT:
            self.seats[0].control = Control.KEYS
        self.seats.watch()
        self._show_menu(Lineup(self.table, mode, self._load_records(), self._start, self._show_title))

    def _leave_play(self) -> None:
        self._choose(self._mode)

    def _start(self) -> None:
        self._standing = [0, 0]
        if self._mode is Mode.VERSUS:
            self._guest = self.seats[1].control
        self.seats.watch()
        begin = self._train if self._mode is Mode.DOJO else self._introduce
        if self.seats.bodies.players:
            self.screen = Guide(self.table, begin, self._leave_play)
        else:
            begin()

    def _train(self) -> None:
        self.screen = self._ring = Dojo(self.table, self._breaks)

    @property
    def _rung(self) -> int:
        """The present opponent's place on the ladder, from 1; 0 outside it."""
        return (
            cast.ladder(self.seats[0].character).index(self.seats[1].character) + 1 if self._mode is Mode.LADDER else 0
        )

    def _introduce(self) -> None:
        stage = self.seats[1].character.stage.name
        heading = f"Fight {self._rung} of {cast.RUNGS} · {stage}" if self._rung else stage
        self.screen = Card(self.table, heading, self._fight, self._leave_play)

    def _fight(self) -> None:
        self.screen = self._ring = Bout(self.table, self._breaks, self._dice.getrandbits(32), self._finish)

    def _climb(self) -> None:
        self.seats[1].character = cast.ladder(self.seats[0].character)[self._rung]
        self._standing = [0, 0]
        self._introduce()

    def _pause(self) -> None:
        assert self._ring is not None
        extras = {label: partial(self._resume, first) for label, first in self._ring.extra_choices().items()}
        self.host.audio.music(None)
        self.screen = Pause(self.table, self._ring, {"Resume": self._resume, **extras, "Leave": self._leave_play})

    def _lose_player(self) -> None:
        self.host.audio.music(None)
        self.screen = Guide(self.table, self._resume, self._leave_play, lost=True)

    def _resume(self, first: Go = lambda: None) -> None:
        assert self._ring is not None
        first()
        self._ring.resume()
        self.screen = self._ring

    def _finish(self, bout: Bout) -> None:
        winner, humans = bout.match.winner, self.seats.humans
        assert winner is not None
        if self.host.options.demo:
            rivals = cast.ladder(self.seats[0].character)
            self.seats[1].character = rivals[(rivals.index(self.seats[1].character) + 1) % cast.RUNGS]
            self._fight()
            return
        self._standing[winner] += 1
        headline, won = f"{self.seats[winner].character.name.upper()} WINS", winner in humans
        broken: list[str] = []
        choices: dict[str, Go] = {"Rematch": self._fight, "Leave": self._leave_play}
        if len(humans) == 1:
            headline = ("CHAMPION!" if self._rung == cast.RUNGS else "YOU WIN") if won else "YOU LOSE"
            with self.host.reporting("The records were not saved"):
                broken = records.add(self.table.difficulty.name, bout.tallies[humans[0]], won, self._rung * won)
        if won and 0 < self._rung < cast.RUNGS:
            choices = {"Next fight": self._climb, **choices}
        self.host.audio.music(None)
        self.host.audio.play("win" if won or not humans else "lose")
        self.screen = Result(self.table, bout, headline, self._standing, broken, choices)


def _help(host: Host) -> tuple[tuple[str, str], ...]:
    def keys(*controls: str) -> str:
        return "  or  ".join(" ".join(key_label(own[control]) for control in controls) for own in host.settings.keys)

    return (
        (keys("left", "right"), "Walk. Body: step to the side"),
        (keys("jump", "duck"), "Jump and duck. Seated: both hands up; dip your head"),
        (keys("punch"), "Punch; twice for a one-two, ducking for an uppercut"),
        (keys("kick"), "Kick; ducking for a low one. Seated: chop from overhead"),
        (keys("block"), "Block. Body: both fists before your face"),
        (keys("special"), "Special, once the power bar is lit. Body: push with both hands"),
        ("Gamepad", "X punch, A kick, B block, Y special"),
        ("One hand held high", "Pause. In menus a raised hand points; hold it still to choose"),
    )
