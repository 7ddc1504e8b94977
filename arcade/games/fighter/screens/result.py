"""Who won, how, and the way to a rematch."""

from collections.abc import Collection, Mapping, Sequence

from arcade.devices.input import Input
from arcade.games.fighter.art.anatomy import Mood
from arcade.games.fighter.art.lettering import shout
from arcade.games.fighter.art.poses import VICTORY
from arcade.games.fighter.rules.tally import Tally
from arcade.games.fighter.screens.base import Go, Menu, Table, buttons, seconds
from arcade.games.fighter.screens.bout import Bout
from arcade.gfx.canvas import Canvas
from arcade.gfx.geometry import Rect
from arcade.ui import theme

DEAF_TICKS = 45  # A player who is still mashing buttons chooses nothing.
BOARD = Rect(400, 136, 520, 284)


def _rows(tally: Tally) -> dict[str, tuple[str, str]]:
    """Labels and values, by the names that the records use."""
    return {
        "hits": ("Hits", str(tally.hits)),
        "blocks": ("Blocks", str(tally.blocks)),
        "combo": ("Best combo", str(tally.best_combo)),
        "knockout": ("Fastest K.O.", seconds(tally.fastest_knockout_ticks)),
        "score": ("Score", f"{tally.score:,}"),
    }


class Result(Menu):
    def __init__(
        self,
        table: Table,
        bout: Bout,
        headline: str,
        standing: Sequence[int],
        broken: Collection[str],
        choices: Mapping[str, Go],
    ) -> None:
        """`standing` is the matches that each side has won in this series. The last choice leaves."""
        super().__init__(table, list(choices.values())[-1], buttons(choices, Rect(340, 440, 580, 72), across=True))
        assert bout.match.winner is not None
        self.headline, self._bout, self._standing, self._broken = headline, bout, tuple(standing), broken
        self._winner = bout.match.winner

    def update(self, input: Input) -> None:
        super().update(input if self.ticks > DEAF_TICKS else Input())

    def draw(self, canvas: Canvas, blend: float) -> None:
        winner = self.seats[self._winner].character
        self.draw_backdrop(canvas, self._bout.stage, 0.6)
        self.draw_posing(canvas, self.seats.costume(self._winner), (196, 516), 2, 1, VICTORY, Mood.HAPPY)
        shout(canvas, self.headline, (BOARD.centre[0], 56), 68, theme.PLAYERS[self._winner])
        canvas.text(f"“{winner.boast}”", (BOARD.centre[0], 112), 20, theme.TEXT, align="centre", weight="bold")
        canvas.cached("fighter result", BOARD, self._paint_board, self)
        self.draw_form(canvas)

    def _paint_board(self, canvas: Canvas) -> None:
        theme.panel(canvas, BOARD)
        middle, top = BOARD.centre[0], BOARD.y + 34
        rematched = sum(self._standing) > 1
        left, right = self._standing if rematched else self._bout.match.wins
        canvas.text(f"{left} : {right}", (middle, top - 6), 28, theme.GOLD, align="centre", weight="display")
        canvas.text("matches" if rematched else "rounds", (middle, top + 19), 13, theme.MUTED, align="centre")
        for side, tally in enumerate(self._bout.tallies):
            x = middle + 170 * (2 * side - 1)
            canvas.text(
                self.seats[side].character.name.upper(),
                (x, top),
                26,
                theme.PLAYERS[side],
                align="centre",
                weight="display",
            )
            for row, (name, (label, value)) in enumerate(_rows(tally).items()):
                y, record = top + 56 + row * 41, name in self._broken
                mine = record and side in self.seats.humans
                canvas.text(value, (x, y), 25, theme.GOLD if mine else theme.TEXT, align="centre", weight="bold")
                if side == 0:
                    words, colour = (f"{label}: new record!", theme.GOLD) if record else (label, theme.MUTED)
                    canvas.text(words, (middle, y), 18, colour, align="centre")
