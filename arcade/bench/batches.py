"""Every network in batches of 1 to 32, on each device."""

from collections.abc import Iterator
from functools import partial

from arcade.bench.measure import Options, Row, race
from arcade.bench.samples import onnx_names, sample_inputs
from arcade.inference import onnx_backend
from arcade.inference.runtime import Runtime

SIZES = (1, 2, 4, 8, 16, 32)


def run(options: Options) -> Iterator[Row]:
    for device in ("cpu", "gpu") if onnx_backend.gpus() else ("cpu",):
        for name in onnx_names():
            yield from sweep(name, device, options.seconds / 3)


def sweep(name: str, device: str, seconds: float) -> Iterator[Row]:
    network = Runtime(device).open(name)
    calls = {str(size): partial(network, *sample_inputs(network, size)) for size in SIZES}
    times_ms = race(calls, seconds, turns=3)
    for size in SIZES:
        case = f"{name} on the {network.device.upper()}, batch of {size}"
        alone = (times_ms["1"], "one at a time") if size > 1 else (None, "")
        yield Row(case, "ms an input", times_ms[str(size)] / size, *alone)
