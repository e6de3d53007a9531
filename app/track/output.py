"""What an estimator made of a file, as a table or a plot."""

import csv
import io
import math
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from assets.files import replacing


class Tracked(NamedTuple):
    header: Sequence[str]  # `t` first
    rows: Sequence[Sequence[float | str]]


def write_table(tracked: Tracked, path: Path) -> None:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(tracked.header)
    writer.writerows(map(_cell, row) for row in tracked.rows)
    with replacing(path) as file:
        file.write(text.getvalue().encode())


def _cell(value: float | str) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, bool):
        return str(int(value))
    return "" if math.isnan(value) else f"{round(value, 6) + 0.0:.6f}"


def write_plot(tracked: Tracked, path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(10, 4), dpi=120, layout="constrained")
    axes = figure.subplots()
    labelled = tracked.header[1] in ("id", "marker")  # Then each has its own lines.
    for label in dict.fromkeys(row[1] for row in tracked.rows) if labelled else [None]:
        rows = [row for row in tracked.rows if not labelled or row[1] == label]
        for column, name in enumerate(tracked.header[1 + labelled :], 1 + labelled):
            values = [row[column] for row in rows]
            dots = len(values) == 1 or any(isinstance(value, str) for value in values)
            title = f"{label}: {name}" if labelled else name
            axes.plot([row[0] for row in rows], values, "o" if dots else "-", label=title)
    axes.set_xlabel("t (s)")
    axes.grid(alpha=0.3)
    if axes.lines:
        axes.legend(loc="upper right", ncols=1 + len(axes.lines) // 14)
    with replacing(path) as file:
        figure.savefig(file, format="png")
