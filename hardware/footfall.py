"""One foot of the simulated person: it rolls off its ball, swings, and lands on its heel."""

import math
from typing import NamedTuple

from input.pose import Pose, Vec3, add, clamp, facing, lerp, rotated, sub, turned, wrapped

# Metres, for someone of the standard height.
ANKLE = 0.07  # above the sole
BALL, HEEL = 0.13, -0.05  # ahead of the ankle

AIMING = 25.0  # 1/s at which a foot that has just left the ground takes a new goal


class Footfall(NamedTuple):
    """The shape of one swing. Times are in steps from when the heel rises."""

    leaves: float
    lands: float
    flat: float
    lift: float  # m
    toes_down: float  # rad, soon after it leaves
    toes_up: float  # rad, as it lands


class Foot:
    """Places are on the ground, under the ankle of a flat foot."""

    def __init__(self, place: Vec3, size: float) -> None:
        self.place, self.yaw = place, 0.0  # where it stands, or is to land
        self.fall: Footfall | None = None
        self.steps = 0.0  # since the heel rose
        self._from, self._size = (place, 0.0), size

    def lift(self, fall: Footfall, steps: float) -> None:
        self.fall, self.steps, self._from = fall, steps, (self.place, self.yaw)

    def advance(self, steps: float, goal: Vec3, yaw: float, dt: float) -> None:
        """The nearer it is to landing, the less it can change its mind."""
        if not self.fall:
            return
        self.steps += steps
        share = min(1.0, AIMING * dt * (1 - self._flown(self.fall)) ** 2)
        self.place = lerp(self.place, goal, share)
        self.yaw += wrapped(yaw - self.yaw) * share
        if self.steps >= self.fall.flat:
            self.fall = None

    def ankle(self) -> Pose:
        fall, height = self.fall, ANKLE * self._size
        if not fall:
            return Pose(add(self.place, (0.0, 0.0, height)), facing(self.yaw))
        flown = self._flown(fall)
        gone, (start, start_yaw) = _eased(flown), self._from
        yaw = start_yaw + (self.yaw - start_yaw) * gone
        turn = facing(yaw, self._pitch(fall))
        pivot = (BALL + (HEEL - BALL) * _eased(2 * flown - 1)) * self._size
        lift = fall.lift * math.sin(math.pi * flown) ** 2
        on_pivot = add(lerp(start, self.place, gone), turned((0.0, pivot, lift), yaw))
        return Pose(sub(on_pivot, rotated((0.0, pivot, -height), turn)), turn)

    def _flown(self, fall: Footfall) -> float:
        return clamp((self.steps - fall.leaves) / (fall.lands - fall.leaves), 0.0, 1.0)

    def _pitch(self, fall: Footfall) -> float:
        air = fall.lands - fall.leaves
        lowest, highest = fall.leaves + 0.15 * air, fall.lands - 0.05 * air
        return (
            -fall.toes_down * _eased(self.steps / lowest)
            + (fall.toes_down + fall.toes_up) * _eased((self.steps - lowest) / (highest - lowest))
            - fall.toes_up * _eased((self.steps - highest) / (fall.flat - highest))
        )


def _eased(share: float) -> float:
    """From 0 to 1 with the least jerk."""
    share = clamp(share, 0.0, 1.0)
    return share**3 * (10 + share * (6 * share - 15))
