import pytest
from PIL import Image

from arcade.bench.lens import Timm, Transformers
from arcade.errors import ArcadeError
from arcade.games.lens import samples
from arcade.inference.runtime import Runtime
from arcade.perception.features import ImageFeatures
from arcade.perception.lens.objects import Detr, open_detector, overlap
from arcade.perception.lens.sight import Shot


def test_labels_are_timms(looker, pictures):
    timm, names = Timm(), ImageFeatures(Runtime()).labels
    for picture in pictures("coco", step=12).values():
        assert looker([Shot(picture)])[0].labels[0][0] == names[timm(Image.fromarray(picture))[0]]


def test_live_frames_reuse_turns_only_while_the_scene_stays(looker):
    shots = [samples.clock()] * 3 + [samples.bottle()] * 2
    for live, still in zip(
        looker([Shot(each, live=True) for each in shots]), looker(list(map(Shot, shots))), strict=True
    ):
        assert live.turned == pytest.approx(still.turned, abs=1e-5)


def test_boxes_are_transformers_own_from_our_network_and_from_a_named_one(pictures, tmp_path):
    picture, peer = pictures("coco", step=120, start=2).popitem()[1], Transformers()
    expected = [row for row in peer(Image.fromarray(picture)) if row[1] > 0.8]
    assert len(expected) >= 2
    for part in (peer.model, peer.processor):
        part.save_pretrained(tmp_path)
    for detect in (Detr(Runtime()), open_detector(Runtime(), str(tmp_path))):
        found = detect(picture, False)
        assert sum(each.score > 0.85 for each in found) <= len(expected)
        for label, score, box in expected:
            ours = max(found, key=lambda each, box=box: overlap(each.box, box))
            assert (ours.label, ours.score) == (label, pytest.approx(score, abs=0.03))
            assert overlap(ours.box, box) > 0.95


def test_a_detector_that_is_none(tmp_path):
    with pytest.raises(ArcadeError, match="Give a folder, or a name"):
        open_detector(Runtime(), "../nowhere")
    with pytest.raises(ArcadeError, match="not an object detector"):
        open_detector(Runtime(), str(tmp_path))
