"""What every benchmark suite is given and gives back, and the stopwatch that they share."""

import statistics
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Options:
    clip: Path | None = None  # The user's own video of a person; None for the built-in scene.
    seconds: float = 3.0  # About how long to spend on one comparison.


@dataclass(frozen=True)
class Row:
    case: str
    unit: str
    ours: float
    peer: float | None = None
    peer_name: str = ""
    higher_is_better: bool = False


def race(contenders: Mapping[str, Callable[[], object]], seconds: float, turns: int = 5) -> dict[str, float]:
    """The median milliseconds a call of each contender, warmed up and then timed in turns."""
    times_ms: dict[str, list[float]] = {name: [] for name in contenders}
    for call in contenders.values():
        call()
    for _ in range(turns):
        for name, call in contenders.items():
            turn_end = time.perf_counter() + seconds / turns / len(contenders)
            end = 0.0
            while end < turn_end:
                start = time.perf_counter()
                call()
                end = time.perf_counter()
                times_ms[name].append((end - start) * 1000)
    return {name: statistics.median(times) for name, times in times_ms.items()}
