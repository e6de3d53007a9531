"""The map of a maze, which fills in as the player explores."""

from itertools import islice

import numpy as np
from numpy.typing import NDArray

from assets import nodes
from assets.canvas import GOLD, INK, PAPER, Sketch, centred, regular
from assets.colour import Colour, rgba, to_bytes
from assets.nodes import Node
from games.maze import grounds
from games.maze.layout import Cell, Layout, clearing_cells
from games.maze.masonry import KEY_COLOURS, KEY_CORNERS
from games.maze.rules import MazeRules
from games.minimap import DART, Minimap
from input.pose import Pose, Vec3

_SIZE, _OPEN_SCALE = 176.0, 3.0  # canvas units, and times that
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
    def __init__(self, corner: Node, rules: MazeRules) -> None:
        self._rules, layout = rules, rules.layout
        self._whole = _drawn(layout)
        self._texture = nodes.texture(to_bytes(np.full(self._whole.shape, _UNSEEN, np.float32)))
        self._revealed = 0
        per_metre = _SIZE / len(self._whole) * _PIXELS / grounds.CELL
        middle = layout.size * grounds.CELL / 2
        self._map = Minimap(
            corner, self._texture, (_SIZE, _SIZE), (middle, middle), per_metre, _OPEN_SCALE
        )

        r = min(6.5, per_metre * 1.25)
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
        for _, clearing in layout.landmarks:
            sign = Sketch().disc(0, 0, r, _HEDGE)
            self._mark(sign, grounds.corner_of(clearing), list(clearing_cells(clearing)))
        self._mark(Sketch().star(0, 0, 12, INK).star(0, 0, 9, GOLD), rules.goal, [layout.start])
        sign = Sketch().polygon(DART * 1.45, PAPER).polygon(DART, rgba("#e2452f"))
        self._player = sign.draw(self._map.node)

    def update(self, dt: float, view: Pose) -> None:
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
        self._map.place_player(self._player, view)
        self._map.update(dt, self._rules.map_open)

    def remove_key(self, index: int) -> None:
        self._keys[index].stash()

    def remove_gate(self, index: int) -> None:
        self._gates[index].stash()

    def _mark(self, sketch: Sketch, at: Vec3, seen_from: list[Cell]) -> Node:
        node = sketch.draw(self._map.node)
        self._map.place(node, at)
        node.hide()
        for cell in seen_from:
            self._marks.setdefault(cell, []).append(node)
        return node
