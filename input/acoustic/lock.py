"""Follows a head that has been found: 16 correlations, each steered by the filter's prediction.

Listening only where the direct sound is due is what keeps echoes out, however loud they are.
"""

from functools import cache

import numpy as np
from scipy import fft

from input.acoustic.fix import Fix
from input.acoustic.gyro import Gyro
from input.acoustic.kalman import Kalman, Timing
from input.acoustic.layout import Layout
from input.acoustic.search import whitened
from input.acoustic.signal import CHANNELS, RATE, Floats, bins, playback

WINDOW, HOP = 2_048, 512  # samples
PATHS = CHANNELS * CHANNELS
# Strengths are a correlation's height over the standard deviation of its noise.
HEARD, PLAIN, FAINTEST = 1.5, 4.0, 0.8  # a speaker's usual; a peak that needs no history; any peak
MEMORY = 0.15  # share of a path's strength that each window renews
FADED, FADING = 0.5, 0.02  # share of a speaker's best strength; and that which each window forgets
OVERLAP = 2.0  # Windows share their noise, so each counts for less.
FLOOR = 0.0004  # m, the least error of a range
OUTLIER = 3.0  # standard deviations
PHASE_MEMORY, PHASE_SLACK = 0.02, 0.6  # share; rad
_LAGS = np.arange(-40, 41) / 4  # samples
_TAPER = np.sin(np.pi * (np.arange(WINDOW) + 0.5) / WINDOW).astype(np.float32)
_TAPER_NOISE = 1.5  # by which the taper raises a correlation's variance
_EACH = np.arange(PATHS)


@cache
def _tones(band: str) -> tuple[Floats, float]:
    """The transform from the band's bins to _LAGS, and the band's RMS frequency in rad a sample."""
    used = bins(band, WINDOW)
    rates = 2 * np.pi / WINDOW * np.arange(used.start, used.stop)
    tones = np.exp(-1j * np.outer(_LAGS, rates)).astype(np.complex64)
    return tones, float((rates**2).mean() ** 0.5)


