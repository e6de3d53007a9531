"""A kiosk's day, in four parts: `visits`, `kills`, `mash` and `inputs`.

Name some to run only those. `visits=60`, `kills=5` and `mash=60` (seconds) shorten them, `seed=N`
changes the chances, and `window` has the kills hit a kiosk in a real window, on the real clock.
"""

import os
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

from app.folders import user_folders
from benchmarks import soak_inputs, soak_kills, soak_mash, soak_visits
from benchmarks.report import Figure

PARTS = {"visits": 300, "kills": 50, "mash": 600, "inputs": 0}


@contextmanager
def _scratch_home() -> Iterator[None]:
    """Nothing of the user's is touched but the cache."""
    cache = user_folders().cache
    cache.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as home:
        (Path(home) / "cache").symlink_to(cache.resolve())
        with patch.dict(os.environ, GAMBOL_HOME=home, ALSOFT_DRIVERS="null"):
            yield


def run(words: Sequence[str]) -> Iterator[Figure]:
    given = {name: number for name, _, number in (word.partition("=") for word in words)}
    if given.keys() - {*PARTS, "seed", "window"} or not f"0{''.join(given.values())}".isdecimal():
        raise SystemExit(__doc__)
    seed = int(given.get("seed") or 1)
    for part in [each for each in PARTS if each in given] or PARTS:
        count = int(given.get(part) or PARTS[part])
        with _scratch_home():
            if part == "visits":
                yield from soak_visits.run(count)
            elif part == "kills":
                yield from soak_kills.run(count, seed, "window" in given)
            elif part == "inputs":
                yield from soak_inputs.run()
            else:
                yield from soak_mash.run(count, seed)
