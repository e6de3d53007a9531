"""Draws a walk: the path in the world, the path in the room, and the difference in curvature."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.patches import Polygon

from app.walk.trial import deviations
from assets.files import replacing
from input.pose import Vec2
from locomotion.walking.room import Floats

_MOST_POINTS = 20_000


def plot_walk(rows: Floats, outline: Sequence[Vec2], title: str, path: Path) -> None:
    figure = Figure(figsize=(10, 6.6), dpi=110, layout="constrained")
    axes = figure.subplot_mosaic("wr;cc", height_ratios=(3, 1.1))
    figure.suptitle(title, fontsize=10)
    metres = np.r_[0, np.cumsum(np.hypot(*np.diff(rows[:, 4:6], axis=0).T))]
    resets = np.flatnonzero(np.diff(rows[:, 7]) > 0) + 1
    every = max(4, len(rows) // _MOST_POINTS)
    for key, name, column in (("w", "In the world", 4), ("r", "In the room", 1)):
        points = rows[::every, column : column + 2]
        legs = list(np.stack([points[:-1], points[1:]], axis=1))
        line = LineCollection(legs, array=metres[::every][1:], linewidths=1.4, capstyle="round")
        axes[key].add_collection(line)
        axes[key].plot(*points[0], "o", color="black", label="start")
        if len(resets):
            axes[key].plot(*rows[resets, column : column + 2].T, "x", color="red", label="reset")
        axes[key].set(title=name, xlabel="x (m)", ylabel="y (m)")
        axes[key].set_aspect("equal", "datalim")
    axes["r"].add_patch(Polygon(outline, fill=False, linewidth=2))
    axes["r"].autoscale_view()
    axes["w"].legend()
    figure.colorbar(line, ax=axes["r"], label="metres walked")
    walking, curvature, _ = deviations(rows)
    axes["c"].plot(metres[1:][walking], curvature, linewidth=0.8)
    axes["c"].set(xlabel="metres walked", ylabel="curvature added (1/m)")
    axes["c"].grid(alpha=0.3)
    with replacing(path) as file:
        figure.savefig(file, format="png")
