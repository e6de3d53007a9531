"""What shows over the hedges: the beacon tower, and a different sight in each clearing."""

import itertools
import math

import numpy as np

from assets import shapes
from assets.colour import rgb
from assets.mesh import Mesh, join
from games.maze import masonry, planting
from games.maze.grounds import LANDMARK_RADIUS, TOWER_LEG, TOWER_LEG_OFFSET
from games.maze.masonry import BRASS, FLAME, IRON
from games.maze.materials import BARK, GRASS, LAVENDER, PLAIN, STONE, TILES, WALLING
from games.maze.planting import Piece, together

BEACON_HEIGHT = 12.3  # m
SAIL_HUB = (0.0, -1.25, 8.3)
GLOBE_HEIGHT = 8.9  # m

_DARK = rgb("#2c2630")


def _window(width: float, height: float, lit: bool) -> Mesh:
    """Round-headed, standing on the origin and facing -Y."""
    head = shapes.arc(width / 2, 0, math.pi, 6) + np.array([0, 0, height])
    pane = [(a * (1, 1, 0), a, b, b * (1, 1, 0)) for a, b in itertools.pairwise(head)]
    jamb = shapes.slab((0.13, 0.16, height), STONE).moved((width / 2 + 0.06, 0, 0))
    return join(
        [
            shapes.facets(pane, PLAIN)
            .tinted(FLAME * 0.85 if lit else _DARK, 0.7 * lit)
            .moved((0, -0.02, 0)),
            masonry.arch(width, 0.13, 0.16, STONE).moved((0, 0, height)),
            jamb.around(2),
            shapes.slab((width + 0.4, 0.26, 0.1), STONE).moved((0, 0, -0.1)),
        ]
    )


def _cornice(width: float, z: float, reach: float) -> Mesh:
    profile = [
        (-width / 2, z),
        (0, z),
        (reach, z + reach),
        (reach, z + reach + 0.14),
        (0, z + reach + 0.24),
    ]
    return shapes.moulded(width, width, profile, STONE)


def tower() -> Piece:
    """It stands on four arches, and the game is won beneath them."""
    width, span = 2 * TOWER_LEG_OFFSET + TOWER_LEG, 2 * TOWER_LEG_OFFSET - TOWER_LEG
    leg = join(
        [
            shapes.moulded(TOWER_LEG, TOWER_LEG, [(0.05, 0), (0.05, 0.45), (0, 0.55)], STONE),
            shapes.moulded(TOWER_LEG, TOWER_LEG, [(0, 0.55), (0, 4.3)], WALLING),
            _cornice(TOWER_LEG, 2.3, 0.06),
        ]
    )
    vault = join(
        [
            masonry.arch(span, 0, TOWER_LEG, WALLING, top=1.7),
            masonry.arch(span - 0.04, 0.22, TOWER_LEG + 0.08, STONE),
        ]
    )
    column = shapes.lathe([(0.2, 0), (0.13, 0.2), (0.11, 2.0), (0.2, 2.25)], 8, STONE)
    baluster = shapes.prism([(0.13, 0), (0.13, 0.7), (0.18, 0.76), (0, 1.15)], 4, STONE)
    roof = [(0, 13.6), (1.75, 13.6), (1.8, 13.7), (1.0, 14.6), (0.4, 16.0), (0.05, 17.5)]
    flame = [(0, -0.9), (0.5, -0.6), (0.62, -0.15), (0.4, 0.45), (0, 1.1)]
    parts = [
        leg.moved((TOWER_LEG_OFFSET, TOWER_LEG_OFFSET, 0)).around(4),
        vault.moved((0, TOWER_LEG_OFFSET, 2.6)).around(4),
        _cornice(width, 4.3, 0.2),
        shapes.moulded(2.8, 2.8, [(0, 4.7), (0, 10.4)], WALLING, 0.12),
        _cornice(2.8, 10.3, 0.5),
        _window(0.66, 1.7, lit=True).moved((0, -1.4, 6.3)).around(4),
        baluster.moved((1.65, 1.65, 10.95)).around(4),
        shapes.prism([(1.4, 11.0), (1.4, 11.4), (0, 11.4)], 8, STONE),
        column.moved((1.22, 0, 11.38)).around(8, math.pi / 8),
        shapes.prism(roof, 8, TILES),
        shapes.ball(0.22, PLAIN, 8).moved((0, 0, 17.6)).tinted(BRASS, 0.2),
        shapes.lathe(flame, 10, PLAIN).moved((0, 0, BEACON_HEIGHT)).tinted(FLAME, glow=1),
        masonry.rosette(1.0, 8).tinted(1.0, glow=0.2),
        masonry.lantern().moved((0, 0, 3.6), scale=2.0),
    ]
    drapes = [
        planting.ivy(1.5, 2.0 + side % 2)
        .moved((0.65 * (-1) ** side, -1.44, 10.3))
        .moved(yaw=side * math.pi / 2)
        for side in range(4)
    ]
    return Piece(join(parts), join(drapes))


