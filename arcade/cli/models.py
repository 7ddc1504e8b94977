"""`arcade models`: list the networks, and fetch them ahead of play."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Annotated

import typer

from arcade.cli.app import JsonOption, app, print_json

models = typer.Typer(help="The networks that the games use.", no_args_is_help=True)
app.add_typer(models, name="models")


def fetch_with_progress(*names: str) -> None:
    """Make sure of some networks. Whatever has to be done for that is shown on standard error."""
    from arcade.inference import store

    if missing := [name for name in map(store.cpu_twin, names) if not store.find(name)]:
        with _progress_bar() as show:
            for name in missing:
                store.path(name, show)


def announce(text: str, fraction: float | None) -> None:
    """A runtime's `progress`, for what it may fetch later: one line at the start of each step."""
    _say_once(text)


@cache
def _say_once(text: str) -> None:
    print(text, file=sys.stderr)


@contextmanager
def _progress_bar() -> Iterator[Callable[[str, float | None], None]]:
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn

    console = Console(stderr=True)
    with Progress(
        BarColumn(), TaskProgressColumn(), console=console, transient=True, disable=not console.is_terminal
    ) as bar:

        def show(text: str, fraction: float | None) -> None:
            if not bar.tasks or bar.tasks[0].description != text:
                for done in bar.task_ids:
                    bar.remove_task(done)
                console.print(text, highlight=False, markup=False, soft_wrap=True)
                bar.add_task(text, total=None if fraction is None else 1)
            bar.update(bar.task_ids[0], completed=fraction)

        yield show


@models.command()
def fetch(
    names: Annotated[list[str] | None, typer.Argument(help="The networks to fetch. By default, all.")] = None,
    json: JsonOption = False,
) -> None:
    """Download, check and convert networks, so that the games need no connection."""
    from arcade.inference import manifest, store
    from arcade.inference.cache import Cache
    from arcade.perception.lens import objects

    wanted = names or [*manifest.names(), *([objects.NETWORK] if objects.boxes_by_default() else [])]
    entries = [manifest.entry(name) for name in wanted]
    with _progress_bar() as show:
        for entry in entries:
            if entry.sources:
                store.original(entry.name, show)  # --tracker mediapipe reads these.
            store.path(store.cpu_twin(entry.name), show)
        paths = {entry.name: store.path(entry.name, show) for entry in entries}
    if json:
        for name, path in paths.items():
            print_json({"name": name, "path": str(path)})
    else:
        print(f"Ready: {', '.join(entry.name for entry in entries)}.\nFetched networks are in {Cache.chosen().folder}")


@models.command("list")
def list_models(json: JsonOption = False) -> None:
    """Show each network, its licence and whether it is on this machine."""
    from arcade.inference import manifest, store
    from arcade.inference.cache import Cache

    found = [(entry, store.find(store.cpu_twin(entry.name))) for entry in manifest.entries()]
    if json:
        for entry, path in found:
            facts = {key: getattr(entry, key) for key in ("name", "title", "licence", "origin", "inputs", "outputs")}
            print_json({**facts, "shipped": not entry.sources, "ready": bool(path), "path": path and str(path)})
        return
    from rich.console import Console
    from rich.table import Table

    table = Table("Name", "What", "Licence", "State", box=None, pad_edge=False)
    for entry, path in found:
        absent = "not fetched" if entry.sources else "damaged"
        table.add_row(entry.name, entry.title, entry.licence, f"{path.stat().st_size / 1e6:.1f} MB" if path else absent)
    Console(markup=False).print(table)
    print(f"\n`arcade models fetch` fills {Cache.chosen().folder}")
