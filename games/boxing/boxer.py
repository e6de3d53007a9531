"""A whole boxer on show, posed by inverse kinematics from three points: the head and two gloves."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from panda3d.core import LMatrix4f, LVecBase4f, PTA_LVecBase4f

from assets import nodes, outfit, sprites
from assets.colour import Colour, faded, rgba
from assets.figure import Build, Figure, Posture
from assets.mesh import Mesh
from assets.nodes import Node
from games.boxing.fighter import EYES
from games.boxing.physique import ARM, HEAD_MIDDLE, SHOULDER, Look
from input.pose import ZERO, Vec3, add, clamp, lerp, level_distance, scaled, sub, turned
from input.skeleton import SIDES

SPINE = outfit.NECK + HEAD_MIDDLE  # m from the hips to the middle of the head
STRAYED, STEP_SECONDS, STEP_LIFT = 0.11, 0.15, 0.05  # m, s and m
FALL_SECONDS, RISE_SECONDS = 0.65, 1.1
_FEET = ((-0.17, 0.14, 0.0), (0.19, -0.24, 0.0))
_SPRAWLED = ((-0.62, -0.04, 1.62), (0.66, -0.04, 1.2))
_RAISED = ((-0.36, 0.08, 1.93), (0.36, 0.08, 1.93))
_NO_FLASH = (1.0, 1.0, 1.0, 0.0)


class Expression(NamedTuple):
    frown: float = 0.6  # from -1, which is worried
    eyes: float = 0.8  # open
    mouth: float = 0.0  # open
    smile: float = -0.2
    gaze: float = 0.0  # across
    bruised: float = 0.0


class Boxer:
    def __init__(self, parent: Node, meshes: dict[str, Mesh], look: Look) -> None:
        self._root = parent.attach_new_node("boxer")
        build = Build(SHOULDER * look.breadth, ARM, 0.14, (0.3, -0.25, -1.0))
        self._figure = Figure(self._root, meshes["forearms"], build)
        figure, self._pads = self._figure.node, look.pads
        figure.set_shader(nodes.shader("boxing_figure"))
        self._trunk = nodes.attach(figure, meshes["body"])
        self._arms = [nodes.attach(figure, meshes[f"arm {bone}"]) for bone in outfit.ARMS]
        head = nodes.attach(self._trunk, meshes["head"])
        head.set_shader(nodes.shader("boxing_figure", "FACE"))
        self._face = PTA_LVecBase4f.empty_array(5)
        self._face[2] = LVecBase4f(*rgba(look.hair, look.brows))
        self._face[3] = LVecBase4f(*rgba(look.eyes))
        self._face[4] = LVecBase4f(*rgba(look.lips, look.stubble))
        self._lashes = look.lashes
        head.set_shader_input("face", self._face)
        self._gloves = [nodes.attach(self._root, meshes[side]) for side in SIDES]
        self._flashes = [PTA_LVecBase4f.empty_array(1) for _ in range(3)]
        for node, flash in zip((*self._gloves, figure), self._flashes, strict=True):
            node.set_shader_input("flash", flash)
        for glove in self._gloves:
            glove.set_shader(nodes.shader("boxing_figure", "RIGID"))
        self._shadow = sprites.contact_shadow(parent, ZERO, 0.75, 0.62)
        self._feet: list[Vec3] = []  # in the world
        self._step: tuple[int, float] | None = None  # the foot, and how far it has got
        self._expression = Expression()
        self.fallen = self.cheering = 0.0
        self.express(1.0, self._expression)

    def inhabit(self, inside: bool, reaching: Sequence[bool]) -> None:
        """From inside, one sees the forearms, and the whole of an arm that is reaching out."""
        for part, seen in zip((self._trunk, *self._arms), (False, *reaching), strict=True):
            (part.hide if inside and not seen else part.show)(nodes.EYES)

    def light(self, part: int, colour: Colour = _NO_FLASH, strength: float = 0.0) -> None:
        """The parts are the left glove, the right one and the body."""
        self._flashes[part][0] = LVecBase4f(*faded(colour, strength))

    def express(self, dt: float, wanted: Expression, blink: bool = False) -> None:
        share = min(1.0, 18 * dt)
        now = Expression(
            *(a + (b - a) * share for a, b in zip(self._expression, wanted, strict=True))
        )
        self._expression = now
        self._face[0] = LVecBase4f(now.frown, 0.0 if blink else now.eyes, now.mouth, now.smile)
        self._face[1] = LVecBase4f(now.gaze, 0.0, now.bruised, self._lashes)

    def mimic(
        self,
        dt: float,
        feet: Vec3,
        yaw: float,
        size: float,
        head: Vec3,
        gloves: Sequence[Vec3],
        down: bool = False,
        cheering: bool = False,
    ) -> None:
        """Points are in the world."""
        self.fallen = clamp(self.fallen + dt / (FALL_SECONDS if down else -RISE_SECONDS), 0.0, 1.0)
        self.cheering += (cheering - self.cheering) * min(1.0, 5 * dt)
        lying, buckling = self.fallen**2.4, math.sin(math.pi * self.fallen)

        def own(point: Vec3) -> Vec3:
            return scaled(turned(sub(point, feet), -yaw), 1 / size)

        fists = [
            lerp(lerp(own(glove), raised, self.cheering), sprawled, self.fallen)
            for glove, raised, sprawled in zip(gloves, _RAISED, _SPRAWLED, strict=True)
        ]
        left, right = (
            add(lerp(own(foot), (0.9 * home[0], 0.0, 0.0), lying), (0.0, 0.0, outfit.ANKLE))
            for foot, home in zip(self._tread(dt, feet, yaw, size), _FEET, strict=True)
        )
        crown = lerp(own(head), (0.0, 0.02, EYES - 0.45 * buckling), min(1.0, 2 * self.fallen))
        self._figure.pose(self._posture(crown, fists, (left, right)))
        self._root.set_pos_hpr_scale(
            add(feet, (0.0, 0.0, 0.13 * size * lying)),
            (math.degrees(yaw), 89 * lying, 0),
            (size,) * 3,
        )
        self._shadow.set_pos_hpr_scale(
            add(feet, turned((0.0, -0.9 * lying, 0.0), yaw), size),
            (math.degrees(yaw), 0, 0),
            (size, size * (1 + 0.9 * lying), 1),
        )
        for index, (glove, fist) in enumerate(zip(self._gloves, fists, strict=True)):
            turn = 80 * clamp((fist[1] - crown[1] - 0.15) / 0.3, 0.25, 1.0) * (1 - 2 * index)
            matrix = LMatrix4f.rotate_mat(-turn, (0, 0, 1)) * self._figure.bone(
                outfit.ARMS[index] + 1
            )
            if self._pads:
                matrix = LMatrix4f.rotate_mat(90, (1, 0, 0))
            matrix.set_row(3, fist)
            glove.set_mat(matrix)

    def _posture(self, head: Vec3, fists: Sequence[Vec3], ankles: tuple[Vec3, Vec3]) -> Posture:
        x, y, z = head
        sunk, upright = clamp(EYES - z, 0.0, 0.8), 1 - max(self.fallen, self.cheering)
        across, ahead = (
            clamp(0.6 * x, -0.3, 0.3),
            clamp(0.5 * y + 0.09 * upright + 0.6 * sunk, -0.2, 0.45),
        )
        rise = math.sqrt(SPINE**2 - across**2 - ahead**2)
        left, right = fists
        twist = clamp(1.15 * (right[1] - left[1]) - 0.16, -0.85, 0.7) * upright
        flare = [
            clamp(4 * (abs(each[0] - x) - 0.24), 0.0, 0.9) * clamp(4 * (each[2] - z) + 1.8, 0, 1)
            + clamp(3 * (each[1] - y - 0.35), 0.0, 0.6)
            for each in fists
        ]
        return Posture(
            (x - across, y - ahead, z - rise),
            math.asin(ahead / SPINE) * 1.2,
            twist,
            clamp(-0.08 - 3.0 * min(y, 0.0) + 0.3 * self.cheering, -0.4, 0.6),
            (left, right),
            ankles,
            bend=math.atan2(across, rise),
            pivot=(0.5 * twist - 0.25) * upright,
            head=(0.15 * twist + 0.7 * self.fallen**2, clamp(1.4 * x, -0.4, 0.4)),
            flare=(min(flare[0], 1.0), min(flare[1], 1.0)),
        )

    def _tread(self, dt: float, feet: Vec3, yaw: float, size: float) -> list[Vec3]:
        """The feet stay planted until one has strayed, and then that one steps."""
        homes = [add(feet, turned(home, yaw), size) for home in _FEET]
        if not self._feet or level_distance(self._feet[0], homes[0]) > 1:
            self._feet = homes
        strays = [level_distance(*each) for each in zip(self._feet, homes, strict=True)]
        if self._step is None and max(strays) > STRAYED:
            self._step = (strays.index(max(strays)), 0.0)
        placed = list(self._feet)
        if self._step:
            foot, share = self._step[0], min(1.0, self._step[1] + dt / STEP_SECONDS)
            lift = (0.0, 0.0, STEP_LIFT * math.sin(math.pi * share))
            placed[foot] = add(lerp(self._feet[foot], homes[foot], share), lift)
            self._step = (foot, share) if share < 1 else None
            if share == 1:
                self._feet = placed
        return placed
