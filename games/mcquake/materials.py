"""The cafeteria's palette, and its surfaces painted into one texture array."""

import math

import numpy as np

from assets import noise
from assets.cache import Arrays
from assets.colour import Floats, gradient, mix, opaque_bytes, rgb, smoothstep
from assets.mesh import Material
from assets.painting import SIZE, Painting, courses, embossed, weathered
from assets.sky import SkyPalette, paint_sky
from assets.sunlight import sun_direction

RED, YELLOW, TEAL, LIME = "#e5503f", "#f6b92e", "#23a3a0", "#7fd04a"
NAVY, CREAM, SLATE, ORANGE = "#26344f", "#fff6e6", "#3d4452", "#f08a3c"
FOODS = ("#f03c22", "#ffc414", "#5fdc3c")  # by weapon
PULPS = ("#ff6f38", *FOODS[1:])  # A burst tomato is orange and pippy, to be taken for nothing else.

TERRAZZO, CONCRETE, OAK = Material(0, 4.0), Material(1, 4.0), Material(2, 2.0)
SLATS, TILES, PAVING = Material(3, 2.0), Material(4, 1.6), Material(5, 4.0)
GRASS, LEAVES, PLAIN = Material(6, 4.0), Material(7, 1.6), Material(8)
MURAL, STEEL, PANELS = Material(9, 7.92), Material(10), Material(11, 4.0)
VENDING, BOOKS, NOTICES, MENU, DISHES = range(12, 17)
SIGNS = 17  # the first of the layers that are lettered when a game starts

SUN = sun_direction(math.radians(146), math.radians(28))
SKY = SkyPalette(
    air=((0, "#e4f1f7"), (0.08, "#bfe0f6"), (0.3, "#7fbcf0"), (1, "#4488dc")),
    glow="#fff8e0",
    cloud_light="#ffffff",
    cloud_shade="#c3d3ea",
    hills=("#b9d3dc", "#a3c6b8", "#8fba8c"),
    cloudiness=-0.15,
)

_Y, _X = np.mgrid[:SIZE, :SIZE].astype(np.float32)
_BRIGHTS = (RED, YELLOW, TEAL, CREAM, ORANGE, NAVY, LIME)


def _joints(across: int, up: int) -> Floats:
    """Each pixel's distance from the lines of a grid."""
    x, y = SIZE / across, SIZE / up
    nearest: Floats = np.minimum(abs((_X + x / 2) % x - x / 2), abs((_Y + y / 2) % y - y / 2))
    return nearest


def _blank(colour: str) -> Floats:
    return np.tile(rgb(colour), (SIZE, SIZE, 1))


def _patch(picture: Floats, x: float, y: float, wide: float, tall: float, colour: Floats) -> None:
    picture[round(y) : round(y + tall), round(x) : round(x + wide)] = colour


def _dot(picture: Floats, x: float, y: float, radius: float, colour: Floats) -> None:
    near = tuple(slice(max(0, int(at - radius - 1)), int(at + radius + 2)) for at in (y, x))
    cover = np.clip(radius + 0.5 - np.hypot(_X[near] - x, _Y[near] - y), 0, 1)
    picture[near] = mix(picture[near], colour, cover)


