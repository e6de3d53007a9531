"""What furnishes the kitchen and the cellar."""

import math
import random

import numpy as np

from assets import shapes
from assets.mesh import UV
from games.haunted_house import materials
from games.haunted_house.furniture import table
from games.haunted_house.materials import (
    BOTTLE,
    BRASS,
    BRICK,
    CHINA,
    COPPER,
    EBONY,
    IRON,
    OAK,
    PINE,
    PLAIN,
    PLASTER,
    Finish,
)
from games.haunted_house.model import Model, Point, corners, upright

_BRICKS, _BLUE = Finish(BRICK), Finish(PLASTER, "#7c9cb0")
_STAVES = Finish(materials.BOARDS, "#fff0dc")


def _pot(model: Model, radius: float, at: Point, finish: Finish) -> None:
    shape = ((0.8, 0), (1, 0.2), (1, 1.1), (1.08, 1.15), (0.2, 1.4), (0.15, 1.6), (0, 1.62))
    model.turned([(r * radius, z * radius) for r, z in shape], at, finish, 10)


def _bottle(model: Model, at: Point, finish: Finish = BOTTLE) -> None:
    model.turned([(0.04, 0), (0.042, 0.17), (0.014, 0.23), (0.014, 0.3), (0, 0.3)], at, finish, 6)


def kitchen_range(model: Model, variant: int) -> None:
    for side in (-1, 1):
        model.box((0.36, 0.8, 1.8), (side * 1.02, 0, 0), _BRICKS)
        model.panel(0.42, 0.5, (side * 0.55, 0.34, 0.44), IRON)
        model.rod([(side * 0.42, 0.38, 0.6), (side * 0.68, 0.38, 0.6)], 0.014, BRASS)
    model.box((2.4, 0.8, 1.3), (0, 0, 2.0), _BRICKS)
    model.box((2.55, 0.95, 0.2), (0, 0.05, 1.8), OAK, 0.02)
    model.quads([upright(-0.84, 0.84, 0.8, 1.8, -0.36)], Finish(materials.TILES))
    model.moulding(1.62, 0.68, [(0, 0), (0, 0.8), (0.03, 0.82), (0.03, 0.86)], (0, 0, 0), IRON)
    model.quads([upright(-0.22, 0.22, 0.3, 0.62, 0.345)], Finish(PLAIN, "#ff7c28", 1.0))
    model.flames += [(0, 0.42, 0.46)] * 4
    for x in np.linspace(-0.18, 0.18, 6):
        model.box((0.03, 0.02, 0.34), (x, 0.35, 0.29), IRON)
    model.rod([(0, -0.2, 0.86), (0, -0.2, 1.8)], 0.09, IRON, 8)
    _pot(model, 0.19, (-0.48, 0.05, 0.86), COPPER)
    _pot(model, 0.12, (0.45, 0.1, 0.86), COPPER)
    model.rod([(0.55, 0.1, 0.92), (0.64, 0.1, 0.97), (0.68, 0.1, 1.05)], 0.018, COPPER)
    for x in (-0.8, -0.4, 0, 0.4, 0.8):
        model.disc([(0.14, 0), (0.14, 0.03), (0.1, 0.015), (0, 0.015)], (x, 0.41, 2.16), COPPER)


def kitchen_table(model: Model, variant: int) -> None:
    table(model, "kitchen_table", PINE, 0.06)
    model.turned([(0.08, 0), (0.2, 0.12), (0.18, 0.11), (0, 0.04)], (-0.75, 0, 0.85), CHINA, 10)
    for x, y in corners(0.055, 0.05):
        model.ball(0.055, (x - 0.75, y, 0.97), Finish(PLASTER, "#b8442c"), 6)
    model.box((0.5, 0.32, 0.03), (0.7, -0.1, 0.85), OAK, 0.01)
    model.ball((0.17, 0.09, 0.08), (0.7, -0.1, 0.92), Finish(PLASTER, "#d8a058"))
    model.candle((0.25, -0.2, 0.88))
    _bottle(model, (-0.25, -0.25, 0.85))


