"""The head's motion, and what is unknown of the rig, as an error-state Kalman filter."""

from typing import NamedTuple

import numpy as np

from input.acoustic.fix import HEIGHT_SPREAD, RANGE_SPREAD, Fix
from input.acoustic.layout import Layout, turn
from input.acoustic.signal import CHANNELS, PERIOD, RATE, Floats, speed_of_sound

# The state. Turn and spin are about the room's axes. The stretch is the share by which sound is
# slower than the layout says. A slip is one speaker's range error: from a tape measure, say.
PLACE, VELOCITY, TURN, SPIN, GYRO_BIAS = (slice(first, first + 3) for first in range(0, 15, 3))
DELAY, STRETCH, SLIPS, SIZE = 15, 16, slice(17, 21), 21

AGILITY = 0.3  # m2/s3, the spectral density of the head's acceleration
TURN_AGILITY = (2.0, 2.0, 5.0)  # rad2/s3
# While corrections keep pushing one way, the filter loosens: by that acceleration, for this long.
HASTE_SECONDS, HASTE_MEMORY = 0.05, 0.3
GYRO_NOISE, GYRO_DRIFT = 0.004, 0.001  # rad and rad/s, after a second
GYRO_SCALE, GYRO_TIMING = 0.04, 0.004  # its error as a share of the turn, and in s
SLIP, SLIP_SECONDS = 0.0015, 0.5  # m
DELAY_DRIFT, STRETCH_DRIFT = 1e-4, 1e-5  # after a second
START_SPEED, START_SPIN, START_BIAS, START_TURN = 0.15, 1.0, 0.03, 0.15  # m/s, rad/s, rad/s, rad

_OF_SPEAKER = np.repeat(np.eye(CHANNELS), CHANNELS, axis=0)
_AXES = np.arange(3)


class Timing(NamedTuple):
    """What is known of the delay, in metres of sound, and the stretch."""

    mean: Floats
    covariance: Floats


