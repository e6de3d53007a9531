"""The ring, the rig of lamps above it, the stands and their crowd, and the corner mirror."""

import math
import random
from itertools import product

import numpy as np
from numpy.typing import ArrayLike
from panda3d.core import LVecBase4f, PTA_LVecBase4f, SamplerState

from assets import mesh, nodes, shapes, sprites
from assets.cache import Arrays
from assets.colour import rgb, rgba, smoothstep
from assets.mesh import GLOW, NORMAL, SWAY, Material, Mesh, build, join, unit
from assets.nodes import FILMS, Node
from assets.wording import Messages
from games.boxing import pictures
from games.boxing.fighter import ROPES
from games.boxing.pictures import APRON, BOARDS, CARD, CROPPED, PEOPLE
from games.scene import Stage
from input.pose import Vec3

FLOOR = -0.9  # m, of the hall
RIG, RIG_HEIGHT = 3.7, 4.3  # m from the middle, and up
ROWS, FIRST_ROW, ROW_DEPTH, ROW_RISE, SEAT = 10, 6.6, 0.85, 0.47, 0.62  # a count, and m
SECTORS = 12
SEATED = (0.54, 0.96)  # m wide and high
MIRROR: Vec3 = (-1.85, 2.25, 1.42)
MIRROR_SIZE = (0.95, 1.5)  # m
MIRROR_PIXELS = ((152, 240), (456, 720))  # at low quality, and high
MIRROR_FIELD = 24.0  # degrees
_PLAIN = Material(0)
_RED, _BLUE, _CREAM, _STEEL = "#d62f3a", "#2a62d4", "#f3ead8", "#8b93ad"
_LAMPS = [
    (x * math.cos(a) - RIG * math.sin(a), x * math.sin(a) + RIG * math.cos(a), RIG_HEIGHT - 0.42)
    for x, a in product((-2.7, -0.9, 0.9, 2.7), (0, math.pi / 2, math.pi, -math.pi / 2))
]


def _lit(solid: Mesh, colour: str, strength: float = 1.0) -> Mesh:
    to_lamp = unit(np.array([0, 0, 4.2]) - solid.positions)
    lit = (solid.vertices[:, NORMAL] * to_lamp).sum(axis=1, keepdims=True)
    light = (0.24, 0.26, 0.38) + smoothstep(-0.4, 1.0, lit) * (0.8, 0.72, 0.52) + 0.12 * lit**16
    return solid.tinted(rgb(colour) * light * strength)


def _picture(corners: ArrayLike, low: float = 0.0, high: float = 1.0) -> Mesh:
    points = np.asarray(corners, float)
    uv = np.array([(0, low), (1, low), (1, high), (0, high)], float)
    return build(points, 0 * points, uv, 0, np.arange(4))


def _board(index: int, width: float, distance: float, z: float, yaw: float) -> Mesh:
    """It faces the middle, or away from it at a negative distance."""
    x, top, row = width / 2, z + width / 8, index % len(BOARDS)
    corners = [(-x, distance, z), (x, distance, z), (x, distance, top), (-x, distance, top)]
    return _picture(corners, (row + 0.02) / len(BOARDS), (row + 0.98) / len(BOARDS)).moved(yaw=yaw)


