"""The toy town's palette and surfaces, and the painted sky with the auditorium in it."""

import math

import numpy as np
from numpy.typing import NDArray

from assets import noise, sky
from assets.cache import Arrays
from assets.colour import Floats, gradient, mix, opaque_bytes, rgb, smoothstep, to_bytes
from assets.mesh import Material
from assets.painting import SIZE, courses, embossed
from assets.sunlight import sun_direction

PAINT, FELT, COBBLES, BOARDS = Material(0, 3), Material(1, 4), Material(2, 4), Material(3, 8)
TILES, BRICKS, WATER, STRIPES = Material(4, 3), Material(5, 4), Material(6, 5), Material(7, 3.2)
CHECKS, WINDOW, DOOR, EMBLEM, CLOCK = Material(8, 3), *map(Material, range(9, 13))

CREAM, GOLD, WOOD, INK = rgb("#fff7e8"), rgb("#ffcb4f"), rgb("#d9a468"), rgb("#4a3d68")
CORAL, TEAL, LILAC, BLUE = rgb("#f4707a"), rgb("#43b5b8"), rgb("#a78be0"), rgb("#6aa6ee")
VELVET, LAWN, SAND = rgb("#c4213f"), rgb("#84cc7e"), rgb("#f7d9ae")
WALLS = tuple(map(rgb, ("#ffc3cd", "#ffe79e", "#b5ead3", "#b9dcff", "#dcc8fa", "#ffd0a8")))
ROOFS = (TEAL, CORAL, LILAC, CORAL, BLUE, rgb("#f59a5b"))  # each for the wall of its number
LEAVES = tuple(map(rgb, ("#6fcb8b", "#a6dd74", "#ffb3cb", "#55bfa0", "#8bd47e")))
ACTS = (CORAL, TEAL, LILAC, rgb("#f5a03c"))  # the banners

SUN = sun_direction(math.radians(146), math.radians(50))

_Y, _X = (np.mgrid[:SIZE, :SIZE].astype(np.float32) + 0.5) / SIZE
_SOFT = 1.5 / SIZE


def paint() -> Arrays:
    painters = (_paint, _felt, _cobbles, _boards, _tiles, _bricks, _water, _stripes, _checks)
    layers = [to_bytes(each()) for each in (*painters, _window, _door, _emblem, _clock)]
    return {"surfaces": np.stack(layers), "sky": _sky()}


def _inside(distance: Floats) -> Floats:
    return smoothstep(_SOFT, -_SOFT, distance)


def _box(x: float, y: float, half_width: float, half_height: float) -> Floats:
    return _inside(np.maximum(np.abs(_X - x) - half_width, np.abs(_Y - y) - half_height))


def _disc(x: float, y: float, radius: float) -> Floats:
    return _inside(np.hypot(_X - x, _Y - y) - radius)


def _plain(colour: Floats) -> Floats:
    return np.dstack([colour, np.full((SIZE, SIZE), 0.5, np.float32)])


def _brushed(seed: int = 1) -> Floats:
    return (0.96 + 0.013 * noise.tile(SIZE, seed, 3, 40, 9))[..., None] * np.ones(3, np.float32)


def _paint() -> Floats:
    return _plain(_brushed())


def _felt() -> Floats:
    nap = 0.93 + 0.018 * noise.tile(SIZE, 2, 2, 10) + 0.018 * noise.tile(SIZE, 3, 30, 200)
    colour, chance = LAWN * nap[..., None], np.random.default_rng(4)
    for index, (x, y) in enumerate(chance.uniform(0.04, 0.96, (22, 2))):
        near = np.s_[
            int(y * SIZE) - 12 : int(y * SIZE) + 12, int(x * SIZE) - 12 : int(x * SIZE) + 12
        ]
        dx, dy = _X[near] - x, _Y[near] - y
        reach, petals = np.hypot(dx, dy), 0.014 + 0.005 * np.cos(5 * np.arctan2(dy, dx) + index)
        flower = mix(colour[near], (CREAM, WALLS[0], CREAM)[index % 3], _inside(reach - petals))
        colour[near] = mix(flower, GOLD, _inside(reach - 0.005))
    return _plain(colour)


