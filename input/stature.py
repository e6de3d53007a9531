"""How big the player is, so that a child's movements count as an adult's do. Causal."""

import math

from input.body import Body, Tracking
from input.pose import clamp
from input.skeleton import HEAD, ROOT, SIDES

SMALLEST, LARGEST = 0.55, 1.2  # times the size of someone 1.75 m tall, as are the lengths below
HEAD_HEIGHT = 1.65  # m
TRUNK, LEG = 0.70, 0.85  # m from the root to the head, and from a hip by the knee to the ankle
EVERY_SECONDS = 0.1
BONES_SECONDS, TALLER_SECONDS, SHORTER_SECONDS = 3.0, 2.0, 60.0  # time constants


class Stature:
    """From the bones where they are seen, and otherwise from the height of the head."""

    def __init__(self) -> None:
        self.size = 1.0  # times that of someone 1.75 m tall
        self._t = self._boned_at = -math.inf
        self._readings = self._recentred = 0

    def observe(self, body: Body) -> float:
        if body.recentred != self._recentred:  # It may be another player.
            self._recentred, self._readings, self._boned_at = body.recentred, 0, -math.inf
        if body.t - self._t < EVERY_SECONDS:
            return self.size
        self._t = body.t
        legs = [_length(body, f"hip_{side}", f"knee_{side}", f"ankle_{side}") for side in SIDES]
        trunk, head = _length(body, ROOT, HEAD), body.seen(HEAD)
        if all(legs):
            size = (sum(legs) / len(legs) + trunk) / (LEG + TRUNK * bool(trunk))
            seconds, self._boned_at = BONES_SECONDS, body.t
        elif trunk:
            size, seconds, self._boned_at = trunk / TRUNK, BONES_SECONDS, body.t
        elif head and head.state is Tracking.TRACKED and self._boned_at == -math.inf:
            size = head.position[2] / HEAD_HEIGHT
            seconds = TALLER_SECONDS if size > self.size else SHORTER_SECONDS
        else:
            return self.size
        self._readings += 1
        share = EVERY_SECONDS / seconds
        if self._readings == 1 or self._boned_at == body.t:
            share = max(share, 1 / self._readings)
        self.size += (clamp(size, SMALLEST, LARGEST) - self.size) * share
        return self.size


def _length(body: Body, *names: str) -> float:
    """Along a chain of joints, or 0 unless they are all tracked."""
    chain = [
        part.position for part in map(body.seen, names) if part and part.state is Tracking.TRACKED
    ]
    return sum(map(math.dist, chain, chain[1:])) if len(chain) == len(names) else 0.0
