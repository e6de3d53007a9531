"""Fetches the keys at a walk and keeps clear of the ghost, whose place it always knows."""

import math
from dataclasses import replace

from games.haunted_house.furnishing import WARDROBES
from games.haunted_house.rules import HauntedRules
from games.navigation import route_length
from games.pursuit import Pursuit
from input.command import USE
from input.intent import Intent
from input.pose import Vec3, add

STEER_AHEAD, LOOK_AHEAD = 0.9, 2.4  # m
WALK = 0.6  # of the top speed
BERTH, CHASED_BERTH, DARKEN_WITHIN = 4.2, 2.4, 9.0  # m from the ghost
_THINK_TICKS, _TAP_TICKS = 20, 45


class HauntedBot:
    def __init__(self, rules: HauntedRules) -> None:
        self._rules = rules
        self._pursuit = Pursuit(())
        self._goal: Vec3 | None = None
        self._tapped = -_TAP_TICKS

    def __call__(self) -> Intent:
        rules, feet = self._rules, self._rules.avatar.feet
        self._pursuit.advance(feet)
        # It thinks every so many metres: much more often, and it would dither between two ways.
        if rules.ticks % max(1, round(_THINK_TICKS * rules.slowness)) == 0:
            self._pursuit = Pursuit([feet, *self._plan()])
        eye_height = rules.avatar.eye.position[2] - feet[2] - 0.1
        pace = 1.0 if rules.ghost.hunting else WALK
        walk = self._pursuit.intent(STEER_AHEAD, LOOK_AHEAD, eye_height, pace)
        if rules.wardrobe is not None and walk.go and math.dist(walk.go, feet) < 0.5:
            outside = WARDROBES[rules.wardrobe].place((0.0, 3.0, eye_height))
            walk = replace(walk, go=None, look=outside)
        return replace(walk, do=self._work_shutter(), racing=rules.ghost.hunting)

    def _work_shutter(self) -> frozenset[str]:
        rules, ghost = self._rules, self._rules.ghost
        near = rules.ghost_distance < DARKEN_WITHIN + 2 * rules.shuttered
        since = rules.ticks - self._tapped
        if (near and ghost.watchful) != rules.shuttered and since >= _TAP_TICKS:
            self._tapped = rules.ticks
        return frozenset({USE} if rules.ticks - self._tapped < 8 else ())

    def _plan(self) -> list[Vec3]:
        """To an objective if the ghost is not in the way; otherwise into hiding, or away."""
        rules, ghost, feet = self._rules, self._rules.ghost, self._rules.avatar.feet
        if rules.hidden and ghost.watchful and rules.ghost_distance < BERTH + 2:
            return [feet]
        shut = self._shut()
        if way := self._shortest(rules.objectives, shut):
            return way
        if not rules.seen and (way := self._shortest([each.at for each in WARDROBES], shut)):
            return way
        posts = [post for posts in rules.ways.posts.values() for post in posts[::3]]
        posts.sort(key=lambda post: math.dist(post, feet) / 2 - math.dist(post, ghost.at))
        level = [post for post in posts if abs(post[2] - feet[2]) < 2]
        for post in (*level[:3], *level[3::4]):
            if way := rules.ways.route(feet, post, shut):
                return way
        return self._shortest(rules.objectives, set())

    def _shut(self) -> set[int]:
        """The nodes near the ghost, but for those that lead away from it."""
        rules, ghost = self._rules, self._rules.ghost
        if not ghost.watchful:
            return set()
        berth = min(CHASED_BERTH if ghost.hunting else BERTH, rules.ghost_distance - 0.1)
        return {
            node
            for node, point in enumerate(rules.ways.graph.points)
            if math.dist(point, ghost.at) < berth
            and abs(point[2] - ghost.at[2]) < 2.5
            and rules.ways.straight(add(point, (0, 0, 1)), add(ghost.at, (0, 0, 1)))
        }

    def _shortest(self, goals: list[Vec3], shut: set[int]) -> list[Vec3]:
        """It keeps to the goal that it had unless another is much nearer."""
        feet = self._rules.avatar.feet
        ways = [way for goal in goals if (way := self._rules.ways.route(feet, goal, shut))]
        if not ways:
            return []
        best = min(ways, key=lambda way: route_length([feet, *way]) - 6 * (way[-1] == self._goal))
        self._goal = best[-1]
        return best
