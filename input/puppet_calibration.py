"""Measures a puppeteer's stroke and how far their wrist turns, a step at a time."""

import math
from collections import deque
from collections.abc import Mapping
from typing import Any, NamedTuple

from input.body import Body
from input.errors import BadInputError
from input.finger_gait import LEAST_STROKE, MOST_STROKE, STROKE, FingerGait
from input.fingers import measure
from input.pose import clamp, facing, wrapped
from input.posture import Fingering, Posture, Shape

TABLE = "puppet"  # its name among an input's calibrations
STEPS = ("walk", "left", "right")
VERSION = 1
STROKES = 12
HOLD_SECONDS = 0.8  # at the end of each turn
WRIST = math.radians(80)  # from one side to the other, until the player's own is known
LEAST_WRIST, MOST_WRIST = math.radians(30), math.radians(180)
_STILL = math.radians(4)
_UNSEEN_SECONDS = 0.5
_EASY_CADENCE = 3.0  # steps a second


class Ranges(NamedTuple):
    stroke: float = STROKE  # rad that a finger swings in a step
    wrist: float = WRIST  # rad that make the puppet turn a full circle


def stored_ranges(table: Mapping[str, Any] | None) -> Ranges:
    """The usual ones if there is no table."""
    match table:
        case None:
            return Ranges()
        case {"version": 1, "stroke": float(stroke), "wrist": float(wrist)} if (
            LEAST_STROKE <= stroke <= MOST_STROKE and LEAST_WRIST <= wrist <= MOST_WRIST
        ):
            return Ranges(stroke, wrist)
    raise BadInputError("The puppet's calibration is damaged or too new. Calibrate again.")


class PuppetCalibration:
    """A `Routine`."""

    steps = len(STEPS)

    def __init__(self, side: str) -> None:
        self.step = 0  # an index of STEPS, or their number when it is done
        self.progress = 0.0  # of this step, from 0 to 1
        self._side = side
        self._gait = FingerGait(LEAST_STROKE)
        self._walked: list[float] = []  # the hand's yaw at each stroke
        self._reached: list[float] = []  # how far it turned each way
        self._held: deque[tuple[float, float]] = deque()
        self._seen_at = self._t = -math.inf

    @property
    def message(self) -> str:
        """The key of what to tell the player."""
        if self.tables:
            return "puppet_calibration.done"
        if not self._t - self._seen_at <= _UNSEEN_SECONDS:
            return f"prompt.puppet_{self._side}"
        return f"puppet_calibration.{STEPS[self.step]}"

    @property
    def posture(self) -> Posture:
        side, turn = self._side, (0.0, WRIST / 2, -WRIST / 2, 0.0)[self.step]
        legs = Fingering(Shape.LEGS, 0.0 if self.step else _EASY_CADENCE)
        return Posture(tilts={side: facing(turn)}, hands={side: legs})

    @property
    def tables(self) -> dict[str, Any]:
        if self.step < len(STEPS):
            return {}
        wrist = clamp(sum(self._reached), LEAST_WRIST, MOST_WRIST)
        return {TABLE: {"version": VERSION, "stroke": self._gait.stroke, "wrist": wrist}}

    def observe(self, body: Body) -> None:
        self._t, fingers = body.t, measure(body, self._side)
        if fingers:
            self._seen_at = body.t
        if self.step == 0:
            stroke = self._gait.observe(fingers)
            if fingers and stroke and stroke.leg is not None:
                self._walked.append(fingers.yaw)
            self.progress = len(self._walked) / STROKES
        elif self.step < len(STEPS):
            self._turn(fingers.yaw if fingers else None)
        if self.progress >= 1:
            self.step, self.progress = self.step + 1, 0.0

    def _turn(self, yaw: float | None) -> None:
        held, sign = self._held, 1 if STEPS[self.step] == "left" else -1
        out = 0.0 if yaw is None else sign * wrapped(yaw - self._walked[-1])
        if out < LEAST_WRIST / 3:
            held.clear()
        held.append((self._t, out))
        while abs(held[0][1] - out) > _STILL:
            held.popleft()
        self.progress = min(1.0, (self._t - held[0][0]) / HOLD_SECONDS)
        if self.progress == 1:
            self._reached.append(sum(each for _, each in held) / len(held))
            held.clear()
