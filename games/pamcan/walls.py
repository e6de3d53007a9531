"""Builds a maze's walls: a moulding swept round every block, with rounded corners."""

import math
import random
from collections.abc import Iterator

import numpy as np

from assets import shapes
from assets.colour import Floats
from assets.mesh import LAYER, UV, Material, Mesh, build, join
from games.pamcan import murals
from games.pamcan.board import PITCH, WALL_HEIGHT, WAYS, Board, Tile, span_of
from games.pamcan.murals import FOOT_LINE, LID, TOP_LINE, TUBE

CORNER = 0.45  # m of radius
_CORNER_STEPS = 4
_LID_INSET = 0.28  # m, which keeps a lid's square corners under the moulding
_PICTURE = -1

# From the floor up: how far the wall stands out, the height, and the layer from there to the next.
_Moulding = tuple[tuple[float, float, int], ...]
_MOULDING: _Moulding = (
    (0.03, 0.0, murals.PLAIN),
    (0.03, FOOT_LINE - 0.026, TUBE),
    (0.0, FOOT_LINE + 0.026, _PICTURE),
    (-0.06, 0.34, _PICTURE),
    (-0.06, 1.25, _PICTURE),
    (-0.06, 2.1, murals.PLAIN),
    (0.03, TOP_LINE - 0.03, TUBE),
    (0.03, TOP_LINE + 0.026, TUBE),
    (-0.01, TOP_LINE + 0.035, murals.PLAIN),
    (-0.08, WALL_HEIGHT, LID),
    (-CORNER, WALL_HEIGHT, LID),
)
_FLAT: _Moulding = ((0.03, 0.0, _PICTURE), (0.03, WALL_HEIGHT, _PICTURE))

# Points along a wall's foot, its normals there, places across the picture, and the picture.
_Run = tuple[Floats, Floats, Floats, int]


def _runs(board: Board, tile: Tile, way: Tile, chance: random.Random) -> Iterator[_Run]:
    """The wall on one side of an open tile, left to right, and the corner at its right end."""
    (x, y), (dx, dy) = tile, way
    (west, east), (south, north) = span_of(x), span_of(y)
    half = np.array([east - west, north - south]) / 2
    into, right = np.array(way, float), np.array((dy, -dx), float)
    middle, reach = np.array(tile) * PITCH + into * half, abs(half @ right)

    def bend(side: int) -> int:
        """1 where the wall turns toward the tile, -1 where it turns away, or else 0."""
        if board.at(x + dy * side, y - dx * side) == "#":
            return 1
        return 0 if board.at(x + dy * side + dx, y - dx * side + dy) == "#" else -1

    ends = np.array([-reach + CORNER * abs(bend(-1)), reach - CORNER * abs(bend(1))])
    if reach < 1:
        layer = murals.BEND if bend(-1) or bend(1) else murals.PILASTER
    elif board.at(x, y) == "T":
        layer = murals.TUNNEL
    else:
        layer = murals.FIRST_PANEL + chance.choice(murals.PANEL_CHOICES)
    yield middle + ends[:, None] * right, np.tile(-into, (2, 1)), 0.5 + ends / murals.WIDE, layer
    if turn := bend(1):
        angles = np.linspace(0, math.pi / 2, _CORNER_STEPS + 1)[:, None]
        normals = -into * np.cos(angles) - turn * right * np.sin(angles)
        centre = middle + ends[1] * right - turn * CORNER * into
        yield centre - turn * CORNER * normals, normals, np.full(len(angles), 0.5), murals.BEND


