"""The camera's picture, and skeletons over it."""

from typing import TYPE_CHECKING

import numpy as np
import numpy.typing as npt

from arcade.game import Host
from arcade.gfx.canvas import Canvas
from arcade.gfx.geometry import Colour, Rect, fade
from arcade.perception.pose.types import BONES, Joint
from arcade.ui import theme

if TYPE_CHECKING:
    from arcade.devices.camera import Camera
    from arcade.perception.pose.types import Person, Poses


def on_screen(points: npt.NDArray[np.float32], picture: Rect, mirror: bool) -> npt.NDArray[np.float32]:
    """(n, 2) canvas points for (n, 2 or more) fractions of a picture that is shown in `picture`."""
    across = 1 - points[:, 0] if mirror else points[:, 0]
    return np.stack([picture.x + across * picture.w, picture.y + points[:, 1] * picture.h], axis=1)


def draw_picture(canvas: Canvas, camera: "Camera", rect: Rect, mirror: bool) -> Rect | None:
    """Fit the newest frame into `rect` and return where it lies; or say there why there is none."""
    if frame := camera.latest:
        picture = rect.fit(frame.pixels.shape[1], frame.pixels.shape[0])
        canvas.image(frame.pixels, picture, mirror=mirror, opaque=True)
        canvas.rect(picture.inset(-3), theme.LINE, 7, outline=3.5)
        return picture
    theme.panel(canvas, rect)
    size = min(max(rect.w / 22, 10), 18)
    body = Rect.around(rect.at(0.5, 0.3), size * 2.6, size * 1.8)
    canvas.rect(body, theme.LINE, size * 0.4)
    canvas.circle(body.centre, size * 0.55, theme.PANEL, outline=size * 0.2)
    words = Rect(rect.x + 8, body.bottom + size * 0.5, rect.w - 16, rect.bottom - body.bottom - size * 0.5)
    canvas.paragraph(camera.problem or "", words, size, theme.MUTED, align="centre")
    return None


def draw_skeleton(canvas: Canvas, person: "Person", picture: Rect, mirror: bool, colour: Colour) -> None:
    points, seen = on_screen(person.image, picture, mirror).tolist(), person.seen.tolist()
    width = max(picture.h / 110, 1.5)
    for a, b in BONES:
        canvas.line(points[a], points[b], colour if seen[a] and seen[b] else fade(colour, 0.25), width)
    for joint in (Joint.NOSE, Joint.LEFT_WRIST, Joint.RIGHT_WRIST, Joint.LEFT_ANKLE, Joint.RIGHT_ANKLE):
        if seen[joint]:
            canvas.circle(points[joint], width * 1.4, theme.TEXT)


def draw_camera(canvas: Canvas, host: Host, rect: Rect, poses: "Poses | None" = None) -> Rect | None:
    """The host's camera, mirrored if the player likes that, with each player's skeleton in their colour."""
    picture = draw_picture(canvas, host.camera, rect, host.settings.mirror)
    if picture and poses:
        with canvas.clipped(picture):
            for person in poses.people:
                draw_skeleton(canvas, person, picture, host.settings.mirror, theme.PLAYERS[person.id])
    return picture
