"""Splits a map's bytes into tables, and checks them so that no index can lead outside one."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from assets.errors import BadMapError

Table = NDArray[Any]

MAGIC, VERSION = b"IBSP", 46
MAX_BYTES = 64 << 20
MAX_COORDINATE = 131_072.0  # units
MAX_TRIANGLES = 500_000
MAX_PATCH_POINTS, MAX_PATCH_SIDE = 65_536, 129  # control points in all, and along one patch
MAX_BRUSH_SIDES = 1024  # of one brush
LIGHTMAP_SIZE = 128  # pixels

POLYGON, PATCH, MESH = 1, 2, 3  # kinds of face
SOLID, LAVA, SLIME, WATER, FOG, PLAYER_CLIP = 0x1, 0x8, 0x10, 0x20, 0x40, 0x10000  # contents
TRANSLUCENT = 0x20000000  # contents too
SKY, NO_DRAW, NOT_SOLID = 0x4, 0x80, 0x4000  # flags of a surface

_I, _F = "<i4", "<f4"
_FACES = [("face", _I), ("faces", _I)]
_BRUSHES = [("brush", _I), ("brushes", _I)]
_FACE = [
    *(("texture", _I), ("fog", _I), ("kind", _I), ("vertex", _I), ("vertices", _I)),
    *(("index", _I), ("indices", _I), ("lightmap", _I), ("unused", _I, 16), ("grid", _I, 2)),
]
_VERTEX = [("at", _F, 3), ("uv", _F, 2), ("light_uv", _F, 2), ("normal", _F, 3), ("rgba", "u1", 4)]
# Each table's place among the file's lumps, its record, and the most records that it may have.
LAYOUT: dict[str, tuple[int, np.dtype[Any], int]] = {
    "entity_text": (0, np.dtype("u1"), 1 << 20),
    "textures": (1, np.dtype([("name", "S64"), ("flags", _I), ("contents", _I)]), 1024),
    "planes": (2, np.dtype([("normal", _F, 3), ("distance", _F)]), 1 << 20),
    "nodes": (3, np.dtype([("plane", _I), ("children", _I, 2), ("bounds", _I, 6)]), 1 << 17),
    "leaves": (4, np.dtype([("cluster", _I), ("unused", _I, 7), *_FACES, *_BRUSHES]), 1 << 17),
    "leaf_faces": (5, np.dtype(_I), 1 << 20),
    "models": (7, np.dtype([("low", _F, 3), ("high", _F, 3), *_FACES, *_BRUSHES]), 1024),
    "brushes": (8, np.dtype([("side", _I), ("sides", _I), ("texture", _I)]), 1 << 15),
    "sides": (9, np.dtype([("plane", _I), ("texture", _I)]), 1 << 19),
    "vertices": (10, np.dtype(_VERTEX), 1 << 19),
    "indices": (11, np.dtype(_I), 3 * MAX_TRIANGLES),
    "faces": (13, np.dtype(_FACE), 1 << 17),
    "light_bytes": (14, np.dtype(("u1", (LIGHTMAP_SIZE, LIGHTMAP_SIZE, 3))), 512),
    "sight_bytes": (16, np.dtype("u1"), 32 << 20),
}
LUMPS = 17
HEADER_BYTES = 8 + 8 * LUMPS


@dataclass(frozen=True, slots=True, eq=False)
class Bsp:
    """Where a record has a field in the singular and the plural, they are a start and a count."""

    name: str
    entity_text: Table
    textures: Table
    planes: Table
    nodes: Table
    leaves: Table
    leaf_faces: Table
    models: Table  # the world, then the parts that entities place
    brushes: Table
    sides: Table
    vertices: Table
    indices: Table
    faces: Table
    light_bytes: Table  # the lightmaps
    sight_bytes: Table

    @property
    def sight(self) -> Table:
        """For each cluster, a bit for each cluster that it may see. Empty if that is not known."""
        if not len(self.sight_bytes):
            return np.zeros((0, 0), np.uint8)
        clusters, width = self.sight_bytes[:8].view(_I).tolist()
        return self.sight_bytes[8 : 8 + clusters * width].reshape(clusters, width)

    def texture_name(self, index: int) -> str:
        name: bytes = self.textures["name"][index]
        return name.split(b"\0")[0].decode("latin-1").lower().replace("\\", "/")


def spans(starts: Table, counts: Table) -> tuple[Table, Table]:
    """Every index of several ranges, and for each the range that it is in."""
    owners = np.repeat(np.arange(len(counts)), counts)
    return np.arange(len(owners)) + (starts - (np.cumsum(counts) - counts))[owners], owners


def damaged(name: str, cause: str) -> BadMapError:
    return BadMapError(f"{name} is damaged: {cause}.\nDownload or compile the map again.")


def oversized(name: str, cause: str) -> BadMapError:
    return BadMapError(f"{name} is too large: {cause}.\nUse a smaller map.")


def parse(data: bytes, name: str) -> Bsp:
    """`name` is what a refusal calls the map."""
    if not MAGIC.startswith(data[:4]):
        raise BadMapError(f"{name} is not a Quake III map.\nGive a .bsp (IBSP 46) or a .pk3.")
    if len(data) >= 8 and (version := int.from_bytes(data[4:8], "little")) != VERSION:
        raise BadMapError(
            f"{name} is IBSP version {version}, and only version {VERSION} loads.\n"
            "Use a map made for Quake III or OpenArena."
        )
    if len(data) < HEADER_BYTES:
        raise damaged(name, "it is truncated within its header")
    places = np.frombuffer(data, _I, 2 * LUMPS, 8).reshape(LUMPS, 2).tolist()
    if min(map(min, places)) < 0:
        raise damaged(name, "its header holds a negative size")
    if (end := max(start + size if size else 0 for start, size in places)) > len(data):
        raise damaged(name, f"it is truncated, at {len(data):,} of {end:,} bytes")
    tables = {}
    for field, (lump, record, most) in LAYOUT.items():
        (start, size), what = places[lump], field.replace("_", " ")
        count, spare = divmod(size, record.itemsize)
        if spare:
            raise damaged(name, f"its table of {what} ends within a record")
        if count > most:
            raise oversized(name, f"its table of {what} has {count:,} entries, over {most:,}")
        tables[field] = np.frombuffer(data, record, count, start if size else 0)
    bsp = Bsp(name, **tables)
    for check in (_check_numbers, _check_faces, _check_brushes, _check_tree):
        check(bsp)
    return bsp


def _need(bsp: Bsp, holds: Table | np.bool_ | bool, cause: str) -> None:
    if not np.all(holds):
        raise damaged(bsp.name, cause)


def _within(starts: Table, counts: Table | int, table: Table) -> Table:
    fitting = (starts >= 0) & (starts.astype(np.int64) + counts <= len(table))
    return np.asarray((counts == 0) | ((counts > 0) & fitting))


def _check_numbers(bsp: Bsp) -> None:
    _need(bsp, len(bsp.models) > 0, "it has no world")
    with np.errstate(invalid="ignore"):
        _need(bsp, np.abs(bsp.vertices["at"]) <= MAX_COORDINATE, "a vertex is out of range")
        _need(bsp, np.abs(bsp.planes["distance"]) <= 2 * MAX_COORDINATE, "a plane is out of range")
        lengths = np.linalg.norm(bsp.planes["normal"].astype(float), axis=1)
        _need(bsp, np.abs(lengths - 1) < 0.01, "a plane has no direction")


def _check_faces(bsp: Bsp) -> None:
    faces = bsp.faces
    _need(bsp, _within(faces["texture"], 1, bsp.textures), "a face has no texture")
    _need(bsp, _within(faces["vertex"], faces["vertices"], bsp.vertices), "a face lacks vertices")
    flat = faces[np.isin(faces["kind"], (POLYGON, MESH))]
    whole = _within(flat["index"], flat["indices"], bsp.indices) & (flat["indices"] % 3 == 0)
    _need(bsp, whole, "a face lacks triangles")
    if flat["indices"].sum(dtype=np.int64) > 3 * MAX_TRIANGLES:
        raise oversized(bsp.name, f"it has over {MAX_TRIANGLES:,} triangles")
    listed, owners = spans(flat["index"], flat["indices"])
    corners = bsp.indices[listed]
    _need(bsp, (corners >= 0) & (corners < flat["vertices"][owners]), "a triangle lacks a corner")
    patches = faces[faces["kind"] == PATCH]
    grid = patches["grid"]
    _need(bsp, (grid >= 3) & (grid <= MAX_PATCH_SIDE) & (grid % 2 == 1), "a patch is misshapen")
    _need(bsp, grid.prod(axis=1) == patches["vertices"], "a patch lacks control points")
    if patches["vertices"].sum(dtype=np.int64) > MAX_PATCH_POINTS:
        raise oversized(bsp.name, f"its patches have over {MAX_PATCH_POINTS:,} control points")


def _check_brushes(bsp: Bsp) -> None:
    brushes, models = bsp.brushes, bsp.models
    _need(bsp, _within(brushes["texture"], 1, bsp.textures), "a brush has no texture")
    _need(bsp, _within(brushes["side"], brushes["sides"], bsp.sides), "a brush lacks sides")
    _need(bsp, brushes["sides"] <= MAX_BRUSH_SIDES, "a brush has too many sides")
    _need(bsp, brushes["sides"].sum(dtype=np.int64) <= len(bsp.sides), "brushes share sides")
    _need(bsp, _within(bsp.sides["plane"], 1, bsp.planes), "a brush lacks a plane")
    for start, count, table in (("face", "faces", bsp.faces), ("brush", "brushes", brushes)):
        _need(bsp, _within(models[start], models[count], table), f"a model lacks {count}")
        _need(bsp, models[count].sum(dtype=np.int64) <= len(table), f"models share {count}")


def _check_tree(bsp: Bsp) -> None:
    nodes, leaves = bsp.nodes, bsp.leaves
    _need(bsp, _within(nodes["plane"], 1, bsp.planes), "its tree lacks a plane")
    children = nodes["children"]
    # A child always follows its parent, so that every descent ends.
    onward = (children > np.arange(len(nodes))[:, None]) & (children < len(nodes))
    _need(bsp, np.where(children < 0, ~children < len(leaves), onward), "its tree is broken")
    _need(bsp, _within(leaves["face"], leaves["faces"], bsp.leaf_faces), "a leaf lacks faces")
    _need(bsp, leaves["faces"].sum(dtype=np.int64) <= len(bsp.leaf_faces), "leaves share faces")
    _need(bsp, _within(bsp.leaf_faces, 1, bsp.faces), "a leaf lacks a face")
    if size := len(bsp.sight_bytes):
        clusters, width = bsp.sight_bytes[:8].view(_I).tolist() if size >= 8 else (-1, 0)
        whole = 0 <= clusters <= 8 * width and 8 + clusters * width <= size
        _need(bsp, whole, "its visibility table is cut short")
        _need(bsp, not clusters or (leaves["cluster"] < clusters).all(), "a leaf has no cluster")
