"""The player's own words: name one, draw it a few times, and the network knows it."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial

from arcade.devices.input import Input
from arcade.games.doodle.studio import SIDE, UNDER_SIDE, Screen, Studio
from arcade.games.doodle.views import ACCENT, thumbnail
from arcade.gfx.canvas import Canvas
from arcade.gfx.geometry import Rect, fade
from arcade.perception.doodles import own_words
from arcade.perception.doodles.own_words import FEWEST_DRAWINGS, MOST_DRAWINGS, OwnWord
from arcade.perception.strokes import Drawing
from arcade.ui import theme
from arcade.ui.widgets import Button, Choice, Form, TextField, Toggle

_SLOTS = Rect(SIDE.x, 160, SIDE.w, 145).grid(MOST_DRAWINGS // 2, 2, 6)
_ADVICE = Rect(SIDE.x + 2, 314, SIDE.w - 4, 62)


@dataclass(eq=False)
class _Example(Button):
    """One of a word's drawings. Pressing it takes it back to the paper."""

    drawing: Drawing = field(default_factory=list)
    hidden: bool = False

    def draw(self, canvas: Canvas) -> None:
        if self.enabled:
            canvas.cached(self, self.rect, partial(thumbnail, drawing=self.drawing, rect=self.rect, hidden=self.hidden))
            canvas.rect(self.rect.inset(-2), fade(self.accent, self.glow), 10, outline=3)
        else:
            canvas.rect(self.rect, theme.PANEL, 8)


class MyWords(Screen):
    def __init__(self, studio: Studio, back: Callable[[], None]) -> None:
        self._studio = studio
        self._name = TextField(
            SIDE._replace(h=40), "Type a new word, then Enter", "", self._create, limit=30, accent=ACCENT
        )
        self._choice = Choice(Rect(SIDE.x, 112, SIDE.w, 40), "", {"": ""}, "", self._select, accent=ACCENT, size=18)
        self._unwanted = Toggle(
            Rect(SIDE.x, 382, SIDE.w, 38), "Unwanted: hide it", False, self._mark, accent=theme.PINK
        )
        self._delete = Button(Rect(SIDE.x, 426, SIDE.w, 38), "", self._forget, accent=theme.PINK)
        self._add = Button(UNDER_SIDE, "Add this drawing", self._add_drawing, key="space", accent=ACCENT, filled=True)
        self._fixed = [*studio.tools(back), self._name, self._choice, self._unwanted, self._delete, self._add]
        self.form = Form([], studio.host.audio, focus_first=False)
        self._name.editing = not studio.own
        studio.open("doodle-word")
        self._select(studio.own[-1].name if studio.own else "")

    def update(self, input: Input) -> None:
        guesser = self._studio.guesser
        self._add.enabled = bool(self.word and len(self.word.drawings) < MOST_DRAWINGS and guesser.reading.guesses)
        super().update(input)
        if self._name.value and not self._name.editing:  # They typed a word, and went straight on to draw.
            self._create(self._name.value)
        self._delete.filled &= self.form.focus is self._delete
        self._delete.label = "Press again to delete it" if self._delete.filled else "Delete this word"
        self._studio.update(input)

    def draw(self, canvas: Canvas, blend: float) -> None:
        theme.page(canvas, "My words", ACCENT, "Teach me a word of your own from a handful of drawings.")
        self._studio.pad.draw(canvas, "Draw it here" if self.word else "First, type a new word")
        self.form.draw(canvas)
        canvas.paragraph(self._advice(), _ADVICE, 15, theme.TEXT)

    def _advice(self) -> str:
        word, guesses = self.word, self._studio.guesser.reading.guesses
        if not word:
            return "Your words join the guesses, and each match asks for one of them."
        if len(word.drawings) < FEWEST_DRAWINGS:
            return (
                f"Draw it and add it, a little differently each time: {len(word.drawings)} of {FEWEST_DRAWINGS} so far."
            )
        if guesses:
            return f"That looks like: {guesses[0].label}, {guesses[0].score:.0%}."
        if len(word.drawings) >= MOST_DRAWINGS:
            return "Learnt! Draw it again to test me. Press a drawing to take it back."
        return "Learnt! Draw it again to test me. More drawings make me surer."

    def _select(self, name: str) -> None:
        own = self._studio.own
        word = self.word = next((it for it in own if it.name == name), own[-1] if own else None)
        drawings = word.drawings if word else []
        self._choice.options = {it.name: it.name for it in own} or {"": "No words yet"}
        self._choice.value = word.name if word else ""
        self._unwanted.value = bool(word and word.unwanted)
        self._choice.enabled = self._unwanted.enabled = self._delete.enabled = bool(word)
        self._delete.filled = False
        examples = [
            _Example(cell, "", partial(self._take_back, at), it, self._unwanted.value, accent=ACCENT, enabled=bool(it))
            for at, (cell, it) in enumerate(zip(_SLOTS, [*drawings, *[[]] * MOST_DRAWINGS], strict=False))
        ]
        self.form.widgets = [*self._fixed, *examples]
        self._studio.listen()

    def _change(self, name: str, change: Callable[[OwnWord], OwnWord | None]) -> bool:
        with self._studio.host.reporting("Not saved"):
            self._studio.own = own_words.edit(name, change)
            self._select(name)
            return True
        return False

    def _create(self, typed: str) -> None:
        name, self._name.value = " ".join(typed.split()), ""
        if own := next((it for it in self._studio.own if it.name.casefold() == name.casefold()), None):
            self._select(own.name)
        elif name.casefold() in map(str.casefold, self._studio.guesser.labels):
            self._studio.host.toast(f"I know “{name}” already. Choose another name, such as “my {name}”.")
        elif name:
            self._change(name, lambda word: word)

    def _add_drawing(self) -> None:
        assert self.word is not None
        pad = self._studio.pad
        if pad.drawing and self._change(self.word.name, lambda it: replace(it, drawings=[*it.drawings, pad.drawing])):
            pad.reset()

    def _take_back(self, at: int) -> None:
        assert self.word is not None
        pad, drawing = self._studio.pad, self.word.drawings[at]
        if self._change(self.word.name, lambda it: replace(it, drawings=[*it.drawings[:at], *it.drawings[at + 1 :]])):
            pad.start_from(drawing)
            self._studio.host.toast("That drawing is back on the paper. Add it again, or clear it.")

    def _mark(self, unwanted: bool) -> None:
        assert self.word is not None
        self._unwanted.value = self.word.unwanted
        self._change(self.word.name, lambda word: replace(word, unwanted=unwanted))

    def _forget(self) -> None:
        assert self.word is not None
        if self._delete.filled:
            self._change(self.word.name, lambda _: None)
        else:
            self._delete.filled = True
