"""Picks a maze that someone who does not know the way can solve in a short walk."""

import math
import random
from itertools import pairwise

from games.maze.layout import LEVELS, Layout, Level, clearing_cells, draft, steps_from

SMALL_LEVELS = (LEVELS[0], Level(6, 1, 1, 2), Level(5, 1, 0, 1), Level(5, 0, 0, 2))
STRAYING = 2.2  # times the steps allowed for the solution, which a stranger may take
_DRAFTS = 30  # of each size, before a smaller one is tried
_STRANGERS = 5
_PULL = 0.5  # steps that a stranger will go back, to get one cell nearer to what they make for


def fitted(steps: float, seed: int) -> Layout:
    """The largest maze that so many steps solve, or failing that the least confusing."""
    chance = random.Random(f"small maze {seed}")

    def confusion(layout: Layout) -> int:
        return max(_wander(layout, chance) for _ in range(_STRANGERS))

    drafts: list[Layout] = []
    for level in SMALL_LEVELS:
        drafts = []
        while len(drafts) < _DRAFTS:
            if drawn := draft(level, chance):
                drafts.append(drawn[1])
        for layout in sorted(drafts, key=_solution, reverse=True):
            if _solution(layout) <= steps and confusion(layout) <= STRAYING * steps:
                return layout
    return min(drafts, key=confusion)


def _solution(layout: Layout) -> int:
    """Steps from the start, by way of each key, into the goal's clearing."""
    stops = [(layout.start,), *((key,) for key in layout.keys), clearing_cells(layout.goal)]
    passages = set(layout.passages)
    return sum(steps_from(later, passages)[cell] for (cell, *_), later in pairwise(stops))


def _wander(layout: Layout, chance: random.Random) -> int:
    """Steps taken by one who tries the nearest new cell, drawn to the key and then the tower."""
    at, seen, walked = layout.start, {layout.start}, 0
    while at not in clearing_cells(layout.goal):
        locks = [
            pair for pair in zip(layout.keys, layout.gates, strict=True) if pair[0] not in seen
        ]
        known = {each for each in layout.passages if not seen.isdisjoint(each)}
        steps = steps_from([at], known - {gate for _, gate in locks})
        aim = locks[0][0] if locks else layout.goal
        costs = {
            cell: steps[cell] + _PULL * math.dist(cell, aim) + chance.random()
            for cell in steps
            if cell not in seen
        }
        at = min(costs, key=costs.__getitem__)
        walked += steps[at]
        seen.add(at)
    return walked
