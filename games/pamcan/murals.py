"""Paints the walls' panels and the plan of light on the floor. The shader colours both."""

import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from assets import noise
from assets.colour import Floats, smoothstep, to_bytes
from games.pamcan.board import PITCH, WALL, Board, Tile, centre_of, index_at
from input.pose import Vec2

SIZE = 512  # pixels
WIDE, TALL = 2 * PITCH - WALL, 2.5  # m that a picture covers
PLAIN, BEND, TUBE, PILASTER, LID, TUNNEL, FIRST_PANEL = range(7)
FOOT_LINE, TOP_LINE = 0.2, 2.26  # m up, where the neon runs
PLAN_PIXELS = 36  # to a tile

_NEON, _ACCENT, _WHITE, _PALE = range(4)
_X = np.linspace(-WIDE / 2, WIDE / 2, SIZE, dtype=np.float32)[None, :]
_Z = np.linspace(0, TALL, SIZE, dtype=np.float32)[:, None]
_MIDDLE = 1.24  # m up
# The left halves of the pictures on the dot displays.
_SPRITES = (
    "..##... .####.. ####### ####### .###### ..##### ...#### ....### .....##",  # a heart
    "#.....# ##...## ###.### ####### ##.###. ####### ....... ####### #######",  # a crown
    "......# .....## .....## ####### .###### ...#### ..##### ..###.. .##....",  # a star
    ".....## ....### .....## ......# ......# .##...# ####### #.....# #######",  # a joystick
)


def to_box(x: Floats, y: Floats, half_width: float, half_height: float, corner: float) -> Floats:
    """The distance to a box with round corners, negative inside."""
    dx, dy = np.abs(x) - half_width + corner, np.abs(y) - half_height + corner
    outside = np.hypot(np.maximum(dx, 0), np.maximum(dy, 0))
    return np.asarray(outside + np.minimum(np.maximum(dx, dy), 0) - corner)


