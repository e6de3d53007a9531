"""A line of text that eases in, stays a while and fades."""

import math

from assets.canvas import GLASS, Label, Sketch, centred
from assets.nodes import Node

_EASE_SECONDS = 0.25


class Toast:
    def __init__(self, parent: Node, y: float, size: float = 24.0) -> None:
        self._node = parent.attach_new_node("toast")
        self._y, self._size = y, size
        self._text: str | None = None
        self._age = self._seconds = 0.0
        self._shown: float | None = None

    def show(self, text: str, seconds: float = math.inf) -> None:
        self._seconds = seconds + self._age if text == self._text else seconds
        if text == self._text:
            return
        self._text, self._age = text, 0.0
        self._node.node().remove_all_children()
        back = self._node.attach_new_node("back")
        label = Label(self._node, text, (0, 0), self._size, align="centre", bold=True, width=1100)
        Sketch().box(centred(0, 0, label.width + 48, self._size * 2), GLASS, self._size).draw(back)
        self.update(0.0)

    def replace(self, text: str) -> None:
        """Change the words with no easing, as for a clock."""
        age = self._age
        self.show(text)
        self._age = age

    def dismiss(self) -> None:
        self._seconds = min(self._seconds, self._age + _EASE_SECONDS)

    def update(self, dt: float) -> None:
        if self._text is None:
            return
        self._age += dt
        if self._age >= self._seconds:
            self._text = None
            self._node.node().remove_all_children()
        shown = min(1.0, self._age / _EASE_SECONDS, (self._seconds - self._age) / _EASE_SECONDS)
        if shown != self._shown:
            self._shown = shown
            self._node.set_alpha_scale(shown)
            self._node.set_z(self._y - 14 * (1 - shown) ** 2)
