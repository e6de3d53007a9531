"""How to play, shown on a game's card and while it loads."""

import math

from app.choice import Choice
from app.panels.panel import Panel
from app.shell import Shell
from assets.canvas import GOLD, MUTED, Sketch, centred


def how_to_play(
    panel: Panel, choice: Choice, x: float, top: float, size: float, width: float
) -> None:
    panel.heading(panel.say("menu.how_to_play"), x, top)
    for index, line in enumerate(panel.say.under(f"{choice.game}.how.{choice.mode_name}")):
        y = top - (index + 1) * size * 1.5
        panel.sketch.disc(x + 4, y, 3, GOLD)
        panel.text(line, x + 18, y, size, width=width - 18)


class Briefing(Panel):
    def __init__(self, shell: Shell, choice: Choice) -> None:
        super().__init__(shell, dim=False)
        self._choice = choice
        self._dots = [Sketch().disc(0, 0, 6, GOLD).draw(self.node) for _ in range(3)]

    def draw(self) -> None:
        game = self._choice.game
        self.card(centred(0, 0, 680, 440))
        self.text(self.say(f"{game}.title"), -290, 154, 48, bold=True)
        self.text(
            self.say(self._choice.wording(self.say, "tagline")), -290, 106, 20, MUTED, width=580
        )
        how_to_play(self, self._choice, -290, 46, 22, 580)
        self.text(self.say("menu.loading"), -222, -166, 18, MUTED, bold=True)

    def update(self, dt: float) -> None:
        super().update(dt)
        for index, dot in enumerate(self._dots):
            dot.set_pos(-284 + index * 19, 0, -170 + 13 * abs(math.sin(self.age * 4 - index * 0.7)))
