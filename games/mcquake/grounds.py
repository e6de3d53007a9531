"""What the rules ask of the cafeteria: what is solid, what can be seen, and the ways round it."""

import math
from collections.abc import Sequence
from functools import cache
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike, NDArray

from games.collision import World
from games.game import digest
from games.mcquake import plan
from games.navigation import NavGraph
from input.pose import Vec3, add, level_distance

SPACING = 2  # m between nodes
_WALKER: Vec3 = (0.45, 0.45, 0.7)  # half sizes: a little wider than anyone
_MIDDLE: Vec3 = (0.0, 0.0, 0.8)
_NEIGHBOURS = ((SPACING, 0), (0, SPACING), (SPACING, SPACING), (SPACING, -SPACING))
_NEAR_NODES = 8
_BESIDE_COVER = 1.1  # m
_LONGEST_CUT = 5  # nodes that one straight leg of a route may replace


class Grounds:
    def __init__(self) -> None:
        walls, opaque = plan.stops_walkers(), plan.stops_food()
        self.map_hash = digest([(brush.low, brush.high) for brush in walls + opaque])
        self.walking, self.flying = World(walls), World(opaque)
        self._corners = np.array([[b.low for b in opaque], [b.high for b in opaque]])
        self.graph = self._survey()
        self.points = np.array(self.graph.points)
        self.beside_cover = np.zeros(len(self.points), bool)
        for each in plan.FIXTURES:
            if plan.KINDS[each.kind].is_cover:
                box = each.box(*plan.KINDS[each.kind].core)
                gap = self.points - np.clip(self.points, box.low, box.high)
                self.beside_cover |= np.linalg.norm(gap, axis=1) < _BESIDE_COVER

    def in_sight(self, eye: Vec3, spots: ArrayLike) -> NDArray[np.bool_]:
        """Which spots can be seen. For lines across the hall this beats a trace many times over."""
        rays = np.reshape(spots, (-1, 3)) - eye
        low, high = self._corners - eye
        near = ((low <= rays.max(0, initial=0)) & (high >= rays.min(0, initial=0))).all(1)
        per_metre = 1 / np.where(rays == 0, 1e-12, rays).T[..., None]
        first, second = low[near].T[:, None] * per_metre, high[near].T[:, None] * per_metre
        enter = np.minimum(first, second).max(0, initial=0.0)
        leave = np.maximum(first, second).min(0, initial=1.0)
        return np.asarray((enter >= leave).all(1))

    def sees(self, eye: Vec3, spot: Vec3) -> bool:
        return bool(self.in_sight(eye, spot)[0])

    def node_near(self, feet: Vec3) -> int:
        """The nearest node that can be walked to, or failing that the nearest."""
        gaps = np.square((self.points - feet) * (1, 1, 2)).sum(axis=1)
        near = np.argsort(gaps, kind="stable")[:_NEAR_NODES].tolist()
        start, points = add(feet, _MIDDLE), self.graph.points
        open_to = (n for n in near if self.walking.clear(start, add(points[n], (0, 0, 0.6))))
        return int(next(open_to, near[0]))

    def way(self, start: Vec3, goal: Vec3) -> list[Vec3]:
        return [start, *self.graph.route(self.node_near(start), self.node_near(goal))]

    def straightened(self, way: Sequence[Vec3]) -> list[Vec3]:
        """The same way with its needless corners cut."""
        kept, index = [way[0]], 0
        while index < len(way) - 1:
            ahead = range(min(len(way) - 1, index + _LONGEST_CUT), index + 1, -1)
            here = way[index]
            index = next((each for each in ahead if self._walkable(here, way[each])), index + 1)
            kept.append(way[index])
        return kept

    def _walkable(self, a: Vec3, b: Vec3) -> bool:
        if abs(a[2] - b[2]) > 0.05:
            return False
        return self.walking.trace(add(a, _MIDDLE), add(b, _MIDDLE), _WALKER).brush is None

    def _survey(self) -> NavGraph:
        floors = [((0.0, plan.LAWN_EDGE, plan.WIDTH, plan.DEPTH), 0.0)]
        floors += [(deck, plan.GALLERY) for deck in plan.DECKS]
        spots = dict.fromkeys(
            (float(x), float(y), z)
            for (x0, y0, x1, y1), z in floors
            for x in range(int(x0) + 1, int(x1), SPACING)
            for y in range(int(y0) + 1, int(y1), SPACING)
            if self.walking.fits((x, y, z + _MIDDLE[2]), _WALKER)
        )
        graph = NavGraph()
        for spot in spots:
            for dx, dy in _NEIGHBOURS:
                other = add(spot, (dx, dy, 0.0))
                if other in spots and self._walkable(spot, other):
                    graph.join(spot, other)
        for x in plan.STAIRS:
            for a, b in pairwise(stair_line(x)):
                graph.join(a, b)
        return graph


def stair_line(x: float) -> list[Vec3]:
    """Up the middle of a stair, from a node of the hall to one of the gallery."""
    run, half = plan.FLIGHT * plan.TREAD, plan.GALLERY / 2
    foot = plan.STAIR_FOOT - plan.TREAD / 2
    return [
        (x, float(math.floor(foot)), 0.0),
        (x, foot, 0.0),
        (x, foot + run, half),
        (x, foot + run + plan.LANDING, half),
        (x, foot + 2 * run + plan.LANDING, plan.GALLERY),
        (x, plan.GALLERY_EDGE + 1, plan.GALLERY),
    ]


def within(feet: Vec3, spot: Vec3, reach: float) -> bool:
    """Whether someone is this near a spot, and on its floor."""
    return level_distance(feet, spot) < reach and abs(feet[2] - spot[2]) < 1.6


@cache
def grounds() -> Grounds:
    """Nothing in it changes, so every game shares one."""
    return Grounds()
