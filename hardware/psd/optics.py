"""The simulated receiver: lenses, detectors, room light, amplifiers and the converter."""

import math
import random
from collections.abc import Sequence

from hardware.psd.protocol import FULL_SCALE, GAINS, TOO_BRIGHT, TOO_DIM, Frame, Sample, encode
from input.pose import Vec3, bearing, composed, dot, facing, rotated, sub

PLACES: tuple[Vec3, Vec3] = ((0.75, 2.6, 1.5), (-0.75, 2.6, 1.5))  # left and right, as they look
AIM: Vec3 = (0.0, 0.3, 1.1)
FOCAL = 2.0  # 10 mm, in halves of the distance between the electrodes
ACTIVE = 0.9  # 9 mm of those 10 sense light
BARREL, CUSHION = -0.11, 0.03
RIPPLE = 0.001  # the resistive layer's unevenness, 5 um, which calibration has no term for
FLASH = 1500.0  # counts in all four electrodes, at unit gain, from a marker 1 m along the axis
AMBIENT = 9.0  # counts in each electrode at unit gain, from a room lit through the filter
FLICKER, MAINS_HZ = 0.03, 100.0
GAIN_TOLERANCE, OFFSET = 0.001, 0.3  # deviations of a channel's gain, and of its zero in counts
CONVERTER_NOISE, AMPLIFIER_NOISE = 0.4, 0.04  # counts; the second at unit gain

Light = Sequence[float]  # in a camera's four electrodes, in counts at unit gain
_DARK: Light = (0.0, 0.0, 0.0, 0.0)


class Eye:
    """One camera, a little unlike its drawing."""

    def __init__(self, position: Vec3, chance: random.Random) -> None:
        self.position, self._chance = position, chance
        off = chance.gauss
        yaw, pitch = bearing(sub(AIM, position))
        roll = off(0, 0.01)
        turn = composed(
            facing(yaw + off(0, 0.01), pitch + off(0, 0.01)), (math.cos(roll), 0, math.sin(roll), 0)
        )
        self._axes = [rotated(axis, turn) for axis in ((1, 0, 0), (0, 1, 0), (0, 0, 1))]
        self._focal, self._barrel = FOCAL * off(1, 0.01), BARREL * off(1, 0.15)
        self._centre = (off(0, 0.015), off(0, 0.015))
        # For each gain step and electrode: the gain, the room's light, and the zero.
        room = [(chance.uniform(0.6, 1.4), abs(off(0, OFFSET))) for _ in _DARK]
        self._channels = [
            [(gain * off(1, GAIN_TOLERANCE), AMBIENT * share, zero) for share, zero in room]
            for gain in GAINS
        ]
        self._noises = [math.hypot(CONVERTER_NOISE, AMPLIFIER_NOISE * gain) for gain in GAINS]

    def light(self, marker: Vec3 | None) -> Light:
        if marker is None:
            return _DARK
        way = sub(marker, self.position)
        right, forward, up = self._axes
        if (depth := dot(way, forward)) < 0.01:
            return _DARK
        u, v = -self._focal * dot(way, right) / depth, -self._focal * dot(way, up) / depth
        lens = 1 / math.sqrt(1 - 2 * self._barrel * (u * u + v * v))
        u, v = u * lens + self._centre[0], v * lens + self._centre[1]
        if abs(u) > ACTIVE or abs(v) > ACTIVE:
            return _DARK
        u, v = (
            u * (1 + CUSHION * v * v) + RIPPLE * math.sin(5 * v + 2 * u),
            v * (1 + CUSHION * u * u) + RIPPLE * math.cos(4 * u - 3 * v),
        )
        squared = dot(way, way)
        quarter = FLASH / 4 * depth**2 / squared**2  # the inverse square, and a squared cosine
        low, high = quarter * (1 - v), quarter * (1 + v)
        return (low * (1 - u), high * (1 + u), low * (1 + u), high * (1 - u))

    def counts(self, light: Light, step: int, lamps: float) -> list[int]:
        gauss, noise = self._chance.gauss, self._noises[step]
        counts = [
            round(gauss((own + room * lamps) * gain + zero, noise))
            for own, (gain, room, zero) in zip(light, self._channels[step], strict=True)
        ]
        if min(counts) < 0 or max(counts) > FULL_SCALE:
            return [min(max(count, 0), FULL_SCALE) for count in counts]
        return counts


class Receiver:
    """Does what the firmware does, with these cameras on its pins."""

    def __init__(self, markers: int, seed: int, ambient: float = 1.0) -> None:
        chance = random.Random(seed)
        self.eyes = [Eye(place, chance) for place in PLACES]
        self._ambient, self._sequence = ambient, 0
        self._steps = [(0, 0)] * markers

    def frame(self, times: Sequence[float], seen: Sequence[Sequence[Vec3 | None]]) -> bytes:
        """The times of the dark sample and each flash; each marker, if each camera can see it."""
        left, right = zip(*self._steps, strict=True)
        dark = self._sample(times[0], (None, None), (max(left), max(right)))
        lit = list(map(self._sample, times[1:], seen, self._steps))
        self._steps = [
            (_stepped(steps[0], max(counts[:4])), _stepped(steps[1], max(counts[4:])))
            for steps, counts in lit
        ]
        self._sequence += 1
        return encode(Frame(self._sequence, dark, lit))

    def _sample(self, t: float, seen: Sequence[Vec3 | None], steps: tuple[int, int]) -> Sample:
        lamps = self._ambient * (1 + FLICKER * math.sin(math.tau * MAINS_HZ * t))
        left, right = self.eyes
        return Sample(
            steps,
            left.counts(left.light(seen[0]), steps[0], lamps)
            + right.counts(right.light(seen[1]), steps[1], lamps),
        )


def _stepped(step: int, peak: int) -> int:
    if peak > TOO_BRIGHT:
        return max(step - 1, 0)
    return min(step + 1, len(GAINS) - 1) if peak < TOO_DIM else step
