"""Paints the ring's canvas, the lit boards round the hall, and the crowd."""

import math

import numpy as np
from numpy.typing import NDArray

from assets import noise
from assets.colour import Floats, mix, opaque_bytes, rgb, smoothstep, to_bytes
from assets.lettering import Letterer
from assets.wording import Messages
from games.boxing.fighter import ROPES

APRON = ROPES + 0.55  # m from the middle to the canvas's edge
BOARDS = (
    *(("name", "#c4222f", "#fff3df"), ("night", "#141c46", "#ffc55a")),
    *(("club", "#1747a6", "#fff3df"), ("name", "#ffc55a", "#1a1730")),
)
PEOPLE = 10  # across the picture, in each of two rows that have their cheering selves above them
CARD, CELL = (0.8, 1.4), (96, 168)  # of one of them, in m and in pixels
CROPPED = 0.36  # m below which they are lost in the dark

_MAT, _BOARD = 1024, (512, 64)  # pixels
_SKINS = ("#f0bd9c", "#d79c72", "#a56c48", "#74472f", "#e6ad88")
_HAIRS = ("#20161a", "#4a2e1e", "#96552a", "#d6b56c", "#b9b9c2", "#20161a")
_SHIRTS = ("#c9353f", "#2c5fc2", "#ece6da", "#e8a92f", "#2f8f70", "#3a3f58", "#7a47a8", "#d96a35")

Pixels = NDArray[np.uint8]


def _lettering(text: str, width: int, height: int) -> Floats:
    """How much of each pixel the letters cover."""
    return Letterer(width, height, 0.8 * height)(text).astype(np.float32) / 255


def _star(x: Floats, y: Floats, radius: float) -> Floats:
    angle = np.abs((np.arctan2(x, y) + math.pi / 5) % (math.tau / 5) - math.pi / 5)
    return smoothstep(0.004, -0.004, np.hypot(x, y) * np.sin(angle + 0.38) - radius * 0.37)


def paint_canvas(say: Messages) -> Pixels:
    y, x = (np.mgrid[:_MAT, :_MAT].astype(np.float32) + 0.5) * (2 * APRON / _MAT) - APRON
    radius, square = np.hypot(x, y), np.maximum(np.abs(x), np.abs(y))
    cream, red, navy = rgb("#f3ead8"), rgb("#c4222f"), rgb("#1b2c66")
    colour = mix(rgb("#5f8fd0"), navy, smoothstep(-0.005, 0.005, square - ROPES + 0.12))
    colour = mix(colour, cream, smoothstep(0.03, 0.022, np.abs(square - ROPES + 0.2)))
    for edge, paint in ((1.36, cream), (1.31, red), (1.08, cream), (1.04, navy)):
        colour = mix(colour, paint, smoothstep(0.005, -0.005, radius - edge))
    turn = (np.arctan2(y, x) % (math.tau / 16)) - math.pi / 16
    colour = mix(colour, cream, _star(radius * np.sin(turn), radius * np.cos(turn) - 1.195, 0.08))
    for at in (-0.55, 0.55):
        colour = mix(colour, rgb("#ffc55a"), _star(x, y - at, 0.24))
    cover = np.zeros((_MAT, _MAT), np.float32)
    cover[464:560, 352:672] = _lettering(say("boxing.signs.name"), 320, 96)
    colour = mix(colour, cream, cover)
    worn = 0.012 * noise.tile(_MAT, 1, 1, 3) + 0.022 * noise.tile(_MAT, 2, 4, 160)
    scuffs = 0.07 * smoothstep(1.6, 2.8, noise.tile(_MAT, 3, 3, 40, 4.0))
    light = 0.34 + 0.8 * np.exp(-((radius / 2.5) ** 2.6))
    for offset in (0.08, 0.19, 0.3):  # the ropes' shadows
        light *= 1 - 0.2 * np.exp(-(((square - ROPES - offset) / 0.035) ** 2))
    return opaque_bytes(colour * (light * (1 + worn - scuffs))[..., None])


