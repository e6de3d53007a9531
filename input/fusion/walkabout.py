"""The calibration of several sensors: stand in the middle, then walk about."""

import math
from typing import Any

import numpy as np

from input.body import Body
from input.fusion.network import Network
from input.fusion.placement import Placement, as_table
from input.fusion.registration import Trail, register
from input.posture import Posture
from input.routine import StandStill
from input.skeleton import ROOT

WALK_METRES = 16.0  # at the least
STRIDE = 0.25  # m, under which a move may be noise
TRY_SECONDS = 2.0
RADIUS, SPEED = 0.6, 0.7  # m and m/s, of the figure of eight that a simulated person walks


class Walkabout:
    """The first sensor gives the room its directions, and the place first stood in its origin."""

    steps = 2

    def __init__(self, network: Network) -> None:
        self._network = network
        self._first = next(iter(network.trails))
        self._stand = StandStill(ROOT, "calibrate.sensors_middle")
        self._trails = {name: Trail() for name in network.trails}
        self._origin = Placement()
        self._mark: tuple[float, ...] | None = None
        self._walked = self._began = self._t = self._try_at = 0.0
        self._placed = 1
        self.step, self.progress = 0, 0.0
        self.tables: dict[str, Any] = {}

    @property
    def message(self) -> str:
        if self.step == 0:
            return self._stand.message
        return "calibrate.sensors_walk" if self._walked < WALK_METRES else "calibrate.sensors_more"

    @property
    def posture(self) -> Posture:
        if self.step != 1:
            return Posture()
        laps, angle = divmod((self._t - self._began) * SPEED / RADIUS, math.tau)
        way = -1 if laps % 2 else 1
        walk = (-SPEED * math.sin(way * angle), SPEED * math.cos(angle), 0.0)
        return Posture(walk=walk, spin=way * SPEED / RADIUS)

    def observe(self, body: Body) -> None:
        """The merged body only marks time. What counts is what each sensor saw."""
        self._t, latest = body.t, self._network.latest
        for name, seen in latest.items():
            self._trails[name].see(seen)
        if self.step == 0:
            self._find_origin(latest.get(self._first, Body(body.t)))
        elif self.step == 1:
            self._follow(body)

    def _find_origin(self, body: Body) -> None:
        self._stand.observe(body)
        self.progress = self._stand.progress
        if self._stand.step and len(rows := self._trails[self._first].rows):
            _, x, y, _ = np.median(rows[rows[:, 0] >= rows[-1, 0] - StandStill.SECONDS], 0)
            self._origin = Placement(-float(x), -float(y))
            self.step, self.progress, self._began = 1, 0.0, body.t

    def _follow(self, body: Body) -> None:
        if root := body.seen(ROOT):
            place = root.position[:2]
            if self._mark is None or math.dist(place, self._mark) > STRIDE:
                self._mark, self._walked = place, self._walked + STRIDE
        if body.t >= self._try_at:
            self._try_at = body.t + TRY_SECONDS
            known = {self._first: self._origin}
            known |= {name: fit.placement for name, fit in register(self._trails, known).items()}
            self._placed = len(known)
            if self._placed == len(self._trails) and self._walked >= WALK_METRES:
                self.tables = as_table({name: known[name] for name in self._trails})
                self.step = 2
        self.progress = min(1.0, self._walked / WALK_METRES) * self._placed / len(self._trails)
