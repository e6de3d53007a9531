"""One question, answered on a scale. No answer is offered as the default."""

from collections.abc import Callable
from functools import partial

from app.display.view import DisplayEvent
from app.panels.panel import Control, Panel
from app.shell import Shell
from assets.canvas import MUTED, centred
from input.desk import KeyEvent

_PITCH = 96.0


class Rating(Panel):
    def __init__(
        self,
        shell: Shell,
        question: str,
        least: str,
        most: str,
        scale: range,
        answer: Callable[[int], None],
        deaf: float = 0.0,
    ) -> None:
        """For `deaf` seconds no button answers, since the player may still be jumping."""
        super().__init__(shell, dim=False)
        self._deaf = deaf
        self._texts, self._scale, self._answer = (question, least, most), scale, answer

    def draw(self) -> None:
        question, least, most = self._texts
        half = _PITCH * len(self._scale) / 2
        self.card(centred(0, 0, 2 * half + 100, 360))
        self.text(question, 0, 96, 32, align="centre", bold=True, width=2 * half - 20)
        # The focus starts on the question, so that a stray Enter answers nothing.
        self.controls.append(Control(centred(0, 96, 2 * half + 20, 84), lambda _: None))
        for index, value in enumerate(self._scale):
            rect = centred((index + 0.5) * _PITCH - half, -30, _PITCH - 12, 84)
            self.button(rect, str(value), partial(self._answer, value))
        self.text(least, 8 - half, -112, 20, MUTED, bold=True)
        self.text(most, half - 8, -112, 20, MUTED, align="right", bold=True)

    def press(self, button: str) -> None:
        if self.age >= self._deaf:
            super().press(button)

    def click(self) -> None:
        if self.age >= self._deaf:
            super().click()

    def handle(self, event: DisplayEvent) -> None:
        """A digit answers at once, and 0 stands for 10."""
        if isinstance(event, KeyEvent) and event.down and event.key.isdigit():
            if (value := int(event.key) or 10) in self._scale:
                self._answer(value)
        else:
            super().handle(event)
