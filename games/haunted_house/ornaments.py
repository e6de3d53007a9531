"""Rugs, paintings and lights, and the things that are carried or that move."""

import math

import numpy as np

from assets import shapes
from assets.colour import Floats
from assets.mesh import unit
from games.haunted_house import materials, pictures
from games.haunted_house.materials import BRASS, CLOTH, IRON, MAHOGANY, PLAIN, Finish
from games.haunted_house.model import Model, corners
from games.haunted_house.plan import DOOR_HEIGHT, DOOR_WIDTH

KEY_COLOURS = ("#ffc850", "#a8d0ff", "#ff9cb0")  # sun, moon and star
_RUGS = (
    (3.8, 2.4, materials.RED_RUG),
    (5.0, 3.4, materials.RED_RUG),
    (4.4, 3.2, materials.BLUE_RUG),
)


def _carpet(model: Model, width: float, depth: float, layer: int, x: float = 0.0) -> None:
    model.decal([(x + dx, dy, 0.012) for dx, dy in corners(width / 2, depth / 2)], layer)


def rug(model: Model, variant: int) -> None:
    if variant < len(_RUGS):
        width, depth, material = _RUGS[variant]
        _carpet(model, width, depth, material.layer)
        return
    for ring, colour in enumerate(
        ("#c87c78", "#e8dcc0", "#7c9cb8", "#e8dcc0", "#d8b468", "#c87c78")
    ):
        band = [(1.8 - 0.3 * ring, 0.012), (1.5 - 0.3 * ring, 0.012)]
        model.add(shapes.prism(band, 24, CLOTH), Finish(CLOTH, colour))


def runner(model: Model, variant: int) -> None:
    for x in (-2.3, 0, 2.3):
        _carpet(model, 2.2, 1.3, (materials.RED_RUG if x else materials.BLUE_RUG).layer, x)


def _framed(model: Model, index: int, width: float, height: float) -> None:
    gilt = [(0.12, 0), (0.12, 0.06), (0.09, 0.08), (0.06, 0.045), (0.02, 0.05), (0, 0.025)]
    model.add(
        shapes.moulded(width, height, gilt, BRASS.material, lid=False)
        .tipped(-math.pi / 2)
        .tinted(0.85),
        BRASS,
    )
    model.picture(index, width, height, (0, 0.026, 0))
    for x, z in corners(width / 2 + 0.08, height / 2 + 0.08):
        model.ball((0.06, 0.035, 0.06), (x, 0.06, z), BRASS, 6)


def painting(model: Model, variant: int) -> None:
    _framed(model, variant, *((1.25, 0.85) if variant in pictures.LANDSCAPES else (0.75, 0.95)))


def great_portrait(model: Model, variant: int) -> None:
    _framed(model, pictures.LADY, 1.4, 1.72)


def sconce(model: Model, variant: int) -> None:
    model.ball((0.05, 0.025, 0.14), (0, 0, -0.1), BRASS, 6)
    for x in (-0.11, 0.11):
        model.rod(
            [(0, 0, -0.1), (x / 2, 0.1, -0.17), (x, 0.18, -0.12), (x, 0.19, 0)], 0.01, BRASS, 4
        )
        model.candle((x, 0.19, 0))


def chandelier(model: Model, variant: int) -> None:
    """The great one of the hall is lit; the small ones are not."""
    reach, drop, arms = (0.85, 2.6, 10) if variant else (0.45, 1.0, 6)
    stem = [(0, -0.3), (0.09, -0.18), (0.03, -0.08), (0.1, 0.05), (0.03, 0.2), (0.06, 0.35)]
    model.turned([*stem, (0.012, 0.5), (0.012, drop - 0.1), (0.16, drop)], (0, 0, 0), BRASS)
    arm = Model()
    bend = np.array([(0, 0, 0.05), (0, 0.3, -0.15), (0, 0.7, -0.2), (0, 0.96, -0.08), (0, 1, 0.1)])
    arm.rod(bend * reach, 0.016, BRASS, 4)
    arm.turned(
        [(0, -0.14), (0.025, -0.1), (0, 0)],
        (0, 0.7 * reach, -0.2 * reach),
        Finish(PLAIN, "#c8dcf0", 0.4),
        4,
    )
    if variant:
        arm.candle((0, reach, 0.12 * reach), 0.2)
    else:
        arm.turned(
            [(0.04, 0), (0.016, 0.01), (0.014, 0.12), (0, 0.12)], (0, reach, 0.04), materials.WAX, 5
        )
    for index in range(arms):
        model.include(arm, yaw=index * math.tau / arms)


