"""What the classifier sees of the last half second. Causal.

Everything is scaled to someone 1.75 m tall: lengths by their size, and speeds and rates by its
square root, as a pendulum's are. What the input cannot sense is NaN.
"""

import math
from collections.abc import Mapping
from typing import NamedTuple

from input.actions import facing
from input.actions.facing import tracked
from input.actions.steps import Footfalls, HeadBob, Pace
from input.actions.window import Window
from input.body import Body, wrist_names
from input.leaps import Leaps
from input.pose import Vec3, scaled, sub, turned
from input.skeleton import HEAD, OUTWARD, ROOT, SIDES

WINDOW_SECONDS = 0.5
LEGS_GONE = 1.5  # s without them, after which the head's bob stands in
LAPSE_SECONDS = 0.4  # for which a lost hand stays where it was, as when one marker hides another
SPRING_SECONDS = 0.15  # for which a take-off by the feet alone is remembered

_UPPER = {HEAD: (HEAD,)} | {side: wrist_names(side) for side in SIDES}


class Gait(NamedTuple):
    """All zero while no steps come."""

    cadence: float = 0.0  # steps a second
    bounce: float = 0.0  # m/s: the trunk's mean speed up and down
    speed: float = 0.0  # m/s over the ground


class Level(NamedTuple):
    sink: float = 0.0  # m below standing
    spring: float = 0.0  # m/s at which they left the floor


class Features(NamedTuple):
    gait: Gait = Gait()
    level: Level = Level()
    hands: Mapping[str, Vec3] = {}  # by side: m outward, forward and up from the head
    pace: Pace = Pace()
    size: float = 1.0
    present: bool = False  # whether anything that walks is in view


class Measurer:
    def __init__(self, least_step: float = 1.0) -> None:
        self._leaps = Leaps()
        self._feet, self._bob = Footfalls(least_step), HeadBob(least_step)
        self._bounce, self._speed = Window(WINDOW_SECONDS), Window(WINDOW_SECONDS)
        self._climb = Window(WINDOW_SECONDS)  # Getting up from a crouch is no bounce.
        self._spring = Window(SPRING_SECONDS)
        self._places = (Window(WINDOW_SECONDS), Window(WINDOW_SECONDS))  # the trunk's X and Y
        self._legs_at = -math.inf
        self._yaw = 0.0
        self._last: dict[str, tuple[float, Vec3]] = {}  # when and where each of `_UPPER` was seen

    def observe(self, body: Body) -> Features:
        t, leaps = body.t, self._leaps
        leaps.observe(body)
        size, root = leaps.size, math.sqrt(leaps.size)
        left, right = (tracked(body, f"ankle_{side}", f"foot_{side}") for side in SIDES)
        top = tracked(body, HEAD, ROOT)
        for window, place in zip(self._places, top.position if top else (), strict=False):
            window.add(t, place)
        travel = math.hypot(*(each.slope for each in self._places)) / root if top else 0.0
        if left and right:
            self._legs_at = t
            self._feet.observe(max(left.t, right.t), left.position, right.position, size, travel)
        stepper: Footfalls | HeadBob = self._feet
        if top and t - self._legs_at > LEGS_GONE:
            stepper = self._bob
            stepper.observe(top, size)
        newest = max((part.t for part in (left, right, top) if part), default=None)
        if newest is None:
            return Features(size=size)
        pace = stepper.pace(newest)
        self._speed.add(t, self._feet.speed / root if stepper is self._feet else 0.0)
        if top:
            self._bounce.add(t, abs(leaps.speed) / root)
            self._climb.add(t, leaps.speed / root)
            level = Level(leaps.sink / size, leaps.spring / root)
        else:
            self._spring.add(t, self._feet.spring / root)
            level = Level(math.nan, max(0.0, *self._spring.values))
        bounce = self._bounce.mean - abs(self._climb.mean) if top else math.nan
        speed = max(self._speed.mean, travel)
        gait = Gait(pace.cadence * root, bounce, speed) if pace.cadence else Gait()
        return Features(gait, level, self._hands(body, size), pace, size, True)

    def _hands(self, body: Body, size: float) -> dict[str, Vec3]:
        """Someone who shows no direction is taken to face the screen."""
        for name, parts in _UPPER.items():
            if part := body.seen(*parts):
                self._last[name] = (body.t, part.position)
        known = {name: at for name, (t, at) in self._last.items() if body.t - t < LAPSE_SECONDS}
        if not (head := known.get(HEAD)):
            return {}
        yaw = facing.of_shoulders(body)
        yaw = facing.of_head(body) if yaw is None else yaw
        self._yaw = self._yaw if yaw is None else yaw
        hands = {}
        for side in SIDES:
            if wrist := known.get(side):
                x, y, z = turned(sub(wrist, head), -self._yaw)
                hands[side] = scaled((x * OUTWARD[side], y, z), 1 / size)
        return hands
