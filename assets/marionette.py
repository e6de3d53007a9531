"""The wooden marionette, with its strings and control bar. It brings its own light to any scene.

It stands on its node's origin facing +Y, and is 1.75 m tall at scale 1.
"""

import math
from collections.abc import Iterable, Sequence
from functools import cache

from panda3d.core import BoundingSphere, LMatrix4f, PTA_LMatrix4f, TransparencyAttrib

from assets import nodes, shapes
from assets.colour import Floats, rgb
from assets.mesh import LAYER, SWAY, Material, Mesh, join
from assets.nodes import Node

# In rad, forward positive: thighs and arms from hanging straight down, and shins from the line of
# their thighs, so that a bent knee is negative.
LIMBS = ("thigh_left", "shin_left", "arm_left", "thigh_right", "shin_right", "arm_right")
CYCLE = 2.7  # m covered in two steps at a run
RUN = 4.5  # m/s at which the stride is at its fullest

_TRUNK, _HEAD, _BAR = 0, 1, 2
_SIDES = ((-1, 3), (1, 8))  # left and right, each with its first bone
_THIGH, _SHIN, _FOOT, _ARM, _FOREARM = range(5)  # after a side's first bone
_BONES = 13  # as in marionette.vert
_THIGH_LENGTH, _SHIN_LENGTH, _ANKLE, _ARM_LENGTH = 0.31, 0.29, 0.1, 0.23  # m
_HIP, _SHOULDER, _NECK, _BAR_HEIGHT = 0.095, (0.215, 0.41), 0.5, 2.95  # m
_EASING = 22.0  # 1/s at which limbs follow, as on a string
_SQUASH_RATE, _SQUASH_DECAY = 17.0, 7.0  # rad/s, 1/s
_PAINT, _WOOD, _STRING = Material(0), Material(1), Material(2)
_BEECH, _WALNUT, _INK = rgb("#f3cf9c"), rgb("#a9714a"), rgb("#33294a")
_CORAL, _TEAL, _CREAM, _GOLD = rgb("#ef5f66"), rgb("#2f9fb0"), rgb("#fff6e4"), rgb("#ffc94f")


