"""Organic shapes: a skin is shrunk onto ellipsoids that melt into each other."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from assets import shapes
from assets.colour import Floats
from assets.mesh import NORMAL, Material, Mesh

_FAR = 0.45  # m from the spine at which the skin starts
_STEPS = 26
_CREASE = 0.022  # m over which a hollow is darkened


class Blob(NamedTuple):
    at: tuple[float, float, float]
    radii: tuple[float, float, float]


def paired(at: tuple[float, float, float], radii: tuple[float, float, float]) -> list[Blob]:
    """One blob, and its mirror image across X."""
    return [Blob(at, radii), Blob((-at[0], at[1], at[2]), radii)]


def _distance(points: Floats, blobs: Sequence[Blob], melt: float) -> Floats:
    centres, radii = np.array(blobs, np.float32).transpose(1, 0, 2)
    offsets = (points[..., None, :] - centres) / radii
    inner, slope = (np.sqrt((each * each).sum(axis=-1)) for each in (offsets, offsets / radii))
    distances = inner * (inner - 1) / np.maximum(slope, 1e-6)
    nearest = distances.min(axis=-1)
    blended: Floats = nearest - melt * np.log(
        np.exp((nearest[..., None] - distances) / melt).sum(axis=-1)
    )
    return blended


def sculpted(
    blobs: Sequence[Blob],
    spine: tuple[float, float],
    grid: tuple[int, int],
    melt: float = 0.005,
    front: float = 0.0,
) -> Mesh:
    """The skin must be in sight all over from the spine, a stretch of the Z axis inside it.

    `grid` is rows and columns, `melt` is the metres over which blobs blend, and `front` from 0 to
    0.8 crowds the columns toward +Y. Creases are tinted darker.
    """
    (low, high), (rows, columns) = spine, grid
    girth = max(radii[0] for _, radii in blobs)
    along = np.linspace(low - girth * math.pi / 2, high + girth * math.pi / 2, rows)[:, None]
    heights = np.clip(along, low, high)
    rise, even = (along - heights) / girth, np.linspace(-math.pi, math.pi, columns + 1)
    turn = math.pi / 2 + even - front * np.sin(even)
    level = np.where(np.abs(rise) > math.pi / 2 - 1e-6, 0.0, np.cos(rise))
    ways = np.stack([level * np.cos(turn), level * np.sin(turn), np.sin(rise) + 0 * turn], axis=-1)
    origins = (heights[..., None] * (0, 0, 1)).astype(np.float32)
    ways, reach = ways.astype(np.float32), np.full((rows, columns + 1, 1), _FAR, np.float32)
    for _ in range(_STEPS):
        reach = np.maximum(reach - _distance(origins + ways * reach, blobs, melt)[..., None], 1e-3)
    mesh = shapes.sheet(origins + ways * reach, Material(0), closed=True)
    beside = mesh.positions + mesh.vertices[:, NORMAL] * _CREASE
    openness = np.clip(_distance(beside, blobs, melt) / _CREASE, 0, 1)[:, None]
    return mesh.tinted(1 - (1 - openness) * (1.0, 1.35, 1.45) * 0.62)
