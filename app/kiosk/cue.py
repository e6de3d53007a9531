"""The hints of a game, made large enough to read from across a hall."""

import math

from assets.canvas import GLASS, Label, Sketch, centred
from assets.nodes import Node
from assets.toast import Toast

SIZE, WIDTH = 32.0, 640.0  # canvas units
PART_SECONDS = 2.6
_PARTED_BY = "\N{MIDDLE DOT}"


class Cue(Toast):
    """Shows a long line of hints one at a time."""

    def __init__(self, parent: Node) -> None:
        super().__init__(parent, 20, SIZE)
        self._parts: list[str] = []
        self._part: str | None = None

    def show(self, text: str, seconds: float = math.inf) -> None:
        if text != self._text:
            self._parts = [part.strip() for part in text.split(_PARTED_BY)]
            self._text, self._age, self._part = text, 0.0, None
        self._seconds = self._age + max(seconds, PART_SECONDS * len(self._parts))

    def update(self, dt: float) -> None:
        super().update(dt)
        if self._text is None:
            return
        part = self._parts[int(self._age / PART_SECONDS) % len(self._parts)]
        if part != self._part:
            self._part = part
            self._node.node().remove_all_children()
            back = self._node.attach_new_node("back")
            label = Label(
                self._node, part, (0, 0), SIZE, align="centre", bold=True, width=WIDTH, wrap=True
            )
            label.node.set_z(label.height - 15)
            box = centred(0, label.height / 2 + 14, label.width + 48, label.height + 28)
            Sketch().box(box, GLASS, SIZE).draw(back)
