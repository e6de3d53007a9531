"""Follows each marker from reading to reading: steadied, and bridged through short gaps."""

import math

from input.body import Part, Tracking
from input.filters import OneEuro
from input.pose import ZERO, Vec3, add, lerp, scaled, sub

BRIDGE_SECONDS = 0.15  # the longest gap in which a marker is inferred rather than lost
COAST_SECONDS = 0.02  # in which a bridged marker's speed falls to 1/e
TOP_SPEED, JUMP_ALLOWANCE = 20.0, 0.08  # m/s and m; a marker that outruns them is not believed
VELOCITY_SECONDS = 0.01
REST_HZ, HZ_PER_SPEED, SPEED_HZ = 4.0, 40.0, 8.0  # of the 1-euro filter


class Follower:
    def __init__(self) -> None:
        self._seen: Part | None = None
        self._velocity = ZERO
        self._filters: list[OneEuro] = []

    def update(self, t: float, reading: Vec3 | None) -> Part | None:
        """Where the marker is at `t`, given its reading if that was accepted. None is lost."""
        seen = self._seen
        if not seen or t - seen.t > BRIDGE_SECONDS:
            return self._restart(t, reading)
        dt = max(0.0, t - seen.t)
        if not reading or math.dist(reading, seen.position) > TOP_SPEED * dt + JUMP_ALLOWANCE:
            coasted = -COAST_SECONDS * math.expm1(-dt / COAST_SECONDS)
            return Part(t, add(seen.position, self._velocity, coasted), None, Tracking.INFERRED)
        self._seen = Part(t, self._steadied(reading, dt))
        if dt:
            velocity = scaled(sub(self._seen.position, seen.position), 1 / dt)
            self._velocity = lerp(self._velocity, velocity, -math.expm1(-dt / VELOCITY_SECONDS))
        return self._seen

    def _restart(self, t: float, reading: Vec3 | None) -> Part | None:
        self._seen, self._velocity = None, ZERO
        if reading:
            self._filters = [OneEuro(REST_HZ, HZ_PER_SPEED, SPEED_HZ) for _ in reading]
            self._seen = Part(t, self._steadied(reading, 0.0))
        return self._seen

    def _steadied(self, reading: Vec3, dt: float) -> Vec3:
        x, y, z = self._filters
        return (x.update(reading[0], dt), y.update(reading[1], dt), z.update(reading[2], dt))
