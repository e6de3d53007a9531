"""How a practised player carries an Intent out by hand.

An arm and a camera answer far later than a key, so they allow for what they have already begun.
"""

import math
from collections import deque
from itertools import pairwise

from input.body import Body
from input.command import FIRE, JUMP, TICK, USE
from input.intent import Intent
from input.pose import (
    ZERO,
    Vec2,
    Vec3,
    add,
    bearing,
    clamp,
    lerp,
    level_distance,
    scaled,
    sub,
    turned,
    wrapped,
    yaw_pitch,
)
from input.posture import Posture
from input.reach import beyond, reach_for
from input.rest_pose import RestPose
from input.skeleton import ROOT
from input.twist import PITCH, ROLL, tilted
from locomotion.hand.rates import AIM_LIMIT, LOOK_RATE, TOP_SPEED, TURN_RATE, push_for
from locomotion.hand.signs import Signs
from locomotion.technique import Context

LAG = 0.36  # s from deciding on a movement to seeing its effect
TURN_GAIN, LOOK_GAIN, WALK_GAIN = 9.0, 8.0, 5.0  # 1/s, on what will be left after the lag
ROUGHLY, EXACTLY = math.radians(2.0), math.radians(0.3)  # errors not worth a movement
LEVEL = math.radians(6)  # of pitch, likewise, for someone who is only looking where they go
EAGER = 1.2  # times a full push, since a limb is slow to get all the way
GENTLY = 0.2  # share of the full rate within which they notice that the view is not following
TRIM_GAIN, MOST_TRIM = 1.5, 0.2  # 1/s, and of a full push
THERE = 0.1  # m
ASKEW = math.radians(65)  # off course, beyond which someone who cannot sidestep turns on the spot
BEHIND = math.radians(110)  # from the look, beyond which they back away

_STROKED = frozenset({FIRE, USE, JUMP})


class _Begun:
    """The way that has been asked for within the lag, and so has yet to happen."""

    def __init__(self) -> None:
        self.total = ZERO
        self._steps = deque([ZERO] * round(LAG / TICK))

    def add(self, rate: Vec3) -> None:
        self._steps.append(rate)
        self.total = add(self.total, sub(rate, self._steps.popleft()), TICK)


class _Swing:
    """Brings one angle of the view to its goal, pushing harder when the view fails to follow."""

    def __init__(self, gain: float, most: float) -> None:
        self._gain, self._most = gain, most
        self._rates = deque([0.0] * round(LAG / TICK))  # asked for, and yet to happen
        self._angle: float | None = None
        self._trim = 0.0

    @property
    def begun(self) -> float:
        return sum(self._rates) * TICK

    def push(self, angle: float, goal: float, slack: float) -> float:
        """About -1 to 1."""
        seen = 0.0 if self._angle is None else wrapped(angle - self._angle) / TICK
        error = wrapped(goal - angle - self.begun)
        # Having begun, they see it through, or the hand would dither at the dead zone's edge.
        wanted = abs(error) > slack or (self._rates[-1] != 0 and abs(error + self.begun) > slack)
        rate = clamp(error * self._gain, -self._most, self._most) if wanted else 0.0
        self._angle, expected = angle, self._rates.popleft()
        self._rates.append(rate)
        if max(abs(expected), abs(seen)) < GENTLY * self._most:
            short = push_for(expected / self._most) - push_for(seen / self._most)
            self._trim = clamp(self._trim + short * TRIM_GAIN * TICK, -MOST_TRIM, MOST_TRIM)
        push = push_for(rate / self._most)
        return push * (1 + (EAGER - 1) * abs(push)) + self._trim if rate else 0.0


