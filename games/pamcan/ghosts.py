"""The four ghosts: how they move from tile to tile, and where each wants to be."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from games.pamcan.board import PITCH, Board, Tile
from input.pose import Vec3

NAMES = ("cinder", "vesper", "gyre", "dollop")
AMBUSH_TILES = 6  # ahead of the player, where Vesper waits
POUNCE_TILES = 4  # from the player, within which Vesper and Gyre go straight for them
GUARD_TILES = 7  # from the player, beyond which Dollop goes back to the pills


class Mode(StrEnum):
    HOUSED = "housed"
    LEAVING = "leaving"
    ROAMING = "roaming"
    RETURNING = "returning"  # eaten, and flying home


@dataclass(slots=True)
class Ghost:
    bed: Tile  # its place in the house
    corner: Tile  # where it goes when the ghosts scatter
    wait: float  # game seconds until it leaves the house
    tile: Tile  # the one that it has left
    toward: Tile  # the one that it is going to
    along: float = 0.0  # 0 to 1, between the two
    mode: Mode = Mode.HOUSED
    frightened: bool = False

    @property
    def abroad(self) -> bool:
        """Whether it can catch the player, or be eaten."""
        return self.mode in (Mode.ROAMING, Mode.LEAVING)

    def position(self, board: Board) -> Vec3:
        dx, dy = board.way(self.tile, self.toward)
        x, y = self.tile[0] + dx * self.along, self.tile[1] + dy * self.along
        return (x % board.width * PITCH, y * PITCH, 0.0)

    def turn_back(self) -> None:
        if self.mode is Mode.ROAMING:
            self.tile, self.toward, self.along = self.toward, self.tile, 1 - self.along


class Hunt(NamedTuple):
    """What the ghosts know."""

    board: Board
    player: Tile
    facing: Tile  # the way, of the four, nearest to where the player looks
    leader: Tile  # where Cinder is
    pills: dict[Tile, None]


def _pursue(hunt: Hunt, at: Tile) -> Tile:
    """Cinder takes the shortest way to the player."""
    return hunt.player


def _ambush(hunt: Hunt, at: Tile) -> Tile:
    """Vesper heads for where the player's corridor leads, following it round its bends."""
    board, tile, way = hunt.board, hunt.player, hunt.facing
    if board.steps[at][tile] <= POUNCE_TILES:
        return tile
    for _ in range(AMBUSH_TILES):
        ways = [board.way(tile, other) for other in board.links[tile]]
        way = max((dx * way[0] + dy * way[1], (dx, dy)) for dx, dy in ways)[1]
        tile = board.beside(tile, way)
    return tile


def _flank(hunt: Hunt, at: Tile) -> Tile:
    """Gyre makes for the side of the player that is opposite Cinder."""
    (x, y), (lx, ly) = hunt.player, hunt.leader
    if hunt.board.steps[at][hunt.player] <= POUNCE_TILES:
        return hunt.player
    return hunt.board.nearest((2 * x - lx, 2 * y - ly))


def _guard(hunt: Hunt, at: Tile) -> Tile:
    """Dollop sits on the pills that the player will reach last, and sees off whoever comes near."""
    steps = hunt.board.steps[hunt.player]
    if steps[at] <= GUARD_TILES:
        return hunt.player
    return max(hunt.pills, key=steps.__getitem__, default=hunt.player)


TARGETS: tuple[Callable[[Hunt, Tile], Tile], ...] = (_pursue, _ambush, _flank, _guard)
