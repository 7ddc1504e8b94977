"""A tile for each model: its name and rate, what it sees and answers, and what a run costs."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from arcade.game import Host
from arcade.games.wall.backdrop import Patch
from arcade.games.wall.exhibits import Exhibits
from arcade.gfx import fonts
from arcade.gfx.canvas import Canvas
from arcade.gfx.geometry import Colour, Rect, fade
from arcade.perception.features import Features
from arcade.perception.pictures import Pixels
from arcade.ui import theme
from arcade.ui.camera_view import draw_skeleton
from arcade.ui.pad import Pad

_HEAT_STOPS = np.array([theme.NIGHT, theme.RAISED, theme.VIOLET, theme.GOLD, theme.PAPER])[:, :3] * 255
_HEAT = np.stack([np.interp(np.arange(256), (0, 40, 100, 190, 255), it) for it in _HEAT_STOPS.T], 1).astype(np.uint8)


@dataclass(frozen=True)
class Tile:
    title: str
    colour: Colour
    rect: Rect

    @property
    def view(self) -> Rect:
        return Rect(self.rect.x + 1, self.rect.y + 32, self.rect.w - 2, 156)

    @property
    def controls(self) -> list[Rect]:
        return Rect(self.rect.x + 7, self.rect.bottom - 31, self.rect.w - 14, 24).grid(2, 1, 5)

    def draw_frame(self, canvas: Canvas) -> None:
        theme.panel(canvas, self.rect)
        canvas.rect(self.view, theme.NIGHT)
        canvas.rect(self.view._replace(y=self.view.y - 2, h=2), self.colour)
        canvas.text(self.title, (self.rect.x + 12, self.rect.y + 16), 15, theme.TEXT, weight="bold")

    def patches(self, rate: str, cost: str) -> tuple[Patch, Patch]:
        corner, line = (
            Rect(self.rect.right - 86, self.rect.y + 4, 78, 24),
            Rect(self.view.x + 2, self.view.bottom + 1, self.view.w - 4, 18),
        )

        def paint_rate(canvas: Canvas) -> None:
            canvas.text(rate, (corner.right - 4, corner.centre[1]), 17, self.colour, align="right", weight="display")

        def paint_cost(canvas: Canvas) -> None:
            canvas.text(cost, line.at(0.5, 0.55), 12, theme.MUTED, align="centre", max_width=line.w)

        return Patch(corner, theme.PANEL, rate, paint_rate), Patch(line, theme.PANEL, cost, paint_cost)


POSE, FEATURES, DOODLE, CAT = TILES = tuple(
    map(
        Tile,
        ("Pose", "Image features", "Doodle guess", "Cat GAN"),
        (theme.CYAN, theme.GOLD, theme.LIME, theme.PINK),
        Rect(theme.MARGIN, 60, 912, 242).grid(4, 1, 12),
    )
)
PAPER, EASEL = DOODLE.view.inset(6), CAT.view.inset(6)
_SEEN = Rect(FEATURES.view.x + 6, FEATURES.view.y + 6, 80, 64)
_VECTOR = Rect(_SEEN.right + 5, _SEEN.y, 120, 64)
_LABELS = Rect(_SEEN.x + 2, _SEEN.bottom + 7, 201, 75).grid(1, 3)


def view_patches(exhibits: Exhibits) -> Iterator[Patch]:
    """The views that change less often than the frames do."""
    pad = exhibits.pad
    yield Patch(DOODLE.view, theme.NIGHT, exhibits.page_version, partial(_paint_paper, pad))
    cat = exhibits.cat.latest
    yield Patch(CAT.view, theme.NIGHT, cat and cat.id, partial(_paint_cat, cat.value if cat else None))
    if seen := exhibits.features.latest:
        yield Patch(FEATURES.view, theme.NIGHT, seen.id, partial(_paint_features, seen.input, seen.value))


def draw_views(canvas: Canvas, host: Host, exhibits: Exhibits) -> None:
    """What lies over the patches."""
    _draw_pose(canvas, host, exhibits)
    for stroke in exhibits.pad.drawing[len(exhibits.pad.strokes) :]:
        exhibits.pad.draw_strokes(canvas, [stroke])
        canvas.circle(stroke[-1], 4, theme.PINK)
    if exhibits.doodle.latest and (guesses := exhibits.doodle.latest.value.guesses):
        _draw_tag(canvas, f"{guesses[0].label} {guesses[0].score:.0%}", PAPER, DOODLE.colour, theme.NIGHT)
    for tile, feed in zip(TILES, exhibits.feeds, strict=True):
        if feed.stream.error:
            canvas.rect(tile.view, theme.NIGHT)
            canvas.paragraph(feed.stream.error, tile.view.inset(10), 12, theme.CORAL, align="centre")


def _draw_pose(canvas: Canvas, host: Host, exhibits: Exhibits) -> None:
    frame = exhibits.picture
    if frame is None:
        return
    view, mirror = POSE.view, host.settings.mirror
    height, width = frame.pixels.shape[:2]
    picture = view.fit(width, height)
    if picture.w > 0.9 * view.w:  # Nearly the tile's shape: trim it, to leave no thin bars.
        picture = Rect.around(view.centre, view.w, view.w * height / width)
    with canvas.clipped(view):
        canvas.image(frame.pixels, picture, mirror=mirror, opaque=True)
        poses = exhibits.pose.latest
        for person in poses.value.people if poses else ():
            draw_skeleton(canvas, person, picture, mirror, theme.PLAYERS[person.id])
    if exhibits.dancing:
        _draw_tag(canvas, "No camera", view, fade(theme.NIGHT, 0.75), theme.TEXT)


def _draw_tag(canvas: Canvas, text: str, corner_of: Rect, colour: Colour, ink: Colour) -> None:
    width = min(fonts.text_width(text, 12, "bold") + 16, corner_of.w - 10)
    tag = Rect(corner_of.x + 5, corner_of.bottom - 24, width, 19)
    canvas.rect(tag, colour, 8)
    canvas.text(text, tag.centre, 12, ink, align="centre", weight="bold", max_width=width - 8)


def _paint_paper(pad: Pad, canvas: Canvas) -> None:
    canvas.rect(PAPER, theme.PAPER, 8)
    canvas.text(
        "Draw here", (PAPER.right - 7, PAPER.bottom - 10), 11, fade(theme.INK, 0.45), align="right", weight="bold"
    )
    pad.draw_strokes(canvas, pad.strokes)


def _paint_cat(cat: Pixels | None, canvas: Canvas) -> None:
    if cat is None:
        canvas.rect(EASEL, theme.PAPER, 8)
    else:
        canvas.image(cat, EASEL, radius=8)


def _paint_features(seen: Pixels, features: Features, canvas: Canvas) -> None:
    """What the network was shown, a cell for each of its 1,280 features, and its likeliest labels."""
    canvas.image(seen, _SEEN, opaque=True)
    heat = _HEAT[(features.pooled * 90 + 34).clip(0, 255).astype(np.uint8)].reshape(32, -1, 3)
    canvas.image(heat, _VECTOR, opaque=True, smooth=False)
    for row, (label, score) in zip(_LABELS, features.best(3), strict=True):
        canvas.text(label, (row.x, row.y + 7), 12, theme.TEXT, max_width=row.w - 40)
        canvas.text(f"{score:.0%}", (row.right, row.y + 7), 12, FEATURES.colour, align="right", weight="bold")
        theme.bar(canvas, Rect(row.x, row.y + 16, row.w, 4), score, FEATURES.colour)
