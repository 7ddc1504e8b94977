"""`arcade mocap`: a clip or a pose recording as BVH."""

from pathlib import Path
from typing import Annotated

import typer

from arcade import storage
from arcade.cli.app import Device, DeviceOption, ForceOption, JsonOption, Tracker, TrackerOption, app, print_json
from arcade.errors import ArcadeError


@app.command()
def mocap(
    source: Annotated[Path, typer.Argument(help="A video file, or a pose recording.")],
    out: Annotated[Path, typer.Option(help="The BVH file to write.")],
    poses: Annotated[Path | None, typer.Option(help="Also write the pose recording to this file.")] = None,
    fps: Annotated[float | None, typer.Option(help="Frames a second. By default, the source's own.")] = None,
    player: Annotated[int | None, typer.Option(min=0, max=1, help="Of two people: 0 starts on the left.")] = None,
    tracker: TrackerOption = Tracker.arcade,
    device: DeviceOption = Device.auto,
    force: ForceOption = False,
    json: JsonOption = False,
) -> None:
    """Capture one person's motion for Blender and other animation programs."""
    from arcade.cli.pose import tracked
    from arcade.perception.mocap.bvh import write_bvh
    from arcade.perception.mocap.take import MAX_FPS, Take
    from arcade.perception.pose.recording import is_recording, read_recording, write_recording

    if fps is not None and not 1 <= fps <= MAX_FPS:
        raise ArcadeError(f"--fps must be from 1 to {MAX_FPS}.")
    if out.suffix.lower() != ".bvh":
        raise ArcadeError(f"{out} must end in .bvh. For the pose recording, use --poses.")
    if poses and poses.resolve() in (out.resolve(), source.resolve()):
        raise ArcadeError("--poses needs a file name of its own.")
    for path in filter(None, (out, poses)):
        storage.check_output(path, force)

    take = Take(player)
    players = 1 if player is None else 2
    for frame in read_recording(source) if is_recording(source) else tracked(source, players, tracker, device):
        take.add(frame)
    fps = fps or take.fps
    motion = take.motion(fps)
    write_bvh(out, motion, fps)
    if poses:
        write_recording(poses, take.frames)
    found, guessed = len(take.stances) / len(take.frames), take.guessed()
    if json:
        facts = {"frames": len(motion.root), "fps": fps, "found": round(found, 3), "guessed": guessed}
        print_json({"file": str(out), **facts})
    else:
        print(f"Wrote {out}: {len(motion.root)} frames at {fps:g} a second. The person was seen in {found:.0%}.")
        if guessed:
            print(f"Mostly out of sight, so guessed: {', '.join(guessed)}.")
