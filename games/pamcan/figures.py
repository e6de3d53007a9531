"""Models the ghosts, the fruit and the ghost house's fittings. Figures face +Y round the origin."""

import math
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import ArrayLike

from assets import shapes
from assets.colour import Colour, gradient, mix, rgb
from assets.mesh import SWAY, TINT, Material, Mesh, join
from games.pamcan import palette
from games.pamcan.board import WALL_HEIGHT, Board, centre_of, span_of
from games.pamcan.ghosts import NAMES

_SKIN = Material(0)
_WHITE, _DARK = rgb("#ffffff"), rgb("#12081f")


def _swaying(mesh: Mesh, metres: ArrayLike) -> Mesh:
    mesh.vertices[:, SWAY] = metres
    return mesh


def _smooth(points: Sequence[Sequence[float]]) -> list[tuple[float, ...]]:
    """A line with its corners cut, twice."""
    line = np.array(points, float)
    for _ in range(2):
        cuts = np.stack([3 * line[:-1] + line[1:], line[:-1] + 3 * line[1:]], axis=1) / 4
        line = np.vstack([line[:1], cuts.reshape(-1, line.shape[1])[1:-1], line[-1:]])
    return [tuple(point) for point in line]


def _turned(*profile: tuple[float, float], sides: int = 18) -> Mesh:
    return shapes.lathe([(r, z) for r, z in _smooth(profile)], sides, _SKIN)


def _horn(radius: float, *path: tuple[float, float, float]) -> Mesh:
    points = _smooth(path)
    return shapes.tube(points, radius * np.linspace(1, 0.01, len(points)) ** 0.7, _SKIN, 7)


def _pair(mesh: Mesh) -> Mesh:
    other = mesh.moved(scale=(-1, 1, 1))
    return join([mesh, Mesh(other.vertices, other.triangles[:, ::-1])])


def _eye(width: float, height: float, pupil: float, slant: float = 0.0) -> Mesh:
    white = shapes.ball(1, _SKIN, 16).moved(scale=(width, 0.05, height)).tipped(roll=-slant)
    dot = shapes.ball(1, _SKIN, 12).moved(
        (0, 0.04, 0), scale=(pupil, 0.025, min(height, pupil * 1.5))
    )
    return join([white.tinted(_WHITE, 1), dot.tinted(_DARK, 1)])


def _mouth(
    radius: float, z: float, width: float, curve: float, teeth: float, ink: ArrayLike
) -> Mesh:
    """A line on a body of this radius."""
    across = np.linspace(-1, 1, 9)
    x, zigzag = across * width, teeth * (np.arange(9) % 2)
    path = np.c_[x, np.sqrt(radius**2 - x**2), z + curve * across**2 - zigzag]
    return shapes.tube(path, 0.02, _SKIN, 5).tinted(ink, 1)


def _cinder() -> tuple[Mesh, Mesh, float]:
    """A flame with horns. Each ghost is its body, its face, and how far forward that lies."""
    body = _turned((0, -0.75), (0.1, -0.5), (0.5, -0.25), (0.5, 0.2), (0.2, 0.45), (0, 0.95))
    horns = _pair(_horn(0.15, (0.25, 0, 0.15), (0.6, 0, 0.35), (0.55, 0, 0.62), (0.42, 0, 0.85)))
    arms = _pair(_horn(0.1, (0.35, 0.05, -0.15), (0.68, 0.15, -0.3), (0.72, 0.4, -0.12)))
    crest = _horn(0.17, (0, -0.25, 0.1), (0, -0.6, 0.3), (0, -0.55, 0.7))
    flame = join([body, horns, arms, crest])
    z = flame.positions[:, 2]
    flame = flame.tinted(gradient(z, (-0.7, "#e01840"), (0.1, "#ff5a2b"), (0.85, "#ffe060")))
    eye = _eye(0.15, 0.08, 0.04, 0.5).moved((0.19, 0.43, 0.1), -0.4)
    face = join([_pair(eye), _mouth(0.49, -0.13, 0.24, 0.07, 0.07, rgb("#fff2b0"))])
    return _swaying(flame, np.clip(np.abs(z) - 0.3, 0, 1) * 0.13), face, 0.49


