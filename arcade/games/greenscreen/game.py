"""The screen: the live composite, the backdrops, and the shutter."""

import io
from dataclasses import replace
from functools import partial
from pathlib import Path

from arcade import storage
from arcade.devices.camera import Frame
from arcade.devices.input import Input
from arcade.devices.video import VideoWriter
from arcade.game import TICK_S, TICKS_PER_S, Game, Host
from arcade.games.greenscreen import backdrops
from arcade.games.greenscreen.compose import Shot
from arcade.games.greenscreen.swatches import Swatch, draw_checks
from arcade.gfx.canvas import Canvas
from arcade.gfx.fonts import text_width
from arcade.gfx.geometry import WHITE, Colour, Rect, fade
from arcade.inference.requests import Model, Priority
from arcade.perception.cutout import Cutout, Cutter
from arcade.ui import theme
from arcade.ui.camera_view import draw_picture
from arcade.ui.pose_status import pose_status
from arcade.ui.saving import save_file
from arcade.ui.self_timer import SelfTimer
from arcade.ui.stand_in import StandIn
from arcade.ui.widgets import Button, Form

ACCENT = theme.LIME

_VIEW = Rect(24, 64, 608, 456)
_PANEL = Rect(644, 62, 296, 462)
_SWATCHES = Rect(651, 67, 281, 221).grid(3, 3, 10)
_CONTROLS = Rect(648, 364, 288, 156).grid(1, 3, 9)
_OFFERED = ("sunset", "orbit", "reef", "blur", "green", "blue", "white", "none")
_BACKDROP_SIDE_PX = 1280
_FLASH_TICKS = 14
_DEMO_TICKS = 3 * TICKS_PER_S  # On each backdrop.
_DEMO_BACKDROPS = 5


