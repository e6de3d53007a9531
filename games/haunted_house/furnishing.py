"""What stands where. A piece is modelled round its origin with its front toward +Y."""

import math
from typing import NamedTuple

from games.haunted_house.plan import EAST, NORTH, ROOMS, SKIN, SOUTH, UPSTAIRS, WEST
from input.pose import Vec3, add, sub, turned

# Width, depth and height of what one can bump into.
SIZES: dict[str, Vec3] = {
    "armchair": (0.85, 0.85, 1.15),
    "armour": (0.6, 0.6, 2.0),
    "barrel": (0.8, 0.8, 1.0),
    "bed": (1.9, 2.3, 0.75),
    "bench": (2.0, 0.75, 0.9),
    "bookcase": (1.5, 0.4, 2.8),
    "casks": (2.7, 1.1, 1.75),
    "chair": (0.46, 0.46, 1.1),
    "chest": (1.2, 0.55, 0.9),
    "clock": (0.62, 0.4, 2.4),
    "console": (1.3, 0.46, 0.84),
    "cot": (1.5, 0.8, 1.05),
    "crates": (1.5, 0.8, 1.3),
    "desk": (1.8, 0.9, 0.8),
    "dining_table": (3.4, 1.3, 0.8),
    "dolls_house": (1.2, 0.55, 1.6),
    "dresser": (1.9, 0.55, 2.3),
    "fireplace": (2.0, 0.5, 1.4),
    "globe": (0.7, 0.7, 1.2),
    "horse": (1.4, 0.5, 1.1),
    "kitchen_table": (2.6, 1.1, 0.85),
    "piano": (1.5, 1.9, 1.0),
    "pillar": (0.6, 0.6, 2.94),
    "kitchen_range": (2.4, 0.8, 3.3),
    "sheeted_chair": (0.95, 0.95, 1.15),
    "sheeted_sofa": (2.1, 0.95, 1.15),
    "sink": (1.4, 0.65, 0.9),
    "toy_box": (1.1, 0.6, 0.6),
    "wardrobe": (1.5, 1.15, 2.35),
    "wine_rack": (2.0, 0.45, 2.0),
}
# A key or a flask of oil may lie on these.
HOLDERS = frozenset(
    {"bench", "chest", "console", "desk", "dining_table", "kitchen_table", "piano", "toy_box"}
)
STAND_OFF = 0.6  # m from the front of a piece to someone who stands at it


class Piece(NamedTuple):
    kind: str
    room: str
    at: Vec3
    yaw: float
    variant: int = 0

    @property
    def size(self) -> Vec3:
        return SIZES[self.kind]

    def place(self, point: Vec3) -> Vec3:
        return add(self.at, turned(point, self.yaw))

    def local(self, point: Vec3) -> Vec3:
        return turned(sub(point, self.at), -self.yaw)

    @property
    def front(self) -> Vec3:
        """Where one stands at it."""
        return self.place((0.0, self.size[1] / 2 + STAND_OFF, 0.0))

    @property
    def top(self) -> Vec3:
        """Where something is left on it."""
        return self.place((0.0, self.size[1] / 2 - 0.2, self.size[2]))


class _Furnisher:
    def __init__(self) -> None:
        self.pieces: list[Piece] = []

    def enter(self, room: str) -> None:
        self._room = ROOMS[room]

    def wall(self, kind: str, side: int, *places: float, up: float = 0.0, variant: int = 0) -> None:
        out = SIZES[kind][1] / 2 if kind in SIZES else 0.0
        for along in places:
            at = self._room.on_wall(side, along, self._room.floor + up, out)
            self.pieces.append(Piece(kind, self._room.name, at, side * math.pi / 2, variant))

    def stand(
        self, kind: str, x: float, y: float, degrees: float = 0, up: float = 0.0, variant: int = 0
    ) -> None:
        at = (x, y, self._room.floor + up)
        self.pieces.append(Piece(kind, self._room.name, at, math.radians(degrees), variant))

    def pictures(self, side: int, *hung: tuple[float, int], up: float = 2.0) -> None:
        for along, variant in hung:
            self.wall("painting", side, along, up=up, variant=variant)


