import json

import cv2
import numpy as np
import onnx
from onnx import numpy_helper

from arcade.games.doodle.examples import FILE, examples
from arcade.inference import store
from arcade.inference.runtime import Runtime
from arcade.perception.doodles import library
from arcade.perception.doodles.recognizer import Recognizer
from arcade.perception.strokes import first_ink, read_doodles


def test_the_command_names_drawings_and_pictures_in_order(arcade, tmp_path):
    page = np.full((300, 300, 3), 255, np.uint8)
    cv2.polylines(page, [it.astype(np.int32) + 20 for it in examples()["bicycle"]], False, (90, 0, 0), 3, cv2.LINE_AA)
    cv2.imwrite(str(tmp_path / "sketch.jpg"), page)
    (tmp_path / "blank.ndjson").write_text('{"drawing":[]}\n{"drawing":[[[4],[4]]]}\n')
    *named, blank, dot = map(
        json.loads, arcade("guess", FILE, "sketch.jpg", "blank.ndjson", "--json").stdout.splitlines()
    )
    assert [line["guesses"][0]["label"] for line in named] == [*examples(), "bicycle"]
    scores = [guess["score"] for guess in named[0]["guesses"]]
    assert (len(scores), scores) == (5, sorted(scores, reverse=True))
    assert blank["guesses"] == dot["guesses"] == []


def test_a_wrong_model_is_explained(arcade):
    assert "one of: doodle" in arcade("guess", FILE, "--model", "nope", ok=False).stderr


def test_a_file_named_doodle_does_not_hide_the_shipped_model(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "doodle").write_text("a drawing")
    assert library.find("doodle") == library.SHIPPED


def test_a_batch_gives_what_single_drawings_do():
    recognizer, drawings = Recognizer(Runtime()), list(examples().values()) * 12
    for together, drawing in zip(recognizer.read_all(drawings), drawings, strict=True):
        (alone,) = recognizer([drawing])
        assert together.guesses[0].label == alone.guesses[0].label
        assert abs(together.guesses[0].score - alone.guesses[0].score) < 0.01


def test_weights_cannot_overflow_on_a_cpu_without_vnni():
    """AVX2 adds two products of an unsigned input and a signed weight in 16 bits."""
    arrays = [numpy_helper.to_array(it) for it in onnx.load(store.path("doodle")).graph.initializer]
    largest = max(np.abs(it.astype(int)).max() for it in arrays if it.dtype == np.int8 and it.ndim > 1)
    assert 2 * 255 * largest < 2**15


def test_the_shipped_network_keeps_its_accuracy(shared):
    recognizer, rates = Recognizer(Runtime()), []
    for path in sorted((shared / "data/doodles/test").iterdir()):
        doodles = list(read_doodles(path))
        word, whole = doodles[0].word, [it.drawing for it in doodles]
        labels = [
            [it.label for it in reading.guesses] for reading in recognizer(whole + [first_ink(it, 0.6) for it in whole])
        ]
        first, early = labels[: len(whole)], labels[len(whole) :]
        rates.append(
            [np.mean([word in it[:best] for it in part]) for part, best in ((first, 1), (first, 3), (early, 3))]
        )
    assert (np.mean(rates, axis=0) >= (0.75, 0.90, 0.65)).all()
