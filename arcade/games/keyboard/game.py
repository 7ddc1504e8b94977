"""The frame round the pages: tabs, the way input reaches a page, and the sign that real keys are armed."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from arcade.devices.input import Action, Input
from arcade.devices.keys import PANIC_KEY
from arcade.game import Game, Host
from arcade.games.keyboard.desk import ACCENT, Desk, Page
from arcade.games.keyboard.pages.demo import Demo
from arcade.games.keyboard.pages.dialogs import Paused
from arcade.games.keyboard.pages.drive import Drive
from arcade.games.keyboard.pages.guide import Welcome
from arcade.games.keyboard.pages.importing import take_dropped
from arcade.games.keyboard.pages.options import Options
from arcade.games.keyboard.pages.profiles import Profiles
from arcade.games.keyboard.pages.teach import Teach
from arcade.games.keyboard.pages.write import Write
from arcade.games.keyboard.sidebar import draw_sidebar
from arcade.gfx.canvas import Canvas
from arcade.gfx.geometry import SCREEN, Rect
from arcade.perception.teach.types import Method
from arcade.ui import theme
from arcade.ui.widgets import Button, Form

_TOP = Rect(300, 17, 636, 32)


class Keyboard(Game):
    reads_gestures = True
    help = (
        ("To type", "Find your key, and make the gestures on its badges"),
        ("Left, right, down", "In a menu: previous, next, choose"),
        ("Hold down, or a class named stop", "Disarm, stop typing, or go back"),
        ("F8", "Panic: disarm and release every key, from any program"),
        ("Mouse, arrows, Enter", "Work everything. While typing, the arrows stand in for gestures"),
        ("Drop a folder, .tm or zip", "Import its examples"),
        ("Drop a .txt file", "Teach the word prediction your words"),
    )

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.desk = desk = Desk(host)
        self.form = Form([], host.audio)
        self._formed: Page | None = None
        self._named = self._hands_free = bool(host.options.profile)
        if host.options.demo:
            desk.page = Demo(desk)
        else:
            pages = {"type": Write, "drive": Drive, "teach": Teach, "options": Options, "profiles": Profiles}
            desk.tabs = {name: page(desk) for name, page in pages.items()}
            settings = desk.watcher.settings
            if desk.watcher.roles.choose or settings.method is Method.pointer:
                desk.show("drive" if settings.start == "drive" else "type")
                desk.page.listening = isinstance(desk.page, Write)
            else:
                desk.show(Welcome(desk))
        self._reform()

    def update(self, input: Input) -> None:
        desk = self.desk
        if PANIC_KEY in input.keys.pressed:
            self._disarm()
        if desk.arming.keys:  # While this window has the focus, what is sent comes back.
            input = Input(pointer=input.pointer)
        touched = input.pointer.pressed or input.keys.pressed
        desk.steering.sense(input, armed=desk.arming.keys is not None)
        self._hands_free = bool(input.gestures.held or input.pointer.pressed or self._hands_free) and not touched
        if Action.BACK in input.actions:
            if desk.page.gesture_goes_back and not self.back():
                self.form.focus = next((each for each in self.form.widgets if each.label == "Exit"), self.form.focus)
            input = Input()
        desk.arming.update(desk.steering, input.gestures.pressed)
        if input.dropped and desk.tabs:
            take_dropped(desk, input.dropped)

        page = desk.page
        listening = page.listening
        if not listening:
            desk.steering.navigate(input)
        self.form.update(Input(pointer=input.pointer) if listening else input)
        if page is desk.page:
            page.update(input if listening == page.listening else Input())
        self.on_top = isinstance(desk.page, Write) and desk.arming.keys is not None
        self._reform()
        self._hand_over()

    def back(self) -> bool:
        if self.desk.arming.keys:
            self._disarm()
            return True
        return self.desk.page.back()

    def close(self) -> None:
        self.desk.close()

    def draw(self, canvas: Canvas, blend: float) -> None:
        desk = self.desk
        theme.page(canvas, "Teachable Keys", ACCENT, "F1 help" if self.host.options.demo else "")
        if desk.page.sidebar:
            draw_sidebar(canvas, desk)
        desk.page.draw(canvas)
        self.form.draw(canvas)
        if desk.arming.keys:
            canvas.rect(SCREEN, theme.CORAL, outline=7)
            canvas.rect(_TOP, theme.CORAL, 16)
            canvas.text(desk.arming.notice, _TOP.centre, 15, theme.NIGHT, align="centre", weight="bold")
        desk.steering.draw_pointer(canvas)

    def _hand_over(self) -> None:
        """Whoever leaves by gesture needs the gestures in the menu too. The shell takes the profile from here."""
        profile = self.desk.watcher.profile
        name = profile.name if profile and (self._named or (self._hands_free and self.host.left)) else None
        if name != self.host.options.profile:
            self.host.options = replace(self.host.options, profile=name)

    def _disarm(self) -> None:
        if self.desk.arming.keys:
            self.desk.arming.disarm()
            self.desk.page.listening = False

    def _reform(self) -> None:
        """The new widgets take over the focus and the glow of those that were in their places."""
        page, form = self.desk.page, self.form
        tabs, own, glows = self._tabs(), page.widgets(), {widget.rect: widget.glow for widget in form.widgets}
        form.widgets = [*tabs, *own]
        for widget in form.widgets:
            widget.glow = glows.get(widget.rect, 0.0)
        place = form.focus.rect if form.focus and page is self._formed else None
        usable = [widget for widget in (*own, *sorted(tabs, key=lambda tab: not tab.filled)) if widget.enabled]
        form.focus = next((widget for widget in usable if widget.rect == place), next(iter(usable), None))
        self._formed = page

    def _tabs(self) -> list[Button]:
        desk = self.desk
        if not desk.page.tabbed or desk.arming.keys:
            return []
        ways: dict[str, Callable[[], None]] = {name.title(): partial(desk.show, name) for name in desk.tabs}
        ways |= {"Pause": partial(desk.show, Paused(desk)), "Exit": self.host.leave}
        return [
            Button(place, name, go, accent=ACCENT, size=14, filled=desk.tabs.get(name.lower()) is desk.page)
            for place, (name, go) in zip(_TOP.grid(len(ways), gap=7), ways.items(), strict=True)
        ]
