"""`arcade moves`: the fighting moves in clips and pose recordings."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from arcade.cli.app import Device, DeviceOption, JsonOption, PlayersOption, Tracker, TrackerOption, app, print_json

if TYPE_CHECKING:
    from arcade.inference.runtime import Runtime
    from arcade.perception.pose.types import Poses


@app.command()
def moves(
    files: Annotated[list[Path], typer.Argument(help="Video clips or pose recordings.")],
    players: PlayersOption = 1,
    seated: Annotated[bool, typer.Option("--seated", help="Read the upper-body moves of seated mode.")] = False,
    model: Annotated[Path | None, typer.Option(help="A strike network from `arcade train moves`.")] = None,
    tracker: TrackerOption = Tracker.arcade,
    device: DeviceOption = Device.auto,
    as_json: JsonOption = False,
) -> None:
    """List the punches, kicks, jumps, ducks, blocks and specials in each file, as the fighter would read them."""
    from arcade.perception.moves.network import StrikeNetwork
    from arcade.perception.moves.reader import read_moves
    from arcade.perception.pose.recording import is_recording, read_recording

    network = StrikeNetwork(model) if model else None
    for file in files:
        frames = read_recording(file) if is_recording(file) else _tracked(file, tracker, players, device)
        found = False
        for t, player, event in read_moves(frames, seated, network):
            found = True
            if as_json:
                print_json(
                    {"file": str(file), "t": round(t, 6), "player": player, "move": event.move, "side": event.side}
                )
            else:
                print(f"{file}  {t:7.2f} s  player {player}  {event.side + ' ' if event.side else ''}{event.move}")
        if not (found or as_json):
            print(f"{file}  no moves")


def _tracked(clip: Path, tracker: Tracker, players: int, device: Device) -> Iterator["Poses"]:
    from arcade.devices.clips import Clip
    from arcade.perception.pose.tracker import make_tracker, track_frames

    with Clip(clip) as video:
        yield from track_frames(make_tracker(_runtime(device), tracker, players), video)


@cache
def _runtime(device: Device) -> "Runtime":
    from arcade.cli.models import fetch_with_progress
    from arcade.inference.runtime import Runtime

    fetch_with_progress("pose_detector", "pose_landmarks")
    return Runtime(device)
