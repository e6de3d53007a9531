"""Starts Gambol."""

import sys
from pathlib import Path


def main() -> int:
    # Installed, all of Gambol lies in one folder, and its flat imports are resolved from there.
    if not getattr(sys, "frozen", False):
        sys.path.insert(0, str(Path(__file__).resolve().parent))
    from app.cli import run

    return run(sys.argv[1:])


if __name__ == "__main__":
    sys.exit(main())