def pan_rack(model: Model, variant: int) -> None:
    model.rod([(-1, 0, 0), (1, 0, 0)], 0.018, IRON)
    for x in (-0.9, 0.9):
        model.rod([(x, 0, 0), (x, 0, 0.85)], 0.01, IRON, 4)
        model.turned(
            [(0, -0.42), (0.08, -0.34), (0.01, -0.1), (0.004, 0)],
            (x, 0, 0),
            Finish(materials.CLOTH, "#748850"),
            6,
        )
    for x, radius in ((-0.55, 0.15), (-0.18, 0.11), (0.15, 0.13), (0.52, 0.16)):
        model.rod([(x, 0, 0), (x, 0, -0.22)], 0.012, IRON, 4)
        pan = [
            (0, -0.03),
            (radius * 0.85, -0.03),
            (radius, 0.04),
            (radius * 0.8, -0.01),
            (0, -0.01),
        ]
        model.disc(pan, (x, 0, -0.2 - radius), COPPER)


def dresser(model: Model, variant: int) -> None:
    model.moulding(1.84, 0.5, [(0, 0), (0, 0.84), (0.03, 0.86), (0.03, 0.9)], (0, 0, 0), _BLUE)
    model.box((1.8, 0.03, 1.3), (0, -0.25, 0.9), OAK)
    model.moulding(1.84, 0.26, [(-0.13, 0), (0, 0), (0.05, 0.1)], (0, -0.14, 2.2), _BLUE)
    for x in (-0.6, 0, 0.6):
        model.panel(0.52, 0.62, (x, 0.25, 0.44), _BLUE)
        model.ball(0.02, (x + 0.18, 0.28, 0.5), BRASS, 5)
        _pot(model, 0.08, (x, 0.05, 0.9), CHINA)
    for x in (-0.9, 0.9):
        model.box((0.04, 0.25, 1.3), (x, -0.14, 0.9), _BLUE)
    for z in (1.3, 1.75):
        model.box((1.8, 0.22, 0.03), (0, -0.14, z), _BLUE)
        for x in np.linspace(-0.68, 0.68, 5):
            model.disc([(0.145, 0.02), (0.08, 0)], (x, -0.18, z + 0.175), CHINA)
            model.disc([(0.08, 0), (0, 0)], (x, -0.18, z + 0.175), Finish(PLAIN, "#5878b0"))


def sink(model: Model, variant: int) -> None:
    basin = [(-0.3, 0), (0, 0), (0.01, 0.28), (-0.05, 0.28), (-0.08, 0.06)]
    model.moulding(1.38, 0.62, basin, (0, 0, 0.62), CHINA)
    for x in (-0.55, 0.55):
        model.box((0.22, 0.55, 0.62), (x, 0, 0), _BRICKS)
    spout = [(0, -0.27, 0.9), (0, -0.27, 1.2), (0, -0.18, 1.27), (0, -0.08, 1.18)]
    model.rod(spout, 0.022, BRASS)
    model.turned([(0.12, 0), (0.16, 0.3), (0.15, 0.3), (0, 0.2)], (0, 0.05, 0), IRON)


def bench(model: Model, variant: int) -> None:
    table(model, "bench", OAK, 0.055)
    model.box((1.8, 0.6, 0.03), (0, 0, 0.2), OAK)
    for x in (-0.5, 0.1):
        _pot(model, 0.15, (x, 0.05, 0.23), Finish(PLASTER, "#b07850"))
    for x, y in ((0.55, -0.1), (0.68, 0.05), (0.8, -0.15)):
        _bottle(model, (x, y, 0.9))
    model.candle((-0.65, 0.05, 0.93))


def shelf(model: Model, variant: int) -> None:
    model.box((1.5, 0.24, 0.035), (0, 0.12, 0), OAK)
    for x in (-0.55, 0.55):
        model.rod([(x, 0, -0.2), (x, 0.2, 0)], 0.014, IRON, 4)
    for index, colour in enumerate(("#c8b48c", "#b07850", "#7c9c88", "#e4e0d4", "#a86038")):
        _pot(
            model,
            0.07 + 0.025 * (index % 2),
            (index * 0.28 - 0.56, 0.12, 0.035),
            Finish(PLASTER, colour),
        )


