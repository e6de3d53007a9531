"""How a practised puppeteer steers by the wrist.

They go as one skates: a few steps, and then a turn while the puppet coasts. All of it takes effect
late, so they go by where the puppet will be.
"""

import math
from enum import Enum, auto
from itertools import pairwise

from input.command import JUMP
from input.intent import Intent
from input.pose import (
    FORWARD,
    Vec3,
    add,
    bearing,
    clamp,
    lerp,
    level_distance,
    sub,
    turned,
    wrapped,
    yaw_pitch,
)
from locomotion.puppet.rates import REST_SECONDS, REST_SHARE
from locomotion.puppet.wrist import PLAY
from locomotion.technique import Context

THERE = 0.25  # m
ON_COURSE = math.radians(6)
ASKEW = math.radians(75)  # off course, beyond which they stop and turn on the spot
TURN_LAG = 0.3  # s from deciding to turn the wrist until the puppet has turned half way
TURN_SECONDS, SEEN_SECONDS = 0.24, 0.5  # until they may walk on, and until they see the result
TACKS = (5.0, 3.5, 2.4, 1.6, 1.0)  # m along the way that they may head for, the furthest first
BEND, BERTH = 0.15, 0.25  # m by which a tack may be shorter than the way, and must clear walls
STEPS = 2.1  # at least, between two turns
SETTING_OFF = 0.75  # s that the first steps from rest take
JUMP_SECONDS = 0.4  # for which a jump keeps the fingers busy
RETURN_SECONDS = 0.12  # into a walk, when the wrist comes back to the middle
WRIST_LIMIT = math.radians(45)


class _Phase(Enum):
    WALK = auto()
    WAIT = auto()
    TURN = auto()


class Steering:
    def __init__(self) -> None:
        self.wrist = 0.0  # its yaw
        self._phase, self._since = _Phase.WALK, -math.inf
        self._stirred_at = -math.inf  # when the fingers were last set to do anything
        self._heading, self._turned_at = 0.0, -math.inf  # what the last turn should give
        self._play = 0.0  # that the wrist has taken up
        self._braking = False
        self._least = 0.0  # s that this walk must last

    def steer(
        self, intent: Intent, context: Context, speed: float, gain: float, cadence: float
    ) -> tuple[bool, bool]:
        """Whether the puppet should keep going, and whether the fingers should walk."""
        t, spent = context.t, context.t - self._since
        seen = t - self._turned_at > SEEN_SECONDS
        heading = yaw_pitch(context.view.orientation)[0] if seen else self._heading
        rest = 0.75 / cadence + max(REST_SECONDS, REST_SHARE / cadence)
        lead = TURN_LAG + (rest if self._phase is _Phase.WALK else 0.0)
        error = wrapped(_tack(intent, context, heading, speed * lead * context.scale) - heading)
        going = bool(pace_of(intent, context))
        self._braking = bool(speed) and (self._braking or abs(error) > ASKEW)
        if JUMP in intent.do:
            self._stirred_at = t + JUMP_SECONDS - rest
        if self._phase is _Phase.WALK:
            if going and spent > RETURN_SECONDS:
                self.wrist = self._play = 0.0
            if going:
                self._stirred_at = max(self._stirred_at, t)
            if self._braking or (abs(error) > ON_COURSE and (spent > self._least or not going)):
                self._phase, self._since = _Phase.WAIT, t
        elif self._phase is _Phase.WAIT:
            if t - self._stirred_at > rest and seen and not self._braking:
                self._turn(t, heading, error, gain)
        elif spent > TURN_SECONDS:
            self._phase, self._since = _Phase.WALK, t
            self._least = STEPS / cadence if speed else SETTING_OFF
        if self._braking:  # Braking moves the fingers.
            self._stirred_at = t - rest / 3
        return (
            going and not self._braking,
            going and not self._braking and self._phase is _Phase.WALK,
        )

    def _turn(self, t: float, heading: float, error: float, gain: float) -> None:
        play = math.copysign(PLAY, error)
        wanted = self.wrist + error / gain + play - self._play
        self.wrist, self._play = clamp(wanted, -WRIST_LIMIT, WRIST_LIMIT), play
        self._heading = heading + error + (self.wrist - wanted) * gain
        self._phase, self._since, self._turned_at = _Phase.TURN, t, t


def pace_of(intent: Intent, context: Context) -> float:
    there = not intent.go or level_distance(intent.go, context.feet) < THERE * context.scale
    return 0.0 if there else intent.pace


def course_of(
    intent: Intent, context: Context, heading: float, speed: float, lead: float, ahead: float
) -> float:
    """The yaw to take in `lead` seconds, toward where the way is `ahead` seconds after that."""
    feet, go, look = context.feet, intent.go, intent.look
    if not (go and pace_of(intent, context)):
        return (
            bearing(sub(look, feet))[0] if look and level_distance(look, feet) > THERE else heading
        )
    if not intent.way:
        return bearing(sub(go, feet))[0]
    speed *= context.scale
    goal = _along([feet, *intent.way], max(level_distance(go, feet), speed * (lead + ahead)))
    coming = min(speed * lead, 0.7 * level_distance(goal, feet))
    return bearing(sub(goal, add(feet, turned(FORWARD, heading), coming)))[0]


def _tack(intent: Intent, context: Context, heading: float, coming: float) -> float:
    """The yaw of the longest clear run along the way, from `coming` metres ahead."""
    if not (intent.way and pace_of(intent, context)):
        return course_of(intent, context, heading, 0.0, 0.0, 0.0)
    way, scale, up = [context.feet, *intent.way], context.scale, (0.0, 0.0, 0.9 * context.scale)
    start = add(context.feet, up)
    end = add(start, turned(FORWARD, heading), coming + BERTH)
    coming = max(0.0, (coming + BERTH) * context.trace(start, end) - BERTH)
    start, joined = add(start, turned(FORWARD, heading), coming), _along(way, coming)
    for metres in TACKS:
        goal = _along(way, coming + metres * scale)
        yaw = bearing(sub(goal, start))[0]
        if goal == way[-1] or math.dist(goal, joined) > (metres - BEND) * scale:
            asides = (turned((side * BERTH * scale, 0.0, 0.0), yaw) for side in (-1, 1))
            if all(context.trace(add(start, a), add(add(goal, up), a)) >= 1 for a in asides):
                break
    return yaw


def _along(way: list[Vec3], metres: float) -> Vec3:
    for a, b in pairwise(way):
        if (length := math.dist(a, b)) > metres:
            return lerp(a, b, metres / length)
        metres -= length
    return way[-1]
