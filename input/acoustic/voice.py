"""How real speakers and microphones smear a click, learnt from the sound as it is tracked.

A smeared click has several peaks of about one height, centimetres apart. Correlating with the
smeared signal makes them one again.
"""

from typing import NamedTuple

import numpy as np

from input.acoustic.signal import Floats

TAPS = np.arange(-16, 17)  # samples
NEAR = 8  # samples. An echo from within this is no different from smearing.
SMEARED, CLEAN = 0.68, 0.9  # sharpness under which a voice is learnt, and over which it is dropped
_TAPER = np.minimum(1, (TAPS[-1] + 1 - abs(TAPS)) / 6)


class Voice(NamedTuple):
    taps: Floats  # complex

    def spectrum(self, size: int, used: slice) -> Floats:
        """Mostly the phase, since the sound is whitened. Its mean power is 1."""
        circle = np.zeros(size, complex)
        circle[TAPS] = self.taps
        spectrum = np.fft.fft(circle)[used]
        spectrum /= abs(spectrum) + 0.5 * abs(spectrum).mean()
        return np.asarray(spectrum / np.sqrt((abs(spectrum) ** 2).mean()), np.complex64)


def clicks(spectra: Floats, size: int, used: slice) -> Floats:
    """The response round the tracked range, from each speaker's averaged cross-spectrum."""
    whole = np.zeros((len(spectra), size), complex)
    whole[:, used] = spectra
    return np.asarray(np.fft.ifft(whole)[:, TAPS])


def sharpness(responses: Floats, size: int, used: slice) -> float:
    """The share of a click that is in its peak: 1 if it is clean.

    It is the best speaker's, since a wall beside one of them looks much like smearing.
    """
    power = abs(responses[:, abs(TAPS) <= NEAR]) ** 2
    width = size / (used.stop - used.start)  # of a clean click, in samples
    return float((width * power.max(axis=1) / (power.sum(axis=1) + 1e-20)).max())


def voice_of(response: Floats) -> Voice:
    return Voice(response * _TAPER)