def _cobbles() -> Floats:
    distance, block = courses(5, [1] * 7, (70, 105), 1.4, 20)
    stones = gradient(
        block,
        (0, "#efb3a8"),
        (0.25, "#f3d2ac"),
        (0.6, "#ebc5a4"),
        (0.85, "#e5bab6"),
        (1, "#c9b7e0"),
    )
    colour = mix(rgb("#bd8f8e"), stones * _brushed(6), smoothstep(1.2, 3.2, distance))
    return embossed(colour, 0.3 + 0.25 * smoothstep(1, 11, distance), 1.3)


def _boards() -> Floats:
    distance, plank = courses(7, [1] * 8, (400, 512), 0, 1)
    grain = noise.tile(SIZE, 8, 2, 14, 14).T
    colour = gradient(plank, (0, "#c98a55"), (1, "#e6b176")) * (1 + 0.035 * grain)[..., None]
    return _plain(mix(rgb("#7c4c3a"), colour, smoothstep(0.4, 1.8, distance)))


def _tiles() -> Floats:
    """Fish scales."""
    row, up = np.divmod(_Y * 6, 1)
    across = (_X * 6 + row / 2) % 1 - 0.5
    edge = up - 0.62 * (1 - np.sqrt(1 - 4 * across**2))
    height = np.where(edge > 0, 1 - 0.5 * edge, 0.5 + 0.3 * -edge)
    shade = np.where(edge > 0, 1.0 - 0.1 * edge, 0.9 - 0.2 * smoothstep(-0.22, 0, edge))
    return np.dstack([_brushed(9) * shade[..., None], 0.3 * height])


def _bricks() -> Floats:
    distance, block = courses(10, [1] * 6, (150, 190), 0, 9)
    colour = (
        _brushed(11) * ((0.93 + 0.07 * block) * (0.8 + 0.2 * smoothstep(1, 4, distance)))[..., None]
    )
    return embossed(colour, 0.3 + 0.2 * smoothstep(1, 9, distance), 1.4)


def _water() -> Floats:
    """Rows of paper waves."""
    row = np.floor(_Y * 6)
    wave = (_Y * 6 + 0.3 * np.abs(np.sin(math.pi * (_X * 5 + row / 2)))) % 1
    return _plain(
        gradient(wave, (0, "#5cb9e6"), (0.84, "#86d8f2"), (0.9, "#f0fcff"), (1, "#f0fcff"))
    )


def _stripes() -> Floats:
    band = smoothstep(-0.08, 0.08, np.sin(_X * 4 * math.tau))
    return _plain(mix(CREAM, CORAL, band) * _brushed())


def _checks() -> Floats:
    square = smoothstep(-0.03, 0.03, np.sin(_X * 2 * math.tau) * np.sin(_Y * 2 * math.tau))
    return _plain(mix(CREAM, rgb("#a99ad8"), square) * _brushed())


def _window() -> Floats:
    glass = gradient(_Y, (0, "#ffe9a8"), (0.45, "#8fb7e6"), (1, "#5f78c4"))
    glass = mix(glass, CREAM, 0.3 * _inside(np.abs((_X + _Y * 0.6) % 0.55 - 0.2) - 0.05))
    drape = _inside(0.42 - 0.4 * np.maximum(_Y - 0.25, 0) ** 1.6 * 1.7 - np.abs(_X - 0.5) - 0.07)
    glass = mix(glass, WALLS[0] * (0.93 + 0.07 * np.sin(_X * 110))[..., None], drape)
    panes = (
        _box(0.5, 0.5, 0.39, 0.41)
        * (1 - _box(0.5, 0.5, 0.028, 1))
        * (1 - _box(0.5, 0.56, 1, 0.024))
    )
    return embossed(mix(CREAM, glass, panes), 0.6 - 0.2 * panes, 1.5)


def _door() -> Floats:
    leaf = np.maximum(
        _box(0.5, 0.3, 0.38, 0.4), _inside(np.hypot(_X - 0.5, (_Y - 0.7) * 1.6) - 0.38)
    )
    planks = 0.74 - 0.12 * _inside(np.abs(_X * 5 % 1 - 0.5) / 5 - 0.006)
    colour = mix(np.ones(3), _brushed() * planks[..., None], leaf)
    for x, y, radius in ((0.74, 0.4, 0.055), (0.5, 0.72, 0.15)):
        colour = mix(colour, np.ones(3), _inside(np.hypot(_X - x, (_Y - y) * 1.7) - radius))
    return embossed(colour, 0.6 - 0.2 * leaf, 1.5)


