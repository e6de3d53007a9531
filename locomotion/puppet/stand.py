"""Where the puppeteer stands. The stand is still, but for a cut or while following is held."""

import math

from input.command import TICK
from input.pose import (
    FORWARD,
    Pose,
    Vec3,
    add,
    bearing,
    facing,
    lerp,
    level_distance,
    rotated,
    sub,
    turned,
    wrapped,
    yaw_pitch,
)
from input.skeleton import STANDING_EYE
from locomotion.technique import Context

# Metres, for a puppet of scale 1.
BEHIND = 3.6
RISES = (0.7, 0.25)  # over its head: in the open, but not over a hedge; and under a ceiling
CROWN, CHEST = 1.6, 1.1
FURTHEST = 15.0
CLEARANCE = 0.3  # from any wall

ASIDES = (0.0, 0.45, -0.45, 0.95, -0.95, 1.57, -1.57, 2.4, -2.4, math.pi)  # rad from behind
ASIDE_COST, LOW_COST = 0.22, 0.12  # of the distance, for each rad aside and for a low stand
UNSEEN_SECONDS = 0.25  # for which the puppet may be hidden
OUT_OF_VIEW = (math.radians(80), math.radians(40))  # off the stand's axis: in a headset, and not
CALM_SECONDS = 1.0  # after a cut, before the next comes by itself
FOLLOWING = 5.0  # 1/s
_LOOK_TICKS = 5
_AXES: tuple[Vec3, ...] = ((1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0), (0, 0, 1))


class Stand:
    """`head` is the player's in their room, or None if nothing turns the view."""

    def __init__(self) -> None:
        self.room: Pose | None = None  # in the world
        self._eye: Vec3 = STANDING_EYE  # where the cut put the eyes,
        self._yaw = self._pitch = 0.0  # and how it made them face
        self._head = Pose(STANDING_EYE)  # as it then was
        self._cut_at = self._seen_at = -math.inf
        self._ticks = 0
        self._goal: Vec3 | None = None  # of following, from the feet

    def cut(self, context: Context, heading: float, head: Pose | None, asked: bool) -> None:
        """Unless it was asked for, the same way in the room stays ahead, lest a neck wind up."""
        now = head or Pose(STANDING_EYE)
        self._head = now if asked else Pose(now.position, self._head.orientation)
        self._eye, self._goal = _vantage(context, heading), None
        self._yaw, self._pitch = _toward(context, self._eye, heading)
        self._cut_at = self._seen_at = context.t
        self._place(head)

    def follow(self, context: Context, heading: float, head: Pose | None) -> None:
        self._ticks += 1
        if self._goal is None or self._ticks % _LOOK_TICKS == 0:
            self._goal = sub(_vantage(context, heading), context.feet)
        share, crown = FOLLOWING * TICK, _at(context, CROWN)
        eye = lerp(self._eye, add(context.feet, self._goal), share)
        self._eye = _short_of_walls(context, crown, eye)
        yaw, pitch = _toward(context, self._eye, heading)
        self._yaw += wrapped(yaw - self._yaw) * 2 * share
        self._pitch += (pitch - self._pitch) * 2 * share
        self._seen_at = context.t
        self._place(head)

    def lost_sight(self, context: Context, head: Pose | None) -> bool:
        """Whether the puppet is hidden, far off, or gone by. Asked once a tick."""
        self._ticks += 1
        t, eye = context.t, self._eye
        if self._ticks % _LOOK_TICKS:
            return False
        chest = _at(context, CHEST)
        if context.trace(eye, _at(context, CROWN)) >= 1 or context.trace(eye, chest) >= 1:
            self._seen_at = t
        distance = math.dist(eye, chest) / context.scale
        off = abs(wrapped(bearing(sub(chest, eye))[0] - self._yaw))
        gone = distance > FURTHEST or off > OUT_OF_VIEW[head is None]
        hidden = t - self._seen_at > UNSEEN_SECONDS
        return (gone or hidden) and t - self._cut_at > CALM_SECONDS

    def _place(self, head: Pose | None) -> None:
        """A tracked head's room stays upright. Without one, the view tips toward the puppet."""
        yaw = self._yaw - yaw_pitch(self._head.orientation)[0]
        turn = facing(yaw, 0.0 if head else self._pitch)
        self.room = Pose(sub(self._eye, rotated(self._head.position, turn)), turn)


def _at(context: Context, height: float) -> Vec3:
    return add(context.feet, (0.0, 0.0, height), context.scale)


def _toward(context: Context, eye: Vec3, heading: float) -> tuple[float, float]:
    chest = _at(context, CHEST)
    if level_distance(eye, chest) < CLEARANCE * context.scale:
        return heading, 0.0
    return bearing(sub(chest, eye))


def _vantage(context: Context, heading: float) -> Vec3:
    """The clearest place from which to see the puppet, as nearly behind and above it as may be."""
    crown, scale = _at(context, CROWN), context.scale
    best, place = -math.inf, crown
    for aside in ASIDES:
        for rank, rise in enumerate(RISES):
            cost = ASIDE_COST * abs(aside) + LOW_COST * rank
            if 1 - cost > best:
                end = add(
                    crown, add((0, 0, rise), turned(FORWARD, heading + aside), -BEHIND), scale
                )
                if (score := context.trace(crown, end) - cost) > best:
                    best, place = score, end
    eye = _short_of_walls(context, crown, place)
    for axis in _AXES:
        reach = CLEARANCE * min(scale, 1.0)
        eye = add(eye, axis, reach * (context.trace(eye, add(eye, axis, reach)) - 1))
    return eye


def _short_of_walls(context: Context, start: Vec3, end: Vec3) -> Vec3:
    free = context.trace(start, end)
    if free >= 1:
        return end
    margin = CLEARANCE * context.scale / (math.dist(start, end) or 1.0)
    return lerp(start, end, max(free - margin, free / 2))
