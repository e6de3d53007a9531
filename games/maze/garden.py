"""Plants and builds a layout, and bakes its light. It runs on the worker thread."""

import itertools
import math
import random
from functools import cache

import numpy as np

from assets import mesh, noise, shapes
from assets.cache import Arrays
from assets.colour import mix
from assets.mesh import Mesh, join
from assets.sunlight import light_plan
from games.maze import grounds, landmarks, masonry, materials, planting
from games.maze.grounds import CELL, HEDGE_HEIGHT, WALL
from games.maze.layout import Cell, Edge, Layout, clearing_cells, edge
from games.maze.planting import Piece, together

SKYLINE_PLOT = 3 * CELL  # m a side of the squares in which the skyline is drawn and culled
PATH = 1.0  # m from the middle of a path to its edge
MARGIN = 5.0  # m of lawn round the maze that the light plan covers
_TO_WALL = (CELL - WALL) / 2 + 0.14  # m from a cell's middle; ground further under is never seen
_VARIANTS = 6
_LAWN = 260.0  # m


def plan_bounds(layout: Layout) -> tuple[float, float]:
    return (-MARGIN, layout.size * CELL + MARGIN)


def gate_yaw(gate: Edge) -> float:
    return 0.0 if grounds.runs_east(gate) else math.pi / 2


