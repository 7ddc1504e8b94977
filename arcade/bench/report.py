"""Benchmark rows as JSON, a table and a plot."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from rich.table import Table

from arcade.bench.measure import Row
from arcade.stats.plot import figure
from arcade.stats.tables import table


def advantage(row: Row) -> float | None:
    """How many times better than the peer we are; below 1 is worse."""
    if not (row.ours and row.peer):
        return None
    return row.ours / row.peer if row.higher_is_better else row.peer / row.ours


def as_record(suite: str, row: Row) -> dict[str, Any]:
    return {"suite": suite, **asdict(row), "advantage": advantage(row)}


def as_table(suite: str, rows: Sequence[Row]) -> Table:
    compared = any(row.peer is not None for row in rows)
    headings = (suite, "unit", "ours", "peer", "better by", "the peer")[: 6 if compared else 3]
    cells = (
        (row.case, row.unit, _figure(row.ours), _figure(row.peer), _figure(advantage(row), "x"), row.peer_name)
        for row in rows
    )
    return table(headings, (row[: len(headings)] for row in cells))


def _figure(value: float | None, suffix: str = "") -> str:
    if value is None:
        return ""
    return (f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}") + suffix


def write_plot(results: Mapping[str, Sequence[Row]], path: Path) -> None:
    """A bar for each comparison. A row with no peer has only its figure."""
    lines = [(suite, row, advantage(row)) for suite, rows in results.items() for row in rows]
    with figure(path, (13, 1.2 + 0.24 * len(lines))) as drawn:
        axes = drawn.subplots()
        for at, (suite, row, times) in enumerate(lines):
            text = f"  {_figure(row.ours)} {row.unit}"
            if times:
                axes.barh(at, times - 1, left=1, color=f"C{list(results).index(suite)}")
                text = f"  {_figure(times, 'x')}:{text} against {_figure(row.peer)} ({row.peer_name})"
            axes.text(max(times or 1, 1), at, text, va="center", fontsize=8)
        axes.set_yticks(range(len(lines)), [f"{suite}: {row.case}" for suite, row, _ in lines])
        axes.set_ylim(len(lines), -1)
        axes.set_xscale("log", base=2)
        ratios = [1, *(times for _, _, times in lines if times)]
        axes.set_xlim(min(ratios) / 1.3, max(ratios) ** 1.6 * 6)
        axes.xaxis.set_major_formatter("{x:g}x")
        axes.axvline(1, color="0.2", linewidth=1)
        axes.grid(axis="y", visible=False)
        axes.set_xlabel("Times better than the peer")