def _ground_floor(put: _Furnisher) -> None:
    put.enter("hall")
    put.stand("rug", 12, 2.15)
    put.stand("chandelier", 12, 4.4, up=4.3, variant=1)
    put.wall("clock", WEST, 7.6)
    put.wall("console", WEST, 5.2)
    put.wall("console", EAST, 5.2)
    put.wall("armour", EAST, 7.6)
    put.wall("wardrobe", NORTH, 14.8)
    put.wall("armour", NORTH, 9.6)
    put.pictures(WEST, (5.2, 0))
    put.pictures(EAST, (5.2, 1))
    put.pictures(WEST, (4.0, 4), (7.0, 2), up=5.55)
    put.pictures(EAST, (4.0, 5), (7.0, 3), up=5.55)
    put.wall("great_portrait", NORTH, 12, up=UPSTAIRS + 2.03)
    put.wall("sconce", NORTH, 10.2, 13.8, up=UPSTAIRS + 1.8)
    put.wall("sconce", SOUTH, 10.65, 13.35, up=1.9)
    put.wall("sconce", WEST, 10.4, up=1.9)

    put.enter("library")
    put.stand("rug", 3.0, 4.0, 90, variant=1)
    put.wall("fireplace", WEST, 4.0, variant=1)
    put.pictures(WEST, (4.0, 2), up=2.3)
    put.wall("bookcase", WEST, 2.2, 5.8)
    put.wall("bookcase", NORTH, 0.9, 2.3, 5.7, 7.1)
    put.wall("bookcase", EAST, 4.0, 5.5)
    put.stand("armchair", 2.3, 2.7, 55)
    put.stand("armchair", 2.3, 5.3, 125)
    put.stand("desk", 5.0, 4.4, -90)
    put.stand("globe", 4.0, 0.7)
    put.wall("sconce", SOUTH, 4.0, up=1.9)

    put.enter("parlour")
    put.stand("rug", 4.4, 11.6, variant=2)
    put.stand("chandelier", 4.2, 11.5, up=2.3)
    put.stand("piano", 1.6, 13.2, -90)
    put.stand("sheeted_sofa", 4.6, 11.9, 180)
    put.stand("sheeted_chair", 1.5, 9.5, -50)
    put.stand("sheeted_chair", 6.3, 14.2, 170)
    put.wall("fireplace", EAST, 10.9)
    put.pictures(EAST, (10.9, 1), up=2.3)
    put.wall("wardrobe", SOUTH, 6.2)
    put.pictures(NORTH, (1.8, 4), (6.2, 0))
    put.pictures(SOUTH, (1.7, 5))

    put.enter("passage")
    put.stand("runner", 12, 13.5)
    put.wall("console", NORTH, 12)
    put.pictures(NORTH, (12, 3))
    put.pictures(SOUTH, (9.8, 2), (14.2, 4))

    put.enter("kitchen")
    put.wall("kitchen_range", EAST, 10.6)
    put.stand("kitchen_table", 19.9, 11.4, 180)
    put.stand("pan_rack", 19.9, 11.4, up=2.45)
    put.wall("dresser", WEST, 10.9)
    put.wall("sink", NORTH, 18.2)
    put.wall("bench", NORTH, 21.0)
    put.wall("wardrobe", SOUTH, 17.7, variant=1)
    put.stand("barrel", 22.0, 8.65)
    put.wall("shelf", SOUTH, 22.0, up=1.7)
    put.wall("shelf", NORTH, 20.0, up=1.75)

    put.enter("dining")
    put.stand("rug", 20.2, 4.0, variant=1)
    put.stand("dining_table", 20.2, 4.0, 180)
    put.stand("chandelier", 20.2, 4.0, up=2.3)
    for x in (19.1, 20.2, 21.3):
        put.stand("chair", x, 4.85, 180)
    for x in (19.1, 21.3):
        put.stand("chair", x, 3.15)
    put.wall("fireplace", EAST, 4.0)
    put.pictures(EAST, (4.0, 0), up=2.3)
    put.wall("sconce", EAST, 2.2, 5.8, up=1.9)
    put.wall("chest", WEST, 5.6)
    put.pictures(WEST, (5.6, 5))
    put.wall("wardrobe", NORTH, 22.6)
    put.pictures(NORTH, (17.7, 3))


