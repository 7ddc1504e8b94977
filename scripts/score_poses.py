"""How well Pose Match names Kinder-Gator's body letters. Usage: score_poses.py KINDER_GATOR_NPZ [odd|even]

The matcher was set on the odd-numbered people, so the even-numbered ones are the check. Prints one JSON object.
"""

import json
import sys
from collections import Counter

import numpy as np

from arcade.perception.pose.types import JOINT_COUNT, Joint, Person
from arcade.perception.posture import Namer, Posture

SIZE, FOCAL_PX, DISTANCE_M, JITTER_M = (640, 480), 520, 3.0, 0.008
PARTS = "shoulder", "elbow", "wrist", "hip", "knee", "ankle"
RECORDED, ASKED = (0.5, 0.58), (0.58, 0.66)  # Shares of a take, during which the letter is held.


def letters(path: str) -> dict[tuple[int, str], list[Posture]]:
    """Every frame of each person's letters, as a webcam would see them."""
    data, rng, takes = dict(np.load(path)), np.random.default_rng(0), {}
    names = [f"{side}_{part}" for side in ("left", "right") for part in PARTS]
    columns, rows = [list(data["joint_names"]).index(name) for name in names], [Joint[name.upper()] for name in names]
    for action, subject, start, length in zip(
        *(data[key] for key in ("action", "subject", "start", "length")), strict=True
    ):
        if action.startswith("Make-the-letter"):
            points = data["joints"][start : start + length, columns].astype(np.float32) * [-1, -1, 1]
            points += rng.normal(0, JITTER_M, points.shape) - points[0].mean(axis=0) + (0, 0, DISTANCE_M)
            image = np.ones((length, JOINT_COUNT, 3), np.float32)
            image[:, rows, :2] = 0.5 + FOCAL_PX * points[..., :2] / points[..., 2:] / SIZE
            takes[int(subject), action[-1]] = [Posture.of(Person(0, frame, 0 * frame), SIZE) for frame in image]
    return takes


def held(frames: list[Posture], span: tuple[float, float]) -> Posture:
    return Posture.held(frames[round(span[0] * len(frames)) : round(span[1] * len(frames))])


def score(path: str, half: str = "even") -> dict[str, object]:
    takes = letters(path)
    recorded = {key: held(frames, RECORDED) for key, frames in takes.items()}
    report: dict[str, object] = {}
    for title, own in (("recorded_by_others", False), ("recorded_by_themselves", True)):
        answers = []
        for (subject, letter), frames in takes.items():
            if ("even", "odd")[subject % 2] == half:
                known = [(name, pose) for (who, name), pose in recorded.items() if (who == subject) == own]
                answers.append((letter, Namer(known)(held(frames, ASKED))[0]))
        wrong = Counter(f"{letter} as {named}" for letter, named in answers if letter != named)
        report[title] = {"right": len(answers) - wrong.total(), "of": len(answers), "wrong": wrong}
    return report


if __name__ == "__main__":
    print(json.dumps(score(*sys.argv[1:])))
