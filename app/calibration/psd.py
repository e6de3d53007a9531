"""Fits the PSD rig to a panel's readings, saves the result, and reports and plots its errors."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import numpy as np

from app.shell import Shell
from app.track.output import Tracked, write_table
from assets.files import replacing
from hardware.psd.driver import TABLE
from input.errors import BadInputError
from input.psd.calibration import PANEL, Fit, held_out
from input.psd.camera import Floats
from input.psd.stereo import CHANNELS
from input.psd.tables import fit_panel

PLOT_INCHES, PLOT_DPI = (10.8, 3.36), 150
_GROUND, _INK, _GRID = "#0c1020", "#e8ecf8", "#39405c"
_COLOURS = ("#8ff5d2", "#ffc857", "#ff8fa3")


class Report(NamedTuple):
    text: str
    plot: Path

    def __str__(self) -> str:
        return f"{self.text}\n{self.plot}"


def from_readings(shell: Shell, name: str, taken: list[Floats], plot: Path | None) -> Report:
    """They are written down first, so that a bad fit can be mended and need not be taken again."""
    path = _beside(shell, name, "panel.csv")
    rows = np.column_stack((PANEL, taken)).tolist()
    write_table(Tracked(("x", "y", "z", *CHANNELS), rows), path)
    return from_file(shell, name, path, plot)


def from_file(shell: Shell, name: str, panel: Path, plot: Path | None) -> Report:
    fit, currents = fit_panel(panel)
    shell.calibrations.save(name, {TABLE: fit.stereo.table()})
    kind = "fitted"
    with suppress(BadInputError):  # Too few points may be left to calibrate from.
        fit, kind = held_out(fit, currents), "held_out"
    plot = plot or _beside(shell, name, "errors.png")
    _plot(shell, fit, kind, plot)
    text = shell.say(
        "calibrate.panel_saved",
        mean=1000 * fit.distances.mean(),
        most=1000 * fit.distances.max(),
        used=int(fit.used.sum()),
        points=len(fit.used),
    )
    return Report(text, plot)


def _beside(shell: Shell, name: str, suffix: str) -> Path:
    shell.calibrations.folder.mkdir(parents=True, exist_ok=True)
    return shell.calibrations.folder / f"{name}-{suffix}"


def _plot(shell: Shell, fit: Fit, kind: str, path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(PLOT_INCHES, PLOT_DPI, facecolor=_GROUND, layout="constrained")
    numbers, errors = np.arange(1, len(fit.points) + 1), 1000 * fit.errors
    reach = 1.2 * max(1.0, float(np.nanmax(abs(errors[fit.used]))))
    for index, axes in enumerate(figure.subplots(1, 3, sharey=True)):
        own = errors[:, index]
        axes.vlines(numbers[fit.used], 0, own[fit.used], _COLOURS[index], alpha=0.45)
        axes.plot(numbers[fit.used], own[fit.used], ".", color=_COLOURS[index])
        axes.plot(numbers[~fit.used], np.zeros((~fit.used).sum()), "x", color=_INK)
        mean = np.nanmean(abs(own[fit.used]))
        axes.set_title(shell.say("calibrate.axis", axis="XYZ"[index], mean=mean), color=_INK)
        axes.set_xlabel(shell.say("calibrate.point"), color=_INK)
        axes.set_ylabel("" if index else shell.say(f"calibrate.{kind}"), color=_INK)
        axes.set(facecolor=_GROUND, ylim=(-reach, reach), frame_on=False)
        axes.tick_params(colors=_INK, length=0)
        axes.grid(axis="y", color=_GRID)
    with replacing(path) as file:
        figure.savefig(file, format="png")
