"""What each kind of block holds: its solids, its coins, and the lines through it.

Places are (right, ahead, up) from the block's middle. The scene builds its models from these too.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

from assets.brush import Brush, column, ramp
from games.movement import Gait
from games.parkour.course import HALF, Block, Course, Square
from input.pose import Vec3

GAIT = Gait(crouched_height=1.5, acceleration=26, air_acceleration=12, jump_speed=6.2, gravity=16)
SIZES = (0.5, 1.0, 1.75)

WATER_LEVEL = -0.45  # m
HALF_CANAL = {"w": 2.6, "g": 1.2}  # m
HALF_BRIDGE, BRIDGE_CROWN, BRIDGE_RISE, BRIDGE_FOOT = 2.3, 1.0, 0.8, 3.8  # m
SKITTLES = (0.3, 1.6, 2.9)  # m to one side
SKITTLE_RADIUS, SKITTLE_HEIGHT = 0.45, 2.3  # m
BAR_HEIGHT = 2.45  # m, which only a large puppet cannot pass under
BANNER_POST = 3.55  # m to each side
DRUM, DRUM_RADIUS, DRUM_HEIGHT = (-1.3, -2.6), 1.15, 0.3  # m
THROW_UP, THROW_AHEAD = 11.0, 4.5  # m/s
THROW_SECONDS = 2 * THROW_UP / GAIT.gravity
HALF_HOLE, HOLE_HEIGHT = 0.75, 1.2  # m
WALL_HEIGHT = 2.05  # m, which only a large puppet can jump onto
HALF_SHORTCUT = 2.0  # m that a shortcut's obstacle reaches along it, each way
FENCE = 0.3  # m thick
_DEEP, _HIGH = -3.0, 30.0  # m

Box = tuple[Vec3, Vec3]
HURDLE: Box = ((-3.7, -0.3, 0), (1.1, 0.3, 0.6))
PLATFORMS: tuple[Box, ...] = (((-3.7, -3, 0), (0.1, 0, 0.75)), ((-3.7, 0, 0), (0.1, 3, 1.5)))
PLANK: Box = ((1.3, -1.5, -0.2), (3.7, 1.5, 0.06))


class Mark(NamedTuple):
    """A point of a line through the course."""

    point: Vec3
    jump: bool = False  # whether to take off here


_ARC = ((-1.2, -1.3, 1.9), (-1.2, 0, 2.7), (-1.2, 1.3, 1.9))
_THROWN = tuple(
    (DRUM[0], DRUM[1] - 0.8 + THROW_AHEAD * t, 1.2 + (THROW_UP - GAIT.gravity * t / 2) * t)
    for t in (0.2, 0.44, 0.68, 0.92, 1.16)
)
_COINS: dict[str, tuple[Vec3, ...]] = {
    "c": ((0, -2.6, 1), (0, 0, 1), (0, 2.6, 1)),
    "u": ((0, -2, 1), (0, 2, 1)),
    "d": ((0, -2, 1), (0, 2, 1)),
    "w": ((0, 0, 1 + BRIDGE_RISE),),
    "j": _ARC,
    "g": _ARC,
    "p": ((-1.5, -1.6, 1.75), (-1.5, 0.6, 2.9), (-1.5, 2.4, 2.5)),
    "t": _THROWN,
}
# The racing line, where it is not the way that anyone can walk. A fourth number marks a jump.
_RACING: dict[str, tuple[tuple[float, ...], ...]] = {
    "j": ((-1.2, -3.9, 0), (-1.2, -1.8, 0, 1), (-1.2, 2.5, 0)),
    "g": ((-1.2, -3.9, 0), (-1.2, -1.5, 0, 1), (-1.2, 2.5, 0)),
    "u": ((0, -3, 0), (-0.4, 1.5, 0)),
    "p": ((-1.1, -4.2, 0, 1), (-1.5, -1.0, 0.75, 1), (-1.5, 3, 1.5), (-1.2, 3.9, 0)),
    "t": ((DRUM[0], -3.9, 0), (DRUM[0], 3.2, 0)),
}
_BYPASS = {"j": 2.4, "g": 2.5, "p": 1.9, "t": 1.7}  # m to the right


def slalom_side(block: Block) -> int:
    return 1 if sum(block.square) % 2 else -1


def skittles(block: Block) -> list[Vec3]:
    side = slalom_side(block)
    return [block.at(-side * right, 0) for right in SKITTLES]


def coins(block: Block) -> list[Vec3]:
    if block.kind == "s":
        return [block.at(slalom_side(block) * 1.5, ahead, 1) for ahead in (-1.2, 1.2)]
    if block.kind == "o":
        x, y, z = _middle(block)
        return [(x, y, z + 1)]
    return [block.at(*place) for place in _COINS.get(block.kind, ())]


def line(block: Block, racing: bool) -> list[Mark]:
    """The racing line takes every coin. The other needs no jump."""
    kind = block.kind
    if racing and kind in _RACING:
        return [Mark(block.at(*place[:3]), len(place) > 3) for place in _RACING[kind]]
    if kind in _BYPASS:
        points = [block.at(_BYPASS[kind], ahead) for ahead in (-3.9, 3.4)]
    elif kind == "s":
        points = [block.at(slalom_side(block) * 1.5, ahead) for ahead in (-1.4, 1.2)]
    elif kind == "w":
        ends = ((-BRIDGE_FOOT, 0.0), (-BRIDGE_CROWN, BRIDGE_RISE))
        points = [block.at(0, *end) for end in (*ends, *((-a, z) for a, z in reversed(ends)))]
    elif block.rise:
        points = [block.at(0, ahead) for ahead in (-3.9, 3.9)]
    elif block.way != block.onward:
        (x, y, z), (dx, dy) = block.at(0, 0), block.onward
        points = [block.at(0, -3), _middle(block), (x + dx * 3, y + dy * 3, z)]
    else:
        points = [block.at(0, 0)]
    return [Mark(point) for point in points]


def solids(course: Course) -> Iterator[Brush]:
    """All that can be seen to be solid."""
    for block in course.paved:
        yield from _ground(block)
    for block in course.blocks:
        yield from _furniture(block)
    for shortcut in course.shortcuts:
        block, reach = shortcut.block, HALF_SHORTCUT
        if block.kind == "h":
            yield _box(block, (-HALF, -reach, 0), (HALF, reach, WALL_HEIGHT))
            continue
        yield _box(block, (-HALF_HOLE, -reach, HOLE_HEIGHT), (HALF_HOLE, reach, 4))
        for side in (-1, 1):
            yield _box(block, (side * HALF_HOLE, -reach, 0), (side * HALF, reach, 4))


def fences(course: Course, beyond: float = 0.0) -> Iterator[Brush]:
    """They reach higher than any jump, so that no corner of the course can be cut."""
    for block in course.paved:
        for way in course.fenced(block):
            side, line = facing_side(block, way), HALF + beyond
            yield _box(side, (-HALF, line - FENCE, _DEEP), (HALF, line + FENCE, _HIGH))


def screens(course: Course) -> Iterator[Brush]:
    """What stops a jump over a low bar or a mouse hole."""
    for block in course.blocks:
        if block.kind == "a":
            yield _box(block, (-HALF, -0.15, BAR_HEIGHT), (HALF, 0.15, _HIGH))
    for block in (each.block for each in course.shortcuts if each.block.kind == "m"):
        yield _box(block, (-HALF, -HALF_SHORTCUT, 4), (HALF, HALF_SHORTCUT, _HIGH))


def facing_side(block: Block, way: Square) -> Block:
    """The block's square, level, with one of its sides ahead."""
    return block._replace(kind=".", way=way, onward=way)


