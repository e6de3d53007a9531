"""A model for each kind of fixture in the plan, standing on the origin and facing south."""

import math
import random
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from assets import shapes
from assets.colour import rgb
from assets.mesh import Material, Mesh, join
from games.mcquake import materials, plan
from games.mcquake.joinery import SIDES, bar, blob, block, both_sides, box, picture, turned
from games.mcquake.materials import (
    CONCRETE,
    CREAM,
    LEAVES,
    LIME,
    NAVY,
    OAK,
    ORANGE,
    PLAIN,
    RED,
    SLATE,
    SLATS,
    STEEL,
    TEAL,
    TILES,
    YELLOW,
)

_SEATS = (RED, YELLOW, TEAL, CREAM)
_BARK = "#7a5c42"


class Model(NamedTuple):
    body: Mesh
    detail: Mesh = join(())  # what cannot be made out from across the hall


def _peg(top: tuple[float, float, float], foot: tuple[float, float], colour: str) -> Mesh:
    """A leg that tapers to a point, which takes three triangles."""
    x, y, z = top
    ring = [(x + 0.032 * math.cos(a), y + 0.032 * math.sin(a), z) for a in (0, 2.1, 4.2, 0)]
    tip = (*foot, -0.2)
    faces = [(tip, tip, ring[index + 1], ring[index]) for index in range(3)]
    return shapes.facets(faces, PLAIN).tinted(rgb(colour))


def _chair(colour: str) -> Model:
    ribs = ((0.22, -0.22, 0.46), (0.21, 0.13, 0.43), (0.22, 0.21, 0.54), (0.18, 0.27, 0.86))
    shell = [
        ((-w0, y0, z0), (w0, y0, z0), (w1, y1, z1), (-w1, y1, z1))
        for (w0, y0, z0), (w1, y1, z1) in pairwise(ribs)
    ]
    legs = (
        _peg((x * 0.14, y * 0.12 - 0.03, 0.43), (x * 0.25, y * 0.26), "#b98850")
        for x in (-1, 1)
        for y in (-1, 1)
    )
    return Model(both_sides(shell, colour), join(legs))


def _seated(
    body: list[Mesh], seats: list[tuple[float, float, float]], chance: random.Random
) -> Model:
    """With a chair at each (x, y, yaw), none quite straight."""
    usual, detail = chance.choice(_SEATS[:3]), []
    for x, y, yaw in seats:
        chair = _chair(usual if chance.random() < 0.75 else chance.choice(_SEATS))
        shell, legs = (part.moved((x, y, 0), yaw + math.sin(x * 9 + y * 7) / 7) for part in chair)
        body.append(shell)
        detail.append(legs)
    return Model(join(body), join(detail))


def _meal(chance: random.Random) -> Mesh:
    food = chance.choice((ORANGE, LIME, RED, YELLOW))
    return join(
        [
            block(0.32, 0.44, 0.0, 0.012, colour=chance.choice((NAVY, TEAL, RED)), faces="t"),
            turned(CREAM, 7, (0.125, 0.03), (0, 0.02)).moved((0, -0.06, 0)),
            turned(food, 5, (0.08, 0.027), (0, 0.075)).moved((0, -0.06, 0)),
            turned(CREAM, 5, (0.028, 0), (0.042, 0.13), (0, 0.13)).moved((0.07, 0.15, 0)),
        ]
    )


def _table(chance: random.Random) -> Model:
    parts = [block(0.9, 3.6, 0.7, 0.76, OAK, faces=SIDES + "tb")]
    leg = block(0.6, 0.07, 0.0, 0.7, colour=SLATE, faces=SIDES)
    parts += [leg.moved((0, y, 0)) for y in (-0.9, 0.9)]
    seats = [(x * 0.66, y, -x * math.pi / 2) for x in (-1, 1) for y in (-1.35, -0.45, 0.45, 1.35)]
    body, legs = _seated(parts, seats, chance)
    meals = (_meal(chance).moved((x / 2.8, y, 0.76)) for x, y, _ in chance.sample(seats, 2))
    return Model(body, join([legs, *meals]))


def _bistro(chance: random.Random) -> Model:
    top = shapes.prism([(0, 0.71), (0.4, 0.71), (0.4, 0.76), (0, 0.76)], 8, OAK)
    stem = turned(SLATE, 6, (0.26, 0), (0.035, 0.06), (0.035, 0.71))
    body, legs = _seated([top, stem], [(0, 0.42, 0), (0, -0.42, math.pi)], chance)
    return Model(body, join([legs, _meal(chance).moved((0, 0, 0.76))]))


