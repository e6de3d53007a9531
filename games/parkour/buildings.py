"""The town's houses and landmarks. Each stands on the origin with its door toward +Y."""

import math
from collections.abc import Callable, Iterator

import numpy as np

from assets import shapes
from assets.colour import Floats
from assets.mesh import Mesh, join
from games.parkour import toys
from games.parkour.materials import (
    BLUE,
    BRICKS,
    CLOCK,
    CORAL,
    CREAM,
    DOOR,
    GOLD,
    LILAC,
    PAINT,
    ROOFS,
    STRIPES,
    TEAL,
    TILES,
    WALLS,
    WINDOW,
    WOOD,
)
from games.parkour.toys import Chance, box, cut_out, picture, turned

DEPTH = 5.0  # m
FLOOR = 2.0  # m
# Where each landmark that has a moving part carries it. It turns about Y.
HUBS = {"windmill": (0.0, 2.35, 8.6), "wheel": (0.0, 0.0, 12.5)}
_WHEEL = 5.2  # m


def house(chance: Chance, width: float) -> tuple[Mesh, Mesh, Mesh]:
    """Its body, the trimmings of its front, and a simpler one to be seen from afar."""
    scheme, floors = int(chance.integers(len(WALLS))), int(chance.choice((1, 2, 2, 2, 3)))
    wall, roof, eaves = WALLS[scheme], ROOFS[scheme], 0.8 + FLOOR * floors
    surface = BRICKS if chance.random() < 0.3 else PAINT
    gabled = chance.random() < 0.65
    span, length = (width, DEPTH) if gabled else (DEPTH, width)
    slopes, edges = (
        part.moved((0, 0, eaves), 0 if gabled else math.pi / 2)
        for part in _roof(span, length, wall, roof)
    )
    walls = shapes.moulded(width, DEPTH, [(0, 0), (0, 2.2), (0, eaves)], surface, 0, False)
    body = [walls.tinted(wall), slopes]
    chimney = box((0.6, 0.6, 2.1), (width / 4, -1, eaves + 0.5), CREAM, BRICKS)
    trims = [shapes.moulded(width, DEPTH, [(0.07, 0), (0.07, 0.4), (0, 0.47)], PAINT, 0, False)]
    columns = (-0.85, 0.85) if width < 4.5 else (-1.6, 0.0, 1.6)
    door = int(chance.integers(len(columns)))
    for floor in range(floors):
        z = 1.0 + FLOOR * floor + 0.25 * bool(floor)
        for index, x in enumerate(columns):
            if floor or index != door:
                pane = picture(0.95, 1.15, WINDOW).moved((x, DEPTH / 2 + 0.04, z))
                body.append(pane.around(2))
                trims.append(_window_trims(roof).moved((x, DEPTH / 2, z)))
        body.append(
            picture(0.95, 1.15, WINDOW).moved((0, width / 2 + 0.04, z)).around(2, math.pi / 2)
        )
    entrance = picture(1.2, 2.05, DOOR).tinted(roof * 0.75 + 0.35)
    body.append(entrance.moved((columns[door], DEPTH / 2 + 0.1, 0)).around(2))
    if floors > 1 and chance.random() < 0.4:
        trims.append(_awning(width - 0.3).moved((0, DEPTH / 2, 2.25)))
    return join([*body, edges, chimney]), join(trims), join(body)


def _roof(width: float, depth: float, wall: Floats, colour: Floats) -> tuple[Mesh, Mesh]:
    """With its gables toward Y; and its edges."""
    x, y, rise = width / 2 + 0.28, depth / 2 + 0.3, min(0.68 * width, 2.7)
    drop = -0.28 * rise / (width / 2)
    slope = [(x, -y, drop + 0.2), (x, y, drop + 0.2), (0, y, rise + 0.2), (0, -y, rise + 0.2)]
    edges = [
        [(x, -y, drop), (x, y, drop), slope[1], slope[0]],
        [slope[1], (x, y, drop), (0, y, rise - 0.08), slope[2]],
        [(x, -y, drop), slope[0], slope[3], (0, -y, rise - 0.08)],
        [(x, y, drop), (x, -y, drop), (0, -y, rise - 0.08), (0, y, rise - 0.08)],
    ]
    top = (0, depth / 2, rise)
    gable = shapes.facets([(width / 2, depth / 2, 0), (-width / 2, depth / 2, 0), top, top], PAINT)
    attic = picture(0.7, 0.8, WINDOW).moved((0, depth / 2 + 0.04, 0.35))
    tiles = shapes.facets(slope, TILES).tinted(colour * 1.05)
    trim = shapes.facets(edges, PAINT).tinted(CREAM)
    return join([tiles, gable.tinted(wall), attic]).around(2), trim.around(2)


def _window_trims(colour: Floats) -> Mesh:
    shutters = [
        picture(0.24, 1.15, PAINT).moved((x, 0.05, 0)).tinted(colour) for x in (-0.61, 0.61)
    ]
    return join([*shutters, box((1.2, 0.3, 0.14), (0, 0.08, -0.14), CREAM)])


def _awning(width: float) -> Mesh:
    x = width / 2
    cloth = [(x, 0.9, 0.25), (-x, 0.9, 0.25), (-x, 0, 0.8), (x, 0, 0.8)]
    hem = [(x, 0.9, 0), (-x, 0.9, 0), cloth[1], cloth[0]]
    return shapes.facets([cloth, hem, cloth[::-1]], STRIPES)


def _spire(radius: float, foot: float, height: float, colour: Floats) -> Mesh:
    profile = [(0, 0), (radius, 0), (radius, 0.15), (radius * 0.45, height * 0.42), (0, height)]
    cone = turned(profile, colour, 12, TILES)
    return join([cone, toys.flag(1.7, GOLD).moved((0, 0, height - 0.3))]).moved((0, 0, foot))


