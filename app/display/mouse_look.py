"""Turns a captured pointer's positions into motion, however little the system lets it be held.

In relative mode positions simply run on without limit. Otherwise the pointer is moved back to the
centre whenever it strays. Some systems (Wayland, remote desktops) ignore that, or falsely claim to
have done it; there, resting the pointer near an edge keeps turning the view.
"""

import math
from collections.abc import Callable

from input.pose import Vec2, clamp

EDGE = 0.08  # share of the window's width that turns the view where the pointer cannot be moved
EDGE_SPEED = 1100.0  # pixels a second at the very edge
_STRAY = 0.1  # share of the window's shorter side
_TRIES = 3
_SETTLE_FRAMES = 2  # The first readings after a capture jump on some systems.


class MouseLook:
    def __init__(self, warp: Callable[[int, int], object]) -> None:
        self._warp = warp
        self._last: Vec2 | None = None
        self._settling = _SETTLE_FRAMES
        self._warped = False  # since the last reading
        self._trusted = False
        self._failures = 0

    def motion(self, at: Vec2, size: tuple[int, int], relative: bool, dt: float) -> Vec2:
        """Pixels right and down since the last call."""
        centre = (size[0] // 2, size[1] // 2)
        last, self._last = self._last or at, at
        if self._warped:
            self._warped = False
            self._trusted = self._trusted or math.dist(at, centre) < math.dist(at, last)
            if self._trusted:
                last = centre
            else:
                self._failures += 1
        dx, dy = at[0] - last[0], at[1] - last[1]
        if not relative:
            if self._failures >= _TRIES:
                beyond = abs(at[0] / size[0] - 0.5) - (0.5 - EDGE)
                dx += math.copysign(clamp(beyond / EDGE, 0, 1) * EDGE_SPEED * dt, at[0] - centre[0])
            elif math.dist(at, centre) > _STRAY * min(size):
                self._warp(*centre)
                self._warped = True
        if self._settling:
            self._settling -= 1
            return (0.0, 0.0)
        return (dx, dy)
