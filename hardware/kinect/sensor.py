"""What a Kinect v2 hands over, in the SDK's terms.

Camera space is in metres from the depth camera: X to the sensor's left, Y up and Z toward the
player. It tilts with the sensor.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from input.marker.camera import Fetch

Floats = NDArray[np.float64]
Plane = tuple[float, float, float, float]  # the unit normal, and the sensor's height above it

FRAME_RATE = 30.0  # Hz
SLOTS = 6
WIDTH, HEIGHT = 1920, 1080  # px, of the colour camera
LATENCY = 0.06  # s from a movement to its frame. Assumed: the SDK does not tell.
NO_FLOOR: Plane = (0.0, 0.0, 0.0, 0.0)

JOINTS = (
    *("spine_base", "spine_mid", "neck", "head"),
    *("shoulder_left", "elbow_left", "wrist_left", "hand_left"),
    *("shoulder_right", "elbow_right", "wrist_right", "hand_right"),
    *("hip_left", "knee_left", "ankle_left", "foot_left"),
    *("hip_right", "knee_right", "ankle_right", "foot_right"),
    *("spine_shoulder", "hand_tip_left", "thumb_left", "hand_tip_right", "thumb_right"),
)
INDEX = {name: index for index, name in enumerate(JOINTS)}


class HandState(IntEnum):
    UNKNOWN = 0
    NOT_TRACKED = 1
    OPEN = 2
    CLOSED = 3
    LASSO = 4


@dataclass(frozen=True, slots=True)
class Hand:
    state: HandState = HandState.NOT_TRACKED
    confident: bool = False


@dataclass(frozen=True, slots=True)
class Skeleton:
    tracking_id: int
    joints: Floats  # 25 by 3, in camera space
    states: Sequence[int]  # the values of `Tracking`
    hands: Mapping[str, Hand]  # by side


@dataclass(frozen=True, slots=True)
class BodyFrame:
    t: float  # when it arrived
    slots: Sequence[Skeleton | None]
    floor: Plane


@dataclass(frozen=True, slots=True)
class Lens:
    """The colour camera's. These stand until the SDK gives the sensor's own."""

    focal: float = 1081.37  # px
    beside: float = -0.052  # m along X


@dataclass(frozen=True, slots=True)
class Picture:
    """A colour frame, which is mirrored. It is not paired with any body frame."""

    t: float  # when it arrived
    fetch: Fetch
    lens: Lens


class Sensor(Protocol):
    """Every call comes from the frame thread, and none may wait for the device."""

    @property
    def live(self) -> bool: ...

    @property
    def fault(self) -> str | None:
        """Why it cannot be opened at all, and the remedy."""

    @property
    def available(self) -> bool:
        """Whether the SDK says that a sensor is connected."""

    def open(self) -> None: ...

    def close(self) -> None: ...

    def bodies(self) -> Sequence[BodyFrame]:
        """Each frame once, oldest first."""

    def picture(self) -> Picture | None:
        """The newest, once. Asked after `bodies`."""
