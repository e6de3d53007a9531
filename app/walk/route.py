"""A route for `walk`, and the table that it is read from."""

import math
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from input.errors import BadInputError
from input.pose import Vec2
from input.table import LENGTH_UNITS, TIME_UNITS, Table
from locomotion.walking.way import Way, simplified

MAX_METRES, MAX_SECONDS = 10_000.0, 4 * 3600.0  # of a route
MAX_POINTS, MAX_CORNERS = 1_000_000, 10_000
MAX_COORDINATE = 1e7  # m
SWAY_TOLERANCE = 0.2  # m within which a recorded walk is straightened into legs


class Route(NamedTuple):
    points: Sequence[Vec2]
    times: Sequence[float] | None = None  # s, rising, for a recorded walk

    def legs(self) -> Way:
        """From corner to corner."""
        return Way(simplified(self.points, SWAY_TOLERANCE if self.times else 1e-6))


def read_route(path: Path, warn: Callable[[str], None] = lambda _: None) -> Route:
    """A recorded walk may have lost samples. A waypoint that is left out gets a warning."""
    columns = {"x": LENGTH_UNITS, "y": LENGTH_UNITS, "t": TIME_UNITS}
    table = Table(path, columns, "x, y, and t for a recorded walk", key="x")
    if "y" not in table.columns:
        raise BadInputError(f"{path} has no column y. It needs x, y, and t for a recorded walk.")
    rows: list[tuple[float, float, float, int]] = []
    gaps: list[int] = []  # lines
    for x, row in table.rows():
        y, t = table.number(row, "y"), table.number(row, "t") if "t" in table.columns else math.nan
        if max(abs(x), abs(y)) > MAX_COORDINATE or len(rows) >= MAX_POINTS:
            raise table.error(f"a route has at most {MAX_POINTS:,} points, within 10,000 km of 0")
        if math.isnan(x + y):
            gaps.append(table.line)
        else:
            rows.append((t, x, y, table.line))
    points, times = [], list[float]()
    timed = any(not math.isnan(row[0]) for row in rows)
    for t, x, y, table.line in rows:
        if times and t < times[-1]:
            raise table.error("t goes back. Sort the rows by time")
        if not timed or t > (times[-1] if times else -math.inf):
            points.append((x, y))
            times += [t] * timed
    if len(points) < 2:
        raise BadInputError(f"{path} has fewer than two points. A route needs a start and an end.")
    metres = np.hypot(*np.diff(points, axis=0).T).sum()
    if metres > MAX_METRES or (times and times[-1] - times[0] > MAX_SECONDS):
        raise BadInputError(
            f"{path} is over {MAX_METRES / 1000:g} km or {MAX_SECONDS / 3600:g} hours long. "
            "Check that it is in metres and seconds, or split it."
        )
    if gaps and not timed:
        others = f" ({len(gaps)} rows in all)" if gaps[1:] else ""
        warn(
            f"{path}, line {gaps[0]}: a waypoint lacks x or y, and is left out{others}. Fill it in."
        )
    return Route(points, times or None)
