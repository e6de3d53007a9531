"""What the speakers play: four unrelated noises, flat within a band, that repeat together."""

import hashlib
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[Any]  # real or complex, of single or double precision

RATE = 48_000  # samples a second
PERIOD = 16_384  # samples. Echoes have died away before it comes round.
CHANNELS = 4
LEVEL = 0.1  # RMS, of full scale
BANDS = {"wide": (4_000.0, 18_000.0), "high": (10_000.0, 20_000.0)}  # Hz
DEFAULT_BAND = "wide"

FINE = 16  # steps to a sample in a Playback's table
LONGEST_READ = 2_200  # samples
_FRACTION_BITS = 20


def speed_of_sound(temperature_c: float) -> float:
    return 331.3 + 0.606 * temperature_c


def bins(band: str, size: int) -> slice:
    """Those that the band covers, in a transform of `size` samples."""
    low, high = BANDS[band]
    return slice(round(low * size / RATE), round(high * size / RATE) + 1)


@cache
def period(band: str = DEFAULT_BAND) -> Floats:
    """A row for each speaker. The phases come from a hash, so they are the same everywhere."""
    count = PERIOD // 2 + 1
    digest = hashlib.shake_128(b"gambol acoustic 1").digest(2 * CHANNELS * count)
    turns = np.frombuffer(digest, "<u2").reshape(CHANNELS, count) / 65_536
    spectrum, used = np.zeros((CHANNELS, count), complex), bins(band, PERIOD)
    spectrum[:, used] = np.exp(2j * np.pi * turns[:, used])
    samples = np.fft.irfft(spectrum)
    return np.asarray(samples * (LEVEL / samples.std()), np.float32)


class Playback:
    """Periodic sounds, a row a speaker, as they are heard after delays that change steadily."""

    def __init__(self, sounds: Floats) -> None:
        fine = FINE * np.fft.irfft(np.fft.rfft(sounds), PERIOD * FINE).astype(np.float32)
        table = np.concatenate((fine, fine[:, : LONGEST_READ * FINE]), axis=1)
        self._table, self._rows = table.ravel(), np.arange(CHANNELS) * table.shape[1]

    def heard(self, first: int, count: int, delays: Floats, growth: Floats) -> Floats:
        """`count` samples from number `first` on, along each path; the first axis is the speaker.

        `delays` are in samples at `first`, and `growth` is what they gain in each sample.
        """
        rows = self._rows.reshape(-1, *[1] * (delays.ndim - 1))
        one = 1 << _FRACTION_BITS
        start = (((first - delays) % PERIOD * FINE + rows + 0.5) * one).astype(np.int64)
        step = ((1 - growth) * (FINE * one)).astype(np.int64)
        places = step[..., None] * np.arange(count)
        places += start[..., None]
        places >>= _FRACTION_BITS
        return np.asarray(self._table.take(places, mode="clip"))


@cache
def playback(band: str) -> Playback:
    return Playback(period(band))
