"""Feels for tracked hands: each buzzes once when it touches something."""

import math

from games.anchor import Anchor
from games.collision import World
from games.events import Event
from input.command import AvatarCommand
from input.pose import Vec3, scaled

TOUCH, LET_GO = 0.06, 0.1  # m from a wrist
ARM = 1.3  # m from the head, beyond which a hand is not the viewer's
RUMBLE = 0.3


class Hands:
    def __init__(self, world: World) -> None:
        self.world = world
        self._touching = {"left": False, "right": False}

    def feel(self, command: AvatarCommand, anchor: Anchor, head: Vec3) -> list[Event]:
        events = []
        for side, trail in (("left", command.left_trail), ("right", command.right_trail)):
            if not trail or math.dist(wrist := trail[-1][1].position, head) > ARM:
                continue
            was, at = self._touching[side], anchor.place(wrist)
            half = scaled((1.0, 1.0, 1.0), (LET_GO if was else TOUCH) * anchor.scale)
            self._touching[side] = not self.world.fits(at, half)
            if self._touching[side] and not was:
                events.append(Event("touch", at, rumble=RUMBLE, side=side))
        return events
