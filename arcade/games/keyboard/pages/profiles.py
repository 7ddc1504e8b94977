"""Choose, make, export and delete profiles."""

from functools import partial

from arcade import storage
from arcade.devices.input import Input
from arcade.errors import ArcadeError
from arcade.game import TICKS_PER_S
from arcade.games.keyboard.desk import ACCENT, MAIN, Desk, Page
from arcade.games.keyboard.pages.dialogs import ConfirmDelete, Prompt
from arcade.games.keyboard.pages.guide import Welcome, draw_privacy
from arcade.games.keyboard.pages.picker import Picker
from arcade.gfx.canvas import Canvas
from arcade.gfx.geometry import Rect
from arcade.perception.teach.archives import export_profile
from arcade.perception.teach.profile import Profile, delete_profile, profile_names, profile_path
from arcade.ui import theme
from arcade.ui.widgets import Button, Widget

_LIST = Rect(MAIN.x, 132, MAIN.w, 208)
_DROP = Rect(MAIN.x, 356, MAIN.w, 116)
_LIST_EVERY_TICKS = 2 * TICKS_PER_S  # A command may make one at any time.


class Profiles(Page):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._picker = Picker()
        self._names: list[str] = []
        self._listed: object = None
        self._ticks = 0

    def widgets(self) -> list[Widget]:
        profile, button = self.watcher.profile, partial(Button, accent=ACCENT)
        new, export, delete = Rect(MAIN.x, MAIN.y, MAIN.w, 36).grid(3, gap=8)
        tools: list[Widget] = [button(new, "New profile", self._ask_new)]
        if profile:
            ask = partial(self.desk.show, ConfirmDelete(self.desk, profile.name, partial(self._delete, profile)))
            tools.append(button(export, "Export", partial(self._export, profile)))
            tools.append(button(delete, "Delete", ask, accent=theme.CORAL))

        def card(place: Rect, name: str) -> Widget:
            return button(place, name, partial(self._use, name), size=17, filled=bool(profile and profile.name == name))

        return [*tools, *self._picker.widgets(self._names, _LIST.grid(3, 4, 8), card)]

    def update(self, input: Input) -> None:
        self._ticks += 1
        if (now := (self.watcher.profile, self._ticks // _LIST_EVERY_TICKS)) != self._listed:
            self._listed, self._names = now, sorted(profile_names(), key=str.casefold)

    def draw(self, canvas: Canvas) -> None:
        canvas.text(
            "Choose the one to use, export or delete" if self._names else "No profiles yet",
            (MAIN.x + 2, 118),
            13,
            theme.MUTED,
        )
        canvas.rect(_DROP, theme.LINE, theme.RADIUS, outline=1.5)
        canvas.text("To import, drop it on this window", _DROP.at(0.5, 0.26), 17, align="centre", weight="bold")
        text = "A folder of class folders, a Teachable Machine project, sample zips or an exported profile. "
        text += "Dropped on the Teach page, they top up the profile in use. A .txt file teaches the word prediction."
        canvas.paragraph(text, Rect(_DROP.x + 24, _DROP.y + 52, _DROP.w - 48, 60), 13, theme.MUTED, align="centre")
        draw_privacy(canvas, Rect(MAIN.x, 486, MAIN.w, 40))

    def _use(self, name: str) -> None:
        with self.host.reporting("Not opened"):
            self.desk.use(Profile.open(name))
            self._welcome_if_untaught()

    def _welcome_if_untaught(self) -> None:
        """With no gestures left to work the menu, a turn of the head can still teach some."""
        if not self.watcher.roles.choose:
            self.desk.show(Welcome(self.desk))

    def _ask_new(self) -> None:
        def create(name: str) -> None:
            if profile_path(name).exists():
                raise ArcadeError(f"There is a profile named {name!r} already. Choose another name.")
            self.desk.use(Profile.create(name))
            self._welcome_if_untaught()

        self.desk.show(Prompt(self.desk, "Name the new profile", "Your own name, or what it is for.", create))

    def _export(self, profile: Profile) -> None:
        def export() -> None:
            path = storage.fresh_path("exports", profile.path.stem.rpartition("-")[0], ".zip")
            export_profile(profile, path)
            self.host.toast(f"Exported, with its pictures, to {path}")

        self.desk.later("Not exported", export)

    def _delete(self, profile: Profile) -> None:
        with self.host.reporting("Not deleted"):
            delete_profile(profile.name)
            self.desk.use(None)
            if not profile_names():
                self._welcome_if_untaught()
