"""Any object detector that transformers can open, on the torch back end."""

import re
from importlib.util import find_spec
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from PIL import Image

from arcade.devices.pixels import Pixels
from arcade.errors import ArcadeError
from arcade.inference import hub
from arcade.inference.child import describe_error
from arcade.inference.runtime import Runtime
from arcade.perception.lens.objects import MIN_SCORE, Found, ranked


class HubDetector:
    """`name` is a folder, or a repository on Hugging Face. Only safetensors are read, and none of its code is run."""

    def __init__(self, runtime: Runtime, name: str) -> None:
        if not find_spec("transformers"):
            raise ArcadeError(f"The detector {name} needs the train extra: pip install 'neural-arcade[train]'.")
        folder = Path(name) if Path(name).is_dir() else _fetched(name, runtime)
        import transformers

        transformers.logging.set_verbosity_error()
        local = {"local_files_only": True, "trust_remote_code": False}
        try:
            self._processor = transformers.AutoImageProcessor.from_pretrained(folder, **local)
            model = transformers.AutoModelForObjectDetection.from_pretrained(folder, use_safetensors=True, **local)
        except (OSError, ValueError, ImportError) as error:
            raise ArcadeError(
                f"{name} is not an object detector with safetensors ({describe_error(error)})."
            ) from error
        self._labels = model.config.id2label
        model.register_forward_hook(lambda _model, _inputs, output: (output.logits, output.pred_boxes))
        self._network = runtime.torch(model)

    def __call__(self, picture: Pixels, live: bool = False) -> list[Found]:
        import torch

        pixels = self._processor(Image.fromarray(picture), return_tensors="pt")["pixel_values"].numpy()
        logits, boxes = map(torch.from_numpy, self._network(pixels))
        output: Any = SimpleNamespace(logits=logits, pred_boxes=boxes)
        found = self._processor.post_process_object_detection(output, threshold=MIN_SCORE)[0]
        labels = [self._labels[index] for index in found["labels"].tolist()]
        return ranked(labels, found["scores"].tolist(), found["boxes"].tolist())


def _fetched(name: str, runtime: Runtime) -> Path:
    if not re.fullmatch(r"\w[\w.-]*/\w[\w.-]*", name):
        raise ArcadeError(f"There is no detector {name!r}. Give a folder, or a name such as hustvl/yolos-tiny.")
    return hub.fetched(name, runtime.report)
