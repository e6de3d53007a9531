"""Where everything in the cafeteria stands. The glazed front is at Y = 0, and faces south.

Aisles lie on odd metres, where the navigation graph has its nodes.
"""

from typing import NamedTuple

from assets.brush import Brush, block

WIDTH, DEPTH, ROOF = 60.0, 40.0, 8.4  # m
RISE, TREAD, FLIGHT = 0.18, 0.3, 11  # m, m, and the steps in each of a stair's two flights
GALLERY = 2 * FLIGHT * RISE  # m up to the upper floor
CEILING = GALLERY - 0.46  # m up to its underside
WING, WING_START, GALLERY_EDGE = 8.0, 8.0, 28.0  # m
STAIRS, STAIR_WIDTH, LANDING = (15.0, 45.0), 3.0, 1.8  # m
STAIR_FOOT = GALLERY_EDGE - 2 * FLIGHT * TREAD - LANDING
RAIL = 1.05  # m
DOORS, DOOR_HEIGHT = ((3.0, 9.0), (27.0, 33.0), (51.0, 57.0)), 3.0  # m
TERRACE_EDGE, LAWN_EDGE, HEDGE_HEIGHT = -10.0, -30.0, 2.2  # m
COVER = 1.3  # m: over a crouching head, and under a standing one

Area = tuple[float, float, float, float]  # west, south, east, north

DECKS: tuple[Area, ...] = (
    (0.0, GALLERY_EDGE, WIDTH, DEPTH),
    (0.0, WING_START, WING, GALLERY_EDGE),
    (WIDTH - WING, WING_START, WIDTH, GALLERY_EDGE),
)
SKYLIGHTS: tuple[Area, ...] = tuple((x, 9.0, x + 6.0, 21.0) for x in (15.0, 27.0, 39.0))
_WEST_RAILS: tuple[Area, ...] = (
    (0.0, WING_START, WING, WING_START),
    (WING, WING_START, WING, GALLERY_EDGE),
    (WING, GALLERY_EDGE, STAIRS[0] - STAIR_WIDTH / 2, GALLERY_EDGE),
    (STAIRS[0] + STAIR_WIDTH / 2, GALLERY_EDGE, WIDTH / 2, GALLERY_EDGE),
)
RAILS = (*_WEST_RAILS, *((WIDTH - x1, y0, WIDTH - x0, y1) for x0, y0, x1, y1 in _WEST_RAILS))


class Kind(NamedTuple):
    """The box that stops a walker, and the smaller one that stops food and sight."""

    footprint: tuple[float, float, float]  # width, depth, height
    core: tuple[float, float, float, float]  # width, depth, bottom, top

    @property
    def is_cover(self) -> bool:
        return self.core[2] == 0 and self.core[3] >= COVER


def _solid(width: float, depth: float, height: float) -> Kind:
    return Kind((width, depth, height), (width, depth, 0.0, height))


KINDS = {
    "table": Kind((1.9, 3.6, 0.76), (0.9, 3.6, 0.7, 0.76)),
    "bistro": Kind((1.0, 1.0, 0.76), (0.8, 0.8, 0.7, 0.76)),
    "parasol": Kind((1.9, 1.9, 0.76), (0.8, 1.9, 0.7, 0.76)),
    "planter": _solid(2.4, 0.8, COVER),
    "tree": Kind((4.0, 4.0, 0.9), (2.8, 2.8, 0.0, 0.9)),
    "column": _solid(0.7, 0.7, ROOF),
    "till": _solid(0.9, 2.2, 0.95),
    "counter": _solid(8.0, 1.2, 0.95),
    "kitchen": _solid(8.0, 0.8, 0.95),
    "island": _solid(4.0, 1.0, 0.95),
    "vending": _solid(1.2, 0.9, 2.0),
    "trolley": _solid(1.0, 0.7, 1.6),
    "sofa": Kind((2.4, 0.9, 0.8), (2.4, 0.9, 0.0, 0.45)),
    "shelves": _solid(3.6, 0.5, 2.2),
    "board": _solid(2.4, 0.3, 2.0),
    "bins": _solid(1.8, 0.6, 1.0),
    "trough": _solid(8.0, 0.8, 0.5),
    "oak": _solid(0.6, 0.6, 3.0),
}


class Fixture(NamedTuple):
    kind: str
    x: float
    y: float
    z: float = 0.0
    turns: int = 0  # quarters anticlockwise; with none its front faces south

    def box(self, width: float, depth: float, bottom: float, top: float) -> Brush:
        if self.turns % 2:
            width, depth = depth, width
        return block((self.x, self.y), width, depth, self.z + bottom, self.z + top)


