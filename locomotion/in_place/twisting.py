"""How far someone who faces one screen has twisted from it, and how fast that turns the view."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from input.actions import facing
from input.actions.window import Window
from input.body import Body, wrist_names
from input.filters import OneEuro, dead_zone
from input.pose import bearing, clamp, sub, wrapped
from input.skeleton import HEAD, SIDES
from locomotion.hand.rates import eased, push_for

LAPSE_SECONDS = 0.4  # for which a lost part is waited for, before a worse one is used
HELD_BEFORE = 0.12  # m ahead of the head that both hands must be, for someone 1.75 m tall
REST_HZ, HZ_PER_SPEED = 1.2, 3.0  # of the 1-euro filter, which takes out the swing of a march
FEET_HZ = 3.0  # Feet do not swing so, and are late enough already.
SHUFFLE, SHUFFLE_SECONDS = math.radians(6), 0.7  # rad/s, and over how long
DRIFT_SECONDS = 20.0  # in which a worn sensor's idea of the screen's direction follows the player


class Wheel(NamedTuple):
    """A part of the body to steer by."""

    name: str
    dead: float  # rad
    full: float  # rad
    rate: float  # rad/s at `full`
    stepped: bool = False  # whether it turns only with the feet, and is sensed by what drifts

    def turn(self, twist: float) -> float:
        return eased(dead_zone(twist, self.dead, self.full)) * self.rate

    def twist_for(self, turn: float) -> float:
        push = push_for(turn / self.rate)
        return push * (self.full - self.dead) + math.copysign(self.dead, push) if turn else 0.0


SHOULDERS = Wheel("shoulders", math.radians(9), math.radians(36), math.radians(150))
WAIST = Wheel("waist", math.radians(9), math.radians(36), math.radians(150), stepped=True)
FEET = Wheel("feet", math.radians(8), math.radians(35), math.radians(150), stepped=True)
HANDS = Wheel("hands", math.radians(11), math.radians(38), math.radians(150))


class Twisting:
    def __init__(self) -> None:
        self.wheel = SHOULDERS
        self._twist = self._ahead = 0.0
        self._t = -math.inf
        self._filter = OneEuro(REST_HZ, HZ_PER_SPEED)
        self._lately = Window(SHUFFLE_SECONDS)

    def turn(self, now: float) -> float:
        """In rad/s anticlockwise."""
        return self.wheel.turn(self._twist) if now - self._t < LAPSE_SECONDS else 0.0

    @property
    def shuffling(self) -> bool:
        """Whether their feet are busy turning them."""
        return self.wheel.stepped and abs(self._lately.slope) > SHUFFLE

    def observe(self, body: Body, size: float, now: float) -> None:
        lapsed = now - self._t > LAPSE_SECONDS
        for wheel, yaw in _yaws(body, size):
            if yaw is not None:
                self._take(wheel, yaw, now)
                return
            if wheel is self.wheel and not lapsed:
                return

    def _take(self, wheel: Wheel, yaw: float, now: float) -> None:
        dt, self._t = now - self._t, now
        if wheel is not self.wheel or dt > LAPSE_SECONDS:
            self._filter, dt = OneEuro(FEET_HZ if wheel is FEET else REST_HZ, HZ_PER_SPEED), 0.0
        self.wheel = wheel
        twist = wrapped(yaw - self._ahead) if wheel.stepped else yaw
        self._twist = self._filter.update(twist, dt)
        self._lately.add(now, twist)
        if wheel.stepped:  # Turns to the left and right even out; a drift does not.
            lean = clamp(twist, -wheel.dead, wheel.dead)
            self._ahead += lean * dt / DRIFT_SECONDS / (1 if lean == twist else 4)


def _yaws(body: Body, size: float) -> Iterator[tuple[Wheel, float | None]]:
    """The best first."""
    yield SHOULDERS, facing.of_shoulders(body)
    yield WAIST, facing.of_waist(body)
    yield FEET, facing.of_feet(body)
    yield HANDS, _of_hands(body, size)


def _of_hands(body: Body, size: float) -> float | None:
    """Hands that are held before the chest go round with it, even as they swing to and fro."""
    head = body.seen(HEAD)
    wrists = [wrist for side in SIDES if (wrist := body.seen(*wrist_names(side)))]
    if not head or len(wrists) < len(SIDES):
        return None
    (x, y, _), (x2, y2, _) = (sub(wrist.position, head.position) for wrist in wrists)
    if min(y, y2) < -HELD_BEFORE * size or y + y2 < 2 * HELD_BEFORE * size:
        return 0.0
    return bearing((x + x2, y + y2, 0.0))[0]
