"""Image features beside MobileNetV3 in PyTorch eager, on one core each."""

from collections.abc import Iterator
from functools import partial

import cv2
from PIL import Image

from arcade.bench import scene
from arcade.bench.cores import one_core
from arcade.bench.measure import Options, Row, race
from arcade.devices.clips import read_clip
from arcade.inference import store
from arcade.inference.runtime import Runtime
from arcade.perception.features import ImageFeatures

PEER = "PyTorch eager"


def run(options: Options) -> Iterator[Row]:
    one_core()
    import timm
    import torch
    from safetensors.torch import load_file

    torch.set_num_threads(1)
    torch.set_grad_enabled(False)
    model = timm.create_model("mobilenetv3_large_100.ra_in1k").eval().to(memory_format=torch.channels_last)
    model.load_state_dict(load_file(store.original("mobilenet")))
    transform = timm.data.create_transform(**timm.data.resolve_model_data_config(model))
    _, frame = next(read_clip(scene.clip(options)))

    def prepared() -> torch.Tensor:
        return transform(Image.fromarray(frame))[None].contiguous(memory_format=torch.channels_last)

    batch, runtime = prepared(), Runtime()
    for case, ours, peer in (
        (
            "The network alone",
            partial(runtime.open("mobilenet"), cv2.resize(frame, (224, 224))[None]),
            lambda: model(batch),
        ),
        ("A frame to features", partial(ImageFeatures(runtime, whole=True), [frame]), lambda: model(prepared())),
        ("A frame to labels", partial(ImageFeatures(runtime), [frame]), lambda: model(prepared())),
    ):
        times = race({"ours": ours, PEER: peer}, options.seconds)
        yield Row(case, "ms", times["ours"], times[PEER], PEER)
