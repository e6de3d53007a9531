"""How a game ended: stars, score, a few facts, and where to go next."""

from collections.abc import Sequence
from typing import TypeVar

from app.match import Match
from app.panels.dialog import Item
from app.panels.panel import Panel
from app.shell import Shell
from assets.canvas import GOLD, MUTED, PAPER, Sketch, centred
from assets.colour import faded
from assets.nodes import Node
from input.pose import clamp

_Item = TypeVar("_Item")
_STARS = ((-92.0, 128, 38), (0.0, 142, 48), (92.0, 128, 38))  # x, y, radius
_FIRST_STAR, _STAR_GAP, _POP_SECONDS = 0.25, 0.25, 0.3


class Results(Panel):
    def __init__(self, shell: Shell, match: Match, best: int | None, items: Sequence[Item]) -> None:
        """`best` is the best score before this one, or None if this one does not count."""
        super().__init__(shell, back=items[-1][1])
        self._match, self._best, self._items = match, best, items
        self._stars: list[Node] = []
        self._rung = 0

    def draw(self) -> None:
        match, say = self._match, self.say
        summary, score = match.rules.summary(), match.rules.score
        self.card(centred(0, 0, 720, 580))
        title = say(match.choice.wording(say, str(match.outcome)))
        self.text(title, 0, 234, 38, align="centre", bold=True, width=640)
        self._stars = []
        for index, (x, y, radius) in enumerate(_STARS):
            self.sketch.star(x, y, radius, faded(PAPER, 0.12))
            if index < summary.stars:
                self._stars.append(Sketch().star(0, 0, radius, GOLD).draw(self.over))
                self._stars[-1].set_pos(x, 0, y)
        self.text(say("results.score", score=score), 0, 36, 60, align="centre", bold=True)
        if self._best is not None and score > self._best:
            self.text(say("results.new_best"), 0, -16, 20, GOLD, align="centre", bold=True)
        elif self._best:
            self.text(say("results.best", score=self._best), 0, -16, 20, MUTED, align="centre")
        else:
            self.text(say("results.points"), 0, -16, 20, MUTED, align="centre")
        for x, width, (key, value) in _across(list(summary.facts.items())):
            self.sketch.box(centred(x, -102, width, 88), faded(PAPER, 0.06))
            self.text(
                say(key).upper(), x, -80, 14, MUTED, align="centre", bold=True, width=width - 12
            )
            self.text(value, x, -114, 30, align="centre", bold=True, width=width - 12)
        for x, width, item in _across(self._items):
            self.button(centred(x, -222, width, 54), *item, primary=item is self._items[0])

    def update(self, dt: float) -> None:
        super().update(dt)
        for index, star in enumerate(self._stars):
            share = clamp((self.age - _FIRST_STAR - index * _STAR_GAP) / _POP_SECONDS, 0, 1)
            star.set_scale(max(1e-3, 1 + 2.7 * (share - 1) ** 3 + 1.7 * (share - 1) ** 2))
            if share and index == self._rung:
                self._rung += 1
                self.shell.sounds.play("star", rate=1 + index / 8)


def _across(items: Sequence[_Item]) -> list[tuple[float, float, _Item]]:
    """Each item with its middle and its width, in a row across the card."""
    pitch = 656 / max(1, len(items))
    return [((index + 0.5) * pitch - 328, pitch - 16, item) for index, item in enumerate(items)]
