"""One PSD behind a lens: four electrode currents give a spot, and the spot gives a ray.

A spot's coordinates run from -1 to 1 between the electrodes. No corner numbering is assumed:
calibration finds which electrodes face each other, and the projection absorbs any turn or flip.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from input.pose import Vec2, Vec3, dot, unit

Floats = NDArray[np.float64]
Corners = tuple[int, int, int, int]  # two electrodes that face each other, then the other two
PAIRINGS: tuple[Corners, ...] = ((0, 1, 2, 3), (0, 2, 1, 3), (0, 3, 1, 2))

_Number = TypeVar("_Number", float, Floats)
_CLOSE_ENOUGH = 1e-5  # of the sensor's half-width, a fiftieth of a 12-bit converter's noise
_MAX_STEPS = 30


def spot(currents: Sequence[float], corners: Corners) -> tuple[float, float, float]:
    """The light's centroid, and how far the currents are from those of one small spot there."""
    first, second, third, fourth = corners
    a, b, c, d = currents[first], currents[second], currents[third], currents[fourth]
    total = a + b + c + d
    u, v = (b + c - a - d) / total, (b + d - a - c) / total
    return u, v, (a + b - c - d) / total - u * v


def distorted(u: _Number, v: _Number, terms: Sequence[float]) -> tuple[_Number, _Number]:
    """Where a pinhole's image point is reported.

    The lens bends it radially about its own axis, and the sensor's pin-cushion about its middle.
    """
    axis_u, axis_v, second, fourth, cushion = terms
    across, up = u - axis_u, v - axis_v
    squared = across * across + up * up
    bend = squared * (second + fourth * squared)
    u, v = u + across * bend, v + up * bend
    return u * (1 + cushion * v * v), v * (1 + cushion * u * u)


@dataclass(frozen=True, slots=True)
class Camera:
    corners: Corners
    position: Vec3
    rays: tuple[Vec3, Vec3, Vec3]  # the rows that turn an undistorted (u, v, 1) into a direction
    distortion: tuple[float, float, float, float, float]  # the terms of `distorted`

    def undistorted(self, u: float, v: float) -> Vec2 | None:
        """None if the model puts no point there."""
        a, b = u, v
        for _ in range(_MAX_STEPS):
            seen_u, seen_v = distorted(a, b, self.distortion)
            a, b = a + u - seen_u, b + v - seen_v
            miss = abs(u - seen_u) + abs(v - seen_v)
            if miss < _CLOSE_ENOUGH:
                return a, b
            if not miss < 1.0:
                break
        return None

    def ray(self, u: float, v: float) -> Vec3 | None:
        """The unit direction, in the room, of the light that makes this spot."""
        if not (ideal := self.undistorted(u, v)):
            return None
        point = (*ideal, 1.0)
        x, y, z = self.rays
        return unit((dot(x, point), dot(y, point), dot(z, point)))
