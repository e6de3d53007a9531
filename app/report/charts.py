"""Charts as SVG that can stand in a page."""

import io
from collections.abc import Mapping, Sequence
from statistics import mean

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

_COLOURS = ("#f2a93b", "#4aa3e8", "#ee6587", "#55bfa0", "#9a82e0", "#8a93ab")
_INK = "#232a45"
_LETTERS_ACROSS = 52


def _axes(title: str, width: float) -> tuple[Figure, Axes]:
    figure = Figure(figsize=(width, 2.9), layout="constrained")
    axes = figure.subplots()
    axes.set_title(title, loc="left", color=_INK, fontweight="bold", fontsize=11)
    axes.spines[["top", "right", "left"]].set_visible(False)
    axes.tick_params(length=0, colors=_INK)
    axes.grid(axis="y", alpha=0.25)
    axes.set_axisbelow(True)
    return figure, axes


def _svg(figure: Figure) -> str:
    text = io.StringIO()
    figure.savefig(
        text,
        format="svg",
        transparent=True,
        metadata=dict.fromkeys(("Creator", "Date", "Format", "Type")),
    )
    return text.getvalue()[text.getvalue().index("<svg") :]


def means(title: str, groups: Mapping[str, Sequence[float]], top: float | None = None) -> str:
    """A bar for each group's mean, and a dot for each of its values."""
    figure, axes = _axes(title, 3.7)
    for index, values in enumerate(groups.values()):
        if values:
            axes.bar(index, mean(values), 0.62, color=_COLOURS[index % len(_COLOURS)])
            spread = np.linspace(-0.2, 0.2, len(values) + 2)[1:-1]
            axes.plot(index + spread, values, "o", color=_INK, markersize=4, clip_on=False)
    axes.set_xticks(
        range(len(groups)), [*groups], parse_math=False, rotation=20 * (len(groups) > 3)
    )
    axes.set(xlim=(-0.6, len(groups) - 0.4), ylim=(0, top))
    return _svg(figure)


def counts(title: str, values: Mapping[str, float]) -> str:
    figure, axes = _axes(title, 5.6)
    axes.bar(range(len(values)), [*values.values()], 0.62, color=_COLOURS[1])
    crowded = len(values) * max(map(len, values)) > _LETTERS_ACROSS
    axes.set_xticks(range(len(values)), [*values], parse_math=False, rotation=30 * crowded)
    axes.yaxis.get_major_locator().set_params(integer=True)  # type: ignore[call-arg]
    return _svg(figure)
