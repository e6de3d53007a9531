"""Moves a server's samples onto this machine's clock, and drops those that come too late."""

import math
from collections import deque
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from input.body import Body, Part

STALE_SECONDS = 0.25
LATE_PRESS_SECONDS = 1.0  # for which the buttons of a stale sample still count
READINGS = 16  # of the clock, that are kept

_LEAST_STEP = 1e-6  # s


class ClockOffset:
    """The server's clock minus ours. The quickest round trip can be the least lopsided."""

    def __init__(self) -> None:
        self._readings: deque[tuple[float, float]] = deque(maxlen=READINGS)
        self.round_trip, self.seconds = math.inf, 0.0

    def hear(self, asked: float, theirs: float, answered: float) -> None:
        self._readings.append((answered - asked, theirs - (asked + answered) / 2))
        self.round_trip, self.seconds = min(self._readings)


class Arrival(NamedTuple):
    body: Body  # on the server's clock
    sent: float  # likewise
    offset: float
    instance: str  # of the server


class Timeline:
    """Whatever the offset does, times never go back, and a part that is sent twice keeps its."""

    def __init__(self) -> None:
        self._last = Body(-math.inf)
        self._fresh_at = -math.inf
        self._times: dict[str, tuple[float, float]] = {}  # of each part: the server's, and ours
        self._instance: str | None = None
        self._recentred = 0  # added to the server's count

    def place(self, arrivals: Iterable[Arrival], now: float) -> list[Body]:
        samples = []
        for body, sent, offset, instance in arrivals:
            age, last = now - (sent - offset), self._last
            t = max(min(body.t - offset, now), last.t)
            if age <= STALE_SECONDS:
                self._meet(instance, body)
                parts = self._moved(body, offset, now)
                self._last = replace(
                    body, t=t, parts=parts, recentred=body.recentred + self._recentred
                )
                self._fresh_at = now
            elif (buttons := self._still_down(body, age)) != last.buttons:
                self._last = replace(last, t=t, buttons=buttons)
            else:
                continue
            samples.append(self._last)
        return samples

    def let_go(self, now: float) -> list[Body]:
        """For when nothing fresh is coming: no stick stays pushed, and no part stays tracked."""
        last = self._last
        if now - self._fresh_at <= STALE_SECONDS or not (last.parts or last.buttons or last.sticks):
            return []
        self._last = Body(max(now, last.t), recentred=last.recentred)
        return [self._last]

    def _still_down(self, body: Body, age: float) -> frozenset[str]:
        """A tap outlives a slow frame, but not a long stall."""
        return body.buttons if age <= LATE_PRESS_SECONDS else body.buttons & self._last.buttons

    def _meet(self, instance: str, body: Body) -> None:
        """A server that has restarted may see the room differently, which is no step."""
        if self._instance not in (None, instance):
            self._recentred = self._last.recentred + 1 - body.recentred
        self._instance = instance

    def _moved(self, body: Body, offset: float, now: float) -> dict[str, Part]:
        times, parts = {}, {}
        for name, part in body.parts.items():
            theirs, ours = self._times.get(name, (math.nan, -math.inf))
            if part.t != theirs:
                ours = max(min(part.t - offset, now), ours + _LEAST_STEP)
            times[name] = (part.t, ours)
            parts[name] = Part(ours, part.position, part.orientation, part.state)
        self._times = times
        return parts
