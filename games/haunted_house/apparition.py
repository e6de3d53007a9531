"""The ghost as it is seen: a veiled figure that its shader sways, frays and gives a face."""

import math

import numpy as np
from panda3d.core import LVecBase4f, PTA_LVecBase4f

from assets import nodes, shapes, sprites
from assets.mesh import SWAY, Mesh, join
from assets.nodes import Node
from games.haunted_house.materials import PLAIN
from input.pose import Vec3

FACE_HEIGHT = 1.7  # m; the shader draws the face there

# Height, half width, half depth, how far forward, and the depth of the folds.
_GOWN = (
    (0.05, 0.46, 0.5, -0.3, 0.16),
    (0.3, 0.42, 0.42, -0.18, 0.15),
    (0.6, 0.33, 0.31, -0.08, 0.13),
    (0.9, 0.22, 0.19, -0.02, 0.1),
    (1.1, 0.125, 0.1, 0.0, 0.04),
    (1.28, 0.165, 0.125, 0.02, 0.02),
    (1.42, 0.2, 0.1, 0.01, 0.0),
    (1.49, 0.12, 0.07, 0.01, 0.0),
    (1.53, 0.045, 0.045, 0.02, 0.0),
    (1.6, 0.04, 0.04, 0.03, 0.0),
)
_VEIL = (
    (0.75, 0.4, 0.3, -0.3, 0.16),
    (1.1, 0.33, 0.22, -0.16, 0.14),
    (1.42, 0.25, 0.16, -0.05, 0.1),
    (1.58, 0.15, 0.14, 0.0, 0.07),
    (1.74, 0.135, 0.145, 0.03, 0.03),
    (1.8, 0.118, 0.132, 0.04, 0.01),
    (1.85, 0.075, 0.09, 0.04, 0.0),
    (1.875, 0.001, 0.001, 0.04, 0.0),
)


def _robe(sections: tuple[tuple[float, ...], ...], gap: float) -> Mesh:
    """Open at the front by `gap` radians each way, as far up as the brow."""
    known = np.array(sections)
    steps = np.linspace(0, len(known) - 1, 2 * len(known) - 1)
    z, wide, deep, forward, fold = (
        np.interp(steps, range(len(known)), each)[:, None] for each in known.T
    )
    parted = gap * np.interp(z, (1.76, 1.85), (1, 0))
    turns = math.pi / 2 + parted + (math.tau - 2 * parted) * np.linspace(0, 1, 45)
    swell = 1 + fold * np.sin(turns * 11 + 2 * z)
    x, y = wide * swell * np.cos(turns), forward + deep * swell * np.sin(turns)
    return shapes.sheet(np.stack([x, y, z + 0 * x], axis=-1), PLAIN)


def _arm(side: int) -> Mesh:
    """Sway is how far each vertex is lifted when the ghost reaches out."""
    path = np.array([(0.16, 0, 1.43), (0.25, 0.05, 1.28), (0.29, 0.16, 1.14), (0.29, 0.34, 1.07)])
    parts = [shapes.tube(path * (side, 1, 1), (0.05, 0.045, 0.045, 0.075), PLAIN, 8)]
    parts.append(shapes.ball(1, PLAIN).moved((side * 0.29, 0.39, 1.08), scale=(0.04, 0.07, 0.018)))
    for spread in (-1.5, -0.5, 0.5, 1.5):
        finger = [
            (side * 0.29 + spread * out, y, z)
            for out, y, z in ((0.016, 0.42, 1.085), (0.028, 0.51, 1.085), (0.034, 0.58, 1.03))
        ]
        parts.append(shapes.tube(finger, (0.011, 0.009, 0.002), PLAIN, 4))
    arm = join(parts)
    arm.vertices[:, SWAY] = np.maximum(arm.positions[:, 1], 0)
    return arm


def figure() -> Mesh:
    """From the back to the front, since it is drawn in this order with no depth."""
    head = shapes.ball(1, PLAIN, 16).moved(scale=(0.098, 0.105, 0.14))
    head.vertices[:, 0] *= np.interp(head.positions[:, 2], (-0.14, 0), (0.75, 1))
    veil = _robe(_VEIL, 0.85).tinted(0.69)
    gown = _robe(_GOWN, 0.0)
    return join([veil, gown, _arm(-1), _arm(1), head.moved((0, 0.05, FACE_HEIGHT)).tinted(1.5)])


class Apparition:
    def __init__(self, root: Node, mesh: Mesh) -> None:
        self.node = root.attach_new_node("ghost")
        self._spirit = PTA_LVecBase4f.empty_array(1)
        body = nodes.attach(self.node, mesh)
        nodes.pad_bounds(body, 0.4)
        body.set_shader(nodes.shader("haunted_ghost"))
        body.set_shader_input("spirit", self._spirit)
        nodes.see_through(body).set_two_sided(True)
        self._halo = sprites.glow(self.node, (0, -0.1, 1.4), 0.85, (0.4, 0.8, 0.9, 0.3))

    def show(self, at: Vec3, yaw: float, seconds: float, anger: float, presence: float) -> None:
        """Anger and presence run from 0 to 1."""
        lift = 0.08 + 0.05 * math.sin(seconds * 1.4)
        self.node.set_pos_hpr((at[0], at[1], at[2] + lift), (math.degrees(yaw), 0, 0))
        self._spirit[0] = LVecBase4f(seconds, anger, presence, 0)
        self._halo.set_alpha_scale(presence)
