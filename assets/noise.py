"""Smooth noise that tiles."""

import numpy as np
from numpy.typing import ArrayLike

from assets.colour import Floats


def tile(size: int, seed: int, finest: float, coarsest: float, stretch: float = 1.0) -> Floats:
    """A square of mean 0 and deviation 1, with features between two sizes given in pixels."""
    chance = np.random.default_rng(seed)
    across, down = np.fft.rfftfreq(size)[None, :], np.fft.fftfreq(size)[:, None] * stretch
    frequency = np.hypot(across, down)
    strength = np.exp(-((frequency * finest) ** 2)) / np.maximum(frequency, 1 / coarsest) ** 1.2
    strength[0, 0] = 0
    phases = np.exp(1j * chance.uniform(0, 2 * np.pi, strength.shape).astype(np.float32))
    field = np.fft.irfft2(strength.astype(np.float32) * phases, (size, size))
    return np.asarray(field / field.std(), np.float32)


def sample(field: Floats, x: ArrayLike, y: ArrayLike) -> Floats:
    """A tile read between its pixels, repeating for ever."""
    columns, rows = np.asarray(x, np.float32), np.asarray(y, np.float32)
    left, below = np.floor(columns), np.floor(rows)
    across, up = columns - left, rows - below
    size = len(field)
    i, j = left.astype(np.int32) % size, below.astype(np.int32) % size
    i1, j1 = (i + 1) % size, (j + 1) % size
    lower = field[j, i] * (1 - across) + field[j, i1] * across
    upper = field[j1, i] * (1 - across) + field[j1, i1] * across
    value: Floats = lower * (1 - up) + upper * up
    return value
