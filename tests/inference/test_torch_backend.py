import numpy as np
import pytest

from arcade.errors import ArcadeError
from arcade.inference import onnx_backend
from arcade.inference.runtime import Runtime
from arcade.inference.trial import TOLERANCE, disagreement

torch = pytest.importorskip("torch")
torch_backend = pytest.importorskip("arcade.inference.torch_backend")


class TwoHeads(torch.nn.Module):
    def __init__(self):
        super().__init__()
        torch.manual_seed(0)
        self.body = torch.nn.Sequential(torch.nn.Conv2d(3, 4, 3), torch.nn.BatchNorm2d(4), torch.nn.Dropout())

    def forward(self, pictures, offsets):
        features = self.body(pictures).mean((2, 3))
        return {"scores": features + offsets, "loss": None, "more": (features.argmax(1),)}


def inputs(batch=2):
    rng = np.random.default_rng(batch)
    return rng.random((batch, 3, 8, 8), np.float32)[..., ::-1], rng.random((batch, 4), np.float32)


def test_a_module_runs_on_arrays_in_evaluation_mode_and_batches_agree_with_single_runs():
    network = Runtime("cpu").torch(TwoHeads())
    pictures, offsets = inputs()
    scores, best = network(pictures, offsets)
    with torch.no_grad():
        expected = TwoHeads().eval()(torch.tensor(pictures.copy()), torch.tensor(offsets))
    assert scores == pytest.approx(expected["scores"].numpy())
    assert (best.dtype, best.tolist()) == (np.int64, expected["more"][0].tolist())
    assert network(pictures[1:], offsets[1:])[0] == pytest.approx(scores[1:], abs=1e-5)


def test_our_own_classifier_runs_as_a_module():
    from arcade.train.classifier.network import DOODLE_FEATURES, DOODLE_STAGES, Classifier, Deployed

    module = Deployed(Classifier(8, DOODLE_STAGES, DOODLE_FEATURES, 10), 1.0, early=False)
    scores, features = Runtime("cpu").torch(module)(np.random.default_rng(0).random((3, 32, 32, 8), np.float32))
    assert (scores.shape, len(features)) == ((3, 10), 3)
    assert scores.sum(axis=1) == pytest.approx(1, abs=1e-5)


def test_half_precision_agrees_and_gives_float32():
    module = TwoHeads().eval()
    full, half = (torch_backend.Eager(module, "cpu", half)(inputs())[0] for half in (False, True))
    assert half.dtype == np.float32
    assert 0 < disagreement([full], [half]) < TOLERANCE


@pytest.mark.parametrize(("stand_in", "device"), [("cpu", "gpu"), ("meta", "cpu")])
def test_an_accelerator_is_kept_only_if_it_works(monkeypatch, stand_in, device):
    monkeypatch.setattr(torch_backend, "accelerator", lambda: stand_in)
    runtime = Runtime("gpu")
    network = runtime.torch(TwoHeads())
    assert disagreement(network(*inputs()), network(*inputs())) == 0
    assert runtime.placed == device


def test_asking_for_a_gpu_that_is_not_there_is_an_error(monkeypatch):
    monkeypatch.setattr(torch_backend, "accelerator", lambda: None)
    monkeypatch.setattr(onnx_backend, "gpus", list)
    with pytest.raises(ArcadeError, match="No GPU"):
        Runtime("gpu").torch(TwoHeads())


def test_the_best_device_here_gives_the_cpus_answers_for_changing_inputs():
    device = "gpu" if torch_backend.accelerator() else "auto"
    best, cpu = Runtime(device).torch(TwoHeads()), Runtime("cpu").torch(TwoHeads())
    for batch in (1, 2, 1, 3):
        pictures, offsets = inputs(batch)
        for shift in (0, 1):
            assert disagreement(cpu(pictures, offsets + shift)[:1], best(pictures, offsets + shift)[:1]) <= TOLERANCE
    assert best.device == ("gpu" if torch_backend.accelerator() else "cpu")
