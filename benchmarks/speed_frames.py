"""The frame thread's Python work in a frame, for each game with its heaviest inputs.

It is the `logic` that `play` reports, taken in the thread's CPU time so that other programs matter
less. What only a simulation does is left out, as `hardware.stopwatch` marks it.
"""

import gc
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import product
from typing import NamedTuple

import numpy as np

from app import launch
from app.choice import Choice
from app.display.graphics import Graphics
from app.loop import FrameLoop
from app.shell import Run, Shell
from benchmarks.matrix_cells import Cell, cells
from benchmarks.report import Figure
from benchmarks.setting import ROUNDS
from games.table import GAMES
from hardware.stopwatch import STOPWATCH
from input.command import TICK, TICK_RATE

SIZE = (64, 36)  # Python's work does not depend on it.
SECONDS = 8
DRAWN_EVERY = 15  # frames, since drawing in software takes longer than all the rest
OPENING_FRAMES = 2  # which start the source and the scene, while the view is still black
MEDIAN, PERCENTILE_99, LONGEST = 1.5, 4.0, 1000 * TICK  # ms
# Each game plays the first pair that it can of each row. `speed inputs` shows which are heavy.
_FUSED = "sim-imu,sim-kinect"
PAIRS = (
    (("keyboard", "smooth"), ("keyboard", "spar")),  # the baseline
    (("sim-kinect", "hand"), ("sim-kinect", "roomscale")),  # the commonest exhibit
    (("sim-hands", "compression"), ("sim-psd", "roomscale")),  # the heaviest single input
    ((_FUSED, "treadmill"), (_FUSED, "roomscale")),  # seven inertial sensors and six Kinects
)
SURVEY_GAMES, SURVEY_SECONDS = ("maze", "boxing"), 3


class Measured(NamedTuple):
    logic: Sequence[float]  # ms for each frame
    pauses: Sequence[float]  # ms for each collection in them


@contextmanager
def _in_cpu_time() -> Iterator[list[float]]:
    """Gives a list that gains the ms of each garbage collection, even one begun by simulation."""
    pauses: list[float] = []
    started = 0.0

    def collecting(phase: str, _: object) -> None:
        nonlocal started
        if phase == "stop":
            pauses.append(1000 * (time.thread_time() - started))
        started = time.thread_time()

    usual, STOPWATCH.timer = STOPWATCH.timer, time.thread_time
    gc.callbacks.append(collecting)
    try:
        yield pauses
    finally:
        gc.callbacks.remove(collecting)
        STOPWATCH.timer = usual


def measure(cell: Cell, seconds: float = SECONDS, display: str = "offscreen") -> Measured:
    choice = Choice(cell.game, cell.input, cell.locomotion, 1, mode=cell.mode, autoplay=True)
    with closing(Shell(Run(display, SIZE, "low"), choice)) as shell, _in_cpu_time() as pauses:
        shell.settings.captions = "on"
        match, loop = launch.start(shell), FrameLoop(shell)
        logic = match.times.logic
        while len(logic) < OPENING_FRAMES:
            loop.frame()
        pauses.clear()
        while match.seconds < seconds and not match.outcome:
            if isinstance(shell.display, Graphics):
                shell.display.output.active = len(logic) % DRAWN_EVERY == 0
            loop.frame()
        measured = Measured(logic[OPENING_FRAMES:], list(pauses))
        loop.screen.close()
    return measured


def heaviest() -> Iterator[Cell]:
    valid = {(cell.game, (cell.input, cell.locomotion)): cell for cell in cells()}
    for game, pairs in product(GAMES, PAIRS):
        yield next(valid[game, pair] for pair in pairs if (game, pair) in valid)


def survey() -> Iterator[Figure]:
    """Every input and technique, with no scene."""
    for cell in cells():
        if cell.game in SURVEY_GAMES:
            logic = measure(cell, SURVEY_SECONDS, "none").logic
            yield Figure(f"{cell}: mean", float(np.mean(logic[TICK_RATE:])), "ms")


def frame_figures(name: str, rounds: Sequence[Sequence[float]]) -> Iterator[Figure]:
    """From each round's ms for each frame. The targets are for all of them together."""
    medians, frames = [float(np.median(each)) for each in rounds], np.concatenate(rounds)
    spread = f"rounds {min(medians):.2f} to {max(medians):.2f}"
    yield Figure(f"{name}: median ({spread})", float(np.median(frames)), "ms", MEDIAN)
    yield Figure(f"{name}: 99%", float(np.percentile(frames, 99)), "ms", PERCENTILE_99)


def run(words: Sequence[str]) -> Iterator[Figure]:
    picked = [cell for cell in heaviest() if set(words) <= set(cell)]
    rounds = [[measure(cell) for cell in picked] for _ in range(ROUNDS)]
    for cell, *runs in zip(picked, *rounds, strict=True):
        name = f"{cell.game}, {cell.input}, {cell.locomotion}"
        yield from frame_figures(name, [each.logic for each in runs])
        yield Figure(f"{name}: longest", max(max(each.logic) for each in runs), "ms", LONGEST)
        pauses = [pause for each in runs for pause in each.pauses]
        yield Figure(f"{name}: collector", max(pauses, default=0.0), "ms", MEDIAN)
