"""`track psd`: a position for each row of currents, unsmoothed."""

import math
from collections import Counter
from pathlib import Path

from app.terminal import warn
from input.errors import BadInputError

HEADER = ("t", "marker", "x", "y", "z")


def rows(path: Path, calibration: Path | None) -> list[tuple[float | str, ...]]:
    """A rejected reading keeps its row, with no position."""
    from input.psd.stereo import Rejection
    from input.psd.tables import fit_panel, located

    if not calibration:
        raise BadInputError("track psd needs the panel's readings: add --calibration PANEL.csv.")
    fit, panel = fit_panel(calibration)
    found: list[tuple[float | str, ...]] = []
    rejected = Counter[Rejection]()
    for t, marker, position in located(path, fit, panel):
        if isinstance(position, Rejection):
            rejected[position] += 1
        found.append((t, marker, *((math.nan,) * 3 if isinstance(position, str) else position)))
    if not found:
        raise BadInputError(f"{path} has a header, but no samples.")
    if unused := int((~fit.used).sum()):
        warn(f"{unused} of the panel's points disagree with the rest, and were left out.")
    if rejected:
        reasons = ", ".join(f"{count} {reason}" for reason, count in rejected.most_common())
        warn(f"{rejected.total()} of {len(found)} readings have no position: {reasons}.")
    return found