def _ring() -> Mesh:
    parts, along = [], np.linspace(-ROPES, ROPES, 9)
    heights = (0.4, 0.72, 1.04, 1.36)
    for z, colour in zip(heights, (_CREAM, _BLUE, _CREAM, _RED), strict=True):
        path = np.c_[along, 0 * along + ROPES, z - 0.03 * (1 - (along / ROPES) ** 2)]
        parts.append(_lit(shapes.tube(path, 0.027, _PLAIN, 6).around(4), colour))
    strap = shapes.slab((0.05, 0.062, 1.02), _PLAIN, 0.008)
    parts += [_lit(strap.moved((x, ROPES, 0.34)).around(4), _CREAM, 0.9) for x in (-0.9, 0.9)]
    corner = ROPES * math.sqrt(2)
    post = shapes.lathe([(0.06, FLOOR), (0.06, 1.5), (0.04, 1.55), (0, 1.56)], 8, _PLAIN)
    parts.append(_lit(post.moved((0, corner + 0.4, 0)).around(4, math.pi / 4), _STEEL))
    for z in heights:
        link = shapes.tube([(0, corner, z), (0, corner + 0.4, z)], 0.02, _PLAIN)
        parts.append(_lit(link.around(4, math.pi / 4), _STEEL))
    swell = [(0.135 + 0.012 * (n % 2), 0.3 + n * 0.145) for n in range(9)]
    cushion = shapes.lathe([(0, 0.24), (0.1, 0.25), *swell, (0.1, 1.52), (0, 1.54)], 12, _PLAIN)
    for turn, colour in enumerate((_CREAM, _RED, _CREAM, _BLUE)):
        pad = cushion.moved((0, corner - 0.03, 0), scale=(1.1, 0.7, 1))
        parts.append(_lit(pad.moved(yaw=math.pi / 4 + turn * math.pi / 2), colour))
    skirt = shapes.moulded(2 * APRON, 2 * APRON, [(0, FLOOR), (0, 0)], _PLAIN, lid=False)
    return join([*parts, skirt.tinted(rgb("#111833"))])


def _mirror_frame() -> Mesh:
    width, height = MIRROR_SIZE
    x, z = width / 2 + 0.02, height / 2 + 0.02
    corners = [(-x, 0, -z), (x, 0, -z), (x, 0, z), (-x, 0, z)]
    bars = [shapes.tube([corners[n - 1], corners[n]], 0.03, _PLAIN, 8) for n in range(4)]
    bars += [shapes.ball(0.042, _PLAIN, 8).moved(each) for each in corners]
    bars += [shapes.tube([(s * x, 0, -z), (s * x, 0, -MIRROR[2])], 0.022, _PLAIN) for s in (-1, 1)]
    back = shapes.slab((width, 0.02, height), _PLAIN, 0.004).moved((0, 0.02, -height / 2))
    frame, back = (each.moved(MIRROR, math.pi / 4) for each in (join(bars), back))
    return join([_lit(frame, "#ffc55a", 1.1), _lit(back, "#39446b")])


def _rig() -> Mesh:
    chords = [
        shapes.tube(
            [(-RIG, RIG + y, RIG_HEIGHT + z), (RIG, RIG + y, RIG_HEIGHT + z)], 0.028, _PLAIN, 4
        )
        for y, z in ((0, 0), (0, 0.4), (0.3, 0.2))
    ]
    zigzag = [(-RIG + n * RIG / 9, RIG, RIG_HEIGHT + 0.4 * (n % 2)) for n in range(19)]
    chords += [shapes.tube(zigzag[n : n + 2], 0.014, _PLAIN, 3) for n in range(18)]
    can = shapes.lathe([(0.17, -0.16), (0.15, 0.12), (0.08, 0.22), (0, 0.23)], 10, _PLAIN)
    lens = shapes.lathe([(0, -0.17), (0.16, -0.16)], 10, _PLAIN).tinted((1.3, 1.25, 1.1))
    lamp = join([can.tinted(rgb("#272c42")), lens]).tipped(-0.75)
    lamps = [lamp.moved((x, RIG + 0.1, RIG_HEIGHT - 0.28)) for x in (-2.7, -0.9, 0.9, 2.7)]
    return join([_lit(join(chords), _STEEL, 0.5), *lamps]).around(4)


def _stands() -> Mesh:
    """The floor round the ring, and a dark bowl behind the crowd."""
    last, top = FIRST_ROW + ROWS * ROW_DEPTH, FLOOR + ROWS * ROW_RISE + 0.6
    profile = [(last + 0.4, top + 9), (last + 0.4, top + 1.8), (last + 0.3, top)]
    profile += [(FIRST_ROW + 0.3, FLOOR), (APRON, FLOOR)]
    bowl = shapes.lathe(profile, 24, _PLAIN)
    shades = np.array(
        [rgb(each) for each in ("#05060d", "#151a38", "#090b16", "#0a0c18", "#1b2140")]
    )
    return bowl.tinted(np.repeat(shades, 25, axis=0))


