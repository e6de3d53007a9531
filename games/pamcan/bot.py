"""Plays from the minimap: the nearest pill that it can reach, and leave, ahead of every ghost."""

import math
from collections import deque
from dataclasses import replace

from games.pamcan.board import PITCH, Tile, centre_of
from games.pamcan.ghosts import Mode
from games.pamcan.rules import PACE, PamcanRules, Phase
from games.pursuit import Pursuit
from input.intent import Intent

STEER_AHEAD, LOOK_AHEAD = 1.3, 3.4  # m
PLAN_TICKS = 18
STEP_SECONDS = PITCH / PACE * 1.1  # game seconds that it takes over a tile
MARGIN = 0.9  # game seconds by which it means to beat a ghost to any tile
ESCAPE_TILES = 7  # that must be open beyond a goal
BEHIND_TILES = 3  # by which a tile is safer for being behind a ghost
TURN_BACK_TILES = 2.5  # what turning round is reckoned to cost
# How many tiles out of its way it will go for each.
FRUIT_LURE, GHOST_LURE, POWER_LURE = 22, 9, 5
_GOALS_TRIED = 10


class PamcanBot:
    def __init__(self, rules: PamcanRules) -> None:
        self._rules = rules
        self._pursuit = Pursuit(())
        self._tile, self._behind, self._planned = rules.tile, rules.tile, -PLAN_TICKS

    def __call__(self) -> Intent:
        rules = self._rules
        if rules.phase is Phase.CAUGHT:
            return Intent()
        feet = rules.avatar.feet
        self._pursuit.advance(feet)
        moved = rules.tile != self._tile
        if moved:
            self._behind, self._tile = self._tile, rules.tile
        if moved or self._pursuit.strayed or rules.ticks - self._planned >= PLAN_TICKS:
            self._planned, points = rules.ticks, [feet]
            for tile in self._plan():
                points.append(rules.board.near_copy(centre_of(tile), points[-1]))
            self._pursuit = Pursuit(points[1:])
            self._pursuit.advance(feet)
        walk = self._pursuit.intent(STEER_AHEAD, LOOK_AHEAD, rules.avatar.eye.position[2])
        return replace(walk, racing=True)

    def _plan(self) -> list[Tile]:
        """Tiles from here to a goal and a little beyond, or failing one the longest way out."""
        rules, threat = self._rules, self._threat()
        paths = self._safe_paths([rules.tile], threat)
        lures = self._lures(threat)

        def cost(path: list[Tile]) -> float:
            return len(path) + TURN_BACK_TILES * (path[1] == self._behind) - lures[path[-1]]

        goals = sorted((path for path in paths[1:] if path[-1] in lures), key=cost)
        for path in goals[:_GOALS_TRIED]:
            onward = self._safe_paths(path, threat, ESCAPE_TILES)
            way_out = max(onward, key=lambda way: (len(way), sum(t in lures for t in set(way))))
            doubles_back = len(set(way_out)) < len(way_out)
            saved = path[-1] in rules.board.powers or len(rules.pills) == 1
            if saved or len(way_out) - len(path) >= ESCAPE_TILES:
                return path if doubles_back else way_out
        if len(paths) == 1:
            return [rules.tile, max(rules.board.links[rules.tile], key=threat.__getitem__)]
        return max(paths[1:], key=lambda path: threat[path[-1]] + 0.1 * len(path))

    def _lures(self, threat: dict[Tile, float]) -> dict[Tile, float]:
        rules = self._rules
        lures = dict.fromkeys(rules.pills, 0.0)
        hunted = not rules.fright_left and threat[rules.tile] < 4
        for tile in rules.board.powers:
            if tile in lures:
                lures[tile] = POWER_LURE if hunted else -POWER_LURE
        if rules.fruit:
            lures[rules.fruit] = FRUIT_LURE
        if not rules.fright_ending:
            lures |= {ghost.toward: GHOST_LURE for ghost in rules.ghosts if ghost.frightened}
        return lures

    def _threat(self) -> dict[Tile, float]:
        """The game seconds in which some ghost could be at each tile, and dangerous."""
        rules, board = self._rules, self._rules.board
        threat = dict.fromkeys(board.links, math.inf)
        step = PITCH / (rules.ghost_speed * 1.1)
        for ghost in rules.ghosts:
            if ghost.mode is Mode.ROAMING:
                ends = [(ghost.toward, (1 - ghost.along) * step)]
            elif ghost.mode is Mode.RETURNING:
                ends = [(board.door, 5.0)]
            else:
                indoors = board.house_steps[board.door][ghost.toward]
                ends = [(board.door, max(0.0, ghost.wait) + indoors * step)]
            harmless = rules.fright_left if ghost.frightened else 0.0
            for end, delay in ends:
                for tile, steps in board.steps[end].items():
                    passed = ghost.mode is Mode.ROAMING and steps > 2
                    if passed and board.steps[ghost.tile][tile] < steps:
                        steps += BEHIND_TILES
                    threat[tile] = min(threat[tile], max(harmless, delay + steps * step))
        return threat

    def _safe_paths(
        self, start: list[Tile], threat: dict[Tile, float], most: float = math.inf
    ) -> list[list[Tile]]:
        """`start`, and each shortest way on from it that stays ahead of the ghosts."""
        links = self._rules.board.links
        found, queue = {start[-1]: start}, deque([start])
        while queue:
            path = queue.popleft()
            if len(path) - len(start) >= most:
                break
            for tile in links[path[-1]]:
                if tile not in found and len(path) * STEP_SECONDS + MARGIN < threat[tile]:
                    found[tile] = [*path, tile]
                    queue.append(found[tile])
        return list(found.values())
