"""What the kiosk's pages share: large type, a row of buttons, and the lobby behind them."""

import math
from collections.abc import Callable, Sequence
from typing import Any

from app.kiosk.flipbook import Flipbook, Picture
from app.kiosk.means import Means
from app.kiosk.news import Ending
from app.kiosk.state import Kiosk
from app.panels.panel import Control, Panel
from app.screens.screen import Screen
from assets.canvas import GOLD, HEIGHT, INK, PAPER, Label, Rect, Sketch, centred
from assets.colour import Colour, faded, rgba
from assets.nodes import Node
from assets.wording import LANGUAGES
from input.command import TICK
from input.pose import clamp

# Sizes of type, in canvas units. The least has capitals 17 pixels high at 1024x768.
SMALL, BODY, LARGE, TITLE = 30.0, 36.0, 44.0, 56.0
MARGIN = 608.0  # from the middle to each side of the content
BUTTON_HEIGHT, GAP = 76.0, 20.0
TILE = rgba("#2a3150")
_WAYS = {"left": (-1, 0), "right": (1, 0), "up": (0, 1), "down": (0, -1)}
_TOP, _BOTTOM = 256.0, -206.0  # of the content, on a wide screen
_MOST_SPARE = 120.0  # above and below that, as at 4:3
_LINE = 1.25  # of the type's size, from one line to the next


def columns(count: int, bottom: float, top: float, margin: float = MARGIN) -> list[Rect]:
    pitch = (2 * margin + GAP) / count
    return [
        Rect(index * pitch - margin, bottom, pitch - GAP, top - bottom) for index in range(count)
    ]


