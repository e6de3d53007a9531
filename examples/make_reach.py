"""Writes reach.csv: a generated body, not a real one, whose right hand steers down an avenue."""

import csv
from pathlib import Path

import numpy as np

RATE = 30  # Hz
# (t, metres right of the rest pose, metres forward of it)
POSES = (
    (0, 0, 0),
    (1.2, 0, 0),
    (1.6, 0, 0.36),
    (3, 0, 0.36),
    (3.4, 0.16, 0.2),
    (4, -0.16, 0.2),
    (4.6, 0, 0),
    (5, 0, 0),
)


def main() -> None:
    times, rights, forwards = zip(*POSES, strict=True)
    jitter = np.random.default_rng(1)
    with Path(__file__).with_name("reach.csv").open("w", newline="") as file:
        table = csv.writer(file, lineterminator="\n")
        table.writerow(
            ["t", *(f"{joint}_{axis}" for joint in ("spine_base", "wrist_right") for axis in "xyz")]
        )
        for t in np.arange(0, times[-1], 1 / RATE):
            wrist = (0.22 + np.interp(t, times, rights), 0.12 + np.interp(t, times, forwards), 1.05)
            row = np.array([0, 0, 0.92, *wrist]) + jitter.normal(0, 0.002, 6)
            table.writerow(f"{value:.3f}" for value in (t, *row))


if __name__ == "__main__":
    main()
