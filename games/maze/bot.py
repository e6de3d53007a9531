"""Walks the shortest route by the level's navigation graph, which makes it a map-holder."""

from games.maze.rules import MazeRules
from games.pursuit import Pursuit
from input.intent import Intent
from input.pose import Vec3

STEER_AHEAD, LOOK_AHEAD = 1.5, 4.0  # m


class MazeBot:
    def __init__(self, rules: MazeRules) -> None:
        self._rules = rules
        self._objective: Vec3 | None = None
        self._pursuit = Pursuit(())

    def __call__(self) -> Intent:
        rules = self._rules
        self._pursuit.advance(rules.avatar.feet)
        if self._objective != rules.objective or self._pursuit.strayed:
            self._objective = rules.objective
            self._pursuit = Pursuit(rules.route())
        return self._pursuit.intent(STEER_AHEAD, LOOK_AHEAD, rules.avatar.eye.position[2])
