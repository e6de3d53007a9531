"""The interface of a treadmill's motors."""

from typing import Protocol

from input.belt import Reading
from input.pose import Vec2


class Drive(Protocol):
    """Making one touches no device. Every call comes from the frame thread, and none may wait.

    It ramps to a stop and disarms by itself when `run` has not been called for `STALL_SECONDS`.
    """

    def open(self) -> None:
        """A failure is told by `read`. It may be called again after `close`."""

    def close(self) -> None:
        """Halts first, and may wait briefly to say so. It is safe to call twice."""

    def read(self) -> Reading: ...

    def arm(self) -> None: ...

    def run(self, drive: Vec2) -> None:
        """Ignored unless it is armed."""

    def halt(self) -> None:
        """Ramp to a stop, and disarm."""
