"""Maze, as the table of games lists it."""

from typing import TYPE_CHECKING

from games.maze.bot import MazeBot
from games.maze.layout import LEVELS
from games.maze.rules import MazeRules
from games.spec import TRAVEL, GameSpec
from games.two_minutes import TWO_MINUTE

if TYPE_CHECKING:
    from assets.cache import Cache
    from games.scene import SceneBuilder


def _bake(rules: MazeRules, cache: "Cache") -> "SceneBuilder":
    from games.maze.scene import bake

    return bake(rules, cache)


SPEC = GameSpec(
    MazeRules,
    MazeBot,
    _bake,
    rules_version=1,
    modes={"classic": TRAVEL, TWO_MINUTE: TRAVEL},
    levels=len(LEVELS),
    postcard=(4, 3),
)
