"""The graph of walkable ways that a level gives to bots, enemies and route hints."""

import heapq
import math
from collections.abc import Callable, Container, Sequence
from itertools import pairwise

from input.pose import Vec3

_SIGHT_TRIES = 12


class NavGraph:
    """Points on the floor, joined where one can walk straight from one to the other."""

    def __init__(self) -> None:
        self.points: list[Vec3] = []
        self.links: list[dict[int, float]] = []
        self._index: dict[Vec3, int] = {}

    def node(self, point: Vec3) -> int:
        """The node at exactly this point, added if it is new."""
        if point not in self._index:
            self._index[point] = len(self.points)
            self.points.append(point)
            self.links.append({})
        return self._index[point]

    def join(self, a: Vec3, b: Vec3, both_ways: bool = True) -> None:
        first, second = self.node(a), self.node(b)
        self.links[first][second] = math.dist(a, b)
        if both_ways:
            self.links[second][first] = math.dist(a, b)

    def nearest(self, point: Vec3, reachable: Callable[[Vec3], bool] = lambda _: True) -> int:
        """The nearest node that is `reachable`, or failing that the nearest."""
        near = heapq.nsmallest(_SIGHT_TRIES, self._index, key=lambda other: math.dist(point, other))
        return self._index[next((other for other in near if reachable(other)), near[0])]

    def route(self, start: int, goal: int, shut: Container[int] = ()) -> list[Vec3]:
        """The shortest way that passes no `shut` node, by A*. Empty if there is none."""
        target = self.points[goal]
        costs, parents = {start: 0.0}, {start: start}
        frontier = [(0.0, start)]
        while frontier:
            _, node = heapq.heappop(frontier)
            if node == goal:
                nodes = [goal]
                while nodes[-1] != start:
                    nodes.append(parents[nodes[-1]])
                return [self.points[each] for each in reversed(nodes)]
            for other, length in self.links[node].items():
                cost = costs[node] + length
                if other not in shut and cost < costs.get(other, math.inf):
                    costs[other], parents[other] = cost, node
                    heapq.heappush(frontier, (cost + math.dist(self.points[other], target), other))
        return []


def route_length(route: Sequence[Vec3]) -> float:
    return sum(math.dist(a, b) for a, b in pairwise(route))