def cobweb(model: Model, variant: int) -> None:
    """Slung under the ceiling, across the corner between +X and +Y."""
    hub = np.array((0.3, 0.3, -0.45))
    anchors = np.array(
        [
            (1.1, 0, -0.25),
            (0.9, 0.35, 0),
            (0.35, 0.9, 0),
            (0, 1.1, -0.25),
            (0, 0.5, -0.8),
            (0, 0, -1.2),
            (0.5, 0, -0.8),
        ]
    )
    threads = [(hub, anchor) for anchor in anchors]
    for share in (0.16, 0.3, 0.45, 0.62):
        ring = hub + (anchors - hub) * share
        threads += zip(ring, np.roll(ring, 1, axis=0), strict=True)
    starts, ends = np.transpose(threads, (1, 0, 2))
    half = unit(np.cross((1, 1, -0.8), ends - starts)) * 0.004
    quads = np.stack([starts - half, ends - half, ends + half, starts + half], axis=1)
    model.quads(quads, Finish(PLAIN, "#8890a0", 0.2))


def door_leaf(model: Model, variant: int) -> None:
    """Half of a double door, hinged at the origin. Variant 1 is the front door's."""
    finish, width = (MAHOGANY, Finish(materials.WOOD, "#6c8478"))[variant], DOOR_WIDTH / 2
    model.box((width - 0.004, 0.05, DOOR_HEIGHT), (width / 2, 0, 0), finish)
    face = Model()
    for z, height in ((0.5, 0.62), (1.02, 0.22), (1.74, 1.0)):
        face.panel(width - 0.26, height, (0, 0.025, z), finish)
    for yaw in (0, math.pi):
        model.include(face, (width / 2, 0, 0), yaw)
    for y in (-0.06, 0.06):
        model.ball(0.032, (width - 0.07, y, 1.02), BRASS, 6)


def sign(index: int) -> Floats:
    """The outline of a key's sign, anticlockwise and 1 in radius: a sun, a moon or a star."""
    if index == 1:
        outer, inner = np.linspace(0.9, math.tau - 0.9, 12), np.linspace(-1.3, 1.3 - math.tau, 12)
        bite = np.c_[0.42 + 0.78 * np.cos(inner), 0.78 * np.sin(inner)][1:-1]
        return np.vstack([np.c_[np.cos(outer), np.sin(outer)], bite])
    count, notch = (24, 0.72) if index == 0 else (10, 0.45)
    angles = math.pi / 2 + np.arange(count) * math.tau / count
    return np.asarray(np.c_[np.cos(angles), np.sin(angles)] * np.resize((1, notch), count)[:, None])


def _bow(model: Model, index: int, radius: float, z: float, y: float = 0.0) -> None:
    outline = sign(index) * radius
    finish = Finish(PLAIN, KEY_COLOURS[index], 0.55)
    for (x0, z0), (x1, z1) in zip(outline, np.roll(outline, -1, axis=0), strict=True):
        model.rod([(x0, y, z + z0), (x1, y, z + z1)], radius / 8, finish, 4)


