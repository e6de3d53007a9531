"""The architect's drawing: rooms, doors, windows and stairs, in metres. North is +Y."""

import math
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from input.pose import Vec3, add, turned

CELLAR, GROUND, UPSTAIRS = -3.24, 0.0, 3.6  # the heights of the floors
SKIN = 0.15  # m of each wall, floor and ceiling that belong to the room on one side
DOOR_WIDTH, DOOR_HEIGHT = 1.6, 2.4
WINDOW_WIDTH, SILL, WINDOW_HEAD = 1.3, 1.0, 2.8
RISER = 0.18
RAIL_HEIGHT = 1.0
GALLERY_EDGE = 9.2  # Y at which the hall's gallery begins

# A room's walls. Whatever stands against wall `side` faces `side` quarter turns from north.
SOUTH, EAST, NORTH, WEST = range(4)


class Room(NamedTuple):
    """Its edges are the middles of its walls."""

    name: str
    x0: float
    y0: float
    x1: float
    y1: float
    floor: float
    ceiling: float

    def holds(self, point: Vec3) -> bool:
        x, y, z = point
        level = self.floor - SKIN <= z < self.ceiling + SKIN
        return level and self.x0 <= x <= self.x1 and self.y0 <= y <= self.y1

    def span(self, side: int) -> tuple[float, float]:
        """Where a wall begins and ends, in X or in Y."""
        return (self.y0, self.y1) if side % 2 else (self.x0, self.x1)

    def on_wall(self, side: int, along: float, z: float, out: float = 0.0) -> Vec3:
        """The point `out` in front of a wall's face, at the X or Y `along`."""
        line = (self.y0, self.x1, self.y1, self.x0)[side]
        line += (SKIN + out) * (1 if side in (SOUTH, WEST) else -1)
        return (line, along, z) if side % 2 else (along, line, z)


class Door(NamedTuple):
    at: Vec3
    rooms: tuple[str, str]
    yaw: float  # 0 in a wall that runs east

    def beside(self, metres: float) -> Vec3:
        return add(self.at, turned((0.0, metres, 0.0), self.yaw))


class Opening(NamedTuple):
    along: float
    width: float
    bottom: float
    top: float
    window: bool


class Flight(NamedTuple):
    """Stairs that climb northward."""

    room: str
    x0: float
    x1: float
    foot: float  # Y
    tread: float
    bottom: float
    steps: int

    @property
    def head(self) -> float:
        return self.foot + self.tread * self.steps

    @property
    def top(self) -> float:
        return self.bottom + RISER * self.steps


ROOMS = {
    room.name: room
    for room in (
        Room("hall", 8, 0, 16, 12, GROUND, 6.9),
        Room("library", 0, 0, 8, 8, GROUND, 3.3),
        Room("parlour", 0, 8, 8, 15, GROUND, 3.3),
        Room("passage", 8, 12, 16, 15, GROUND, 3.3),
        Room("kitchen", 16, 8, 24, 15, GROUND, 3.3),
        Room("dining", 16, 0, 24, 8, GROUND, 3.3),
        Room("steps", 24, 7, 26.4, 15, CELLAR, 2.8),
        Room("cellar", 16, -1, 26.4, 7, CELLAR, -0.3),
        Room("nursery", 0, 8, 8, 15, UPSTAIRS, 6.9),
        Room("corridor", 8, 12, 16, 15, UPSTAIRS, 6.9),
        Room("bedroom", 16, 8, 24, 15, UPSTAIRS, 6.9),
    )
}

