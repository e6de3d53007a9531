"""A body table: `t`, then `JOINT_x`, `_y`, `_z`, and optionally `_state` and `_qw` to `_qz`."""

import math
from array import array
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from input.body import Body, Part, Tracking
from input.errors import BadInputError
from input.pose import ZERO, Quat
from input.skeleton import HEAD, PARTS
from input.source import Capability, capabilities_of
from input.table import LENGTH_UNITS, NO_UNITS, Table

MAX_DISTANCE = 1000.0  # m from the origin, beyond which a position is a logger's "no value"
NOT_METRES = (100.0, 5000.0)  # heights that only centimetres or millimetres explain

_TELLING_ROWS = 200  # from which the unit is judged
_POSITION = ("x", "y", "z")
_ORIENTATION = ("qw", "qx", "qy", "qz")
_COLUMNS = {
    f"{part}_{suffix}": LENGTH_UNITS if suffix in _POSITION else NO_UNITS
    for part in PARTS
    for suffix in (*_POSITION, "state", *_ORIENTATION)
}
_STATES = {float(state): state for state in Tracking}


@dataclass(frozen=True, slots=True)
class _Layout:
    """Where in a row one part's numbers are."""

    name: str
    position: int
    state: int | None
    orientation: int | None


class BodyTable:
    """The whole file, checked as it is read, and held as packed numbers."""

    def __init__(self, path: Path) -> None:
        table = Table(path, _COLUMNS, "t and joints, as in t,head_x,head_y,head_z")
        columns: list[str] = []
        self._layouts = [
            _lay_out(table, part, columns)
            for part in PARTS
            if any(f"{part}_{axis}" in table.columns for axis in _POSITION)
        ]
        self._width = len(columns)
        self._values = array("d")
        self.times = array("d")
        states = [each.state for each in self._layouts if each.state is not None]
        for t, row in table.rows():
            if math.isnan(t):  # a lost sample
                continue
            if self.times and t < self.times[-1]:
                raise table.error(
                    f"t goes back from {self.times[-1]:g} to {t:g}. Sort the rows by t"
                )
            values = [table.number(row, name) for name in columns]
            for at in states:
                if values[at] not in _STATES and not math.isnan(values[at]):
                    raise table.error(f"{columns[at]} is {values[at]:g}. Use 0, 1 or 2")
            self.times.append(t)
            self._values.extend(values)
        if not self.times or not self._layouts:
            raise BadInputError(f"{path} has a header but no joint positions under it.")
        self._check_heights(path)

    @property
    def provides(self) -> frozenset[Capability]:
        found = capabilities_of(each.name for each in self._layouts)
        gaze = any(each.name == HEAD and each.orientation is not None for each in self._layouts)
        return found | {Capability.GAZE} if gaze else found

    def __iter__(self) -> Iterator[Body]:
        return (self.body(index, t) for index, t in enumerate(self.times))

    def body(self, index: int, t: float) -> Body:
        """One row, stamped with the time `t`."""
        row = self._values[index * self._width : (index + 1) * self._width]
        return Body(t, {each.name: _part(row, each, t) for each in self._layouts})

    def _check_heights(self, path: Path) -> None:
        """Each value counts once, so that a logger's "no value" does not decide."""
        stride = self._width * (len(self.times) // _TELLING_ROWS + 1)
        columns = (self._values[each.position + 2 :: stride] for each in self._layouts)
        heights = {z for column in columns for z in column if 0 < z < NOT_METRES[1]}
        if 3 * sum(z > NOT_METRES[0] for z in heights) > len(heights):
            raise BadInputError(f"{path} is not in metres. Name the unit, as in head_x (mm).")


def _lay_out(table: Table, part: str, columns: list[str]) -> _Layout:
    """Append the part's columns to `columns`, and say where they went."""

    def place(suffixes: tuple[str, ...]) -> int | None:
        names = [f"{part}_{suffix}" for suffix in suffixes]
        missing = [name for name in names if name not in table.columns]
        if len(missing) == len(names):
            return None
        if missing:
            raise BadInputError(f"{table.path} lacks {', '.join(missing)}. Add the column.")
        columns.extend(names)
        return len(columns) - len(names)

    return _Layout(part, place(_POSITION) or 0, place(("state",)), place(_ORIENTATION))


def _part(row: "array[float]", layout: _Layout, t: float) -> Part:
    x, y, z = row[layout.position : layout.position + 3]
    if not abs(x) + abs(y) + abs(z) < MAX_DISTANCE:  # also true of NaN
        return Part(t, ZERO, None, Tracking.LOST)
    state = Tracking.TRACKED
    if layout.state is not None:
        state = _STATES.get(row[layout.state], state)
    orientation: Quat | None = None
    if layout.orientation is not None:
        qw, qx, qy, qz = row[layout.orientation : layout.orientation + 4]
        if (norm := math.hypot(qw, qx, qy, qz)) > 1e-6:
            orientation = (qw / norm, qx / norm, qy / norm, qz / norm)
    return Part(t, (x, y, z), orientation, state)
