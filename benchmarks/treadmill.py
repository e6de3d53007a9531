"""How near the middle the treadmill keeps a walker, beside tuned position feedback alone.

All is simulated but the last figures, which are of real people on a still floor. Words pick parts:
`target`, `parts`, `belts`, `route`, `people`. Numbers pick the target's speeds in km/h.
"""

import math
import multiprocessing
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Executor, ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple

from benchmarks.matrix_cells import Cell, play
from benchmarks.recordings import data_folder
from benchmarks.report import Figure, plots
from benchmarks.setting import chosen
from benchmarks.treadmill_trial import (
    FUSED,
    PROMISED_REST,
    STRAIGHT,
    WINDING,
    Leg,
    PositionFeedback,
    Tick,
    Trial,
    furthest,
    hardest,
    steady_speed,
)
from benchmarks.treadmill_walk import KMH
from games.events import Outcome
from input.belt import STILL, Kind
from input.body_table import BodyTable
from input.pose import level_distance, turned
from input.skeleton import ROOT
from locomotion.treadmill.control import Feedforward, Law
from locomotion.treadmill.walker import Walker

SPEEDS = (1, 2, 3, 4, 5)  # km/h
SEEDS = (0, 1)
GAINS = (8.0, 64.0, 16.0, 4.0, 2.0)  # 1/s, of which the baseline has its best at each speed
MOST_OUT, CLOSER, CLOSER_FROM = 1.0, 0.75, 3  # m, a share of the baseline's, and km/h
SPEED_SHARE, SPEED_SLACK = 0.05, 0.05  # the greater applies
DEPTH_ALONE = "sim-kinect:6+seed={seed}"


class Case(NamedTuple):
    kmh: int
    law: Law | None = None
    seed: int = 0
    source: str = FUSED
    belt: Kind = Kind.ROUND


def walked(case: Case) -> list[Tick]:
    trial = Trial(case.source, case.belt, case.seed).armed(case.law)
    return trial.walk(STRAIGHT if case.belt is Kind.ONE_AXIS else WINDING, case.kmh * KMH)


def tuned(kmh: int) -> tuple[float, list[Tick]]:
    """The baseline's best gain and its walk. A gain is given up once it has done worse."""
    best = (GAINS[0], walked(Case(kmh, PositionFeedback(GAINS[0]))))
    for gain in GAINS[1:]:
        trial, record = Trial().armed(PositionFeedback(gain)), furthest(best[1])
        ticks = trial.walk(WINDING, kmh * KMH, within=record)
        best = (gain, ticks) if furthest(ticks) < record else best
    return best


def stood(bearing: int) -> float:
    """The fastest drive under someone who stands as far out as is promised. Unarmed is a miss."""
    place = turned((0.0, PROMISED_REST, 0.0), bearing * math.pi / 2)[:2]
    trial = Trial(seed=bearing, place=place).armed()
    ticks = trial.walk([Leg(10, 0)], 0.0)
    return max(math.hypot(*tick.drive) for tick in ticks) if trial.governor.armed else math.inf


def run(words: Sequence[str]) -> Iterator[Figure]:
    speeds = [int(word) for word in words if word in map(str, SPEEDS)] or SPEEDS
    parts: dict[str, Callable[[Executor], Iterator[Figure]]] = {
        "target": partial(_target, speeds),
        "parts": _parts,
        "belts": _belts,
        "route": _route,
        "people": _people,
    }
    named = [word for word in words if word not in map(str, SPEEDS)]
    with ProcessPoolExecutor(mp_context=multiprocessing.get_context("spawn")) as pool:
        for name in chosen(named or (["target"] if words else []), parts):
            yield from parts[name](pool)


def _target(speeds: Sequence[int], pool: Executor) -> Iterator[Figure]:
    shown = {}
    jobs = {
        kmh: (pool.map(walked, [Case(kmh, seed=seed) for seed in SEEDS]), pool.submit(tuned, kmh))
        for kmh in speeds
    }
    for kmh, (walks, baseline) in jobs.items():
        speed, name = kmh * KMH, f"{kmh} km/h:"
        ours, (gain, theirs) = list(walks), baseline.result()
        shown[kmh], out = (ours[0], theirs), max(map(furthest, ours))
        yield Figure(f"{name} furthest out, worst of {len(SEEDS)} seeds", out, "m", MOST_OUT)
        yield Figure(f"{name} by position feedback, gain {gain:g}", furthest(theirs), "m")
        share = out / furthest(theirs)
        yield Figure(f"{name} ours over theirs", share, "", CLOSER if kmh >= CLOSER_FROM else None)
        error = max(abs(steady_speed(each) - speed) for each in ours)
        yield Figure(
            f"{name} error of the avatar's speed",
            error,
            "m/s",
            max(SPEED_SHARE * speed, SPEED_SLACK),
        )
        yield Figure(f"{name} hardest acceleration", round(max(map(hardest, ours)), 6), "m/s2", 1.0)
        resting = (t.drive for each in ours for t in each if t.leg.steady and not t.leg.pace)
        yield Figure(
            f"{name} drive 4 s after a stop", max(math.hypot(*d) for d in resting), "m/s", 0
        )
    yield Figure("Drive under someone standing 0.3 m out", max(pool.map(stood, range(4))), "m/s", 0)
    _plot(shown, plots() / "treadmill.png")


