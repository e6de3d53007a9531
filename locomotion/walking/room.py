"""The real room's floor: a polygon, and how far from its walls a point is."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from input.errors import BadInputError
from input.pose import Vec2, clamp

MARGIN = 0.5  # m that a walker is kept from the walls, or half of what a tiny room has
SIDES = (2.0, 50.0)  # m, of a room that is given by its size
USUAL_SIZE = (4.0, 4.0)  # m
SPAN = (0.5, 100.0)  # m, of any outline
MAX_CORNERS = 1000

Floats = NDArray[np.float64]


class Spot(NamedTuple):
    """A pose on the floor. Yaw is anticlockwise from +Y."""

    x: float
    y: float
    yaw: float = 0.0

    def ahead(self, metres: float) -> "Spot":
        x, y, yaw = self
        return Spot(x - math.sin(yaw) * metres, y + math.cos(yaw) * metres, yaw)


def yaw_of(dx: float, dy: float) -> float:
    return math.atan2(-dx, dy)


def rotate(x: float, y: float, yaw: float) -> Vec2:
    cos, sin = math.cos(yaw), math.sin(yaw)
    return (x * cos - y * sin, x * sin + y * cos)


def rectangle(width: float, depth: float) -> tuple[Vec2, ...]:
    """The outline of a room whose middle is the origin."""
    x, y = width / 2, depth / 2
    return ((-x, -y), (x, -y), (x, y), (-x, y))


def walls_of(outline: Sequence[Vec2]) -> list[tuple[Vec2, Vec2]]:
    return list(zip(outline, (*outline[1:], *outline[:1]), strict=True))


def clearance(x: float, y: float, outline: Sequence[Vec2]) -> float:
    """Metres to the nearest wall; negative outside."""
    nearest, inside = math.inf, False
    ax, ay = outline[-1]
    for bx, by in outline:
        dx, dy = bx - ax, by - ay
        share = clamp(((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy or 1.0), 0.0, 1.0)
        nearest = min(nearest, math.hypot(ax + dx * share - x, ay + dy * share - y))
        inside ^= (ay > y) != (by > y) and x < ax + (y - ay) / dy * dx
        ax, ay = bx, by
    return nearest if inside else -nearest


def clearances(x: Floats, y: Floats, outline: Sequence[Vec2]) -> Floats:
    """`clearance`, of many points."""
    shape = np.broadcast_shapes(x.shape, y.shape)
    nearest, inside = np.full(shape, np.inf), np.zeros(shape, bool)
    for (ax, ay), (bx, by) in walls_of(outline):
        dx, dy = bx - ax, by - ay
        share = np.clip(((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy or 1.0), 0.0, 1.0)
        nearest = np.minimum(nearest, np.hypot(ax + dx * share - x, ay + dy * share - y))
        if dy:
            inside ^= ((ay > y) != (by > y)) & (x < ax + (y - ay) / dy * dx)
    return np.where(inside, nearest, -nearest)


class Room:
    """Tables are made in the room's own axes, which lie along its longest wall.

    So they fit it tightly, and serve again when a headset is recentred.
    """

    def __init__(self, outline: Sequence[Vec2]) -> None:
        self.outline = tuple((float(x), float(y)) for x, y in outline)
        if not (3 <= len(outline) <= MAX_CORNERS and np.isfinite(self.outline).all()):
            raise BadInputError(f"A room's outline needs 3 to {MAX_CORNERS} corners, in metres.")
        (ax, ay), (bx, by) = max(walls_of(self.outline), key=lambda w: round(math.dist(*w), 2))
        self._yaw = math.atan2(by - ay, bx - ax)
        corners = np.array([rotate(x, y, -self._yaw) for x, y in self.outline])
        low, high = corners.min(axis=0), corners.max(axis=0)
        self._middle: list[float] = ((low + high) / 2).tolist()
        self.size: list[float] = (high - low).round(2).tolist()
        if not SPAN[0] <= min(self.size) <= max(self.size) <= SPAN[1]:
            raise BadInputError(f"A room must be {SPAN[0]:g} to {SPAN[1]:g} m across, each way.")
        self.shape = tuple((x, y) for x, y in ((corners - self._middle).round(2) + 0.0).tolist())
        x, y = (np.linspace(-side / 2, side / 2, 41) for side in self.size)
        self.margin = clamp(float(clearances(x, y[:, None], self.shape).max()) / 2, 0.0, MARGIN)

    def clearance(self, spot: Spot) -> float:
        return clearance(spot.x, spot.y, self.outline)

    def own(self, spot: Spot) -> Spot:
        """The same pose in the room's own axes."""
        x, y = rotate(spot.x, spot.y, -self._yaw)
        return Spot(x - self._middle[0], y - self._middle[1], spot.yaw - self._yaw)
