"""Runs a live estimator over a file."""

from collections.abc import Callable
from pathlib import Path

from app import arguments
from app.track import acoustic, body, foot, marker, psd
from app.track.output import Tracked
from input.errors import BadInputError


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
    "hand": body.hand,
    "gestures": body.gestures,
    "marker": _marker,
    "psd": _psd,
    "acoustic": _acoustic,
    "foot": _foot,
}


def track(kind: str, path: Path, **options: object) -> Tracked:
    if kind not in KINDS:
        raise BadInputError(f"There is no tracker {kind!r}. Choose from {', '.join(KINDS)}.")
    return KINDS[kind](path, **arguments.options_for(KINDS[kind], f"track {kind}", options))
