"""The poses that players record, kept in poses.json. Only the directions of limbs are stored, never a picture."""

import secrets
from collections.abc import Callable
from typing import Any

import numpy as np

from arcade import storage
from arcade.errors import ArcadeError
from arcade.games.poses.library import Pose
from arcade.perception.posture import LEGS, LIMBS, Posture

VERSION = 1
MAX_POSES = 500
MAX_NAME = 24

Records = dict[str, dict[str, Any]]


class OwnPoses:
    """Each change is saved at once, on top of whatever another arcade has saved meanwhile."""

    def __init__(self) -> None:
        self._path = storage.home() / "poses.json"
        self.poses: dict[str, Pose] = {}  # By id, oldest first.

    def load(self) -> None:
        self.poses = self._parsed(storage.load_json(self._path, VERSION).get("poses", {}))

    def add(self, posture: Posture) -> str:
        """Keep a pose under a name of its own, and return its id."""
        id = secrets.token_hex(6)

        def append(records: Records) -> None:
            if len(records) >= MAX_POSES:
                raise ArcadeError(f"There is room for {MAX_POSES} poses. Delete one first.")
            taken = {record["name"] for record in records.values()}
            name = next(name for n in range(1, MAX_POSES + 1) if (name := f"My pose {n}") not in taken)
            directions = posture.directions.astype(float).round(3).tolist()
            records[id] = {"name": name, "directions": directions, "seen": posture.seen.tolist()}

        self._change(append)
        return id

    def rename(self, id: str, name: str) -> None:
        self._change(lambda records: records.get(id, {}).update(name=name))

    def delete(self, id: str) -> None:
        self._change(lambda records: records.pop(id, None))

    def _change(self, edit: Callable[[Records], object]) -> None:
        with storage.editing(self._path, VERSION) as stored:
            records = stored.setdefault("poses", {})
            self._parsed(records)  # A damaged file is left as it is.
            edit(records)
            poses = self._parsed(records)
        self.poses = poses

    def _parsed(self, records: Records) -> dict[str, Pose]:
        try:
            return {id: _pose(record) for id, record in records.items()}
        except (AttributeError, KeyError, TypeError, ValueError, OverflowError) as error:
            raise ArcadeError(f"{self._path} is damaged. Mend it, or move it away to start afresh.") from error


def _pose(record: dict[str, Any]) -> Pose:
    directions, seen = np.array(record["directions"], np.float64), np.array(record["seen"], bool)
    shaped = directions.shape == (len(LIMBS), 2) and seen.shape == (len(LIMBS),)
    if not (shaped and np.abs(directions).max() <= 1 and seen[: LEGS.start].all()):
        raise ValueError("not a posture")
    return Pose(" ".join(record["name"].split()), Posture(directions.astype(np.float32), seen))
