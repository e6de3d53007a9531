"""Dead reckoning of one foot: a 15-state error Kalman filter with zero-velocity updates.

The errors are those of attitude, gyroscope bias, position, velocity and accelerometer bias, in that
order. Readings are integrated as they come; the covariance moves on less often, which is cheaper
and makes the tuning the same at any sample rate.
"""

import math

import numpy as np
from numpy.typing import NDArray

from input.imu.low_pass import LowPass
from input.imu.reading import GRAVITY, Reading
from input.imu.stance import Stance
from input.orientation import from_vector, heading, levelling, normalised, rows_of, times, yawed
from input.pose import ZERO, Vec2, Vec3, add, composed, sub, turned, wrapped

STEP_SECONDS = 0.014  # at least, between steps of the covariance

# Standard deviations at the start.
TILT, GYRO_BIAS, ACCEL_BIAS = 0.03, 0.005, 0.05  # rad, rad/s, m/s2
# What each error gains in a second.
ANGLE_WALK, SPEED_WALK = 0.001, 0.02  # rad, m/s
GYRO_BIAS_WALK, ACCEL_BIAS_WALK = 1e-4, 1e-3  # rad/s, m/s2
TURN_ERROR = 0.002  # rad more, for each rad/s
JOLT_ERROR = 0.5  # share of the velocity that a jump between two readings leaves in doubt
# Of the measurements.
PLANTED_SPEED, ROLL_RADIUS = 0.02, 0.12  # m/s; and m, since a planted foot still rolls
FLOOR = 0.005  # m
RESTING_RATE = 0.02  # rad/s
HEADING = 0.25  # rad between a foot that lands and the body

REST_SECONDS, REST_TURNING = 0.7, 0.05  # s and rad/s of a foot so still that its rate is bias
LEAST_STAIR = 0.08  # m. A foot that lands nearer than this to its last height is on the same floor.

_ATTITUDE, _GYRO, _POSITION, _VELOCITY, _ACCEL = (slice(at, at + 3) for at in range(0, 15, 3))
_YAW, _HEIGHT = 2, 8
# The cells that change, of the transition and of the noise, in the order that `_spread` lists them.
_CELLS = np.ravel_multi_index(
    np.transpose(
        [(0, row, column) for row in (0, 1, 2) for column in (3, 4, 5)]
        + [(0, row, column) for row in (9, 10, 11) for column in (12, 13, 14)]
        + [(0, 9, 1), (0, 9, 2), (0, 10, 0), (0, 10, 2), (0, 11, 0), (0, 11, 1)]
        + [(0, 6, 9), (0, 7, 10), (0, 8, 11)]
        + [(1, first + axis, first + axis) for axis in range(3) for first in (0, 3, 9, 12)]
    ).tolist(),
    (2, 15, 15),
)


def _first_covariance() -> NDArray[np.float64]:
    spreads = (TILT, TILT, 0.0, *np.repeat((GYRO_BIAS, 0.0, PLANTED_SPEED, ACCEL_BIAS), 3))
    return np.diag(np.square(spreads))


