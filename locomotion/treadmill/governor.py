"""Decides when the belt may move, and how. It is the only way to a drive's `arm` and `run`.

The belt is safe until it is armed. Whatever stops it also disarms it, and nothing arms it but a
new request.
"""

import math
from enum import StrEnum

from input.belt import STALL_SECONDS, STILL, Deck, Reading
from input.pose import Vec2
from locomotion.treadmill.control import RESTING_RADIUS, Feedforward, Law, Ramp
from locomotion.treadmill.walker import Walker

MARGIN, MARGIN_SHARE = 0.3, 0.25  # m inside the edge at which it stops, but at most this of the way
AT_REST = 0.02  # m/s


class Hazard(StrEnum):
    """Why the belt stopped, or may not start. Each has a message."""

    KEY = "key"
    PAUSE = "pause"
    STALL = "stall"
    LOST = "lost"
    EDGE = "edge"
    OFF_BELT = "off_belt"
    DRIVE = "drive"  # It has a fault, or has disarmed itself.
    MOVING = "moving"
    OFF_CENTRE = "off_centre"


class Governor:
    def __init__(self, deck: Deck, walker: Walker) -> None:
        self.deck, self.walker = deck, walker
        self.law: Law = Feedforward()
        self.armed = False
        self.stopped_by: Hazard | None = None  # last, until it is armed again
        self.hindrance: Hazard | None = Hazard.LOST  # to arming it now
        self.surface = STILL  # m/s of the floor under the walker
        self._ramp = Ramp()
        self._asked = False
        self._t: float | None = None

    def ask_to_arm(self) -> None:
        """Granted or refused at the next tick. A refusal is not remembered."""
        self._asked = True

    def stop(self, why: Hazard) -> None:
        if self.armed:
            self.stopped_by = why
        self.armed = self._asked = False

    def tick(self, now: float, reading: Reading, playing: bool) -> Vec2 | None:
        """The drive to run at, or None to halt."""
        walker, dt = self.walker, 0.0 if self._t is None else now - self._t
        self._t, place = now, walker.midpoint[:2]
        self.surface = self.deck.surface(reading.drive, place)
        walker.carry(now, self.surface)
        danger = self._danger(now, dt, place, playing) or (Hazard.DRIVE if reading.fault else None)
        if danger or (self.armed and not reading.armed):
            self.stop(danger or Hazard.DRIVE)
        self.hindrance = danger or self._unready(place, reading)
        if self._asked and not (self.armed or self.hindrance):
            self.armed, self.stopped_by, self._ramp = True, None, Ramp()
        self._asked = False
        if not self.armed:
            return None
        return self._ramp.follow(self.law(walker, self.deck, self._ramp.drive), self.deck, dt)

    def margins(self) -> Vec2:
        """Metres inside the side, and the end, at which the belt stops."""
        side, end = (min(MARGIN, MARGIN_SHARE * reach) for reach in self.deck.reach)
        return (side, end)

    def _danger(self, now: float, dt: float, place: Vec2, playing: bool) -> Hazard | None:
        if not playing:
            return Hazard.PAUSE
        if dt > STALL_SECONDS:
            return Hazard.STALL
        if not self.walker.tracked(now):
            return Hazard.LOST
        if self.armed and self.walker.gliding:
            return Hazard.OFF_BELT
        gaps = zip(self.deck.clearance(place), self.margins(), strict=True)
        return Hazard.EDGE if any(gap < margin for gap, margin in gaps) else None

    def _unready(self, place: Vec2, reading: Reading) -> Hazard | None:
        if math.hypot(*reading.drive) > AT_REST:
            return Hazard.MOVING
        if self.walker.walking or math.hypot(*place) > RESTING_RADIUS:
            return Hazard.OFF_CENTRE
        return None
