"""The on-screen keyboard. Each key wears the gestures that reach it, and the colour of the next one."""

from arcade.devices.input import Input
from arcade.game import TICK_S
from arcade.games.keyboard.desk import MAIN, Desk
from arcade.games.keyboard.typing.typist import OFFERS, Command, Edit, Key, Offer, Typist
from arcade.gfx import fonts
from arcade.gfx.canvas import Canvas
from arcade.gfx.geometry import Colour, Rect, fade, mix
from arcade.perception.teach.types import Method
from arcade.ui import theme
from arcade.ui.taught.badges import DIRECTIONS, draw_badge

PAPER = Rect(MAIN.x, 106, MAIN.w, 102)
AREA = Rect(MAIN.x, 218, MAIN.w, 302)
ARROWS = ("left", "right", "down")  # What the keys wear while there are too few taught gestures.

_REPEATING = (Command.delete, Command.undo, Command.space)
_LONGEST_REPEAT_S = 6.0  # A longer hold is someone who has looked away.
_PATH_LIFE_S = 6.0
_SCAN_ROUNDS = 2
_FLASH_S = 0.35
_GAP = 6


class Board:
    def __init__(self, desk: Desk, typist: Typist) -> None:
        self.typist = typist
        self._desk = desk
        self._idle_s = 0.0  # Since the last step towards a key.
        self._repeating: Key | None = None
        self._hovered: Key | None = None
        self._flash: tuple[Rect, float] | None = None
        self._follow_profile()

    def _follow_profile(self) -> None:
        """The gestures and the keys' codes change together, so that a frame never shows one without the other."""
        watcher, self._method = self._desk.watcher, self._desk.steering.method
        self.branches = watcher.roles.branches if len(watcher.roles.branches) > 1 else ARROWS
        self.typist.configure(len(self.branches), watcher.settings.prediction, self._method is Method.scanning)

    @property
    def places(self) -> dict[Key, Rect]:
        top, *rows = AREA.grid(1, 5, _GAP)
        places: dict[Key, Rect] = dict(zip(self.typist.offers, top.grid(OFFERS, gap=_GAP), strict=False))
        for keys, row in zip(self.typist.rows, rows, strict=True):
            places.update(zip(keys, row.grid(len(keys), gap=_GAP), strict=True))
        return places

    @property
    def lit(self) -> int | None:
        """The branch that scanning offers now."""
        if self._method is not Method.scanning:
            return None
        return int(self._idle_s / self._desk.watcher.settings.scan_s) % self.typist.open_branches

    def update(self, input: Input, listening: bool) -> Key | None:
        """The key that was chosen in this tick, for the caller to `press`."""
        steering, settings = self._desk.steering, self._desk.watcher.settings
        self._follow_profile()
        if self._flash:
            self._flash = (self._flash[0], left_s) if (left_s := self._flash[1] - TICK_S) > 0 else None
        if input.pointer.moved or input.pointer.pressed:
            at = input.pointer.position
            self._hovered = next((key for key, rect in self.places.items() if rect.contains(at)), None)
            if input.pointer.pressed and self._hovered:
                return self._hovered
        if not steering.held:
            self._repeating = None
            self._idle_s += TICK_S
        scanning = self.lit is not None
        life_s = _SCAN_ROUNDS * settings.scan_s * self.typist.open_branches if scanning else _PATH_LIFE_S
        if not listening or self._idle_s >= life_s:
            self.typist.path, self._idle_s = (), 0.0
        if not listening:
            return None
        if (branch := self._branch(input)) is None:
            return self._repeating if steering.repeats and steering.held_s < _LONGEST_REPEAT_S else None
        key = self.choose(branch)
        self._repeating = key if key in _REPEATING else None
        return key

    def choose(self, branch: int) -> Key | None:
        self._idle_s = 0.0
        self._desk.host.audio.play("move")
        return self.typist.choose(branch)

    def press(self, key: Key) -> Edit:
        if place := self.places.get(key):
            self._flash = place, _FLASH_S
        self._desk.host.audio.play("pop", 0.6)
        self._idle_s = 0.0
        return self.typist.press(key)

    def take_text(self, input: Input) -> None:
        """Let a real keyboard type too."""
        if input.text:
            self.typist.insert(input.text)
        for _ in range(input.repeated.count("backspace")):
            self.typist.press(Command.delete)

    def _branch(self, input: Input) -> int | None:
        """The arrow keys stand in for the gestures, so that a switch that acts as one works too."""
        watcher, method = self._desk.watcher, self._desk.steering.method
        made = [each for each in watcher.gestures if each.name in input.gestures.pressed and method != Method.pointer]
        made = [each for each in made if each.name in watcher.roles.branches]
        arrows = [key for key in input.keys.pressed if key in DIRECTIONS]
        if method is Method.scanning and (made or arrows):
            began_s = max(0.0, self._idle_s - (made[0].dwell_s if made else 0))  # What was lit when it began counts.
            return int(began_s / watcher.settings.scan_s) % self.typist.open_branches
        if arrows:  # An arrow is the gesture of its own name. The spare arrows take the other gestures in turn.
            names = [name.casefold() for name in self.branches]
            spare = (arrow for arrow in DIRECTIONS if arrow not in names)
            worn = [name if name in DIRECTIONS else next(spare, None) for name in names]
            return worn.index(arrows[0]) if arrows[0] in worn else None
        return self.branches.index(made[0].name) if made else None

    def draw(self, canvas: Canvas, listening: bool, hint: str) -> None:
        typist, coded = self.typist, listening and self._method is not Method.pointer
        version = typist.codes, typist.path, typist.label("a"), self.branches, coded, self.lit if coded else None
        canvas.cached("board", AREA, lambda canvas: self._paint(canvas, coded), version, opaque=True)
        canvas.cached("paper", PAPER, lambda canvas: self._paint_text(canvas, hint), (typist.text, hint), opaque=True)
        if self._hovered and (place := self.places.get(self._hovered)):
            canvas.rect(place, theme.TEXT, 9, outline=2)
        if self._flash:
            canvas.rect(self._flash[0], fade(theme.TEXT, 0.8 * self._flash[1] / _FLASH_S), 9)

    def _paint_text(self, canvas: Canvas, hint: str) -> None:
        text, size = self.typist.text, 21
        canvas.clear(theme.NIGHT)
        canvas.rect(PAPER, theme.TEXT, theme.RADIUS)
        tail = text[max(0, len(text) - 300) // 300 * 300 :]
        x = y = 0.0
        for row, line in enumerate(fonts.wrap(tail, PAPER.w - 40, size)[-3:]):
            y = PAPER.y + 23 + 28 * row
            x = PAPER.x + 16 + canvas.text(line, (PAPER.x + 16, y), size, theme.INK)
        canvas.rect(Rect.around((x + 2, y), 2.5, 24), theme.PINK)
        if not text:
            canvas.paragraph(hint, Rect(x + 10, y - 11, PAPER.w - 50, 80), 16, mix(theme.INK, theme.TEXT, 0.4))

    def _paint(self, canvas: Canvas, coded: bool) -> None:
        canvas.clear(theme.NIGHT)
        for place in AREA.grid(1, 5, _GAP)[0].grid(OFFERS, gap=_GAP)[len(self.typist.offers) :]:
            canvas.rect(place, theme.PANEL, 9, outline=1.5)
        lit, worn = self.lit, []
        for key, place in self.places.items():
            code, plate, ink = self.typist.remaining(key), theme.RAISED, theme.TEXT
            if coded and not code:
                plate, ink = theme.PANEL, theme.LINE
            elif coded and lit is not None:
                plate, ink = (theme.LIME, theme.NIGHT) if code[0] == lit else (plate, ink)
            elif coded:
                plate = mix(theme.RAISED, theme.ACCENTS[code[0]], 0.1)
            canvas.rect(place, plate, 9)
            if coded and code and lit is None:
                canvas.rect(place, mix(plate, theme.ACCENTS[code[0]], 0.7), 9, outline=1.5)
            worn.append((key, place, ink, code if coded and lit is None else ()))
        for _, place, _, code in worn:
            self._paint_code(canvas, place, code)
        for key, place, ink, _ in worn:
            self._paint_label(canvas, key, place, ink, 0.33 if coded and lit is None else 0.5)

    def _paint_label(self, canvas: Canvas, key: Key, place: Rect, ink: Colour, down: float) -> None:
        size = 15 if isinstance(key, Command) else 18 if isinstance(key, Offer) else 22
        label = self.typist.label(key)
        canvas.text(label, place.at(0.5, down), size, ink, align="centre", weight="bold", max_width=place.w - 6)

    def _paint_code(self, canvas: Canvas, place: Rect, code: tuple[int, ...]) -> None:
        shown = code[: int((place.w - 10) / 13)]
        x, y = place.centre[0] - 6.5 * len(shown) + 5, place.bottom - 13
        for step, branch in enumerate(shown):
            at, colour = (x + 13 * step + (3 if step else 0), y), theme.ACCENTS[branch]
            draw_badge(canvas, self.branches[branch], at, 5.8 if step else 8.5, colour)
