"""`arcade greenscreen`: a clip or a photo with a new backdrop."""

from contextlib import ExitStack, closing
from pathlib import Path
from typing import Annotated

import typer

from arcade import storage
from arcade.cli.app import (
    Device,
    DeviceOption,
    ForceOption,
    JsonOption,
    PlayersOption,
    Tracker,
    TrackerOption,
    app,
    print_json,
)
from arcade.errors import ArcadeError

_BEHIND = (
    "blur; a stage (sunset, orbit, reef); a colour (green, '#203040'); a picture or video file; "
    "none, for a transparent photo; or matte, for a white silhouette on black."
)


@app.command()
def greenscreen(
    source: Annotated[Path, typer.Argument(help="A video file, or a photo.")],
    out: Annotated[Path, typer.Option(help="An MP4 for a video; a PNG, JPEG or WebP for a photo.")],
    behind: Annotated[str, typer.Option(help=_BEHIND)] = "green",
    players: PlayersOption = 1,
    tracker: TrackerOption = Tracker.arcade,
    device: DeviceOption = Device.auto,
    force: ForceOption = False,
    json: JsonOption = False,
) -> None:
    """Cut the people out of a clip or a photo, and put something else behind them. It opens no window."""
    from arcade.cli.pose import counted, pose_runtime
    from arcade.devices.clips import MAX_SIDE_PX, Clip
    from arcade.games.greenscreen import backdrops, files
    from arcade.perception.cutout import Cutter
    from arcade.perception.pictures import is_picture, read_picture
    from arcade.perception.pose.tracker import track_frames
    from arcade.shell.window import Window

    still = is_picture(source)
    suffixes = files.PHOTO_SUFFIXES if still else (".mp4",)
    if out.suffix.lower() not in suffixes:
        raise ArcadeError(f"For a {'photo' if still else 'video'}, --out must end in {' or '.join(suffixes)}.")
    storage.check_output(out, force)
    with ExitStack() as held:
        given = read_picture(source, MAX_SIDE_PX) if still else held.enter_context(Clip(source))
        side_px = given.side_px if isinstance(given, Clip) else max(given.shape)
        backdrop = backdrops.named(behind, min(2 * side_px, MAX_SIDE_PX))
        if backdrop is backdrops.CLEAR and out.suffix.lower() not in (".png", ".webp"):
            raise ArcadeError("Only PNG and WebP photos can be transparent. For a video editor, use --behind matte.")
        cutter = Cutter(pose_runtime(device, "pose_landmarks_mask"), tracker, players, stills=still)
        canvas = held.enter_context(closing(Window(None, headless=True))).canvas
        if isinstance(given, Clip):
            outcome = files.convert_clip(canvas, counted(track_frames(cutter, given), given), given, backdrop, out)
        else:
            outcome = files.convert_photo(canvas, cutter, given, backdrop, out)
    if json:
        print_json({"file": str(out), **outcome._asdict()})
    else:
        print(f"Wrote {out}." if still else f"Wrote {out}: {outcome.frames} frames, {outcome.with_people} with people.")
