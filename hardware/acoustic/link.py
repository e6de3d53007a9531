"""Where the microphones' sound comes from."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

from input.acoustic.gyro import Gyro
from input.acoustic.layout import Layout
from input.acoustic.signal import Floats


class Block(NamedTuple):
    t: float  # when its last sample was taken, on the context's clock, or a little later
    samples: Floats  # a column a microphone
    broken: bool = False  # Samples were lost or inserted before it.


class Link(Protocol):
    @property
    def live(self) -> bool: ...
    @property
    def name(self) -> str: ...
    @property
    def fault(self) -> str | None: ...
    @property
    def gyro(self) -> Gyro | None: ...
    def open(self, wake: Callable[[], None]) -> Layout:
        """`wake` is called from any thread when there is sound to read.

        Raises MissingDeviceError or BadInputError.
        """

    def close(self) -> None: ...
    def watch(self) -> None:
        """Called at each poll, on the frame thread."""

    def read(self) -> list[Block]:
        """Called by the worker."""
