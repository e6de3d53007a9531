"""What furnishes the nursery."""

import math

import numpy as np

from assets import shapes
from games.haunted_house import materials
from games.haunted_house.materials import (
    BRASS,
    CHINA,
    CLOTH,
    EBONY,
    LINEN,
    OAK,
    PAINTED,
    PLAIN,
    PLASTER,
    SOOT,
    VELVET,
    Finish,
)
from games.haunted_house.model import Model, Point, corners, upright

PAINTS = tuple(Finish(PLASTER, each) for each in ("#d8584c", "#f0c858", "#5c90c8", "#70b080"))
_FUR = Finish(CLOTH, "#b8844c")


def _bear(model: Model, at: Point) -> None:
    bear = Model()
    bear.ball((0.11, 0.1, 0.13), (0, 0, 0.13), _FUR)
    bear.ball(0.09, (0, 0.01, 0.32), _FUR)
    bear.ball(0.04, (0, 0.085, 0.3), LINEN, 6)
    for side in (-1, 1):
        bear.ball(0.035, (side * 0.07, 0, 0.4), _FUR, 6)
        bear.ball(0.012, (side * 0.035, 0.088, 0.345), SOOT, 5)
        bear.ball((0.045, 0.1, 0.045), (side * 0.08, 0.12, 0.045), _FUR, 6)
        bear.ball((0.035, 0.07, 0.05), (side * 0.12, 0.05, 0.18), _FUR, 6)
    model.include(bear, at)


def cot(model: Model, variant: int) -> None:
    model.cushion((1.4, 0.7, 0.16), (0, 0, 0.42), LINEN)
    model.cushion((0.8, 0.72, 0.1), (0.25, 0, 0.5), Finish(materials.STARS, "#ffc8d0"))
    for x, y in corners(0.72, 0.37):
        model.leg(0.035, 1.05, (x, y, 0), PAINTED)
        model.ball(0.045, (x, y, 1.08), PAINTED, 6)
    for z in (0.32, 0.96):
        for side in (-1, 1):
            model.box((1.44, 0.035, 0.05), (0, side * 0.37, z), PAINTED)
            model.box((0.035, 0.74, 0.05), (side * 0.72, 0, z), PAINTED)
    bars = [(x, y) for x in np.linspace(-0.6, 0.6, 10) for y in (-0.37, 0.37)]
    for x, y in bars + [(x, y) for x in (-0.72, 0.72) for y in np.linspace(-0.24, 0.24, 4)]:
        model.rod([(x, y, 0.34), (x, y, 0.98)], 0.013, PAINTED, 4)


def mobile(model: Model, variant: int) -> None:
    model.rod([(0, 0, 0), (0, 0, 1.3)], 0.005, LINEN, 3)
    for index, paint in enumerate(PAINTS):
        x, y, drop = 0.3 * math.cos(index * 1.57), 0.3 * math.sin(index * 1.57), 0.2 + 0.07 * index
        model.rod([(0, 0, 0), (x, y, -0.04)], 0.008, OAK, 3)
        model.rod([(x, y, -0.04), (x, y, -drop)], 0.004, LINEN, 3)
        model.ball(0.055, (x, y, -drop), paint, 6)


def dolls_house(model: Model, variant: int) -> None:
    model.box((1.2, 0.55, 0.05), (0, 0, 0.4), PAINTED, 0.01)
    for x, y in corners(0.52, 0.2):
        model.leg(0.035, 0.4, (x, y, 0), PAINTED)
    model.box((1.04, 0.44, 0.8), (0, 0, 0.45), Finish(PLASTER, "#e0a098"))
    model.moulding(1.04, 0.44, [(0, 0), (0.06, 0), (-0.2, 0.3)], (0, 0, 1.25), materials.IRON)
    model.box((0.1, 0.1, 0.3), (0.32, 0, 1.35), PAINTS[0])
    for x, z in ((x, z) for x in (-0.33, 0, 0.33) for z in (0.58, 0.95)):
        if (x, z) == (0, 0.58):
            model.panel(0.17, 0.32, (0, 0.22, 0.62), PAINTS[2])
            continue
        model.quads([upright(x - 0.1, x + 0.1, z - 0.02, z + 0.22, 0.223)], PAINTED)
        for dx, dz in corners(0.043, 0.053):
            pane = upright(x + dx - 0.036, x + dx + 0.036, z + dz + 0.054, z + dz + 0.146, 0.227)
            model.quads([pane], SOOT if x + z > 1.2 else Finish(PLAIN, "#e8b460", 0.8))


