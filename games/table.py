"""Every game by name. A game's scene, and so Panda3D, is imported only when it is drawn."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from games.game import Bot, Options, Rules
from games.maze import layout as maze_layout
from games.maze.bot import MazeBot
from games.maze.rules import MazeRules

if TYPE_CHECKING:
    from assets.cache import Cache
    from games.scene import SceneBuilder

# Alternative sets of the capabilities in `input.source`, any one of which will do.
Needs = tuple[frozenset[str], ...]
TRAVEL: Needs = (frozenset({"travel"}),)


@dataclass(frozen=True, slots=True)
class GameSpec:
    rules: Callable[[Options], Rules]
    bot: Callable[[Any], Bot]  # given the rules
    bake: Callable[[Any, "Cache"], "SceneBuilder"]  # given the rules, on a worker thread
    rules_version: int  # Raise it whenever the same commands would give another game.
    modes: Mapping[str, Needs]  # the default first
    levels: int = 1
    loads_maps: bool = False
    postcard: tuple[int, int] = (1, 1)  # the seed and level of the picture on its card


def _bake_maze(rules: MazeRules, cache: "Cache") -> "SceneBuilder":
    from games.maze.scene import bake

    return bake(rules, cache)


GAMES: dict[str, GameSpec] = {
    "maze": GameSpec(
        MazeRules,
        MazeBot,
        _bake_maze,
        rules_version=1,
        modes={"classic": TRAVEL},
        levels=len(maze_layout.LEVELS),
        postcard=(4, 3),
    ),
}
