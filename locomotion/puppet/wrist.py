"""Turns the puppet by the wrist, amplified so that the wrist's range is a full circle.

Only changes count, and none while the fingers walk, so that is when a wrist comes back.
"""

import math

from input.pose import clamp, wrapped

PLAY = math.radians(2.5)  # each way, within which a wrist can sway without turning anything
FASTEST = math.radians(600)  # rad/s, beyond which a change is a fault of the tracking
_SMOOTHING = 0.05  # s
_GAP, _SETTLE = 0.25, 0.15  # s without a sample, and s after it before the hand is believed


class Wrist:
    def __init__(self, reach: float) -> None:
        """`reach` is the wrist's whole range, in rad."""
        self.gain = math.tau / (reach - 2 * PLAY)
        self._t = self._found_at = -math.inf
        self._raw = self._lag = 0.0  # the yaw, and how far the smoothed yaw is behind it
        self._slack = 0.0  # how much of the play is taken up

    def forget(self) -> None:
        self._t = -math.inf

    def observe(self, t: float, yaw: float, walking: bool) -> float:
        """The rad to turn by."""
        dt, change = t - self._t, wrapped(yaw - self._raw)
        if dt <= 0:
            return 0.0
        self._t, self._raw = t, yaw
        self._found_at = t if dt > _GAP else self._found_at
        if t - self._found_at < _SETTLE or abs(change) > FASTEST * dt + PLAY or walking:
            self._lag = self._slack = 0.0
            return 0.0
        moved = (self._lag + change) * -math.expm1(-dt / _SMOOTHING)
        self._lag += change - moved
        pushed = self._slack + moved
        self._slack = clamp(pushed, -PLAY, PLAY)
        return (pushed - self._slack) * self.gain
