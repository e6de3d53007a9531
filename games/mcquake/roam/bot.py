"""Wanders toward gems and places that it has not been, by ways that it has found to be safe."""

import heapq
import math
from collections.abc import Generator
from typing import NamedTuple

from games.mcquake.roam.rules import RoamRules
from games.mcquake.roam.survey import Key, Survey, key_of
from games.pursuit import Pursuit
from input.command import JUMP, TICK_RATE, USE
from input.intent import Intent
from input.pose import Vec3, add, level_distance, sub

STEER_AHEAD, LOOK_AHEAD = 1.2, 4.0  # m
CAREFUL_PACE = 0.5
SHORTEST_TRIP = 7.0  # m to a place that has no gem
PLAN_AHEAD = 9.0  # m from the end of a trip at which the next is planned
_AREA = 5  # lattice points across a place that counts as visited all at once
_MOST_SPOTS = 1500  # in one search
_PIECES = 3  # of a search, each tick
_STUCK_TICKS = TICK_RATE
_SETTLE_TICKS = 20  # after pressing a button, before its effect is sure to have come
_FORESIGHT = 0.42  # s of reaction and braking

_Area = tuple[int, int, int]


class _Trip(NamedTuple):
    points: list[Vec3]
    ride: bool = False  # It ends on a pad or in a teleporter.


