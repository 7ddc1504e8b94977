"""Words for the times when a game sees no one through no fault of the player's."""

from typing import Any

from arcade.devices.camera import STARTING, Camera
from arcade.inference.requests import Stream


def pose_status(camera: Camera, stream: Stream[Any, Any]) -> str:
    """What the game is waiting for, if anything. A camera's faults are told where its picture would be."""
    if stream.error:
        return "The pose network is not working"
    if problem := camera.problem:
        return STARTING if problem == STARTING else ""
    return "" if stream.ready else "Loading the pose network…"
