"""Finds the cat in a photo of one's own, and crops it as the Oxford-IIIT archives are cropped."""

from functools import cache
from pathlib import Path

import cv2
import numpy as np

from arcade.perception.cats.layout import SIDE_PX, disc, halved
from arcade.perception.pictures import Pixels

FACE_BOX = (55, 79, 149)  # The left, top and side of the detector's box, in a face crop.
SMALLEST_FACE_PX = 48


@cache
def _detector() -> cv2.CascadeClassifier:
    return cv2.CascadeClassifier(str(Path(cv2.__file__).parent / "data" / "haarcascade_frontalcatface_extended.xml"))


def _cropped(picture: Pixels, left: float, top: float, side: float, border: int) -> Pixels:
    scale = SIDE_PX / side
    source = cv2.GaussianBlur(picture, (0, 0), 0.4 / scale) if scale < 0.8 else picture
    move = np.array([[1, 0, -left], [0, 1, -top]]) * scale
    return cv2.warpAffine(source, move, (SIDE_PX, SIDE_PX), flags=cv2.INTER_CUBIC, borderMode=border)


def _head_mask(face: Pixels) -> Pixels:
    """By GrabCut, from where a head usually lies in the crop."""
    usual = cv2.ellipse(np.zeros((SIDE_PX, SIDE_PX), np.uint8), (128, 150), (86, 84), 0, 0, 360, 255, -1)
    cv2.fillPoly(usual, [np.array([(50, 130), (42, 24), (110, 76)]), np.array([(205, 130), (213, 24), (145, 76)])], 255)
    usual[190:, 60:196] = 255
    usual = halved(usual)
    labels = np.select(
        [cv2.erode(usual, disc(15)) > 0, usual > 0, cv2.dilate(usual, disc(21)) > 0],
        [cv2.GC_FGD, cv2.GC_PR_FGD, cv2.GC_PR_BGD],
        cv2.GC_BGD,
    ).astype(np.uint8)
    cv2.setRNGSeed(0)
    cv2.grabCut(halved(face), labels, None, np.zeros((1, 65)), np.zeros((1, 65)), 2, cv2.GC_INIT_WITH_MASK)
    return cv2.resize(cv2.medianBlur(labels % 2 * 255, 5), (SIDE_PX, SIDE_PX))


def is_cut_out(photo: Pixels) -> bool:
    return bool((photo[..., 3] < 128).mean() > 0.05)


def face_crop(photo: Pixels) -> Pixels | None:
    """(256, 256, 4) RGB and mask of the surest face that looks at the camera, from an RGBA photo."""
    grey = cv2.cvtColor(photo, cv2.COLOR_RGBA2GRAY)
    smallest = (max(SMALLEST_FACE_PX, min(grey.shape) // 8),) * 2
    boxes, votes = _detector().detectMultiScale2(grey, 1.08, 3, minSize=smallest)
    if not len(boxes):
        return None
    left, top, side, _ = boxes[int(np.argmax(votes))]
    scale = side / FACE_BOX[2]
    crop = _cropped(photo, left - FACE_BOX[0] * scale, top - FACE_BOX[1] * scale, SIDE_PX * scale, cv2.BORDER_REPLICATE)
    if not is_cut_out(photo):
        crop[..., 3] = _head_mask(np.ascontiguousarray(crop[..., :3]))
    return crop


def body_crop(photo: Pixels) -> Pixels:
    """(256, 256, 4) of the whole cat, from an RGBA photo that is cut out."""
    left, top, width, height = cv2.boundingRect(cv2.compare(photo[..., 3], 127, cv2.CMP_GT))
    side = max(width, height, 1) * 1.1
    return _cropped(photo, left + (width - side) / 2, top + (height - side) / 2, side, cv2.BORDER_CONSTANT)
