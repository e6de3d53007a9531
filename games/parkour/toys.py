"""Small models and the shapes that they are made of. Each stands on the origin and faces +Y."""

import math
from collections.abc import Sequence

import numpy as np

from assets import shapes
from assets.colour import Floats
from assets.mesh import NORMAL, UV, Material, Mesh, join
from games.parkour.materials import (
    CORAL,
    CREAM,
    EMBLEM,
    GOLD,
    INK,
    LEAVES,
    PAINT,
    ROOFS,
    TEAL,
    WALLS,
    WOOD,
)

Chance = np.random.Generator


def pick(chance: Chance, colours: Sequence[Floats]) -> Floats:
    return colours[int(chance.integers(len(colours)))]


def turned(profile: shapes.Profile, colour: Floats, sides: int = 8, of: Material = PAINT) -> Mesh:
    return shapes.lathe(profile, sides, of).tinted(colour)


def ball(radius: float, at: Sequence[float], colour: Floats, sides: int = 6) -> Mesh:
    return shapes.ball(radius, PAINT, sides).moved(at).tinted(colour)


def box(size: Sequence[float], at: Sequence[float], colour: Floats, of: Material = PAINT) -> Mesh:
    """Standing on `at`, with sharp edges."""
    return shapes.moulded(size[0], size[1], [(0, 0), (0, size[2])], of).moved(at).tinted(colour)


def picture(width: float, height: float, of: Material) -> Mesh:
    """Upright, and showing the whole of its texture."""
    x = width / 2
    mesh = shapes.facets([(x, 0, 0), (-x, 0, 0), (-x, 0, height), (x, 0, height)], of)
    mesh.vertices[:, UV] = ((0.005, 0.005), (0.995, 0.005), (0.995, 0.995), (0.005, 0.995))
    return mesh


def cut_out(
    outline: Sequence[Sequence[float]] | Floats, colour: Floats, thick: float = 0.0
) -> Mesh:
    """An upright shape with two faces. Its outline of (x, z) is all in sight of its middle."""
    points = np.asarray(outline, float)
    if (
        points[:, 0] * np.roll(points[:, 1], -1) - np.roll(points[:, 0], -1) * points[:, 1]
    ).sum() < 0:
        points = points[::-1]
    near = np.insert(points, 1, -thick / 2, axis=1)
    far, after = near * (1, -1, 1), np.roll(near, -1, axis=0)
    middle = np.broadcast_to(near.mean(axis=0), near.shape)
    front = (
        np.stack([middle, near, after, after], axis=1)
        if len(near) > 4
        else near[None, (0, 1, 2, -1)]
    )
    quads = [front, (front * (1, -1, 1))[:, ::-1]]
    if thick:
        quads.append(np.stack([near, far, np.roll(far, -1, axis=0), after], axis=1))
    return shapes.facets(np.concatenate(quads), PAINT).tinted(colour)


def star(
    radius: float, colour: Floats, thick: float = 0.0, points: int = 5, waist: float = 0.5
) -> Mesh:
    angles = np.arange(2 * points) * math.pi / points
    reach = np.resize((radius, radius * waist), 2 * points)
    return cut_out(np.c_[reach * np.sin(angles), reach * np.cos(angles)], colour, thick)


def flag(height: float, colour: Floats) -> Mesh:
    pole = turned([(0.05, 0), (0.04, height)], CREAM, 4)
    return join([pole, cut_out([(0, height - 0.7), (1.2, height - 0.35), (0, height)], colour)])


def brick(size: float, colour: Floats) -> Mesh:
    """A cube with a star on each face."""
    side = picture(size, size, EMBLEM)
    top = side.moved((0, 0, -size / 2)).tipped(math.pi / 2).moved((0, 0, size))
    return join([side.moved((0, size / 2, 0)).around(4), top]).tinted(colour)


