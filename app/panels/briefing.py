"""How to play, shown on a game's card, while it loads, and in a pause."""

import math
from collections.abc import Callable, Sequence

from panda3d.core import Texture

from app.choice import Choice
from app.panels.dialog import PITCH, Dialog, Item
from app.panels.panel import Panel
from app.shell import Shell
from assets.canvas import GOLD, MUTED, PAPER, Rect, Sketch, centred
from assets.colour import faded

_SIZE, _LINE = 20.0, 30.0  # of the type, and from one rule to the next
_ROW = 38.0  # from one control to the next
_LEFT_WIDTH, _RIGHT, _RIGHT_WIDTH = 592.0, 96.0, 448.0  # of the columns, while a game loads


def how_to_play(
    panel: Panel, choice: Choice, x: float, top: float, size: float, width: float
) -> None:
    panel.heading(panel.say("menu.how_to_play"), x, top)
    for index, line in enumerate(panel.say.under(f"{choice.game}.how.{choice.mode_name}")):
        y = top - (index + 1) * size * 1.5
        panel.sketch.disc(x + 4, y, 3, GOLD)
        panel.text(line, x + 18, y, size, width=width - 18)


def _parts(hint: str) -> list[str]:
    return [part.strip() for part in hint.split("\N{MIDDLE DOT}")]


def _list_controls(panel: Panel, hint: str, x: float, top: float, width: float) -> None:
    """A row for each part of a hint. One that reads `control: action` has its control on a key."""
    panel.heading(panel.say("menu.controls"), x, top)
    rows = [
        (top + 4 - row * _ROW, *part.partition(": ")) for row, part in enumerate(_parts(hint), 1)
    ]
    column = x
    for y, control, colon, _ in rows:
        if colon:
            label = panel.text(control, x + 12, y, 17, bold=True, width=width * 0.55)
            key = Rect(x, y - 15, label.width + 24, 30)
            panel.sketch.box(key, faded(PAPER, 0.14), 8)
            column = max(column, key.right + 16)
    for y, control, colon, action in rows:
        left = column if colon else x
        panel.text(action or control, left, y, _SIZE, width=x + width - left)


class Briefing(Panel):
    def __init__(
        self, shell: Shell, choice: Choice, hint: str = "", picture: Texture | None = None
    ) -> None:
        """With a picture, it is laid out as the game's card is."""
        super().__init__(shell, dim=False)
        self._choice, self._hint, self._picture = choice, hint, picture
        self._dots = [Sketch().disc(0, 0, 6, GOLD).draw(self.node) for _ in range(3)]
        height = 610.0 if picture else max(380.0, 90 + _ROW * len(_parts(hint)))
        self._card = centred(0, 0, 1160 if hint or picture else 680, height)

    def draw(self) -> None:
        say, choice, card = self.say, self._choice, self._card
        self.card(card)
        left, top = card.left + 44, card.top
        x, width, rules, controls = left, _LEFT_WIDTH, top - 156, top - 46
        if self._picture:
            frame = Rect(left, top - 32 - _LEFT_WIDTH * 9 / 16, _LEFT_WIDTH, _LEFT_WIDTH * 9 / 16)
            Sketch().box(frame, (1, 1, 1, 1), 14).draw(self.over, (self._picture, frame))
            x, width, rules, controls = _RIGHT, _RIGHT_WIDTH, frame.bottom - 34, top - 166
        self.text(say(f"{choice.game}.title"), x, top - 60, 48, bold=True, width=width)
        self.text(say(choice.wording(say, "tagline")), x, top - 106, _SIZE, MUTED, width=width)
        how_to_play(self, choice, left, rules, _SIZE, _LEFT_WIDTH)
        if self._hint:
            _list_controls(self, self._hint, _RIGHT, controls, _RIGHT_WIDTH)
        self.text(say("menu.loading"), left + 68, card.bottom + 44, 18, MUTED, bold=True)

    def update(self, dt: float) -> None:
        super().update(dt)
        for index, dot in enumerate(self._dots):
            hop = 13 * abs(math.sin(self.age * 4 - index * 0.7))
            dot.set_pos(self._card.left + 50 + index * 19, 0, self._card.bottom + 40 + hop)


class Reminder(Dialog):
    """A dialog with the game's rules and controls beside its buttons."""

    def __init__(
        self,
        shell: Shell,
        title: str,
        items: Sequence[Item],
        back: Callable[[], None] | None,
        choice: Choice,
        hint: str,
        text: str = "",
    ) -> None:
        super().__init__(shell, title, items, back, text)
        self._choice, self._hint = choice, hint

    def draw(self) -> None:
        choice, middle, x = self._choice, -330.0, -84.0
        body = self.text(self._text, middle, 0, _SIZE, MUTED, align="centre", width=340, wrap=True)
        gap = body.height + 22 if self._text else 0
        rules = _LINE * len(self.say.under(f"{choice.game}.how.{choice.mode_name}")) + 50
        height = max(
            130 + gap + PITCH * len(self._items), 96 + rules + _ROW * len(_parts(self._hint))
        )
        card = centred(0, 0, 1080, height)
        self.card(card)
        self.sketch.box(Rect(x - 38, card.bottom + 32, 2, height - 64), faded(PAPER, 0.1), 1)
        body.node.set_z(card.top - 116)
        self.text(self._title, middle, card.top - 56, 38, align="centre", bold=True, width=360)
        self.list_items(middle, card.top - 128 - gap)
        how_to_play(self, choice, x, card.top - 48, _SIZE, 588)
        _list_controls(self, self._hint, x, card.top - 48 - rules, 588)
