"""Makes sounds from sines and noise. A sound is mono samples, or stereo pairs, from -1 to 1."""

import math
from collections.abc import Iterable, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from assets.colour import Floats

RATE = 32000  # Hz

# Overtones as (multiple of the pitch, strength, how much faster it dies).
Timbre = Sequence[tuple[float, float, float]]
HARP: Timbre = ((1, 1, 1), (2, 0.45, 1.7), (3, 0.2, 2.8), (4, 0.1, 4), (5, 0.04, 6))
BELL: Timbre = ((1, 1, 1), (2.01, 0.4, 1.5), (2.76, 0.25, 2.2), (4.07, 0.14, 3), (5.43, 0.08, 5))
WOOD: Timbre = ((1, 1, 1), (3.9, 0.3, 3.5), (9.2, 0.06, 8))
IRON: Timbre = ((1, 1, 1), (1.47, 0.8, 1.2), (2.09, 0.7, 1.6), (3.56, 0.5, 2), (5.2, 0.4, 3))


def hertz(note: float) -> float:
    """Of a MIDI note number."""
    return float(440 * 2 ** ((note - 69) / 12))


def times(seconds: float) -> Floats:
    return np.arange(round(seconds * RATE), dtype=np.float32) / RATE


def swell(seconds: float, attack: float, release: float) -> Floats:
    t = times(seconds)
    shape: Floats = np.sin(
        np.clip(np.minimum(t / attack, (seconds - t) / release), 0, 1) * math.pi / 2
    )
    return shape**2


def struck(note: float, seconds: float, timbre: Timbre) -> Floats:
    t, pitch = times(seconds), hertz(note)
    sound = np.zeros_like(t)
    for multiple, strength, decay in timbre:
        if pitch * multiple < RATE / 2:
            sound += (
                strength
                * np.sin(math.tau * pitch * multiple * t)
                * np.exp(-5 * decay / seconds * t)
            )
    return sound * swell(seconds, 0.003, seconds / 5)


def glide(pitches: Floats, overtones: Sequence[float] = (1,)) -> Floats:
    """A tone that follows a pitch given in Hz for every sample."""
    phase = np.cumsum(pitches, dtype=np.float64) * (math.tau / RATE)
    waves = [strength * np.sin(phase * (index + 1)) for index, strength in enumerate(overtones)]
    return np.asarray(np.sum(waves, axis=0), np.float32)


def slide(start: float, end: float, seconds: float, wobble: float, rate: float) -> Floats:
    """Pitches for `glide`, from one in Hz to another, wavering by a share so often a second."""
    t = times(seconds)
    wavering = 1 + wobble * np.sin(math.tau * rate * t)
    pitches: Floats = start * (end / start) ** (t / seconds) * wavering
    return pitches


def blown(note: float, seconds: float, attack: float, overtones: Sequence[float]) -> Floats:
    t = times(seconds)
    vibrato = 1 + 0.004 * np.sin(math.tau * 5 * t) * np.minimum(t, 1)
    return glide(hertz(note) * vibrato, overtones) * swell(seconds, attack, seconds / 2.5)


def hiss(seconds: float, low: float, high: float, seed: int) -> Floats:
    """Noise between two frequencies, with a deviation of 1. It loops without a seam."""
    count = round(seconds * RATE)
    frequency = np.maximum(np.fft.rfftfreq(count, 1 / RATE), 1)
    shape = 1 / np.sqrt((1 + (low / frequency) ** 4) * (1 + (frequency / high) ** 4))
    phases = np.exp(1j * np.random.default_rng(seed).uniform(0, math.tau, len(shape)))
    sound = np.fft.irfft(shape * phases, count)
    return np.asarray(sound / sound.std(), np.float32)


def decayed(sound: Floats, attack: float = 0.004) -> Floats:
    seconds = len(sound) / RATE
    shaped: Floats = (
        sound * np.exp(-5 * times(seconds) / seconds) * swell(seconds, attack, seconds / 5)
    )
    return shaped


def whoosh(seconds: float, low: float, high: float, seed: int, rise: float = 0.3) -> Floats:
    """A rush of air, which swells for the share `rise` of its time."""
    return hiss(seconds, low, high, seed) * swell(seconds, seconds * rise, seconds * (1 - rise))


def blink() -> Floats:
    """A teleport: a rush of air that ends on a soft footfall."""
    rush = hiss(0.16, 700, 4200, 11) * swell(0.16, 0.05, 0.1)
    return arranged(0.3, [(0.0, rush * 0.5), (0.09, decayed(hiss(0.14, 60, 320, 12)))])


def panned(sound: Floats, right: float) -> Floats:
    angle = (right + 1) * math.pi / 4
    return np.stack([sound * math.cos(angle), sound * math.sin(angle)], axis=-1)


def arranged(seconds: float, parts: Iterable[tuple[float, Floats]]) -> Floats:
    """Sounds mixed in at their times. What overruns the end comes in at the start, for loops."""
    track: Floats | None = None
    for at, sound in parts:
        if track is None:
            track = np.zeros((round(seconds * RATE), *sound.shape[1:]), np.float32)
        start = round(at * RATE) % len(track)
        fitting = min(len(sound), len(track) - start)
        track[start : start + fitting] += sound[:fitting]
        track[: len(sound) - fitting] += sound[fitting:]
    assert track is not None, "nothing to arrange"
    return track


def echoed(sound: Floats, seconds: float, wet: float) -> Floats:
    """With reverberation that wraps round: right for a loop, or a sound that ends in silence."""
    channels = sound.reshape(len(sound), -1).T
    rooms = [decayed(hiss(seconds, 150, 3500, seed), 0.02) for seed in range(len(channels))]
    tails = [
        np.fft.irfft(
            np.fft.rfft(dry) * np.fft.rfft(room / np.linalg.norm(room), len(dry)), len(dry)
        )
        for dry, room in zip(channels, rooms, strict=True)
    ]
    return np.asarray(sound + wet * np.transpose(tails).reshape(sound.shape), np.float32)


def chime(notes: Sequence[float], gap: float, ring: float, timbre: Timbre) -> Floats:
    """Notes one after another, with an echo."""
    parts = [(index * gap, struck(note, ring, timbre)) for index, note in enumerate(notes)]
    return echoed(arranged(len(notes) * gap + ring + 0.6, parts), 0.6, 0.15)


def mastered(sound: Floats, peak: float) -> NDArray[np.int16]:
    return np.asarray(sound * (peak * 32767 / np.abs(sound).max()), np.int16)


def bank(
    as_made: Mapping[str, tuple[Floats, float]], everywhere: Mapping[str, tuple[Floats, float]]
) -> dict[str, NDArray[np.int16]]:
    """Sounds, each mastered to its peak. Those `everywhere` become stereo, and so have no place."""
    centred = {name: (panned(sound, 0), peak) for name, (sound, peak) in everywhere.items()}
    return {name: mastered(*each) for name, each in {**as_made, **centred}.items()}
