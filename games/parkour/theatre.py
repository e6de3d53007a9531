"""The stage that the town stands on: boards, footlights, proscenium, curtains and scenery."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from assets import shapes
from assets.colour import Floats, gradient, rgb
from assets.mesh import Mesh, join
from games.parkour import toys
from games.parkour.materials import BOARDS, CREAM, GOLD, PAINT, VELVET, WALLS, WOOD
from games.parkour.toys import box, cut_out

FRONT = -10.0  # m: the stage's edge
WINGS = 12.0  # m of boards round the town
HEIGHT = 46.0  # m, of the proscenium's opening
_FOLD = 4.4  # m
_HILLS = tuple(map(rgb, ("#9fdcab", "#a9d3dd", "#c9bfee")))  # nearest first


class Mat(NamedTuple):
    """The edges of the felt that the town is built on."""

    west: float
    east: float
    south: float
    north: float

    @property
    def middle(self) -> float:
        return (self.west + self.east) / 2


def boards(mat: Mat) -> Mesh:
    west, east, north = mat.west - 3 * WINGS, mat.east + 3 * WINGS, mat.north + 3 * WINGS
    strips = (
        (west, FRONT, east, mat.south),
        (west, mat.south, mat.west, north),
        (mat.east, mat.south, east, north),
        (mat.west, mat.north, mat.east, north),
    )
    return join(shapes.floor(*strip, BOARDS) for strip in strips)


def footlight_spots(mat: Mat) -> list[tuple[float, float, float]]:
    return [(x, FRONT + 1.1, 0.55) for x in np.arange(mat.west, mat.east + 1, 8.0).tolist()]


def footlight() -> Mesh:
    """A bulb before a brass shell."""
    angles = np.linspace(0, math.pi, 15)
    reach = 1.25 + 0.1 * np.resize((1, -1), len(angles))
    shell = cut_out(np.c_[reach * np.cos(angles), reach * np.sin(angles)], GOLD * 0.8)
    bulb = toys.ball(0.36, (0, 0, 0.4), CREAM * 0.85, 6).tinted(1.0, 1.0)
    return join([shell.tipped(0.25).moved((0, -0.45, 0)).tinted(1.0, 0.4), bulb])


def surroundings(mat: Mat) -> Iterator[Mesh]:
    """In pieces, so that those behind the camera are not drawn."""
    half, depth = (mat.east - mat.west) / 2 + WINGS, mat.north + WINGS - FRONT
    for side in (-1, 1):
        x = mat.middle + side * half
        yield _pillar().moved((x + side * 2, FRONT - 1, 0))
        yield _drape(22, side).moved((x, FRONT + 2, 0))
        yield _drape(26, side).moved((x, FRONT + depth, 0))
        wing = _curtain(26, HEIGHT + 14).moved((x + side * 4, FRONT + 12, 0), math.pi / 2)
        yield join(
            [wing, _swags(depth).moved((x + side * 2, FRONT + depth / 2, HEIGHT), math.pi / 2)]
        )
        yield _hills(depth + 30, side).moved(
            (x - side * 7, FRONT + depth / 2 + 30, 0), -side * math.pi / 2
        )
        yield _cloth(depth + 10).moved(
            (x + side * 9, FRONT + depth / 2 + 22, 0), -side * math.pi / 2
        )
    for y in (FRONT, FRONT + depth - 2):
        yield _swags(2 * half + 8).moved((mat.middle, y, HEIGHT))
    yield box((2 * half + 8, 0.6, 0.25), (mat.middle, FRONT, 0), GOLD * 0.85)
    yield _hills(2 * half + 30, 2).moved((mat.middle, mat.north + 5, 0))
    yield from _hung(mat)


def _two_sided(mesh: Mesh) -> Mesh:
    return Mesh(mesh.vertices, np.concatenate([mesh.triangles, mesh.triangles[:, ::-1]]))


def _velvet(points: Floats, folds: Floats) -> Mesh:
    """It glows, so that it is as deep a red on either side."""
    shade = np.broadcast_to(0.56 + 0.17 * folds, points.shape[:2]).reshape(-1, 1)
    return _two_sided(shapes.sheet(points, PAINT).tinted(VELVET * shade, 1.0))


def _curtain(width: float, height: float) -> Mesh:
    x, z = np.meshgrid(np.arange(-width / 2, width / 2 + 0.1, _FOLD / 4), (0, height))
    folds = np.sin(x * math.tau / _FOLD)
    return _velvet(np.dstack([x, folds, z]), folds).shaded(0, height, 0.8)


def _drape(width: float, side: int) -> Mesh:
    """Gathered toward the wing on its side, and tied there."""
    share, z = np.meshgrid(np.linspace(0, 1, 29), np.linspace(0, HEIGHT + 8, 9))
    tie = z[2, 0]
    spread = (
        0.3
        + 0.7 * np.sqrt(np.clip((z - tie) / (HEIGHT - tie), 0, 1))
        + 0.012 * np.maximum(tie - z, 0)
    )
    folds = np.sin(share * 7 * math.tau)
    return _velvet(np.dstack([side * (3 - share * spread * (width + 3)), folds, z]), folds)


def _swags(width: float) -> Mesh:
    """A pelmet with a gold fringe, hanging from above the origin."""
    count = round(width / 20)
    along, row = np.meshgrid(np.linspace(0, count, count * 6 + 1), np.linspace(0, 1, 6))
    x, hem = (along / count - 0.5) * width, -7 * np.abs(np.sin(along * math.pi))
    folds = np.cos(row * 5 * math.pi) * 0.7
    cloth = _velvet(np.dstack([x, folds * 0.5, hem * (1 - row) + 14 * row]), folds)
    fringe = np.dstack([x[:2], 0 * x[:2], hem[:2] - np.array([[1.1], [0]])])
    return join([cloth, _two_sided(shapes.sheet(fringe, PAINT)).tinted(GOLD * 0.7, 1.0)])


def _pillar() -> Mesh:
    foot = [(1.2, 0), (1.2, 4), (0.5, 5), (0.5, 6), (0, 6.5)]
    head = [
        (0, HEIGHT - 8),
        (0.7, HEIGHT - 7),
        (0.7, HEIGHT - 6),
        (1.8, HEIGHT - 3),
        (1.8, HEIGHT + 14),
    ]
    shaft = shapes.moulded(6, 5, [foot[-1], head[0]], PAINT, 1, False).tinted(CREAM)
    ends = (shapes.moulded(6, 5, each, PAINT, 1).tinted(GOLD) for each in (foot, head))
    return join([shaft, *ends]).tinted(0.8, 0.4)


def _cloth(width: float) -> Mesh:
    """Painted sky, facing -Y. It hides the auditorium from those who look into the wings."""
    x, z = np.meshgrid((-width / 2, width / 2), (14, 22, 34, HEIGHT + 10))
    air = gradient(z.ravel(), (8, "#ffd9df"), (22, "#d4daf2"), (34, "#b0d5f8"), (60, "#86b4f0"))
    return shapes.sheet(np.dstack([x, 0 * x, z]), PAINT).tinted(air * 0.72, 1.0)


def _hills(width: float, seed: int) -> Mesh:
    """Three flats, one behind another, facing -Y."""
    flats = []
    for row, colour in enumerate(_HILLS):
        x = np.linspace(-width / 2, width / 2, round(width / 3.5))
        humps = np.abs(np.sin(x / (9 + 3 * row) + seed + row * 2)) * (
            1 + 0.3 * np.sin(x / 23 + seed)
        )
        ends = np.sqrt(np.clip((width / 2 - np.abs(x)) / 14, 0.1, 1))
        top = (4 + 6 * row + (6 + row) * humps) * ends
        for low, high, tint in (
            (max(6 * row - 3, 0) * (ends == 1), top - 0.6, colour),
            (top - 0.6, top, colour * 0.4 + 0.6),
        ):
            points = np.stack([np.c_[x, 0 * x + 6 * row, z] for z in (low, high)])
            flats.append(
                shapes.sheet(points, PAINT)
                .tinted(tint * 0.68, 1.0)
                .shaded(6 * row - 2, 6 * row + 12, 0.8)
            )
    return join(flats)


def _hung(mat: Mat) -> Iterator[Mesh]:
    """Clouds, stars and the sun, each on its ropes."""
    chance = np.random.default_rng(3)

    def roped(mesh: Mesh, *xs: float) -> Mesh:
        ropes = (toys.turned([(0.1, 1), (0.1, 70)], WOOD * 0.55, 3).moved((x, 0, 0)) for x in xs)
        return join([mesh, *ropes]).tinted(1.0, 1.0)

    disc = shapes.arc(1, steps=14)[:-1, ::2]
    puffs = ((-4.2, -0.3, 2.0), (-1.6, 0.9, 3.0), (1.9, 0.5, 2.6), (4.5, -0.5, 1.8))
    cloud = join(
        cut_out(np.maximum(disc * r + (x, z), (-99, -1.9)), CREAM * 0.74).moved((0, 0.1 * r, 0))
        for x, z, r in puffs
    )
    cloud = cloud.tinted(np.where(cloud.positions[:, 2:] < -1, WALLS[4] * 0.5 + 0.5, 1.0))
    sun = join(
        [toys.star(9, GOLD * (0.72, 0.62, 0.5), 0.4, 12, 0.68), cut_out(disc * 5.4, GOLD * 0.76, 1)]
    )
    yield roped(sun, 0).moved((mat.middle - 22, mat.north + 6, 31))
    for index, x in enumerate(np.linspace(mat.west, mat.east, 13).tolist()):
        y = mat.south + 12 + (index * 0.382 + 0.1) % 1 * (mat.north - mat.south - 8)
        yaw = math.pi / 2 if index in (0, 1, 11, 12) else chance.uniform(-0.9, 0.9)
        yield roped(cloud, -3, 3).moved((x, y, chance.uniform(22, 31)), yaw, 1.15)
        sparkle = roped(toys.star(1.8, GOLD * 0.76), 0)
        yield sparkle.moved(
            (x + 5, mat.north - y + mat.south + 8, chance.uniform(19, 30)), yaw + 0.5
        )
