"""Draws a teleport's arc: unbroken to a ring where it can land, and else dashed to a cross."""

from itertools import pairwise

from assets import gear, sprites
from assets.colour import rgba
from assets.nodes import Node
from games.avatar import Avatar
from input.pose import add, lerp
from locomotion.technique import Arc

_GOOD, _WAITING, _BAD = rgba("#8ff5d2"), rgba("#ffc55a"), rgba("#ff6c70")
_RADII = [0.003 + 0.013 * index / gear.JOINTS for index in range(gear.JOINTS)]  # m


class ArcView:
    def __init__(self, world: Node) -> None:
        self._root = world.attach_new_node("arc")
        links = list(pairwise(range(gear.JOINTS)))
        self._line = gear.Capsules(self._root, links, glow=0.7)
        self._dashes = gear.Capsules(self._root, links[::2], glow=0.7)
        self._ring = gear.attach(self._root, gear.ring(0.32, 0.018))
        self._charge = gear.attach(self._ring, gear.ring(0.24, 0.01))
        sprites.glow(self._ring, (0, 0, 0.1), 0.55, (1, 1, 1, 0.35))
        self._cross = gear.attach(self._root, gear.cross(0.13, 0.02))
        self._root.hide()

    def show(self, arc: Arc | None, avatar: Avatar) -> None:
        if not (arc and len(arc.points) > 1):
            self._root.hide()
            return
        self._root.show()
        for node in (self._line.node, self._dashes.node, self._ring, self._cross):
            node.hide()
        last = len(arc.points) - 1
        stops = (divmod(index * last / (gear.JOINTS - 0.999), 1) for index in range(gear.JOINTS))
        points = [lerp(arc.points[int(at)], arc.points[int(at) + 1], share) for at, share in stops]
        (self._line if arc.landing else self._dashes).show(points, _RADII)
        if arc.landing:
            self._root.set_color_scale(_GOOD if arc.ready >= 1 else _WAITING)
            self._ring.set_pos(arc.landing)
            self._charge.set_scale(max(arc.ready, 0.02))
            self._ring.show()
        else:
            self._root.set_color_scale(_BAD)
            self._cross.set_pos(add(lerp(points[-1], points[-2], 0.5), (0.0, 0.0, 0.08)))
            self._cross.look_at(self._root, avatar.eye.position)
            self._cross.show()
