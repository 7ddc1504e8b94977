"""`arcade stats`: reads a recorded run back."""

from pathlib import Path
from typing import Annotated

import typer

from arcade import storage
from arcade.cli.app import ForceOption, JsonOption, app, print_json
from arcade.errors import ArcadeError


@app.command()
def stats(
    file: Annotated[Path | None, typer.Argument(help="A stats file. The default is the latest run.")] = None,
    other: Annotated[Path | None, typer.Argument(help="A second run, to compare with the first.")] = None,
    as_json: JsonOption = False,
    csv: Annotated[Path | None, typer.Option(help="Write a row for each frame and request.")] = None,
    trace: Annotated[Path | None, typer.Option(help="Write a JSON trace for Perfetto.")] = None,
    plot: Annotated[Path | None, typer.Option(help="Draw the run as a PNG, SVG or PDF.")] = None,
    force: ForceOption = False,
) -> None:
    """Show a run's frame times, each model's latency, and what held it back."""
    from arcade.stats import exports, runs
    from arcade.stats.plot import check_suffix, write_plot
    from arcade.stats.runfile import read_run
    from arcade.stats.summary import summarise_run

    paths = [path for path in (file, other) if path] or [run.path for run in runs.latest()[:1]]
    if not paths:
        raise ArcadeError("No run has been recorded yet. Play a game first, or name a stats file.")
    if other and (csv or trace):
        raise ArcadeError("--csv and --trace take one run at a time. Name one stats file.")
    if plot:
        check_suffix(plot)
    _check_outputs([path for path in (csv, trace, plot) if path], paths, force)

    loaded = {name: read_run(path) for name, path in zip(_names(paths), paths, strict=True)}
    first = next(iter(loaded.values()))
    for path, write in ((csv, exports.write_csv), (trace, exports.write_trace)):
        if path:
            with storage.replacing(path) as scratch:
                write(first, scratch)
    if plot:
        with storage.replacing(plot) as scratch:
            write_plot(loaded, scratch)

    summaries = {name: summarise_run(run) for name, run in loaded.items()}
    if as_json:
        for summary in summaries.values():
            print_json(summary)
        return
    from rich.console import Console

    from arcade.stats.tables import one_run, two_runs

    console = Console()
    for part in two_runs(summaries) if other else one_run(*summaries.values()):
        console.print(part)
        console.print()


def _check_outputs(outputs: list[Path], inputs: list[Path], force: bool) -> None:
    taken = {path.resolve() for path in inputs}
    for path in outputs:
        if path.resolve() in taken:
            raise ArcadeError(f"{path} is named twice. Give each output a file of its own.")
        taken.add(path.resolve())
        storage.check_output(path, force)


def _names(paths: list[Path]) -> list[str]:
    stems = [path.stem for path in paths]
    return stems if len(set(stems)) == len(stems) else [f"{stems[0]} (first)", f"{stems[1]} (second)"]
