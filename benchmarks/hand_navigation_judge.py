"""Tells errors from responses, by comparing what a method commands with what the hand truly did."""

import math
from collections.abc import Sequence

from benchmarks.hand_navigation_routes import Leg
from input.command import TICK
from input.orientation import yaw_pitch_roll
from input.pose import sub
from input.reach import DEAD_ZONE
from input.skeleton import ROOT
from input.source import Jointed
from input.twist import PITCH, ROLL

# Right and forward in m/s, then turning right and looking up in rad/s. A Leg has the same order.
Rates = tuple[float, float, float, float]

PATIENCE = 1.0  # s, the paper's
DEAD_ZONES = (DEAD_ZONE, DEAD_ZONE, ROLL[0], PITCH[0])
NOTICED = (0.1, 0.1, math.radians(3), math.radians(3))  # m and rad of motion that was not asked for
ASKING = 0.5  # share of a dead zone beyond which a hand may be taken to ask
LINGER = 0.3  # s for which a response may outlast the asking


class TrueHand:
    """How far the hand is from where it was while resting, in dead zones."""

    def __init__(self, person: Jointed, side: str) -> None:
        self._person, self._side = person, side
        self._resting: list[Rates] = []
        self._rest = [0.0] * len(DEAD_ZONES)

    def rest(self) -> None:
        self._resting.append(self._pose())
        self._rest = [sum(axis) / len(axis) for axis in zip(*self._resting, strict=True)]

    def pushes(self) -> list[float]:
        axes = zip(self._pose(), self._rest, DEAD_ZONES, strict=True)
        return [(value - rest) / dead for value, rest, dead in axes]

    def _pose(self) -> Rates:
        joints = self._person.joints
        wrist = joints[f"wrist_{self._side}"]
        x, y, _ = sub(wrist.position, joints[ROOT].position)
        angles = yaw_pitch_roll(wrist.orientation)
        return (x, y, angles.roll, angles.pitch)


class Judge:
    """A gesture is in error if its response is not there within a second of the hand leaving the
    dead zone, or if the avatar noticeably moves or turns in a way that the hand did not ask for.
    """

    def __init__(self) -> None:
        self.gestures = self.errors = 0
        self.latencies: list[float] = []  # s, of the gestures that had a response
        self._t = 0.0
        self._asked_at: dict[tuple[int, bool], float] = {}  # by axis and direction
        self._wanted: dict[int, float] = {}
        self._left_at: dict[int, float] = {}
        self._answered_at: dict[int, float] = {}
        self._stray = [0.0] * len(NOTICED)

    def begin(self, leg: Leg) -> None:
        self._wanted = {axis: math.copysign(1, size) for axis, size in enumerate(leg) if size}
        self._left_at, self._answered_at, self._stray = {}, {}, [0.0] * len(NOTICED)

    def watch(self, pushes: Sequence[float], rates: Rates) -> None:
        """Once a tick."""
        self._t = t = self._t + TICK
        for axis, (push, rate) in enumerate(zip(pushes, rates, strict=True)):
            if abs(push) > ASKING:
                self._asked_at[axis, push > 0] = t
            if rate and t - self._asked_at.get((axis, rate > 0), -math.inf) > LINGER:
                self._stray[axis] += abs(rate) * TICK
            way = self._wanted.get(axis, 0.0)
            if push * way > 1:
                self._left_at.setdefault(axis, t)
            if rate * way > 0 and axis in self._left_at:
                self._answered_at.setdefault(axis, t)

    def end(self, arrived: bool = True) -> None:
        latency = max(
            self._answered_at.get(axis, math.inf) - self._left_at.get(axis, 0.0)
            for axis in self._wanted
        )
        wrong = any(stray > most for stray, most in zip(self._stray, NOTICED, strict=True))
        self.gestures += 1
        self.errors += wrong or latency > PATIENCE or not arrived
        if latency < math.inf:
            self.latencies.append(latency)
