"""A workbench on which furniture is put together from boxes, turned parts, rods and cloth."""

import math
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import ArrayLike

from assets import shapes
from assets.colour import Floats, rgb
from assets.mesh import LAYER, UV, Mesh, join
from assets.shapes import Profile
from games.haunted_house.materials import BRASS, FLAME, LINEN, PICTURES, PLAIN, WAX, Finish

Point = Sequence[float]

_CUBE = np.array([(x, y, z) for z in (0, 1) for y in (-0.5, 0.5) for x in (-0.5, 0.5)])
_FACES = np.array(
    [(0, 1, 5, 4), (1, 3, 7, 5), (3, 2, 6, 7), (2, 0, 4, 6), (4, 5, 7, 6), (2, 3, 1, 0)]
)
_SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
_LEG = ((0.5, 0), (0.7, 0.08), (0.55, 0.14), (1.1, 0.62), (0.6, 0.72), (1, 0.8), (1, 1))


def upright(x0: float, x1: float, z0: float, z1: float, y: float = 0.0) -> list[Point]:
    """A quad that faces +Y, from its bottom left as it is seen."""
    return [(x1, y, z0), (x0, y, z0), (x0, y, z1), (x1, y, z1)]


class Model:
    """Each part stands on the point `at`, unless it is a ball."""

    def __init__(self) -> None:
        self._parts: list[Mesh] = []
        self.flames: list[Point] = []

    @property
    def mesh(self) -> Mesh:
        return join(self._parts)

    def add(self, part: Mesh, finish: Finish | None = None, at: Point = (0, 0, 0)) -> None:
        if finish:
            part = part.tinted(rgb(finish.colour), finish.glow)
        self._parts.append(part.moved(at) if any(at) else part)

    def include(self, other: "Model", at: Point = (0, 0, 0), yaw: float = 0.0) -> None:
        self._parts.append(other.mesh.moved(at, yaw))
        cos, sin = math.cos(yaw), math.sin(yaw)
        for x, y, z in other.flames:
            self.flames.append((at[0] + x * cos - y * sin, at[1] + x * sin + y * cos, at[2] + z))

    def quads(self, quads: ArrayLike | Sequence[Sequence[Point]], finish: Finish) -> None:
        self.add(shapes.facets(np.asarray(quads), finish.material), finish)

    def box(self, size: Point, at: Point, finish: Finish, bevel: float = 0.0) -> None:
        if bevel:
            self.add(shapes.slab(size, finish.material, bevel), finish, at)
        else:
            self.quads((_CUBE * size + at)[_FACES], finish)

    def moulding(
        self, width: float, depth: float, profile: Profile, at: Point, finish: Finish
    ) -> None:
        self.add(shapes.moulded(width, depth, profile, finish.material), finish, at)

    def turned(self, profile: Profile, at: Point, finish: Finish, sides: int = 8) -> None:
        self.add(shapes.lathe(profile, sides, finish.material), finish, at)

    def leg(self, radius: float, height: float, at: Point, finish: Finish, sides: int = 6) -> None:
        self.turned([(r * radius, z * height) for r, z in _LEG], at, finish, sides)

    def ball(self, radii: float | Point, at: Point, finish: Finish, sides: int = 8) -> None:
        self.add(shapes.ball(1.0, finish.material, sides).moved(scale=radii), finish, at)

    def rod(
        self, path: Floats | Sequence[Point], radius: ArrayLike, finish: Finish, sides: int = 5
    ) -> None:
        self.add(shapes.tube(np.asarray(path), radius, finish.material, sides), finish)

    def disc(self, profile: Profile, at: Point, finish: Finish, sides: int = 10) -> None:
        """Turned about Y, with the profile's heights toward the front."""
        self.add(shapes.lathe(profile, sides, finish.material).tipped(-math.pi / 2), finish, at)

    def cushion(self, size: Point, at: Point, finish: Finish) -> None:
        """A plump box, round its middle."""
        rings, turns = np.linspace(-1, 1, 7)[:, None] * math.pi / 2, np.linspace(0, math.tau, 13)
        x, y, z = np.cos(rings) * np.cos(turns), np.cos(rings) * np.sin(turns), np.sin(rings)
        sphere = np.stack([x, y, z + 0 * x], axis=-1).round(9)
        points = np.sign(sphere) * np.abs(sphere) ** 0.4 * size / 2
        self.add(shapes.sheet(points, finish.material, closed=True), finish, at)

    def panel(self, width: float, height: float, at: Point, finish: Finish) -> None:
        """A raised field with a groove round it, facing the front, round its middle."""
        groove = shapes.moulded(
            width, height, [(0, 0.008), (-0.018, 0.002)], finish.material, lid=False
        )
        field = shapes.moulded(width, height, [(-0.018, 0.002), (-0.05, 0.016)], finish.material)
        self.add(join([groove.tinted(0.45), field]).tipped(-math.pi / 2), finish, at)

    def decal(
        self, quad: Sequence[Point], layer: int, corner: Point = (0, 0), size: Point = (1, 1)
    ) -> None:
        """Part of a layer, stretched over a quad."""
        part = shapes.facets(np.asarray(quad), PLAIN)
        part.vertices[:, UV], part.vertices[:, LAYER] = _SQUARE * size + corner, layer
        self.add(part)

    def picture(self, index: int, width: float, height: float, at: Point) -> None:
        x, y, z = at
        corner = (index % 2 / 2 + 0.01, index // 2 % 2 / 2 + 0.01)
        quad = upright(x - width / 2, x + width / 2, z - height / 2, z + height / 2, y)
        self.decal(quad, PICTURES + index // 4, corner, (0.48, 0.48))

    def flame(self, at: Point, size: float = 1.0, finish: Finish = FLAME) -> None:
        tongue = [
            (0, 0),
            (0.013 * size, 0.016 * size),
            (0.008 * size, 0.04 * size),
            (0, 0.07 * size),
        ]
        self.turned(tongue, at, finish, 5)
        self.flames.append((at[0], at[1], at[2] + 0.03 * size))

    def candle(self, at: Point, height: float = 0.16) -> None:
        self.turned([(0.008, -0.03), (0.045, 0), (0, 0.002)], at, BRASS, 6)
        self.turned([(0.016, 0), (0.014, height), (0, height)], at, WAX._replace(glow=0.45), 5)
        self.flame((at[0], at[1], at[2] + height))

    def drape(
        self,
        width: float,
        depth: float,
        height: Callable[[Floats, Floats], Floats],
        hem: float = 0.0,
        finish: Finish = LINEN,
        squareness: float = 0.4,
    ) -> None:
        """Cloth over a shape whose height is given for X and Y from -1 to 1. It falls in folds."""
        turns = np.linspace(0, math.tau, 57)
        x, y = (
            np.sign(a) * np.abs(a) ** squareness
            for a in np.round([np.cos(turns), np.sin(turns)], 9)
        )
        folds = np.sin(turns * 14 + 1.8 * np.sin(turns * 3)) * (0.7 + 0.3 * np.sin(turns * 5))
        rows, shades = [], []
        for fallen in (1.0, 0.6, 0.25, 0.06):
            out = math.sqrt(fallen) * (0.035 + 0.04 * folds)
            z = hem + (height(x, y) - hem) * (1 - fallen)
            rows.append(np.stack([x * (width / 2 + out), y * (depth / 2 + out), z], axis=-1))
            shades.append(0.88 + 0.17 * folds * math.sqrt(fallen))
        for share in (0.95, 0.8, 0.62, 0.42, 0.2, 0.0):
            z = height(x * share, y * share) + 0.008 * folds * share
            rows.append(np.stack([x * share * width / 2, y * share * depth / 2, z], axis=-1))
            shades.append(0.97 + 0.04 * folds * share)
        cloth = shapes.sheet(np.array(rows), finish.material, closed=True)
        self.add(cloth.tinted(np.reshape(shades, (-1, 1))), finish)

    def curtain(self, x0: float, x1: float, z0: float, z1: float, y: float, finish: Finish) -> None:
        """It hangs from between two X, and is tied back toward the first."""
        across = np.linspace(0, 1, 17) if x1 < x0 else np.linspace(1, 0, 17)
        folds = np.sin(across * math.tau * 4)
        gathers = ((0, 0.6), (0.25, 0.5), (0.36, 0.36), (0.5, 0.66), (0.72, 0.92), (1, 1))
        rows = [
            np.stack(
                [
                    x0 + (x1 - x0) * across * wide,
                    y + 0.035 * folds,
                    0 * folds + z0 + (z1 - z0) * up,
                ],
                axis=-1,
            )
            for up, wide in gathers
        ]
        shade = np.tile(0.8 + 0.25 * folds, len(rows))[:, None]
        self.add(shapes.sheet(np.array(rows), finish.material).tinted(shade), finish)


def corners(x: float, y: float) -> list[tuple[float, float]]:
    return [(-x, -y), (x, -y), (x, y), (-x, y)]
