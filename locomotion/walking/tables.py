"""The tables that are worked out once for a room, and how a technique comes by them."""

import hashlib
import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from locomotion.walking.grid import (
    ANGLE,
    CELLS,
    HEADINGS,
    YAWS,
    Bender,
    Grid,
    Layer,
    turn_by,
    turns,
)
from locomotion.walking.room import Floats, Room, clearances

Arrays = dict[str, NDArray[Any]]
Report = Callable[[float], None]  # hears the share that is done
# Asked each tick until it answers: the table of that name, or None while it is being built.
Shelf = Callable[[str, Callable[[Report], Arrays]], Arrays | None]

TURNS_A_METRE = 0.3  # that are expected of someone whose way is not known
LEGS = (1.0, 6.0)  # m between corners
SWEEPS = 100
CORNER_ROUNDS = 6

_SIZE = np.minimum(YAWS, math.tau - YAWS)
_RIGHT_ANGLES = (turn_by(math.pi / 2) + turn_by(-math.pi / 2)) / 2
_ANY_ANGLE = (0.25 + np.exp(-_SIZE)) / (0.25 + np.exp(-_SIZE)).sum()
_SURPRISES = 0.25 * _RIGHT_ANGLES + 0.75 * _ANY_ANGLE
_CORNERS = 0.97 * _RIGHT_ANGLES + 0.03 * _ANY_ANGLE


def build_now(name: str, build: Callable[[Report], Arrays]) -> Arrays:
    """The Shelf that keeps nothing."""
    return build(lambda share: None)


def table_name(kind: str, room: Room, *settings: float) -> str:
    return f"{kind}-{hashlib.sha256(repr((room.shape, settings)).encode()).hexdigest()[:12]}"


def surprises(chance: float) -> Layer:
    """The matrix of a turn that comes with this chance."""
    chances: Floats = (1 - chance) * turn_by(0.0) + chance * _SURPRISES
    return turns(chances)


class Tuning(NamedTuple):
    most: float  # 1/m: the tightest bend
    berth: float  # m inside the margin at which the walls begin to cost
    stiffness: float  # their cost a metre, for each square metre of going further
    step_cells: float  # A longer step blurs the table less, and follows a tight bend less well.


class Bends:
    """The costs of walking in steps of `step` metres. A metre costs its curvature squared."""

    def __init__(self, grid: Grid, tuning: Tuning) -> None:
        self.grid, self.most = grid, tuning.most
        headings = max(3, round(tuning.step_cells * min(grid.cell) * self.most / ANGLE))
        self.step = headings * ANGLE / self.most
        depth = np.clip(tuning.berth - grid.spare, 0.0, tuning.berth + 0.3)
        self.by_halves = Bender(self.most, CELLS // 2)  # for one plan at a time
        self._walls = (tuning.stiffness * depth**2).astype(np.float32)

    def walled(self, layer: Layer, metres: float) -> Layer:
        """The layer itself, with the cost of being where it is for that long."""
        layer += self._walls * np.float32(metres)
        return layer

    def open_table(self, report: Report) -> Arrays:
        """For someone who may turn at any moment."""
        grid, step = self.grid, self.step
        turning = surprises(1 - math.exp(-TURNS_A_METRE * step))
        layer, bend = np.zeros((HEADINGS, CELLS, CELLS), np.float32), Bender(self.most).bend
        for sweep in range(SWEEPS):
            layer[:] = bend(layer, step)
            self.walled(grid.move(grid.mix(layer, turning), step), step)
            layer -= layer.min()
            report((sweep + 1) / SWEEPS)
        return {"layers": layer[None]}

    def corner_table(self, report: Report) -> Arrays:
        """A layer for each step before a corner that may turn either way, the nearest first."""
        grid, step, turning = self.grid, self.step, turns(_CORNERS)
        count = max(2, math.ceil(LEGS[1] / step))
        beyond, bend = np.zeros((HEADINGS, CELLS, CELLS), np.float32), Bender(self.most).bend
        for done in range(CORNER_ROUNDS):
            layers, starts = [], []
            layer = grid.move(grid.mix(beyond, turning), step / 2)
            for _ in range(count + 2):
                layers.append(self.walled(layer, step))
                starts.append(bend(layer, step).copy())
                layer = grid.move(starts[-1].copy(), step)
            beyond = grid.move(np.mean(starts[int(LEGS[0] / step) : count], axis=0), step / 2)
            beyond -= beyond.min()
            report((done + 1) / CORNER_ROUNDS)
        return {"layers": np.stack(layers)}


def reset_table(grid: Grid, curvature: float, report: Report) -> Arrays:
    """The resets to be expected, for someone whose path can be bent only by `curvature`."""
    room, step = grid.room, 1.5 * min(grid.cell)
    dx, dy = (each[:, None, None] * step / 2 for each in (-np.sin(YAWS), np.cos(YAWS)))
    ahead = clearances(grid.x + dx, grid.y + dy, room.shape) - room.margin
    blocked = (ahead < 0) & (ahead - grid.spare < 0.15 * step)
    turning = surprises(1 - math.exp(-TURNS_A_METRE * step))
    steering = np.float32(min(1.0, curvature * step / ANGLE))
    layer = np.zeros((HEADINGS, CELLS, CELLS), np.float32)
    for sweep in range(2 * SWEEPS):
        grid.move(grid.mix(layer, turning), step)
        sides = np.minimum(np.roll(layer, 1, axis=0), np.roll(layer, -1, axis=0))
        layer -= steering * np.maximum(layer - sides, 0)
        best = np.where(blocked, layer.max(axis=0), layer).min(axis=0)
        layer = np.where(blocked, best + 1, layer) - best.min()
        report((sweep + 1) / (2 * SWEEPS))
    return {"layers": layer[None]}
