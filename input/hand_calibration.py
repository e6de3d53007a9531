"""Measures a steering hand's rest pose and reach, a step at a time. It draws nothing."""

import math
from collections import deque
from dataclasses import replace
from statistics import median
from typing import Any

from input.body import Body
from input.pose import ZERO, clamp, dot, scaled, sub
from input.posture import Posture
from input.proportion import Proportion
from input.rest_pose import (
    LEAST_REACH,
    MOST_REACH,
    REST_SECONDS,
    STILL,
    RestFinder,
    RestPose,
    offset_of,
    steering_wrist,
)

TABLE = "hand"  # its name among an input's calibrations
STEPS = ("rest", "forward", "back", "left", "right")
HOLD_SECONDS = 0.8  # at the end of each reach
EASE = 0.9  # share of a measured reach that gives full speed

_WAYS = {
    "forward": (0.0, 1.0, 0.0),
    "back": (0.0, -1.0, 0.0),
    "left": (-1.0, 0.0, 0.0),
    "right": (1.0, 0.0, 0.0),
}
_UNSEEN_SECONDS = 0.5
_EASY_REACH = 0.2  # m


class HandCalibration:
    """A `Routine`."""

    steps = len(STEPS)

    def __init__(self, side: str) -> None:
        self.step = 0  # an index of STEPS, or their number when it is done
        self.progress = 0.0  # of this step, from 0 to 1
        self._side, self._proportion = side, Proportion()
        self._finder = RestFinder(side, share=0.9)
        self._rest: RestPose | None = None
        self._hanging = False
        self._seen_at = self._t = -math.inf
        self._held: deque[tuple[float, float]] = deque()  # when, and how far out

    @property
    def message(self) -> str:
        """The key of what to tell the player."""
        if self.result:
            return "hand_calibration.done"
        if not self._t - self._seen_at <= _UNSEEN_SECONDS:
            return f"prompt.show_{self._side}"
        if self.step == 0 and self._hanging:
            return "hand_calibration.raise"
        return f"hand_calibration.{STEPS[self.step]}"

    @property
    def result(self) -> dict[str, Any] | None:
        """The table to store under TABLE."""
        return self._rest.table() if self._rest and self.step == len(STEPS) else None

    @property
    def tables(self) -> dict[str, Any]:
        return {TABLE: self.result}

    @property
    def posture(self) -> Posture:
        way = _WAYS.get(STEPS[self.step], ZERO)
        return Posture({self._side: scaled(way, _EASY_REACH)})

    def observe(self, body: Body) -> None:
        self._t, body = body.t, self._proportion.enlarged(body)
        wrist = steering_wrist(body, self._side)
        if self.step == len(STEPS) or not wrist:
            return
        self._seen_at = body.t
        if self._rest is None:
            self.progress = min(0.99, self._hold(wrist.t, sum(wrist.position)) / REST_SECONDS)
            if rest := self._finder.observe(body):
                self._hanging = rest.hanging
                if not rest.hanging:
                    self._advance(rest)
        elif (offset := offset_of(body, self._side, self._rest.reference)) and offset.sure:
            way = STEPS[self.step]
            out = dot(sub(offset.at, self._rest.wrist), _WAYS[way])
            if out < LEAST_REACH:
                self._held.clear()
            self.progress = min(1.0, self._hold(offset.t, out) / HOLD_SECONDS)
            if self.progress == 1:
                full = clamp(EASE * median(far for _, far in self._held), LEAST_REACH, MOST_REACH)
                self._advance(replace(self._rest, reach=self._rest.reach._replace(**{way: full})))

    def _hold(self, t: float, value: float) -> float:
        """For how many seconds a value has stayed about where it is."""
        held = self._held
        if held and not 0 <= t - held[-1][0] <= _UNSEEN_SECONDS:
            held.clear()
        held.append((t, value))
        while abs(held[0][1] - value) > STILL or t - held[0][0] > 2 * REST_SECONDS:
            held.popleft()
        return t - held[0][0]

    def _advance(self, rest: RestPose) -> None:
        self._rest, self.progress = rest, 0.0
        self.step += 1
        self._held.clear()
