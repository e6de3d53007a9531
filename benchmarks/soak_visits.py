"""Visit after visit in one process, each with a scene built and drawn and its sounds loaded.

Between them it counts what the process holds. It reads /proc, so it needs Linux.
"""

import gc
import os
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path
from statistics import mean

from panda3d.core import AsyncTaskManager

from app.display.graphics import Graphics
from app.kiosk.board import PLACES
from app.kiosk.config import Config, Operator
from app.kiosk.guest import Guest
from app.kiosk.loop import KioskLoop
from app.kiosk.news import GameEnded, News, Threw, VisitEnded
from app.kiosk.start import opened
from app.kiosk.state import Phase
from app.operator.attendant import Attendant
from app.shell import Run, Shell
from assets.speaker import Speaker
from benchmarks.report import Figure
from games.table import GAMES

SIZE, FPS = (320, 180), 4.0
PLAY_SECONDS = 8.0
WARM_UP = 30  # visits
MOST_GROWTH = 10.0  # MB
MEMORY, _OBJECTS = "memory", "Python objects"
_DEMO_EVERY = 5  # visits, after which the attract loop gets as far as a game


def census(shell: Shell) -> dict[str, float]:
    display = shell.display
    assert isinstance(display, Graphics)
    prepared = display.output.get_gsg().get_prepared_objects()
    pages = int(Path("/proc/self/statm").read_text().split()[1])
    return {
        MEMORY: pages * os.sysconf("SC_PAGE_SIZE") / 1e6,  # resident
        "nodes": display.world.find_all_matches("**;+s").get_num_paths(),
        "textures": prepared.get_num_prepared_textures(),
        "shaders": prepared.get_num_prepared_shaders(),
        "render targets": display.output.get_engine().get_num_windows(),
        "tasks": AsyncTaskManager.get_global_ptr().get_num_tasks(),
        "threads": len(os.listdir("/proc/self/task")),
        "file handles": len(os.listdir("/proc/self/fd")),
        _OBJECTS: len(gc.get_objects()) + gc.get_freeze_count(),
    }


def _wait(loop: KioskLoop, seconds: float) -> None:
    for _ in range(round(seconds * FPS)):
        loop.frame()


def visit_often(count: int, games: Sequence[str], heard: list[News]) -> Iterator[dict[str, float]]:
    """Gives a census after each visit, once the attract loop is up."""
    config = Config(games=tuple(games), seed=1, operator=Operator(port=0))
    with (
        opened(Run("offscreen", SIZE, fps=FPS), config, autoplay=True) as loop,
        closing(Attendant(loop.kiosk)) as attendant,
    ):
        loop.shell.speaker = Speaker(audible=True)
        loop.kiosk.listeners.append(heard.append)
        for offer in loop.kiosk.offers * PLACES:  # A score table that fills up is no leak.
            loop.kiosk.board.add(loop.kiosk.today, offer.game, offer.mode_name, 1)
        guest = Guest(loop)
        for index in range(count):
            attendant.counter.picture(0.0)  # as a phone would ask
            _wait(loop, 3.0 * (index % _DEMO_EVERY == 0))
            guest.visit(index % len(games), PLAY_SECONDS)
            _wait(loop, 0.75)  # which is before its first game
            assert loop.kiosk.phase is Phase.ATTRACT
            yield census(loop.shell)


def run(
    count: int, games: Sequence[str] = tuple(GAMES), warm_up: int = WARM_UP
) -> Iterator[Figure]:
    heard: list[News] = []
    counts = [*visit_often(count, games, heard)]
    yield Figure("Visits", sum(isinstance(each, VisitEnded) for each in heard), "")
    played = [each.game for each in heard if isinstance(each, GameEnded)]
    yield Figure("  that played no game", count - len(played), "", 0)
    yield Figure("  games that nobody played", len({*games} - {*played}), "", 0)
    yield Figure("  errors", sum(isinstance(each, Threw) for each in heard), "", 0)
    # What is held just after a visit varies with its game, so whole rounds are compared: those of
    # the warm-up but its first, and as many at the end. A leak lifts even the least of a count.
    warm_up = min(warm_up, count // 2)
    span = max(1, warm_up // len(games) - 1) * len(games)
    early, late = counts[max(0, warm_up - span) : warm_up], counts[-span:]
    for name in counts[0]:
        before, after = ([each[name] for each in part] for part in (early, late))
        if name == MEMORY:
            yield Figure(f"  memory up to visit {warm_up}", mean(before), "MB")
            yield Figure("  its growth from then on", mean(after) - mean(before), "MB", MOST_GROWTH)
        else:
            most = None if name == _OBJECTS else 0
            yield Figure(f"  {name}: rise from {min(before)}", min(after) - min(before), "", most)
