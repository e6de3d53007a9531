"""The puppet's limbs from the fingers: first bone to thigh, second to shin, arms opposite."""

import math

from input.command import TICK
from input.fingers import Fingers
from input.pose import clamp

GAIN = (1.0, 3.0)  # the least and most by which small strokes are enlarged,
SWING = math.radians(70)  # toward this
THIGH_LIMIT, KNEE_LIMIT = math.radians(75), math.radians(110)
ARM_SHARE = 0.9
_NEUTRAL_SECONDS = 1.5  # over which however the fingers are held comes to mean standing
_SMOOTHING = 0.025  # s

Limbs = tuple[tuple[str, float], ...]


class Legs:
    def __init__(self) -> None:
        self._neutral: list[float] = []  # of thigh and knee
        self._angles = [0.0] * 4  # the two thighs and the two knees, back from standing

    def tick(self, fingers: Fingers | None, stroke: float, left_handed: bool) -> Limbs:
        """A lost hand lets the puppet stand."""
        goals = [0.0] * 4
        if fingers:
            means = [sum(fingers.thighs) / 2, sum(fingers.knees) / 2]
            self._neutral = [
                held + (mean - held) * TICK / _NEUTRAL_SECONDS
                for held, mean in zip(self._neutral or means, means, strict=True)
            ]
            gain, (thigh, knee) = clamp(SWING / stroke, *GAIN), self._neutral
            goals = [(each - thigh) * gain for each in fingers.thighs]
            goals += [(each - knee) * gain for each in fingers.knees]
        share = -math.expm1(-TICK / (_SMOOTHING if fingers else 10 * _SMOOTHING))
        self._angles = [a + (b - a) * share for a, b in zip(self._angles, goals, strict=True)]
        limbs = []
        # Seen from behind, a right hand's index finger is on the left.
        for leg, side in enumerate(("right", "left") if left_handed else ("left", "right")):
            thigh = -clamp(self._angles[leg], -THIGH_LIMIT, THIGH_LIMIT)
            shin = -clamp(self._angles[2 + leg] + abs(thigh) / 2, 0.0, KNEE_LIMIT)
            angles = {"thigh": thigh, "shin": shin, "arm": -ARM_SHARE * thigh}
            limbs += [(f"{limb}_{side}", round(angle, 3)) for limb, angle in angles.items()]
        return tuple(limbs)
