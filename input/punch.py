"""Recognises punches from the head and the wrists alone, whichever way the boxer faces.

Speed does not tell a punch: a runner's wrists are as fast. A punch carries one wrist, raised, well
away from the head in a short time, while the other stays nearer. All windows are in seconds, so
the sample rate does not matter.
"""

import math
import operator
from collections import deque
from typing import NamedTuple

from input.body import Body, wrist_names
from input.pose import Vec3, sub
from input.skeleton import HEAD, SIDES

WINDOW = 0.6  # s within which the arm must have gone out
_SPEED_SECONDS = 0.09  # over which speed is taken, which averages a Kinect's jitter
_GAP = 0.2  # s without a sample after which what came before says nothing
_LEAP = 15.0  # m/s; a wrist that seems faster has been mistaken for something else
_FLIGHT = 0.09  # s after which a punch that is still going out is taken to have landed
_BLIP = 0.2  # m; a wrist that is back by this much in the next sample was never out
_WITHDRAWN = 0.13  # m that a hand must come back, and go out again, between punches


class Swing(NamedTuple):
    """One wrist's motion about the head. A punch exceeds each of `PUNCH`'s figures."""

    reach: float  # m, seen from above
    height: float  # m above the head
    extension: float  # m by which the reach has grown within the window
    speed: float  # m/s, the greatest within the window
    lead: float  # m by which it reaches further than the other wrist


PUNCH = Swing(reach=0.42, height=-0.3, extension=0.12, speed=1.5, lead=0.12)


class Swings:
    """Measures one hand. Causal."""

    def __init__(self, side: str) -> None:
        self._names = wrist_names(side)
        self._others = wrist_names(SIDES[side == SIDES[0]])
        self._offsets: deque[tuple[float, Vec3]] = deque()
        self._recent: deque[tuple[float, float, float]] = deque()  # time, reach and speed
        self._other = 0.0  # the other wrist's reach when it was last seen

    def observe(self, body: Body) -> Swing | None:
        """None if the sample says nothing new of this hand."""
        head, wrist, other = body.seen(HEAD), body.seen(*self._names), body.seen(*self._others)
        offsets, recent = self._offsets, self._recent
        if not (head and wrist) or (offsets and wrist.t <= offsets[-1][0]):
            return None
        t, offset = wrist.t, sub(wrist.position, head.position)
        if other:
            self._other = math.dist(other.position[:2], head.position[:2])
        if offsets:
            dt, moved = t - offsets[-1][0], math.dist(offset, offsets[-1][1])
            if dt > _GAP or moved > _LEAP * max(dt, 0.01):
                offsets.clear()
                recent.clear()
        offsets.append((t, offset))
        while len(offsets) > 1 and t - offsets[1][0] >= _SPEED_SECONDS:
            offsets.popleft()
        speed = math.dist(offset, offsets[0][1]) / max(t - offsets[0][0], _SPEED_SECONDS)
        reach = math.hypot(*offset[:2])
        recent.append((t, reach, speed))
        while t - recent[0][0] > WINDOW:
            recent.popleft()
        _, reaches, speeds = zip(*recent, strict=True)
        return Swing(reach, offset[2], reach - min(reaches), max(speeds), reach - self._other)


class Punch:
    """Judges one hand's swings."""

    def __init__(self, least: Swing = PUNCH) -> None:
        self._least = least
        self._thrown_at: float | None = None
        self.landed = False
        self._farthest = self._nearest = 0.0  # in this punch, and since the last

    def judge(self, t: float, swing: Swing) -> bool:
        """True from the moment that a punch lands until the hand is drawn back."""
        if self._thrown_at is not None:
            self._farthest = max(self._farthest, swing.reach)
            if self.landed and swing.reach < self._farthest - _WITHDRAWN:
                self._thrown_at, self.landed, self._nearest = None, False, swing.reach
            elif not self.landed and swing.reach < self._farthest - _BLIP:
                self._thrown_at = None
            elif swing.reach < self._farthest or t - self._thrown_at >= _FLIGHT:
                self.landed = True
        elif swing.reach < self._nearest + _WITHDRAWN:
            self._nearest = min(self._nearest, swing.reach)
        elif all(map(operator.gt, swing, self._least)):
            self._thrown_at, self._farthest = t, swing.reach
        return self.landed
