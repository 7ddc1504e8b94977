import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from arcade.gfx import fonts
from arcade.gfx.geometry import BLACK, SCREEN, WHITE, Rect
from arcade.shell.window import Window

RED, BLUE = (1, 0, 0, 1), (0, 0, 1, 1)


@pytest.fixture
def painted():
    """`painted(paint)` gives what `paint(canvas)` draws on black, on real OpenGL."""

    def run(paint, size=None, scale=1.0):
        window = Window(size, headless=True)
        try:
            with window.frame() as canvas, window.scaled(scale):
                canvas.clear(BLACK)
                paint(canvas)
            return window.read().astype(int)
        finally:
            window.close()

    return run


def box_of(pixels):
    ys, xs = np.nonzero(pixels.max(axis=2) > 127)
    return xs.min(), ys.min(), xs.max() + 1, ys.max() + 1


@pytest.mark.parametrize(("size", "scale", "zoom"), [(None, 1, 1), (None, 0.5, 1), ((1920, 1200), 1, 2)])
def test_a_box_lands_in_the_same_place_at_any_size_and_render_scale(painted, size, scale, zoom):
    pixels = painted(lambda canvas: canvas.rect(Rect(100, 40, 300, 200), RED), size, scale)
    assert pixels.shape == (540 * zoom, 960 * zoom, 3)
    assert box_of(pixels) == tuple(zoom * edge for edge in (100, 40, 400, 240))


def test_later_calls_cover_earlier_ones_and_opacity_blends(painted):
    def paint(canvas):
        canvas.circle((50, 50), 40, RED)
        canvas.image(np.full((2, 2, 3), 255, np.uint8), Rect(50, 0, 100, 100))
        canvas.triangles([(0, 50), (400, 50), (0, 400)], (0, 0, 1, 0.5))

    pixels = painted(paint)
    expected = [(255, 0, 0), (255, 255, 255), (127, 0, 128), (127, 127, 255)]
    assert np.abs(pixels[[40, 40, 60, 60], [40, 60, 40, 60]] - expected).max() <= 1


def test_a_large_box_has_no_seam_between_its_middle_and_its_rim(painted):
    pixels = painted(lambda canvas: canvas.rect(Rect(100.3, 100.6, 400, 300), (1, 1, 1, 0.5), 20))
    assert np.ptp(pixels[108:392, 108:492]) <= 1


def test_a_picture_is_upright_and_mirrors(painted):
    picture = np.zeros((2, 2, 3), np.uint8)
    picture[0, 0] = 255
    assert box_of(painted(lambda canvas: canvas.image(picture, SCREEN, smooth=False))) == (0, 0, 480, 270)
    assert box_of(painted(lambda canvas: canvas.image(picture, SCREEN, smooth=False, mirror=True)))[0] == 480


def test_baking_changes_no_pixel_and_paints_once(painted):
    calls = []

    def paint(canvas):
        calls.append(1)
        canvas.circle((300, 200), 50, BLUE)
        canvas.text("Baked", (280, 200), 30, WHITE)

    def twice(canvas):
        for _ in range(2):
            canvas.clear(BLACK)
            canvas.cached("key", Rect(200, 100, 300, 200), paint)

    assert np.abs(painted(twice) - painted(paint)).max() <= 2
    assert len(calls) == 2


def test_moving_and_clipping_compose(painted):
    def paint(canvas):
        with canvas.moved(100, 50, scale=2), canvas.clipped(Rect(0, 0, 30, 20)):
            canvas.circle((0, 0), 500, WHITE)

    assert box_of(painted(paint)) == (100, 50, 160, 90)


def test_text_is_as_wide_as_it_measures(painted):
    left, top, right, bottom = box_of(painted(lambda canvas: canvas.text("HÉH ЖH", (480, 270), 60, align="centre")))
    assert right - left == pytest.approx(fonts.text_width("HÉH ЖH", 60), abs=12)
    assert ((left + right) / 2, bottom) == pytest.approx((480, 270 + 21), abs=2)
    assert top < 270 - 21 - 4  # The accent.


@given(st.text("aW é.", max_size=80), st.integers(40, 300))
def test_wrapping_loses_nothing_and_fits(text, width):
    lines = fonts.wrap(text, width, 16)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    assert all(fonts.text_width(line.rstrip(), 16) <= width + 2 for line in lines)
    assert fonts.text_width(fonts.shorten(text, width, 16), 16) <= width + 2
