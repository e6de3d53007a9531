"""Turns steps into a speed. A steady rhythm builds momentum, which carries on when it pauses."""

import math

from input.command import TICK
from input.finger_gait import SLOWEST, Stroke
from input.pose import clamp

TOP_SPEED = 4.5  # m/s
STRIDE = 0.95  # m for each step, however small the stroke
LENGTHENING = 0.3  # share by which full momentum lengthens it
FIRST_SPEED, FIRST_SECONDS = 1.2, 0.3  # m/s and s of a lone step
BUILDING = 0.25  # momentum for each step that keeps the rhythm
STEADY = 0.35  # share by which a step may be early or late and keep it
OVERDUE = 1.4  # intervals after a step at which the next is missed
COAST, FADE = 0.7, 0.35  # s at full momentum: at speed after that, and then slowing
QUICK_FADE = 0.12  # s of slowing with none
FLIGHT = 0.7  # s for which a jump keeps the speed up
LIFT_SECONDS = 0.2  # for which lifted fingers must stay up to brake, as a jump begins so too
_AVERAGING = 0.45  # of the way to each new interval


class Stride:
    def __init__(self) -> None:
        self.speed = 0.0  # m/s
        self.momentum = 0.0  # 0 to 1
        self.interval = SLOWEST  # s between steps, as it has lately been
        self._last = math.inf  # the last one
        self._cruise = 0.0
        self._until = self._flying_until = -math.inf
        self._lifted_at = math.inf

    def stop(self) -> None:
        self.speed = self.momentum = 0.0
        self._until = -math.inf

    def take(self, stroke: Stroke) -> None:
        t, after = stroke.t, stroke.after
        if stroke.leg is None:
            if self.speed:
                self._cruise = self.speed
                self._flying_until = t + FLIGHT
                self._carry(t)
            return
        paused = after > OVERDUE * self.interval > self._last  # or jumped, or a step was lost
        if after > SLOWEST or paused:
            if not self.speed:
                self._cruise, self.interval = FIRST_SPEED, math.inf
            elif not paused:
                self._cruise, self.interval = self.speed, math.inf
        else:
            self._keep_time(after)
        self._last = after
        self._carry(t)

    def _carry(self, t: float) -> None:
        due = OVERDUE * self.interval if self.interval <= SLOWEST else FIRST_SECONDS
        self._until = max(t + due + COAST * self.momentum, self._flying_until)

    def feel(self, t: float, lifted: bool) -> None:
        """Both fingers lifted, or trigger and grip let go, dig the heels in."""
        if not lifted or t < self._flying_until:
            self._lifted_at = math.inf
        elif t - (lifted_at := min(self._lifted_at, t)) > LIFT_SECONDS:
            self._until, self.momentum = -math.inf, 0.0
        else:
            self._lifted_at = lifted_at

    def tick(self, t: float) -> None:
        if t <= self._until:
            self.speed = self._cruise
            return
        fade = QUICK_FADE + (FADE - QUICK_FADE) * self.momentum
        self.speed = max(0.0, self.speed - self._cruise * TICK / fade)
        if not self.speed:
            self.momentum = 0.0

    def _keep_time(self, after: float) -> None:
        if self.interval > SLOWEST:
            self.interval = after
        steady = abs(after - self.interval) <= STEADY * self.interval
        self.momentum = clamp(self.momentum + (BUILDING if steady else -BUILDING), 0.0, 1.0)
        self.interval += (after - self.interval) * _AVERAGING
        stride = STRIDE * (1 + LENGTHENING * self.momentum)
        self._cruise = min(TOP_SPEED, stride / max(self.interval, TICK))
