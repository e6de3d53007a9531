"""Where the walker is on the deck, which way they face, and how they are moving over the belt."""

import math
from bisect import bisect_left
from collections import deque

from input.body import Body, Part, Tracking
from input.filters import OneEuro
from input.pose import ZERO, Vec2, Vec3, add, dot, lerp, limited, rotated, scaled, sub, wrapped
from input.skeleton import ROOT, SIDES
from locomotion.treadmill.gait import Gait

OBSERVER_QUICKNESS = 8.0  # rad/s
RIPPLE_SECONDS = 0.6  # over which the ripple of steps is taken out of the midpoint of the feet
NEWS = 0.2  # share of the pace by which swings differ from it when nothing has changed
SLOWING, PACE_SECONDS = 0.9, 1.0  # a share of the pace, as it has been over this time
LEAD_SECONDS = 0.25  # for which a swing's news outlasts it, by when the observer has it too
SET_OFF = 0.07  # m that the body must go from where it stood, with a step, to be walking
STRIDING_OFF = 0.22  # m/s that the body is about to have, from which a rising heel is enough
FORESIGHT = 0.3  # s by which a change of pace is carried on: the lag of the observer and the belt
SURGE_SECONDS, RIPPLING = 0.08, 0.35  # over which it is taken, and the m/s2 that any step brings
SWAY_SECONDS = 1.0  # in which a lean becomes where they stand
RECENT_STEP = 0.6  # s
HALTED = 0.12  # m/s
LEAP = 0.6  # m between samples that no walker covers: it is someone else, or a fault
LAPSE_SECONDS = 0.3  # with no word of the feet, after which tracking is lost
FINDING_SECONDS = 0.3  # for which someone must be seen without a break, to be tracked
GUESSED_SECONDS = 1.5  # for which feet that are both only inferred will do
GLIDE_SPEED, GLIDE_SECONDS = 0.2, 1.2  # m/s of the body, and how long with no foot planted
PLANTED_SHARE = 0.6  # of the body's speed, under which a foot is planted
HEADING_HZ, HEADING_HZ_PER_RATE = 0.7, 1.5
_HISTORY = 200  # ticks of the belt's travel


