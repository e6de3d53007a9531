"""The safety net: at a wall, a turn on the spot that is one full turn in the world."""

import math

import numpy as np

from input.pose import clamp, wrapped
from locomotion.walking.room import Floats, Room, Spot, clearances, yaw_of
from locomotion.walking.steering import Steering
from locomotion.walking.stride import Stride

SLACK = 0.014  # m inside the margin at which the turn is called for: more than a tick's step
NEAR_ENOUGH = 0.05  # rad short of the goal at which the turn is over
WALKED_OFF = 0.6  # m beyond the margin at which it is no longer needed
LEAVING = 0.35  # m further from the wall for each metre walked, that a turn must leave them at

# For someone who lags.
BRAKING = 3.0  # m/s2
LAST_GAP = 0.8  # of the margin: how far from the wall they should come to rest
CRAMPED = 0.7  # of the margin: nearer than this, they are asked to step away as well
CLOSING = 0.1  # m nearer the wall for each metre walked, at which they are stopped in the margin
CREEP = 0.05  # m/s below which they have stopped of themselves
LURCH = 0.15  # m/s toward a wall that is no sway, so near it
LEAVING_SURELY = 0.8
LOOKING_AHEAD = math.radians(80)  # within which the view shows where they mean to go

_PROBE = 0.25  # m
_YAWS = np.linspace(0, math.tau, 96, endpoint=False)


def _stopping(speed: float, lag: float) -> float:
    return speed * lag + speed**2 / (2 * BRAKING) if lag else 0.0


def heading_for_a_wall(room: Room, stride: Stride, lag: float) -> bool:
    """Whether they must be stopped now. Whoever lags is stopped sooner, the faster they come."""
    if not (stride.walked or (lag and stride.speed > LURCH)):
        return False
    course = stride.course if stride.walked else yaw_of(*stride.velocity)
    here = stride.head._replace(yaw=course)
    gap = room.clearance(here)
    closing = (gap - room.clearance(here.ahead(SLACK))) / SLACK
    if not lag:
        return closing > 0 and gap < room.margin + SLACK
    if not stride.walked:
        return closing * stride.speed > LURCH and gap < room.margin
    if closing > CLOSING and stride.speed > CREEP and gap < room.margin:
        return True
    # A slanting approach, or one into a corner, is judged where it would end.
    end = room.clearance(here.ahead(_stopping(stride.speed, lag)))
    return end < min(gap, LAST_GAP * room.margin)


class GuidedTurn:
    """They turn the long way round, so that the world never turns more than twice as fast."""

    def __init__(
        self, room: Room, stride: Stride, steering: Steering, lag: float, unfollowed: float
    ) -> None:
        """`unfollowed` is the bend that the walker has been shown and has yet to turn by."""
        meant, head = stride.course, stride.head
        rest = head._replace(yaw=meant).ahead(_stopping(stride.speed, lag))
        if lag and abs(wrapped(head.yaw - meant)) < LOOKING_AHEAD:
            meant = head.yaw + clamp(stride.turn_rate * lag + unfollowed / 2, -0.8, 0.8)
        short = wrapped(_way_out(room, rest, steering, LEAVING_SURELY if lag else LEAVING) - meant)
        self.side = -1 if short > 0 else 1  # 1 is anticlockwise
        self._real, self._added = math.tau - abs(short), abs(short)
        self._turned = 0.0
        self._room, self._clear = room, max(room.clearance(head), room.margin) + WALKED_OFF
        self._head, self._cramped = head, CRAMPED * room.margin if lag else -math.inf

    @property
    def left(self) -> float:
        """The rad that the walker has still to turn by."""
        return max(0.0, self._real - self._turned)

    @property
    def share(self) -> float:
        """How much of it is done, from 0 to 1."""
        return clamp(self._turned / (self._real - NEAR_ENOUGH), 0.0, 1.0)

    @property
    def step(self) -> float | None:
        """After the turn, the way to step if they are still too near, in rad from their gaze."""
        if self.share < 1:
            return None
        return wrapped(float(_YAWS[_leaving(self._room, self._head).argmax()]) - self._head.yaw)

    @property
    def over(self) -> bool:
        return self._room.clearance(self._head) > (
            self._cramped if self.share >= 1 else self._clear
        )

    def follow(self, stride: Stride) -> float:
        """The rad to turn the world by, for the newest sample."""
        before, self._head = self.share, stride.head
        self._turned += self.side * stride.turn * (before < 1)
        if self._turned < -math.tau:  # All the way round the wrong way is back at the start.
            self._turned += math.tau
        return self.side * self._added * (self.share - before)


def _leaving(room: Room, spot: Spot) -> Floats:
    """For each of `_YAWS`, the metres gained from the nearest wall in a metre."""
    x, y = spot.x - _PROBE * np.sin(_YAWS), spot.y + _PROBE * np.cos(_YAWS)
    return (clearances(x, y, room.outline) - room.clearance(spot)) / _PROBE


def _way_out(room: Room, spot: Spot, steering: Steering, least: float) -> float:
    """The best yaw of those that leave every near wall, or in a corner of those that do it best."""
    leaving = _leaving(room, spot)
    fit = leaving >= min(least, leaving.max() - 0.05)
    costs = steering.costs(spot, _YAWS) - 1e-4 * leaving
    return float(_YAWS[np.where(fit, costs, np.inf).argmin()])
