"""The CPU, the GPU and the choice between them. The GPU tests run on lavapipe, or on any real GPU."""

import json
import os
import shutil
import subprocess
import sys
import threading
from pathlib import Path
from unittest.mock import Mock

import numpy as np
import onnx
import pytest

from arcade.bench.samples import onnx_names, sample_inputs
from arcade.errors import ArcadeError
from arcade.inference import network, onnx_backend, placement, store
from arcade.inference.runtime import Runtime
from arcade.inference.trial import TOLERANCE, Verdict, disagreement, judge

ROOTS = np.array([[1, 4, 9, 16]], np.float32)


@pytest.fixture
def square_root(tmp_path):
    text = '<ir_version: 9, opset_import: ["" : 18]> root (float[n, 4] x) => (float[n, 4] y) { y = Sqrt(x) }'
    onnx.save(onnx.parser.parse_model(text), tmp_path / "root.onnx")
    return tmp_path / "root.onnx"


@pytest.fixture
def gpu():
    if found := onnx_backend.gpus():
        return found[0]
    reason = "no GPU: set VK_DRIVER_FILES to lavapipe's ICD file and ORT_WEBGPU_EP_ALLOW_SOFTWARE_ADAPTER=1"
    return (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def run_until_tried(path, monkeypatch):
    monkeypatch.setattr(network, "WORTH_A_TRIAL_S", 0)
    opened = Runtime("auto").open(path)
    assert opened.device == "cpu"
    opened(ROOTS)
    for thread in threading.enumerate():
        if "gpu trial" in thread.name:
            thread.join()
    return opened


def stored_verdicts(home):
    return [Verdict(**each) for each in json.loads((home / "devices.json").read_text())["networks"].values()]


@pytest.mark.parametrize("name", onnx_names())
def test_every_network_gives_the_cpus_answers_on_the_gpu(gpu, name):
    on_cpu, on_gpu = Runtime("cpu").open(store.path(name)), Runtime("gpu").open(name)
    inputs = sample_inputs(on_cpu, 2)
    assert disagreement(on_cpu(*inputs), on_gpu(*inputs)) <= TOLERANCE
    assert on_gpu.device == "gpu"


def test_a_game_draws_while_its_network_runs_on_the_gpu(gpu, arcade):
    arcade("play", "doodle", "--demo", "--headless", "--device", "gpu", "--seconds", 4, "--stats", "run")
    doodle = json.loads(arcade("stats", "run", "--json").stdout)["streams"]["doodle"]
    assert (doodle["device"], doodle["failed"]) == ("gpu", 0) and doodle["done"]


def test_auto_tries_the_gpu_once_and_remembers_for_this_driver(gpu, square_root, home, monkeypatch):
    run_until_tried(square_root, monkeypatch)
    (verdict,) = stored_verdicts(home)
    assert "ms on the GPU" in verdict.reason
    assert any("root on" in line for line in placement.describe())

    trials = []
    monkeypatch.setattr(placement, "_try_in_child", lambda *_: trials.append(1) or Verdict(True, "faster"))
    run_until_tried(square_root, monkeypatch)
    assert not trials
    monkeypatch.setattr(placement, "_driver_versions", lambda: ["newer"])
    moved = run_until_tried(square_root, monkeypatch)
    assert (trials, moved.device) == ([1], "gpu")
    assert moved(ROOTS)[0] == pytest.approx(np.sqrt(ROOTS))


@pytest.mark.parametrize("fault", [lambda inputs: 1 / 0, lambda inputs: [inputs[0] * np.nan]])
def test_a_failing_gpu_hands_over_to_the_cpu_and_is_not_chosen_again(gpu, square_root, home, monkeypatch, fault):
    monkeypatch.setattr(placement, "_try_in_child", lambda *_: Verdict(True, "faster"))
    opened = run_until_tried(square_root, monkeypatch)
    opened._gpu = fault
    assert opened(ROOTS)[0].tolist() == [[1, 2, 3, 4]]
    assert opened.device == run_until_tried(square_root, monkeypatch).device == "cpu"
    assert "the GPU failed" in stored_verdicts(home)[0].reason


def test_a_bad_input_is_not_blamed_on_the_gpu(gpu, square_root):
    opened = Runtime("gpu").open(square_root)
    with pytest.raises(Exception, match="invalid dimensions"):
        opened(np.ones((1, 5), np.float32))
    assert opened.device == "gpu"


def test_auto_runs_on_the_cpu_while_another_network_holds_the_gpu(gpu, square_root, monkeypatch):
    monkeypatch.setattr(placement, "_try_in_child", lambda *_: Verdict(True, "faster"))
    opened = run_until_tried(square_root, monkeypatch)
    with network._gpu_lane:
        assert opened(ROOTS)[0].tolist() == [[1, 2, 3, 4]]
    assert opened.device == "gpu"


def test_a_trial_that_hangs_or_a_driver_that_is_missing_leaves_the_network_on_the_cpu(
    gpu, square_root, home, monkeypatch
):
    with monkeypatch.context() as patch:
        patch.setattr(placement, "TRIAL_LIMIT_S", 0)
        assert run_until_tried(square_root, patch).device == "cpu"
    assert stored_verdicts(home) == [Verdict(False, "the GPU's driver crashed or hung")]
    if sys.platform == "linux" and gpu.provider == onnx_backend.WEBGPU:
        monkeypatch.setenv("VK_DRIVER_FILES", str(home / "absent.json"))
        assert run_until_tried(square_root, monkeypatch).device == "cpu"
        assert "the GPU failed" in stored_verdicts(home)[0].reason


def test_stored_verdicts_of_version_1_are_read(home, monkeypatch):
    home.mkdir()
    shutil.copy(Path(__file__).parents[1] / "fixtures" / "devices-v1.json", home / "devices.json")
    monkeypatch.setattr(placement, "_driver", lambda: "0123456789abcdef")
    monkeypatch.setattr(onnx_backend, "gpus", lambda: [onnx_backend.Gpu(onnx_backend.WEBGPU, "WebGPU")])
    assert "doodle on WebGPU (software adapter): CPU (0.9 ms on the CPU, 75.0 ms on the GPU)" in placement.describe()


@pytest.mark.parametrize(("text", "words"), [('{"version": 1, "networks": [', "damaged"), ('{"version": 2}', "newer")])
def test_damaged_or_newer_verdicts_are_left_alone_and_named(square_root, home, monkeypatch, text, words):
    home.mkdir()
    (home / "devices.json").write_text(text)
    monkeypatch.setattr(onnx_backend, "gpus", lambda: [onnx_backend.Gpu(onnx_backend.WEBGPU, "WebGPU")])
    monkeypatch.setattr(placement, "_try_in_child", lambda *_: Verdict(True, "faster"))
    assert placement.choose(placement.Candidate(square_root, square_root, 1), [ROOTS], lambda: True)
    assert (home / "devices.json").read_text() == text
    with pytest.raises(ArcadeError, match=words):
        placement.describe()


def test_telemetry_is_switched_off_in_both_ways_and_a_missing_runtime_is_named(square_root, monkeypatch):
    monkeypatch.setattr(onnx_backend, "library", onnx_backend.library.__wrapped__)
    monkeypatch.setenv("ORT_DISABLE_TELEMETRY", "0")
    monkeypatch.setitem(sys.modules, "onnxruntime", Mock())
    onnx_backend.library().disable_telemetry_events.assert_called_once()
    assert os.environ["ORT_DISABLE_TELEMETRY"] == "1"
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    monkeypatch.setattr(sys, "platform", "win32")
    with pytest.raises(ArcadeError, match=r"^ONNX Runtime does not load.*Visual C"):
        Runtime().open(square_root)


def test_without_a_gpu_auto_starts_nothing_and_gpu_says_what_to_do(square_root, home, monkeypatch):
    monkeypatch.setattr(onnx_backend, "gpus", list)
    assert run_until_tried(square_root, monkeypatch).device == "cpu"
    assert not home.exists()
    with pytest.raises(ArcadeError, match=r"No GPU.*--device cpu"):
        Runtime("gpu").open(square_root)


@pytest.mark.parametrize(
    ("gpu_s", "error", "use_gpu"), [(0.002, 0.001, True), (0.0099, 0, False), (0.002, 0.1, False), (0, np.nan, False)]
)
def test_the_gpu_must_be_both_right_and_clearly_faster(gpu_s, error, use_gpu):
    now = [0.0]

    def engine(seconds, factor):
        def run(inputs):
            now[0] += seconds
            return [inputs[0] * factor]

        return run

    assert judge(engine(0.01, 1), engine(gpu_s, 1 + error), [ROOTS], [ROOTS], lambda: now[0]).use_gpu == use_gpu


def test_nan_from_a_network_is_an_error(square_root):
    with pytest.raises(FloatingPointError):
        Runtime().open(square_root)(-ROOTS)


def test_a_file_that_is_no_network_is_named(tmp_path):
    (tmp_path / "notes.onnx").write_text("not a network")
    for name, message in (("notes.onnx", "Cannot open .*notes.onnx"), ("absent.onnx", "no file .*absent.onnx")):
        with pytest.raises(ArcadeError, match=message):
            Runtime().open(tmp_path / name)


def test_making_a_scheduler_imports_no_back_end():
    code = (
        "import sys; from arcade.inference.scheduler import Recorder, Scheduler;"
        "Scheduler(Recorder(None, 'menu', 60)).close(); sys.exit(bool({'onnxruntime', 'torch'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
