"""Steering by the wrist's offset from the body: Algorithms 1 and 2 of Ma and Hoang (2016).

The paper's thresholds are one-sided as printed and its output jumps at the threshold. Here the dead
zone is two-sided and continuous, and the signal is guarded against what real skeletons do.
"""

import math
from statistics import median

from input.body import Body, Part, Tracking, wrist_names
from input.filters import OneEuro, dead_zone, slewed
from input.pose import Vec2, Vec3, sub
from input.skeleton import HEAD, ROOT
from input.source import Capability

REST_SECONDS = 1.0
DEAD_ZONE = 0.07  # m from the rest pose
FULL_REACH: Vec2 = (0.30, 0.35)  # m sideways and forward that give full speed
RISE, FALL = 4.0, 8.0  # full scales a second by which the output may grow and shrink
HOLD_SECONDS = 0.075  # bridges one dropped Kinect frame; with FALL, a stop takes 0.2 s
GUESS_SECONDS = 0.5  # how long inferred joints may keep the avatar going
WRIST_SPEED = 4.0  # m/s; a steering hand that seems faster has been mistaken for something else
WRIST_JITTER = 0.03  # m
ARM_SPAN = 1.4  # m from root or head, beyond which no wrist can be

NEEDS = (
    frozenset({Capability.ROOT, Capability.RIGHT_WRIST}),
    frozenset({Capability.HEAD, Capability.RIGHT_WRIST}),
)
_WRISTS = wrist_names("right")


class Reach:
    """Turns samples into (right, forward), each from -1 to 1. Causal.

    The median offset in the first second that the hand is seen is the rest pose.
    """

    def __init__(self) -> None:
        self._names: tuple[str, str] | None = None
        self._resting: list[tuple[float, Vec3, bool]] = []
        self._rest: Vec2 | None = None
        self._filters = (OneEuro(1.5, 6.0), OneEuro(1.5, 6.0))
        self._last: tuple[float, Vec3] | None = None
        self._accepted_at = self._tracked_at = -math.inf
        self._target: Vec2 = (0.0, 0.0)
        self._output: Vec2 = (0.0, 0.0)
        self._output_at: float | None = None

    @property
    def calibrated(self) -> bool:
        return self._rest is not None

    def observe(self, body: Body) -> None:
        joints = self._joints(body)
        if joints is None:
            return
        wrist, root = joints
        t, offset = wrist.t, sub(wrist.position, root.position)
        tracked = wrist.state == root.state == Tracking.TRACKED
        if math.hypot(*offset) > ARM_SPAN or (self._last and t <= self._last[0]):
            return
        before, self._last = self._last, (t, offset)
        if self._rest is None:
            self._calibrate(t, offset, tracked)
        elif before and math.dist(offset, before[1]) <= WRIST_JITTER + WRIST_SPEED * (
            t - before[0]
        ):
            self._steer(t, (offset[0] - self._rest[0], offset[1] - self._rest[1]), tracked)

    def output(self, t: float) -> Vec2:
        """The steering at time `t`, which is no earlier than that of the last call."""
        dt = 0.0 if self._output_at is None else max(0.0, t - self._output_at)
        self._output_at = t
        if t - self._accepted_at > HOLD_SECONDS or t - self._tracked_at > GUESS_SECONDS:
            self._target = (0.0, 0.0)
        rise = RISE * min(dt, HOLD_SECONDS)
        self._output = (
            slewed(self._output[0], self._target[0], rise, FALL * dt),
            slewed(self._output[1], self._target[1], rise, FALL * dt),
        )
        return self._output

    def _joints(self, body: Body) -> tuple[Part, Part] | None:
        """The wrist and its reference. Once chosen they stay, for the rest pose depends on them."""
        if self._names is None:
            wrist_name = next((name for name in _WRISTS if name in body.parts), None)
            root_name = next((name for name in (ROOT, HEAD) if name in body.parts), None)
            if not (wrist_name and root_name and body.seen(wrist_name) and body.seen(root_name)):
                return None
            self._names = (wrist_name, root_name)
        wrist, root = body.seen(self._names[0]), body.seen(self._names[1])
        return (wrist, root) if wrist and root else None

    def _calibrate(self, t: float, offset: Vec3, tracked: bool) -> None:
        if not self._resting or t - self._resting[0][0] < REST_SECONDS:
            self._resting.append((t, offset, tracked))
            return
        sure = [offset for _, offset, tracked in self._resting if tracked]
        offsets = sure or [offset for _, offset, _ in self._resting]
        self._rest = (median(each[0] for each in offsets), median(each[1] for each in offsets))
        self._resting.clear()

    def _steer(self, t: float, reach: Vec2, tracked: bool) -> None:
        dt = min(t - self._accepted_at, 1.0)
        self._accepted_at = t
        right, forward = (
            dead_zone(smooth.update(value, dt), DEAD_ZONE, full)
            for smooth, value, full in zip(self._filters, reach, FULL_REACH, strict=True)
        )
        if tracked:
            self._tracked_at = t
            self._target = (right, forward)
        else:  # A guess may slow the avatar, but never speed it up.
            self._target = (
                slewed(self._target[0], right, 0.0, 1.0),
                slewed(self._target[1], forward, 0.0, 1.0),
            )


def reach_for(steering: Vec2) -> Vec3:
    """The wrist's offset from its rest pose that gives this (right, forward)."""
    right, forward = (
        math.copysign(DEAD_ZONE + abs(share) * (full - DEAD_ZONE), share) if share else 0.0
        for share, full in zip(steering, FULL_REACH, strict=True)
    )
    return (right, forward, 0.0)
