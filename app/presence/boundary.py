"""A warning grid on the real walls, where the head or a hand comes near them."""

from collections.abc import Sequence

from panda3d.core import LVecBase4f, PTA_LVecBase4f

from assets import canvas, nodes, shapes
from assets.mesh import Material
from assets.nodes import Node
from input.pose import ZERO, Vec2, Vec3, clamp
from locomotion.walking.room import clearance, walls_of

WARNING = (0.6, 0.3, 0.3)  # m from a wall at which the head, and each hand, starts to show it
_FULL = 0.35  # share of that distance at which it shows fully
_HEIGHT = 2.6  # m


class Boundary:
    def __init__(self, room: Node) -> None:
        self.node = canvas.plane(room, "boundary", 25)
        self.node.set_shader(nodes.shader("boundary"))
        self._probes = PTA_LVecBase4f.empty_array(len(WARNING))
        self.node.set_shader_input("probes", self._probes)
        self._drawn: object = None

    def show(self, outline: Sequence[Vec2], floor: float, points: Sequence[Vec3 | None]) -> None:
        """`points` are the head and the hands."""
        shown = False
        for index, (point, warning) in enumerate(zip(points, WARNING, strict=True)):
            near = 1 - clearance(*point[:2], outline) / warning if point and outline else 0.0
            self._probes[index] = LVecBase4f(point or ZERO, clamp(near / (1 - _FULL), 0, 1))
            shown |= near > 0
        (self.node.show if shown else self.node.hide)()
        if shown and (outline, floor) != self._drawn:
            self._drawn, top = (outline, floor), floor + _HEIGHT
            self.node.node().remove_all_children()
            quads = [[(*a, floor), (*b, floor), (*b, top), (*a, top)] for a, b in walls_of(outline)]
            nodes.attach(self.node, shapes.facets(quads, Material(0)))
