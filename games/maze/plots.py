"""Hangs the baked garden in the scene, and spares the player's eyes what the hedges hide."""

import math
from collections import defaultdict
from collections.abc import Mapping

from assets import nodes
from assets.mesh import Mesh
from assets.nodes import EYES, Node
from assets.outdoors import Outdoors
from games.maze import grounds
from games.maze.layout import Cell, Edge, Layout, edge
from input.pose import Vec3

# How far off things are drawn at low quality, in m. High quality has no such limits.
_RANGES = {("leaves", "plot"): 15.0, ("leaves", "skyline"): 16.0, ("body", "skyline"): 21.0}
# How far the eye may move before sight is worked out again. Sight treats walls as thin and real
# ones are a metre thick, which covers this and the distance between two eyes.
_SLACK = 0.3  # m


def in_sight(passages: set[Edge], eye: Vec3) -> set[Cell]:
    """The cells that show from a point, found by narrowing a wedge of sight at each opening."""
    origin = grounds.cell_at(eye)
    ex, ey = eye[0] / grounds.CELL, eye[1] / grounds.CELL
    seen = {origin}
    for dx, dy in ((1, 1), (1, -1), (-1, 1), (-1, -1)):
        wedges = [(origin, 0.0, math.pi / 2)]  # angles from the X axis, within this quarter
        while wedges:
            (x, y), low, high = wedges.pop()
            seen.add((x, y))
            far_corner = math.atan2(abs(y + (dy > 0) - ey), abs(x + (dx > 0) - ex))
            for other, start, end in (
                ((x + dx, y), low, min(high, far_corner)),
                ((x, y + dy), max(low, far_corner), high),
            ):
                if start <= end and edge((x, y), other) in passages:
                    wedges.append((other, start, end))
    return seen


class Plots:
    def __init__(
        self, layout: Layout, meshes: Mapping[str, Mesh], outdoors: Outdoors, high_quality: bool
    ) -> None:
        self._size, self._passages = layout.size, set(layout.passages)
        self._nodes: dict[Cell, list[Node]] = defaultdict(list)
        self._shown: set[Cell] = set()
        self._from: Vec3 | None = None
        self._outside = [outdoors.below_horizon]
        for name, mesh in meshes.items():
            kind, group, *numbers = name.split()
            if kind == "frills" and not high_quality:
                continue
            opaque = outdoors.tall if group in ("sight", "skyline") else outdoors.solid
            node = nodes.attach(opaque if kind == "body" else outdoors.cut_out, mesh)
            node.name = name
            if (kind, group) in _RANGES and not high_quality:
                nodes.only_within(node, _RANGES[kind, group])
            if group == "plot":
                self.add((int(numbers[0]), int(numbers[1])), node)
            elif group == "lawn":
                self._outside.append(node)

    def add(self, cell: Cell, node: Node) -> None:
        """Have a node drawn only when its cell may be in sight."""
        self._nodes[cell].append(node)
        self._shown.add(cell)

    def update(self, eye: Vec3) -> None:
        cell = grounds.cell_at(eye)
        among_hedges = eye[2] < grounds.HEDGE_HEIGHT and min(cell) >= 0 and max(cell) < self._size
        origin = eye if among_hedges else None
        if origin == self._from or (origin and self._from and math.dist(eye, self._from) < _SLACK):
            return
        self._from, shown = origin, set(self._nodes)
        if origin:
            shown &= in_sight(self._passages, origin)
        for plot in shown ^ self._shown:
            for node in self._nodes[plot]:
                (node.show if plot in shown else node.hide)(EYES)
        for node in self._outside:
            (node.hide if origin else node.show)(EYES)
        self._shown = shown
