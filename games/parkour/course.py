"""The courses, as loops of square blocks of street. Each letter is a block, and says what it holds.

.  nothing    c  three coins    o  one coin    s  a gate of the slalom    B  a banner
u  uphill     d  downhill       w  a bridge    g  a gap over water        a  a low bar
j  a hurdle   p  platforms      t  a drum that throws the puppet
m  the turning to a mouse hole, and h to a high wall: shortcuts to the street two blocks away
"""

import math
from functools import cache
from typing import NamedTuple

from input.pose import Vec3

BLOCK = 8.0  # m
HALF = BLOCK / 2
STOREY = 1.4  # m that one block of hill climbs
STAGES = 3

Square = tuple[int, int]
WAYS: dict[str, Square] = {"N": (0, 1), "E": (1, 0), "S": (0, -1), "W": (-1, 0)}

# A leg's last block is the corner into the next leg.
LEGS = {
    "short": "W.Bss. Nwm.. Eo. So. EBuupBddh.. S.. Wo.g.tjB",
    "lap": (
        "W.Bcssss. Njw.m... Eo. S.a.. EB. Nuuuc. EsspacjtpB. "
        "Sddd. W.g.h..o So. E....ta.. So. Wj.c...B"
    ),
}


class Block(NamedTuple):
    kind: str
    square: Square
    way: Square  # in which the street enters
    onward: Square  # and leaves
    level: float  # m, where it enters
    stage: int  # of its coins

    @property
    def rise(self) -> float:
        return {"u": STOREY, "d": -STOREY}.get(self.kind, 0.0)

    @property
    def yaw(self) -> float:
        return math.atan2(-self.way[0], self.way[1])

    def at(self, right: float, ahead: float, up: float = 0.0) -> Vec3:
        """A point given from the block's middle, and by its height over the street."""
        (column, row), (dx, dy) = self.square, self.way
        z = self.level + self.rise * (ahead / BLOCK + 0.5) + up
        return (column * BLOCK + dx * ahead + dy * right, row * BLOCK + dy * ahead - dx * right, z)

    def ahead_of(self, point: Vec3) -> float:
        """How far past the block's middle a point is."""
        x, y, _ = self.at(0, 0)
        return (point[0] - x) * self.way[0] + (point[1] - y) * self.way[1]


class Shortcut(NamedTuple):
    block: Block  # between the two streets
    leaves: int  # the numbers of the blocks that it joins
    joins: int


class Course:
    def __init__(self, name: str) -> None:
        self.name = name
        self.blocks = _laid(LEGS[name])
        self.numbers = {block.square: number for number, block in enumerate(self.blocks)}
        self.banners = [number for number, block in enumerate(self.blocks) if block.kind == "B"]
        self.shortcuts = [
            Shortcut(block._replace(square=step(block.square, way), way=way, onward=way), at, joins)
            for at, block in enumerate(self.blocks)
            if block.kind in "mh"
            for way in WAYS.values()
            if step(block.square, way) not in self.numbers
            and at < (joins := self.numbers.get(step(block.square, way, 2), -1)) < at + 12
        ]
        self._through = {each.block.square: each for each in self.shortcuts}

    @property
    def paved(self) -> list[Block]:
        return [*self.blocks, *(each.block for each in self.shortcuts)]

    def number_at(self, point: Vec3) -> int | None:
        return self.numbers.get(square_of(point))

    def shortcut_at(self, point: Vec3) -> Shortcut | None:
        return self._through.get(square_of(point))

    def fenced(self, block: Block) -> list[Square]:
        """The sides of a block on which no street leaves it."""
        open_sides = {block.onward, (-block.way[0], -block.way[1])}
        for way in WAYS.values():
            through = self._through.get(step(block.square, way))
            if through and way in (
                through.block.way,
                (-through.block.way[0], -through.block.way[1]),
            ):
                open_sides.add(way)
        return [way for way in WAYS.values() if way not in open_sides]


@cache
def course_for(mode: str) -> Course:
    """The tutorial is held on the short course."""
    return Course(mode if mode in LEGS else "short")


def step(square: Square, way: Square, times: int = 1) -> Square:
    return (square[0] + way[0] * times, square[1] + way[1] * times)


def square_of(point: Vec3) -> Square:
    return (math.floor(point[0] / BLOCK + 0.5), math.floor(point[1] / BLOCK + 0.5))


def _laid(legs: str) -> list[Block]:
    letters = [(kind, WAYS[leg[0]]) for leg in legs.split() for kind in leg[1:]]
    blocks: list[Block] = []
    square, level, banners = step((0, 0), letters[0][1], -1), 0.0, 0
    for (kind, way), (_, onward) in zip(letters, [*letters[1:], letters[0]], strict=True):
        square, banners = step(square, way), banners + (kind == "B")
        blocks.append(Block(kind, square, way, onward, level, min(max(banners - 1, 0), STAGES - 1)))
        level = round(level + blocks[-1].rise, 6)
    return blocks
