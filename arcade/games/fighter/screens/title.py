"""The title, and the records."""

from collections.abc import Mapping

from arcade.games.fighter.art.lettering import shout
from arcade.games.fighter.art.stages import ARENA, ROOFTOP
from arcade.games.fighter.cast import BRICK, JUNO, RUNGS
from arcade.games.fighter.controls.mimicry import stance_of
from arcade.games.fighter.records import Record
from arcade.games.fighter.screens.base import Go, Menu, Table, buttons, seconds
from arcade.gfx.canvas import Canvas
from arcade.gfx.geometry import WIDTH, Rect
from arcade.ui import theme


class Title(Menu):
    def __init__(self, table: Table, choices: Mapping[str, Go]) -> None:
        super().__init__(table, table.host.leave, buttons(choices, Rect(350, 196, 260, 290)))

    def draw(self, canvas: Canvas, blend: float) -> None:
        self.draw_backdrop(canvas, ROOFTOP, 0.3)
        self.draw_posing(canvas, JUNO.costume, (190, 512), 1.75, 1, stance_of(self.bodies.players.get(0), 1))
        self.draw_posing(canvas, BRICK.costume, (770, 512), 1.75, -1, stance_of(self.bodies.players.get(1), -1))
        shout(canvas, "BODY", (WIDTH / 2, 50), 52, theme.CYAN)
        shout(canvas, "FIGHTER", (WIDTH / 2, 122), 104, theme.GOLD)
        self.draw_camera(canvas, Rect(14, 14, 128, 96))
        hint = "New here? The dojo teaches each move"
        if self.bodies.poses and self.bodies.poses.people:
            hint = "Raise a hand to point; hold it still to choose"
        elif self.host.options.camera is None or not self.bodies.working:
            hint = "No camera, so you play by keys. See the dojo"
        canvas.text(hint, (WIDTH / 2, 514), 17, theme.TEXT, align="centre", weight="bold")
        self.draw_form(canvas)


class Records(Menu):
    def __init__(self, table: Table, records: Mapping[str, Record], on_back: Go) -> None:
        super().__init__(table, on_back, buttons({"Back": on_back}, Rect(370, 456, 220, 56)))
        self._records = records

    def draw(self, canvas: Canvas, blend: float) -> None:
        self.draw_backdrop(canvas, ARENA, 0.55)
        shout(canvas, "RECORDS", (WIDTH / 2, 58), 56)
        board = Rect(50, 112, 860, 322)
        canvas.cached("fighter records", board, lambda canvas: self._paint(canvas, board), self)
        self.draw_form(canvas)

    def _paint(self, canvas: Canvas, board: Rect) -> None:
        accents = theme.LIME, theme.GOLD, theme.PINK
        for card, accent, (name, record) in zip(board.grid(3, 1, 16), accents, self._records.items(), strict=True):
            theme.panel(canvas, card, accent)
            canvas.text(name.upper(), card.at(0.5, 0.11), 30, accent, align="centre", weight="display")
            rows = {
                "Ladder": "Champion" if record.rungs >= RUNGS else f"{record.rungs} of {RUNGS}",
                "Won and lost": f"{record.wins} : {record.losses}",
                "Best score": f"{record.best_score:,}",
                "Best combo": f"{record.best_combo} hits" if record.best_combo > 1 else "—",
                "Fastest K.O.": seconds(record.fastest_knockout_ticks),
            }
            for row, (label, value) in enumerate(rows.items()):
                y = card.y + 92 + row * 48
                canvas.text(label, (card.x + 20, y), 17, theme.MUTED)
                canvas.text(value, (card.right - 20, y), 22, theme.TEXT, align="right", weight="bold")
