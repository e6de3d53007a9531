"""Sets up the indoor shader over baked light, with fog, flashes and a lantern."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from panda3d.core import (
    LVecBase3f,
    LVecBase4f,
    PTA_LVecBase3f,
    PTA_LVecBase4f,
    TransparencyAttrib,
)

from assets import nodes
from assets.cache import Arrays
from assets.lightmap import PROBE_SPACING
from assets.nodes import Node


class Indoors:
    """Meshes from `lit_meshes` go on `solid`, on `cut_out`, or on `glass`, which is blended by the
    surface's alpha and the node's alpha scale. Ordinary meshes go on `moving` and jointed figures
    on `figures`; both are lit by `light`. All light given here multiplies sRGB colours.
    """

    def __init__(
        self,
        root: Node,
        surfaces: NDArray[np.uint8],
        baked: Arrays,
        high_quality: bool,
        lantern: bool = False,
    ) -> None:
        self._probes, self._origin = baked["probes"], baked["probes.origin"].tolist()
        self._air = PTA_LVecBase4f.empty_array(4)
        self._lantern_at = PTA_LVecBase3f.empty_array(1)
        self.set_air((0, 0, 0), 0.0)
        self.set_lantern((0, 0, 0), (0, 1, 0), (0, 0, 0), 1.0)
        lit = root.attach_new_node("indoors")
        lit.set_shader_inputs(
            materials=nodes.material_array(surfaces, high_quality),
            lightmap=nodes.texture(baked["lightmap"]),
            air=self._air,
            lantern_at=self._lantern_at,
        )

        def group(name: str, order: str, *defines: str) -> Node:
            node = lit.attach_new_node(name)
            node.set_shader(nodes.shader("indoor", *defines, *["LANTERN"] * lantern))
            node.set_bin(order, 0)
            return node

        self.solid = group("solid", "near-first")
        self.moving = group("moving", "opaque", "MOVING")
        self.figures = group("figures", "opaque", "MOVING", "JOINTED")
        self.cut_out = group("cut-out", "cut-out", "CUT_OUT")
        self.cut_out.set_two_sided(True)
        self.glass = group("glass", "transparent", "GLASS")
        self.glass.set_transparency(TransparencyAttrib.M_alpha)
        self.glass.set_depth_write(False)

    def set_air(
        self, fog: Sequence[float], density: float, flash: float | Sequence[float] = 0.0
    ) -> None:
        """Fog hides half of what is `1 / density` metres away. A flash adds to all light."""
        added = (flash,) * 3 if isinstance(flash, float | int) else flash
        self._air[0], self._air[1] = _vector(fog, density), _vector(added, 0)

    def set_lantern(
        self,
        position: Sequence[float],
        direction: Sequence[float],
        colour: Sequence[float],
        reach: float,
    ) -> None:
        """A soft cone with some spill all round. It casts no shadows."""
        self._lantern_at[0] = LVecBase3f(position[0], position[1], position[2])
        self._air[2], self._air[3] = _vector(colour, 1 / max(reach, 1e-3)), _vector(direction, 0)

    def light(self, node: Node, position: Sequence[float], blend: float = 1.0) -> None:
        """Light a moving thing as the baked light is there. With `blend` under 1 it eases there."""
        cell = tuple(
            min(max(round((at - low) / PROBE_SPACING), 0), size - 1)
            for at, low, size in zip(position, self._origin, self._probes.shape, strict=False)
        )
        old = node.get_color_scale()
        node.set_color_scale(old + (_vector(self._probes[cell].tolist(), old[3]) - old) * blend)


def _vector(first: Sequence[float], last: float) -> LVecBase4f:
    return LVecBase4f(first[0], first[1], first[2], last)
