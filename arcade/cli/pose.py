"""`arcade pose`: a clip's pose recording."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from arcade import storage
from arcade.cli.app import Device, DeviceOption, ForceOption, PlayersOption, Tracker, TrackerOption, app

if TYPE_CHECKING:
    from arcade.perception.pose.types import Poses


@app.command()
def pose(
    clip: Annotated[Path, typer.Argument(help="A video file.")],
    players: PlayersOption = 1,
    tracker: TrackerOption = Tracker.arcade,
    device: DeviceOption = Device.auto,
    out: Annotated[Path | None, typer.Option(help="Write the recording to this file, not to standard output.")] = None,
    force: ForceOption = False,
    json: Annotated[bool, typer.Option("--json", help="Changes nothing: a recording is JSON lines.")] = False,
) -> None:
    """Print the poses in every frame of a clip, one JSON object a line."""
    from arcade.perception.pose.recording import format_poses, write_recording

    frames = tracked(clip, players, tracker, device)
    if out:
        storage.check_output(out, force)
        write_recording(out, frames)
    else:
        sys.stdout.writelines(f"{format_poses(poses)}\n" for poses in frames)


def tracked(clip: Path, players: int, tracker: str, device: str) -> Iterator["Poses"]:
    """The poses in every frame of a clip. The networks are fetched, if need be, once the clip has opened."""
    from arcade.cli.models import announce, fetch_with_progress
    from arcade.devices.clips import Clip
    from arcade.inference.runtime import Runtime
    from arcade.perception.pose.tracker import make_tracker, track_frames

    with Clip(clip) as video:
        fetch_with_progress("pose_detector", "pose_landmarks")
        yield from track_frames(make_tracker(Runtime(device, progress=announce), tracker, players), video)
