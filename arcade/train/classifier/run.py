"""One training from end to end: fit, export, then score the exported file and plot the results."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch

from arcade import storage
from arcade.errors import ArcadeError
from arcade.inference.runtime import Network, Runtime
from arcade.perception.doodles.inputs import Input, describe
from arcade.train.classifier import plots
from arcade.train.classifier.fit import CHUNK, Examples, History, Recipe, balanced_epoch, fit, measure, predict
from arcade.train.classifier.network import Classifier, Deployed, Stages
from arcade.train.classifier.request import Request
from arcade.train.classifier.transfer import fit_head, graft
from arcade.train.export import export_onnx, quantise

REPORT_VERSION = 1
MAX_CLASSES = 2000
HEAD_EPOCHS = 40
FEWEST_EXAMPLES_SEEN = 20_000


@dataclass(frozen=True)
class Design:
    stages: Stages
    features: int
    chunks_per_step: int
    epochs: int
    int8: bool
    early_features: bool


@dataclass(frozen=True)
class Problem:
    input: Input
    names: list[str]
    train: Examples
    validation: Examples
    test: Examples | None = None


def check_classes(counts: dict[str, int], wanted: Sequence[str]) -> None:
    """Refuse, before any work, classes that cannot be split or told apart."""
    if missing := [name for name in wanted if name not in counts]:
        raise ArcadeError(f"The data has no class {missing[0]!r}. Check its spelling in --classes.")
    if not 2 <= len(counts) <= MAX_CLASSES:
        raise ArcadeError(f"Training takes 2 to {MAX_CLASSES:,} classes, and the data has {len(counts):,}.")
    if few := [name for name, count in counts.items() if count < 3]:
        raise ArcadeError(f"The class {few[0]!r} has fewer than 3 examples. Add some, or leave it out with --classes.")


def run(problem: Problem, design: Design, request: Request) -> dict[str, Any]:
    """Write `request.outputs()` and return the report."""
    model, curves, confusion_plot, report_file = request.outputs()
    metadata = describe(problem.input, problem.names)
    checkpoint = request.beside(".checkpoint")
    runtime = Runtime(threads=torch.get_num_threads())
    if base := request.base_file():
        epochs = request.epochs or HEAD_EPOCHS
        weights, biases, history = fit_head(runtime.open(base), problem.train, problem.validation, epochs, request.seed)
        graft(base, weights, biases, metadata, model)
    else:
        history = _train_whole(problem, design, request, metadata, checkpoint)

    held_out = problem.test or problem.validation
    confusion = _confusion(runtime.open(model), held_out, len(problem.names))
    right = {
        name: row[at] / row.sum()
        for at, (name, row) in enumerate(zip(problem.names, confusion, strict=True))
        if row.any()
    }
    report = {
        "model": str(model),
        "examples": {"train": len(problem.train.labels), "validation": len(problem.validation.labels)}
        | ({"test": len(problem.test.labels)} if problem.test else {}),
        "scored_on": "test" if problem.test else "validation",
        "accuracy": float(np.mean(list(right.values()))),
        "accuracy_by_class": right,
        "epochs": history.rows,
    }
    plots.curves(history.rows, curves)
    plots.confusion(confusion, problem.names, confusion_plot)
    storage.save_json(report_file, REPORT_VERSION, report)
    if not base:
        checkpoint.unlink()
    return report


def _train_whole(
    problem: Problem, design: Design, request: Request, metadata: dict[str, str], checkpoint: Path
) -> History:
    train, validation = problem.train, problem.validation
    epoch = balanced_epoch(train.labels, np.random.default_rng(request.seed))
    sample = train.take(epoch[: 4 * CHUNK])
    example = torch.from_numpy(next(sample.batches()))
    epochs = request.epochs or max(design.epochs, FEWEST_EXAMPLES_SEEN // len(epoch))
    chunks = min(design.chunks_per_step, 1 + len(epoch) // (160 * CHUNK))  # Small sets need their few steps.

    torch.manual_seed(request.seed)
    network = Classifier(example.shape[3], design.stages, design.features, len(problem.names))
    identity = {"classes": problem.names, "examples": len(train.labels), "input": metadata["input"]}
    history = fit(network, train, validation, Recipe(epochs, chunks, request.seed), checkpoint, identity)

    logits = predict(network, validation)  # Label smoothing makes a network too modest; a temperature undoes that.
    temperature = min(np.linspace(0.5, 1.5, 21).tolist(), key=lambda it: measure(logits / it, validation.labels)[0])
    deployed = Deployed(network, temperature, design.early_features)
    with storage.replacing(request.out) as scratch:
        export_onnx(deployed, (example,), scratch, ["pictures"], ["scores", "features"], metadata, tolerance=0.05)
        if design.int8:
            quantise(scratch, scratch, sample.batches())
    return history


def _confusion(network: Network, examples: Examples, classes: int) -> np.ndarray:
    """(true class, guessed class) counts."""
    guessed = np.concatenate([network(batch)[0].argmax(axis=1) for batch in examples.batches()])
    return np.bincount(examples.labels * classes + guessed, minlength=classes**2).reshape(classes, classes)
