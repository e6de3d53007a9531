"""The filter that keeps a belt's vibration out of a gyroscope's readings."""

import math

from input.pose import Vec3

CUT_OFF = 5.0  # Hz
_POLE = math.tau * CUT_OFF / math.sqrt(math.sqrt(2) - 1)  # rad/s of two stages that lose 3 dB there


class LowPass:
    """Second order and critically damped, so that it cannot ring, at any sample rate."""

    def __init__(self, first: Vec3) -> None:
        self._half = self._out = first

    def update(self, value: Vec3, dt: float) -> Vec3:
        share = 1 - math.exp(-_POLE * dt)
        (x, y, z), (a, b, c), (d, e, f) = value, self._half, self._out
        a, b, c = self._half = (a + (x - a) * share, b + (y - b) * share, c + (z - c) * share)
        self._out = (d + (a - d) * share, e + (b - e) * share, f + (c - f) * share)
        return self._out
