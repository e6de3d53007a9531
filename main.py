"""Starts Gambol."""

import sys
from pathlib import Path


def _stand_in_for_python() -> None:
    """multiprocessing starts a bundle as if it were Python. If that is why it runs, this exits."""
    from multiprocessing.spawn import freeze_support

    freeze_support()
    start = "from multiprocessing.resource_tracker import main;main("
    if sys.argv[-2:-1] == ["-c"] and sys.argv[-1].startswith(start):
        from multiprocessing.resource_tracker import main as track

        track(int(sys.argv[-1].removeprefix(start).rstrip(")")))
        sys.exit(0)


def main() -> int:
    if getattr(sys, "frozen", False):
        sys.path.append(str(Path(sys.executable).with_name("lib")))  # see docs/building.md
        _stand_in_for_python()
    else:
        # Installed, all of Gambol lies in one folder, and its flat imports are resolved from there.
        sys.path.insert(0, str(Path(__file__).resolve().parent))
    from app.cli import run

    return run(sys.argv[1:])


if __name__ == "__main__":
    sys.exit(main())
