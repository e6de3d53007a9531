"""The orientation of the waist, a thigh or a shin, by vqf (Laidig and Seel 2023)."""

import math

import numpy as np

from input.imu.low_pass import LowPass
from input.imu.reading import Reading
from input.imu.rotation import heading, levelling
from input.pose import Quat, composed, facing, rotated, wrapped

PRIMING_SECONDS = 4.0  # which is longer than vqf takes to form its first averages
BIAS_SPREAD = math.radians(0.5)  # rad/s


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
        self._gyro, self._accel, self._field = np.zeros(3), np.array(still.accel), np.zeros(3)
        if field:
            self._field[:] = field
            x, y, z = rotated(field, levelling(still.accel))
            self._filter.setMagRef(math.hypot(x, y, z), -math.atan2(z, math.hypot(x, y)))
        sensed = (self._gyro, self._accel, self._field)[: 2 + self._compass]
        self._filter.updateBatch(
            *(np.tile(n, (round(PRIMING_SECONDS / period), 1)) for n in sensed)
        )
        self._filter.setRestBiasEstEnabled(True)
        self._filter.setBiasEstimate(np.zeros(3), BIAS_SPREAD)
        self._offset = yaw - heading(self._sensed())  # from vqf's north to the room's
        self.orientation = composed(facing(self._offset), self._sensed())

    def update(self, reading: Reading, dt: float) -> None:
        """vqf's step is fixed, so a reading that follows lost ones stands in for them too."""
        gyro = self._low_pass.update(reading.gyro, dt) if self._low_pass else reading.gyro
        steps = max(1, round(dt / self._period))
        stretch = dt / (steps * self._period)
        self._gyro[:] = (gyro[0] * stretch, gyro[1] * stretch, gyro[2] * stretch)
        self._accel[:] = self.accel = reading.accel
        if self._compass and reading.field:
            self._field[:] = reading.field
        for _ in range(steps):
            self._step()
        self.orientation = composed(facing(self._offset), self._sensed())

    def lean_to(self, yaw: float, share: float) -> None:
        """With no compass its heading drifts, so it is drawn this share of the way to `yaw`."""
        self._offset += share * wrapped(yaw - heading(self.orientation))

    def _step(self) -> None:
        self._filter.update(self._gyro, self._accel, self._field if self._compass else None)

    def _sensed(self) -> Quat:
        sensed = self._filter.getQuat9D() if self._compass else self._filter.getQuat6D()
        w, x, y, z = sensed.tolist()
        return (w, x, y, z)
