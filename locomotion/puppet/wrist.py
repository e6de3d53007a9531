"""Turns the puppet by the wrist, amplified so that the wrist's range is a full circle.

Only changes count, and none while the fingers walk, so that is when a wrist comes back.
"""

import math

from input.pose import clamp, wrapped

PLAY = math.radians(2.5)  # each way, within which a wrist can sway without turning anything
WALKING_PLAY = math.radians(7)  # likewise, for those who choose to steer while they walk
FASTEST = math.radians(600)  # rad/s, beyond which a change is a fault of the tracking
_SMOOTHING, _WALKING_SMOOTHING = 0.05, 0.16  # s
_GAP = 0.25  # s


class Wrist:
    def __init__(self, reach: float) -> None:
        """`reach` is the wrist's whole range, in rad."""
        self.gain = math.tau / (reach - 2 * PLAY)
        self._t = -math.inf
        self._raw = self._lag = 0.0  # the yaw, and how far the smoothed yaw is behind it
        self._slack = 0.0  # how much of the play is taken up

    def forget(self) -> None:
        self._t = -math.inf

    def observe(self, t: float, yaw: float, walking: bool, steering: bool = False) -> float:
        """The rad to turn by. `steering` lets a deliberate turn through while the fingers walk."""
        dt, change = t - self._t, wrapped(yaw - self._raw)
        if dt <= 0:
            return 0.0
        self._t, self._raw = t, yaw
        if dt > _GAP or abs(change) > FASTEST * dt + PLAY or (walking and not steering):
            self._lag = self._slack = 0.0
            return 0.0
        smoothing, play = (_WALKING_SMOOTHING, WALKING_PLAY) if walking else (_SMOOTHING, PLAY)
        moved = (self._lag + change) * -math.expm1(-dt / smoothing)
        self._lag += change - moved
        pushed = clamp(self._slack, -play, play) + moved
        self._slack = clamp(pushed, -play, play)
        return (pushed - self._slack) * self.gain
