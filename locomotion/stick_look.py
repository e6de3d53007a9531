"""Looking round with a stick: freely at a screen, and by the comfort settings in a headset."""

import math
from collections.abc import Sequence

from input.body import CENTRED, LOOK_STICK, Body, Tracking
from input.command import TICK
from input.filters import dead_zone, slewed
from input.pose import clamp
from input.skeleton import HEAD
from locomotion.technique import Comfort

TURN_RATE = math.radians(140)  # rad/s at full stick
TURN_RISE = 7.0  # full scales a second, so that a tap of an arrow key turns only a little
PITCH_RATE = math.radians(90)  # rad/s
PITCH_LIMIT = math.radians(80)
SNAP_PUSH, SNAP_RELEASE = 0.7, 0.4  # of a stick's travel
SNAP_REPEAT_SECONDS = 0.4
TURN_DEAD_ZONE = 0.2  # of a stick's travel, in a headset


class StickLook:
    def __init__(self) -> None:
        self.turn = 0.0  # rad/s
        self.snap = 0.0  # rad, in this tick
        self.pitch = 0.0  # rad
        self.worn = False  # It stays so through a lapse in tracking.
        self._stick = CENTRED
        self._sideways = 0.0
        self._snapping = self._snaps_due = 0  # to the right
        self._held_seconds = 0.0

    def observe(self, body: Body, sticks: Sequence[str] = (LOOK_STICK,)) -> None:
        """`sticks` are those that turn a player in a headset."""
        head = body.seen(HEAD)
        self.worn |= bool(head and head.orientation and head.state is Tracking.TRACKED)
        self._stick = body.stick(LOOK_STICK)
        pushes = (right for right, up in map(body.stick, sticks) if abs(right) >= abs(up))
        self._sideways = sideways = max(pushes, key=abs, default=0.0)
        if sideways * self._snapping < SNAP_RELEASE:
            self._snapping = (sideways >= SNAP_PUSH) - (sideways <= -SNAP_PUSH)
            self._snaps_due += self._snapping
            self._held_seconds = 0.0

    def tick(self, comfort: Comfort) -> None:
        snaps, self._snaps_due = self._snaps_due, 0
        if not self.worn:
            self._look_freely()
            return
        self.turn = self.snap = self.pitch = 0.0
        if comfort.turning == "smooth":
            push = dead_zone(abs(self._sideways), TURN_DEAD_ZONE, 1.0)
            self.turn = math.copysign(push, -self._sideways) * math.radians(comfort.turn_speed)
            return
        if self._held_seconds >= SNAP_REPEAT_SECONDS:
            snaps, self._held_seconds = snaps + self._snapping, 0.0
        self._held_seconds += TICK
        self.snap = -snaps * math.radians(comfort.snap_degrees)

    def _look_freely(self) -> None:
        right, up = (clamp(axis, -1.0, 1.0) for axis in self._stick)
        self.turn = slewed(self.turn, -right * TURN_RATE, TURN_RISE * TURN_RATE * TICK, math.inf)
        self.pitch = clamp(self.pitch + up * PITCH_RATE * TICK, -PITCH_LIMIT, PITCH_LIMIT)
