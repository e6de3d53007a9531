"""What microphones on a moving head hear in a box of a room: echoes, reverberation and noise."""

import math
from collections.abc import Collection
from dataclasses import dataclass
from itertools import product

import numpy as np

from input.acoustic.layout import Layout
from input.acoustic.signal import CHANNELS, PERIOD, RATE, Floats, Playback, period, playback
from input.orientation import matrix
from input.pose import Pose, Vec3, composed, inverse, scaled

GAIN = 0.3  # of a microphone 1 m in front of a speaker
SKULL, SHADOW, SHADOW_EDGE = 0.09, 0.18, 0.04  # m; the gain behind it; m
HIDDEN = 0.03  # the gain of a direct path that something blocks
WAVES = 12  # that make up the reverberation, each from a direction of its own
WAVENUMBER = 200.0  # rad/m, at 11 kHz
TAIL_FROM = 0.012  # s
GYRO_NOISE, GYRO_BIAS = 0.005, (0.01, -0.015, 0.02)  # rad/s
STEPS = 32_768  # of a 16-bit converter
MICROPHONES = ((-0.11, 0.10, 0.10), (0.11, 0.10, 0.16), (0.11, -0.10, 0.10), (-0.11, -0.10, 0.16))
CEILING, SPEAKER_HEIGHT, WALL_GAP = 2.8, 2.6, 0.2  # m


@dataclass(frozen=True)
class Acoustics:
    size: Vec3  # m, about the origin and up from the floor
    reverberation: float = 0.4  # s to fall by 60 dB
    noise: float = 0.003  # RMS of full scale, 20 dB under a speaker at 1 m
    beam: float = 0.5  # 0 for speakers that sound all round, and 0.5 for cardioids
    order: int = 2  # of the reflections that are traced. The rest are diffuse.
    delay: float = 0.0  # samples, through the interface


def corner_rig(side: float, temperature_c: float = 20.0, band: str = "wide") -> tuple[Layout, Vec3]:
    """The build guide's rig over a square of floor, and the size of the room that holds it."""
    corners = ((-1, 1), (1, 1), (1, -1), (-1, -1))
    speakers = np.array([(x * side / 2, y * side / 2, SPEAKER_HEIGHT) for x, y in corners])
    walls = side + 2 * WALL_GAP
    return Layout(speakers, np.array(MICROPHONES), temperature_c, band), (walls, walls, CEILING)


