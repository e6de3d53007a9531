"""What a player wants, and what they do with their body to get it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from input.pose import Vec2, Vec3
from input.posture import Posture


class Swing(StrEnum):
    STRAIGHT = "straight"
    HOOK = "hook"
    UPPERCUT = "uppercut"


class Punch(NamedTuple):
    side: str
    swing: Swing = Swing.STRAIGHT
    low: bool = False  # at the body


@dataclass(frozen=True, slots=True)
class Boxing:
    """Toward someone straight ahead. A punch is thrown once, when it first appears."""

    punch: Punch | None = None
    block: bool = False
    slip: float = 0.0  # from -1 on the left to 1 on the right
    duck: bool = False


@dataclass(frozen=True, slots=True)
class Intent:
    """Go there, look there, do this. Points are in the world."""

    go: Vec3 | None = None
    pace: float = 1.0  # share of the top speed
    look: Vec3 | None = None  # None looks the way of `go`
    do: frozenset[str] = frozenset()  # actions to hold
    way: Sequence[Vec3] = ()  # the route that `go` is on, for those who go further at a time
    watching: bool = False  # whether `look` is something to keep in the sights
    racing: bool = False  # whether `way` must be kept to closely, and at speed
    size: float | None = None  # the scale to grow or shrink to
    boxing: Boxing | None = None  # None has the gloves down


@dataclass(frozen=True, slots=True)
class Act:
    """How a person carries an Intent out under one technique."""

    move: Vec2 = (0.0, 0.0)  # how far the moving stick is pushed, right and forward
    look: Vec2 = (0.0, 0.0)  # rad/s to swing the view by, anticlockwise and up
    buttons: frozenset[str] = frozenset()
    posture: Posture = field(default_factory=Posture)  # for the rigs that sense a body
    walk: Vec2 = (0.0, 0.0)  # m/s of real steps, in room axes
    point: Vec2 | None = None  # the yaw and pitch in the room of the moving stick's hand
