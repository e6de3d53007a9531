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


def main(name: str = "", *words: str) -> int:
    if name not in NAMES:
        print(
            f"Usage: python -m benchmarks {'|'.join(NAMES)} [PART, GAME or MAP ...]",
            file=sys.stderr,
        )
        return 2
    benchmark = importlib.import_module(f"benchmarks.{name.replace('-', '_')}")
    return 0 if show(benchmark.run(words)) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
