"""What the feet tell early: the pace and direction of a swing, and the intent to stop (Yoon 2012).

Positions and velocities are over the belt, so a foot that stands on it is still.
"""

import math
from collections import deque

from input.pose import ZERO, Vec3, clamp, lerp, scaled, sub
from input.skeleton import SIDES

FOOT_SMOOTHING = 0.03  # s
LIFTED, PLANTED = 0.5, 0.35  # m/s over which a foot begins to swing, and under which it stands
HEEL_RISE = 0.1  # m/s of an ankle
LEAST_SWING = 0.08  # m that a foot must go for its movement to be a step
PEAK_RATIO, PEAK_RATIOS = 4.0, (2.0, 7.0)  # a swing's peak to the walking speed: at first, at most
LEARNING = 0.3  # of that ratio, in a step
STEADY = 0.15  # share by which a swing's peak may differ from the last, to be learnt from
PAST_PEAK = 0.7  # of the peak, under which a swing will get no faster
CLEAR_SWING = 2.0  # times the pace, under which a peak is a sensor's jitter
STOP_RATIO = 1.2  # of a double stance to the one before
LONGEST_STANCE = 0.7  # s on both feet, beyond which anyone has stopped


class _Foot:
    def __init__(self, t: float, at: Vec3) -> None:
        self.t, self.at, self.velocity = t, at, ZERO
        self.left_from: Vec3 | None = None  # where this swing began
        self.fastest = ZERO  # its velocity at the peak of this swing
        self.told = False  # whether its peak has been passed on

    def move(self, t: float, at: Vec3) -> None:
        dt = t - self.t
        share = 1 - math.exp(-dt / FOOT_SMOOTHING)
        self.velocity = lerp(self.velocity, scaled(sub(at, self.at), 1 / dt), share)
        speed = math.hypot(*self.velocity)
        if speed < PLANTED:
            self.left_from = None
        elif speed > LIFTED and self.left_from is None:
            self.left_from, self.fastest, self.told = self.at, ZERO, False
        self.t, self.at = t, at
        self.fastest = self.velocity if speed > self.peak else self.fastest

    @property
    def peak(self) -> float:
        return math.hypot(*self.fastest)

    @property
    def stepping(self) -> bool:
        return self.left_from is not None and math.dist(self.at, self.left_from) > LEAST_SWING


class Gait:
    def __init__(self) -> None:
        self.stopping = True  # They have stood on both feet for too long to be walking on.
        self.stepped_at = -math.inf
        self._feet: dict[str, _Foot] = {}
        self._ratio, self._last_peak = PEAK_RATIO, 0.0
        self._both_since: float | None = None
        self._both_lasted = deque([LONGEST_STANCE], maxlen=len(SIDES))  # s; a limp has two

    @property
    def stirring(self) -> bool:
        """Whether a heel is rising, at least."""
        return any(math.hypot(*foot.velocity) > HEEL_RISE for foot in self._feet.values())

    @property
    def slowest(self) -> float:
        """The speed of the slower foot."""
        return min((math.hypot(*foot.velocity) for foot in self._feet.values()), default=0.0)

    def set_off(self, t: float) -> None:
        self.stepped_at, self.stopping, self._both_since = t, False, None

    def observe(self, side: str, t: float, at: Vec3, walk: Vec3) -> Vec3 | None:
        """The walk that this foot foretells, if it is news to someone who believes in `walk`."""
        foot = self._feet.setdefault(side, _Foot(t, at))
        if t <= foot.t:
            return None
        dt = t - foot.t
        foot.move(t, at)
        self._time_stance(t, dt)
        if not foot.stepping:
            return None
        self.set_off(t)
        if foot.told:
            return None
        speed, pace = math.hypot(*foot.velocity), math.hypot(*walk)
        foot.told = speed < PAST_PEAK * foot.peak and foot.peak > CLEAR_SWING * pace
        if foot.told and pace and abs(foot.peak - self._last_peak) < STEADY * foot.peak:
            self._ratio += (clamp(foot.peak / pace, *PEAK_RATIOS) - self._ratio) * LEARNING
        if foot.told:
            self._last_peak = foot.peak
        elif foot.peak / self._ratio < pace:  # It may yet be as fast as the others were.
            return None
        return scaled(foot.fastest, 1 / self._ratio)

    def _time_stance(self, t: float, dt: float) -> None:
        if not any(foot.left_from for foot in self._feet.values()):
            self._both_since = t if self._both_since is None else self._both_since
            # Each is timed only to a sample, so two may differ by that much with no intent.
            usual = min(STOP_RATIO * max(self._both_lasted) + 2 * dt, LONGEST_STANCE)
            self.stopping |= t - self._both_since > usual
        elif self._both_since is not None:
            self._both_lasted.append(t - self._both_since)
            self._both_since = None
