"""The bot plays every game, at easy, through every valid pair of simulated input and technique.

Words pick cells: each must be a cell's game, input or technique. Games that have been played by the
same code are not played again, so a run that is stopped goes on where it was. The table is written
as Markdown to the folder for plots.
"""

import hashlib
import json
import multiprocessing
import os
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from assets.wording import Messages, clock_text
from benchmarks.matrix_cells import INPUTS, Cell, Played, cells, play
from benchmarks.report import Figure, plots
from benchmarks.setting import new_user
from games.events import Outcome
from games.table import GAMES

LEAST_GAMES = 4  # that each signal must drive
ONE_SCREEN = "sim-kinect:no-marker"  # which must win them all
_CODE = ("app", "assets", "games", "hardware", "input", "locomotion")


def run(words: Sequence[str]) -> Iterator[Figure]:
    wanted = [cell for cell in cells() if set(words) <= set(cell)]
    if not wanted:
        raise SystemExit(f"No cell has all of {', '.join(words)} for its game, input or technique.")
    played = {}
    for cell, game in _played(wanted):
        played[cell] = game
        lost = game.outcome != Outcome.WON or game.falls
        yield Figure(f"{cell}: {game.outcome}", game.seconds, "s", 0 if lost else None)
    (plots() / "matrix.md").write_text(table(played), "utf-8")
    if words:
        return
    won = [cell for cell, game in played.items() if game.outcome == Outcome.WON]
    yield Figure(f"Not won, of {len(played)}", len(played) - len(won), "", 0)
    for signal in dict.fromkeys(filter(None, INPUTS.values())):
        games = {cell.game for cell in won if INPUTS[cell.input] == signal}
        yield Figure(
            f"{signal}: games not won", len(GAMES) - len(games), "", len(GAMES) - LEAST_GAMES
        )
    games = {cell.game for cell in won if cell.input == ONE_SCREEN}
    yield Figure(f"{ONE_SCREEN}: games not won", len(GAMES) - len(games), "", 0)


def table(played: Mapping[Cell, Played]) -> str:
    """A row for each pair, with the time of each win."""
    say, rows = Messages(), dict[tuple[str, str], dict[str, str]]()
    for cell, game in played.items():
        text = clock_text(game.seconds) if game.outcome == Outcome.WON else f"**{game.outcome}**"
        if cell.mode != next(iter(GAMES[cell.game].modes)):
            text += f" ({cell.mode})"
        rows.setdefault((cell.input, cell.locomotion), {})[cell.game] = text
    lines = [["Input", "Technique", *(say(f"{game}.title") for game in GAMES)]]
    lines.append(["---"] * len(lines[0]))
    for (source, technique), row in rows.items():
        lines.append([f"`{source}`", f"`{technique}`", *(row.get(game, "") for game in GAMES)])
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def _played(wanted: Sequence[Cell]) -> Iterator[tuple[Cell, Played]]:
    path = plots() / f"matrix-{_code_hash()}.json"
    known = json.loads(path.read_text("utf-8")) if path.exists() else {}
    with new_user():
        os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
        with ProcessPoolExecutor(mp_context=multiprocessing.get_context("spawn")) as pool:
            jobs = {cell: pool.submit(play, cell) for cell in wanted if str(cell) not in known}
            try:
                for cell in wanted:
                    if cell in jobs:
                        known[str(cell)] = jobs[cell].result()
                        path.write_text(json.dumps(known), "utf-8")
                    yield cell, Played(*known[str(cell)])
            finally:
                pool.shutdown(cancel_futures=True)


def _code_hash() -> str:
    root, hashed = Path(__file__).parents[1], hashlib.sha256()
    for path in sorted(path for folder in _CODE for path in (root / folder).rglob("*.py")):
        hashed.update(path.read_bytes())
    return hashed.hexdigest()[:12]