def _emblem() -> Floats:
    """The face of a toy brick: a star in a frame. It takes the brick's tint."""
    angle, reach = np.arctan2(_X - 0.5, _Y - 0.48), np.hypot(_X - 0.5, _Y - 0.48)
    off = np.abs((angle + math.pi / 5) % (math.tau / 5) - math.pi / 5)
    star = _inside(reach * np.cos(off - 1.12) - 0.135)
    raised = np.maximum(star, 1 - _box(0.5, 0.5, 0.41, 0.41))
    return embossed(_brushed() * (0.76 + 0.28 * raised)[..., None], 0.4 + 0.2 * raised, 2.0)


def _clock() -> Floats:
    colour = mix(mix(WALLS[1], GOLD, _disc(0.5, 0.5, 0.48)), CREAM, _disc(0.5, 0.5, 0.42))
    for hour in range(12):
        x, y = (0.5 + 0.35 * wave(hour * math.pi / 6) for wave in (math.sin, math.cos))
        colour = mix(colour, CORAL, _disc(x, y, 0.02 if hour % 3 else 0.035))
    hands = np.maximum(_box(0.5, 0.63, 0.018, 0.16), _box(0.59, 0.5, 0.11, 0.024))
    return _plain(mix(colour, INK, hands))


def _sky() -> NDArray[np.uint8]:
    """A painted cloth upstage, the dark of the flies overhead, and the house toward -Y."""
    turn = np.linspace(0, math.tau, sky.WIDTH, endpoint=False, dtype=np.float32)[None, :]
    rise = sky.row_elevations(np.linspace(0, 1, sky.HEIGHT))[:, None].astype(np.float32)
    air = ((0, "#ffe6cf"), (0.1, "#ffd9df"), (0.3, "#b9dcfa"), (0.62, "#86b4f0"), (1.3, "#4d4596"))
    strokes = noise.sample(noise.tile(256, 12, 3, 30), turn * 256 / math.tau * 2, rise * 420)
    cloth = gradient(rise + 0 * turn, *air) * (1 + 0.008 * strokes)[..., None]
    downstage = smoothstep(0.12, -0.3, np.sin(turn) * np.cos(rise) - 0.25 * np.sin(rise) ** 3)
    return opaque_bytes(mix(cloth, _house(turn, rise), downstage))


def _house(turn: Floats, rise: Floats) -> Floats:
    """Stalls and three balconies, with heads in rows and a lamp between the boxes."""
    bowed = rise / (1 + 0.5 * np.cos(turn) ** 2)
    house = gradient(bowed, (-0.2, "#38182f"), (0.1, "#2a1533"), (0.7, "#1f1840"), (1.4, "#3a3480"))

    def heads(base: float, count: int, radius: float, colour: str) -> Floats:
        seat, across = np.divmod(turn * count / math.tau + base * 37, 1)
        x, y = (across - 0.5) * math.tau / count, bowed - base - radius * 0.5 * np.sin(seat * 12.9)
        shape = np.minimum(np.hypot(x, y - radius * 1.9), np.hypot(x, y + radius * 0.4) / 1.7)
        lit = rgb(colour) * (0.85 + 0.25 * np.sin(seat * 4.7))[..., None]
        return mix(house, lit, smoothstep(radius + 0.0015, radius - 0.0015, shape))

    for base in (0.1, 0.23, 0.37):
        house = heads(base, 150, 0.009, "#6b3f5c")
        front = (base - bowed) / 0.045
        swag = front - 0.25 * np.abs(np.sin(turn * 28))
        panel = gradient(
            swag, (0, "#8c2040"), (0.45, "#6b1836"), (0.55, "#c9923f"), (0.66, "#4a152f")
        )
        house = mix(house, panel, smoothstep(0, 0.05, front) * smoothstep(1, 0.95, front))
        house = mix(house, rgb("#d9a44a"), smoothstep(0.1, 0.04, np.abs(front)))
        lamp = np.hypot((turn * 28 / math.pi % 2 - 1) * math.pi / 28, bowed - base + 0.02)
        house = mix(
            house,
            rgb("#ffe2a0"),
            np.minimum(1, 0.4 * np.exp(-lamp * 45) + np.exp(-((lamp * 150) ** 4))),
        )
    for row, base in enumerate((0.0, -0.022, -0.05, -0.085, -0.13)):
        house = heads(base, 170 - row * 24, 0.008 + row * 0.0022, ("#4b2a4c", "#5d3555")[row % 2])
    return house
