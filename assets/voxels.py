"""A level's solids as a grid, through which a great many rays can be traced at once."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from assets.brush import Brush
from assets.colour import Floats

MAX_VOXELS = 9_000_000
FINEST = 0.07  # m
_MAX_STEPS = 160  # A ray that has skimmed a surface for this long counts as free.


class Voxels:
    """Covers the box from `low` to `high`. All outside it is empty."""

    def __init__(self, solids: Sequence[Brush], low: Floats, high: Floats) -> None:
        from scipy.ndimage import distance_transform_cdt

        self.size = max(FINEST, float(np.prod(high - low + 1) / MAX_VOXELS) ** (1 / 3))
        self._low = (low - 3 * self.size).astype(np.float32)
        self._shape = np.ceil((high - low) / self.size).astype(int) + 6
        empty = np.ones(self._shape, bool)
        for solid in solids:
            self._fill(empty, solid)
        # How many voxels a ray may safely leap from each, and 0 in a solid.
        leaps = distance_transform_cdt(empty) if not empty.all() else np.full(self._shape, 255)
        self._leaps = np.minimum(leaps, 255).astype(np.uint8).ravel()

    def free(self, points: Floats) -> NDArray[np.bool_]:
        leaps, inside = self._look_up(((points - self._low) / self.size).T)
        return np.asarray((leaps > 0) | ~inside)

    def trace(self, starts: Floats, directions: ArrayLike, lengths: ArrayLike) -> Floats:
        """Metres to the first solid along each unit direction, or infinity if none is in reach."""
        count = len(starts)
        rays = np.empty((8, count), np.float32)  # place, direction, distance gone, distance allowed
        rays[:3], rays[3:6] = (
            ((starts - self._low) / self.size).T,
            np.broadcast_to(directions, starts.shape).T,
        )
        rays[6], rays[7] = 0, np.asarray(lengths) / self.size
        found, alive = np.full(count, np.inf, np.float32), np.arange(count)
        for _ in range(_MAX_STEPS):
            leaps, inside = self._look_up(rays[:3] + rays[3:6] * rays[6])
            hit = (leaps == 0) & inside
            found[alive[hit]] = rays[6, hit] * self.size
            rays[6] += np.maximum(leaps - np.float32(0.5), np.float32(0.95))
            going = np.flatnonzero(inside & ~hit & (rays[6] < rays[7]))
            if not len(going):
                break
            rays, alive = rays.take(going, axis=1), alive[going]
        return found

    def _look_up(self, places: Floats) -> tuple[NDArray[np.uint8], NDArray[np.bool_]]:
        x, y, z = np.floor(places).astype(np.int32).view(np.uint32)  # Negatives become huge.
        width, depth, height = map(int, self._shape)
        inside = (x < width) & (y < depth) & (z < height)
        return self._leaps.take((x * depth + y) * height + z, mode="clip"), inside

    def _fill(self, empty: NDArray[np.bool_], solid: Brush) -> None:
        """A solid thinner than a voxel still gets one, so that no light leaks through it."""
        low, high = (
            (np.array(corner) - self._low) / self.size for corner in (solid.low, solid.high)
        )
        first, last = np.round(low), np.round(high)
        first = np.where(last > first, first, np.floor((low + high) / 2))
        last = np.maximum(last, first + 1)
        box = tuple(
            map(slice, *(np.clip(ends, 0, self._shape).astype(int) for ends in (first, last)))
        )
        x, y, z = (
            (axis + 0.5) * self.size + at for axis, at in zip(np.ogrid[box], self._low, strict=True)
        )
        outside = np.zeros(empty[box].shape, bool)
        for nx, ny, nz, distance in solid.cuts:
            outside |= nx * x + ny * y + nz * z > distance
        empty[box] &= outside
