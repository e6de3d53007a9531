"""The orientation of the waist, a thigh or a shin, by vqf (Laidig and Seel 2023)."""

import math
import struct

import numpy as np

from input.imu.low_pass import LowPass
from input.imu.reading import Reading
from input.orientation import heading, levelling, yawed
from input.pose import ZERO, rotated, wrapped

PRIMING_SECONDS = 4.0  # which is longer than vqf takes to form its first averages
BIAS_SPREAD = math.radians(0.5)  # rad/s

_MOTION, _FIELD = struct.Struct("6d"), struct.Struct("3d")


class Limb:
    """Starts at rest with heading `yaw`. `still` is a mean reading, and `period` is in seconds."""

    def __init__(
        self, still: Reading, period: float, yaw: float, compass: bool, low_pass: bool
    ) -> None:
        from vqf import VQF

        self.accel = still.accel
        self._period = period
        self._low_pass = LowPass(still.gyro) if low_pass else None
        self._filter = VQF(period, restBiasEstEnabled=False)
        field = still.field if compass and still.field and any(still.field) else None
        self._compass = field is not None
        # vqf takes arrays, and filling one is many times quicker than making three.
        numbers = np.array((ZERO, still.accel, field or ZERO))
        self._rows, self._bytes = tuple(numbers[: 2 + self._compass]), numbers.data
        self._sensed = self._filter.getQuat9D if field else self._filter.getQuat6D
        if field:
            x, y, z = rotated(field, levelling(still.accel))
            self._filter.setMagRef(math.hypot(x, y, z), -math.atan2(z, math.hypot(x, y)))
        self._filter.updateBatch(
            *(np.tile(row, (round(PRIMING_SECONDS / period), 1)) for row in self._rows)
        )
        self._filter.setRestBiasEstEnabled(True)
        self._filter.setBiasEstimate(np.zeros(3), BIAS_SPREAD)
        sensed = self._sensed().tolist()
        self._offset = yaw - heading(sensed)  # from vqf's north to the room's
        self.orientation = yawed(sensed, self._offset)

    def update(self, reading: Reading, dt: float) -> None:
        """vqf's step is fixed, so a reading that follows lost ones stands in for them too."""
        gyro, self.accel, field = reading
        x, y, z = self._low_pass.update(gyro, dt) if self._low_pass else gyro
        steps = round(dt / self._period) or 1
        stretch = dt / (steps * self._period)
        _MOTION.pack_into(self._bytes, 0, x * stretch, y * stretch, z * stretch, *self.accel)
        if self._compass and field:
            _FIELD.pack_into(self._bytes, _MOTION.size, *field)
        for _ in range(steps):
            self._filter.update(*self._rows)
        self.orientation = yawed(self._sensed().tolist(), self._offset)

    def lean_to(self, yaw: float, share: float) -> None:
        """With no compass its heading drifts, so it is drawn this share of the way to `yaw`."""
        self._offset += share * wrapped(yaw - heading(self.orientation))
