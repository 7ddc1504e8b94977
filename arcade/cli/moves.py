"""`arcade moves`: the fighting moves in clips and pose recordings."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from arcade.cli.app import Device, DeviceOption, JsonOption, PlayersOption, Tracker, TrackerOption, app, print_json
from arcade.errors import ArcadeError

if TYPE_CHECKING:
    from arcade.perception.moves.types import MoveEvent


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
    from arcade.cli.pose import pose_runtime, tracked
    from arcade.perception.moves.network import StrikeNetwork
    from arcade.perception.moves.reader import read_moves
    from arcade.perception.pose.recording import is_recording, read_recording

    network, unread = StrikeNetwork(model) if model else None, 0
    if len(files) > 1 and not all(map(is_recording, files)):
        pose_runtime(device, "pose_landmarks")  # A failed download is no fault of one file.
    for file in files:
        try:
            frames = read_recording(file) if is_recording(file) else tracked(file, players, tracker, device)
            _print(file, list(read_moves(frames, seated, network)), as_json)
        except ArcadeError as error:
            if len(files) == 1:
                raise
            unread += 1
            print(f"arcade: {error}", file=sys.stderr)
    if unread:
        raise ArcadeError(f"{unread} of {len(files)} files could not be read.")


def _print(file: Path, found: list[tuple[float, int, "MoveEvent"]], as_json: bool) -> None:
    for t, player, event in found:
        if as_json:
            print_json({"file": str(file), "t": round(t, 6), "player": player, "move": event.move, "side": event.side})
        else:
            print(f"{file}  {t:7.2f} s  player {player}  {event.side + ' ' if event.side else ''}{event.move}")
    if not (found or as_json):
        print(f"{file}  no moves")
