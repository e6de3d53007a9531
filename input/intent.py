"""What a player wants, and what they do with their body to get it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from input.pose import Vec2, Vec3


@dataclass(frozen=True, slots=True)
class Intent:
    """Go there, look there, do this. Points are in the world."""

    go: Vec3 | None = None
    pace: float = 1.0  # share of the top speed
    look: Vec3 | None = None  # None looks the way of `go`
    do: frozenset[str] = frozenset()  # actions to hold


@dataclass(frozen=True, slots=True)
class Act:
    """How a person carries an Intent out under one technique."""

    move: Vec2 = (0.0, 0.0)  # how far the moving stick is pushed, right and forward
    look: Vec2 = (0.0, 0.0)  # rad/s to swing the view by, anticlockwise and up
    buttons: frozenset[str] = frozenset()
    limbs: Mapping[str, Vec3] = field(default_factory=dict)  # offsets from the rest pose, in m
