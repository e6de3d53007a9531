"""The gems that are still to be gathered, in two draw calls."""

import math
from collections.abc import Iterable, Sequence

import numpy as np

from assets import nodes, sprites
from assets.colour import Floats, faded, rgba
from assets.mesh import unit
from assets.nodes import Node
from input.pose import Vec3

COLOUR = rgba("#6ff0e0")

_COLUMNS = (("vertex", 3), ("corner", 3), ("facing", 3))
_SIDES = 7
_GLOW_TRIANGLES = np.array([(0, 1, 2), (0, 2, 3)], np.uint32)


def _cut() -> Floats:
    """The corners of a brilliant's triangles: pavilion, crown and table."""
    turns = np.arange(_SIDES) * math.tau / _SIDES

    def ring(radius: float, height: float, ahead: float) -> Floats:
        angles = turns + ahead * math.tau / _SIDES
        x, y = radius * np.cos(angles), radius * np.sin(angles)
        return np.column_stack([x, y, np.full(_SIDES, height)])

    girdle, next_girdle = ring(0.2, 0.05, 0), ring(0.2, 0.05, 1)
    table, next_table = ring(0.115, 0.16, 0.5), ring(0.115, 0.16, 1.5)
    bands = (
        (ring(0, -0.22, 0), next_girdle, girdle),
        (girdle, next_girdle, table),
        (table, next_girdle, next_table),
        (table, next_table, ring(0, 0.16, 0)),
    )
    return np.concatenate([np.stack(band, axis=1) for band in bands])


class Gems:
    def __init__(self, parent: Node, spots: Sequence[Vec3]) -> None:
        """`parent` gives the shader its `seconds`."""
        cut = _cut()
        vertices = np.zeros((len(spots), len(cut), 3, 9))
        vertices[..., :3], vertices[..., 3:6] = np.reshape(spots, (-1, 1, 1, 3)), cut
        vertices[..., 6:] = unit(np.cross(cut[:, 1] - cut[:, 0], cut[:, 2] - cut[:, 0]))[:, None]
        self._triangles = np.arange(vertices.size // 9, dtype=np.uint32).reshape(len(spots), -1)
        self._stones = nodes.geometry(parent, _COLUMNS, vertices.reshape(-1, 9), self._triangles)
        self._stones.set_shader(nodes.shader("bsp_gem"))
        nodes.never_cull(self._stones)
        self._glows = sprites.glow(parent, spots, 0.6, faded(COLOUR, 0.35))

    def keep(self, indices: Iterable[int]) -> None:
        kept = np.fromiter(indices, np.uint32)
        nodes.show_triangles(self._stones, self._triangles[kept].tobytes())
        nodes.show_triangles(self._glows, (kept[:, None, None] * 4 + _GLOW_TRIANGLES).tobytes())
