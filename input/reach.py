"""Steering by the wrist's offset from the body: Algorithms 1 and 2 of Ma and Hoang (2016).

The paper's thresholds are one-sided as printed and its output jumps at the threshold. Here the dead
zone is two-sided and continuous, and the signal is guarded against what real skeletons do.
"""

import math
from collections import deque
from dataclasses import replace

from input.body import Body, Part
from input.filters import OneEuro, dead_zone, slewed
from input.pose import Vec2, Vec3, clamp, level_distance, sub
from input.proportion import Proportion
from input.rest_pose import HIP_HIGH, ROOM, Offset, RestFinder, RestPose, offset_of, steering_wrist
from input.skeleton import OUTWARD, ROOT

DEAD_ZONE = 0.07  # m from the rest pose
DANGLE = 0.16  # m that a hanging arm swings by without meaning anything
RISE = 4.0  # full scales a second by which the output may grow
FALL = 8.0  # likewise, by which it dies away when the hand is lost
HOLD_SECONDS = 0.075  # bridges one dropped Kinect frame; with FALL, a stop takes 0.2 s
GUESS_SECONDS = 0.5  # how long inferred joints may keep the avatar going
WRIST_SPEED = 4.0  # m/s; a steering hand that seems faster has been mistaken for something else
WRIST_JITTER = 0.03  # m
ARM_SPAN = 1.4  # m from the rest pose, beyond which no wrist can be

HEIGHT: Vec2 = (0.05, 0.20)  # m above or below the rest pose, from level to the steepest aim
CHEST_HIGH = 0.42  # m above the root, where a hand that rests hanging aims level
SINKING: Vec2 = (0.08, 0.14)  # m below the rest pose, over which drawing back ceases to count
DROPPED = 0.26  # m below the rest pose, where a hand has been put down
# Arms swing by themselves when the root goes so many metres in so many seconds.
STROLL, STROLL_SECONDS = 0.12, 0.6
_SIDE: Vec2 = (0.22, 0.05)  # m outward and forward of the root, where an arm hangs
_BESIDE = 0.3  # m from there
_RAISING = 0.08  # m above the hip, over which the dead zone narrows

SETTLE_SECONDS = 1.5  # that a hand has to come back to rest, before a new rest pose is looked for


class Reach:
    """Turns samples into (right, forward), each from -1 to 1. Causal.

    The rest pose is that of the first still second. With no `patience`, it is that of the first
    second. A `stored` one gives the reach, and the rest pose too if it is relative to the body.
    A child's skeleton is enlarged first, so all of its metres are an adult's.
    """

    def __init__(
        self, side: str = "right", patience: float = 0.0, stored: RestPose | None = None
    ) -> None:
        self.side = side
        self._stored = stored and stored.for_side(side)
        self.rest = self._stored if stored and stored.reference != ROOM else None
        self.steering = False  # until the rest pose is known, and the hand has been there
        self.down = False  # whether the hand hangs
        self.height = 0.0  # -1 to 1
        self._patience, self._proportion = patience, Proportion()
        self._finder = RestFinder(side, patience)
        self._settling_since: float | None = None
        self._filters = _filters()
        self._last: Offset | None = None
        self._roots: deque[Part] = deque()
        self._glimpsed_at: float | None = None
        self._accepted_at = self._arrived_at = self._sure_at = -math.inf
        self._target: Vec2 = (0.0, 0.0)
        self._output: Vec2 = (0.0, 0.0)
        self._output_at: float | None = None

    def unseen(self, now: float) -> float:
        """Seconds since the hand last arrived in a sample that could be believed."""
        return now - self._arrived_at

    def hidden(self, now: float) -> float:
        """Seconds since it was last in a sample at all, or since the first sample."""
        return 0.0 if self._glimpsed_at is None else now - self._glimpsed_at

    def settle(self) -> None:
        """Steer no more until the hand is back at rest, or has found a new place to rest in."""
        if self.steering:
            self._target = self._output = (0.0, 0.0)
            self.steering, self.height = False, 0.0
        if self.rest:
            self._finder, self._settling_since = RestFinder(self.side, self._patience), None

    def observe(self, body: Body, now: float | None = None) -> None:
        """`now` is when the sample arrived, if that is later than it was taken."""
        now, body = body.t if now is None else now, self._proportion.enlarged(body)
        if self._glimpsed_at is None or steering_wrist(body, self.side):
            self._glimpsed_at = now
        if not self.steering:
            self._find_rest(body)
        if (root := body.seen(ROOT)) and not (self._roots and root.t <= self._roots[-1].t):
            self._roots.append(root)
            while root.t - self._roots[0].t > STROLL_SECONDS:
                self._roots.popleft()
        offset = self.rest and offset_of(body, self.side, self.rest.reference)
        if not (self.rest and offset) or (self._last and offset.t <= self._last.t):
            return
        if math.dist(offset.at, self.rest.wrist) > ARM_SPAN:
            return
        before, self._last = self._last, offset
        if before and math.dist(offset.at, before.at) <= WRIST_JITTER + WRIST_SPEED * (
            offset.t - before.t
        ):
            self._arrived_at = now
            self._steer(offset, self.rest)

    def output(self, t: float) -> Vec2:
        """The steering at time `t`, which is no earlier than that of the last call."""
        dt = 0.0 if self._output_at is None else max(0.0, t - self._output_at)
        self._output_at = t
        rise, fall = RISE * min(dt, HOLD_SECONDS), 1.0
        if self.unseen(t) > HOLD_SECONDS or t - self._sure_at > GUESS_SECONDS:
            self._target, fall = (0.0, 0.0), FALL * dt
        self._output = (
            slewed(self._output[0], self._target[0], rise, fall),
            slewed(self._output[1], self._target[1], rise, fall),
        )
        return self._output

    def _find_rest(self, body: Body) -> None:
        if self.rest:
            if self._settling_since is None:
                self._settling_since = body.t
            if body.t - self._settling_since < SETTLE_SECONDS:
                return
        if found := self._finder.observe(body):
            stored = self._stored
            self.rest = replace(found, reach=stored.reach) if stored else found
            self.steering, self._last = True, None
            self._filters = _filters()

    def _steer(self, offset: Offset, rest: RestPose) -> None:
        dt, self._accepted_at = min(offset.t - self._accepted_at, 1.0), offset.t
        x, y, z = (
            each.update(value, dt) for each, value in zip(self._filters, offset.at, strict=True)
        )
        right, forward, self.down = _steering((x, y, z), rest)
        roots = self._roots
        if (
            z < HIP_HIGH
            and roots
            and level_distance(roots[0].position, roots[-1].position) > STROLL
        ):
            right, forward, self.down = 0.0, 0.0, True
        if not self.steering:
            # With no body to go by, a low hand may be that of someone who has sat down.
            known = offset.sure and not (self.down and rest.reference == ROOM)
            self.steering = known and right == forward == 0
        elif offset.sure:
            self._sure_at, self._target = self._arrived_at, (right, forward)
            self.height = 0.0 if self.down else _height(z, rest)
        else:  # A guess may slow the avatar, but never speed it up.
            self._target = (
                slewed(self._target[0], right, 0.0, 1.0),
                slewed(self._target[1], forward, 0.0, 1.0),
            )