class Room:
    """Early echoes come from images of the speakers. The rest has the energy that Sabine gives it.

    Measured `responses`, a row a speaker that begins with its direct sound, replace both.
    """

    def __init__(
        self, layout: Layout, acoustics: Acoustics, seed: int = 0, responses: Floats | None = None
    ) -> None:
        self.count = 0  # samples so far
        self.delay = acoustics.delay
        self._layout, self._acoustics = layout, acoustics
        self._chance = np.random.default_rng(seed)
        size, spectra = np.array(acoustics.size), np.fft.rfft(period(layout.band))
        surface = 2 * float(size @ np.roll(size, 1))
        absorbed = min(
            1.0, 0.161 * float(size.prod()) / surface / max(acoustics.reverberation, 1e-3)
        )
        order = acoustics.order if responses is None else 0
        self._place_images(size, order, math.sqrt(1 - absorbed))
        self._playback = playback(layout.band)
        if responses is not None:
            self._playback = Playback(np.fft.irfft(spectra * np.fft.rfft(responses, PERIOD)))
        radiated = (1 - acoustics.beam) ** 2 + acoustics.beam**2 / 3
        diffuse = 16 * math.pi * radiated * (1 - absorbed) ** (order + 1) / (surface * absorbed)
        self._tails = self._reverberate(spectra, diffuse if responses is None else 0.0)
        ways = self._chance.normal(size=(3, WAVES))
        self._waves = WAVENUMBER * ways / np.linalg.norm(ways, axis=0)

    def hear(self, count: int, start: Pose, end: Pose, hidden: Collection[int] = ()) -> Floats:
        """The next few milliseconds, a column a microphone, as the head moves steadily."""
        layout, acoustics = self._layout, self._acoustics
        before, after = (
            pose.position + layout.microphones @ matrix(pose.orientation).T for pose in (start, end)
        )
        ways = self._images[:, None] - before[:, None]  # by speaker, microphone and image
        ranges = np.sqrt(np.einsum("smik,smik->smi", ways, ways)) + 1e-9
        ways /= ranges[..., None]
        growth = np.einsum("smik,mk->smi", ways, before - after) / (count * layout.sample)
        beams = 1 - acoustics.beam * (1 + np.einsum("smik,sik->smi", ways, self._aims))
        gains = self._losses * beams / np.maximum(ranges, 0.3)
        gains *= _shadows(ways, start.position - before)
        gains[list(hidden), :, 0] *= HIDDEN
        delays = ranges / layout.sample + self.delay
        sounds = self._playback.heard(self.count, count, delays, growth.clip(-0.05, 0.05))
        heard = (gains[:, :, None].astype(np.float32) @ sounds).sum(axis=0)[:, 0]
        samples = np.arange(count)
        phases, slopes = before @ self._waves, (after - before) @ self._waves / count
        weights = np.cos((phases[..., None] + slopes[..., None] * samples).astype(np.float32))
        tails = self._tails.take(self.count - round(self.delay) + samples, axis=1, mode="wrap")
        heard += np.einsum("mwn,wn->mn", weights, tails)
        heard = GAIN * heard + acoustics.noise * self._chance.standard_normal(
            heard.shape, np.float32
        )
        self.count += count
        return np.asarray(np.rint(heard.T.clip(-1, 1) * STEPS) / STEPS)

    def _place_images(self, size: Floats, order: int, reflected: float) -> None:
        """The direct sound comes first. Every speaker is aimed at a head in the room's middle."""
        cells = product(range(-order, order + 1), repeat=3)
        rooms = np.array(sorted(cells, key=lambda cell: sum(map(abs, cell))))
        rooms = rooms[abs(rooms).sum(axis=1) <= order]
        flips, middle = (-1.0) ** rooms, np.array([0, 0, size[2] / 2])
        speakers = self._layout.speakers[:, None]
        self._images = middle + rooms * size + flips * (speakers - middle)
        aims = (0.0, 0.0, 1.6) - speakers
        self._aims = flips * aims / np.linalg.norm(aims, axis=2, keepdims=True)
        self._losses = reflected ** abs(rooms).sum(axis=1)

    def _reverberate(self, spectra: Floats, energy: float) -> Floats:
        """A period of each wave: all four speakers, each through a decaying noise."""
        t = np.arange(PERIOD) / RATE
        decay = (t >= TAIL_FROM) * 1e-3 ** (t / max(self._acoustics.reverberation, 0.05))
        decay *= math.sqrt(2 * energy / WAVES / (decay @ decay))
        responses = decay * self._chance.standard_normal((WAVES, CHANNELS, PERIOD))
        return np.fft.irfft((np.fft.rfft(responses) * spectra).sum(axis=1)).astype(np.float32)


def gyro_reading(before: Pose, after: Pose, dt: float, chance: np.random.Generator) -> Vec3:
    """The mean rate between two poses, as a cheap gyroscope gives it."""
    w, *axis = composed(inverse(before).orientation, after.orientation)
    rate = scaled((axis[0], axis[1], axis[2]), math.copysign(2 / dt, w))
    x, y, z = (chance.normal(rate, GYRO_NOISE) + GYRO_BIAS).tolist()
    return (x, y, z)


def _shadows(ways: Floats, to_head: Floats) -> Floats:
    """The gain of each path, by how nearly it passes through the skull."""
    along = np.maximum(np.einsum("smik,mk->smi", ways, to_head), 0)
    passing = np.sqrt(np.maximum((to_head**2).sum(axis=1)[:, None] - along**2, 0))
    clear = np.where(along > 0, ((passing - SKULL) / SHADOW_EDGE + 0.5).clip(0, 1), 1)
    return np.asarray(SHADOW + (1 - SHADOW) * clear)
