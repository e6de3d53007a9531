"""Sweeps an upright box through convex brushes, with a grid as the broad phase."""

import math
from collections import defaultdict
from collections.abc import Iterable
from itertools import chain
from typing import NamedTuple

from assets.brush import Brush, Plane
from input.pose import ZERO, Vec3

SKIN = 0.001  # m that a sweep keeps from what it hits, so that rounding never puts it inside
GRID = 2.0  # m
# A sweep is nearly the same from tick to tick, so what is about it is remembered on a finer grid.
_FINE, _REMEMBERED = GRID / 4, 256
_PARALLEL = 1e-10  # m of approach that counts as none
_WIDE_CELLS = 1024  # A brush over more cells than this, such as the ground, is always tested.


class Hit(NamedTuple):
    fraction: float  # of the move that was made
    end: Vec3
    normal: Vec3  # of what was hit
    brush: Brush | None


class _Solid(NamedTuple):
    low: Vec3
    high: Vec3
    planes: tuple[Plane, ...]
    brush: Brush


class World:
    """The solid parts of a level. Positions given to it are the centres of boxes."""

    def __init__(self, brushes: Iterable[Brush]) -> None:
        self._cells: dict[tuple[int, int], list[_Solid]] = defaultdict(list)
        self._wide: list[_Solid] = []
        self._absent: set[Brush] = set()
        self._about: dict[tuple[float, ...], list[_Solid]] = {}
        self.bottom = math.inf
        for brush in brushes:
            (x0, y0, z0), (x1, y1, z1) = brush.low, brush.high
            sides: tuple[Plane, ...] = (
                *((0.0, 0.0, 1.0, z1), (1.0, 0.0, 0.0, x1), (0.0, 1.0, 0.0, y1)),
                *((0.0, 0.0, -1.0, -z0), (-1.0, 0.0, 0.0, -x0), (0.0, -1.0, 0.0, -y0)),
            )
            solid = _Solid(brush.low, brush.high, brush.cuts + sides, brush)
            self.bottom = min(self.bottom, z0)
            columns, rows = _span(x0, x1), _span(y0, y1)
            if len(columns) * len(rows) > _WIDE_CELLS:
                self._wide.append(solid)
                continue
            for column in columns:
                for row in rows:
                    self._cells[column, row].append(solid)

    def set_solid(self, brush: Brush, solid: bool) -> None:
        """Shut or open a door."""
        (self._absent.discard if solid else self._absent.add)(brush)

    def trace(self, start: Vec3, end: Vec3, half: Vec3 = ZERO) -> Hit:
        """Move a box with these half sizes as far as it will go.

        A brush that the box starts inside does not stop it, so nothing can be trapped.
        """
        sx, sy, sz = start
        dx, dy, dz = end[0] - sx, end[1] - sy, end[2] - sz
        hx, hy, hz = half
        fraction, normal, struck = 1.0, ZERO, None
        for solid in self._near(start, end, half):
            enter, leave, face = -math.inf, 1.0, None
            for plane in solid.planes:
                nx, ny, nz, distance = plane
                reach = abs(nx) * hx + abs(ny) * hy + abs(nz) * hz
                before = nx * sx + ny * sy + nz * sz - distance - reach
                approach = -(nx * dx + ny * dy + nz * dz)
                after = before - approach
                if before > 0:
                    if after >= SKIN or (approach <= _PARALLEL and after > 0):
                        break
                    if (share := (before - SKIN) / approach) > enter:
                        enter, face = share, plane
                elif after > 0:
                    leave = min(leave, before / approach)
            else:
                if face and enter < leave and max(enter, 0.0) < fraction:
                    fraction, normal, struck = max(enter, 0.0), face[:3], solid.brush
        if struck is None:
            return Hit(1.0, end, ZERO, None)
        stop = (sx + dx * fraction, sy + dy * fraction, sz + dz * fraction)
        return Hit(fraction, stop, normal, struck)

    def fits(self, centre: Vec3, half: Vec3) -> bool:
        """Whether a box there touches nothing."""
        return self.touched(centre, half) is None

    def touched(self, centre: Vec3, half: Vec3) -> Brush | None:
        """One of the brushes that a box there touches."""
        (x, y, z), (hx, hy, hz) = centre, half
        for solid in self._near(centre, centre, half):
            for nx, ny, nz, distance in solid.planes:
                reach = abs(nx) * hx + abs(ny) * hy + abs(nz) * hz
                if nx * x + ny * y + nz * z - distance - reach > 0:
                    break
            else:
                return solid.brush
        return None

    def clear(self, start: Vec3, end: Vec3) -> bool:
        """Whether one point can be seen from another."""
        return self.trace(start, end).brush is None

    def _near(self, start: Vec3, end: Vec3, half: Vec3) -> Iterable[_Solid]:
        """The brushes whose bounds meet the sweep's, in an order that is the same in every run."""
        x0, x1 = (start[0], end[0]) if start[0] < end[0] else (end[0], start[0])
        y0, y1 = (start[1], end[1]) if start[1] < end[1] else (end[1], start[1])
        z0, z1 = (start[2], end[2]) if start[2] < end[2] else (end[2], start[2])
        hx, hy, hz = half[0] + SKIN, half[1] + SKIN, half[2] + SKIN
        x0, x1, y0, y1, z0, z1 = x0 - hx, x1 + hx, y0 - hy, y1 + hy, z0 - hz, z1 + hz
        box = (x0 // _FINE, x1 // _FINE, y0 // _FINE, y1 // _FINE, z0 // _FINE, z1 // _FINE)
        if (about := self._about.get(box)) is None:
            if len(self._about) == _REMEMBERED:
                self._about.clear()
            about = self._about[box] = self._gather(*(each * _FINE for each in box))
        near = about and _meeting(about, x0, x1, y0, y1, z0, z1)
        return [each for each in near if each.brush not in self._absent] if self._absent else near

    def _gather(
        self, x0: float, x1: float, y0: float, y1: float, z0: float, z1: float
    ) -> list[_Solid]:
        """Those that meet the fine cells from one to another, each given by its low corner."""
        rows = _span(y0, y1)
        groups = [self._cells.get((column, row), ()) for column in _span(x0, x1) for row in rows]
        found = _meeting(chain(*groups, self._wide), x0, x1 + _FINE, y0, y1 + _FINE, z0, z1 + _FINE)
        return [*{solid.brush: solid for solid in found}.values()]


def _meeting(
    solids: Iterable[_Solid], x0: float, x1: float, y0: float, y1: float, z0: float, z1: float
) -> list[_Solid]:
    return [
        solid
        for solid in solids
        if (low := solid.low)[2] <= z1
        and (high := solid.high)[2] >= z0
        and low[0] <= x1
        and high[0] >= x0
        and low[1] <= y1
        and high[1] >= y0
    ]


def _span(low: float, high: float) -> range:
    return range(math.floor(low / GRID), math.floor(high / GRID) + 1)
