"""Finds steps, on the spot or not: in the lift of the feet, or in the bob of the head. Causal.

Lengths are for someone 1.75 m tall.
"""

import math
from collections import deque
from typing import NamedTuple

from input.actions.window import Window
from input.body import Part
from input.pose import Vec3, clamp, level_distance, yaw_pitch

LIFT = 0.05  # m by which one foot must be further off the floor than the other
LANDED = 0.35  # share of its height below which a step is over, however the floor is misjudged
KICK = 0.62  # m that far up, or up and out together, beyond which it is no step
SPRINT = 1.3  # m/s of the body, beyond which a foot may go that far, and one step is enough
RECOVERY = 0.7  # s after a kick, in which the feet only find their place again
LEAD_SMOOTHING = 0.03  # s
LIMP, LOPSIDED = 1.5, 2.5  # times as long, and as high, as the one before that a step may be
FASTEST_FOOT = 6.0  # m/s upward, beyond which the skeleton has leapt and not the foot
QUICKEST, SLOWEST = 0.18, 1.05  # s from step to step
FLOOR_SECONDS = 1.2  # in which a foot's lowest place is its floor, since its height may drift
RISE_SECONDS = 0.1  # over which a foot's speed is taken
STILL = 0.25  # m/s up or down, below which a foot is at rest
FIRST_PAUSE = 0.25  # s with both feet at rest that is allowed after a first step
PAUSE_GROWTH, PAUSE_SLACK = 1.15, 0.1  # times the pause before, and s more, after a later one
LONGEST_PAUSE = 0.7  # s

BOB, LEAP = 0.009, 0.17  # m from a trough to a crest: the least, and the most
BOB_SMOOTHING = 0.025  # s
NECK = 0.16  # m that a nod can move the head by, for each radian
SWINGS = 3  # up or down, that make a march
UNEVEN = 2.6  # times as long or as far as the one before that a swing may be
RESUME_SECONDS = 2.5  # after a march, in which one swing takes it up again, as after a jump
LATE = 1.25  # times the slower of the last two swings, after which the next is not coming


class Pace(NamedTuple):
    stirring: bool = False  # from the first step on, which might yet be a kick or a shuffle
    cadence: float = 0.0  # steps a second, from the second; NaN in a first stride over the floor
    steady: bool = False  # whether they keep time
    height: float = 0.0  # of the last step, in times the least that counts untaught


class Footfalls:
    """A step is one foot lifted above the other. Walking is steps by each foot in turn."""

    def __init__(self, least: float = 1.0) -> None:
        self.spring = 0.0  # m/s at which the feet rise on average, while both are off the floor
        self._least = LIFT * least
        self._floors = (Window(FLOOR_SECONDS), Window(FLOOR_SECONDS))
        self._rises = (Window(RISE_SECONDS), Window(RISE_SECONDS))
        self._apart = (Window(RISE_SECONDS), Window(RISE_SECONDS))
        self._began: deque[float] = deque(maxlen=3)  # the steps of this run of them
        self._side = 0.0  # of the last step
        self._up_at = self._busy_at = self._t = -math.inf
        self._pause = 0.0  # s, the longest since the last step
        self._allowed = FIRST_PAUSE
        self._kicked_at = -math.inf
        self._lead = self._peak = self._height = 0.0
        self._even = self._hurrying = False

    @property
    def speed(self) -> float:
        """In m/s: half that at which the feet pass each other, and so a walker's, on a belt too."""
        return math.hypot(*(each.slope for each in self._apart)) / 2

    def observe(self, t: float, left: Vec3, right: Vec3, size: float, travel: float) -> None:
        """`travel` is the body's speed over the floor, in m/s."""
        if t <= self._t:
            return
        dt, self._t, lifts = t - self._t, t, []
        for floor, rise, (_, _, z) in zip(self._floors, self._rises, (left, right), strict=True):
            if floor.values and abs(z - floor.values[-1]) > FASTEST_FOOT * dt + LIFT:
                floor.clear()
                rise.clear()
            floor.add(t, z)
            rise.add(t, z)
            lifts.append((z - min(floor.values)) / size)
        for axis, window in enumerate(self._apart):
            window.add(t, left[axis] - right[axis])
        self.spring = sum(each.slope for each in self._rises) / 2 if min(lifts) > LIFT else 0.0
        self._lead += (lifts[0] - lifts[1] - self._lead) * -math.expm1(-dt / LEAD_SMOOTHING)
        lead, self._hurrying = self._lead, SPRINT < travel < FASTEST_FOOT * 2
        same = lead * self._side > 0 and t - self._up_at < QUICKEST * 2
        up = abs(lead) > max(self._least, self._peak * LANDED if same else 0.0)
        self._pause = max(self._pause, t - self._busy_at)
        if up and not same:
            self._begin(t, math.copysign(1.0, lead))
        if up or max(abs(each.slope) for each in self._rises) > STILL * size:
            self._busy_at = t
        if up:
            self._up_at, self._peak = t, max(self._peak, abs(lead))
            out = level_distance(left, right) / size if abs(lead) > KICK / 2 else 0.0
            if math.hypot(lead, out) > KICK and not self._hurrying:
                self._kicked_at = t

    def pace(self, t: float) -> Pace:
        began = self._began
        if not began or t - self._busy_at > self._allowed or t - began[-1] > SLOWEST:
            return Pace()
        cadence = math.nan if self._hurrying else 0.0
        if len(began) > 1:
            cadence = (len(began) - 1) / (began[-1] - began[0])
        steady = self._even and began[0] - self._kicked_at > RECOVERY
        return Pace(True, cadence, steady or self._hurrying, self._height / LIFT)

    def _begin(self, t: float, side: float) -> None:
        began = self._began
        since = t - began[-1] if began else math.inf
        if side == self._side and since < SLOWEST / 2:  # The same step, wavering.
            return
        if side != self._side and QUICKEST <= since <= SLOWEST:
            pause = self._pause * PAUSE_GROWTH + PAUSE_SLACK
            # The first step is often a quick one, and says little of the rest.
            self._allowed = clamp(pause, FIRST_PAUSE * (len(began) == 1), LONGEST_PAUSE)
        else:
            began.clear()
            self._allowed = FIRST_PAUSE
        began.append(t)
        self._even = len(began) == began.maxlen and (
            _alike(since, began[1] - began[0], LIMP) and _alike(self._peak, self._height, LOPSIDED)
        )
        self._side, self._height, self._peak = side, self._peak, 0.0
        self._pause = 0.0