class Kalman:
    def __init__(self, layout: Layout, fix: Fix, speeds: Floats, timing: Timing) -> None:
        self._layout, self.rotation = layout, fix.rotation
        self._drifts = bool(timing.covariance.any())
        self.state, self._pushes = np.zeros(SIZE), np.zeros(SIZE)
        self.state[PLACE], self.state[DELAY : STRETCH + 1] = fix.position, timing.mean
        spreads = np.zeros(SIZE)
        spreads[PLACE], spreads[VELOCITY], spreads[TURN] = HEIGHT_SPREAD, START_SPEED, START_TURN
        spreads[SPIN], spreads[GYRO_BIAS], spreads[SLIPS] = START_SPIN, START_BIAS, SLIP
        self.covariance = np.diag(spreads**2)
        self.covariance[DELAY : STRETCH + 1, DELAY : STRETCH + 1] = timing.covariance
        ranges, slopes, _ = self.expected()
        ways = slopes[::CHANNELS, PLACE][fix.speakers]
        normal = ways.T @ ways + np.diag((0.005, 0.005, 0.1))  # People seldom rise or sink fast.
        self.state[VELOCITY] = np.linalg.solve(normal, ways.T @ speeds[fix.speakers])
        variances = np.where(fix.agreeing, RANGE_SPREAD**2, 1e6)
        self.correct(self.gain(slopes, variances), slopes, fix.ranges - ranges)

    @property
    def timing(self) -> Timing:
        both = slice(DELAY, STRETCH + 1)
        return Timing(self.state[both].copy(), self.covariance[both, both].copy())

    @property
    def delay(self) -> float:
        """The interface's, in seconds, and less than a period."""
        samples = self.state[DELAY] / self._layout.sample
        return float((samples + PERIOD / 16) % PERIOD - PERIOD / 16) / RATE

    @property
    def temperature(self) -> tuple[float, float]:
        """The air's, in degrees Celsius, and its standard deviation."""
        degrees = self._layout.sample * RATE / (speed_of_sound(1) - speed_of_sound(0))
        doubt = degrees * float(self.covariance[STRETCH, STRETCH]) ** 0.5
        return self._layout.temperature_c - degrees * float(self.state[STRETCH]), doubt

    @property
    def twist(self) -> float:
        """The turn, in radians, that each correction has lately made."""
        return float(np.linalg.norm(self._pushes[TURN]))

    @property
    def spread(self) -> float:
        """Of the position, in metres."""
        return float(self.covariance[PLACE, PLACE].trace() ** 0.5)

    def predict(self, dt: float, gyro: tuple[Floats, Floats] | None) -> None:
        """`gyro` is its mean rate over `dt`, and its rate at the end, in the head's axes."""
        state, moves, noise = self.state, np.eye(SIZE), np.zeros((SIZE, SIZE))
        haste = HASTE_SECONDS * (self._pushes / dt) ** 2
        _accelerate(moves, noise, PLACE.start, dt, AGILITY + haste[VELOCITY].sum())
        state[PLACE] += state[VELOCITY] * dt
        if gyro is None:
            _accelerate(moves, noise, TURN.start, dt, TURN_AGILITY + haste[SPIN])
            self.rotation = turn(state[SPIN] * dt) @ self.rotation
        else:
            mean, last = (self.rotation @ (rate - state[GYRO_BIAS]) for rate in gyro)
            moves[TURN, GYRO_BIAS], moves[SPIN, SPIN] = -dt * self.rotation, 0
            change = last - mean
            doubt = (GYRO_SCALE * dt) ** 2 * (mean @ mean) + 4 * GYRO_TIMING**2 * (change @ change)
            doubt += self._pushes[TURN] @ self._pushes[TURN]
            noise[TURN.start + _AXES, TURN.start + _AXES] = GYRO_NOISE**2 * dt + doubt
            state[SPIN], self.rotation = last, turn(mean * dt) @ self.rotation
        kept = 1 - dt / SLIP_SECONDS
        state[SLIPS] *= kept
        moves[SLIPS, SLIPS] *= kept
        wander = np.zeros(SIZE)
        wander[GYRO_BIAS], wander[SLIPS] = GYRO_DRIFT**2 * dt, SLIP**2 * (1 - kept**2)
        if self._drifts:
            wander[DELAY], wander[STRETCH] = DELAY_DRIFT**2 * dt, STRETCH_DRIFT**2 * dt
        covariance = moves @ self.covariance @ moves.T + noise + np.diag(wander)
        self.covariance = (covariance + covariance.T) / 2

    def expected(self) -> tuple[Floats, Floats, Floats]:
        """The 16 ranges with the delay, their slopes by the state, and their rates in m/s."""
        state = self.state
        distances, by_pose = self._layout.paths(state[PLACE], self.rotation)
        slopes = np.zeros((len(distances), SIZE))
        slopes[:, PLACE], slopes[:, TURN] = by_pose[:, :3], by_pose[:, 3:]
        slopes[:, DELAY], slopes[:, STRETCH], slopes[:, SLIPS] = 1, distances, _OF_SPEAKER
        rates = by_pose[:, :3] @ state[VELOCITY] + by_pose[:, 3:] @ state[SPIN]
        return distances + slopes[:, DELAY:] @ state[DELAY:], slopes, rates

    def gain(self, slopes: Floats, variances: Floats) -> Floats:
        shared = slopes @ self.covariance
        return np.linalg.solve(shared @ slopes.T + np.diag(variances), shared).T

    def correct(self, gain: Floats, slopes: Floats, errors: Floats) -> None:
        push = gain @ errors
        self.state += push
        self._pushes += HASTE_MEMORY * (push - self._pushes)
        self.rotation = turn(self.state[TURN]) @ self.rotation
        self.state[TURN] = 0
        self.covariance -= gain @ (slopes @ self.covariance)


def _accelerate(
    moves: Floats, noise: Floats, first: int, dt: float, density: float | Floats
) -> None:
    """Three values from `first` on follow the next three, their rates, which wander."""
    values, rates = first + _AXES, first + 3 + _AXES
    moves[values, rates] = dt
    noise[values, values], noise[rates, rates] = density * dt**3 / 3, density * dt
    noise[values, rates] = noise[rates, values] = density * dt**2 / 2
