"""Simulated onlookers at an exhibition, who walk past, wave, and stand in the sensor's way."""

import math
from typing import NamedTuple

import numpy as np

from hardware.kinect.sensor import JOINTS, Floats
from hardware.person import Person
from input.posture import Posture

ROUND_SECONDS = 18.0  # after which all of it happens again
WAVE_SECONDS = 5.0  # from one wave to the next
WING = 3.5  # m to each side, where a walk begins and ends
HEIGHTS = (1.55, 1.9)  # m
OVERHEAD = Posture({"right": (0.05, -0.2, 0.72)})


class Role(NamedTuple):
    lane: float  # share of the way from the player's spot to the sensor
    stops: tuple[tuple[float, float], ...]  # when in the round they are how far across, in m
    waves: bool


ROLES = (
    Role(0.4, ((0, -WING), (3, 0), (5, 0), (8, WING), (16, WING), (16.01, -WING)), False),
    Role(-0.15, ((0, 1.15),), True),  # just beside the player
    Role(-0.22, ((2, WING), (9, -WING), (10, -WING), (17, WING)), True),  # close behind them
    Role(-0.6, ((0, -1.0),), True),
    Role(0.22, ((8, WING), (15, -WING), (17, -WING), (17.01, WING)), True),  # close in front
)


class Onlooker:
    def __init__(self, role: Role, distance: float, chance: np.random.Generator) -> None:
        """`distance` is the sensor's from the player's spot."""
        self._role, self._y = role, role.lane * distance
        self._late = chance.uniform(0, WAVE_SECONDS)
        person = Person(chance.uniform(*HEIGHTS))
        self._standing = _joints(person)
        for _ in range(60):
            person.move(OVERHEAD)
        self._waving = _joints(person)

    def joints(self, t: float) -> Floats:
        times, places = np.transpose(self._role.stops)
        x = np.interp(t % ROUND_SECONDS, times, places)
        swing = 4 * math.sin(math.tau * (t + self._late) / WAVE_SECONDS) + 2
        raised = min(max(swing, 0.0), 1.0) * self._role.waves
        pose = self._standing + (self._waving - self._standing) * raised
        return np.asarray(pose + np.array((x, self._y, 0.0)))


def _joints(person: Person) -> Floats:
    return np.array([person.joints[name].position for name in JOINTS])
