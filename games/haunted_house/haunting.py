"""What the house does to unsettle the player. None of it touches the rules."""

import math
import random
from typing import NamedTuple

from games.haunted_house.plan import GROUND, UPSTAIRS
from input.pose import FORWARD, Pose, Vec3, bearing, dot, level_distance, rotated, sub

_FLASH_SECONDS = 1.2
_UNWATCHED = -0.05  # the cosine of the angle from the line of sight, beyond any field of view
_STIR_SECONDS = 1.2  # unwatched, before a thing moves
_ELBOW_ROOM, _GENTLE_ELBOW_ROOM = 1.1, 3.0  # m that it keeps from the player


class Storm:
    """Lightning, and the thunder after it. In the gentle setting there is only far thunder."""

    def __init__(self, chance: random.Random, gentle: bool) -> None:
        self._chance, self._gentle = chance, gentle
        self._age, self._gap, self._delay = -5.0, 16.0, 0.7

    @property
    def flash(self) -> float:
        """From 0 to 1. Each strike has two pulses, and so stays under three flashes a second."""
        age = self._age
        if self._gentle or not 0 <= age < _FLASH_SECONDS:
            return 0.0
        return 0.6 * math.exp(-14 * age) if age < 0.22 else math.exp(-5 * (age - 0.22))

    def update(self, dt: float) -> bool:
        """Whether the thunder arrives now."""
        before, self._age = self._age, self._age + dt
        thunder = before < self._delay <= self._age
        if self._age > self._gap:
            self._age, self._gap = 0.0, self._chance.uniform(13.0, 28.0)
            self._delay = self._chance.uniform(0.4, 1.6)
        return thunder


class Prowl(NamedTuple):
    prop: str
    room: str
    sound: str
    stations: tuple[Vec3, ...]


PROWLS = (
    Prowl(
        "statue",
        "parlour",
        "rustle",
        ((3.0, 14.3, GROUND), (0.8, 11.4, GROUND), (2.7, 8.7, GROUND), (7.3, 12.3, GROUND)),
    ),
    Prowl(
        "statue",
        "hall",
        "rustle",
        ((9.0, 3.9, GROUND), (8.8, 0.8, GROUND), (15.2, 0.8, GROUND), (15.0, 3.8, GROUND)),
    ),
    Prowl(
        "doll",
        "nursery",
        "giggle",
        (
            (3.5, 13.6, UPSTAIRS),
            (1.2, 9.2, UPSTAIRS),
            (6.6, 12.0, UPSTAIRS),
            (2.2, 14.45, UPSTAIRS + 0.5),
        ),
    ),
    Prowl(
        "doll", "cellar", "giggle", ((20.2, 3.0, -2.24), (23.5, 6.3, -2.24), (23.0, -0.3, -3.24))
    ),
    Prowl(
        "chair",
        "dining",
        "scrape",
        ((22.4, 4.0, GROUND), (17.0, 0.9, GROUND), (21.6, 4.1, 0.8), (23.2, 0.9, GROUND)),
    ),
)


def watched(point: Vec3, view: Pose) -> bool:
    offset = sub(point, view.position)
    return dot(offset, rotated(FORWARD, view.orientation)) > _UNWATCHED * math.hypot(*offset)


class Prowler:
    """Once it has been seen, it moves behind the player's back and turns to face them."""

    def __init__(self, prowl: Prowl, gentle: bool) -> None:
        self.prowl = prowl
        self._room = _GENTLE_ELBOW_ROOM if gentle else _ELBOW_ROOM
        self.at = prowl.stations[0]
        self.yaw = bearing(sub(prowl.stations[2], self.at))[0]
        self._unwatched: float | None = None  # None until it has been seen where it is

    def update(self, dt: float, view: Pose) -> bool:
        """While the player is in its room. True if it has just moved."""
        if watched(self.at, view):
            self._unwatched = 0.0
        elif self._unwatched is not None:
            self._unwatched += dt
        if self._unwatched is None or self._unwatched < _STIR_SECONDS:
            return False
        stations = self.prowl.stations
        here = stations.index(self.at)
        for station in stations[here + 1 :] + stations[:here]:
            if not watched(station, view) and level_distance(station, view.position) > self._room:
                self.at, self._unwatched = station, None
                self.yaw = bearing(sub(view.position, station))[0]
                return True
        return False
