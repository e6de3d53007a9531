"""The garden's stone and iron: walls, piers, arches, gates, and the things to pick up."""

import itertools
import math

import numpy as np

from assets import shapes
from assets.colour import rgb, rgba
from assets.mesh import Material, Mesh, join
from games.maze import planting
from games.maze.grounds import CELL, HEDGE_HEIGHT, POST, WALL
from games.maze.materials import DAISIES, PLAIN, POPPIES, STONE, WALLING
from games.maze.planting import Piece

IRON, BRASS, FLAME = rgb("#3c4046"), rgb("#f0b850"), rgb("#ffd28a")
PIER_HEIGHT = HEDGE_HEIGHT + 0.4
LEAF_WIDTH = (CELL - POST) / 2 - 0.02  # of a gate

# A key and its gate share a colour and a shape, so that colour is never the only cue.
KEY_COLOURS = (rgba("#ffbe3c"), rgba("#58b9ff"), rgba("#ff6f91"))
KEY_CORNERS = (14, 3, 4)


def wall(seed: int) -> Piece:
    """One cell long, along X."""
    chance, top = np.random.default_rng(seed), HEDGE_HEIGHT - 0.2
    depth = WALL - 0.2
    foot = shapes.moulded(CELL - 0.4, depth, [(0.08, 0), (0.08, 0.34), (0, 0.42)], STONE, lid=False)
    face = shapes.moulded(CELL - 0.4, depth, [(0, 0.42), (0, top)], WALLING, lid=False)
    coping = [(0, top), (0.09, top + 0.03), (0.09, top + 0.13), (-0.2, top + 0.26)]
    body = join([foot.tinted(0.88), face, shapes.moulded(CELL - 0.4, depth, coping, STONE)])
    hanging = [
        planting.ivy(chance.uniform(1.2, 1.7), chance.uniform(1.3, 1.9))
        .moved((chance.uniform(-0.8, 0.8), -depth / 2 - 0.1 - 0.02 * index, top + 0.24))
        .moved(yaw=math.pi * index)
        for index in range(3)
    ]
    return Piece(body, join(hanging))


def pier(seed: int) -> Piece:
    """By its seed it carries a ball, a point or an urn of flowers."""
    chance, width, top = np.random.default_rng(seed), POST - 0.1, PIER_HEIGHT
    cap = [(0, top - 0.3), (0.1, top - 0.2), (0.1, top - 0.08), (-0.25, top + 0.04)]
    parts = [
        shapes.moulded(width, width, [(0.06, 0), (0.06, 0.44), (0, 0.52)], STONE, lid=False).tinted(
            0.9
        ),
        shapes.moulded(width, width, [(0, 0.52), (0, top - 0.3)], WALLING, 0.05, lid=False),
        shapes.moulded(width, width, cap, STONE),
    ]
    leaves = []
    if seed % 3 == 0:
        ball = [(0.2, 0), (0.09, 0.14), (0.22, 0.24), (0.27, 0.4), (0.19, 0.58), (0, 0.66)]
        parts.append(shapes.lathe(ball, 8, STONE).moved((0, 0, top)))
    elif seed % 3 == 1:
        urn = [(0.2, 0), (0.08, 0.14), (0.27, 0.28), (0.29, 0.46), (0.38, 0.56), (0, 0.54)]
        parts.append(shapes.lathe(urn, 8, STONE).moved((0, 0, top)))
        roots = np.c_[chance.uniform(-0.17, 0.17, (4, 2)), np.full(4, top + 0.48)]
        bloom = (POPPIES, DAISIES)[seed % 2]
        leaves.append(planting.standing(roots, chance.uniform(0.5, 0.62, 4), bloom, chance))
    else:
        point = [(0.2, 0), (0.2, 0.14), (0.14, 0.16), (0.09, 0.62), (0, 0.74)]
        parts.append(shapes.prism(point, 4, STONE).moved((0, 0, top)))
    if seed % 2:
        hanging = planting.ivy(1.0, 1.5).moved((0, -width / 2 - 0.03, top - 0.28))
        leaves.append(hanging.around(2, seed * math.pi / 2))
    return Piece(join(parts), join(leaves))


def arch(span: float, thickness: float, depth: float, material: Material, top: float = 0.0) -> Mesh:
    """A half ring in the XZ plane, springing from z = 0. With `top`, filled square up to there."""
    inner = shapes.arc(span / 2, 0, math.pi, 12)
    outer = shapes.arc(span / 2 + thickness, 0, math.pi, 12)
    if top:
        outer = np.c_[inner[:, :2], np.full(len(inner), top)]
    front = np.array([0, -depth / 2, 0])
    rings = [inner - front, inner + front, outer + front, outer - front, inner - front]
    quads = [
        (a[step], b[step], b[step + 1], a[step + 1])
        for a, b in itertools.pairwise(rings)
        for step in range(len(inner) - 1)
    ]
    return shapes.facets(quads, material)


def lantern() -> Mesh:
    """Its flame is at the origin."""
    glass = shapes.prism([(0, -0.14), (0.07, -0.14), (0.1, 0.12)], 4, PLAIN).tinted(FLAME, glow=1)
    hood = shapes.prism([(0, 0.12), (0.14, 0.12), (0.04, 0.24), (0.01, 0.34), (0, 0.34)], 4, PLAIN)
    base = shapes.prism([(0, -0.22), (0.09, -0.15), (0.07, -0.13)], 4, PLAIN)
    bars = shapes.tube([(0.072, 0.072, -0.14), (0.102, 0.102, 0.12)], 0.01, PLAIN, 3).around(4)
    return join([glass, join([hood, base, bars]).tinted(IRON)])


