"""What is dropped on the window: examples, or text for the word prediction."""

from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import Path

from arcade.devices.input import Input
from arcade.errors import ArcadeError
from arcade.games.keyboard.desk import ACCENT, Desk
from arcade.games.keyboard.pages.dialogs import BUTTON, Dialog
from arcade.games.keyboard.typing.predictor import Habits, learn_files
from arcade.gfx.canvas import Canvas
from arcade.perception.teach.archives import import_examples
from arcade.perception.teach.profile import Profile, free_name
from arcade.ui.widgets import Button, Widget

_TEXT_SUFFIXES = (".txt", ".md")


def take_dropped(desk: Desk, paths: Sequence[Path]) -> None:
    if not isinstance(desk.page, Importing):
        desk.show(Importing(desk, paths))


class Importing(Dialog):
    """Examples top up the profile on the Teach page, and make a new one anywhere else. Stopping it adds none."""

    gesture_goes_back = False

    def __init__(self, desk: Desk, paths: Sequence[Path]) -> None:
        super().__init__(desk)
        self.listening = True
        self._pictures = 0
        self._stopped = False
        self._profile: Profile | None = None
        self._habits: Habits | None = None
        texts = [path for path in paths if path.suffix.lower() in _TEXT_SUFFIXES]
        sources = [path for path in paths if path not in texts]
        target = self.watcher.profile if desk.page is desk.tabs["teach"] else None
        desk.store_words()
        self._chores = [
            *([desk.later("No words were learned", lambda: self._learn_words(texts))] if texts else []),
            *([desk.later("Nothing was imported", lambda: self._import(sources, target))] if sources else []),
        ]

    def widgets(self) -> list[Widget]:
        return [Button(BUTTON, "Stop", self.back, accent=ACCENT)]

    def update(self, input: Input) -> None:
        if not all(chore.done() for chore in self._chores):
            return
        for chore in self._chores:
            chore.result()  # Raises what nobody foresaw.
        super().back()
        if self._habits:
            self.desk.predictor.adopt(self._habits)
        if self._profile:
            self.desk.use(self._profile)
            self.desk.show("teach")

    def back(self) -> bool:
        self._stopped = True
        return True

    def draw(self, canvas: Canvas) -> None:
        text = f"Pictures so far: {self._pictures:,}" if self._pictures else "Reading the files."
        self.draw_box(canvas, "Importing…", text)

    def _learn_words(self, paths: Sequence[Path]) -> None:
        count = learn_files(paths)
        self._habits = Habits.load()
        self.host.toast(f"The word prediction learned from {count:,} words.")

    def _import(self, paths: Sequence[Path], target: Profile | None) -> None:
        with nullcontext(target) if target else Profile.building(free_name(paths[0].stem)) as profile:
            skipped = import_examples(profile, paths, on_picture=self._count)
        self._profile = profile
        left_out = f" Left out: {len(skipped):,}. {skipped[0]}" if skipped else ""
        self.host.toast(f"Pictures imported into {profile.name}: {self._pictures:,}.{left_out}")

    def _count(self) -> None:
        if self._stopped or self.desk.closed:
            raise ArcadeError("It was stopped.")
        self._pictures += 1
