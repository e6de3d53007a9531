"""The laws that say what the belt should do, and the limits within which it does it."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from input.belt import STILL, Deck, Kind
from input.pose import ZERO, Vec2, Vec3, add, dot, limited, scaled, sub, unit
from locomotion.treadmill.walker import Walker

JERK = 6.0  # m/s3
KEENNESS = 8.0  # 1/s at which the drive closes on its goal, once it is near
CREEP = 0.003  # m/s, under which a drive that is stopping has stopped
GAIN = 1.5  # 1/s, of the position feedback
BRAKING = 0.4  # share of the acceleration that the feedback counts on, to undo what it has asked
# The reference moves out with the pace (De Luca 2009), which leaves room for a sudden stop.
REFERENCE_SECONDS = 0.25  # on a belt
STOPPING_ROOM = 0.36  # on a round platform: a share of the way that it takes to brake
LEAST_REFERENCE = 0.2  # m, on a round platform, which cannot carry anyone from its middle
LEAVING_SECONDS = 0.7  # in which the reference moves out that far, from a start
LOOK_AHEAD = 0.25  # s, for which way is outward
# A stander is left alone within the first, and once fetched is carried to within the second.
RESTING_RADIUS, FETCHED_RADIUS = 0.48, 0.38  # m: 0.3, and what a sensor may be out by
FETCHING_SPEED = 0.25  # m/s

# Gives the drive that it wants, from a walker who is tracked and the drive as it is.
Law = Callable[[Walker, Deck, Vec2], Vec2]


@dataclass
class Feedforward:
    """Position feedback, added to the pace that the walker is expected to keep."""

    swing: bool = True
    stop_intent: bool = True
    _fetching: bool = False

    def __call__(self, walker: Walker, deck: Deck, drive: Vec2) -> Vec2:
        place = walker.place
        if deck.kind is Kind.ONE_AXIS:
            place = (0.0, place[1], 0.0)
        if not walker.walking:
            return self._fetch(place, deck)
        self._fetching = False
        walk = walker.foreseen(self.swing)
        if self.stop_intent and walker.stopping:
            walk = ZERO
        most = max(math.hypot(*walk), math.hypot(*drive))  # So a shuffle does not start it.
        if deck.kind is not Kind.ROUND:
            error = sub(place, scaled((*drive, 0.0), REFERENCE_SECONDS))
            return add(walk, unit(error), min(most, _feedback(math.hypot(*error), deck)))[:2]
        outward = dot(walk, unit(add(place, walk, LOOK_AHEAD)))
        reference = min(LEAST_REFERENCE, drive[1] * LEAVING_SECONDS)
        reference += STOPPING_ROOM * drive[1] ** 2 / (2 * deck.acceleration)
        return (0.0, outward + min(most, _feedback(math.hypot(*place) - reference, deck)))

    def _fetch(self, place: Vec3, deck: Deck) -> Vec2:
        out = math.hypot(*place)
        self._fetching = out > (FETCHED_RADIUS if self._fetching else RESTING_RADIUS)
        if not self._fetching:
            return STILL
        return (
            (0.0, FETCHING_SPEED)
            if deck.kind is Kind.ROUND
            else scaled(place, FETCHING_SPEED / out)[:2]
        )


def _feedback(error: float, deck: Deck) -> float:
    """In proportion, but no faster than can be given up before the error is gone."""
    speed = min(GAIN * abs(error), math.sqrt(2 * BRAKING * deck.acceleration * abs(error)))
    return math.copysign(speed, error)


class Ramp:
    """Takes the drive to its goal within the limits on acceleration and jerk."""

    def __init__(self) -> None:
        self.drive = STILL
        self._acceleration = ZERO

    def follow(self, goal: Vec2, deck: Deck, dt: float) -> Vec2:
        goal = deck.allowed(goal)
        gap = sub((*goal, 0.0), (*self.drive, 0.0))
        size = math.hypot(*gap)
        most = min(deck.acceleration, KEENNESS * size, math.sqrt(JERK * size))
        change = limited(sub(scaled(unit(gap), most), self._acceleration), JERK * dt)
        self._acceleration = add(self._acceleration, change)
        self.drive = deck.allowed(add((*self.drive, 0.0), self._acceleration, dt)[:2])
        if goal == STILL and math.hypot(*self.drive) < CREEP:
            self.drive, self._acceleration = STILL, ZERO
        return self.drive
