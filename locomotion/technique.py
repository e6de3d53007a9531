"""The interface of a way of moving, and what it may know of the game."""

import math
from collections.abc import Callable, Mapping, Sequence, Set
from dataclasses import dataclass, field
from typing import Any, Protocol

from input.body import Body
from input.command import AvatarCommand
from input.intent import Act, Intent
from input.pose import (
    ZERO,
    Pose,
    Vec2,
    Vec3,
    add,
    bearing,
    clamp,
    composed,
    facing,
    sub,
    turned,
    wrapped,
    yaw_pitch,
)
from input.source import Capability
from locomotion.walking.tables import Shelf, build_now

ARRIVED = 0.05  # m from the point of an Intent at which a person stops
LOOK_GAIN = 4.0  # 1/s: how keenly a person swings the view onto a target
LOOK_RATE = math.radians(140)  # rad/s, and how fast at most


class Comfort(Protocol):
    """The player's settings. They can change during a pause, so read them when they are needed."""

    @property
    def steering(self) -> str:
        """What a stick's forward follows: `head` or `hand`."""

    @property
    def turning(self) -> str:
        """In a headset: `snap` or `smooth`."""

    @property
    def snap_degrees(self) -> float: ...
    @property
    def turn_speed(self) -> float:
        """Degrees a second, in a headset."""

    @property
    def seated(self) -> bool: ...
    @property
    def height_offset(self) -> float:
        """Metres that have been added to every height that a headset gives."""

    @property
    def simulated_height(self) -> float:
        """Metres, of the person whom the simulated rigs sense."""

    @property
    def left_handed(self) -> bool: ...
    @property
    def puppet_view(self) -> str:
        """Which view the puppet starts in: `outside` or `eyes`."""

    @property
    def head_gain(self) -> float:
        """How many times as far as the head the puppet turns, seen through its eyes."""


@dataclass(frozen=True, slots=True)
class Context:
    """A read-only look at the game for one tick. Everything is in the world but `room`."""

    t: float  # s, on the clock of the samples
    feet: Vec3
    view: Pose
    room_yaw: float  # how the room's axes lie in the world
    scale: float
    room: Sequence[Vec2]  # the outline of the real room, or empty if it is not known
    route: Callable[[], Sequence[Vec3]]  # the way ahead, or empty if the game does not know it
    trace: Callable[[Vec3, Vec3], float]  # the share of a line that is free of obstacles
    landing: Callable[[Vec3], Vec3 | None]  # where a teleport to a point would put the feet
    comfort: Comfort
    room_origin: Vec3 = ZERO
    aim: Pose | None = None  # of the hand that fires, if one does
    resizable: bool = False  # whether the game lets `scale` change
    ready: float = 1.0  # 0 to 1: how far the teleport has recharged
    calibration: Mapping[str, Any] = field(default_factory=dict)  # the input's stored tables
    shelf: Shelf = build_now  # where tables for the room come from

    def place(self, pose: Pose) -> Pose:
        """A pose in the room, in the world."""
        position = add(self.room_origin, turned(pose.position, self.room_yaw), self.scale)
        return Pose(position, composed(facing(self.room_yaw), pose.orientation))


@dataclass(frozen=True, slots=True)
class Arc:
    """A teleport that is being aimed, or is waiting for the recharge. It is in the world."""

    points: Sequence[Vec3]
    landing: Vec3 | None  # None if letting go would do nothing
    ready: float  # 0 to 1


class Technique(Protocol):
    def update(self, samples: Sequence[Body], context: Context) -> AvatarCommand:
        """The motion for one tick, from the samples since the last, of which there may be none.

        Head, trails and actions are added afterwards by `locomotion.commander`.
        """

    def act(self, intent: Intent, context: Context) -> Act:
        """What a person who knows this technique would do to carry `intent` out."""

    @property
    def prompt(self) -> str | None:
        """The key of a message that the player needs to see now."""

    @property
    def arc(self) -> Arc | None: ...

    def interrupt(self) -> None:
        """The game is paused: drop whatever is half done, and do not finish it afterwards."""


@dataclass(frozen=True, slots=True)
class TechniqueSpec:
    make: Callable[[], Technique]
    needs: tuple[frozenset[Capability], ...]  # any one of these sets will do
    top_speed: float  # m/s; games scale their enemies and par times by it
    gives: frozenset[Capability] = frozenset({Capability.TRAVEL})
    # Makes a stage that gives the buttons of a Body other meanings. It is told `left_handed`.
    buttons: Callable[[], Callable[[Body, bool], Body]] | None = None
    # What it gives besides, and all that the input must provide for that.
    gives_with: Mapping[Capability, frozenset[Capability]] = field(default_factory=dict)
    # Takes its place for a person who must travel and has no stick.
    stickless: "TechniqueSpec | None" = None

    def given(self, provided: Set[str]) -> frozenset[Capability]:
        return self.gives.union(gift for gift, need in self.gives_with.items() if need <= provided)


def heading_for(intent: Intent, context: Context, yaw: float) -> Vec2:
    """(right, forward) toward the Intent's goal for someone facing `yaw`, as long as its pace."""
    if intent.go is None:
        return (0.0, 0.0)
    right, forward, _ = turned(sub(intent.go, context.feet), -yaw)
    distance = math.hypot(right, forward)
    if distance < ARRIVED:
        return (0.0, 0.0)
    return (right / distance * intent.pace, forward / distance * intent.pace)


def swing_for(intent: Intent, context: Context) -> Vec2:
    """How to swing the view, and the firing hand with it, onto what the Intent looks at."""
    sights = context.aim if context.aim and intent.watching else context.view
    target = intent.look or (intent.go and add(intent.go, sub(sights.position, context.feet)))
    if not target or sum(map(abs, sub(target, sights.position))) <= ARRIVED:
        return (0.0, 0.0)
    return swing_to(bearing(sub(target, sights.position)), yaw_pitch(sights.orientation))


def swing_to(goal: Vec2, now: Vec2, gain: float = LOOK_GAIN, most: float = LOOK_RATE) -> Vec2:
    """The rates that bring one yaw and pitch to another."""
    return (clamp(wrapped(goal[0] - now[0]) * gain, -most, most), (goal[1] - now[1]) * gain)