def _filters() -> list[OneEuro]:
    return [OneEuro(2.0, 25.0, 4.0) for _ in range(3)]


def _steering(wrist: Vec3, rest: RestPose) -> tuple[float, float, bool]:
    """Right, forward, and whether the hand has been put down."""
    x, y, z = sub(wrist, rest.wrist)
    dead, down = DEAD_ZONE, z < -DROPPED and y < DEAD_ZONE
    if rest.reference != ROOM:
        low = clamp(1 - (wrist[2] - HIP_HIGH) / _RAISING, 0.0, 1.0)
        beside = math.dist((wrist[0] * OUTWARD[rest.side], wrist[1]), _SIDE) < _BESIDE
        if rest.hanging:
            dead += (DANGLE - DEAD_ZONE) * low
            down = low == 1 and max(abs(x), abs(y)) <= DANGLE
        else:
            down |= low == 1 and beside and z < -DEAD_ZONE / 2
    if down:
        return 0.0, 0.0, True
    reach = rest.reach
    right, forward = (
        dead_zone(value, dead, max(full, dead + DEAD_ZONE / 2))
        for value, full in (
            (x, reach.right if x > 0 else reach.left),
            (y, reach.forward if y > 0 else reach.back),
        )
    )
    if forward < 0 and z < 0:  # A hand on its way down swings back too.
        forward *= 1 - dead_zone(-z, *SINKING)
    return right, forward + 0.0, False


def _height(z: float, rest: RestPose) -> float:
    if rest.hanging:  # Any reach lifts it, so only a hand raised well above the chest aims.
        return max(0.0, dead_zone(z - CHEST_HIGH, 3 * HEIGHT[0], 2 * HEIGHT[1]))
    return dead_zone(z - rest.wrist[2], *HEIGHT)


def beyond(share: float, dead: float, full: float) -> float:
    """What `dead_zone` turns into this share, which may overdo it."""
    return math.copysign(dead + abs(share) * (full - dead), share) if share else 0.0


def reach_for(rest: RestPose, right: float, forward: float, height: float = 0.0) -> Vec3:
    """The wrist's offset from a raised rest pose that gives this steering."""
    reach = rest.reach
    return (
        beyond(right, DEAD_ZONE, reach.right if right > 0 else reach.left),
        beyond(forward, DEAD_ZONE, reach.forward if forward > 0 else reach.back),
        beyond(height, *HEIGHT),
    )
