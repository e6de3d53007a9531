"""Convex solids, which are what levels are made of for collision."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

Point = tuple[float, float, float]
Plane = tuple[float, float, float, float]  # an outward unit normal, and its distance from 0


@dataclass(frozen=True, slots=True, eq=False)
class Brush:
    """What lies both inside the box from `low` to `high` and behind every plane in `cuts`."""

    low: Point
    high: Point
    cuts: tuple[Plane, ...] = ()


def block(centre: Sequence[float], width: float, depth: float, bottom: float, top: float) -> Brush:
    x, y = centre[0], centre[1]
    return Brush((x - width / 2, y - depth / 2, bottom), (x + width / 2, y + depth / 2, top))


def column(centre: Sequence[float], radius: float, bottom: float, top: float) -> Brush:
    """An eight-sided pillar round a circle."""
    box = block(centre, 2 * radius, 2 * radius, bottom, top)
    diagonals = [(sx * math.sqrt(0.5), sy * math.sqrt(0.5)) for sx in (-1, 1) for sy in (-1, 1)]
    cuts = tuple((x, y, 0.0, x * centre[0] + y * centre[1] + radius) for x, y in diagonals)
    return Brush(box.low, box.high, cuts)


def ramp(low: Point, high: Point, axis: int, rising: bool = True) -> Brush:
    """A wedge that climbs from the box's bottom to its top along X (0) or Y (1), or descends."""
    run, rise = high[axis] - low[axis], high[2] - low[2]
    length = math.hypot(run, rise)
    along, up = (-rise if rising else rise) / length, run / length
    distance = along * (low if rising else high)[axis] + up * low[2]
    return Brush(low, high, ((0.0, along, up, distance) if axis else (along, 0.0, up, distance),))
