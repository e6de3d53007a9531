"""Punches in real recordings."""

from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

from benchmarks.punches import OTHERS, read_take, tally
from input.body import Body, Part
from input.body_table import BodyTable
from input.gestures import Recogniser
from input.pose import turned

NEEDED = ("head", "wrist_left", "wrist_right")


def punches(bodies):
    observe = Recogniser().observe
    held = [(0, set()), *((body.t, observe(body)) for body in bodies)]
    rises = ((t, name) for (_, before), (t, now) in pairwise(held) for name in now - before)
    return [(t, name) for t, name in rises if name.startswith("punch")]


def resampled(bodies, rate, yaw=0.0):
    times = [body.t for body in bodies]
    ticks = np.arange(times[0], times[-1], 1 / rate)
    paths = {
        name: np.transpose(
            [
                np.interp(ticks, times, axis)
                for axis in zip(*(b.parts[name].position for b in bodies), strict=True)
            ]
        ).tolist()
        for name in NEEDED
    }
    return [
        Body(t, {name: Part(t, turned(path[row], yaw)) for name, path in paths.items()})
        for row, t in enumerate(ticks.tolist())
    ]


def test_labelled_punches_are_found_with_the_right_hand(data):
    takes = [*map(read_take, sorted((data / "kinect-v1-fighting").glob("*.csv")))]
    found, labelled, false = tally(takes)
    assert found >= 0.92 * labelled > 0 and false <= len(takes) / 6


@pytest.mark.parametrize("rate", [30, 200])
def test_walking_running_and_exercising_are_not_punching(data, rate):
    for name, most in OTHERS.items():
        assert len(punches(resampled([*BodyTable(data / f"mocap/{name}.csv")], rate))) <= most


def test_neither_the_rate_nor_the_facing_matters_and_it_is_causal(data):
    bodies = [*BodyTable(data / "mocap/boxing.csv")][:1500]
    slow, fast = punches(resampled(bodies, 30)), punches(resampled(bodies, 200, yaw=2.0))
    assert len(slow) >= 6 and [name for _, name in slow] == [name for _, name in fast]
    assert [t for t, _ in slow] == pytest.approx([t for t, _ in fast], abs=0.07)
    assert punches(resampled(bodies, 30)[:120]) == [each for each in slow if each[0] < 4]


def test_a_wrist_that_leaps_for_one_frame_is_no_punch():
    guard = {"head": (0, 0, 1.6), "wrist_left": (-0.1, 0.15, 1.4), "wrist_right": (0.1, 0.15, 1.4)}
    bodies = [
        Body(row / 30, {name: Part(row / 30, at) for name, at in guard.items()})
        for row in range(40)
    ]
    for ahead in (0.5, 0.9):
        leap = {"wrist_right": Part(20 / 30, (0.1, ahead, 1.5))}
        assert not punches(
            [*bodies[:20], replace(bodies[20], parts=bodies[20].parts | leap), *bodies[21:]]
        )