def _middle(block: Block) -> Vec3:
    """Of the street, which at a corner is inside the block's own middle."""
    (x, y, z), (ax, ay), (bx, by) = block.at(0, 0), block.way, block.onward
    return (x + (bx - ax) * 0.9, y + (by - ay) * 0.9, z)


def _ground(block: Block) -> Iterator[Brush]:
    if half := HALF_CANAL.get(block.kind):
        for side in (-1, 1):
            yield _box(block, (-HALF, side * half, _DEEP), (HALF, side * HALF, 0))
        return
    foot = block._replace(kind=".", level=min(block.level, block.level + block.rise))
    yield _box(foot, (-HALF, -HALF, _DEEP - foot.level), (HALF, HALF, 0))
    if block.rise:
        yield _slope(foot, (-HALF, -HALF, 0), (HALF, HALF, abs(block.rise)), block.rise > 0)


def _furniture(block: Block) -> Iterator[Brush]:
    kind, level = block.kind, block.level
    for low, high in {"j": (HURDLE,), "p": PLATFORMS, "g": (PLANK,)}.get(kind, ()):
        yield _box(block, low, high)
    if kind == "s":
        yield from (
            column(at, SKITTLE_RADIUS, level, level + SKITTLE_HEIGHT) for at in skittles(block)
        )
    elif kind == "t":
        yield column(block.at(*DRUM), DRUM_RADIUS, level, level + DRUM_HEIGHT)
    elif kind in "Ba":
        for side in (-1, 1):
            yield column(block.at(side * BANNER_POST, 0), 0.22, level, level + 5)
    elif kind == "w":
        wide, crown = HALF_BRIDGE, BRIDGE_CROWN
        yield _box(block, (-wide, -crown, 0), (wide, crown, BRIDGE_RISE))
        for side in (-1, 1):
            foot, top = (-wide, side * BRIDGE_FOOT, 0), (wide, side * crown, BRIDGE_RISE)
            yield _slope(block, foot, top, side < 0)
            rail = (
                (side * wide, -BRIDGE_FOOT + 0.6, 0),
                (side * (wide + 0.3), BRIDGE_FOOT - 0.6, 1.3),
            )
            yield _box(block, *rail)


def _box(block: Block, one: Vec3, other: Vec3) -> Brush:
    (x0, x1), (y0, y1), (z0, z1) = map(sorted, zip(block.at(*one), block.at(*other), strict=True))
    return Brush((x0, y0, z0), (x1, y1, z1))


def _slope(block: Block, one: Vec3, other: Vec3, uphill: bool) -> Brush:
    box = _box(block, one, other)
    return ramp(box.low, box.high, abs(block.way[1]), uphill == (sum(block.way) > 0))


def thrown(block: Block, feet: Vec3) -> Vec3 | None:
    """The velocity that a drum gives feet that are on it. It lands them all at one spot."""
    x, y, z = block.at(*DRUM, DRUM_HEIGHT)
    if math.hypot(feet[0] - x, feet[1] - y) > DRUM_RADIUS - 0.2 or abs(feet[2] - z) > 0.1:
        return None
    x, y, _ = block.at(DRUM[0], DRUM[1] - 0.8 + THROW_AHEAD * THROW_SECONDS)
    return ((x - feet[0]) / THROW_SECONDS, (y - feet[1]) / THROW_SECONDS, THROW_UP)
