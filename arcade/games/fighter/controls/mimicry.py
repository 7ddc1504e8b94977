"""A player's real stance, seen from the front, as a fighter's pose, seen from the side."""

import math

from arcade.games.fighter.art.anatomy import ANKLE_CM, SPINE_CM
from arcade.games.fighter.art.poses import STANCE, Pose
from arcade.games.fighter.controls.bodies import Player
from arcade.gfx.geometry import Point, clamp
from arcade.perception.moves.body import Body
from arcade.perception.pose.types import Joint

STRAIGHT_LEG = 1.55  # Torsos.


def stance_of(player: Player | None, facing: int) -> Pose:
    body = player.reader.body if player and player.person else None
    return _mimic(body, facing) if body else STANCE


def _mimic(body: Body, facing: int) -> Pose:
    points = body.points
    neck, hips = body.between(Joint.LEFT_SHOULDER, Joint.RIGHT_SHOULDER), body.between(Joint.LEFT_HIP, Joint.RIGHT_HIP)

    def hand(shoulder: Joint, wrist: Joint, guard_x: float) -> Point:
        """Hanging or overhead it lines up with the shoulder; held out in any direction, it is in front."""
        across, up = (points[wrist][axis] - points[shoulder][axis] for axis in (0, 1))
        return guard_x * clamp(1.25 - abs(up)) + abs(across) * SPINE_CM * 0.5, up * SPINE_CM + 6

    lead_x, lead_y = hand(Joint.LEFT_SHOULDER, Joint.LEFT_WRIST, STANCE.lead_x)
    rear_x, rear_y = hand(Joint.RIGHT_SHOULDER, Joint.RIGHT_WRIST, STANCE.rear_x)
    base, top = (hips, neck) if body.hips_seen else (neck, points[Joint.NOSE])
    tilt = clamp(math.degrees(math.atan2(top[0] - base[0], top[1] - base[1])) * facing, -30, 30)
    pose = STANCE._replace(
        spine=STANCE.spine + tilt, head=tilt, lead_x=lead_x, lead_y=lead_y, rear_x=rear_x, rear_y=rear_y
    )
    if not body.feet_seen:
        return pose
    left, right = points[Joint.LEFT_ANKLE][1], points[Joint.RIGHT_ANKLE][1]
    floor = min(left, right)
    return pose._replace(
        hip_y=(STANCE.hip_y + 3) * clamp((hips[1] - floor) / STRAIGHT_LEG, 0.7, 1),
        lead_foot_y=ANKLE_CM + clamp(left - floor - 0.1) * SPINE_CM,
        rear_foot_y=ANKLE_CM + clamp(right - floor - 0.1) * SPINE_CM,
    )
