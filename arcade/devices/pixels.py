"""Pictures as arrays, and shrinking them to fit."""

import math

import numpy as np
import numpy.typing as npt

Pixels = npt.NDArray[np.uint8]


def shrunk(picture: Pixels, max_side: int, exactly: bool = False) -> Pixels:
    """The picture, made to fit by area means. One that fits already is given back as it is.

    It is divided by the least whole number that will do, which is several times quicker than fitting it `exactly`.
    """
    import cv2

    times = max(picture.shape[:2]) / max_side
    if times <= 1:
        return picture
    width, height = (max(1, round(side / (times if exactly else math.ceil(times)))) for side in picture.shape[1::-1])
    return cv2.resize(picture, (width, height), interpolation=cv2.INTER_AREA)
