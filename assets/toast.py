"""Words that come, stay a while and fade: a line that eases in, or a shout that pops up."""

import math

from assets.canvas import GLASS, PAPER, WIDTH, Canvas, Label, Sketch, centred
from assets.colour import Colour
from assets.nodes import Node

FAR_SIZE = 28.0  # of type that is read from afar
_EASE_SECONDS = 0.25
_PADDING = 24.0
_LINE = 1.25  # of the type's size
_SHADE = 260.0  # the width that a shout's shade is drawn at, before it is stretched to fit
_CORNER = 282.0  # the width that a HUD keeps in each top corner


class Toast:
    def __init__(
        self, parent: Node, y: float, size: float = 24.0, room: float | None = None
    ) -> None:
        """With `room`, what is wider wraps downward. Without, it shrinks to fit the canvas."""
        self._node = parent.attach_new_node("toast")
        self._y, self._size, self._room = y, size, room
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
        size, width = self._size, self._room - 2 * _PADDING if self._room else 1100
        label = Label(
            self._node, text, (0, 0), size, PAPER, "centre", True, width, bool(self._room)
        )
        more = max(0.0, label.height - size * _LINE)
        box = centred(0, -more / 2, label.width + 2 * _PADDING, size * 2 + more)
        Sketch().box(box, GLASS, size).draw(back)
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


class Shout:
    def __init__(self, parent: Node, at: tuple[float, float], size: float) -> None:
        self._node = parent.attach_new_node("shout")
        self._node.set_pos(at[0], 0, at[1])
        shade = centred(0, 0, _SHADE, size * 1.5)
        self._shade = Sketch().box(shade, GLASS, size, 14).draw(self._node)
        self._label = Label(self._node, "", (0, 0), size, align="centre", bold=True, width=900)
        self._age = 0.0
        self.hush()

    def say(self, text: str, colour: Colour = PAPER, seconds: float = 0.9) -> None:
        self._label.set(text)
        self._label.node.set_color_scale(colour)
        self._shade.set_sx((self._label.width + 56) / _SHADE)
        self._age, self._seconds = 0.0, seconds
        self._node.show()

    def hush(self) -> None:
        self._seconds = 0.0
        self._node.hide()

    def update(self, dt: float) -> None:
        if self._age >= self._seconds:
            return
        self._age += dt
        if self._age >= self._seconds:
            self.hush()
            return
        self._node.set_scale(1 + 0.4 * math.exp(-16 * self._age))
        self._node.set_alpha_scale(min(1.0, (self._seconds - self._age) * 5))


def headline(canvas: Canvas, hud: Node, y: float = -52.0, size: float = 24.0) -> Toast:
    """For a game's messages: at the top, between its two corners."""
    zoom = canvas.zoom
    size = size if zoom == 1 else FAR_SIZE
    return Toast(canvas.edge(hud, 0, 1), y * zoom, size, WIDTH - 2 * _CORNER * zoom)
