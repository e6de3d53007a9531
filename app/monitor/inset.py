"""The simulated performer, in a corner of the view and as in a mirror."""

import math

from panda3d.core import LMatrix4f, PTA_LMatrix4f, Quat

from assets import nodes, outfit, shapes
from assets.canvas import GLASS, MUTED, PAPER, Label, Rect, Sketch, regular
from assets.colour import faded, rgb
from assets.figure import Figure, Posture
from assets.mesh import SWAY, Material, Mesh, join
from assets.nodes import Node
from assets.outfit import Outfit, figure_mesh
from hardware.stopwatch import booked_apart
from input.pose import Vec3, add, composed, facing, rotated, scaled, sub, turned, yaw_pitch
from input.skeleton import ROOT, SIDES
from input.source import Jointed

_CARD = Rect(-190, 98, 168, 214)  # from the lower right corner
_UNITS = 92.0  # to a metre
_REFRESH_SECONDS = 1 / 30
_PLAIN = Material(0)


class Inset:
    def __init__(self, corner: Node, title: str) -> None:
        x, floor = _CARD.centre[0], _CARD.bottom + 16
        shadow = regular(0, 0, [1], 24) * (46, 8) + (x, floor)
        Sketch().box(_CARD, GLASS, 16).polygon(shadow, faded(PAPER, 0.14)).draw(corner)
        Label(corner, title, (x, _CARD.top - 16), 13, MUTED, "centre", bold=True)
        stage = corner.attach_new_node("performer")
        stage.set_pos(x, 0, floor)
        stage.set_scale(_UNITS)
        stage.set_shader(nodes.shader("gear", "INSET"))
        stage.set_depth_test(True)
        stage.set_depth_write(True)
        self._figure = Figure(stage, figure_mesh(Outfit(top="#58b9ff", hat="cap"), _PLAIN))
        cuff = nodes.attach(stage, _cuff())
        nodes.never_cull(cuff)
        self._cuff = PTA_LMatrix4f.empty_array(outfit.BONES)
        cuff.set_shader_input("bones", self._cuff)
        self._due = 0.0

    @booked_apart
    def update(self, dt: float, person: Jointed, cuffed: str | None) -> None:
        """`cuffed` is the side that wears the marker."""
        self._due -= dt
        if self._due > 0:
            return
        self._due, joints = _REFRESH_SECONDS, person.joints
        hips, top = joints[ROOT].position, joints["spine_shoulder"].position
        size = outfit.SHOULDER[1] / math.dist(hips, top)
        back = -yaw_pitch(joints[ROOT].orientation)[0]  # The figure always faces one way.

        def fitted(name: str) -> Vec3:
            x, y, z = joints[name].position
            return scaled(turned((x - hips[0], y - hips[1], z), back), size)

        left, right = (fitted(f"wrist_{side}") for side in SIDES)
        ankles = fitted("ankle_left"), fitted("ankle_right")
        _, ahead, up = turned(sub(top, hips), back)
        self._figure.pose(Posture(fitted(ROOT), math.atan2(ahead, up), 0, 0, (left, right), ankles))
        matrix = LMatrix4f.scale_mat(0)
        if cuffed:
            turn = composed(facing(back), joints[f"wrist_{cuffed}"].orientation)
            Quat(*turn).extract_to_matrix(matrix)
            matrix.set_row(3, add(fitted(f"wrist_{cuffed}"), rotated((0.0, 0.08, 0.0), turn)))
        self._cuff[0] = matrix


def _cuff() -> Mesh:
    card = shapes.slab((0.17, 0.12, 0.17), _PLAIN, 0.005).moved((0, 0, -0.085))
    ink = shapes.slab((0.12, 0.13, 0.12), _PLAIN, 0.002).moved((0, 0.004, -0.06))
    made = join([card.tinted(1.0, 0.6), ink.tinted(rgb("#22202c"))])
    made.vertices[:, SWAY] = 0
    return made
