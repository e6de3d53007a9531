"""The furniture of the family's rooms. Each function builds a variant of one kind of piece."""

import math
import random

import numpy as np

from assets import shapes
from assets.colour import smoothstep
from games.haunted_house import materials, pictures
from games.haunted_house.furnishing import SIZES
from games.haunted_house.materials import (
    BRASS,
    CHINA,
    CLOTH,
    EBONY,
    IRON,
    LINEN,
    MAHOGANY,
    MARBLE,
    OAK,
    PAINTED,
    PLAIN,
    SOOT,
    STEEL,
    VELVET,
    Finish,
)
from games.haunted_house.model import Model, Point, corners, upright

_CROWN = ((0, 0), (0.015, 0.03), (0.05, 0.08), (0.06, 0.12))
WARDROBE_FINISHES = (MAHOGANY, Finish(materials.PLASTER, "#9cb4ac"))


def table(model: Model, kind: str, finish: Finish, leg: float = 0.045) -> None:
    width, depth, height = SIZES[kind]
    model.box((width, depth, 0.05), (0, 0, height - 0.05), finish, 0.015)
    model.box((width - 0.12, depth - 0.12, 0.11), (0, 0, height - 0.16), finish)
    for x, y in corners(width / 2 - 0.1, depth / 2 - 0.1):
        model.leg(leg, height - 0.16, (x, y, 0), finish)


def candelabra(model: Model, at: Point) -> None:
    x, y, z = at
    stem = [(0.08, 0), (0.02, 0.04), (0.012, 0.12), (0.028, 0.16), (0.01, 0.2), (0.01, 0.32)]
    model.turned(stem, at, BRASS, 6)
    model.rod(shapes.arc(0.13, math.pi, math.tau, 6) + np.array((x, y, z + 0.29)), 0.009, BRASS, 4)
    for side in (-1, 0, 1):
        model.candle((x + side * 0.13, y, z + 0.34 - 0.04 * abs(side)), 0.13 + 0.02 * side)


def _vase(model: Model, at: Point) -> None:
    belly = [(0.05, 0), (0.1, 0.12), (0.09, 0.2), (0.035, 0.28), (0.055, 0.33)]
    model.turned(belly, at, Finish(materials.TILES, "#c8d8ff"))
    for lean in (-1.0, 0.2, 0.9):
        stalk = np.array([(0, 0, 0.3), (0.05 * lean, 0.01, 0.52), (0.15 * lean, 0.05, 0.56)]) + at
        model.rod(stalk, 0.005, EBONY, 3)
        model.ball(0.03, stalk[-1].tolist(), VELVET, 5)


def _drawers(
    model: Model, width: float, rows: int, height: float, at: Point, finish: Finish
) -> None:
    for row in range(rows):
        z = at[2] + (row + 0.5) * height / rows
        model.panel(width, height / rows - 0.03, (at[0], at[1], z), finish)
        model.ball(0.02, (at[0], at[1] + 0.03, z), BRASS, 5)


def console(model: Model, variant: int) -> None:
    table(model, "console", MAHOGANY, 0.035)
    candelabra(model, (-0.38, -0.03, 0.84))
    _vase(model, (0.42, -0.03, 0.84))


def chest(model: Model, variant: int) -> None:
    finish = (OAK, PAINTED)[variant]
    model.moulding(
        1.12,
        0.48,
        [(0.03, 0), (0.03, 0.08), (0, 0.1), (0, 0.84), (0.04, 0.87), (0.04, 0.9)],
        (0, 0, 0),
        finish,
    )
    for x in (-0.27, 0.27):
        _drawers(model, 0.5, 3, 0.7, (x, 0.24, 0.12), finish)
    model.candle((-0.42, 0.05, 0.93))
    model.turned([(0.05, 0), (0.085, 0.08), (0.04, 0.2), (0.06, 0.26)], (0.4, -0.03, 0.9), CHINA)