def _boards() -> Mesh:
    barrier = [_board(n, 3.1, 5.85, FLOOR + 0.55, n * math.tau / 12) for n in range(12)]
    far, z = FIRST_ROW + ROWS * ROW_DEPTH - 0.2, FLOOR + ROWS * ROW_RISE + 1.0
    ribbon = [_board(n + 1, 5.8, far, z, n * math.tau / 16) for n in range(16)]
    skirts = [_board(1, 5.6, -APRON - 0.01, FLOOR + 0.1, n * math.pi / 2) for n in range(4)]
    return join([join(barrier).tinted(0.8), join(ribbon).tinted(0.45), join(skirts).tinted(0.6)])


def _crowd(sector: int) -> Mesh:
    """From the front row back, so that those behind are hidden before they are painted.

    Each card is cropped to someone seated. The shader widens it for raised arms.
    """
    chance, rows = np.random.default_rng(sector), []
    sides, tops = np.array([-1, 1, 1, -1]), np.array([0, 0, 1, 1])
    heights = np.where(tops, SEATED[1], CROPPED)
    for row in range(ROWS):
        radius, span = FIRST_ROW + row * ROW_DEPTH, math.tau / SECTORS
        count = round((radius * span - 0.45 * (sector % 2)) / SEAT)
        along = (np.arange(count) + chance.uniform(0.35, 0.65, count))[:, None] * SEAT
        flipped = sides * chance.choice((-1, 1), (count, 1))
        angle = sector * span + (along + sides * SEATED[0] / 2) / radius
        out = radius + 0.06 * (np.arange(count)[:, None] % 3)
        z = FLOOR + 0.45 + row * ROW_RISE + chance.normal(0, 0.04, (count, 1)) + heights
        points = np.stack([out * np.cos(angle), out * np.sin(angle), z], axis=-1)
        column, shelf = chance.integers(0, (PEOPLE, 2), (count, 2)).T[..., None]
        u = (column + 0.5 + flipped * SEATED[0] / CARD[0] / 2) / PEOPLE
        uv = np.stack([u, shelf / 2 + heights / CARD[1] / 4], axis=-1)
        cards = build(points, 0 * points, uv, flipped.ravel(), np.arange(4 * count))
        cards.vertices[:, GLOW] = np.tile(sides, count)
        traits = chance.uniform((7, 0.04, 0), (12, 1.1, 40), (count, 3))
        cards.vertices[:, NORMAL.start] = np.tile(tops, count)
        cards.vertices[:, NORMAL.start + 1 : SWAY + 1] = np.repeat(traits, 4, axis=0)
        warm = math.exp(-row / 2.6)
        wash = np.array((0.13, 0.13, 0.24)) * (1 + 0.4 * np.sin(3 * angle[:, :1]) * (1, -0.3, -0.4))
        light = (wash + warm * np.array((0.4, 0.35, 0.28))) * chance.uniform(0.6, 1.15, (count, 1))
        rows.append(cards.tinted(np.repeat(light, 4, axis=0)))
    return join(rows)


def bake_arena() -> Arrays:
    say, a = Messages(), APRON
    meshes = {
        "ring": join([_ring(), _mirror_frame()]),
        "rig": _rig(),
        "stands": _stands(),
        "canvas": _picture([(-a, -a, 0), (a, -a, 0), (a, a, 0), (-a, a, 0)]),
        "boards": _boards(),
        **{f"crowd {sector}": _crowd(sector) for sector in range(SECTORS)},
    }
    return mesh.pack(meshes, "arena") | {
        "canvas": pictures.paint_canvas(say),
        "boards": pictures.paint_boards(say),
        "crowd": pictures.paint_crowd(),
    }


