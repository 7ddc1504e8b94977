import cv2
import numpy as np
import pytest

pytest.importorskip("torch")
import torch

from arcade.errors import ArcadeError
from arcade.inference.runtime import Runtime
from arcade.perception.cats.layout import Mark
from arcade.perception.cats.painter import CatPainter, Sketch
from arcade.perception.cats.starters import starters
from arcade.train.cats import loop
from arcade.train.cats.doodles import invent
from arcade.train.cats.judge import kernel_distance, overlap
from arcade.train.cats.photos import read_archive, read_photos
from arcade.train.cats.pretrained import timm_network
from arcade.ui.pad_ink import page_of


@pytest.fixture
def album(shared, tmp_path):
    """A folder as a user has it: large snapshots, cut-outs, and files that are of no use."""
    folder = tmp_path / "Tom"
    folder.mkdir()
    faces, bodies = (read_archive(shared / f"data/cats/{kind}-test.zip") for kind in ("faces", "bodies"))
    for name in list(faces)[:6]:
        framed = cv2.copyMakeBorder(faces[name].picture, 30, 90, 140, 10, cv2.BORDER_REPLICATE)
        cv2.imwrite(str(folder / f"{name}.jpg"), cv2.resize(framed, None, fx=2, fy=2)[..., ::-1])
    for name in [name for name in bodies if name in faces][:8]:
        cv2.imwrite(str(folder / f"{name}.png"), np.dstack([bodies[name].picture[..., ::-1], bodies[name].mask]))
    cv2.imwrite(str(folder / "wall.png"), np.full((200, 200), 128, np.uint8))
    (folder / "broken.jpg").write_text("no picture")
    return folder


def test_a_users_folder_trains_a_model_that_paints(arcade, album, tmp_path):
    done = arcade("train", "cats", album, "--out", "tom", "--steps", 3, "--layout-steps", 2)
    assert "broken.jpg is not a picture" in done.stderr
    assert "no cat faces the camera" in done.stderr
    assert (tmp_path / "tom/samples/000003.jpg").exists()
    (tmp_path / "tom/cat_layout.onnx").unlink()
    painter = CatPainter(Runtime(), tmp_path / "tom/cat_generator.onnx")
    page = page_of(starters()["Sitting"])
    assert [coat.name for coat in painter.coats] == ["Coat 1"]
    assert overlap(page, painter([Sketch(page)])[0]) > 0.75
    assert "--force" in arcade("train", "cats", album, "--out", "tom", ok=False).stderr


def test_a_layout_network_is_not_replaced_without_force(arcade, tmp_path):
    (tmp_path / "cat_layout.onnx").write_text("mine")
    assert "--force" in arcade("train", "cats", ".", "--out", ".", "--layout-steps", 1, ok=False).stderr


def test_a_cached_network_is_opened_with_no_word_to_the_hub(monkeypatch):
    timm_network("resnet18.tv_in1k")
    monkeypatch.setattr("socket.socket", lambda *_, **__: pytest.fail("it opened a socket"))
    assert timm_network("resnet18.tv_in1k").num_classes == 1000


def test_useless_sources_are_explained(tmp_path):
    with pytest.raises(ArcadeError, match="0 usable photos"):
        read_photos(tmp_path)
    (tmp_path / "faces-train.zip").write_text("cut short")
    with pytest.raises(ArcadeError, match="not a zip"):
        read_photos(tmp_path)


def test_a_stopped_run_ends_as_an_unbroken_one(tmp_path, monkeypatch):
    monkeypatch.setattr(loop, "CHECKPOINT_STEPS", 2)

    def run(name, stop):
        torch.manual_seed(0)
        net = torch.nn.Linear(3, 1)
        optimiser = torch.optim.Adam(net.parameters(), 1)

        def step(rng):
            optimiser.zero_grad()
            (net(torch.randn(3)) - rng.random()).square().backward()
            optimiser.step()
            return {}

        assert stop in loop.run_steps(tmp_path / name, {"seed": 1}, {"net": net, "optimiser": optimiser}, 6, step)
        return net.weight

    run("stopped", 2)
    assert torch.equal(run("stopped", 6), run("unbroken", 6))


def test_invented_doodles_have_their_faces_on_their_heads():
    doodles = [invent(np.random.default_rng(seed)) for seed in range(200)]
    assert all(doodle.ink.any() and not (doodle.head & ~doodle.cat).any() for doodle in doodles)
    assert np.mean([doodle.head[*doodle.face.marks[Mark.NOSE].astype(int)[::-1]] > 0 for doodle in doodles]) > 0.97


def test_kid_is_zero_for_one_distribution_and_grows_with_a_shift():
    a, b = np.random.default_rng(0).normal(size=(2, 400, 16))
    assert abs(kernel_distance(a, b)) < 0.03 < kernel_distance(a + 0.3, b) < kernel_distance(a + 0.6, b)
