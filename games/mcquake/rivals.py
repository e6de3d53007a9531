"""A rival: finds a post in sight of the player, throws from it, ducks, and moves on when hit."""

import math
import random
from collections.abc import Container
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from games.events import Event
from games.mcquake.food import JELLY, MUSTARD, TOMATO, WEAPONS, Shot, launch
from games.mcquake.grounds import Grounds
from input.command import TICK
from input.pose import ZERO, Vec3, add, bearing, clamp, lerp, scaled, sub, wrapped

RADIUS, HEIGHT, DUCKED_HEIGHT = 0.42, 1.8, 1.15  # m
HAND: Vec3 = (0.0, 0.0, 1.6)
WIND_UP = 0.55  # s from raising an arm to letting go, in which the player can react
TURN_RATE = 7.0  # rad/s
SQUIRT = 5  # drops of mustard in one go
_DUCKED: Vec3 = (0.0, 0.0, 1.0)
_POSTS_TRIED = 20
_PATIENCE = 1.5  # s without sight of the player before moving on
# By weapon: the nearest and farthest that a post should be, in m, and a throw's m/s.
_HABITS = {TOMATO: (7.0, 15.0, 15.0), MUSTARD: (4.0, 9.0, 13.0), JELLY: (8.0, 13.0, 11.0)}
_GRAVITY = 6.0  # m/s2


class Skill(NamedTuple):
    speed: float  # m/s
    tempo: float  # of throws and pauses
    pause: float  # s between throws, at a tempo of 1
    error: float  # m off the mark for each metre thrown
    lead: float  # share of the player's motion that is allowed for


class Quarry(NamedTuple):
    feet: Vec3
    chest: Vec3
    velocity: Vec3


class Doing(StrEnum):
    MOVING = "moving"
    THROWING = "throwing"
    HIDING = "hiding"
    OUT = "out"


