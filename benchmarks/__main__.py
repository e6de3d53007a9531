"""Runs one benchmark. The exit status is 1 if a target was missed."""

import importlib
import sys

from benchmarks.report import show

NAMES = (
    "frame",
    "speed",
    "bots",
    "matrix",
    "visits",
    "maps",
    "xr",
    "kinect-noise",
    "hand-navigation",
    "arc",
    "puppet",
    "marker",
    "punches",
    "actions",
    "psd",
    "acoustic",
    "foot",
    "walking",
    "treadmill",
    "fusion",
    "serve",
    "soak",
    "fuzz",
)


def main(name: str = "", *games: str) -> int:
    if name not in NAMES:
        print(f"Usage: python -m benchmarks {'|'.join(NAMES)} [GAME or MAP ...]", file=sys.stderr)
        return 2
    return (
        0 if show(importlib.import_module(f"benchmarks.{name.replace('-', '_')}").run(games)) else 1
    )


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