def _parasol(chance: random.Random) -> Model:
    parts = [block(0.8, 1.9, 0.7, 0.76, OAK), bar([(0, 0, 0), (0, 0, 3.1)], 0.03, CREAM, 5)]
    parts += [block(0.3, 1.9, 0.4, 0.45, OAK).moved((x, 0, 0)) for x in (-0.8, 0.8)]
    for y in (-0.7, 0.7):
        parts.append(block(1.8, 0.06, 0.32, 0.4, colour=SLATE).moved((0, y, 0)))
        parts.append(block(0.6, 0.08, 0.0, 0.7, colour=SLATE, faces=SIDES).moved((0, y, 0)))
    colour, edge, peak = chance.choice(_SEATS[:3]), 1.7 * math.tan(math.pi / 8), (0, 0, 3.0)
    rim = ((-edge, -1.7, 2.4), (edge, -1.7, 2.4))
    gore = [(*rim, peak, peak), ((-edge, -1.7, 2.25), (edge, -1.7, 2.25), *rim[::-1])]
    for start, cloth in ((0.0, colour), (math.pi / 4, CREAM)):
        parts.append(both_sides(gore, cloth).tinted(0.85, 0.5).around(4, start))
    return Model(join(parts))


def _bush(radius: float, seed: int, sides: int = 6, leaves: Material = LEAVES) -> Mesh:
    return shapes.ball(radius, leaves, sides, 0.1, seed).shaded(-radius, radius / 2, 0.7)


def _planter(chance: random.Random) -> Model:
    hedge = shapes.moulded(2.24, 0.64, [(0, 0.95), (0.06, 1.15), (-0.08, plan.COVER)], LEAVES)
    trough = block(2.4, 0.8, 0, 0.9, SLATS, faces=SIDES)
    rim = block(2.46, 0.86, 0.9, 0.96, colour=CREAM)
    fronds = []
    for _ in range(16):
        length = chance.uniform(0.2, 0.32)
        blade = [
            ((0, 0, 0), (0.06, length / 2, 0.13), (0, length, 0.17), (-0.06, length / 2, 0.13))
        ]
        at = (chance.uniform(-1.05, 1.05), chance.uniform(-0.25, 0.25), 1.24)
        frond = both_sides(blade, chance.choice(("#5fa344", "#86bd52", "#3f8a40")))
        fronds.append(frond.tinted(0.72, 0.7).moved(at, chance.uniform(0, math.tau)))
    return Model(join([hedge, rim, trough]), join(fronds))


def tree(seed: int, height: float, spread: float, clumps: int, sides: int = 7) -> Mesh:
    chance, fork = random.Random(seed), (0.1, 0.0, height * (0.45 if clumps > 4 else 0.7))
    radii = [height * share for share in (0.04, 0.027, 0.024)]
    parts = [shapes.tube([(0, 0, 0), (0, 0.06, 0.8), fork], radii, OAK, 6).tinted(rgb(_BARK))]
    leaves = Material(LEAVES.layer, spread * 1.1)
    for index in range(clumps):
        out, radius = spread * 0.7 * math.sqrt(index / clumps), spread * chance.uniform(0.42, 0.55)
        way = index * 2.4
        if clumps <= 4:  # A far tree has no boughs, so its few clumps must meet the trunk.
            out, radius = out * 0.85, radius * 1.4
        z = height - radius - out**2 / spread * (1.5 if clumps > 4 else 3.2)
        at = (out * math.cos(way), out * math.sin(way), z)
        crown = _bush(radius, seed + index, sides, leaves).moved(at, way, (1, 1, 0.8))
        parts.append(crown.tinted(chance.uniform(0.95, 1.15)))
        if index % 2 and clumps > 4:
            parts.append(bar([fork, at], height * 0.011, "#6a4c30", 4))
    return join(parts)


def _indoor_tree(chance: random.Random) -> Model:
    bed = [block(2.8, 2.8, 0.4, 0.9, CONCRETE), block(2.5, 2.5, 0, 0.93, LEAVES, faces="t")]
    bench = [block(4, 4, 0.38, 0.46, OAK), block(3.7, 3.7, 0, 0.38, PLAIN, SLATE, SIDES)]
    shrubs = _bush(0.42, 3).moved((0.8, 0.8, 0.95), scale=(1, 1, 0.6)).around(4)
    return Model(join([tree(chance.randrange(9), 7.0, 2.7, 8, 8), shrubs, *bed, *bench]))


