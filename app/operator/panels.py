"""The operator's two panels on the kiosk's own screen: the PIN pad, and the controls behind it."""

from collections.abc import Callable
from functools import partial

from app.display.view import DisplayEvent, Typed
from app.operator.counter import CONFIRMED, Order, Overview
from app.operator.pin import DIGITS, Door, Pin, Verdict
from app.operator.web_page import refusal
from app.panels.panel import Panel
from app.shell import Shell
from assets.canvas import GOLD, INK, MUTED, PAPER, Rect, centred
from assets.colour import faded, rgba
from assets.wording import Messages
from input.desk import KeyEvent

_BAD = rgba("#ff6f91")
_LAMPS = {"good": rgba("#5fd6a4"), "waiting": GOLD, "bad": _BAD}
_OVER_ALL = 30  # the order in the bin `fixed`
_CARD = centred(0, 0, 1160, 660)
_LEFT, _WIDTH = -536.0, 680.0  # of the column of news
_ROW = 68.0


class _Cover(Panel):
    def __init__(self, shell: Shell, say: Messages, back: Callable[[], None]) -> None:
        super().__init__(shell, back)
        self.say, self._leave = say, back
        self.node.set_bin("fixed", _OVER_ALL)

    def card(self, rect: Rect) -> None:
        super().card(rect)
        self.sketch.box(rect, INK, 24)


class PinPad(_Cover):
    def __init__(
        self,
        shell: Shell,
        say: Messages,
        pin: Pin,
        admit: Callable[[], None],
        back: Callable[[], None],
    ) -> None:
        super().__init__(shell, say, back)
        self._pin, self._admit, self._typed = pin, admit, ""
        self._verdict = None if pin.identity else Verdict("unset")
        self._wait = pin.wait(Door.PANEL)

    def draw(self) -> None:
        say = self.say
        self.card(centred(0, 0, 480, 680))
        self.text(say("operator.title"), 0, 284, 38, align="centre", bold=True, width=420)
        verdict = Verdict("wait", self._wait) if self._wait else self._verdict
        note = refusal(say, verdict) if verdict else say("operator.enter_pin")
        self.text(
            note, 0, 240, 19, _BAD if verdict else MUTED, align="centre", width=420, wrap=True
        )
        self.sketch.box(centred(0, 164, 392, 64), faded(PAPER, 0.07))
        for index in range(len(self._typed)):
            self.sketch.disc((index - (len(self._typed) - 1) / 2) * 30, 164, 9, PAPER)
        keys = [centred((at % 3 - 1) * 134, 76 - at // 3 * 82, 124, 72) for at in range(12)]
        self.button(keys[11], say("operator.unlock"), self._try, primary=True)
        for rect, digit in zip([*keys[:9], keys[10]], "1234567890", strict=True):
            self.button(rect, digit, partial(self._add, digit))
        self.button(keys[9], say("operator.erase"), self._erase)
        self.button(centred(0, -268, 392, 60), say("operator.cancel"), self._leave)

    def update(self, dt: float) -> None:
        if self._wait and int(self.age + dt) != int(self.age):
            self._wait = self._pin.wait(Door.PANEL)
            self.refresh()
        super().update(dt)

    def handle(self, event: DisplayEvent) -> None:
        if isinstance(event, Typed):
            if event.text in "0123456789":
                self._add(event.text)
                self.focus = 0  # so that Enter tries it
        elif event == KeyEvent("backspace", True):
            self._erase()
        else:
            super().handle(event)

    def _add(self, digit: str) -> None:
        self._typed = (self._typed + digit)[: DIGITS[1]]
        self.refresh()

    def _erase(self) -> None:
        self._typed = self._typed[:-1]
        self.refresh()

    def _try(self) -> None:
        typed, self._typed = self._typed, ""
        if len(typed) >= DIGITS[0]:
            verdict = self._pin.check(typed, Door.PANEL)
            if verdict.answer == "right":
                self._admit()
            else:
                self._verdict, self._wait = None if verdict.wait else verdict, verdict.wait


class Controls(_Cover):
    def __init__(
        self,
        shell: Shell,
        say: Messages,
        overview: Overview,
        address: str,
        give: Callable[[Order], object],
        back: Callable[[], None],
    ) -> None:
        """`address` is the phone page's, if it has one."""
        super().__init__(shell, say, back)
        self._overview, self._address, self._give = overview, address, give
        self._asked: Order | None = None  # and not yet confirmed
        self._done = ""

    def tell(self, overview: Overview) -> None:
        if overview != self._overview:
            self._overview = overview
            self.refresh()

    def draw(self) -> None:
        say, overview = self.say, self._overview
        if order := self._asked:
            self.card(centred(0, 0, 760, 300))
            question = say(f"operator.sure.{order}")
            self.text(question, 0, 76, 28, align="centre", bold=True, width=680, wrap=True)
            no, yes = (centred(x, -80, 320, 60) for x in (-170, 170))
            self.button(no, say("operator.cancel"), partial(self._ask, None), primary=True)
            self.button(yes, say(f"operator.orders.{order}"), partial(self._carry_out, order))
            return
        self.card(_CARD)
        self.heading(say("operator.title"), _LEFT, 286)
        self.text(overview.doing, _LEFT, 240, 40, bold=True, width=_WIDTH - 150)
        self.text(overview.time_left, _LEFT + _WIDTH, 240, 44, GOLD, align="right", bold=True)
        if Order.ANSWER in overview.orders:
            self.text(say("operator.help_called"), _LEFT, 190, 22, _BAD, bold=True, width=_WIDTH)
        else:
            self.text(overview.tally, _LEFT, 190, 22, MUTED, width=_WIDTH)
        self.heading(say("operator.devices"), _LEFT, 138)
        for row, device in enumerate(overview.devices[:4]):
            y = 82 - row * 80
            self.sketch.box(Rect(_LEFT, y - 36, _WIDTH, 72), faded(PAPER, 0.05))
            self.sketch.disc(_LEFT + 30, y, 11, _LAMPS[device.health])
            self.text(device.name, _LEFT + 58, y, 22, bold=True, width=170)
            text = self.text(device.text[:140], _LEFT + 240, y, 17, MUTED, width=428, wrap=True)
            text.node.set_z(text.node.get_z() + max(0.0, text.height - 17) / 2)
        note = self._done or overview.notice[:170]
        self.text(note, _LEFT, -226, 17, GOLD, width=_WIDTH, wrap=True)
        if self._address:
            page = say("operator.page", address=self._address)
            self.text(page, _LEFT, -292, 19, MUTED, width=_WIDTH)
        self.button(Rect(196, 222, 340, 60), say("operator.close"), self._leave, primary=True)
        for row, order in enumerate(Order):
            rect, name = Rect(196, 120 - row * (_ROW + 14), 340, 60), f"operator.orders.{order}"
            self.button(rect, say(name), partial(self._choose, order))
            if order not in overview.orders:
                self.over.get_child(self.over.get_num_children() - 1).set_alpha_scale(0.25)

    def _choose(self, order: Order) -> None:
        if order not in self._overview.orders:
            self._done = self.say("operator.not_now")
        elif order in CONFIRMED:
            self._ask(order)
        else:
            self._carry_out(order)

    def _ask(self, order: Order | None) -> None:
        self._asked, self.focus = order, 0

    def _carry_out(self, order: Order) -> None:
        if self._asked:
            self._ask(None)
        self._done = self.say(f"operator.done.{order}")
        self._give(order)