def tree(chance: Chance) -> tuple[Mesh, Mesh]:
    """Turned on a lathe, as it looks from near by and from afar."""
    leaf, size = pick(chance, LEAVES), chance.uniform(0.85, 1.25)
    if chance.random() < 0.45:
        tiers = [(1.3 - 0.3 * tier, 1.0 + 1.05 * tier) for tier in range(3)]
        cones = [[(0, z), (r, z), (0, z + 1.8)] for r, z in tiers]
        near = join(turned(cone, LEAVES[3], 8) for cone in cones).shaded(0.8, 4.2, 0.8)
        far = join(turned(cone[1:], LEAVES[3], 5) for cone in cones).shaded(0.8, 4.2, 0.8)
    else:
        near, far = (
            ball(1.3, (0, 0, 2.8), leaf, sides).shaded(1.5, 3.6, 0.78) for sides in (11, 6)
        )
    trunk = [(0.55, 0), (0.17, 0.2), (0.13, 1.9)]
    near, far = join([near, turned(trunk, WOOD, 6)]), join([far, turned(trunk[1:], WOOD, 3)])
    return near.moved(scale=size), far.moved(scale=size)


def bush(chance: Chance) -> Mesh:
    return ball(0.5, (0, 0, 0.3), pick(chance, LEAVES), 7).shaded(0, 0.7, 0.75)


def lamp() -> Mesh:
    post = turned([(0.2, 0), (0.09, 0.5), (0.06, 3.0), (0.2, 3.15)], TEAL * 0.8, 6)
    globe = ball(0.3, (0, 0, 3.4), GOLD * 0.25 + CREAM * 0.55, 8).tinted(1.0, 1.0)
    return join([post, globe, turned([(0.26, 3.6), (0, 3.9)], TEAL * 0.8, 6)])


def bricks(chance: Chance) -> Mesh:
    places = ((-1.15, 0, 0), (1.15, 0.2, 0), (0, 0.1, 2.0))
    return join(
        brick(2, pick(chance, ROOFS) * 1.08).moved(at, chance.normal(0, 0.22)) for at in places
    )


def spinning_top(chance: Chance) -> Mesh:
    rings = (
        (0, 0),
        (0.9, 0.9),
        (1.9, 1.7),
        (2.0, 2.1),
        (1.3, 2.7),
        (0.25, 3.0),
        (0.2, 4.0),
        (0, 4.1),
    )
    colours = (pick(chance, ROOFS), CREAM, GOLD)
    bands = (turned(rings[at : at + 2], colours[at % 3], 12) for at in range(len(rings) - 1))
    return join(bands).tipped(0.25)


def beach_ball(chance: Chance) -> Mesh:
    mesh = shapes.ball(1.8, PAINT, 12)
    x, y, _ = mesh.positions[mesh.triangles].mean(axis=1).T
    gore = (np.arctan2(y, x) // (math.pi / 3)).astype(int) % 6
    colours = (CORAL, CREAM, TEAL, CREAM, GOLD, CREAM)
    gores = join(mesh.part(gore == index).tinted(colour) for index, colour in enumerate(colours))
    return gores.tipped(chance.uniform(0.5, 1.1)).moved((0, 0, 1.75))


def duck() -> Mesh:
    yellow = GOLD * 0.5 + WALLS[1] * 0.55
    body = shapes.ball(1, PAINT, 9).moved((0, 0, 0.25), 0, (0.62, 0.85, 0.5)).tinted(yellow)
    beak = shapes.ball(1, PAINT, 6).moved((0, 0.85, 0.9), 0, (0.22, 0.25, 0.08)).tinted(ROOFS[5])
    eyes = (ball(0.06, (x, 0.76, 1.08), INK, 5) for x in (-0.2, 0.2))
    return join([body, ball(0.4, (0, 0.45, 0.95), yellow, 9), beak, *eyes])


def coin() -> Mesh:
    """About the origin, for a shader that brings its own light."""
    half = [(0, -0.02), (0.33, -0.02), (0.42, -0.06)]
    disc = shapes.prism([*half, *((r, -z) for r, z in reversed(half))], 12, PAINT)
    mark = star(0.27, GOLD * 0.4 + CREAM * 0.6).tinted(1.0, 0.7)
    mark = mark.part(mark.vertices[mark.triangles[:, 0], NORMAL][:, 1] > 0)
    gold = disc.tipped(math.pi / 2).tinted(GOLD * (1, 0.96, 0.62), 0.45)
    return join([gold, mark.moved((0, 0.035, 0)).around(2)])
