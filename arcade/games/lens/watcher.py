"""What the lens is pointed at, and what it sees there."""

from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path

from arcade.devices.camera import Frame
from arcade.devices.pixels import Pixels
from arcade.game import Host
from arcade.inference.requests import Model, Priority, Stream
from arcade.perception.lens import files
from arcade.perception.lens.sight import Looker, Shot, Sight

_LABELS = Model("features", Looker)
_STEADINESS = 0.6
_SAME_SCENE = 0.6  # The cosine between two looks, under which the earlier one's labels and boxes no longer apply.


class Watcher:
    """Labels come ten times a second. Boxes follow from the background lane, and last while the scene does."""

    def __init__(self, host: Host, boxes: bool) -> None:
        self.sight: Sight | None = None
        self.photo: Shot | None = None  # In place of the camera, which is then off.
        self.title = ""  # Of the photo.
        self.album: list[Path] = []
        self._host = host
        self._page = 0
        self._held = False  # The photo is a camera frame.
        self._labelled: Sight | None = None
        self._boxed: Sight | None = None
        self._labels = host.stream(_LABELS, 10, Priority.NORMAL, 200)
        self._detector = Model("objects", partial(Looker, boxes=True, detector=host.options.model), slow=True)
        self._boxes: Stream[Shot, Sight] | None = None
        self._reader = ThreadPoolExecutor(1)
        self._listing: Future[list[Path]] | None = None
        self._reading: Future[tuple[Pixels, tuple[int, int]]] | None = None
        self.want_boxes(boxes)
        host.camera.feed(self._offer_frame)

    @property
    def mirror(self) -> bool:
        return self._host.settings.mirror and (self.photo is None or self._held)

    @property
    def waiting(self) -> bool:
        """The detector has yet to answer for what is in view."""
        return bool(self._boxes and not self._boxes.error and self.sight and self.sight.things is None)

    def want_boxes(self, wanted: bool) -> None:
        if self._boxes:
            self._boxes.close()
            self._host.streams.remove(self._boxes)
        self._boxes = self._host.stream(self._detector, 2, Priority.BACKGROUND, 5000) if wanted else None
        self._boxed, self.sight = None, self._labelled
        if self._boxes and self.photo:
            self._boxes.submit(self.photo)

    def show(self, pixels: Pixels, title: str, held: bool = False) -> None:
        self.photo, self.title, self._held = Shot(pixels), title, held
        self.sight = self._labelled = self._boxed = None
        if not self._host.options.profile:  # Taught gestures go on watching.
            self._host.release_camera()
        self._offer(self.photo)

    def hold(self) -> None:
        """Keep the camera's frame for a careful look, or go back from a photo to the camera."""
        if self.photo:
            self.photo, self.title, self.album, self._reading = None, "", [], None
            self.sight = self._labelled = self._boxed = None
            if not self._host.options.profile:
                self._host.camera.feed(self._offer_frame)
        elif frame := self._host.camera.latest:
            self.show(frame.pixels, "Held", held=True)

    def drop(self, paths: list[Path]) -> None:
        self._listing = self._reader.submit(files.pictures_in, paths)

    def turn(self, step: int) -> None:
        """Go through the photos that were dropped together."""
        self._page = (self._page + step) % len(self.album)
        if self._reading:
            self._reading.cancel()  # Quick paging skips the photos in between.
        self._reading = self._reader.submit(files.read, self.album[self._page])

    def update(self) -> None:
        with self._host.reporting("Not opened"):
            self._follow_files()
        labelled, boxed = self._take(self._labels), self._take(self._boxes)
        if not (self.photo or self._host.camera.latest):
            self.sight = self._labelled = self._boxed = None
        elif labelled or boxed:
            if labelled and self._labelled and labelled.look @ self._labelled.look >= _SAME_SCENE:
                labelled = labelled.after(self._labelled, _STEADINESS)
            self.sight = self._labelled = labelled or self._labelled
            self._boxed = boxed or self._boxed
            if self.sight and self._boxed and self.sight.look @ self._boxed.look >= _SAME_SCENE:
                self.sight = replace(self.sight, things=self._boxed.things)

    def close(self) -> None:
        self._reader.shutdown(wait=False, cancel_futures=True)

    def _follow_files(self) -> None:
        if self._listing and self._listing.done():
            listing, self._listing = self._listing, None
            self.album, self._page = listing.result(), 0
            self.turn(0)
        if self._reading and self._reading.done():
            reading, self._reading = self._reading, None
            page = f"{self._page + 1} of {len(self.album)}: " * (len(self.album) > 1)
            self.show(reading.result()[0], page + self.album[self._page].name)

    def _take(self, stream: Stream[Shot, Sight] | None) -> Sight | None:
        result = stream.take() if stream else None
        return result.value if result and (result.input is self.photo if self.photo else result.input.live) else None

    def _offer_frame(self, frame: Frame, stamp: float) -> None:
        if self.photo is None:
            self._offer(Shot(frame.pixels, live=True), stamp)

    def _offer(self, shot: Shot, stamp: float | None = None) -> None:
        for stream in filter(None, (self._labels, self._boxes)):
            stream.submit(shot, stamp)
