"""Every game by name, in the order of the menu."""

from games.boxing import spec as boxing
from games.haunted_house import spec as haunted_house
from games.maze import spec as maze
from games.mcquake import spec as mcquake
from games.pamcan import spec as pamcan
from games.parkour import spec as parkour
from games.spec import GameSpec

GAMES: dict[str, GameSpec] = {
    "maze": maze.SPEC,
    "haunted-house": haunted_house.SPEC,
    "mcquake": mcquake.SPEC,
    "pamcan": pamcan.SPEC,
    "boxing": boxing.SPEC,
    "parkour": parkour.SPEC,
}
