"""Counts down to the game's going on by itself, for a player with no button in reach."""

import math
from collections.abc import Callable

from app.display.view import DisplayEvent, FocusLost
from app.panels.panel import Panel
from app.shell import Shell
from assets.canvas import GOLD, centred

SECONDS = 3.0


class Countdown(Panel):
    """It has no control for a waiting hand to dwell on. Going back pauses instead."""

    def __init__(self, shell: Shell, resume: Callable[[], None], pause: Callable[[], None]) -> None:
        super().__init__(shell, pause, dim=False)
        self._resume, self._pause = resume, pause
        self._ends = shell.clock.now() + SECONDS
        self._count = math.ceil(SECONDS)

    def draw(self) -> None:
        card = centred(0, 0, 420, 220)
        self.card(card)
        title = self.say("trouble.back")
        self.text(title, 0, card.top - 56, 34, align="centre", bold=True, width=360)
        self.text(str(self._count), 0, -36, 96, GOLD, align="centre", bold=True)

    def handle(self, event: DisplayEvent) -> None:
        self._pause() if isinstance(event, FocusLost) else super().handle(event)

    def update(self, dt: float) -> None:
        count = math.ceil(self._ends - self.shell.clock.now())
        if count <= 0:
            self._resume()
            return
        if count != self._count:
            self._count = count
            self.refresh()
        super().update(dt)
