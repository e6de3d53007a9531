"""The lights of an indoor level, and how much of them reaches a point."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from assets.colour import Floats
from assets.mesh import unit
from assets.voxels import Voxels

Triple = tuple[float, float, float]

OCCLUSION_REACH = 1.3  # m
_RAYS = 10
_LAMP_BODY = 0.3  # m round a lamp in which its own fitting casts no shadow
_DARK: Triple = (0.0, 0.0, 0.0)


class Lamp(NamedTuple):
    position: Triple
    colour: Triple  # linear, and about what a surface a third of the radius away gets
    radius: float  # m at which it has faded to nothing


@dataclass(frozen=True, slots=True)
class Lighting:
    """Linear colours. Light of 1 shows a surface as it was painted, and 4 is the most."""

    lamps: Sequence[Lamp] = ()
    ambient: Triple = (0.2, 0.2, 0.2)  # everywhere, less in corners
    sky: Triple = _DARK  # added wherever open air can be seen
    sun: Triple = _DARK
    sun_direction: Triple = (0.0, 0.0, 1.0)  # toward it


def light_at(points: Floats, normals: Floats, voxels: Voxels, lighting: Lighting) -> Floats:
    """A normal of zero stands for a small thing that is lit from all sides."""
    unoriented = np.abs(normals).sum(axis=1) == 0
    light = _diffuse(points, normals, voxels, lighting)
    if any(lighting.sun):
        sun = unit(lighting.sun_direction)
        facing = np.where(unoriented, 0.5, normals @ sun)
        near = np.flatnonzero(facing > 0)
        seen = np.isinf(voxels.trace(points[near], sun, math.inf))
        light[near] += (facing[near] * seen)[:, None] * lighting.sun
    for position, colour, radius in lighting.lamps:
        near = np.flatnonzero(np.abs(points[:, 0] - position[0]) < radius)
        offset = np.array(position, np.float32) - points[near]
        distance = np.maximum(np.linalg.norm(offset, axis=1), 1e-3)
        facing = np.where(unoriented[near], 0.6, (normals[near] * offset).sum(axis=1) / distance)
        keep = (distance < radius) & (facing > -0.05)
        near, offset, distance, facing = near[keep], offset[keep], distance[keep], facing[keep]
        seen = np.isinf(
            voxels.trace(points[near], offset / distance[:, None], distance - _LAMP_BODY)
        )
        falloff = 2.2 * (1 - distance / radius) ** 2
        light[near] += (seen * falloff * np.clip(0.2 + 0.8 * facing, 0, 1))[:, None] * colour
    return light


def _diffuse(points: Floats, normals: Floats, voxels: Voxels, lighting: Lighting) -> Floats:
    """Ambient and sky light, by rays that differ from point to point and are later blurred."""
    turn = np.random.default_rng(0).uniform(0, math.tau, len(points)).astype(np.float32)
    reach = math.inf if any(lighting.sky) else OCCLUSION_REACH
    openness, sky = np.zeros((2, len(points)), np.float32)
    for ray in range(_RAYS):
        z, angle = 1 - (2 * ray + 1) / _RAYS, turn * 0.15 + ray * 2.4
        level = math.sqrt(1 - z * z)
        sphere = np.stack(
            [level * np.cos(angle), level * np.sin(angle), np.full_like(angle, z)], axis=1
        )
        directions = unit(normals * 1.15 + sphere)  # denser toward the normal, as light is
        distance = voxels.trace(points, directions, reach)
        openness += np.minimum(distance / OCCLUSION_REACH, 1) / _RAYS
        sky += (np.isinf(distance) & (directions[:, 2] > -0.05)) / np.float32(_RAYS)
    shade = (0.12 + 0.88 * openness**1.5) * (0.92 + 0.14 * normals[:, 2] + 0.06 * normals[:, 0])
    return np.asarray(shade[:, None] * lighting.ambient + sky[:, None] * lighting.sky, np.float32)
