"""The command groups, and the options and output that the commands share."""

import json
from enum import StrEnum
from typing import Annotated, Any

import typer

app = typer.Typer(
    help="Machine-learning games for a laptop and a webcam. With no command, it opens the menu.",
    pretty_exceptions_enable=False,
    add_completion=False,
    rich_markup_mode=None,  # Rich's help shows each flag as if it took a value.
    context_settings={"help_option_names": ["--help", "-h"], "max_content_width": 120},
)
train = typer.Typer(help="Train a network. Needs the train extra.", no_args_is_help=True)
app.add_typer(train, name="train")


class Device(StrEnum):
    auto = "auto"
    cpu = "cpu"
    gpu = "gpu"


class Tracker(StrEnum):
    arcade = "arcade"
    mediapipe = "mediapipe"


JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")]
ForceOption = Annotated[bool, typer.Option("--force", help="Replace files that exist.")]
DeviceOption = Annotated[Device, typer.Option(help="Where the networks run.")]
TrackerOption = Annotated[Tracker, typer.Option(help="The pose tracker.")]
PlayersOption = Annotated[int, typer.Option(min=1, max=2, help="How many people to track.")]


def print_json(record: Any) -> None:
    print(json.dumps(record))
