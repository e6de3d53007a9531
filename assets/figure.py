"""The suite's one jointed figure, posed by inverse kinematics from its hips, hands and feet.

It stands on its node's origin facing +Y, and is 1.75 m tall. `assets.outfit` dresses it.
"""

import math
from typing import NamedTuple

from panda3d.core import BoundingSphere, LMatrix4f, LVector3f, PTA_LMatrix4f

from assets import nodes, outfit
from assets.mesh import Mesh
from assets.nodes import Node

STRIDE = 1.7  # m of travel in one cycle of `Stance.stride`, which is two steps

Point = tuple[float, float, float]


class Posture(NamedTuple):
    """Where the ends of the body are. Pairs are left, then right."""

    hips: Point
    lean: float  # rad forward
    twist: float  # rad anticlockwise, of the shoulders
    nod: float  # rad up, of the head
    wrists: tuple[Point, Point]
    ankles: tuple[Point, Point]
    bend: float = 0.0  # rad to the right, of the trunk
    pivot: float = 0.0  # rad anticlockwise, of the hips and feet
    head: tuple[float, float] | None = None  # rad anticlockwise, and tilted to the right
    flare: tuple[float, float] = (0.0, 0.0)  # 1 lifts an elbow out to the side


class Build(NamedTuple):
    """In metres. The mesh must be modelled to match."""

    shoulder: float = outfit.SHOULDER[0]
    arm: tuple[float, float] = outfit.ARM
    shrug: float = 0.0  # how far a shoulder goes after a hand that is out of reach
    elbows: Point = (0.5, -1.0, -0.4)  # the way that the right one points


_SLIGHT = Build()


class Stance(NamedTuple):
    """What the figure is doing. All but the angles run from 0 to 1."""

    stride: float = 0.0  # rad through the walking cycle
    speed: float = 0.0
    crouch: float = 0.0
    aim: float = 0.0  # rad up
    throw: float = 0.0  # winding up until 0.5, and letting go at about 0.65
    slump: float = 0.0  # sitting on the floor, beaten

    def posture(self) -> Posture:
        stride, speed, crouch, aim, throw, slump = self
        height = 0.9 - speed * (0.05 - 0.025 * math.cos(2 * stride))
        height += (0.42 - height) * crouch
        height += (0.14 - height) * slump
        lean = (0.16 * speed + 0.5 * crouch) * (1 - slump) + 0.3 * slump
        wrists, ankles = [], []
        for side in (-1, 1):
            swing, lift = (
                side * speed * (1 - slump) * wave(stride) for wave in (math.sin, math.cos)
            )
            reach = 0.4 * (1 - 0.5 * crouch) * swing + 0.72 * slump
            ankles.append((side * (0.11 + 0.16 * slump), reach, outfit.ANKLE + 0.2 * max(lift, 0)))
            ahead = 0.06 + 0.1 * speed + 0.3 * crouch + 0.25 * slump - 0.24 * swing
            wrists.append((side * 0.27, ahead, height + 0.02 + 0.16 * speed + 0.06 * slump))
        twist = 0.12 * speed * math.sin(stride)
        if 0 < throw < 1:
            keys = (wrists[1], (0.34, -0.2, height + 0.62), (0.32, -0.28, height + 0.74))
            path = (*keys, (0.16, 0.5, height + 0.55 + 0.3 * aim), wrists[1])
            index, share = divmod(throw * 4, 1)
            start, end = path[int(index)], path[int(index) + 1]
            x, y, z = (a + (b - a) * share for a, b in zip(start, end, strict=True))
            wrists[1] = (x, y, z)
            twist += 1.3 * y * math.sin(math.pi * throw)
        hips = (0.0, -0.14 * crouch, height)
        nod = aim * 0.7 - 0.6 * slump
        return Posture(hips, lean, twist, nod, (wrists[0], wrists[1]), (ankles[0], ankles[1]))


