"""The map of a maze, which fills in as the player explores."""

from itertools import islice

import numpy as np
from numpy.typing import NDArray

from assets import nodes
from assets.canvas import GOLD, INK, PAPER, Rect, Sketch, centred, regular, rounded
from assets.colour import Colour, faded, rgba, to_bytes
from assets.nodes import Node
from games.maze import grounds
from games.maze.layout import Cell, Layout, clearing_cells
from games.maze.masonry import KEY_COLOURS, KEY_CORNERS
from games.maze.rules import MazeRules
from input.pose import Pose, Vec3, yaw_pitch

SIZE = 176.0  # canvas units
_PIXELS, _WALL = 24, 3  # a cell, and half a wall
_PATH, _HEDGE, _UNSEEN = rgba("#f3e3bf"), rgba("#3f6b3a"), rgba("#232b3d")


def key_sign(
    sketch: Sketch, index: int, x: float, y: float, radius: float, colour: Colour
) -> Sketch:
    corners = KEY_CORNERS[index]
    return sketch.polygon(regular(x, y, [radius * (1.0 if corners > 4 else 1.25)], corners), colour)


def _drawn(layout: Layout) -> NDArray[np.uint8]:
    """The whole maze in BGRA, with half a wall of border."""
    side = layout.size * _PIXELS + 2 * _WALL
    picture = np.full((side, side, 4), _PATH, np.float32)
    for wall in layout.walls():
        (x0, y0), (x1, y1) = np.array(grounds.ends_of(wall)) * _PIXELS
        picture[y0 : y1 + 2 * _WALL, x0 : x1 + 2 * _WALL] = _HEDGE
    return to_bytes(picture[..., (2, 1, 0, 3)])


class Chart:
    """Centred on its node, with north up."""

    def __init__(self, parent: Node, rules: MazeRules) -> None:
        self.node = parent.attach_new_node("chart")
        self._rules, layout = rules, rules.layout
        self._whole = _drawn(layout)
        self._texture = nodes.texture(to_bytes(np.full(self._whole.shape, _UNSEEN, np.float32)))
        self._revealed = 0
        self._per_metre = SIZE / len(self._whole) * _PIXELS / grounds.CELL
        frame: Rect = centred(0, 0, SIZE, SIZE)
        Sketch().outline(rounded(frame.grown(3.5), 8.5), faded(INK, 0.8), 9).draw(self.node)
        Sketch().box(frame, (1, 1, 1, 0.95), 5).draw(self.node, (self._texture, frame))

        r = min(6.5, self._per_metre * 1.25)
        self._marks: dict[Cell, list[Node]] = {}
        self._keys, self._gates = [], []
        for index, (cell, gate) in enumerate(zip(layout.keys, layout.gates, strict=True)):
            sign = key_sign(
                key_sign(Sketch(), index, 0, 0, r + 1.5, INK), index, 0, 0, r, KEY_COLOURS[index]
            )
            self._keys.append(self._mark(sign, rules.key_spots[index], [cell]))
            bar = centred(0, 0, *((r * 3, r) if grounds.runs_east(gate) else (r, r * 3)))
            sign = Sketch().box(bar.grown(1), INK, 2).box(bar, KEY_COLOURS[index], 1)
            self._gates.append(self._mark(sign, rules.gate_spots[index], list(gate)))
        for _, corner in layout.landmarks:
            self._mark(
                Sketch().disc(0, 0, r, _HEDGE),
                grounds.corner_of(corner),
                list(clearing_cells(corner)),
            )
        self._mark(Sketch().star(0, 0, 12, INK).star(0, 0, 9, GOLD), rules.goal, [layout.start])
        dart = np.array([(0, 8), (-6, -6), (0, -3), (6, -6)], float)
        self._player = (
            Sketch().polygon(dart * 1.45, PAPER).polygon(dart, rgba("#e2452f")).draw(self.node)
        )

    def update(self, view: Pose) -> None:
        explored = self._rules.explored
        if len(explored) > self._revealed:
            pixels = np.asarray(self._texture.modify_ram_image(), np.uint8)
            shown = pixels.reshape(self._whole.shape)
            for x, y in islice(explored, self._revealed, None):
                patch = tuple(slice(at * _PIXELS, (at + 1) * _PIXELS + 2 * _WALL) for at in (y, x))
                shown[patch] = self._whole[patch]
                for mark in self._marks.pop((x, y), ()):
                    mark.show()
            self._revealed = len(explored)
        self._place(self._player, view.position)
        self._player.set_r(-np.degrees(yaw_pitch(view.orientation)[0]))

    def remove_key(self, index: int) -> None:
        self._keys[index].stash()

    def remove_gate(self, index: int) -> None:
        self._gates[index].stash()

    def _mark(self, sketch: Sketch, at: Vec3, seen_from: list[Cell]) -> Node:
        node = sketch.draw(self.node)
        self._place(node, at)
        node.hide()
        for cell in seen_from:
            self._marks.setdefault(cell, []).append(node)
        return node

    def _place(self, node: Node, at: Vec3) -> None:
        middle = self._rules.layout.size * grounds.CELL / 2
        node.set_pos((at[0] - middle) * self._per_metre, 0, (at[1] - middle) * self._per_metre)