class Marionette:
    """One draw call. A ghost is a pale, see-through one."""

    def __init__(self, parent: Node, ghost: bool = False) -> None:
        self.node = nodes.attach(parent, marionette_mesh())
        self.node.node().set_bounds(BoundingSphere((0, 0, 1.5), 1.8))
        self.node.node().set_final(True)
        self.node.set_shader(nodes.shader("marionette", *(["GHOST"] if ghost else [])))
        if ghost:
            self.node.set_transparency(TransparencyAttrib.M_alpha)
        self._bones = PTA_LMatrix4f.empty_array(_BONES)
        self.node.set_shader_input("bones", self._bones)
        self.angles = dict.fromkeys(LIMBS, 0.0)  # as shown
        self._t = self._cycle = self._effort = self._rise = self._aloft = 0.0
        self._squash, self._squashed_at = 0.0, 0.0
        self.update(0.0, (0.0, 0.0, 0.0), 0.0)

    def hide_from_eyes(self, hidden: bool) -> None:
        """For a player who looks out of it. No camera that is inside it sees it anyway."""
        (self.node.hide if hidden else self.node.show)(nodes.EYES)

    def update(
        self,
        dt: float,
        feet: Sequence[float],
        yaw: float,
        scale: float = 1.0,
        speed: float = 0.0,
        rise: float | None = None,
        limbs: Iterable[tuple[str, float]] = (),
    ) -> None:
        """`speed` is level and `rise` upward, in the world's m/s; `rise` is None on the ground.

        Named `limbs` are shown as given, and the others walk, run, jump or idle by themselves.
        """
        self._t += dt
        ease = 1 - math.exp(-_EASING * dt)
        self._effort += (min(speed / scale / RUN, 1.0) - self._effort) * ease / 2
        self._aloft += ((rise is not None) - self._aloft) * ease
        if rise is None:
            self._cycle += math.tau * speed / scale * dt / (CYCLE * (0.4 + 0.6 * self._effort))
        self._feel_jolts(rise or 0.0, scale)
        for name, angle in self._own_angles().items():
            self.angles[name] += (angle - self.angles[name]) * ease
        self.angles.update((name, angle) for name, angle in limbs if name in self.angles)
        self._pose()
        since = self._t - self._squashed_at
        tall = 1 - self._squash * math.exp(-_SQUASH_DECAY * since) * math.cos(_SQUASH_RATE * since)
        wide = scale / math.sqrt(tall)
        self.node.set_pos_hpr_scale(
            (feet[0], feet[1], feet[2]), (math.degrees(yaw), 0, 0), (wide, wide, scale * tall)
        )

    def _feel_jolts(self, rise: float, scale: float) -> None:
        """A landing squashes it, and a leap stretches it."""
        jolt = (rise - self._rise) / math.sqrt(scale)
        if jolt > 2.5:
            self._squash = -0.14 if rise > 0 else min(0.035 * jolt, 0.3)
            self._squashed_at = self._t
        self._rise = rise

    def _own_angles(self) -> dict[str, float]:
        swing, angles = math.sqrt(self._effort), {}
        falling = min(max(0.4 - self._rise / 8, 0.0), 1.0)
        for side, name in ((-1, "left"), (1, "right")):
            forward, lifting = side * math.sin(self._cycle), side * math.cos(self._cycle)
            thigh = swing * (0.8 * forward + 0.15)
            shin = -swing * (0.25 + 1.35 * max(lifting - 0.3 * forward, 0.0))
            arm = -0.95 * swing * forward + 0.06 * math.sin(self._t * 1.7 + side)
            leap = (0.35 + 0.6 * side * (1 - 0.6 * falling), -0.9 + 0.4 * falling, 1.5 + falling)
            for limb, walking, leaping in zip(LIMBS[:3], (thigh, shin, arm), leap, strict=True):
                angles[limb.replace("left", name)] = walking + (leaping - walking) * self._aloft
        return angles

    def _pose(self) -> None:
        bones, effort, t = self._bones, self._effort, self._t
        angles = [self.angles[name] for name in LIMBS]
        sides = (angles[:3], angles[3:])
        leg = max(
            _THIGH_LENGTH * math.cos(thigh) + _SHIN_LENGTH * math.cos(thigh + shin)
            for thigh, shin, _ in sides
        )
        # The lower foot is on the ground, but for the bounce of a run: the strings bear the weight.
        leg += (_THIGH_LENGTH + _SHIN_LENGTH - leg) * max(self._aloft, 0.6 * effort)
        hips, scissor = _ANKLE + leg, angles[3] - angles[0]
        sway = 0.025 * math.sin(t * 1.3)
        bones[_TRUNK] = trunk = _joint((0, 0, hips), -0.2 * effort, sway + 0.04 * scissor)
        nod = 0.16 * effort + 0.03 * math.sin(t * 1.7)
        bones[_HEAD] = _joint((0, 0, _NECK), nod, -3 * sway - 0.07 * scissor) * trunk
        bar = (0, 0.3 * effort, _BAR_HEIGHT + hips - 0.7)
        bones[_BAR] = _joint(bar, -0.2 * effort, 2 * sway - 0.22 * scissor)
        for (side, first), (thigh, shin, arm) in zip(_SIDES, sides, strict=True):
            bones[first + _THIGH] = upper = _joint((side * _HIP, 0, hips), thigh)
            bones[first + _SHIN] = lower = _joint((0, 0, -_THIGH_LENGTH), shin) * upper
            bones[first + _FOOT] = _joint((0, 0, -_SHIN_LENGTH), -0.5 * (thigh + shin)) * lower
            shoulder = (side * _SHOULDER[0], 0, _SHOULDER[1])
            spread = -side * (0.16 + 0.45 * self._aloft)
            bones[first + _ARM] = upper = _joint(shoulder, arm, spread) * trunk
            elbow = 0.3 + 0.9 * effort * (1 - 0.7 * self._aloft)
            bones[first + _FOREARM] = _joint((0, 0, -_ARM_LENGTH), elbow) * upper


def _joint(at: tuple[float, float, float], pitch: float, roll: float = 0.0) -> LMatrix4f:
    matrix = LMatrix4f.rotate_mat(math.degrees(pitch), (1, 0, 0))
    if roll:
        matrix *= LMatrix4f.rotate_mat(math.degrees(roll), (0, 1, 0))
    matrix.set_row(3, at)
    return matrix


@cache
def marionette_mesh() -> Mesh:
    """Each vertex is about its own bone, which its sway column names."""
    parts = [_on(_TRUNK, _trunk()), _on(_HEAD, _head()), _on(_BAR, _bar())]
    parts.append(_string(_TRUNK, (0, -0.13, 0.36), (0, -0.3, 0)))
    for side, first in _SIDES:
        shorts = [(0, -0.17), (0.082, -0.17), (0.088, -0.15), (0.085, 0), (0, 0.06)]
        sleeve = [(0, -0.11), (0.062, -0.11), (0.074, -0.03), (0.055, 0.04), (0, 0.06)]
        sock = [(0.05, -0.29), (0.056, -0.17), (0.062, -0.16), (0, -0.15)]
        shoe = _ball((0.078, 0.145, 0.062), (0, 0.05, -0.038), _CORAL * 0.85)
        hand = _ball((0.05, 0.062, 0.068), (0, 0, -0.245), _CREAM)
        parts += [
            _on(first + _THIGH, _peg(_THIGH_LENGTH, 0.058), _turned(shorts, _TEAL)),
            _on(first + _SHIN, _peg(_SHIN_LENGTH, 0.052), _turned(sock, _CREAM)),
            _on(first + _FOOT, shoe),
            _on(first + _ARM, _peg(_ARM_LENGTH, 0.043), _turned(sleeve, _CREAM)),
            _on(first + _FOREARM, _peg(0.21, 0.04), hand),
            _string(first + _SHIN, (side * 0.03, 0.05, 0), (side * 0.2, 0.3, 0)),
            _string(first + _FOREARM, (side * 0.03, 0, -0.23), (side * 0.42, 0.06, 0)),
        ]
    return join(parts)


