"""Whole games played by the bot through the simulated keyboard, on every level and many seeds."""

import os
import tempfile
from collections.abc import Iterator, Sequence
from statistics import median

from app import launch
from app.choice import Choice
from app.shell import Run
from benchmarks.report import Figure
from games.events import Outcome
from games.table import GAMES

SEEDS = range(1, 21)


def run(names: Sequence[str]) -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as home:
        os.environ["GAMBOL_HOME"] = home
        for name in names or GAMES:
            for level in range(1, GAMES[name].levels + 1):
                choices = (Choice(name, seed=seed, level=level, autoplay=True) for seed in SEEDS)
                matches = [launch.play(Run("none", one_game=True), choice) for choice in choices]
                label = f"{name}, level {level}"
                lost = sum(match.outcome is not Outcome.WON for match in matches)
                yield Figure(f"{label}: not won, of {len(SEEDS)}", lost, "", 0)
                yield Figure(
                    f"{label}: falls", sum(each.rules.avatar.falls for each in matches), "", 0
                )
                yield Figure(f"{label}: median time", median(each.seconds for each in matches), "s")
