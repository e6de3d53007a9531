"""Finds where sensors stand from the paths that each saw one person walk."""

from collections import deque
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from input.body import Body, Tracking
from input.fusion.placement import Floats, Placement
from input.skeleton import ROOT

TRUNK = (ROOT, "spine_mid", "spine_shoulder")  # has no left and right to get wrong
KEPT_FRAMES = 1800  # a minute's
GAP_SECONDS = 0.12  # between frames, across which a path is not joined up
CELL = 0.2  # m. Each square of floor counts once, however long someone stood in it.
LEAST_CELLS = 12
LEAST_SPREAD = 0.4  # m, the root mean square distance of the shared path from its middle
MOST_MISFIT = 0.12  # m, the median, beyond which the paths are not one person's
OUTLYING = 2.5  # times the median misfit
_ROUNDS = 3


class Trail:
    """Where one sensor has lately seen the trunk, in its own room."""

    def __init__(self) -> None:
        self._rows: deque[tuple[float, ...]] = deque(maxlen=KEPT_FRAMES)

    def see(self, body: Body) -> None:
        parts = [body.parts.get(name) for name in TRUNK]
        tracked = [part for part in parts if part and part.state is Tracking.TRACKED]
        if len(tracked) == len(TRUNK) and not (self._rows and tracked[0].t <= self._rows[-1][0]):
            axes = zip(*(part.position for part in tracked), strict=True)
            self._rows.append((tracked[0].t, *(sum(axis) / len(TRUNK) for axis in axes)))

    @property
    def rows(self) -> Floats:
        """t, x, y and z."""
        return np.array(self._rows).reshape(-1, 4)


class Fit(NamedTuple):
    placement: Placement
    misfit: float  # m
    cells: int  # of floor in which both saw the walker


def register(trails: Mapping[str, Trail], known: Mapping[str, Placement]) -> dict[str, Fit]:
    """Place every other sensor that has shared enough of the walk with those already placed.

    They are placed in a chain, the best overlap first, so none need share a view with the first.
    """
    rows = {name: trail.rows for name, trail in trails.items()}
    placements = dict(known)
    found: dict[str, Fit] = {}
    while True:
        fits = {
            name: fit
            for name in rows
            if name not in placements and (fit := _fit(rows[name], rows, placements))
        }
        if not fits:
            return found
        name = max(fits, key=lambda each: fits[each].cells)
        found[name], placements[name] = fits[name], fits[name].placement


def _fit(own: Floats, rows: Mapping[str, Floats], placed: Mapping[str, Placement]) -> Fit | None:
    total, count = np.zeros((len(own), 3)), np.zeros(len(own))
    for name, placement in placed.items():
        if len(theirs := rows[name]) > 1:
            times = theirs[:, 0]
            after = np.searchsorted(times, own[:, 0]).clip(1, len(times) - 1)
            reach = np.maximum(abs(times[after] - own[:, 0]), abs(own[:, 0] - times[after - 1]))
            then = np.stack([np.interp(own[:, 0], times, axis) for axis in theirs[:, 1:].T], 1)
            total += placement.into_room(then) * (reach < GAP_SECONDS)[:, None]
            count += reach < GAP_SECONDS
    shared = count > 0
    return _aligned(own[shared, 1:], total[shared] / count[shared, None]) if shared.any() else None


def _aligned(own: Floats, room: Floats) -> Fit | None:
    """The least-squares turn and shift, without the frames in which one of them saw a passer-by."""
    ours, theirs = own[:, 0] + 1j * own[:, 1], room[:, 0] + 1j * room[:, 1]
    _, cell, visits = np.unique((ours / CELL).round(), return_inverse=True, return_counts=True)
    kept = np.ones(len(ours), bool)
    for _ in range(_ROUNDS):
        weights = kept / visits[cell]
        weights /= weights.sum()
        middle, goal = weights @ ours, weights @ theirs
        yaw = float(np.angle(weights @ ((theirs - goal) * (ours - middle).conj())))
        shift = goal - middle * np.exp(1j * yaw)
        misfits = abs(ours * np.exp(1j * yaw) + shift - theirs)
        misfit = float(np.quantile(misfits, 0.5, weights=1 / visits[cell], method="inverted_cdf"))
        kept = misfits <= OUTLYING * misfit
    cells, spread = len(np.unique(cell[kept])), np.sqrt(weights @ abs(ours - middle) ** 2)
    if cells < LEAST_CELLS or spread < LEAST_SPREAD or misfit > MOST_MISFIT:
        return None
    height = float(weights @ (room[:, 2] - own[:, 2]))
    return Fit(Placement(float(shift.real), float(shift.imag), height, yaw), misfit, cells)
