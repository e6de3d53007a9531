"""How a person walks on a treadmill: with care, since its motors can change pace only so fast."""

import math

from input.belt import STILL, Deck, Kind
from input.command import CROUCH, JUMP, TICK
from input.intent import Act, Intent
from input.pose import (
    ZERO,
    Vec3,
    add,
    bearing,
    clamp,
    level_distance,
    limited,
    scaled,
    sub,
    unit,
    wrapped,
    yaw_pitch,
)
from input.posture import Posture
from locomotion.in_place.acting import POINT_LIMIT, SQUAT, Arms
from locomotion.technique import Context, heading_for, swing_to
from locomotion.treadmill.governor import Governor

# On a belt with one axis, shoulders that are turned by more than the first turn the world.
TWISTS = (math.radians(10), math.radians(35))
TURN_RATE = math.radians(75)  # rad/s, from the second

WALK_SPEED = 1.15  # m/s
# Shares of the motors' acceleration by which they change their pace, and their direction.
CHANGE = {Kind.ROUND: (1.2, 2.0), Kind.TWO_AXIS: (0.9, 0.9), Kind.ONE_AXIS: (0.9, 0.9)}
STOPPING = 1.0  # s from the goal at which they slow down
SHUFFLE = 0.1  # m/s, under which they would rather stand
THERE = 0.2  # m
TURN_GAIN, SPIN = 2.0, math.radians(110)  # 1/s and rad/s
FACING = math.radians(3)  # off, that is not worth a step
ASKEW = math.radians(100)  # from the way that they face, beyond which they stop to turn
HOMING, HOME_SPEED, HOME = 1.0, 0.5, 0.2  # 1/s, m/s and m, on the way back to the middle


class Actor:
    """Asked once a tick. They see where they are on the deck as the inset shows it."""

    def __init__(self) -> None:
        self._walk = ZERO
        self._arms = Arms()

    def act(self, intent: Intent, context: Context, governor: Governor) -> Act:
        deck, place = governor.deck, governor.walker.place
        home = limited(scaled(place, -HOMING), HOME_SPEED)
        spin = twist = 0.0
        if not governor.armed:
            wanted = home if math.hypot(*place) > HOME and governor.surface == STILL else ZERO
        elif deck.kind is Kind.ONE_AXIS:
            forward, swing = _walk(intent, context)[1], _swing(intent, context)
            wanted = (home[0], forward, 0.0) if abs(forward) > SHUFFLE else ZERO
            share = min(1.0, abs(swing) / TURN_RATE)
            twist = math.copysign(TWISTS[0] + (TWISTS[1] - TWISTS[0]) * share, swing) * bool(swing)
        else:
            wanted, spin = _walk(intent, context), _swing(intent, context)
        self._change_pace(wanted, deck)
        aim = None
        if intent.watching and intent.look:
            pitch = bearing(sub(intent.look, context.view.position))[1]
            aim = clamp(pitch, -POINT_LIMIT, POINT_LIMIT)
        posture = Posture(
            self._arms.wrists(intent.do, aim, context.comfort.left_handed, False),
            crouch=SQUAT * (CROUCH in intent.do),
            jump=JUMP in intent.do,
            walk=self._walk,
            spin=spin,
            twist=twist,
        )
        return Act(posture=posture)

    def _change_pace(self, wanted: Vec3, deck: Deck) -> None:
        along, across = (share * deck.acceleration * TICK for share in CHANGE[deck.kind])
        walk = add(self._walk, limited(sub(wanted, self._walk), across))
        before = math.hypot(*self._walk)
        self._walk = scaled(unit(walk), clamp(math.hypot(*walk), before - along, before + along))


def _walk(intent: Intent, context: Context) -> Vec3:
    """In room axes."""
    if not intent.go or (gap := level_distance(intent.go, context.feet)) < THERE:
        return ZERO
    speed = WALK_SPEED if intent.way else min(WALK_SPEED, gap / STOPPING)
    if intent.way and not intent.watching:
        facing = yaw_pitch(context.view.orientation)[0]
        off = wrapped(bearing(sub(intent.go, context.feet))[0] - facing)
        speed *= max(0.0, 1 - (off / ASKEW) ** 2)
    return scaled((*heading_for(intent, context, context.room_yaw), 0.0), speed)


def _swing(intent: Intent, context: Context) -> float:
    """Rad/s. Along a route they face the way that they go, wherever they look."""
    eye = context.view.position
    routed = intent.way and not intent.watching
    target = (intent.go or intent.look) if routed else (intent.look or intent.go)
    if not target or level_distance(target, eye) < THERE:
        return 0.0
    goal, now = bearing(sub(target, eye)), yaw_pitch(context.view.orientation)
    if abs(wrapped(goal[0] - now[0])) < FACING and not intent.watching:
        return 0.0
    return swing_to(goal, now, TURN_GAIN, SPIN)[0]
