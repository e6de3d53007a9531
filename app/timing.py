"""How long frames take."""

from array import array
from typing import NamedTuple

import numpy as np


class Stages(NamedTuple):
    """The seconds that one frame spent on each."""

    ticks: int  # how many it ran
    ticking: float
    showing: float
    drawing: float
    apart: float  # on simulation, which is in none of the others


class FrameTimes:
    """Milliseconds for each frame of play."""

    def __init__(self) -> None:
        self.logic = array("f")  # Python work for one tick and one frame
        self.total = array("f")  # all of the frame's ticks, and drawing until the pixels are there
        self.bot = array("f")  # what was booked apart for one tick, which count in neither

    def add(self, stages: Stages) -> None:
        ticks, ticking, showing, drawing, apart = stages
        per_tick = 1000 / max(ticks, 1)
        self.logic.append(ticking * per_tick + showing * 1000)
        self.total.append((ticking + showing + drawing) * 1000)
        self.bot.append(apart * per_tick)

    def percentiles(self, last: int = 0) -> dict[str, float]:
        """Over every frame, or only the last so many."""
        series = {"logic": self.logic, "total": self.total, "bot": self.bot}
        return {
            f"{name}_p{rank}": round(float(np.percentile(values[-last:] or [0.0], rank)), 4)
            for name, values in series.items()
            for rank in (50, 99)
        }
