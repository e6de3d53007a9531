"""The simulated treadmill: motors that lag and have limits, and a floor that carries a Person."""

import math

from hardware.person import Person
from input.belt import STALL_SECONDS, STILL, Deck, Reading, toward
from input.command import TICK
from input.pose import Vec2, lerp
from input.source import Clock

MOTOR_LAG = 0.05  # s
_SETTLED = 0.002  # m/s from its order, within which a motor has caught up


class Platform:
    def __init__(self, deck: Deck, person: Person, clock: Clock) -> None:
        self._deck, self._person, self._clock = deck, person, clock
        self._drive = self._order = STILL
        self._armed = False
        self._heard_at = -math.inf

    def open(self) -> None:
        """There is nothing to connect to."""

    def close(self) -> None:
        """Nothing will tick it any more, and the person may outlive it."""
        self.halt()
        self._drive = self._person.floor = STILL

    def read(self) -> Reading:
        self._watch()
        return Reading(self._drive, self._armed)

    def arm(self) -> None:
        self._armed, self._heard_at = True, self._clock.now()

    def run(self, drive: Vec2) -> None:
        self._watch()
        if self._armed:
            self._order, self._heard_at = self._deck.allowed(drive), self._clock.now()

    def halt(self) -> None:
        self._armed, self._order = False, STILL

    def carry(self) -> None:
        """Live one tick, just before the person does."""
        self._watch()
        gap = math.dist(self._drive, self._order)
        change = min(max(gap * TICK / MOTOR_LAG, _SETTLED), self._deck.acceleration * TICK)
        self._drive = toward(self._drive, self._order, change)
        at = standing_place(self._person) if self._drive != STILL else STILL
        on = min(self._deck.clearance(at)) > 0
        self._person.floor = self._deck.surface(self._drive, at) if on else STILL

    def _watch(self) -> None:
        if self._clock.now() - self._heard_at > STALL_SECONDS:
            self.halt()


def standing_place(person: Person) -> Vec2:
    """The true midpoint of the feet."""
    joints = person.joints
    return lerp(joints["ankle_left"].position, joints["ankle_right"].position, 0.5)[:2]
