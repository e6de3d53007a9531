"""The safety net: at a wall, a turn on the spot that is one full turn in the world."""

import math

import numpy as np

from input.pose import clamp, wrapped
from locomotion.walking.room import Room, Spot, clearances
from locomotion.walking.steering import Steering
from locomotion.walking.stride import Stride

BRAKING = 3.0  # m/s2
LAST_GAP = 0.5  # of the margin: how far from the wall someone who lags should come to rest
SLACK = 0.015  # m inside the margin at which the turn is called for: more than a tick's step
CLOSING = 0.1  # m nearer the wall for each metre walked, at which someone who lags is stopped
LEAVING = 0.35  # m further from it for each metre, that a turn must leave them heading at
NEAR_ENOUGH = 0.05  # rad short of the goal at which the turn is over
WALKED_OFF = 0.6  # m beyond the margin at which it is no longer needed
_PROBE = 0.25  # m
_YAWS = np.linspace(0, math.tau, 96, endpoint=False)


def heading_for_a_wall(room: Room, stride: Stride, lag: float) -> bool:
    if not stride.walked:
        return False
    here = Spot(stride.head.x, stride.head.y, stride.course)
    gap = room.clearance(here)
    closing = (gap - room.clearance(here.ahead(SLACK))) / SLACK
    if not lag:
        return closing > 0 and gap < room.margin + SLACK
    speed = closing * stride.speed
    stopping = LAST_GAP * room.margin + speed * lag + speed**2 / (2 * BRAKING)
    return (closing > CLOSING or (closing > 0 and gap < stopping)) and gap < max(
        room.margin, stopping
    )


class GuidedTurn:
    """They turn the long way round, so that the world never turns more than twice as fast."""

    def __init__(self, room: Room, stride: Stride, steering: Steering) -> None:
        head = stride.head
        x, y = head.x - _PROBE * np.sin(_YAWS), head.y + _PROBE * np.cos(_YAWS)
        gap = room.clearance(head)
        leaving = (clearances(x, y, room.outline) - gap) / _PROBE
        fit = leaving >= min(LEAVING, leaving.max() - 0.05)
        costs = steering.costs(head, _YAWS) - 1e-4 * leaving
        short = wrapped(float(_YAWS[np.where(fit, costs, np.inf).argmin()]) - stride.course)
        self.side = -1 if short > 0 else 1  # 1 is anticlockwise
        self._real, self._added = math.tau - abs(short), abs(short)
        self._turned = 0.0
        self._room, self._clear = room, max(gap, room.margin) + WALKED_OFF
        self._head = head

    @property
    def left(self) -> float:
        """The rad that the walker has still to turn by."""
        return max(0.0, self._real - self._turned)

    @property
    def share(self) -> float:
        """How much of it is done, from 0 to 1."""
        return clamp(self._turned / (self._real - NEAR_ENOUGH), 0.0, 1.0)

    @property
    def over(self) -> bool:
        return self.share >= 1 or self._room.clearance(self._head) > self._clear

    def follow(self, stride: Stride) -> float:
        """The rad to turn the world by, for the newest sample."""
        before, self._head = self.share, stride.head
        self._turned += self.side * stride.turn
        if self._turned < -math.tau:  # All the way round the wrong way is back at the start.
            self._turned += math.tau
        return self.side * self._added * (self.share - before)
