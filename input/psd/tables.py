"""Users' tables of currents: a calibration panel, and samples to locate."""

import math
import re
from collections.abc import Iterator, Mapping
from pathlib import Path

import numpy as np

from input.errors import BadInputError
from input.pose import Vec3
from input.psd.calibration import MAX_POINTS, Fit, calibrate
from input.psd.camera import Floats
from input.psd.stereo import CHANNELS, Rejection
from input.table import LENGTH_UNITS, NO_UNITS, Table

MAX_PANEL_METRES = 20.0
DIM_SHARE = 0.1  # of the panel's faintest sum, below which a sample is dim
FULL_SCALES = (1023, 4095, 16383, 65535)  # of the usual converters

_EIGHT = "left_1 to left_4 and right_1 to right_4"
_GROUPED = re.compile(r"[1-9]\d?[.,]\d{3}")


def _table(path: Path, key: str, others: Mapping[str, Mapping[str, float]], needs: str) -> Table:
    wanted = {**others, **dict.fromkeys(CHANNELS, NO_UNITS)}
    table = Table(path, wanted, needs, key)
    if missing := [name for name in wanted if name not in table.columns]:
        raise BadInputError(f"{path} has no column {missing[0]}. It needs {needs}.")
    return table


def _currents(table: Table, row: list[str]) -> list[float]:
    cells = [table.text(row, name) for name in CHANNELS]
    others = [cell for cell in cells if not cell.isdecimal()]
    if 0 < len(others) < len(cells) and all(map(_GROUPED.fullmatch, others)):
        raise table.error(f"{others[0]} stands among whole numbers. Remove thousands separators")
    return [table.number(row, name) for name in CHANNELS]


def read_panel(path: Path) -> tuple[Floats, Floats]:
    """The points and their currents. A row with an empty cell is left out."""
    table = _table(path, "x", dict.fromkeys("xyz", LENGTH_UNITS), f"x, y, z, {_EIGHT}")
    rows = []
    for _, row in table.rows():
        values = [*(table.number(row, name) for name in "xyz"), *_currents(table, row)]
        if any(abs(value) > MAX_PANEL_METRES for value in values[:3]):
            raise table.error("the point is not in metres. Name the unit, as in x (mm)")
        if math.isfinite(sum(values)):
            rows.append(values)
        if len(rows) > MAX_POINTS:
            raise table.error(f"a panel may have {MAX_POINTS} points at most")
    panel = np.array(rows).reshape(-1, 3 + len(CHANNELS))
    return panel[:, :3], panel[:, 3:]


def fit_panel(path: Path) -> tuple[Fit, Floats]:
    """The calibration that a panel's file gives, and its currents."""
    points, currents = read_panel(path)
    try:
        return calibrate(points, currents), currents
    except BadInputError as error:
        raise BadInputError(f"{path}: {error}") from error


def located(path: Path, fit: Fit, panel: Floats) -> Iterator[tuple[float, str, Vec3 | Rejection]]:
    """Each row's time, marker and position. The panel's currents say what is dim or clipped."""
    table = _table(path, "t", {"marker": NO_UNITS}, f"t, marker, {_EIGHT}")
    dim = DIM_SHARE * float(panel[fit.used].reshape(-1, 4).sum(axis=1).min())
    full = next((each for each in FULL_SCALES if each >= panel.max()), math.inf)
    for t, row in table.rows():
        currents = _currents(table, row)
        if all(map(math.isnan, (t, *currents))):
            continue
        found = Rejection.CLIPPED if full in currents else fit.stereo.locate(currents, dim)
        yield t, _label(table.text(row, "marker")), found


def _label(text: str) -> str:
    """A spreadsheet may have written marker 1 as 1.00 or 1,00."""
    whole, _, decimals = text.lstrip("'").replace(",", ".").partition(".")
    return whole if whole.isdecimal() and not decimals.strip("0") else text
