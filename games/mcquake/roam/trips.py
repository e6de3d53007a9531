"""Chooses where to wander next: to a gem, onto a ride, or to a place not yet visited."""

import heapq
import math
from collections.abc import Generator, Iterable
from typing import NamedTuple

from games.mcquake.roam.survey import Key, Survey, key_of
from input.pose import Vec3, add, level_distance, sub

SHORTEST_TRIP = 7.0  # m to a place that has no gem
GEM_DETOUR = 6.0  # m further that a gem is worth
_BY_A_WALL = 1.7  # times the cost of walking in the open
_OFF_THE_BRINK = 1.6  # m from the start within which a brink may be walked along
_AREA = 5  # lattice points across a place that counts as visited all at once
_MOST_SPOTS = 1500  # in one search
_KNOWN_SPOTS_A_PIECE = 15


class Trip(NamedTuple):
    points: list[Vec3]  # none if there is nowhere new to go
    ride: bool = False  # It ends on a pad or in a teleporter.
    gem: int | None = None


Search = Generator[None, None, Trip]


def _area(feet: Vec3) -> Key:
    column, row, height = key_of(feet)
    return (column // _AREA, row // _AREA, height // 3)


class Trips:
    def __init__(self, survey: Survey) -> None:
        self._survey = survey
        self._visited: set[Key] = set()
        self._ridden: set[Key] = set()
        self._shunned: set[Key] = set()
        self._sought: set[int] = set()  # gems, each of which gets one try

    def visit(self, points: Iterable[Vec3]) -> None:
        self._visited.update(map(_area, points))

    def shun(self, point: Vec3) -> None:
        self._shunned.add(key_of(point))

    def start_afresh(self) -> None:
        self._visited.clear()
        self._ridden.clear()
        self._sought.clear()

    def search(self, start: Vec3, gems: dict[int, Vec3]) -> Search:
        """By Dijkstra's method, exploring as it goes."""
        spots = self._survey.spots
        wanted = {key_of(at)[:2]: (i, at[2]) for i, at in gems.items() if i not in self._sought}
        parents: dict[Key, tuple[Vec3, Key | None]] = {}
        frontier: list[tuple[float, Vec3, Key | None]] = [(0.0, start, None)]
        fresh: Key | None = None
        enough = math.inf

        def way_to(key: Key | None) -> list[Vec3]:
            points = []
            while key:
                point, key = parents[key]
                points.append(point)
            return points[::-1]

        while frontier and frontier[0][0] < enough and len(parents) < _MOST_SPOTS:
            cost, point, parent = heapq.heappop(frontier)
            if (key := key_of(point)) in parents or (parent and key in self._shunned):
                continue
            parents[key] = (point, parent)
            if key not in spots or not parent:
                spots[key] = yield from self._survey.explore(point)
            elif len(parents) % _KNOWN_SPOTS_A_PIECE == 0:
                yield
            spot, away = spots[key], level_distance(start, point)
            if spot.brink and away > _OFF_THE_BRINK:
                continue
            gem, height = wanted.get(key[:2], (None, 0.0))
            if gem is not None and 0 < height - point[2] < 1.8:
                self._sought.add(gem)
                return Trip(way_to(key), gem=gem)
            if not fresh and away >= SHORTEST_TRIP and _area(point) not in self._visited:
                fresh, enough = key, cost + GEM_DETOUR
            for to, through in spot.links:
                if not through:
                    length = math.dist(point, to) * (1.0 if spot.in_the_open else _BY_A_WALL)
                    heapq.heappush(frontier, (cost + length, to, key))
                elif _area(to) not in self._visited and _area(through) not in self._ridden:
                    self._ridden.add(_area(through))
                    return Trip([*way_to(key), through, add(through, sub(through, point))], True)
        return Trip(way_to(fresh))