def _vesper() -> tuple[Mesh, Mesh, float]:
    """A moth."""
    body = _turned((0, -0.8), (0.2, -0.35), (0.14, -0.2), (0.36, -0.1), (0.36, 0.3), (0, 0.42))
    feelers = _pair(_horn(0.035, (0.08, 0, 0.33), (0.14, 0.05, 0.7), (0.4, 0.1, 0.8)))
    angles, out = np.linspace(-1.25, 1.05, 25), np.linspace(0.1, 1, 6)[:, None]
    reach = 0.55 + 0.6 * np.exp(-(((angles - 0.55) / 0.4) ** 2))
    reach += 0.36 * np.exp(-(((angles + 0.75) / 0.3) ** 2))
    x, z = out * reach * np.cos(angles), out * reach * np.sin(angles)
    points = np.stack([x + 0.08, -0.08 - 0.2 * x, z], axis=-1)
    shades = gradient(
        out + 0 * x, (0.1, "#3a1078"), (0.6, "#b040f0"), (0.8, "#5a1aa0"), (1, "#ff9cf0")
    )
    sides = [
        shapes.sheet(points[:, ::way], _SKIN).tinted(shades.reshape(-1, 3), 0.8) for way in (1, -1)
    ]
    edge = shapes.tube(points[-1], 0.018, _SKIN, 4).tinted(rgb("#ffd0fa"), 1)
    spot = _eye(0.1, 0.1, 0.045).moved((0.72, -0.2, 0.4)).tinted(rgb("#ffd6f6"))
    wing = join([*sides, edge, spot])
    wings = _pair(_swaying(wing, -0.26 * wing.positions[:, 0] ** 2))
    face = _pair(_eye(0.115, 0.085, 0.03, 0.7).moved((0.14, 0.31, 0.12), -0.45))
    face = join([face, _mouth(0.35, -0.03, 0.09, 0.04, 0.0, _DARK)])
    return join([join([body, feelers]).tinted(palette.GHOSTS[1][:3]), wings]), face, 0.36


def _gyre() -> tuple[Mesh, Mesh, float]:
    """A one-eyed spinning top in two hoops."""
    top = shapes.prism([(0, -0.85), (0.4, -0.2), (0.4, 0.2), (0, 0.85)], 6, _SKIN).moved(
        yaw=math.pi / 6
    )
    top = top.tinted(gradient(np.abs(top.positions[:, 2]), (0.2, "#58c81e"), (0.85, "#eaff70")))
    hoop = shapes.tube(shapes.arc(0.8, steps=28), 0.028, _SKIN).tipped(pitch=math.pi / 2 + 0.4)
    beads = shapes.ball(0.075, _SKIN, 8).moved((0.8, 0, 0)).around(2)
    hoops = _pair(join([hoop, beads]).tipped(roll=0.55)).tinted(rgb("#d8ff7a"), 0.9)
    brow = shapes.tube([(-0.24, 0.43, 0.24), (0, 0.5, 0.15), (0.24, 0.43, 0.24)], 0.035, _SKIN)
    face = join([_eye(0.21, 0.19, 0.075).moved((0, 0.44, 0)), brow.tinted(_DARK, 1)])
    return join([top, _swaying(hoops, 0.02)]), face, 0.46


