"""Teaching beside the usual recipe: MobileNetV3 in PyTorch eager, and ten nearest neighbours."""

import os
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from importlib.util import find_spec
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from arcade.bench import measure

PEER = "PyTorch eager + kNN"
STORED = 5000
_CLASSES = 4
_NEIGHBOURS = 10


class Recipe:
    """Weights do not change its speed, so it downloads none."""

    def __init__(self, threads: int = 1) -> None:
        import timm
        import torch

        torch.set_num_threads(threads)
        network = timm.create_model("mobilenetv3_large_100", num_classes=0)
        self._network = network.eval().to(memory_format=torch.channels_last)
        self.examples: Any = None
        self.labels: list[str] = []

    def features(self, picture: Image.Image) -> Any:
        import torch

        with torch.inference_mode():
            pixels = torch.from_numpy(np.array(picture.resize((224, 224), Image.Resampling.BILINEAR)))
            return torch.nn.functional.normalize(self._network(pixels[None].permute(0, 3, 1, 2) / 127.5 - 1))[0]

    def ask(self, picture: Image.Image) -> str:
        nearest = (self.examples @ self.features(picture)).topk(_NEIGHBOURS).indices.tolist()
        return Counter(self.labels[index] for index in nearest).most_common(1)[0][0]


def run(options: measure.Options) -> Iterator[measure.Row]:
    from arcade.inference.runtime import Runtime
    from arcade.perception import dancer
    from arcade.perception.teach.classifier import Classifier
    from arcade.perception.teach.senses import Look, Senses
    from arcade.perception.teach.types import Sense

    peer, frame, rng = Recipe() if find_spec("timm") else None, dancer.picture(0), np.random.default_rng(0)
    senses, times = Senses(Runtime()), count(1, 1 / 30)
    for sense in (Sense.image, Sense.head):
        vector = senses([Look(frame, frozenset({sense}))])[0].vectors[sense]
        assert vector is not None
        noisy = vector + rng.normal(0, 0.01, (_CLASSES, STORED // _CLASSES, len(vector))).astype(np.float32)
        examples = {str(label): [{sense: each} for each in group] for label, group in enumerate(noisy)}

        def decide(classifier: Classifier) -> object:
            return classifier(senses([Look(frame, frozenset(classifier.senses), next(times))])[0].vectors)

        contenders: dict[str, Any] = {"ours": partial(decide, Classifier([sense], examples))}
        if peer and sense is Sense.image:
            peer.examples = peer.features(Image.fromarray(frame)).repeat(STORED, 1)
            peer.labels = [str(index % _CLASSES) for index in range(STORED)]
            contenders[PEER] = lambda: peer.ask(Image.fromarray(frame))
        ms = measure.race(contenders, options.seconds / 2)
        case = f"Frame to decision by {sense}, {STORED:,} examples"
        yield measure.Row(case, "ms", ms["ours"], ms.get(PEER), PEER if PEER in ms else "")

    with tempfile.TemporaryDirectory() as folder:
        for number in range(48):
            path = Path(folder, "classes", str(number // 12), f"{number}.jpg")
            path.parent.mkdir(parents=True, exist_ok=True)
            Image.fromarray(dancer.picture(number / 12)).save(path)
        classes, stored = str(path.parents[1]), str(Path(folder, "peer.pt"))
        for case, ours, theirs in (
            ("arcade teach learn, 48 pictures", ["learn", "bench", classes], ["learn", stored, classes]),
            ("arcade teach ask, one picture", ["ask", "bench", str(path)], ["ask", stored, str(path)]),
        ):
            mine = _command_ms(folder, ["arcade", "teach", *ours, "--device", "cpu"])
            yield measure.Row(case, "ms", mine, *((_command_ms(folder, [__name__, *theirs]), PEER) if peer else ()))


def _command_ms(home: str, arguments: Sequence[str]) -> float:
    """One run: the peer's takes seconds."""
    start = time.perf_counter()
    subprocess.run([sys.executable, "-m", *arguments], env=os.environ | {"ARCADE_HOME": home}, check=True)
    return (time.perf_counter() - start) * 1000


def _peer_command(verb: str, stored: str, source: str) -> None:
    import torch

    recipe = Recipe(os.cpu_count() or 1)
    if verb == "learn":
        files = sorted(Path(source).glob("*/*.jpg"))
        examples = torch.stack([recipe.features(Image.open(file)) for file in files])
        torch.save((examples, [file.parent.name for file in files]), stored)
    else:
        recipe.examples, recipe.labels = torch.load(stored)
        print(recipe.ask(Image.open(source)))


if __name__ == "__main__":
    _peer_command(*sys.argv[1:])
