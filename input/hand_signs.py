"""Shapes of one bare hand that are neither pinches nor strokes: a fist, a V, and the palm up."""

import math

from input.body import Body
from input.fingers import measure, straightness

FIST, VEE, PALM_UP = "fist", "vee", "palm_up"
HELD_SECONDS = {FIST: 0.06, VEE: 0.3, PALM_UP: 0.8}  # before each counts
CURLED, UNCURLED, STRAIGHT = 0.78, 0.86, 0.93  # a finger's span over its length
UPTURNED = -0.75  # the upward part of the direction out of the back of the hand


class HandSigns:
    """Causal. A hand must be seen making no sign before it can make one, also after being lost."""

    def __init__(self, side: str) -> None:
        self._side = side
        self._shape: str | None = None
        self._since = math.inf
        self._armed = False

    def observe(self, body: Body) -> str | None:
        spans = straightness(body, self._side)
        hand = measure(body, self._side) if spans else None
        if not hand:
            self._shape, self._armed = None, False
            return None
        shape = None
        if max(spans) < (UNCURLED if self._shape == FIST else CURLED):
            shape = FIST
        elif min(spans[:2]) > STRAIGHT and max(spans[2:]) < CURLED:
            shape = VEE
        elif hand.up < UPTURNED and min(spans) > UNCURLED:
            shape = PALM_UP
        if shape != self._shape:
            self._shape, self._since = shape, body.t
        self._armed |= shape is None
        held = shape and self._armed and body.t - self._since >= HELD_SECONDS[shape]
        return shape if held else None
