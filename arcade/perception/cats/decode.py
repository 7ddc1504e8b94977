"""From the layout network's outputs to a whole cat: closed, in one piece with a head, and with room for a face."""

import cv2
import numpy as np

from arcade.perception.cats.layout import GUIDE_PX, SIDE_PX, Face, Floats, Layout, Mark, fill_outline, halved
from arcade.perception.cats.warp import ATLAS_MARKS
from arcade.perception.pictures import Pixels

SMALLEST_HEAD_PX = 46  # Between the cheeks. A smaller face would be a smudge.
FAITHFUL_HEAD_PX = 68  # Up to this size, a head is drawn towards the usual shape.
SPECK_PX = 30  # The area of a scrap that is dropped, at half size.
_SKULL = np.s_[Mark.CHIN : Mark.RIGHT_CHEEK + 1]


def _spans(marks: Floats) -> Floats:
    """The skull's width and height."""
    return np.hypot(*(marks[[Mark.RIGHT_CHEEK, Mark.CHIN]] - marks[[Mark.LEFT_CHEEK, Mark.CROWN]]).T)


def _head_shape(marks: Floats, ears: bool) -> Pixels:
    """(128, 128): an oval just inside the skull, and perhaps the ears."""
    shape, places = np.zeros((GUIDE_PX, GUIDE_PX), np.uint8), marks / 2
    centre, spans = places[_SKULL].mean(0), _spans(places) * (1.02 if ears else 0.86)
    cv2.ellipse(shape, (centre.tolist(), spans.tolist(), 0), 255, -1, cv2.LINE_AA)
    for ear in places[Mark.LEFT_EAR_OUTER :].reshape(2, 3, 2) if ears else []:
        corners = np.vstack([ear[0], ear[1] * 1.1 - centre * 0.1, ear[2], centre])
        cv2.fillPoly(shape, [(corners * 16).astype(np.int32)], 255, cv2.LINE_AA, 4)
    return shape


def _steadied(marks: Floats) -> tuple[Floats, bool]:
    """The landmarks, and whether the head is small enough to be given a cat's own proportions and ears."""
    size = float(_spans(marks).prod() ** 0.5)
    pull = min(0.85, (FAITHFUL_HEAD_PX - size) / (FAITHFUL_HEAD_PX - SMALLEST_HEAD_PX))
    if pull <= 0:
        return marks, False
    usual = (ATLAS_MARKS - ATLAS_MARKS[_SKULL].mean(0)) * max(size, SMALLEST_HEAD_PX * 1.1) / _spans(ATLAS_MARKS)[0]
    usual[:, 1] *= 0.88
    centre = np.clip(marks[_SKULL].mean(0), -usual.min(0), SIDE_PX - usual.max(0))
    return marks + (usual + centre - marks) * np.float32(pull), True


def decode_layout(ink: Pixels, regions: Floats, marks: Floats, traits: Floats) -> Layout:
    """For this (256, 256) ink."""
    cat, head = (cv2.resize(region, (GUIDE_PX, GUIDE_PX)) for region in regions[:2])
    whiskery = cv2.resize(cv2.convertScaleAbs(cv2.max(regions[2] - 0.38, 0), alpha=1000), (SIDE_PX, SIDE_PX))
    whiskers = cv2.multiply(ink, whiskery, scale=1 / 255)
    creases = halved(cv2.subtract(ink, whiskers))
    marks, small = _steadied(marks)
    core = _head_shape(marks, small) * np.float32(1 / 255)  # Every face has a head.
    enclosed = cv2.blur(fill_outline(cv2.compare(creases, 60, cv2.CMP_GT), 3), (2, 2))
    cat = cv2.max(cat + enclosed * np.float32(0.33 / 255), core)
    solid = cv2.compare(cat, 0.4, cv2.CMP_GT)
    outlines = cv2.findContours(solid, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)[0]
    for scrap in (outline for outline in outlines if cv2.contourArea(outline) < SPECK_PX):
        cv2.drawContours(cat, [scrap], -1, float(cv2.contourArea(scrap, oriented=True) > 0), -1)  # Holes run clockwise.
    left, right = np.interp(traits[2:4], [0.2, 0.42, 0.5, 0.6], [0, 0.25, 0.25, 1]).tolist()
    smile = float(np.interp(traits[4], [-0.4, -0.08, 0.2, 0.9], [-1, 0, 0, 1]))
    face = Face(marks, float(traits[:2].mean()), (left, right), smile)
    return Layout((cat * 3 - 0.95).clip(0, 1), cv2.max(head, core), whiskers, creases * np.float32(1 / 255), face)
