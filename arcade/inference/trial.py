"""Whether a GPU gives the CPU's answers, and gives them sooner."""

import math
import time
from collections.abc import Callable, Iterable, Sequence
from statistics import median
from typing import Any, NamedTuple

import numpy as np

from arcade.inference.onnx_backend import Array

Engine = Callable[[Sequence[Array]], list[Array]]

TOLERANCE = 0.02  # Of an output's size. Half precision and int8 networks round differently on each device.
GAIN = 0.9  # The GPU must take at most this much of the CPU's time.
_TRIAL_S = 1.0
_FEWEST_RUNS, _MOST_RUNS = 2, 20


class Verdict(NamedTuple):
    use_gpu: bool
    reason: str


def refuse_nan(outputs: Iterable[Any]) -> None:
    for output in outputs:
        is_array = isinstance(output, np.ndarray | np.generic) and output.dtype.kind == "f"
        if (is_array and np.isnan(output.min(initial=0))) or (isinstance(output, float) and math.isnan(output)):
            raise FloatingPointError("the model's output holds NaN")


def disagreement(expected: Sequence[Array], actual: Sequence[Array]) -> float:
    """The worst output's RMS error, relative to its RMS value or to 0.1 if that is larger."""
    if [output.shape for output in expected] != [output.shape for output in actual]:
        return np.inf
    pairs = [(a.astype(np.float64), b.astype(np.float64)) for a, b in zip(expected, actual, strict=True) if a.size]
    errors = [np.sqrt(np.mean((a - b) ** 2) / np.maximum(np.mean(a**2), 0.01)) for a, b in pairs]
    return float(np.nan_to_num(np.max(errors, initial=0), nan=np.inf, posinf=np.inf))


def judge(
    cpu: Engine,
    gpu: Engine,
    inputs: Sequence[Array],
    expected: Sequence[Array],
    clock: Callable[[], float] = time.perf_counter,
) -> Verdict:
    """Check the GPU's answers, then time the two in turns."""
    error = disagreement(expected, gpu(inputs))
    if error > TOLERANCE:
        return Verdict(False, f"the GPU's answers are {error:.0%} off")
    cpu_ms: list[float] = []
    gpu_ms: list[float] = []
    end = clock() + _TRIAL_S
    while len(cpu_ms) < _FEWEST_RUNS or (len(cpu_ms) < _MOST_RUNS and clock() < end):
        for engine, times_ms in ((cpu, cpu_ms), (gpu, gpu_ms)):
            start = clock()
            engine(inputs)
            times_ms.append((clock() - start) * 1000)
    # The trial has a low priority, which slows the CPU unfairly, so its best time counts.
    # The GPU will go on sharing with the game's drawing, so its usual time does.
    best_ms, usual_ms = min(cpu_ms), median(gpu_ms)
    return Verdict(usual_ms <= GAIN * best_ms, f"{best_ms:.1f} ms on the CPU, {usual_ms:.1f} ms on the GPU")