class _Garden:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.chance = random.Random(repr(layout))
        self.pieces: list[Piece] = []
        self.walls: list[Mesh] = []  # what shadows the ground all the way down
        self.sights: list[Piece] = []  # what is open underneath, or seen from afar
        self.make = cache(lambda maker, *arguments: maker(*arguments))

    def put(
        self, piece: Piece, at: tuple[float, ...], yaw: float = 0.0, wall: bool = False
    ) -> None:
        placed = piece.moved(at, yaw)
        self.pieces.append(placed)
        if wall:
            self.walls.append(placed.body)

    def variant(self) -> int:
        return self.chance.randrange(_VARIANTS)

    def raise_walls(self) -> None:
        layout, chance = self.layout, self.chance
        built = {*clearing_cells(layout.goal), *(cell for gate in layout.gates for cell in gate)}
        ruins = noise.tile(64, chance.randrange(1 << 30), 2, 5)
        piers = {corner for gate in layout.gates for corner in grounds.ends_of(gate)}
        for wall in layout.walls():
            at, yaw = grounds.middle_of(wall), gate_yaw(wall) + math.pi * chance.randrange(2)
            stone = not built.isdisjoint(wall) or ruins[wall[1][0] % 64, wall[1][1] % 64] > 1.0
            if stone:
                piers.update(grounds.ends_of(wall))
            maker = masonry.wall if stone else planting.hedge
            self.put(self.make(maker, self.variant()), at, yaw, wall=True)
            for side in (0, math.pi):
                bloom = materials.LAVENDER + int(at[0] // 9 + at[1] // 11) % 3
                strip = self.make(planting.border, self.variant(), CELL - 1.2, bloom)
                self.put(Piece(join(()), strip.moved((0, -WALL / 2, 0))), at, yaw + side)
        posts = grounds.posts(layout)
        for corner in sorted(piers.union(posts)):
            stone = corner in piers or (posts[corner] == 1 and chance.random() < 0.6)
            maker = masonry.pier if stone else planting.topiary
            self.put(self.make(maker, self.variant()), grounds.corner_of(corner), wall=True)

    def lay_ground(self) -> None:
        layout, passages = self.layout, set(self.layout.passages)
        for cell in np.ndindex(layout.size, layout.size):
            x, y = cell = (cell[0], cell[1])
            paved = {(0, 0)}
            paved.update(w for w in _WAYS if edge(cell, (x + w[0], y + w[1])) in passages)
            if cell in clearing_cells(layout.goal):
                paved.add((1 if x < layout.goal[0] else -1, 1 if y < layout.goal[1] else -1))
            at = grounds.centre_of(cell)
            self.pieces.append(Piece(_ground(at, paved)))
        for cell in (layout.start, *layout.keys):
            self.put(
                Piece(masonry.rosette(0.8, 8 if cell == layout.start else 4)),
                grounds.centre_of(cell),
            )

    def add_sights(self) -> None:
        layout = self.layout
        self.sights.append(landmarks.tower().moved(grounds.corner_of(layout.goal)))
        for name, corner in layout.landmarks:
            self.sights.append(self.make(landmarks.landmark, name).moved(grounds.corner_of(corner)))
        for index, gate in enumerate(layout.gates):
            self.sights.append(
                Piece(masonry.gateway(index)).moved(grounds.middle_of(gate), gate_yaw(gate))
            )

    def woods(self) -> list[Piece]:
        """Trees beyond the outer hedge, half a side at a time. They leave the sun a way in."""
        span, chance = self.layout.size * CELL, self.chance
        sides = []
        for side in range(4):
            trees = []
            for along in np.arange(-span / 2 - 8, span / 2 + 8, 5 + span / 8):
                slim = chance.random() < 0.45
                seed = self.variant() % 3
                tree = (
                    self.make(planting.cypress, seed, 12.0) if slim else self.make(_far_tree, seed)
                )
                out = span / 2 + chance.uniform(6, 14) + (8 if side == 0 else 0)
                at = (float(along) + chance.uniform(-2, 2), out, 0.0)
                trees.append(tree.moved(at, chance.uniform(0, math.tau), chance.uniform(0.8, 1.2)))
            for half in (trees[: len(trees) // 2], trees[len(trees) // 2 :]):
                sides.append(together(*half).moved((span / 2, span / 2, 0), side * math.pi / 2))
        return sides

    def lamps(self) -> list[tuple[float, float, float]]:
        layout = self.layout
        gates = [(*grounds.middle_of(gate)[:2], 2.6) for gate in layout.gates]
        keys = [(*grounds.centre_of(cell)[:2], 1.6) for cell in layout.keys]
        return [(*grounds.corner_of(layout.goal)[:2], 3.6), *gates, *keys]


_WAYS = ((1, 0), (0, 1), (-1, 0), (0, -1))


def _far_tree(seed: int) -> Piece:
    return planting.tree(seed, 10.0, 4.2, clumps=4)


def _ground(at: tuple[float, ...], paved: set[Cell]) -> Mesh:
    """A cell as nine patches of paving or grass, with a kerb wherever the two meet."""
    east, north, west, south = (CELL / 2 if way in paved else _TO_WALL for way in _WAYS)
    xs, ys = (
        at[0] + np.array((-west, -PATH, PATH, east)),
        at[1] + np.array((-south, -PATH, PATH, north)),
    )
    stone, grass, kerbs = [], [], []
    for i, j in np.ndindex(3, 3):
        x0, x1, y0, y1 = xs[i], xs[i + 1], ys[j], ys[j + 1]
        corners = [(x0, y0, 0.0), (x1, y0, 0.0), (x1, y1, 0.0), (x0, y1, 0.0)]
        if (i - 1, j - 1) in paved:
            stone.append(corners)
            continue
        grass.append(corners)
        for index, (dx, dy) in enumerate(_WAYS):
            if (i - 1 + dx, j - 1 + dy) in paved:
                a, b = np.array(corners[(index + 1) % 4]), np.array(corners[(index + 2) % 4])
                section = np.array([(0.03, 0.0), (0.0, 0.05), (-0.09, 0.05), (-0.11, 0.0)])
                rail = np.c_[section[:, :1] * (dx, dy), section[:, 1]]
                kerbs += [(a + p, b + p, b + q, a + q) for p, q in itertools.pairwise(rail)]
    return join(
        [
            shapes.facets(kerbs, materials.STONE).tinted(0.86),
            shapes.facets(stone, materials.PAVING),
            shapes.facets(grass, materials.GRASS),
        ]
    )


def _lawn(span: float) -> Mesh:
    """In patches that grow outward, since haze is worked out at their corners."""
    out = np.array([MARGIN, 20, 45, 90, _LAWN])
    stops = [*-out[::-1], 0, span / 2, span, *(span + out)]
    spans = list(itertools.pairwise(stops))
    return join(
        shapes.floor(x0, y0, x1, y1, materials.GRASS)
        for x0, x1 in spans
        for y0, y1 in spans
        if not (x0 >= 0 and x1 <= span and y0 >= 0 and y1 <= span)
    )


def _mottled(piece: Mesh) -> Mesh:
    """Warmer here and cooler there, so that no texture is seen to repeat."""
    x, y, z = piece.positions.T
    patches = noise.sample(_PATCHES, x * 1.5 + z, y * 1.5 + z)
    return piece.tinted(
        mix((0.9, 0.95, 0.97), (1.1, 1.05, 0.98), np.clip(0.5 + 0.3 * patches, 0, 1))
    )


_PATCHES = noise.tile(64, 1, 3, 16)


def bake_garden(layout: Layout) -> Arrays:
    """Meshes are named `body`, `leaves` or `frills`, and then for where they are.

    `plot X Y` is what stands in a cell up to the top of the hedges, which hide it from most places.
    `skyline X Y` is what pokes out above them, and a `sight` is tall enough to be seen from afar.
    """
    garden = _Garden(layout)
    garden.lay_ground()
    garden.raise_walls()
    garden.add_sights()
    meshes = {"body lawn": _mottled(_lawn(layout.size * CELL))}
    for index, piece in enumerate(garden.sights + garden.woods()):
        showing = [part.reaching(HEDGE_HEIGHT) for part in piece]
        garden.pieces.append(
            Piece(*(part.part(~high) for part, high in zip(piece, showing, strict=True)))
        )
        for kind, whole, high in zip(Piece._fields, piece, showing, strict=True):
            if high.any():
                meshes[f"{kind} sight {index}"] = _mottled(whole.part(high))
    # Posts before walls and the ground last, so that few pixels are shaded only to be covered.
    for kind, whole in together(*reversed(garden.pieces))._asdict().items():
        whole = _mottled(whole)
        tall = whole.reaching(HEDGE_HEIGHT + (0.14 if kind == "body" else 0.4))
        for group, part, width in (("plot", ~tall, CELL), ("skyline", tall, SKYLINE_PLOT)):
            for (x, y), patch in whole.part(part).tiled(
                width, overlap=group == "plot" and kind == "body"
            ):
                meshes[f"{kind} {group} {x} {y}"] = patch
    overhead = join(piece.body for piece in garden.sights)
    plan = light_plan(
        plan_bounds(layout), materials.SUN, join(garden.walls), overhead, garden.lamps()
    )
    return {**mesh.pack(meshes, "garden"), "plan": plan}


def bake_props() -> Arrays:
    """What moves, and so is the same in every maze."""
    meshes = {
        "apple": masonry.apple(),
        "windmill": landmarks.sails(),
        "armillary": landmarks.globe(),
    }
    for index in range(len(masonry.KEY_COLOURS)):
        meshes[f"key{index}"], meshes[f"gate{index}"] = masonry.key(index), masonry.gate_leaf(index)
    return mesh.pack(meshes, "props")
