"""What the kiosk tells its listeners. None of it describes a visitor."""

from dataclasses import dataclass
from enum import StrEnum


class Ending(StrEnum):
    FINISHED = "finished"  # by the visitor's choice
    TIME_UP = "time-up"
    IDLE = "idle"
    WALKED_AWAY = "walked-away"
    OPERATOR = "operator"
    FAULT = "fault"
    QUIT = "quit"


@dataclass(frozen=True, slots=True)
class VisitBegan:
    input: str


@dataclass(frozen=True, slots=True)
class VisitEnded:
    ending: Ending
    seconds: float
    language: str


@dataclass(frozen=True, slots=True)
class GameEnded:
    game: str
    mode: str
    outcome: str
    score: int
    seconds: float


@dataclass(frozen=True, slots=True)
class DeviceFailed:
    message: str


@dataclass(frozen=True, slots=True)
class DeviceBack:
    seconds: float  # for which it was gone


@dataclass(frozen=True, slots=True)
class Threw:
    """A game or a screen raised, and the kiosk went back to the attract loop."""

    where: str  # the game, or else the phase
    message: str
    traceback: str


@dataclass(frozen=True, slots=True)
class HelpCalled:
    pass


News = VisitBegan | VisitEnded | GameEnded | DeviceFailed | DeviceBack | Threw | HelpCalled
