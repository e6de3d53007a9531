"""Models of what belongs to the player and to no game: controllers, and chains of capsules."""

import math
from collections.abc import Iterable, Sequence

import numpy as np
from panda3d.core import LVecBase4f, PTA_LVecBase4f

from assets import nodes, shapes
from assets.colour import rgb
from assets.mesh import LAYER, NORMAL, UV, Material, Mesh, join
from assets.nodes import Node

JOINTS = 26  # as in gear.vert
_PLAIN = Material(0)


def attach(parent: Node, mesh: Mesh) -> Node:
    node = nodes.attach(parent, mesh)
    node.set_shader(nodes.shader("gear"))
    return node


class Capsules:
    """Tapered capsules between joints, in one draw call. The shader puts them in place."""

    def __init__(self, parent: Node, bones: Iterable[tuple[int, int]], glow: float = 0.0) -> None:
        rises = (-math.pi / 2, -1.0, -0.5, -0.01, 0.01, 0.5, 1.0, math.pi / 2)
        ball = shapes.lathe([(math.cos(a), math.sin(a)) for a in rises], 10, _PLAIN)
        ball.vertices[:, NORMAL], ball.vertices[:, LAYER] = ball.positions, ball.positions[:, 2] > 0
        capsules = []
        for bone in bones:
            capsules.append(ball.tinted(1.0, glow))
            capsules[-1].vertices[:, UV] = bone
        self.node = nodes.attach(parent, join(capsules))
        self.node.set_shader(nodes.shader("gear", "CAPSULES"))
        self._joints = PTA_LVecBase4f.empty_array(JOINTS)
        self.node.set_shader_input("joints", self._joints)
        nodes.never_cull(self.node)
        self.node.hide()

    def show(self, points: Iterable[Sequence[float]], radii: Iterable[float]) -> None:
        for index, (point, radius) in enumerate(zip(points, radii, strict=False)):
            self._joints[index] = LVecBase4f(point[0], point[1], point[2], radius)
        self.node.show()


def controller() -> Mesh:
    """About OpenXR's grip pose: the handle runs along +Y, and the thumb rests on the +Z side."""
    pale, dark, gold = rgb("#f2ede4"), rgb("#2a3150"), rgb("#ffc55a")
    profile = [(0, -0.062), (0.011, -0.06), (0.016, -0.05), (0.019, 0), (0.018, 0.045), (0, 0.06)]
    handle = shapes.lathe(profile, 14, _PLAIN).tipped(-math.pi / 2).tinted(pale)
    bowl = [(0, -0.03), (0.02, -0.024), (0.032, -0.008), (0.034, 0), (0.032, 0.002)]
    cap = [(0.004, 0), (0.004, 0.009), (0.0095, 0.01), (0.0095, 0.013), (0, 0.012)]
    key = shapes.lathe([(0.0055, 0), (0.0055, 0.005), (0.004, 0.006), (0, 0.006)], 10, _PLAIN)
    top = join(
        [
            shapes.lathe(bowl, 20, _PLAIN).tinted(pale),
            shapes.lathe([(0.032, 0.002), (0.03, 0.003), (0, 0.003)], 20, _PLAIN).tinted(dark),
            shapes.lathe(cap, 12, _PLAIN).moved((0, 0.012, 0)).tinted(pale * 0.7),
            *(key.moved((x, -0.012, 0)).tinted(gold, 0.5) for x in (-0.01, 0.01)),
            shapes.ball(1, _PLAIN).moved((0, 0.027, -0.026), 0, (0.008, 0.007, 0.015)).tinted(gold),
        ]
    )
    return join([handle, top.tipped(-0.6).moved((0, 0.06, 0.012))])


def ring(radius: float, thickness: float) -> Mesh:
    """Lying on the floor, and glowing."""
    angles = np.linspace(0, math.tau, 9)
    profile = [(radius + thickness * math.cos(a), thickness * (1 + math.sin(a))) for a in angles]
    return shapes.lathe(profile, 32, _PLAIN).tinted(1.0, 0.7)


def cross(radius: float, thickness: float) -> Mesh:
    bar = shapes.tube([(-radius, 0, 0), (radius, 0, 0)], thickness, _PLAIN, 8)
    return join([bar.tipped(0, way * math.pi / 4) for way in (-1, 1)]).tinted(1.0, 0.7)
