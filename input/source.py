"""The interface of every input, built in or added through the `gambol.sources` entry point."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, StrEnum
from typing import Any, Protocol, runtime_checkable

import numpy as np
from numpy.typing import NDArray

from input import skeleton
from input.body import Body, wrist_names
from input.desk import Desk
from input.intent import Act
from input.pose import Pose, Vec2
from input.posture import Posture
from input.zone import Door


class Capability(StrEnum):
    """What a source provides or a technique makes of it. Valid pairings follow from these."""

    STICKS = "sticks"
    BUTTONS = "buttons"
    HEAD = "head"  # its position
    GAZE = "gaze"  # its orientation
    ROOT = "root"
    LEFT_WRIST = "left wrist"
    RIGHT_WRIST = "right wrist"
    FEET = "feet"
    FINGERS = "fingers"
    MARKER = "marker"
    POINTER = "pointer"  # a hand's aim
    INERTIAL = "inertial"  # Its positions are dead-reckoned, and drift.
    PERFORMER = "performer"  # It senses the context's `person`, whom a bot or the keyboard directs.
    TRAVEL = "travel"  # from a technique: the avatar can go anywhere
    GLOVES = "gloves"  # from a technique: the trails of the head and both hands can box


def capabilities_of(parts: Iterable[str]) -> frozenset[Capability]:
    """What the positions of these parts amount to."""
    names = set(parts)
    any_of = {
        Capability.HEAD: (skeleton.HEAD,),
        Capability.ROOT: (skeleton.ROOT,),
        Capability.LEFT_WRIST: wrist_names("left"),
        Capability.RIGHT_WRIST: wrist_names("right"),
        Capability.FEET: ("foot_left", "foot_right", "ankle_left", "ankle_right"),
        Capability.FINGERS: ("left_index_tip", "right_index_tip"),
        Capability.MARKER: (skeleton.MARKER,),
        Capability.POINTER: tuple(skeleton.AIMS.values()),
    }
    return frozenset(found for found, options in any_of.items() if names.intersection(options))


class Health(Enum):
    READY = "ready"
    WAITING = "waiting"  # it works, but has nothing to report: nobody is in view, say
    FAILED = "failed"  # the game pauses, and the app stops and starts it until it recovers
    ENDED = "ended"  # a recording has run out


@dataclass(frozen=True, slots=True)
class Status:
    health: Health = Health.READY
    message: str = ""  # the cause, and what a person can do about it


READY = Status()


@dataclass(frozen=True, slots=True)
class Haptic:
    strength: float  # 0 to 1
    seconds: float
    side: str | None = None  # None is both hands


@dataclass(frozen=True, slots=True)
class BeltSpeed:
    velocity: Vec2  # m/s in room axes


Output = Haptic | BeltSpeed


class Source(Protocol):
    """An input. Making one touches no device; every call comes from the frame thread."""

    @property
    def provides(self) -> frozenset[Capability]:
        """Known before `start`, so that the menu can offer only what will work."""

    @property
    def live(self) -> bool:
        """Whether samples come from the real world, which puts the run on the real clock."""

    def start(self) -> None:
        """Open the device. A failure is reported by `status`. It may be called after `stop`."""

    def stop(self) -> None:
        """Release the device and end any thread. It is safe to call twice."""

    def status(self) -> Status:
        """Called every frame, so it must be quick."""

    def poll(self) -> Sequence[Body]:
        """Every sample since the last poll, oldest first, on the context's clock. Never blocks."""

    def send(self, output: Output) -> None:
        """Act on an output if the device can, and otherwise ignore it."""


@dataclass(frozen=True, slots=True)
class Signal:
    """What a device senses before anything is estimated. Any part may be missing."""

    picture: NDArray[np.uint8] | None = None  # grey, top row first, mirrored, up to 640 wide
    outlines: Sequence[Sequence[Vec2]] = ()  # of what was found, from (0, 0) top left to (1, 1)
    values: Mapping[str, str] = field(default_factory=dict)


@runtime_checkable
class Monitored(Protocol):
    """A source may also be this, for the monitor and for calibration."""

    def signal(self) -> Signal:
        """The newest. Asked about ten times a second, and only while someone is looking."""


class Clock(Protocol):
    @property
    def simulated(self) -> bool:
        """From `start` on: true when time moves only by ticks, so slow work must run inline."""

    def now(self) -> float:
        """Seconds, never decreasing. Any thread may ask."""


class InputSettings(Protocol):
    """The player's settings. They can change during a pause, so read them when they are needed."""

    @property
    def keys(self) -> Mapping[str, Sequence[str]]: ...
    @property
    def mouse_speed(self) -> float: ...
    @property
    def invert_y(self) -> bool: ...
    @property
    def left_handed(self) -> bool: ...
    @property
    def height_offset(self) -> float:
        """Metres to add to every height that a headset gives."""

    @property
    def inputs(self) -> Mapping[str, Mapping[str, Any]]:
        """The `[inputs.NAME]` tables of the settings file, for sources with options."""


class Performing(Protocol):
    """The simulated person whom a rig senses."""

    @property
    def t(self) -> float:
        """Seconds of performance so far."""

    @property
    def act(self) -> Act:
        """What they are doing now."""


class Jointed(Protocol):
    """The simulated person's true body. Rigs turn it into signals; no estimator may read it."""

    @property
    def t(self) -> float:
        """Seconds of performance so far."""

    @property
    def joints(self) -> Mapping[str, Pose]:
        """Kinect's 25, in the room. A fist's +Y runs out through its knuckles, and +Z is up.

        Hip, knee and ankle turn as thigh, shin and foot do, from a straight leg that faces +Y.
        """

    @property
    def fists(self) -> frozenset[str]:
        """The sides whose hands are closed."""

    @property
    def posture(self) -> Posture:
        """What they mean to do. A rig that senses fingers moves them by it."""

    @property
    def floor(self) -> Vec2:
        """The m/s of the belt under them, which shakes a sensor that they wear."""


@dataclass(frozen=True, slots=True)
class SourceContext:
    clock: Clock
    settings: InputSettings
    desk: Desk = field(default_factory=Desk)  # the window's keys and mouse
    calibration: Mapping[str, Any] = field(default_factory=dict)  # a table for each input's name
    performer: Performing | None = None  # present when the bot plays
    person: Jointed | None = None  # whom the `sim-` rigs sense
    shared: dict[str, Any] = field(default_factory=dict)  # connections that the display borrows
    company: tuple[str, ...] = ()  # the names of all the inputs that are being opened together
    door: Door | None = None  # A source that sees several people keeps to its zone and its turn.


# Takes what follows the colon in `--input NAME:ARGUMENT`, or "". Raises BadInputError.
SourceFactory = Callable[[str, SourceContext], Source]