class Rival:
    def __init__(
        self,
        index: int,
        weapon: int,
        feet: Vec3,
        skill: Skill,
        ways: Grounds,
        chance: random.Random,
    ) -> None:
        self.index, self.weapon, self.feet = index, weapon, feet
        self._skill, self._grounds, self._chance = skill, ways, chance
        self.yaw, self.velocity = math.pi, ZERO
        self.doing = Doing.MOVING
        self.mess = 0.0
        self.crouch = 0.0  # 0 to 1
        self.wind_up = 0.0  # 0 to 1, while an arm is raised
        self.sees = False
        self.post = ways.node_near(feet)
        self.wants_post = True
        self._path: list[Vec3] = []  # the next point last
        self._fleeing = False
        self._timer = self._unseen = 0.0
        self._pause = skill.pause
        self._throws = self._drops = 0

    @property
    def height(self) -> float:
        return HEIGHT + (DUCKED_HEIGHT - HEIGHT) * self.crouch

    @property
    def chest(self) -> Vec3:
        return add(self.feet, (0.0, 0.0, self.height * 0.7))

    def state(self) -> tuple[object, ...]:
        body = (self.feet, self.yaw, self.mess, self.crouch, self.wind_up, self.sees)
        aims = (self.doing.value, self.post, self.wants_post, self._path, self._fleeing)
        return (body, aims, self._timer, self._unseen, self._pause, self._throws, self._drops)

    def soil(self, mess: float) -> None:
        before, self.mess = self.mess, min(100.0, self.mess + mess)
        if self.mess == 100.0:
            self.doing, self.wants_post = Doing.OUT, False
            self.velocity, self.wind_up = ZERO, 0.0
        elif before < 50 <= self.mess:
            self._fleeing = self.wants_post = True
            self.wind_up = 0.0
        elif self.doing is Doing.THROWING:
            self._throws = min(self._throws, 1)

    def look(self, quarry: Quarry) -> None:
        self.sees = self._grounds.sees(add(self.feet, HAND), quarry.chest)

    def choose_post(self, quarry: Quarry, taken: Container[int]) -> None:
        """Best is a place near by with sight of the player when standing, and none when ducked."""
        ways, (nearest, farthest, _) = self._grounds, _HABITS[self.weapon]
        ranges = np.sqrt(np.square(ways.points - quarry.feet).sum(axis=1))
        walks = np.sqrt(np.square(ways.points - self.feet).sum(axis=1))
        fitting = (ranges > nearest) & (walks < 10 if self._fleeing else ranges < farthest)
        tried: list[int] = []
        for kind in (ways.beside_cover, ~ways.beside_cover):
            nodes = np.flatnonzero(fitting & kind).tolist()
            tried += self._chance.sample(nodes, min(len(nodes), _POSTS_TRIED // 2))
        tried = [node for node in tried if node not in taken and node != self.post]
        goal = ways.node_near(quarry.feet)
        if tried:
            spots = ways.points[tried]
            seen = ways.in_sight(quarry.chest, np.vstack([spots + HAND, spots + _DUCKED]))
            standing, ducked = seen.reshape(2, -1)
            keeps_floor = np.abs(spots[:, 2] - self.feet[2]) < 1
            merit = 12.0 * ~ducked + 5.0 * keeps_floor - 0.4 * walks[tried]
            merit += 30.0 * (~ducked if self._fleeing else standing)
            if self._fleeing or standing.any():
                goal = tried[int(merit.argmax())]
        # One who is under way finishes the leg, since only the graph's links are known to be clear.
        start = ways.graph.node(self._path[-1]) if self._path else self.post
        self._path = ways.graph.route(start, goal)[::-1]
        self.post, self.doing, self.wants_post = goal, Doing.MOVING, False
        self._timer = 6.0 / self._skill.tempo

    def tick(self, quarry: Quarry, shots: list[Shot], events: list[Event]) -> None:
        self._timer -= TICK
        self._unseen = 0.0 if self.sees else self._unseen + TICK
        self.velocity = ZERO
        if self.doing is Doing.MOVING:
            self._walk(quarry)
        elif self.doing is Doing.HIDING and self._timer <= 0:
            self._stand()
            self.wants_post = self._chance.random() < 0.4
        elif self.doing is Doing.THROWING:
            self._hold_post(quarry)
        ducking = self.doing is Doing.HIDING
        self.crouch = clamp(self.crouch + (4 if ducking else -4) * TICK, 0.0, 1.0)
        walking = self.velocity != ZERO and not self.wind_up
        heading = bearing(self.velocity if walking else sub(quarry.feet, self.feet))[0]
        swing = clamp(wrapped(heading - self.yaw), -TURN_RATE * TICK, TURN_RATE * TICK)
        self.yaw = wrapped(self.yaw + swing)
        if not (ducking or self._fleeing):
            self._throw(quarry, shots, events)

    def _walk(self, quarry: Quarry) -> None:
        if not self._path:
            if self._fleeing:
                self._hide(2.5)
            else:
                self._stand()
            return
        gap = math.dist(self.feet, self._path[-1])
        stride = self._skill.speed * TICK * (0.4 if self.wind_up else 1.0)
        feet = self._path.pop() if gap <= stride else lerp(self.feet, self._path[-1], stride / gap)
        self.feet, self.velocity = feet, scaled(sub(feet, self.feet), 1 / TICK)
        if self._timer <= 0 and not self._fleeing:
            post = self._grounds.graph.points[self.post]
            self.wants_post = math.dist(post, quarry.feet) > _HABITS[self.weapon][1] + 3

    def _stand(self) -> None:
        self.doing, self._throws, self._unseen = Doing.THROWING, self._chance.randint(2, 3), 0.0

    def _hide(self, seconds: float) -> None:
        self.doing, self._fleeing, self.wind_up, self._drops = Doing.HIDING, False, 0.0, 0
        self._timer = seconds * self._chance.uniform(0.8, 1.3) / self._skill.tempo

    def _hold_post(self, quarry: Quarry) -> None:
        if self._unseen > _PATIENCE or not self._in_range(quarry):
            self.wants_post = True
        elif self._throws <= 0 and not (self._drops or self.wants_post):
            if self._grounds.sees(add(self.feet, _DUCKED), quarry.chest):
                self.wants_post = True
            else:
                self._hide(1.6)

    def _in_range(self, quarry: Quarry) -> bool:
        return math.dist(self.feet, quarry.feet) < _HABITS[self.weapon][1] + 4

    def _throw(self, quarry: Quarry, shots: list[Shot], events: list[Event]) -> None:
        skill, weapon = self._skill, WEAPONS[self.weapon]
        self._pause -= TICK * skill.tempo
        if self._pause > 0:
            return
        if not self._drops:
            if not self.wind_up:
                if not (self.sees and self._in_range(quarry)):
                    return
                events.append(Event("wind_up", self.chest, self.index))
            self.wind_up += TICK * skill.tempo / WIND_UP
            if self.wind_up < 1:
                return
            self.wind_up, self._drops = 0.0, SQUIRT if self.weapon == MUSTARD else 1
            self._throws -= 1
            events.append(Event("throw", self.chest, self.index))
        self._drops -= 1
        rest = skill.pause * self._chance.uniform(0.8, 1.3) * (1.6 if weapon.splash else 1.0)
        self._pause = weapon.reload if self._drops else rest
        hand, speed = add(self.feet, HAND), _HABITS[self.weapon][2] * skill.tempo
        gravity, distance = _GRAVITY * skill.tempo**2, math.dist(hand, quarry.chest)
        mark = add(quarry.chest, quarry.velocity, skill.lead * distance / speed)
        x, y, z = (self._chance.triangular(-2.5, 2.5) for _ in range(3))
        mark = add(mark, (x, y, z / 2), skill.error * distance)
        if velocity := launch(hand, mark, speed, gravity):
            shots.append(Shot(self.weapon, self.index, hand, velocity, gravity))
