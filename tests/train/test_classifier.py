import json
import sys

import cv2
import numpy as np
import pytest

from arcade.errors import ArcadeError
from arcade.inference.runtime import Runtime
from arcade.perception.doodles import library
from arcade.perception.doodles.recognizer import Recognizer
from arcade.perception.strokes import ndjson_line
from arcade.train import require_torch

torch = pytest.importorskip("torch")

from arcade.train.checkpoints import load_checkpoint  # noqa: E402
from arcade.train.classifier.fit import Examples, Recipe, balanced_epoch, fit  # noqa: E402
from arcade.train.classifier.network import Classifier  # noqa: E402
from arcade.train.classifier.request import Request  # noqa: E402
from arcade.train.classifier.split import split  # noqa: E402
from arcade.train.doodles import recipe as doodles  # noqa: E402
from arcade.train.export import export_onnx  # noqa: E402
from arcade.train.images import recipe as images  # noqa: E402

OUTLINES = {
    "box": [[0, 0], [1, 0], [1, 1], [0, 1], [0, 0]],
    "peak": [[0, 1], [0.5, 0], [1, 1]],
    "zed": [[0, 0], [1, 0], [0, 1], [1, 1]],
    "$5 hook": [[1, 0], [1, 1], [0, 1]],
}


def rough(name, rng):
    return [(np.array(OUTLINES[name]) + rng.normal(0, 0.05, (len(OUTLINES[name]), 2))).astype(np.float32)]


@pytest.fixture
def folders(tmp_path):
    rng = np.random.default_rng(0)
    for name in OUTLINES:
        (folder := tmp_path / "signs" / name).mkdir(parents=True)
        (folder / "._0.png").write_text("macOS leaves these")
        for index in range(20):
            page = np.zeros((64, 64), np.uint8)
            cv2.polylines(page, [(rough(name, rng)[0] * 44 + 10).astype(np.int32)], False, 255, 4)
            cv2.imwrite(str(folder / f"{index}.png"), page)
    return tmp_path / "signs"


def test_train_images_then_guess_then_learn_new_classes(arcade, folders, tmp_path):
    done = arcade("train", "images", folders, "--classes", "box,peak", "--size", 16, "--epochs", 4, "--json")
    report = json.loads(done.stdout)
    assert report["accuracy"] == 1
    assert report["examples"] == {"train": 32, "validation": 4, "test": 4}
    endings = (".onnx", "-curves.png", "-confusion.png", "-report.json")
    assert {path.name for path in library.folder().iterdir()} == {f"my-signs{ending}" for ending in endings}
    assert "--force" in arcade("train", "images", folders, ok=False).stderr

    cv2.imwrite(str(tmp_path / "on-white.png"), 255 - cv2.imread(str(folders / "peak" / "0.png")))
    (tmp_path / "pen.ndjson").write_text(ndjson_line(rough("box", np.random.default_rng(1)), "box", True))
    lines = arcade("guess", "--model", "my-signs", "--json", "on-white.png", "pen.ndjson").stdout.splitlines()
    assert [json.loads(line)["guesses"][0]["label"] for line in lines] == ["peak", "box"]

    request = Request(tmp_path / "new.onnx", base="my-signs", classes=["zed", "$5 hook"])
    assert images.train(folders, images.Options(), request)["accuracy"] == 1
    probe = np.random.default_rng(0).random((2, 16, 16, 1), np.float32)
    old, new = (Runtime().open(path)(probe)[1] for path in (library.find("my-signs"), request.out))
    assert np.allclose(old, new, atol=1e-5)


@pytest.mark.parametrize("base", [None, "doodle"])
def test_train_doodles_gives_a_model_that_guesses(tmp_path, base):
    rng = np.random.default_rng(0)
    lines = [ndjson_line(rough(name, rng), name, True) for name in ("box", "zed") for _ in range(30)]
    (source := tmp_path / "all.ndjson").write_text(ndjson_line(rough("peak", rng), "peak", False) + "".join(lines))
    request = Request(tmp_path / "mine.onnx", base, epochs=2)
    assert doodles.train([source], 20, request)["examples"] == {"train": 36, "validation": 4}
    readings = Recognizer(Runtime(), request.out)([rough("zed", rng), rough("box", rng)])
    assert [reading.guesses[0].label for reading in readings] == ["zed", "box"]


def test_one_of_google_s_files_is_read_only_as_far_as_needed(tmp_path):
    lines = {name: ndjson_line(rough(name, np.random.default_rng(0)), name, True) for name in ("box", "zed")}
    (tmp_path / "full_simplified_box.ndjson").write_text(lines["box"] * 2100 + "never reached")
    (tmp_path / "mixed.ndjson").write_text(lines["box"] * 2100 + lines["zed"])
    assert {word: len(kept) for word, kept in doodles.load([tmp_path], 5).items()} == {"box": 5, "zed": 1}


@pytest.mark.parametrize(("classes", "message"), [(["box"], "2 to"), (["box", "pea"], "no class 'pea'")])
def test_impossible_classes_are_refused(folders, tmp_path, classes, message):
    with pytest.raises(ArcadeError, match=message):
        images.train(folders, images.Options(), Request(tmp_path / "x.onnx", classes=classes))


def test_a_stopped_run_resumes_to_the_same_weights(tmp_path):
    inputs = np.random.default_rng(0).random((40, 8, 8, 1), np.float32)

    def train(name, stop_after=10**9):
        calls = iter(range(stop_after))

        def render(chosen, rng):
            if rng and next(calls, None) is None:
                raise KeyboardInterrupt
            return inputs[chosen]

        torch.manual_seed(0)
        network, examples = Classifier(1, [(8, 1)], 8, 2), Examples(np.arange(40) % 2, render)
        fit(network, examples, examples, Recipe(2, 1, seed=0), tmp_path / name, {"classes": 2})
        return torch.cat([weight.flatten() for weight in network.parameters()])

    with pytest.raises(KeyboardInterrupt):
        train("stopped", stop_after=6)
    assert torch.equal(train("stopped", stop_after=4), train("whole"))
    with pytest.raises(ArcadeError, match="other classes"):
        load_checkpoint(tmp_path / "whole", {"classes": 3}, {})
    (tmp_path / "whole").write_bytes(b"not a checkpoint")
    with pytest.raises(ArcadeError, match="damaged"):
        load_checkpoint(tmp_path / "whole", {}, {})


def test_splits_are_disjoint_and_epochs_balanced():
    labels = np.repeat([0, 1, 2], [3, 300, 5000])
    kept, held = split(labels, 0.1, seed=0)
    assert sorted([*kept, *held]) == list(range(len(labels)))
    assert np.bincount(labels[held]).tolist() == [1, 30, 30]
    assert np.bincount(labels[balanced_epoch(labels, np.random.default_rng(0))]).tolist() == [300] * 3


def test_an_export_that_differs_from_torch_is_not_written(tmp_path):
    layer, example = torch.nn.Linear(64, 64), (torch.ones(2, 64),)
    assert export_onnx(layer, example, tmp_path / "good.onnx", ["x"], ["y"]) < 0.01
    assert (tmp_path / "good.onnx").stat().st_size < 64 * 64 * 3
    with pytest.raises(ArcadeError, match="differs"):
        export_onnx(layer, example, tmp_path / "bad.onnx", ["x"], ["y"], tolerance=1e-9)
    assert not (tmp_path / "bad.onnx").exists()


def test_without_torch_the_message_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    with pytest.raises(ArcadeError, match=r"\[train\]"):
        require_torch()