class _Turn(NamedTuple):
    t: float
    height: float
    pitch: float


class HeadBob:
    """The head sinks and rises once a step. A nod, a squat or a jump does not keep time."""

    def __init__(self, least: float = 1.0) -> None:
        self._least = BOB * least
        self._t, self._height = -math.inf, 0.0
        self._way = 1.0  # up
        self._turned = self._furthest = _Turn(-math.inf, 0.0, 0.0)
        self._swings: deque[tuple[float, float]] = deque(maxlen=2 * SWINGS)  # s, and m
        self._found_at = self._marched_at = -math.inf

    def observe(self, head: Part, size: float) -> None:
        t, z = head.t, head.position[2]
        if t <= self._t:
            return
        self._height += (z - self._height) * -math.expm1((self._t - t) / BOB_SMOOTHING)
        self._t = t
        now = _Turn(t, self._height, yaw_pitch(head.orientation)[1] if head.orientation else 0.0)
        back = (self._furthest.height - now.height) * self._way / size
        if back <= 0:
            self._furthest = now
        elif back > self._least:
            self._swing(self._turned, self._furthest, size)
            self._turned, self._furthest, self._way = self._furthest, now, -self._way
            self._found_at = t

    def pace(self, t: float) -> Pace:
        swings = self._swings
        if len(swings) < SWINGS - 1 - (t - self._marched_at < RESUME_SECONDS):
            return Pace()
        (before, _), (last, height) = swings[-min(2, len(swings))], swings[-1]
        if t - self._found_at > max(before, last) * LATE + PAUSE_SLACK / 2:
            return Pace()
        if len(swings) < SWINGS:
            return Pace(True)
        whole = list(swings)[-4 if len(swings) >= 4 else -2 :]
        cadence = len(whole) / 2 / sum(seconds for seconds, _ in whole)
        return Pace(True, cadence, len(swings) > SWINGS, height / BOB)

    def _swing(self, start: _Turn, end: _Turn, size: float) -> None:
        seconds, height = end.t - start.t, abs(end.height - start.height) / size
        nodded = NECK * abs(end.pitch - start.pitch) > height
        if nodded or height > LEAP or not QUICKEST / 2 <= seconds <= SLOWEST * 0.6:
            self._swings.clear()
            return
        swing = (seconds, height)
        if self._swings and not all(map(_alike, swing, self._swings[-1], (UNEVEN, UNEVEN))):
            self._swings.clear()
        self._swings.append(swing)
        self._marched_at = end.t if len(self._swings) > SWINGS else self._marched_at


def _alike(a: float, b: float, times: float) -> bool:
    return a <= b * times and b <= a * times
