"""Every game by name, in the order of the menu."""

from games.maze import spec as maze
from games.spec import GameSpec

GAMES: dict[str, GameSpec] = {
    "maze": maze.SPEC,
}
