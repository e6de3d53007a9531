"""Every game by name, in the order of the menu."""

from games.maze import spec as maze
from games.pamcan import spec as pamcan
from games.spec import GameSpec

GAMES: dict[str, GameSpec] = {
    "maze": maze.SPEC,
    "pamcan": pamcan.SPEC,
}
