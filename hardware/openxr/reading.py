"""What a headset reports for one frame, and the Body that it means. Needs no OpenXR library."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from input.body import (
    CENTRED,
    LOOK_STICK,
    MOVE_STICK,
    SELECT,
    SPRINT,
    SQUEEZES,
    TELEPORT,
    Body,
    Part,
    Tracking,
    handedness,
)
from input.command import CROUCH, FIRE, JUMP, MAP, NEXT_WEAPON, USE
from input.filters import dead_zone
from input.pose import IDENTITY, ZERO, Quat, Vec2, Vec3, add
from input.skeleton import AIMS, FINGER_JOINTS, HEAD, SIDES
from input.source import Capability, InputSettings

DEAD_ZONE = 0.15  # of a stick's travel
PAD_CENTRE = 0.35  # of a trackpad's radius; a press inside it is a button
PAD_FULL = 0.75  # a press this far out is a stick pushed all the way
PAD_RIM = 0.9
PRESS, RELEASE = 0.6, 0.4  # of a trigger's or a grip's travel
HELD_WITHIN = 0.2  # m from the palm; a controller that is further away has been put down

PROVIDES = frozenset(
    {
        *(Capability.STICKS, Capability.BUTTONS, Capability.HEAD, Capability.GAZE),
        *(Capability.LEFT_WRIST, Capability.RIGHT_WRIST, Capability.FINGERS, Capability.POINTER),
    }
)

# What each control means on the main hand, and on the other.
MEANINGS: dict[str, tuple[tuple[str, ...], tuple[str, ...]]] = {
    "trigger": ((FIRE,), (USE,)),
    "squeeze": ((USE,), (USE,)),
    "stick_click": ((), (SPRINT,)),
    "lower": ((JUMP,), (NEXT_WEAPON,)),
    "upper": ((CROUCH, "back"), (MAP,)),
    "menu": (("pause",), ("pause",)),
    "pad_force": (("pause",), ("pause",)),  # Index, whose menu buttons are the runtime's own
    "pad_centre": ((JUMP,), (NEXT_WEAPON,)),  # Vive, as are the next two
    "pad_rim": ((), (SPRINT,)),
    "side_button": ((CROUCH,), (MAP,)),
    "select": ((TELEPORT,), (USE, FIRE)),  # the simple controller
}
_SELECTING = frozenset({"trigger", "select"})
_JOINTS = {side: [name for name in FINGER_JOINTS if name.startswith(side)] for side in SIDES}


class Located(NamedTuple):
    """A pose in room axes. A pose that is valid but not tracked is inferred."""

    position: Vec3
    orientation: Quat
    state: Tracking = Tracking.TRACKED


LOST = Located(ZERO, IDENTITY, Tracking.LOST)


@dataclass(frozen=True, slots=True)
class HandReading:
    """One side's controller and joints, of which a runtime may report either, both or neither."""

    grip: Located | None = None
    aim: Located | None = None
    stick: Vec2 | None = None  # raw; None if the controller has none
    pad: Vec2 | None = None  # the same for a trackpad, which counts while "pad_click" is pressed
    controls: Mapping[str, float] = field(default_factory=dict)  # 0 to 1, named as in MEANINGS
    joints: Sequence[Located] = ()  # all 26 in OpenXR's order, or none

    @property
    def bare(self) -> bool:
        """Runtimes make up joints for a held controller, and a simple one for a bare hand."""
        if not self.joints:
            return False
        if self.grip is None or (self.stick is None and self.pad is None):
            return True
        palm = self.joints[0]
        put_down = math.dist(palm.position, self.grip.position) > HELD_WITHIN
        return put_down or palm.state > self.grip.state


@dataclass(frozen=True, slots=True)
class Reading:
    t: float  # on the context's clock
    head: Located | None = None
    hands: Mapping[str, HandReading] = field(default_factory=dict)  # by side
    recentred: int = 0


class Decoder:
    """Remembers what is pressed, so that a trigger resting near its threshold does not chatter."""

    def __init__(self, settings: InputSettings) -> None:
        self._settings = settings
        self._down = {side: set[str]() for side in SIDES}
        self._lift = settings.height_offset
        self._lifts = 0

    def body(self, reading: Reading) -> Body:
        t, lift = reading.t, self._settings.height_offset
        self._lifts += lift != self._lift
        self._lift = lift
        located = {HEAD: reading.head}
        buttons: set[str] = set()
        sticks = {}
        for role, side in enumerate(handedness(self._settings.left_handed)):
            hand = reading.hands.get(side) or HandReading()
            if hand.bare:
                located.update(zip(_JOINTS[side], hand.joints, strict=True))
                self._down[side] = set()
                continue
            located[f"wrist_{side}"], located[AIMS[side]] = hand.grip, hand.aim
            down = self._down[side] = {
                name
                for name, value in hand.controls.items()
                if value > (RELEASE if name in self._down[side] else PRESS)
            }
            if hand.stick is not None:
                sticks[(LOOK_STICK, MOVE_STICK)[role]] = _deadened(hand.stick, DEAD_ZONE, 1.0)
            elif hand.pad is not None:
                sticks[(LOOK_STICK, MOVE_STICK)[role]] = _pad_as_stick(hand.pad, down)
            grip = hand.controls.get("squeeze", hand.controls.get("side_button", 0.0))
            if any(pulls := (hand.controls.get("trigger", 0.0), grip)):
                sticks[SQUEEZES[side]] = pulls
            buttons.update(each for name in down & MEANINGS.keys() for each in MEANINGS[name][role])
            if down & _SELECTING:
                buttons.add(SELECT[side])
        parts = {}
        for name, each in located.items():
            at, orientation, state = each or LOST
            if state:
                parts[name] = Part(t, add(at, (0.0, 0.0, lift)) if lift else at, orientation, state)
        return Body(t, parts, frozenset(buttons), sticks, reading.recentred + self._lifts)


def _pad_as_stick(pad: Vec2, down: set[str]) -> Vec2:
    """Also notes in `down` whether the press is at the centre or the rim."""
    if "pad_click" not in down:
        return CENTRED
    radius = math.hypot(*pad)
    if radius <= PAD_CENTRE:
        down.add("pad_centre")
    elif radius >= PAD_RIM:
        down.add("pad_rim")
    return _deadened(pad, PAD_CENTRE, PAD_FULL)


def _deadened(stick: Vec2, dead: float, full: float) -> Vec2:
    length = math.hypot(*stick)
    push = dead_zone(length, dead, full)
    return (stick[0] * push / length, stick[1] * push / length) if push else CENTRED
