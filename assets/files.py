"""Finds the files that ship with Gambol, and writes files so that a crash leaves none half done."""

import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

FROZEN = bool(getattr(sys, "frozen", False))  # whether this is a standalone bundle
# There `__file__` is wrong, and the shipped files lie beside the executable.
ROOT = Path(sys.executable).parent if FROZEN else Path(__file__).parents[1]
# Starts another Gambol, once its arguments are added.
OWN_COMMAND = (sys.executable,) if FROZEN else (sys.executable, str(ROOT / "main.py"))


@contextmanager
def replacing(path: Path, durable: bool = True) -> Iterator[IO[bytes]]:
    """A file that takes the place of `path` only once it has been written whole."""
    path = path.resolve()
    if path.exists() and not path.is_file():  # a pipe or device, which must not be replaced
        with path.open("wb") as file:
            yield file
        return
    handle, name = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name[:40]}.")
    try:
        with os.fdopen(handle, "wb") as file:
            yield file
            if durable:
                file.flush()
                os.fsync(file.fileno())
        os.chmod(name, path.stat().st_mode if path.exists() else 0o644)
        os.replace(name, path)
    finally:
        Path(name).unlink(missing_ok=True)
