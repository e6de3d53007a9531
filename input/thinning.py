"""Spares what watches the head and the arms the samples in which only the legs are new.

Inertial legs come four times as often as the skeleton that is set on them.
"""

import math

from input.body import Body, wrist_names
from input.skeleton import AIMS, HEAD, MARKER

LONGEST_SKIP = 0.04  # s, which is a little more than a skeleton's frame

_WATCHED = (HEAD, MARKER, *wrist_names("left"), *wrist_names("right"), *AIMS.values())


class Thinning:
    def __init__(self) -> None:
        self._kept: tuple[object, ...] = ()
        self._t = -math.inf

    def keeps(self, body: Body) -> bool:
        """Every sample is kept while no head is in view, since the legs are then all there is."""
        state = (*map(body.parts.get, _WATCHED), body.buttons, body.recentred)
        if state == self._kept and 0 <= body.t - self._t < LONGEST_SKIP and body.seen(HEAD):
            return False
        self._kept, self._t = state, body.t
        return True
