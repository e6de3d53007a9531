"""A title, perhaps some text, and a column of buttons: the pause, and trouble with an input."""

from collections.abc import Callable, Sequence

from app.panels.panel import Panel
from app.shell import Shell
from assets.canvas import MUTED, centred

Item = tuple[str, Callable[[], None]]

_PITCH = 60.0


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
        card = centred(0, 0, width, 130 + gap + _PITCH * len(self._items))
        self.card(card)
        body.node.set_z(card.top - 116)
        self.text(self._title, 0, card.top - 56, 38, align="centre", bold=True, width=width - 60)
        for index, (text, action) in enumerate(self._items):
            y = card.top - 128 - gap - index * _PITCH
            self.button(centred(0, y, 340, 48), text, action, primary=index == 0)