class FootFilter:
    """Starts at rest, at `position` and with heading `yaw`.

    A foot is held to the floor on which it started. With `stairs`, a clear rise or fall starts a
    new floor; with `level` off, heights are left to the sensor.
    """

    def __init__(
        self,
        first: Reading,
        position: Vec3 = ZERO,
        yaw: float = 0.0,
        *,
        stairs: bool = False,
        level: bool = True,
        low_pass: bool = False,
    ) -> None:
        self.position, self.velocity = position, ZERO
        self.orientation = yawed(levelling(first.accel), yaw)
        self.stance = Stance()
        self.gyro_bias = self.accel_bias = ZERO
        self._stairs, self._level, self._floor = stairs, level, position[2]
        self._low_pass = LowPass(first.gyro) if low_pass else None
        self._last = first
        self._covariance = _first_covariance()
        self._model = np.array((np.eye(15), np.zeros((15, 15))))
        self._transition, self._noise = self._model
        # Since the last step of the covariance:
        self._elapsed = self._angle_doubt = self._speed_doubt = 0.0
        self._gained = ZERO  # m/s, with gravity's share
        self._rested = REST_SECONDS

    def update(self, reading: Reading, dt: float, ground: Vec2 = (0.0, 0.0)) -> None:
        """`ground` is the velocity of the belt, at which a planted foot moves."""
        position, stance = self.position, self.stance
        was_planted, swung, adrift = stance.planted, stance.seconds, stance.adrift
        force, turning = self._integrate(reading, dt)
        if adrift:  # Unchecked, dead reckoning would soon leave the room.
            self.position, self.velocity = position, (*ground, 0.0)
        if self._low_pass:
            turning = math.dist(self._low_pass.update(reading.gyro, dt), self.gyro_bias)
        slip = sub((*ground, 0.0), self.velocity)
        planted = stance.update(turning, force, math.hypot(*slip), dt, math.hypot(*ground))
        self._rested = self._rested + dt if planted and turning < REST_TURNING else 0.0
        if planted and adrift:
            self._level_again(force)
        if self._elapsed >= STEP_SECONDS or planted != was_planted:
            self._spread()
            if planted:
                self._plant(slip, turning, 0.0 if was_planted else swung)
            elif was_planted:  # Where it stood is settled, and no later stride may move that.
                self._covariance[_POSITION] = self._covariance[:, _POSITION] = 0.0

    def resume(self, reading: Reading) -> None:
        """After a break in the readings, in which the foot may have done anything."""
        self._last = reading
        self.stance.lose()

    def rest(self, rate: Vec3, spread: float = RESTING_RATE) -> None:
        """The gyroscope read `rate` while the foot did not turn."""
        self._correct(self._vector(_GYRO, sub(rate, self.gyro_bias), spread))

    def head(self, yaw: float) -> None:
        """Weak evidence that the foot points this way."""
        self._correct(self._scalar(_YAW, wrapped(yaw - heading(self.orientation)), HEADING))

    def nudge(self, shift: Vec3, turn: float) -> None:
        """Move the foot, and turn its course, for reasons that the filter does not know of."""
        self.position = add(self.position, shift)
        self.orientation = yawed(self.orientation, turn)
        self.velocity = turned(self.velocity, turn)

    def _integrate(self, reading: Reading, dt: float) -> tuple[Vec3, float]:
        """Returns the force in room axes, and the rate of turn."""
        last, self._last = self._last, reading
        (gx, gy, gz), (hx, hy, hz), (bx, by, bz) = reading.gyro, last.gyro, self.gyro_bias
        x, y, z = (gx + hx) / 2 - bx, (gy + hy) / 2 - by, (gz + hz) / 2 - bz
        half = from_vector(x * dt / 2, y * dt / 2, z * dt / 2)
        midway = composed(self.orientation, half)
        self.orientation = composed(midway, half)
        self._rows = rows_of(midway)
        (ax, ay, az), (lx, ly, lz), (bx, by, bz) = reading.accel, last.accel, self.accel_bias
        force = times(self._rows, ((ax + lx) / 2 - bx, (ay + ly) / 2 - by, (az + lz) / 2 - bz))
        (fx, fy, fz), (u, v, w), (px, py, pz) = force, self.velocity, self.position
        du, dv, dw = fx * dt, fy * dt, (fz - GRAVITY) * dt
        self.velocity = (u + du, v + dv, w + dw)
        self.position = (px + (u + du / 2) * dt, py + (v + dv / 2) * dt, pz + (w + dw / 2) * dt)
        turning = math.hypot(x, y, z)
        self._gained = add(self._gained, force, dt)
        self._elapsed += dt
        self._angle_doubt += (ANGLE_WALK**2 + (TURN_ERROR * turning) ** 2) * dt
        jolt = JOLT_ERROR * math.dist(reading.accel, last.accel) * dt
        self._speed_doubt += SPEED_WALK**2 * dt + jolt * jolt
        return force, turning

    def _level_again(self, force: Vec3) -> None:
        """After so long with no stance, the errors may be beyond what a linear filter can mend."""
        self.orientation = composed(levelling(force), self.orientation)
        self._covariance, self._gained = _first_covariance(), ZERO
        self._elapsed = self._angle_doubt = self._speed_doubt = 0.0

    def _spread(self) -> None:
        dt, (x, y, z), transition = self._elapsed, self._gained, self._transition
        turn = [-dt * cell for row in self._rows for cell in row]
        gyro, accel = GYRO_BIAS_WALK**2 * dt, ACCEL_BIAS_WALK**2 * dt
        doubts = (self._angle_doubt, gyro, self._speed_doubt, accel) * 3
        self._model.put(_CELLS, (*turn, *turn, z, -y, -z, x, y, -x, dt, dt, dt, *doubts))
        self._covariance = transition.dot(self._covariance).dot(transition.T) + self._noise
        self._elapsed = self._angle_doubt = self._speed_doubt = 0.0
        self._gained = ZERO

    def _plant(self, slip: Vec3, turning: float, swung: float) -> None:
        """`swung` is how long the swing lasted, if it has just ended."""
        if swung:
            self._covariance[_HEIGHT, _HEIGHT] += (LEAST_STAIR / 2 * min(swung, 1.0)) ** 2
        self._correct(self._vector(_VELOCITY, slip, PLANTED_SPEED + ROLL_RADIUS * turning))
        if self._rested > REST_SECONDS:
            self.rest(self._last.gyro)
        if swung and self._level:
            rise = self.position[2] - self._floor
            if self._stairs and abs(rise) > LEAST_STAIR:
                self._floor += rise
            else:
                self._correct(self._scalar(_HEIGHT, -rise, FLOOR))

    def _vector(self, states: slice, surprise: Vec3, spread: float) -> NDArray[np.float64]:
        """Measures three errors directly. Returns the estimate of all fifteen."""
        shared = self._covariance[states]
        (a, b, c), (_, d, e), (_, _, f) = shared[:, states].tolist()
        a, d, f = a + spread**2, d + spread**2, f + spread**2
        p, q, r = d * f - e * e, c * e - b * f, b * e - c * d
        s, t, u = a * f - c * c, b * c - a * e, a * d - b * b
        inverse = np.array(((p, q, r), (q, s, t), (r, t, u))) / (a * p + b * q + c * r)
        gain = inverse.dot(shared)
        left = self._covariance - shared.T.dot(gain)
        self._covariance = (left + left.T) / 2
        error: NDArray[np.float64] = np.dot(surprise, gain)
        return error

    def _scalar(self, state: int, surprise: float, spread: float) -> NDArray[np.float64]:
        shared = self._covariance[state]
        gain: NDArray[np.float64] = shared / (shared[state] + spread**2)
        self._covariance = self._covariance - np.outer(shared, gain)
        return gain * surprise

    def _correct(self, errors: NDArray[np.float64]) -> None:
        error = errors.tolist()
        self.orientation = normalised(composed(from_vector(*error[_ATTITUDE]), self.orientation))
        self.gyro_bias = add(self.gyro_bias, error[_GYRO])
        self.position = add(self.position, error[_POSITION])
        self.velocity = add(self.velocity, error[_VELOCITY])
        self.accel_bias = add(self.accel_bias, error[_ACCEL])
