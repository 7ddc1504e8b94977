"""`arcade`, `arcade list` and `arcade play`."""

import math
import re
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from arcade.cli.app import Device, ForceOption, JsonOption, PlayersOption, Tracker, TrackerOption, app, print_json
from arcade.errors import ArcadeError

if TYPE_CHECKING:
    from arcade.devices.camera import Source

MAX_SIZE_PX = 7680, 4320
HEADLESS_SECONDS = 10.0


def _camera(text: str) -> "Source":
    if text.lower() == "none":
        return None
    if re.fullmatch(r"[0-9]{1,3}", text):
        return int(text)
    from arcade.devices.clips import read_clip

    next(read_clip(Path(text)))  # An unreadable clip is refused before a window opens.
    return Path(text)


def _size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"([0-9]{1,5})x([0-9]{1,5})", text.lower())
    if not match or not (160 <= int(match[1]) <= MAX_SIZE_PX[0] and 90 <= int(match[2]) <= MAX_SIZE_PX[1]):
        raise ArcadeError(
            f"--size cannot be {text!r}. Give WIDTHxHEIGHT, from 160x90 to {MAX_SIZE_PX[0]}x{MAX_SIZE_PX[1]}."
        )
    return int(match[1]), int(match[2])


@app.callback(invoke_without_command=True)
def menu(context: typer.Context) -> None:
    if context.invoked_subcommand:
        return
    from arcade.game import Options
    from arcade.inference.system import exit_if_busy
    from arcade.settings import Settings
    from arcade.shell import launch, window

    settings = Settings.load()
    options = Options(settings.camera_source, device=settings.device, fps=settings.fps)
    if window.has_display():
        launch.play(None, options, settings, launch.Display())
        exit_if_busy()
    else:
        print("There is no display, so here is a short tour instead.", file=sys.stderr)
        for what, path in launch.tour(options, settings):
            print(f"{what}: {path}", flush=True)


@app.command("list")
def list_games(as_json: JsonOption = False) -> None:
    """List the games."""
    from arcade.shell import catalog

    for entry in catalog.entries():
        if as_json:
            print_json({"id": entry.id, "title": entry.title})
        else:
            print(f"{entry.id:12} {entry.title:15} {entry.blurb}")


@app.command()
def play(
    game: Annotated[str, typer.Argument(metavar="ID", help="A game from `arcade list`, or menu.")],
    camera: Annotated[str | None, typer.Option(metavar="N|FILE|none", help="A webcam, or a clip to loop.")] = None,
    players: PlayersOption = 1,
    tracker: TrackerOption = Tracker.arcade,
    device: Annotated[Device | None, typer.Option(help="Where the networks run.")] = None,
    fps: Annotated[int | None, typer.Option(min=10, max=360, help="The frame-rate target.")] = None,
    size: Annotated[str | None, typer.Option(metavar="WxH", help="The window's size.")] = None,
    fullscreen: Annotated[bool, typer.Option("--fullscreen", help="Fill the screen.")] = False,
    headless: Annotated[bool, typer.Option("--headless", help="No window and no sound.")] = False,
    seconds: Annotated[float | None, typer.Option(min=0, help="Stop this long after the models are ready.")] = None,
    demo: Annotated[bool, typer.Option("--demo", help="Go straight into play, with a scripted pen and keys.")] = False,
    profile: Annotated[str | None, typer.Option(metavar="NAME", help="Steer with these taught gestures.")] = None,
    model: Annotated[str | None, typer.Option(metavar="NAME", help="Your own network, for doodle or lens.")] = None,
    screenshot: Annotated[Path | None, typer.Option(metavar="PNG", help="Save the last frame.")] = None,
    record: Annotated[Path | None, typer.Option(metavar="MP4", help="Save a video of the screen.")] = None,
    stats: Annotated[Path | None, typer.Option(metavar="FILE", help="Keep the timings here.")] = None,
    force: ForceOption = False,
) -> None:
    """Play a game. Options that are left out come from the settings."""
    from arcade import storage
    from arcade.settings import Settings
    from arcade.shell import catalog

    entry = None if game == "menu" else catalog.find(game)
    window_size, settings = _size(size) if size else None, Settings.load()
    source = _camera(camera) if camera else settings.camera_source
    outputs = [path for path in (screenshot, record, stats) if path]
    named = [path.resolve() for path in (*outputs, source) if isinstance(path, Path)]
    if len(set(named)) < len(named):
        raise ArcadeError("One file is named twice. Give --camera, --screenshot, --record and --stats a file each.")
    for path in outputs:
        storage.check_output(path, force)
    if seconds is not None and math.isnan(seconds):
        raise ArcadeError("--seconds must be a number.")
    if profile:
        from arcade.perception.teach.profile import Profile

        Profile.open(profile)  # A mistyped name is refused before a window opens.

    from arcade.game import Options
    from arcade.inference.system import exit_if_busy
    from arcade.shell import launch, window

    if not headless and not window.has_display():
        print("There is no display, so this runs headless.", file=sys.stderr)
        headless = True
    if seconds is None:
        seconds = HEADLESS_SECONDS if headless else math.inf
    options = Options(
        source, players, str(tracker), str(device or settings.device), fps or settings.fps, demo, profile, model
    )
    launch.play(
        entry, options, settings, launch.Display(window_size, fullscreen, headless, record), seconds, screenshot, stats
    )
    exit_if_busy()
