"""What sets one way of redirecting a walker apart from another."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from input.pose import Vec2
from locomotion.walking.room import Floats, Spot
from locomotion.walking.stride import Stride


class Gains(NamedTuple):
    curvature: float = 0.0  # 1/m by which the real path is to bend, anticlockwise
    rotation: float = 1.0  # of the view, for each rad that the head turns
    translation: float = 1.0  # in the world, for each metre walked


class Steering(Protocol):
    def foresee(self, route: Sequence[Vec2]) -> None:
        """Hear of the way ahead in the world, from the walker on. Empty withdraws it."""

    def work(self) -> None:
        """Do a tick's share of planning."""

    def gains(self, stride: Stride, world: Spot, unfollowed: float) -> Gains:
        """For the newest sample. `world` is the head in the world.

        `unfollowed` is how many rad of the bend so far the walker has yet to turn by.
        """

    def costs(self, head: Spot, yaws: Floats) -> Floats:
        """How bad it would be to set off each of these ways, after a guided turn."""
