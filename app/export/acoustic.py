"""The speakers' signal as a WAV file."""

from pathlib import Path

import numpy as np

from app import arguments
from assets.files import replacing
from input.acoustic.signal import BANDS, DEFAULT_BAND, RATE, period
from input.errors import BadInputError


def write_signal(path: Path, band: str = DEFAULT_BAND) -> None:
    """One period, as 16-bit PCM with a channel for each speaker."""
    from scipy.io import wavfile

    if path.suffix.casefold() != ".wav":
        raise BadInputError(f"The signal is a WAV file. Name it {path.stem or 'signal'}.wav.")
    samples = np.rint(period(arguments.one_of("--band", band, BANDS)).T * 32_768).astype(np.int16)
    with replacing(path) as file:
        wavfile.write(file, RATE, samples)
