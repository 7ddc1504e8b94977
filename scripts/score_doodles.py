"""Score the doodle recognizer and shape snapping on a folder of Quick, Draw! files, one for each word.

python scripts/score_doodles.py ../shared/data/doodles/test
"""

import argparse
import tempfile
from collections import defaultdict
from pathlib import Path

import cv2
import numpy as np

from arcade.games.doodle.match import LEVELS, Round
from arcade.inference.runtime import Runtime
from arcade.perception.doodles import library
from arcade.perception.doodles.own_words import OwnWord
from arcade.perception.doodles.recognizer import Recognizer
from arcade.perception.shapes.geometry import to_complex, to_stroke
from arcade.perception.shapes.snap import Snapper
from arcade.perception.strokes import first_ink, is_ndjson, read_doodles

SHAPES = ("circle", "square", "triangle", "line", "hexagon", "star")
NOT_SHAPES = ("cat", "tree", "fish", "bicycle", "squiggle")
LONGER = {"circle": "ellipse", "square": "rectangle", "diamond": "rectangle"}


def turned(drawing, degrees):
    return [to_stroke(to_complex(stroke) * np.exp(1j * np.radians(degrees))) for stroke in drawing]


def as_picture(drawing, path):
    page = np.full((296, 296), 255, np.uint8)
    cv2.polylines(page, [stroke.astype(np.int32) + 20 for stroke in drawing], False, 0, 3, cv2.LINE_AA)
    cv2.imwrite(str(path), page)
    return path


def accuracy(title, recognizer, by_word):
    rates = []
    for word, subjects in by_word.items():
        labels = [[guess.label for guess in reading.guesses] for reading in recognizer(subjects)]
        rates.append([np.mean([word in ranked[:best] for ranked in labels]) for best in (1, 3)])
    top_1, top_3 = np.mean(rates, axis=0)
    print(f"{title}: top-1 {top_1:.1%}, top-3 {top_3:.1%} of {sum(map(len, by_word.values())):,}, averaged by word")


def win_rate(recognizer, word, level, drawings):
    """The share of finished drawings that win their round."""
    rounds = [Round(word, level) for _ in drawings]
    for each, drawing, reading in zip(rounds, drawings, recognizer(drawings), strict=True):
        each.see(drawing, reading)
    return np.mean([each.won for each in rounds])


def own_words(model, by_word):
    """Things on their side stand in for words that the network has never seen. Each is taught from five drawings."""
    others = [drawings[-1] for drawings in by_word.values()]
    found, mistaken = [], []
    for word in list(by_word)[::10]:
        drawings = [turned(drawing, 90) for drawing in by_word[word]]
        recognizer = Recognizer(Runtime(), model, [OwnWord("mine", drawings[:5], unwanted=True)])
        found.append(np.mean([reading.unwanted for reading in recognizer(drawings[5:])]))
        mistaken.append(np.mean([reading.unwanted for reading in recognizer(others)]))
    print(f"Own words: {np.mean(found):.1%} found; {np.mean(mistaken):.2%} of other drawings taken for one")


def snapping(by_word):
    snapper = Snapper(Runtime())
    cases = {word: by_word[word] for word in SHAPES} | {"diamond": [turned(it, 45) for it in by_word["square"]]}
    for name, drawings in cases.items():
        found = [shape.name if shape else "none" for shape in snapper(drawings)]
        print(f"Snap {name}: {found.count(name)} of {len(found)}, and {found.count(LONGER.get(name))} as its long form")
    for word in NOT_SHAPES:
        print(f"Leave {word}: {snapper(by_word[word]).count(None)} of {len(by_word[word])}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--model", default=library.SHIPPED)
    arguments = parser.parse_args()
    by_word = defaultdict(list)
    for path in sorted(filter(is_ndjson, arguments.folder.iterdir())):
        for doodle in read_doodles(path):
            by_word[doodle.word].append(doodle.drawing)

    model = library.find(arguments.model)
    recognizer = Recognizer(Runtime(), model)
    accuracy("Whole drawings", recognizer, by_word)
    accuracy("First 60% of the ink", recognizer, {w: [first_ink(it, 0.6) for it in ds] for w, ds in by_word.items()})
    with tempfile.TemporaryDirectory() as folder:
        pictures = {
            word: [as_picture(it, Path(folder, f"{word}{index}.png")) for index, it in enumerate(drawings[:3])]
            for word, drawings in by_word.items()
        }
        accuracy("Pictures of drawings", recognizer, pictures)
    if model == library.SHIPPED:
        for level in LEVELS:
            rates = [win_rate(recognizer, word, level, by_word[word]) for word in level.prompts]
            print(f"{level.name}: {np.mean(rates):.1%} of drawings win, over {len(rates)} words")
        own_words(model, by_word)
        snapping(by_word)


if __name__ == "__main__":
    main()