class Walker:
    def __init__(self) -> None:
        self.place = ZERO  # the midpoint of the feet in the room, without its ripple
        self.midpoint = ZERO  # and with it
        self.heading: float | None = None  # of the hips; it runs on past a whole turn
        self.twist: float | None = None  # the yaw of the shoulders, or failing them the hips
        self.walking = False
        self.gait = Gait()
        self._velocity = self._surge = self._lead = ZERO
        self._body: Vec3 | None = None  # the observer's, over the belt, as is the next
        self._stood = ZERO
        self._feet = ZERO  # from the hips, on average
        self._pace = 0.0  # m/s, lately
        self._by_root = False
        self._t = self._felt_at = self._sure_at = self._faced_at = -math.inf
        self._found_at = self._planted_at = math.inf
        self._recentred = 0
        self._times: deque[float] = deque(maxlen=_HISTORY)
        self._travels: deque[Vec3] = deque(maxlen=_HISTORY)
        self._raw_heading = 0.0
        self._heading_filter, self._twist_filter = (
            OneEuro(HEADING_HZ, HEADING_HZ_PER_RATE) for _ in range(2)
        )

    @property
    def velocity(self) -> Vec3:
        """Over the belt, by the observer alone. Someone who stands has none, however they sway."""
        return self._velocity if self.walking else ZERO

    def foreseen(self, swing: bool = True) -> Vec3:
        """The same a moment on, by their acceleration and by what the swinging foot says."""
        surge = scaled(sub(self._surge, limited(self._surge, RIPPLING)), FORESIGHT)
        lead = max(surge, self._lead, key=lambda each: math.hypot(*each)) if swing else surge
        walk = add(self._velocity, lead)
        return walk if self.walking and dot(walk, self._velocity) > 0 else ZERO

    @property
    def stopping(self) -> bool:
        """Whether the feet say so, and the body has begun to agree."""
        return self.gait.stopping and math.hypot(*self._velocity) < SLOWING * self._pace

    def tracked(self, now: float) -> bool:
        fresh = abs(now - self._felt_at) <= LAPSE_SECONDS and now - self._sure_at <= GUESSED_SECONDS
        return fresh and self._felt_at - self._found_at >= FINDING_SECONDS

    @property
    def gliding(self) -> bool:
        """Whether the belt is passing under both feet: they are beside it, or a sensor is stuck."""
        return self._felt_at - self._planted_at > GLIDE_SECONDS

    def carry(self, now: float, surface: Vec2) -> None:
        """Hear how the belt has been moving under them since the last call."""
        if not self._times:
            self._times.append(now)
            self._travels.append(ZERO)
        elif now > self._times[-1]:
            self._travels.append(add(self._travels[-1], (*surface, 0.0), now - self._times[-1]))
            self._times.append(now)
        self.walking &= self.tracked(now)

    def observe(self, body: Body) -> None:
        left, right = (body.seen(f"ankle_{side}", f"foot_{side}") for side in SIDES)
        if not (left and right) or (t := max(left.t, right.t)) <= self._felt_at:
            return
        place = lerp(_level(left), _level(right), 0.5)
        if t - self._felt_at > LAPSE_SECONDS or self._another(body, place):
            self._body, self._velocity, self._lead, self.gait = None, ZERO, ZERO, Gait()
            self.walking, self._recentred, self._found_at = False, body.recentred, t
        dt, self._felt_at = t - self._felt_at, t
        if Tracking.TRACKED in (left.state, right.state):
            self._sure_at = t
        # The hips go steadily, where the midpoint of the feet goes by fits.
        root = body.seen(ROOT)
        self._follow(root or Part(t, place), bool(root))
        hips = _level(root) if root else place
        self._feet = lerp(self._feet, sub(place, hips), 1 - math.exp(-dt / RIPPLE_SECONDS))
        self.place, self.midpoint = add(hips, self._feet), place
        self._pace += (math.hypot(*self._velocity) - self._pace) * min(1.0, dt / PACE_SECONDS)
        for side, foot in zip(SIDES, (left, right), strict=True):
            if news := self.gait.observe(side, foot.t, self._over_belt(foot), self._velocity):
                lead = sub(news, self._velocity)
                self._lead = sub(lead, limited(lead, NEWS * math.hypot(*self._velocity)))
        self._judge(t)
        self._face(body, t)

    def _another(self, body: Body, place: Vec3) -> bool:
        return body.recentred != self._recentred or math.dist(place, self.midpoint) > LEAP

    def _over_belt(self, part: Part) -> Vec3:
        times, travels = self._times, self._travels
        if len(times) < 2:
            return _level(part)
        after = min(max(1, bisect_left(times, part.t)), len(times) - 1)
        share = (part.t - times[after - 1]) / (times[after] - times[after - 1])
        return sub(_level(part), lerp(travels[after - 1], travels[after], min(max(share, 0), 2)))

    def _follow(self, part: Part, by_root: bool) -> None:
        """A critically damped observer of position and velocity."""
        at, dt = self._over_belt(part), part.t - self._t
        if self._body is None or by_root != self._by_root:
            self._body, self._stood, self._t, self._by_root = at, at, part.t, by_root
        elif dt > 0:
            kept = math.exp(-OBSERVER_QUICKNESS * dt)
            expected = add(self._body, self._velocity, dt)
            surprise = sub(at, expected)
            self._body = add(expected, surprise, 1 - kept**2)
            change = scaled(surprise, (1 - kept) ** 2 / dt)
            self._velocity = add(self._velocity, change)
            self._surge = lerp(scaled(change, 1 / dt), self._surge, math.exp(-dt / SURGE_SECONDS))
            self._lead, self._t = scaled(self._lead, math.exp(-dt / LEAD_SECONDS)), part.t
            settling = 1.0 if self.walking else 1 - math.exp(-dt / SWAY_SECONDS)
            self._stood = lerp(self._stood, at, settling)

    def _judge(self, t: float) -> None:
        speed = math.hypot(*self._velocity)
        if speed < GLIDE_SPEED or self.gait.slowest < PLANTED_SHARE * speed:
            self._planted_at = t
        stepping = t - self.gait.stepped_at < RECENT_STEP
        if self.walking:
            self.walking = not self.gait.stopping or (stepping and speed > HALTED)
        elif self._body and self.gait.stirring:
            gone = stepping and math.dist(self._body, self._stood) > SET_OFF
            soon = add(self._velocity, self._surge, FORESIGHT)
            self.walking = gone or math.hypot(*soon) > STRIDING_OFF
            if self.walking:
                self.gait.set_off(t)

    def _face(self, body: Body, t: float) -> None:
        root, chest = body.seen(ROOT), _across(body, "shoulder")
        hips = (
            _yaw(rotated((1.0, 0.0, 0.0), root.orientation)) if root and root.orientation else None
        )
        if hips is None:
            hips = _across(body, "shoulder", "hip")
        if hips is None:
            hips = _toes(body)
        if hips is None:
            return
        dt, self._faced_at = min(t - self._faced_at, LAPSE_SECONDS), t
        self._raw_heading += wrapped(hips - self._raw_heading)
        self.heading = self._heading_filter.update(self._raw_heading, dt)
        self.twist = self._twist_filter.update(wrapped(hips if chest is None else chest), dt)


def _level(part: Part) -> Vec3:
    return (part.position[0], part.position[1], 0.0)


def _yaw(rightward: Vec3) -> float:
    return math.atan2(rightward[1], rightward[0])


def _across(body: Body, *joints: str) -> float | None:
    """The yaw that the lines between left and right joints face."""
    line = ZERO
    for joint in joints:
        left, right = (body.seen(f"{joint}_{side}") for side in SIDES)
        line = add(line, sub(right.position, left.position)) if left and right else line
    return None if line == ZERO else _yaw(line)


def _toes(body: Body) -> float | None:
    """The yaw that the feet point at, if their sensors tell."""
    feet = (body.seen(f"foot_{side}", f"ankle_{side}") for side in SIDES)
    lines = [rotated((1.0, 0.0, 0.0), f.orientation) for f in feet if f and f.orientation]
    return _yaw(add(lines[0], lines[-1])) if lines else None
