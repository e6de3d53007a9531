"""Draws the plan of a maze from a seed: passages, clearings, gates and keys on a grid of cells."""

import random
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

Cell = tuple[int, int]
Edge = tuple[Cell, Cell]  # two neighbouring cells, in sorted order


class Level(NamedTuple):
    size: int  # cells a side
    gates: int
    landmarks: int
    loops: int


LEVELS = (
    Level(7, 1, 2, 2),
    Level(8, 1, 3, 3),
    Level(9, 2, 3, 4),
    Level(10, 2, 4, 6),
    Level(12, 3, 5, 9),
    Level(14, 3, 6, 12),
)
LANDMARKS = ("oak", "obelisk", "windmill", "armillary", "cypresses", "blossom")
_DRAFTS = 6  # of which the one with the best-hidden keys is kept
_WINDING = 0.75  # how often a corridor is carried on rather than branched
_LEAST_LOOP = 5  # cells that a loop must save, or it would only be a gap in a hedge


@dataclass(frozen=True, slots=True)
class Layout:
    """A clearing is the four cells round a corner, named for the cell to its north-east."""

    size: int
    passages: tuple[Edge, ...]
    start: Cell
    goal: Cell  # a clearing
    landmarks: tuple[tuple[str, Cell], ...]  # each in a clearing
    gates: tuple[Edge, ...]  # in the order that they are met
    keys: tuple[Cell, ...]  # one a gate, always on the near side of it
    apples: tuple[Cell, ...]  # rewards in dead ends

    @property
    def clearings(self) -> tuple[Cell, ...]:
        return (self.goal, *(corner for _, corner in self.landmarks))

    def walls(self) -> list[Edge]:
        """Those of the boundary too, which have one cell outside the grid."""
        passages = set(self.passages)
        cells = ((x, y) for x in range(self.size) for y in range(self.size))
        every = {edge(cell, other) for cell in cells for other in neighbours(cell)}
        return sorted(every - passages)


def edge(a: Cell, b: Cell) -> Edge:
    return (a, b) if a < b else (b, a)


def neighbours(cell: Cell) -> tuple[Cell, ...]:
    x, y = cell
    return ((x, y + 1), (x + 1, y), (x - 1, y), (x, y - 1))


def clearing_cells(corner: Cell) -> tuple[Cell, ...]:
    """In order round the corner."""
    x, y = corner
    return ((x - 1, y - 1), (x, y - 1), (x, y), (x - 1, y))


def generate(level: Level, seed: int) -> Layout:
    chance = random.Random(f"maze {seed} {level.size}")
    drafts: list[tuple[int, Layout]] = []
    while len(drafts) < _DRAFTS:
        if drawn := draft(level, chance):
            drafts.append(drawn)
    return max(drafts, key=lambda drawn: drawn[0])[1]


