"""The lens and `arcade look` beside the same networks in timm and transformers."""

import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

from PIL import Image

from arcade.bench import measure
from arcade.inference import manifest, store, system
from arcade.inference.cache import Cache

MANY = 20
PHONE_SIZE = 4032, 3024


def _source(network: str, index: int) -> Path:
    """The makers' own file, so that the peers run the very same weights and download nothing."""
    store.original(network)
    return Cache.chosen().folder / manifest.entry(network).sources[index].cached_name


class Timm:
    """MobileNetV3 with timm's own transform, in channels-last, on the four quarter turns that the lens sorts by."""

    def __init__(self) -> None:
        import timm
        import torch

        network = timm.create_model("mobilenetv3_large_100.ra_in1k", checkpoint_path=str(_source("mobilenet", 0)))
        self._network = network.eval().to(memory_format=torch.channels_last)
        self._transform = timm.data.create_transform(**timm.data.resolve_model_data_config(network))

    def __call__(self, picture: Image.Image) -> list[int]:
        """The best five classes of the upright picture."""
        import torch

        pixels = self._transform(picture)
        with torch.inference_mode():
            turns = torch.stack([pixels.rot90(turn, (1, 2)) for turn in range(4)])
            return self._network(turns.contiguous(memory_format=torch.channels_last)).softmax(1)[0].topk(5)[1].tolist()


class Transformers:
    """DETR as its model card runs it."""

    def __init__(self) -> None:
        import transformers
        from safetensors.torch import load_file

        config = transformers.DetrConfig.from_json_file(_source("detr", 1))
        weights = load_file(_source("detr", 0))
        self.model = transformers.DetrForObjectDetection.from_pretrained(None, config=config, state_dict=weights).eval()
        self.processor = transformers.DetrImageProcessor()

    def __call__(self, picture: Image.Image) -> list[tuple[str, float, list[float]]]:
        """Labels, scores and boxes in fractions."""
        import torch

        with torch.inference_mode():
            output = self.model(**self.processor(picture, return_tensors="pt"))
        found = self.processor.post_process_object_detection(output, threshold=0.7)[0]
        labels = [self.model.config.id2label[index] for index in found["labels"].tolist()]
        return list(zip(labels, found["scores"].tolist(), found["boxes"].tolist(), strict=True))


def run(options: measure.Options) -> Iterator[measure.Row]:
    import torch

    from arcade.games.lens import samples
    from arcade.inference.runtime import Runtime
    from arcade.perception.lens.objects import NETWORK, Detr
    from arcade.perception.lens.sight import Looker, Shot

    torch.set_num_threads(1)
    pixels, has_detector = samples.clock(), store.find(NETWORK) is not None
    picture = Image.fromarray(pixels)
    contenders: dict[str, Callable[[], object]] = {
        "ours": partial(Looker(Runtime()), [Shot(pixels)]),
        "timm": partial(Timm(), picture),
    }
    times = measure.race(contenders, options.seconds / 2)
    yield measure.Row("Name and sort a 640x480 photo", "ms", times["ours"], times["timm"], "timm")
    if has_detector:
        ours, peer = partial(Detr(Runtime()), pixels), partial(Transformers(), picture)
        yield measure.Row("Boxes for a 640x480 photo", "ms", _once_ms(ours), _once_ms(peer), "transformers")

    with tempfile.TemporaryDirectory() as folder:
        small, large = Path(folder, "small.jpg"), Path(folder, "large.jpg")
        picture.save(small)
        picture.resize(PHONE_SIZE).save(large)
        cases = [(f"arcade look --no-boxes, {MANY} phone photos", "--no-boxes", [large] * MANY, "timm")]
        cases += [("arcade look, one photo", "--boxes", [small], "timm and transformers")] * has_detector
        for case, option, files, name in cases:
            mine = _once_ms(partial(_command, "arcade", "look", "--json", "--device", "cpu", option, *files))
            yield measure.Row(case, "ms", mine, _once_ms(partial(_command, __name__, option, *files)), name)


def _once_ms(call: Callable[[], object]) -> float:
    """For what takes seconds."""
    start = time.perf_counter()
    call()
    return (time.perf_counter() - start) * 1000


def _command(*arguments: object) -> None:
    subprocess.run([sys.executable, "-m", *map(str, arguments)], stdout=subprocess.DEVNULL, check=True)


def _look_as_the_peers_do(option: str, *files: str) -> None:
    import torch

    torch.set_num_threads(system.cores())
    peers: list[Callable[[Image.Image], Any]] = [Timm(), Transformers()] if option == "--boxes" else [Timm()]
    for file in files:
        picture = Image.open(file).convert("RGB")
        print(json.dumps([peer(picture) for peer in peers]))


if __name__ == "__main__":
    _look_as_the_peers_do(*sys.argv[1:])
