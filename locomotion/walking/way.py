"""A route through the world as straight legs, and how far along it the walker is."""

import math
from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate, pairwise

import numpy as np

from input.pose import Vec2, clamp
from locomotion.walking.room import yaw_of

_SHORTEST = 1e-3  # m, of a leg
_SEARCHED = 1.5  # m ahead, for the leg that the walker is on
_TURNED_COST = 0.3  # m that a leg seems further off, for each rad that it points elsewhere


def simplified(points: Sequence[Vec2], tolerance: float) -> list[Vec2]:
    """The fewest of the points, more or less, that keep within `tolerance` of them all."""
    path, kept, spans = np.array(points), {0, len(points) - 1}, [(0, len(points) - 1)]
    while spans:
        first, last = spans.pop()
        if last - first < 2:
            continue
        leg, offsets = path[last] - path[first], path[first + 1 : last] - path[first]
        share = np.clip(offsets @ leg / (leg @ leg or 1.0), 0, 1)
        gaps = np.hypot(*(offsets - share[:, None] * leg).T)
        if gaps.max() > tolerance:
            kept.add(worst := first + 1 + int(gaps.argmax()))
            spans += [(first, worst), (worst, last)]
    return [points[index] for index in sorted(kept)]


class Way:
    """It may have no legs at all."""

    def __init__(self, points: Sequence[Vec2]) -> None:
        self.points = list(points[:1])
        for point in points[1:]:
            if math.dist(point, self.points[-1]) >= _SHORTEST:
                self.points.append(point)
        legs = list(pairwise(self.points))
        self.yaws = [yaw_of(b[0] - a[0], b[1] - a[1]) for a, b in legs]
        self.starts = [0.0, *accumulate(math.dist(a, b) for a, b in legs)]  # m, and the end last
        self.length = self.starts[-1]
        self.leg = 0
        self.along = 0.0  # m from the start
        self.off = 0.0  # m to the side

    def leg_at(self, along: float) -> int:
        return max(0, min(bisect_right(self.starts, along), len(self.yaws)) - 1)

    def point_at(self, along: float) -> Vec2:
        leg = self.leg_at(along)
        (ax, ay), (bx, by) = self.points[leg : leg + 2]
        start, end = self.starts[leg : leg + 2]
        share = clamp((along - start) / (end - start), 0.0, 1.0)
        return (ax + (bx - ax) * share, ay + (by - ay) * share)

    def advance(self, x: float, y: float, yaw: float) -> None:
        """Find the walker, who is going the way of `yaw`, on this leg or one soon after."""
        found = []
        for leg in range(self.leg, min(self.leg_at(self.along + _SEARCHED) + 1, len(self.yaws))):
            (ax, ay), way = self.points[leg], self.yaws[leg]
            start, end = self.starts[leg : leg + 2]
            along = clamp((y - ay) * math.cos(way) - (x - ax) * math.sin(way), 0.0, end - start)
            off = math.hypot(ax - along * math.sin(way) - x, ay + along * math.cos(way) - y)
            turned = abs(math.remainder(yaw - way, math.tau))
            found.append((off + _TURNED_COST * turned, leg, start + along, off))
        if found:
            _, self.leg, self.along, self.off = min(found)
