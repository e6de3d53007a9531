"""One sample of what is known of the player, in room axes with the origin on the floor."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from functools import cache
from itertools import repeat
from operator import attrgetter

from input.pose import ZERO, Quat, Vec2, Vec3, slot_setters

# Sticks run from -1 to 1, with X right and Y forward or up.
MOVE_STICK = "move"
LOOK_STICK = "look"
# Not sticks, but as fine: how far a controller's trigger and grip are pulled, from 0 to 1.
SQUEEZES = {"left": "squeeze_left", "right": "squeeze_right"}
CENTRED: Vec2 = (0.0, 0.0)

# Buttons are named for what they do: the actions of `input.command`, and these.
SPRINT = "sprint"
TELEPORT = "teleport"  # held to aim one, by a hand that has no stick
SELECT = {"left": "select_left", "right": "select_right"}  # clicks what that hand points at
FISTS = {"left": "fist_left", "right": "fist_right"}  # held while that hand is seen closed
GLOVES = {"left": "left_glove", "right": "right_glove"}  # throws a punch
PANEL_BUTTONS = frozenset({"up", "down", "left", "right", "accept", "back", "pause"})


class Tracking(IntEnum):
    LOST = 0
    INFERRED = 1
    TRACKED = 2


@dataclass(frozen=True, slots=True)
class Part:
    """A joint, the head or a marker. `t` is when it was there; a lost part's pose means nothing."""

    t: float
    position: Vec3
    orientation: Quat | None = None
    state: Tracking = Tracking.TRACKED

    def __init__(
        self,
        t: float,
        position: Vec3,
        orientation: Quat | None = None,
        state: Tracking = Tracking.TRACKED,
    ) -> None:
        _set_t(self, t)
        _set_position(self, position)
        _set_orientation(self, orientation)
        _set_state(self, state)


_set_t, _set_position, _set_orientation, _set_state = slot_setters(Part)
TIME, _POSITION, _ORIENTATION = map(attrgetter, ("t", "position", "orientation"))  # of a Part


@dataclass(frozen=True, slots=True)
class Body:
    """The whole state of a source at `t`: what it leaves out is lost, released or centred."""

    t: float
    parts: Mapping[str, Part] = field(default_factory=dict)
    buttons: frozenset[str] = frozenset()
    sticks: Mapping[str, Vec2] = field(default_factory=dict)
    recentred: int = 0  # times that the room's origin has been moved; a change is not a step

    def seen(self, *names: str) -> Part | None:
        """The first of the named parts that is not lost."""
        for name in names:
            part = self.parts.get(name)
            if part and part.state:
                return part
        return None

    def stick(self, name: str) -> Vec2:
        return self.sticks.get(name, CENTRED)


def handedness(left_handed: bool) -> tuple[str, str]:
    """The main hand's side, and the other's."""
    return ("left", "right") if left_handed else ("right", "left")


@cache
def wrist_names(side: str) -> tuple[str, ...]:
    """The parts that can stand for a wrist, best first."""
    return (f"wrist_{side}", f"{side}_wrist", f"hand_{side}", f"{side}_palm")


def finite(body: Body) -> Body:
    """`body`, with any part that holds a NaN or infinity lost, and any such stick centred."""
    every = body.parts.values()
    total = sum(map(TIME, every)) + sum(map(math.dist, map(_POSITION, every), repeat(ZERO)))
    total += sum(map(sum, filter(None, map(_ORIENTATION, every))))
    if math.isfinite(total + sum(map(sum, body.sticks.values()))):
        return body
    parts = {
        name: part
        for name, part in body.parts.items()
        if math.isfinite(part.t + sum(part.position) + sum(part.orientation or ()))
    }
    sticks = {name: stick for name, stick in body.sticks.items() if math.isfinite(sum(stick))}
    return replace(body, parts=parts, sticks=sticks)


def merged(t: float, bodies: Sequence[Body]) -> Body:
    """One Body from several: the first best-tracked part wins, as does the first pushed stick."""
    parts: dict[str, Part] = {}
    sticks: dict[str, Vec2] = {}
    for body in bodies:
        for name, part in body.parts.items():
            if name not in parts or part.state > parts[name].state:
                parts[name] = part
        for name, stick in body.sticks.items():
            if sticks.get(name, CENTRED) == CENTRED:
                sticks[name] = stick
    buttons = frozenset[str]().union(*(body.buttons for body in bodies))
    return Body(t, parts, buttons, sticks, sum(body.recentred for body in bodies))
