"""A map's brushes and curved patches as convex solids, in metres."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from assets.brush import Brush
from assets.bsp import patches
from assets.bsp.entities import Part, placed_faces
from assets.bsp.lumps import NOT_SOLID, PATCH, Bsp, Table, damaged, oversized, spans
from assets.mesh import unit as normalised

ANY = -1  # contents
MAX_FACETS = 65_536

_AXIAL = 1 - 1e-9  # of a unit normal, along the axis that it follows
_FLAT = 0.25  # units that a corner may be out of the plane of a quad


def brushes(bsp: Bsp, part: Part, contents: int, unit: float) -> list[Brush]:
    """Those of a model that hold any of these contents."""
    model = bsp.models[part.model]
    chosen = bsp.brushes[model["brush"] :][: model["brushes"]]
    if contents != ANY:
        chosen = chosen[bsp.textures["contents"][chosen["texture"]] & contents != 0]
    chosen = chosen[chosen["sides"] > 0]
    sides, owners = spans(chosen["side"], chosen["sides"])
    planes = bsp.planes[bsp.sides["plane"][sides]]
    normals = normalised(planes["normal"])
    distances = (planes["distance"] + normals @ part.offset) * unit
    # The compiler gives every brush a plane along each side of its bounding box.
    reach = np.full((len(chosen), 6), np.inf)
    rows, columns = np.nonzero(np.c_[-normals, normals] > _AXIAL)
    np.minimum.at(reach, (owners[rows], columns), distances[rows])
    if np.isinf(reach).any():
        raise damaged(bsp.name, "a brush has no bounds")
    slanted = np.abs(normals).max(axis=1, initial=0) <= _AXIAL
    cuts = np.c_[normals, distances][slanted]
    return _assembled(-reach[:, :3], reach[:, 3:], cuts, owners[slanted])


def facets(bsp: Bsp, parts: Sequence[Part], contents: int, unit: float) -> list[Brush]:
    """The patches that hold any of these contents, as solids with no thickness."""
    faces, offsets = placed_faces(bsp, parts)
    textures = bsp.textures[bsp.faces["texture"][faces]]
    solid = (textures["contents"] & contents != 0) & (textures["flags"] & NOT_SOLID == 0)
    pieces, count = [np.zeros((0, 4, 3))], 0
    for face in faces[solid & (bsp.faces["kind"][faces] == PATCH)]:
        grid = patches.tessellate(patches.controls(bsp, face, bsp.vertices["at"]), patches.coarse)
        pieces.append(grid.reshape(-1, 3)[patches.quads(*grid.shape[:2])] + offsets[face])
        if (count := count + len(pieces[-1])) > MAX_FACETS:
            raise oversized(bsp.name, f"its curves need over {MAX_FACETS:,} facets")
    quads = np.concatenate(pieces)
    bent = np.ptp(np.einsum("qcx,qx->qc", quads, normalised(_areas(quads))), axis=1) > _FLAT
    halves = (quads[bent][:, corners] for corners in ((0, 1, 2, 2), (0, 2, 3, 3)))
    quads = np.concatenate([quads[~bent], *halves])
    return _hulls(quads[np.linalg.norm(_areas(quads), axis=1) > 0.01] * unit)


def _areas(quads: Table) -> Table:
    return np.cross(quads[:, 2] - quads[:, 0], quads[:, 3] - quads[:, 1]) / 2


def _hulls(quads: Table) -> list[Brush]:
    """Each with a bevel across every edge and axis, so that a box meets it exactly."""
    facing = normalised(_areas(quads))[:, None]
    edges = normalised(np.roll(quads, -1, axis=1) - quads)
    bevels = np.cross(edges[:, :, None], np.eye(3))
    outward = np.einsum("qeax,qex->qea", bevels, np.cross(edges, facing))
    bevels *= np.where(np.abs(outward) > 1e-4, np.sign(outward), 0)[..., None]
    normals = normalised(np.concatenate([facing, -facing, bevels.reshape(-1, 12, 3)], axis=1))
    distances = np.einsum("qnx,qcx->qnc", normals, quads).max(axis=2)
    longest = np.abs(normals).max(axis=2)
    owners, kept = np.nonzero((longest > 0) & (longest <= _AXIAL))
    cuts = np.c_[normals[owners, kept], distances[owners, kept]]
    return _assembled(quads.min(axis=1), quads.max(axis=1), cuts, owners)


def _assembled(lows: Table, highs: Table, cuts: Table, owners: Table) -> list[Brush]:
    planes = list(map(tuple, cuts.tolist()))
    ends = np.searchsorted(owners, np.arange(len(lows) + 1)).tolist()
    return [
        Brush(tuple(low), tuple(high), tuple(planes[start:end]))
        for low, high, (start, end) in zip(
            lows.tolist(), highs.tolist(), pairwise(ends), strict=True
        )
    ]
