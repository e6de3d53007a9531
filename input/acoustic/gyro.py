"""The gyroscope on the head: what a driver feeds, and what the tracker asks of it."""

import math
import threading
from bisect import bisect_left, bisect_right
from pathlib import Path

import numpy as np

from input.acoustic.signal import Floats
from input.errors import BadInputError
from input.pose import Vec3
from input.table import Table

LONGEST_GAP = 0.06  # s between samples, beyond which sound alone carries the orientation
LOOK_AHEAD = 0.02  # s, which is within the sound that the same pose is made from
FASTEST = 35.0  # rad/s, where gyroscopes saturate
KEPT = 4_000  # samples

_DEGREES = ("deg/s", "°/s", "dps", "deg/sec", "degrees/s")
GYRO_UNITS = {"rad/s": 1.0, "rad/sec": 1.0} | dict.fromkeys(_DEGREES, math.pi / 180)
GYRO_NAMES = [[f"{stem}_{axis}" for axis in "xyz"] for stem in ("gyro", "gyroscope", "gyr")]


class Gyro:
    """Rates in rad/s about the head's own axes. Any thread may `feed` it."""

    def __init__(self) -> None:
        self.origin = 0.0  # the time, on the feeder's clock, of the sound's first sample
        self._times: list[float] = []
        self._rates: list[Vec3] = []
        self._guard = threading.Lock()

    def feed(self, t: float, rate: Vec3) -> None:
        """Samples that are out of order, lost or saturated are dropped."""
        with self._guard:
            in_order = t > self._times[-1] if self._times else math.isfinite(t)
            if in_order and math.hypot(*rate) < FASTEST:
                self._times.append(t)
                self._rates.append(rate)
            if len(self._times) > 2 * KEPT:
                del self._times[:KEPT], self._rates[:KEPT]

    def over(self, start: float, end: float) -> tuple[Floats, Floats] | None:
        """The mean rate between two times of the sound, and the rate at the second, if known."""
        start, end = start + self.origin, end + self.origin
        with self._guard:
            first = bisect_right(self._times, start) - 1
            last = min(
                bisect_left(self._times, end) + 1, bisect_right(self._times, end + LOOK_AHEAD)
            )
            if first < 0:
                return None
            times, rates = self._times[first:last], self._rates[first:last]
        if max(b - a for a, b in zip(times, [*times[1:], end], strict=True)) > LONGEST_GAP:
            return None
        moments = start + (end - start) * _SHARES
        values = np.array([np.interp(moments, times, axis) for axis in zip(*rates, strict=True)])
        return values[:, :-1].mean(axis=1), values[:, -1]


_SHARES = np.append((np.arange(8) + 0.5) / 8, 1.0)


def read_gyro(path: Path) -> list[tuple[float, Vec3]]:
    example = "t, gyro_x, gyro_y, gyro_z"
    table = Table(path, {name: GYRO_UNITS for names in GYRO_NAMES for name in names}, example)
    names = next((each for each in GYRO_NAMES if set(each) <= set(table.columns)), None)
    if not names:
        raise BadInputError(f"{path} lacks one of the gyroscope's axes. It needs {example}.")
    samples = []
    for t, row in table.rows():
        x, y, z = (table.number(row, name) for name in names)
        if math.isfinite(t + x + y + z):
            samples.append((t, (x, y, z)))
    if not samples:
        raise BadInputError(f"{path} has a header, but no samples.")
    if sum(math.hypot(*rate) >= FASTEST for _, rate in samples) > 0.02 * len(samples):
        raise BadInputError(f"{path} turns too fast for rad/s. Name the unit: gyro_x (deg/s).")
    return sorted(samples, key=lambda sample: sample[0])
