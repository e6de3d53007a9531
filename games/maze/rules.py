"""Find the keys, pass the gates and stand under the beacon before the sun goes down."""

import math
from typing import NamedTuple

from assets.wording import clock_text
from games import two_minutes
from games.avatar import Avatar
from games.collision import World
from games.events import Event, Outcome
from games.game import Options, Summary, digest
from games.maze import grounds
from games.maze.fitting import fitted
from games.maze.layout import (
    LEVELS,
    Cell,
    Layout,
    clearing_cells,
    edge,
    generate,
    neighbours,
)
from games.navigation import route_length
from input.command import MAP, TICK, TICK_RATE, AvatarCommand
from input.pose import Vec3, add, level_distance

PICK_UP_REACH = 1.15  # m
GATE_REACH = 1.75  # m; less than half a cell, so that no gate opens from behind a hedge
GOAL_REACH = 1.0  # m
TWO_STARS = 1.6  # times par
SUNSET_WARNING = 30.0  # s
FINISH_POINTS, PACE_POINTS, KEY_POINTS, APPLE_POINTS = 500, 500, 100, 75
BRIEF_PAR = 60.0  # s, at most
BRIEF_SHARE, BRIEF_LEVEL_SHARE = 0.6, 0.08  # of the errand; the rest is for wrong turnings
_EYE: Vec3 = (0.0, 0.0, 1.0)


class Difficulty(NamedTuple):
    par: float  # times the shortest route at top speed
    daylight: float  # times par
    sight: int  # cells down a corridor that the map fills in
    key_beams: bool  # whether light shows over the hedges where the keys lie


DIFFICULTIES = {
    "easy": Difficulty(3.2, 6.0, 8, True),
    "normal": Difficulty(2.4, 4.0, 4, True),
    "hard": Difficulty(2.0, 2.5, 1, False),
}


def _layout_for(options: Options) -> Layout:
    if not two_minutes.is_brief(options):
        return generate(LEVELS[options.level - 1], options.seed)
    share = BRIEF_SHARE + BRIEF_LEVEL_SHARE * (options.level - 1)
    return fitted(share * two_minutes.errand(options) / grounds.CELL, options.seed)


