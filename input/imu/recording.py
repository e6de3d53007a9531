"""A foot sensor's readings from a table, and the foot's path from those."""

import math
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

from input.acoustic.gyro import GYRO_NAMES, GYRO_UNITS
from input.errors import BadInputError
from input.imu.foot import FootFilter
from input.imu.reading import GRAVITY, Reading
from input.pose import ZERO, Vec3, lerp
from input.table import Table

EXAMPLE = "t, gyro_x, gyro_y, gyro_z, accel_x, accel_y, accel_z"
LONGEST_GAP = 0.25  # s between samples, across which nothing is integrated
FASTEST, HARDEST = 70.0, 2000.0  # rad/s and m/s2, beyond any foot and any sensor
LEAST_RATE = 20  # Hz

_ACCEL_NAMES = [
    [f"{stem}_{axis}" for axis in "xyz"]
    for stem in ("accel", "accelerometer", "acc", "acceleration")
]
_ACCEL_UNITS = dict.fromkeys(("m/s2", "m/s^2", "m/s²", "m/s/s"), 1.0) | {
    "g": GRAVITY,
    "mg": GRAVITY / 1000,
}


class Sample(NamedTuple):
    t: float
    reading: Reading | None  # None if it was lost


class Step(NamedTuple):
    t: float
    position: Vec3
    planted: bool


def read_samples(path: Path) -> list[Sample]:
    units = {name: GYRO_UNITS for names in GYRO_NAMES for name in names}
    units |= {name: _ACCEL_UNITS for names in _ACCEL_NAMES for name in names}
    table, columns = Table(path, units, EXAMPLE), []
    for sensor, spellings in (("gyroscope", GYRO_NAMES), ("accelerometer", _ACCEL_NAMES)):
        names = next((each for each in spellings if set(each) <= set(table.columns)), None)
        if not names:
            raise BadInputError(f"{path} lacks one of the {sensor}'s axes. It needs {EXAMPLE}.")
        columns += names
    samples: list[Sample] = []
    wild = 0
    for t, row in table.rows():
        a, b, c, d, e, f = (table.number(row, name) for name in columns)
        if math.isnan(t):
            continue
        if samples and t < samples[-1].t - LONGEST_GAP:
            raise table.error("time runs backwards. Sort the rows, or split the file here")
        turning, force = math.hypot(a, b, c), math.hypot(d, e, f)
        wild += turning >= FASTEST
        sound = turning < FASTEST and 0 < force < HARDEST
        samples.append(Sample(t, Reading((a, b, c), (d, e, f)) if sound else None))
    if wild > 0.02 * len(samples):
        raise BadInputError(f"{path} turns too fast for rad/s. Name the unit: gyro_x (deg/s).")
    _check(path, samples)
    return samples


def _check(path: Path, samples: list[Sample]) -> None:
    """For the mistakes that would give a wrong path, rather than none."""
    forces = [math.hypot(*each.reading.accel) for each in samples[:1000] if each.reading][:20]
    if not forces:
        raise BadInputError(f"{path} starts with no samples that have all six readings.")
    force = sorted(forces)[len(forces) // 2]
    if abs(force - 1) < 0.2:
        raise BadInputError(f"{path} seems to be in g, not m/s2. Name the unit: accel_x (g).")
    if abs(force / GRAVITY - 1) > 0.5:
        raise BadInputError(
            f"{path} starts with {force:.3g} m/s2, and a foot at rest feels {GRAVITY:.1f}. "
            "Record from rest, with gravity included."
        )
    gaps = sorted(b.t - a.t for a, b in pairwise(samples))
    if gaps and (gap := gaps[len(gaps) // 2]) * LEAST_RATE > 1.01:
        raise BadInputError(
            f"{path} has a sample every {gap:.3g} s, and a foot needs {LEAST_RATE} a second. "
            "If t is not in seconds, name its unit: t (ms)."
        )


def follow(samples: list[Sample], **options: Any) -> Iterator[Step]:
    """A Step for each sample, from the origin. `options` are FootFilter's."""
    foot, then, before = None, -math.inf, None
    pending, count = Reading(ZERO, ZERO), 0  # the mean of the readings since the time last moved on
    for t, reading in samples:
        if reading and not foot:
            foot, then = FootFilter(reading, stairs=True, **options), t
        elif reading and foot and (t, reading) != before:  # Some loggers write a row twice.
            count += 1
            gyro = lerp(pending.gyro, reading.gyro, 1 / count)
            pending = Reading(gyro, lerp(pending.accel, reading.accel, 1 / count))
            if t - then > LONGEST_GAP:
                foot.resume(reading)
            elif t > then:
                foot.update(pending, t - then)
            if t > then:
                then, count = t, 0
        before = (t, reading)
        yield Step(t, foot.position, foot.stance.planted) if foot else Step(t, ZERO, True)
