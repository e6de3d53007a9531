"""Builds meshes: flat facets, smooth sheets, turned and moulded solids, tubes and foliage."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from assets.colour import Floats
from assets.mesh import NORMAL, POSITION, SWAY, TINT, Material, Mesh, build, unit

Profile = Sequence[tuple[float, float]]  # (radius or offset, height), from the bottom up

_UP = np.array([0.0, 0.0, 1.0])


def facets(quads: ArrayLike, material: Material) -> Mesh:
    """Flat quads, anticlockwise, textured by position so that courses line up between them."""
    corners = np.asarray(quads, float).reshape(-1, 4, 3)
    normals = unit(np.cross(corners[:, 2] - corners[:, 0], corners[:, 3] - corners[:, 1]))
    level = np.abs(normals[:, 2:]) > 0.999
    across = np.where(level, (1.0, 0.0, 0.0), unit(np.cross(_UP, normals)))
    axes = np.stack([across, np.cross(normals, across)], axis=-1)
    indices = np.arange(len(corners) * 4)
    normals = np.repeat(normals, 4, axis=0)
    return build(corners, normals, corners @ axes / material.tile, material.layer, indices)


def floor(x0: float, y0: float, x1: float, y1: float, material: Material, z: float = 0.0) -> Mesh:
    return facets([(x0, y0, z), (x1, y0, z), (x1, y1, z), (x0, y1, z)], material)


def sheet(points: Floats, material: Material, closed: bool = False) -> Mesh:
    """A smooth surface through rows of points. It faces the side from which rows run rightward.

    In a closed one each row ends where it began, and the texture meets itself there.
    """
    rows, columns = points.shape[:2]
    across, up = np.gradient(points, axis=1), np.gradient(points, axis=0)
    if closed:
        across[:, 0] = across[:, -1] = (across[:, 0] + across[:, -1]) / 2
    for pole, beside in ((0, 1), (-1, -2)):
        if np.abs(across[pole]).max() < 1e-9:
            across[pole] = across[beside]
    width = np.linalg.norm(np.diff(points, axis=1), axis=-1).sum(axis=1).max() / material.tile
    u = np.linspace(0, max(1, round(width)) if closed or width > 1 else width, columns)
    v = np.cumsum([0, *np.linalg.norm(np.diff(points, axis=0), axis=-1).mean(axis=1)])
    uv = np.stack(np.meshgrid(u, v / material.tile), axis=-1)
    quads = _grid_quads(np.arange(rows * columns).reshape(rows, columns))
    return build(points, unit(np.cross(across, up)), uv, material.layer, quads)


def lathe(profile: Profile, sides: int, material: Material) -> Mesh:
    """A smooth solid turned about Z."""
    return sheet(_turned_points(profile, sides), material, closed=True)


def prism(profile: Profile, sides: int, material: Material) -> Mesh:
    """A faceted solid about Z, with a face toward each axis and the radii measured to faces."""
    to_corner = 1 / math.cos(math.pi / sides)
    points = _turned_points([(r * to_corner, z) for r, z in profile], sides, math.pi / sides)
    return facets(_grid_quads(points), material)


def moulded(
    width: float,
    depth: float,
    profile: Profile,
    material: Material,
    chamfer: float = 0.0,
    lid: bool = True,
) -> Mesh:
    """A block whose sides stand out by the profile's offsets, with a flat top if it has a lid."""
    rings = []
    for offset, z in profile:
        x, y, c = width / 2 + offset, depth / 2 + offset, chamfer
        half = [(x, c - y), (x, y - c), (x - c, y), (c - x, y)]
        ring = [*half, *((-px, -py) for px, py in half), half[0]]
        rings.append([(px, py, z) for px, py in ring])
    points = np.array(rings, float)
    top = points[-1][np.array([(0, 1, 4, 5), (1, 2, 3, 4), (5, 6, 7, 0)])]
    quads = np.concatenate([_grid_quads(points).reshape(-1, 4, 3), top[: 3 * lid]])
    area = np.abs(np.cross(quads[:, 2] - quads[:, 0], quads[:, 3] - quads[:, 1])).sum(axis=1)
    return facets(quads[area > 1e-9], material)


def slab(size: Sequence[float], material: Material, bevel: float = 0.02) -> Mesh:
    """A bevelled box standing on the origin, closed below."""
    width, depth, height = size
    inset = -min(width, depth) / 2
    profile = [(inset, 0), (-bevel, 0), (0, bevel), (0, height - bevel), (-bevel, height)]
    return moulded(width, depth, profile, material)