def _area(feet: Vec3) -> _Area:
    column, row, height = key_of(feet)
    return (column // _AREA, row // _AREA, height // 3)


class RoamBot:
    def __init__(self, rules: RoamRules) -> None:
        self._rules, self._survey = rules, Survey(rules.level)
        self._visited: set[_Area] = set()
        self._tried: set[Key] = set()  # spots by a gem that it has set out for
        self._shunned: set[Key] = set()  # spots that it was stuck on the way to
        self._trip, self._pursuit = _Trip([]), Pursuit(())
        self._search: Generator[None, None, _Trip] | None = None
        self._feet = self._mark = rules.avatar.feet
        self._still = self._setbacks = self._braking = self._aloft = 0
        self._pressing: frozenset[str] = frozenset()
        self._press_ticks = -_SETTLE_TICKS

    def __call__(self) -> Intent:
        avatar = self._rules.avatar
        feet, mover = avatar.feet, avatar.mover
        self._visited.add(_area(feet))
        self._pursuit.advance(feet)
        self._press_ticks -= 1
        self._aloft = 0 if mover.grounded else self._aloft + 1
        thrown = bool(self._rules.level.effect_at(feet)) or mover.velocity[2] > 9.0
        if thrown or math.dist(feet, self._feet) > 1.0 or (self._trip.points and self._lost()):
            self._forget()
        self._feet = feet
        if self._aloft > 8 * TICK_RATE:  # bouncing on a pad
            self._aloft = 0
            self._press(USE)
        do = self._pressing if self._press_ticks > 0 else frozenset()
        if not self._trip.points and not mover.grounded:
            way = (mover.velocity[0], mover.velocity[1], 0.0)
            return Intent(look=add(avatar.eye.position, way), do=do)
        self._plan()
        return self._follow(do)

    def _lost(self) -> bool:
        return self._pursuit.strayed and self._rules.avatar.mover.grounded

    def _forget(self) -> None:
        self._trip, self._pursuit, self._search = _Trip([]), Pursuit(()), None

    def _press(self, action: str) -> None:
        self._pressing, self._press_ticks = frozenset({action}), 5

    def _follow(self, do: frozenset[str]) -> Intent:
        avatar = self._rules.avatar
        feet, velocity = avatar.feet, avatar.mover.velocity
        go, look = self._pursuit.ahead(STEER_AHEAD), self._pursuit.ahead(LOOK_AHEAD)
        if not (go and look) or (level_distance(feet, go) < 0.4 and self._search):
            self._still = 0
            return Intent(do=do)
        self._watch_progress(go)
        self._braking -= 1
        if self._rules.ticks % 3 == 0 and avatar.mover.grounded and self._heading_for_harm():
            self._braking = 6
        eye = sub(avatar.eye.position, feet)
        look = add((look[0], look[1], (look[2] + feet[2]) / 2), eye)
        if level_distance(feet, look) < 1.0:
            look = add(avatar.eye.position, (velocity[0], velocity[1], 0.0))
        if self._braking > 0:
            return Intent(look=look, do=do)
        careful = avatar.gait.pace > 1 or self._near_brink(feet) or self._near_brink(go)
        return Intent(go, CAREFUL_PACE if careful else 1.0, look, do)

    def _heading_for_harm(self) -> bool:
        avatar = self._rules.avatar
        feet, (x, y, _) = avatar.feet, avatar.mover.velocity
        if math.hypot(x, y) < 1.0:
            return False
        return not self._survey.walk(feet, add(feet, (x, y, 0.0), _FORESIGHT))[1]

    def _near_brink(self, point: Vec3) -> bool:
        spots = self._survey.spots
        spot = spots.get(key_of(point))
        around = (spots.get(key_of(link.to)) for link in spot.links) if spot else ()
        return bool(spot and spot.brink) or any(each and each.brink for each in around)

    def _watch_progress(self, go: Vec3) -> None:
        feet = self._rules.avatar.feet
        self._still += 1
        if level_distance(feet, self._mark) > 0.7:
            self._mark, self._still = feet, 0
        elif self._still > _STUCK_TICKS:
            self._still, self._setbacks = 0, self._setbacks + 1
            self._shunned.add(key_of(go))
            self._forget()
            if self._setbacks % 4 == 0:
                self._press(USE)
            elif not self._near_brink(feet):
                self._press(JUMP)

    def _plan(self) -> None:
        feet, trip = self._rules.avatar.feet, self._trip
        end = trip.points[-1] if trip.points else feet
        if not self._search:
            if (
                trip.ride
                or self._press_ticks > -_SETTLE_TICKS
                or self._pursuit.ahead(PLAN_AHEAD) not in (end, None)
            ):
                return
            self._search = self._find_trip(end)
        try:
            for _ in range(_PIECES):
                next(self._search)
        except StopIteration as done:
            self._search = None
            self._set_out(done.value)

    def _set_out(self, trip: _Trip) -> None:
        if not trip.points:  # It is in a pit, or has seen all that it can reach from here.
            self._forget()
            self._visited.clear()
            self._shunned.clear()
            self._press(USE)
            return
        rest = (self._pursuit.ahead(metres / 2) for metres in range(round(2 * PLAN_AHEAD) + 1))
        points = list(dict.fromkeys([*filter(None, rest), *trip.points]))
        self._trip, self._pursuit = _Trip(points, trip.ride), Pursuit(points)
        self._visited.update(map(_area, points))

    def _find_trip(self, start: Vec3) -> Generator[None, None, _Trip]:
        """The cheapest way to a gem, a ride or a new place, by Dijkstra's search."""
        spots = self._survey.spots
        gems = {key_of(add(at, (0.0, 0.0, -0.9))) for at in self._rules.gems.values()} - self._tried
        parents: dict[Key, tuple[Vec3, Key | None]] = {}
        frontier: list[tuple[float, Vec3, Key | None]] = [(0.0, start, None)]
        fresh: tuple[float, Key] | None = None

        def way_to(key: Key | None) -> list[Vec3]:
            points = []
            while key:
                point, key = parents[key]
                points.append(point)
            return points[::-1]

        while frontier and len(parents) < _MOST_SPOTS:
            cost, point, parent = heapq.heappop(frontier)
            if fresh and cost > fresh[0] + 2.0:  # A gem is worth a little more walking.
                break
            if (key := key_of(point)) in parents or (parent and key in self._shunned):
                continue
            parents[key] = (point, parent)
            if key not in spots or not parent:
                spots[key] = yield from self._survey.explore(point)
            elif len(parents) % 15 == 0:
                yield
            if spots[key].brink and cost > 1.6:
                continue
            if key in gems:
                self._tried.add(key)
                return _Trip(way_to(key))
            if not fresh and cost >= SHORTEST_TRIP and _area(point) not in self._visited:
                fresh = (cost, key)
            for to, through in spots[key].links:
                if not through:
                    heapq.heappush(frontier, (cost + math.dist(point, to), to, key))
                elif _area(to) not in self._visited:
                    return _Trip([*way_to(key), through, add(through, sub(through, point))], True)
        return _Trip(way_to(fresh[1]) if fresh else [])
