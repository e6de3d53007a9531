"""The simulated sensors themselves: how they are strapped on, and all that is wrong with them."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from input.imu.mounting import Mount
from input.imu.reading import GRAVITY, PLACES
from input.orientation import from_vector, normalised, rows_of
from input.pose import composed

Floats = NDArray[np.float64]

RATE = 120  # Hz
# Standard deviations for the accelerometer, the gyroscope and the magnetometer, in m/s2, rad/s and
# shares of the Earth's field.
NOISE = (0.015, 0.004, 0.005)
BIAS = (0.03, 0.004, 0.003)
GAIN_ERROR = (0.003, 0.003, 0.005)  # as shares, along and between the axes
RANGE = (16 * GRAVITY, math.radians(2000), 10.0)
STRAP_ERROR = math.radians(0.5)  # about each axis, of the calibration that the suit comes with
# For each m/s of the belt: the size of its shaking at the feet, and the biases that shaking causes
# in a sensor and the motor in the magnetometer.
SHAKE = (1.0, 0.12, 0.0)
SHAKEN_BIAS = (0.14, 0.006, 0.025)
SHAKE_HZ = (17, 26, 41)  # of rollers and motor. Whole numbers, so that one second repeats.
REACHES = {"foot": 1.0, "shin": 0.5, "thigh": 0.25, "waist": 0.12, "head": 0.05}  # of the shaking


class Suit:
    """A reading is nine numbers, for those three instruments. `places` is in the bus's order."""

    def __init__(self, places: Sequence[str], seed: int, vibration: float) -> None:
        self.places = [str(place) for place in np.random.default_rng(seed).permutation(places)]
        self.names = [f"Simulated {seed}.{PLACES.index(place) + 1}" for place in self.places]
        self.mounts: dict[str, Mount] = {}
        self._chance, self._vibration = np.random.default_rng(seed), vibration
        size = 9 * len(places)
        self._gain, self._bias = np.zeros((size, size)), np.zeros(size)
        self._shake = np.zeros((RATE, size))
        for index, (name, place) in enumerate(zip(self.names, self.places, strict=True)):
            self._strap(9 * index, name, place, np.random.default_rng([seed, PLACES.index(place)]))
        self._spread, self._range = (np.tile(np.repeat(x, 3), len(places)) for x in (NOISE, RANGE))
        self._errors = self._shake  # a second of noise and bias
        self._count = 0

    def sense(self, truth: Floats, belt: float) -> bytes:
        """The next readings as the bus sends them. `truth` is in the limbs' axes; `belt` in m/s."""
        row = self._count % RATE
        self._count += 1
        if row == 0:
            self._errors = self._bias + self._spread * self._chance.normal(size=self._shake.shape)
        values = self._gain.dot(truth) + self._errors[row]
        if belt:
            values += self._shake[row] * (belt * self._vibration)
        return bytes(np.minimum(np.maximum(values, -self._range), self._range).astype(">f4").data)

    def _strap(self, at: int, name: str, place: str, chance: np.random.Generator) -> None:
        """Any way round at all."""
        way = normalised(chance.normal(size=4).tolist())
        known = composed(from_vector(*chance.normal(0, STRAP_ERROR, 3).tolist()), way)
        self.mounts[name] = Mount(place, rows_of(known))
        reach, moments = REACHES[place.partition("_")[0]], np.arange(RATE)[:, None] / RATE
        for kind in range(3):
            own = slice(at + 3 * kind, at + 3 * kind + 3)
            flawed = np.eye(3) + chance.normal(0, GAIN_ERROR[kind], (3, 3))
            self._gain[own, own] = flawed @ np.transpose(rows_of(way))
            self._bias[own] = chance.normal(0, BIAS[kind], 3)
            tones = [np.sin(math.tau * (hz * moments + chance.random(3))) for hz in SHAKE_HZ]
            shaking = np.sum(tones, axis=0) * math.sqrt(2 / len(tones)) * SHAKE[kind] * reach
            shift = chance.normal(0, SHAKEN_BIAS[kind], 3) * (reach if SHAKE[kind] else 1.0)
            self._shake[:, own] = shaking + shift