def lantern_spots() -> list[tuple[float, float, float]]:
    """About the middle of a gateway that lies along X."""
    return [(x * (LEAF_WIDTH - 0.16), y * 0.42, 2.3) for x in (-1, 1) for y in (-1, 1)]


def emblem(index: int, radius: float) -> Mesh:
    """A key's shape, as an upright ring round the origin."""
    corners = KEY_CORNERS[index]
    outer = radius * (1.2 if corners > 4 else 1.6)
    section = [
        (outer, 0),
        (outer * 0.78, radius / 4),
        (outer * 0.56, 0),
        (outer * 0.78, -radius / 4),
        (outer, 0),
    ]
    to_face = math.cos(math.pi / corners)
    ring = shapes.prism([(r * to_face, z) for r, z in section], corners, PLAIN)
    return (
        ring.moved(yaw=math.pi / 2 - math.pi / corners)
        .tipped(math.pi / 2)
        .tinted(KEY_COLOURS[index][:3], glow=0.12)
    )


def gateway(index: int) -> Mesh:
    """The arch over a gate, with its lanterns and the sign of its key."""
    spring = PIER_HEIGHT - 0.45
    crown = spring + LEAF_WIDTH + 0.2
    stones = arch(2 * LEAF_WIDTH, 0.42, 0.62, WALLING).moved((0, 0, spring))
    keystone = shapes.slab((0.86, 0.76, 0.86), STONE, 0.07).moved((0, 0, crown - 0.36))
    plate = shapes.lathe([(0.36, 0), (0.34, 0.02), (0, 0.02)], 16, PLAIN).tipped(math.pi / 2)
    sign = join([plate.tinted(IRON), emblem(index, 0.2).moved((0, -0.04, 0))])
    parts = [stones, keystone, sign.moved((0, -0.38, crown + 0.07)).around(2)]
    for x, y, z in lantern_spots():
        bracket = shapes.tube(
            [(x * 1.15, y, z + 0.42), (x, y, z + 0.42), (x, y, z + 0.3)], 0.015, PLAIN
        )
        parts += [lantern().moved((x, y, z)), bracket.tinted(IRON)]
    return join(parts)


def gate_leaf(index: int) -> Mesh:
    """Hinged on Z, and reaching along +X."""
    iron, brass = [], []
    for x in np.linspace(0.04, LEAF_WIDTH - 0.02, 10):
        top = 1.95 + 0.55 * math.sin(x / LEAF_WIDTH * math.pi / 2) ** 2
        stout = x < 0.05 or x > LEAF_WIDTH - 0.05
        iron.append(shapes.tube([(x, 0, 0.06), (x, 0, top)], 0.03 if stout else 0.015, PLAIN))
        spear = shapes.prism([(0, 0), (0.032, 0.05), (0, 0.18)], 4, PLAIN)
        brass.append(spear.moved((x, 0, top - 0.02)))
    for z in (0.16, 0.46, 1.78):
        iron.append(
            shapes.slab((LEAF_WIDTH, 0.045, 0.05), PLAIN, 0.01).moved((LEAF_WIDTH / 2, 0, z))
        )
    for x in np.linspace(0.19, LEAF_WIDTH - 0.17, 5):
        iron.append(shapes.tube(shapes.arc(0.125, steps=10), 0.012, PLAIN, 3).moved((x, 0, 0.335)))
    sign = emblem(index, 0.19).moved((LEAF_WIDTH / 2, 0, 1.2))
    return join([join(iron).tinted(IRON), join(brass).tinted(BRASS), sign])


def key(index: int) -> Mesh:
    shaft = shapes.lathe(
        [(0, -0.42), (0.035, -0.39), (0.03, -0.02), (0.06, 0.02), (0.03, 0.09)], 8, PLAIN
    )
    teeth = [
        shapes.slab((0.14, 0.04, 0.06), PLAIN, 0.01).moved((0.08, 0, z)) for z in (-0.36, -0.25)
    ]
    metal = join([shaft, *teeth]).tinted(KEY_COLOURS[index][:3], glow=0.12)
    return join(
        [metal, emblem(index, 0.14).moved((0, 0, 0.17 if KEY_CORNERS[index] == 3 else 0.23))]
    )


def apple() -> Mesh:
    outline = [
        (0, -0.1),
        (0.06, -0.125),
        (0.115, -0.06),
        (0.135, 0.03),
        (0.105, 0.1),
        (0.05, 0.118),
        (0, 0.085),
    ]
    fruit = (
        shapes.lathe(outline, 12, PLAIN).tinted(rgb("#ffb62e"), glow=0.22).shaded(-0.12, 0.08, 0.7)
    )
    stalk = shapes.tube([(0, 0, 0.08), (0.005, 0, 0.14), (0.025, 0, 0.18)], 0.009, PLAIN)
    leaf = shapes.ball(1, PLAIN, 6).moved(scale=(0.06, 0.028, 0.008)).tipped(roll=0.5)
    return join(
        [
            fruit,
            stalk.tinted(rgb("#5a3c22")),
            leaf.moved((-0.055, 0, 0.16)).tinted(rgb("#6fae3a"), 0.2),
        ]
    )


def rosette(radius: float, points: int) -> Mesh:
    """A star inlaid in the paving."""
    disc = shapes.lathe([(radius + 0.03, 0), (radius, 0.02), (0, 0.02)], 20, STONE).tinted(0.8)
    tip, waist = radius * 0.92, radius * 0.3
    x, y = waist * math.sin(math.pi / points), waist * math.cos(math.pi / points)
    ray = shapes.facets([(0, 0, 0.03), (x, y, 0.024), (0, tip, 0.024), (-x, y, 0.024)], STONE)
    return join([disc, ray.tinted((1.2, 1.0, 0.62)).around(points)])
