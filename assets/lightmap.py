"""Bakes light into indoor meshes: a lightmap for large flat faces, and vertices for the rest.

A lit mesh has three more columns: a vertex's light, or its place in the lightmap and then -1. Light
is stored as its square root, ready to multiply an sRGB colour, and is halved in the lightmap.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from assets import mesh
from assets.brush import Brush
from assets.cache import Arrays
from assets.colour import Floats, mix, to_bytes
from assets.lighting import Lighting, light_at
from assets.mesh import GLOW, NORMAL, Mesh, unit
from assets.voxels import Voxels

GLOWING = 1.45  # the light of a vertex with a glow of 1
LEAST_CHART = 0.9  # m that a flat face must measure, one way, to be lightmapped
MOST_TEXELS = 250  # along one face; a longer face gets coarser light, so split large floors
PROBE_SPACING = 1.0  # m
_LIFT = 0.4  # m that a sample is moved along its normal, at most, to get out of a solid


class _Charts(NamedTuple):
    """A rectangle round each large flat face."""

    of_vertex: NDArray[np.int_]  # -1 for the vertices of other faces
    shares: Floats  # how far across and up its rectangle each vertex lies
    corners: Floats
    sides: Floats  # the two edges of each
    normals: Floats


def bake_light(
    meshes: dict[str, Mesh], solids: Sequence[Brush], lighting: Lighting, texel: float = 0.2
) -> Arrays:
    """`solids` cast the shadows, and `texel` is the size of a pixel of the lightmap in metres."""
    whole = mesh.join(meshes.values())
    low, high = _lit_bounds(whole, solids)
    voxels = Voxels(solids, low, high)
    charts = _find_charts(whole)
    light = np.empty((len(whole.vertices), 3), np.float32)
    lightmap, places = _bake_charts(charts, texel, voxels, lighting)
    charted = charts.of_vertex >= 0
    light[charted] = np.c_[places, np.full(len(places), -1)]

    probes = _bake_probes(low, high, voxels, lighting)
    rest = whole.vertices[~charted]
    found, valid = _sample(rest[:, mesh.POSITION], rest[:, NORMAL], voxels, lighting)
    cells = np.round((rest[~valid][:, mesh.POSITION] - low) / PROBE_SPACING).astype(int)
    found[~valid] = 0.7 * probes[tuple(np.clip(cells, 0, np.array(probes.shape[:3]) - 1).T)]
    light[~charted] = mix(np.sqrt(np.minimum(found, 4)), GLOWING, rest[:, GLOW])

    lit = np.split(light, np.cumsum([len(each.vertices) for each in meshes.values()])[:-1])
    pairs = zip(meshes.items(), lit, strict=True)
    packed = mesh.pack(
        {name: Mesh(np.c_[m.vertices, more], m.triangles) for (name, m), more in pairs}, "lit"
    )
    return {
        **packed,
        "lightmap": lightmap,
        "probes": np.sqrt(np.minimum(probes, 4)),
        "probes.origin": low,
    }


def lit_meshes(arrays: Arrays) -> dict[str, Mesh]:
    return mesh.unpack(arrays, "lit")


def _lit_bounds(whole: Mesh, solids: Sequence[Brush]) -> tuple[Floats, Floats]:
    """Where meshes and solids both are: far scenery and a vast ground do not coarsen the voxels."""
    low, high = whole.positions.min(axis=0) - 0.5, whole.positions.max(axis=0) + 0.5
    if solids:
        low = np.maximum(low, np.min([each.low for each in solids], axis=0) - 0.5)
        high = np.minimum(high, np.max([each.high for each in solids], axis=0) + 2.5)
    return low, np.maximum(high, low + 1)


def _find_charts(whole: Mesh) -> _Charts:
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    vertices, triangles = whole.vertices, whole.triangles.astype(int)
    ends = (triangles[:, :2].ravel(), triangles[:, 1:].ravel())
    links = coo_array((np.ones(len(ends[0])), ends), shape=(len(vertices),) * 2)
    count, face = connected_components(links, directed=False)
    normals = np.zeros((count, 3))
    normals[face] = vertices[:, NORMAL]
    across = np.where(
        np.abs(normals[:, 2:]) > 0.999, (1.0, 0, 0), unit(np.cross((0, 0, 1), normals))
    )
    axes = np.stack([across, np.cross(normals, across), normals], axis=1)
    local = np.einsum("vij,vj->vi", axes[face], whole.positions)
    low, high = np.full((count, 3), np.inf), np.full((count, 3), -np.inf)
    np.minimum.at(low, face, local)
    np.maximum.at(high, face, local)
    extent = high - low
    odd = ((vertices[:, NORMAL] * normals[face]).sum(axis=1) < 0.999) | (vertices[:, GLOW] > 0)
    flat = (np.bincount(face, odd, count) == 0) & (extent[:, 2] < 0.01)
    chosen = flat & (extent.max(axis=1) >= LEAST_CHART)
    return _Charts(
        np.where(chosen, np.cumsum(chosen) - 1, -1)[face],
        ((local - low[face]) / np.maximum(extent[face], 1e-6))[chosen[face], :2],
        np.einsum("fij,fi->fj", axes[chosen], low[chosen]),
        axes[chosen, :2] * extent[chosen, :2, None],
        normals[chosen],
    )


def _shelve(sizes: NDArray[np.int_]) -> tuple[NDArray[np.int_], int, int]:
    """Pack rectangles in rows, tallest first. Returns their corners and the size of it all."""
    width = 4 * math.ceil(max(math.sqrt(sizes.prod(axis=1).sum() * 1.1), MOST_TEXELS + 4) / 4)
    corners, x, y, row = np.zeros_like(sizes), 0, 0, 0
    for index in np.argsort(-sizes[:, 1], kind="stable"):
        wide, tall = sizes[index].tolist()
        if x + wide > width:
            x, y, row = 0, y + row, 0
        corners[index], x, row = (x, y), x + wide, max(row, tall)
    return corners, width, max(4, y + row)


def _bake_charts(
    charts: _Charts, texel: float, voxels: Voxels, lighting: Lighting
) -> tuple[NDArray[np.uint8], Floats]:
    """The lightmap, and the place in it of each charted vertex. Borders part the charts."""
    from scipy.ndimage import uniform_filter

    lengths = np.linalg.norm(charts.sides, axis=2)
    steps = np.clip(np.ceil(lengths / texel), 1, MOST_TEXELS).astype(int)
    corners, width, height = _shelve(steps + 3)
    counts = (steps + 1).prod(axis=1)
    chart = np.repeat(np.arange(len(steps)), counts)
    rows, columns = np.divmod(
        np.arange(counts.sum()) - (np.cumsum(counts) - counts)[chart], steps[chart, 0] + 1
    )
    cells = np.c_[columns, rows]
    inset = np.minimum(0.03 / np.maximum(lengths, 1e-6), 0.5)[chart]
    shares = np.clip(cells / steps[chart], inset, 1 - inset)
    points = charts.corners[chart] + np.einsum("si,sij->sj", shares, charts.sides[chart])
    # A bevel's slanting normal would lift it through whatever it abuts, and into daylight.
    broad = (lengths.min(axis=1) > 0.05)[chart]
    light, valid = _sample(points, charts.normals[chart], voxels, lighting, broad)

    # Blurring by weight softens shadows, and fills samples that lay in solids from those beside.
    where = tuple((corners[chart] + 1 + cells).T[::-1])
    picture, known = np.zeros((height, width, 4), np.float32), np.zeros((height, width, 1), bool)
    picture[where], known[where] = np.c_[np.sqrt(light), np.ones(len(light))] * valid[:, None], True
    for share in (0.75, 0.3):
        picture = mix(picture, uniform_filter(picture, (3, 3, 1)), share) * known
    picture += 1e-4 * np.append(np.sqrt(lighting.ambient) * 0.75, 1)
    lightmap = to_bytes(picture / picture[..., 3:] * (0.5, 0.5, 0.5, 1))
    owner = charts.of_vertex[charts.of_vertex >= 0]
    return lightmap, (corners[owner] + 1.5 + charts.shares * steps[owner]) / (width, height)


def _sample(
    points: Floats,
    normals: Floats,
    voxels: Voxels,
    lighting: Lighting,
    may_lift: NDArray[np.bool_] | bool = True,
) -> tuple[Floats, NDArray[np.bool_]]:
    """The light just in front of each point, and whether there was any open air there."""
    normals = normals.astype(np.float32)
    points = (points + normals * (1.05 * voxels.size)).astype(np.float32)
    valid = voxels.free(points)
    buried = np.flatnonzero(~valid & may_lift)
    valid[buried] = True
    for _ in range(math.ceil(_LIFT / voxels.size)):
        points[buried] += normals[buried] * voxels.size
        buried = buried[~voxels.free(points[buried])]
    valid[buried] = False
    light = np.zeros_like(points)
    light[valid] = light_at(points[valid], normals[valid], voxels, lighting)
    return light, valid


def _bake_probes(low: Floats, high: Floats, voxels: Voxels, lighting: Lighting) -> Floats:
    """Light on a grid, for what moves. A probe inside a solid takes that of the nearest outside."""
    from scipy.ndimage import distance_transform_edt

    shape = tuple(np.ceil((high - low) / PROBE_SPACING).astype(int) + 1)
    points = low + np.indices(shape).reshape(3, -1).T * PROBE_SPACING
    light, valid = _sample(points, np.zeros_like(points), voxels, lighting)
    nearest = distance_transform_edt(
        ~valid.reshape(shape), return_distances=False, return_indices=True
    )
    return np.asarray(light.reshape(*shape, 3)[tuple(nearest)], np.float32)
