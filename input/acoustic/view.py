"""Carries the tracker's estimates forward to the present, smoothly enough to drive a view."""

import math
from typing import TYPE_CHECKING

import numpy as np

from input.acoustic.layout import turn
from input.acoustic.signal import Floats
from input.body import Part, Tracking
from input.orientation import quaternion

if TYPE_CHECKING:
    from input.acoustic.tracker import Estimate

SETTLING = 0.05  # s in which the view takes up a correction
SLOW, RESTING = 0.1, 0.5  # m/s along an axis; the share of that easing left at rest
LONGEST_LEAD = 0.1  # s
STALE, BRIDGE = 0.15, 0.4  # s after the last measurement: inferred, and then lost


class View:
    def __init__(self) -> None:
        self._newest: tuple[float, Estimate] | None = None
        self._shown: tuple[float, Floats, Floats] | None = None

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
        # A slow velocity is mostly noise, so a head at rest is carried less and eased more.
        brisk = newest.velocity**2 / (newest.velocity**2 + SLOW**2)
        velocity = brisk * newest.velocity
        position = newest.position + velocity * lead
        rotation = turn(newest.spin * lead) @ newest.rotation
        if self._shown:
            then, place, facing = self._shown
            share, dt = 1 - math.exp((then - now) / SETTLING), (now - then) * moving
            place, facing = place + velocity * dt, turn(newest.spin * dt) @ facing
            position = place + share * (RESTING + (1 - RESTING) * brisk) * (position - place)
            rotation = turn(2 * share * np.array(quaternion(rotation @ facing.T)[1:])) @ facing
        self._shown = (now, position, rotation)
        x, y, z = position.tolist()
        state = Tracking.TRACKED if now - t < STALE else Tracking.INFERRED
        return Part(now, (x, y, z), quaternion(rotation), state)
