import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from arcade.devices.pixels import shrunk

sides = st.integers(1, 700)


@given(sides, sides, sides, st.booleans())
def test_any_picture_is_made_to_fit_and_keeps_its_colour(height, width, max_side, exactly):
    picture = np.full((height, width, 3), (200, 100, 10), np.uint8)
    small = shrunk(picture, max_side, exactly)
    if max(height, width) <= max_side:
        assert small is picture
    else:
        assert (max_side if exactly else max_side / 2) <= max(small.shape[:2]) <= max_side
    assert (small == (200, 100, 10)).all()


def test_a_whole_number_is_preferred():
    assert shrunk(np.zeros((720, 1280), np.uint8), 960).shape == (360, 640)
    assert shrunk(np.zeros((720, 1280), np.uint8), 960, exactly=True).shape == (540, 960)
