"""A measured figure, and how a benchmark's figures are printed."""

import os
import sys
import tempfile
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple


class Figure(NamedTuple):
    name: str
    value: float
    unit: str
    most: float | None = None  # the target, if there is one

    @property
    def missed(self) -> bool:
        """A figure that is not a number has missed too."""
        return self.most is not None and not self.value <= self.most


def show(figures: Iterable[Figure]) -> bool:
    """Print each figure as it comes. True if every target was met."""
    met = True
    for figure in figures:
        target = "" if figure.most is None else f"at most {figure.most:.3g}"
        verdict = "  MISSED" if figure.missed else ""
        print(
            f"{figure.name:<58}{figure.value:>9.4g} {figure.unit:<4}{target}{verdict}", flush=True
        )
        met &= not figure.missed
    return met


@cache
def plots() -> Path:
    """The folder that GAMBOL_PLOTS names, or else one among the temporary files."""
    folder = Path(os.environ.get("GAMBOL_PLOTS", Path(tempfile.gettempdir()) / "gambol-plots"))
    folder.mkdir(parents=True, exist_ok=True)
    print(f"Plots go to {folder}", file=sys.stderr)
    return folder