def _dollop() -> tuple[Mesh, Mesh, float]:
    """A jellyfish with three eyes."""
    cap = _turned((0, -0.1), (0.5, -0.14), (0.88, -0.2), (0.55, 0.05), (0.5, 0.42), (0, 0.52))
    cap = cap.tinted(gradient(cap.positions[:, 2], (-0.2, "#2a78ff"), (0.45, "#5ff0ff")))
    lights = shapes.ball(0.05, _SKIN, 6).moved((0.75, 0, -0.15)).around(12).tinted(_WHITE, 0.8)
    long = _horn(0.06, (0.42, 0, -0.1), (0.55, 0, -0.4), (0.35, 0, -0.7), (0.5, 0, -1.0)).around(7)
    short = _horn(0.1, (0.14, 0, -0.1), (0.2, 0, -0.45), (0.08, 0, -0.8)).around(3)
    arms = join([long, short]).tinted(rgb("#6fc4ff"))
    arms = _swaying(arms, np.clip(-arms.positions[:, 2] - 0.15, 0, 1) * 0.14)
    eyes = [
        _eye(size, size * 0.9, size * 0.4).moved((0, 0.52, z)).moved(yaw=yaw)
        for size, z, yaw in ((0.085, 0.16, -0.48), (0.115, 0.22, 0), (0.085, 0.16, 0.48))
    ]
    face = join([*eyes, _mouth(0.62, 0.03, 0.12, -0.025, 0.0, _DARK)])
    return join([cap, lights, arms]), face, 0.58


def _scared_face(forward: float) -> Mesh:
    """Crosses for eyes and a wobbling mouth."""
    stroke = shapes.tube([(-0.065, 0, -0.065), (0.065, 0, 0.065)], 0.022, _SKIN)
    eye = _pair(stroke).moved((0.15, forward - 0.01, 0.14), -0.3).tinted(_DARK, 1)
    return join([_pair(eye), _mouth(forward + 0.03, -0.03, 0.18, -0.05, 0.045, _DARK)])


def _recoloured(mesh: Mesh, colour: ArrayLike) -> Mesh:
    vertices = mesh.vertices.copy()
    vertices[:, TINT] = mix(colour, vertices[:, TINT], 0.08)
    return Mesh(vertices, mesh.triangles)


def pool(radius: float, colour: Colour) -> Mesh:
    """Light on the floor, to be added to it."""
    disc = shapes.lathe([(radius * share, 0.01) for share in (1, 0.65, 0.3, 0)], 16, _SKIN)
    fall = (1 - np.hypot(*disc.positions[:, :2].T) / radius) ** 2
    return disc.tinted(fall[:, None] * colour[:3] * colour[3], 1)


def _fruits() -> list[Mesh]:
    """A pear, a lemon, grapes, a plum and a pineapple."""
    pear = _turned((0, -0.3), (0.32, -0.3), (0.3, 0.0), (0.13, 0.1), (0.12, 0.3), (0, 0.32))
    lemon = _turned((0, -0.36), (0.06, -0.28), (0.27, -0.17), (0.27, 0.17), (0.06, 0.26), (0, 0.32))
    grape = shapes.ball(0.1, _SKIN)
    tiers = ((0.17, 0.18, 6), (0.13, 0.03, 5), (0.08, -0.12, 3), (0.0, -0.26, 1))
    grapes = join(grape.moved((out, 0, z)).around(count, z * 9) for out, z, count in tiers)
    plum = _pair(shapes.ball(0.28, _SKIN, 16).moved((0.04, 0, 0), scale=(0.85, 0.9, 1.05)))
    knob = shapes.prism([(0.09, 0), (0, 0.07)], 4, _SKIN).tipped(roll=math.pi / 2)
    knobs = (knob.moved((0.19, 0, z)).around(8, z * 3.3) for z in (-0.18, -0.06, 0.06, 0.18))
    pineapple = join([_turned((0, -0.3), (0.22, -0.3), (0.22, 0.3), (0, 0.3)), *knobs])
    leaf = _horn(0.055, (0, 0, 0.26), (0.04, 0, 0.46), (0.24, 0, 0.48)).tinted(rgb("#3cff6a"))
    bodies = zip(
        (pear, lemon, grapes, plum, pineapple),
        ("#d4ff4a", "#fff04a", "#c070ff", "#ff4a8c", "#ffb43a"),
        (1, 2, 2, 1, 6),
        strict=True,
    )
    return [join([body.tinted(rgb(code), 0.25), leaf.around(n)]) for body, code, n in bodies]


