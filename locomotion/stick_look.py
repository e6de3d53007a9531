"""Looking round with a stick, for any technique whose input has one."""

import math

from input.body import CENTRED, LOOK_STICK, Body
from input.command import TICK
from input.filters import slewed
from input.pose import clamp

TURN_RATE = math.radians(140)  # rad/s at full stick
TURN_RISE = 7.0  # full scales a second, so that a tap of an arrow key turns only a little
PITCH_RATE = math.radians(90)  # rad/s
PITCH_LIMIT = math.radians(80)


class StickLook:
    def __init__(self) -> None:
        self.turn = 0.0  # rad/s
        self.pitch = 0.0  # rad
        self._stick = CENTRED

    def observe(self, body: Body) -> None:
        self._stick = body.stick(LOOK_STICK)

    def tick(self) -> None:
        right, up = (clamp(axis, -1.0, 1.0) for axis in self._stick)
        self.turn = slewed(self.turn, -right * TURN_RATE, TURN_RISE * TURN_RATE * TICK, math.inf)
        self.pitch = clamp(self.pitch + up * PITCH_RATE * TICK, -PITCH_LIMIT, PITCH_LIMIT)
