"""A layout in metres: where things stand, what is solid, and the ways through."""

from collections import defaultdict
from itertools import combinations

from assets.brush import Brush, block, column
from games.maze.layout import Cell, Edge, Layout, clearing_cells
from games.navigation import NavGraph
from input.pose import Vec3

CELL = 4.0  # m
WALL = 1.0  # m thick, which leaves corridors wide enough to walk in a headset
POST = 1.16  # m
HEDGE_HEIGHT = 2.45  # m
GATE_THICKNESS = 0.16  # m
LANDMARK_RADIUS = 1.2  # m
TOWER_LEG_OFFSET, TOWER_LEG = 1.3, 0.62  # m
_SOLID_HEIGHT = 8.0  # m, well above any jump


def centre_of(cell: Cell) -> Vec3:
    return ((cell[0] + 0.5) * CELL, (cell[1] + 0.5) * CELL, 0.0)


def corner_of(cell: Cell) -> Vec3:
    return (cell[0] * CELL, cell[1] * CELL, 0.0)


def middle_of(edge: Edge) -> Vec3:
    (ax, ay), (bx, by) = edge
    return ((ax + bx + 1) * CELL / 2, (ay + by + 1) * CELL / 2, 0.0)


def cell_at(point: Vec3) -> Cell:
    return (int(point[0] // CELL), int(point[1] // CELL))


def runs_east(edge: Edge) -> bool:
    """Whether a wall on this edge would lie along X."""
    return edge[0][0] == edge[1][0]


def ends_of(edge: Edge) -> tuple[Cell, Cell]:
    """The corners that a wall on this edge would join."""
    x, y = edge[1]
    return ((x, y), (x + 1, y) if runs_east(edge) else (x, y + 1))


def posts(layout: Layout) -> dict[Cell, int]:
    """The corners where a wall ends, turns or forks, or a gate hangs, and how many walls meet."""
    meeting: dict[Cell, list[bool]] = defaultdict(list)
    for wall in layout.walls():
        for corner in ends_of(wall):
            meeting[corner].append(runs_east(wall))
    hinges = {corner for gate in layout.gates for corner in ends_of(gate)}
    joints = {corner for corner, ways in meeting.items() if len(ways) != 2 or ways[0] != ways[1]}
    return {corner: len(meeting[corner]) for corner in sorted(hinges | joints)}


def barrier(edge: Edge, thickness: float) -> Brush:
    width, depth = (CELL, thickness) if runs_east(edge) else (thickness, CELL)
    return block(middle_of(edge), width, depth, 0.0, _SOLID_HEIGHT)


def brushes(layout: Layout) -> list[Brush]:
    """All that is solid but the gates."""
    span = layout.size * CELL
    x, y, _ = corner_of(layout.goal)
    legs = [
        (x + sx * TOWER_LEG_OFFSET, y + sy * TOWER_LEG_OFFSET) for sx in (-1, 1) for sy in (-1, 1)
    ]
    return [
        Brush((-CELL, -CELL, -1.0), (span + CELL, span + CELL, 0.0)),
        *(barrier(wall, WALL) for wall in layout.walls()),
        *(block(corner_of(corner), POST, POST, 0.0, _SOLID_HEIGHT) for corner in posts(layout)),
        *(column(corner_of(at), LANDMARK_RADIUS, 0.0, _SOLID_HEIGHT) for _, at in layout.landmarks),
        *(block(leg, TOWER_LEG, TOWER_LEG, 0.0, _SOLID_HEIGHT) for leg in legs),
    ]


def navigation(layout: Layout) -> NavGraph:
    """Nodes at the centre of each cell and in each opening, with corners cut between openings."""
    graph = NavGraph()
    openings: dict[Cell, list[Vec3]] = defaultdict(list)
    cleared = {cell for corner in layout.clearings for cell in clearing_cells(corner)}
    for passage in layout.passages:
        for cell in passage:
            graph.join(centre_of(cell), middle_of(passage))
            openings[cell].append(middle_of(passage))
    for cell, points in openings.items():
        if cell not in cleared:
            for a, b in combinations(points, 2):
                graph.join(a, b)
    x, y, _ = goal = corner_of(layout.goal)
    for dx, dy in ((1, 0), (0, 1), (-1, 0), (0, -1)):  # in under the tower's arches
        graph.join(goal, (x + dx * CELL / 2, y + dy * CELL / 2, 0.0))
    return graph
