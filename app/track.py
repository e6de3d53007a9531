"""Runs a live estimator over a file."""

import csv
import io
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from assets.files import replacing
from input import reach
from input.body_table import BodyTable
from input.errors import BadInputError


class Tracked(NamedTuple):
    header: Sequence[str]  # `t` first
    rows: Sequence[Sequence[float]]


def _hand(path: Path) -> Tracked:
    table, estimator = BodyTable(path), reach.Reach()
    if not any(need <= table.provides for need in reach.NEEDS):
        raise BadInputError(f"{path} needs columns for wrist_right, and for spine_base or head.")
    rows = []
    for body in table:
        estimator.observe(body)
        right, forward = estimator.output(body.t)
        rows.append((body.t, forward, right))
    return Tracked(("t", "forward", "right"), rows)


KINDS: dict[str, Callable[[Path], Tracked]] = {"hand": _hand}


def track(kind: str, path: Path) -> Tracked:
    if kind not in KINDS:
        raise BadInputError(f"There is no tracker {kind!r}. Choose from {', '.join(KINDS)}.")
    return KINDS[kind](path)


def write_table(tracked: Tracked, path: Path) -> None:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(tracked.header)
    writer.writerows([f"{round(value, 6) + 0.0:.6f}" for value in row] for row in tracked.rows)
    with replacing(path) as file:
        file.write(text.getvalue().encode())


def write_plot(tracked: Tracked, path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(10, 4), dpi=120, layout="constrained")
    axes = figure.subplots()
    times, *columns = zip(*tracked.rows, strict=True)
    for name, values in zip(tracked.header[1:], columns, strict=True):
        axes.plot(times, values, label=name)
    axes.set_xlabel("t (s)")
    axes.grid(alpha=0.3)
    axes.legend(loc="upper right")
    with replacing(path) as file:
        figure.savefig(file, format="png")
