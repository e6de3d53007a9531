"""The garden's surfaces, painted into one texture array."""

import math
from collections.abc import Callable

import numpy as np

from assets import noise
from assets.cache import Arrays
from assets.colour import Floats, gradient, mix, rgb, smoothstep, to_bytes
from assets.mesh import Material
from assets.painting import SIZE, Painting, courses, embossed, weathered
from assets.sky import SkyPalette, paint_sky
from assets.sunlight import sun_direction

HEDGE, WALLING, STONE = Material(0, 2.0), Material(1, 2.0), Material(2, 1.6)
PAVING, GRASS, TILES = Material(3, 3.2), Material(4, 2.0), Material(5, 2.4)
BARK, PLAIN, BLOSSOM = Material(6, 1.2), Material(7), Material(8, 3.0)
CANOPY = Material(HEDGE.layer, 4.0)
SPRIG, TUFT, LAVENDER, DAISIES, POPPIES, IVY, PETALS = range(9, 16)

SUN = sun_direction(math.radians(-24), math.radians(29))
SKY = SkyPalette(
    air=((0, "#ffd9a3"), (0.09, "#f6cfae"), (0.24, "#b4c3d6"), (0.5, "#6f9bd0"), (1, "#4673b8")),
    glow="#ffe3a3",
    cloud_light="#fff0d4",
    cloud_shade="#c2a5b4",
    hills=("#d5bdb0", "#bdb5a0", "#a9ad88"),
    cloudiness=-0.05,
)

_MOSS = rgb("#6f7a3c")
_LEAF = ((0, "#1d3a22"), (0.45, "#3c6a2c"), (0.8, "#618f36"), (1, "#8fb04a"))
_PINK = ((0, "#7a3a52"), (0.45, "#cf7f98"), (0.8, "#f2b3c2"), (1, "#ffe3e6"))
_Stops = tuple[tuple[float, str], ...]


def _foliage(stops: _Stops, count: int, length: float, roundness: float) -> Floats:
    """Deep leaves are dark, and the outer ones gather in clumps that catch the light."""
    chance = np.random.default_rng(count)
    painting, clumps = Painting(rgb(stops[0][1]) * 0.8), noise.tile(SIZE, 3, 40, 110)
    spots = chance.uniform(0, SIZE, (count, 2))
    heights = chance.uniform(0.15, 0.85, count) + 0.13 * noise.sample(clumps, *spots.T)
    colours = gradient(heights, *stops) * chance.normal(1, 0.035, (count, 3))
    for index in np.argsort(heights):
        size, colour = length * chance.uniform(0.8, 1.25), colours[index]
        angle = chance.normal(-math.pi / 2, 1.2)
        shades = (colour * 0.82, colour * 1.12)
        painting.leaf(spots[index], angle, size, size * 0.58, shades, heights[index], 0, roundness)
    return painting.pixels


def _blocks(
    seed: int, rows: tuple[float, ...], lengths: tuple[float, float], stops: _Stops, moss: float
) -> Floats:
    distance, block = courses(seed, rows, lengths, 1.1, 11)
    colour, roughness = weathered(gradient(block, *stops), seed + 5, _MOSS, moss)
    creep = noise.tile(SIZE, seed + 9, 6, 120)
    joint = mix(rgb("#5d5040"), _MOSS * 0.85, smoothstep(-0.5, 0.6, creep))
    colour = colour * (0.88 + 0.12 * smoothstep(0, 20, distance))[..., None]
    colour = mix(joint, colour, smoothstep(0.6, 3.0, distance - np.maximum(creep, 0) * 1.2))
    return embossed(colour, 0.25 + 0.45 * smoothstep(0, 8, distance) + roughness, 1.7)


def _walling() -> Floats:
    stops = ((0, "#a89a84"), (0.4, "#c2b090"), (0.8, "#d0bd98"), (1, "#c4a384"))
    return _blocks(11, (1, 0.8, 1.15, 0.85, 1, 0.9, 1.1), (100, 190), stops, 0.4)


def _paving() -> Floats:
    stops = ((0, "#b3a086"), (0.4, "#c7b08b"), (0.8, "#d3ba90"), (1, "#c6a07e"))
    return _blocks(23, (1, 1.3, 0.85, 1.2, 0.9, 1.1), (70, 150), stops, 0.22)


def _tiles() -> Floats:
    distance, block = courses(31, (1,) * 9, (44, 52), 0.6, 16)
    down_the_tile = 1 - np.arange(SIZE)[:, None] * 9 / SIZE % 1
    colour, _ = weathered(gradient(block, (0, "#a5523a"), (1, "#cf7c50")), 33, _MOSS, 0.25)
    height = smoothstep(0, 4, distance) * (0.45 + 0.4 * down_the_tile)
    return embossed(colour * (0.55 + 0.55 * height)[..., None], height, 1.0)


def _stone() -> Floats:
    colour, roughness = weathered(rgb("#cfc0a3"), 41, rgb("#8d8d62"), 0.45)
    return embossed(colour, 0.5 + roughness * 1.5, 1.8)


def _grass() -> Floats:
    chance = np.random.default_rng(5)
    stops = ((0, "#44662a"), (0.55, "#648a34"), (1, "#8fa848"))
    patches = 0.5 + 0.15 * noise.tile(SIZE, 51, 20, 150)
    painting = Painting(gradient(patches - 0.15 + 0.12 * noise.tile(SIZE, 52, 2, 8), *stops))
    spots = chance.uniform(0, SIZE, (2200, 2))
    shades = gradient(
        noise.sample(patches, *spots.T) + chance.normal(0.2, 0.16, len(spots)), *stops
    )
    for spot, colour in zip(spots, shades, strict=True):
        angle = chance.uniform(0, math.tau)
        painting.leaf(spot, angle, 22, 5, (colour, colour * 1.15), 0.2)
    return painting.pixels


