"""Bakes the light of an outdoor level into one picture of it from above: the light plan.

The outdoor shader looks it up by position, so it lights walls, foliage and moving things alike with
one texture read and no second set of coordinates. Its channels are:

- red, the height below which the sun is hidden, over SHADOW_HEIGHTS;
- green, how much sky the ground sees, encoded by its square root;
- blue, lamplight;
- alpha, the sun left by things that are open underneath, such as trees and arches.
"""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from assets.colour import Floats, to_bytes
from assets.mesh import Mesh

SHADOW_HEIGHTS = (-1.0, 5.0)  # m; outdoor.glsl has the same
MAX_PIXELS = 1024
PIXELS_PER_METRE = 14
_MASK_HEIGHT = 0.5  # m; the one height at which shadows from overhead fall exactly right
_SKY_REACH = ((0.16, 0.42), (0.6, 0.42), (1.8, 0.16))  # (m, strength)


def light_plan(
    bounds: tuple[float, float],
    sun: Floats,
    walls: Mesh,
    overhead: Mesh,
    lamps: Sequence[tuple[float, float, float]],
) -> NDArray[np.uint8]:
    """`bounds` span both X and Y, `sun` points at the sun, and a lamp is (x, y, radius)."""
    from scipy.ndimage import gaussian_filter, grey_closing

    low, high = bounds
    size = min(MAX_PIXELS, round((high - low) * PIXELS_PER_METRE / 4) * 4)
    per_metre = size / (high - low)

    def highest(points: Floats, values: Floats | float, empty: float) -> Floats:
        field = np.full((size, size), empty, np.float32)
        pixels = ((points[:, :2] - low) * per_metre).astype(int)
        inside = ((pixels >= 1) & (pixels < size - 1)).all(axis=1)
        where = (pixels[inside, 1], pixels[inside, 0])
        np.maximum.at(field, where, np.broadcast_to(np.float32(values), len(points))[inside])
        return np.asarray(grey_closing(field, (3, 3)), np.float32)

    tops = walls.scatter(2 * per_metre**2, np.array([0.0, 0.0, 1.0]))
    heights = highest(tops, tops[:, 2], SHADOW_HEIGHTS[0])
    shadow = np.clip(_cast(heights, sun, per_metre), *SHADOW_HEIGHTS)
    shadow = (gaussian_filter(shadow, 0.8) - SHADOW_HEIGHTS[0]) / np.ptp(SHADOW_HEIGHTS)

    blocked = np.clip(heights / 1.5, 0, 1)
    sky = 1 - sum(gaussian_filter(blocked, m * per_metre) * share for m, share in _SKY_REACH)

    leaves = overhead.scatter(1.2 * per_metre**2, sun / sun[2])
    fallen = leaves - sun * np.maximum(leaves[:, 2:] - _MASK_HEIGHT, 0) / sun[2]
    sunny = 1 - gaussian_filter(highest(fallen, 1.0, 0.0), 0.12 * per_metre)

    glow = np.zeros_like(shadow)
    axis = low + (np.arange(size, dtype=np.float32) + 0.5) / per_metre
    for x, y, radius in lamps:
        columns, rows = (np.abs(axis - at) < radius for at in (x, y))
        distance = np.hypot(axis[None, columns] - x, axis[rows, None] - y)
        glow[np.ix_(rows, columns)] += np.maximum(1 - distance / radius, 0) ** 2
    return to_bytes(np.dstack([shadow, np.sqrt(np.maximum(sky, 0.05)), glow, sunny]))


def _cast(heights: Floats, sun: Floats, per_metre: float) -> Floats:
    """Carry each height away from the sun, a row at a time, sinking as the sun's rays do."""
    if abs(sun[0]) > abs(sun[1]):
        return _cast(heights.T, sun[[1, 0, 2]], per_metre).T
    if sun[1] > 0:
        return _cast(heights[::-1], sun * (1, -1, 1), per_metre)[::-1]
    sink, slant = sun[2] / -sun[1] / per_metre, sun[0] / -sun[1]
    columns = np.arange(heights.shape[1])
    shadow = heights.copy()
    for row in range(1, len(shadow)):
        carried = np.interp(columns + slant, columns, shadow[row - 1]) - sink
        np.maximum(shadow[row], carried, out=shadow[row])
    return shadow


def sun_direction(yaw: float, elevation: float) -> Floats:
    level = math.cos(elevation)
    return np.array([-math.sin(yaw) * level, math.cos(yaw) * level, math.sin(elevation)])
