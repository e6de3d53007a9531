"""Draws a finger puppet in any game: the marionette, its heading on the ground, the other view."""

import math

from app.display.films import Films
from app.presence.puppet_inset import OtherView
from app.shell import Shell
from assets import gear, shapes, sprites
from assets.colour import rgba
from assets.marionette import Marionette
from assets.mesh import Material, Mesh, join
from assets.nodes import EYES, Node
from games.avatar import Avatar
from input.pose import FORWARD, Vec3, add, lerp, turned, wrapped, yaw_pitch

ARROWS = (1.1, 2.1, 3.1, 4.1)  # m ahead of a puppet of scale 1
_CORAL = rgba("#ff6a3c")
_DEEPEST, _CLIMB = 30.0, 0.9  # m below the feet, and above them, at which a floor is looked for


class PuppetView:
    def __init__(self, shell: Shell, films: Films, root: Node, hud: Node) -> None:
        self._root = root.attach_new_node("puppet")
        self._marionette = Marionette(self._root)
        self._marks = self._root.attach_new_node("heading")
        self._marks.set_color_scale(_CORAL)
        self._ring = gear.attach(self._marks, gear.ring(0.42, 0.016))
        sprites.contact_shadow(self._ring, (0, 0, 0), 0.55)
        self._arrows = [gear.attach(self._marks, _arrow()) for _ in ARROWS]
        self._other = OtherView(shell, films, hud)

    def show(self, dt: float, share: float, avatar: Avatar) -> None:
        (self._root.show if avatar.limbs else self._root.hide)()
        self._other.show(dt, avatar)
        if not avatar.limbs:
            return
        mover, anchor = avatar.mover, avatar.previous_anchor.toward(avatar.anchor, share)
        yaw = wrapped(anchor.yaw + yaw_pitch(avatar.head.orientation)[0])
        before, now = (each.place(avatar.head.position) for each in (anchor, avatar.anchor))
        feet = add(avatar.feet, add(before, now, -1.0))
        speed, rise = math.hypot(*mover.velocity[:2]), None if mover.grounded else mover.velocity[2]
        self._marionette.update(dt, feet, yaw, anchor.scale, speed, rise, avatar.limbs)
        self._marionette.hide_from_eyes(not avatar.detached_view)
        (self._marks.show if avatar.detached_view else self._marks.hide)(EYES)
        self._mark(avatar, feet, yaw, anchor.scale)

    def _mark(self, avatar: Avatar, feet: Vec3, yaw: float, scale: float) -> None:
        """The arrows lie on whatever floor is ahead, and stop at a wall or a drop."""
        world, ahead = avatar.world, turned(FORWARD, yaw)
        knee = add(feet, (0.0, 0.0, _CLIMB * scale))
        floor = world.trace(knee, add(feet, (0.0, 0.0, -_DEEPEST))).end
        self._ring.set_pos_hpr_scale(floor, (0, 0, 0), (scale,) * 3)
        end = add(knee, ahead, ARROWS[-1] * scale)
        free = world.trace(knee, end).fraction
        for rank, (node, metres) in enumerate(zip(self._arrows, ARROWS, strict=True)):
            above = lerp(knee, end, metres / ARROWS[-1])
            hit = world.trace(above, (above[0], above[1], floor[2] - _CLIMB * scale))
            if hit.brush is None or metres / ARROWS[-1] > free:
                node.hide()
                continue
            size = scale * (1 - 0.06 * rank)
            node.set_pos_hpr_scale(hit.end, (math.degrees(yaw), 0, 0), (size,) * 3)
            node.show()


def _arrow() -> Mesh:
    bar = shapes.slab((0.11, 0.72, 0.03), Material(0), 0.012).moved((0, -0.32, 0.02))
    return join([bar.moved(yaw=way * 0.95) for way in (-1, 1)]).tinted(1.0, 0.7)
