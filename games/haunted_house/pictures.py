"""The family's portraits, two landscapes, a clock's face, and the night outside."""

import math

import numpy as np
from numpy.typing import ArrayLike

from assets import noise
from assets.colour import Floats, gradient, mix, rgb, smoothstep
from assets.painting import SIZE

LANDSCAPES, LADY, CLOCK_FACE = (4, 5), 6, 7  # Pictures 0 to 3 are portraits.

_SIDE = SIZE // 2
_Y, _X = (np.mgrid[:_SIDE, :_SIDE].astype(np.float32) + 0.5) / _SIDE


class _Easel:
    def __init__(self, ground: Floats) -> None:
        self.picture = ground

    def dab(self, cover: ArrayLike, colour: str) -> None:
        self.picture = mix(self.picture, rgb(colour), cover)

    def oval(self, x: float, y: float, wide: float, tall: float, colour: str) -> None:
        """Lit from the upper left."""
        across, up = (_X - x) / wide, (_Y - y) / tall
        reach = np.hypot(across, up)
        shade = np.clip(1 - 0.22 * across + 0.12 * up - 0.22 * reach**2, 0.3, 1.15)
        cover = smoothstep(0, 0.008 / min(wide, tall), 1 - reach)
        self.picture = mix(self.picture, rgb(colour) * shade[..., None], cover)

    def varnished(self, seed: int) -> Floats:
        strokes = 1 + 0.035 * noise.tile(_SIDE, seed, 2, 12, stretch=2)
        aged: Floats = (
            self.picture * (strokes * (1.1 - np.hypot(_X - 0.5, _Y - 0.55) * 0.6))[..., None]
        )
        return aged


def _portrait(seed: int, ground: str, dress: str, hair: str, style: str) -> Floats:
    halo = np.hypot(_X - 0.4, _Y - 0.62) + 0.04 * noise.tile(_SIDE, seed, 10, 60)
    easel = _Easel(gradient(halo, (0, ground), (0.8, "#1c1814")))
    skin = "#dce4e8" if style == "veil" else "#ecc9a8"
    if style == "veil":
        easel.oval(0.5, 0.42, 0.27, 0.42, "#a8b4c0")
    elif style == "plaits":
        for x in (0.33, 0.67):
            easel.oval(x, 0.48, 0.055, 0.17, hair)
    elif style == "bun":
        easel.oval(0.5, 0.81, 0.09, 0.065, hair)
    easel.oval(0.5, 0.0, 0.4, 0.4, dress)
    easel.oval(0.5, 0.33, 0.12, 0.1, "#e8e0d0")
    easel.oval(0.5, 0.43, 0.06, 0.08, skin)
    easel.oval(0.5, 0.65, 0.175, 0.145, hair)
    easel.oval(0.5, 0.585, 0.135, 0.15, skin)
    easel.oval(0.5, 0.29, 0.024, 0.022, "#d8a840")
    for side in (-1, 1):
        easel.oval(0.5 + side * 0.085, 0.715, 0.085, 0.04, hair)
        easel.oval(0.5 + side * 0.056, 0.605, 0.04, 0.027, "#94786c")
        easel.oval(0.5 + side * 0.056, 0.603, 0.027, 0.013, "#ffffff")
        easel.oval(0.5 + side * 0.056, 0.603, 0.014, 0.014, "#14100c")
        easel.oval(0.5 + side * 0.06, 0.641, 0.038, 0.008, hair)
        if style in ("hat", "whiskers"):
            easel.oval(0.5 + side * 0.04, 0.518, 0.05, 0.016, hair)
        if style == "whiskers":
            easel.oval(0.5 + side * 0.125, 0.53, 0.04, 0.085, hair)
    easel.oval(0.508, 0.56, 0.014, 0.03, "#b8947c")
    easel.oval(0.5, 0.495, 0.034, 0.009, "#8c4440")
    if style == "hat":
        easel.dab((np.abs(_X - 0.5) < 0.14) & (np.abs(_Y - 0.81) < 0.11), "#18161a")
        easel.oval(0.5, 0.71, 0.24, 0.028, "#242028")
    return easel.varnished(seed)


