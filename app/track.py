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
from input.gestures import Recogniser
from input.source import Capability


class Tracked(NamedTuple):
    header: Sequence[str]  # `t` first
    rows: Sequence[Sequence[float | str]]


def _hand(path: Path) -> Tracked:
    table, estimator = BodyTable(path), reach.Reach()
    if Capability.RIGHT_WRIST not in table.provides:
        raise BadInputError(f"{path} needs columns for wrist_right: the right hand steers.")
    rows = []
    for body in table:
        estimator.observe(body)
        right, forward = estimator.output(body.t)
        rows.append((body.t, forward, right))
    return Tracked(("t", "forward", "right"), rows)


def _gestures(path: Path) -> Tracked:
    recogniser, before = Recogniser(), set[str]()
    rows: list[tuple[float, str]] = []
    for body in BodyTable(path):
        now = recogniser.observe(body)
        rows += [(body.t, name) for name in sorted(now - before)]
        before = now
    return Tracked(("t", "gesture"), rows)


KINDS: dict[str, Callable[[Path], Tracked]] = {"hand": _hand, "gestures": _gestures}


def track(kind: str, path: Path) -> Tracked:
    if kind not in KINDS:
        raise BadInputError(f"There is no tracker {kind!r}. Choose from {', '.join(KINDS)}.")
    return KINDS[kind](path)


def write_table(tracked: Tracked, path: Path) -> None:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(tracked.header)
    writer.writerows(map(_cell, row) for row in tracked.rows)
    with replacing(path) as file:
        file.write(text.getvalue().encode())


def _cell(value: float | str) -> str:
    return value if isinstance(value, str) else f"{round(value, 6) + 0.0:.6f}"


def write_plot(tracked: Tracked, path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(10, 4), dpi=120, layout="constrained")
    axes = figure.subplots()
    times = [row[0] for row in tracked.rows]
    for column, name in enumerate(tracked.header[1:], 1):
        values = [row[column] for row in tracked.rows]
        events = any(isinstance(value, str) for value in values)
        axes.plot(times, values, "o" if events else "-", label=name)
    axes.set_xlabel("t (s)")
    axes.grid(alpha=0.3)
    axes.legend(loc="upper right")
    with replacing(path) as file:
        figure.savefig(file, format="png")
