"""A panel whose rows are settings. Each change is applied and saved at once."""

from collections.abc import Iterator
from functools import partial

from app.panels.panel import ROW, Panel
from assets.canvas import Rect, centred

PITCH = ROW + 8


def two_columns(top: float, rows: int) -> Iterator[Rect]:
    return (centred(x, top - row * PITCH, 452, ROW) for x in (-234, 234) for row in range(rows))


class Form(Panel):
    def slide(self, rect: Rect, name: str, shown: str, stops: tuple[float, float, float]) -> None:
        value = getattr(self.shell.settings, name)
        self.slider(
            rect, self.say(f"settings.{name}"), shown, value, stops, partial(self.set, name)
        )

    def switch(self, rect: Rect, name: str) -> None:
        title, texts = (
            self.say(f"settings.{name}"),
            [self.say("settings.off"), self.say("settings.on")],
        )
        on = getattr(self.shell.settings, name)
        self.choice(rect, title, texts, on, lambda index: self.set(name, bool(index)))

    def set(self, name: str, value: object) -> None:
        setattr(self.shell.settings, name, value)
        self.shell.settings_changed()
