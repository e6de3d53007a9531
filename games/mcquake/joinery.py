"""The few cheap shapes that the cafeteria is put together from. Fronts face south."""

from collections.abc import Sequence

import numpy as np

from assets import shapes
from assets.colour import rgb
from assets.mesh import UV, Material, Mesh
from games.mcquake.materials import PLAIN

Corner = Sequence[float]

SIDES = "nesw"
# The corners of each face, anticlockwise, as bits that choose the high X (1), Y (2) and Z (4).
_FACES = {
    "s": (0, 1, 5, 4),
    "e": (1, 3, 7, 5),
    "n": (3, 2, 6, 7),
    "w": (2, 0, 4, 6),
    "t": (4, 5, 7, 6),
    "b": (2, 3, 1, 0),
}


def box(
    low: Corner,
    high: Corner,
    material: Material = PLAIN,
    colour: str = "#ffffff",
    faces: str = SIDES + "t",
) -> Mesh:
    """With only the faces named: `n`, `e`, `s`, `w`, `t` for the top and `b` for the bottom."""
    corners = np.where(np.arange(8)[:, None] >> np.arange(3) & 1, high, low)
    return shapes.facets(corners[[_FACES[face] for face in faces]], material).tinted(rgb(colour))


def block(
    width: float,
    depth: float,
    bottom: float,
    top: float,
    material: Material = PLAIN,
    colour: str = "#ffffff",
    faces: str = SIDES + "t",
) -> Mesh:
    """A box about the Z axis."""
    low, high = (-width / 2, -depth / 2, bottom), (width / 2, depth / 2, top)
    return box(low, high, material, colour, faces)


def turned(colour: str, sides: int, *profile: tuple[float, float]) -> Mesh:
    return shapes.lathe(profile, sides, PLAIN).tinted(rgb(colour))


def bar(path: Sequence[Corner], radius: float, colour: str, sides: int = 3) -> Mesh:
    return shapes.tube(path, radius, PLAIN, sides).tinted(rgb(colour))


def blob(colour: str, at: Corner, size: Corner, sides: int = 6) -> Mesh:
    return shapes.ball(1, PLAIN, sides).moved(at, scale=size).tinted(rgb(colour))


def both_sides(quads: Sequence[Sequence[Corner]], colour: str) -> Mesh:
    return shapes.facets([*quads, *(quad[::-1] for quad in quads)], PLAIN).tinted(rgb(colour))


def picture(
    width: float, height: float, layer: int, rows: tuple[float, float] = (0.0, 1.0)
) -> Mesh:
    """Upright about the origin, showing the whole width of a layer between two heights in it."""
    mesh = block(width, 0.0, -height / 2, height / 2, Material(layer), faces="s")
    mesh.vertices[:, UV] = ((0.002, rows[0]), (0.998, rows[0]), (0.998, rows[1]), (0.002, rows[1]))
    return mesh
