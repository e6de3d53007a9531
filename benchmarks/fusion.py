"""Six simulated Kinects, seven simulated inertial sensors and their fusion, on the platform.

The error is the treadmill paper's: each joint's root mean square distance from the truth at the
joint's own time stamp, averaged over the waist, hips, knees and feet.
"""

import time
from collections.abc import Iterator, Sequence
from itertools import product
from statistics import fmean
from typing import NamedTuple

import numpy as np

from benchmarks.report import Figure, plots
from benchmarks.treadmill_walk import KMH, RAMP_SECONDS, STANDING_SECONDS, walk_on_platform
from input.command import TICK
from input.fusion.placement import Floats
from input.skeleton import ROOT, SIDES

JOINTS = (ROOT, *(f"{kind}_{side}" for kind in ("hip", "knee", "foot") for side in SIDES))
DEPTH, INERTIAL = "sim-kinect:sensors=6+seed={0}", "sim-imu:seed={0}"
FUSED = f"{INERTIAL},{DEPTH}"
SEEDS = range(4)
LONG, SHORT = 60.0, 5.0  # s of walking, to measure errors, and starts and stops
SPEEDS = (1, 2, 3, 4, 5)  # km/h
MOST_SHARE = 2 / 3  # of depth's error
SOONER = 100.0  # ms

# A detector watches one of these move over the belt. Each input gets whichever suits it best.
WATCHED = {"waist": ((0,),), "feet's midpoint": ((5, 6),), "faster foot": ((5,), (6,))}
WINDOWS = (0.03, 0.06, 0.1, 0.2, 0.3, 0.45, 0.6)  # s over which speed is taken
MARGIN = 1.25  # between a threshold and the nearest false alarm
SETTLING = 1.5  # s that a walk, or standing, takes to become steady


class Walk(NamedTuple):
    speed: float  # m/s
    seconds: float
    arrived: Floats  # when each sample was polled
    times: Floats  # sample by joint
    sensed: Floats  # sample by joint by axis, as are the next two
    errors: Floats
    carried: Floats  # how far the belt had run by then
    cpu: float  # seconds a second, for the person and the rigs too

    def error(self, axes: int = 3) -> float:
        return float(np.sqrt((self.errors[..., :axes] ** 2).sum(2).mean(0)).mean())


def walked(
    source: str, seed: int, kmh: float = 2.0, seconds: float = LONG, spin: float = 0.0
) -> Walk:
    ticks, truth, floor, arrived, rows = [], [], [], [], []
    began = time.process_time()
    for t, _, person, samples in walk_on_platform(
        source.format(seed), kmh * KMH, seconds, spin, seed
    ):
        ticks.append(t)
        truth.append([person.joints[name].position for name in JOINTS])
        floor.append((*person.floor, 0.0))
        for body in samples:
            if len(parts := [part for name in JOINTS if (part := body.seen(name))]) == len(JOINTS):
                arrived.append(t)
                rows.append([(part.t, *part.position) for part in parts])
    cpu, table = (time.process_time() - began) / ticks[-1], np.array(rows)
    times, sensed = table[..., 0], table[..., 1:]
    true, belt = np.array(truth), np.cumsum(floor, 0) * TICK
    errors, carried = sensed.copy(), sensed.copy()
    for joint, axis in product(range(len(JOINTS)), range(3)):
        errors[:, joint, axis] -= np.interp(times[:, joint], ticks, true[:, joint, axis])
        carried[:, joint, axis] = np.interp(times[:, joint], ticks, belt[:, axis])
    return Walk(kmh * KMH, seconds, np.array(arrived), times, sensed, errors, carried, cpu)


def _speeds(walk: Walk, points: Sequence[Sequence[int]], window: float) -> Floats:
    """At each sample, that of the fastest of these means of joints. Causal."""
    speeds = []
    for joints in points:
        times = walk.times[:, joints].mean(1)
        path = (walk.sensed - walk.carried)[:, joints, :2].mean(1)
        before = np.stack([np.interp(times - window, times, axis) for axis in path.T], 1)
        speeds.append(np.hypot(*(path - before).T) / window)
    return np.asarray(np.max(speeds, 0))


