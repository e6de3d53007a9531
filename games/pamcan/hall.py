"""Draws the walls and the glossy floor, in the colours and the lamplight of the moment."""

from collections.abc import Sequence

import numpy as np
from panda3d.core import LVecBase4f, PTA_LVecBase4f, SamplerState

from assets import mesh, nodes, shapes, sky
from assets.cache import Arrays
from assets.colour import Colour
from assets.mesh import NORMAL, Material, Mesh, join
from assets.nodes import EYES, ONLOOKERS, Node
from games.pamcan import murals, sight, walls
from games.pamcan.board import PITCH, WALL_HEIGHT, Board, Tile, index_at
from games.pamcan.palette import Neon
from input.pose import Vec3

LAMPS = 5
_GROUND = 500.0  # m
_LAYERS = ("walls", "image")


def bake_hall(board: Board) -> Arrays:
    meshes, seen = walls.build_walls(board), sight.survey(board)
    arrays: Arrays = {"plan": murals.paint_floor(board), "seen": seen}
    ever_seen = np.asarray(seen.any(axis=(0, 1)))
    for name in _LAYERS:
        meshes[f"outer {name}"] = join([meshes[name], meshes[f"outer {name}"]])
        strip = join(meshes[name].moved((lap * board.period, 0, 0)) for lap in (-1, 0, 1))
        # A triangle belongs to the tile just in front of it.
        middles = strip.vertices[strip.triangles].mean(axis=1)
        x, y = (middles[:, :2] + 0.2 * mesh.unit(middles[:, NORMAL][:, :2])).T
        tiles = sight.number_of(board, x, y)
        order = np.flatnonzero(ever_seen[tiles])
        order = order[np.argsort(tiles[order], kind="stable")]
        meshes[name] = strip.part(order)
        arrays[f"{name} starts"] = np.searchsorted(tiles[order], np.arange(len(ever_seen) + 1))
    for name in ("image", "outer image"):  # The shader turns them over, and so inside out.
        meshes[name] = Mesh(meshes[name].vertices, meshes[name].triangles[:, ::-1].copy())
    return arrays | mesh.pack(meshes, "hall")


class _Culled:
    """One draw call of the triangles in some tiles, in the order of those tiles."""

    def __init__(self, parent: Node, whole: Mesh, starts: np.typing.NDArray[np.int_]) -> None:
        self.node = nodes.attach(parent, whole)
        self.node.hide(ONLOOKERS)
        nodes.never_cull(self.node)
        self._tiles = [part.tobytes() for part in np.split(whole.triangles, starts[1:-1])]

    def show(self, tiles: Sequence[int]) -> None:
        nodes.show_triangles(self.node, b"".join([self._tiles[each] for each in tiles]))


class Hall:
    """Whatever hangs on `root` may read the `palette` in its shader."""

    def __init__(self, parent: Node, board: Board, art: Arrays, high_quality: bool) -> None:
        self._board, self._seen = board, art["seen"]
        self._palette = PTA_LVecBase4f.empty_array(4)
        self._lamps = PTA_LVecBase4f.empty_array(2 * LAMPS)
        plan, pictures = (
            nodes.texture(art["plan"]),
            nodes.material_array(art["murals"], high_quality),
        )
        plan.wrap_u = SamplerState.WM_repeat
        pictures.wrap_u = pictures.wrap_v = SamplerState.WM_clamp
        self.root = parent.attach_new_node("hall")
        self.root.set_shader_inputs(
            palette=self._palette,
            lamps=self._lamps,
            murals=pictures,
            plan=plan,
            per_board=(1 / board.period, 1 / (board.height * PITCH)),
        )
        _, below_horizon = sky.hang(parent, art["sky"])
        below_horizon.hide()

        def group(order: int, *defines: str) -> Node:
            node = self.root.attach_new_node("layer")
            node.set_shader(nodes.shader("pamcan_hall", *defines))
            node.set_bin("background", order)
            return node

        meshes = mesh.unpack(art, "hall")
        self._culled, self._whole = [], []
        for name, layer in zip(_LAYERS, (group(0), group(1, "MIRROR")), strict=True):
            self._culled.append(_Culled(layer, meshes[name], art[f"{name} starts"]))
            self._whole.append(nodes.attach(layer, meshes[f"outer {name}"]))
            nodes.never_cull(self._whole[-1])
        ground = shapes.floor(-_GROUND, -_GROUND, _GROUND, _GROUND, Material(0), WALL_HEIGHT)
        nodes.never_cull(nodes.attach(group(2, "MIRROR", "OPEN"), ground))
        self._eye: Tile | None = (-1, -1)  # None from above or within a wall
        self._in_sight: set[Tile] = set()

    def look_from(self, eye: Vec3) -> None:
        """Leave out, for the player's eyes alone, what the walls hide from there."""
        board, x, y = self._board, index_at(eye[0]), index_at(eye[1])
        inside = (
            eye[2] < WALL_HEIGHT and 0 <= x <= board.width and (x % board.width, y) in board.links
        )
        tile = (x, y) if inside else None
        if tile == self._eye:
            return
        self._eye = tile
        for culled, whole in zip(self._culled, self._whole, strict=True):
            shown, hidden = (culled.node, whole) if inside else (whole, culled.node)
            shown.show(EYES)
            hidden.hide(EYES)
        if not inside:
            return
        tiles = np.flatnonzero(self._seen[y, x])
        rows, columns = np.divmod(tiles, 3 * board.width)
        columns -= board.width
        near_first = tiles[np.argsort(np.hypot(columns - x, rows - y))].tolist()
        for culled in self._culled:
            culled.show(near_first)
        self._in_sight = set(zip(columns.tolist(), rows.tolist(), strict=True))

    def sees(self, point: Vec3) -> bool:
        """Whether the player's eyes may see something as wide as a ghost there."""
        x, y = index_at(point[0]), index_at(point[1])
        around = ((x, y), (x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1))
        return self._eye is None or not self._in_sight.isdisjoint(around)

    def paint(self, neon: Neon, seconds: float) -> None:
        for index, colour in enumerate(neon):
            self._palette[index] = LVecBase4f(*colour[:3], seconds)

    def light(self, lamp: int, at: Vec3, reach: float, colour: Colour) -> None:
        """The colour's alpha is its strength."""
        self._lamps[2 * lamp] = LVecBase4f(*at, reach)
        self._lamps[2 * lamp + 1] = LVecBase4f(*colour) * colour[3]