def _cellar(put: _Furnisher) -> None:
    put.enter("steps")
    put.wall("sconce", EAST, 13.7, up=5.1)
    put.wall("sconce", EAST, 9.0, up=2.6)

    put.enter("cellar")
    for x in (19.5, 22.9):
        put.stand("pillar", x, 3.0)
        put.stand("vault", x, 3.0)
    put.stand("sconce", 19.5, 3.26, up=1.5)
    put.stand("sconce", 22.9, 2.74, 180, up=1.5)
    put.wall("casks", SOUTH, 21.2, 24.7)
    put.wall("wine_rack", NORTH, 17.9, 21.2)
    put.wall("bench", WEST, 3.0)
    put.wall("shelf", WEST, 3.0, up=1.6)
    put.wall("wardrobe", SOUTH, 17.6, variant=1)
    put.wall("crates", EAST, 1.6)
    put.wall("chest", EAST, 3.6)
    put.stand("barrel", 23.5, 6.3)
    put.stand("barrel", 20.2, 3.0)
    put.wall("sconce", NORTH, 22.5, up=1.7)
    put.wall("sconce", SOUTH, 19.1, up=1.7)


def _upstairs(put: _Furnisher) -> None:
    put.enter("nursery")
    put.stand("rug", 3.8, 11.6, variant=3)
    put.wall("cot", NORTH, 2.2)
    put.stand("mobile", 2.2, 14.2, up=2.0)
    put.wall("dolls_house", WEST, 11.5)
    put.stand("horse", 2.9, 10.6, -60)
    put.wall("toy_box", SOUTH, 4.0)
    put.wall("chest", NORTH, 4.6, variant=1)
    put.pictures(NORTH, (4.6, 3))
    put.wall("wardrobe", SOUTH, 6.0, variant=1)
    put.wall("sconce", WEST, 11.5, up=2.05)
    put.stand("toys", 3.9, 12.4)
    put.wall("bunting", NORTH, 3.9, up=2.95)
    put.wall("bunting", WEST, 11.5, up=2.95)
    put.pictures(SOUTH, (1.7, 4))

    put.enter("corridor")
    put.stand("runner", 12, 13.5)
    put.wall("console", NORTH, 12)
    put.pictures(SOUTH, (9.6, 0), (11.2, 2), (12.8, 1), (14.4, 3))

    put.enter("bedroom")
    put.stand("rug", 20.2, 11.5, 90, variant=2)
    put.wall("bed", EAST, 11.5)
    put.wall("sconce", EAST, 9.8, 13.2, up=1.8)
    put.wall("chest", SOUTH, 20.0)
    put.wall("console", NORTH, 21.6)
    put.pictures(NORTH, (21.6, 1))
    put.wall("wardrobe", NORTH, 19.0)
    put.stand("sheeted_chair", 23.0, 9.0, 50)


def _furnish() -> tuple[Piece, ...]:
    put = _Furnisher()
    for storey in (_ground_floor, _cellar, _upstairs):
        storey(put)
    for room in ROOMS.values():
        put.enter(room.name)
        for side in range(len(room.name) % 2, 4, 2):  # two opposite corners
            along = room.span(side)[side > EAST] + (-SKIN if side > EAST else SKIN)
            put.wall("cobweb", side, along, up=room.ceiling - room.floor)
    return tuple(put.pieces)


PIECES = _furnish()
WARDROBES = tuple(piece for piece in PIECES if piece.kind == "wardrobe")
SPOTS = tuple(piece for piece in PIECES if piece.kind in HOLDERS)
