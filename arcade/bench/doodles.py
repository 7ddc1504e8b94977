"""Doodle guesses beside the same network in PyTorch eager."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np
import numpy.typing as npt

from arcade.bench import measure
from arcade.inference.runtime import Runtime
from arcade.perception.doodles.inputs import StrokeInput, describe
from arcade.perception.doodles.raster import CHANNELS
from arcade.perception.doodles.recognizer import Recognizer
from arcade.perception.shapes.snap import Snapper
from arcade.perception.strokes import Drawing, ndjson_line

PEER = "PyTorch eager"
MANY = 8000
_WORDS = 345


class EagerNetwork:
    """The shipped architecture in float32 and channels-last, torch's fastest layout, with random weights."""

    def __init__(self) -> None:
        import torch

        from arcade.train.classifier.network import DOODLE_FEATURES, DOODLE_STAGES, Classifier, Deployed

        network = Deployed(Classifier(CHANNELS, DOODLE_STAGES, DOODLE_FEATURES, _WORDS), 1.0, early=False)
        self._network = network.eval().to(memory_format=torch.channels_last)
        self.metadata = describe(StrokeInput(), [str(index) for index in range(_WORDS)])

    def __call__(self, inputs: npt.NDArray[Any]) -> list[npt.NDArray[Any]]:
        import torch

        with torch.inference_mode():
            return [output.numpy() for output in self._network(torch.from_numpy(inputs))]


class EagerRuntime(Runtime):
    """Gives the peer our own reader, rasteriser and threads, so that only the network differs."""

    def open(self, network: str | Path) -> Any:
        return EagerNetwork()


def scribbles(count: int) -> list[Drawing]:
    """Random walks with about as many strokes, points and as much ink as people's doodles have."""
    rng = np.random.default_rng(0)
    return [list(rng.normal(0, 22, (5, 9, 2)).cumsum(axis=1).astype(np.float32)) for _ in range(count)]


def run(options: measure.Options) -> Iterator[measure.Row]:
    drawings = scribbles(MANY)
    ours = Recognizer(Runtime())
    peer = None
    if find_spec("torch"):
        import torch

        torch.set_num_threads(1)
        peer = Recognizer(EagerRuntime())

    def row(case: str, mine: Callable[[], object], theirs: Callable[[], object] | None) -> measure.Row:
        times = measure.race({"ours": mine} | ({PEER: theirs} if theirs else {}), options.seconds)
        return measure.Row(case, "ms", times["ours"], times.get(PEER), PEER if theirs else "")

    for case, batch in (("One guess, strokes to labels", drawings[:1]), ("32 guesses at once", drawings[:32])):
        yield row(case, partial(ours, batch), partial(peer, batch) if peer else None)
    box = np.array([[0, 2], [98, 0], [101, 99], [3, 103], [1, 8]], np.float32)
    yield row("Snap one shape", partial(Snapper(Runtime()), [[box]]), None)

    with tempfile.TemporaryDirectory() as folder:
        for count in (1, MANY):
            file = Path(folder, f"{count}.ndjson")
            file.write_text("".join(ndjson_line(it, "scribble", True) for it in drawings[:count]), encoding="utf-8")
            mine, theirs = (
                partial(_command, [module, "guess", "--json", str(file)]) for module in ("arcade", __name__)
            )
            case = f"arcade guess, {count:,} in a file"
            yield measure.Row(case, "ms", mine(), theirs() if peer else None, PEER if peer else "")


def _command(arguments: Sequence[str]) -> float:
    """Milliseconds from start to exit. It runs once: this process has warmed the same files already."""
    start = time.perf_counter()
    subprocess.run([sys.executable, "-m", *arguments], stdout=subprocess.DEVNULL, check=True)
    return (time.perf_counter() - start) * 1000


def _guess_eagerly(file: Path) -> None:
    """`arcade guess --json FILE` as the peer does it."""
    import json

    import torch

    from arcade.perception.strokes import read_doodles

    torch.set_num_threads(1)
    for reading in Recognizer(EagerRuntime()).read_all(doodle.drawing for doodle in read_doodles(file)):
        print(json.dumps({"guesses": [{"label": label, "score": round(it, 5)} for label, it in reading.guesses]}))


if __name__ == "__main__":
    _guess_eagerly(Path(sys.argv[-1]))
