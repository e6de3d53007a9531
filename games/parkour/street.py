"""Models of a block of street and of what stands in it, in the block's own axes."""

import math
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from assets import shapes
from assets.colour import Floats
from assets.mesh import Material, Mesh, join
from games.parkour import obstacles as sizes
from games.parkour import toys
from games.parkour.course import BLOCK, HALF, Block
from games.parkour.materials import (
    ACTS,
    BLUE,
    BOARDS,
    BRICKS,
    CHECKS,
    COBBLES,
    CORAL,
    CREAM,
    FELT,
    GOLD,
    LILAC,
    PAINT,
    ROOFS,
    SAND,
    STRIPES,
    TEAL,
    WALLS,
    WATER,
)
from games.parkour.obstacles import BANNER_POST, HALF_SHORTCUT, Box
from games.parkour.toys import ball, box, cut_out, turned

ROAD, KERB = 2.95, 3.2  # m to each side
BANNER_HEIGHT = 4.85  # m to the middle of its cloth
SIGNS = {
    "m": (0.0, -HALF_SHORTCUT - 0.02, 2.3),
    "h": (0.0, -HALF_SHORTCUT - 0.02, 1.05),
    "a": (1.9, 0.0, 3.25),  # aside, or the camera would pass through it
}
_BANDS = (-HALF, -KERB, -ROAD, ROAD, KERB, HALF)


def laid(mesh: Mesh, block: Block) -> Mesh:
    """In the world, and leaning with the block's slope."""
    sheared = mesh.moved()
    sheared.positions[:, 2] += block.rise * mesh.positions[:, 1] / BLOCK
    return sheared.moved(block.at(0, 0), block.yaw)


def paving(block: Block) -> Mesh:
    bend = block.way[1] * block.onward[0] - block.way[0] * block.onward[1]  # 1 is to the right
    if bend:
        spans = list(pairwise(_bent(angle, bend) for angle in np.linspace(0, math.pi / 2, 7)))
    else:
        half = sizes.HALF_CANAL.get(block.kind)
        ends = ((-HALF, -half), (half, HALF)) if half else ((-HALF, HALF),)
        if block.kind == "B":
            ends = ((-HALF, -0.75), (0.75, HALF))
        spans = [([(x, y0, 0) for x in _BANDS], [(x, y1, 0) for x in _BANDS]) for y0, y1 in ends]
    parts = [shapes.floor(-HALF, -0.75, HALF, 0.75, CHECKS)] * (block.kind == "B")
    for band, surface in enumerate((FELT, PAINT, COBBLES, PAINT, FELT)):
        quads = [(near[band], near[band + 1], far[band + 1], far[band]) for near, far in spans]
        parts.append(shapes.facets(quads, surface).tinted(CREAM if surface is PAINT else 1.0))
    return join(parts)


def _bent(angle: float, bend: int) -> list[tuple[float, float, int]]:
    """A line across a corner, from left to right."""
    cos, sin = math.cos(angle), math.sin(angle)
    radii = [BLOCK / max(cos, sin), *(HALF - x for x in _BANDS[1:])][::bend]
    return [(bend * (HALF - radius * cos), radius * sin - HALF, 0) for radius in radii]


def lane() -> Mesh:
    sides = (shapes.floor(x, -HALF, x + 2.5, HALF, FELT) for x in (-HALF, 1.5))
    return join([shapes.floor(-1.5, -HALF, 1.5, HALF, CHECKS), *sides])


def canal(half: float, left: float, right: float) -> Mesh:
    """Water across the street, between two distances to the right."""
    ring = [(left, -half), (left, half), (right, half), (right, -half), (left, -half)]
    low = sizes.WATER_LEVEL
    banks = [((*a, low), (*b, low), (*b, 0), (*a, 0)) for a, b in pairwise(ring)]
    water = shapes.floor(left, -half, right, half, WATER, low)
    return join([water, shapes.facets(banks, BRICKS).tinted(WALLS[4])])