def _column(chance: random.Random) -> Model:
    shaft = shapes.moulded(0.7, 0.7, [(0, 1.2), (0, plan.ROOF)], CONCRETE, 0.06, lid=False)
    foot = shapes.moulded(0.7, 0.7, [(0, 0), (0, 1.2)], TILES, 0.06, lid=False)
    return Model(join([shaft, foot.tinted(rgb(TEAL))]))


def _cabinet(width: float, depth: float, front: Material, colour: str = "#ffffff") -> Mesh:
    return join(
        [
            block(width, depth, 0.89, 0.95, STEEL),
            block(width - 0.06, depth - 0.06, 0.12, 0.89, front, colour, SIDES),
            block(width - 0.2, depth - 0.2, 0.0, 0.12, PLAIN, SLATE, SIDES),
        ]
    )


def _plates(height: float) -> Mesh:
    return turned(CREAM, 7, (0.11, 0), (0.14, height), (0, height - 0.02))


def _till(chance: random.Random) -> Model:
    screen = join(
        [
            block(0.4, 0.04, 0.0, 0.3, colour=SLATE),
            block(0.35, 0.05, 0.03, 0.27, colour="#7fe0d8", faces="ns").tinted(0.7, 1.0),
        ]
    )
    till = [
        block(0.42, 0.4, 0.95, 1.06, colour=NAVY),
        bar([(0, 0, 1.0), (0, 0, 1.2)], 0.025, SLATE),
        screen.tipped(-0.25).moved((0, 0, 1.18)),
    ]
    fruit = [turned(CREAM, 7, (0.1, 0.95), (0.22, 1.04), (0, 1.03))]
    fruit.append(blob(chance.choice((RED, LIME)), (0.09, 0, 1.07), (0.06,) * 3, 7).around(4))
    body = join([_cabinet(0.9, 2.2, PLAIN, YELLOW), join(till).moved((0, -0.55, 0))])
    return Model(body, join(fruit).moved((0, 0.6, 0)))


