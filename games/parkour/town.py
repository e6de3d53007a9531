"""Builds a toy town round a course, and bakes its light."""

import math
from collections import defaultdict
from collections.abc import Iterator
from itertools import cycle, pairwise, product

import numpy as np

from assets import mesh, shapes
from assets.cache import Arrays
from assets.colour import Floats
from assets.mesh import Mesh, join
from assets.sunlight import light_plan
from games.parkour import buildings, obstacles, street, theatre, toys
from games.parkour.course import BLOCK, HALF, STOREY, WAYS, Block, Course, Square, step
from games.parkour.materials import BRICKS, FELT, SUN, WALLS
from games.parkour.street import laid
from games.parkour.theatre import Mat
from input.pose import bearing, sub, turned

MARGIN = 2  # blocks of town beyond the course
CHUNK, GROUND_CHUNK = 3, 6  # blocks a side that are drawn together
CANAL_BLOCKS = 2  # to each side of the street
_TOYS = (toys.bricks, toys.spinning_top, toys.beach_ball)


def mat_of(course: Course) -> Mat:
    columns, rows = zip(*course.numbers, strict=True)
    reach = MARGIN * BLOCK + HALF
    return Mat(
        min(columns) * BLOCK - reach, max(columns) * BLOCK + reach, -HALF, max(rows) * BLOCK + reach
    )


def plan_bounds(course: Course) -> tuple[float, float]:
    mat = mat_of(course)
    return (min(mat.west, theatre.FRONT) - 4, max(mat.east, mat.north) + 4)


class Lots:
    """The squares beside the streets: how high each lies, which way it faces, what stands there."""

    def __init__(self, course: Course) -> None:
        self.course, mat = course, mat_of(course)
        self.paved = {block.square: block for block in course.paved}
        columns = range(round((mat.west + HALF) / BLOCK), round((mat.east + HALF) / BLOCK))
        rows = range(round((mat.north + HALF) / BLOCK))
        free = [square for square in product(columns, rows) if square not in self.paved]
        self.lots = {square: self._lot(square) for square in free}
        self.canals: dict[Block, list[int]] = {}  # each with the blocks to its right that it wets
        for block in course.blocks:
            if block.kind in obstacles.HALF_CANAL:
                self.canals[block] = [0, *self._flood(block, -1), *self._flood(block, 1)]
        self.landmarks: dict[Square, str] = {}
        names = cycle(buildings.LANDMARKS)
        for block in course.blocks:  # Each closes the view down a street.
            lot = self.lots.get(step(block.square, block.way))
            if lot and lot.kind == "." and block.way != block.onward:
                self.lots[lot.square] = lot._replace(way=(-block.way[0], -block.way[1]))
                self.landmarks[lot.square] = next(names)

    def beside_street(self, square: Square) -> bool:
        return any(step(square, way) in self.course.numbers for way in WAYS.values())

    def height(self, square: Square, x: float, y: float) -> float:
        block = self.paved.get(square) or self.lots.get(square)
        return block.at(0, block.ahead_of((x, y, 0)))[2] if block else 0.0

    def _lot(self, square: Square) -> Block:
        """No higher than the streets next to it, and stepping down from them."""
        nearness = {at: max(abs(at[0] - square[0]), abs(at[1] - square[1])) for at in self.paved}
        least = min(nearness.values())
        near = (self.paved[at] for at, blocks in nearness.items() if blocks == least)
        level = min(block.level + min(block.rise, 0) for block in near) - STOREY * (least - 1)
        ways = (way for way in WAYS.values() if step(square, way) in self.course.numbers)
        way = next(ways, WAYS["S"])
        return Block(".", square, way, way, max(level, 0.0), 0)

    def _flood(self, block: Block, side: int) -> Iterator[int]:
        for blocks in range(side, side * (CANAL_BLOCKS + 1), side):
            square = step(block.square, (block.way[1], -block.way[0]), blocks)
            if square not in self.lots:
                return
            self.lots[square] = block._replace(square=square)
            yield blocks


