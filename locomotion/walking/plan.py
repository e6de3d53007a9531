"""Path transformation for a known route: the cost of every pose, at each step of the way ahead.

It is worked out backward from the far end, a slice at a time, so that no tick waits for it. What
comes out is no single path but the best way on from anywhere, so straying needs no new plan.
"""

import math
from collections.abc import Iterator

import numpy as np

from locomotion.walking.grid import CELLS, Layer, turn_by, turns
from locomotion.walking.tables import Bends, surprises
from locomotion.walking.way import Way

_DOUBT_EVERY = 3  # steps
_HALVES = (slice(CELLS // 2), slice(CELLS // 2, None))


class Plan:
    def __init__(self, way: Way, metres: float, bends: Bends, beyond: Layer, doubt: float) -> None:
        """`beyond` is the cost at the far end, and `doubt` the unforeseen turns in a metre."""
        self.way, self.end = way, min(way.length, way.along + metres)
        self.ready = False
        self._legs: dict[int, tuple[float, float, list[Layer]]] = {}  # end, step, nearest it first
        self._slices = self._solve(bends, beyond, doubt)

    def work(self) -> None:
        """One slice: a third of a sweep of the grid."""
        self.ready = self.ready or next(self._slices, True)

    def layers(self) -> tuple[list[Layer], float, float] | None:
        """Those of the walker's leg, the length of their steps, and the metres that are left."""
        if not (self.ready and self.way.leg in self._legs and self.way.along <= self.end):
            return None
        end, step, layers = self._legs[self.way.leg]
        return layers, step, end - self.way.along

    def _solve(self, bends: Bends, beyond: Layer, doubt: float) -> Iterator[bool]:
        way, grid, layer = self.way, bends.grid, beyond.copy()
        unforeseen = surprises(1 - math.exp(-doubt * bends.step * _DOUBT_EVERY))
        leg = way.leg_at(self.end)
        while leg >= way.leg:
            end = min(self.end, way.starts[leg + 1])
            count = max(1, round((end - way.starts[leg]) / bends.step))
            step, layers = max(end - way.starts[leg], 1e-3) / count, list[Layer]()
            while len(layers) < count and end - (len(layers) - 1) * step > way.along:
                layers.append(bends.walled(grid.move(layer, step if layers else step / 2), step))
                yield False
                layer = np.empty_like(layer)  # Its memory is paged in by halves, too.
                for half in _HALVES:
                    layer[:, half] = bends.by_halves.bend(layers[-1][:, half], step)
                    yield False
                if doubt and len(layers) % _DOUBT_EVERY == 1:
                    grid.mix(layer, unforeseen)
                    yield False
            if layers:
                self._legs[leg] = (end, step, layers)
            if leg > way.leg:
                grid.move(layer, step / 2)
                yield False
                grid.mix(layer, turns(turn_by(way.yaws[leg] - way.yaws[leg - 1])))
                yield False
            leg -= 1
