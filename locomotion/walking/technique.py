"""The techniques `compression` and `redirect`: a Guide between the head and the avatar."""

import math
from collections.abc import Sequence
from functools import partial
from itertools import pairwise

from input.body import Body
from input.command import TICK, AvatarCommand
from input.errors import BadInputError
from input.intent import Act, Intent
from input.pose import Pose, Quat, Vec2, Vec3, dot, lerp, rotated, sub
from input.skeleton import HEAD
from input.source import Capability
from locomotion.pointing import BareHanded
from locomotion.technique import Context, TechniqueSpec
from locomotion.walking.acting import act_out
from locomotion.walking.guide import Guide, make_guide
from locomotion.walking.room import USUAL_SIZE, Spot, rectangle
from locomotion.walking.way import simplified

TOP_SPEED = {"compression": 1.0, "redirect": 0.8, "unbent": 0.7}  # m/s, guided turns included
ASK_TICKS = 40  # between asking the game for its route, which may be slow
ROUTE_POINTS = 40
STRAIGHTENED = 0.2  # m within which a route's points are taken to be in line
ROUNDED = 0.6  # m before a corner at which people begin to cut it
BEHIND = 2.0  # m within which a route's first point may be one that is already passed


class Walking:
    arc = None

    def __init__(self, kind: str) -> None:
        self._kind = kind
        self.guide: Guide | None = None
        self._outline: Sequence[Vec2] = ()
        self._recentred = self._ticks = 0
        self._pincher, self._body = BareHanded(), Body(0.0)

    @property
    def prompt(self) -> str | None:
        if not (self.guide and self.guide.turning):
            return None
        if self.guide.turning.share >= 1:
            return "prompt.step_clear"
        return "prompt.turn_left" if self.guide.turning.side > 0 else "prompt.turn_right"

    def interrupt(self) -> None:
        if self.guide:
            self.guide.interrupt()

    def update(self, samples: Sequence[Body], context: Context) -> AvatarCommand:
        guide = self._guide_for(context)
        for body in samples:
            self._body = body
            head = body.seen(HEAD)
            if not (head and head.orientation):
                continue
            if body.recentred != self._recentred:
                self._recentred = body.recentred
                guide.interrupt()
            spot = Spot(*head.position[:2], _heading(head.orientation))
            last = guide.head or spot
            x, y, _ = context.place(Pose((last.x, last.y, 0.0))).position
            guide.place(Spot(x, y, context.room_yaw + last.yaw))
            guide.observe(head.t, spot)
        if self._kind == "compression" and self._ticks % ASK_TICKS == 0:
            guide.foresee(as_walked(context.route()))
        self._ticks += 1
        turn, step = guide.advance(TICK)
        return AvatarCommand(turn=turn / TICK, step=(*step, 0.0), slip=True)

    def act(self, intent: Intent, context: Context) -> Act:
        act = act_out(intent, context, self._guide_for(context))
        return self._pincher.beside(act, intent, context, self._body) or act

    def _guide_for(self, context: Context) -> Guide:
        if self.guide is None or context.room != self._outline:
            self._outline, make = context.room, partial(make_guide, shelf=context.shelf)
            try:
                self.guide = make(context.room, self._kind)
            except BadInputError:  # Nothing is known of the room, or nothing that makes sense.
                self.guide = make(rectangle(*USUAL_SIZE), self._kind)
        return self.guide


def _heading(head: Quat) -> float:
    """By the line of the ears, which stays steady when they look at their feet."""
    x, y, _ = rotated((1.0, 0.0, 0.0), head)
    return math.atan2(y, x)


def as_walked(route: Sequence[Vec3]) -> list[Vec2]:
    """A game's route as a person would take it: with its corners cut."""
    points = [(x, y, 0.0) for x, y, _ in route[:ROUTE_POINTS]]
    if len(points) > 2:
        feet, first, second = points[:3]
        if math.dist(feet, first) < BEHIND and dot(sub(first, feet), sub(second, first)) < 0:
            del points[1]
    if len(points) < 2:
        return []
    corners = [(x, y, 0.0) for x, y in simplified([each[:2] for each in points], STRAIGHTENED)]
    cut = []
    for a, b in pairwise(corners):
        share = min(0.5, ROUNDED / (math.dist(a, b) or 1.0))
        cut += [lerp(a, b, share), lerp(b, a, share)]
    return [each[:2] for each in (corners[0], *cut[1:-1], corners[-1])]


def _spec(kind: str) -> TechniqueSpec:
    needs = (frozenset({Capability.HEAD, Capability.GAZE}),)
    return TechniqueSpec(partial(Walking, kind), needs, TOP_SPEED[kind])


COMPRESSION, REDIRECT, UNBENT = map(_spec, TOP_SPEED)
