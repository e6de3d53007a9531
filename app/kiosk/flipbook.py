"""A small looping drawing. Each of its leaves is drawn the first time that it is shown."""

from collections.abc import Callable

from assets.canvas import Sketch
from assets.nodes import Node

SIDE = 300.0  # of the square about the origin that a picture fills
LEAVES, SECONDS = 32, 2.4

Picture = Callable[[Sketch, float], None]  # given how far round the loop, from 0 to 1


class Flipbook:
    def __init__(self, parent: Node, draw: Picture, at: tuple[float, float], height: float) -> None:
        self._node, self._draw = parent.attach_new_node("flipbook"), draw
        self._node.set_pos(at[0], 0, at[1])
        self._node.set_scale(height / SIDE)
        self._leaves: dict[int, Node] = {}
        self._shown: Node | None = None

    def show(self, t: float) -> None:
        leaf = int(t / SECONDS * LEAVES) % LEAVES
        if leaf not in self._leaves:
            sketch = Sketch()
            self._draw(sketch, leaf / LEAVES)
            self._leaves[leaf] = sketch.draw(self._node)
        if self._shown:
            self._shown.hide()
        self._shown = self._leaves[leaf]
        self._shown.show()