class Lock:
    def __init__(self, layout: Layout, fix: Fix, speeds: Floats, timing: Timing, at: int) -> None:
        self.kalman = Kalman(layout, fix, speeds, timing)
        self.at = at  # the sample that the filter's state is for
        self.age = 0  # windows
        self.strengths = np.repeat(fix.speakers, CHANNELS) * 1.4 * HEARD
        self.speakers = self.strengths[::CHANNELS].copy()  # the mean strength of each
        self._best = self.speakers
        self.heard = int(fix.speakers.sum())  # speakers
        self.ranges, self.rates = fix.ranges, np.repeat(speeds, CHANNELS)
        # Whether the last window held far less than usual of nearly every speaker.
        self.faded = False
        self.gyro_used = False
        self._layout, used = layout, bins(layout.band, WINDOW)
        self._voice = layout.voice.spectrum(WINDOW, used) if layout.voice else np.float32(1)
        # Each speaker's cross-spectrum about the tracked range, summed, for learning the voice.
        self.responses = np.zeros((CHANNELS, used.stop - used.start), complex)
        # Real speakers and microphones shift the carrier's phase, and may invert it.
        common = fix.carriers.sum()
        common = common if abs(np.angle(common)) > 1.5 * PHASE_SLACK else 1
        own = abs(np.angle(fix.carriers / common)) > 2.5 * PHASE_SLACK
        self._phases = np.angle(np.where(own, fix.carriers, common))
        self._carriers = 0.3 * np.exp(1j * self._phases)

    def step(self, audio: Floats, gyro: Gyro | None) -> None:
        """Move on by HOP. `audio` is the WINDOW about that moment, a row a microphone."""
        kalman, dt = self.kalman, HOP / RATE
        self.at, self.age = self.at + HOP, self.age + 1
        turning = gyro.over(self.at / RATE - dt, self.at / RATE) if gyro else None
        self.gyro_used = turning is not None
        kalman.predict(dt, turning)
        ranges, slopes, self.rates = kalman.expected()
        profiles, plain = self._correlate(audio, ranges)
        heights = (profiles * np.repeat(np.exp(-1j * self._phases), CHANNELS)[:, None]).real
        lags = _LAGS * self._layout.sample
        sharpness = _tones(self._layout.band)[1] / self._layout.sample  # rad/m
        usual = np.repeat(self.speakers, CHANNELS)
        likelihoods = heights * usual.clip(2, 6)[:, None]
        shared = slopes @ kalman.covariance
        doubts, moves = (shared * slopes).sum(axis=1), np.zeros(PATHS)
        # The peaks are chosen twice: first each alone, then in the light of all the others.
        for again in (False, True):
            peaks = (likelihoods - (lags - moves[:, None]) ** 2 / (4 * doubts[:, None])).argmax(1)
            errors, tops = _summits(heights, peaks, lags)
            good = (tops > PLAIN) | ((usual > HEARD) & (tops > np.maximum(FAINTEST, 0.3 * usual)))
            strength = np.maximum(np.minimum(tops, (tops + usual) / 2), FAINTEST)
            variances = OVERLAP / (sharpness * strength) ** 2 + FLOOR**2
            if again:
                good &= (errors - moves) ** 2 < OUTLIER**2 * (variances + doubts)
            else:
                variances *= 1 + errors**2 / (4 * (variances + doubts))
            gain = kalman.gain(slopes, np.where(good, variances, 1e6))
            moves = slopes @ (gain @ errors)
            if not again:
                doubts = doubts - ((slopes @ gain) * (shared @ slopes.T)).sum(axis=1) + 0.002**2
        kalman.correct(gain, slopes, errors)
        self.ranges = ranges + moves
        found = np.rint((moves - lags[0]) / (lags[1] - lags[0])).astype(np.intp)
        found = found.clip(0, len(lags) - 1)
        now = heights[_EACH, found]
        self._best = np.maximum(self._best * (1 - FADING), self.speakers)
        shares = now.reshape(CHANNELS, -1).mean(axis=1) / self._best.clip(HEARD)
        self.faded = bool((shares > FADED).sum() < 2)
        self.strengths += MEMORY * (now - self.strengths)
        self.speakers = self.strengths.reshape(CHANNELS, -1).mean(axis=1)
        self.heard = int((self.speakers > HEARD).sum())
        self._learn_phases(profiles, found, usual > HEARD)
        if plain is not None:
            used = bins(self._layout.band, WINDOW)
            slips = np.outer(moves / self._layout.sample, np.arange(used.start, used.stop))
            turns = (2 * np.pi / WINDOW * slips).astype(np.float32).reshape(plain.shape)
            self.responses += (plain * (np.cos(turns) + 1j * np.sin(turns))).sum(axis=1)

    def _correlate(self, audio: Floats, ranges: Floats) -> tuple[Floats, Floats | None]:
        """Each path's complex correlation at _LAGS, in standard deviations of its real part.

        Now and then, also its cross-spectrum with the signal as it was sent.
        """
        layout, shape = self._layout, (CHANNELS, CHANNELS)
        used = bins(layout.band, WINDOW)
        growth = (self.rates / (layout.sample * RATE)).clip(-0.05, 0.05).reshape(shape)
        delays = ranges.reshape(shape) / layout.sample - growth * (WINDOW / 2)
        due = playback(layout.band).heard(self.at - WINDOW // 2, WINDOW, delays, growth)
        due = fft.rfft(due * _TAPER)[..., used]
        heard = whitened(fft.rfft(audio * _TAPER)[:, used])
        plain = heard * due.conj() if self.age % (WINDOW // HOP) == 0 else None
        due *= self._voice
        mirrored = due.conj()
        energies = (due * mirrored).real.sum(axis=2, keepdims=True)
        # Taking the other speakers' direct sound out keeps a near one from drowning a far one.
        direct = due * ((heard * mirrored).sum(axis=2, keepdims=True) / energies)
        rest = heard - direct.sum(axis=0)
        noise = (rest * rest.conj()).real.mean(axis=1, keepdims=True)
        spreads = np.sqrt(noise * energies * (_TAPER_NOISE / 2)) + 1e-12
        spectra = ((rest + direct) * mirrored / spreads).reshape(PATHS, 1, -1)
        # A matrix product would start threads, which cost 20 times as much on a busy machine.
        return np.vecdot(_tones(layout.band)[0], spectra), plain

    def _learn_phases(self, profiles: Floats, found: Floats, heard: Floats) -> None:
        """The carrier's phase under the envelope's peak is the speaker's own."""
        places = (found[:, None] + np.arange(-12, 13)).clip(0, len(_LAGS) - 1)
        near = profiles[_EACH[:, None], places]
        carriers = near[_EACH, abs(near).argmax(axis=1)]
        carriers *= heard / np.maximum(abs(carriers), PLAIN)
        self._carriers += PHASE_MEMORY * (carriers.reshape(CHANNELS, -1).mean(1) - self._carriers)
        strayed = abs(np.angle(self._carriers * np.exp(-1j * self._phases))) > PHASE_SLACK
        strayed &= abs(self._carriers) > 0.25
        self._phases = np.where(strayed, np.angle(self._carriers), self._phases)


def _summits(heights: Floats, peaks: Floats, lags: Floats) -> tuple[Floats, Floats]:
    """The lag and height of the summit that each of `peaks` lies under, between the samples."""
    places = (peaks[:, None] + np.arange(-2, 3)).clip(1, len(lags) - 2)
    at = places[_EACH, heights[_EACH[:, None], places].argmax(axis=1)]
    before, top, after = heights[_EACH[:, None], at[:, None] + (-1, 0, 1)].T
    shift = ((after - before) / np.maximum(2 * (2 * top - before - after), 1e-6)).clip(-1, 1)
    return lags[at] + shift * (lags[1] - lags[0]), top
