"""Dynamic programming over every pose in a room.

A layer holds, for each (heading, y, x), the cost of walking on from there. Walking is split into
straight moves and small turns, so that each is a few whole-array operations.
"""

import math

import numpy as np
from numpy.typing import NDArray

from locomotion.walking.room import Floats, Room, clearances

HEADINGS = 56
CELLS = 44  # along each side
ANGLE = math.tau / HEADINGS  # rad between headings
YAWS = np.arange(HEADINGS) * ANGLE
_OVERHANG = 0.1  # m by which the grid reaches into the margin
_MOVE_STEP = 0.01  # m to which the length of a move is rounded, so that few matrices are kept

Layer = NDArray[np.float32]


class Grid:
    def __init__(self, room: Room) -> None:
        self.room = room
        self._half = [side / 2 - room.margin + _OVERHANG for side in room.size]
        self.cell = [2 * half / (CELLS - 1) for half in self._half]  # m, in x and y
        self.x, y = (np.linspace(-half, half, CELLS) for half in self._half)
        self.y = y[:, None]
        self.spare = clearances(self.x, self.y, room.shape) - room.margin  # m, at each point
        self._moves: dict[int, tuple[Layer, Layer]] = {}
        self._corners = np.array([0, 1, CELLS, CELLS + 1])[:, None]

    def move(self, layer: Layer, metres: float) -> Layer:
        """The cost from that far back, going straight."""
        steps = round(metres / _MOVE_STEP)
        if steps not in self._moves:
            dx, dy = -np.sin(YAWS) * steps * _MOVE_STEP, np.cos(YAWS) * steps * _MOVE_STEP
            across = _shifts(dx / self.cell[0]).transpose(0, 2, 1).copy()
            self._moves[steps] = (_shifts(dy / self.cell[1]), across)
        along, across = self._moves[steps]
        return along @ layer @ across

    def spare_at(self, x: Floats, y: Floats) -> Floats:
        """How far inside the margin a few points in the room's own axes are."""
        return self.at(self.spare, x, y, np.zeros(1))

    def at(self, layer: Layer | Floats, x: Floats, y: Floats, yaw: Floats) -> Floats:
        """The cost at a few poses in the room's own axes, interpolated."""
        top = CELLS - 1.001
        u = np.minimum(np.maximum((x + self._half[0]) / self.cell[0], 0.0), top)
        v = np.minimum(np.maximum((y + self._half[1]) / self.cell[1], 0.0), top)
        w = yaw / ANGLE % HEADINGS
        i, j, k = u.astype(int), v.astype(int), w.astype(int)
        index = self._corners + (k * CELLS + j) * CELLS + i
        low, high = (layer.take(index + step, mode="wrap") for step in (0, CELLS * CELLS))
        square = low + (high - low) * (w - k)
        edge = square[:2] + (square[2:] - square[:2]) * (v - j)
        values: Floats = edge[0] + (edge[1] - edge[0]) * (u - i)
        return values


def _shifts(cells: Floats) -> Layer:
    """For each heading, the matrix that reads a line so many cells further on."""
    source = np.clip(np.arange(CELLS) + cells[:, None], 0, CELLS - 1.001)
    whole = source.astype(int)
    matrices = np.zeros((source.size, CELLS), np.float32)
    rows, share = np.arange(source.size), (source - whole).ravel()
    matrices[rows, whole.ravel()], matrices[rows, whole.ravel() + 1] = 1 - share, share
    return matrices.reshape(HEADINGS, CELLS, CELLS)


def bend(layer: Layer, metres: float, most: float) -> Layer:
    """The cost before the best bend over that length, which costs its curvature squared a metre."""
    reach = min(int(most * metres / ANGLE + 0.05), HEADINGS // 4)
    pad = max(reach, 1)
    ring = np.concatenate([layer[-pad:], layer, layer[:pad]])

    def better_side(step: int) -> Layer:
        least: Layer = np.minimum(ring[pad - step :][:HEADINGS], ring[pad + step :][:HEADINGS])
        return least

    # Within one heading of straight, the least is found exactly.
    slope = (layer - better_side(1)) * np.float32(1 / ANGLE)
    turn = np.clip(slope * np.float32(metres / 2), 0, min(ANGLE, most * metres))
    best: Layer = layer + turn * (turn * np.float32(1 / metres) - slope)
    for step in range(2, reach + 1):
        other = better_side(step)
        other += np.float32((step * ANGLE) ** 2 / metres)
        np.minimum(best, other, out=best)
    return best


def turns(chances: Floats) -> Layer:
    """The matrix for `mixed`, from the chance of turning by each of `YAWS`."""
    index = np.arange(HEADINGS)
    return np.asarray(chances[(index - index[:, None]) % HEADINGS], np.float32)


def turn_by(angle: float) -> Floats:
    """The chances of a turn that is certain."""
    apart = (YAWS - angle + math.pi) % math.tau - math.pi
    return np.maximum(0.0, 1 - np.abs(apart) / ANGLE)


def mixed(layer: Layer, matrix: Layer) -> Layer:
    """The cost to be expected before a turn on the spot."""
    expected = np.empty_like(layer)
    # Row by row, each product is too small for BLAS to wake its threads and wait for them.
    np.matmul(matrix, layer.swapaxes(0, 1), out=expected.swapaxes(0, 1))
    return expected
