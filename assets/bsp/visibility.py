"""Which faces may be seen from a point, by the map's tree and its table of clusters."""

from collections.abc import Iterable, Sequence

import numpy as np

from assets.bsp.lumps import Bsp, Table, spans

OUTSIDE = -1  # the cluster of a point in a wall or beyond the map


class Visibility:
    def __init__(self, bsp: Bsp) -> None:
        planes = bsp.planes[bsp.nodes["plane"]]
        self._planes = np.c_[planes["normal"], planes["distance"]].tolist()
        self._children = bsp.nodes["children"].tolist()
        self._clusters: list[int] = bsp.leaves["cluster"].tolist()
        self._sight = bsp.sight
        leaves = bsp.leaves[bsp.leaves["cluster"] >= 0]
        listed, owners = spans(leaves["face"], leaves["faces"])
        self._faces, self._seen_in = bsp.leaf_faces[listed], leaves["cluster"][owners]
        self._unlisted = np.ones(len(bsp.faces), bool)  # such as those of lifts
        self._unlisted[self._faces] = False

    def cluster(self, point: Sequence[float]) -> int:
        if not (self._planes and len(self._sight)):
            return OUTSIDE
        (x, y, z), node = point, 0
        while node >= 0:
            nx, ny, nz, distance = self._planes[node]
            node = self._children[node][nx * x + ny * y + nz * z < distance]
        return max(OUTSIDE, self._clusters[~node])

    def faces(self, clusters: Iterable[int]) -> Table:
        """Marks those that may be seen from any of the clusters. From outside, all may."""
        rows = list(clusters)
        if OUTSIDE in rows:
            return np.ones_like(self._unlisted)
        seen = np.unpackbits(np.bitwise_or.reduce(self._sight[rows]), bitorder="little").view(bool)
        marks = self._unlisted.copy()
        marks[self._faces[seen[self._seen_in]]] = True
        return marks
