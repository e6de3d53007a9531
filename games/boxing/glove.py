"""Follows one fist through every sample, tells punches from noise, and sweeps them into targets.

Speeds come from steps of at least `STEP_SECONDS`, so that jitter at a high rate is not motion. A
stroke needs two quick steps the same way, which a jump in the tracking never has.
"""

import math
from collections.abc import Callable, Sequence
from enum import StrEnum
from typing import NamedTuple

from input.intent import Swing
from input.pose import ZERO, Vec3, add, clamp, dot, lerp, sub, turned, unit
from input.skeleton import OUTWARD

RADIUS = 0.075  # m
KNUCKLES = 0.06  # m from the wrist to the middle of the glove
STEP_SECONDS = 0.022
LOST_SECONDS = 0.25  # without a sample, across which nothing is swept
MOVING, QUICK, IMPOSSIBLE = 0.7, 1.2, 14.0  # m/s
EVENNESS = 0.25  # the least speed of a stroke's second quickest step, as a share of its quickest
TAP, FULL_SPEED = 2.1, 5.0  # m/s
SHORTEST, FULL_LENGTH = 0.13, 0.3  # m of a stroke
EXTENDED = 0.68  # share of the reach beyond which a stroke that hits nothing is a punch
CONFIRM_SECONDS = 0.08  # after a touch, in which the stroke can still prove to be a punch
TURN = 0.35  # the least cosine between the steps of one stroke
HOOK, UPPERCUT = 0.55, 0.6  # shares of a stroke's direction that are inward, and upward
RISING = 0.25  # the same, of a punch that is meant for the head
MOST_POWER = 1.2


class Zone(StrEnum):
    HEAD = "head"
    BODY = "body"


class Target(NamedTuple):
    zone: Zone
    centre: Vec3
    radius: float


class Stance(NamedTuple):
    """Where the player stands, in the world."""

    base: Vec3
    yaw: float
    reach: float


class Strike(NamedTuple):
    """A punch as it is thrown, and again with a `target` if it then arrives."""

    side: str
    swing: Swing
    speed: float  # m/s
    power: float  # 0 to MOST_POWER, of a fresh player
    at: Vec3
    way: Vec3
    target: Target | None = None


def swept(start: Vec3, end: Vec3, centre: Vec3, radius: float) -> float | None:
    """The share of a move at which it enters a sphere. One that starts inside must close in."""
    move, offset = sub(end, start), sub(start, centre)
    a, b, c = dot(move, move), dot(move, offset), dot(offset, offset) - radius * radius
    if b >= 0 or b * b < a * c:
        return None
    share = (-b - math.sqrt(b * b - a * c)) / a
    return max(share, 0.0) if share <= 1 else None


class Glove:
    def __init__(self, side: str) -> None:
        self.side = side
        self.size = 1.0  # the player's, by which a punch may be slower and shorter
        self.at = ZERO  # its middle, in the world
        self.extension = 0.0  # m ahead of the player that the newest straight punch got
        self.aim: Vec3 | None = None  # where it got to, from when it ends until that is taken
        self._t = self._step_t = -math.inf
        self._step_from = ZERO
        self._touch: tuple[float, Vec3, Target] | None = None
        self._begin(ZERO)

    def state(self) -> tuple[object, ...]:
        return (self.at, self._start, self._speeds, self._thrown, self._spent)

    def follow(
        self, t: float, at: Vec3, stance: Stance, targets: Callable[[Swing], Sequence[Target]]
    ) -> list[Strike]:
        """Take one sample."""
        before, gap = self.at, t - self._t
        self.at, self._t = at, t
        if not 0 < gap <= LOST_SECONDS:
            self._step_t, self._step_from, self._touch = t, at, None
            self._begin(at)
            return []
        if t - self._step_t >= STEP_SECONDS:
            self._step(t, at, stance)
        if not self._speeds[0] or self._spent:
            return []
        swing = self._swing(stance.yaw)
        if self._touch is None or t - self._touch[0] > CONFIRM_SECONDS:
            self._touch = self._first_touch(t, before, at, targets(swing))
        return self._judge(swing, stance) if self._formed else []

    def _begin(self, at: Vec3) -> None:
        self._start, self._way, self._length = at, ZERO, 0.0
        self._speeds = (0.0, 0.0)  # of the quickest step and the next
        self._thrown = self._spent = False

    def _step(self, t: float, at: Vec3, stance: Stance) -> None:
        start, move = self._step_from, sub(at, self._step_from)
        length, way = math.hypot(*move), unit(move)
        speed = length / (t - self._step_t)
        self._step_t, self._step_from = t, at
        going = MOVING * self.size < speed < IMPOSSIBLE and turned(way, -stance.yaw)[1] > -0.45
        if not going or (self._length and dot(way, self._way) < TURN):
            if self._thrown and self._swing(stance.yaw, start) is Swing.STRAIGHT:
                self.aim, self.extension = start, turned(sub(start, stance.base), -stance.yaw)[1]
            self._begin(start if going else at)
            self._touch = None
        if going:
            first, second, _ = sorted((*self._speeds, speed), reverse=True)
            self._speeds, self._way, self._length = (first, second), way, self._length + length

    @property
    def _formed(self) -> bool:
        first, second = self._speeds
        even = second >= max(QUICK * self.size, EVENNESS * first)
        long = self._length >= SHORTEST * self.size
        return even and long and (first + second) / 2 >= TAP * self.size

    def _swing(self, yaw: float, end: Vec3 | None = None) -> Swing:
        whole = unit(sub(end or self.at, self._start))
        right, _, up = turned(unit(add(whole, self._way)), -yaw)
        if up > UPPERCUT:
            return Swing.UPPERCUT
        return Swing.HOOK if -right * OUTWARD[self.side] > HOOK else Swing.STRAIGHT

    def _first_touch(
        self, t: float, before: Vec3, at: Vec3, targets: Sequence[Target]
    ) -> tuple[float, Vec3, Target] | None:
        if self._way[2] > RISING:  # It brushes the chest on its way to the head.
            targets = [each for each in targets if each.zone is Zone.HEAD or each.centre[2] > at[2]]
        shares = ((swept(before, at, each.centre, each.radius + RADIUS), each) for each in targets)
        touches = [(share, target) for share, target in shares if share is not None]
        if not touches:
            return None
        share, target = min(touches)
        return (t, lerp(before, at, share), target)

    def _judge(self, swing: Swing, stance: Stance) -> list[Strike]:
        speed = sum(self._speeds) / 2
        power = clamp(0.3 + 0.7 * (speed / self.size - TAP) / (FULL_SPEED - TAP), 0.0, MOST_POWER)
        strike = Strike(self.side, swing, speed, power, self.at, self._way)
        ahead = turned(sub(self.at, stance.base), -stance.yaw)[1]
        strikes = []
        if not self._thrown and (self._touch or ahead > EXTENDED * stance.reach):
            self._thrown = True
            strikes.append(strike)
        if self._touch:
            _, at, target = self._touch
            square = max(0.0, dot(self._way, unit(sub(target.centre, at))))
            length = min(1.0, 0.4 + 0.6 * self._length / (FULL_LENGTH * self.size))
            power *= (0.6 + 0.4 * square) * length
            self._spent, self._touch = True, None
            strikes.append(strike._replace(power=power, at=at, target=target))
        return strikes