def _terrazzo() -> Floats:
    chance = np.random.default_rng(1)
    shades = np.kron(chance.uniform(0.955, 1.02, (4, 4)), np.ones((SIZE // 4,) * 2))
    colour = weathered(rgb("#d9cfbb"), 2, rgb("#cdc2ac"), 0.3)[0]
    colour = mix(colour, rgb("#d9cfbb"), 0.55) * shades[..., None]
    chips = [rgb(code) for code in ("#a9a398", "#f6f2e8", "#c9937a", "#8fa6a3", "#b7b0a2")]
    for index, (x, y) in enumerate(chance.uniform(0, SIZE, (2200, 2))):
        _dot(colour, x, y, chance.uniform(0.6, 2.0), chips[index % len(chips)])
    return mix(rgb("#a39c8e"), colour, smoothstep(0.0, 1.6, _joints(4, 4)))


def _concrete() -> Floats:
    colour, roughness = weathered(rgb("#cfccc6"), 7, rgb("#bdbab4"), 0.3)
    colour = mix(colour, rgb("#d2cec6"), 0.5)
    colour = colour * (1 + 0.012 * noise.tile(SIZE, 9, 3, 30, stretch=8))[..., None]
    ties = np.hypot(_X % 128 - 64, _Y % (SIZE / 6) - SIZE / 12)
    height = smoothstep(0, 2, _joints(2, 3)) * smoothstep(2, 5, ties)
    return embossed(colour * (0.8 + 0.2 * height)[..., None], height * 0.3 + roughness / 3, 0.8)


def _grain() -> Floats:
    streaks = noise.tile(SIZE, 11, 3, 24, stretch=12)
    return np.asarray(1 + 0.035 * streaks + 0.015 * np.sin(streaks * 7))[..., None]


def _oak() -> Floats:
    distance, plank = (each.T for each in courses(13, (1,) * 10, (240, 300), 0.1, 0.5))
    colour = gradient(plank, (0, "#cf9f66"), (1, "#e3bb84")) * _grain()
    return mix(rgb("#9c7244"), colour, smoothstep(0, 1.6, distance))


def _slats() -> Floats:
    shades = np.random.default_rng(15).random(16).repeat(SIZE // 16)[None]
    colour = gradient(shades, (0, "#c48d52"), (1, "#e0b377")) * _grain()
    return mix(rgb("#6b4a2c"), colour, smoothstep(2, 5, abs((_X + 16) % 32 - 16)))


def _tiles() -> Floats:
    distance, tile = courses(17, (1,) * 10, (128, 128), 0.1, 4)
    colour = gradient(tile, (0, "#e2e6e4"), (1, "#ffffff"))
    height = smoothstep(0.5, 5, distance)
    return embossed(mix(rgb("#b8bcb8"), colour, smoothstep(0.5, 2, distance)), height, 0.25)


def _paving() -> Floats:
    distance, block = courses(19, (1,) * 6, (120, 180), 0.3, 2)
    tone = gradient(block, (0, "#98928a"), (0.6, "#a8a094"), (1, "#a8937f"))
    colour, _ = weathered(tone, 20, rgb("#888474"), 0.3)
    return mix(rgb("#77736a"), colour, smoothstep(0.3, 2.2, distance))


def _grass() -> Floats:
    tufts = 0.1 * noise.tile(SIZE, 23, 2, 6) + 0.05 * noise.tile(SIZE, 24, 12, 120)
    mown = 0.09 * np.tanh(5 * np.sin(_X * math.tau / SIZE))
    colour = gradient(0.5 + tufts + mown, (0, "#34602c"), (0.5, "#4f803a"), (1, "#7aa04c"))
    for x, y in np.random.default_rng(25).uniform(0, SIZE, (26, 2)):
        _dot(colour, x, y, 1.6, rgb("#f4f6dc"))
    return colour


def _leaves() -> Floats:
    chance, painting = np.random.default_rng(27), Painting(rgb("#23502c"))
    for depth in np.linspace(0, 1, 1100):
        shade = depth + chance.normal(0, 0.12)
        colour = gradient(shade, (0, "#2a5c30"), (0.6, "#4a8c3c"), (1.1, "#84b84e"))
        spot, angle = chance.uniform(0, SIZE, 2), chance.normal(-math.pi / 2, 1.3)
        painting.leaf(spot.tolist(), angle, 42, 24, (colour * 0.85, colour * 1.1))
    return painting.pixels


def _mural() -> Floats:
    """Squares of citrus, melon, eggs, peas and cheese."""
    picture, side = _blank(CREAM), SIZE // 4
    x, y = (_X[:side, :side] + 0.5) / side - 0.5, (_Y[:side, :side] + 0.5) / side - 0.5
    out, rind = np.hypot(x, y), np.hypot(x, y - 0.2)
    pith = abs((np.arctan2(y, x) * 8 / math.tau) % 1 - 0.5) * out
    peas = np.hypot((x + 0.5) % 0.25 - 0.125, (y + 0.5) % 0.25 - 0.125)
    holes = np.hypot((x + y / 3) % 0.27 - 0.135, y % 0.25 - 0.125)
    wedge = np.maximum((y - x) * 0.7 - 0.08, np.maximum(x, -y) - 0.38)
    white = np.hypot(x, y) - 0.35 - 0.03 * np.sin(5 * np.arctan2(y, x))
    flesh = np.maximum(out - 0.32, 0.015 - pith)
    melon = ((TEAL, 0.45), (CREAM, 0.4), (RED, 0.37))
    motifs: list[tuple[str, list[tuple[str, Floats]]]] = [
        (TEAL, [(ORANGE, out - 0.4), (CREAM, out - 0.36), (ORANGE, flesh)]),
        (CREAM, [(colour, np.maximum(rind - radius, y - 0.2)) for colour, radius in melon]),
        (RED, [(CREAM, white), (YELLOW, np.hypot(x - 0.04, y - 0.03) - 0.14)]),
        (NAVY, [(YELLOW, wedge), (ORANGE, np.maximum(wedge + 0.02, holes - 0.05))]),
        (YELLOW, [(CREAM, peas - 0.075)]),
    ]
    for row, column in np.ndindex(4, 4):
        ground, coats = motifs[(column + 2 * row) % len(motifs)]
        square = np.tile(rgb(ground), (side, side, 1))
        for colour, outside in coats:
            square = mix(square, rgb(colour), np.clip(0.5 - outside * side, 0, 1))
        picture[row * side : (row + 1) * side, column * side : (column + 1) * side] = square
    return picture


def _steel() -> Floats:
    return np.asarray(rgb("#c9d0d6") * (1 + 0.03 * noise.tile(SIZE, 29, 2, 40, 14).T)[..., None])


def _panels() -> Floats:
    colour = rgb("#f3f1ea") * (1 + 0.008 * noise.tile(SIZE, 31, 2, 6))[..., None]
    return mix(rgb("#c4c2bb"), colour, smoothstep(0.5, 2.5, _joints(4, 4)))


def _vending() -> Floats:
    chance, picture = np.random.default_rng(33), _blank(NAVY)
    _patch(picture, 24, 110, 350, 380, rgb("#dcebf0"))
    for row, column in np.ndindex(5, 6):
        x, y, colour = 36 + column * 56, 122 + row * 74, rgb(chance.choice(_BRIGHTS))
        _patch(picture, x, y, 44, 52, colour)
        _patch(picture, x + 6, y + 20, 32, 14, mix(colour, (1, 1, 1), 0.7))
        _patch(picture, 24, y - 8, 350, 7, rgb(SLATE))
    _patch(picture, 50, 28, 300, 52, rgb("#11151f"))
    _patch(picture, 400, 400, 86, 36, rgb(LIME))
    for row, column in np.ndindex(4, 3):
        _patch(picture, 402 + column * 30, 290 + row * 24, 22, 14, rgb("#c9d0d6"))
    return picture


def _books() -> Floats:
    chance, picture = np.random.default_rng(35), _blank("#4a3422")
    for row in range(5):
        x, y = 4.0, 10 + row * 101
        while x < SIZE - 12:
            wide, tall = chance.uniform(5, 11), chance.uniform(56, 82)
            colour = mix(rgb(chance.choice(_BRIGHTS)), rgb("#8a7f70"), chance.uniform(0.1, 0.5))
            _patch(picture, x, y, wide - 1, tall, colour)
            _patch(picture, x, y + tall * 0.7, wide - 1, 5, mix(colour, rgb(CREAM), 0.6))
            x += wide + 22 * (chance.random() < 0.06)
        _patch(picture, 0, y - 10, SIZE, 10, rgb("#d8ac74"))
    return picture


def _notices() -> Floats:
    chance = np.random.default_rng(37)
    picture = np.asarray(rgb("#b98a56") * (1 + 0.05 * noise.tile(SIZE, 38, 2, 5))[..., None])
    for row, column in np.ndindex(3, 6):
        x, y = np.array((10 + column * 83, 14 + row * 166)) + chance.uniform(-6, 8, 2)
        paper = mix(rgb(chance.choice(_BRIGHTS[:5])), (1, 1, 1), chance.choice((0.2, 0.7, 0.9)))
        _patch(picture, x + 2, y - 3, 68, 138, rgb("#86603a"))
        _patch(picture, x, y, 68, 138, paper)
        _patch(picture, x + 8, y + 76, 52, 44, rgb(chance.choice(_BRIGHTS)))
        for line in range(5):
            _patch(picture, x + 8, y + 12 + line * 12, chance.uniform(28, 52), 4, paper * 0.5)
        _dot(picture, x + 34, y + 131, 3.5, rgb(RED))
    return picture


def _menu() -> Floats:
    """Two boards, one over the other."""
    chance, picture = np.random.default_rng(39), _blank("#222a38")
    for board in (0, SIZE // 2):
        _dot(picture, 100, board + 128, 78, rgb(CREAM))
        _dot(picture, 100, board + 128, 58, rgb(ORANGE if board else YELLOW))
        for x, y in chance.uniform(-36, 36, (14, 2)):
            _dot(picture, 100 + x, board + 128 + y, 8, rgb(chance.choice((RED, LIME))))
        for y in range(board + 40, board + 220, 42):
            _patch(picture, 440, y, 42, 13, rgb(YELLOW))
            for x in (205, 275, 345):
                _patch(picture, x, y, chance.uniform(34, 62), 11, rgb("#d8dce4"))
    return picture


def _dishes() -> Floats:
    """Eight pans, in two rows that are each a strip of a counter."""
    chance, picture = np.random.default_rng(41), _steel()
    foods = ("#e0b040", "#63b040", "#d8482c", "#f3e6c0", "#f08a3c", "#8a5432", "#9ccc58", "#e87f9c")
    for index, food in enumerate(foods):
        x, y = 10 + index % 4 * 128, 22 + index // 4 * 256
        _patch(picture, x - 4, y - 6, 116, 224, rgb("#7c858f"))
        _patch(picture, x, y, 108, 212, rgb(food) * 0.65)
        for dx, dy in chance.uniform((9, 9), (99, 203), (190, 2)):
            _dot(
                picture, x + dx, y + dy, chance.uniform(5, 9), rgb(food) * chance.uniform(0.8, 1.1)
            )
    return picture


def paint() -> Arrays:
    layers = (
        *(_terrazzo(), _concrete(), _oak(), _slats(), _tiles(), _paving(), _grass(), _leaves()),
        *(_blank("#ffffff"), _mural(), _steel(), _panels()),
        *(_vending(), _books(), _notices(), _menu(), _dishes()),
    )
    surfaces = np.stack([opaque_bytes(layer) for layer in layers])
    return {"surfaces": surfaces, "sky": paint_sky(SKY, SUN, 9)}
