"""Runs a live estimator over a file."""

from collections.abc import Callable
from pathlib import Path

from app import arguments
from app.track import acoustic, foot, marker, psd
from app.track.output import Tracked
from input import reach
from input.actions.recogniser import Actions
from input.body_table import BodyTable
from input.errors import BadInputError
from input.gestures import Recogniser
from input.source import Capability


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
    return Tracked(marker.HEADER, marker.rows(path, marker_size, focal))


def _psd(path: Path, calibration: Path | None = None) -> Tracked:
    return Tracked(psd.HEADER, psd.rows(path, calibration))


def _acoustic(path: Path, rig: Path | None = None, gyro: Path | None = None) -> Tracked:
    return Tracked(acoustic.HEADER, acoustic.rows(path, rig, gyro))


def _foot(path: Path) -> Tracked:
    return Tracked(foot.HEADER, foot.rows(path))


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
