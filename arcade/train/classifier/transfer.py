"""Teaches a finished classifier new classes. Its features stay as they are, and a new last layer is fitted to them."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper

from arcade import storage
from arcade.inference.runtime import Network
from arcade.train.classifier.fit import CHUNK, Examples, Floats, History, balanced_epoch, measure
from arcade.train.progress import progress_bar

_NOISE = 0.5  # Features are dropped at random, or thousands of them would memorise a few hundred examples.


def fit_head(
    base: Network, train: Examples, validation: Examples, epochs: int, seed: int
) -> tuple[Floats, Floats, History]:
    """The (classes, features) weights and (classes,) biases of a new last layer."""
    rng = np.random.default_rng(seed)
    torch.manual_seed(seed)
    known, held = (torch.cat([torch.from_numpy(base(it)[1]) for it in part.batches()]) for part in (train, validation))
    centre, spread = known.mean(0), known.std(0, correction=0)
    spread += 0.2 * spread.median() + 1e-6
    known, held = (known - centre) / spread, (held - centre) / spread
    head = torch.nn.Linear(known.shape[1], int(train.labels.max()) + 1)
    torch.nn.init.zeros_(head.weight)
    optimiser = torch.optim.AdamW(head.parameters(), weight_decay=0.1)
    history = History()
    with progress_bar("Training", epochs) as bar:
        for epoch in range(epochs):
            optimiser.param_groups[0]["lr"] = 2 / known.shape[1] * (1 - epoch / epochs)
            order = balanced_epoch(train.labels, rng)
            for batch in np.array_split(order, len(order) // CHUNK):
                logits = head(torch.nn.functional.dropout(known[batch], _NOISE))
                optimiser.zero_grad()
                torch.nn.functional.cross_entropy(logits, torch.from_numpy(train.labels[batch])).backward()
                optimiser.step()
            with torch.no_grad():
                history.add(measure(head(known), train.labels), measure(head(held), validation.labels))
            bar.advance(f"Epoch {epoch + 1} of {epochs}")
    weights = head.weight.detach() / spread
    return weights.numpy(), (head.bias.detach() - weights @ centre).numpy(), history


def graft(base: Path, weights: Floats, biases: Floats, metadata: Mapping[str, str], target: Path) -> None:
    """Write `base` with a new last layer in the place of its own."""
    model = onnx.load(base)
    trunk = onnx.utils.Extractor(onnx.shape_inference.infer_shapes(model)).extract_model(["pictures"], ["features"])
    graph = trunk.graph
    graph.initializer.extend(
        [numpy_helper.from_array(weights, "new.weight"), numpy_helper.from_array(biases, "new.bias")]
    )
    graph.node.append(helper.make_node("Gemm", ["features", "new.weight", "new.bias"], ["new.logits"], transB=1))
    graph.node.append(helper.make_node("Softmax", ["new.logits"], ["scores"]))
    graph.output.insert(0, helper.make_tensor_value_info("scores", onnx.TensorProto.FLOAT, ["batch", len(biases)]))
    helper.set_model_props(trunk, dict(metadata))
    storage.write_bytes(target, trunk.SerializeToString())