def _parts(pool: Executor) -> Iterator[Figure]:
    cases = {
        "whole": Case(5),
        "without the swing foot": Case(5, Feedforward(swing=False)),
        "without stop intent": Case(5, Feedforward(stop_intent=False)),
        "six Kinects alone": Case(5, source=DEPTH_ALONE),
    }
    for name, ticks in zip(cases, pool.map(walked, cases.values()), strict=True):
        yield Figure(f"5 km/h, {name}: furthest out", furthest(ticks), "m")
        steady = [math.hypot(*tick.drive) for tick in ticks if tick.leg.steady and tick.leg.pace]
        yield Figure(f"5 km/h, {name}: range of the steady drive", max(steady) - min(steady), "m/s")


def _belts(pool: Executor) -> Iterator[Figure]:
    cases = [Case(kmh, belt=kind) for kind in (Kind.TWO_AXIS, Kind.ONE_AXIS) for kmh in (3, 5)]
    for case, ticks in zip(cases, pool.map(walked, cases), strict=True):
        yield Figure(f"{case.belt}, {case.kmh} km/h: furthest out", furthest(ticks), "m")


def _route(pool: Executor) -> Iterator[Figure]:
    played = pool.submit(play, Cell("sim-imu,sim-kinect", "treadmill", "mcquake", "route")).result()
    most = None if played.outcome == Outcome.WON else 0
    yield Figure(f"MCQuake's route, by the bot: {played.outcome}", played.seconds, "s", most)


def _people(_: Executor) -> Iterator[Figure]:
    for path in sorted((data_folder() / "kinect-v2-gestures").glob("*.csv")):
        yield Figure(f"Real, standing, {path.stem}: the avatar goes", followed(path)[0], "m")
    for name in ("slow-walk", "run"):
        gone, truly = followed(data_folder() / "mocap" / f"{name}.csv")
        yield Figure(f"Real, {name} of {truly:.2f} m: the avatar goes", gone, "m")


def followed(path: Path) -> tuple[float, float]:
    """How far a recording takes the avatar, and how far its hips end from where they began."""
    walker, gone, roots, before = Walker(), 0.0, [], None
    for body in BodyTable(path):
        walker.observe(body)
        walker.carry(body.t, STILL)
        gone += math.hypot(*walker.velocity) * (0.0 if before is None else body.t - before)
        before = body.t
        if root := body.seen(ROOT):
            roots.append(root.position)
    return gone, level_distance(roots[0], roots[-1])


def _plot(shown: Mapping[int, tuple[list[Tick], list[Tick]]], path: Path) -> None:
    from matplotlib.figure import Figure as Chart
    from matplotlib.patches import Circle

    chart = Chart(figsize=(15, 2.6 * len(shown)), layout="constrained")
    rows = chart.subplots(len(shown), 3, width_ratios=(3, 3, 1.2), squeeze=False)
    for (speeds, distances, plan), (kmh, (ours, theirs)) in zip(rows, shown.items(), strict=True):
        speeds.plot([t.t for t in ours], [t.speed for t in ours], "k--", lw=1, label="walker")
        laws = ((theirs, "tab:orange", "position feedback"), (ours, "tab:blue", "Gambol"))
        for ticks, colour, label in laws:
            times = [tick.t for tick in ticks]
            speeds.plot(times, [tick.drive[1] for tick in ticks], color=colour, lw=1, label=label)
            distances.plot(times, [math.hypot(*tick.place) for tick in ticks], color=colour, lw=1)
            plan.plot(*zip(*(tick.place for tick in ticks), strict=True), color=colour, lw=0.6)
        speeds.set(ylabel=f"{kmh} km/h\ndrive (m/s)")
        distances.axhline(MOST_OUT, color="grey", ls=":")
        distances.set(ylabel="from the middle (m)", ylim=(0, 2))
        for radius, style in ((1.97, "-"), (MOST_OUT, ":")):
            plan.add_patch(Circle((0, 0), radius, fill=False, color="grey", ls=style))
        plan.set(aspect="equal", xlim=(-2, 2), ylim=(-2, 2))
    rows[0][0].legend(ncols=3, loc="upper right")
    for axes in rows[-1][:2]:
        axes.set(xlabel="time (s)")
    chart.suptitle("The round platform with fused sensing (simulated)")
    chart.savefig(path, dpi=100)
