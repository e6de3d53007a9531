"""Random keys and clicks, which must neither crash the kiosk nor get anyone out of it."""

import random
from collections.abc import Iterator, Sequence
from contextlib import closing
from unittest.mock import patch

from app.display.view import CloseRequest, DisplayEvent, FocusLost, Pointing, Typed
from app.kiosk.config import Config, Operator
from app.kiosk.loop import KioskLoop
from app.kiosk.news import GameEnded, News, Threw, VisitBegan
from app.kiosk.page import Page
from app.kiosk.start import opened
from app.operator.attendant import Attendant
from app.operator.panels import PinPad
from app.operator.pin import Pin
from app.shell import Run, Shell
from benchmarks.report import Figure
from games.table import GAMES
from hardware.keyboard.keys import KEY_NAMES
from input.command import TICK
from input.desk import KeyEvent, MouseMotion

SIZE, FPS = (320, 180), 5.0
RATE = 20.0  # deeds a second
_KEYS = sorted(KEY_NAMES)
_FAVOURITES = ("enter", "space", "mouse1", "w", "w", "a", "d", "arrow_right", "arrow_down")
_TYPED = "ßÄé€٣²{}%\\\U0001f600"
_ODDITIES: list[DisplayEvent] = [FocusLost(), CloseRequest()]


class Masher:
    def __init__(self, shell: Shell, seed: int) -> None:
        self._shell, self._chance = shell, random.Random(seed)
        self._held: list[str] = []
        self.count = 0

    def events(self) -> list[DisplayEvent]:
        """In place of the display's, once a tick. Some come several at once, as under a palm."""
        chance = self._chance
        if chance.random() > RATE * TICK / 2:
            return []
        events = [event for _ in range(chance.randint(1, 3)) for event in self._deed()]
        self.count += len(events)
        return events

    def _deed(self) -> list[DisplayEvent]:
        chance = self._chance
        roll = chance.random()
        if len(self._held) > 4 or (self._held and roll < 0.3):
            return [KeyEvent(self._held.pop(chance.randrange(len(self._held))), False)]
        if roll < 0.8:
            key = chance.choice(_KEYS if roll < 0.65 else _FAVOURITES)
            self._held.append(key)
            return [KeyEvent(key, True), *[Typed(key)] * (len(key) == 1)]
        if roll < 0.9:
            return [self._ray(), KeyEvent("mouse1", True), KeyEvent("mouse1", False)]
        if roll < 0.99:
            return [MouseMotion(chance.gauss(0, 200), chance.gauss(0, 100))]
        return [chance.choice(_ODDITIES), Typed(chance.choice(_TYPED))]

    def _ray(self) -> Pointing:
        camera = self._shell.display.camera
        x, z = (self._chance.uniform(-0.5, 0.5) * it for it in camera.node().get_lens().film_size)
        origin, along = camera.get_pos(), camera.get_quat().xform((x, 1, z))
        return Pointing((origin.x, origin.y, origin.z), (along.x, along.y, along.z))


def _escaped(loop: KioskLoop) -> bool:
    panels = (loop.screen.panel, loop.kiosk.covered_by)
    return (
        not loop.shell.running
        or not type(loop.screen).__module__.startswith("app.kiosk.")
        or not all(isinstance(each, Page | PinPad | None) for each in panels)
    )


def run(seconds: float, seed: int, games: Sequence[str] = tuple(GAMES)) -> Iterator[Figure]:
    Pin().set("271828182845")
    config = Config(games=tuple(games), seed=1, visit_seconds=45, operator=Operator(page=False))
    heard: list[News] = []
    with opened(Run("offscreen", SIZE, fps=FPS), config) as loop, closing(Attendant(loop.kiosk)):
        shell, kiosk = loop.shell, loop.kiosk
        kiosk.listeners.append(heard.append)
        masher, settings = Masher(shell, seed), shell.settings.model_dump(exclude={"language"})
        escapes, phases = 0, set()
        with patch.object(shell.display, "events", masher.events):
            while shell.running and shell.clock.now() < seconds:
                loop.frame()
                phases.add(kiosk.phase)
                changed = shell.settings.model_dump(exclude={"language"}) != settings
                escapes += _escaped(loop) or changed
    yield Figure(f"Random keys and clicks for {seconds:g} s", masher.count / seconds, "/s")
    yield Figure("  visits", sum(isinstance(each, VisitBegan) for each in heard), "")
    yield Figure("  games", sum(isinstance(each, GameEnded) for each in heard), "")
    yield Figure("  kinds of screen reached", len(phases), "")
    yield Figure("  errors", sum(isinstance(each, Threw) for each in heard), "", 0)
    yield Figure("  frames outside the kiosk, or with a setting changed", escapes, "", 0)