def fence(high_up: bool) -> tuple[Mesh, Mesh]:
    """Along the side that is ahead, as it looks from near by and from afar."""
    if high_up:
        far = box((BLOCK, 0.4, 0.6), (0, 0, 0), WALLS[0], BRICKS)
        parts = [box((1, 0.4, 0.4), (x, 0, 0.6), WALLS[0]) for x in (-3, -1, 1, 3)]
    else:
        rails = [[(-HALF, z), (HALF, z), (HALF, z + 0.14), (-HALF, z + 0.14)] for z in (0, 0.55)]
        far = join(cut_out(rail, CREAM * 0.92).moved((0, 0.04, 0)) for rail in rails)
        post = cut_out([(-0.14, 0), (0.14, 0), (0.14, 0.85), (-0.14, 0.85)], CREAM)
        picket = join([post, cut_out([(-0.14, 0.85), (0.14, 0.85), (0, 1.05)], CREAM)])
        parts = [picket.moved((x, 0, 0)) for x in np.linspace(-3.7, 3.7, 14).tolist()]
    return join([far, *parts]).moved((0, HALF - 0.1, 0)), far.moved((0, HALF - 0.1, 0))


def bunting() -> Mesh:
    xs = np.linspace(-3.8, 3.8, 13)
    heights = 6.3 + 0.06 * xs**2
    rope = shapes.tube(np.c_[xs, 0 * xs, heights], 0.025, PAINT, 3)
    flags = (
        cut_out(
            [
                (xs[at] + 0.05, heights[at]),
                (xs[at] + 0.32, heights[at] - 0.65),
                (xs[at + 1] - 0.05, heights[at + 1]),
            ],
            (*ACTS, GOLD)[at % 5],
        ).tinted(0.85, 0.3)
        for at in range(12)
    )
    pole = join([turned([(0.08, 0), (0.06, 7.2)], CREAM, 5), ball(0.15, (0, 0, 7.3), GOLD)])
    return join([rope, *flags, pole.moved((3.8, 0, 0)).around(2)])


def arrow() -> Mesh:
    halves = [[(0, 0, 0), (0.55, -0.45, 0), (0.55, -0.1, 0), (0, 0.35, 0)]]
    halves.append([(-x, y, z) for x, y, z in reversed(halves[0])])
    return shapes.facets(halves, PAINT).moved((0, 0, 0.03)).tinted(TEAL * 0.75 + 0.22)


def furniture(block: Block, banner: int) -> Iterator[Mesh]:
    """`banner` is the number of the next banner, or of this one."""
    kind = block.kind
    if kind == "B":
        yield _banner(ACTS[banner])
    elif kind == "s":
        side = sizes.slalom_side(block)
        for right in sizes.SKITTLES:
            yield _skittle(CORAL if side > 0 else BLUE).moved((-side * right, 0, 0))
    elif kind == "j":
        yield _bricks(sizes.HURDLE, 0)
    elif kind == "p":
        yield from (_bricks(each, index) for index, each in enumerate(sizes.PLATFORMS))
    elif kind == "g":
        yield _slab(sizes.PLANK, CREAM, BOARDS)
    elif kind == "t":
        yield _drum().moved((*sizes.DRUM, 0))
    elif kind == "w":
        yield _bridge()
    elif kind == "a":
        yield _posts(4.2)
        yield _slab(
            ((-BANNER_POST, -0.14, sizes.BAR_HEIGHT), (BANNER_POST, 0.14, 2.8)), CREAM, STRIPES
        )
        yield _board(2.8, 0.8, CORAL).moved(SIGNS[kind])


def shortcut(kind: str) -> Mesh:
    return _cheese() if kind == "m" else _books()


def _slab(extent: Box, colour: Floats, of: Material = PAINT, bevel: float = 0.04) -> Mesh:
    low, high = np.array(extent)
    x, y, _ = (low + high) / 2
    return shapes.slab((high - low).tolist(), of, bevel).moved((x, y, low[2])).tinted(colour)


