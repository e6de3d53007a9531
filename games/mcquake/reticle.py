"""The mark that shows where the player aims. It is in the world, so that two eyes agree on it."""

import math
from collections.abc import Iterable

from panda3d.core import Point3

from assets.canvas import GOLD, INK, PAPER, WIDTH, Sketch, plane, regular
from assets.colour import faded
from assets.nodes import Node
from games.collision import World
from input.pose import FORWARD, Pose, Vec3, add, dot, rotated, sub

FURTHEST = 16.0  # m, beyond which two eyes see much the same
ON_TARGET = 0.9  # m from the line of aim, within which the mark comes to a target's distance
HIT_SECONDS = 0.15
_UNIT = 2 / WIDTH  # rad, which a unit of a window's canvas takes up at the usual field of view
_BY_HAND = 1.7  # times as large, since the eye has to find it
_EASING = 20.0  # 1/s, in distance only
_UNDER_THE_FACE = -10


class Reticle:
    def __init__(self, root: Node, world: World) -> None:
        self._world = world
        self.node = plane(root, "reticle", _UNDER_THE_FACE)
        sketch = Sketch().disc(0, 0, 4.2, faded(INK, 0.7)).disc(0, 0, 2.6, PAPER)
        ring = regular(0, 0, [13], 24)
        sketch.outline(ring, faded(INK, 0.45), 4).outline(ring, PAPER, 1.8).draw(self.node)
        marks = Sketch()
        for x, y in ((1, 1), (1, -1), (-1, 1), (-1, -1)):
            marks.polygon(regular(x * 18, y * 18, [7], 3, math.atan2(x, -y)), GOLD)
        self._hit, self._hit_for = marks.draw(self.node), 0.0
        self._distance = FURTHEST

    def flash(self) -> None:
        self._hit_for = HIT_SECONDS

    def update(self, dt: float, view: Pose, hand: Pose | None, targets: Iterable[Vec3]) -> None:
        aim = hand or view
        ahead = rotated(FORWARD, aim.orientation)
        distance = self._reach(aim.position, ahead, targets) if hand else FURTHEST
        self._distance += (distance - self._distance) * min(1.0, dt * _EASING)
        at = add(aim.position, ahead, self._distance)
        size = _UNIT * max(0.1, math.dist(at, view.position)) * (_BY_HAND if hand else 1.0)
        self.node.set_pos(view.position)
        self.node.look_at(Point3(*at))
        self.node.set_pos(at)
        self.node.set_scale(size)
        self._hit_for -= dt
        (self._hit.show if self._hit_for > 0 else self._hit.hide)()

    def _reach(self, start: Vec3, ahead: Vec3, targets: Iterable[Vec3]) -> float:
        reach = FURTHEST * self._world.trace(start, add(start, ahead, FURTHEST)).fraction
        for target in targets:
            along = dot(sub(target, start), ahead)
            if 0 < along < reach and math.dist(add(start, ahead, along), target) < ON_TARGET:
                reach = along
        return reach
