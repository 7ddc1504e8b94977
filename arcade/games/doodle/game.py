"""Leads from screen to screen."""

import random
from collections import deque
from collections.abc import Sequence

from arcade.devices.input import Input
from arcade.game import Game, Host
from arcade.games.doodle import keepsakes
from arcade.games.doodle.examples import examples
from arcade.games.doodle.free_draw import FreeDraw
from arcade.games.doodle.gallery import Gallery
from arcade.games.doodle.lobby import Lobby
from arcade.games.doodle.match import LEVELS, ROUNDS, Level, Round, deal
from arcade.games.doodle.my_words import MyWords
from arcade.games.doodle.playing import Playing
from arcade.games.doodle.studio import Screen, Studio
from arcade.gfx.canvas import Canvas
from arcade.perception.doodles import library, own_words
from arcade.ui.pad import Pad


class Doodle(Game):
    help = (
        ("Draw", "The word, before the time runs out"),
        ("N", "Skip the word"),
        ("Space", "In My words: add the drawing"),
        ("Ctrl+S, Ctrl+E", "Save as PNG, as ndjson"),
        *Pad.help,
    )

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        model = library.find(host.options.model) if host.options.model else None
        self.studio = Studio(host)
        self.screen: Screen
        self._random = random.Random(random.getrandbits(64))
        self._recent: deque[str] = deque(maxlen=5 * ROUNDS)
        if model:
            self.screen = FreeDraw(self.studio, self._lobby, model)
        elif host.options.demo:
            self._play(LEVELS[-1])
        else:
            self._lobby()

    def update(self, input: Input) -> None:
        self.screen.update(input)

    def draw(self, canvas: Canvas, blend: float) -> None:
        self.screen.draw(canvas, blend)

    def back(self) -> bool:
        if isinstance(self.screen, Lobby) or self.host.options.demo:
            return False
        self._lobby()
        return True

    def close(self) -> None:
        self.studio.pad.close()

    def _lobby(self) -> None:
        doors = {"Free draw": self._free_draw, "My words": self._my_words}
        if keepsakes.file().exists():
            doors["Last gallery"] = self._last_gallery
        self.screen = Lobby(self.studio, self._play, doors)

    def _free_draw(self) -> None:
        self.screen = FreeDraw(self.studio, self._lobby)

    def _my_words(self) -> None:
        self.screen = MyWords(self.studio, self._lobby)

    def _play(self, level: Level) -> None:
        script = examples() if self.host.options.demo else {}
        own = [word.name for word in own_words.learnt(self.studio.own) if not word.unwanted]
        rounds = [Round(word, level) for word in script] or deal(level, self._random, own, self._recent)
        self._recent.extend(it.word for it in rounds)
        self.screen = Playing(self.studio, rounds, self._finish, self._lobby, script)

    def _finish(self, rounds: Sequence[Round]) -> None:
        record = self.studio.scores.submit(rounds[0].level.name, sum(it.points for it in rounds))
        self.screen = Gallery(self.studio, rounds, record, self._play, self._lobby)

    def _last_gallery(self) -> None:
        with self.host.reporting("The gallery was not read"):
            self.screen = Gallery(self.studio, keepsakes.last_match(), False, self._play, self._lobby)
