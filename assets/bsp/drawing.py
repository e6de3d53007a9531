"""Bakes a map for drawing: one table of vertices, one stack of pictures and one lightmap atlas."""

import math
from collections.abc import Sequence

import numpy as np

from assets.bsp import patches
from assets.bsp.archive import Library
from assets.bsp.entities import Part, placed_faces
from assets.bsp.lumps import LIGHTMAP_SIZE, MESH, PATCH, POLYGON, Bsp, Table, spans
from assets.bsp.surfaces import Cover, Surface, Surfaces
from assets.cache import Arrays
from assets.colour import to_bytes

COLUMNS = (("vertex", 3), ("uv_layer", 3), ("light_scroll", 4), ("tint", 3))
POSITION, UV, LAYER = slice(0, 3), slice(3, 5), 5
LIGHT_UV, SCROLL, TINT = slice(6, 8), slice(8, 10), slice(10, 13)
BATCHES = ("mapped", "tinted", "cut_out", "blended", "sky")  # each a draw call

MAX_LAYERS = 256  # the least that OpenGL 3.2 offers; further surfaces share the last picture
_SHARP, _PLAIN, _MOST_SHARP = 512, 256, 40  # pixels across a picture, and how many may be sharp
_MOST_SMOOTH = 4000  # pieces of patches
FULL_LIGHT = 0.5  # Light is stored halved, so that it can make a surface up to twice as bright.
_LEAST_LIGHT = 0.04
_MIDDLE_GREY, _LEAST_GAMMA = 0.27, 0.62  # the brightness that a dark map is lifted toward
_GLARE = 0.4  # the brightness that a bright one is dimmed to
_BLANK = np.zeros((4, 4, 4), np.uint8)


def bake_map(bsp: Bsp, parts: Sequence[Part], library: Library, unit: float) -> Arrays:
    """Each batch has its triangles, anticlockwise, and under `NAME.faces` the face of each."""
    vertices, triangles, faces, owners = _geometry(bsp, parts)
    textures = bsp.faces["texture"]
    used = np.unique(textures[faces]).tolist()
    size = _SHARP if len(used) <= _MOST_SHARP else _PLAIN
    surface_of = Surfaces(bsp, library, size)

    count = len(bsp.textures)
    covers, layers = np.full(count, -1), np.zeros(count)
    lit, two_sided, motion = np.zeros(count, bool), np.zeros(count, bool), np.zeros((count, 4))
    stack: list[Table] = []
    sky: Surface | None = None
    missing = 0
    # The commonest first, so that they have pictures of their own and give the sky its look.
    for texture in sorted(used, key=lambda each: -np.count_nonzero(textures == each)):
        if not (surface := surface_of(texture)):
            continue
        missing += not surface.found
        covers[texture], lit[texture] = surface.cover, surface.lit
        two_sided[texture], motion[texture] = surface.two_sided, (*surface.scale, *surface.scroll)
        if surface.cover is Cover.SKY:
            sky = sky or surface
        elif len(stack) < MAX_LAYERS:
            stack.append(surface.picture)
        layers[texture] = len(stack) - 1

    own = textures[owners]
    vertices[:, POSITION] *= unit
    vertices[:, UV] *= motion[own, :2]
    vertices[:, LAYER], vertices[:, SCROLL] = layers[own], motion[own, 2:]
    pages = bsp.faces["lightmap"]
    mapped = lit[textures] & (pages >= 0) & (pages < len(bsp.light_bytes))
    atlas = _light(bsp, vertices, np.where(mapped, pages, -1)[owners], lit[own])
    pictures = np.array(stack or [_BLANK])
    if len(solid := triangles[covers[textures[faces]] == Cover.SOLID]):
        _balance(vertices, solid, pictures, atlas)

    backed = two_sided[textures[faces]]
    triangles, faces = np.r_[triangles, triangles[backed, ::-1]], np.r_[faces, faces[backed]]
    batches = np.where(covers[textures] < 0, -1, covers[textures] + 1)
    batches[(covers[textures] == Cover.SOLID) & mapped] = 0
    arrays = {
        "vertices": vertices.astype(np.float32),
        "pictures": pictures,
        "light": atlas,
        "sky.picture": sky.picture if sky else _BLANK,
        "sky.motion": np.array((*sky.scale, *sky.scroll) if sky else (0.0,) * 4),
        "missing": np.array(missing),
    }
    for index, name in enumerate(BATCHES):
        chosen = batches[faces] == index
        arrays[name], arrays[f"{name}.faces"] = triangles[chosen].astype(np.uint32), faces[chosen]
    return arrays


