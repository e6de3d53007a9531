"""A measured figure, and how a benchmark's figures are printed."""

from collections.abc import Iterable
from typing import NamedTuple


class Figure(NamedTuple):
    name: str
    value: float
    unit: str
    most: float | None = None  # the target, if there is one

    @property
    def missed(self) -> bool:
        return self.most is not None and self.value > self.most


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
