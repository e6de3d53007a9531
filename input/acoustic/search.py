"""Listens for each speaker at every range and speed, and finds where its first sound arrives."""

import math
from typing import NamedTuple

import numpy as np
from scipy import fft
from scipy.ndimage import maximum_filter1d, uniform_filter1d

from input.acoustic.layout import Layout
from input.acoustic.signal import BANDS, CHANNELS, PERIOD, RATE, Floats, bins, period

TOP_SPEED = 2.0  # m/s toward a speaker, or away
NEAR_SPEEDS = 2  # steps either side of a speed that is roughly known
SURPRISE = 15.5  # in noise powers: how far four microphones together must exceed what noise does
LOUDEST_BIN = 3.0  # times the mean. A whine is cut down to this.
COLOURS = 5  # parts of the band, over each of which the spectrum is evened out
SKIRT = 35  # samples
_UPSAMPLING = 8
_TAPER = 0.15  # of the window, at each end


class Arrivals(NamedTuple):
    """Ranges are in metres of sound, and include the interface's delay."""

    first: float  # the range of each profile's first entry. They are a sample apart.
    profiles: Floats  # complex, by speaker, microphone and range; noise has a power of 1
    onsets: Floats  # each speaker's range within a few centimetres, or NaN if it is not heard
    speeds: Floats  # m/s away from each speaker


def speed_step(layout: Layout, window: int) -> float:
    """The error in speed that slips the window by one cycle of the highest tone, nearly."""
    return 0.8 * layout.sample * RATE / BANDS[layout.band][1] * RATE / window


def every_speed(layout: Layout, window: int) -> Floats:
    step = speed_step(layout, window)
    steps = math.ceil(TOP_SPEED / step)
    return step * np.arange(-steps, steps + 1)[None]


def speeds_near(layout: Layout, window: int, speeds: Floats) -> Floats:
    steps = np.arange(-NEAR_SPEEDS, NEAR_SPEEDS + 1)
    return np.asarray(speeds[:, None] + speed_step(layout, window) * steps)


