"""A video file played as if a webcam were seeing it. A single picture is held for ever."""

import itertools
import math
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from numpy.typing import NDArray

from hardware.webcam.capture import frame_of
from hardware.webcam.feed import Deliver, Frame
from input.marker.footage import USUAL_RATE, Footage
from input.source import READY, Clock, Health, Status


class Film:
    def __init__(self, path: Path, clock: Clock) -> None:
        self._footage, self._clock = Footage(path), clock
        self._deliver: Deliver | None = None
        self._reel: _Reel | None = None

    def start(self, deliver: Deliver) -> None:
        frames = iter(self._footage)
        if (still := self._footage.still) is not None:
            frames = ((index / USUAL_RATE, still) for index in itertools.count())
        self._deliver, self._reel = deliver, _Reel(frames, self._clock.now())

    def stop(self) -> None:
        self._deliver = self._reel = None

    def tick(self) -> None:
        now = self._clock.now() + 1e-6
        if self._deliver and self._reel and self._reel.due <= now:
            self._deliver(partial(self._reel.at, now))

    def status(self) -> Status:
        if self._reel and self._reel.due == math.inf:
            return Status(Health.ENDED, f"{self._footage.path.name} has ended.")
        return READY


class _Reel:
    """Only the vision thread turns it."""

    def __init__(self, frames: Iterator[tuple[float, NDArray[Any]]], began: float) -> None:
        self.due = began
        self._frames, self._began = frames, began
        self._next: NDArray[Any] | None = None

    def at(self, now: float) -> Frame | None:
        """The newest frame that is due, if it has not been given."""
        frame = None
        while self.due <= now:
            if self._next is not None:
                frame = frame_of(self.due, self._next)
            t, self._next = next(self._frames, (math.inf, None))
            self.due = self._began + t
        return frame
