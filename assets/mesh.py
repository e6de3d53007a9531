"""Triangle meshes as numpy arrays, which can be baked on any thread and cached."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from assets.colour import Floats

# The columns of a vertex.
POSITION, NORMAL, SWAY = slice(0, 3), slice(3, 6), 6
UV, LAYER, TINT, GLOW = slice(7, 9), 9, slice(10, 13), 13
COLUMNS = 14


@dataclass(frozen=True, slots=True)
class Material:
    layer: int  # of the scene's texture array
    tile: float = 1.0  # m that the texture covers


@dataclass(frozen=True, slots=True)
class Mesh:
    vertices: Floats
    triangles: NDArray[np.uint32]

    @property
    def positions(self) -> Floats:
        return self.vertices[:, POSITION]

    def moved(
        self, by: Sequence[float] = (0, 0, 0), yaw: float = 0.0, scale: ArrayLike = 1.0
    ) -> "Mesh":
        """Scaled, then turned about Z, then moved."""
        return self._mapped(_rotation(yaw, 0, 1) * np.asarray(scale, float), by)

    def tipped(self, pitch: float = 0.0, roll: float = 0.0) -> "Mesh":
        """Turned about X by `pitch`, then about Y by `roll`."""
        return self._mapped(_rotation(roll, 2, 0) @ _rotation(pitch, 1, 2), (0, 0, 0))

    def tinted(self, tint: ArrayLike, glow: float | None = None) -> "Mesh":
        """By a number, a colour or a colour for each vertex. What glows needs no light."""
        vertices = self.vertices.copy()
        vertices[:, TINT] *= np.asarray(tint, np.float32)
        if glow is not None:
            vertices[:, GLOW] = glow
        return Mesh(vertices, self.triangles)

    def shaded(self, low: float, high: float, darkest: float) -> "Mesh":
        """Darker toward the height `low`: occlusion, for a prop's underside or a wall's foot."""
        return self.tinted(np.interp(self.positions[:, 2], (low, high), (darkest, 1))[:, None])

    def on_bone(self, bone: int) -> "Mesh":
        """As a part of a jointed mesh, whose sway column names each vertex's bone."""
        vertices = self.vertices.copy()
        vertices[:, SWAY] = bone
        return Mesh(vertices, self.triangles)

    def around(self, count: int, start: float = 0.0) -> "Mesh":
        """Copies spaced evenly round Z."""
        return join(self.moved(yaw=start + math.tau * each / count) for each in range(count))

    def part(self, keep: NDArray[np.bool_ | np.int_]) -> "Mesh":
        """The triangles that `keep` marks or lists, with only the vertices that they use."""
        used, renumbered = np.unique(self.triangles[keep], return_inverse=True)
        return Mesh(self.vertices[used], renumbered.reshape(-1, 3).astype(np.uint32))

    def tiled(self, width: float, overlap: bool) -> Iterator[tuple[tuple[int, int], "Mesh"]]:
        """Shared out among squares. With `overlap`, a triangle goes to each that has a corner."""
        corners = self.positions[self.triangles, :2]
        middles = corners.mean(axis=1, keepdims=True)
        points = middles + (corners - middles) * (0.9 if overlap else 0.0)
        owners = np.repeat(np.arange(len(corners)), 3)
        rows = np.unique(np.c_[np.floor(points / width).reshape(-1, 2).astype(int), owners], axis=0)
        starts = np.flatnonzero(np.diff(rows[:, :2], axis=0).any(axis=1)) + 1
        for group in np.split(rows, starts) if len(rows) else ():
            yield (int(group[0, 0]), int(group[0, 1])), self.part(group[:, 2])

    def reaching(self, height: float) -> NDArray[np.bool_]:
        """Marks the triangles that rise above a height."""
        return np.asarray(self.positions[self.triangles, 2].max(axis=1, initial=-np.inf) > height)

    def scatter(self, per_square_metre: float, project: Floats) -> Floats:
        """Points spread evenly over the mesh as it is seen along the direction `project`."""
        a, b, c = (self.positions[self.triangles[:, corner]] for corner in range(3))
        seen = np.maximum(np.cross(b - a, c - a) @ project, 0) / 2
        owner = np.repeat(np.arange(len(a)), np.ceil(seen * per_square_metre).astype(int))
        # A low-discrepancy sequence covers a triangle with far fewer points than chance does.
        u, v = (np.arange(len(owner))[:, None] * (0.7548776662, 0.5698402910) % 1).T
        u, v = np.where(u + v > 1, (1 - u, 1 - v), (u, v)).astype(np.float32)[..., None]
        points: Floats = a[owner] + (b - a)[owner] * u + (c - a)[owner] * v
        return points

    def _mapped(self, matrix: Floats, offset: Sequence[float]) -> "Mesh":
        vertices = self.vertices.copy()
        vertices[:, POSITION] = self.positions @ matrix.T + offset
        vertices[:, NORMAL] = unit(self.vertices[:, NORMAL] @ np.linalg.inv(matrix))
        return Mesh(vertices, self.triangles)