def _swept(runs: list[_Run], moulding: _Moulding) -> Mesh:
    feet, normals, across = (
        np.concatenate([np.stack([each[:-1], each[1:]], axis=1) for each in part])
        for part in ([run[0] for run in runs], [run[1] for run in runs], [run[2] for run in runs])
    )
    pictures = np.concatenate([np.full(len(run[0]) - 1, run[3]) for run in runs])
    offsets, heights, layers = np.array(moulding).T
    # Each is indexed by stretch of wall, band of the moulding, and corner of the quad.
    end, level = np.array([0, 1, 1, 0]), np.arange(len(moulding) - 1)[:, None] + (0, 0, 1, 1)
    out = normals[:, None, end]
    flat = feet[:, None, end] + out * offsets[level][..., None]
    z = np.broadcast_to(heights[level], flat.shape[:-1])[..., None]
    slope = np.arctan2(-np.diff(offsets), np.diff(heights))[:, None, None]
    facing = np.concatenate([out * np.cos(slope), np.sin(slope) + 0 * z], axis=-1)
    uv = np.concatenate([across[:, None, end, None] + 0 * z, z / murals.TALL], axis=-1)
    layer = np.where(layers[:-1] == _PICTURE, pictures[:, None], layers[:-1])
    points = np.concatenate([flat, z], axis=-1)
    return build(points, facing, uv, np.repeat(layer.ravel(), 4), np.arange(z.size))


def _outside(board: Board) -> list[_Run]:
    (west, east), south, north = (0, board.period), span_of(0)[0], span_of(board.height - 1)[1]
    corners = np.array([(west, south), (east, south), (east, north), (west, north), (west, south)])
    normals = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)], float)
    return [(corners, normals, np.full(5, 0.5), murals.PLAIN)]


def _lids(board: Board) -> Iterator[Mesh]:
    for x, y in board.find("#T"):
        north, west, south, east = (
            _LID_INSET * (board.at(x + dx, y + dy) not in "#T") for dx, dy in WAYS
        )
        (x0, x1), (y0, y1) = span_of(x), span_of(y)
        x0, x1 = x0 + west, x1 - east
        yield shapes.floor(x0, y0 + south, x1, y1 - north, Material(LID), WALL_HEIGHT - 0.012)


def _tunnel_roof(board: Board) -> Iterator[Mesh]:
    """A ceiling with a hoop of neon every half tile."""
    for x, y in board.tunnel:
        (x0, x1), (y0, y1), z = span_of(x), span_of(y), WALL_HEIGHT - 0.03
        ceiling = [(x0, y0 - 0.1, z), (x0, y1 + 0.1, z), (x1, y1 + 0.1, z), (x1, y0 - 0.1, z)]
        yield shapes.facets(ceiling, Material(LID))
        for at in (x * PITCH + PITCH * side / 4 for side in (-1, 1)):
            low, high, top = y0 + 0.03, y1 - 0.03, z - 0.04
            bends = [(low, 0.0), (low, 1.8), (low + 0.02, 1.95), (low + 0.3, top - 0.02)]
            half = [*bends, (low + 0.45, top)]
            path = [*half, *((low + high - py, pz) for py, pz in reversed(half))]
            yield shapes.tube([(at, py, pz) for py, pz in path], 0.013, Material(TUBE), 4)


def _untextured(mesh: Mesh) -> Mesh:
    mesh.vertices[:, UV] = 0.5
    return mesh


def build_walls(board: Board) -> dict[str, Mesh]:
    """The `walls`, their plainer `image` in the floor, and the parts seen only from outside."""
    chance = random.Random(repr(board.rows))
    runs = [
        run
        for x, y in board.find(".o_SFTH-")
        for way in WAYS
        if board.at(x + way[0], y + way[1]) == "#"
        for run in _runs(board, (x, y), way, chance)
    ]
    walls, outside = _swept(runs, _MOULDING), _outside(board)
    on_top = walls.vertices[walls.triangles[:, 0], LAYER] == LID
    lids = _untextured(join(_lids(board)))
    return {
        "walls": join([walls.part(~on_top), _untextured(join(_tunnel_roof(board)))]),
        "image": _swept(runs, _FLAT),
        "outer walls": join([walls.part(on_top), lids, _swept(outside, _MOULDING)]),
        "outer image": _swept(outside, _FLAT),
    }
