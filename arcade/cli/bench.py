"""`arcade bench`: the arcade beside its peers, on this machine."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from arcade import storage
from arcade.cli.app import ForceOption, JsonOption, app, print_json
from arcade.errors import ArcadeError

MAX_SECONDS = 600


@app.command()
def bench(
    names: Annotated[list[str] | None, typer.Argument(metavar="[SUITE]...", help="The default is all.")] = None,
    clip: Annotated[Path | None, typer.Option(help="A video of a person, in place of the built-in scene.")] = None,
    seconds: Annotated[float, typer.Option(help="About how long to spend on one comparison.")] = 3.0,
    as_list: Annotated[bool, typer.Option("--list", help="Only say what each suite measures.")] = False,
    as_json: JsonOption = False,
    plot: Annotated[Path | None, typer.Option(help="Draw the results as a PNG, SVG or PDF.")] = None,
    force: ForceOption = False,
) -> None:
    """Time the arcade beside its peers. Close other programs first; all the suites take some minutes."""
    from rich.console import Console

    from arcade.bench import measure, report, runner
    from arcade.stats.plot import check_suffix

    suites = runner.suites()
    if as_list:
        for name, about in suites.items():
            print_json({"suite": name, "about": about}) if as_json else print(f"{name:10} {about}")
        return
    if unknown := [name for name in names or () if name not in suites]:
        raise ArcadeError(f"There is no suite called {unknown[0]!r}. Choose from: {', '.join(suites)}.")
    if not 0 < seconds <= MAX_SECONDS:
        raise ArcadeError(f"--seconds must be above 0 and at most {MAX_SECONDS}.")
    if plot:
        check_suffix(plot)
        storage.check_output(plot, force)
    if clip:
        from arcade.devices.clips import read_clip

        next(read_clip(clip))

    options = measure.Options(clip.resolve() if clip else None, seconds)
    results: dict[str, list[measure.Row]] = {name: [] for name in names or suites}
    failed = []
    for name, rows in results.items():
        print(f"{name}: {suites[name]}", file=sys.stderr)
        try:
            for row in runner.run_suite(f"arcade.bench.{name}", options):
                rows.append(row)
                if as_json:
                    print_json(report.as_record(name, row))
                    sys.stdout.flush()
        except runner.SkippedError as error:
            print(f"Skipped {name}. {error}", file=sys.stderr)
        except ArcadeError as error:
            failed.append(f"The {name} suite failed. {error}")
        if rows and not as_json:
            Console(width=None if sys.stdout.isatty() else 160).print(report.as_table(name, rows), "")
    if plot:
        with storage.replacing(plot) as scratch:
            report.write_plot(results, scratch)
    if failed:
        raise ArcadeError("\n".join(failed))