def _delay(walk: Walk, since: float, alarms: Floats) -> float:
    noticed = walk.arrived[(walk.arrived >= since) & (alarms > 0)]
    return float(noticed[0] - since) if len(noticed) else np.inf


def delays(walks: Sequence[Walk]) -> tuple[float, float]:
    """Mean seconds from when the walker begins to start, and to stop, until that is noticed.

    Each threshold is as tight as it can be with no false alarm in any of these walks. The one for
    a stop is a share of the speed that they were walking at.
    """
    starts, stops, start = [], [], STANDING_SECONDS
    for points, window in product(WATCHED.values(), WINDOWS):
        runs = [(w, _speeds(w, points, window), start + w.seconds) for w in walks]
        standing = max(v[(w.arrived > SETTLING) & (w.arrived < start)].max() for w, v, _ in runs)
        steady = start + RAMP_SECONDS + SETTLING / 2
        walking = min(
            v[(w.arrived > steady) & (w.arrived < stop)].min() / w.speed for w, v, stop in runs
        )
        starts.append(fmean(_delay(w, start, v - standing * MARGIN) for w, v, _ in runs))
        stops.append(fmean(_delay(w, stop, walking / MARGIN - v / w.speed) for w, v, stop in runs))
    return min(starts), min(stops)


def _plot(walks: dict[str, Walk]) -> None:
    from matplotlib.figure import Figure as Sheet

    sheet = Sheet((9, 3.6), layout="constrained")
    axes = sheet.subplots()
    for name, walk in walks.items():
        axes.plot(walk.arrived, np.linalg.norm(walk.errors, axis=2).mean(1), label=name, lw=1)
    axes.set(xlabel="seconds", ylabel="mean error of seven joints (m)", ylim=(0, None))
    axes.set_title("Simulated sensors on the platform, at 2 km/h")
    axes.legend(frameon=False)
    sheet.savefig(plots() / "fusion.png", dpi=110)


def run(_: Sequence[str]) -> Iterator[Figure]:
    inputs = {"inertial alone": INERTIAL, "depth alone": DEPTH, "fused": FUSED}
    long = {name: [walked(text, seed) for seed in SEEDS] for name, text in inputs.items()}
    _plot({name: walks[0] for name, walks in long.items()})
    errors = {name: fmean(walk.error() for walk in walks) for name, walks in long.items()}
    for name, walks in long.items():
        most = MOST_SHARE * errors["depth alone"] if name == "fused" else None
        yield Figure(f"{name}: error", errors[name], "m", most)
        yield Figure(f"{name}: error, seen from above", fmean(w.error(2) for w in walks), "m")
        yield Figure(
            f"{name}: one core, with the simulation", 100 * fmean(w.cpu for w in walks), "%"
        )
    for name in ("depth alone", "fused"):
        turning = (walked(inputs[name], seed, seconds=LONG / 2, spin=0.5) for seed in SEEDS[:2])
        yield Figure(
            f"{name}: error, walking round the platform", fmean(w.error() for w in turning), "m"
        )
        steady = (walked(f"{inputs[name]}+steady=true", seed, seconds=LONG / 4) for seed in SEEDS)
        yield Figure(
            f"{name}: error, if depth's bias never changed", fmean(w.error() for w in steady), "m"
        )
    noticed = {
        name: delays([walked(text, seed, kmh, SHORT) for seed, kmh in enumerate(SPEEDS)])
        for name, text in inputs.items()
    }
    for (index, event), name in product(enumerate(("start", "stop")), inputs):
        most = 1000 * noticed["depth alone"][index] - SOONER if name == "fused" else None
        yield Figure(f"{name}: a {event} is noticed after", 1000 * noticed[name][index], "ms", most)