def barrel(model: Model, variant: int) -> None:
    profile = [(0.31, 0), (0.375, 0.25), (0.4, 0.5), (0.375, 0.75), (0.31, 1.0)]
    staves = shapes.lathe(profile, 12, _STAVES.material)
    staves.vertices[:, UV] = staves.vertices[:, UV][:, ::-1].copy()  # The boards run up it.
    model.add(staves, _STAVES)
    model.add(
        shapes.prism([(0.3, 1.0), (0.27, 1.0), (0.27, 0.97), (0, 0.97)], 12, OAK.material), OAK
    )
    for z, low, high in (
        (0.06, 0.335, 0.35),
        (0.28, 0.387, 0.393),
        (0.66, 0.393, 0.387),
        (0.88, 0.35, 0.335),
    ):
        model.turned([(low, z), (high, z + 0.06)], (0, 0, 0), IRON, 12)


def casks(model: Model, variant: int) -> None:
    cask = Model()
    barrel(cask, 0)
    lying = cask.mesh.tipped(-math.pi / 2).moved((0, -0.52, 0), scale=1.05)
    for x, z in ((-0.88, 0.56), (0, 0.56), (0.88, 0.56), (-0.44, 1.29), (0.44, 1.29)):
        model.add(lying, at=(x, 0, z))
        model.rod([(x, 0.5, z - 0.16), (x, 0.6, z - 0.16), (x, 0.62, z - 0.22)], 0.018, BRASS)
    for y in (-0.3, 0.3):
        model.box((2.7, 0.14, 0.18), (0, y, 0), EBONY)


def wine_rack(model: Model, variant: int) -> None:
    chance = random.Random(variant)
    for x in np.linspace(-0.98, 0.98, 5):
        model.box((0.04, 0.45, 2.0), (x, 0, 0), OAK)
    for z in np.linspace(0.1, 1.96, 7):
        model.box((1.96, 0.42, 0.035), (0, 0, z), OAK)
        for slot in (each for each in range(12) if z < 1.9 and chance.random() < 0.7):
            at = (slot // 3 * 0.49 + slot % 3 * 0.14 - 0.875, 0, z + 0.095)
            glass = chance.choice((BOTTLE, BOTTLE, Finish(PLAIN, "#70302c")))
            model.disc(
                [(0.06, -0.1), (0.06, 0.14), (0.02, 0.22), (0.02, 0.3), (0, 0.3)], at, glass, 5
            )


def crates(model: Model, variant: int) -> None:
    for size, at, yaw in (
        (0.72, (-0.38, 0, 0), 0.0),
        (0.7, (0.38, 0, 0), 0.08),
        (0.56, (-0.2, 0, 0.72), 0.4),
    ):
        crate, half = Model(), size / 2 - 0.02
        crate.box((size - 0.03,) * 3, (0, 0, 0), _STAVES)
        for x, y in corners(half, half):
            crate.box((0.07, 0.07, size), (x, y, 0), PINE)
        for z in (0, size - 0.07):
            crate.moulding(
                size, size, [(0, 0), (0, 0.065), (-0.06, 0.065), (-0.06, 0)], (0, 0, z), PINE
            )
        crate.rod([(-half, half, 0.05), (half, half, size - 0.05)], 0.035, PINE, 4)
        model.include(crate, at, yaw)


def pillar(model: Model, variant: int) -> None:
    shaft = [
        (0.04, 0),
        (0.04, 0.25),
        (0, 0.3),
        (0, 1.75),
        (0.06, 1.85),
        (0.06, 1.92),
        (0, 1.92),
        (0, 2.94),
    ]
    model.moulding(0.52, 0.52, shaft, (0, 0, 0), Finish(materials.FLAGS))


def vault(model: Model, variant: int) -> None:
    """Brick arches from a pillar to the walls north and south of it."""
    angles = np.linspace(0, math.pi, 11)
    ys, zs = 2.055 - 1.8 * np.cos(angles), 1.92 + 0.85 * np.sin(angles)
    arch = Model()
    for y0, y1, z0, z1 in zip(ys, ys[1:], zs, zs[1:], strict=False):
        arch.quads([[(0.25, y0, z0), (-0.25, y0, z0), (-0.25, y1, z1), (0.25, y1, z1)]], _BRICKS)
        east = [(0.25, y0, z0), (0.25, y1, z1), (0.25, y1, 2.94), (0.25, y0, 2.94)]
        arch.quads([east, [(-x, y, z) for x, y, z in reversed(east)]], _BRICKS)
    for yaw in (0, math.pi):
        model.include(arch, yaw=yaw)
