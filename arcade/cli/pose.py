"""`arcade pose`: a clip's pose recording."""

import sys
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from arcade import storage
from arcade.cli.app import Device, DeviceOption, ForceOption, PlayersOption, Tracker, TrackerOption, app

if TYPE_CHECKING:
    from arcade.devices.clips import Clip
    from arcade.inference.runtime import Runtime
    from arcade.perception.pose.types import Poses

Item = TypeVar("Item")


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

    if out:
        storage.check_output(out, force)
        write_recording(out, tracked(clip, players, tracker, device))
    else:
        frames = tracked(clip, players, tracker, device, quiet=sys.stdout.isatty())
        sys.stdout.writelines(f"{format_poses(poses)}\n" for poses in frames)


def tracked(clip: Path, players: int, tracker: str, device: str, quiet: bool = False) -> Iterator["Poses"]:
    """The poses in every frame of a clip. The networks are fetched, if need be, once the clip has opened."""
    from arcade.devices.clips import Clip
    from arcade.perception.pose.tracker import make_tracker, track_frames

    with Clip(clip) as video:
        frames = track_frames(make_tracker(pose_runtime(device, "pose_landmarks"), tracker, players), video)
        yield from frames if quiet else counted(frames, video)


@cache
def pose_runtime(device: str, landmarks: str) -> "Runtime":
    from arcade.cli.models import announce, fetch_with_progress
    from arcade.inference.runtime import Runtime

    fetch_with_progress("pose_detector", landmarks)
    return Runtime(device, progress=announce)


def counted(frames: Iterable[Item], clip: "Clip") -> Iterator[Item]:
    """A clip's frames, with a progress bar if someone is watching a terminal."""
    if not sys.stderr.isatty():
        yield from frames
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), refresh_per_second=2, transient=True, redirect_stdout=False) as bar:
        yield from bar.track(frames, clip.frame_count or None, description="Tracking")
