"""The routine that takes the panel's readings, as the head's marker is moved from hole to hole."""

from typing import Any

import numpy as np

from hardware.psd.decoder import currents
from hardware.psd.driver import Psd
from hardware.psd.protocol import GAINS, Frame
from hardware.psd.rig import SimulatedLink
from input.body import Body
from input.posture import Posture
from input.psd.calibration import PANEL
from input.psd.camera import Floats
from input.psd.stereo import Rejection

STILL_SECONDS = 1.0
# Changes in the electrodes' shares of the light, where 0.01 is about 15 mm at 2 m.
WOBBLE, DRIFT, MOVED = 0.012, 0.002, 0.05
SIDE = 5  # holes


class PanelSurvey:
    """A point is taken once the marker has left the last one and then rests, as no hand can."""

    steps, posture = len(PANEL), Posture()

    def __init__(self, source: Psd) -> None:
        source.calibrating = True
        self.progress = 0.0
        self.tables: dict[str, Any] = {}  # The fit is made, and reported, by whoever saves it.
        self.taken: list[Floats] = []  # in counts at unit gain
        self._source = source
        self._frame: Frame | None = None
        self._trouble: Rejection | None = None
        self._resting: list[Floats] = []
        self._since = 0.0
        self._left: Floats | None = None  # the reading that the marker must first move from
        self._ask()

    @property
    def step(self) -> int:
        return len(self.taken)

    @property
    def message(self) -> str:
        if self._trouble is Rejection.CLIPPED:
            return "calibrate.panel_dazzled"
        return "calibrate.panel_hole" if self.step % SIDE**2 else "calibrate.panel_move"

    @property
    def values(self) -> dict[str, float]:
        """For the message."""
        step = min(self.step, self.steps - 1)
        row, column = divmod(step % SIDE**2, SIDE)
        return {"distance": PANEL[step][1], "row": row + 1, "column": column + 1}

    def undo(self) -> None:
        if 0 < self.step < self.steps:
            self._left, self._resting = self.taken.pop(), []
            self._ask()

    def observe(self, body: Body) -> None:
        frame, before = self._source.decoder.newest, self._frame
        if not frame or frame is before:
            return
        self._frame, own = frame, currents(frame.lit[0], frame.dark)
        self._trouble = own if isinstance(own, Rejection) else None
        if isinstance(own, Rejection):
            self._resting, self.progress = [], 0.0
            return
        reading = np.divide(own, np.repeat([GAINS[step] for step in frame.lit[0].steps], 4))
        unmoved = self._left is not None and _apart(reading, self._left) < MOVED
        if unmoved or not self._resting or _apart(reading, self._resting[0]) > WOBBLE:
            self._resting, self._since = [], body.t
        self._resting.append(reading)
        self.progress = min(1.0, (body.t - self._since) / STILL_SECONDS)
        if self.progress == 1 and (half := len(self._resting) // 2):
            early, late = np.mean(self._resting[:half], 0), np.mean(self._resting[half:], 0)
            if _apart(early, late) < DRIFT:
                self.taken.append(late)
                self._left = late
                self._ask()
            self._resting, self.progress = [], 0.0

    def _ask(self) -> None:
        """The simulated rig's builder does as the message says."""
        if isinstance(link := self._source.link, SimulatedLink):
            link.held = PANEL[self.step] if self.step < self.steps else None


def _apart(reading: Floats, other: Floats) -> float:
    cameras = np.reshape((reading, other), (2, 2, 4))
    first, second = cameras / cameras.sum(axis=2, keepdims=True)
    return float(np.linalg.norm(first - second))
