"""The lantern in the player's hand, and the light that it throws."""

import math

from panda3d.core import Quat

from assets import nodes, sprites
from assets.indoors import Indoors
from assets.mesh import Mesh
from games.haunted_house.rules import LOW_OIL, HauntedRules
from input.pose import FORWARD, Pose, Vec3, add, composed, facing, lerp, rotated, scaled, yaw_pitch

_HELD: Vec3 = (0.5, 0.8, -0.15)  # from the eye to the ring that it hangs by
_GRIP: Vec3 = (0.0, -0.04, 0.0)  # and from where a tracked hand's aim starts
_INWARD = 0.3  # rad that it is turned by in a right hand
_WARM: Vec3 = (1.1, 0.84, 0.5)
_REACH = 9.5  # m


class Lantern:
    def __init__(self, rules: HauntedRules, indoors: Indoors, props: dict[str, Mesh]) -> None:
        self._rules, self._indoors = rules, indoors
        self._node = nodes.attach(indoors.moving, props["lantern0"])
        self._shutter = nodes.attach(self._node, props["lantern_shutter0"])
        self._shutter.set_z(-0.112)
        self._flame = nodes.attach(self._node, props["lantern_flame0"])
        self._flame.set_z(-0.217)
        sprites.glow(self._flame, (0, 0, 0.035), 0.11, (1.0, 0.62, 0.25, 0.8))
        self._open = 1.0
        self.brightness = 0.0

    def update(self, dt: float, t: float, view: Pose, hand: Pose | None) -> None:
        rules, avatar = self._rules, self._rules.avatar
        self._open += (rules.shining - self._open) * min(1.0, dt * (3 if rules.gentle else 10))
        flame = min(1.0, 0.45 + 0.55 * rules.oil / LOW_OIL) if rules.oil else 0.0
        if not rules.gentle:
            flame *= 1 + 0.03 * math.sin(t * 9) + 0.02 * math.sin(t * 14.3)
        self.brightness = flame * self._open

        size, inward = 1.0, -_INWARD if avatar.holding == "left" else _INWARD
        if hand:
            source, ring = hand.position, add(hand.position, rotated(_GRIP, hand.orientation))
        else:  # It is carried in view, and drawn in at walls.
            sway = avatar.distance * 2.3
            held = add(_HELD, (0.008 * math.sin(sway), 0.0, 0.008 * math.cos(2 * sway)))
            at = add(view.position, rotated(held, view.orientation))
            size = max(0.25, avatar.world.trace(view.position, at, (0.1, 0.1, 0.1)).fraction)
            source, ring = lerp(view.position, at, 0.4 * size), lerp(view.position, at, size)
        pointing = (hand or view).orientation
        yaw, pitch = yaw_pitch(pointing)
        swing = composed(
            facing(yaw), facing(inward, 0.6 * pitch + 0.05 * math.sin(avatar.distance * 4.6))
        )
        self._node.set_pos_quat_scale(ring, Quat(*swing), (size, size, size))
        self._node.set_color_scale(*lerp((0.5, 0.55, 0.7), (0.95, 0.8, 0.6), self.brightness), 1)
        self._shutter.set_sz(max(0.02, 1 - self._open))
        self._flame.set_scale(max(0.01, self.brightness))
        # A little light leaks past the shutter, and eyes get used to the dark.
        colour = add(scaled(_WARM, self.brightness), (0.1, 0.12, 0.17), 1 - self._open)
        self._indoors.set_lantern(source, rotated(FORWARD, pointing), colour, _REACH)
