"""The shape and limits of a treadmill, which its controller and its drivers both need.

The room's origin is the middle of the deck. A *drive* is the walk that the motors cancel, in m/s:
(right, forward) on a belt, and (0, outward) on a round platform, which has one speed.
"""

import math
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from input.pose import Vec2

STILL: Vec2 = (0.0, 0.0)
HUB = 0.08  # m from the middle of a round platform, within which its rollers cancel each other
STALL_SECONDS = 0.25  # with no order, after which a belt must stop


class Kind(StrEnum):
    ROUND = "round"
    TWO_AXIS = "two-axis"
    ONE_AXIS = "one-axis"


@dataclass(frozen=True, slots=True)
class Deck:
    kind: Kind = Kind.ROUND
    reach: Vec2 = (1.97, 1.97)  # m from the middle to the side, and to the end
    top_speed: float = 2.0  # m/s
    acceleration: float = 1.0  # m/s2

    def allowed(self, drive: Vec2) -> Vec2:
        """The nearest drive that the motors can give."""
        right, forward = drive
        right = right if self.kind is Kind.TWO_AXIS else 0.0
        forward = max(0.0, forward) if self.kind is Kind.ROUND else forward
        return toward(STILL, (right, forward), self.top_speed)

    def surface(self, drive: Vec2, at: Vec2) -> Vec2:
        """The velocity of the floor under someone who is `at` a place, in room axes."""
        if self.kind is not Kind.ROUND:
            return (0.0 - drive[0], 0.0 - drive[1])
        inward = drive[1] / max(HUB, math.hypot(*at))
        return (0.0 - at[0] * inward, 0.0 - at[1] * inward)

    def clearance(self, at: Vec2) -> Vec2:
        """Metres to the side and to the end, negative beyond them. A round one has only an end."""
        if self.kind is Kind.ROUND:
            return (math.inf, self.reach[1] - math.hypot(*at))
        return (self.reach[0] - abs(at[0]), self.reach[1] - abs(at[1]))


class Reading(NamedTuple):
    """What the motors say of themselves."""

    drive: Vec2 = STILL  # as measured
    armed: bool = False  # whether it would obey `run`
    fault: str | None = None  # why it cannot be armed, and the remedy


def toward(start: Vec2, goal: Vec2, most: float) -> Vec2:
    """`start`, moved toward `goal` by at most `most`."""
    gap = math.dist(start, goal)
    if gap <= most:
        return goal
    share = most / gap
    return (start[0] + (goal[0] - start[0]) * share, start[1] + (goal[1] - start[1]) * share)