def _bricks(extent: Box, first: int) -> Mesh:
    """A box filled with toy bricks, as near to cubes as will fit."""
    low, high = np.array(extent, float)
    counts = np.maximum(np.round((high - low) / (high - low)[2]), 1).astype(int)
    size = (high - low) / counts
    return join(
        toys.brick(1, ROOFS[(first + x + 2 * y) % len(ROOFS)] * 1.12).moved(
            low + size * (x + 0.5, y + 0.5, 0), 0, size
        )
        for x in range(counts[0])
        for y in range(counts[1])
    )


def _posts(height: float) -> Mesh:
    post = turned([(0.36, 0), (0.36, 0.3), (0.2, 0.5), (0.17, height)], CREAM, 8)
    rings = (
        turned([(0.21, z), (0.21, z + 0.45)], CORAL) for z in np.arange(0.9, height - 0.5, 0.9)
    )
    return (
        join([post, *rings, ball(0.34, (0, 0, height + 0.2), GOLD, 8)])
        .moved((BANNER_POST, 0, 0))
        .around(2)
    )


def _board(width: float, height: float, colour: Floats) -> Mesh:
    """About the origin, for lettering that stands 0.12 m before it."""

    def plate(margin: float, thick: float, tint: Floats) -> Mesh:
        x, z = width / 2 + margin, height / 2 + margin
        half = [(x, 0.15 - z), (x, z - 0.15), (x - 0.15, z), (0.15 - x, z)]
        return cut_out([*half, *((-a, -b) for a, b in half)], tint, thick)

    return join([plate(0.09, 0.08, GOLD), plate(0, 0.16, colour)]).tinted(0.85, 0.3)


def _banner(colour: Floats) -> Mesh:
    hem = (
        cut_out([(x - 0.4, -0.7), (x, -1.2), (x + 0.4, -0.7)], CREAM if index % 2 else colour)
        for index, x in enumerate(np.arange(-2.8, 3, 0.8))
    )
    crest = toys.star(0.6, GOLD, 0.14).moved((0, 0, 1.2))
    cloth = join([_board(6.6, 1.3, colour), join([*hem, crest]).tinted(0.85, 0.3)])
    return join([_posts(5.7), cloth.moved((0, 0, BANNER_HEIGHT))])


def _skittle(colour: Floats) -> Mesh:
    body = turned([(0.3, 0), (0.43, 0.35), (0.45, 0.7), (0.39, 1.0), (0.2, 1.42)], CREAM, 10)
    band = turned([(0.2, 1.42), (0.18, 1.58), (0.21, 1.74)], colour, 10)
    head = turned([(0.21, 1.74), (0.28, 1.94), (0.26, 2.12), (0.15, 2.26), (0, 2.3)], CREAM, 10)
    return join([body, band, head, turned([(0.455, 0.45), (0.462, 0.7)], colour, 10)])


def _drum() -> Mesh:
    radius, top = sizes.DRUM_RADIUS, sizes.DRUM_HEIGHT
    shell = turned([(radius, 0), (radius, top - 0.06)], CREAM, 16, STRIPES)
    rim = [(radius + 0.05, top - 0.08), (radius + 0.03, top + 0.03), (radius - 0.12, top + 0.02)]
    skin = turned([(radius, top), (0, top)], CREAM, 16)
    mark = toys.star(0.75, CORAL).tipped(-math.pi / 2).moved((0, 0, top + 0.015))
    return join([shell, turned(rim, GOLD, 16), skin, mark])


