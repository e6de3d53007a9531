"""Carries the tracker's estimates forward to the present, smoothly enough to drive a view."""

import math
from typing import TYPE_CHECKING

import numpy as np

from input.acoustic.layout import turn
from input.acoustic.signal import Floats
from input.body import Part, Tracking
from input.marker.camera import quaternion

if TYPE_CHECKING:
    from input.acoustic.tracker import Estimate

SETTLING = 0.08  # s in which the view takes up a correction
STEADYING = 0.025  # s in which it takes up a change of speed
LONGEST_LEAD = 0.07  # s
STALE, BRIDGE = 0.15, 0.4  # s after the last measurement: inferred, and then lost


class View:
    def __init__(self) -> None:
        self._newest: tuple[float, Estimate] | None = None
        self._shown: tuple[float, Floats, Floats] | None = None
        self._velocity, self._spin = np.zeros(3), np.zeros(3)

    def take(self, t: float, estimate: "Estimate") -> None:
        """`t` is the estimate's time on the caller's clock."""
        if estimate.measured:
            self._newest = (t, estimate)

    def head(self, now: float) -> Part | None:
        if not self._newest or now - self._newest[0] > BRIDGE:
            self._shown = None
            return None
        t, newest = self._newest
        lead, moving = min(now - t, LONGEST_LEAD), now - t < LONGEST_LEAD
        position = newest.position + newest.velocity * lead
        rotation = turn(newest.spin * lead) @ newest.rotation
        if not self._shown:
            self._velocity, self._spin = newest.velocity, newest.spin
        else:
            then, place, facing = self._shown
            dt = now - then
            share, quick = (1 - math.exp(-dt / seconds) for seconds in (SETTLING, STEADYING))
            self._velocity = self._velocity + quick * (moving * newest.velocity - self._velocity)
            self._spin = self._spin + quick * (moving * newest.spin - self._spin)
            place, facing = place + self._velocity * dt, turn(self._spin * dt) @ facing
            position = place + share * (position - place)
            rotation = turn(2 * share * np.array(quaternion(rotation @ facing.T)[1:])) @ facing
        self._shown = (now, position, rotation)
        x, y, z = position.tolist()
        state = Tracking.TRACKED if now - t < STALE else Tracking.INFERRED
        return Part(now, (x, y, z), quaternion(rotation), state)
