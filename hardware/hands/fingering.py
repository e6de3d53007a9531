"""The simulated person's fingers: shapes, and strokes that are uneven, tire, and rock the wrist."""

import math
import random
from collections import deque
from typing import NamedTuple

import numpy as np

from hardware.hands.anatomy import Floats, touching
from input.command import TICK
from input.pose import Vec2, Vec3
from input.posture import Fingering, Shape

STROKES = (math.radians(24), math.radians(38))  # the least and most that people swing a finger
TIRED_SHARE, TIRING_SECONDS, RECOVERY_SECONDS = 0.45, 120.0, 40.0  # of the stroke, in the end
UNEVEN_SIZE, UNEVEN_TIME, UNEVEN_SKEW = 0.15, 0.1, 0.25  # standard deviations of the logarithms
WIND_UP, FLICK, RETURN = 0.09, 0.13, 0.18  # s of a jump
FLICK_BEYOND = math.radians(16)  # the end of an ordinary stroke
ENSLAVING = (0.35, 0.15)  # shares of the middle finger's swing that ring and little finger make
WOBBLE = (0.17, 0.12)  # the hand's yaw and roll for each rad that the two fingers are apart
WOBBLE_DRIFT, DRIFT_SECONDS = math.radians(2.0), 1.0  # of its yaw, while they walk
_SHAPING = 30.0  # 1/s at which a hand takes a shape
_SWING_BENDS = np.array((0.85, 0.2, 0.1))  # of a finger's joints, for each rad of its swing

_LOOSE, _STRAIGHT, _CURLED = (12, 14, 7), (3, 4, 2), (75, 95, 50)  # degrees at each joint
_LEG, _LIFTED, _TUCKED = (35, 25, 12), (12, 16, 8), (45, 55, 28)
_INDEX, _MIDDLE = (46, 50, 25), (54, 56, 26)


def _shape(thumb: Vec3 | int, *fingers: Vec3) -> Floats:
    """Twelve bends and the thumb's tip, which may be given as the finger that it touches."""
    bends = np.radians(fingers)
    return np.append(bends, touching(thumb, bends[thumb]) if isinstance(thumb, int) else thumb)


_SHAPES = {
    Shape.OPEN: _shape((-0.08, 0.095, -0.03), *[_LOOSE] * 4),
    Shape.LEGS: _shape((-0.06, 0.092, -0.035), _LEG, _LEG, _TUCKED, _TUCKED),
    Shape.LIFTED: _shape((-0.06, 0.092, -0.035), _LIFTED, _LIFTED, _TUCKED, _TUCKED),
    Shape.INDEX_PINCH: _shape(0, _INDEX, _LOOSE, _LOOSE, _LOOSE),
    Shape.MIDDLE_PINCH: _shape(1, _LOOSE, _MIDDLE, (25, 26, 12), _LOOSE),
    Shape.FIST: _shape((-0.035, 0.09, -0.052), *[_CURLED] * 4),
    Shape.VEE: _shape((-0.03, 0.075, -0.04), _STRAIGHT, _STRAIGHT, _CURLED, _CURLED),
}


class Made(NamedTuple):
    """A stroke that was really made, for benchmarks to score against."""

    start: float
    end: float
    leg: int | None  # None is a jump


class _Move(NamedTuple):
    to: Vec2
    seconds: float
    skew: float = 1.0  # how far the middle finger lags the index finger
    made: bool = False
    leg: int | None = None


class Fingers:
    """`move` lives one tick."""

    def __init__(self, chance: random.Random) -> None:
        self.made: deque[Made] = deque(maxlen=4096)
        self.swings: Vec2 = (0.0, 0.0)  # rad back from the middle of a stroke
        self.stroke = chance.uniform(*STROKES)  # while they are fresh
        self.tiredness = 0.0  # 0 to 1
        self._chance = chance
        self._shape = _SHAPES[Shape.OPEN]
        self._moves: deque[_Move] = deque()
        self._from: Vec2 = (0.0, 0.0)
        self._spent = self._drift = 0.0
        self._leg = 1
        self._jumping = False

    @property
    def state(self) -> Floats:
        """Twelve bends, the thumb's tip, and the yaw and roll of the wobble."""
        index, middle = self.swings
        swings = (index, middle, *(share * middle for share in ENSLAVING))
        wobble = (WOBBLE[0] * (index - middle) + self._drift, WOBBLE[1] * (index - middle))
        state = np.append(self._shape, wobble)
        state[:12] += np.outer(swings, _SWING_BENDS).ravel()
        return state

    def move(self, t: float, fingering: Fingering) -> None:
        self._shape = self._shape + (_SHAPES[fingering.shape] - self._shape) * _SHAPING * TICK
        half = self.stroke * (1 - (1 - TIRED_SHARE) * self.tiredness) / 2
        if fingering.jump and not self._jumping:
            self._leap(t, half)
        self._jumping = fingering.jump
        left = TICK
        while left > 0 and (self._moves or self._plan(fingering, half)):
            move = self._moves[0]
            self._spent += left
            share, left = min(1.0, self._spent / move.seconds), self._spent - move.seconds
            index, middle = (
                start + (end - start) * (1 - math.cos(math.pi * share**skew)) / 2
                for start, end, skew in zip(self._from, move.to, (1.0, move.skew), strict=True)
            )
            self.swings = (index, middle)
            if left >= 0:
                self._finish(t - left)
        if fingering.cadence:
            self.tiredness += (1 - self.tiredness) * TICK / TIRING_SECONDS
            spread = WOBBLE_DRIFT * math.sqrt(2 * TICK / DRIFT_SECONDS)
            self._drift += self._chance.gauss(-self._drift * TICK / DRIFT_SECONDS, spread)
        else:
            self.tiredness -= self.tiredness * TICK / RECOVERY_SECONDS

    def _plan(self, fingering: Fingering, half: float) -> bool:
        vary = self._chance.lognormvariate
        if fingering.cadence:
            self._leg = 1 - self._leg
            back, ahead = half * vary(0, UNEVEN_SIZE), -half * vary(0, UNEVEN_SIZE)
            seconds = vary(0, UNEVEN_TIME) / fingering.cadence
            to = (ahead, back) if self._leg else (back, ahead)
            self._moves.append(_Move(to, seconds, vary(0, UNEVEN_SKEW), True, self._leg))
        elif fingering.shape is not Shape.LEGS and any(self.swings):
            self._moves.append(_Move((0.0, 0.0), RETURN))
        return bool(self._moves)

    def _leap(self, t: float, half: float) -> None:
        """It cuts a step short, which counts as made if it was half done."""
        if self._moves and self._spent > self._moves[0].seconds / 2:
            self._finish(t)
        vary = self._chance.lognormvariate
        index, middle = ((half + FLICK_BEYOND) * vary(0, UNEVEN_SIZE) for _ in range(2))
        flick = _Move((index, middle), FLICK * vary(0, UNEVEN_TIME), vary(0, UNEVEN_SKEW), True)
        self._moves = deque([_Move((-half, -half), WIND_UP), flick, _Move((0.0, 0.0), RETURN)])
        self._from, self._spent = self.swings, 0.0

    def _finish(self, t: float) -> None:
        move = self._moves.popleft()
        if move.made:
            self.made.append(Made(t - min(self._spent, move.seconds), t, move.leg))
        self._from, self._spent = self.swings, 0.0
