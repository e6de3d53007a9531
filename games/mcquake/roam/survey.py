"""Feels a map out on a lattice, since a map comes with no graph of its ways."""

import math
from collections.abc import Generator, Iterator
from typing import NamedTuple

from games import movement
from games.mcquake.roam.level import Level, Pad, Teleporter
from games.movement import WALKABLE, Mover
from input.command import TICK_RATE
from input.pose import ZERO, Vec3, add, level_distance, turned

SPACING = 1.0  # m
LONGEST_DROP = 7.0  # m that is taken on purpose
_STRIDES = 6  # steps of a stair that one link may climb
_RUN_OUT = 3.0  # m beyond a ledge that must be safe too
_FLIGHT_SECONDS = 7
_WAYS = [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]

Key = tuple[int, int, int]
Work = Generator[None, None, "Spot"]


class Link(NamedTuple):
    to: Vec3
    through: Vec3 | None = None  # the point of the pad or the teleporter that leads there


class Spot(NamedTuple):
    links: list[Link]
    brink: bool  # One step from here may be the last.

    @property
    def in_the_open(self) -> bool:
        return len(self.links) == len(_WAYS)


def key_of(feet: Vec3) -> Key:
    return (round(feet[0] / SPACING), round(feet[1] / SPACING), math.floor(feet[2] + 0.1))


class Survey:
    """The work comes in small pieces, between which a generator yields."""

    def __init__(self, level: Level) -> None:
        self._level = level
        self.spots: dict[Key, Spot] = {}

    def explore(self, feet: Vec3) -> Work:
        links, brink = [], False
        column, row, _ = key_of(feet)
        for index, (x, y) in enumerate(_WAYS):
            if index % 4 == 0:
                yield
            goal = ((column + x) * SPACING, (row + y) * SPACING, feet[2])
            end, safe = self.walk(feet, goal)
            brink |= not safe
            if safe and self._level.effect_at(end):
                landing = yield from self._ride(end)
                links += [Link(landing, end)] if landing else []
                brink |= landing is None
            elif safe and level_distance(end, goal) < 0.3:
                links.append(Link(end))
        return Spot(links, brink)

    def walk(self, feet: Vec3, goal: Vec3) -> tuple[Vec3, bool]:
        """How far a straight walk gets, up stairs and off ledges, and whether it is safe."""
        level, start = self._level, feet
        world, half, step = level.world, level.half, level.gait.step_height
        for _ in range(_STRIDES):
            centre = level.centre(feet)
            raised = world.trace(centre, add(centre, (0.0, 0.0, step)), half).end
            ahead = world.trace(raised, (goal[0], goal[1], raised[2]), half)
            if ahead.brush:
                low = world.trace(centre, (*goal[:2], centre[2]), half)
                ahead = low if low.fraction > ahead.fraction else ahead  # under a lintel
            floor = world.trace(ahead.end, (*ahead.end[:2], centre[2] - step), half)
            after = add(floor.end, (0.0, 0.0, -half[2]))
            if floor.normal[2] < WALKABLE:
                if floor.brush and after[2] > feet[2]:
                    break  # a slope too steep to climb
                return self._drop(start, after)
            if level.deadly(after):
                return after, False
            climbed, feet = after[2] > feet[2] + 0.01, after
            if not (ahead.brush and climbed):
                break
        return feet, True

    def near_brink(self, point: Vec3) -> bool:
        """As far as has been explored."""
        spot = self.spots.get(key_of(point))
        around = [spot, *(self.spots.get(key_of(link.to)) for link in spot.links)] if spot else []
        return any(each and each.brink for each in around)

    def _drop(self, start: Vec3, edge: Vec3) -> tuple[Vec3, bool]:
        level = self._level
        floor = level.floor_under(edge)
        if not floor or edge[2] - floor[2] > LONGEST_DROP:
            return edge, False
        if edge[2] - floor[2] > 0.6:
            way = _RUN_OUT / max(level_distance(start, edge), 0.1)
            centre = level.centre(edge)
            beyond = add(centre, (edge[0] - start[0], edge[1] - start[1], 0.0), way)
            reached = level.world.trace(centre, beyond, level.half).end
            return floor, bool(level.floor_under(add(reached, (0.0, 0.0, -level.half[2]))))
        return floor, True

    def _ride(self, feet: Vec3) -> Generator[None, None, Vec3 | None]:
        """Where someone who lets a pad or a teleporter take them comes to rest, with room."""
        level, mover = self._level, Mover(feet)
        for tick in range(_FLIGHT_SECONDS * TICK_RATE):
            if tick % 12 == 0:
                yield
            effect = level.effect_at(mover.feet)
            if isinstance(effect, Teleporter):
                mover = Mover(effect.exit.feet, turned((0.0, effect.speed, 0.0), effect.exit.yaw))
            elif isinstance(effect, Pad):
                if not any(effect.velocity[:2]):
                    return None  # It would take steering to get off.
                mover = Mover(mover.feet, effect.throw(mover.velocity))
            elif level.deadly(mover.feet) or mover.feet[2] < level.world.bottom:
                return None
            elif mover.grounded and math.hypot(*mover.velocity) < 1.0:
                return mover.feet if all(self._around(mover.feet)) else None
            mover = movement.move(mover, ZERO, level.world, level.gait)
        return None

    def _around(self, feet: Vec3) -> Iterator[bool]:
        for x, y in _WAYS:
            yield self.walk(feet, add(feet, (x, y, 0.0), 1.5 * SPACING))[1]
