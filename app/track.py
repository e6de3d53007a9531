"""Runs a live estimator over a file."""

import csv
import io
import math
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from app import arguments, track_acoustic, track_foot, track_marker, track_psd
from assets.files import replacing
from input import reach
from input.actions.recogniser import Actions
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
    recogniser, actions, before = Recogniser(), Actions(), set[str]()
    rows: list[tuple[float, str]] = []
    for body in BodyTable(path):
        now = recogniser.observe(body) | actions.observe(body)
        rows += [(body.t, name) for name in sorted(now - before)]
        before = now
    return Tracked(("t", "gesture"), rows)


def _marker(path: Path, marker_size: float | None = None, focal: float | None = None) -> Tracked:
    return Tracked(track_marker.HEADER, track_marker.rows(path, marker_size, focal))


def _psd(path: Path, calibration: Path | None = None) -> Tracked:
    return Tracked(track_psd.HEADER, track_psd.rows(path, calibration))


def _acoustic(path: Path, rig: Path | None = None, gyro: Path | None = None) -> Tracked:
    return Tracked(track_acoustic.HEADER, track_acoustic.rows(path, rig, gyro))


def _foot(path: Path) -> Tracked:
    return Tracked(track_foot.HEADER, track_foot.rows(path))


# Each takes the file, and by name the command's options that it knows.
KINDS: dict[str, Callable[..., Tracked]] = {
    "hand": _hand,
    "gestures": _gestures,
    "marker": _marker,
    "psd": _psd,
    "acoustic": _acoustic,
    "foot": _foot,
}


def track(kind: str, path: Path, **options: object) -> Tracked:
    if kind not in KINDS:
        raise BadInputError(f"There is no tracker {kind!r}. Choose from {', '.join(KINDS)}.")
    return KINDS[kind](path, **arguments.options_for(KINDS[kind], f"track {kind}", options))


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
