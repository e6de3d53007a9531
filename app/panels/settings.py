"""The settings, and the page for rebinding keys. Each change is applied and saved at once."""

from collections.abc import Callable, Iterator
from functools import partial

from app.display.view import DisplayEvent
from app.panels.comfort import ComfortPanel
from app.panels.controls import key_text
from app.panels.form import PITCH, Form, two_columns
from app.panels.panel import ROW, Control, Panel
from app.shell import Shell
from assets.canvas import GOLD, MUTED, PAPER, Rect, centred
from assets.wording import LANGUAGES
from hardware.keyboard.keys import DEFAULT_KEYS, KEY_NAMES, PAUSE_KEY, RESERVED_KEYS
from input.desk import KeyEvent

_Page = Callable[[Shell, Callable[[], None]], Panel]
_CAPTIONS = ("auto", "on", "off")
_QUALITIES = ("auto", "low", "high")


def settings_panel(shell: Shell, show: Callable[[Panel], None], back: Callable[[], None]) -> Panel:
    def turn_to(page: _Page) -> None:
        show(page(shell, lambda: show(settings_panel(shell, show, back))))

    return _Settings(shell, turn_to, back)


class _Settings(Form):
    def __init__(
        self, shell: Shell, turn_to: Callable[[_Page], None], back: Callable[[], None]
    ) -> None:
        super().__init__(shell, back)
        self._turn_to, self._done = turn_to, back

    def draw(self) -> None:
        say, settings = self.say, self.shell.settings
        self.card(centred(0, 0, 1000, 560))
        self.text(say("menu.settings"), 0, 226, 38, align="centre", bold=True)
        rows = self._group("mouse", -234, 170, 2)
        self.slide(next(rows), "mouse_speed", f"{settings.mouse_speed:.1f}", (0.2, 3.0, 0.1))
        self.switch(next(rows), "invert_y")
        rows = self._group("sound", -234, 20, 3)
        self.slide(next(rows), "volume", f"{settings.volume:.0%}", (0, 1, 0.1))
        self.slide(next(rows), "music_volume", f"{settings.music_volume:.0%}", (0, 1, 0.1))
        names = [say("settings.silent"), say("settings.on"), say("settings.off")]
        index = _CAPTIONS.index(settings.captions)
        self.choice(next(rows), say("settings.captions"), names, index, self._pick_captions)
        rows = self._group("screen", 234, 170, 4)
        self.slide(next(rows), "field_of_view", f"{settings.field_of_view:.0f}°", (60, 120, 5))
        names = [say(f"settings.qualities.{name}") for name in _QUALITIES]
        index = _QUALITIES.index(self.shell.quality or settings.quality)
        self.choice(next(rows), say("settings.quality"), names, index, self._pick_quality)
        self.switch(next(rows), "full_screen")
        codes, language = list(LANGUAGES), say("settings.language")
        spoken = codes.index(settings.language)
        self.choice(next(rows), language, list(LANGUAGES.values()), spoken, self._pick_language)
        self.text(say("settings.note"), 24, -68, 15, MUTED, width=420, wrap=True)
        for x, title, page in ((-308, "comfort.title", ComfortPanel), (0, "settings.keys", _Keys)):
            self.button(centred(x, -216, 292, 50), say(title), partial(self._turn_to, page))
        self.button(centred(308, -216, 292, 50), say("settings.done"), self._done, primary=True)

    def _group(self, name: str, x: float, top: float, rows: int) -> Iterator[Rect]:
        self.heading(self.say(f"settings.groups.{name}"), x - 210, top)
        return (centred(x, top - 38 - row * PITCH, 452, ROW) for row in range(rows))

    def _pick_language(self, index: int) -> None:
        self.set("language", list(LANGUAGES)[index])

    def _pick_captions(self, index: int) -> None:
        self.set("captions", _CAPTIONS[index])

    def _pick_quality(self, index: int) -> None:
        self.shell.quality = None
        self.set("quality", _QUALITIES[index])


class _Keys(Panel):
    def __init__(self, shell: Shell, back: Callable[[], None]) -> None:
        super().__init__(shell, back)
        self._done = back
        self._waiting: str | None = None  # the control that gets the next key

    def draw(self) -> None:
        say = self.say
        self.card(centred(0, 0, 1000, 672))
        self.text(say("settings.keys"), 0, 282, 38, align="centre", bold=True)
        for control, rect in zip(DEFAULT_KEYS, two_columns(212, 8), strict=False):
            area, waiting = self.row(rect, say(f"controls.{control}")), control == self._waiting
            bound = "  /  ".join(
                key_text(self.shell, key) for key in self.shell.settings.keys[control]
            )
            text = say("settings.press") if waiting else bound or say("settings.unbound")
            self.text(
                text,
                *area.centre,
                18,
                GOLD if waiting else PAPER,
                align="centre",
                bold=True,
                width=area.width,
            )
            self.controls.append(Control(rect, partial(self._wait_for, control)))
        self.text(say("settings.keys_note"), 0, -206, 15, MUTED, align="centre", width=900)
        self.button(centred(-154, -272, 292, 50), say("settings.reset"), self._reset)
        self.button(centred(154, -272, 292, 50), say("settings.done"), self._done, primary=True)

    def handle(self, event: DisplayEvent) -> None:
        if self._waiting is None:
            super().handle(event)
        elif event == KeyEvent(PAUSE_KEY, True):
            self._wait_for(None)
        elif isinstance(event, KeyEvent) and event.down and event.key in KEY_NAMES - RESERVED_KEYS:
            self.shell.settings.bind(self._waiting, event.key)
            self.shell.settings_changed()
            self.shell.sounds.play("accept")
            self._wait_for(None)

    def press(self, button: str) -> None:
        if self._waiting is None:
            super().press(button)
        else:  # A gamepad has no key to give.
            self._wait_for(None)

    def click(self) -> None:
        if self._waiting is None:
            super().click()
        else:
            self._wait_for(None)

    def _wait_for(self, control: str | None, _: float | None = None) -> None:
        self._waiting = control
        self.refresh()

    def _reset(self) -> None:
        self.shell.settings.keys = {}
        self.shell.settings_changed()