class _Builder:
    """Sorts meshes by chunk and by how they are drawn: `ground`, `arrows`, `near` and `far`."""

    def __init__(self, course: Course) -> None:
        self.course, self.lots = course, Lots(course)
        self.chance = np.random.default_rng(len(course.blocks))
        self.parts: dict[str, list[Mesh]] = defaultdict(list)
        self.casters: list[Mesh] = []  # of shadows, solid down to the ground
        self.overhead: list[Mesh] = []  # open underneath
        self.terrain: list[Mesh] = []
        self._fences = [street.fence(high_up) for high_up in (False, True)]
        self._trees = [toys.tree(self.chance) for _ in range(12)]

    def add(self, kind: str, block: Block, model: Mesh) -> Mesh:
        placed = laid(model, block)
        self.parts[_chunk(kind, block.square)].append(placed)
        return placed

    def stand(self, block: Block, near: Mesh, far: Mesh | None = None) -> Mesh:
        """Returns what casts its shadow. With no model for `far`, it looks the same from there."""
        self.add("far", block, far or near)
        return self.add("near", block, near)

    def streets(self) -> None:
        course = self.course
        for number, block in enumerate(course.blocks):
            paving = self.add("ground", block, street.paving(block))
            if block.level + block.rise / 2 > 0:
                self.terrain.append(paving)
            for model in street.furniture(block, sum(at < number for at in course.banners)):
                if block.kind in "wgt":
                    self.add("ground", block, model)
                elif block.kind in "Ba":
                    self.overhead.append(self.stand(block, model))
                else:
                    self.casters.append(self.add("near", block, model))
            if block.kind in ".co" and block.way == block.onward and number % 2:
                self.overhead.append(self.add("near", block, street.bunting()))
            elif block.way == block.onward and block.kind not in "wgmhBa":
                lamp = toys.lamp().moved((3.85 * (-1) ** number, 3.2, 0))
                self.overhead.append(self.add("near", block, lamp))
            self._arrows(number)
        for block, _, _ in course.shortcuts:
            self.add("ground", block, street.lane())
            self.stand(block, street.shortcut(block.kind))
        for block in course.paved:
            self._fence(block)
        for block, wet in self.lots.canals.items():
            ends = (min(wet) * BLOCK - HALF, max(wet) * BLOCK + HALF)
            self.add("ground", block, street.canal(obstacles.HALF_CANAL[block.kind], *ends))

    def _fence(self, block: Block) -> None:
        high_up = block.level + block.rise / 2 > 0
        for way in self.course.fenced(block):
            turn = obstacles.facing_side(block, way).yaw - block.yaw
            fence = self.stand(block, *(each.moved(yaw=turn) for each in self._fences[high_up]))
            if high_up:
                self.casters.append(fence)

    def _arrows(self, number: int) -> None:
        """One where each block begins, pointing along the way that anyone can walk."""
        block = self.course.blocks[number]
        marks = obstacles.line(block, False)
        points = [turned(sub(mark.point, block.at(0, 0)), -block.yaw) for mark in marks]
        if block.way != block.onward:
            yaw = bearing(sub(points[-1], points[0]))[0]
            self.add("arrows", block, street.arrow().moved(points[1], yaw))
        elif block.kind not in "wB":
            self.add("arrows", block, street.arrow().moved((points[0][0], -3.0, 0)))

    def grounds(self) -> None:
        lots = self.lots
        for square, lot in lots.lots.items():
            if half := obstacles.HALF_CANAL.get(lot.kind):
                self.add("ground", lot, shapes.floor(-HALF, half, HALF, HALF, FELT).around(2))
                duck = toys.duck().moved((0, 0, obstacles.WATER_LEVEL), self.chance.uniform(0, 6))
                self.add("near", lot, duck)
                continue
            lawn = shapes.floor(-HALF, -HALF, HALF, HALF, FELT)
            placed = self.add("ground", lot, lawn)
            if lot.level:
                self.terrain.append(placed)
            if name := lots.landmarks.get(square):
                casts = self.overhead if name == "wheel" else self.casters
                casts.append(self.stand(lot, buildings.LANDMARKS[name]()))
            else:
                self._furnish(lot, lots.beside_street(square))
        for square in (*lots.paved, *lots.lots):
            self._retain(square)

    def _furnish(self, lot: Block, on_street: bool) -> None:
        chance, roll = self.chance, self.chance.random() * (1.0 if on_street else 2.6)
        houses: list[tuple[float, float]] = []  # where along the street, and how wide
        trees: list[tuple[float, float]] = []
        if roll < 0.5:
            houses = [(-1.95, 3.4), (1.95, 3.4)]
        elif roll < 0.72:
            houses, trees = [(-1.2, 4.8)], [(2.8, 1.8)]
        elif roll < 0.86:
            self.casters.append(self.stand(lot, _TOYS[chance.integers(len(_TOYS))](chance)))
            trees = [(-2.9, -2.6)]
        else:
            trees = [
                (x + chance.normal(0, 0.4), y) for x, y in ((-2, 1.8), (2.1, 0.8), (-0.3, -2.2))
            ]
            trees = trees[: 3 if on_street else chance.integers(1, 3)]
        for x, width in houses:
            body, trims, outline = (
                each.moved((x, 0, 0)) for each in buildings.house(chance, width)
            )
            self.casters.append(self.stand(lot, body, outline))
            if on_street:
                self.add("near", lot, trims)
        for x, y in trees:
            models = (
                each.moved((x, y, 0)) for each in self._trees[chance.integers(len(self._trees))]
            )
            (self.casters if lot.level else self.overhead).append(self.stand(lot, *models))
        for x in chance.uniform(-3.5, 3.5, int(on_street)).tolist():
            self.add("near", lot, toys.bush(chance).moved((x, 3.2, 0)))

    def _retain(self, square: Square) -> None:
        """Walls where a square stands higher than the next."""
        x, y = square[0] * BLOCK, square[1] * BLOCK
        ring = [
            (x + dx * HALF, y + dy * HALF)
            for dx, dy in ((-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1))
        ]
        for (a, b), way in zip(pairwise(ring), "SENW", strict=True):
            tops = [self.lots.height(square, *at) for at in (a, b)]
            feet = [self.lots.height(step(square, WAYS[way]), *at) for at in (a, b)]
            if max(top - foot for top, foot in zip(tops, feet, strict=True)) > 0.01:
                low = min(*feet, *tops)
                wall = shapes.facets([(*a, low), (*b, low), (*b, tops[1]), (*a, tops[0])], BRICKS)
                self.parts[_chunk("ground", square)].append(wall.tinted(WALLS[4]))


