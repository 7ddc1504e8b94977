"""The lens's screen."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import cycle

from arcade.devices.input import Input
from arcade.errors import ArcadeError, explained
from arcade.game import TICKS_PER_S, Game, Host
from arcade.games.lens import samples, views
from arcade.games.lens.bins import Bin, bin_buttons, colour_of
from arcade.games.lens.views import ACCENT
from arcade.games.lens.watcher import Watcher
from arcade.gfx.canvas import Canvas
from arcade.gfx.geometry import Colour, Rect
from arcade.perception.lens import corrections, objects, rules
from arcade.perception.lens.alt_text import NOTHING, describe
from arcade.perception.lens.sight import Sight, middle
from arcade.perception.lens.sorting import Sorter, Verdict
from arcade.perception.lens.words import plain
from arcade.ui import clipboard, theme
from arcade.ui.camera_view import draw_picture
from arcade.ui.widgets import Button, Form, Toggle

VIEW = Rect(24, 64, 552, 380)
ALT = Rect(24, 456, 552, 64)
TABS = Rect(592, 64, 344, 38)
PANEL = Rect(592, 112, 344, 360)
TOOLS = Rect(592, 482, 344, 38)

LOOKING = "Looking for objects…"

_DEMO_TICKS = 4 * TICKS_PER_S


class Lens(Game):
    help = (
        ("Drop photos or a folder", "Look at them in place of the camera"),
        ("Page Up, Page Down", "Previous or next photo"),
        ("Space", "Hold the picture for a closer look, or go back to the camera"),
        ("N, S", "Name it, or sort it into a bin"),
        ("Ctrl+C", "Copy the alt text"),
        ("B", "Boxes on or off"),
        ("1 to 9, 0", "Teach the right bin, or that it is not waste"),
        ("F", "Forget what was taught about this thing"),
        ("R", "Start a rules file for your town"),
    )

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.sorting = False
        self.verdict: Verdict | None = None
        self.alt = self.rules_fault = ""
        self.sorter = Sorter(rules.default_rules())
        with host.reporting("What you taught is not in use"):
            self.sorter = replace(self.sorter, corrections=corrections.load())
        boxes = bool(host.options.model) or objects.boxes_by_default()
        self.watcher = Watcher(host, boxes)
        self._offer = "" if boxes else objects.how_to_get_boxes("Press B")
        self._judged: tuple[Sight | None, Sorter, bool, bool] | None = None
        self._tags: list[views.Tag] = []
        self._rules_changed_ns: int | None = None
        self._ticks = 0
        self._samples = cycle(samples.SAMPLES.items())

        button = partial(Button, accent=ACCENT)
        (name, sort), (hold, box) = TABS.grid(2, gap=8), TOOLS.grid(2, gap=8)
        forget, edit = Rect(PANEL.x + 12, PANEL.bottom - 44, PANEL.w - 24, 32).grid(2, gap=8)
        self._name = button(name, "Name it", partial(self._switch, False), key="n")
        self._sort = button(sort, "Sort it", partial(self._switch, True), key="s")
        self._forget = button(forget, "Forget this", self._unteach, key="f", size=14)
        self._edit = button(edit, "My town's rules", self._start_rules, key="r", size=14)
        self._hold = button(hold, "Hold", self.watcher.hold, key="space")
        self._copy = button(Rect(ALT.right - 82, ALT.y + 14, 70, 36), "Copy", self._copy_alt, key="ctrl+c")
        self._pages = [
            button(Rect.around(VIEW.at(across, 0.5), 34, 52), label, partial(self.watcher.turn, step), key=key, size=22)
            for across, label, step, key in ((0.04, "<", -1, "page up"), (0.96, ">", 1, "page down"))
        ]
        switch = Toggle(box, "Boxes", boxes, self._want_boxes, key="b", accent=ACCENT)
        self._fixed = [self._name, self._sort, self._forget, self._edit, self._hold, switch, self._copy, *self._pages]
        self._bins: list[Bin] = []
        self.form = Form(self._fixed, host.audio, focus_first=False)
        self._use(self.sorter.rules)
        self._refresh_widgets()

    def update(self, input: Input) -> None:
        self.form.update(input)  # First, while its buttons still match what is shown.
        if self._ticks % TICKS_PER_S == 0:
            self._follow_rules()
        if self.host.options.demo and self._ticks % _DEMO_TICKS == 0:
            self._demonstrate()
        self._ticks += 1
        if input.dropped:
            self.watcher.drop(input.dropped)
        self.watcher.update()
        self._judge()
        self._refresh_widgets()

    def draw(self, canvas: Canvas, blend: float) -> None:
        watcher, inside = self.watcher, PANEL.inset(18)
        theme.page(canvas, "Lens", ACCENT, watcher.title or "Hold something up, or drop a photo here.  F1 for help")
        self._draw_view(canvas)
        theme.panel(canvas, PANEL)
        if self.sorting and self.rules_fault:
            views.draw_rules_fault(canvas, inside, self.rules_fault)
        elif self.sorting:
            views.draw_verdict(canvas, inside, self.verdict, self._colour)
            if self.verdict:
                canvas.text("Wrong? Press the right bin to teach me.", (inside.x, PANEL.y + 124), 13, theme.TEXT)
        else:
            views.draw_labels(canvas, inside, watcher.sight)
            note = self._offer or (LOOKING if watcher.waiting else self._found if watcher.sight else "")
            canvas.paragraph(note, Rect(inside.x, PANEL.bottom - 52, inside.w, 44), 13, theme.MUTED)
        views.draw_alt_text(canvas, ALT, self.alt or LOOKING * watcher.waiting)
        self.form.draw(canvas)

    def back(self) -> bool:
        if returning := bool(self.watcher.photo and self.host.options.camera is not None):
            self.watcher.hold()
            self._judge()
            self._refresh_widgets()  # The rest of this tick's input is still to come.
        return returning

    def close(self) -> None:
        self.watcher.close()

    @property
    def _colour(self) -> Colour:
        return colour_of(self.sorter.rules, self.verdict.bin if self.verdict else None)

    @property
    def _found(self) -> str:
        things = self.watcher.sight.things if self.watcher.sight else None
        return (
            "With boxes on, it can count things and see people." if things is None else f"Objects found: {len(things)}"
        )

    def _draw_view(self, canvas: Canvas) -> None:
        watcher, picture = self.watcher, None
        if photo := watcher.photo:
            picture = VIEW.fit(photo.pixels.shape[1], photo.pixels.shape[0])
            canvas.image(photo.pixels, picture, mirror=watcher.mirror, opaque=True)
            canvas.rect(picture.inset(-3), theme.LINE, 7, outline=3.5)
        elif not (picture := draw_picture(canvas, self.host.camera, VIEW, watcher.mirror)):
            canvas.text("Drop a photo on this window", VIEW.at(0.5, 0.72), 24, ACCENT, align="centre", weight="bold")
            return
        if watcher.sight and not photo:
            colour = self._colour if self.sorting else theme.TEXT
            views.draw_viewfinder(canvas, views.placed(middle(watcher.sight.size), picture, False), colour)
        views.draw_tags(canvas, self._tags, picture, watcher.mirror)

    def _judge(self) -> None:
        sight, before = self.watcher.sight, self.verdict
        if self._judged == (case := (sight, self.sorter, self.sorting, self.watcher.waiting)):
            return
        self._judged = case
        self.verdict = self.sorter.picture(sight) if sight else None
        alt = describe(sight, self.watcher.mirror) if sight else ""
        self.alt = "" if alt == NOTHING and self.watcher.waiting else alt
        self._tags = self._tagged(sight) if sight else []
        bin = self.verdict and self.verdict.bin
        if self.sorting and bin in self.sorter.rules.bins and bin != (before and before.bin):
            self.host.audio.play("pop")

    def _tagged(self, sight: Sight) -> list[views.Tag]:
        tags = []
        for thing, verdict in zip(sight.things or (), self.sorter.things(sight), strict=True):
            name = plain(thing.label) + "?" * (not thing.sure)
            if not self.sorting:
                colour = theme.ACCENTS[sum(thing.label.encode()) % len(theme.ACCENTS)]
                tags.append((thing.box, name, colour if thing.sure else theme.MUTED))
            elif verdict.bin:
                text = f"{name}{':' * thing.sure} {verdict.bin}"
                tags.append((thing.box, text, colour_of(self.sorter.rules, verdict.bin)))
        return tags

    def _refresh_widgets(self) -> None:
        watcher, verdict = self.watcher, self.verdict
        self._name.filled, self._sort.filled = not self.sorting, self.sorting
        self._hold.label = "Back to camera" if watcher.photo else "Hold"
        self._hold.enabled = self.host.options.camera is not None and bool(watcher.photo or watcher.sight)
        self._copy.enabled = bool(self.alt)
        self._forget.enabled = bool(verdict and verdict.taught)
        for page in self._pages:
            page.visible = len(watcher.album) > 1
        self._edit.visible = self.sorting
        for widget in (self._forget, *self._bins):
            widget.visible = self.sorting and not self.rules_fault
        chosen = verdict and (verdict.taught.bin if verdict.taught else verdict.bin)
        for bin in self._bins:
            bin.enabled = verdict is not None
            bin.update(self.sorting and bin.label == chosen, self.host.settings.reduced_motion)

    def _switch(self, sorting: bool) -> None:
        self.sorting = sorting

    def _want_boxes(self, wanted: bool) -> None:
        self._offer = ""
        self.watcher.want_boxes(wanted)

    def _copy_alt(self) -> None:
        with self.host.reporting("Not copied"):
            clipboard.copy(self.alt)
            self.host.toast("Copied. Read it over before you use it.")

    def _teach(self, bin: str) -> None:
        assert self.watcher.sight
        lesson = corrections.Correction(bin, self.watcher.sight.look)
        with self.host.reporting("Not learned"):
            known = [*self.sorter.corrections, lesson] if self.host.options.demo else corrections.add([lesson])
            self.sorter = replace(self.sorter, corrections=known)
            self.host.toast(f"Learned: {bin}. Teach it from another side too. No picture is kept.")

    def _unteach(self) -> None:
        assert self.watcher.sight
        known, look = self.sorter.corrections, self.watcher.sight.look
        rest = [each for each in known if not corrections.match([each], look)]
        with self.host.reporting("Not forgotten"):
            if not self.host.options.demo:
                rest = corrections.remove([each for each in known if corrections.match([each], look)])
            self.sorter = replace(self.sorter, corrections=rest)

    def _start_rules(self) -> None:
        if self.host.options.demo:
            self.host.toast("The demo stores nothing. Play the lens itself to start a rules file.")
            return
        with self.host.reporting("No rules file"):
            self.host.toast(f"Edit {rules.start_own_file()} in any text editor. The lens follows each save.")

    def _follow_rules(self) -> None:
        changed_ns = None
        with suppress(OSError):
            changed_ns = rules.own_file().stat().st_mtime_ns
        if changed_ns != self._rules_changed_ns:
            self._rules_changed_ns = changed_ns
            try:
                town, self.rules_fault = rules.load_rules(), ""
            except (ArcadeError, OSError) as error:  # Another town's bins would be wrong answers.
                town, self.rules_fault = rules.Rules((), {}), explained(error)
                self.host.toast(f"Your rules are not in use: {self.rules_fault}")
            self._use(town)

    def _use(self, town: rules.Rules) -> None:
        self.sorter = replace(self.sorter, rules=town)
        self._bins = bin_buttons(town, Rect(PANEL.x + 12, PANEL.y + 142, PANEL.w - 24, 168), self._teach)
        self.form.widgets = [*self._fixed[:2], *self._bins, *self._fixed[2:]]

    def _demonstrate(self) -> None:
        self.sorting = bool(self._ticks // _DEMO_TICKS % 2)
        if self.host.options.camera is None:
            title, paint = next(self._samples)
            self.watcher.show(paint(), title)
