"""What ten times the maze, the recording and the table cost in CPU time and in memory.

Each job has a process of its own. Memory is what the job adds to that process's peak.
"""

import csv
import math
import multiprocessing
import resource
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from functools import partial
from pathlib import Path

import numpy as np

from app import launch
from app.choice import Choice
from app.match import Match
from app.screens.start import prepare_game
from app.shell import Run, Shell
from app.terminal import warn
from app.track.kinds import track
from app.track.output import write_table
from benchmarks.report import Figure
from benchmarks.setting import ROUNDS
from games.events import Outcome
from games.maze import garden
from games.maze.layout import LEVELS, Layout, generate
from games.maze.rules import MazeRules
from hardware.person import Person
from input.command import TICK, TICK_RATE, AvatarCommand
from input.pose import Pose, facing
from input.posture import Posture
from input.skeleton import BODY_JOINTS, STANDING_EYE

TIMES = 10
MOST = 12.0  # "about ten"
USUAL_SECONDS = 30  # of a recording or a table
TABLE_RATE = 30  # Hz
PLAY_SECONDS = 5
SEEDS = 8  # of mazes to lay out, since a draft that comes out badly is drawn again
LEAST_MEMORY = 1.0  # MB, under which growth cannot be told from noise

_Job = Callable[[], object]
_MAZE = Choice("maze", seed=1, level=len(LEVELS), difficulty="easy", autoplay=True)


def _layout(times: int, seed: int = 1) -> Layout:
    usual = LEVELS[1]
    size = round(usual.size * math.sqrt(times))
    return generate(usual._replace(size=size, loops=usual.loops * times), seed)


def _laying_out(times: int, _: Path) -> _Job:
    options = _MAZE.options(1.0)
    return lambda: [MazeRules(options, _layout(times, seed)) for seed in range(SEEDS)]


def _baking(times: int, _: Path) -> _Job:
    return partial(garden.bake_garden, _layout(times))


def _playing(times: int, _: Path) -> _Job:
    shell = Shell(Run("none"), _MAZE)
    match, pilot = prepare_game(shell, _MAZE)
    rules = MazeRules(match.rules.options, _layout(times))

    def play() -> None:
        with closing(shell):
            for shell.clock.ticks in range(PLAY_SECONDS * TICK_RATE):
                pilot.poll(playing=True)
                rules.tick(pilot.command(rules))

    return play


def _recording(times: int, folder: Path) -> _Job:
    """Someone who walks in circles, and looks about."""
    match = Match(_MAZE, MazeRules(_MAZE.options(2.0)), warn)

    def record() -> None:
        match.record(folder / f"{times}.mcap")
        for tick in range(times * USUAL_SECONDS * TICK_RATE):
            head = Pose(STANDING_EYE, facing(math.sin(t := tick * TICK)))
            match.tick(AvatarCommand((0.0, 1.0, 0.0), turn=2.0, head=head, head_trail=((t, head),)))
        if match.outcome:
            raise RuntimeError("the game ended before the recording was long enough")
        match.end(Outcome.QUIT)

    return record


def _replaying(times: int, folder: Path) -> _Job:
    return partial(launch.replay, Run("none", one_game=True), folder / f"{times}.mcap")


def _tracking(kind: str, times: int, folder: Path) -> _Job:
    return lambda: write_table(track(kind, folder / f"{times}.csv"), folder / "out.csv")


def _write_table(times: int, path: Path) -> None:
    """The simulated person, who marches and reaches, over and over."""
    person, rows = Person(), []
    for row in range(USUAL_SECONDS * TABLE_RATE):
        reach = (0.0, 0.2 * max(0.0, math.sin(row / TABLE_RATE)), 0.0)
        person.move(Posture(wrists={"right": reach}, march=1.5), 1 / TABLE_RATE)
        rows.append([f"{n:.4f}" for name in BODY_JOINTS for n in person.joints[name].position])
    with path.open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["t", *(f"{name}_{axis}" for name in BODY_JOINTS for axis in "xyz")])
        writer.writerows([index / TABLE_RATE, *row] for index, row in enumerate(rows * times))


_JOBS: dict[str, Callable[[int, Path], _Job]] = {
    "maze, laid out": _laying_out,
    "maze, baked": _baking,
    "maze, played": _playing,
    "recording, made": _recording,
    "recording, replayed": _replaying,
    "table, track hand": partial(_tracking, "hand"),
    "table, track gestures": partial(_tracking, "gestures"),
}


def _peak() -> float:
    unit = 1024 if sys.platform == "linux" else 1 << 20
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / unit


def _cost(name: str, times: int, folder: Path) -> tuple[float, float]:
    """Seconds and MB."""
    job = _JOBS[name](times, folder)
    before, started = _peak(), time.process_time()
    job()
    return time.process_time() - started, max(_peak() - before, LEAST_MEMORY)


def run() -> Iterator[Figure]:
    context = multiprocessing.get_context("forkserver")  # A spawned child inherits our peak.
    context.set_forkserver_preload([__name__])
    with (
        tempfile.TemporaryDirectory() as folder,
        ProcessPoolExecutor(1, context, max_tasks_per_child=1) as pool,
    ):
        for times in (1, TIMES):
            _write_table(times, Path(folder) / f"{times}.csv")
        for name in _JOBS:
            rounds = [
                [pool.submit(_cost, name, times, Path(folder)).result() for times in (1, TIMES)]
                for _ in range(ROUNDS)
            ]
            usual, large = np.median(rounds, axis=0)
            yield Figure(
                f"{name}: ten times, over {usual[0]:.2f} s", large[0] / usual[0], "x", MOST
            )
            yield Figure(
                f"{name}: ten times, over {usual[1]:.0f} MB", large[1] / usual[1], "x", MOST
            )
