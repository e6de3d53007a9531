"""Route: a marked path in three timed parts, as in the Motion Compression experiment."""

import math
from itertools import pairwise
from typing import NamedTuple

from games.events import Event, Outcome
from games.game import Options, Summary
from games.mcquake.grounds import stair_line, within
from games.mcquake.plan import GALLERY, STAIRS
from games.mcquake.visit import Visit
from games.navigation import route_length
from input.command import TICK, AvatarCommand
from input.pose import Vec3, lerp, level_distance

REACH = 1.7  # m from a waypoint at which it counts as passed
START_REACH = 0.6  # m from the start, beyond which the clock runs
READY_SECONDS = 5.0  # after which it runs anyway
HURRY = 10.0  # s
FINISH_POINTS, PACE_POINTS, PART_POINTS = 400, 1000, 100
TWO_STARS = 1.35  # times par
_SPACING = 6.0  # m between waypoints at most, so that the path cannot be skirted


def _on(z: float, *spots: tuple[float, float]) -> list[Vec3]:
    return [(float(x), float(y), z) for x, y in spots]


# From the terrace to the servery; through the tills and up; along the gallery, down, to the trays.
PARTS = (
    _on(0.0, (30, -7), (30, 8), (33.5, 11), (33.5, 17), (34, 26), (34, 31), (33, 33.5), (30, 33.5)),
    [
        *_on(0.0, (30, 33.5), (27, 33.5), (26, 31), (26, 26), (26, 21), (25, 19.3), (21, 19.2)),
        *_on(0.0, (17, 18), (15.6, 18)),
        *stair_line(STAIRS[0])[1:],
        *_on(GALLERY, (17, 30), (20, 30)),
    ],
    [
        *_on(GALLERY, (20, 30), (43, 30)),
        *stair_line(STAIRS[1])[:0:-1],
        *_on(0.0, (45.5, 17.5), (47, 16.8), (51, 16.7), (54, 17), (56.5, 21)),
    ],
)
NAMES = ("a", "b", "c")


class Waypoint(NamedTuple):
    spot: Vec3
    part: int


def _waypoints() -> list[Waypoint]:
    return [
        Waypoint(lerp(a, b, (step + 1) / count), index)
        for index, part in enumerate(PARTS)
        for a, b in pairwise(part)
        for count in [math.ceil(math.dist(a, b) / _SPACING)]
        for step in range(count)
    ]


WAYPOINTS = _waypoints()


class Difficulty(NamedTuple):
    par: float  # times the path at top speed
    limit: float  # times par


DIFFICULTIES = {
    "easy": Difficulty(1.7, 3.0),
    "normal": Difficulty(1.25, 2.4),
    "hard": Difficulty(1.08, 1.5),
}


class Course(Visit):
    def __init__(self, options: Options) -> None:
        super().__init__(options, PARTS[0][0], 0.0, armed=False)
        level = DIFFICULTIES[options.difficulty]
        self.pars = [route_length(part) / self.top_speed * level.par for part in PARTS]
        self.par = sum(self.pars)
        self.limit = self.par * level.limit
        self.passed = 0  # waypoints
        self.splits: list[float] = []  # s that each finished part took
        self._running = 0  # ticks

    @property
    def clock(self) -> float:
        return self._running * TICK

    @property
    def objective(self) -> Vec3:
        return WAYPOINTS[min(self.passed, len(WAYPOINTS) - 1)].spot

    @property
    def stars(self) -> int:
        """What finishing would earn now."""
        return 1 + (self.clock <= self.par * TWO_STARS) + (self.clock <= self.par)

    @property
    def score(self) -> int:
        points = PART_POINTS * len(self.splits)
        if self.outcome is Outcome.WON:
            points += FINISH_POINTS + round(PACE_POINTS * min(2.0, self.par / self.clock))
        return points

    def tick(self, command: AvatarCommand) -> list[Event]:
        self.ticks += 1
        events = self.avatar.tick(command)
        feet = self.avatar.feet
        off = level_distance(feet, PARTS[0][0]) > START_REACH or self.seconds > READY_SECONDS
        if self._running or off:
            self._running += 1
            if self._running == 1:
                events.append(Event("go", feet, rumble=0.2))
        for place in self.avatar.passed:
            if self.passed < len(WAYPOINTS) and within(place, self.objective, REACH):
                self._pass(events)
        left = self.limit - self.clock
        if len(self.splits) == len(PARTS) or left <= 0:
            self.finish(len(self.splits) == len(PARTS), events)
        elif left <= HURRY < left + TICK:
            events.append(Event("hurry"))
        return events

    def route(self) -> list[Vec3]:
        feet, ahead = self.avatar.feet, [each.spot for each in WAYPOINTS[self.passed :]]
        last = WAYPOINTS[self.passed - 1].spot if self.passed else PARTS[0][0]
        detour = math.dist(last, feet) + math.dist(feet, self.objective)
        if detour < math.dist(last, self.objective) + 2 * REACH:
            return [feet, *ahead]
        return [*self.grounds.way(feet, self.objective), *ahead]

    def summary(self) -> Summary:
        times = [f"{split:.1f} s" for split in self.splits] + ["-"] * len(PARTS)
        facts = {f"mcquake.facts.{name}": time for name, time in zip(NAMES, times, strict=False)}
        facts["mcquake.facts.total"] = f"{self.clock:.1f} s"
        return Summary(self.stars if self.outcome is Outcome.WON else 0, facts)

    def state(self) -> tuple[object, ...]:
        return (self.passed, self.splits, self._running)

    def _pass(self, events: list[Event]) -> None:
        spot, part = WAYPOINTS[self.passed]
        self.passed += 1
        if self.passed == len(WAYPOINTS) or WAYPOINTS[self.passed].part != part:
            self.splits.append(self.clock - sum(self.splits))
            events.append(Event("split", spot, part, rumble=0.4))
        else:
            events.append(Event("waypoint", spot, self.passed))
