"""Paints an evening sky with clouds and far hills, and makes the dome that wears it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from panda3d.core import SamplerState

from assets import nodes, noise, shapes
from assets.colour import Floats, gradient, mix, opaque_bytes, rgb, smoothstep
from assets.mesh import UV, Material, Mesh
from assets.nodes import Node

WIDTH, HEIGHT = 2048, 384  # pixels
LOWEST = math.radians(-12)


@dataclass(frozen=True, slots=True)
class SkyPalette:
    air: Sequence[tuple[float, str]]  # by elevation, from 0 at the horizon to 1 overhead
    glow: str  # round the sun
    cloud_light: str
    cloud_shade: str
    hills: Sequence[str]  # farthest first
    cloudiness: float = 0.0  # -1 is nearly clear and 1 overcast


def row_elevations(rows: Floats) -> Floats:
    """Rows crowd toward the horizon, where the detail is."""
    elevations: Floats = LOWEST + (math.pi / 2 - LOWEST) * (0.55 * rows + 0.45 * rows**3)
    return elevations


def paint_sky(palette: SkyPalette, sun: Floats, seed: int) -> NDArray[np.uint8]:
    turn = np.linspace(0, math.tau, WIDTH, endpoint=False, dtype=np.float32)[None, :]
    rise = row_elevations(np.linspace(0, 1, HEIGHT, dtype=np.float32))[:, None].astype(np.float32)
    x, y, z = np.cos(turn) * np.cos(rise), np.sin(turn) * np.cos(rise), np.sin(rise)
    sun_x, sun_y, sun_z = map(float, sun)
    toward = x * sun_x + y * sun_y + z * sun_z
    halo = np.exp((toward - 1) * 4)
    sky = mix(gradient(rise / (math.pi / 2), *palette.air), rgb(palette.glow), 0.72 * halo)

    field = noise.tile(512, seed, 4, 130)
    reach = 44 / (np.maximum(z, 0) + 0.16)  # Clouds lie on a ceiling, and so crowd at the horizon.
    u, v = x * reach * 1.25, y * reach * 0.8
    density = noise.sample(field, u, v) + palette.cloudiness
    sunward = noise.sample(field, u + sun_x * 4, v + sun_y * 4) + palette.cloudiness
    lit = smoothstep(-0.75, 0.65, density - sunward - 0.3 * (density - 1) + 0.5 * halo)
    cloud = mix(rgb(palette.cloud_shade), rgb(palette.cloud_light), lit)
    sky = mix(sky, cloud, 0.88 * smoothstep(0.35, 1.25, density) * smoothstep(0.02, 0.16, z))

    disc = np.exp((toward - 1) * 70) * 0.6 + smoothstep(0.9984, 0.9993, toward)
    sky = mix(sky, (1.0, 0.99, 0.93), np.minimum(disc, 1))
    for index, colour in enumerate(palette.hills):
        far = 1 - index / len(palette.hills)
        wave = noise.sample(field, np.cos(turn) * 13 + index * 97, np.sin(turn) * 13)
        ridge = 0.11 * far - 0.055 + 0.016 * wave
        hill = mix(rgb(colour), rgb(palette.glow), 0.3 * far * halo)
        sky = mix(sky, hill, smoothstep(0.002, -0.002, rise - ridge))
    dither = np.random.default_rng(seed).random((HEIGHT, WIDTH, 1), np.float32) - 0.5
    return opaque_bytes(sky + dither / 255)


def _dome() -> Mesh:
    """Of radius 1, seen from inside. The picture's lowest row is drawn out to close it below."""
    rows, sides = np.linspace(0, 1, 13), 40
    profile = [(math.cos(rise), math.sin(rise)) for rise in (-math.pi / 2, *row_elevations(rows))]
    mesh = shapes.lathe(profile, sides, Material(0))
    grid = np.meshgrid(np.linspace(0, 1, sides + 1), np.clip([0, *rows], 0.002, 0.998))
    mesh.vertices[:, UV] = np.stack(grid, axis=-1).reshape(-1, 2)
    return Mesh(mesh.vertices, mesh.triangles[:, ::-1].copy())


def hang(parent: Node, pixels: NDArray[np.uint8]) -> tuple[Node, Node]:
    """The sky, and its part below the horizon, which a walled-in view may hide.

    It is drawn after all that is opaque, so that only the pixels that show are paid for.
    """
    sky, picture, dome = parent.attach_new_node("sky"), nodes.texture(pixels), _dome()
    picture.wrap_u = SamplerState.WM_repeat
    sky.set_shader(nodes.shader("sky"))
    sky.set_shader_input("picture", picture)
    sky.set_bin("sky", 0)
    sky.set_depth_write(False)
    nodes.never_cull(sky)
    upper = dome.reaching(-0.01)
    nodes.attach(sky, dome.part(upper))
    return sky, nodes.attach(sky, dome.part(~upper))