def horse(model: Model, variant: int) -> None:
    """On its rockers, and facing +X."""
    for y in (-0.19, 0.19):
        rocker = shapes.arc(1.2, -2.18, -0.96, 8) + np.array((0, y, 1.23))
        model.rod(rocker, 0.03, PAINTS[0], 4)
        for x in (-1, 1):
            leg = [(x * 0.42, y, 0.1), (x * 0.33, y * 0.7, 0.36), (x * 0.2, y * 0.35, 0.6)]
            model.rod(leg, (0.026, 0.032, 0.07), PAINTED, 6)
        model.turned([(0.025, 0), (0, 0.09)], (0.39, y * 0.22, 1.06), PAINTED, 4)
        model.ball(0.015, (0.48, y * 0.33, 1.01), SOOT, 5)
    model.ball((0.37, 0.14, 0.15), (0, 0, 0.63), PAINTED, 10)
    model.rod([(0.2, 0, 0.62), (0.33, 0, 0.85), (0.41, 0, 1.04)], (0.13, 0.09, 0.06), PAINTED, 8)
    muzzle = [(0.36, 0, 1.06), (0.43, 0, 1.01), (0.6, 0, 0.88), (0.63, 0, 0.85)]
    model.rod(muzzle, (0, 0.08, 0.048, 0), PAINTED, 8)
    model.rod([(0.13, 0, 0.76), (0.25, 0, 0.92), (0.38, 0, 1.1)], (0.03, 0.05, 0.025), EBONY)
    model.rod([(-0.33, 0, 0.68), (-0.46, 0, 0.68), (-0.53, 0, 0.36)], (0.02, 0.05, 0.01), EBONY)
    model.ball((0.16, 0.15, 0.1), (-0.03, 0, 0.71), VELVET)


def toy_box(model: Model, variant: int) -> None:
    model.moulding(
        1.04,
        0.54,
        [(0.02, 0), (0, 0.06), (0, 0.52), (0.03, 0.53), (0.03, 0.6)],
        (0, 0, 0),
        PAINTS[2],
    )
    for index in range(3):
        model.panel(0.27, 0.3, (index * 0.32 - 0.32, 0.27, 0.29), PAINTS[(0, 1, 3)[index]])
    _bear(model, (-0.36, -0.05, 0.6))


def toys(model: Model, variant: int) -> None:
    blocks = ((0, 0, 0), (0.15, 0.02, 0), (0.07, 0.01, 0.13), (0.45, -0.3, 0), (-0.3, 0.25, 0))
    for index, at in enumerate(blocks):
        block = shapes.slab((0.13,) * 3, PLASTER, 0.012).moved(yaw=index * 0.3)
        model.add(block, PAINTS[index % 4], at)
    model.ball(0.14, (-1.0, -0.2, 0.15), PAINTS[0], 10)
    model.turned([(0.143, -0.035), (0.146, 0), (0.143, 0.035)], (-1.0, -0.2, 0.15), PAINTED, 10)
    train = Model()
    for index in range(3):
        train.box((0.13, 0.24, 0.09), (0, -0.29 * index, 0.05), PAINTS[3 - index], 0.01)
        for x, y in corners(0.07, 0.07):
            train.ball((0.012, 0.04, 0.04), (x, y - 0.29 * index, 0.05), SOOT, 6)
    train.box((0.13, 0.09, 0.11), (0, -0.07, 0.14), PAINTS[0], 0.01)
    train.turned([(0.02, 0), (0.035, 0.11), (0, 0.11)], (0, 0.07, 0.14), BRASS, 6)
    model.include(train, (0.5, -1.2, 0), 0.9)


def bunting(model: Model, variant: int) -> None:
    for index, x in enumerate(np.linspace(-3.2, 3.2, 25)):
        z0, z1 = (-0.25 * abs(math.sin(each * math.pi / 3.3)) for each in (x - 0.12, x + 0.12))
        tip = (x, 0.26, (z0 + z1) / 2 - 0.26)
        model.quads([[tip, tip, (x - 0.12, 0.26, z0), (x + 0.12, 0.26, z1)]], PAINTS[index % 4])


def doll(model: Model, variant: int) -> None:
    dress, hair = Finish(CLOTH, "#d898a8"), Finish(CLOTH, "#5c3420")
    model.turned(
        [(0.19, 0), (0.16, 0.08), (0.07, 0.2), (0.08, 0.3), (0.02, 0.35)], (0, 0, 0), dress, 10
    )
    model.ball(0.09, (0, 0.01, 0.42), CHINA, 10)
    model.ball(0.098, (0, -0.02, 0.44), hair)
    model.ball((0.016, 0.01, 0.007), (0, 0.092, 0.38), VELVET, 5)
    for side in (-1, 1):
        model.ball(0.02, (side * 0.035, 0.082, 0.425), SOOT, 6)
        model.ball((0.035, 0.035, 0.09), (side * 0.1, -0.01, 0.37), hair, 6)
        model.rod([(side * 0.07, 0, 0.29), (side * 0.12, 0.15, 0.22)], (0.026, 0.015), CHINA)
        model.rod([(side * 0.06, 0.1, 0.035), (side * 0.09, 0.3, 0.035)], 0.026, LINEN)
        model.ball((0.03, 0.03, 0.05), (side * 0.09, 0.31, 0.05), SOOT, 6)
