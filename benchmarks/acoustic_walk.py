"""A scripted walk through a simulated room or a measured one, and the errors of tracking it."""

import math
from collections.abc import Callable, Collection, Iterable
from typing import NamedTuple

import numpy as np

from hardware.acoustic.room import Room, gyro_reading
from input.acoustic.signal import CHANNELS, PERIOD, RATE, Floats, bins
from input.acoustic.tracker import Estimate
from input.orientation import quaternion
from input.pose import Pose, Vec3, composed, facing, wrapped, yaw_pitch

BLOCK = 256  # samples
STRIDE_HZ, BOB, SWAY = 1.8, 0.02, 0.02  # m
GYRO_RATE = 200  # Hz

Path = Callable[[float], Pose]


class Errors(NamedTuple):
    t: Floats
    distances: Floats  # m
    yaws: Floats  # degrees


def stroll(side: float, speed: float = 1.0, seed: int = 0) -> Path:
    """Weaves round a square, out to 0.5 m from its edge, bobbing and looking about."""
    phases = np.random.default_rng(seed).uniform(0, math.tau, 5).tolist()
    angles = phases[0] + np.linspace(0, 12 * math.pi, 6_000)
    loops = (side / 2 - 0.5) * (0.75 + 0.25 * np.cos(7 / 3 * angles)) * np.exp(1j * angles)
    lengths = np.append(0, np.cumsum(abs(np.diff(loops))))
    headings = np.unwrap(np.angle(np.gradient(loops))) - math.pi / 2
    gait = min(1.0, speed)

    def pose(t: float) -> Pose:
        along = speed * t % lengths[-1]
        place, heading = np.interp(along, lengths, loops), np.interp(along, lengths, headings)
        stride = math.tau * STRIDE_HZ * t + phases[1]
        place += gait * SWAY * math.sin(stride / 2) * np.exp(1j * heading)
        look = facing(
            heading + 0.6 * math.sin(2.1 * t + phases[2]), 0.25 * math.sin(1.3 * t + phases[3])
        )
        roll = 0.04 * math.sin(1.7 * t + phases[4])
        position = (float(place.real), float(place.imag), 1.65 + gait * BOB * math.sin(stride))
        return Pose(position, composed(look, (math.cos(roll), 0.0, math.sin(roll), 0.0)))

    return pose


def record(
    room: Room,
    path: Path,
    seconds: float,
    hidden: Callable[[float], Collection[int]] = lambda _: (),
) -> Floats:
    """The next `seconds` of sound, a column a microphone."""
    blocks, before = [], path(room.count / RATE)
    for _ in range(round(seconds * RATE / BLOCK)):
        t = (room.count + BLOCK) / RATE
        after = path(t)
        blocks.append(room.hear(BLOCK, before, after, hidden(t)))
        before = after
    return np.concatenate(blocks)


def gyro_readings(path: Path, seconds: float, seed: int = 0) -> list[tuple[float, Vec3]]:
    chance, dt = np.random.default_rng(seed), 1 / GYRO_RATE
    times = (dt * np.arange(1, round(seconds * GYRO_RATE))).tolist()
    return [(t, gyro_reading(path(t - dt / 2), path(t + dt / 2), dt, chance)) for t in times]


def errors(path: Path, estimates: Iterable[Estimate]) -> Errors:
    """Of those that were measured."""
    rows = []
    for each in estimates:
        if each.measured:
            true = path(each.t)
            yaw = yaw_pitch(quaternion(each.rotation))[0] - yaw_pitch(true.orientation)[0]
            rows.append((each.t, math.dist(each.position, true.position), abs(wrapped(yaw))))
    t, distances, yaws = np.reshape(rows, (-1, 3)).T
    return Errors(t, distances, np.degrees(yaws))


def measured_responses(samples: Floats, rate: int, band: str = "wide") -> Floats:
    """For `Room`, from a recorded impulse response with a column an ear. The speakers take turns.

    Each begins where most of the band arrives, and peaks as a speaker 1 m away does.
    """
    spectra = np.fft.rfft(samples.T, round(PERIOD * rate / RATE))[np.arange(CHANNELS) % 2]
    used = bins(band, PERIOD)
    whole = np.zeros((CHANNELS, PERIOD // 2 + 1), complex)
    whole[:, used] = spectra[:, used]
    envelopes = abs(np.fft.ifft(whole, 8 * PERIOD, norm="forward")) / (used.stop - used.start)
    early = abs(np.fft.ifft(whole / (abs(whole) + 1e-12), 8 * PERIOD)).argmax(axis=1)[:, None] / (
        8 * PERIOD
    )
    whole *= np.exp(2j * np.pi * early * np.arange(whole.shape[1]))
    return np.asarray(np.fft.irfft(whole) / envelopes.max(axis=1, keepdims=True))