def loudest(layout: Layout, audio: Floats, start: int) -> float:
    """The range of the strongest arrival anywhere in the period."""
    speeds = every_speed(layout, audio.shape[1])[:, ::2]
    spectra, size = _spectra(layout, audio, start, 0, PERIOD, speeds)
    power = _power(fft.ifft(spectra, size // 2)[..., : PERIOD // 2]).max(axis=1)
    together = maximum_filter1d(power, _aperture(layout)).sum(axis=1).max(axis=0)
    return 2 * float(together.argmax()) * layout.sample


def search(
    layout: Layout,
    audio: Floats,
    start: int,
    span: tuple[float, float],
    speeds: Floats,
    share: float,
) -> Arrivals:
    """`audio` has a row a microphone and begins at sample `start`. The result is for its middle.

    `speeds` has one row for all the speakers, or one each. A faint arrival counts only if it has
    this `share` of the power of its speaker's loudest.
    """
    first = math.floor(span[0] / layout.sample)
    count = 2 * math.ceil((span[1] - span[0]) / layout.sample / 2)
    spectra, size = _spectra(layout, audio, start, first, count, speeds)
    width, used = _aperture(layout), bins(layout.band, size)
    power = _power(fft.ifft(spectra, size // 2, norm="forward")[..., : count // 2])
    # The microphones hear one wavefront at nearly the same range and speed.
    spread = maximum_filter1d(maximum_filter1d(power, width), 3, axis=1)
    threshold = CHANNELS * math.log(2 * width) + SURPRISE
    found = np.minimum(spread, 0.4 * threshold).sum(axis=2) > threshold
    # A near speaker's noise is the same at all four, so a faint front before a loud one is suspect.
    together = spread.sum(axis=2)
    found &= together > np.minimum(share * together.max(axis=(1, 2), keepdims=True), 2 * threshold)
    profiles = np.zeros((CHANNELS, CHANNELS, count), np.complex64)
    onsets, best = np.full(CHANNELS, np.nan), np.zeros(CHANNELS)
    carrier = np.exp(2j * np.pi * used.start / size * np.arange(count))
    for speaker in range(CHANNELS):
        heard = np.flatnonzero(found[speaker].any(axis=0))
        near = slice(heard[0], heard[0] + 3 * width // 2) if len(heard) else slice(None)
        peaks = power[speaker, :, :, near].max(axis=2)
        speed = int(np.log1p(peaks).sum(axis=1).argmax())
        # A turning head carries each microphone at a speed of its own.
        slowest = max(0, speed - 1)
        own = slowest + peaks[slowest : speed + 2].argmax(axis=0)
        chosen = spectra[speaker, own, np.arange(CHANNELS)]
        profiles[speaker] = fft.ifft(chosen, size, norm="forward")[:, :count] * carrier
        best[speaker] = speeds[speaker % len(speeds), own].mean()
        if len(heard):
            onset = near.start + int(found[speaker, speed, near].argmax())
            onsets[speaker] = (first + _front(profiles[speaker], 2 * onset, width)) * layout.sample
    return Arrivals(first * layout.sample, profiles, onsets, best)


def whitened(spectra: Floats) -> Floats:
    """Evens out the speakers' broad colouring, and cuts any whine down."""
    sizes = np.abs(spectra) + 1e-20
    usual = uniform_filter1d(sizes, spectra.shape[-1] // COLOURS)
    usual = np.maximum(usual, 0.1 * usual.mean(axis=-1, keepdims=True))
    return np.asarray(spectra / np.maximum(usual, sizes / LOUDEST_BIN))


def _front(profiles: Floats, alarm: int, radius: int) -> float:
    """The middle of the first wavefront. A loud one's skirts raise the `alarm` well before it."""
    power = _power(profiles[:, alarm : alarm + 3 * radius + SKIRT])
    peaks = power.max(axis=1, keepdims=True)
    firsts = np.sort((power >= np.maximum(0.25 * peaks, np.minimum(peaks, 7))).argmax(axis=1))
    return alarm + max(0.7 * radius, float(firsts[1:3].mean()) + 1)


def _aperture(layout: Layout) -> int:
    """Across the microphones, in steps of two samples."""
    return math.ceil(layout.radius / layout.sample) | 1


def _power(values: Floats) -> Floats:
    return np.asarray(values.real**2 + values.imag**2)


def _spectra(
    layout: Layout, audio: Floats, start: int, first: int, count: int, speeds: Floats
) -> tuple[Floats, int]:
    """The band's cross-spectra by speaker, speed and microphone, and the transform's size."""
    length = audio.shape[1]
    size = 2 * fft.next_fast_len((length + count + 1) // 2, real=True)
    used, samples = bins(layout.band, size), np.arange(length)
    edge = np.minimum(samples + 0.5, length - 0.5 - samples) / (_TAPER * length)
    window = np.sin(np.pi / 2 * np.minimum(1, edge), dtype=np.float32) ** 2
    fine = fft.irfft(fft.rfft(audio * window), length * _UPSAMPLING)
    # Stretching the sound about its middle undoes the Doppler shift.
    stretch = 1 / (1 - speeds[..., None] / (layout.sample * RATE))
    places = (((samples - length / 2) * stretch + length / 2) * _UPSAMPLING + 0.5).astype(np.intp)
    stretched = np.moveaxis(fine.take(places, axis=1, mode="clip"), 0, 2)
    heard = whitened(fft.rfft(stretched, size)[..., used])
    heard /= np.sqrt(_power(heard).sum(axis=-1, keepdims=True)) + 1e-20
    offsets = (np.arange(size) + count) % size - count
    sent = fft.rfft(period(layout.band)[:, (start - first + offsets) % PERIOD])[:, used]
    sent /= np.sqrt(_power(sent).mean())
    if layout.voice:
        sent *= layout.voice.spectrum(size, used)
    return heard * sent.conj()[:, None, None], size