class GreenScreen(Game):
    help = (
        ("1 to 9", "Choose a backdrop"),
        ("Drop a file", "Stand in your own picture or video"),
        ("Space", "Save a photo; on None it is transparent"),
        ("R", "Record a video, and stop"),
        ("T", "Count three seconds first"),
    )

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        load = partial(Cutter, tracker=host.options.tracker, players=host.options.players)
        model: Model[Frame, Cutout] = Model("pose", load)
        self.stream = host.stream(model, 30, Priority.URGENT, 100)
        host.camera.feed(self.stream.submit)
        self.shot: Shot | None = None
        self.video: VideoWriter | None = None
        self.backdrop = backdrops.CLEAR
        self._stand_in = StandIn(host, self.stream.submit)
        self._ticks = 0
        self._flash = 0
        self._video_ticks = 0
        self._canvas: Canvas | None = None
        offered = [*((name.title(), backdrops.BUILT_IN[name]) for name in _OFFERED), ("Your own", None)]
        self.swatches = [
            Swatch(rect, label, backdrop, self._choose, accent=ACCENT, key=str(number))
            for number, (rect, (label, backdrop)) in enumerate(zip(_SWATCHES, offered, strict=True), start=1)
        ]
        self._timer = SelfTimer(_CONTROLS[2], ACCENT, host.audio)
        take_photo = partial(self._timer.start, self._save_photo)
        self._shutter = Button(_CONTROLS[0], "Take a photo", take_photo, accent=ACCENT, key="space", filled=True)
        self._record = Button(_CONTROLS[1], "Record a video", self._record_or_stop, accent=theme.CORAL, key="r")
        self.form = Form([*self.swatches, self._shutter, self._record, self._timer.toggle], host.audio)
        self._choose(self.swatches[0])

    def update(self, input: Input) -> None:
        self._ticks += 1
        self._flash = max(0, self._flash - 1)
        self._stand_in.update()
        self._shutter.enabled = self.shot is not None
        self._record.enabled = bool(self.shot or self.video)
        self.form.update(input)
        if input.dropped:
            self._open(input.dropped[0])
        if self.host.options.demo and self._ticks % _DEMO_TICKS == 0:
            self._choose(self.swatches[self._ticks // _DEMO_TICKS % _DEMO_BACKDROPS])
        self._timer.update()
        if result := self.stream.take():
            t = 0 if self.host.settings.reduced_motion else self._ticks * TICK_S
            draft = bool(self._canvas and self._canvas.software)
            self.shot = Shot(result.value, self.backdrop, t, self.host.settings.mirror, draft)
            self._film(self.shot)
        elif self.stream.error or not self._stand_in.sees:
            self.shot = None
        if self.video and self.video.failed:
            self._stop_video()
        self._record.label, self._record.filled = ("Stop", True) if self.video else ("Record a video", False)

    def back(self) -> bool:
        if self._timer.cancel():
            return True
        recording = self.video is not None
        self._stop_video()
        return recording

    def close(self) -> None:
        self._stop_video()
        self.backdrop.play(False)

    def _choose(self, swatch: Swatch) -> None:
        if swatch.backdrop is None:
            self.host.toast("Drop a picture or a video on this window.")
            return
        self.backdrop.play(False)
        self.backdrop = swatch.backdrop
        self.backdrop.play(True)
        for other in self.swatches:
            other.chosen = other is swatch
        self.shot = self.shot and replace(self.shot, backdrop=self.backdrop)

    def _open(self, path: Path) -> None:
        own = self.swatches[-1]
        with self.host.reporting("Not opened"):
            own.backdrop = backdrops.from_file(path, _BACKDROP_SIDE_PX, live=True)
            own.label = path.stem
            self._choose(own)

    def _may_save(self) -> bool:
        if self.host.options.demo:
            self.host.toast("A demo saves nothing.")
        elif not self.shot:  # It went during the count.
            self.host.toast("Nothing was saved, as there is no picture.")
        return not self.host.options.demo

    def _save_photo(self) -> None:
        if self._may_save() and self.shot and self._canvas:
            replace(self.shot, draft=False).photo(self._canvas).save(png := io.BytesIO(), "png", compress_level=1)
            save_file(self.host, "greenscreen", ".png", png.getvalue())
            self._flash = 0 if self.host.settings.reduced_motion else _FLASH_TICKS

    def _record_or_stop(self) -> None:
        if self.video:
            self._stop_video()
        elif not self._timer.cancel():
            self._timer.start(self._start_video)

    def _start_video(self) -> None:
        if self._may_save() and self.shot:
            with self.host.reporting("Not recording"):
                self.video = VideoWriter(storage.fresh_path("videos", "greenscreen", ".mp4"), self.shot.size)
                self._video_ticks = self._ticks
                self._film(self.shot)

    def _film(self, shot: Shot) -> None:
        if self.video and self._canvas and self.video.due(shot.cutout.t) > 0:
            self.video.write(shot.cutout.t, shot.pixels(self._canvas))

    def _stop_video(self) -> None:
        video, self.video = self.video, None
        if video:
            with self.host.reporting("Recording stopped"):
                video.close()
                self.host.toast(f"Saved {video.path}")

    def draw(self, canvas: Canvas, blend: float) -> None:
        self._canvas = canvas  # Photos and videos are made with the same shaders, off the screen.
        theme.page(canvas, "Green Screen", ACCENT, "Pictures are kept only when you save them  ·  F1 for help")
        if self.shot:
            self._draw_shot(canvas, self.shot)
        elif draw_picture(canvas, self.host.camera, _VIEW, self.host.settings.mirror):
            _draw_tag(canvas, pose_status(self.host.camera, self.stream), _VIEW.at(0.5, 0.88), theme.TEXT)
        if self.video:
            minutes, seconds = divmod((self._ticks - self._video_ticks) // TICKS_PER_S, 60)
            _draw_tag(canvas, f"Recording  {minutes}:{seconds:02}", _VIEW.at(0.5, 0.07), theme.CORAL)
        looks = [(it.label, it.glow, it.enabled) for it in self.form.widgets]
        canvas.cached("panel", _PANEL, self._draw_panel, (looks, self.backdrop, self._timer.toggle.value), opaque=True)
        self._timer.draw(canvas, _VIEW.centre)

    def _draw_panel(self, canvas: Canvas) -> None:
        canvas.clear(theme.NIGHT)
        tip = "Drop a picture or a video on this window to stand in it."
        if self.backdrop is backdrops.CLEAR:
            tip = "Photos are transparent around you. Videos have black there."
        canvas.paragraph(tip, Rect(652, 306, 280, 44), 14, theme.MUTED)
        self.form.draw(canvas)

    def _draw_shot(self, canvas: Canvas, shot: Shot) -> None:
        rect, clear = _VIEW.fit(*shot.size), shot.backdrop is backdrops.CLEAR
        layer = shot.develop(canvas, None if self.video else rect.w)  # A video's frame is there already.
        if clear:
            draw_checks(canvas, rect, 19)
        canvas.image(layer, rect, opaque=not clear)
        canvas.rect(rect.inset(-3), theme.CORAL if self.video else theme.LINE, 7, outline=3.5)
        if self._flash:
            canvas.rect(rect, fade(WHITE, 0.5 * self._flash / _FLASH_TICKS))
        if not shot.cutout.box:
            _draw_tag(canvas, "Step into the picture", rect.at(0.5, 0.88), theme.TEXT)


def _draw_tag(canvas: Canvas, words: str, at: tuple[float, float], colour: Colour) -> None:
    if words:
        canvas.rect(Rect.around(at, text_width(words, 20, "bold") + 36, 38), fade(theme.NIGHT, 0.75), 19)
        canvas.text(words, at, 20, colour, align="centre", weight="bold")
