"""What rules report: things that happened in a tick, and how a game ended."""

from dataclasses import dataclass
from enum import StrEnum

from input.pose import ZERO, Vec3


class Outcome(StrEnum):
    WON = "won"
    LOST = "lost"
    QUIT = "quit"
    TIMEOUT = "timeout"


@dataclass(frozen=True, slots=True)
class Event:
    """The scene turns it into sound and effects, and the app turns `rumble` into haptics."""

    kind: str
    position: Vec3 = ZERO
    index: int = 0  # which one, where a game has several of a thing
    rumble: float = 0.0  # 0 to 1
    side: str | None = None  # the hand that feels it; None is both
