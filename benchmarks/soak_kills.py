"""Kills a supervised kiosk at random moments, while simulated visitors play on it."""

import os
import queue
import random
import re
import signal
import sqlite3
import subprocess
import threading
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path
from statistics import median
from typing import Any

from app.folders import user_folders
from assets.files import OWN_COMMAND
from benchmarks.report import Figure
from games.table import GAMES

MOST_SECONDS = 10.0  # from a kill to the attract loop's first frame
GIVE_UP_SECONDS = 240.0
_UP, _STARTED = "The kiosk is up", r"Started process (\d+)"
_SCORED = r"A game of (\S+) has ended with ([1-9]\d*) points"
_MOMENTS = ("after a score", "at random", "at random", "at random", "twice")
_LONGEST_LIFE = 8.0  # s, of a kiosk that is killed at random


class _Supervised:
    """A real `gambol kiosk`, known only by what it prints."""

    def __init__(self, arguments: Sequence[str]) -> None:
        self.process = subprocess.Popen(
            [*OWN_COMMAND, *arguments], stderr=subprocess.PIPE, text=True
        )
        self.said: list[str] = []
        self._lines: queue.Queue[str] = queue.Queue()
        self._reader = threading.Thread(target=self._read)
        self._reader.start()

    def until(self, pattern: str) -> re.Match[str]:
        deadline = time.monotonic() + GIVE_UP_SECONDS
        try:
            while True:
                line = self._lines.get(timeout=max(0.0, deadline - time.monotonic()))
                if match := re.search(pattern, line):
                    return match
        except queue.Empty:
            raise TimeoutError(f"No {pattern!r} after:\n{''.join(self.said[-20:])}") from None

    def close(self) -> None:
        self.process.terminate()
        self.process.wait()
        self._reader.join()

    def _read(self) -> None:
        assert self.process.stderr
        with self.process.stderr as lines:
            for line in lines:
                self.said.append(line)
                self._lines.put(line)


def _ask(path: Path, query: str) -> list[Any]:
    with closing(sqlite3.connect(path)) as database:
        return database.execute(query).fetchall()


def run(
    count: int, seed: int, window: bool = False, games: Sequence[str] = tuple(GAMES)
) -> Iterator[Figure]:
    chance, folder = random.Random(seed), user_folders().data
    config = folder / "soak.toml"

    def shuffle() -> None:
        """The first visitor after a start plays the first game."""
        order = chance.sample(games, len(games))
        config.write_text(f"games = {order}\nseed = 1\nvisit_seconds = 25\n[operator]\nport = 0\n")

    shuffle()
    shown = ["--display", "window"] if window else ["--display", "offscreen", "--fps", "3"]
    arguments = ["kiosk", "--config", str(config), "--supervise", "--autoplay", "--size", "320x180"]
    waits: list[float] = []
    kills = 0
    with closing(_Supervised([*arguments, *shown, "--seconds", "1e9"])) as kiosk:
        process = int(kiosk.until(_STARTED)[1])
        kiosk.until(_UP)
        while kills < count:
            moment = _MOMENTS[len(waits) % len(_MOMENTS)]
            if moment == "after a score":  # while the visit is being logged
                kiosk.until(_SCORED)
                time.sleep(chance.uniform(0, 0.005))
            else:
                time.sleep(chance.uniform(0, _LONGEST_LIFE))
            shuffle()
            for again in range(min(count - kills, 1 + (moment == "twice"))):
                time.sleep(again * chance.uniform(0, 1))  # while it starts
                os.kill(process, signal.SIGKILL)
                killed_at, kills = time.monotonic(), kills + 1
                process = int(kiosk.until(_STARTED)[1])
            kiosk.until(_UP)
            waits.append(time.monotonic() - killed_at)
    said = "".join(kiosk.said)
    told = Counter((game, int(score)) for game, score in re.findall(_SCORED, said))
    kept = Counter(_ask(folder / "kiosk-scores.sqlite", "SELECT game, score FROM board"))
    checks = [_ask(each, "PRAGMA integrity_check") for each in folder.glob("*.sqlite")]
    damaged = sum(each != [("ok",)] for each in checks) + len([*folder.glob("*.damaged-*")])
    logged = _ask(folder / "visits.sqlite", "SELECT 1 FROM incidents WHERE kind = 'restart'")
    yield Figure("Kills", kills, "")
    yield Figure("  back in the attract loop, median", median(waits), "s")
    yield Figure("  back in the attract loop, slowest", max(waits), "s", MOST_SECONDS)
    yield Figure("  finished scores", told.total(), "")
    yield Figure("  of them lost", (told - kept).total(), "", 0)
    yield Figure("  damaged databases", damaged, "", 0)
    yield Figure("  restarts logged, more or fewer than the kills", abs(len(logged) - kills), "", 0)
    yield Figure("  tracebacks", said.count("Traceback"), "", 0)
