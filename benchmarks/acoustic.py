"""The acoustic tracker in simulated rooms, from a cold start, beside plain cross-correlation."""

import math
import time
import warnings
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy import fft
from scipy.io import wavfile

from app.clock import AppClock
from app.settings import Settings
from benchmarks import acoustic_walk as walk
from benchmarks.recordings import data_folder
from benchmarks.report import Figure
from hardware.acoustic.driver import open_simulated_acoustic
from hardware.acoustic.room import Acoustics, Room, corner_rig
from hardware.person import Person
from input.acoustic.gyro import Gyro
from input.acoustic.layout import Layout, turn
from input.acoustic.lock import HOP, WINDOW
from input.acoustic.signal import PERIOD, RATE, Floats, period
from input.acoustic.tracker import Estimate, Tracker
from input.command import TICK_RATE
from input.orientation import matrix
from input.pose import wrapped, yaw_pitch
from input.posture import Posture
from input.skeleton import HEAD
from input.source import SourceContext

SECONDS = 10.0
STARTS = 12
BLOCKED = (2.0, 3.0)  # s


class Case(NamedTuple):
    side: float = 4.0
    gyro: bool = False
    delay: float = 0.0  # samples, which the tracker is not told
    beam: float = 0.5
    band: str = "wide"
    measured: bool = False  # the room's response
    hidden: Collection[int] = ()
    seconds: float = SECONDS
    seed: int = 1


class Trial(NamedTuple):
    layout: Layout
    path: walk.Path
    audio: Floats
    errors: walk.Errors
    cpu: float  # s


CASES = {
    "4 x 4 m": Case(),
    "6 x 6 m, gyro, delay unknown": Case(6.0, gyro=True, delay=3_210.4, seed=2),
    "5 x 5 m, speakers with no beam": Case(5.0, beam=0.0, seed=3),
    "4 x 4 m, high band": Case(band="high", seed=4),
    "measured echo, delay unknown": Case(delay=3_210.4, measured=True, seed=5),
}


def run(_: Sequence[str]) -> Iterator[Figure]:
    for name, case in CASES.items():
        trial = _trial(case)
        gap = 1000 * case.seconds / max(1, len(trial.errors.t))
        yield Figure(f"{name}: poses a second", 1000 / gap, "Hz")
        yield Figure(f"{name}: time between poses", gap, "ms", 20)
        yield from _accuracy(name, trial.errors, (5, 15, 1))
        yield Figure(f"{name}: share of a core", trial.cpu / case.seconds, "", 0.5)
        if not case.delay:
            estimates, right = zip(*_plain(trial), strict=True)
            yield Figure(
                "  plain cross-correlation: ranges within 15 mm", 100 * np.mean(right), "%"
            )
            plain = walk.errors(trial.path, estimates)
            yield from _accuracy("  plain cross-correlation", plain, (None, None, None))
    yield from _finding()
    yield from _view()


def _accuracy(name: str, errors: walk.Errors, most: Sequence[float | None]) -> Iterator[Figure]:
    median, high = np.percentile(1000 * errors.distances, (50, 95))
    yield Figure(f"{name}: median error", median, "mm", most[0])
    yield Figure(f"{name}: 95% within", high, "mm", most[1])
    yield Figure(
        f"{name}: 95% of yaws within", float(np.percentile(errors.yaws, 95)), "deg", most[2]
    )


