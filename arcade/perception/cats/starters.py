"""Our own sketches, on a page of 100 by 100: to start a player off, and to watch a training run by."""

import numpy as np

from arcade.perception.strokes import Drawing, Stroke


def _line(*xy: float) -> Stroke:
    return np.array(xy, np.float32).reshape(-1, 2)


def _curve(*xy: float) -> Stroke:
    """A line with its corners cut round."""
    points = _line(*xy)
    for _ in range(3):
        cuts = np.hstack([points[:-1] * 0.75 + points[1:] * 0.25, points[:-1] * 0.25 + points[1:] * 0.75])
        points = np.vstack([points[:1], cuts.reshape(-1, 2), points[-1:]])
    return points


def _oval(x: float, y: float, across: float, down: float) -> Stroke:
    turn = np.linspace(-2, -2 + 2 * np.pi, 40)
    return np.stack([x + across * np.cos(turn), y + down * np.sin(turn)], axis=1).astype(np.float32)


def _pair(*strokes: Stroke) -> Drawing:
    """Each stroke and its mirror image."""
    return [side for stroke in strokes for side in (stroke, _line(100, 0) + stroke * _line(-1, 1))]


def _placed(drawing: Drawing, x: float, y: float, scale: float) -> Drawing:
    return [(stroke - 50) * scale + _line(x, y) for stroke in drawing]


def starters() -> dict[str, Drawing]:
    head = [_oval(50, 58, 35, 32), *_pair(_line(19, 43, 18, 7, 42, 27))]
    nose = _line(46, 66, 54, 66, 50, 71, 46, 66)
    whiskers = _pair(_curve(34, 69, 18, 64, 1, 65), _curve(34, 73, 18, 73, 3, 79))
    smile = _pair(_curve(50, 71, 48, 79, 41, 79, 37, 74))
    dots = _pair(_oval(36, 53, 1, 1))
    small = [*head, *dots, nose]
    return {
        "Whiskers": [*head, *_pair(_oval(36, 53, 4, 4.5)), nose, *smile, *whiskers],
        "Sitting": [
            *_placed(small, 42, 22, 0.5),
            _curve(33, 40, 22, 58, 19, 84, 26, 97, 60, 97, 70, 86, 66, 58, 52, 39),
            _line(37, 68, 37, 96),
            _line(48, 68, 48, 96),
            _curve(67, 88, 86, 88, 91, 70, 82, 56, 89, 46),
        ],
        "Kitten": [
            _oval(50, 60, 40, 34),
            *_pair(_line(14, 45, 12, 12, 38, 28), _oval(33, 57, 10, 11), _oval(33, 57, 4, 5)),
            _oval(50, 74, 3, 2),
        ],
        "Walking": [
            *_placed(small, 20, 34, 0.48),
            _curve(36, 41, 56, 37, 80, 38, 87, 52, 80, 66, 54, 65, 30, 68, 25, 52),
            *(_curve(x, 65, x + bend, 77, x + bend * 1.3, 88) for x, bend in ((33, -4), (44, 1), (69, -2), (80, 4))),
            _curve(83, 43, 95, 36, 97, 22, 90, 12),
        ],
        "Sleepy": [*head, *_pair(_curve(29, 52, 36, 59, 43, 52)), nose, *smile, *whiskers[:2]],
        "Loaf": [
            *_placed([*small, *whiskers], 28, 42, 0.58),
            _curve(47, 42, 70, 34, 94, 46, 97, 72, 84, 80, 26, 80, 12, 76, 17, 63),
        ],
        "Wink": [
            _oval(50, 60, 32, 31),
            *_pair(_line(21, 47, 12, 4, 43, 30)),
            _oval(37, 55, 6, 6),
            _curve(57, 57, 63, 51, 70, 57),
            nose,
            *smile,
        ],
        "Portrait": [
            *_placed([*head, *_pair(_oval(36, 53, 5, 5)), nose, *whiskers], 50, 34, 0.76),
            *_pair(_curve(34, 60, 24, 74, 20, 98)),
            _line(20, 98, 80, 98),
        ],
    }
