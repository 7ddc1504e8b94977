"""The camera, what is seen in it, and a confidence bar for each class."""

from arcade.games.keyboard.desk import Desk
from arcade.gfx.canvas import Canvas
from arcade.gfx.geometry import Rect
from arcade.perception.teach.types import Gesture
from arcade.ui import theme
from arcade.ui.camera_view import draw_camera, on_screen
from arcade.ui.taught import badges

_CAMERA = Rect(27, 67, 194, 146)
_BARS = Rect(24, 258, 200, 168)
_ROWS = 6


def draw_view(canvas: Canvas, desk: Desk, rect: Rect) -> None:
    """The camera, with the points that the senses read."""
    picture, marks = draw_camera(canvas, desk.host, rect), desk.watcher.reading.marks
    if picture and marks is not None:
        for at in on_screen(marks, picture, desk.host.settings.mirror).tolist():
            if picture.contains(at):
                canvas.circle(at, 0.6 + rect.w / 220, theme.LIME)


def draw_sidebar(canvas: Canvas, desk: Desk) -> None:
    watcher = desk.watcher
    draw_view(canvas, desk, _CAMERA)
    label, taught = watcher.verdict.label, any(each.count for each in watcher.gestures)
    if watcher.progress is not None:
        headline, colour = f"Learning… {watcher.progress:.0%}", theme.MUTED
    elif taught and watcher.learning:
        headline, colour = "Learning…", theme.MUTED
    elif label:
        headline, colour = label, badges.colour_of(label, watcher.roles.branches)
    elif taught:
        headline, colour = "No picture" if desk.host.camera.problem else "none of these", theme.MUTED
    else:
        headline, colour = "Nothing taught yet", theme.MUTED
    canvas.text(headline, (_BARS.centre[0], 236), 19, colour, align="centre", weight="bold", max_width=_BARS.w)

    shown = watcher.gestures[:_ROWS]
    if label and len(watcher.gestures) > _ROWS and all(each.name != label for each in shown):
        shown[-1:] = [each for each in watcher.gestures if each.name == label]
    for gesture, row in zip(shown, _BARS.grid(1, _ROWS), strict=False):
        draw_class(canvas, desk, gesture, row, watcher.verdict.scores.get(gesture.name, 0))

    armed, listening = desk.arming.keys is not None, desk.page.listening
    rows = badges.legend(desk.steering, "disarm" if armed else "menu" if listening else "back", not listening)
    for number, (name, effect) in enumerate(reversed(rows) if desk.page.gesture_goes_back else ()):
        badges.draw_legend_entry(canvas, desk.steering, name, effect, (_BARS.x + 2, 510 - 21 * number))


def draw_class(canvas: Canvas, desk: Desk, gesture: Gesture, row: Rect, score: float) -> None:
    colour, y = badges.colour_of(gesture.name, desk.watcher.roles.branches), row.centre[1]
    badges.draw_badge(canvas, gesture.name, (row.x + 10, y), 9, colour)
    track = Rect(row.x + 98, y - 5, row.w - 98, 10)
    theme.bar(canvas, track, score if score > 0.02 else 0, colour)
    if not gesture.rests:
        canvas.rect(Rect.around(track.at(gesture.threshold, 0.5), 1.5, 16), theme.MUTED)
    if gesture.name == desk.steering.held:
        canvas.circle((row.x + 10, y), 12.5, theme.TEXT, outline=2)
    canvas.text(gesture.name, (row.x + 27, y), 13, theme.TEXT, weight="bold", max_width=68)
