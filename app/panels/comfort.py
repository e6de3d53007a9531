"""The settings for a headset: how to move and turn, posture, height and hand."""

from collections.abc import Callable
from functools import partial
from typing import get_args

from app.panels.form import PITCH, Form, two_columns
from app.panels.panel import ROW
from app.settings import PRESETS, Settings
from app.shell import Shell
from assets.canvas import MUTED, Rect, centred


class ComfortPanel(Form):
    def __init__(self, shell: Shell, back: Callable[[], None]) -> None:
        super().__init__(shell, back)
        self._done = back
        self._page: Callable[[], None] | None = None  # draws the one that is up, if not the first

    def draw(self) -> None:
        say, settings = self.say, self.shell.settings
        self._height = settings.height_offset
        if self._page:
            self._page()
            return
        self.card(centred(0, 0, 1000, 560))
        self.text(say("comfort.title"), 0, 226, 38, align="centre", bold=True)
        rows = two_columns(156, 6)
        self._preset(next(rows))
        self._pick(next(rows), "moving")
        self._pick(next(rows), "turning")
        self.slide(next(rows), "snap_degrees", f"{settings.snap_degrees:.0f}°", (15, 90, 15))
        self.slide(next(rows), "turn_speed", f"{settings.turn_speed:.0f}°/s", (30, 240, 15))
        self.slide(next(rows), "vignette", f"{settings.vignette:.0%}", (0, 1, 0.1))
        self._pick(next(rows), "steering")
        self.switch(next(rows), "seated")
        self.switch(next(rows), "left_handed")
        self._pick(next(rows), "dwell")
        self.slide(next(rows), "height_offset", f"{settings.height_offset:+.2f} m", (-0.5, 1, 0.05))
        if self.shell.display.worn:
            self.button(next(rows), say("comfort.measure"), self._measure)
        self.text(say("comfort.note"), 0, -154, 15, MUTED, align="centre", width=900)
        for x, name, page in ((-308, "room", self._draw_room), (0, "puppet", self._draw_puppet)):
            self.button(
                centred(x, -216, 292, 50), say(f"comfort.{name}"), partial(self._turn, page)
            )
        self.button(centred(308, -216, 292, 50), say("settings.done"), self._done, primary=True)

    def update(self, dt: float) -> None:
        super().update(dt)
        if self._height != self.shell.settings.height_offset:  # A measurement has come in.
            self.refresh()

    def set(self, name: str, value: object) -> None:
        if name == "seated":
            self.shell.settings.height_offset = 0.0
            if value and self.shell.display.worn:
                self._measure()
        super().set(name, value)

    def _draw_puppet(self) -> None:
        say, settings = self.say, self.shell.settings
        self.card(centred(0, 0, 680, 440))
        self.text(say("comfort.puppet"), 0, 166, 38, align="centre", bold=True)
        rows = (centred(0, 96 - row * PITCH, 600, ROW) for row in range(4))
        self._pick(next(rows), "puppet_view")
        self.slide(next(rows), "head_gain", f"{settings.head_gain:g}x", (1, 3, 0.25))
        for name in ("puppet_inset", "left_handed"):
            self.switch(next(rows), name)
        self.text(say("comfort.puppet_note"), 0, -106, 15, MUTED, align="centre", width=600)
        done = centred(0, -162, 292, 50)
        self.button(done, say("settings.done"), lambda: self._turn(None), primary=True)

    def _draw_room(self) -> None:
        say, settings = self.say, self.shell.settings
        self.card(centred(0, 0, 680, 400))
        self.text(say("comfort.room"), 0, 146, 38, align="centre", bold=True)
        rows = (centred(0, 76 - row * PITCH, 600, ROW) for row in range(3))
        for name in ("room_width", "room_depth"):
            self.slide(next(rows), name, f"{getattr(settings, name):g} m", (2, 12, 0.25))
        self.switch(next(rows), "paths_inset")
        self.text(say("comfort.room_note"), 0, -80, 15, MUTED, align="centre", width=600)
        done = centred(0, -142, 292, 50)
        self.button(done, say("settings.done"), lambda: self._turn(None), primary=True)

    def _turn(self, page: Callable[[], None] | None) -> None:
        self._page, self.focus = page, 0
        self.refresh()

    def _measure(self) -> None:
        self.shell.presence.measure_height()

    def _pick(self, rect: Rect, name: str) -> None:
        values = get_args(Settings.model_fields[name].annotation)
        texts = [self.say(f"comfort.{name}.{value}") for value in values]
        index = values.index(getattr(self.shell.settings, name))
        self.choice(
            rect, self.say(f"settings.{name}"), texts, index, lambda at: self.set(name, values[at])
        )

    def _preset(self, rect: Rect) -> None:
        preset = self.shell.settings.preset
        names = [*PRESETS] if preset else [*PRESETS, "custom"]

        def pick(index: int) -> None:
            for name, value in PRESETS[names[index]].items():
                setattr(self.shell.settings, name, value)
            self.shell.settings_changed()

        texts = [self.say(f"comfort.presets.{name}") for name in names]
        self.choice(rect, self.say("comfort.preset"), texts, names.index(preset or "custom"), pick)
