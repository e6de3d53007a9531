"""The keyboard and mouse give Intents, so that a tester can direct the simulated person."""

import math

from hardware.keyboard.driver import Keyboard
from input.body import LOOK_STICK, MOVE_STICK, Body
from input.boxing_keys import BoxingKeys
from input.command import ACTIONS, MAP, TICK
from input.intent import Intent
from input.pose import FORWARD, Pose, Vec3, add, clamp, facing, rotated, turned, wrapped, yaw_pitch
from input.skeleton import HEAD
from input.source import SourceContext

TURN_RATE = math.radians(90)  # rad/s under a turning key
MOST_AHEAD = math.radians(100)  # that the wanted yaw may run ahead of the view
PITCH_LIMIT = math.radians(60)
SETTLED_SECONDS = 1.5  # after the last turn, from when the view is taken as it is
CUT = 0.6  # rad in a tick, beyond which the game has turned the view
FAR = 30.0  # m to the points of an Intent


class Director:
    def __init__(self, context: SourceContext, boxes: bool = False) -> None:
        self._boxing = BoxingKeys() if boxes else None
        self._keyboard = Keyboard("", context)
        self._body = Body(0.0)
        self._tapped: set[str] = set()
        self._mouse = (0.0, 0.0)  # the yaw and pitch of the keyboard's head, as last used
        self._yaw = self._pitch = 0.0  # wanted, in the world
        self._idle = math.inf  # s
        self._faced: float | None = None  # a tick ago

    def poll(self) -> None:
        for body in self._keyboard.poll():
            self._body = body
            self._tapped |= body.buttons
            if self._boxing:
                self._boxing.observe(body)

    def intent(self, feet: Vec3, view: Pose, bent: bool = False) -> Intent:
        """Once a tick. `bent` says that the world turns by itself, so the way must be held."""
        if self._boxing:
            tapped, self._tapped = self._tapped & {MAP}, set()
            return Intent(do=frozenset(tapped), boxing=self._boxing.take())
        body, facing_now = self._body, yaw_pitch(view.orientation)[0]
        head = body.seen(HEAD)
        mouse = yaw_pitch(head.orientation) if head and head.orientation else self._mouse
        swing = wrapped(mouse[0] - self._mouse[0]) - body.stick(LOOK_STICK)[0] * TURN_RATE * TICK
        self._pitch = clamp(self._pitch + mouse[1] - self._mouse[1], -PITCH_LIMIT, PITCH_LIMIT)
        self._mouse = mouse
        ahead = wrapped(self._yaw - facing_now) if self._idle < SETTLED_SECONDS else 0.0
        self._idle = 0.0 if abs(swing) > 1e-9 else self._idle + TICK
        if bent and self._faced is not None and abs(wrapped(facing_now - self._faced)) < CUT:
            self._yaw += swing
        else:
            self._yaw = facing_now + clamp(ahead * (not bent) + swing, -MOST_AHEAD, MOST_AHEAD)
        self._faced = facing_now

        right, forward = body.stick(MOVE_STICK)
        go = add(feet, turned((right, forward, 0.0), self._yaw), FAR) if right or forward else None
        look = add(view.position, rotated(FORWARD, facing(self._yaw, self._pitch)), FAR)
        do, self._tapped = (body.buttons | self._tapped) & ACTIONS, set()
        return Intent(go, look=look, do=do)