def middle_joint(
    root: LVector3f, target: LVector3f, upper: float, lower: float, bend: LVector3f
) -> tuple[LVector3f, LVector3f]:
    """The elbow or knee, bent toward `bend`, and the limb's end, as near `target` as it gets."""
    along = target - root
    span = min(max(along.length(), abs(upper - lower) + 1e-3), upper + lower - 1e-4)
    if not along.normalize():
        along = LVector3f(0, 0, -1)
    out = bend - along * along.dot(bend)
    if out.length() < 1e-3:
        out = along.cross(LVector3f(1, 0, 0) if abs(along.x) < 0.9 else LVector3f(0, 1, 0))
    near = (span * span + upper * upper - lower * lower) / (2 * span)
    aside = math.sqrt(max(0.0, upper * upper - near * near))
    return root + along * near + out.normalized() * aside, root + along * span


class Figure:
    """One draw call. Its parent's shader must be one for jointed meshes."""

    def __init__(self, parent: Node, mesh: Mesh, build: Build = _SLIGHT) -> None:
        self._build = build
        self.node = nodes.attach(parent, mesh)
        self.node.node().set_bounds(BoundingSphere((0, 0, 0.9), 1.25))
        self.node.node().set_final(True)
        self._bones = PTA_LMatrix4f.empty_array(outfit.BONES)
        self.node.set_shader_input("bones", self._bones)
        self.pose(Stance())

    def pose(self, pose: Stance | Posture) -> None:
        hips, lean, twist, nod, wrists, ankles, bend, pivot, head, flare = (
            pose.posture() if isinstance(pose, Stance) else pose
        )
        bones, base, build = self._bones, LVector3f(*hips), self._build
        bones[outfit.PELVIS] = pelvis = _frame(base, pivot)
        bones[outfit.TRUNK] = trunk = _frame(base, twist, -lean, bend)
        turn, tilt = head or (twist / 3, 0.0)
        neck = LVector3f(trunk.xform_point((0, 0, outfit.NECK)))
        bones[outfit.HEAD] = _frame(neck, turn, nod, tilt)
        out, back, down = build.elbows
        for index, side in enumerate((-1, 1)):
            shoulder = LVector3f(trunk.xform_point((side * build.shoulder, 0, outfit.SHOULDER[1])))
            if build.shrug:
                way = LVector3f(*wrists[index]) - shoulder
                short = way.length() - 0.98 * sum(build.arm)
                shoulder += way.normalized() * min(max(short, 0.0), build.shrug)
            elbow_out = LVector3f(side * (out + flare[index]), back, down * (1 - flare[index]))
            self._limb(outfit.ARMS[index], shoulder, wrists[index], build.arm, elbow_out)
            hip = LVector3f(pelvis.xform_point((side * outfit.HIP, 0, 0)))
            knee_out = LVector3f(pelvis.xform_vec((side * 0.15, 1, 0.4)))
            ankle = self._limb(outfit.LEGS[index], hip, ankles[index], outfit.LEG, knee_out)
            bones[outfit.FEET[index]] = _frame(ankle, pivot)

    def bone(self, index: int) -> LMatrix4f:
        """As last posed, in the axes of the node."""
        return LMatrix4f(self._bones[index])

    def _limb(
        self,
        bone: int,
        root: LVector3f,
        target: Point,
        lengths: tuple[float, float],
        bend: LVector3f,
    ) -> LVector3f:
        """Each of its two bones hangs down its own -Z from the joint above."""
        middle, end = middle_joint(root, LVector3f(*target), *lengths, bend)
        hinge = (middle - root).cross(end - middle).normalized()
        for index, (top, bottom) in enumerate(((root, middle), (middle, end))):
            up = (top - bottom).normalized()
            matrix = LMatrix4f.translate_mat(top)
            for row, axis in enumerate((hinge, up.cross(hinge), up)):
                matrix.set_row(row, axis)
            self._bones[bone + index] = matrix
        return end


def _frame(origin: LVector3f, yaw: float, pitch: float = 0.0, roll: float = 0.0) -> LMatrix4f:
    matrix = LMatrix4f.rotate_mat(math.degrees(yaw), (0, 0, 1))
    if pitch:
        matrix *= LMatrix4f.rotate_mat(math.degrees(pitch), (1, 0, 0))
    if roll:
        matrix *= LMatrix4f.rotate_mat(math.degrees(roll), (0, 1, 0))
    matrix.set_row(3, origin)
    return matrix
