"""Waits for a sensor to be still, since dead reckoning must start from rest."""

import math

from input.imu.low_pass import LowPass
from input.imu.reading import GRAVITY, Reading
from input.pose import ZERO, add, scaled

SECONDS = 0.5
TURNING = 0.3  # rad/s, which is more than a standing person sways
PUSHED = 3.0  # m/s2


class Settling:
    def __init__(self) -> None:
        self._smooth = LowPass(ZERO)
        self._seconds, self._count, self._fields = 0.0, 0, 0
        self._gyro = self._accel = self._field = ZERO  # sums

    @property
    def done(self) -> bool:
        return self._seconds >= SECONDS

    @property
    def period(self) -> float:
        return self._seconds / self._count

    @property
    def mean(self) -> Reading:
        share = 1 / self._count
        field = scaled(self._field, 1 / self._fields) if self._fields else None
        return Reading(scaled(self._gyro, share), scaled(self._accel, share), field)

    def update(self, reading: Reading, dt: float) -> None:
        turning = math.hypot(*self._smooth.update(reading.gyro, dt))
        if turning > TURNING or abs(math.hypot(*reading.accel) - GRAVITY) > PUSHED:
            self._seconds, self._count, self._fields = 0.0, 0, 0
            self._gyro = self._accel = self._field = ZERO
            return
        self._seconds += dt
        self._count += 1
        self._gyro, self._accel = add(self._gyro, reading.gyro), add(self._accel, reading.accel)
        if reading.field:
            self._field, self._fields = add(self._field, reading.field), self._fields + 1