def _trial(case: Case) -> Trial:
    layout, size = corner_rig(case.side, band=case.band)
    path, responses, gyro = walk.stroll(case.side, seed=case.seed), None, None
    if case.measured:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", wavfile.WavFileWarning)
            rate, samples = wavfile.read(data_folder() / "room-echoes" / "room.wav")
        responses = walk.measured_responses(samples, rate)
    room = Room(layout, Acoustics(size, beam=case.beam, delay=case.delay), case.seed, responses)
    audio = walk.record(
        room, path, case.seconds, lambda t: case.hidden if BLOCKED[0] < t < BLOCKED[1] else ()
    )
    if case.gyro:
        gyro = Gyro()
        for reading in walk.gyro_readings(path, case.seconds, case.seed):
            gyro.feed(*reading)
    started, tracker = time.process_time(), Tracker(layout, gyro, aligned=not case.delay)
    pieces = np.array_split(audio, len(audio) // HOP)
    estimates = [each for piece in pieces for each in tracker.feed(piece)]
    return Trial(layout, path, audio, walk.errors(path, estimates), time.process_time() - started)


def _plain(trial: Trial) -> Iterator[tuple[Estimate, float]]:
    """Each range is the highest peak, between samples. The fit is given the true pose to start.

    With each pose comes the share of its ranges that were right.
    """
    layout, count = trial.layout, math.ceil(trial.layout.reach / trial.layout.sample)
    size, rows = 2 * WINDOW, np.arange(16)
    offsets = (np.arange(size) + count) % size - count
    for start in range(0, len(trial.audio) - WINDOW, WINDOW):
        heard = fft.rfft(trial.audio[start : start + WINDOW].T, size)
        sent = fft.rfft(period(layout.band)[:, (start + offsets) % PERIOD])
        heights = fft.irfft(heard * sent.conj()[:, None]).reshape(16, size)
        peaks = heights[:, :count].argmax(axis=1)
        before, top, after = (heights[rows, peaks + step] for step in (-1, 0, 1))
        measured = layout.sample * (peaks + (after - before) / (2 * (2 * top - before - after)))
        t = (start + WINDOW / 2) / RATE
        position, rotation = np.array(trial.path(t).position), matrix(trial.path(t).orientation)
        right = float((abs(measured - layout.paths(position, rotation)[0]) < 0.015).mean())
        for _ in range(8):
            ranges, slopes = layout.paths(position, rotation)
            step = np.linalg.solve(
                slopes.T @ slopes + 0.01 * np.eye(6), slopes.T @ (measured - ranges)
            )
            position, rotation = position + step[:3], turn(step[3:]) @ rotation
        yield Estimate(t, position, rotation, np.zeros(3), np.zeros(3), True), right


def _finding() -> Iterator[Figure]:
    def found(errors: walk.Errors, since: float) -> float:
        right = errors.t[(errors.t > since) & (errors.distances < 0.05)]
        return float(right[0] - since) if len(right) else math.inf

    cases = (Case(6.0, seconds=1.0, seed=seed) for seed in range(STARTS))
    waits = [found(_trial(case).errors, 0.0) for case in cases]
    yield Figure("cold start, walking in 6 x 6 m: median", float(np.median(waits)), "s")
    yield Figure(f"cold start: slowest of {STARTS}", max(waits), "s", 1)
    for name, hidden in (("one speaker", (1,)), ("two", (1, 2)), ("all four", range(4))):
        errors = _trial(Case(hidden=hidden, seconds=4.0, seed=6)).errors
        yield Figure(
            f"{name} blocked for 1 s: found again after", found(errors, BLOCKED[1]), "s", 0.5
        )
        yield Figure(f"{name} blocked: largest error", 1000 * errors.distances.max(), "mm")


def _view() -> Iterator[Figure]:
    """What a game gets from `sim-acoustic`, against where the head is at that very moment."""
    clock, person = AppClock(), Person()
    source = open_simulated_acoustic("", SourceContext(clock, Settings(), person=person))
    source.start()
    circling, misses, started = Posture(spin=0.8), [], time.process_time()
    for tick in range(round(SECONDS * TICK_RATE)):
        angle = 0.8 * person.t
        walking = replace(circling, walk=(math.cos(angle), math.sin(angle), 0.0))
        person.move(walking if tick < 7 * TICK_RATE else Posture())
        clock.ticks += 1
        head, true = source.poll()[-1].seen(HEAD), person.joints[HEAD]
        if head and head.orientation:
            yaw = wrapped(yaw_pitch(head.orientation)[0] - yaw_pitch(true.orientation)[0])
            misses.append((*(1000 * np.subtract(head.position, true.position)), math.degrees(yaw)))
    cost, rows = (time.process_time() - started) / SECONDS, np.array(misses)
    distances, resting = (
        np.linalg.norm(rows[:, :3], axis=1),
        np.diff(rows, axis=0)[-2 * TICK_RATE :],
    )
    yield Figure("the view, latency included: median error", float(np.median(distances)), "mm")
    yield Figure("the view: 95% within", float(np.percentile(distances, 95)), "mm")
    yield Figure(
        "the view at rest: jitter from tick to tick, RMS",
        math.hypot(*resting[:, :3].std(axis=0)),
        "mm",
    )
    yield Figure("the view at rest: jitter of yaw, RMS", resting[:, 3].std(), "deg")
    yield Figure("sim-acoustic, room and tracker: share of a core", cost, "", 1)
