"""The plan made solid: what stops a walker, what stops a look, and the ways through."""

import math
from collections.abc import Container, Iterator
from functools import cache
from itertools import combinations, pairwise

from assets.brush import Brush, block
from games.collision import World
from games.haunted_house import plan
from games.haunted_house.furnishing import PIECES, SIZES, SPOTS, WARDROBES, Piece
from games.haunted_house.plan import DOORS, FLIGHTS, RISER, ROOMS, SKIN, STAIRCASE, Door, Room
from games.navigation import NavGraph
from input.pose import Vec3, add, lerp

_CLEARANCE = 0.42  # m each side of a link
_LONGEST_LINK = 3.0  # m
_SPACING = 1.7  # m between the nodes of an open floor
_KNEE: Vec3 = (0.0, 0.0, 0.55)
_PANEL = 0.06  # m: the thickness of a wardrobe's sides


def _between(a: Vec3, b: Vec3) -> Brush:
    (x0, x1), (y0, y1), (z0, z1) = (sorted(pair) for pair in zip(a, b, strict=True))
    return Brush((x0, y0, z0), (x1, y1, z1))


def shell(room: Room, open_windows: bool = False) -> Iterator[Brush]:
    """Floor, ceiling and walls, with the doorways open."""
    name, x0, y0, x1, y1, floor, ceiling = room
    yield Brush((x0, y0, floor - SKIN), (x1, y1, floor))
    yield Brush((x0, y0, ceiling), (x1, y1, ceiling + SKIN))
    for side in range(4):
        holes = [hole for hole in plan.openings(room, side) if open_windows or not hole.window]
        for start, end, bottom, top in plan.around(room.span(side), (floor, ceiling), holes):
            yield _between(room.on_wall(side, start, bottom), room.on_wall(side, end, top, -SKIN))
    for flight in FLIGHTS:
        if flight.room == name:
            for step in range(flight.steps):
                y, z = flight.foot + step * flight.tread, flight.bottom + (step + 1) * RISER
                yield Brush((flight.x0, y, floor), (flight.x1, y + flight.tread, z))
            yield Brush((x0, flight.head, flight.top - 2 * SKIN), (x1, y1, flight.top))


def part_of(piece: Piece, corner: Vec3, opposite: Vec3) -> Brush:
    """A box, given in the piece's own axes."""
    (x0, y0, z0), (x1, y1, z1) = corner, opposite
    xs, ys, _ = zip(*(piece.place((x, y, 0)) for x in (x0, x1) for y in (y0, y1)), strict=True)
    cos, sin = math.cos(piece.yaw), math.sin(piece.yaw)
    faces = ((cos, sin, x1), (-cos, -sin, -x0), (-sin, cos, y1), (sin, -cos, -y0))
    x, y, z = piece.at
    cuts = tuple((nx, ny, 0.0, nx * x + ny * y + reach) for nx, ny, reach in faces)
    low, high = (min(xs), min(ys), z + z0), (max(xs), max(ys), z + z1)
    return Brush(low, high, cuts if abs(cos * sin) > 1e-6 else ())


def bulk(piece: Piece) -> list[Brush]:
    if piece.kind not in SIZES:
        return []
    x, y, z = piece.size[0] / 2, piece.size[1] / 2, piece.size[2]
    if piece.kind != "wardrobe":
        return [part_of(piece, (-x, -y, 0.0), (x, y, z))]
    sides = [part_of(piece, (at, -y, 0.0), (at + _PANEL, y, z)) for at in (-x, x - _PANEL)]
    return [*sides, part_of(piece, (-x, -y, z - 0.2), (x, y, z))]


def door_brush(door: Door) -> Brush:
    width, depth = (0.08, plan.DOOR_WIDTH) if door.yaw else (plan.DOOR_WIDTH, 0.08)
    return block(door.at, width, depth, door.at[2], door.at[2] + plan.DOOR_HEIGHT)


def _balustrades() -> list[Brush]:
    """Higher than they look, so that nobody jumps over."""
    hall, stairs, top = ROOMS["hall"], STAIRCASE, STAIRCASE.top + 2.0
    return [
        Brush((stairs.x0, stairs.foot, 0.0), (stairs.x0 + 0.14, stairs.head, top)),
        Brush((stairs.x1 - 0.14, stairs.foot, 0.0), (stairs.x1, stairs.head, top)),
        Brush((hall.x0, stairs.head, stairs.top), (stairs.x0 + 0.14, stairs.head + 0.14, top)),
        Brush((stairs.x1 - 0.14, stairs.head, stairs.top), (hall.x1, stairs.head + 0.14, top)),
    ]


