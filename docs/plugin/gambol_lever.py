"""The smallest input for Gambol: `--input lever:0.5` holds the moving stick half way forward."""

from input.body import MOVE_STICK, Body
from input.errors import BadInputError
from input.source import Capability, Output, SourceContext, Status


class Lever:
    provides = frozenset({Capability.STICKS})
    live = False  # True for a real device, which puts the run on the real clock

    def __init__(self, argument: str, context: SourceContext) -> None:
        """It must not touch the device: the menu makes every input, to see what each provides."""
        try:
            self._push = float(argument or 1)
        except ValueError:
            raise BadInputError(f"lever takes a number from -1 to 1, not {argument!r}.") from None
        self._clock = context.clock

    def start(self) -> None:
        """Open the device here."""

    def stop(self) -> None:
        """And release it here."""

    def status(self) -> Status:
        return Status()

    def poll(self) -> list[Body]:
        return [Body(self._clock.now(), sticks={MOVE_STICK: (0.0, self._push)})]

    def send(self, output: Output) -> None:
        """A lever cannot rumble."""
