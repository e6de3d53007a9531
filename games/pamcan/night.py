"""Paints the sky: stars and a ringed planet over a skyline of giant arcade cabinets."""

import math

import numpy as np
from numpy.typing import NDArray

from assets import noise, sky
from assets.colour import Floats, gradient, mix, opaque_bytes, rgb, smoothstep
from games.pamcan.murals import to_box

WIDTH, HEIGHT = 3600, 720  # pixels
_PIXEL = 360 / WIDTH  # degrees
_CABINETS = 14
_PLANET = 64.0  # degrees from the east
_STARS = 1500
_SIGNS = ("#ff3ea5", "#20d8ff", "#9a6bff", "#ffa63c", "#2cf0b0")

# Degrees: anticlockwise from the east, and up as the shared dome lays out its rows.
_TURN = np.linspace(0, 360, WIDTH, endpoint=False, dtype=np.float32)[None, :]
_ROWS = np.linspace(0, 1, HEIGHT, dtype=np.float32)[:, None]
_RISE = np.degrees(sky.row_elevations(_ROWS))


def _fill(distance: Floats) -> Floats:
    return smoothstep(_PIXEL, -_PIXEL, distance)


def _air() -> Floats:
    """At a quarter of the size, since it has no fine detail."""
    turn, rise = np.radians(_TURN[:, ::4]), np.radians(_RISE[::4])
    stops = ((0, "#2a1450"), (7, "#5a1c6c"), (18, "#26124e"), (38, "#0d0a2c"), (90, "#05051a"))
    air = gradient(np.degrees(rise) + 0 * turn, *stops)
    x, y = (
        along * np.cos(rise) * 150 / (1 + np.sin(rise)) for along in (np.cos(turn), np.sin(turn))
    )
    for seed, colour in ((3, "#31125a"), (8, "#082c48")):
        cloud = smoothstep(0.0, 2.4, noise.sample(noise.tile(256, seed, 5, 110), x, y))
        air += rgb(colour) * (cloud * smoothstep(0.1, 0.5, rise))[..., None]
    for axis in (0, 1, 0, 1):
        air = np.repeat(air, 2, axis)
        air[1:-1] = (air + np.roll(air, 1, axis))[1:-1] / 2
    return air


def _add_stars(picture: Floats, chance: np.random.Generator) -> None:
    for _ in range(_STARS):
        rise = math.degrees(math.asin(chance.uniform(0.2, 0.96)))
        row, column = int(np.searchsorted(_RISE[:, 0], rise)), int(chance.integers(8, WIDTH - 8))
        rows, columns = slice(row - 3, row + 4), slice(column - 8, column + 9)
        across = (_TURN[:, columns] - _TURN[0, column]) * math.cos(math.radians(rise))
        spot = np.exp(-(across**2 + (_RISE[rows] - _RISE[row]) ** 2) / 0.009)
        picture[rows, columns] += spot[..., None] * (0.2 + chance.random() ** 4) * rgb("#dcd8ff")


def _add_planet(picture: Floats) -> None:
    """It also serves as a compass."""
    columns = slice(round((_PLANET - 30) / _PIXEL), round((_PLANET + 30) / _PIXEL))
    patch = picture[:, columns]
    x, y = (_TURN[:, columns] - _PLANET) * np.cos(np.radians(_RISE)), _RISE - 21
    along, up = x * 0.96 + y * 0.28, y * 0.96 - x * 0.28
    reach = np.hypot(x, y)
    patch += rgb("#ff4fa0") * (0.4 * np.exp(-np.maximum(reach - 7.5, 0) / 3.2))[..., None]
    face = gradient(up, (-7.5, "#5c1a86"), (-1, "#ee3d96"), (7.5, "#ffc27a"))
    face *= (0.9 + 0.1 * np.sin(up * 2.2 + np.sin(up * 0.9) * 2))[..., None]
    patch[:] = mix(patch, face, _fill(reach - 7.5))
    orbit = np.hypot(along, up * 4.6)
    rings = smoothstep(1.1, 0.7, np.abs(orbit - 11.5)) + smoothstep(
        0.55, 0.15, np.abs(orbit - 13.9)
    )
    patch[:] = mix(patch, rgb("#8fe6ff"), 0.8 * rings * np.maximum(up < 0, _fill(7.5 - reach)))


def _add_cabinet(picture: Floats, turn: float, tall: float, sign: Floats, seed: int) -> None:
    """`tall` degrees high. Its parts are measured in shares of that."""
    columns = np.flatnonzero(np.abs(_TURN[0] - turn) < tall * 0.45)
    rows = int(np.searchsorted(_RISE[:, 0], tall * 1.2))
    patch = picture[:rows, columns]
    x, y = (_TURN[:, columns] - turn) / tall, _RISE[:rows] / tall

    def box(middle: float, half_width: float, half_height: float) -> Floats:
        return to_box(x, y - middle, half_width, half_height, 0.02) * tall

    marquee, screen, desk = box(0.92, 0.24, 0.075), box(0.645, 0.17, 0.145), box(0.41, 0.27, 0.04)
    body = np.minimum(np.minimum(box(0.2, 0.215, 0.7), marquee), desk)
    patch = mix(patch, rgb("#0d0926"), _fill(body))
    light = 0.3 * np.exp(-np.abs(body) / 0.45) + 0.6 * _fill(np.abs(body) - 0.04)
    light += 0.45 * (_fill(np.abs(desk) - 0.02) + _fill(np.abs(screen) - 0.02))
    # Blocks of light, the same either side, make a title and a picture.
    dots = np.random.default_rng(seed).random((64, 32)) < 0.52
    lit = dots[(y * 30).astype(int) % 64, (np.abs(x) * 30 + 0.5).astype(int)]
    light += _fill(marquee + 0.02 * tall) * (0.28 + 0.3 * np.abs(np.sin(y * 110)))
    light += _fill(screen) * 0.14 + _fill(screen + 0.04 * tall) * lit * 0.5
    for button in (-0.16, 0.06, 0.12, 0.18):
        light += 0.7 * _fill((np.hypot(x - button, y - 0.41) - 0.015) * tall)
    patch += sign * (light * 0.72)[..., None]
    haze = smoothstep(0.45, -0.05, y + 0 * x)
    picture[:rows, columns] = mix(patch, picture[:rows, columns], haze)


def paint_night() -> NDArray[np.uint8]:
    chance, picture = np.random.default_rng(5), _air()
    _add_stars(picture, chance)
    _add_planet(picture)
    for index in range(_CABINETS):
        turn = (index + 0.5) * 360 / _CABINETS
        if abs(turn - _PLANET) > 15:
            tall = chance.uniform(19, 27)
            _add_cabinet(picture, turn, tall, rgb(_SIGNS[index % len(_SIGNS)]), index)
    picture += (chance.random((HEIGHT, WIDTH, 1), np.float32) - 0.5) / 255
    return opaque_bytes(picture)
