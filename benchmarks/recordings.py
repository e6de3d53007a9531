"""Where the real recordings are."""

import os
from pathlib import Path

from assets.files import ROOT


def data_folder() -> Path:
    folder = Path(os.environ.get("GAMBOL_DATA", ROOT.parent / "shared" / "data"))
    if not folder.is_dir():
        raise SystemExit(f"{folder} is missing. Set GAMBOL_DATA; see docs/testing.md.")
    return folder
