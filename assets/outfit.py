"""The jointed figure's proportions and its mesh. Each part is modelled about its own joint."""

from typing import NamedTuple

import numpy as np

from assets import shapes
from assets.colour import rgb
from assets.mesh import Material, Mesh, join, jointed

# Bones. A limb is two in a row.
PELVIS, TRUNK, HEAD = 0, 1, 2
ARMS, LEGS, FEET = (3, 5), (7, 9), (11, 12)
BONES = 13

# Metres.
ARM, LEG = (0.27, 0.25), (0.42, 0.41)
SHOULDER = (0.195, 0.45)  # out from the hips, and up
HIP, NECK, ANKLE = 0.09, 0.52, 0.08


class Outfit(NamedTuple):
    skin: str = "#e0a882"
    hair: str = "#4a3226"
    top: str = "#e2574c"
    trousers: str = "#39466b"
    shoes: str = "#f4f0e6"
    hat: str = "none"  # or cap, beanie, chef or bun


def figure_mesh(outfit: Outfit, material: Material) -> Mesh:
    """`material` should be nearly white, since the colours are tints."""

    def turned(colour: str, *profile: tuple[float, float], sides: int = 7) -> Mesh:
        return shapes.lathe(profile, sides, material).tinted(rgb(colour))

    skin, top, trousers = outfit.skin, outfit.top, outfit.trousers
    chest = turned(
        top,
        (0.15, 0.0),
        (0.18, 0.02),
        (0.165, 0.2),
        (0.195, 0.4),
        (0.15, 0.49),
        (0.05, 0.52),
        sides=10,
    )
    stripe = turned("#fff6e6", (0.182, 0.28), (0.192, 0.345), sides=10)
    seat = turned(trousers, (0, -0.11), (0.15, -0.06), (0.16, 0.0), (0.125, 0.1), sides=8)
    sleeve = turned(top, (0, -0.31), (0.052, -0.27), (0.064, -0.04), (0.045, 0.03), (0, 0.05))
    hand = turned(skin, (0, -0.36), (0.042, -0.33), (0.048, -0.28), (0.028, -0.23))
    forearm = join([turned(top, (0.03, -0.235), (0.043, -0.22), (0.052, 0.0)), hand])
    thigh = turned(trousers, (0, -0.47), (0.064, -0.42), (0.088, -0.04), (0.05, 0.05))
    shin = turned(trousers, (0.05, -0.39), (0.062, -0.12), (0.063, 0.0))
    shoe = turned(
        outfit.shoes, (0, 0), (0.062, 0), (0.064, 0.04), (0.045, 0.095), (0, 0.115), sides=8
    )
    parts = {
        PELVIS: seat.moved(scale=(1, 0.72, 1)),
        TRUNK: join([chest, stripe]).moved(scale=(1, 0.68, 1)),
        HEAD: _head(outfit, material),
    }
    for arm, leg, foot in zip(ARMS, LEGS, FEET, strict=True):
        parts |= {arm: sleeve, arm + 1: forearm, leg: thigh, leg + 1: shin}
        parts[foot] = shoe.moved((0, 0.05, -ANKLE), scale=(1, 2.1, 1))
    return jointed(parts)


def _head(outfit: Outfit, material: Material) -> Mesh:
    def blob(colour: str, at: tuple[float, ...], size: tuple[float, ...], sides: int = 6) -> Mesh:
        return shapes.ball(1, material, sides).moved(at, scale=size).tinted(rgb(colour))

    def worn(colour: str, *profile: tuple[float, float]) -> Mesh:
        return (
            shapes.lathe(profile, 10, material)
            .tipped(0.12)
            .moved((0, 0.015, 0))
            .tinted(rgb(colour))
        )

    smile = shapes.arc(0.05, 3.9, 5.52, 3) + np.array([0, 0.132, 0.145])
    parts = [
        shapes.lathe([(0.05, -0.03), (0.048, 0.07)], 6, material).tinted(rgb(outfit.skin) * 0.85),
        blob(outfit.skin, (0, 0.01, 0.17), (0.135, 0.135, 0.15), 12),
        blob(outfit.hair, (0, -0.022, 0.205), (0.146, 0.145, 0.138), 10),
        blob(outfit.skin, (0, 0.143, 0.145), (0.02, 0.02, 0.02), 5).tinted((1, 0.88, 0.86)),
        *(blob("#22202c", (x, 0.13, 0.183), (0.017, 0.012, 0.025), 5) for x in (-0.05, 0.05)),
        shapes.tube(smile, 0.007, material, 3).tinted(rgb("#7a3030")),
    ]
    dome = ((0.152, 0.235), (0.135, 0.31), (0.07, 0.36), (0, 0.37))
    hats = {
        "none": [],
        "cap": [worn(outfit.top, *dome), blob(outfit.top, (0, 0.15, 0.26), (0.11, 0.11, 0.014), 8)],
        "beanie": [
            worn(outfit.trousers, (0.158, 0.21), *dome),
            blob("#fff6e6", (0, -0.03, 0.4), (0.045,) * 3),
        ],
        "chef": [worn("#ffffff", (0.14, 0.25), (0.13, 0.36), (0.19, 0.42), (0.16, 0.5), (0, 0.52))],
        "bun": [blob(outfit.hair, (0, -0.1, 0.36), (0.07,) * 3, 7)],
    }
    return join(parts + hats[outfit.hat])
