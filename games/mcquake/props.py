"""Models of what is not in the baked light: held food, pick-ups, people, targets and arches."""

import math
from itertools import pairwise

import numpy as np

from assets import mesh, outfit, shapes
from assets.cache import Arrays
from assets.colour import rgb
from assets.mesh import Mesh, join
from assets.outfit import Outfit, figure_mesh
from games.mcquake import building, course, plan, targets
from games.mcquake.grounds import grounds
from games.mcquake.joinery import bar, blob, block, turned
from games.mcquake.materials import CREAM, FOODS, NAVY, OAK, PLAIN, RED, SLATS, STEEL, TEAL, YELLOW
from games.mcquake.signs import GROUNDS, sign
from input.pose import Vec3, add, bearing, lerp, sub

OUTFITS = (
    Outfit("#e0a882", "#4a3226", "#7b5cd6", "#2c3550", hat="cap"),
    Outfit("#8d5a3c", "#1f1a1c", "#2f7de0", "#d9d2c0", hat="bun"),
    Outfit("#f2c6a4", "#c2622c", "#e85aa0", "#39466b", hat="none"),
    Outfit("#c68c62", "#2a2024", "#1f3f8f", "#f08a3c", hat="beanie"),
    Outfit("#6b4430", "#1f1a1c", "#f0742c", "#2c3550", hat="cap"),
    Outfit("#f0cdb0", "#e0b85c", "#30343f", "#4f7fb8", hat="bun"),
)
_COOK = Outfit("#d9a07c", "#5a4a44", "#ffffff", "#3d4452", hat="chef")
_ELBOW, _CUFF, _WRIST = (0.14, -0.34, -0.24), (0.048, -0.113, -0.101), (0.03, -0.07, -0.075)
_SKIN = "#e0a882"
_ARROW_GAP = 1.2  # m
_BOOTH = -22.0  # m; the Y of the banner behind the targets


def _tomato() -> Mesh:
    fruit = turned(
        FOODS[0], 14, (0, -0.04), (0.03, -0.037), (0.048, -0.018), (0.052, 0.004), (0.045, 0.026),
        (0.028, 0.039), (0.012, 0.039), (0, 0.034),
    )  # fmt: skip
    leaf = blob("#3f8f34", (0.015, 0, 0.041), (0.017, 0.006, 0.003), 5).around(5)
    shine = blob("#ffb4a0", (-0.024, -0.028, 0.025), (0.007, 0.006, 0.005), 6)
    stalk = bar([(0, 0, 0.035), (0.004, 0, 0.058)], 0.0035, "#3f8f34", 5)
    return join([fruit.shaded(-0.04, 0.02, 0.75), leaf, stalk, shine])


def _bottle() -> Mesh:
    return join(
        [
            turned(
                FOODS[1],
                12,
                (0, -0.09),
                (0.034, -0.088),
                (0.037, -0.08),
                (0.037, 0.06),
                (0.022, 0.085),
            ),
            turned(CREAM, 12, (0.038, -0.02), (0.038, 0.045)),
            turned(RED, 12, (0.0385, 0.002), (0.0385, 0.023)),
            turned(
                RED, 10, (0.025, 0.08), (0.025, 0.105), (0.011, 0.11), (0.004, 0.165), (0, 0.165)
            ),
        ]
    )


def _jelly() -> Mesh:
    tiers = (
        (0.062, 0),
        (0.058, 0.035),
        (0.046, 0.04),
        (0.042, 0.07),
        (0.028, 0.075),
        (0.022, 0.095),
    )
    angles = np.linspace(0, math.tau, 25)
    flutes = 1 + 0.07 * np.cos(angles * 8)
    rings = [
        np.c_[r * flutes * np.cos(angles), r * flutes * np.sin(angles), np.full(25, z)]
        for r, z in (*tiers, (0, 0.098))
    ]
    mould = shapes.sheet(np.array(rings), PLAIN, closed=True).shaded(0, 0.09, 0.7)
    plate = turned(CREAM, 14, (0, -0.012), (0.05, -0.012), (0.095, 0.006), (0.06, 0.0), (0, 0))
    return join([mould.tinted(rgb(FOODS[2]), 0.15), blob(RED, (0, 0, 0.107), (0.013,) * 3), plate])


