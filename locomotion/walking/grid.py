"""Dynamic programming over every pose in a room.

A layer holds, for each (heading, y, x), the cost of walking on from there. Walking is split into
straight moves and small turns, so that each is a few whole-array operations. They work in
place, since paging a new array in takes longer than the arithmetic. One thread at a time may sweep.
"""

import math

import numpy as np
from numpy.typing import NDArray

from locomotion.walking.room import Floats, Room, Spot, clearances

HEADINGS = 56
CELLS = 44  # along each side
ANGLE = math.tau / HEADINGS  # rad between headings
YAWS = np.arange(HEADINGS) * ANGLE
_OVERHANG = 0.1  # m by which the grid reaches into the margin
_MOVE_STEP = 0.01  # m to which the length of a move is rounded, so that few matrices are kept
_WIDEST = HEADINGS // 4  # that one bend may turn by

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
        self._scratch = np.empty((HEADINGS, CELLS, CELLS), np.float32)
        self._corners = np.array([0, 1, CELLS, CELLS + 1])[:, None]

    def move(self, layer: Layer, metres: float) -> Layer:
        """The layer itself, with the cost from that far back, going straight."""
        steps = round(metres / _MOVE_STEP)
        if steps not in self._moves:
            dx, dy = -np.sin(YAWS) * steps * _MOVE_STEP, np.cos(YAWS) * steps * _MOVE_STEP
            across = _shifts(dx / self.cell[0]).transpose(0, 2, 1).copy()
            self._moves[steps] = (_shifts(dy / self.cell[1]), across)
        along, across = self._moves[steps]
        np.matmul(np.matmul(along, layer, out=self._scratch), across, out=layer)
        return layer

    def mix(self, layer: Layer, matrix: Layer) -> Layer:
        """The layer itself, with the cost to be expected before a turn on the spot."""
        self._scratch[:] = layer
        # Row by row, each product is too small for BLAS to wake its threads and wait for them.
        np.matmul(matrix, self._scratch.swapaxes(0, 1), out=layer.swapaxes(0, 1))
        return layer

    def spare_at(self, x: Floats, y: Floats) -> Floats:
        """How far inside the margin a few points in the room's own axes are."""
        return self.at(self.spare, x, y, np.zeros(1))

    def around(self, layer: Layer, head: Spot, metres: float, yaws: Floats) -> Floats:
        """The cost so far from a head, going each of these ways. Both are in room axes."""
        x, y, turn = self.room.own(head._replace(yaw=0.0))
        yaws = yaws + turn
        return self.at(layer, x - metres * np.sin(yaws), y + metres * np.cos(yaws), yaws)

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


class Bender:
    """Bends so many `rows` of a layer at a time."""

    def __init__(self, most: float, rows: int = CELLS) -> None:
        self._most = most  # 1/m
        self._ring = np.empty((HEADINGS + 2 * _WIDEST, rows, CELLS), np.float32)
        self._work = np.empty((3, HEADINGS, rows, CELLS), np.float32)

    def bend(self, layer: Layer, metres: float) -> Layer:
        """The cost before the best bend over that length, which costs curvature squared a metre.

        The next call overwrites it.
        """
        reach = min(int(self._most * metres / ANGLE + 0.05), _WIDEST)
        pad = max(reach, 1)
        ring, (best, other, turn) = self._ring[: HEADINGS + 2 * pad], self._work
        layer = np.concatenate([layer[-pad:], layer, layer[:pad]], out=ring)[pad:-pad]

        def better_side(step: int) -> None:
            np.minimum(ring[pad - step :][:HEADINGS], ring[pad + step :][:HEADINGS], out=other)

        # Within one heading of straight, the least is found exactly.
        better_side(1)
        slope = np.subtract(layer, other, out=other)
        slope *= np.float32(1 / ANGLE)
        np.multiply(slope, np.float32(metres / 2), out=turn)
        turn.clip(0, min(ANGLE, self._most * metres), out=turn)
        np.multiply(turn, np.float32(1 / metres), out=best)
        best -= slope
        best *= turn
        best += layer
        for step in range(2, reach + 1):
            better_side(step)
            other += np.float32((step * ANGLE) ** 2 / metres)
            np.minimum(best, other, out=best)
        return np.asarray(best)


def turns(chances: Floats) -> Layer:
    """The matrix for `Grid.mix`, from the chance of turning by each of `YAWS`."""
    index = np.arange(HEADINGS)
    return np.asarray(chances[(index - index[:, None]) % HEADINGS], np.float32)


def turn_by(angle: float) -> Floats:
    """The chances of a turn that is certain."""
    apart = (YAWS - angle + math.pi) % math.tau - math.pi
    return np.maximum(0.0, 1 - np.abs(apart) / ANGLE)