def _geometry(bsp: Bsp, parts: Sequence[Part]) -> tuple[Table, Table, Table, Table]:
    """Vertices and triangles, then the face of each triangle and of each vertex."""
    table = np.zeros((len(bsp.vertices), TINT.stop), np.float32)
    table[:, POSITION], table[:, TINT] = bsp.vertices["at"], bsp.vertices["rgba"][:, :3]
    for columns, name in ((UV, "uv"), (LIGHT_UV, "light_uv")):
        with np.errstate(invalid="ignore"):  # Compilers leave rubbish in those that go unused.
            table[:, columns] = np.where(np.abs(bsp.vertices[name]) < 1e5, bsp.vertices[name], 0)
    placed, offsets = placed_faces(bsp, parts)
    kinds = bsp.faces["kind"][placed]

    flat = placed[np.isin(kinds, (POLYGON, MESH))]
    listed, owner = spans(bsp.faces["index"][flat], bsp.faces["indices"][flat])
    corners = bsp.indices[listed] + bsp.faces["vertex"][flat[owner]]
    # Faces may share vertices, and each needs its own for its layer and its lightmap.
    keys, renumbered = np.unique(flat[owner] << 32 | corners, return_inverse=True)
    vertices, owners = [table[keys & 0xFFFFFFFF]], [keys >> 32]
    triangles, count = [renumbered.reshape(-1, 3)[:, ::-1]], len(keys)
    curved = placed[kinds == PATCH]
    pieces = (bsp.faces["grid"][curved] // 2).prod(axis=1).sum()
    fineness = patches.smooth if pieces <= _MOST_SMOOTH else patches.rough
    for face in curved:
        grid = patches.tessellate(patches.controls(bsp, face, table), fineness)
        quads = patches.quads(*grid.shape[:2]) + count
        vertices.append(grid.reshape(-1, TINT.stop))
        owners.append(np.full(len(vertices[-1]), face))
        triangles.append(quads[:, (0, 1, 2, 0, 2, 3)].reshape(-1, 3))
        count += len(vertices[-1])
    joined, faces, indices = map(np.concatenate, (vertices, owners, triangles))
    joined[:, POSITION] += offsets[faces]
    return joined, indices, faces[indices[:, 0]], faces


def _light(bsp: Bsp, vertices: Table, pages: Table, lit: Table) -> Table:
    """Make the atlas, and point the vertices into it. Those with no page get a blank one."""
    count = len(bsp.light_bytes)
    side = math.isqrt(count) + 1
    atlas = np.full((side * side, LIGHTMAP_SIZE, LIGHTMAP_SIZE, 4), 128, np.uint8)
    for page, pixels in zip(atlas, bsp.light_bytes, strict=False):
        page[..., :3] = to_bytes(_exposed(pixels))
    mapped = pages >= 0
    edge = 0.5 / LIGHTMAP_SIZE
    within = np.where(mapped[:, None], np.clip(vertices[:, LIGHT_UV], edge, 1 - edge), 0.5)
    rows, columns = np.divmod(np.where(mapped, pages, count), side)
    vertices[:, LIGHT_UV] = (within + np.c_[columns, rows]) / side
    by_vertex = lit & ~mapped
    # A map that was never lit has black or white vertices, and is shown as its pictures are.
    colours = vertices[by_vertex, TINT]
    by_vertex &= count > 0 or bool((np.abs(colours - colours[:1]) > 1).any())
    tints = _exposed(vertices[:, TINT]) / FULL_LIGHT
    vertices[:, TINT] = np.where(by_vertex[:, None], tints, 1.0)
    tiled = atlas.reshape(side, side, LIGHTMAP_SIZE, LIGHTMAP_SIZE, 4).swapaxes(1, 2)
    return tiled.reshape(side * LIGHTMAP_SIZE, side * LIGHTMAP_SIZE, 4)


def _exposed(stored: Table) -> Table:
    """The compiler stores a quarter of the light. What is too bright keeps its hue."""
    light = np.maximum(stored, 0) * np.float32(4 / 255 * FULL_LIGHT) + _LEAST_LIGHT
    exposed: Table = light / np.maximum(1, light.max(axis=-1, keepdims=True))
    return exposed


def _balance(vertices: Table, triangles: Table, pictures: Table, atlas: Table) -> None:
    """Lift a dark map by a gamma curve and dim a glaring one, as a player's setting would."""
    corners = vertices[triangles]
    a, b, c = corners[..., POSITION].swapaxes(0, 1)
    # Vast faces, such as a box round the whole map, are not what a player mostly sees.
    weights = np.minimum(np.linalg.norm(np.cross(b - a, c - a), axis=1), 30.0) + 1e-9
    middles = corners.mean(axis=1)
    u, v = (middles[:, LIGHT_UV] * len(atlas)).astype(int).clip(0, len(atlas) - 1).T
    light = (atlas[v, u, :3] * middles[:, TINT]).mean(axis=1) / (255 * FULL_LIGHT)
    colours = pictures[:, ::8, ::8, :3].mean(axis=(1, 2, 3)) / 255
    shown = np.average(colours[corners[:, 0, LAYER].astype(int)] * light, weights=weights)
    gamma = max(_LEAST_GAMMA, math.log(_MIDDLE_GREY) / math.log(np.clip(shown, 0.01, _MIDDLE_GREY)))
    levels, gain = np.linspace(0, 1, 256), _GLARE / max(float(shown), _GLARE)
    curve = to_bytes(levels**gamma)
    for picture in pictures:
        picture[..., :3] = curve[picture[..., :3]]
    atlas[..., :3] = to_bytes((levels / FULL_LIGHT) ** gamma * gain * FULL_LIGHT)[atlas[..., :3]]
    vertices[:, TINT] **= gamma
