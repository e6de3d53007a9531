"""Tells walking from swaying by the head alone, and which way the walk goes."""

import math

from input.pose import wrapped
from locomotion.walking.room import Spot, yaw_of

SWAY = 0.12  # m that a head can move about before that counts as walking
STRIDING = 0.6  # m/s above which it is walking at once
LEAP = (0.3, 8.0)  # m and m/s beyond which a step is a fault of tracking
LAPSE = 0.5  # s without a sample, after which the next is no step


class Stride:
    """Each field is of the last sample. `smoothing` is in seconds, and 0 for a perfect sensor."""

    def __init__(self, t: float, head: Spot, smoothing: float) -> None:
        self.t, self.head, self._smoothing = t, head, smoothing
        self.seconds = 0.0
        self.step = self.velocity = (0.0, 0.0)  # m and m/s
        self.turn = self.turn_rate = 0.0  # rad and rad/s
        self.walked = 0.0  # m of progress, which is none in a sway
        self.course = head.yaw  # the way of the walk, or of the view while they stand
        self._tether = (head.x, head.y)  # dragged behind the head

    @property
    def speed(self) -> float:
        return math.hypot(*self.velocity)

    def follows(self, t: float, head: Spot) -> bool:
        """Whether that sample can be the next of this walk."""
        length = math.hypot(head.x - self.head.x, head.y - self.head.y)
        return 0 < t - self.t <= LAPSE and length <= max(LEAP[0], LEAP[1] * (t - self.t))

    def settle(self) -> None:
        """Forget which way they came: this is where they stand."""
        self._tether = (self.head.x, self.head.y)

    def observe(self, t: float, head: Spot) -> None:
        self.seconds = dt = t - self.t
        self.step = dx, dy = (head.x - self.head.x, head.y - self.head.y)
        self.turn = wrapped(head.yaw - self.head.yaw)
        self.t, self.head = t, head
        share = eased(dt, self._smoothing)
        vx, vy = self.velocity
        self.velocity = vx, vy = (vx + (dx / dt - vx) * share, vy + (dy / dt - vy) * share)
        self.turn_rate += (self.turn / dt - self.turn_rate) * share

        ox, oy = head.x - self._tether[0], head.y - self._tether[1]
        length = math.hypot(ox, oy)
        dragged = max(0.0, length - SWAY - 1e-9)
        if (speed := self.speed) > STRIDING:
            self.walked, self.course = max(0.0, (dx * vx + dy * vy) / speed), yaw_of(vx, vy)
            self._tether = Spot(head.x, head.y, self.course).ahead(-min(length, SWAY))[:2]
        elif dragged:
            self.walked, self.course = dragged, yaw_of(ox, oy)
            self._tether = Spot(head.x, head.y, self.course).ahead(-SWAY)[:2]
        else:
            self.walked, self.course = 0.0, head.yaw


def eased(amount: float, scale: float) -> float:
    """The share of the way that a first-order lag goes in `amount`, of seconds or of metres."""
    return 1 - math.exp(-amount / scale) if scale else 1.0