_WEST_HALF = (
    *(Fixture("table", x, y) for x in (11, 15, 19, 23) for y in (6, 14) if (x, y) != (15, 14)),
    *(Fixture("table", x, 22) for x in (19, 23)),
    *(Fixture("planter", x, y) for x, y in ((15, 10), (23, 10), (11, 18), (23, 18))),
    *(Fixture("column", x, y) for x, y in ((8, 8), (8, 18), (8, 28), (20, 28))),
    *(Fixture("till", x, 29) for x in (24, 28)),
    *(Fixture(kind, x, y) for x in (16, 25) for kind, y in (("counter", 36.6), ("kitchen", 39.6))),
    Fixture("island", 20, 32),
    Fixture("trolley", 12, 32),
    Fixture("bins", 25, 0.5, turns=2),
    Fixture("board", 4, 28),
    *(Fixture("table", x, 36, GALLERY) for x in (11, 19, 27)),
    *(Fixture("planter", x, 32, GALLERY) for x in (11, 23)),
    *(Fixture("planter", 4, y, GALLERY, 1) for y in (15, 23)),
    *(Fixture("sofa", 0.5, y, GALLERY, 1) for y in (11, 19, 27)),
    Fixture("shelves", 4, 39.75, GALLERY),
    *(Fixture("parasol", x, -5) for x in (11, 17)),
    *(Fixture("trough", x, TERRACE_EDGE) for x in (4, 16)),
    *(Fixture("oak", x, y) for x, y in ((4, -18), (10, -26))),
)
FIXTURES = (
    *_WEST_HALF,
    *(each._replace(x=WIDTH - each.x, turns=-each.turns % 4) for each in _WEST_HALF),
    Fixture("tree", 30, 14),
    *(Fixture("vending", 0.45, y, turns=1) for y in (11.6, 13, 14.4)),
    *(Fixture("bistro", x, y) for x, y in ((4, 20), (4, 24), (4, 32), (8, 32), (56, 14))),
    Fixture("counter", 5, 36.6),
    Fixture("kitchen", 5, 39.6),
    Fixture("kitchen", 59.6, 22, turns=3),
    *(Fixture("trolley", 59.6, y, turns=3) for y in (16.8, 15.6)),
    *(Fixture("sofa", x, 39.5) for x in (52, 55)),
    Fixture("sofa", 59.5, 35, turns=3),
    Fixture("bistro", 54, 36),
)


def steps(x: float) -> list[Brush]:
    """A stair's steps, solid to the floor. The last of the first flight is the landing."""
    found, y = [], STAIR_FOOT
    for index in range(1, 2 * FLIGHT + 1):
        depth = TREAD + LANDING * (index == FLIGHT)
        found.append(block((x, y + depth / 2), STAIR_WIDTH, depth, 0.0, index * RISE))
        y += depth
    return found


def _box(area: Area, bottom: float, top: float, margin: float = 0.0) -> Brush:
    x0, y0, x1, y1 = area
    return Brush((x0 - margin, y0 - margin, bottom), (x1 + margin, y1 + margin, top))


def panes() -> list[Brush]:
    """The glazed front, less its doorways."""
    edges = (0.0, *(edge for door in DOORS for edge in door), WIDTH)
    lower = zip(edges[::2], edges[1::2], strict=True)
    return [
        *(_box((x0, -0.05, x1, 0.05), 0.0, DOOR_HEIGHT) for x0, x1 in lower),
        _box((0.0, -0.05, WIDTH, 0.05), DOOR_HEIGHT, ROOF),
    ]


def fabric() -> list[Brush]:
    """What is built and opaque, apart from the roof."""
    return [
        _box((-1.0, LAWN_EDGE - 1, WIDTH + 1, DEPTH + 1), -1.0, 0.0),
        _box((-1.0, 0.0, 0.0, DEPTH), 0.0, ROOF),
        _box((WIDTH, 0.0, WIDTH + 1, DEPTH), 0.0, ROOF),
        _box((-1.0, DEPTH, WIDTH + 1, DEPTH + 1), 0.0, ROOF),
        *(_box(deck, CEILING, GALLERY) for deck in DECKS),
        *(step for x in STAIRS for step in steps(x)),
    ]


def hedges(height: float = HEDGE_HEIGHT) -> list[Brush]:
    return [
        _box((-1.0, LAWN_EDGE, 0.0, 0.0), 0.0, height),
        _box((WIDTH, LAWN_EDGE, WIDTH + 1, 0.0), 0.0, height),
        _box((-1.0, LAWN_EDGE - 1, WIDTH + 1, LAWN_EDGE), 0.0, height),
    ]


def cores() -> list[Brush]:
    return [each.box(*KINDS[each.kind].core) for each in FIXTURES]


_ROOF = _box((0.0, 0.0, WIDTH, DEPTH), ROOF, ROOF + 0.5)


def stops_food() -> list[Brush]:
    """Food flies between the bars of a railing, and under a table."""
    return [*fabric(), _ROOF, *panes(), *hedges(), *cores()]


def stops_walkers() -> list[Brush]:
    banisters = [
        _box((side, step.low[1], side, step.high[1]), 0.0, step.high[2] + RAIL, 0.04)
        for x in STAIRS
        for step in steps(x)
        for side in (step.low[0], step.high[0])
    ]
    furniture = [
        each.box(width, depth, 0.0, height)
        for each in FIXTURES
        for width, depth, height in [KINDS[each.kind].footprint]
    ]
    rails = [_box(rail, GALLERY, GALLERY + RAIL, 0.04) for rail in RAILS]
    return [*fabric(), _ROOF, *panes(), *hedges(ROOF), *banisters, *rails, *furniture]
