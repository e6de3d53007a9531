"""The settings, and the page for rebinding keys. Each change is applied and saved at once."""

from collections.abc import Callable, Iterator
from functools import partial

from app.display.view import DisplayEvent
from app.panels.controls import key_text
from app.panels.panel import ROW, Control, Panel
from app.shell import Shell
from assets.canvas import GOLD, MUTED, PAPER, Rect, centred
from hardware.keyboard.keys import DEFAULT_KEYS, KEY_NAMES, PAUSE_KEY, RESERVED_KEYS
from input.desk import KeyEvent

_QUALITIES = ("auto", "low", "high")
_PITCH = ROW + 8


def settings_panel(shell: Shell, show: Callable[[Panel], None], back: Callable[[], None]) -> Panel:
    def rebind() -> None:
        show(_Keys(shell, lambda: show(settings_panel(shell, show, back))))

    return _Settings(shell, rebind, back)


class _Settings(Panel):
    def __init__(self, shell: Shell, rebind: Callable[[], None], back: Callable[[], None]) -> None:
        super().__init__(shell, back)
        self._rebind, self._done = rebind, back

    def draw(self) -> None:
        say, settings = self.say, self.shell.settings
        self.card(centred(0, 0, 680, 620))
        self.text(say("menu.settings"), 0, 256, 38, align="centre", bold=True)
        rows: Iterator[Rect] = (centred(0, 186 - row * _PITCH, 600, ROW) for row in range(7))
        self._slide(next(rows), "mouse_speed", f"{settings.mouse_speed:.1f}", (0.2, 3.0, 0.1))
        self._switch(next(rows), "invert_y")
        self._slide(next(rows), "field_of_view", f"{settings.field_of_view:.0f}°", (60, 120, 5))
        self._slide(next(rows), "volume", f"{settings.volume:.0%}", (0, 1, 0.1))
        self._slide(next(rows), "music_volume", f"{settings.music_volume:.0%}", (0, 1, 0.1))
        names = [say(f"settings.qualities.{name}") for name in _QUALITIES]
        index = _QUALITIES.index(self.shell.quality or settings.quality)
        self.choice(next(rows), say("settings.quality"), names, index, self._pick_quality)
        self._switch(next(rows), "full_screen")
        self.text(say("settings.note"), 0, -180, 15, MUTED, align="centre", width=600)
        self.button(centred(-154, -246, 292, 50), say("settings.keys"), self._rebind)
        self.button(centred(154, -246, 292, 50), say("settings.done"), self._done, primary=True)

    def _slide(self, rect: Rect, name: str, shown: str, stops: tuple[float, float, float]) -> None:
        value = getattr(self.shell.settings, name)
        self.slider(
            rect, self.say(f"settings.{name}"), shown, value, stops, partial(self._set, name)
        )

    def _switch(self, rect: Rect, name: str) -> None:
        texts, on = (
            [self.say("settings.off"), self.say("settings.on")],
            getattr(self.shell.settings, name),
        )
        self.choice(
            rect,
            self.say(f"settings.{name}"),
            texts,
            on,
            lambda index: self._set(name, bool(index)),
        )

    def _pick_quality(self, index: int) -> None:
        self.shell.quality = None
        self._set("quality", _QUALITIES[index])

    def _set(self, name: str, value: object) -> None:
        setattr(self.shell.settings, name, value)
        self.shell.settings_changed()


class _Keys(Panel):
    def __init__(self, shell: Shell, back: Callable[[], None]) -> None:
        super().__init__(shell, back)
        self._done = back
        self._waiting: str | None = None  # the control that gets the next key

    def draw(self) -> None:
        say = self.say
        self.card(centred(0, 0, 1000, 620))
        self.text(say("settings.keys"), 0, 256, 38, align="centre", bold=True)
        for index, control in enumerate(DEFAULT_KEYS):
            column, row = divmod(index, 7)
            rect = centred(-234 + column * 468, 186 - row * _PITCH, 452, ROW)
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
        self.text(say("settings.keys_note"), 0, -180, 15, MUTED, align="centre", width=900)
        self.button(centred(-154, -246, 292, 50), say("settings.reset"), self._reset)
        self.button(centred(154, -246, 292, 50), say("settings.done"), self._done, primary=True)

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

    def _wait_for(self, control: str | None, _: float | None = None) -> None:
        self._waiting = control
        self.refresh()

    def _reset(self) -> None:
        self.shell.settings.keys = {}
        self.shell.settings_changed()
