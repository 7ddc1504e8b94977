"""Converted networks against their originals."""

import io
import zipfile

import numpy as np
import onnx
import pytest
from onnx import numpy_helper
from PIL import Image

from arcade.inference import store
from arcade.inference.convert.tflite_file import read_tflite
from arcade.inference.convert.translate import Translator
from arcade.inference.runtime import Runtime
from arcade.perception import dancer
from arcade.perception.features import ImageFeatures
from arcade.perception.tracking.regions import Region, crop_all


@pytest.fixture(scope="module")
def crops():
    return np.concatenate([crop_all(dancer.picture(t), [Region(320, 260, 600)], 256) for t in (0, 0.7, 1.5)])


def test_the_int8_twin_keeps_the_landmarks_within_two_pixels(crops):
    twin, whole = Runtime().open("pose_landmarks"), Runtime().open(store.path("pose_landmarks"))
    errors = (twin(crops)[0] - whole(crops)[0]).reshape(3, 39, 5)[:, :33, :2]
    assert 0 < np.linalg.norm(errors, axis=2).mean() < 2


@pytest.mark.parametrize("name", ["pose_landmarks", "pose_landmarks_mask"])
def test_int8_weights_cannot_overflow_on_a_cpu_without_vnni(name):
    """There, dense layers add two products of a byte and a weight in 16 bits."""
    graph = onnx.load(store.path(store.cpu_twin(name))).graph
    constants = {tensor.name: numpy_helper.to_array(tensor) for tensor in graph.initializer}
    weights = [constants[node.input[3]] for node in graph.node if node.op_type == "QLinearConv"]
    assert 2 * 255 * max(int(np.abs(dense).max()) for dense in weights if dense.shape[1] > 1) < 2**15


def test_the_mask_is_the_same_in_strips_as_whole(crops, tmp_path):
    translator = Translator(read_tflite(store.original("pose_landmarks_mask").read_bytes()), mean=0, std=255)
    (tmp_path / "whole.onnx").write_bytes(translator.graph.finish({"mask": translator.output(2)}))
    whole, strips = (Runtime().open(path) for path in (tmp_path / "whole.onnx", store.path("pose_landmarks_mask")))
    assert np.abs(whole(crops)[0] - strips(crops)[-1]).max() < 0.05


def test_a_batch_gives_what_single_runs_give(crops):
    network = Runtime().open("pose_landmarks")
    for together, alone in zip(network(crops), network(crops[1:2]), strict=True):
        assert together[1] == pytest.approx(alone[0], abs=0.01)


def test_mobilenet_gives_timms_scores(shared):
    timm, torch = pytest.importorskip("timm"), pytest.importorskip("torch")
    from safetensors.torch import load_file

    model = timm.create_model("mobilenetv3_large_100.ra_in1k").eval()
    model.load_state_dict(load_file(store.original("mobilenet")))
    transform = timm.data.create_transform(**timm.data.resolve_model_data_config(model))
    with zipfile.ZipFile(shared / "data/objects/coco.zip") as archive:
        names = sorted(name for name in archive.namelist() if name.endswith(".jpg"))[::6]
        pictures = [Image.open(io.BytesIO(archive.read(name))).convert("RGB") for name in names]
    with torch.inference_mode():
        expected = model(torch.stack([transform(picture) for picture in pictures])).softmax(1).numpy()
    scores = np.array([seen.scores for seen in ImageFeatures(Runtime())(list(map(np.asarray, pictures)))])
    assert scores.argmax(axis=1).tolist() == expected.argmax(axis=1).tolist()
    assert np.abs(scores - expected).max() < 0.02


@pytest.mark.parametrize("whole", [False, True])
@pytest.mark.parametrize("shape", [(1, 1), (3, 900), (700, 5)])
def test_features_take_a_picture_of_any_shape(shape, whole):
    [seen] = ImageFeatures(Runtime(), whole)([np.full((*shape, 3), 90, np.uint8)])
    assert (seen.pooled.shape, seen.grid.shape, len(seen.best())) == ((1280,), (112, 2, 2), 5)
    assert seen.scores.sum() == pytest.approx(1, abs=1e-4)
