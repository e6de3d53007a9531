"""Hedges, trees and flowers. Each is a solid body and the cut-out leaves that soften it."""

import math
from typing import NamedTuple

import numpy as np

from assets import shapes
from assets.colour import Floats
from assets.mesh import UV, Material, Mesh, join, unit
from games.maze import materials
from games.maze.grounds import CELL, HEDGE_HEIGHT, POST, WALL

_UP = np.array([0.0, 0.0, 1.0])


class Piece(NamedTuple):
    body: Mesh
    leaves: Mesh = join(())
    frills: Mesh = join(())  # more leaves, for high quality

    def moved(self, by: tuple[float, ...], yaw: float = 0.0, scale: float = 1.0) -> "Piece":
        return Piece(
            *(part.moved(by, yaw, scale) if len(part.triangles) else part for part in self)
        )


def together(*pieces: Piece) -> Piece:
    return Piece(*map(join, zip(*pieces, strict=True)))


def hedge(seed: int) -> Piece:
    """One cell long, along X. Its ends are all alike, so that any two join up."""
    chance = np.random.default_rng(seed)
    half, top = WALL / 2, HEDGE_HEIGHT
    side = [(half - 0.1, 0), (half, 0.55), (half - 0.02, top - 0.95), (half - 0.06, top - 0.22)]
    side += [(half - 0.26, top)]
    section = [(-y, z) for y, z in side] + side[::-1]
    points = np.array(
        [[(x, y, z) for x in np.linspace(-CELL / 2, CELL / 2, 6)] for y, z in section]
    )
    points[1:-1, 1:-1] += chance.normal(0, (0.1, 0.04, 0.045), points[1:-1, 1:-1].shape)
    body = shapes.sheet(points, materials.HEDGE).shaded(0, 1.3, 0.72)
    body.vertices[:, UV.start] = body.positions[:, 0] / materials.HEDGE.tile
    crown = body.part(body.reaching(top - 0.12))
    leaves = shapes.sprigs(crown, 34, 0.34, materials.SPRIG, chance)
    # Its ends may lie inside stone piers, which leaves must not poke through.
    middle = body.part(np.abs(body.positions[body.triangles, 0]).max(axis=1) < CELL / 2 - 0.1)
    return Piece(body, leaves, shapes.sprigs(middle, 90, 0.3, materials.SPRIG, chance))


def topiary(seed: int) -> Piece:
    """A clipped pillar where hedges meet, with a ball or a cone on top."""
    chance = np.random.default_rng(seed)
    top, r = HEDGE_HEIGHT + 0.12, POST / 2 + 0.07
    column = shapes.lathe(
        [(r - 0.08, 0), (r, 0.6), (r, top - 0.3), (r - 0.2, top), (0, top + 0.03)],
        8,
        materials.HEDGE,
    ).shaded(0, 1.3, 0.72)
    if seed % 2:
        crown = shapes.ball(0.43, materials.HEDGE, 8, 0.03, seed).moved((0, 0, top + 0.36))
    else:
        cone = [(0.3, top), (0.46, top + 0.16), (0.26, top + 0.75), (0, top + 1.25)]
        crown = shapes.lathe(cone, 8, materials.HEDGE)
    body, leaves = join([column, crown]), shapes.sprigs(crown, 22, 0.22, materials.SPRIG, chance)
    return Piece(body, leaves, shapes.sprigs(body, 90, 0.27, materials.SPRIG, chance))


