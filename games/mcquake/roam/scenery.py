"""Draws a baked map in at most five calls, giving the player's eyes only what they may see."""

from typing import NamedTuple

import numpy as np
from panda3d.core import PTA_float, SamplerState, Texture

from assets import nodes
from assets.bsp.drawing import BATCHES, COLUMNS, POSITION
from assets.bsp.lumps import Table
from assets.bsp.visibility import Visibility
from assets.cache import Arrays
from assets.nodes import Node
from games.mcquake.gait import UNIT
from input.pose import Pose, add, rotated, scaled

_EYE_REACH = 0.06  # m from the middle of the view to either eye, and a little more
_RESORT = 1.5  # m of travel after which the triangles are put in order again
_DEFINES = {
    "mapped": (),
    "tinted": ("TINTED",),
    "cut_out": ("TINTED", "CUT_OUT"),
    "blended": ("TINTED", "BLENDED"),
}


class _Batch(NamedTuple):
    node: Node
    triangles: Table
    faces: Table
    middles: Table
    order: int  # 1 draws the nearest first, which saves shading, and -1 the farthest, to blend


class Scenery:
    def __init__(self, parent: Node, art: Arrays, visibility: Visibility, high: bool) -> None:
        self.root = root = parent.attach_new_node("map")
        self._visibility = visibility
        self._seconds = PTA_float.empty_array(1)
        root.set_shader_input("seconds", self._seconds)
        root.set_shader_input("pictures", nodes.material_array(art["pictures"], high))
        root.set_shader_input("lightmap", nodes.texture(art["light"]))
        self._batches = [self._add(name, art) for name in BATCHES if len(art[name])]
        self._clusters: set[int] = set()
        self._sorted_at = np.full(3, np.inf, np.float32)

    def update(self, seconds: float, view: Pose) -> None:
        self._seconds[0] = seconds
        right = rotated((_EYE_REACH, 0.0, 0.0), view.orientation)
        eyes = (scaled(add(view.position, right, side), 1 / UNIT) for side in (-1, 1))
        clusters = set(map(self._visibility.cluster, eyes))
        at = np.array(view.position, np.float32)
        if clusters == self._clusters and np.abs(at - self._sorted_at).max() < _RESORT:
            return
        self._clusters, self._sorted_at = clusters, at
        seen = self._visibility.faces(clusters)
        for node, triangles, faces, middles, order in self._batches:
            chosen = np.flatnonzero(seen[faces])
            away = middles.take(chosen, axis=0) - at
            nearest_first = chosen[np.einsum("tx,tx->t", away, away).argsort()]
            nodes.show_triangles(node, triangles.take(nearest_first[::order], axis=0).tobytes())

    def _add(self, name: str, art: Arrays) -> _Batch:
        used, renumbered = np.unique(art[name], return_inverse=True)
        vertices, triangles = art["vertices"][used], renumbered.reshape(-1, 3).astype(np.uint32)
        holder = self.root.attach_new_node(name)
        if name == "sky":
            self._dress_sky(holder, art)
        else:
            holder.set_shader(nodes.shader("bsp_surface", *_DEFINES[name]))
            holder.set_bin("near-first" if name == "mapped" else "cut-out", 0)
        if name == "blended":
            nodes.see_through(holder).set_depth_offset(1)  # Decals lie in the plane of their walls.
        nodes.geometry(holder, COLUMNS, vertices, triangles).hide(nodes.EYES)
        seen = nodes.geometry(holder, COLUMNS, vertices, triangles)
        seen.hide(~nodes.EYES)
        nodes.never_cull(seen)
        middles = vertices[triangles, POSITION].mean(axis=1)
        return _Batch(
            seen, triangles, art[f"{name}.faces"], middles, -1 if name == "blended" else 1
        )

    def _dress_sky(self, node: Node, art: Arrays) -> None:
        pixels = art["sky.picture"]
        if pixels.ndim == 4:
            picture = Texture("sky")
            picture.setup_cube_map(pixels.shape[1], Texture.T_unsigned_byte, Texture.F_rgba8)
            picture.set_ram_image(np.ascontiguousarray(pixels[..., (2, 1, 0, 3)]).tobytes())
            picture.minfilter = picture.magfilter = SamplerState.FT_linear
            picture.wrap_u = picture.wrap_v = SamplerState.WM_clamp
            node.set_shader(nodes.shader("bsp_sky", "BOX"))
        else:
            picture = nodes.texture(pixels, repeat=True)
            node.set_shader(nodes.shader("bsp_sky"))
            node.set_shader_input("motion", tuple(art["sky.motion"].tolist()))
        node.set_shader_input("picture", picture)
        node.set_bin("sky", 0)
