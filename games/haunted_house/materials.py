"""The house's surfaces, painted into one texture array, and the finishes made from them."""

import math
from typing import NamedTuple

import numpy as np

from assets import noise
from assets.cache import Arrays
from assets.colour import Floats, gradient, mix, opaque_bytes, rgb, smoothstep
from assets.mesh import Material
from assets.painting import SIZE, courses, embossed, weathered
from games.haunted_house import pictures

PLAIN, WOOD, BOARDS = Material(0), Material(1, 1.2), Material(2, 2.2)
CHEQUER, FLAGS, BRICK = Material(3, 1.6), Material(4, 2.6), Material(5, 1.8)
PLASTER, PANELS, DAMASK = Material(6, 2.4), Material(7, 1.0), Material(8, 0.8)
STRIPES, STARS, TILES = Material(9, 0.8), Material(10, 1.1), Material(11, 1.0)
CLOTH, BOOKS, RED_RUG, BLUE_RUG = Material(12, 0.9), Material(13), Material(14), Material(15)
PICTURES = 16  # the first of the layers that hold four pictures each


class Finish(NamedTuple):
    material: Material
    colour: str = "#ffffff"
    glow: float = 0.0


OAK, MAHOGANY, EBONY = Finish(WOOD, "#e0c8a8"), Finish(WOOD, "#a47c70"), Finish(WOOD, "#554848")
PINE, PAINTED = Finish(WOOD), Finish(PLASTER, "#f2ead8")
BRASS, COPPER = Finish(PLASTER, "#f0bc5a"), Finish(PLASTER, "#e88a58")
IRON, STEEL, SOOT = Finish(PLASTER, "#4a4c56"), Finish(PLASTER, "#c4ccdc"), Finish(PLAIN, "#121016")
MARBLE, CHINA, WAX = Finish(PLASTER, "#dcdce0"), Finish(PLAIN, "#e4e6ea"), Finish(PLAIN, "#f0e2c0")
LINEN, VELVET = Finish(CLOTH, "#f4f2ec"), Finish(CLOTH, "#9c2c34")
BOTTLE, FLAME = Finish(PLAIN, "#2c5c3c"), Finish(PLAIN, "#ffd98a", 1.0)

_Y, _X = (np.mgrid[:SIZE, :SIZE].astype(np.float32) + 0.5) / SIZE


def _grain(seed: int) -> Floats:
    fibres = noise.tile(SIZE, seed, 2, 14, stretch=16).T
    rings = np.sin(noise.tile(SIZE, seed + 1, 30, 120, stretch=5).T * 7)
    grain: Floats = 1 + 0.055 * fibres + 0.04 * rings
    return grain


def _wood() -> Floats:
    return rgb("#987c5e") * _grain(1)[..., None]


def _boards() -> Floats:
    distance, plank = courses(3, (1,) * 12, (220, 330), 0.2, 2)
    colour: Floats = gradient(plank, (0, "#6e4c32"), (1, "#977048")) * _grain(4)[..., None]
    colour, _ = weathered(colour, 5, rgb("#85786a"), 0.3)
    height = smoothstep(0, 2.5, distance)
    return embossed(colour * (0.4 + 0.6 * height)[..., None], height, 0.3)


def _chequer() -> Floats:
    a, b = (_X + _Y) * 2, (_X - _Y) * 2
    pale = smoothstep(-0.02, 0.02, np.sin(a * math.pi) * np.sin(b * math.pi))
    veins = np.exp(-np.abs(noise.tile(SIZE, 7, 6, 200)) * 9)
    colour = mix(mix(rgb("#33353f"), rgb("#b8b2a4"), pale), rgb("#74747a"), veins * 0.35)
    return weathered(colour, 8, rgb("#6c665c"), 0.3)[0]


def _masonry(seed: int, rows: int, lengths: tuple[float, float], dark: str, pale: str) -> Floats:
    distance, block = courses(seed, (1,) * rows, lengths, 1.0, 7)
    colour = gradient(block, (0, dark), (1, pale))
    colour, roughness = weathered(colour, seed + 2, rgb("#59604e"), 0.5)
    colour = mix(rgb("#45413c"), colour, smoothstep(0.8, 3, distance))
    return embossed(colour, 0.5 * smoothstep(0, 6, distance) + roughness, 1.6)