def key(model: Model, variant: int) -> None:
    finish = Finish(PLAIN, KEY_COLOURS[variant], 0.55)
    _bow(model, variant, 0.09, 0.13)
    model.turned(
        [(0, -0.2), (0.014, -0.19), (0.014, 0), (0.028, 0.015), (0.012, 0.07)], (0, 0, 0), finish, 6
    )
    for z in (-0.18, -0.12):
        model.box((0.07, 0.014, 0.035), (0.04, 0, z), finish)


def padlock(model: Model, variant: int) -> None:
    model.box((DOOR_WIDTH, 0.03, 0.06), (0, 0, 0.1), IRON)
    model.cushion((0.24, 0.07, 0.22), (0, 0.04, -0.02), IRON)
    model.rod(shapes.arc(0.07, 0, math.pi, 6) + np.array((0, 0.04, 0.09)), 0.016, materials.STEEL)
    _bow(model, variant, 0.07, -0.02, 0.08)


def flask(model: Model, variant: int) -> None:
    oil = [(0.05, 0), (0.085, 0.04), (0.085, 0.12), (0.025, 0.19), (0.025, 0.24)]
    model.turned(oil, (0, 0, 0), Finish(PLAIN, "#e09c30", 0.7))
    model.turned([(0.032, 0.23), (0.032, 0.28), (0, 0.28)], (0, 0, 0), BRASS, 6)
    model.rod(shapes.arc(0.05, -1.6, 1.9, 6) + np.array((0.06, 0, 0.17)), 0.008, BRASS, 4)


def lantern(model: Model, variant: int) -> None:
    """It hangs from the origin."""
    tarnished = Finish(materials.PLASTER, "#54422c")
    model.rod(shapes.arc(0.035, steps=12) + np.array((0, 0, -0.02)), 0.004, IRON)
    cap = [
        (0, -0.115),
        (0.066, -0.115),
        (0.066, -0.108),
        (0.03, -0.08),
        (0.024, -0.06),
        (0.032, -0.057),
        (0, -0.045),
    ]
    foot = [
        (0.07, -0.275),
        (0.07, -0.262),
        (0.06, -0.25),
        (0.064, -0.24),
        (0.02, -0.235),
        (0.012, -0.215),
        (0, -0.215),
    ]
    for profile in (cap, foot):
        model.add(shapes.prism(profile, 6, tarnished.material), tarnished)
    for index in range(6):
        x, y = (
            0.066 * math.cos((index + 0.5) * math.tau / 6),
            0.066 * math.sin((index + 0.5) * math.tau / 6),
        )
        model.rod([(x, y, -0.245), (x, y, -0.112)], 0.004, tarnished, 4)


def lantern_flame(model: Model, variant: int) -> None:
    model.turned(
        [(0, 0), (0.011, 0.008), (0.014, 0.022), (0.008, 0.045), (0, 0.075)],
        (0, 0, 0),
        materials.FLAME,
    )


def lantern_shutter(model: Model, variant: int) -> None:
    """It hangs from the origin, and is drawn down by stretching it."""
    slats = [(0.058 + 0.003 * (step % 2), -0.13 + step * 0.013) for step in range(11)]
    model.add(shapes.prism(slats, 6, IRON.material), IRON)


def statue(model: Model, variant: int) -> None:
    """Something as tall as a person, under a dust sheet."""
    sheet = Finish(CLOTH, "#b8b8bc")
    model.drape(0.52, 0.36, lambda x, y: 1.4 + 0.12 * (1 - x * x - y * y), 0.0, sheet, 1.0)
    head = [(0.2, 1.4), (0.125, 1.53), (0.115, 1.64), (0.115, 1.72), (0.075, 1.8), (0, 1.83)]
    model.add(shapes.lathe(head, 12, CLOTH).moved(scale=(1, 0.9, 1)), sheet)
    model.ball((0.02, 0.035, 0.04), (0, 0.1, 1.66), sheet, 6)
    for x in (-0.045, 0.045):
        model.ball((0.026, 0.012, 0.018), (x, 0.092, 1.7), Finish(CLOTH, "#606068"), 6)