_ACROSS = math.pi / 2
DOORS = (
    Door((8, 2.2, GROUND), ("hall", "library"), _ACROSS),
    Door((16, 2.2, GROUND), ("hall", "dining"), _ACROSS),
    Door((12, 12, GROUND), ("hall", "passage"), 0.0),
    Door((4, 8, GROUND), ("library", "parlour"), 0.0),
    Door((20, 8, GROUND), ("dining", "kitchen"), 0.0),
    Door((8, 13.5, GROUND), ("parlour", "passage"), _ACROSS),
    Door((16, 13.5, GROUND), ("passage", "kitchen"), _ACROSS),
    Door((24, 13.7, GROUND), ("kitchen", "steps"), _ACROSS),
    Door((25.2, 7, CELLAR), ("steps", "cellar"), 0.0),
    Door((8, 10.6, UPSTAIRS), ("hall", "nursery"), _ACROSS),
    Door((16, 10.6, UPSTAIRS), ("hall", "bedroom"), _ACROSS),
    Door((8, 13.5, UPSTAIRS), ("nursery", "corridor"), _ACROSS),
    Door((16, 13.5, UPSTAIRS), ("corridor", "bedroom"), _ACROSS),
)
FRONT_DOOR = Door((12, 0, GROUND), ("hall", "outside"), 0.0)
START: Vec3 = (12.0, 1.3, GROUND)

STAIRCASE = Flight("hall", 10.8, 13.2, 4.0, 0.26, GROUND, 20)
CELLAR_STEPS = Flight("steps", 24 + SKIN, 26.4 - SKIN, 8.2, 0.25, CELLAR, 18)
FLIGHTS = (STAIRCASE, CELLAR_STEPS)

# The room, the wall, the floor that they light, and where along the wall.
_WINDOWS = (
    ("hall", SOUTH, GROUND, (9.5, 14.5)),
    ("hall", SOUTH, UPSTAIRS, (9.5, 12.0, 14.5)),
    ("library", SOUTH, GROUND, (2.4, 5.6)),
    ("parlour", WEST, GROUND, (10.0, 13.0)),
    ("parlour", NORTH, GROUND, (4.0,)),
    ("passage", NORTH, GROUND, (10.2, 13.8)),
    ("kitchen", NORTH, GROUND, (18.2, 21.8)),
    ("dining", SOUTH, GROUND, (18.2, 21.8)),
    ("nursery", WEST, UPSTAIRS, (10.0, 13.0)),
    ("nursery", SOUTH, UPSTAIRS, (4.0,)),
    ("corridor", NORTH, UPSTAIRS, (10.2, 13.8)),
    ("bedroom", SOUTH, UPSTAIRS, (18.4, 21.6)),
)


def room_at(point: Vec3) -> Room | None:
    return next((room for room in ROOMS.values() if room.holds(point)), None)


def openings(room: Room, side: int) -> list[Opening]:
    found = [
        Opening(along, WINDOW_WIDTH, floor + SILL, floor + WINDOW_HEAD, True)
        for name, wall, floor, places in _WINDOWS
        if (name, wall) == (room.name, side)
        for along in places
    ]
    for door in (*DOORS, FRONT_DOOR):
        along, z = door.at[side % 2], door.at[2]
        if room.name in door.rooms and math.dist(room.on_wall(side, along, z), door.at) < 2 * SKIN:
            found.append(Opening(along, DOOR_WIDTH, z, z + DOOR_HEIGHT, False))
    return found


def around(
    span: tuple[float, float], heights: tuple[float, float], holes: list[Opening]
) -> Iterator[tuple[float, float, float, float]]:
    """The rectangles of a wall that its holes leave: from, to, bottom and top."""
    holes = [hole for hole in holes if hole.bottom < heights[1] and hole.top > heights[0]]
    edges = {hole.along + way * hole.width / 2 for hole in holes for way in (-1, 1)}
    for start, end in pairwise(sorted({*span, *edges})):
        here = (hole for hole in holes if abs(hole.along - (start + end) / 2) < hole.width / 2)
        cuts = [heights[0], *sorted(z for h in here for z in (h.bottom, h.top)), heights[1]]
        for bottom, top in zip(cuts[::2], cuts[1::2], strict=True):
            if top > bottom:
                yield start, end, bottom, top
