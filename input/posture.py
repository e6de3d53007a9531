"""How a person means to hold and move their body: the part of an Act that a rig can sense."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from input.pose import ZERO, Quat, Vec2, Vec3

RUNNING_CADENCE = 2.6  # steps a second


class Shape(Enum):
    OPEN = auto()
    LEGS = auto()  # index and middle finger hang down, ready to walk
    LIFTED = auto()  # they are raised
    INDEX_PINCH = auto()
    MIDDLE_PINCH = auto()
    FIST = auto()
    VEE = auto()


class Fingering(NamedTuple):
    shape: Shape = Shape.OPEN
    cadence: float = 0.0  # steps a second that the fingers walk
    jump: bool = False  # Both flick back, once each time that this comes on.


@dataclass(frozen=True, slots=True)
class Posture:
    """In the person's own axes, unless a field says otherwise. Mappings are by side.

    `wrists` are metres from the ready pose, in which the elbow is bent and the fist is held out
    before the ribs. Left out, the main hand is ready and the other hangs at the side.
    Reaches, leans and crouches are those of someone 1.75 m tall, and scale with the person.
    """

    wrists: Mapping[str, Vec3] = field(default_factory=dict)
    tilts: Mapping[str, Quat] = field(default_factory=dict)  # of the fists; left out is level
    fists: frozenset[str] = frozenset()  # the hands to close
    haste: float = 1.0  # 1 is an ordinary reach, and about 2 a punch
    lean: Vec2 = (0.0, 0.0)  # m that the head goes right and forward, from the hips
    gaze: Vec2 = (0.0, 0.0)  # the head's yaw and pitch, in rad
    crouch: float = 0.0  # m to sink by
    jump: bool = False  # held, it jumps again on landing
    walk: Vec3 = ZERO  # m/s of real steps over the ground, in room axes
    spin: float = 0.0  # rad/s anticlockwise, of the whole body
    hands: Mapping[str, Fingering] = field(default_factory=dict)  # for rigs that sense fingers
    march: float = 0.0  # steps a second on the spot; from RUNNING_CADENCE, a run
    run: bool = False  # whether `walk` is run, with both feet off the ground between steps
    twist: float = 0.0  # rad anticlockwise, of the shoulders over the hips