def _on(bone: int, *meshes: Mesh) -> Mesh:
    return join(meshes).on_bone(bone)


def _turned(
    profile: shapes.Profile, colour: Floats, material: Material = _PAINT, sides: int = 9
) -> Mesh:
    return shapes.lathe(profile, sides, material).tinted(colour)


def _ball(radii: Sequence[float], at: Sequence[float], colour: Floats, sides: int = 8) -> Mesh:
    return shapes.ball(1, _PAINT, sides).moved(at, 0, radii).tinted(colour)


def _peg(length: float, radius: float) -> Mesh:
    """A limb that hangs from its ball joint."""
    profile = [(0.4, -1), (0.8, -0.85), (1, -0.35), (0.55, -0.13)]
    peg = _turned([(r * radius, z * length) for r, z in profile], _BEECH, _WOOD, 8)
    return join([peg, _ball((radius,) * 3, (0, 0, 0), _WALNUT, 7)])


def _trunk() -> Mesh:
    seat = [(0, -0.05), (0.13, -0.04), (0.18, 0.03), (0.17, 0.12)]
    belt = [(0.17, 0.115), (0.18, 0.125), (0.18, 0.155), (0.16, 0.165)]
    jacket = [(0.165, 0.16), (0.185, 0.3), (0.18, 0.4), (0.12, 0.47), (0, 0.49)]
    body = [_turned(*each, sides=12) for each in ((seat, _TEAL), (belt, _GOLD), (jacket, _CORAL))]
    ruff = _ball((0.06, 0.075, 0.03), (0, 0.095, 0.485), _CREAM, 6).around(7)
    buttons = [_ball((0.024,) * 3, (0, 0.142, z), _GOLD, 6) for z in (0.25, 0.35)]
    return join([join(body).moved(scale=(1, 0.78, 1)), ruff, *buttons])


def _head() -> Mesh:
    centre, radius = (0, 0, 0.245), 0.245
    skull = shapes.ball(radius, _WOOD, 16).tinted(_BEECH)
    hair = shapes.ball(radius, _WOOD, 12).moved((0, -0.035, 0.025), 0, 1.03).tinted(_WALNUT * 0.8)
    nose = _turned([(0.036, 0.22), (0.028, 0.33), (0, 0.35)], _BEECH * (1, 0.85, 0.8), _WOOD, 7)
    smile = shapes.arc(0.075, math.pi * 1.15, math.pi * 1.85, 5)
    smile[:, 1:] += (0.228, -0.035)
    face = [nose.tipped(-math.pi / 2 - 0.05), shapes.tube(smile, 0.009, _PAINT, 4).tinted(_INK)]
    for side in (-1, 1):
        face += [
            _ball((0.027, 0.015, 0.042), (0, 0.233, 0.05), _INK).moved(yaw=side * 0.36),
            _ball((0.009,) * 3, (0.008, 0.243, 0.066), _CREAM, 5).moved(yaw=side * 0.36),
            _ball((0.045, 0.012, 0.035), (0, 0.234, -0.045), rgb("#f58f8a")).moved(yaw=side * 0.62),
            _ball((0.025, 0.04, 0.05), (side * 0.25, 0.02, -0.01), _BEECH, 6),
        ]
    brim = [(0.17, 0.14), (0.225, 0.15), (0.23, 0.19), (0.19, 0.21)]
    hat = [
        _turned(brim, _CREAM, sides=12),
        _turned([(0.195, 0.2), (0.12, 0.32), (0.02, 0.45)], _TEAL, sides=12),
        _ball((0.052,) * 3, (0, 0, 0.47), _GOLD),
    ]
    return join([skull, hair, *face, join(hat).tipped(0.38, 0.12)]).moved(centre)


def _bar() -> Mesh:
    spars = [
        shapes.slab((0.9, 0.06, 0.035), _WOOD, 0.008).moved((0, 0.06, 0)),
        shapes.slab((0.46, 0.05, 0.035), _WOOD, 0.008).moved((0, 0.3, 0)),
        shapes.slab((0.06, 0.78, 0.035), _WOOD, 0.008).moved((0, 0, 0.03)),
    ]
    return join([join(spars).tinted(_WALNUT * 1.2), _ball((0.03,) * 3, (0, 0.06, 0.07), _GOLD, 6)])


def _string(bone: int, tied: Sequence[float], on_bar: Sequence[float]) -> Mesh:
    """Its lower ring goes with a limb and its upper with the bar. The shader gives it its width."""
    mesh = shapes.lathe([(1e-3, 0), (1e-3, 1)], 3, _STRING).tinted(_CREAM)
    upper = mesh.positions[:, 2] > 0.5
    mesh.positions[upper], mesh.positions[~upper] = on_bar, tied
    mesh.vertices[:, SWAY], mesh.vertices[:, LAYER] = bone, _STRING.layer
    mesh.vertices[upper, SWAY] = _BAR
    return mesh