def _bridge() -> Mesh:
    wide, foot, crown, rise = (
        sizes.HALF_BRIDGE,
        sizes.BRIDGE_FOOT,
        sizes.BRIDGE_CROWN,
        sizes.BRIDGE_RISE,
    )
    deck = [(-foot, 0.01), (-crown, rise), (crown, rise), (foot, 0.01)]
    planks = [((-wide, *a), (wide, *a), (wide, *b), (-wide, *b)) for a, b in pairwise(deck)]
    ys = np.linspace(0.6 - foot, foot - 0.6, 9)
    tops = 1.75 - 0.075 * ys**2
    arch = np.maximum(0.55 - 0.16 * ys**2, sizes.WATER_LEVEL)
    wall = join(
        cut_out(
            [
                (ys[at], arch[at]),
                (ys[at + 1], arch[at + 1]),
                (ys[at + 1], tops[at + 1]),
                (ys[at], tops[at]),
            ],
            CORAL * 0.6 + 0.38,
            0.3,
        )
        for at in range(8)
    )
    rail = shapes.tube(np.c_[ys, 0 * ys, tops], 0.2, PAINT, 6).tinted(CREAM)
    ends = join(
        [box((0.5, 0.5, 1.2), (ys[0], 0, 0), CREAM), ball(0.3, (ys[0], 0, 1.45), GOLD, 8)]
    ).around(2)
    side = join([wall, rail, ends]).moved((wide + 0.15, 0, 0), math.pi / 2)
    return join([shapes.facets(planks, Material(BOARDS.layer, 4)).tinted(1.1), side.around(2)])


def _cheese() -> Mesh:
    """With a tunnel through it."""
    reach, hole, top = HALF_SHORTCUT, sizes.HALF_HOLE, sizes.HOLE_HEIGHT
    yellow = GOLD * 0.65 + CREAM * 0.35
    pier = _slab(((hole, -reach, 0), (HALF, reach, 4)), yellow, bevel=0.002)
    spots = (
        (-2.7, 0.9, 0.55),
        (2.2, 0.7, 0.35),
        (2.9, 2.6, 0.6),
        (-2.6, 3.1, 0.4),
        (0.6, 3.55, 0.25),
    )
    holes = [
        cut_out(shapes.arc(radius, steps=12)[:-1, ::2] + np.array((x, z)), GOLD * (0.9, 0.78, 0.6))
        for x, z, radius in spots
    ]
    frame = shapes.tube(
        [
            (-hole, 0, 0),
            (-hole, 0, top - 0.2),
            (-hole + 0.2, 0, top),
            (hole - 0.2, 0, top),
            (hole, 0, top - 0.2),
            (hole, 0, 0),
        ],
        0.09,
        PAINT,
    )
    face = join([*holes, frame.tinted(CORAL)]).moved((0, reach + 0.02, 0))
    end = join(
        [
            holes[0].moved((1.8, 0, 0.3)),
            holes[1].moved((-1.2, 0, 0)),
            holes[2].moved((-2.1, 0, 0.2)),
        ]
    )
    face = join([face, end.moved((HALF + 0.02, 0, 0), math.pi / 2)])
    board = _board(3.4, 0.8, TEAL).moved(SIGNS["m"])
    return join(
        [
            join([pier, face]).around(2),
            _slab(((-hole - 0.1, -reach, top), (hole + 0.1, reach, 4)), yellow, bevel=0.002),
            board,
        ]
    )


def _books() -> Mesh:
    """A pile of them, with their spines toward the street."""
    thick, reach, parts = sizes.WALL_HEIGHT / 3, HALF_SHORTCUT, []
    for index, colour in enumerate((LILAC, TEAL, CORAL)):
        z, x = index * thick, HALF - 0.25 - 0.1 * (index % 2)
        parts += [
            _slab(((-x, -reach, z), (x, -reach + 0.3, z + thick)), colour, bevel=0.12),
            _slab(((0.1 - x, 0.2 - reach, z), (x - 0.1, reach - 0.12, z + thick - 0.05)), SAND),
            *(
                _slab(((-x, 0.15 - reach, at), (x, reach, at + 0.1)), colour)
                for at in (z, z + thick - 0.1)
            ),
            *(
                box((0.14, 0.04, thick - 0.24), (at, -reach, z + 0.12), GOLD)
                for at in (-3, -2.7, 2.7, 3)
            ),
        ]
    return join([*parts, _board(3.4, 0.8, LILAC).moved(SIGNS["h"])])
