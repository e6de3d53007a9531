"""`track foot`: where a foot is at each of its sensor's samples, and whether it is planted."""

from itertools import pairwise
from pathlib import Path

from app.terminal import warn

HEADER = ("t", "x", "y", "z", "stance")


def rows(path: Path) -> list[tuple[float | str, ...]]:
    """A lost sample keeps its row, with the last position."""
    from input.imu.recording import LONGEST_GAP, follow, read_samples

    samples = read_samples(path)
    times = [each.t for each in samples if each.reading]
    if gaps := [before for before, after in pairwise(times) if after - before > LONGEST_GAP]:
        warn(
            f"The readings break off {len(gaps)} time{'s' * (len(gaps) > 1)}, first at "
            f"{gaps[0]:.2f} s. The path leaves out any movement during a break."
        )
    return [(t, *position, planted) for t, position, planted in follow(samples)]