def desk(model: Model, variant: int) -> None:
    model.box((1.8, 0.9, 0.06), (0, 0, 0.74), MAHOGANY, 0.02)
    model.box((1.5, 0.66, 0.004), (0, 0, 0.8), Finish(CLOTH, "#38604c"))
    for x in (-0.6, 0.6):
        model.moulding(
            0.48, 0.78, [(0.02, 0), (0.02, 0.08), (0, 0.1), (0, 0.74)], (x, 0, 0), MAHOGANY
        )
        _drawers(model, 0.42, 3, 0.6, (x, 0.39, 0.12), MAHOGANY)
    for index, colour in enumerate(("#33486e", "#8c3028", "#96703e")):
        book = shapes.slab((0.3 - 0.03 * index, 0.22, 0.05), CLOTH, 0.008).moved(yaw=index * 0.4)
        model.add(book, Finish(CLOTH, colour), (0.6, -0.12, 0.8 + 0.05 * index))
    for side in (-1, 1):
        page = shapes.slab((0.18, 0.26, 0.02), PLAIN, 0.005).tipped(roll=-side * 0.12)
        model.add(page, materials.WAX, (side * 0.09, -0.15, 0.815))
    candelabra(model, (-0.6, -0.1, 0.8))


def bookcase(model: Model, variant: int) -> None:
    chance = random.Random(variant)
    model.moulding(
        1.46, 0.38, [(0.02, 0), (0.02, 0.1), (0, 0.12), (0, 0.66), (0.02, 0.7)], (0, 0, 0), MAHOGANY
    )
    model.moulding(1.46, 0.38, [(-0.19, 0), *_CROWN], (0, 0, 2.68), MAHOGANY)
    for side in (-1, 1):
        model.box((0.07, 0.37, 2.0), (side * 0.695, 0, 0.7), MAHOGANY)
        model.panel(0.6, 0.44, (side * 0.34, 0.19, 0.39), MAHOGANY)
    for z in np.arange(5) * 0.4 + 0.7:
        model.box((1.32, 0.34, 0.035), (0, 0, z + 0.365), MAHOGANY)
        start = (chance.random(), chance.randrange(4) / 4)
        model.decal(
            upright(-0.66, 0.66, z, z + 0.37, 0.11), materials.BOOKS.layer, start, (0.85, 0.248)
        )


def fireplace(model: Model, variant: int) -> None:
    model.box((2.0, 0.75, 0.05), (0, 0.12, 0), IRON, 0.015)
    model.box((1.4, 0.06, 1.05), (0, -0.2, 0), Finish(materials.BRICK, "#585050"))
    for side in (-1, 1):
        jamb = [(0.03, 0), (0.03, 0.2), (0, 0.23), (0, 0.92), (0.03, 0.98), (0.03, 1.02)]
        model.moulding(0.3, 0.42, jamb, (side * 0.78, -0.03, 0), MARBLE)
        model.candle((side * 0.8, 0.05, 1.43), 0.2)
    lintel = [(-0.2, 0), (0, 0), (0, 0.24), (0.07, 0.32), (0.08, 0.38)]
    model.moulding(1.86, 0.42, lintel, (0, -0.03, 1.02), MARBLE)
    model.panel(1.1, 0.17, (0, 0.18, 1.14), MARBLE)
    for x in np.linspace(-0.4, 0.4, 7):
        model.rod([(x, 0.2, 0.05), (x, 0.22, 0.3)], 0.012, IRON, 4)
    model.rod([(-0.44, 0.22, 0.24), (0.44, 0.22, 0.24)], 0.012, IRON, 4)
    for y, z, lean in ((0.1, 0.13, 0.03), (-0.05, 0.13, -0.03), (0.02, 0.25, 0.08)):
        model.rod([(-0.38, y - lean, z), (0.38, y + lean, z + lean / 2)], 0.065, EBONY, 6)
    if variant:
        for x, size in ((-0.24, 4), (-0.1, 6), (0.04, 7.5), (0.16, 5), (0.27, 3.5)):
            model.flame((x, 0.04, 0.2), size, Finish(PLAIN, "#ff8c30", 1.0))
            model.flame((x + 0.03, 0.12, 0.17), size * 0.6)