def _turret(radius: float, height: float, colour: Floats) -> Mesh:
    shaft = turned(
        [(radius, 0), (radius, height - 1), (radius + 0.25, height - 0.6), (radius + 0.25, height)],
        CREAM,
        10,
        BRICKS,
    )
    panes = picture(0.7, 1.1, WINDOW).moved((0, radius + 0.03, height - 2.8)).around(4)
    return join([shaft, panes, _spire(radius + 0.55, height, 2.6 * radius + 0.8, colour)])


def _door(front: float, colour: Floats) -> Mesh:
    return picture(1.5, 2.6, DOOR).moved((0, front + 0.05, 0)).tinted(colour * 0.75 + 0.35)


def clock_tower() -> Mesh:
    profile = [(0.25, 0), (0.25, 0.8), (0, 1), (0, 8.6), (0.35, 9), (0.35, 9.2)]
    shaft = shapes.moulded(3.6, 3.6, profile, BRICKS, 0.15).tinted(WALLS[0])
    faces = picture(3.9, 3.9, CLOCK).moved((0, 1.95, 9.2)).around(4)
    panes = join(picture(1, 1.4, WINDOW).moved((0, 1.84, z)) for z in (3.8, 6.3)).around(4)
    cap = shapes.prism([(0, 13.1), (2.5, 13.1), (2.5, 13.3), (1, 15), (0, 18)], 4, TILES).tinted(
        TEAL
    )
    return join(
        [
            shaft,
            faces,
            panes,
            cap,
            _door(2.05, TEAL),
            toys.star(0.7, GOLD, 0.15).moved((0, 0, 18.4)),
        ]
    )


def castle() -> Mesh:
    keep = box((5, 5, 5.5), (0, 0, 0), WALLS[4], BRICKS)
    merlons = join(box((0.7, 0.4, 0.6), (x, 2.3, 5.5), WALLS[4]) for x in (-1.1, 0, 1.1)).around(4)
    corners = _turret(0.95, 7.2, CORAL).moved((2.5, 2.5, 0)).around(4)
    return join([keep, merlons, corners, _turret(1.5, 12, BLUE), _door(2.5, CORAL)])


def windmill() -> Mesh:
    tower = turned([(2.7, 0), (2.6, 0.6), (1.7, 8)], WALLS[1], 12, BRICKS)
    cap = turned([(0, 8), (2.05, 8), (1.9, 9), (1.1, 10.1), (0, 10.6)], CORAL, 12, TILES)
    pane = picture(0.9, 1.1, WINDOW).moved((0, 2.2, 4.4)).around(4)
    return join([tower, cap, pane, _door(2.7, TEAL)])


def sails() -> Mesh:
    cloth = cut_out([(0.1, 1), (1.4, 1.2), (1.6, 4.6), (0.1, 4.6)], CREAM)
    arm = join([cloth, box((0.2, 0.16, 4.8), (0, 0, 0), CORAL)])
    return join(
        [
            *(arm.tipped(0, turn * math.pi / 2) for turn in range(4)),
            toys.ball(0.45, (0, 0, 0), GOLD),
        ]
    )


def big_top() -> Mesh:
    wall = turned([(3.2, 0), (3.2, 3.2)], CREAM, 16, STRIPES)
    roof = turned([(0, 2.9), (3.6, 2.9), (3.6, 3.4), (1.6, 5), (0.1, 7.6)], CREAM, 16, STRIPES)
    way_in = cut_out([(-1, 0), (1, 0), (0, 2.8)], LILAC * 0.5).moved((0, 3.26, 0))
    return join([wall, roof, way_in, toys.flag(2, TEAL).moved((0, 0, 7.4))])


def helter_skelter() -> Mesh:
    tower = turned([(2.3, 0), (1.4, 11)], CREAM, 12, STRIPES)
    turns = np.linspace(0, 3 * math.tau, 43)
    reach = 2.7 - turns * 0.048
    path = np.c_[reach * np.sin(turns), -reach * np.cos(turns), 0.4 + turns * 0.53]
    slide = shapes.tube(path, 0.45, PAINT).tinted(GOLD)
    return join([tower, slide, _spire(2.1, 11, 3.6, TEAL)])


def wheel_stand() -> Mesh:
    x, y, z = HUBS["wheel"]
    legs = (
        shapes.tube([(side * 3, depth * 1.6, 0), (x, y + depth * 0.8, z)], 0.22, PAINT)
        for side in (-1, 1)
        for depth in (-1, 1)
    )
    booth = join([box((2.4, 2, 2.4), (0, 0, 0), CREAM, STRIPES), _spire(1.9, 2.4, 1.8, BLUE)])
    return join([join(legs).tinted(TEAL), booth])


def wheel() -> Mesh:
    def parts() -> Iterator[Mesh]:
        yield shapes.tube(shapes.arc(_WHEEL, steps=20), 0.15, PAINT, 4).tinted(CREAM)
        yield toys.star(1.3, GOLD, 1.9)
        for index in range(10):
            spoke = turned([(0.08, 0), (0.08, _WHEEL)], WOOD, 4)
            car = toys.ball(0.8, (0, 0, _WHEEL), ROOFS[index % len(ROOFS)], 8)
            yield join([spoke, car]).tipped(0, index * math.tau / 10)

    return join(parts())


LANDMARKS: dict[str, Callable[[], Mesh]] = {
    "clock": clock_tower,
    "wheel": wheel_stand,
    "big top": big_top,
    "windmill": windmill,
    "slide": helter_skelter,
    "castle": castle,
}
