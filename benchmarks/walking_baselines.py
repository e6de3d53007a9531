"""The usual controllers of redirected walking, under the same limits and the same guided turn."""

import math
from collections.abc import Sequence

import numpy as np

from input.pose import Vec2, clamp, wrapped
from locomotion.walking.redirection import CURVATURE, ROTATION, TRANSLATION
from locomotion.walking.room import Floats, Room, Spot, walls_of, yaw_of
from locomotion.walking.steering import Gains
from locomotion.walking.stride import Stride

TURNING = math.radians(1.5)  # rad/s
MOST_ADDED = math.radians(30)  # rad/s, by a rotation gain
# The rad and m within which steering to the centre eases.
DAMPED_BEARING, DAMPED_DISTANCE = math.radians(45), 1.25


class SteerToCentre:
    """With a reset to the centre."""

    def __init__(self, room: Room) -> None:
        self._room = room

    def foresee(self, route: Sequence[Vec2]) -> None:
        """It looks no further than the room."""

    def work(self) -> None:
        """And plans nothing."""

    def goal(self, head: Spot) -> float:
        return yaw_of(-head.x, -head.y)

    def strength(self, head: Spot, bearing: float) -> float:
        aligned = math.sin(2 * min(abs(bearing), DAMPED_BEARING))
        return aligned * min(1.0, math.hypot(head.x, head.y) / DAMPED_DISTANCE)

    def translation(self, bearing: float) -> float:
        return 1.0

    def gains(self, stride: Stride, world: Spot, unfollowed: float) -> Gains:
        bearing = wrapped(self.goal(stride.head) - stride.course)
        strength = self.strength(stride.head, bearing)
        if stride.walked:
            return Gains(math.copysign(CURVATURE * strength, bearing), 1, self.translation(bearing))
        if abs(stride.turn_rate) < TURNING:
            return Gains()
        most = MOST_ADDED / abs(stride.turn_rate)
        added = clamp(ROTATION[stride.turn_rate * bearing < 0] - 1, -most, most)
        return Gains(rotation=1 + added * strength)

    def costs(self, head: Spot, yaws: Floats) -> Floats:
        return -np.cos(yaws - self.goal(head))


class PotentialField(SteerToCentre):
    """Each wall repels as the inverse of its distance. With a reset to the gradient."""

    def goal(self, head: Spot) -> float:
        x = y = 0.0
        for (ax, ay), (bx, by) in walls_of(self._room.outline):
            dx, dy = bx - ax, by - ay
            share = clamp(((head.x - ax) * dx + (head.y - ay) * dy) / (dx * dx + dy * dy), 0, 1)
            ox, oy = head.x - ax - dx * share, head.y - ay - dy * share
            x, y = x + ox / math.hypot(ox, oy) ** 3, y + oy / math.hypot(ox, oy) ** 3
        return yaw_of(x, y)

    def strength(self, head: Spot, bearing: float) -> float:
        return 1.0

    def translation(self, bearing: float) -> float:
        return TRANSLATION if abs(bearing) > math.pi / 2 else 1.0