def armchair(model: Model, variant: int) -> None:
    model.cushion((0.74, 0.74, 0.26), (0, 0, 0.27), VELVET)
    model.cushion((0.56, 0.62, 0.16), (0, 0.08, 0.45), VELVET)
    model.cushion((0.72, 0.2, 0.85), (0, -0.3, 0.73), VELVET)
    for side in (-1, 1):
        model.cushion((0.17, 0.68, 0.34), (side * 0.35, 0.04, 0.52), VELVET)
        model.cushion((0.1, 0.3, 0.5), (side * 0.35, -0.2, 0.87), VELVET)
    for x, y in corners(0.29, 0.29):
        model.leg(0.035, 0.18, (x, y, 0), EBONY, 5)


def chair(model: Model, variant: int) -> None:
    model.box((0.44, 0.44, 0.06), (0, 0, 0.4), MAHOGANY)
    model.box((0.4, 0.4, 0.05), (0, 0.01, 0.455), VELVET, 0.02)
    for x in (-0.19, 0.19):
        model.leg(0.028, 0.4, (x, 0.19, 0), MAHOGANY, 5)
        model.rod([(x, -0.23, 0), (x, -0.19, 0.45), (x, -0.25, 1.05)], 0.022, MAHOGANY, 4)
    for x in (-0.09, 0, 0.09):
        model.rod([(x / 2, -0.2, 0.45), (x, -0.25, 1.02)], 0.014, MAHOGANY, 4)
    model.rod([(-0.22, -0.25, 1.02), (0, -0.255, 1.08), (0.22, -0.25, 1.02)], 0.035, MAHOGANY)


def dining_table(model: Model, variant: int) -> None:
    table(model, "dining_table", MAHOGANY, 0.07)
    model.box((3.42, 0.5, 0.16), (0, 0, 0.645), LINEN)
    for x, y in [*corners(1.1, 0.43), (0, -0.43)]:
        model.turned([(0.08, 0), (0.14, 0.022), (0.08, 0.012), (0, 0.01)], (x, y, 0.8), CHINA, 10)
        goblet = [(0.035, 0), (0.007, 0.015), (0.007, 0.07), (0.04, 0.1), (0.04, 0.16)]
        model.turned(goblet, (x + 0.23, y * 0.7, 0.805), STEEL, 6)
    for x in (-0.75, 0.75):
        candelabra(model, (x, 0, 0.8))
    _vase(model, (0, -0.05, 0.8))


def globe(model: Model, variant: int) -> None:
    model.turned(
        [(0.26, 0), (0.22, 0.05), (0.05, 0.12), (0.07, 0.3), (0.03, 0.55)], (0, 0, 0), MAHOGANY
    )
    earth = shapes.ball(0.29, materials.PLASTER, 18)
    land = np.sin(earth.positions @ np.random.default_rng(2).normal(0, 9, (3, 4))).sum(axis=1) > 0.2
    model.add(
        earth.tinted(np.where(land[:, None], (0.9, 0.75, 0.45), (0.3, 0.5, 0.55))), at=(0, 0, 0.88)
    )
    model.add(shapes.tube(shapes.arc(0.33), 0.014, PLAIN), BRASS, (0, 0, 0.88))


