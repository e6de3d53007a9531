"""Text typed on the real keyboard, or on a drawn one by anything that works a panel."""

from collections.abc import Callable
from functools import partial

from app.display.view import DisplayEvent, Typed
from app.panels.panel import Panel
from app.shell import Shell
from assets.canvas import GOLD, MUTED, PAPER, Rect, centred
from assets.colour import faded
from input.desk import KeyEvent

_ROWS = ("1234567890", "qwertyuiop", "asdfghjkl'", "zxcvbnm,.?")
_COLUMNS, _ACROSS, _DOWN = 10, 88.0, 60.0
_FIELD = Rect(-436, 50, 872, 112)
_SHOWN = 250  # of the last characters


class TextEntry(Panel):
    def __init__(
        self,
        shell: Shell,
        title: str,
        note: str,
        text: str,
        longest: int,
        done: Callable[[str], None],
        typed: Callable[[str], None] | None = None,
        fresh: bool = False,
        back: Callable[[], None] | None = None,
    ) -> None:
        """A `fresh` text is a suggestion, which the first character typed replaces."""
        super().__init__(shell, back, dim=False)
        self._title, self._note, self._text, self._longest = title, note, text, longest
        self._done, self._typed, self._fresh = done, typed, fresh

    def draw(self) -> None:
        say, short = self.say, self._longest < _SHOWN
        self.card(centred(0, -10, 960, 620))
        self.text(self._title, 0, 246, 38, align="centre", bold=True, width=880)
        self.text(self._note, 0, 198, 19, MUTED, align="centre", width=880)
        self.sketch.box(_FIELD, faded(PAPER, 0.07))
        if short:
            colour = GOLD if self._fresh else PAPER
            self.text(
                f"{self._text}|", *_FIELD.centre, 44, colour, align="centre", bold=True, width=830
            )
        else:
            self.text(
                f"{self._text[-_SHOWN:]}|",
                _FIELD.left + 18,
                _FIELD.top - 22,
                19,
                width=830,
                wrap=True,
            )
        bottom = 4 - _DOWN * len(_ROWS) - 14
        self.button(centred(304, bottom, 264, 56), say("settings.done"), self._finish, primary=True)
        for row, keys in enumerate(_ROWS):
            for column, key in enumerate(keys.upper() if short else keys):
                rect = centred((column - 4.5) * _ACROSS, 4 - row * _DOWN, _ACROSS - 8, _DOWN - 8)
                self.button(rect, key, partial(self._add, key))
        self.button(centred(-348, bottom, 176, 56), say("key_names.backspace"), self._erase)
        self.button(centred(-44, bottom, 416, 56), say("key_names.space"), partial(self._add, " "))

    def handle(self, event: DisplayEvent) -> None:
        if isinstance(event, Typed):
            self._add(event.text)
        elif event == KeyEvent("backspace", True):
            self._erase()
        elif not isinstance(event, KeyEvent) or (len(event.key) > 1 and event.key != "space"):
            super().handle(event)

    def press(self, button: str) -> None:
        """Up and down go by rows."""
        if button in ("up", "down") and self.controls:
            focus, last = self.focus, _COLUMNS * len(_ROWS)
            if 0 < focus <= last:
                focus += _COLUMNS if button == "down" else -_COLUMNS
                self.focus = focus if 0 < focus <= last else 0
            else:
                self.focus = last if button == "up" else _COLUMNS
        else:
            super().press(button)

    def _add(self, text: str) -> None:
        self._set(("" if self._fresh else self._text) + text)

    def _erase(self) -> None:
        self._set(self._text[:-1])

    def _set(self, text: str) -> None:
        self._text, self._fresh = text[: self._longest], False
        if self._typed:
            self._typed(self._text)
        self.refresh()

    def _finish(self) -> None:
        self._done(self._text)
