"""Glows, beams, contact shadows and particles. The shader moves them, so they cost no Python."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike
from panda3d.core import LVecBase4f, PTA_LVecBase4f

from assets import nodes
from assets.colour import Colour
from assets.mesh import GLOW, SWAY, TINT, Mesh, build, unit
from assets.nodes import Node

_CORNERS = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)], float)


def _sprites(
    parent: Node,
    kind: str,
    at: ArrayLike,
    radius: ArrayLike,
    tint: ArrayLike,
    velocity: ArrayLike = 0,
) -> Node:
    points = np.asarray(at, float).reshape(-1, 3)
    count = len(points)

    def each_corner(values: ArrayLike, *width: int) -> np.typing.NDArray[np.float64]:
        return np.repeat(np.broadcast_to(np.asarray(values, float), (count, *width)), 4, axis=0)

    vertices = build(
        each_corner(points, 3),
        each_corner(velocity, 3),
        np.tile(_CORNERS, (count, 1)),
        each_corner(radius),
        np.zeros(0, int),
    ).vertices
    vertices[:, SWAY] = each_corner(np.random.default_rng(count).random(count))
    vertices[:, TINT.start : GLOW + 1] = each_corner(tint, 4)
    triangles = (np.arange(count)[:, None] * 4 + (0, 1, 2, 0, 2, 3)).reshape(-1, 3)
    node = nodes.attach(parent, Mesh(vertices, triangles.astype(np.uint32)))
    node.set_shader(nodes.shader("sprite", kind))
    node.set_shader_input("timing", LVecBase4f(0))
    nodes.see_through(node).set_two_sided(True)
    if kind in ("GLOW", "FLAT"):
        nodes.pad_bounds(node, float(np.max(radius)))
    else:
        nodes.never_cull(node)
    return node


def _light(colour: Colour) -> Colour:
    """Light adds to the picture and hides nothing. Its alpha is its strength."""
    red, green, blue, strength = colour
    return (red * strength, green * strength, blue * strength, 0.0)


def glow(parent: Node, at: ArrayLike, radius: float, colour: Colour) -> Node:
    return _sprites(parent, "GLOW", at, radius, _light(colour))


def beam(parent: Node, at: ArrayLike, radius: float, height: float, colour: Colour) -> Node:
    """It partly hides what is behind it, so that it keeps its colour against a bright sky."""
    tint = (*_light(colour)[:3], colour[3] * 0.75)
    return _sprites(parent, "BEAM", at, radius, tint, (0, 0, height))


def contact_shadow(parent: Node, at: ArrayLike, radius: float, strength: float = 0.5) -> Node:
    return _sprites(parent, "FLAT", np.add(at, (0, 0, 0.015)), radius, (0, 0, 0, strength))


class Particles:
    def __init__(self, node: Node, gravity: float, lifetime: float, box: float) -> None:
        self._node, self._constants = node, (gravity, lifetime, box)
        self._timing = PTA_LVecBase4f.empty_array(1)
        self._age = lifetime  # Spent, but drawn once: its shader is compiled before it is needed.
        node.set_shader_input("timing", self._timing)

    def update(self, dt: float) -> None:
        if self._node.is_hidden():
            return
        if 0 < self._constants[1] < self._age:
            self._node.hide()
        self._age += dt
        self._timing[0] = LVecBase4f(self._age, *self._constants)

    def fire(self, at: Sequence[float], colour: Colour = (1, 1, 1, 1)) -> None:
        self._age = 0.0
        self._node.set_pos(*at)
        self._node.set_color_scale(colour)
        self._node.show()


def burst(
    parent: Node, count: int, speed: float, radius: float, lifetime: float, gravity: float = 1.0
) -> Particles:
    """Sparks that fly from a point each time that they are fired."""
    chance = np.random.default_rng(count)
    velocity = unit(chance.normal(size=(count, 3))) * chance.uniform(0.3, 1, (count, 1)) * speed
    radii = radius * chance.uniform(0.5, 1.2, count)
    node = _sprites(parent, "BURST", np.zeros((count, 3)), radii, (1.6, 1.6, 1.6, 0.5), velocity)
    return Particles(node, gravity, lifetime, 0.0)


def motes(
    parent: Node,
    count: int,
    box: float,
    heights: tuple[float, float],
    radius: float,
    colour: Colour,
) -> Particles:
    """Specks that drift for ever in a box round whichever camera sees them."""
    chance = np.random.default_rng(count)
    at = chance.uniform((0, 0, heights[0]), (box, box, heights[1]), (count, 3))
    velocity = chance.normal((0.12, 0.05, 0), (0.08, 0.08, 0), (count, 3))
    radii = radius * chance.uniform(0.5, 1.3, count)
    return Particles(_sprites(parent, "MOTES", at, radii, _light(colour), velocity), 0.0, 0.0, box)
