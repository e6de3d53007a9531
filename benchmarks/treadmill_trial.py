"""One scripted walk on the simulated treadmill, steered through real sources and the Governor."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

from app.belt import belt_for
from app.clock import AppClock
from app.settings import Settings
from hardware.person import Person
from hardware.table import open_sources
from hardware.treadmill.platform import standing_place
from input.belt import STILL, Deck, Kind
from input.body import Body
from input.command import TICK, TICK_RATE
from input.desk import KeyEvent
from input.pose import ZERO, Pose, Vec2, scaled, turned
from input.posture import Posture
from input.source import SourceContext
from locomotion.technique import Context
from locomotion.treadmill.control import Law
from locomotion.treadmill.technique import Treadmill
from locomotion.treadmill.walker import Walker

FUSED = "sim-imu:seed={seed},sim-kinect:seed={seed}"
SETTLING_SECONDS = 3.0  # of standing, before the belt is armed
PROMISED_REST = 0.3  # m from the middle


class Leg(NamedTuple):
    seconds: float
    pace: float  # the share of the speed that they have by its end, at an even rate
    turn: float = 0.0  # degrees
    steady: bool = False  # whether the avatar's speed, or the belt's rest, is judged in it


STAND, START, STOP = Leg(1, 0), Leg(1, 1), Leg(1, 0)
_REST = (Leg(4, 0), Leg(1, 0, steady=True))
STRAIGHT = (STAND, START, Leg(4, 1), Leg(4, 1, steady=True), STOP, *_REST)
# They set off twice, the second time from wherever the belt left them.
WINDING = (
    *STRAIGHT[:4],
    *(Leg(1.5, 1, 90), Leg(2, 1), Leg(2, 1, -180), Leg(2, 1), STOP, *_REST),
    *(START, Leg(3, 1), STOP, *_REST),
)


class Tick(NamedTuple):
    t: float
    leg: Leg
    speed: float  # m/s at which they walk
    place: Vec2  # the true midpoint of their feet
    drive: Vec2
    avatar: Vec2  # m/s


@dataclass(frozen=True)
class PositionFeedback:
    """The baseline. Its dead zone is the least that lets the belt rest as it must."""

    gain: float  # 1/s

    def __call__(self, walker: Walker, deck: Deck, drive: Vec2) -> Vec2:
        place = walker.place
        out = math.hypot(*place)
        if out <= PROMISED_REST:
            return STILL
        speed = self.gain * (out - PROMISED_REST)
        return (0.0, speed) if deck.kind is Kind.ROUND else scaled(place, speed / out)[:2]


class Trial:
    """It begins with the person standing at `place`, and the belt not yet armed."""

    def __init__(
        self, source: str = FUSED, belt: str = "", seed: int = 0, place: Vec2 = (0.0, 0.0)
    ) -> None:
        self.clock, settings = AppClock(), Settings()
        self.person, self.technique = Person(place=place, seed=seed), Treadmill()
        inputs = SourceContext(self.clock, settings, person=self.person)
        self.source = open_sources(source.format(seed=seed), inputs)
        made = belt_for(belt, self.technique, self.source, inputs, self.person)
        assert made
        assert made.platform
        self.belt, self.platform, self.governor = made, made.platform, made.governor
        self._context = Context(
            0.0, ZERO, Pose(), 0.0, 1.0, (), list, lambda *_: 1.0, lambda at: at, settings
        )
        self._body, self._yaw, self._pace = Body(0.0), 0.0, 0.0
        self.source.start()
        self.walk([Leg(SETTLING_SECONDS, 0)], 0.0)

    def armed(self, law: Law | None = None) -> "Trial":
        self.governor.law = law or self.governor.law
        self.belt.handle(KeyEvent(self.belt.options.arm_key, True))
        self.walk([Leg(TICK, 0)], 0.0)
        return self

    def walk(self, legs: Sequence[Leg], speed: float, within: float = math.inf) -> list[Tick]:
        """It ends early if they leave the deck, or are not `within` so far of its middle."""
        ticks = []
        for leg in legs:
            count, spin = round(leg.seconds * TICK_RATE), math.radians(leg.turn) / leg.seconds
            change = (leg.pace - self._pace) / count
            for left in reversed(range(count)):
                self._pace = leg.pace - change * left
                ticks.append(self._tick(leg, speed * self._pace, spin))
                at = ticks[-1].place
                if min(self.governor.deck.clearance(at)) < 0 or math.hypot(*at) > within:
                    return ticks
        return ticks

    def _tick(self, leg: Leg, speed: float, spin: float) -> Tick:
        now, samples = self.clock.now(), self.source.poll()
        self._body = samples[-1] if samples else self._body
        self.platform.carry()
        self.person.move(Posture(walk=turned((0.0, speed, 0.0), self._yaw), spin=spin))
        self._yaw += spin * TICK
        command = self.technique.update(samples, replace(self._context, t=now))
        self.belt.tick(self._body, True)
        self.clock.ticks += 1
        avatar = scaled(command.step, TICK_RATE)[:2]
        return Tick(now, leg, speed, standing_place(self.person), self.belt.reading.drive, avatar)


def furthest(ticks: Sequence[Tick]) -> float:
    return max(math.hypot(*tick.place) for tick in ticks)


def steady_speed(ticks: Sequence[Tick]) -> float:
    """The avatar's, by how far it gets."""
    steps = [tick.avatar for tick in ticks if tick.leg.steady and tick.leg.pace]
    return math.hypot(*map(sum, zip(*steps, strict=True))) / len(steps) if steps else 0.0


def hardest(ticks: Sequence[Tick]) -> float:
    """The drive's greatest acceleration."""
    return max(math.dist(a.drive, b.drive) for a, b in pairwise(ticks)) * TICK_RATE
