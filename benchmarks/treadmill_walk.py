"""The simulated person walks on the round platform at a set speed, for measuring what senses them.

As in the paper's experiment the platform is not steered by the sensors, so that their errors do
not change the walk.
"""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from app.clock import AppClock
from app.settings import Settings
from hardware.person import Person
from hardware.table import open_sources
from hardware.treadmill.platform import Platform, standing_place
from input.belt import Deck
from input.body import Body
from input.command import TICK, TICK_RATE
from input.pose import clamp, turned
from input.posture import Posture
from input.source import BeltSpeed, SourceContext

KMH = 1 / 3.6  # m/s
STANDING_SECONDS = 3.0  # before the walk, and after it
RAMP_SECONDS = 1.0  # in which they start, and stop
OFFSET = 0.5  # m from the middle, where the platform holds them
_HOLDING = 2.0  # 1/s


class Moment(NamedTuple):
    t: float
    speed: float  # m/s at which they mean to walk
    person: Person  # the truth, until the next Moment
    samples: Sequence[Body]


def pace_at(t: float, seconds: float) -> float:
    """The share of their speed, `t` into a walk that begins to stop after `seconds`."""
    return clamp(min(t, seconds + RAMP_SECONDS - t) / RAMP_SECONDS, 0.0, 1.0)


def walk_on_platform(
    source: str, speed: float = 2 * KMH, seconds: float = 30.0, spin: float = 0.0, seed: int = 0
) -> Iterator[Moment]:
    """Stand, walk while turning by `spin` rad/s, and stand. A Moment a tick."""
    clock, person, deck = AppClock(), Person(seed=seed), Deck()
    sensors = open_sources(source, SourceContext(clock, Settings(), person=person))
    platform, yaw = Platform(deck, person, clock), 0.0
    sensors.start()
    platform.arm()
    try:
        for _ in range(round((seconds + RAMP_SECONDS + 2 * STANDING_SECONDS) * TICK_RATE)):
            pace = pace_at(clock.now() - STANDING_SECONDS, seconds)
            yield Moment(clock.now(), speed * pace, person, sensors.poll())
            out = math.hypot(*standing_place(person))
            platform.run((0.0, speed * pace + _HOLDING * (out - OFFSET) if pace else 0.0))
            platform.carry()
            sensors.send(BeltSpeed(person.floor))
            person.move(Posture(walk=turned((0.0, speed * pace, 0.0), yaw), spin=spin * pace))
            yaw += spin * pace * TICK
            clock.ticks += 1
    finally:
        sensors.stop()