def _napkins() -> Mesh:
    sheets = (
        block(0.12, 0.003, 0, 0.11).tipped(lean, lean / 2).moved((0, lean / 14, -0.02))
        for lean in (-0.3, 0.0, 0.3)
    )
    case = shapes.slab((0.15, 0.075, 0.085), PLAIN, 0.008).tinted(rgb("#3f8fe0"))
    drop = blob(CREAM, (0, 0, -0.025), (0.024, 0.04, 0.024), 8)
    return join([*sheets, case.moved((0, 0, -0.065)), drop])


def _hand(cupped: float) -> Mesh:
    """A right hand as far as its cuff, palm up under the origin."""
    parts = [
        blob(_SKIN, (0.008, -0.018, -0.056), (0.046, 0.054, 0.02), 8),
        bar([_CUFF, _WRIST, (0.01, -0.03, -0.058)], 0.025, _SKIN, 8),
        blob(CREAM, _CUFF, (0.041, 0.024, 0.041), 8),
    ]
    for way in (0.1, 1.3, 1.85, 2.4, 2.95):
        out = np.array((math.cos(way), math.sin(way), 0.0))
        joints = [
            out * r + (0, -0.006, z) for r, z in ((0.02, -0.056), (0.052, -0.046), (0.06, cupped))
        ]
        parts.append(bar([each.tolist() for each in joints], 0.0105, _SKIN, 6))
        parts.append(blob(_SKIN, joints[-1].tolist(), (0.0105,) * 3))
    return join(parts)


def _flag() -> Mesh:
    """What hangs over a rival, to be picked out in a busy room."""
    point = turned("#ff3d8b", 6, (0, 1.12), (0.13, 1.36))
    return join([point, turned(CREAM, 6, (0.13, 1.36), (0.15, 1.41), (0, 1.43))]).tinted(0.85, 1.0)


def _target() -> Mesh:
    """Of radius 1, facing north."""
    edges = pairwise((1.0, 0.94, 2 / 3, 1 / 3, 0.06, 0.0))
    rings = (
        turned(colour, 20, (outer, 0.04), (inner, 0.04))
        for colour, (outer, inner) in zip((NAVY, CREAM, RED, YELLOW, NAVY), edges, strict=True)
    )
    back = turned("#c49660", 20, (0, -0.04), (1, -0.04), (1, 0.04))
    return join([join(rings).tinted(0.8, 0.8), back]).tipped(-math.pi / 2)


def _range() -> Mesh:
    """The ring to stand in, a crate or a rail for each target, and a fairground's trimmings."""
    ring = turned(YELLOW, 40, (targets.MARK_RADIUS, 0.02), (targets.MARK_RADIUS - 0.14, 0.02))
    parts = [ring.moved(targets.MARK)]
    for index, (x, y, _) in enumerate(targets.STANDS):
        if index < targets.FIRST_SLIDING:
            stand = join([block(0.8, 0.4, 0, 0.3, SLATS), block(0.86, 0.46, 0.3, 0.35, colour=RED)])
        else:
            stand = block(2 * targets.SLIDE + 0.6, 0.25, 0, 0.14, STEEL)
        parts.append(stand.moved((x, y + 0.2, 0)))
    x, y = targets.MARK[0], _BOOTH
    for side in (-1, 1):
        poles = [(x + side * out, y + ahead) for out, ahead in ((5.2, 0), (13, 1), (15, 10))]
        parts += [_pole(RED, 10).moved((*pole, 0), scale=(1.4, 1.4, 1.2)) for pole in poles]
        parts += [building.bunting((*a, 5.9), (*b, 5.9), 0.8) for a, b in pairwise(poles)]
    parts.append(sign("range", 10.2).moved((x, y, 5.6), math.pi))
    return join(parts)


