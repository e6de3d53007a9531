"""Sets up the outdoor shader over a baked light plan, and changes the hour."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from panda3d.core import LVecBase3f, LVecBase4f, PTA_LVecBase3f, PTA_LVecBase4f

from assets import nodes, sky
from assets.colour import Floats, mix
from assets.nodes import Node

_Rgb = tuple[float, float, float]


class Daylight(NamedTuple):
    """Light is linear, and may exceed 1. The haze and the dome's tint are sRGB."""

    sun: _Rgb
    sky: _Rgb
    ground: _Rgb
    haze: _Rgb
    density: float  # of the haze, per metre
    dome: _Rgb = (1.0, 1.0, 1.0)


def _vector(values: Floats) -> LVecBase3f:
    return LVecBase3f(*values.tolist())


class Outdoors:
    """Opaque meshes go on `solid`, or `tall` if no shadow crosses them; foliage on `cut_out`."""

    def __init__(
        self,
        root: Node,
        surfaces: NDArray[np.uint8],
        plan: NDArray[np.uint8],
        bounds: tuple[float, float],
        sun: Floats,
        sky_picture: NDArray[np.uint8],
        high_quality: bool,
    ) -> None:
        self._dome, self.below_horizon = sky.hang(root, sky_picture)
        self._daylight = PTA_LVecBase4f.empty_array(4)
        self._sun_hue = PTA_LVecBase3f.empty_array(1)
        self._share: float | None = None
        self._sun = LVecBase3f()
        lit = root.attach_new_node("outdoors")
        lit.set_shader_inputs(
            materials=nodes.material_array(surfaces, high_quality),
            plan=nodes.texture(plan),
            plan_bounds=(bounds[0], 1 / (bounds[1] - bounds[0])),
            sun_direction=_vector(sun),
            sun_hue=self._sun_hue,
            daylight=self._daylight,
        )

        def group(name: str, order: str, low: list[str], high: list[str]) -> Node:
            node = lit.attach_new_node(name)
            node.set_shader(nodes.shader("outdoor", *(high if high_quality else low)))
            node.set_bin(order, 0)
            return node

        self.solid = group("solid", "near-first", [], ["RELIEF"])
        self.tall = group("tall", "opaque", ["BY_VERTEX"], ["RELIEF"])
        self.cut_out = group("cut-out", "cut-out", ["CUT_OUT", "BY_VERTEX"], ["CUT_OUT"])
        self.cut_out.set_two_sided(True)

    def update(self, seconds: float, early: Daylight, late: Daylight, share: float) -> None:
        if share != self._share:
            self._share = share
            sun, sky_light, ground, haze, density, dome = (
                mix(a, b, share)
                for a, b in zip(map(np.asarray, early), map(np.asarray, late), strict=True)
            )
            for index, colour in enumerate((sun, sky_light, ground, haze)):
                self._daylight[index] = LVecBase4f(_vector(colour), density.item())
            self._dome.set_color_scale(LVecBase4f(_vector(dome), 1))
            added = np.sqrt(1 + 0.7 * sun / sky_light) - 1
            self._sun_hue[0] = _vector(added / added[1])
            self._sun = _vector(sun)
        self._daylight[0] = LVecBase4f(self._sun, seconds)
