"""Where the canvas hangs in a headset: in the room, upright, and never fixed to the face."""

import math
from typing import NamedTuple

from input.pose import Pose, Vec3, add, facing, lerp, turned, wrapped, yaw_pitch

DISTANCE = 1.5  # m
UNIT = 0.0016  # m to a unit of the canvas, which makes it 69 degrees wide
_DROP = 0.14  # m below the eyes, where they rest
_EASING = 4.0  # 1/s
_ARRIVED = 0.03  # rad, and m


class Slack(NamedTuple):
    """How far the head may turn and move before the canvas comes after it."""

    yaw: float
    metres: float


PANEL = Slack(math.radians(65), 0.8)
HUD = Slack(math.radians(22), 0.25)


class Hanging:
    def __init__(self) -> None:
        self._centre: Vec3 | None = None  # the eyes that it hangs before
        self._yaw = 0.0
        self._following = False

    def summon(self, head: Pose) -> None:
        """Hang it straight ahead, unless it is there already."""
        if self._beyond(head, HUD):
            self._centre, self._yaw = head.position, yaw_pitch(head.orientation)[0]
        self._following = False

    def update(self, dt: float, head: Pose, slack: Slack) -> Pose:
        if self._centre is None:
            self.summon(head)
        assert self._centre
        self._following = self._beyond(
            head, Slack(_ARRIVED, _ARRIVED) if self._following else slack
        )
        if self._following:
            share = 1 - math.exp(-_EASING * dt)
            self._centre = lerp(self._centre, head.position, share)
            self._yaw += wrapped(yaw_pitch(head.orientation)[0] - self._yaw) * share
        return Pose(add(self._centre, turned((0, DISTANCE, -_DROP), self._yaw)), facing(self._yaw))

    def _beyond(self, head: Pose, slack: Slack) -> bool:
        return (
            self._centre is None
            or abs(wrapped(yaw_pitch(head.orientation)[0] - self._yaw)) > slack.yaw
            or math.dist(head.position, self._centre) > slack.metres
        )