def _buffet(width: float, chance: random.Random) -> Model:
    """Pans of food under a lit shelf."""
    parts = []
    for index in range(int(width // 1.9)):
        half = chance.choice((0.0, 0.5))
        pans = picture(1.8, 0.6, materials.DISHES, (half, half + 0.5)).tipped(-1.3).tinted(0.8, 0.7)
        parts.append(pans.moved(((index + 0.5) * 1.85 - width // 1.9 * 0.925, 0, 1.04)))
    parts.append(block(width - 0.3, 0.58, 0.95, 1.12, STEEL, faces="n"))
    parts.append(block(width - 0.2, 0.3, 1.5, 1.53, STEEL, faces=SIDES + "t"))
    parts.append(block(width - 0.2, 0.3, 1.5, 1.5, colour="#ffe2a8", faces="b").tinted(1, 1.0))
    ends = (0.13 - width / 2, width / 2 - 0.13)
    parts += [block(0.04, 0.3, 0.95, 1.5, STEEL, faces=SIDES).moved((x, 0, 0)) for x in ends]
    plates = (_plates(0.14).moved((chance.uniform(*ends) * 0.9, 0, 1.53)) for _ in range(3))
    return Model(join(parts), join(plates))


def _counter(chance: random.Random) -> Model:
    top, plates = _buffet(8.0, chance)
    slide = box((-4, -0.78, 0.82), (4, -0.6, 0.85), STEEL)
    return Model(join([top, slide, _cabinet(8.0, 1.2, SLATS)]), plates)


def _island(chance: random.Random) -> Model:
    top, plates = _buffet(4.0, chance)
    return Model(join([top, _cabinet(4.0, 1.0, TILES, TEAL)]), plates)


def _kitchen(chance: random.Random) -> Model:
    pot = shapes.lathe([(0.2, 0.95), (0.22, 1.3), (0.03, 1.35), (0, 1.4)], 8, STEEL)
    things = (
        (pot if chance.random() < 0.5 else _plates(0.3).moved((0, 0, 0.95))).moved((x, 0, 0))
        for x in (-3.2, -2.3, -0.8, 0.1, 1.7, 3.0)
    )
    return Model(_cabinet(8.0, 0.8, materials.PANELS, "#c9d0d6"), join(things))


def _vending(chance: random.Random) -> Model:
    front = picture(1.06, 1.75, materials.VENDING).tinted(0.8, 0.8).moved((0, -0.46, 1.02))
    case = shapes.slab((1.2, 0.9, 2.0), PLAIN, 0.03).tinted(rgb(chance.choice(_SEATS[:3])))
    return Model(join([front, case]))


def _trolley(chance: random.Random) -> Model:
    frame = [block(1.0, 0.7, 1.56, 1.6, STEEL), block(0.9, 0.6, 0.0, 1.56, PLAIN, SLATE, "ns")]
    frame += [
        block(0.06, 0.7, 0.0, 1.56, STEEL, faces=SIDES).moved((x, 0, 0)) for x in (-0.47, 0.47)
    ]
    trays = (
        block(0.86, 0.68, z / 10, z / 10 + 0.04, colour=chance.choice(_SEATS), faces="nst")
        for z in range(2, 15, 2)
    )
    return Model(join([*trays, *frame]))


def _sofa(chance: random.Random) -> Model:
    def cushion(size: tuple[float, float, float], at: tuple[float, float, float]) -> Mesh:
        return shapes.moulded(
            *size[:2], [(0, 0), (0, size[2] - 0.06), (-0.06, size[2])], PLAIN
        ).moved(at)

    parts = [cushion((1.0, 0.72, 0.33), (x, -0.09, 0.12)) for x in (-0.505, 0.505)]
    parts += [cushion((0.19, 0.9, 0.5), (x, 0, 0.12)) for x in (-1.105, 1.105)]
    parts.append(cushion((2.02, 0.22, 0.72), (0, 0.34, 0.12)))
    cloth = join(parts).shaded(0.1, 0.6, 0.8).tinted(rgb(chance.choice(_SEATS[:3])))
    pillow = blob(CREAM, (chance.choice((-0.7, 0.7)), 0.14, 0.6), (0.24, 0.1, 0.2))
    return Model(join([cloth, block(2.3, 0.8, 0, 0.12, OAK, faces=SIDES)]), pillow)


def _shelves(chance: random.Random) -> Model:
    books = picture(3.45, 2.05, materials.BOOKS).moved((0, -0.255, 1.1))
    return Model(join([books, block(3.6, 0.5, 0, 2.2, OAK)]))


def _board(chance: random.Random) -> Model:
    notices = picture(2.2, 1.25, materials.NOTICES).moved((0, -0.155, 1.27))
    return Model(join([notices.around(2), block(2.4, 0.3, 0, 2.0, colour=NAVY)]))


def _bins(chance: random.Random) -> Model:
    parts = []
    for x, colour in zip((-0.6, 0, 0.6), _SEATS, strict=False):
        lid = [
            block(0.58, 0.6, 0.85, 1.0, colour=colour),
            block(0.3, 0.3, 0, 1.005, PLAIN, NAVY, "t"),
        ]
        parts.append(join([*lid, block(0.55, 0.57, 0, 0.85, STEEL, faces=SIDES)]).moved((x, 0, 0)))
    return Model(join(parts))


def _trough(chance: random.Random) -> Model:
    green = shapes.moulded(7.7, 0.55, [(0, 0.5), (0.04, 0.62), (-0.1, 0.76)], LEAVES)
    bloom = turned(CREAM, 4, (0.0, -0.04), (0.07, 0.02), (0, 0.05))
    flowers = (
        bloom.tinted(rgb(chance.choice(_SEATS))).moved((x / 6, chance.uniform(-0.25, 0.25), 0.78))
        for x in range(-22, 23)
    )
    return Model(join([green, block(8, 0.8, 0, 0.5, CONCRETE)]), join(flowers))


MODELS: dict[str, Callable[[random.Random], Model]] = {
    "table": _table,
    "bistro": _bistro,
    "parasol": _parasol,
    "planter": _planter,
    "tree": _indoor_tree,
    "column": _column,
    "till": _till,
    "counter": _counter,
    "kitchen": _kitchen,
    "island": _island,
    "vending": _vending,
    "trolley": _trolley,
    "sofa": _sofa,
    "shelves": _shelves,
    "board": _board,
    "bins": _bins,
    "trough": _trough,
    "oak": lambda chance: Model(tree(chance.randrange(99), 8.0, 3.4, 6)),
}
