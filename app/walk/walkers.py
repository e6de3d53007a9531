"""Simulated walkers for `walk`. They see only the world, and the prompt to turn on the spot."""

import math
import random
from bisect import bisect_right
from collections import deque
from typing import Protocol

from app.walk.route import Route
from input.command import TICK
from input.pose import Vec2, clamp, wrapped
from locomotion.walking.guided_turn import GuidedTurn
from locomotion.walking.room import Spot, rotate, yaw_of
from locomotion.walking.way import Way

SPEED = 1.0  # m/s
TURN_RATE = math.radians(90)  # rad/s, of the ideal walker
FACING = 0.002  # rad within which the ideal walker sets off
ARRIVED = 1e-4  # m

REACTION_SECONDS = 0.2
ACCELERATION = 3.0  # m/s2
STEERING = 4.0  # 1/s at which a person turns toward where they are going
TOP_SPIN = math.radians(150)  # rad/s
STEER_AHEAD = 0.7  # m
NEAR = 0.25  # m from a waypoint at which a person goes on to the next
CATCHING_UP = 1.5  # 1/s, toward where a recording has got to
GAIT_SWAY, GAIT_YAW, GAIT_METRES = 0.025, math.radians(2), 1.3  # m and rad, in each two steps
STANDING_SWAY, STANDING_HZ = 0.01, 0.3  # m


class Walker(Protocol):
    @property
    def leg(self) -> int:
        """Which of the route's legs they are on."""

    def step(self, world: Spot, turning: GuidedTurn | None) -> Spot | None:
        """The head in the room a tick later, given the head in the world. None at the end."""


class IdealWalker:
    """Walks at one speed, turns on the spot, and follows a bend at once."""

    def __init__(self, way: Way) -> None:
        self.leg, self._way = 0, way
        self._head = Spot(0.0, 0.0)
        self._under_way = False

    def step(self, world: Spot, turning: GuidedTurn | None) -> Spot | None:
        x, y, yaw = self._head
        if turning:
            self._under_way = False
            self._head = Spot(x, y, yaw + turning.side * TURN_RATE * TICK)
            return self._head
        while self.leg < len(self._way.yaws):
            to_x, to_y = self._way.points[self.leg + 1]
            way = self._way.yaws[self.leg]
            left = (to_y - world.y) * math.cos(way) - (to_x - world.x) * math.sin(way)
            if left > ARRIVED:
                break
            self.leg, self._under_way = self.leg + 1, False
        else:
            return None
        error = wrapped(yaw_of(to_x - world.x, to_y - world.y) - world.yaw)
        self._under_way |= abs(error) < FACING
        if self._under_way:
            self._head = Spot(x, y, yaw + error).ahead(min(SPEED * TICK, left))
        else:
            self._head = Spot(x, y, yaw + clamp(error, -TURN_RATE * TICK, TURN_RATE * TICK))
        return self._head


class HumanWalker:
    """Reacts late, takes time to turn and to stop, rounds corners, and sways.

    On a recorded walk they keep to its pace and its pauses, as far as guided turns let them.
    """

    def __init__(self, route: Route, way: Way, seed: int = 0) -> None:
        self.leg, self._route, self._way = 0, route, way
        self._body, self._velocity = Spot(0.0, 0.0), (0.0, 0.0)
        self._pending = deque([((0.0, 0.0), 0.0)] * round(REACTION_SECONDS / TICK))
        self._phase = random.Random(seed).uniform(0, math.tau)
        self._t = self._walked = 0.0
        self._played = route.times[0] if route.times else 0.0  # s of the recording
        self._glance = 0.0  # rad from the body to the head

    def step(self, world: Spot, turning: GuidedTurn | None) -> Spot | None:
        if turning and (way := turning.step) is not None:
            self._pending.append((rotate(0.0, SPEED / 2, self._body.yaw + self._glance + way), 0.0))
        elif turning:
            self._pending.append(((0.0, 0.0), turning.side * min(TOP_SPIN, 2 * turning.left + 0.5)))
        else:
            wish = self._replay(world) if self._route.times else self._pursue(world)
            if wish is None:
                return None
            error = wrapped(yaw_of(*wish) - world.yaw) * min(1.0, math.hypot(*wish) / 0.3)
            # Seen from the head, and so felt in the room.
            wish = rotate(*wish, self._body.yaw + self._glance - world.yaw)
            pace = max(0.0, math.cos(min(abs(error), 2.0) * 0.8))
            spin = clamp(STEERING * error, -TOP_SPIN, TOP_SPIN)
            self._pending.append(((wish[0] * pace, wish[1] * pace), spin))
        return self._move(*self._pending.popleft())

    def _pursue(self, world: Spot) -> Vec2 | None:
        way = self._way
        while self.leg < len(way.yaws):
            (x, y), yaw = way.points[self.leg + 1], way.yaws[self.leg]
            left = (y - world.y) * math.cos(yaw) - (x - world.x) * math.sin(yaw)
            if left > NEAR:
                x, y, _ = Spot(x, y, yaw).ahead(min(0.0, STEER_AHEAD - left))
                return Spot(0.0, 0.0, yaw_of(x - world.x, y - world.y)).ahead(SPEED)[:2]
            self.leg += 1
        return None

    def _replay(self, world: Spot) -> Vec2 | None:
        points, times = self._route.points, self._route.times or ()
        index = bisect_right(times, self._played)
        if index >= len(times):
            return None
        (ax, ay), (bx, by), seconds = (
            points[index - 1],
            points[index],
            times[index] - times[index - 1],
        )
        share = (self._played - times[index - 1]) / seconds
        dx, dy = ax + (bx - ax) * share - world.x, ay + (by - ay) * share - world.y
        waiting = math.hypot(dx, dy) > STEER_AHEAD
        self._played += 0.0 if waiting else TICK
        pace = 0.0 if waiting else 1 / seconds
        vx, vy = (bx - ax) * pace + dx * CATCHING_UP, (by - ay) * pace + dy * CATCHING_UP
        self._way.advance(world.x, world.y, yaw_of(vx, vy))
        self.leg = self._way.leg
        slowing = min(1.0, 1.4 * SPEED / (math.hypot(vx, vy) or 1.0))
        return (vx * slowing, vy * slowing)

    def _move(self, wish: Vec2, spin: float) -> Spot:
        (vx, vy), (x, y, yaw) = self._velocity, self._body
        share = min(1.0, ACCELERATION * TICK / (math.dist(wish, self._velocity) or 1.0))
        self._velocity = vx, vy = (vx + (wish[0] - vx) * share, vy + (wish[1] - vy) * share)
        self._body = x, y, yaw = Spot(x + vx * TICK, y + vy * TICK, yaw + spin * TICK)
        speed = math.hypot(vx, vy)
        self._t, self._walked = self._t + TICK, self._walked + speed * TICK
        gait = math.sin(math.tau * self._walked / GAIT_METRES + self._phase) * min(1.0, speed)
        sway = STANDING_SWAY * math.sin(math.tau * STANDING_HZ * self._t)
        dx, dy = rotate(GAIT_SWAY * gait + sway, 0.0, yaw)
        self._glance = GAIT_YAW * gait
        return Spot(x + dx, y + dy, yaw + self._glance)