def _globe() -> Mesh:
    """A mirror ball, which hangs over the ghost house."""
    rises = np.linspace(-math.pi / 2, math.pi / 2, 11)
    ball = shapes.prism([(math.cos(a), math.sin(a)) for a in rises], 18, _SKIN)
    glints = np.repeat(np.random.default_rng(1).random(len(ball.vertices) // 4), 4)
    ball = ball.tinted(
        gradient(glints, (0, "#2a2070"), (0.6, "#7a6cf0"), (0.85, "#ff7ad0"), (1, "#ffffff")), 0.5
    )
    hoop = shapes.tube(shapes.arc(1.5, steps=32), 0.035, _SKIN).tipped(pitch=1.2)
    return join([ball, hoop.tinted(rgb("#7fe8ff"), 1)])


def model_figures() -> dict[str, Mesh]:
    meshes = {f"fruit {index}": fruit for index, fruit in enumerate(_fruits())}
    makers: tuple[Callable[[], tuple[Mesh, Mesh, float]], ...] = (_cinder, _vesper, _gyre, _dollop)
    for name, make, colour in zip(NAMES, makers, palette.GHOSTS, strict=True):
        body, face, forward = make()
        scared = _scared_face(forward)
        spark = shapes.prism([(0, -0.3), (0.1, 0), (0, 0.3)], 4, _SKIN).tinted(colour[:3], 0.8)
        meshes[f"{name} hunting"] = join([body, face])
        meshes[f"{name} scared"] = join([_recoloured(body, rgb("#8c98d8")), scared])
        meshes[f"{name} waking"] = join([body, scared])
        meshes[f"{name} eaten"] = join(spark.tipped(roll=n * math.pi / 3) for n in range(3))
    return meshes | {"globe": _globe(), "pool": pool(1.7, (1, 1, 1, 0.6))}


def model_gate(board: Board) -> Mesh:
    """Rays across the front of the house, under a marquee of bulbs."""
    west, east = span_of(board.gate[0][0])[0] - 0.55, span_of(board.gate[-1][0])[1] + 0.55
    middle, y = (west + east) / 2, centre_of(board.gate[0])[1] - 0.42
    pink, frame = rgb("#ff5ab4"), rgb("#241a52")

    def rail(z: float, radius: float, out: float = 0.0) -> Mesh:
        return shapes.tube([(west, y - out, z), (east, y - out, z)], radius, _SKIN, 6)

    parts = [rail(z, 0.009).tinted(pink, 1) for z in (0.3, 0.55, 0.8)]
    parts.append(shapes.slab((east - west, 0.2, 0.12), _SKIN).moved((middle, y, 0)).tinted(frame))
    beam = shapes.slab((east - west, 0.3, 0.42), _SKIN, 0.05).tinted(frame, 0.8)
    parts.append(beam.moved((middle, y + 0.1, WALL_HEIGHT)))
    parts += [rail(WALL_HEIGHT + z, 0.02, 0.06).tinted(pink + 0.2, 1) for z in (0.03, 0.4)]
    for x in np.linspace(west + 0.45, east - 0.45, 25):
        bulb = shapes.ball(0.055, _SKIN, 10).moved((x, y - 0.06, WALL_HEIGHT + 0.215))
        parts.append(bulb.tinted(palette.PILL[:3], 1))
    for x in (west + 0.5, middle - 0.75, middle + 0.75, east - 0.5):
        post = shapes.lathe([(0.07, 0.1), (0.045, 0.2), (0.045, 0.9), (0, 0.96)], 8, _SKIN)
        parts.append(post.moved((x, y, 0)).tinted(pink * 0.8))
    return join(parts)
