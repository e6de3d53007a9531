"""Maps a head in a small room to a pose in a large world. It knows nothing of any game."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from input.pose import Vec2, wrapped
from locomotion.walking.compression import Compression
from locomotion.walking.guided_turn import GuidedTurn, heading_for_a_wall
from locomotion.walking.redirection import Redirection, Unbent
from locomotion.walking.room import Room, Spot, rotate
from locomotion.walking.steering import Steering
from locomotion.walking.stride import LAPSE, Stride, eased
from locomotion.walking.tables import Shelf, build_now

KINDS = ("compression", "redirect")
PERSON_LAG = 0.25  # s that people are taken to need to follow a bend, or to start stopping
SENSING, SPREADING = 0.45, 0.25  # of the lag: the smoothing of the velocity, and of the bend


class Correction(NamedTuple):
    """What is added to the walker's own motion."""

    turn: float = 0.0  # rad anticlockwise, about the head
    step: Vec2 = (0.0, 0.0)  # m in room axes


class Guide:
    """Call `follow` for each sample; or `observe` for each and `advance` at a steady rate.

    One thread at a time. The head starts at the world's origin, facing +Y, unless it is `place`d.
    """

    def __init__(self, room: Room, steering: Steering, lag: float) -> None:
        self.room, self._steering, self._lag = room, steering, lag
        self.target = Spot(0.0, 0.0)  # the head in the world; its yaw is not wrapped
        self.turning: GuidedTurn | None = None  # the turn that the walker must be told to make
        self.resets = 0  # guided turns so far
        self.curvature = 0.0  # 1/m by which the real path is being bent, anticlockwise
        self._stride: Stride | None = None
        self._bend = self._unfollowed = 0.0  # rad: not yet shown, and not yet followed
        self._due = Correction()

    @property
    def head(self) -> Spot | None:
        return self._stride.head if self._stride else None

    def place(self, target: Spot) -> None:
        """Say where the head now is in the world: at the start, or when a wall has stopped it."""
        self.target = target

    def foresee(self, route: Sequence[Vec2]) -> None:
        """The way ahead in the world, from the walker on. Empty withdraws it."""
        self._steering.foresee(route)

    def follow(self, t: float, head: Spot) -> Spot:
        """The target pose for the head's pose in the room at `t` seconds."""
        before = self._stride.t if self._stride else t
        self.observe(t, head)
        self.advance(min(max(t - before, 0.0), LAPSE))
        return self.target

    def observe(self, t: float, head: Spot) -> None:
        """A sample that is repeated, a little out of order or not finite is ignored."""
        stride = self._stride
        if not math.isfinite(t + sum(head)) or (stride and 0 <= stride.t - t < LAPSE):
            return
        if stride:
            last = stride.head
            self._move(head.x - last.x, head.y - last.y, wrapped(head.yaw - last.yaw), last.yaw)
        if not (stride and stride.follows(t, head)):
            self._stride = Stride(t, head, SENSING * self._lag)
            self._bend = self._unfollowed = self.curvature = 0.0
            self.turning = None
            return
        stride.observe(t, head)
        if self.turning:
            self._add(self.turning.follow(stride))
            if self.turning.over:
                self.turning = None
                stride.settle()
            return
        self._unfollowed *= 1 - eased(stride.seconds, self._lag)
        self.curvature, rotation, translation = self._steering.gains(
            stride, self.target, self._unfollowed
        )
        self._bend += self.curvature * stride.walked
        self._unfollowed += self.curvature * stride.walked
        dx, dy = stride.step
        self._add((rotation - 1) * stride.turn, (translation - 1) * dx, (translation - 1) * dy)
        if heading_for_a_wall(self.room, stride, self._lag):
            self.turning = GuidedTurn(
                self.room, stride, self._steering, self._lag, self._unfollowed
            )
            self.resets += 1
            self._unfollowed = self.curvature = 0.0

    def advance(self, seconds: float) -> Correction:
        """Plan a little, and show more of the bend. Returns all that was added since last time."""
        self._steering.work()
        shown = self._bend * eased(seconds, SPREADING * self._lag)
        self._bend = self._bend - shown if abs(self._bend) > 1e-5 else 0.0
        self._add(-shown)
        due, self._due = self._due, Correction()
        return due

    def interrupt(self) -> None:
        """The next sample does not follow from the last: it moves the target by nothing."""
        self._stride = self.turning = None
        self._bend = 0.0

    def _add(self, turn: float, dx: float = 0.0, dy: float = 0.0) -> None:
        if self._stride and (turn or dx or dy):
            self._move(dx, dy, turn, self._stride.head.yaw)
            before, (x, y) = self._due
            self._due = Correction(before + turn, (x + dx, y + dy))

    def _move(self, dx: float, dy: float, turn: float, head_yaw: float) -> None:
        x, y, yaw = self.target
        dx, dy = rotate(dx, dy, yaw - head_yaw)
        self.target = Spot(x + dx, y + dy, yaw + turn)


def make_guide(
    outline: Sequence[Vec2],
    kind: str = "compression",
    lag: float = PERSON_LAG,
    foresight: str = "hint",
    shelf: Shelf = build_now,
) -> Guide:
    """Raises BadInputError for an outline that is no room. See `Compression` for `foresight`.

    With the default shelf the room's table is built in the first `advance` or `follow`.
    """
    room = Room(outline)
    if kind == "compression":
        return Guide(room, Compression(room, lag, foresight, shelf), lag)
    return Guide(room, (Redirection if kind == "redirect" else Unbent)(room, lag, shelf), lag)