class Page(Panel):
    ring_width = 6.0

    def __init__(
        self, kiosk: Kiosk, back: Callable[[], None] | None = None, dim: bool = True
    ) -> None:
        super().__init__(kiosk.shell, back, dim)
        self.kiosk = kiosk
        self.rows: Sequence[Sequence[int]] = ()  # of controls, where there are too many to scan
        self.lit_row: Sequence[int] = ()
        self.gone = 0.0  # share of the time after which it goes on by itself
        self._flipbooks: list[Flipbook] = []
        self._bar: Node | None = None
        self._help_shown = False
        self.top, self.bottom = _TOP, _BOTTOM
        self._cursor.set_scale(1.6)

    def compose(self) -> None:
        raise NotImplementedError

    def draw(self) -> None:
        self._flipbooks, self._bar = [], None
        spare = clamp(self.edge(0, 1).get_z() - HEIGHT / 2, 0.0, _MOST_SPARE)
        self.top, self.bottom = _TOP + spare * 0.9, _BOTTOM - spare * 0.7
        self.compose()

    def update(self, dt: float) -> None:
        if (called := self.kiosk.help_called_at is not None) != self._help_shown:
            self._help_shown = called
            self.refresh()
        super().update(dt)
        for flipbook in self._flipbooks:
            flipbook.show(self.age)
        if self._bar:
            self._bar.set_sx(max(1e-3, min(1.0, self.gone)))

    def close(self) -> None:
        super().close()
        self._flipbooks = []

    def press(self, button: str) -> None:
        """An arrow goes to the nearest control that lies its way."""
        self._lay_out()
        if button not in _WAYS or not self.controls:
            super().press(button)
            return
        (x, y), (dx, dy) = self.controls[self.focus].rect.centre, _WAYS[button]
        costs = {
            index: along + 3 * abs((at[0] - x) * dy - (at[1] - y) * dx)
            for index, at in enumerate(each.rect.centre for each in self.controls)
            if (along := (at[0] - x) * dx + (at[1] - y) * dy) > 1
        }
        self._move_focus(min(costs, key=costs.__getitem__, default=self.focus))

    def show_cursor(self, dwelt: float | None) -> None:
        """A hand at rest points under the buttons, where the cursor would lie on the hint."""
        resting = self.pointer and self.pointer[1] < self.slot(0).bottom - GAP / 2
        super().show_cursor(None if resting and not self.hovering else dwelt)

    def ringed(self) -> Rect:
        rects = [self.controls[index].rect for index in self.lit_row if index < len(self.controls)]
        if not rects:
            return super().ringed()
        left, bottom = min(each.left for each in rects), min(each.bottom for each in rects)
        right, top = max(each.right for each in rects), max(each.top for each in rects)
        return Rect(left, bottom, right - left, top - bottom)

    def _use(self, action: Callable[[Any], None], argument: object, sound: str = "accept") -> None:
        if self.kiosk.visit:  # A pointing hand hardly moves.
            self.kiosk.visit.idle = 0.0
        super()._use(action, argument, sound)

    def edge(self, x: int, y: int) -> Node:
        return self.shell.display.canvas.edge(self.over, x, y)

    def slot(self, left: float, width: float = 250.0) -> Rect:
        """For a button in the row under the content."""
        return Rect(left, self.bottom - 18 - BUTTON_HEIGHT, width, BUTTON_HEIGHT)

    def title(self, text: str) -> None:
        Label(self.edge(0, 1), text, (-MARGIN, -54), TITLE, bold=True, width=940)

    def paragraph(self, text: str, rect: Rect, size: float, colour: Colour = PAPER) -> None:
        """In the middle of `rect`, in as large a type up to `size` as will fit."""
        while True:
            style: dict[str, Any] = {"align": "centre", "bold": True, "wrap": True}
            label = self.text(text, *rect.centre, size, colour, width=rect.width, **style)
            if label.height <= rect.height or size <= SMALL:
                label.node.set_z(label.node.get_z() + max(0.0, label.height - size * _LINE) / 2)
                return
            label.node.remove_node()
            size = max(SMALL, size - 3)

    def picture(
        self, draw: Picture, x: float, y: float, height: float, parent: "Node | None" = None
    ) -> None:
        self._flipbooks.append(Flipbook(parent or self.over, draw, (x, y), height))

    def pictured(self, items: Sequence[tuple[Picture, str]], count: int = 0) -> None:
        """Cards side by side, each a picture over its words, in the first of `count` columns."""
        rects = columns(count or len(items), self.bottom, self.top)
        for rect, (draw, text) in zip(rects, items, strict=False):
            self.card(rect)
            words = Rect(rect.left + 18, rect.bottom + 12, rect.width - 36, rect.height * 0.35)
            room = rect.top - words.top
            self.picture(draw, rect.centre[0], words.top + room / 2 - 4, min(room - 24, 350))
            self.paragraph(text, words, BODY + 4)

    def button(
        self, rect: Rect, text: str, action: Callable[[], None], primary: bool = False
    ) -> None:
        self.sketch.box(rect, GOLD if primary else TILE, 16)
        size, colour = (BODY, INK) if primary else (SMALL + 2, PAPER)
        self.text(
            text, *rect.centre, size, colour, align="centre", bold=True, width=rect.width - 16
        )
        self.controls.append(Control(rect, lambda _: action()))

    def onward(self, text: str, action: Callable[[], None]) -> None:
        """The main button, with a bar for the time until it presses itself."""
        rect = self.slot(MARGIN - 330, 330)
        self.button(rect, text, action, primary=True)
        bar = Rect(0, 0, rect.width - 32, 6)
        self._bar = Sketch().box(bar, faded(INK, 0.55), 3).draw(self.over)
        self._bar.set_pos(rect.left + 16, 0, rect.bottom + 7)

    def help_item(self) -> tuple[str, Callable[[], None]]:
        if self.kiosk.help_called_at is None:
            return self.say("kiosk.help.call"), self.kiosk.call_help
        return self.say("kiosk.help.cancel"), self.kiosk.answer_help

    def footer(self, finish: bool = False) -> None:
        """Help, the other language and, if asked, the way out; and under them, how to choose."""
        kiosk, languages = self.kiosk, list(LANGUAGES)
        other = languages[(languages.index(kiosk.language) + 1) % len(languages)]
        items = [self.help_item(), (LANGUAGES[other], lambda: kiosk.speak(other))]
        for index, item in enumerate(items):
            left = -MARGIN + index * (250 + GAP)
            self.button(self.slot(left), *item)
        if finish:
            rect = self.slot(MARGIN - 250)
            self.button(rect, self.say("kiosk.finish"), lambda: kiosk.end_visit(Ending.FINISHED))
        self.how_to_choose()

    def how_to_choose(self) -> None:
        text = self.say(f"kiosk.choose.{self.kiosk.booth.means}")
        Label(
            self.edge(0, -1),
            text,
            (0, 30 + (_BOTTOM - self.bottom) / 6),
            SMALL,
            PAPER,
            "centre",
            True,
            2 * MARGIN,
        )

    def notice(self, draw: Picture | None, title: str, text: str) -> None:
        """One card in the middle."""
        self.card(centred(0, 10, 1000, 560))
        if draw:
            self.picture(draw, 0, 140, 250)
        self.paragraph(title, centred(0, -40 if draw else 70, 920, 90), 68, GOLD)
        self.paragraph(text, centred(0, -168 if draw else -60, 920, 150), LARGE)


class Stop(Screen):
    """One page in the lobby. It goes on by itself after `seconds`."""

    seconds = math.inf

    def __init__(self, kiosk: Kiosk) -> None:
        super().__init__(kiosk.shell)
        self.kiosk, self.age = kiosk, 0.0
        self.enter_lobby()

    def onward(self) -> None:
        raise NotImplementedError

    def poll(self) -> None:
        booth = self.kiosk.booth
        self.shell.inputs.desk.take()
        if booth.means is not Means.KEYS:
            self.remote.work(booth.samples)
            self.remote.buzz(booth.source)

    def tick(self) -> None:
        self.age += TICK
        if isinstance(self.panel, Page):
            self.panel.gone = self.age / self.seconds
        if self.age >= self.seconds:
            self.onward()


class Composed(Page):
    """A page that its screen lays out."""

    def __init__(
        self,
        kiosk: Kiosk,
        compose: Callable[[Page], None],
        back: Callable[[], None] | None = None,
        dim: bool = True,
    ) -> None:
        super().__init__(kiosk, back, dim)
        self._compose = compose

    def compose(self) -> None:
        self._compose(self)
