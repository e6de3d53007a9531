"""Real jumps and crouches, from the heights of the root, the head and the ankles. Causal."""

import math
from collections import deque

from input.body import Body, Tracking
from input.command import CROUCH, JUMP
from input.skeleton import HEAD, ROOT, SIDES
from input.stature import Stature

GROWN = 0.88  # of 1.75 m: for anyone smaller, the lengths and speeds below shrink
JUMP_RISE = 0.07  # m above standing
TAKE_OFF = 0.7  # m/s upward, when the feet are seen to leave the floor
BLIND_TAKE_OFF = 1.2  # m/s when they cannot be seen: faster than anyone gets out of a chair
FASTEST = 4.5  # m/s, beyond which the skeleton has leapt and not the person
FEET_UP = 0.04  # m that both ankles must rise by
STRIDE = 0.35  # m between the ankles, fore and aft, beyond which it is a run or a kick
CROUCHED, RISEN = 0.2, 0.12  # m below standing
NEAR = 0.05  # m from the standing height within which it is followed closely
NEAR_SECONDS, TALLER_SECONDS, SEATED_SECONDS = 1.5, 0.8, 40.0  # time constants of following it
SURE_SECONDS = {JUMP: 0.03, CROUCH: 0.09}  # which a skeleton's one bad frame does not last
_SPEED_SECONDS = 0.1  # over which the upward speed is taken
_GONE_SECONDS = 1.0


class Leaps:
    def __init__(self) -> None:
        self.speed = 0.0  # m/s upward
        self.sink = 0.0  # m below standing
        self.spring = 0.0  # m/s of the take-off while in the air, however slight, and else 0
        self.size = 1.0  # times that of someone 1.75 m tall
        self._stature = Stature()
        self._t = -math.inf
        self._standing: dict[str, float] = {}
        self._recent: deque[tuple[float, float]] = deque()  # when, and how high
        self._gesture: str | None = None
        self._seems: str | None = None
        self._since = 0.0
        self._recentred = 0

    def observe(self, body: Body) -> str | None:
        """`jump` while in the air, and `crouch` while down."""
        self.size = self._stature.observe(body)
        scale = min(1.0, self.size / GROWN)
        trunk = {
            name: part
            for name in (ROOT, HEAD)
            if (part := body.seen(name)) and part.state is Tracking.TRACKED
        }
        if not trunk:
            return self._gesture if body.t - self._t < 2 * _SPEED_SECONDS else None
        t = max(part.t for part in trunk.values())
        if t <= self._t:
            return self._gesture
        dt, self._t = t - self._t, t
        if dt > _GONE_SECONDS or body.recentred != self._recentred:
            self._standing, self._gesture, self._recentred = {}, None, body.recentred
            self._recent.clear()
        ankles = [body.seen(f"ankle_{side}", f"foot_{side}") for side in SIDES]
        feet = [each.position for each in ankles if each and each.state is Tracking.TRACKED]
        rises = [self._rise(name, part.position[2], dt) for name, part in trunk.items()]
        self.sink = max(0.0, -max(rises))
        height, recent = min(rises), self._recent
        recent.append((t, height))
        while len(recent) > 2 and t - recent[1][0] >= _SPEED_SECONDS:
            recent.popleft()
        speed = (height - recent[0][1]) / (t - recent[0][0]) if len(recent) > 1 else 0.0
        self.speed, height = speed, height / scale
        if len(feet) == len(SIDES):
            lifted = self._rise("feet", min(foot[2] for foot in feet), dt) > FEET_UP * scale
            spring = speed if lifted and _stride(body, *feet) < STRIDE * scale else 0.0
        else:
            spring = speed * TAKE_OFF / BLIND_TAKE_OFF
        if height <= JUMP_RISE / 2:
            self.spring = 0.0
        elif height > JUMP_RISE and speed < FASTEST:
            self.spring = max(self.spring, spring)

        if self.spring > TAKE_OFF * math.sqrt(scale):
            seems: str | None = JUMP
        else:  # A bow lowers the head alone.
            down = self.sink > (RISEN if self._gesture == CROUCH else CROUCHED) * scale
            seems = CROUCH if down else None
        if seems != self._seems:
            self._seems, self._since = seems, t
        self._gesture = seems if seems and t - self._since >= SURE_SECONDS[seems] else None
        return self._gesture

    def _rise(self, name: str, height: float, dt: float) -> float:
        """Above where it is when standing. Someone who sits down is in time taken to stand so."""
        rise = height - self._standing.setdefault(name, height)
        if abs(rise) < NEAR:
            seconds = NEAR_SECONDS
        elif rise > 0:
            seconds = TALLER_SECONDS if self._gesture != JUMP else 4 * TALLER_SECONDS
        else:
            seconds = SEATED_SECONDS
        self._standing[name] += rise * min(1.0, dt / seconds)
        return rise


def _stride(body: Body, left: tuple[float, ...], right: tuple[float, ...]) -> float:
    """How far one foot is ahead of the other, the way that the hips face."""
    x, y = right[0] - left[0], right[1] - left[1]
    hip_left, hip_right = body.seen("hip_left"), body.seen("hip_right")
    if not (hip_left and hip_right):
        return abs(y)
    across = math.atan2(*(hip_right.position[axis] - hip_left.position[axis] for axis in (1, 0)))
    return abs(y * math.cos(across) - x * math.sin(across))