def _landscape(seed: int, sky: str, land: str, house: bool) -> Floats:
    clouds = _Y + 0.1 * noise.tile(_SIDE, seed, 8, 70, stretch=0.3)
    easel = _Easel(gradient(clouds, (0.3, sky), (0.65, "#70808c"), (1, "#303c50")))
    easel.oval(0.72, 0.72, 0.05, 0.07, "#fff8d8")
    if house:
        roof = 0.68 - np.abs((_X - 0.2) % 0.14 - 0.07) * 1.8
        easel.dab((np.abs(_X - 0.34) < 0.14) & (roof > _Y), "#24202a")
        easel.dab((np.abs(np.abs(_X - 0.34) - 0.07) < 0.014) & (np.abs(_Y - 0.5) < 0.03), "#ffd070")
    else:
        for x, tall in ((0.28, 0.3), (0.39, 0.38)):
            easel.dab(
                (_Y > 0.42)
                & (x - 0.08 < _X)
                & (0.42 + (x + 0.03 - _X) * tall * 9 > _Y)
                & (0.42 + (_X - x + 0.08) * tall * 12 > _Y),
                "#e8dcc0",
            )
        easel.oval(0.32, 0.38, 0.15, 0.04, "#30221c")
    for row in range(3):
        swell = 0.012 if house else 0.02
        ridge = 0.38 - 0.11 * row + swell * noise.tile(_SIDE, seed + row, 14, 60)[0]
        shade = rgb(land) * (1 - 0.2 * row + 2 * (_Y - ridge))[..., None]
        easel.picture = mix(easel.picture, shade, smoothstep(0, 0.008, ridge - _Y))
    return easel.varnished(seed)


def _clock_face() -> Floats:
    x, y = _X - 0.5, _Y - 0.5
    radius, angle = np.hypot(x, y), np.arctan2(x, y)
    easel = _Easel(gradient(radius, (0.42, "#f0e6c8"), (0.43, "#d0a048"), (0.5, "#6c4c20")))
    hours = np.abs((angle * 12 / math.tau + 0.5) % 1 - 0.5) < 0.09
    easel.dab((hours & (np.abs(radius - 0.33) < 0.05)) | (radius < 0.035), "#201818")
    for turn, length in ((-0.05, 0.22), (-0.55, 0.33)):
        along = radius * np.cos(angle - turn)
        hand = (np.abs(radius * np.sin(angle - turn)) < 0.016) & (along > 0) & (along < length)
        easel.dab(hand, "#201818")
    return easel.picture


def sheets() -> list[Floats]:
    """Four pictures to a sheet, in rows from the bottom left."""
    each = [
        _portrait(1, "#7c6c48", "#30303c", "#443024", "hat"),
        _portrait(2, "#58745c", "#7c2c38", "#4c2c20", "bun"),
        _portrait(3, "#84503c", "#2c4060", "#c8c4bc", "whiskers"),
        _portrait(4, "#607488", "#c8a8b0", "#b8803c", "plaits"),
        _landscape(5, "#e0b070", "#5c7048", house=True),
        _landscape(6, "#d8d0a8", "#48808c", house=False),
        _portrait(7, "#486478", "#c4ccd4", "#303038", "veil"),
        _clock_face(),
    ]
    return [np.vstack([np.hstack(each[i : i + 2]), np.hstack(each[i + 2 : i + 4])]) for i in (0, 4)]


def night() -> Floats:
    """A quarter of the way round the horizon: storm clouds, a hill and bare trees."""
    y, x = np.mgrid[:SIZE, :SIZE].astype(np.float32)
    clouds = 0.11 * noise.tile(SIZE, 71, 5, 150, stretch=0.35) + np.abs(y / SIZE - 0.42)
    sky = gradient(clouds, (-0.1, "#7c98c8"), (0.15, "#40588c"), (0.6, "#1c2848"))
    ridge = 150 + 7 * noise.tile(SIZE, 72, 6, 200)[0]
    sky = mix(sky, rgb("#1c2848"), smoothstep(1, -1, y - ridge))
    trees, chance = np.zeros((SIZE, SIZE), np.float32), np.random.default_rng(3)
    boughs = [
        (root, 90.0, math.pi / 2, tall) for root, tall in ((70.0, 78), (230, 56), (400, 90.0))
    ]
    while boughs:
        x0, y0, angle, length = boughs.pop()
        x1, y1 = x0 + length * math.cos(angle), y0 + length * math.sin(angle)
        reach = math.ceil(length / 14)
        for px, py in np.linspace((x0, y0), (x1, y1), int(length)).astype(int):
            trees[py : py + reach, px % SIZE : px % SIZE + reach] = 1
        if length > 11:
            for way in (-1, 1):
                bent = angle + way * chance.uniform(0.15, 0.7)
                boughs.append((x1, y1, bent, length * chance.uniform(0.6, 0.8)))
    trees = np.maximum(trees, smoothstep(2, -2, y - 105 - 5 * np.sin(x * math.tau * 2 / SIZE)))
    mist = np.exp(-(((y - 85) / 45) ** 2)) * (0.3 + 0.1 * noise.tile(SIZE, 73, 5, 90, stretch=0.15))
    return mix(mix(sky, rgb("#10182c"), trees), rgb("#5874a8"), mist)
