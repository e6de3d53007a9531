"""Redirected walking: gains small enough to pass unnoticed, spent on putting off the next reset."""

import math
from collections.abc import Sequence
from functools import partial

import numpy as np

from input.pose import Vec2, clamp
from locomotion.walking.grid import Grid, Layer
from locomotion.walking.room import Floats, Room, Spot
from locomotion.walking.steering import Gains
from locomotion.walking.stride import Stride, eased
from locomotion.walking.tables import Shelf, build_now, reset_table, table_name

# Just inside the usual toolkits' limits: a radius of 7.5 m, 0.8 to 1.49, and 1.26.
CURVATURE = 1 / 7.505  # 1/m
ROTATION = (0.803, 1.487)
TRANSLATION = 1.2595

TURNING = (math.radians(8), math.radians(35))  # rad/s that count as a turn, standing and walking
USUAL_TURN = math.pi / 2
FULL_BEND = 0.001  # resets saved by going a little to one side, at which the bend is at its most
DECIDE_EVERY = 0.05  # m, or rad
EASING = 0.6  # of the walker's lag, over which a gain changes

_SIDES = np.array([0.13, -0.13])  # rad
_ROTATIONS = np.array([1.0, 0.87, 0.93, 1.1, 1.2, 1.33, *ROTATION])
_FURTHER = np.array([0.5, 1.0, 1.6])  # times the turn that is expected to be left
_LIKELIHOODS = np.array([0.05, 0.9, 0.05])


class Redirection:
    def __init__(self, room: Room, lag: float, shelf: Shelf = build_now) -> None:
        self._lag, self._shelf = lag, shelf
        self._grid = Grid(room)
        self._name = table_name("resets", room, CURVATURE)
        self._table: Layer | None = None
        self._turned = 0.0  # rad in the world, since this turn began
        self._undecided = math.inf
        self._wanted = self._gains = Gains()

    def foresee(self, route: Sequence[Vec2]) -> None:
        """It makes no use of a route."""

    def work(self) -> None:
        if self._table is None:
            arrays = self._shelf(self._name, partial(reset_table, self._grid, CURVATURE))
            self._table = arrays["layers"][0] if arrays else None

    def gains(self, stride: Stride, world: Spot, unfollowed: float) -> Gains:
        turning = abs(stride.turn_rate) > TURNING[stride.walked > 0]
        if not turning or self._turned * stride.turn_rate < 0:
            self._turned = 0.0
        self._undecided += stride.walked + abs(stride.turn) + (turning and not self._turned)
        self._turned += turning * stride.turn * self._gains.rotation
        if self._undecided >= DECIDE_EVERY:
            self._undecided = 0.0
            left, right = self.costs(stride.head, stride.course + _SIDES).tolist()
            curvature = CURVATURE * clamp((right - left) / FULL_BEND, -1.0, 1.0)
            self._wanted = Gains(curvature, self._rotation(stride) if turning else 1.0)
        wanted = (
            self._wanted.curvature,
            self._wanted.rotation,
            TRANSLATION if stride.walked else 1,
        )
        share = eased(stride.seconds, EASING * self._lag)
        self._gains = Gains(
            *(a + (b - a) * share for a, b in zip(self._gains, wanted, strict=True))
        )
        # A turn's gain and a bend are never added together.
        return self._gains._replace(curvature=0.0) if turning else self._gains._replace(rotation=1)

    def costs(self, head: Spot, yaws: Floats) -> Floats:
        if self._table is None:
            return np.zeros_like(yaws)
        return self._grid.around(self._table, head, 2 * min(self._grid.cell), yaws)

    def _rotation(self, stride: Stride) -> float:
        """The gain that leaves them facing best, if this turn is about as large as most."""
        left = USUAL_TURN - abs(self._turned)
        left = math.copysign(max(left, 0.1) if left > -0.05 else USUAL_TURN / 2, stride.turn_rate)
        ends = stride.head.yaw + left * _FURTHER / _ROTATIONS[:, None]
        costs = self.costs(stride.head, ends.ravel()).reshape(ends.shape) @ _LIKELIHOODS
        return float(_ROTATIONS[costs.argmin()])


class Unbent(Redirection):
    """No gains at all: only the guided turn at a wall, toward the most room."""

    def gains(self, stride: Stride, world: Spot, unfollowed: float) -> Gains:
        return Gains()