@cache
def opaque() -> tuple[Brush, ...]:
    """All that hides one thing from another, but for the inner doors."""
    walls = (brush for room in ROOMS.values() for brush in shell(room))
    furniture = (brush for piece in PIECES for brush in bulk(piece))
    return (*walls, *furniture, door_brush(plan.FRONT_DOOR))


def solid(*doors: Brush) -> World:
    """What stops a walker."""
    return World((*opaque(), *_balustrades(), *doors))


class Ways:
    """The navigation graph, and routes between any two places. It never changes."""

    def __init__(self) -> None:
        self._world = solid()
        self.graph = graph = NavGraph()
        chains = [[door.beside(-0.9), door.at, door.beside(0.9)] for door in DOORS]
        chains += [[piece.front, piece.at] for piece in WARDROBES]
        for flight in FLIGHTS:
            x = (flight.x0 + flight.x1) / 2
            foot, head = (x, flight.foot - 0.25, flight.bottom), (x, flight.head - 0.25, flight.top)
            climb = [lerp(foot, head, step / 4) for step in range(5)]
            chains.append([add(foot, (0, -0.35, 0)), *climb, add(head, (0, 0.85, 0))])
        for chain in chains:
            for a, b in pairwise(chain):
                graph.join(a, b)
        points = [end for chain in chains for end in (chain[0], chain[-1])]
        points += [plan.START, *(spot.front for spot in SPOTS)]
        for point in self._open_floor():
            if all(math.dist(point, other) > 0.6 for other in points):
                points.append(point)
        half = (_CLEARANCE, _CLEARANCE, 0.45)
        for a, b in combinations(points, 2):
            if abs(a[2] - b[2]) < 0.01 and math.dist(a, b) < _LONGEST_LINK:
                ends = add(a, _KNEE), add(b, _KNEE)
                fits = all(self._world.fits(end, half) for end in ends)
                if fits and self._world.trace(*ends, half).brush is None:
                    graph.join(a, b)
        self._reached = self._connected()
        self.posts: dict[str, list[Vec3]] = {name: [] for name in ROOMS}  # places to visit
        for point in points:
            room = plan.room_at(point)
            if room and point in self._reached and all(point != each.at for each in WARDROBES):
                self.posts[room.name].append(point)

    def straight(self, start: Vec3, end: Vec3) -> bool:
        """Whether one can walk straight there."""
        hit = self._world.trace(add(start, _KNEE), add(end, _KNEE), (0.2, 0.2, 0.05))
        return hit.brush is None

    def nearest(self, point: Vec3) -> int:
        return self.graph.nearest(
            point, lambda other: other in self._reached and self.straight(point, other)
        )

    def route(self, start: Vec3, end: Vec3, shut: Container[int] = ()) -> list[Vec3]:
        """The points after `start`, up to `end`. Empty if every way is shut."""
        nodes = self.graph.route(self.nearest(start), self.nearest(end), shut)
        if not nodes:
            return []
        if nodes[-1] != end:
            nodes.append(end)
        return nodes[1:] if len(nodes) > 1 and self.straight(start, nodes[1]) else nodes

    def _open_floor(self) -> Iterator[Vec3]:
        """Places round the furniture and across each floor, where there is room to stand."""
        points = []
        for piece in (each for each in PIECES if each.kind in SIZES):
            x, y = piece.size[0] / 2 + 0.62, piece.size[1] / 2 + 0.62
            points += [piece.place((sx * x, sy * y, 0.0)) for sx in (-1, 1) for sy in (-1, 1)]
        gallery = ROOMS["hall"]._replace(y0=plan.GALLERY_EDGE, floor=plan.UPSTAIRS)
        for room in (*(each for each in ROOMS.values() if each.name != "steps"), gallery):
            columns, rows = (round((b - a) / _SPACING) for a, b in map(room.span, (0, 1)))
            xs = [room.x0 + (room.x1 - room.x0) * (i + 0.5) / columns for i in range(columns)]
            ys = [room.y0 + (room.y1 - room.y0) * (j + 0.5) / rows for j in range(rows)]
            points += [(x, y, room.floor) for x in xs for y in ys]
        for point in points:
            if plan.room_at(point) and self._world.fits(add(point, _KNEE), (0.5, 0.5, 0.45)):
                yield point

    def _connected(self) -> set[Vec3]:
        frontier = [self.graph.node(plan.START)]
        found = set(frontier)
        while frontier:
            new = self.graph.links[frontier.pop()].keys() - found
            found |= new
            frontier += new
        return {self.graph.points[node] for node in found}


ways = cache(Ways)
