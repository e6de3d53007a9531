"""Whether a foot is planted, judged from its past readings alone."""

import math

from input.imu.reading import GRAVITY
from input.pose import Vec3

TURNING = 1.0  # rad/s, above which a foot is moving
PUSHED = 2.0  # m/s2 besides gravity, likewise
BELT_BEND = 0.3  # m, the radius on which a round platform swings a planted foot as the walker turns
SMOOTHING = 0.015  # s, of that acceleration, which a belt shakes
QUIET_SECONDS = 0.03  # before a quiet foot counts as planted
# A swinging foot can coast quietly for a moment. One that seems fast must be quiet for longer.
COASTING, COASTING_SECONDS = 0.8, 0.15  # m/s, s
LONGEST_SWING = 3.0  # s, after which the filter's own tilt and speed are not believed


class Stance:
    def __init__(self) -> None:
        self.planted = True
        self.seconds = 0.0  # for which it has been planted, or not
        self._quiet = QUIET_SECONDS
        self._push = (0.0, 0.0, 0.0)

    @property
    def adrift(self) -> bool:
        return not self.planted and self.seconds >= LONGEST_SWING

    def lose(self) -> None:
        self.planted, self.seconds, self._quiet = False, LONGEST_SWING, 0.0

    def update(
        self, turning: float, force: Vec3, speed: float, dt: float, belt: float = 0.0
    ) -> bool:
        """`force` is the accelerometer's reading in room axes, and `speed` is over the ground.

        `belt` is the ground's own speed.
        """
        share = dt / (SMOOTHING + dt)
        x, y, z = self._push
        x, y, z = self._push = (
            x + (force[0] - x) * share,
            y + (force[1] - y) * share,
            z + (force[2] - GRAVITY - z) * share,
        )
        adrift = self.adrift
        push = abs(math.hypot(x, y, z + GRAVITY) - GRAVITY) if adrift else math.hypot(x, y, z)
        pushed = max(PUSHED, belt**2 / BELT_BEND)
        self._quiet = self._quiet + dt if turning < TURNING and push < pushed else 0.0
        planted = self._quiet >= (COASTING_SECONDS if speed > COASTING else QUIET_SECONDS)
        self.seconds = self.seconds + dt if planted == self.planted else 0.0
        self.planted = planted
        return planted
