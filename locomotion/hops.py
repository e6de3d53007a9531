"""Aiming a teleport and letting it go, for any technique that offers one."""

import math
from collections.abc import Sequence

from input.body import LOOK_STICK, MOVE_STICK, SELECT, TELEPORT, Body, handedness
from input.pose import Pose, Vec3, add, facing, turned, yaw_pitch
from input.skeleton import AIMS
from locomotion.arc import cast
from locomotion.technique import Arc, Context

PUSHED, RELEASED = 0.7, 0.3  # of a stick's travel
FORWARD_CONE = math.radians(35)  # each side of straight ahead
VIEW_LOFT = 0.2  # rad above the view, when no hand aims
VIEW_OFFSET: Vec3 = (0.12, 0.0, -0.3)  # m from the eye; an arc from the eye would be seen edge on
_CARRIED_OFF = 1.5  # m that the player may move before a waiting hop is forgotten


def view_aim(context: Context) -> Pose:
    yaw, pitch = yaw_pitch(context.view.orientation)
    start = add(context.view.position, turned(VIEW_OFFSET, yaw), context.scale)
    return Pose(start, facing(yaw, pitch + VIEW_LOFT))


class Hops:
    """A trigger is the teleport button or a stick. It aims while it is held."""

    def __init__(self) -> None:
        self.arc: Arc | None = None
        self.trigger: str | None = None  # the one that is aiming
        self._spent = {TELEPORT}  # triggers that must be let go before they count
        self._relied_on: list[str] = []  # the parts of the aiming hand, with its aim first
        self._aim: Pose | None = None  # in the room; None is the view
        self._aimed: Arc | None = None  # what the player last saw of this aim
        self._waiting: Arc | None = None  # released during the recharge
        self._released_at: Vec3 = (0.0, 0.0, 0.0)

    def interrupt(self) -> None:
        self._spent = {TELEPORT, MOVE_STICK, LOOK_STICK}
        self.arc = self.trigger = self._aimed = self._waiting = None

    def observe(self, body: Body, sticks: Sequence[str], context: Context) -> None:
        """`sticks` are those that may start a teleport."""
        main, other = handedness(context.comfort.left_handed)
        if self.trigger:
            self._follow(body, self.trigger, context)
        if TELEPORT not in body.buttons and SELECT[main] not in body.buttons:
            self._spent.discard(TELEPORT)
        elif TELEPORT in body.buttons:
            self._begin(body, TELEPORT, main)
        for name in sticks:
            right, forward = body.stick(name)
            if (push := math.hypot(right, forward)) < RELEASED:
                self._spent.discard(name)
            elif push >= PUSHED:
                if abs(math.atan2(right, forward)) <= FORWARD_CONE:
                    self._begin(body, name, other if name == MOVE_STICK else main)
                self._spent.add(name)  # A turn that rolls forward is still a turn.

    def tick(self, context: Context) -> Vec3 | None:
        """Where to teleport to now, if anywhere."""
        waiting = self._waiting
        if waiting and math.dist(context.feet, self._released_at) > _CARRIED_OFF * context.scale:
            waiting = self._waiting = None
        if waiting and context.ready >= 1:
            self.arc = self._aimed = self._waiting = None
            return waiting.landing
        self._aimed = self._cast(context) if self.trigger else None
        self.arc = self._aimed or (waiting and Arc(waiting.points, waiting.landing, context.ready))
        return None

    def _begin(self, body: Body, trigger: str, side: str) -> None:
        if not self.trigger and trigger not in self._spent:
            self.trigger, self._aimed, self._aim = trigger, None, None
            aim = body.seen(AIMS[side])
            hand = (AIMS[side], f"{side}_index_tip") if aim and aim.orientation else ()
            self._relied_on = [name for name in hand if body.seen(name)]
            self._take_aim(body)
        self._spent.add(trigger)

    def _follow(self, body: Body, trigger: str, context: Context) -> None:
        right, forward = body.stick(trigger)
        pushed = math.hypot(right, forward) >= RELEASED and forward > -RELEASED
        unplugged = trigger != TELEPORT and trigger not in body.sticks
        if unplugged or not all(map(body.seen, self._relied_on)):
            self.trigger = None
        elif pushed or trigger in body.buttons:
            self._take_aim(body)
        else:  # Letting go jolts the hand, so the arc that counts is the one before.
            self.trigger, arc = None, self._aimed or self._cast(context)
            if arc.landing:
                self._waiting, self._released_at = arc, context.feet

    def _take_aim(self, body: Body) -> None:
        part = body.seen(*self._relied_on[:1])
        if part and part.orientation:
            self._aim = Pose(part.position, part.orientation)

    def _cast(self, context: Context) -> Arc:
        return cast(context.place(self._aim) if self._aim else view_aim(context), context)