def _to_path(x: Floats, y: Floats, points: Sequence[Vec2]) -> Floats:
    distances = []
    for (ax, ay), (bx, by) in pairwise(points):
        dx, dy = bx - ax, by - ay
        share = np.clip(((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy), 0, 1)
        distances.append(np.hypot(x - ax - share * dx, y - ay - share * dy))
    return np.asarray(np.min(distances, axis=0))


def _light(
    picture: Floats, channel: int, distance: Floats, radius: float, strength: float, halo: float
) -> None:
    """A glowing line, with a white heart if it is strong."""
    away = np.abs(distance)
    core = smoothstep(radius + 0.005, radius - 0.003, away)
    picture[..., channel] += strength * (core * 0.75 + 0.36 * np.exp(-away / halo))
    picture[..., _WHITE] += 0.4 * strength**3 * core


def _plain() -> Floats:
    picture = np.zeros((SIZE, SIZE, 4), np.float32)
    picture[..., _PALE] = 0.72 + 0.015 * noise.tile(SIZE, 1, 2, 40, stretch=0.08)
    for height in (FOOT_LINE, TOP_LINE):
        _light(picture, _NEON, _Z - height, 0.026, 1.0, 0.07)
        picture[..., _NEON] += 0.17 * np.exp(-np.abs(_Z - height) / 0.36)
    _light(picture, _ACCENT, _Z - 2.04, 0.006, 0.8, 0.035)
    for groove in (0.36, 0.42, 1.92):
        picture[..., _PALE] *= 0.3 + 0.7 * smoothstep(0.006, 0.014, np.abs(_Z - groove))
    return picture


def _banded(plain: Floats) -> Floats:
    """For corners, which are swept from one column of the picture: a belt of fine lines."""
    picture = plain.copy()
    picture[..., _PALE] *= 1 - 0.45 * smoothstep(0.2, 0.19, np.abs(_Z - _MIDDLE))
    for rise, strength in ((-0.12, 0.3), (0.0, 0.55), (0.12, 0.3)):
        _light(picture, _NEON, _Z - _MIDDLE - rise, 0.005, strength, 0.04)
    return picture


def _framed(plain: Floats) -> Floats:
    """With a sunken screen, and a stud at each of its corners."""
    picture, y = plain.copy(), _Z - _MIDDLE
    frame = to_box(_X, y, 0.8, 0.64, 0.14)
    picture[..., _PALE] *= 0.42 + 0.58 * smoothstep(-0.01, 0.0, frame)
    picture[..., _PALE] += 0.4 * smoothstep(0.05, 0.04, np.abs(frame - 0.02)) * (0.5 - y * 0.6)
    _light(picture, _NEON, frame + 0.025, 0.004, 0.42, 0.05)
    stud = np.hypot(np.abs(_X) - 0.95, np.abs(y) - 0.6)
    picture[..., _PALE] += 0.5 * smoothstep(0.025, 0.015, stud)
    return picture


def _display(framed: Floats, sprite: str) -> Floats:
    picture, pitch = framed.copy(), 0.092
    half = np.array([[dot == "#" for dot in row] for row in reversed(sprite.split())])
    dots = np.pad(np.hstack([half, half[:, -2::-1]]), 12).astype(np.float32)
    column, row = np.round(_X / pitch), np.round((_Z - _MIDDLE) / pitch)
    lit = dots[row.astype(int) + len(dots) // 2, column.astype(int) + dots.shape[1] // 2]
    square = to_box(_X - column * pitch, _Z - _MIDDLE - row * pitch, 0.036, 0.036, 0.014)
    dot = smoothstep(0.004, -0.004, square) * (np.abs(column) <= 7) * (np.abs(row) <= 5)
    picture[..., _ACCENT] += dot * lit * (0.56 + 0.035 * row) + 0.2 * _blurred(lit, 14)
    picture[..., _PALE] += 0.22 * dot
    return picture


def _circuit(framed: Floats) -> Floats:
    picture, x, y = framed.copy(), np.abs(_X), np.abs(_Z - _MIDDLE)
    _light(picture, _ACCENT, to_box(x, y, 0.17, 0.17, 0.03), 0.008, 0.7, 0.07)
    _light(picture, _ACCENT, x + y - 0.08, 0.008, 0.7, 0.03)
    for trace in (
        ((0.19, 0.0), (0.62, 0.0)),
        ((0.19, 0.1), (0.34, 0.1), (0.46, 0.22), (0.62, 0.22)),
        ((0.1, 0.19), (0.1, 0.28), (0.26, 0.44), (0.52, 0.44)),
        ((0.0, 0.19), (0.0, 0.46)),
    ):
        pad = np.hypot(x - trace[-1][0], y - trace[-1][1]) - 0.035
        wire = np.maximum(_to_path(x, y, trace), -pad)
        _light(picture, _NEON, np.minimum(wire, np.abs(pad)), 0.005, 0.45, 0.02)
    return picture


def _meter(framed: Floats) -> Floats:
    picture = framed.copy()
    column, row = np.round(_X / 0.15), np.round((_Z - _MIDDLE) / 0.08)
    bar = to_box(_X - column * 0.15, _Z - _MIDDLE - row * 0.08, 0.058, 0.024, 0.01)
    cell = smoothstep(0.004, -0.004, bar) * (np.abs(column) <= 4) * (np.abs(row) <= 6)
    peak = np.round(1.5 + 3 * np.sin(column * 1.1 + 1) + 1.5 * np.sin(column * 2.7))
    picture[..., _NEON] += cell * (row < peak) * (0.42 + 0.035 * row)
    picture[..., _ACCENT] += cell * (row == peak) * 0.8
    picture[..., _PALE] += 0.2 * cell
    return picture


def _ribbed(plain: Floats, pitch: float) -> Floats:
    picture = plain.copy()
    slat = to_box(_X, (_Z + pitch / 2) % pitch - pitch / 2, 0.8, 0.022, 0.02)
    inside = np.abs(_Z - _MIDDLE) < 0.66
    picture[..., _PALE] *= 1 - 0.7 * smoothstep(0.006, -0.004, slat) * inside
    picture[..., _NEON] += 0.2 * smoothstep(-0.008, -0.018, slat) * inside
    return picture


def paint_walls() -> NDArray[np.uint8]:
    plain = _plain()
    framed, pilaster, tunnel = _framed(plain), plain.copy(), plain.copy()
    pilaster[..., _PALE] *= 1 + 0.35 * (np.abs(_X) < 0.16)
    _light(pilaster, _NEON, _to_path(_X, _Z, ((0, 0.72), (0, 1.76))), 0.014, 0.9, 0.09)
    chevrons = (np.abs(_X) + np.abs(_Z - _MIDDLE) * 0.6) % 0.4 - 0.2
    band = smoothstep(0.42, 0.4, np.abs(_Z - _MIDDLE)) * smoothstep(1.25, 1.15, np.abs(_X))
    tunnel[..., _ACCENT] += band * (0.08 + 0.55 * smoothstep(0.06, 0.05, np.abs(chevrons)))
    tube, lid = (np.full_like(plain, each) for each in ((1, 0, 0.42, 0), (0.03, 0, 0, 0.55)))
    panels = [_display(framed, sprite) for sprite in _SPRITES]
    panels += [_circuit(framed), _meter(framed), _ribbed(plain, 0.12)]
    pictures = (plain, _banded(plain), tube, pilaster, lid, tunnel, *panels)
    return np.stack([to_bytes(each) for each in pictures])


# Offsets from FIRST_PANEL, as often as each should be met.
PANEL_CHOICES = (0, 1, 2, 3, 4, 4, 5, 5, 6, 6, 6, 6)


def _blurred(picture: Floats, pixels: float) -> Floats:
    down, across = np.fft.fftfreq(len(picture))[:, None], np.fft.rfftfreq(picture.shape[1])
    kernel = np.exp(-2 * (math.pi * pixels) ** 2 * (down**2 + across**2))
    return np.asarray(np.fft.irfft2(np.fft.rfft2(picture) * kernel, picture.shape), np.float32)


def paint_floor(board: Board) -> NDArray[np.uint8]:
    """From the origin, `board.width` by `board.height` tiles."""
    metre = PLAN_PIXELS / PITCH
    xs, ys = ((np.arange(n * PLAN_PIXELS) + 0.5) / metre for n in (board.width, board.height))
    walls = np.array([[at == "#" for at in row + row[0]] for row in (*board.rows, board.rows[0])])
    solid = walls[np.ix_([index_at(y) for y in ys], [index_at(x) for x in xs])].astype(np.float32)
    solid = smoothstep(0.45, 0.55, _blurred(solid, 0.24 * metre))
    spill = 0.42 * _blurred(solid, 0.13 * metre) + 0.46 * _blurred(solid, 0.5 * metre)
    spill[[0, -1]] = 0  # The floor outside the maze takes after these rows.
    marks = np.zeros_like(spill)

    def ring(tile: Tile, radius: float, dashes: int = 0) -> None:
        cx, cy, _ = centre_of(tile)
        x, y = xs[None, :] - cx, ys[:, None] - cy
        away = np.abs(np.hypot(x, y) - radius)
        dash = smoothstep(-0.7, -0.3, np.cos(np.arctan2(y, x) * dashes)) if dashes else 1.0
        marks[:] += 0.5 * smoothstep(0.06, 0.02, away) * dash + 0.16 * np.exp(-away / 0.2)

    for tile in board.powers:
        ring(tile, 0.75, 8)
    for tile in (board.start, *board.fruit_spots):
        ring(tile, 0.55)
    gate_x, gate_y, _ = centre_of(board.gate[len(board.gate) // 2])
    from_gate = to_box(xs[None, :] - gate_x, ys[:, None] - gate_y, 4.9, 0.05, 0.05)
    marks += 0.5 * np.exp(-np.abs(from_gate) / 0.45)
    return to_bytes(np.dstack([spill, 1 - 0.5 * spill, marks, np.ones_like(spill)]))