def _pole(colour: str, bands: int) -> Mesh:
    return join(
        turned(colour if band % 2 else CREAM, 6, (0.08, band * 0.5), (0.08, band * 0.5 + 0.5))
        for band in range(bands)
    )


def _arrows(part: list[Vec3], colour: str) -> Mesh:
    """On the floor, and on the stairs in the middle of a tread."""
    half = ((0, 0.14, 0), (0, -0.02, 0), (0.34, -0.14, 0), (0.34, 0.02, 0))
    shape = shapes.facets([half, [(-x, y, z) for x, y, z in half[::-1]]], PLAIN)
    arrow = join(
        [
            shape.tinted(rgb(colour) * 0.8, 1.0).moved((0, 0, 0.008)),
            shape.tinted(rgb(NAVY)).moved(scale=(1.1, 1.35, 1)),
        ]
    )
    found, world, to_next = [], grounds().flying, _ARROW_GAP
    for a, b in pairwise(part):
        length, yaw = math.dist(a, b), bearing(sub(b, a))[0]
        while to_next < length:
            at = lerp(a, b, to_next / length)
            floor = world.trace(add(at, (0, 0, 0.4)), add(at, (0, 0, -0.4)))
            (x, y, z), step, stretch = floor.end, floor.brush, 2.0
            if step and step.high[1] - step.low[1] < 2 * plan.TREAD:
                y, stretch = (step.low[1] + step.high[1]) / 2, 0.8
            found.append(arrow.moved((x, y, z + 0.015), yaw, (1, stretch, 1)))
            to_next += _ARROW_GAP
        to_next -= length
    return join(found)


def _arch(name: str, before: Vec3, at: Vec3) -> Mesh:
    foot = turned(NAVY, 8, (0.22, 0), (0.2, 0.08), (0.08, 0.12))
    posts = join([_pole(GROUNDS[name], 5), foot]).moved((1.55, 0, 0)).around(2)
    arch = join([posts, sign(name, 3.6, True).moved((0, 0, 2.7))])
    return arch.moved(at, bearing(sub(at, before))[0])


def bake_props() -> Arrays:
    foods = (_tomato(), _bottle(), _jelly())
    meshes = {
        "held 0": foods[0],
        "held 1": foods[1].tipped(-1.35).moved((0, 0.03, -0.008), scale=0.85),
        "held 2": foods[2].moved((0, 0, -0.02)),
        **{f"hand {n}": _hand(cupped) for n, cupped in enumerate((-0.012, -0.012, -0.042))},
        "arm": bar([_ELBOW, _CUFF], 0.04, TEAL, 8),
        "roof": building.roof(),
        "cook": figure_mesh(_COOK, PLAIN),
        "flag": _flag().on_bone(outfit.PELVIS),
        "ball": shapes.ball(1, PLAIN, 8),
        "stain": shapes.ball(1, PLAIN, 6, 0.16, 3),
        "target": _target(),
        "post": block(0.09, 0.05, 0, 1, OAK).moved((0, -0.06, 0)),
        "range": _range(),
        "start": _arch("start", course.PARTS[0][0], add(course.PARTS[0][0], (0, 3.5, 0))),
    }
    for kind, model in enumerate((*foods, _napkins())):
        meshes[f"pick-up {kind}"] = model.tinted(0.9, 0.4).moved(scale=3.2)
    for kind, colour in enumerate(FOODS):
        size = (0.04, 0.04, 0.12) if kind == 1 else (0.08,) * 3
        meshes[f"carried {kind}"] = blob(colour, (0, 0, -0.4), size).on_bone(outfit.ARMS[1] + 1)
    for index, each in enumerate(OUTFITS):
        meshes[f"rival {index}"] = figure_mesh(each, PLAIN)
    for name, part in zip(course.NAMES, course.PARTS, strict=True):
        meshes[f"arrows {name}"] = _arrows(part, GROUNDS[name])
        short = 0.8 * course.REACH / math.dist(part[-2], part[-1])  # about where the clock is read
        meshes[f"arch {name}"] = _arch(name, part[-2], lerp(part[-1], part[-2], short))
    return mesh.pack(meshes, "props")
