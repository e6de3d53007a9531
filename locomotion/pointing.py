"""How a person points a bare hand, turns to face things, and makes a sign long enough to count."""

import math
from collections.abc import Mapping
from dataclasses import replace

from input.body import Body, handedness
from input.command import FIRE, MAP, NEXT_WEAPON, TICK, USE
from input.intent import Act, Intent
from input.pose import (
    FORWARD,
    Quat,
    Vec2,
    Vec3,
    add,
    bearing,
    clamp,
    facing,
    rotated,
    sub,
    wrapped,
    yaw_pitch,
)
from input.posture import Fingering, Posture, Shape
from input.skeleton import AIMS, HEAD, OUTWARD
from locomotion.technique import Context

SHOULDER: Vec3 = (-0.08, -0.36, 0.16)  # m, outward: where a ray starts, from the ready wrist
ARM = 0.42  # m from there to a pointing wrist
WIDEST = math.radians(60)  # that an arm points aside, or up
CORRECTING = 3.0  # 1/s at which an error is made good,
NEAR = math.radians(14)  # once it is this small
TAP_SECONDS = 0.2  # for which a pinch is held at least, and then left open


def sights_for(intent: Intent, context: Context) -> Vec2 | None:
    """The yaw and pitch in the room that put the firing hand on what is watched, if anything is."""
    if not (intent.watching and intent.look and context.aim):
        return None
    yaw, pitch = bearing(sub(intent.look, context.aim.position))
    return (yaw - context.room_yaw, pitch)


class Arm:
    """Points by feel, and then makes good what it sees the ray miss by. Asked once a tick."""

    def __init__(self) -> None:
        self._off: Vec2 = (0.0, 0.0)

    def point(self, side: str, way: Vec2, trunk: float, body: Body) -> tuple[Vec3, Quat]:
        """The wrist and the tilt. `way` and the yaw of the `trunk` are in the room."""
        aim = body.seen(AIMS[side])
        if aim and aim.orientation:
            yaw, pitch = yaw_pitch(aim.orientation)
            errors = (wrapped(way[0] - yaw), way[1] - pitch)
            if math.hypot(*errors) < NEAR:
                across, up = (
                    clamp(off + error * CORRECTING * TICK, -NEAR, NEAR)
                    for off, error in zip(self._off, errors, strict=True)
                )
                self._off = (across, up)
        angles = (wrapped(way[0] - trunk) + self._off[0], way[1] + self._off[1])
        tilt = facing(*(clamp(each, -WIDEST, WIDEST) for each in angles))
        shoulder = (SHOULDER[0] * OUTWARD[side], SHOULDER[1], SHOULDER[2])
        return add(shoulder, rotated(FORWARD, tilt), ARM), tilt


class Signer:
    """Holds each shape for long enough to be recognised, and opens the hand between two."""

    def __init__(self, seconds: Mapping[Shape, float]) -> None:
        self._seconds = seconds
        self._shape, self._since = Shape.OPEN, -math.inf
        self._next: Shape | None = None  # asked for while the hand was busy

    def shape(self, t: float, wanted: Shape) -> Shape:
        if wanted != self._shape and wanted in self._seconds:
            self._next = wanted
        if t - self._since >= self._seconds.get(self._shape, TAP_SECONDS):
            if self._shape is Shape.OPEN and (self._next or wanted) is not Shape.OPEN:
                self._shape, self._since, self._next = self._next or wanted, t, None
            elif wanted != self._shape:
                self._shape, self._since = Shape.OPEN, t
        return self._shape


class BareHanded:
    """Does with pinches what an Act says to do with a teleport's stick and with buttons."""

    def __init__(self) -> None:
        self._arms, self._signer = (Arm(), Arm()), Signer({Shape.INDEX_PINCH: TAP_SECONDS})
        self._pitch = 0.0
        self._bare = False

    def beside(self, legs: Act, intent: Intent, context: Context, body: Body) -> Act | None:
        """`legs`, with hands that aim and pinch. None until bare hands have been seen."""
        self._bare |= body.seen("left_index_tip", "right_index_tip") is not None
        if not self._bare:
            return None
        pressing, sights = replace(legs, buttons=intent.do), sights_for(intent, context)
        arms = self.posture(pressing, body, context.comfort.left_handed, sights)
        both = replace(legs.posture, wrists=arms.wrists, tilts=arms.tilts, hands=arms.hands)
        return Act(posture=both)

    def posture(self, act: Act, body: Body, left_handed: bool, sights: Vec2 | None) -> Posture:
        """`sights` is where in the room the firing hand should point."""
        main, other = handedness(left_handed)
        head = body.seen(HEAD)
        trunk = yaw_pitch(head.orientation)[0] if head and head.orientation else 0.0
        self._pitch = clamp(self._pitch + act.look[1] * TICK, -WIDEST, WIDEST)
        ways = {main: act.point or (trunk, 0.0), other: sights or (trunk, self._pitch)}
        arms = {
            side: arm.point(side, way, trunk, body)
            for arm, (side, way) in zip(self._arms, ways.items(), strict=True)
        }
        fires = Shape.INDEX_PINCH if act.buttons & {USE, FIRE} else Shape.OPEN
        shape = Shape.MIDDLE_PINCH if act.buttons & {NEXT_WEAPON, MAP} else Shape.OPEN
        shapes = {
            main: Shape.INDEX_PINCH if act.move[1] else shape,
            other: self._signer.shape(body.t, fires),
        }
        aside = wrapped(ways[main][0] - trunk)
        return Posture(
            {side: wrist for side, (wrist, _) in arms.items()},
            {side: tilt for side, (_, tilt) in arms.items()},
            gaze=(0.0, self._pitch),
            spin=math.copysign(2.0, aside) if abs(aside) > WIDEST * 0.8 else act.look[0],
            hands={side: Fingering(each) for side, each in shapes.items()},
        )
