"""Punch recognition on real recordings, beside a threshold on speed, and for people left out."""

import csv
from collections.abc import Iterator, Sequence
from itertools import groupby, product
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.recordings import data_folder
from benchmarks.report import Figure
from input.body_table import BodyTable
from input.punch import PUNCH, Punch, Swing, Swings

LABELS = {"right": 1, "left": 2}  # 0 is rest; higher ones are kicks, back fists and elbows
GRID = ((0.36, 0.42, 0.48), (-0.38, -0.3, -0.22), (0.06, 0.12, 0.2), (1.2, 1.8, 2.4), (0, 0.1, 0.2))
SPEED_ALONE = Swing(0, -9, -9, 2.0, -9)
OTHERS = {"slow-walk": 0, "run": 0, "exercises": 1}  # and how many punches each may give


class Take(NamedTuple):
    swings: dict[str, list[tuple[int, float, Swing]]]  # by side: row, time and swing
    labels: list[int]


class Tally(NamedTuple):
    found: int
    labelled: int
    false: int  # at rest, by the wrong hand, or a second one in the same punch


def read_take(path: Path, every: int = 1) -> Take:
    bodies = list(BodyTable(path))[::every]
    with path.open(newline="") as file:
        labels = [int(row.get("label", 0)) for row in csv.DictReader(file)][::every]
    swings = {}
    for side in LABELS:
        measure = Swings(side).observe
        found = ((row, body.t, measure(body)) for row, body in enumerate(bodies))
        swings[side] = [(row, t, swing) for row, t, swing in found if swing]
    return Take(swings, labels)


def tally(takes: Sequence[Take], least: Swing = PUNCH) -> Tally:
    found = labelled = false = 0
    for take, (side, label) in product(takes, LABELS.items()):
        punch, before, rows = Punch(least), False, set()
        for row, t, swing in take.swings[side]:
            if (now := punch.judge(t, swing)) and not before:
                rows.add(row)
            before = now
        for kind, spell in groupby(enumerate(take.labels), lambda each: each[1]):
            count = sum(row in rows for row, _ in spell)
            labelled += kind == label
            found += kind == label and count > 0
            false += max(0, count - (kind == label)) if kind <= max(LABELS.values()) else 0
    return Tally(found, labelled, false)


def _left_out(people: Sequence[Sequence[Take]], others: Sequence[Take]) -> Tally:
    """Each person is judged by the middle of the thresholds that suit everyone else best."""
    grid = [Swing(*each) for each in product(*GRID)]
    tallies = np.array([[tally(takes, least) for takes in people] for least in grid])
    penalty = np.array([tally(others, least).false for least in grid])
    total = np.zeros(3, int)
    for index, takes in enumerate(people):
        found, _, false = np.delete(tallies, index, axis=1).sum(axis=1).T
        merit = found - 0.5 * false - penalty
        total += tally(takes, Swing(*np.array(grid)[merit == merit.max()].mean(axis=0).tolist()))
    return Tally(*total.tolist())


def run(_: Sequence[str]) -> Iterator[Figure]:
    data = data_folder()
    paths = sorted((data / "kinect-v1-fighting").glob("*.csv"))
    people = [
        [*map(read_take, takes)]
        for _, takes in groupby(paths, lambda each: each.name.split("-")[0])
    ]
    takes = [take for person in people for take in person]
    others = {name: read_take(data / "mocap" / f"{name}.csv") for name in OTHERS}
    for name, (found, labelled, false), missed, wrong in (
        ("speed alone", tally(takes, SPEED_ALONE), None, None),
        ("ours", tally(takes), 8, len(takes) / 6),
        ("ours, each person left out", _left_out(people, [*others.values()]), 12, None),
    ):
        yield Figure(f"{name}: missed, of {labelled}", 100 - 100 * found / labelled, "%", missed)
        yield Figure(f"{name}: false, in {len(takes)} takes", false, "", wrong)
    for name, take in others.items():
        yield Figure(f"speed alone: punches in {name}", tally([take], SPEED_ALONE).false, "")
        yield Figure(f"ours: punches in {name}", tally([take]).false, "", OTHERS[name])
    for every in (1, 2, 4):
        count = tally([read_take(data / "mocap" / "boxing.csv", every)]).false
        yield Figure(f"ours: punches by the boxer, at {120 // every} Hz", count, "")