def _chunk(kind: str, square: Square) -> str:
    width = GROUND_CHUNK if kind == "ground" else CHUNK
    return f"{kind} {square[0] // width} {square[1] // width}"


def _facing(model: Mesh, eyes: Floats) -> Mesh:
    """Without the triangles that have their backs to all of these places."""
    a, b, c = (model.positions[model.triangles[:, corner]] for corner in range(3))
    normals = np.cross(b - a, c - a)
    return model.part((normals @ eyes.T).max(axis=1) > (normals * a).sum(axis=1))


def bake_town(course: Course) -> Arrays:
    built, mat = _Builder(course), mat_of(course)
    built.streets()
    built.grounds()
    built.parts["ground boards"].append(theatre.boards(mat))
    corners = np.array([*product(mat[:2], (theatre.FRONT + 4, mat.north), (0.0, 20.0))])
    spots = theatre.footlight_spots(mat)
    for x, y, _ in spots:
        light = _facing(theatre.footlight().moved((x, y, 0)), corners)
        built.parts[f"theatre footlights {x // (CHUNK * BLOCK * 2)}"].append(light)
    for piece in theatre.surroundings(mat):
        middle = piece.positions.mean(axis=0)
        eighth = round(math.atan2(middle[1] - mat.north / 2, middle[0] - mat.middle) / math.pi * 4)
        built.parts[f"theatre {eighth}"].append(_facing(piece, corners))

    bounds, casters, overhead = plan_bounds(course), join(built.casters), join(built.overhead)
    lamps = [(x, y + 0.8, 5.0) for x, y, _ in spots]
    plan = light_plan(bounds, SUN, casters, overhead, lamps)
    # The hill casts a shadow, but must not darken its own slopes as a wall darkens its foot.
    hill = light_plan(bounds, SUN, join(built.terrain), join(()), ())
    plan[..., 0] = np.maximum(plan[..., 0], hill[..., 0])
    plan[..., 1] = 255 - (255 - plan[..., 1]) * 0.75
    meshes = {name: join(parts) for name, parts in built.parts.items()}
    moving = {"coin": toys.coin(), "windmill": buildings.sails(), "wheel": buildings.wheel()}
    return {"plan": plan, **mesh.pack(meshes, "town"), **mesh.pack(moving, "moving")}
