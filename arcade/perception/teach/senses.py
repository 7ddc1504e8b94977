"""Turns a picture into one vector a sense.

Every vector is scaled alike: the same gesture on another day lies within a distance of 1, and unrelated things beyond.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from arcade.devices.pixels import Pixels
from arcade.inference.runtime import Runtime
from arcade.perception.features import Features, ImageFeatures, unit
from arcade.perception.hands import HandTracker
from arcade.perception.pose.tracker import PoseTracker
from arcade.perception.pose.types import Floats, Joint, Person
from arcade.perception.teach.aim import Aim
from arcade.perception.teach.types import Sense
from arcade.perception.tracking.regions import Region, crop_all

Vectors = dict[Sense, Floats | None]
"""None where a sense looked and found no face, hand or body."""

_PARTS = {
    Sense.head: ("_poses", "_features"),
    Sense.hand: ("_hands",),
    Sense.body: ("_poses",),
    Sense.image: ("_features",),
}
_REACH = {Sense.head: 0.92, Sense.hand: 0.55, Sense.body: 0.7, Sense.image: 1.0}
_FACE = slice(Joint.NOSE, Joint.RIGHT_MOUTH + 1)
_FACE_POINTS_WEIGHT = 1.2
_FACE_CROP_RADII = 5.0
_CROP_SIDE = 224
_PLACE_WEIGHT = 0.6
_NOSE_RADII = 1.7  # How far the nose stands in front of the ears.
_NEAR_RADIUS = 0.035  # Of the picture's short side: a face about 1.5 m from a webcam.
_HANGING_M = {  # Where a joint counts as being when it is out of sight: from the neck, x to the right and y down.
    Joint.NOSE: (0.0, -0.17),
    **{
        Joint[f"{side}_{joint}"]: (sign * x, y)
        for side, sign in (("LEFT", 1), ("RIGHT", -1))
        for joint, x, y in (
            ("SHOULDER", 0.16, 0.0),
            ("ELBOW", 0.2, 0.24),
            ("WRIST", 0.2, 0.46),
            ("KNEE", 0.1, 0.85),
            ("ANKLE", 0.1, 1.2),
        )
    },
}


@dataclass(frozen=True, eq=False)
class Look:
    """A request to read a picture."""

    picture: Pixels
    senses: frozenset[Sense]
    t: float = 0.0
    mirror: bool = False
    aim: bool = False  # Find where the head points, whatever the senses.


@dataclass(frozen=True, eq=False)
class Reading:
    vectors: Vectors
    marks: Floats | None = None  # (n, 2): the points that were read, as fractions of the picture before any mirroring.
    aim: Floats | None = None  # (2,): grows as the head turns or moves to the user's right, and down.
    turn: float | None = None  # About the sine of the head's turn to the user's right, if the face is near.


class Senses:
    """Reads looks, opening each network when a sense first needs it. With `stills`, pictures are unrelated."""

    def __init__(self, runtime: Runtime, stills: bool = False, preload: frozenset[Sense] = frozenset()) -> None:
        self._runtime = runtime
        self._stills = stills
        self._aim = Aim()
        for sense in preload:
            for part in _PARTS[sense]:
                getattr(self, part)

    def __call__(self, batch: Sequence[Look]) -> list[Reading]:
        return [self._read(look) for look in batch]

    @cached_property
    def _poses(self) -> PoseTracker:
        return PoseTracker(self._runtime, stills=self._stills)

    @cached_property
    def _hands(self) -> HandTracker:
        return HandTracker(self._runtime, stills=self._stills)

    @cached_property
    def _features(self) -> ImageFeatures:
        return ImageFeatures(self._runtime, whole=True)

    def _read(self, look: Look) -> Reading:
        picture = cv2.flip(look.picture, 1) if look.mirror else look.picture
        person = None
        if look.aim or look.senses & {Sense.head, Sense.body}:
            person = next(iter(self._poses([(look.t, picture)])[0].people), None)
        hand = self._hand(look.t, picture) if Sense.hand in look.senses else None
        readers: dict[Sense, Callable[[], Floats | None]] = {
            Sense.head: lambda: self._head(picture, person) if person else None,
            Sense.hand: lambda: None if hand is None else unit(hand - hand.mean(axis=0)),
            Sense.body: lambda: _body(person) if person else None,
            Sense.image: lambda: self._image(picture),
        }
        vectors: Vectors = {}
        for sense in look.senses:
            vector = readers[sense]()
            vectors[sense] = None if vector is None else (vector / _REACH[sense]).astype(np.float32)

        marks = [] if hand is None else [hand / picture.shape[1::-1]]
        if person:
            marks.append(person.image[list(_HANGING_M) if Sense.body in look.senses else _FACE, :2])
        shown = np.concatenate(marks, dtype=np.float32) if marks else None
        if shown is not None and look.mirror:
            shown[:, 0] = 1 - shown[:, 0]
        if not person:
            return Reading(vectors, shown)
        points, _, radius = _face(picture, person)
        side = 1 if look.mirror else -1
        aim = self._aim(picture, points[Joint.NOSE], radius) * np.array([side, 1], np.float32) if look.aim else None
        offset = points[Joint.NOSE, 0] - points[[Joint.LEFT_EAR, Joint.RIGHT_EAR], 0].mean()
        near = radius >= _NEAR_RADIUS * min(picture.shape[:2])
        return Reading(vectors, shown, aim, side * float(offset) / (radius * _NOSE_RADII) if near else None)

    def _image(self, picture: Pixels) -> Floats:
        return image_vector(self._features([picture])[0])

    def _head(self, picture: Pixels, person: Person) -> Floats:
        """The shape of the face's points, and the look of the face itself, which shows the mouth and the eyes too."""
        points, centre, radius = _face(picture, person)
        crop = crop_all(picture, [Region(float(centre[0]), float(centre[1]), _FACE_CROP_RADII * radius)], _CROP_SIDE)[0]
        return np.concatenate([_FACE_POINTS_WEIGHT * unit(points - centre), unit(self._features([crop])[0].grid)])

    def _hand(self, t: float, picture: Pixels) -> Floats | None:
        """Its (21, 2) points in pixels."""
        views = [picture]
        if self._stills:  # The palm detector misreads a hand that fills the picture, so it sees a wider one first.
            views.insert(0, cv2.copyMakeBorder(picture, *[max(picture.shape) // 2] * 4, cv2.BORDER_CONSTANT))
        for view in views:
            found = self._hands([(t, view)])[0]
            if found.hands:
                return found.hands[0].image[:, :2] * np.array(found.size, np.float32)
        return None


def image_vector(features: Features) -> Floats:
    """What is in a picture, and where."""
    return np.concatenate([unit(features.pooled), unit(features.grid)]) / 1.2


def _face(picture: Pixels, person: Person) -> tuple[Floats, Floats, float]:
    """The face's (11, 2) points, their centre and their mean distance from it, in pixels."""
    points = person.image[_FACE, :2] * np.array(picture.shape[1::-1], np.float32)
    return points, points.mean(axis=0), max(1.0, float(np.sqrt(points.var(axis=0).sum())))


def _body(person: Person) -> Floats:
    joints, shoulders = list(_HANGING_M), [Joint.LEFT_SHOULDER, Joint.RIGHT_SHOULDER]
    in_picture = (np.abs(person.image[joints, :2] - 0.5) < 0.5).all(axis=1)
    trust = ((person.image[joints, 2] - 0.3) / 0.4).clip(0, 1) * in_picture
    limbs = person.world[joints, :2] - person.world[shoulders, :2].mean(axis=0) - list(_HANGING_M.values())
    place = person.image[shoulders, :2].mean(axis=0)  # World points hide a lean, a duck or a jump.
    return np.concatenate([(limbs * trust[:, None]).ravel(), _PLACE_WEIGHT * place])