def tree(seed: int, height: float, spread: float, blossom: bool = False, clumps: int = 9) -> Piece:
    chance = np.random.default_rng(seed)
    surface, sprig = (
        (materials.BLOSSOM, materials.PETALS) if blossom else (materials.CANOPY, materials.SPRIG)
    )
    fork = np.array([*chance.normal(0, 0.15, 2), height * 0.42])
    girth = height * 0.042
    trunk = [(0, 0, 0), (0, 0, 0.5), fork * (1.5, -1, 0.5), fork]
    wood = [
        shapes.tube(
            trunk, np.array([1.6, 1.1, 0.9, 0.85]) * girth, materials.BARK, 8 if clumps > 4 else 5
        )
    ]
    crowns = []
    for index in range(clumps):
        way, out = index * 2.4, spread * math.sqrt(index / (clumps - 1)) * 0.72
        radius = spread * chance.uniform(0.42, 0.52)
        at = (out * math.cos(way), out * math.sin(way), height - radius - out**2 / spread * 1.1)
        crown = shapes.ball(radius, surface, 9 if clumps > 4 else 8, 0.1, seed + index).shaded(
            -radius, radius / 2, 0.68
        )
        crowns.append(crown.moved(at, way, (1, 1, 0.78)).tinted(chance.uniform(1.0, 1.2)))
        if index % 3 == 1:
            bough = [fork - (0, 0, 0.4), (fork + at) / 2 - (0, 0, 0.4), at]
            wood.append(shapes.tube(bough, np.array([0.7, 0.45, 0.25]) * girth, materials.BARK))
    canopy = join(crowns)
    leaves, frills = (
        shapes.sprigs(canopy, clumps * n, spread / 5, sprig, chance) for n in (14, 50)
    )
    return Piece(join([*wood, canopy]), leaves, frills)


def cypress(seed: int, height: float) -> Piece:
    chance, r = np.random.default_rng(seed), height * 0.085
    outline = ((0.1, 0), (0.14, 0.05), (0.75, 0.1), (1, 0.28), (0.9, 0.52), (0.52, 0.8), (0, 1))
    body = shapes.lathe(
        [(a * r, b * height) for a, b in outline], 8, Material(materials.HEDGE.layer, 3)
    )
    body = body.tinted((0.8, 0.9, 0.92))
    leaves, frills = (shapes.sprigs(body, n, r * 0.55, materials.SPRIG, chance) for n in (30, 160))
    return Piece(body, leaves, frills)


def border(seed: int, length: float, bloom: int) -> Mesh:
    """Grass and flowers along X, for the strip at the foot of a wall that stands toward +Y."""
    chance = np.random.default_rng(seed)
    tufts, flowers = round(length * 2.6), round(length * 1.5)
    roots = np.zeros((tufts + flowers, 3))
    roots[:tufts, 0] = chance.uniform(-length / 2, length / 2, tufts)
    roots[:tufts, 1] = chance.uniform(-0.42, -0.02, tufts)
    drift = chance.uniform(-0.3, 0.3) * length
    roots[tufts:, 0] = np.clip(chance.normal(drift, length / 6, flowers), -length / 2, length / 2)
    roots[tufts:, 1] = chance.uniform(-0.28, -0.08, flowers)
    heights = np.r_[chance.uniform(0.2, 0.34, tufts), chance.uniform(0.42, 0.68, flowers)]
    return standing(roots, heights, np.array([materials.TUFT] * tufts + [bloom] * flowers), chance)


def standing(
    roots: Floats, heights: Floats, layers: np.typing.ArrayLike, chance: np.random.Generator
) -> Mesh:
    """Upright plants, each two crossed cards."""
    turn = chance.uniform(0, math.pi, len(roots))
    up = unit(_UP + chance.normal(0, 0.08, roots.shape)) * heights[:, None]
    sides = (
        np.c_[np.cos(a), np.sin(a), 0 * a] * heights[:, None] for a in (turn, turn + math.pi / 2)
    )
    return join(
        shapes.cards(roots, up, side, _UP, layers, 0.03, foot=0.62).tinted(1.12) for side in sides
    )


def ivy(width: float, drop: float) -> Mesh:
    """Hangs from the origin on a face that looks along -Y."""
    up, side = np.array([[0, -0.02, -drop]]), np.array([[width, 0, 0]])
    return shapes.cards(np.zeros((1, 3)), up, side, (0, -1, 0.3), materials.IVY, 0.008)