def _bark() -> Floats:
    height = 0.5 + 0.2 * noise.tile(SIZE, 61, 9, 50, stretch=7)
    return embossed(gradient(height, (0.1, "#43332a"), (0.9, "#85684a")), height, 2.0)


def _plain() -> Floats:
    return np.ones((SIZE, SIZE, 4), np.float32)


def _sprig(stops: _Stops) -> Floats:
    chance, painting = np.random.default_rng(7), Painting(rgb(stops[1][1]), cut_out=True)
    for index in range(40):
        way, reach = math.pi / 2 + chance.uniform(-0.4, 0.4), chance.uniform(10, 380)
        spot = (256 + math.cos(way) * reach, 10 + math.sin(way) * reach)
        colour = gradient(0.4 + 0.5 * index / 40 + 0.1 * reach / 350, *stops)
        shades = (colour * 0.85, colour * 1.1)
        painting.leaf(spot, way + chance.uniform(-0.65, 0.65), chance.uniform(90, 116), 62, shades)
    return painting.pixels


def _blades(painting: Painting, chance: np.random.Generator, count: int, length: float) -> None:
    for _ in range(count):
        lean = chance.uniform(-1, 1)
        colour = gradient(chance.random(), (0, "#58802f"), (1, "#a2b850"))
        size = length * chance.uniform(0.6, 1)
        spot, angle = (256 + lean * 110, 4), math.pi / 2 - lean * 0.18
        painting.leaf(spot, angle, size, 21, (colour * 0.62, colour), curl=-lean * 0.09)


def _tuft() -> Floats:
    painting = Painting(rgb("#5c8032"), cut_out=True)
    _blades(painting, np.random.default_rng(8), 34, 470)
    return painting.pixels


def _flowers(heads: int, bloom: Callable[[Painting, tuple[float, float], float], None]) -> Floats:
    chance, painting = np.random.default_rng(heads), Painting(rgb("#668048"), cut_out=True)
    stem = rgb("#5f8536")
    tops = [(256 + x, chance.uniform(250, 440) - abs(x) / 3) for x in np.linspace(-185, 185, heads)]
    for x, y in tops:
        root = (256 + (x - 256) * 0.35, 12)
        angle, length = math.atan2(root[1] - y, root[0] - x), math.dist(root, (x, y))
        painting.leaf((x, y), angle, length, 11, (stem, stem * 0.7), roundness=0.2)
    _blades(painting, chance, 20, 270)
    for top in tops:
        bloom(painting, top, chance.uniform(0.85, 1.1))
    return painting.pixels


def _spike(painting: Painting, top: tuple[float, float], size: float) -> None:
    for step in range(14):
        colour = gradient(step / 13, (0, "#6f58b8"), (1, "#b9a0f0")) * size
        spot = (top[0] + (top[0] - 256) * (step - 12) / 70, top[1] - 95 + step * 9)
        angle = math.pi / 2 + (-1) ** step * (0.9 - step * 0.05)
        painting.leaf(spot, angle, 36, 24, (colour, colour * 1.1), roundness=0.5)


def _rosette(
    petal: str, heart: str, count: int, width: float
) -> Callable[[Painting, tuple[float, float], float], None]:
    def bloom(painting: Painting, top: tuple[float, float], size: float) -> None:
        for index in range(count):
            angle, colour = size * 9 + index * math.tau / count, rgb(petal)
            painting.leaf(top, angle, 48 * size, width, (colour * 0.9, colour * 1.1), roundness=0.5)
        painting.leaf((top[0] - 13, top[1]), 0, 26, 26, (rgb(heart), rgb(heart)), roundness=0.5)

    return bloom


def _ivy() -> Floats:
    """Strands that grow from the bottom edge. Hung upside down, they trail over a wall."""
    chance, painting = np.random.default_rng(9), Painting(rgb("#3c6a2c"), cut_out=True)
    for strand in np.linspace(85, 427, 9):
        x, length = strand, chance.uniform(0.45, 1) * (470 - abs(strand - 256) * 1.2)
        for y in np.arange(30, length, 10):
            x += chance.normal(0, 3.5)
            colour = gradient(chance.uniform(0.35, 0.8) + y / 2500, *_LEAF)
            size = chance.uniform(28, 40) * (1 - y / 1300)
            angle = chance.normal(math.pi / 2, 1.0)
            painting.leaf((x, y), angle, size, size * 0.85, (colour * 0.85, colour * 1.1))
    return painting.pixels


def paint() -> Arrays:
    layers = [
        *(_foliage(_LEAF, 3300, 25, 0.7), _walling(), _stone(), _paving(), _grass(), _tiles()),
        *(_bark(), _plain(), _foliage(_PINK, 1300, 34, 0.5)),
        *(_sprig(_LEAF), _tuft(), _flowers(11, _spike)),
        _flowers(7, _rosette("#fff8ea", "#f2b632", 10, 17)),
        _flowers(5, _rosette("#e8533c", "#3a2430", 5, 48)),
        *(_ivy(), _sprig(_PINK)),
    ]
    return {"surfaces": to_bytes(np.stack(layers)), "sky": paint_sky(SKY, SUN, 4)}