def _plaster() -> Floats:
    return weathered(rgb("#e0ded8"), 21, rgb("#b0a898"), 0.3)[0]


def _panels() -> Floats:
    """Two raised panels, in a frame."""
    inside = np.minimum(0.19 - np.abs(_X % 0.5 - 0.25), 0.29 - np.abs(_Y - 0.56))
    height = np.interp(inside, (-0.012, 0, 0.008, 0.02, 0.05), (0.7, 0.9, 0.1, 0.1, 0.7))
    grain = np.where(inside > 0, _grain(23).T, _grain(24))
    return embossed(rgb("#987c5e") * (grain * (0.55 + 0.6 * height))[..., None], height, 1.5)


def _aged(paper: Floats, seed: int) -> Floats:
    damp = noise.tile(SIZE, seed, 4, 60, stretch=10)
    return weathered(paper * (1 + 0.025 * damp)[..., None], seed, rgb("#9c9078"), 0.2)[0]


def _ornament() -> Floats:
    """How much of each pixel is covered by scrolled lilies in an ogee trellis, in half drops."""
    depth = 0.006 - np.abs(
        np.abs(np.abs(_X - 0.25 - np.round(_X - 0.25)) - 0.25 - 0.22 * np.sin(_Y * math.tau))
        - 0.016
    )
    for middle in (0.25, 0.75):
        x, y = np.abs((_X - middle + 0.5) % 1 - 0.5), (_Y - middle + 0.5) % 1 - 0.5
        parts = [
            0.055 * (1 - ((y - 0.12) / 0.13) ** 2) - x,
            0.035 * (1 - ((y + 0.15) / 0.09) ** 2) - x,
            np.minimum(0.07 - x, 0.013 - np.abs(y + 0.035)),
            0.016 - np.hypot(x - 0.29, y),
        ]
        for out, up, radius, way in ((0.135, 0.04, 0.095, 1), (0.09, -0.11, 0.055, -1)):
            turn = (
                np.arctan2(way * (y - up), out - x) % math.tau
            )  # A scroll winds in from the stem.
            spiral = np.abs(np.hypot(x - out, y - up) - radius * (1 - 0.11 * turn))
            parts.append(radius * 0.24 * np.sin(turn / 2.2 + 0.2) - spiral)
        depth = np.maximum(depth, np.max(parts, axis=0))
    return smoothstep(-0.002, 0.002, depth)


