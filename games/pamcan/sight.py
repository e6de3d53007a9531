"""Which tiles can be seen from which, so that hidden walls and ghosts need not be drawn.

The maze is taken three times over, side by side, since the tunnel shows its far end as if that
lay next door. A tile of this strip has the number that `number_of` gives it.
"""

import math

import numpy as np
from numpy.typing import NDArray

from assets.colour import Floats
from games.pamcan.board import PITCH, WALL, Board, span_of

_RAYS = 240  # from each of a tile's corners
_STRIDE = 0.4  # m
_THINNER = 0.22  # m that each wall is taken to lose, for its round corners and for a second eye


def _indices(metres: Floats) -> NDArray[np.int_]:
    pair, within = np.divmod(metres + WALL / 2, 2 * PITCH)
    return np.asarray(2 * pair.astype(int) + (within >= WALL))


def number_of(board: Board, x: Floats, y: Floats) -> NDArray[np.int_]:
    column = np.clip(_indices(x) + board.width, 0, 3 * board.width - 1)
    return np.asarray(np.clip(_indices(y), 0, board.height - 1) * 3 * board.width + column)


def survey(board: Board) -> NDArray[np.bool_]:
    """By row and column of the eye's tile, the strip's tiles in sight. Walls see nothing."""
    solid = np.tile([[at == "#" for at in row] for row in board.rows], 3).ravel()
    seen = np.zeros((board.height, board.width + 1, len(solid)), bool)
    # East of the seam, the first column comes round again.
    eyes = [*board.links, *((board.width, y) for x, y in board.tunnel if x == 0)]
    corners = [(cx, cy, x, y) for x, y in eyes for cx in span_of(x) for cy in span_of(y)]
    x, y, column, row = np.repeat(np.array(corners), _RAYS, axis=0).T
    owner = (row * (board.width + 1) + column).astype(int)
    angles = np.resize(np.linspace(0, math.tau, _RAYS, endpoint=False), len(x))
    dx, dy = np.cos(angles) * _STRIDE, np.sin(angles) * _STRIDE
    for _ in range(round(board.period / _STRIDE)):
        x, y = x + dx, y + dy
        here = number_of(board, x, y)
        seen.reshape(-1, len(solid))[owner, here] = True
        stopped = solid[here]
        for sx, sy in ((-1, -1), (-1, 1), (1, -1), (1, 1)):
            near_x, near_y = x[stopped] + sx * _THINNER, y[stopped] + sy * _THINNER
            stopped[stopped] = solid[number_of(board, near_x, near_y)]
        x, y, dx, dy, owner = (each[~stopped] for each in (x, y, dx, dy, owner))
    return seen
