"""Paints square textures. Row 0 is the bottom, and the fourth channel is height or coverage."""

import itertools
import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from assets import noise
from assets.colour import Floats, mix, smoothstep

SIZE = 512  # pixels
_ANGLE_STEP = math.tau / 48  # Leaves of one size and angle share a stamp.


class Painting:
    """Leaves, blades and petals laid over each other. What leaves one edge enters at the other."""

    def __init__(self, background: Floats, cut_out: bool = False) -> None:
        self.pixels = np.zeros((SIZE, SIZE, 4), np.float32)
        self.pixels[..., :3] = background
        self._cut_out = cut_out

    def leaf(
        self,
        stalk: Sequence[float],
        angle: float,
        length: float,
        width: float,
        colours: tuple[Floats, Floats],
        height: float = 1.0,
        curl: float = 0.0,
        roundness: float = 0.75,
    ) -> None:
        """From `stalk` along `angle`, shading from one colour to the other, with a soft shadow."""
        left, bottom, keep, paint = _stamp(
            round(angle % math.tau / _ANGLE_STEP),
            round(length / 2) * 2,
            round(width),
            curl,
            roundness,
        )
        x, y = round(stalk[0]) + left, round(stalk[1]) + bottom
        rows, columns = keep.shape[:2]
        where: tuple[Any, ...] = (slice(y, y + rows), slice(x, x + columns))
        if not (0 <= x <= SIZE - columns and 0 <= y <= SIZE - rows):
            where = np.ix_(np.arange(y, y + rows) % SIZE, np.arange(x, x + columns) % SIZE)
        ends = np.empty((2, 4), np.float32)
        ends[:, :3], ends[:, 3] = colours, (1, 1) if self._cut_out else (0.8 * height, height)
        self.pixels[where] = self.pixels[where] * keep + paint[0] * ends[0] + paint[1] * ends[1]


@lru_cache(maxsize=400)
def _stamp(
    turn: int, length: float, width: float, curl: float, roundness: float
) -> tuple[int, int, Floats, Floats]:
    """A leaf's corner, how much it keeps of what is under it, and the shares of its two colours."""
    cos, sin = math.cos(turn * _ANGLE_STEP), math.sin(turn * _ANGLE_STEP)
    margin = width / 2 + abs(curl) * length + 4
    xs, ys = (
        np.arange(int(min(0, tip) - margin), int(max(0, tip) + margin) + 1, dtype=np.float32)
        for tip in (cos * length, sin * length)
    )
    along = (xs * cos + ys[:, None] * sin) / length
    inside = np.clip(along, 0, 1)
    across = ys[:, None] * cos - xs * sin - curl * length * inside * inside
    depth = width / 2 * (4 * inside * (1 - inside)) ** roundness - np.abs(across)
    depth -= np.abs(along - inside) * length
    cover = np.clip(depth + 0.3, 0, 1)
    shadowed = (1 - cover) * (1 - 0.3 * np.clip(1 + depth / 4, 0, 1) ** 2)
    folded = cover * np.where(across > 0, np.float32(1.06), np.float32(0.9))
    paint = np.dstack([folded] * 3 + [cover]) * np.stack([1 - inside, inside])[..., None]
    return int(xs[0]), int(ys[0]), np.dstack([shadowed] * 3 + [1 - cover]), paint


def embossed(colour: Floats, height: Floats, depth: float) -> Floats:
    """A surface with its relief painted in, as if lit from above, and its height as alpha."""
    up = np.roll(height, 1, 0) - np.roll(height, -1, 0)
    side = np.roll(height, 1, 1) - np.roll(height, -1, 1)
    shade = np.clip(1 + depth * (up + 0.4 * side), 0.55, 1.3)
    return np.dstack([colour * shade[..., None], np.clip(height, 0, 1)])


def courses(
    seed: int, rows: Sequence[float], lengths: tuple[float, float], wobble: float, rounding: float
) -> tuple[Floats, Floats]:
    """Blocks in rows: each pixel's distance from a joint, and a number from 0 to 1 for its block.

    `rows` are relative heights. Lengths, wobble and the rounding of corners are in pixels.
    """
    chance = np.random.default_rng(seed)
    y, x = np.mgrid[:SIZE, :SIZE].astype(np.float32)
    x = (x + wobble * noise.tile(SIZE, seed, 10, 90)) % SIZE
    y = (y + wobble * noise.tile(SIZE, seed + 1, 10, 90)) % SIZE
    beds = np.cumsum([0, *rows]) / sum(rows) * SIZE
    distance, block = np.zeros_like(x), np.zeros_like(x)
    for bottom, top in itertools.pairwise(beds):
        here = (y >= bottom) & (y <= top)
        widths = chance.uniform(*lengths, max(1, round(2 * SIZE / sum(lengths))))
        joints = np.cumsum([0, *widths]) / widths.sum() * SIZE
        along = (x[here] + chance.uniform(0, SIZE)) % SIZE
        index = np.clip(np.searchsorted(joints, along) - 1, 0, len(widths) - 1)
        to_end = np.minimum(along - joints[index], joints[index + 1] - along)
        to_bed = np.minimum(y[here] - bottom, top - y[here])
        corner = np.hypot(np.maximum(rounding - to_end, 0), np.maximum(rounding - to_bed, 0))
        distance[here] = np.where(corner > 0, rounding - corner, np.minimum(to_end, to_bed))
        block[here] = chance.random(len(widths))[index]
    return distance, block


def weathered(colour: Floats, seed: int, stain: Floats, amount: float) -> tuple[Floats, Floats]:
    """A colour with grain and blotches of `stain`, and the roughness that goes with them."""
    grain, blotches = noise.tile(SIZE, seed, 2, 14), noise.tile(SIZE, seed + 1, 5, 170)
    patches = noise.tile(SIZE, seed + 2, 7, 70)
    worn = colour * (1 + 0.022 * grain + 0.04 * patches)[..., None]
    worn = mix(worn, stain, amount * smoothstep(0.3, 1.9, blotches + 0.3 * grain))
    return worn, 0.012 * grain + 0.03 * patches