def _planter(seed: int) -> Piece:
    r, chance = LANDMARK_RADIUS, np.random.default_rng(seed)
    rim = shapes.prism(
        [(r - 0.06, 0), (r - 0.06, 0.36), (r, 0.4), (r, 0.5), (r - 0.2, 0.5), (r - 0.2, 0.4)],
        8,
        STONE,
    )
    soil = shapes.prism([(r - 0.2, 0.42), (0, 0.5)], 8, GRASS)
    ways = np.arange(12) * math.tau / 12
    roots = np.c_[np.cos(ways) * 0.82, np.sin(ways) * 0.82, np.full(12, 0.42)]
    flowers = planting.standing(roots, chance.uniform(0.45, 0.65, 12), LAVENDER + seed % 3, chance)
    return Piece(join([rim, soil]), flowers)


def _plinth() -> Mesh:
    r = LANDMARK_RADIUS
    steps = shapes.prism([(r, 0), (r, 0.22), (r - 0.2, 0.24), (r - 0.2, 0.46), (0, 0.48)], 8, STONE)
    die = shapes.moulded(1.2, 1.2, [(0.08, 0.46), (0.08, 0.66), (0, 0.74), (0, 1.9)], WALLING, 0.04)
    return join([steps, die, _cornice(1.2, 1.9, 0.12)])


def _obelisk() -> Piece:
    shaft = shapes.moulded(0.98, 0.98, [(0, 2.2), (-0.21, 11)], STONE, 0.03).tinted(
        (1.05, 0.92, 0.88)
    )
    tip = shapes.prism([(0.29, 11), (0, 11.9)], 4, PLAIN).tinted(BRASS, 0.25)
    return Piece(join([_plinth(), shaft, tip]))


def _armillary() -> Piece:
    shaft = [
        (0.52, 2.2),
        (0.52, 2.35),
        (0.4, 2.5),
        (0.32, 6.8),
        (0.4, 6.9),
        (0.34, 7.0),
        (0.5, 7.2),
    ]
    column = shapes.prism(shaft, 12, STONE)
    return Piece(join([_plinth(), column, _cornice(0.95, 7.2, 0.08)]))


def globe() -> Mesh:
    """The brass rings that turn on top of the column."""
    ring = shapes.tube(shapes.arc(1.25, steps=20), 0.055, PLAIN)
    rings = [ring, ring.moved(yaw=math.pi / 2), ring.tipped(math.pi / 2 - 0.4)]
    axis = shapes.tube([(0, 0, -1.4), (0, 0, 1.9)], (0.05, 0.02), PLAIN)
    return join([*rings, axis, shapes.ball(0.36, PLAIN)]).tinted(BRASS, 0.15)


def _windmill() -> Piece:
    r = LANDMARK_RADIUS
    foot = shapes.prism([(r, 0), (r, 0.5), (r - 0.06, 0.58)], 8, STONE)
    body = shapes.prism([(r - 0.06, 0.58), (0.85, 7.6)], 8, WALLING).tinted((1.15, 1.17, 1.25))
    cap = shapes.prism([(0, 7.6), (1.1, 7.6), (1.05, 8.3), (0.7, 9.1), (0, 9.8)], 8, TILES)
    door = _window(0.62, 1.3, lit=False).tipped(-0.04).moved((0, 0.04 - r, 0.62))
    windows = _window(0.34, 0.5, lit=True).tipped(-0.04).moved((0, -0.98, 4.7)).around(4)
    return Piece(join([foot, body, cap, door, windows]))


def sails() -> Mesh:
    """They turn about Y."""
    spar = shapes.slab((0.12, 0.1, 4.1), BARK)
    cloth = (
        shapes.slab((0.8, 0.02, 3.0), PLAIN, 0.005).moved((0.45, 0.03, 1.0)).tinted(rgb("#b8503c"))
    )
    laths = [
        shapes.slab((0.95, 0.05, 0.05), BARK, 0.01).moved((0.42, 0, z))
        for z in np.linspace(1, 4, 6)
    ]
    sail = join([spar, cloth, *laths])
    hub = shapes.tube([(0, -0.2, 0), (0, -0.15, 0), (0, 0.5, 0)], (0, 0.2, 0.2), PLAIN, 8).tinted(
        IRON
    )
    return join([hub, *(sail.tipped(roll=quarter * math.pi / 2) for quarter in range(4))])


def _cypresses() -> Piece:
    spots = ((0.4, 0.1, 11.5), (-0.35, 0.35, 9.0), (-0.15, -0.42, 7.4))
    trees = [
        planting.cypress(index, height).moved((x, y, 0.4))
        for index, (x, y, height) in enumerate(spots)
    ]
    return together(_planter(2), *trees)


def landmark(name: str) -> Piece:
    return {
        "oak": lambda: together(_planter(0), planting.tree(3, 11.0, 4.0, clumps=11)),
        "blossom": lambda: together(_planter(1), planting.tree(8, 8.2, 3.2, blossom=True)),
        "cypresses": _cypresses,
        "obelisk": _obelisk,
        "armillary": _armillary,
        "windmill": _windmill,
    }[name]()
