"""Cuts curved patches, which are grids of quadratic Bezier pieces, into quads."""

from collections.abc import Callable

import numpy as np

from assets.bsp.lumps import Bsp, Table

# Given how far each span's curve bulges from its chord, into how many parts to cut it.
Fineness = Callable[[Table], Table]

SOLID_TOLERANCE = 2.0  # units between a curve and the facets that stand for it


def smooth(bulges: Table) -> Table:
    """Few distinct counts, so that patches which meet are cut alike and leave no crack."""
    return np.select([bulges < 0.1, bulges <= 16], [1, 4], 8)


def rough(bulges: Table) -> Table:
    """For drawing a map that has very many curves."""
    return np.where(bulges < 0.1, 1, 3)


def coarse(bulges: Table) -> Table:
    return np.asarray(np.clip(np.ceil(np.sqrt(bulges / SOLID_TOLERANCE)), 1, 8), int)


def controls(bsp: Bsp, face: int, columns: Table) -> Table:
    """A patch's rows of a table that has one for each vertex, as a grid."""
    first, (width, height) = bsp.faces["vertex"][face], bsp.faces["grid"][face]
    return columns[first : first + width * height].reshape(height, width, -1).astype(float)


def tessellate(grid: Table, fineness: Fineness) -> Table:
    """Points on the surface. The first three columns are the position, and others follow along."""
    down, across = (_weights(each, fineness) for each in (grid, grid.swapaxes(0, 1)))
    points: Table = across @ np.tensordot(down, grid, 1)
    return points


def quads(rows: int, columns: int) -> Table:
    """Into a flattened grid, anticlockwise as seen from the front."""
    index = np.arange(rows * columns).reshape(rows, columns)
    corners = (index[:-1, :-1], index[:-1, 1:], index[1:, 1:], index[1:, :-1])
    return np.stack(corners, axis=-1).reshape(-1, 4)


def _weights(grid: Table, fineness: Fineness) -> Table:
    """How much each row of control points pulls on each row of the surface."""
    at = grid[..., :3]
    bulges = np.linalg.norm(at[:-2:2] - 2 * at[1::2] + at[2::2], axis=-1).max(axis=1) / 4
    counts = fineness(bulges).tolist()
    weights, row = np.zeros((sum(counts) + 1, len(grid))), 0
    for span, count in enumerate(counts):
        t = np.arange(count + 1) / count
        weights[row : row + count + 1, 2 * span : 2 * span + 3] = np.transpose(
            [(1 - t) ** 2, 2 * t * (1 - t), t**2]
        )
        row += count
    return weights
