"""A maze as tiles: what is where, what is solid, and how far each tile is from every other.

Tiles are evenly spaced but not equally wide. Odd rows and columns are corridors, and even ones
are the thin lines on which walls stand. West and east wrap round, through the tunnel.
"""

import math
from collections import deque
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import groupby

from assets.brush import Brush
from games.pamcan.mazes import MAZES
from input.pose import Vec3

Tile = tuple[int, int]
Links = Mapping[Tile, tuple[Tile, ...]]

PITCH = 1.8  # m from tile to tile, and so from pill to pill
WALL = 1.0  # m thick, which leaves corridors of 2.6 m
TOUCH = 1.1  # m along each axis: a ghost's reach, which leaves no room to squeeze past
WALL_HEIGHT = 2.35  # m
WAYS = ((0, 1), (-1, 0), (0, -1), (1, 0))  # Of equally good ways, a ghost takes the first.
_TUNNEL_TILES = 2  # from each mouth to the seam
_OVERLAP = 9  # tiles past the seam that are solid too, further than any step or teleport goes
_SOLID_HEIGHT = 8.0  # m, well above any jump


def centre_of(tile: Tile) -> Vec3:
    return (tile[0] * PITCH, tile[1] * PITCH, 0.0)


def span_of(index: int) -> tuple[float, float]:
    """Where a row or column begins and ends."""
    half = PITCH - WALL / 2 if index % 2 else WALL / 2
    return (index * PITCH - half, index * PITCH + half)


def index_at(metres: float) -> int:
    """The row or column whose span holds this coordinate."""
    pair, within = divmod(metres + WALL / 2, 2 * PITCH)
    return 2 * int(pair) + (within >= WALL)


def steps_from(links: Links, start: Tile) -> dict[Tile, int]:
    steps, queue = {start: 0}, deque([start])
    while queue:
        tile = queue.popleft()
        for other in links[tile]:
            if other not in steps:
                steps[other] = steps[tile] + 1
                queue.append(other)
    return steps


class Board:
    """Nothing in it changes during a game."""

    def __init__(self, half: str) -> None:
        rows = []
        for line in reversed(half.split()):
            west = ("T" if line[0] == "T" else "#") * _TUNNEL_TILES + line
            rows.append(west + west[-2:0:-1])
        self.rows = tuple(rows)
        self.width, self.height = len(rows[0]), len(rows)
        self.period = self.width * PITCH  # m after which the maze repeats, going east
        self.pills, self.powers = self.find(".o"), self.find("o")
        self.fruit_spots, self.tunnel = self.find("F"), self.find("T")
        self.house, self.gate = self.find("H"), self.find("-")
        (self.start,) = self.find("S")
        threshold = self.gate[len(self.gate) // 2]
        self.door = (threshold[0], threshold[1] - 1)  # just outside the gate

        floor = self.find(".o_SFT")
        self.links = self._linked(floor)
        self.steps = {tile: steps_from(self.links, tile) for tile in floor}
        self.house_links = self._linked([*floor, threshold, *self.house])
        self.house_steps = {
            tile: steps_from(self.house_links, tile) for tile in (self.door, *self.house)
        }

    def at(self, x: int, y: int) -> str:
        return self.rows[y][x % self.width] if 0 <= y < self.height else "#"

    def find(self, signs: str) -> list[Tile]:
        return [
            (x, y) for y, row in enumerate(self.rows) for x, at in enumerate(row) if at in signs
        ]

    def beside(self, tile: Tile, way: Tile) -> Tile:
        return ((tile[0] + way[0]) % self.width, tile[1] + way[1])

    def way(self, tile: Tile, neighbour: Tile) -> Tile:
        return ((neighbour[0] - tile[0] + 1) % self.width - 1, neighbour[1] - tile[1])

    def tile_at(self, point: Vec3) -> Tile:
        """The floor tile that a player there is on, whose centre is then within `TOUCH`."""
        x, y = point[0], point[1]
        for column in (round(x / PITCH), index_at(x)):
            for row in (round(y / PITCH), index_at(y)):
                near = max(abs(x - column * PITCH), abs(y - row * PITCH)) <= TOUCH
                if near and (tile := (column % self.width, row)) in self.links:
                    return tile
        return self.nearest((x / PITCH, y / PITCH))

    def nearest(self, place: tuple[float, float]) -> Tile:
        """The floor tile nearest a place that is given in tiles, and may be anywhere."""
        return min(self.links, key=lambda tile: math.dist(tile, place))

    def near_copy(self, point: Vec3, to: Vec3) -> Vec3:
        """`point`, or its image beyond the tunnel if that is nearer `to`."""
        return (to[0] + math.remainder(point[0] - to[0], self.period), point[1], point[2])

    def brushes(self) -> Iterator[Brush]:
        columns = range(-_OVERLAP, self.width + _OVERLAP)
        yield Brush(
            (columns[0] * PITCH, -PITCH, -1.0), (columns[-1] * PITCH, self.height * PITCH, 0.0)
        )
        for y in range(self.height):
            south, north = span_of(y)
            solids = {x: self.at(x, y) in "#-H" for x in columns}
            for solid, group in groupby(columns, solids.get):
                if solid:
                    run = list(group)
                    west, east = span_of(run[0])[0], span_of(run[-1])[1]
                    yield Brush((west, south, 0.0), (east, north, _SOLID_HEIGHT))

    def _linked(self, tiles: list[Tile]) -> Links:
        known = set(tiles)
        return {
            tile: tuple(other for way in WAYS if (other := self.beside(tile, way)) in known)
            for tile in tiles
        }


@cache
def board_for(level: int) -> Board:
    return Board(MAZES[level - 1])
