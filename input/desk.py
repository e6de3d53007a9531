"""The keyboard and mouse as a queue of events, whoever works them: a person, a script or a bot."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class KeyEvent:
    """A key named by its place on a US keyboard (`w`, `arrow_up`, `lshift`), or `mouse1` to 5."""

    key: str
    down: bool


@dataclass(frozen=True, slots=True)
class MouseMotion:
    """Logical pixels, right and up."""

    dx: float
    dy: float


DeskEvent = KeyEvent | MouseMotion


class Desk:
    """Events on their way to the keyboard source. Frame thread only."""

    def __init__(self) -> None:
        self.held: set[str] = set()
        self._events: list[DeskEvent] = []

    def post(self, event: DeskEvent) -> None:
        """Queue an event, unless it only repeats a key's state."""
        if isinstance(event, KeyEvent):
            if event.down == (event.key in self.held):
                return
            self.held ^= {event.key}
        self._events.append(event)

    def hold_only(self, keys: set[str]) -> None:
        """Press and release whatever it takes to have just these keys down."""
        for key in sorted(self.held ^ keys):
            self.post(KeyEvent(key, key in keys))

    def take(self) -> list[DeskEvent]:
        events, self._events = self._events, []
        return events
