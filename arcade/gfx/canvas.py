"""What games draw on. Calls paint in order, in canvas units; the canvas owns every OpenGL object."""

import math
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Literal

import moderngl
import numpy as np
import numpy.typing as npt

from arcade.gfx import fonts, glyphs
from arcade.gfx.batch import QUAD_FLOATS, Batch, View, bind
from arcade.gfx.geometry import BLACK, SCREEN, WHITE, WHOLE, Colour, Rect, mix
from arcade.gfx.textures import Layer, Pixels, Textures

Align = Literal["left", "centre", "right"]
Picture = Pixels | Layer
XY = Sequence[float] | npt.NDArray[Any]

_ALIGN = {"left": 0.0, "centre": 0.5, "right": 1.0}
_LARGE_AREA = 12_000  # Beyond this, a box is cheaper to draw as a plain middle and a smooth rim.
_PICTURE = -1.0  # The blur that tells quad.vert that a quad has hard edges.


def _paint(colour: Colour, glow: bool = False) -> Colour:
    """Premultiplied. With no opacity of its own, it adds light instead of covering."""
    red, green, blue, opacity = colour
    return red * opacity, green * opacity, blue * opacity, 0.0 if glow else opacity


class Canvas:
    def __init__(self, gl: moderngl.Context) -> None:
        self.software = any(name in gl.info["GL_RENDERER"].lower() for name in ("llvmpipe", "soft", "basic render"))
        """Whether the CPU draws the pixels: then a frame affords about two full-screen pictures."""
        self.density = 1.0
        """Pixels to a canvas unit on the current target."""
        self._gl = gl
        self._batch = Batch(gl)
        self._textures = Textures(gl)
        self._glyphs = glyphs.Glyphs(self._textures.blank((glyphs.SIDE_PX, glyphs.SIDE_PX), 1), self._batch.flush)
        self._target: moderngl.Framebuffer | None = None

    # Shapes

    def clear(self, colour: Colour = BLACK) -> None:
        """Fill the whole target. This costs next to nothing, even on software GL."""
        assert self._target is not None
        self._batch.flush()
        self._target.clear(*_paint(colour), viewport=self._target.viewport)

    def rect(
        self,
        rect: Rect,
        colour: Colour,
        radius: float = 0,
        *,
        to: Colour | None = None,
        outline: float = 0,
        blur: float = 0,
        angle: float = 0,
        glow: bool = False,
    ) -> None:
        """A box that shades down `to` another colour. An outline lies inside it; angles are clockwise radians."""
        x, y, w, h = rect
        if w <= 0 or h <= 0:
            return
        top = _paint(colour, glow)
        bottom = _paint(to, glow) if to else top
        if w * h > _LARGE_AREA and not (blur or angle) and min(w, h) > 2 * max(radius, outline) + 4:
            self._large_rect(rect, top, bottom, radius, outline)
        else:
            self._batch.open("shape").extend(
                (x + w / 2, y + h / 2, w / 2, h / 2, angle, radius, outline, blur, *bottom, *top)
            )

    def _large_rect(self, rect: Rect, top: Colour, bottom: Colour, radius: float, outline: float) -> None:
        """The same pixels as one quad would give, but only the rim runs the costly shader."""
        x, y, w, h = rect
        rim = radius * 0.3 + outline + 2
        if not outline:
            inner = rect.inset(rim)
            upper, lower = mix(top, bottom, rim / h), mix(top, bottom, 1 - rim / h)
            a, b = (inner.x, inner.y, *upper), (inner.right, inner.y, *upper)
            c, d = (inner.x, inner.bottom, *lower), (inner.right, inner.bottom, *lower)
            self._batch.open("mesh", opaque=top[3] == bottom[3] == 1).extend((*a, *b, *c, *b, *d, *c))
        self._batch.open("rim").extend((x + w / 2, y + h / 2, w / 2, h / 2, rim, radius, outline, 0, *bottom, *top))

    def circle(
        self, centre: XY, radius: float, colour: Colour, *, outline: float = 0, blur: float = 0, glow: bool = False
    ) -> None:
        paint = _paint(colour, glow)
        self._batch.open("shape").extend(
            (centre[0], centre[1], radius, radius, 0, radius, outline, blur, *paint, *paint)
        )

    def line(self, a: XY, b: XY, colour: Colour, width: float = 2, *, blur: float = 0, glow: bool = False) -> None:
        """A line with round ends."""
        dx, dy, half, paint = b[0] - a[0], b[1] - a[1], width / 2, _paint(colour, glow)
        box = a[0] + dx / 2, a[1] + dy / 2, math.hypot(dx, dy) / 2 + half, half
        self._batch.open("shape").extend((*box, math.atan2(dy, dx), half, 0, blur, *paint, *paint))

    def polyline(self, points: npt.ArrayLike, colour: Colour, width: float = 2, *, closed: bool = False) -> None:
        """Lines through (n, 2) points. One point makes a dot."""
        path = np.asarray(points, np.float32).reshape(-1, 2)
        if closed or len(path) == 1:
            path = np.concatenate([path, path[:1]])
        step = path[1:] - path[:-1]
        quads = np.empty((len(step), QUAD_FLOATS), np.float32)
        quads[:] = 0, 0, 0, width / 2, 0, width / 2, 0, 0, *_paint(colour), *_paint(colour)
        quads[:, :2] = path[:-1] + step / 2
        quads[:, 2] = (np.hypot(step[:, 0], step[:, 1]) + width) / 2
        quads[:, 4] = np.arctan2(step[:, 1], step[:, 0])
        self._batch.open("shape").frombytes(quads.tobytes())

    def arc(self, centre: XY, radius: float, share: float, colour: Colour, width: float = 4) -> None:
        """That share of a ring, clockwise from the top."""
        if share > 0:
            turn = np.linspace(0, math.tau * min(share, 1), 2 + int(share * 40))
            self.polyline(np.c_[centre[0] + radius * np.sin(turn), centre[1] - radius * np.cos(turn)], colour, width)

    def triangles(self, points: npt.ArrayLike, colours: npt.ArrayLike) -> None:
        """(3n, 2) corners with one colour, or a colour each. The edges are not smoothed."""
        corners = np.asarray(points, np.float32).reshape(-1, 2)
        vertices = np.empty((len(corners), 6), np.float32)
        vertices[:, :2], vertices[:, 2:] = corners, colours
        vertices[:, 2:5] *= vertices[:, 5:]
        self._batch.open("mesh").frombytes(vertices.tobytes())

    def polygon(self, points: npt.ArrayLike, colour: Colour) -> None:
        """Fill a shape whose whole outline can be seen from its centre. An opaque one gets smooth edges."""
        outline = np.asarray(points, np.float32)
        centre = np.broadcast_to(outline.mean(axis=0), outline.shape)
        self.triangles(np.stack([centre, outline, np.roll(outline, -1, axis=0)], axis=1), colour)
        if colour[3] == 1:
            self.polyline(outline, colour, 1.2 / self._batch.view.density, closed=True)

    # Text

    def text(
        self,
        text: str,
        at: XY,
        size: float = 16,
        colour: Colour = WHITE,
        *,
        align: Align = "left",
        weight: fonts.Weight = "regular",
        max_width: float | None = None,
    ) -> float:
        """One line, its capitals centred on `at`'s height. Returns its width. To animate its size, use `moved`."""
        if max_width is not None:
            text = fonts.shorten(text, max_width, size, weight)
        size_px = min(max(round(size * self.density), 1), glyphs.MAX_SIZE_PX)
        unit = 1 / self.density if size_px < glyphs.MAX_SIZE_PX else size / size_px
        width = fonts.text_width(text, size_px * unit, weight)
        x = round((at[0] - width * _ALIGN[align]) / unit) * unit
        y = round((at[1] + size * fonts.CAP_HEIGHT / 2) / unit) * unit
        scale = np.array((unit, unit, unit, unit, 0, 0, 0, 0, 1, 1, 1, 1, 0, 0, 0, 0), np.float32)
        shift = np.array((x, y, 0, 0, 0, 0, 0, _PICTURE, 0, 0, 0, 0, *_paint(colour)), np.float32)
        quads = self._glyphs.line(text, weight, size_px) * scale + shift
        self._batch.open("picture", self._glyphs.texture).frombytes(quads.tobytes())
        return width

    def paragraph(
        self,
        text: str,
        rect: Rect,
        size: float = 16,
        colour: Colour = WHITE,
        *,
        align: Align = "left",
        weight: fonts.Weight = "regular",
    ) -> float:
        """Wrapped text from the top of `rect`, as many lines as fit. Returns the height used."""
        leading = size * 1.35
        lines = fonts.wrap(text, rect.w, size, weight)[: max(1, int(rect.h / leading))]
        for row, line in enumerate(lines):
            at = rect.x + rect.w * _ALIGN[align], rect.y + (row + 0.5) * leading
            self.text(line, at, size, colour, align=align, weight=weight)
        return len(lines) * leading

    # Pictures

    def image(
        self,
        picture: Picture,
        rect: Rect,
        *,
        tint: Colour = WHITE,
        radius: float = 0,
        angle: float = 0,
        part: Rect = WHOLE,
        mirror: bool = False,
        glow: bool = False,
        opaque: bool = False,
        smooth: bool = True,
    ) -> None:
        """Stretch `part` (in fractions) of a layer or a uint8 array over `rect`.

        An array is (h, w, 3) RGB, (h, w, 4) RGBA, or (h, w) coverage to be tinted. It is uploaded once, so show a
        change with a new array. On software GL it is quicker to be `opaque` (no blending) and not `smooth`.
        """
        left, right = (part.right, part.x) if mirror else (part.x, part.right)
        texture, view = self._texture(picture), self._batch.view
        stretch_px = abs(texture.width * part.w - rect.w * view.density) + abs(
            texture.height * part.h - rect.h * view.density
        )
        if stretch_px < 1.01 and rect.w * rect.h > _LARGE_AREA and not (angle or view.b):
            smooth = False  # Pixel for pixel there is nothing to smooth.
        floats = self._batch.open("rounded_picture" if radius else "picture", texture, opaque, smooth)
        box = *rect.centre, rect.w / 2, rect.h / 2
        floats.extend((*box, angle, radius, 0, _PICTURE, left, part.y, right, part.bottom, *_paint(tint, glow)))

    def layer(self, key: Hashable, area: Rect, detail: float = 1) -> Layer:
        """A layer to draw `onto`, with `detail` times the pixels that `area` has on the screen in each direction."""
        density = self.density * detail
        return self._textures.layer(key, (max(1, round(area.w * density)), max(1, round(area.h * density))))

    def bake(
        self, key: Hashable, area: Rect, paint: Callable[["Canvas"], object], version: object = None, detail: float = 1
    ) -> Layer:
        """A layer of what `paint` draws inside `area`, painted again only for a new `version` or window size."""
        layer = self.layer(key, area, detail)
        if layer.version != version:
            with self.onto(layer.target, area):
                self.clear((0, 0, 0, 0))
                paint(self)
            layer.version = version
        return layer

    def cached(
        self,
        key: Hashable,
        rect: Rect,
        paint: Callable[["Canvas"], object],
        version: object = None,
        opaque: bool = False,
    ) -> None:
        """Bake what `paint` draws inside `rect`, and draw it there."""
        self.image(self.bake(key, rect, paint, version), rect, opaque=opaque)

    def shader(self, name: str | Path, rect: Rect, *, opaque: bool = False, **uniforms: Any) -> None:
        """Fill `rect` with shaders/NAME.frag, which follows quad.vert. Pictures among the uniforms become samplers."""
        self._batch.flush()
        pictures = [key for key, value in uniforms.items() if isinstance(value, np.ndarray | Layer)]
        textures = [self._texture(uniforms[key]) for key in pictures]
        for unit, (key, texture) in enumerate(zip(pictures, textures, strict=True)):
            bind(texture, unit)
            uniforms[key] = unit
        box = *rect.centre, rect.w / 2, rect.h / 2
        self._batch.open(name, opaque=opaque).extend((*box, 0, 0, 0, _PICTURE, 0, 0, 1, 1, *WHITE))
        self._batch.flush(uniforms)

    def _texture(self, picture: Picture) -> moderngl.Texture:
        return picture.texture if isinstance(picture, Layer) else self._textures.upload(picture)

    # Where drawing lands

    @contextmanager
    def moved(
        self,
        x: float = 0,
        y: float = 0,
        *,
        scale: float = 1,
        angle: float = 0,
        mirror: bool = False,
        opacity: float = 1,
    ) -> Iterator[None]:
        """Draw with the origin at (x, y): scaled, turned, mirrored left to right, or faded."""
        view = self._batch.view.moved(x, y, scale, angle, mirror)
        with self._viewing(view._replace(opacity=view.opacity * opacity)):
            yield

    @contextmanager
    def clipped(self, rect: Rect) -> Iterator[None]:
        """Draw only inside `rect`."""
        target, (a, b, c, d, e, f, *_) = self._target, self._batch.view
        assert target is not None
        left, low, w, h = target.viewport
        corners = (rect.x, rect.y), (rect.right, rect.bottom)
        x0, x1 = sorted(round(left + w * min(max((a * x + c * y + e + 1) / 2, 0), 1)) for x, y in corners)
        y0, y1 = sorted(round(low + h * min(max((b * x + d * y + f + 1) / 2, 0), 1)) for x, y in corners)
        self._batch.flush()
        before, target.scissor = target.scissor, (x0, y0, x1 - x0, y1 - y0)
        try:
            yield
        finally:
            self._batch.flush()
            target.scissor = before

    @contextmanager
    def onto(self, target: moderngl.Framebuffer, area: Rect = SCREEN, upright: bool = False) -> Iterator[None]:
        """Map `area` onto the target's viewport. Textures hold their top row first; a window is `upright`."""
        across, down = 2 / area.w, (-2 if upright else 2) / area.h
        density = target.viewport[2] / area.w
        view = View(across, 0, 0, down, -area.centre[0] * across, -area.centre[1] * down, density)
        before = self._target, self.density
        try:
            with self._viewing(view):
                self._target, self.density = target, density
                target.use()
                yield
        finally:
            self._target, self.density = before
            if self._target is not None:
                self._target.use()

    @contextmanager
    def _viewing(self, view: View) -> Iterator[None]:
        self._batch.flush()
        before, self._batch.view = self._batch.view, view
        try:
            yield
            self._batch.flush()
        finally:
            self._batch.discard()
            self._batch.view = before

    def end_frame(self) -> None:
        self._textures.end_frame()

    def forget(self) -> None:
        """Free every picture and layer."""
        self._textures.clear()
