"""Starts Gambol."""

import os
import sys
from pathlib import Path

_UNICODE = "C.UTF-8"


def _start_as_python_would() -> None:
    """A bundle's executable does less than Python's. This may not return."""
    from multiprocessing.spawn import freeze_support

    if sys.getfilesystemencoding() == "ascii" and os.environ.get("LC_ALL") != _UNICODE:
        # There is no locale, as in a service, and only plain English names of files would work.
        os.execve(sys.executable, sys.argv, os.environ | {"LC_ALL": _UNICODE})
    freeze_support()  # multiprocessing starts a bundle as its worker, and as its tracker.
    start = "from multiprocessing.resource_tracker import main;main("
    if sys.argv[-2:-1] == ["-c"] and sys.argv[-1].startswith(start):
        from multiprocessing.resource_tracker import main as track

        track(int(sys.argv[-1].removeprefix(start).rstrip(")")))
        sys.exit(0)


def main() -> int:
    if getattr(sys, "frozen", False):
        sys.path.append(str(Path(sys.executable).with_name("lib")))  # see docs/building.md
        sys.dont_write_bytecode = True  # A bundle leaves its own folder as it is.
        _start_as_python_would()
    else:
        # Installed, all of Gambol lies in one folder, and its flat imports are resolved from there.
        sys.path.insert(0, str(Path(__file__).resolve().parent))
    from app.cli import run

    return run(sys.argv[1:])


if __name__ == "__main__":
    sys.exit(main())
