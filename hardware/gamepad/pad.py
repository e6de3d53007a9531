"""What the driver needs of a gamepad, whether Panda3D reads it or the performer holds it."""

from collections.abc import Sequence
from typing import Protocol

from input.body import GLOVES, SPRINT
from input.command import CROUCH, FIRE, JUMP, MAP, NEXT_WEAPON, USE
from input.pose import Vec2

DEAD_ZONE = 0.18  # of a stick's travel

# Panda3D's names for the buttons, and what each means in a game and on a panel.
BUTTONS = {
    "face_a": (JUMP, "accept"),
    "face_b": (CROUCH, "back"),
    "face_x": (USE,),
    "face_y": (NEXT_WEAPON,),
    "lshoulder": (SPRINT, GLOVES["left"]),
    "ltrigger": (GLOVES["left"],),
    "lstick": (SPRINT,),
    "rshoulder": (GLOVES["right"], FIRE),
    "rtrigger": (FIRE, GLOVES["right"]),
    "back": (MAP,),
    "start": ("pause",),
    **{f"dpad_{way}": (way,) for way in ("up", "down", "left", "right")},
}


class Pad(Protocol):
    @property
    def connected(self) -> bool: ...

    def changes(self) -> Sequence[tuple[str, bool]]:
        """Read the pad: each button that went down or up since the last call, in order."""

    def sticks(self) -> tuple[Vec2, Vec2]:
        """Left and right, raw, with X right and Y up."""

    def rumble(self, strength: float) -> None: ...
