"""Whether play keeps up with a headset: `speed [frames|latency|scaling] [WORD ...]`.

Words pick the cases of `frames`, by game, mode, input or technique. `speed inputs` sets every input
and technique side by side.
"""

import os
import tempfile
from collections.abc import Iterator, Sequence

from benchmarks import speed_frames, speed_latency, speed_scaling
from benchmarks.report import Figure

USUAL = ("frames", "latency", "scaling")
PARTS = (*USUAL, "inputs")


def run(words: Sequence[str]) -> Iterator[Figure]:
    parts = [word for word in words if word in PARTS] or (["frames"] if words else USUAL)
    with tempfile.TemporaryDirectory() as home:
        os.environ["GAMBOL_HOME"] = home
        if "frames" in parts:
            yield from speed_frames.run([word for word in words if word not in PARTS])
        if "inputs" in parts:
            yield from speed_frames.survey()
        if "latency" in parts:
            yield from speed_latency.run()
        if "scaling" in parts:
            yield from speed_scaling.run()