def _stripes(ornament: Floats) -> Floats:
    band = np.abs(_X * 4 % 1 - 0.5)
    pale = smoothstep(0.27, 0.29, band) + np.exp(-(((band - 0.22) / 0.012) ** 2))
    sprigs = np.tile(ornament[::4, ::4], (4, 4))
    sprigs = np.roll(sprigs, SIZE // 16, 1) * (band < 0.2)
    return _aged(mix(rgb("#a8a8a8"), rgb("#e8e2d0"), np.clip(pale + 0.7 * sprigs, 0, 1)), 31)


def _stars() -> Floats:
    paper = mix(rgb("#8fb0c4"), rgb("#a6c2d0"), smoothstep(-0.1, 0.1, np.sin(_X * 8 * math.pi)))
    for i, j in np.ndindex(4, 4):
        x, y = (_X - i / 4 + 0.375) % 1 - 0.5, (_Y - j / 4 - i % 2 / 8 + 0.375) % 1 - 0.5
        radius = np.hypot(x, y)
        if (i + 2 * j) % 4 == 0:
            depth = np.minimum(0.06 - radius, np.hypot(x - 0.028, y - 0.014) - 0.05)
        else:
            point = np.abs((np.arctan2(x, y) * 5 / math.tau + 0.5) % 1 - 0.5)
            depth = 0.045 / (1 + 2.6 * point) - radius
        paper = mix(paper, rgb("#f8e8b0"), smoothstep(-0.002, 0.002, depth))
    return _aged(paper, 33)


def _tiles() -> Floats:
    x, y = np.abs(_X * 6 % 1 - 0.5), np.abs(_Y * 6 % 1 - 0.5)
    height = smoothstep(0.5, 0.45, np.maximum(x, y))
    colour = mix(rgb("#d8dcd4"), rgb("#4c6c9c"), smoothstep(0.76, 0.78, x + y))
    colour = weathered(colour, 35, rgb("#a09878"), 0.35)[0]
    return embossed(colour * (0.6 + 0.4 * height)[..., None], height, 0.5)


def _cloth() -> Floats:
    creases = noise.tile(SIZE, 37, 14, 80, stretch=5)
    weave: Floats = 1 + 0.04 * creases + 0.02 * noise.tile(SIZE, 38, 1, 3)
    return rgb("#e6e6e6") * weave[..., None]


def _books() -> Floats:
    """Four shelves of spines."""
    chance, picture = np.random.default_rng(4), np.full((SIZE, SIZE, 3), 0.05, np.float32)
    leathers = ("#8c3028", "#2f5a44", "#33486e", "#96703e", "#5c3626", "#b8a078", "#5c2c48")
    for shelf in range(4):
        x = 0
        while x < SIZE:
            width, height = chance.integers(13, 25), chance.integers(82, 120)
            across = np.sin(np.linspace(0.15, math.pi - 0.15, width))[:, None] ** 0.6
            spine = np.ones((height, 1, 1)) * rgb(leathers[chance.integers(len(leathers))])
            for band in (9, 14, height - 12):
                spine[band : band + 2] = rgb("#dcb45c")
            spine[height - 36 : height - 22] *= chance.choice((0.45, 1.6))
            for _ in range(chance.choice((1, 1, 2, 4))):
                place = picture[shelf * 128 : shelf * 128 + height, x : x + width]
                place[:] = (spine * across)[:, : place.shape[1]]
                x += int(width)
    return picture


def _rug(ornament: Floats, field: str, border: str) -> Floats:
    x, y = np.abs(_X - 0.5), np.abs(_Y - 0.5)
    cream, edge = rgb("#cdb78a"), np.minimum((0.5 - x) * 1.4, 0.5 - y)
    small = np.tile(ornament[::8, ::8], (8, 8))
    colour = mix(rgb(field), cream, 0.35 * np.tile(ornament[::4, ::4], (4, 4)))
    medallion = np.hypot(x * 1.1, y) * (1 + 0.09 * np.cos(np.arctan2(y, x) * 12))
    for reach, dye in ((0.24, cream), (0.225, rgb(border)), (0.12, cream), (0.105, rgb(field))):
        colour = mix(colour, mix(dye, cream, 0.5 * small), medallion < reach)
    for reach, dye in ((0.15, cream), (0.135, mix(rgb(border), cream, 0.7 * small))):
        colour = mix(colour, dye, edge < reach)
    colour = mix(mix(colour, cream, edge < 0.045), rgb(field) * 0.7, edge < 0.03)
    return weathered(colour, 41, rgb("#7c7064"), 0.3)[0]


def paint() -> Arrays:
    ornament = _ornament()
    layers = [
        *(np.ones((SIZE, SIZE, 3), np.float32), _wood(), _boards(), _chequer()),
        _masonry(11, 5, (90, 170), "#77746e", "#9c968a"),
        _masonry(15, 16, (62, 82), "#7c5040", "#a87c5e"),
        *(_plaster(), _panels(), _aged(mix(rgb("#a0a0a0"), rgb("#d4ccb4"), ornament), 29)),
        *(_stripes(ornament), _stars(), _tiles(), _cloth(), _books()),
        *(_rug(ornament, "#80262a", "#26324c"), _rug(ornament, "#2c4660", "#6c2c2c")),
        *pictures.sheets(),
    ]
    surfaces = np.stack([opaque_bytes(layer) for layer in layers])
    return {"surfaces": surfaces, "night": opaque_bytes(pictures.night())}
