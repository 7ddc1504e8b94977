"""The settings, with a preview of the chosen camera."""

from collections.abc import Callable
from functools import partial
from typing import Any

from arcade import storage
from arcade.devices.camera import Camera
from arcade.devices.input import Input
from arcade.game import Game, Host
from arcade.gfx.canvas import Canvas
from arcade.gfx.geometry import Rect
from arcade.settings import FRAME_RATES
from arcade.shell.keys_page import KeysPage
from arcade.ui import theme
from arcade.ui.camera_view import draw_picture
from arcade.ui.widgets import Button, Choice, Form, Slider, Toggle

_CAMERAS = {**{index: f"Camera {index}" for index in range(6)}, -1: "None"}
_DEVICES = {"auto": "The faster", "cpu": "CPU", "gpu": "GPU"}
_PREVIEW = Rect(488, theme.BODY.y + 3, 444, 333)


class SettingsScreen(Game):
    help = (("Up, down", "Choose a setting"), ("Left, right or Enter", "Change it"))

    def __init__(self, host: Host, on_change: Callable[[str], object]) -> None:
        super().__init__(host)
        self._on_change = on_change
        self._camera = Camera(host.options.camera)
        now, rows = host.settings, iter(Rect(theme.MARGIN, theme.BODY.y, 436, theme.BODY.h).grid(1, 10, 7))

        def setter(name: str) -> Callable[[Any], None]:
            return partial(self._set, name)

        widgets = [
            Choice(next(rows), "Camera", _CAMERAS, now.camera, setter("camera")),
            Toggle(next(rows), "Show the camera as a mirror", now.mirror, setter("mirror")),
            Choice(next(rows), "Run the networks on", _DEVICES, now.device, setter("device")),
            Choice(next(rows), "Frame rate", {fps: f"{fps} fps" for fps in FRAME_RATES}, now.fps, setter("fps")),
            Slider(next(rows), "Volume", now.volume, setter("volume"), step=0.1),
            Toggle(next(rows), "Mute", now.muted, setter("muted")),
            Toggle(next(rows), "Reduced motion", now.reduced_motion, setter("reduced_motion")),
            Toggle(next(rows), "Play demos when idle (for a kiosk)", now.attract, setter("attract")),
            Button(next(rows), "Fighter keys…", self._show_keys),
            Button(next(rows), "Done", host.leave, filled=True),
        ]
        self.form = Form(widgets, host.audio)
        self.keys: KeysPage | None = None

    def _show_keys(self) -> None:
        self.keys = KeysPage(self.host, partial(self._on_change, "keys"), self.back)

    def back(self) -> bool:
        keys = self.keys
        if keys and keys.waiting:
            keys.waiting = None
        else:
            self.keys = None
        return keys is not None

    def _set(self, name: str, value: Any) -> None:
        setattr(self.host.settings, name, value)
        if name == "camera":
            self._camera.close()
            self._camera = Camera(self.host.settings.camera_source)
        self._on_change(name)

    def update(self, input: Input) -> None:
        (self.keys or self.form).update(input)

    def close(self) -> None:
        self._camera.close()

    @property
    def still(self) -> bool:
        return self.keys is not None and self.keys.form.still

    def draw(self, canvas: Canvas, blend: float) -> None:
        if self.keys:
            self.keys.draw(canvas)
            return
        theme.page(canvas, "Settings", theme.CYAN, "Changes are saved at once")
        self.form.draw(canvas)
        if draw_picture(canvas, self._camera, _PREVIEW, self.host.settings.mirror) and (frame := self._camera.latest):
            measured = f"{frame.pixels.shape[1]} x {frame.pixels.shape[0]} at {self._camera.fps:.0f} frames a second"
            canvas.text(measured, (_PREVIEW.centre[0], _PREVIEW.bottom + 22), 14, theme.TEXT, align="centre")
        note = f"Pictures are saved only when you ask. Settings, scores and saved pictures are in {storage.home()}"
        canvas.paragraph(note, Rect(_PREVIEW.x, 450, _PREVIEW.w, 72), 13, theme.MUTED, align="centre")
