"""How a visitor works the kiosk's pages, which follows from what the input provides."""

from collections.abc import Set
from enum import StrEnum

from input.source import Capability

_HANDS = {Capability.LEFT_WRIST, Capability.RIGHT_WRIST, Capability.FINGERS}


class Means(StrEnum):
    """With the last four they pick as a highlight goes round."""

    KEYS = "keys"
    PAD = "pad"
    HEADSET = "headset"
    POINT = "point"
    LIFT = "lift"  # a hand, which cannot point for want of a body
    STEP = "step"
    NOD = "nod"
    PUSH = "push"  # a stick that has no buttons

    @property
    def scans(self) -> bool:
        return self in (Means.LIFT, Means.STEP, Means.NOD, Means.PUSH)


def means_for(provides: Set[Capability], keyboard: bool) -> Means:
    """Before a screen. Whatever can play a game has one of these."""
    if Capability.POINTER in provides:
        return Means.POINT
    if keyboard:
        return Means.KEYS
    if provides >= {Capability.STICKS, Capability.BUTTONS}:
        return Means.PAD
    if Capability.FEET in provides:
        return Means.STEP
    if provides & _HANDS:
        return Means.LIFT
    return Means.NOD if Capability.HEAD in provides else Means.PUSH
