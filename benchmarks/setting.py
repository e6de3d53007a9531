"""What a benchmark settles before it measures: which of its parts to run, and as whom."""

import os
import tempfile
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

# A shared host's speed can halve from one second to the next, so timed cases take turns.
ROUNDS = 5


def chosen(words: Sequence[str], known: Collection[str]) -> list[str]:
    """Those that are named, or else all. A slip must not pass for a run that missed no target."""
    if unknown := [word for word in words if word not in known]:
        raise SystemExit(f"There is no {unknown[0]!r} to measure. Choose from {', '.join(known)}.")
    return [*(words or known)]


@contextmanager
def new_user() -> Iterator[Path]:
    """With no settings, scores or cache, and no sound. Gives their folder."""
    with (
        tempfile.TemporaryDirectory() as home,
        patch.dict(os.environ, GAMBOL_HOME=home, ALSOFT_DRIVERS="null"),
    ):
        yield Path(home)
