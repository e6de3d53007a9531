"""Predicts the player's path from where they look and from the map."""

from collections.abc import Iterable

from games.pamcan.board import Board, Tile, centre_of
from input.pose import Vec3

TILES = 14  # in a route


def way_ahead(board: Board, feet: Vec3, looking: Vec3, pills: Iterable[Tile]) -> list[Vec3]:
    """It sets off the way they face, never turns back, and forks toward the nearest pill.

    Through the tunnel it runs straight on past the seam, as the player will see it.
    """
    tile, left = board.tile_at(feet), set(pills)
    heading = (looking[0], looking[1])
    points = [feet]
    behind: Tile | None = None

    def turn(to: Tile) -> float:
        dx, dy = board.way(tile, to)
        return -(dx * heading[0] + dy * heading[1])

    def hunger(to: Tile) -> tuple[int, float]:
        return (min(map(board.steps[to].__getitem__, left), default=0), turn(to))

    for _ in range(TILES):
        left.discard(tile)
        onward = [other for other in board.links[tile] if other != behind]
        if behind is None:
            ahead = min(onward, key=turn)
        else:
            ahead = onward[0] if len(onward) == 1 else min(onward, key=hunger)
        heading = board.way(tile, ahead)
        behind, tile = tile, ahead
        points.append(board.near_copy(centre_of(tile), points[-1]))
    return points
