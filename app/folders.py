"""Where the user's settings, scores and cache live, and what happens to a damaged file."""

import itertools
import os
from pathlib import Path
from typing import NamedTuple

from platformdirs import PlatformDirs


class Folders(NamedTuple):
    settings: Path
    data: Path
    cache: Path


def user_folders() -> Folders:
    if home := os.environ.get("GAMBOL_HOME"):
        folder = Path(home).expanduser()
        return Folders(folder, folder, folder / "cache")
    usual = PlatformDirs("gambol", appauthor=False)
    return Folders(usual.user_config_path, usual.user_data_path, usual.user_cache_path / "baked")


def set_aside(path: Path) -> Path:
    """Rename a file to a name that is not taken, and return that."""
    names = (path.with_name(f"{path.name}.damaged-{number}") for number in itertools.count(1))
    return path.rename(next(name for name in names if not name.exists()))