def unit(vectors: ArrayLike) -> Floats:
    array = np.asarray(vectors, float)
    scaled: Floats = array / np.maximum(np.linalg.norm(array, axis=-1, keepdims=True), 1e-12)
    return scaled


def build(
    positions: Floats, normals: Floats, uv: Floats, layer: ArrayLike, quads: NDArray[np.int_]
) -> Mesh:
    """`quads` holds four indices each, anticlockwise."""
    vertices = np.zeros((positions.size // 3, COLUMNS), np.float32)
    vertices[:, POSITION], vertices[:, NORMAL] = positions.reshape(-1, 3), normals.reshape(-1, 3)
    vertices[:, UV], vertices[:, LAYER], vertices[:, TINT] = uv.reshape(-1, 2), layer, 1.0
    triangles = quads.reshape(-1, 4)[:, (0, 1, 2, 0, 2, 3)].reshape(-1, 3)
    a, b, c = (vertices[triangles[:, corner], POSITION] for corner in range(3))
    has_area = np.abs(np.cross(b - a, c - a)).sum(axis=1) > 1e-9
    return Mesh(vertices, triangles[has_area].astype(np.uint32))


def join(meshes: Iterable[Mesh]) -> Mesh:
    parts = [*meshes] or [Mesh(np.zeros((0, COLUMNS), np.float32), np.zeros((0, 3), np.uint32))]
    starts = np.cumsum([0] + [len(part.vertices) for part in parts[:-1]], dtype=np.uint32)
    return Mesh(
        np.concatenate([part.vertices for part in parts]),
        np.concatenate([part.triangles + start for part, start in zip(parts, starts, strict=True)]),
    )


def jointed(parts: dict[int, Mesh]) -> Mesh:
    """From the part on each bone."""
    return join(part.on_bone(bone) for bone, part in parts.items())


def pack(meshes: dict[str, Mesh], prefix: str) -> dict[str, NDArray[Any]]:
    """As a few named arrays, for the cache."""
    return {
        f"{prefix}.names": np.array(list(meshes)),
        f"{prefix}.sizes": np.array([(len(m.vertices), len(m.triangles)) for m in meshes.values()]),
        f"{prefix}.vertices": np.concatenate([mesh.vertices for mesh in meshes.values()]),
        f"{prefix}.triangles": np.concatenate([mesh.triangles for mesh in meshes.values()]),
    }


def unpack(arrays: dict[str, NDArray[Any]], prefix: str) -> dict[str, Mesh]:
    ends = np.cumsum(arrays[f"{prefix}.sizes"], axis=0)[:-1]
    vertices = np.split(arrays[f"{prefix}.vertices"], ends[:, 0])
    triangles = np.split(arrays[f"{prefix}.triangles"], ends[:, 1])
    return dict(
        zip(arrays[f"{prefix}.names"].tolist(), map(Mesh, vertices, triangles), strict=True)
    )


def _rotation(angle: float, first: int, second: int) -> Floats:
    matrix = np.eye(3)
    matrix[first, first] = matrix[second, second] = math.cos(angle)
    matrix[second, first], matrix[first, second] = math.sin(angle), -math.sin(angle)
    return matrix