def paint_boards(say: Messages) -> Pixels:
    width, height = _BOARD
    y, x = np.mgrid[:height, :width].astype(np.float32)
    stars = _star((np.abs(x - width / 2) - 0.44 * width) / 100, (y - height / 2) / 100, 0.17)
    strips = []
    for name, ground, ink in BOARDS:
        cover = np.pad(
            _lettering(say(f"boxing.signs.{name}"), width - 96, height), ((0, 0), (48, 48))
        )
        strip = mix(rgb(ground) * (0.75 + 0.3 * y / height)[..., None], rgb(ink), cover + stars)
        strips.append(strip * smoothstep(0, 5, np.minimum(y, height - 1 - y))[..., None])
    return opaque_bytes(np.vstack(strips))


def _spectator(seed: int, cheering: bool) -> Floats:
    """Lit from the ring, which is in front of them and bright."""
    chance = np.random.default_rng(seed)
    y, x = np.mgrid[: CELL[1], : CELL[0]].astype(np.float32) * (CARD[0] / CELL[0])
    x -= CARD[0] / 2
    picture = np.zeros((*x.shape, 4), np.float32)

    def limb(a: tuple[float, float], b: tuple[float, float], radius: float, paint: Floats) -> None:
        dx, dy = b[0] - a[0], b[1] - a[1]
        along = np.clip(((x - a[0]) * dx + (y - a[1]) * dy) / (dx * dx + dy * dy + 1e-9), 0, 1)
        right, up = (x - a[0] - along * dx) / radius, (y - a[1] - along * dy) / radius
        out = np.hypot(right, up)
        light = 0.45 + 0.45 * np.sqrt(np.clip(1 - out * out, 0, 1)) + 0.25 * np.clip(up, -1, 1)
        shaded = np.dstack([paint * light[..., None], np.ones_like(x)])
        picture[:] = mix(picture, shaded, smoothstep(0.005, -0.005, (out - 1) * radius))

    skin, hair, shirt = (rgb(chance.choice(each)) for each in (_SKINS, _HAIRS, _SHIRTS))
    dark = rgb("#2a1618")
    broad, top, style = chance.uniform(0.15, 0.19), chance.uniform(0.76, 0.81), chance.integers(4)
    if style == 0:
        limb((0, top + 0.02), (0, top - 0.1), 0.12, hair)
    for side in (-1, 1):
        if cheering and (side == 1 or seed % 3):
            elbow, hand = (side * (broad + 0.11), 0.84), (side * chance.uniform(0.17, 0.32), 1.14)
            limb(elbow, hand, 0.04, skin)
            limb(hand, hand, 0.053, skin)
            limb((side * broad, 0.58), elbow, 0.056, shirt)
        else:
            limb((side * (broad + 0.02), 0.56), (side * (broad + 0.06), 0.2), 0.06, shirt * 0.85)
    limb((0, 0.6), (0, top), 0.045, skin * 0.75)
    limb((-broad + 0.03, 0.56), (broad - 0.03, 0.56), 0.08, shirt)
    limb((0, 0.45), (0, -0.2), broad, shirt)
    if style != 1:
        limb((0, top + 0.04), (0, top + 0.02), 0.106, shirt if style == 2 else hair)
    limb((0, top + 0.03 * (style == 1)), (0, top - 0.03), 0.088, skin)
    for side in (-1, 1):
        limb((side * 0.035, top), (side * 0.035, top + 0.004), 0.011, dark)
    limb((-0.014, top - 0.06), (0.014, top - 0.06), 0.022 if cheering else 0.007, dark)
    picture[..., :3] *= smoothstep(CROPPED - 0.06, 0.66, y)[..., None]
    return picture


def paint_crowd() -> Pixels:
    rows = [
        np.hstack([_spectator(row * PEOPLE + each, cheering) for each in range(PEOPLE)])
        for row in range(2)
        for cheering in (False, True)
    ]
    return to_bytes(np.vstack(rows))
