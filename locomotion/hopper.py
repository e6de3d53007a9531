"""How a person gets about by teleporting: pick a spot, put the arc on it, let go."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

from input.body import CENTRED, Body
from input.intent import Act, Intent
from input.pose import (
    FORWARD,
    Pose,
    Vec3,
    add,
    bearing,
    facing,
    lerp,
    level_distance,
    sub,
    turned,
    wrapped,
    yaw_pitch,
)
from input.skeleton import AIMS
from locomotion.arc import SHORTEST, bearing_to_land, cast
from locomotion.hops import view_aim
from locomotion.technique import Arc, Context, swing_for, swing_to

LONGEST = 5.6  # m along the way
SPACING = 0.4  # m between the spots that are considered
CORNER_CUT = 0.45  # m by which a hop may be shorter than the way that it follows
NEAR_ENOUGH, NEAR_SHARE = 0.2, 0.06  # m that the arc may be off, and more for each metre of hop
WORTHWHILE = 0.6  # m that a hop must cover, unless it is the last
DETOURS = (0.5, -0.5, 1.0, -1.0, 1.6, -1.6)  # rad off the way
PATIENCE = 2.5  # s of aiming, after which any landing will do
FOLLOW_THROUGH = 0.25  # s after letting go, by when a hop should have come
PREPARE = 0.3  # s before the next hop is due, at which aiming begins
WATCH = 2.0  # s between hops, for one who aims by the view and has something else to look at
QUICK_GAIN, QUICK_RATE = 5.0, 6.0  # 1/s and rad/s of a view that is swung onto a spot


class Hopper:
    def __init__(self, top_speed: float) -> None:
        self._top_speed = top_speed
        self._spot: Vec3 | None = None
        self._from: Vec3 = (0.0, 0.0, 0.0)
        self._released = False
        self._since = self._rest_until = -math.inf

    def act(self, intent: Intent, context: Context, body: Body, arc: Arc | None, side: str) -> Act:
        """`side` is that of the hand that aims, if there is one."""
        hand = body.seen(AIMS[side])
        aim = context.place(Pose(hand.position)) if hand else view_aim(context)
        self._decide(intent, context, aim.position, arc, by_view=not hand)
        angles = self._spot and bearing_to_land(aim.position, self._spot, context.scale)
        if not angles:
            return Act(look=swing_for(intent, context), buttons=intent.do)
        push = CENTRED if self._released else (0.0, 1.0)
        if not hand:
            swing = swing_to(angles, yaw_pitch(aim.orientation), QUICK_GAIN, QUICK_RATE)
            return Act(push, swing, intent.do)
        point = (wrapped(angles[0] - context.room_yaw), angles[1])
        return Act(push, swing_for(intent, context), intent.do, point=point)

    def _decide(
        self, intent: Intent, context: Context, start: Vec3, arc: Arc | None, by_view: bool
    ) -> None:
        t, feet, spot = context.t, context.feet, self._spot
        if not spot:
            if intent.go and t >= self._rest_until:
                self._spot = _furthest(intent.way or (intent.go,), context, start)
                self._from, self._since, self._released = feet, t, False
                self._rest_until = t + FOLLOW_THROUGH
        elif (gone := level_distance(feet, self._from)) >= SHORTEST * context.scale:
            self._spot = None
            length = min(gone, level_distance(spot, self._from))  # A tunnel is no distance.
            rest = length / (self._top_speed * intent.pace) - PREPARE * (3 if by_view else 1)
            self._rest_until = t + (WATCH if by_view and intent.watching else rest)
        elif self._released:
            if not arc and t > self._since + FOLLOW_THROUGH:
                self._spot = None
        else:
            leeway = NEAR_ENOUGH + NEAR_SHARE * level_distance(feet, spot)
            good = arc and arc.landing and math.dist(arc.landing, spot) < leeway
            if good or t > self._since + PATIENCE:
                self._released, self._since = True, t


def _furthest(way: Sequence[Vec3], context: Context, start: Vec3) -> Vec3 | None:
    """The last spot on a way that an arc from `start` can reach without missing any of it."""
    spots: list[Vec3] = []
    for along, spot in _spaced([context.feet, *way]):
        cuts = along - math.dist(context.feet, spot) > CORNER_CUT
        if cuts and spots and level_distance(spots[-1], context.feet) > WORTHWHILE + SPACING / 2:
            break
        spots.append(spot)
    feet, short = context.feet, None
    for spot in reversed(spots):
        landing = _landing(start, spot, context)
        far = landing and level_distance(landing, feet) > WORTHWHILE
        if landing and math.dist(landing, spot) < SPACING and (far or spot == spots[-1]):
            return spot
        short = landing if far else short
    if spots and not short and level_distance(spots[-1], feet) > WORTHWHILE:
        yaw = bearing(sub(spots[0], feet))[0]  # Something is in the way: go round it.
        asides = (add(feet, turned(FORWARD, yaw + turn), 2 * WORTHWHILE) for turn in DETOURS)
        found = (each for spot in asides if (each := _landing(start, spot, context)))
        return next((each for each in found if level_distance(each, feet) > WORTHWHILE), None)
    return short


def _landing(start: Vec3, spot: Vec3, context: Context) -> Vec3 | None:
    angles = bearing_to_land(start, spot, context.scale)
    return angles and cast(Pose(start, facing(*angles)), context).landing


def _spaced(way: Sequence[Vec3]) -> Iterator[tuple[float, Vec3]]:
    """Spots on a way, with how far along it they are."""
    along = 0.0
    for a, b in pairwise(way):
        length = math.dist(a, b)
        count = math.ceil(length / SPACING)
        for step in range(1, count + 1):
            if (along := along + length / count) > LONGEST:
                return
            yield along, lerp(a, b, step / count)
