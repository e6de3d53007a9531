"""Hands baked arrays to Panda3D as nodes, textures and shaders. Frame thread only."""

from collections.abc import Sequence
from functools import cache
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from panda3d.core import (
    BitMask32,
    BoundingSphere,
    ColorBlendAttrib,
    Geom,
    GeomNode,
    GeomTriangles,
    GeomVertexArrayFormat,
    GeomVertexData,
    GeomVertexFormat,
    LODNode,
    NodePath,
    OmniBoundingVolume,
    SamplerState,
    Shader,
    Texture,
    load_prc_file_data,
)

from assets.colour import Floats
from assets.files import ROOT
from assets.mesh import COLUMNS, Mesh

# The view moves in every frame, so cached transforms are never used again, and sweeping them up
# takes a tenth of a frame's work. Panda3D fails if this changes once it has composed any.
load_prc_file_data("nodes", "transform-cache false")

Node: TypeAlias = "NodePath[Any]"

# The mask of the cameras at the player's eyes. A scene may hide from them alone what the player
# cannot see, and every other camera will still see all of it.
EYES = BitMask32.bit(0)
ONLOOKERS = BitMask32.bit(1)
FILMS = BitMask32.bit(2)  # Cameras that draw into a texture, from which what shows it must hide.

Columns = Sequence[tuple[str, int]]

_MESH_COLUMNS = (("vertex", 3), ("normal_sway", 4), ("uv_layer", 3), ("tint_glow", 4))
_LIT_COLUMNS = (*_MESH_COLUMNS, ("baked", 3))  # see lightmap.py
_PREMULTIPLIED = ColorBlendAttrib.make(
    ColorBlendAttrib.M_add, ColorBlendAttrib.O_one, ColorBlendAttrib.O_one_minus_incoming_alpha
)
_CONTENTS: dict[str, Any] = {
    "vertex": Geom.C_point,
    "color": Geom.C_color,
    "texcoord": Geom.C_texcoord,
}


@cache
def _format(columns: Columns) -> GeomVertexFormat:
    array = GeomVertexArrayFormat()
    for name, width in columns:
        array.add_column(name, width, Geom.NT_float32, _CONTENTS.get(name, Geom.C_other))
    return GeomVertexFormat.register_format(GeomVertexFormat(array))


def geometry(parent: Node, columns: Columns, vertices: Floats, triangles: NDArray[Any]) -> Node:
    """One draw call."""
    data = GeomVertexData("mesh", _format(columns), Geom.UH_static)
    data.modify_array_handle(0).copy_data_from(np.ascontiguousarray(vertices, np.float32).tobytes())
    primitive = GeomTriangles(Geom.UH_static)
    primitive.set_index_type(Geom.NT_uint32)
    indices = np.ascontiguousarray(triangles, np.uint32).tobytes()
    primitive.modify_vertices().modify_handle().copy_data_from(indices)
    geom, node = Geom(data), GeomNode("mesh")
    geom.add_primitive(primitive)
    node.add_geom(geom)
    return parent.attach_new_node(node)


def attach(parent: Node, mesh: Mesh) -> Node:
    columns = _MESH_COLUMNS if mesh.vertices.shape[1] == COLUMNS else _LIT_COLUMNS
    return geometry(parent, columns, mesh.vertices, mesh.triangles)


def show_triangles(node: Node, indices: bytes) -> None:
    """Change which of its vertices a node from `geometry` draws. Each index has 32 bits."""
    primitive = node.node().modify_geom(0).modify_primitive(0)
    primitive.modify_vertices().modify_handle().copy_data_from(indices)


def see_through(node: Node) -> Node:
    """Its colour is added to the picture, and its alpha is the share of that which it hides."""
    node.set_attrib(_PREMULTIPLIED)
    node.set_bin("transparent", 0)
    node.set_depth_write(False)
    return node


def never_cull(node: Node) -> None:
    """For what its shader moves far from where its vertices are."""
    node.node().set_bounds(OmniBoundingVolume())
    node.node().set_final(True)


def _sphere(node: Node) -> BoundingSphere:
    bounds = node.get_bounds()
    assert isinstance(bounds, BoundingSphere)
    return bounds


def pad_bounds(node: Node, margin: float) -> None:
    """For what its shader spreads a little beyond its vertices."""
    bounds = _sphere(node)
    node.node().set_bounds(BoundingSphere(bounds.center, bounds.radius + margin))
    node.node().set_final(True)


@cache
def shader(name: str, *defines: str) -> Shader:
    """From `NAME.vert` and `NAME.frag`, each after `NAME.glsl` if there is one.

    Mesa forgives a `smoothstep` whose edges fall, but GLSL leaves it undefined.
    """
    path = ROOT / "assets" / "shaders" / f"{name}.glsl"
    head = "#version 150 core\n" + "".join(f"#define {define}\n" for define in defines)
    head += path.read_text(encoding="utf-8") if path.exists() else ""
    vertex, fragment = (
        head + path.with_suffix(each).read_text(encoding="utf-8") for each in (".vert", ".frag")
    )
    return Shader.make(Shader.SL_GLSL, vertex, fragment)


def texture(pixels: NDArray[np.uint8], repeat: bool = False, mipmaps: bool = False) -> Texture:
    """From rows of RGBA, the bottom one first. A stack of such pictures makes a texture array."""
    made = Texture("baked")
    height, width = pixels.shape[-3:-1]
    if pixels.ndim == 4:
        made.setup_2d_texture_array(
            width, height, len(pixels), Texture.T_unsigned_byte, Texture.F_rgba8
        )
    else:
        made.setup_2d_texture(width, height, Texture.T_unsigned_byte, Texture.F_rgba8)
    made.set_ram_image(np.ascontiguousarray(pixels[..., (2, 1, 0, 3)]).tobytes())
    made.wrap_u = made.wrap_v = SamplerState.WM_repeat if repeat else SamplerState.WM_clamp
    made.magfilter = SamplerState.FT_linear
    made.minfilter = SamplerState.FT_linear_mipmap_linear if mipmaps else SamplerState.FT_linear
    return made


def material_array(pixels: NDArray[np.uint8], high: bool) -> Texture:
    """A scene's surfaces, filtered as well as the quality allows."""
    made = texture(pixels, repeat=True, mipmaps=True)
    if not high:
        made.minfilter = SamplerState.FT_linear_mipmap_nearest
    return made


def only_within(node: Node, metres: float) -> None:
    """Have each camera draw the node only when it is this near."""
    switch = LODNode("near")
    switch.center = _sphere(node).center
    switch.add_switch(metres, 0)
    node.reparent_to(node.get_parent().attach_new_node(switch))