class MazeRules:
    def __init__(self, options: Options, layout: Layout | None = None) -> None:
        self.options = options
        self.difficulty = DIFFICULTIES[options.difficulty]
        self.brief = two_minutes.is_brief(options)
        self.layout = layout = layout or _layout_for(options)
        self.map_hash = digest(layout)
        self.graph = grounds.navigation(layout)
        self.goal = grounds.corner_of(layout.goal)
        self.key_spots = [grounds.centre_of(cell) for cell in layout.keys]
        self.gate_spots = [grounds.middle_of(gate) for gate in layout.gates]
        self._gate_brushes = [
            grounds.barrier(gate, grounds.GATE_THICKNESS) for gate in layout.gates
        ]
        self._passages = set(layout.passages)
        world = World([*grounds.brushes(layout), *self._gate_brushes])
        self.avatar = Avatar(world, grounds.centre_of(layout.start), 0.0, options.top_speed)

        stops = [self.graph.node(at) for at in (grounds.centre_of(layout.start), *self.key_spots)]
        legs = zip(stops, [*stops[1:], self.graph.node(self.goal)], strict=True)
        self.shortest = sum(route_length(self.graph.route(a, b)) for a, b in legs)
        self.par = 5.0 * math.ceil(self.shortest / options.top_speed * self.difficulty.par / 5)
        self.sunset = self.par * self.difficulty.daylight
        if self.brief:
            self.par, self.sunset = min(self.par, BRIEF_PAR), two_minutes.SECONDS

        self.ticks = 0
        self.outcome: Outcome | None = None
        self.has_key = [False] * len(layout.keys)
        self.opened = [False] * len(layout.gates)
        self.apples = {cell: index for index, cell in enumerate(layout.apples)}  # still there
        self.explored: dict[Cell, None] = {}  # in the order seen
        if self.brief and options.difficulty == "easy":
            self.explored = dict.fromkeys(cell for passage in layout.passages for cell in passage)
        self.map_open = False
        self._cell = layout.start
        self._rattled: int | None = None
        self._explore()

    @property
    def seconds(self) -> float:
        return self.ticks * TICK

    @property
    def collected(self) -> tuple[int, int]:
        return self.apples_found, len(self.layout.apples)

    @property
    def apples_found(self) -> int:
        return len(self.layout.apples) - len(self.apples)

    @property
    def stars(self) -> int:
        """What a win would earn now."""
        return 1 + (self.seconds <= self.par * TWO_STARS) + (self.seconds <= self.par)

    @property
    def score(self) -> int:
        found = KEY_POINTS * sum(self.has_key) + APPLE_POINTS * self.apples_found
        if self.outcome is not Outcome.WON:
            return found
        pace = min(3.0, self.par / self.seconds)
        return found + round((FINISH_POINTS + PACE_POINTS * pace) * self.options.level)

    @property
    def objective(self) -> Vec3:
        """The next key, or with all in hand the goal."""
        missing = (
            spot for spot, held in zip(self.key_spots, self.has_key, strict=True) if not held
        )
        return next(missing, self.goal)

    def tick(self, command: AvatarCommand) -> list[Event]:
        self.ticks += 1
        events = self.avatar.tick(command)
        if command.pressed.count(MAP) % 2:
            self.map_open = not self.map_open
            events.append(Event("map"))
        passed = self.avatar.passed
        for feet in passed:
            if (cell := grounds.cell_at(feet)) != self._cell:
                self._cell = cell
                self._explore()
            self._pick_up(feet, events)
        self._try_gates(events)
        ticks_left = round(self.sunset * TICK_RATE) - self.ticks
        if any(level_distance(feet, self.goal) < GOAL_REACH for feet in passed):
            self.outcome = Outcome.WON
            events.append(Event("won", self.goal, rumble=0.8))
        elif ticks_left <= 0:
            self.outcome = Outcome.LOST
            events.append(Event("lost"))
        elif ticks_left == SUNSET_WARNING * TICK_RATE:
            events.append(Event("dusk"))
        return events

    def route(self) -> list[Vec3]:
        feet, world, graph = self.avatar.feet, self.avatar.world, self.graph
        start = graph.nearest(feet, lambda point: world.clear(add(feet, _EYE), add(point, _EYE)))
        gates = zip(self.gate_spots, self.has_key, strict=True)
        locked = {graph.node(spot) for spot, held in gates if not held}
        return [feet, *graph.route(start, graph.node(self.objective), locked)]

    def summary(self) -> Summary:
        facts = {
            "maze.time": clock_text(self.seconds),
            "maze.par": clock_text(self.par),
            "maze.apples": f"{self.apples_found} / {len(self.layout.apples)}",
        }
        return Summary(self.stars if self.outcome is Outcome.WON else 0, facts)

    def state(self) -> tuple[object, ...]:
        return (self.has_key, self.opened, self.apples, len(self.explored), self.map_open)

    def _pick_up(self, feet: Vec3, events: list[Event]) -> None:
        spot = grounds.centre_of(self._cell)
        if level_distance(feet, spot) > PICK_UP_REACH:
            return
        if self._cell in self.apples:
            events.append(Event("apple", spot, self.apples.pop(self._cell), rumble=0.2))
        elif spot in self.key_spots and not self.has_key[index := self.key_spots.index(spot)]:
            self.has_key[index] = True
            events.append(Event("key", spot, index, rumble=0.4))

    def _try_gates(self, events: list[Event]) -> None:
        near = None
        for index, spot in enumerate(self.gate_spots):
            if self.opened[index] or level_distance(self.avatar.feet, spot) > GATE_REACH:
                continue
            near = index
            if self.has_key[index]:
                self.opened[index] = True
                self.avatar.world.set_solid(self._gate_brushes[index], False)
                events.append(Event("gate", spot, index, rumble=0.5))
            elif self._rattled != index:
                events.append(Event("locked", spot, index, rumble=0.3))
        self._rattled = near

    def _explore(self) -> None:
        """Put on the map what can be seen from this cell."""
        seen = [self._cell]
        for first in neighbours(self._cell):
            dx, dy = first[0] - self._cell[0], first[1] - self._cell[1]
            cell = self._cell
            for _ in range(self.difficulty.sight):
                ahead = (cell[0] + dx, cell[1] + dy)
                if edge(cell, ahead) not in self._passages:
                    break
                seen.append(cell := ahead)
        for corner in self.layout.clearings:
            if self._cell in clearing_cells(corner):
                seen += clearing_cells(corner)
        self.explored.update(dict.fromkeys(seen))
