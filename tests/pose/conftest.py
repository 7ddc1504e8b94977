from contextlib import closing

import pytest

from arcade.devices.video import VideoWriter
from arcade.perception import dancer


@pytest.fixture(scope="session")
def dancer_clip(tmp_path_factory):
    """Twelve frames of 320x240, at 30 a second."""
    with closing(VideoWriter(tmp_path_factory.mktemp("clips") / "dáncer 1.mp4", (320, 240), live=False)) as video:
        for n in range(12):
            video.write(n / 30, dancer.picture(n / 30, 240))
    return video.path
