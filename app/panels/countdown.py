"""Counts down to the game's going on by itself, for a player with no button in reach."""

import math
from collections.abc import Callable

from app.panels.panel import Panel
from app.shell import Shell
from assets.canvas import GOLD, centred

SECONDS = 3.0


class Countdown(Panel):
    def __init__(self, shell: Shell, resume: Callable[[], None], wait: Callable[[], None]) -> None:
        super().__init__(shell, wait, dim=False)
        self._resume, self._wait = resume, wait
        self._ends = shell.clock.now() + SECONDS
        self._count = math.ceil(SECONDS)

    def draw(self) -> None:
        card = centred(0, 0, 420, 300)
        self.card(card)
        self.text(
            self.say("trouble.back"), 0, card.top - 56, 34, align="centre", bold=True, width=360
        )
        self.text(str(self._count), 0, -8, 96, GOLD, align="centre", bold=True)
        self.button(centred(0, -104, 340, 48), self.say("trouble.wait"), self._wait)

    def update(self, dt: float) -> None:
        count = math.ceil(self._ends - self.shell.clock.now())
        if count <= 0:
            self._resume()
            return
        if count != self._count:
            self._count = count
            self.refresh()
        super().update(dt)
