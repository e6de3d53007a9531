"""Causal filters. All take the time step, so they work at any sample rate."""

import math

from input.pose import ZERO, Vec3, add, clamp, scaled, sub


def _blend(cutoff_hz: float, dt: float) -> float:
    return 1.0 - math.exp(-math.tau * cutoff_hz * dt)


class OneEuro:
    """The 1-euro filter (Casiez, Roussel and Vogel 2012): smooth at rest, prompt in motion."""

    def __init__(self, rest_hz: float, hz_per_speed: float, speed_hz: float = 2.0) -> None:
        self._rest_hz, self._hz_per_speed, self._speed_hz = rest_hz, hz_per_speed, speed_hz
        self._value: float | None = None
        self._speed = 0.0

    def update(self, value: float, dt: float) -> float:
        if self._value is None:
            self._value = value
        elif dt > 0:
            change = value - self._value
            self._speed += (change / dt - self._speed) * _blend(self._speed_hz, dt)
            cutoff = self._rest_hz + self._hz_per_speed * abs(self._speed)
            self._value += change * _blend(cutoff, dt)
        return self._value


class Spring:
    """A point that moves to its goal as a critically damped spring does."""

    def __init__(self, at: Vec3) -> None:
        self.at, self._velocity = at, ZERO

    def follow(self, goal: Vec3, quickness: float, dt: float) -> None:
        error = sub(self.at, goal)
        if error == ZERO == self._velocity:
            return
        pull, decay = add(self._velocity, error, quickness), math.exp(-quickness * dt)
        self.at = add(goal, add(error, pull, dt), decay)
        self._velocity = scaled(add(self._velocity, pull, -quickness * dt), decay)


def dead_zone(value: float, dead: float, full: float) -> float:
    """0 within `dead` of zero, then rising with no step to +-1 at `full`."""
    share = clamp((abs(value) - dead) / (full - dead), 0.0, 1.0)
    return math.copysign(share, value) if share else 0.0


def slewed(value: float, target: float, rise: float, fall: float) -> float:
    """`value` moved toward `target` by at most `rise` away from zero, or `fall` back to it."""
    if value * target < 0:
        target = 0.0
    limit = rise if abs(target) > abs(value) else fall
    return target if abs(target - value) <= limit else value + math.copysign(limit, target - value)
