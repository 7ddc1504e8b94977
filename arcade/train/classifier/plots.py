"""The learning curves and the confusion matrix of a training."""

import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from arcade import storage

_MOST_NAMED = 30


def curves(rows: Sequence[Mapping[str, float]], path: Path) -> None:
    figure = Figure(figsize=(10, 4), layout="constrained")
    epochs = [row["epoch"] for row in rows]
    loss, accuracy = figure.subplots(1, 2)
    for axes, title, keys in (
        (loss, "Loss", ("loss", "validation_loss")),
        (accuracy, "Accuracy", ("train_accuracy", "validation_accuracy")),
    ):
        for key, label in zip(keys, ("training", "validation"), strict=True):
            axes.plot(epochs, [row[key] for row in rows], marker=".", label=label)
        axes.set(title=title, xlabel="Epoch")
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        axes.grid(alpha=0.3)
        axes.legend()
    accuracy.yaxis.set_major_formatter(PercentFormatter(1))
    _save(figure, path)


def confusion(counts: np.ndarray, names: Sequence[str], path: Path) -> None:
    """`counts` is (true, guessed). Of many classes, the pairs that are mixed up most are shown."""
    shares = counts / counts.sum(axis=1, keepdims=True).clip(min=1)
    mistakes = np.argsort(-(shares - 2 * np.eye(len(names))), axis=None, kind="stable")
    by_mistakes = dict.fromkeys(np.column_stack(np.unravel_index(mistakes[:2000], shares.shape)).ravel().tolist())
    shown = list(by_mistakes)[:_MOST_NAMED] if len(names) > _MOST_NAMED else list(range(len(names)))
    side = 4 + 0.25 * len(shown)
    figure = Figure(figsize=(side, side), layout="constrained")
    axes = figure.subplots()
    axes.imshow(shares[np.ix_(shown, shown)], cmap="Blues", vmin=0, vmax=1)
    labels = [names[index][:30] for index in shown]
    axes.set_xticks(range(len(shown)), labels, rotation=60, ha="right", rotation_mode="anchor", parse_math=False)
    axes.set_yticks(range(len(shown)), labels, parse_math=False)
    for (row, column), count in np.ndenumerate(counts[np.ix_(shown, shown)]):
        if count:
            colour = "white" if shares[shown[row], shown[column]] > 0.5 else "black"
            axes.text(column, row, str(count), ha="center", va="center", fontsize=8, color=colour)
    title = (
        "Confusion matrix" if len(shown) == len(names) else f"The {len(shown)} most confused of {len(names)} classes"
    )
    axes.set(title=title, xlabel="Guessed", ylabel="True")
    _save(figure, path)


def _save(figure: Figure, path: Path) -> None:
    with storage.replacing(path) as scratch, warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure.savefig(scratch, dpi=110)
