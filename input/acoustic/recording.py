"""Reads a WAV of the four microphones."""

import io
import math
import struct
import warnings
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from scipy.io import wavfile

from input.acoustic.signal import CHANNELS, RATE, Floats
from input.errors import BadInputError

MAX_BYTES = 2 << 30
RATES = (44_100, 192_000)  # Hz
PIECE = RATE  # samples
_RESAMPLER_REACH = 16  # samples at the end, which would depend on sound that is not there


def read_recording(path: Path) -> Iterator[Floats]:
    """In pieces, at RATE and of full scale, with a column a microphone."""
    rate, samples = _load(path)
    channels = samples.shape[1] if samples.ndim > 1 else 1
    if channels != CHANNELS:
        raise BadInputError(f"{path} needs four channels, one a microphone, and has {channels}.")
    if not RATES[0] <= rate <= RATES[1]:
        raise BadInputError(f"{path} is sampled at {rate} Hz. Record at {RATE} Hz.")
    scale = 1.0 if samples.dtype.kind == "f" else 2.0 ** (1 - 8 * samples.dtype.itemsize)
    if rate != RATE and len(samples):
        from scipy.signal import resample_poly

        common = math.gcd(rate, RATE)
        samples = resample_poly(samples.astype(np.float32), RATE // common, rate // common)
        samples = samples[:-_RESAMPLER_REACH]
    for first in range(0, len(samples), PIECE):
        yield samples[first : first + PIECE] * scale


class _Bounded(io.BufferedReader):
    """Takes no memory for bytes that are not there: a recorder that was stopped claims 4 GB."""

    def __init__(self, path: Path) -> None:
        super().__init__(io.FileIO(path))
        self._size = path.stat().st_size or MAX_BYTES  # A pipe has none.

    def read(self, size: int | None = -1) -> bytes:
        return super().read(size and min(size, self._size))

    def fileno(self) -> int:
        raise io.UnsupportedOperation  # so that NumPy does not go round `read`


def _load(path: Path) -> tuple[int, Floats]:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise BadInputError(f"{path} is larger than the limit of {MAX_BYTES >> 30} GB.")
        with _Bounded(path) as file, warnings.catch_warnings():
            warnings.simplefilter("ignore", wavfile.WavFileWarning)
            return wavfile.read(file)
    except OSError as error:
        raise BadInputError(f"Cannot read {path}: {error.strerror}. Check the path.") from error
    except (ValueError, TypeError, EOFError, ArithmeticError, NameError, struct.error) as error:
        raise BadInputError(
            f"{path} is not a whole WAV file. Save it as PCM or floating-point WAV."
        ) from error
