"""Where the webcam's pictures come from: a camera, a file or the simulated rig."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

from input.marker.camera import Fetch
from input.source import Status


class Frame(NamedTuple):
    t: float
    width: int
    height: int
    fetch: Fetch


# Takes a function that the vision thread calls for the frame, since decoding may be slow.
Deliver = Callable[[Callable[[], Frame | None]], None]


class Feed(Protocol):
    """Every call comes from the frame thread, and none blocks."""

    def start(self, deliver: Deliver) -> None: ...

    def stop(self) -> None: ...

    def tick(self) -> None:
        """Deliver what is due, unless a thread does that."""

    def status(self) -> Status: ...


class Shutter:
    """Says when the next picture is due, on a clock that moves in steps."""

    def __init__(self, rate: float) -> None:
        self._period, self._due = 1 / rate, 0.0

    def due(self, now: float) -> bool:
        if now < self._due - 1e-6:
            return False
        self._due = (self._due if now - self._due < self._period else now) + self._period
        return True
