"""Recognises a thumb meeting the index or the middle finger.

Lengths are in index fingers, so the size of the hand does not matter. In a fist the thumb can be
closer to the fingertips than in a pinch; what tells them apart is that a fist bends all alike.
"""

import math

from input.body import Body, Tracking
from input.fingers import CHAINS, length_of
from input.pose import Vec3

FINGERS = ("index", "middle")
CLOSED, OPEN = 0.33, 0.46  # gaps, in index fingers, that begin and end a pinch
DROPOUT_SECONDS = 0.15  # for which a pinch outlasts the sight of it
_FIST_STRAIGHTNESS = 0.87  # knuckle to tip over the finger's length, of ring and little finger
_FIST_SPREAD = 0.18  # in straightness, between them and the pinching finger
_FIST_GAP = 0.75  # from the thumb to the ring finger


class Pinch:
    """One hand. Causal. A hand must be seen open before it can pinch, also after being lost."""

    def __init__(self, side: str) -> None:
        self._thumb = f"{side}_thumb_tip"
        self._chains = CHAINS[side]
        self._finger: str | None = None
        self._armed = False
        self._seen_at = -math.inf

    def observe(self, body: Body) -> str | None:
        """The finger that is pinching now."""
        thumb = _tracked(body, [self._thumb])
        index = thumb and _tracked(body, self._chains["index"])
        length = length_of(index) if index else 0.0
        if body.t - self._seen_at > DROPOUT_SECONDS and not length:
            self._finger, self._armed = None, False
        if not length:
            return self._finger
        self._seen_at = body.t
        gaps = {
            finger: math.dist(thumb[0], tip[0]) / length
            for finger, chain in self._chains.items()
            if (tip := _tracked(body, chain[-1:]))
        }
        nearest = min(FINGERS, key=lambda finger: gaps.get(finger, math.inf))
        if self._finger and gaps.get(self._finger, math.inf) > OPEN:
            self._finger = None
        if self._finger:
            return self._finger
        if gaps[nearest] > OPEN:
            self._armed = True
        elif self._armed and gaps[nearest] < CLOSED:
            self._armed = False
            self._finger = None if self._fist(body, nearest, gaps) else nearest
        return self._finger

    def _fist(self, body: Body, finger: str, gaps: dict[str, float]) -> bool:
        chains = [_tracked(body, self._chains[each]) for each in (finger, "ring", "little")]
        if not all(map(length_of, chains)) or gaps["ring"] > _FIST_GAP:
            return False
        own, ring, little = (math.dist(each[0], each[-1]) / length_of(each) for each in chains)
        others = (ring + little) / 2
        return others < _FIST_STRAIGHTNESS and abs(own - others) < _FIST_SPREAD


def _tracked(body: Body, names: list[str]) -> list[Vec3]:
    """Where all these joints are, or nothing if any is only guessed."""
    parts = [body.parts.get(name) for name in names]
    points = [part.position for part in parts if part and part.state == Tracking.TRACKED]
    return points if len(points) == len(names) else []