def clock(model: Model, variant: int) -> None:
    case = [(0.08, 0), (0.08, 0.1), (0.06, 0.12), (0.06, 0.5), (0, 0.58), (0, 1.6), (0.07, 1.68)]
    model.moulding(
        0.44,
        0.24,
        [*case, (0.07, 2.2), (0.11, 2.27), (0.11, 2.3), (-0.05, 2.38)],
        (0, 0, 0),
        MAHOGANY,
    )
    model.picture(pictures.CLOCK_FACE, 0.46, 0.46, (0, 0.195, 1.94))
    model.quads([upright(-0.15, 0.15, 0.68, 1.52, 0.125)], SOOT)
    model.rod([(0, 0.135, 1.52), (0.03, 0.135, 0.9)], 0.008, BRASS, 4)
    model.disc([(0.09, 0), (0.07, 0.015), (0, 0.02)], (0.03, 0.13, 0.85), BRASS)
    model.panel(0.42, 0.28, (0, 0.18, 0.31), MAHOGANY)
    for x in (-0.26, 0, 0.26):
        model.ball(0.035, (x, 0.12, 2.42 - abs(x) / 3), BRASS, 6)


def armour(model: Model, variant: int) -> None:
    model.box((0.58, 0.58, 0.14), (0, 0, 0), EBONY, 0.03)
    trunk = [
        (0.21, 0.88),
        (0.17, 1.05),
        (0.14, 1.12),
        (0.2, 1.35),
        (0.19, 1.5),
        (0.06, 1.6),
        (0.06, 1.66),
    ]
    model.add(
        shapes.lathe(trunk, 10, STEEL.material).moved(scale=(1, 0.78, 1)).shaded(0.9, 1.4, 0.6),
        STEEL,
    )
    model.turned(
        [(0.1, 1.62), (0.115, 1.72), (0.11, 1.83), (0.06, 1.91), (0, 1.94)], (0, 0, 0), STEEL
    )
    model.box((0.16, 0.08, 0.022), (0, 0.08, 1.77), SOOT)
    model.rod(
        [(0, 0.02, 1.92), (0, -0.03, 2.04), (0, -0.15, 2.03), (0, -0.2, 1.88)],
        (0.01, 0.04, 0.04, 0),
        VELVET,
    )
    for side in (-1, 1):
        x = side * 0.1
        model.rod(
            [(x, 0, 0.15), (x, 0, 0.42), (x, 0.02, 0.56), (x, 0, 0.92)],
            (0.045, 0.065, 0.05, 0.09),
            STEEL,
            6,
        )
        model.ball((0.055, 0.13, 0.05), (x, 0.06, 0.17), STEEL, 6)
        model.ball(0.062, (x, 0.035, 0.57), BRASS, 6)
        model.ball((0.11, 0.1, 0.085), (side * 0.23, 0, 1.49), STEEL)
        model.rod(
            [(side * 0.25, 0, 1.46), (side * 0.27, 0.03, 1.2), (side * 0.04, 0.22, 1.12)],
            0.048,
            STEEL,
            6,
        )
    model.rod(
        [(0, 0.23, 0.14), (0, 0.23, 0.3), (0, 0.23, 1.0), (0, 0.23, 1.24)],
        (0, 0.028, 0.03, 0.015),
        CHINA,
        4,
    )
    model.box((0.26, 0.03, 0.03), (0, 0.23, 1.0), BRASS)


def wardrobe(model: Model, variant: int) -> None:
    """Without its doors, which move."""
    finish = WARDROBE_FINISHES[variant]
    model.moulding(
        1.5,
        1.15,
        [(-0.57, 0), (0, 0), (0, 0.14), *((o, z + 0.14) for o, z in _CROWN)],
        (0, 0, 2.12),
        finish,
    )
    model.box((1.5, 1.15, 0.03), (0, 0, 0), finish)
    model.quads([upright(-0.7, 0.7, 0, 2.12, -0.525)], finish)
    model.rod([(-0.7, -0.4, 1.9), (0.7, -0.4, 1.9)], 0.015, BRASS)
    flank = Model()
    flank.box((1.15, 0.06, 2.12), (0, -0.03, 0), finish)
    for z, height in ((0.45, 0.6), (1.42, 1.15)):
        flank.panel(0.9, height, (0, 0, z), finish)
    for side, colour in ((-1, "#4c5470"), (1, "#705048")):
        model.include(flank, (side * 0.75, 0, 0), -side * math.pi / 2)
        cloak, cloth = Model(), Finish(CLOTH, colour)
        cloak.drape(0.4, 0.1, lambda x, y: 1.82 - 0.13 * np.abs(x), 0.55, cloth, 1.0)
        cloak.rod([(0, 0, 1.8), (0, 0.04, 1.92)], 0.006, BRASS, 3)
        model.include(cloak, (side * 0.38, -0.44, 0))