class Actor:
    """Asked once a tick."""

    def __init__(self) -> None:
        self._turn, self._look = _Swing(TURN_GAIN, TURN_RATE), _Swing(LOOK_GAIN, LOOK_RATE)
        self._walks = _Begun()
        self._signs = Signs()
        self._feet: Vec3 | None = None
        self._speed = 0.0  # m/s, as it has lately been

    def posture(
        self, intent: Intent, context: Context, rest: RestPose, marked: bool, body: Body
    ) -> Posture:
        moved = level_distance(context.feet, self._feet or context.feet) / TICK
        self._speed += (min(moved, TOP_SPEED) - self._speed) * 8 * TICK
        self._feet = context.feet
        facing, pitch = yaw_pitch(context.view.orientation)
        yaw = facing + self._turn.begun
        course, pace = self._course(intent, context)
        to_yaw, to_pitch = _gaze(intent, context, course, yaw)
        if not marked and pace and not intent.watching:
            backing = intent.look is not None and abs(wrapped(course - to_yaw)) > BEHIND
            to_yaw = course + math.pi if backing and not intent.way else course

        fine = intent.watching
        turn = -self._turn.push(facing, to_yaw, EXACTLY if fine else ROUGHLY)
        right, forward, _ = turned((0.0, pace, 0.0), course - yaw)
        side, skeleton = rest.side, body.seen(ROOT) is not None
        if marked:
            slack = EXACTLY if fine else LEVEL if abs(to_pitch) < LEVEL else ROUGHLY
            if not skeleton and (intent.do & _STROKED or self._signs.busy):
                slack = math.inf  # A fist cannot make a stroke while it tilts.
            tilt = self._look.push(pitch, to_pitch, slack)
            eager = 1 + (EAGER - 1) * pace**4 / 2
            posture = Posture(
                {side: reach_for(rest, right * eager, forward * eager)},
                {side: tilted(beyond(turn, *ROLL), beyond(tilt, *PITCH))},
                frozenset({side}),
            )
        else:
            askew = abs(math.asin(clamp(right / pace, -1.0, 1.0))) if pace else 0.0
            right, forward = 0.0, forward * max(0.0, 1 - (askew / ASKEW) ** 2)
            height = push_for(to_pitch / AIM_LIMIT) if fine or abs(to_pitch) > LEVEL else 0.0
            posture = Posture({side: reach_for(rest, turn, forward, height)})
        self._walks.add(turned((right * TOP_SPEED, forward * TOP_SPEED, 0.0), yaw))
        return self._signs.made(posture, intent.do, side, skeleton, context.comfort.seated)

    def _course(self, intent: Intent, context: Context) -> Vec2:
        """The yaw to walk at, and the share of the top speed."""
        if intent.go is None:
            return (0.0, 0.0)
        feet, begun = context.feet, self._walks.total
        lead = math.hypot(*begun)
        if intent.way:  # Along a route, walls may have stopped what was begun.
            share = min(1.0, self._speed * LAG / lead) if lead else 0.0
            begun, lead = scaled(begun, share), lead * share
        goal = further(feet, intent, lead)
        x, y, _ = sub(goal, add(feet, begun))
        distance = math.hypot(x, y)
        pace = min(intent.pace, distance * WALK_GAIN / TOP_SPEED) if distance > THERE else 0.0
        return bearing((x, y, 0.0))[0], pace


def further(feet: Vec3, intent: Intent, metres: float) -> Vec3:
    """The Intent's goal, moved on along its route."""
    assert intent.go
    gone = level_distance(feet, intent.go)
    later = next(
        (index for index, at in enumerate(intent.way) if level_distance(feet, at) > gone), None
    )
    points = [intent.go, *(intent.way[later:] if later is not None else ())]
    for a, b in pairwise(points):
        length = level_distance(a, b)
        if length > metres:
            return lerp(a, b, metres / length)
        metres -= length
    return points[-1]


def _gaze(intent: Intent, context: Context, course: float, yaw: float) -> Vec2:
    eye = context.view.position
    if intent.look is None:
        far = intent.go and level_distance(intent.go, eye) > 4 * THERE
        return (course if far else yaw, 0.0)
    if level_distance(intent.look, eye) < 4 * THERE:
        return (yaw, 0.0)
    return bearing(sub(intent.look, eye))
