"""A title, perhaps some text, and a column of buttons: the pause, and trouble with an input."""

from collections.abc import Callable, Sequence

from app.panels.panel import Panel
from app.shell import Shell
from assets.canvas import MUTED, centred

Item = tuple[str, Callable[[], None]]

PITCH = 60.0


class Dialog(Panel):
    def __init__(
        self,
        shell: Shell,
        title: str,
        items: Sequence[Item],
        back: Callable[[], None] | None,
        text: str = "",
    ) -> None:
        super().__init__(shell, back)
        self._title, self._items, self._text = title, items, text

    def draw(self) -> None:
        width = 620 if self._text else 420
        body = self.text(
            self._text[:500], 0, 0, 20, MUTED, align="centre", width=width - 80, wrap=True
        )
        gap = body.height + 22 if self._text else 0
        card = centred(0, 0, width, 130 + gap + PITCH * len(self._items))
        self.card(card)
        body.node.set_z(card.top - 116)
        self.text(self._title, 0, card.top - 56, 38, align="centre", bold=True, width=width - 60)
        self.list_items(0, card.top - 128 - gap)

    def list_items(self, x: float, top: float) -> None:
        for index, item in enumerate(self._items):
            self.button(centred(x, top - index * PITCH, 340, 48), *item, primary=index == 0)