def draft(level: Level, chance: random.Random) -> tuple[int, Layout] | None:
    """A maze and how far its worst-hidden key lies from the main way, unless it came out badly."""
    size = level.size
    start = (size // 2 - chance.randrange(2), 0)
    goal = (min(size - 1, max(1, start[0] + chance.choice((0, 1)))), size - 1)
    corners = _place_clearings(level, start, goal, chance)
    if len(corners) <= level.landmarks:
        return None
    in_clearing = {cell: corner for corner in corners for cell in clearing_cells(corner)}
    passages = _carve(size, start, in_clearing, chance)

    steps = steps_from([start], passages)
    way = [min(clearing_cells(goal), key=steps.__getitem__)]
    while way[-1] != start:
        way.append(min(_exits(way[-1], passages), key=steps.__getitem__))
    spots = [edge(*pair) for pair in pairwise(way[::-1]) if in_clearing.keys().isdisjoint(pair)]
    if len(spots) < 3 * level.gates + 2:
        return None
    gates = [spots[(index + 1) * len(spots) // level.gates - 1] for index in range(level.gates)]

    beyond = [start, *(max(gate, key=steps.__getitem__) for gate in gates)]
    regions = [steps_from([cell], passages.difference(gates)) for cell in beyond]
    _add_loops(passages, regions, set(gates), {start, *clearing_cells(goal)}, level.loops, chance)

    taken = {start, *in_clearing, *(cell for gate in gates for cell in gate)}
    ends = [cell for cell in steps if cell not in taken and len(list(_exits(cell, passages))) == 1]
    detour = steps_from(way, passages)
    hiding = [[cell for cell in ends if cell in region] for region in regions[:-1]]
    if not all(hiding):
        return None
    keys = [max(cells, key=detour.__getitem__) for cells in hiding]
    apples = tuple(sorted(cell for cell in ends if cell not in keys))
    landmarks = tuple(zip(_landmark_names(level, chance), corners[1:], strict=True))
    layout = Layout(
        size, tuple(sorted(passages)), start, goal, landmarks, tuple(gates), tuple(keys), apples
    )
    return min([size, *(detour[key] for key in keys)]), layout


def _avenue(start: Cell) -> list[Cell]:
    """Every maze opens with a view north, toward the tower."""
    return [(start[0], y) for y in range(3)]


def _landmark_names(level: Level, chance: random.Random) -> list[str]:
    names = chance.sample(LANDMARKS, len(LANDMARKS))
    return [names[index % len(names)] for index in range(level.landmarks)]


def _place_clearings(level: Level, start: Cell, goal: Cell, chance: random.Random) -> list[Cell]:
    corners = [goal]
    inner = [(x, y) for x in range(1, level.size) for y in range(1, level.size)]
    entrance = set(_avenue(start))
    for x, y in chance.sample(inner, len(inner)):
        if len(corners) > level.landmarks:
            break
        apart = all(max(abs(x - cx), abs(y - cy)) > 2 for cx, cy in corners)
        if apart and entrance.isdisjoint(clearing_cells((x, y))):
            corners.append((x, y))
    return corners


def _carve(
    size: int, start: Cell, in_clearing: dict[Cell, Cell], chance: random.Random
) -> set[Edge]:
    """A growing-tree maze in which each clearing counts as one room."""
    avenue = _avenue(start)
    passages, visited, growing = set(pairwise(avenue)), set(avenue), avenue[1:]
    while growing:
        cell = growing[-1] if chance.random() < _WINDING else chance.choice(growing)
        fresh = [c for c in neighbours(cell) if c not in visited and min(c) >= 0 and max(c) < size]
        if not fresh:
            del growing[-1 if cell == growing[-1] else growing.index(cell)]
            continue
        other = chance.choice(fresh)
        passages.add(edge(cell, other))
        room = clearing_cells(in_clearing[other]) if other in in_clearing else (other,)
        passages.update(edge(a, b) for a, b in pairwise((*room, room[0])) if a != b)
        visited.update(room)
        growing.extend(room)
    return passages


def _add_loops(
    passages: set[Edge],
    regions: list[dict[Cell, int]],
    gates: set[Edge],
    spared: set[Cell],
    count: int,
    chance: random.Random,
) -> None:
    """Open walls within a region, never between two: a loop must not lead round a gate."""
    walls = sorted(
        {
            edge(cell, other)
            for region in regions
            for cell in region
            for other in neighbours(cell)
            if other in region and spared.isdisjoint((cell, other))
        }
        - passages
    )
    ungated = passages - gates
    for a, b in chance.sample(walls, len(walls)):
        if count and b not in steps_from([a], ungated, _LEAST_LOOP - 1):
            passages.add((a, b))
            ungated.add((a, b))
            count -= 1


def _exits(cell: Cell, passages: set[Edge]) -> Iterator[Cell]:
    return (other for other in neighbours(cell) if edge(cell, other) in passages)


def steps_from(origins: Iterable[Cell], passages: set[Edge], most: int = -1) -> dict[Cell, int]:
    steps = dict.fromkeys(origins, 0)
    queue = deque(steps)
    while queue:
        cell = queue.popleft()
        for other in _exits(cell, passages):
            if other not in steps and steps[cell] != most:
                steps[other] = steps[cell] + 1
                queue.append(other)
    return steps