def wardrobe_door(model: Model, variant: int) -> None:
    """Hinged at the origin, with slats to peer through."""
    finish = WARDROBE_FINISHES[variant]
    for x, width in ((0.03, 0.06), (0.678, 0.022)):
        model.box((width, 0.025, 2.08), (x, 0, 0.04), finish)
    model.box((0.61, 0.02, 0.56), (0.363, 0, 0.04), finish)
    model.box((0.61, 0.02, 0.12), (0.363, 0, 2.0), finish)
    for z in np.arange(0.65, 1.97, 0.085):
        model.box((0.61, 0.012, 0.03), (0.363, 0, z), finish)
    model.ball((0.02, 0.05, 0.02), (0.675, 0, 1.05), BRASS, 6)


def bed(model: Model, variant: int) -> None:
    model.drape(
        1.66, 2.1, lambda x, y: 0.7 - 0.04 * x**4, 0.15, Finish(materials.DAMASK, "#8c6c9c")
    )
    model.box((1.7, 0.06, 1.5), (0, -1.1, 0), MAHOGANY)
    model.moulding(
        1.8,
        2.2,
        [(-0.9, 0), (0, 0), (0, 0.1), *((o, z + 0.1) for o, z in _CROWN)],
        (0, 0, 2.4),
        MAHOGANY,
    )
    for x, y in corners(0.86, 1.06):
        model.leg(0.06, 0.9, (x, y, 0), MAHOGANY)
        model.leg(0.045, 1.5, (x, y, 0.9), MAHOGANY)
    for side in (-1, 1):
        model.cushion((0.66, 0.42, 0.2), (side * 0.39, -0.78, 0.78), LINEN)
        model.panel(0.66, 0.5, (side * 0.39, -1.07, 1.17), MAHOGANY)
        for y in (-1.02, 1.12):
            model.curtain(side * 0.92, side * 0.35, 0.25, 2.4, y, VELVET)


def piano(model: Model, variant: int) -> None:
    """A grand, with a sheet over all but its keys."""
    body = Model()
    body.drape(1.4, 1.5, lambda x, y: 1.0 + 0 * x, 0.45, squareness=0.5)
    model.include(body, (0, -0.17, 0))
    model.box((1.46, 0.42, 0.14), (0, 0.74, 0.62), EBONY, 0.015)
    model.box((1.46, 0.3, 0.24), (0, 0.63, 0.76), EBONY, 0.015)
    model.box((1.32, 0.16, 0.025), (0, 0.86, 0.76), CHINA)
    for key in (each for each in range(27) if each % 7 not in (2, 6)):
        model.box((0.024, 0.1, 0.02), (key * 0.048 - 0.62, 0.83, 0.785), SOOT)
    for x, y in ((-0.62, 0.7), (0.62, 0.7), (0, -0.7)):
        model.leg(0.07, 0.64, (x, y, 0), EBONY)
    candelabra(model, (0.45, 0.4, 1.0))


def _sheeted_seat(model: Model, width: float) -> None:
    model.drape(
        width,
        0.85,
        lambda x, y: np.maximum(
            0.48 + 0.24 * smoothstep(0.3, 0.12, (1 - np.abs(x)) * width / 2),
            0.48 + (0.64 - 0.14 * x * x) * smoothstep(-0.15, -0.65, y),
        ),
    )


def sheeted_chair(model: Model, variant: int) -> None:
    _sheeted_seat(model, 0.85)


def sheeted_sofa(model: Model, variant: int) -> None:
    _sheeted_seat(model, 2.0)
