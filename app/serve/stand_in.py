"""Whom the server's `sim-` rigs sense: a client's simulated person, or else one who stands by."""

import math
import threading
from collections.abc import Callable

from hardware.person import Person
from hardware.remote.performance import Performance, performance_of
from input.command import TICK
from input.posture import Posture

HELD_SECONDS = 1.0  # for which a client's pose stands
HANDED_OVER_SECONDS = 0.5  # of one client's silence, after which another may pose the person
LONGEST_STEP = 0.25  # s of performance from one pose to the next


class StandIn:
    """Any thread may `pose` it. It changes only in `update`, on the rigs' own thread."""

    floor = (0.0, 0.0)  # A client's belt is not sent.

    def __init__(self, now: Callable[[], float], left_handed: bool = False) -> None:
        self._now = now
        self._idler = Person(left_handed=left_handed)
        self._lock = threading.Lock()
        self._poser, self._posed_at = "", -math.inf
        self._next: Performance | None = None
        self._idle_at = -math.inf
        self.t, self.joints, self.fists, self.posture = performance_of(self._idler)
        self._performed = self.t  # on the clock of whoever was shown last

    def pose(self, poser: str, performance: Performance) -> bool:
        """False if someone else has the person."""
        with self._lock:
            if poser != self._poser and self._now() - self._posed_at < HANDED_OVER_SECONDS:
                return False
            self._poser, self._posed_at, self._next = poser, self._now(), performance
        return True

    def update(self) -> None:
        with self._lock:
            shown, self._next = self._next, None
        now = self._now()
        if not shown and now - self._posed_at > HELD_SECONDS and now >= self._idle_at:
            self._idle_at = max(self._idle_at + TICK, now)
            self._idler.move(Posture())
            shown = performance_of(self._idler)
        if shown:
            step = shown.t - self._performed
            self.t += step if 0 <= step <= LONGEST_STEP else TICK
            self._performed, self.joints, self.fists, self.posture = shown