def ball(
    radius: float, material: Material, sides: int = 10, lumps: float = 0.0, seed: int = 0
) -> Mesh:
    rings = np.linspace(-math.pi / 2, math.pi / 2, sides * 2 // 3 + 1)
    points = _turned_points([(math.cos(a), math.sin(a)) for a in rings], sides)
    waves = np.random.default_rng(seed).normal(0, 3.0, (3, 5))
    swell = 1 + lumps * np.sin(points @ waves + seed).mean(axis=-1, keepdims=True) * 2
    return sheet(points * swell * radius, material, closed=True)


def tube(
    path: ArrayLike | Sequence[ArrayLike], radius: ArrayLike, material: Material, sides: int = 5
) -> Mesh:
    """A round bar along a path, with one radius or one for each point."""
    points = np.asarray(path, float)
    along = unit(np.gradient(points, axis=0))
    least_along = np.eye(3)[np.abs(along).max(axis=0).argmin()]
    first = unit(np.cross(least_along, along))[:, None]
    second = np.cross(along[:, None], first)
    angles = np.linspace(0, math.tau, sides + 1)[None, :, None]
    ring = first * np.cos(angles) + second * np.sin(angles)
    radii = np.broadcast_to(np.asarray(radius, float), len(points))[:, None, None]
    return sheet(points[:, None] + ring * radii, material, closed=True)


def arc(radius: float, start: float = 0.0, end: float = math.tau, steps: int = 16) -> Floats:
    """A path round the origin in the upright XZ plane, from +X upward."""
    angles = np.linspace(start, end, steps + 1)
    return np.stack([radius * np.cos(angles), 0 * angles, radius * np.sin(angles)], axis=-1)


def cards(
    roots: Floats,
    up: Floats,
    side: Floats,
    normals: ArrayLike,
    layer: ArrayLike,
    sway: float,
    foot: float = 1.0,
) -> Mesh:
    """Cut-out pictures, each rising from its root along `up` and `side` wide.

    They are lit as if they faced along `normals`, and their tops move by `sway` m in the wind.
    `foot` narrows the bottom edge of a picture that has nothing in its lower corners.
    """
    count = len(roots)
    shape = np.array([(0.5 - foot / 2, 0), (0.5 + foot / 2, 0), (1, 1), (0, 1)])
    corners = roots[:, None] + side[:, None] * (shape[:, :1] - 0.5) + up[:, None] * shape[:, 1:]
    lit_as = np.repeat(np.broadcast_to(unit(normals), (count, 3)), 4, axis=0)
    layers = np.repeat(np.broadcast_to(layer, count), 4)
    uv = np.tile(shape * 0.98 + 0.01, (count, 1))
    mesh = build(corners, lit_as, uv, layers, np.arange(count * 4))
    mesh.vertices[:, SWAY] = np.tile(shape[:, 1], count) * sway
    return mesh


def sprigs(surface: Mesh, count: int, size: float, layer: int, chance: np.random.Generator) -> Mesh:
    """Cards that grow out of a surface and break up its outline."""
    corners = surface.vertices[
        surface.triangles[chance.integers(len(surface.triangles), size=count)]
    ]
    spots = np.einsum("ijk,ij->ik", corners, chance.dirichlet((1, 1, 1), count))
    normals = unit(spots[:, NORMAL])
    up = unit(normals + chance.normal(0, 0.45, (count, 3)) + 0.35 * _UP)
    side = unit(np.cross(up, chance.normal(0, 1, (count, 3))))
    sizes = size * chance.uniform(0.75, 1.25, (count, 1))
    mesh = cards(
        spots[:, POSITION] - up * sizes * 0.3,
        up * sizes,
        side * sizes,
        normals,
        layer,
        size / 14,
        foot=0.3,
    )
    return mesh.tinted(np.repeat(spots[:, TINT], 4, axis=0))


def _turned_points(profile: Profile, sides: int, start: float = 0.0) -> Floats:
    radii, heights = np.array(profile, float).T[..., None]
    angles = np.linspace(start, start + math.tau, sides + 1)
    return np.stack([radii * np.cos(angles), radii * np.sin(angles), heights + 0 * angles], axis=-1)


def _grid_quads(grid: NDArray[Any]) -> NDArray[Any]:
    return np.stack([grid[:-1, :-1], grid[:-1, 1:], grid[1:, 1:], grid[1:, :-1]], axis=2)