class Arena:
    def __init__(self, stage: Stage, art: Arrays) -> None:
        root, meshes = stage.root.attach_new_node("arena"), mesh.unpack(art, "arena")
        root.set_shader(nodes.shader("boxing_hall"))
        crowd = root.attach_new_node("crowd")
        parts = {
            name: nodes.attach(crowd if name.startswith("crowd") else root, each)
            for name, each in meshes.items()
        }
        for name, node in (
            ("canvas", parts["canvas"]),
            ("boards", parts["boards"]),
            ("crowd", crowd),
        ):
            picture = nodes.material_array(art[name], stage.high_quality)
            picture.wrap_u = picture.wrap_v = SamplerState.WM_clamp
            node.set_texture(picture)
            node.set_shader(nodes.shader("boxing_hall", "CROWD" if node is crowd else "PICTURE"))
        for sector in crowd.children:
            nodes.pad_bounds(sector, 0.6)
        for order, node in enumerate((parts["ring"], parts["canvas"], parts["boards"], crowd)):
            node.set_bin("sky", order)  # after the boxers, who hide much of it
        parts["stands"].set_bin("sky", 9)
        parts["rig"].hide(FILMS)
        crowd.set_two_sided(True)
        self._mood = PTA_LVecBase4f.empty_array(1)
        crowd.set_shader_input("mood", self._mood)
        sprites.glow(root, _LAMPS, 0.75, rgba("#ffe9c4", 0.85)).hide(FILMS)
        self._dust = sprites.motes(root, 50, 6.0, (0.6, 3.6), 0.008, rgba("#ffeed0", 0.5))
        self._flashes = [
            sprites.glow(root, (0, 0, 0), 0.55, rgba("#e4eeff", 2.0)) for _ in range(3)
        ]
        self._chance, self._t, self._next_flash = random.Random(0), 0.0, 0.0
        self._frames, self._mirror_every = 0, 1 if stage.high_quality else 2
        self._hang_mirror(stage, root)

    def update(self, dt: float, excitement: float, player: Vec3, height: float) -> None:
        self._t += dt
        self._mood[0] = LVecBase4f(self._t, excitement, 0, 0)
        self._dust.update(dt)
        if self._film:
            self._film.run(self._frames % self._mirror_every == 0)
            self._frames += 1
            self._film.camera.look_at(player[0], player[1], 0.6 * height)
        if self._t >= self._next_flash:
            self._next_flash = self._t + 0.07
            for flash in self._flashes:
                (flash.show if self._chance.random() < 0.06 + excitement**2 else flash.hide)()
                row, angle = self._chance.uniform(1, ROWS), self._chance.uniform(0, math.tau)
                out, z = FIRST_ROW + row * ROW_DEPTH - 1.2, FLOOR + 1.3 + row * ROW_RISE
                flash.set_pos(out * math.cos(angle), out * math.sin(angle), z)

    def _hang_mirror(self, stage: Stage, root: Node) -> None:
        """It turns to the player and magnifies, since a flat one would show them tiny."""
        x, z = (each / 2 for each in MIRROR_SIZE)
        pane = _picture([(x, 0, -z), (-x, 0, -z), (-x, 0, z), (x, 0, z)])
        size = MIRROR_PIXELS[stage.high_quality]
        self._film = stage.cameras and stage.cameras.film(size, MIRROR_FIELD)
        tint = (0.95, 1.05, 1.15) if self._film else rgb("#27345e")
        glass = nodes.attach(root, pane.tinted(tint).moved(MIRROR, math.pi / 4))
        glass.set_two_sided(True)
        glass.hide(FILMS)
        if self._film:
            self._film.camera.set_pos(MIRROR[0] + 0.1, MIRROR[1] - 0.1, MIRROR[2])
            glass.set_shader(nodes.shader("boxing_hall", "PICTURE"))
            glass.set_texture(self._film.texture)
