"""The cafeteria's fabric: floors, walls, roof, gallery, stairs, glazing and what hangs there."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from assets.brush import Brush
from assets.colour import rgb
from assets.mesh import UV, Material, Mesh, join
from games.mcquake import materials, plan
from games.mcquake.grounds import stair_line
from games.mcquake.joinery import SIDES, Corner, bar, block, both_sides, box, picture, turned
from games.mcquake.materials import (
    CONCRETE,
    CREAM,
    MURAL,
    NAVY,
    OAK,
    ORANGE,
    PANELS,
    PLAIN,
    RED,
    SLATE,
    SLATS,
    TEAL,
    TERRAZZO,
    TILES,
    YELLOW,
)
from games.mcquake.plan import CEILING, DEPTH, GALLERY, GALLERY_EDGE, ROOF, WIDTH, WING, WING_START
from games.mcquake.signs import sign
from input.pose import add

BAY = 3.0  # m between mullions
EAST, WEST, NORTH = math.pi / 2, -math.pi / 2, math.pi  # the yaw of a front that faces that way
STATIONS = (("coffee", 5), ("soup", 16), ("grill", 25), ("pasta", 35), ("puddings", 44))
DOWNLIGHTS = (
    *((x, y) for x in (5, 15, 25, 35, 45, 55) for y in (31.0, 35.5)),
    *((x, y) for x in (4, 56) for y in (12.0, 18.0, 24.0)),
)
_WHITE = "#ffffff"
_UP = (0.0, 0.0, 1.0)
_FATTEN = (0.1, 0.0, 0.1)  # m
_PARAPET = ROOF + 1.8  # m


def _coats(
    stops: Sequence[float], finishes: Sequence[tuple[Material, str]]
) -> Iterator[tuple[float, float, Material, str]]:
    for (start, end), (material, colour) in zip(pairwise(stops), finishes, strict=True):
        yield start, end, material, colour


def floors() -> Mesh:
    """A warm stripe leads from the doors to the servery."""
    stone, warm = (TERRAZZO, _WHITE), (TERRAZZO, "#ffd9a6")
    parts = [
        box((x0, 0, 0), (x1, GALLERY_EDGE, 0), material, colour, "t")
        for x0, x1, material, colour in _coats(
            (0, 8, 26, 34, 52, 60), ((OAK, _WHITE), stone, warm, stone, (TERRAZZO, "#cfe0e6"))
        )
    ]
    parts += [
        box((x0, GALLERY_EDGE, 0), (x1, DEPTH, 0), material, colour, "t")
        for x0, x1, material, colour in _coats(
            (0, 10, 50, 60), ((OAK, _WHITE), (TERRAZZO, "#b5d9d4"), (OAK, _WHITE))
        )
    ]
    return join(parts)


def walls() -> Mesh:
    concrete, slats, mural = (CONCRETE, _WHITE), (SLATS, _WHITE), (MURAL, _WHITE)
    tiled = [(TILES, colour) for colour in ("#ffd777", "#f08f7c", "#7fd0c8", "#ffc08a")]
    parts = []
    for bottom, top, north, side in (
        (0.0, GALLERY, (slats, *tiled, (PANELS, "#8fa8c8")), (concrete, tiled[2], concrete, slats)),
        (
            GALLERY,
            ROOF,
            (concrete, slats, mural, mural, slats, concrete),
            (concrete, mural, slats, concrete),
        ),
    ):
        for x0, x1, material, colour in _coats((0, 9.9, 19.8, 30, 39.6, 49.5, 60), north):
            parts.append(box((x0, DEPTH, bottom), (x1, DEPTH, top), material, colour, "s"))
        for y0, y1, material, colour in _coats((0, 7.92, 17.82, 28, 40), side):
            for x, face in ((0.0, "e"), (WIDTH, "w")):
                parts.append(box((x, y0, bottom), (x, y1, top), material, colour, face))
    return join(parts)


def _roof_panels() -> list[plan.Area]:
    south, north = plan.SKYLIGHTS[0][1::2]
    edges = (0.0, *(edge for light in plan.SKYLIGHTS for edge in light[::2]), WIDTH)
    between = [(x0, south, x1, north) for x0, x1 in zip(edges[::2], edges[1::2], strict=True)]
    return [(0.0, 0.0, WIDTH, south), *between, (0.0, north, WIDTH, DEPTH)]


def roof() -> Mesh:
    """Light up there is even, so it is not baked, and that spares much of the screen a lookup."""
    beams = join(
        box((0, y - 0.14, ROOF - 0.6), (WIDTH, y + 0.14, ROOF), OAK, faces="nsb")
        for y in range(5, int(DEPTH), 4)
    )
    beams.vertices[:, UV] = beams.vertices[:, UV][:, ::-1] * (1, 0.3)
    parts = [beams.tinted(np.where(beams.positions[:, 2:] < ROOF - 0.1, 1.0, 0.78))]
    for x0, y0, x1, y1 in plan.SKYLIGHTS:
        parts += [
            box((x - 0.05, y0, ROOF - 0.08), (x + 0.05, y1, ROOF), PLAIN, SLATE, "ewb")
            for x in np.linspace(x0, x1, 4)
        ]
        glass = box((x0, y0, ROOF), (x1, y1, ROOF), PLAIN, _WHITE, "b")
        parts.append(
            glass.tinted([rgb("#5f95cc"), rgb("#6fa2d2"), rgb("#b9d2e2"), rgb("#cfe0e6")], 1)
        )
    parts += [
        box((x0, y0, ROOF), (x1, y1, ROOF), PANELS, "#fff6e6", "b").tinted(1.0, 0.45)
        for x0, y0, x1, y1 in _roof_panels()
    ]
    return join(parts)


def _railing(path: Sequence[Corner], pitch: float) -> Mesh:
    parts = []
    for a, b in pairwise(np.array(path, float)):
        for height, radius, colour, sides in (
            (plan.RAIL, 0.045, "#d8a868", 4),
            (0.68, 0.016, CREAM, 3),
            (0.34, 0.016, CREAM, 3),
        ):
            parts.append(bar([add(a, _UP, height), add(b, _UP, height)], radius, colour, sides))
        for foot in np.linspace(a, b, max(1, round(math.dist(a, b) / pitch)) + 1):
            parts.append(bar([add(foot, _UP, -0.1), add(foot, _UP, plan.RAIL)], 0.034, SLATE))
    return join(parts)


def gallery() -> Mesh:
    parts = [_railing([(x0, y0, GALLERY), (x1, y1, GALLERY)], 2.0) for x0, y0, x1, y1 in plan.RAILS]
    (_, edge, _, _), *wings = plan.DECKS
    parts.append(box((WING, edge, CEILING), (WIDTH - WING, DEPTH, GALLERY), CONCRETE, faces="s"))
    for (x0, y0, x1, y1), faces in zip(wings, ("se", "sw"), strict=True):
        parts.append(box((x0, y0, CEILING), (x1, y1, GALLERY), CONCRETE, faces=faces))
    light = turned("#fff0d0", 8, (0, CEILING - 0.06), (0.36, CEILING - 0.05), (0.4, CEILING))
    parts += [light.tinted(1, 1.0).moved((x, y, 0)) for x, y in DOWNLIGHTS]
    for x0, y0, x1, y1 in plan.DECKS:
        parts.append(box((x0, y0, CEILING), (x1, y1, GALLERY), OAK, "#f0e4da", "t"))
        parts.append(box((x0, y0, CEILING), (x1, y1, GALLERY), PANELS, "#fff6e6", "b").tinted(1.15))
    return join(parts)


def stair(x: float) -> Mesh:
    parts = []
    for side in (-plan.STAIR_WIDTH / 2, plan.STAIR_WIDTH / 2):
        line = [(x + side, y + plan.TREAD / 2, z) for _, y, z in stair_line(x)[1:-1]]
        parts.append(_railing(line, 1.7))
    steps = plan.steps(x)
    for index, step in enumerate(steps):
        (x0, y0, _), (x1, y1, z) = step.low, step.high
        colour = (RED, ORANGE, YELLOW, TEAL)[index * 4 // len(steps)]
        parts.append(box((x0, y0 - 0.02, z - 0.04), (x1, y1, z), OAK, faces="st"))
        parts.append(box((x0, y0, z - plan.RISE), (x1, y1, z - 0.04), PLAIN, colour, "s"))
        parts.append(box(step.low, step.high, CONCRETE, faces="ew"))
    parts.append(box(steps[-1].low, (*steps[-1].high[:2], CEILING), CONCRETE, faces="n"))
    return join(parts)


def _frames() -> list[Brush]:
    def in_doorway(x: float) -> bool:
        return any(x0 < x < x1 for x0, x1 in plan.DOORS)

    posts = [
        Brush((x - 0.08, -0.15, plan.DOOR_HEIGHT * in_doorway(x)), (x + 0.08, 0.15, ROOF))
        for x in np.arange(0, WIDTH + 1, BAY).tolist()
    ]
    return posts + [Brush((0, -0.1, z), (WIDTH, 0.1, z + 0.14)) for z in (plan.DOOR_HEIGHT, 5.7)]


def front() -> Mesh:
    """The glazing's frames, with a row of spots across each pane so that nobody walks into it."""
    parts = [box(each.low, each.high, PLAIN, SLATE, SIDES + "tb") for each in _frames()]
    spot = both_sides([((0, 0, -0.07), (0.07, 0, 0), (0, 0, 0.07), (-0.07, 0, 0))], CREAM)
    for pane in plan.panes()[:-1]:
        x0, x1 = pane.low[0], pane.high[0]
        parts.append(box((x0, -0.12, 0), (x1, 0.12, 0.3), CONCRETE))
        parts.append(box((x0, -0.05, 0.95), (x1, 0.05, 1.01), OAK, faces="nst"))
        parts += [spot.tinted(0.8, 1.0).moved((x, 0, 1.4)) for x in np.arange(x0 + 0.25, x1, 0.5)]
    for x0, x1 in plan.DOORS:
        jambs = (
            box((x - 0.16, -0.25, 0), (x + 0.16, 0.25, 2.9), PLAIN, RED, SIDES) for x in (x0, x1)
        )
        parts += [*jambs, box((x0 - 0.16, -0.25, 2.9), (x1 + 0.16, 0.25, 3.2), PLAIN, RED, "nsewb")]
        parts.append(box((x0, -0.8, 0), (x1, 0.8, 0.012), PANELS, "#596274", "t"))
        parts.append(sign("terrace", 3.6).moved(((x0 + x1) / 2, 0.2, 3.5), NORTH))
    parts.append(sign("welcome", 5.6).moved((WIDTH / 2, -0.2, 3.6)))
    parts.append(sign("name", 12.0).moved((WIDTH / 2, -0.7, ROOF + 0.9)))
    parts.append(box((-1, -0.6, ROOF), (WIDTH + 1, 0, _PARAPET), SLATS, faces="sb"))
    parts += [box((x, -0.6, 0), (x + 1, 0, ROOF), CONCRETE, faces="sew") for x in (-1, WIDTH)]
    return join(parts)


def glints() -> Mesh:
    """Slanting streaks that say there is glass, at a fraction of the cost of blending all of it."""
    streaks = []
    for x in np.arange(0, WIDTH, BAY).tolist():
        open_air = any(x0 <= x < x1 for x0, x1 in plan.DOORS)
        for z in (1.5, 3.9, 6.5)[open_air:]:
            for left, wide in ((0.5, 0.28), (0.92, 0.08)):
                foot, head = x + left, x + left + 0.9
                streaks.append(
                    (
                        (foot, 0, z),
                        (foot + wide, 0, z),
                        (head + wide, 0, z + 1.2),
                        (head, 0, z + 1.2),
                    )
                )
    return both_sides(streaks, "#e4f4ff").tinted(1, 1.0)


def signage() -> Mesh:
    parts = [sign("name", 7.2).moved((30, GALLERY_EDGE - 0.1, GALLERY - 0.1))]
    for index, (name, x) in enumerate(STATIONS):
        parts.append(sign(name, 4.8).moved((x, 36.2, CEILING - 0.32)))
        for place in (-1, 0, 1):
            half = (index + place) % 2 / 2
            menu = picture(1.8, 0.9, materials.MENU, (half, half + 0.5)).tinted(0.8, 0.8)
            parts.append(menu.moved((x + place * 2.1, DEPTH - 0.03, 2.3)))
    hung = CEILING - 0.2
    parts += [sign("tills", 3.2, True).moved((x, 29, hung)) for x in (25, 35)]
    parts += [sign("salad", 2.8, True).moved((x, 32, hung)) for x in (20, 40)]
    parts += [sign("gallery", 3.2, True).moved((x, 28.2, GALLERY + 2.8)) for x in plan.STAIRS]
    parts += [
        bar([(x + dx, 28.2, GALLERY + 3), (x + dx, 28.2, ROOF)], 0.015, SLATE)
        for x in plan.STAIRS
        for dx in (-1.4, 1.4)
    ]
    parts += [
        sign(name, width).moved(at, yaw)
        for name, width, at, yaw in (
            ("snacks", 4.0, (0.05, 13, 2.6), EAST),
            ("trays", 5.6, (WIDTH - 0.05, 22, 2.85), WEST),
            ("lounge", 4.0, (54, DEPTH - 0.05, 2.5), 0),
            ("study", 4.0, (4, DEPTH - 0.05, GALLERY + 2.8), 0),
            ("study", 4.0, (56, DEPTH - 0.05, GALLERY + 2.8), 0),
            ("manners", 5.2, (WING + 0.05, 13, GALLERY - 0.2), EAST),
            ("manners", 5.2, (WIDTH - WING - 0.05, 13, GALLERY - 0.2), WEST),
            ("welcome", 5.6, (0.05, 4, 3.2), EAST),
            ("welcome", 5.6, (WIDTH - 0.05, 4, 3.2), WEST),
        )
    ]
    hatch = block(7.0, 0.06, 1.0, 2.2, materials.STEEL, "#70798a")
    parts.append(hatch.moved((WIDTH - 0.03, 22, 0), WEST))
    notices = picture(3.2, 1.6, materials.NOTICES)
    for at, yaw in (
        ((0.02, 23, 1.7), EAST),
        ((0.02, 4, 1.7), EAST),
        ((WIDTH - 0.02, 4, 1.7), WEST),
    ):
        parts.append(notices.moved(at, yaw))
    return join(parts)


def hangings() -> Mesh:
    """Pendant lamps over the tables, and bunting between the wings."""
    parts = []
    for index, (x, y) in enumerate((x, y) for x in (11, 19, 23, 37, 41, 49) for y in (5, 13, 21)):
        z = 4.9 + 0.5 * (index % 2)
        shade = turned(
            (RED, CREAM, YELLOW, TEAL)[index % 4], 8, (0.55, z), (0.38, z + 0.32), (0, z + 0.48)
        )
        bulb = turned("#fff0d0", 8, (0, z - 0.08), (0.55, z)).tinted(1, 1.0)
        parts.append(
            join([shade, bulb, bar([(0, 0, z), (0, 0, ROOF)], 0.014, SLATE)]).moved((x, y, 0))
        )
    parts += [
        bunting((x, y, 7.6), (x + (WIDTH / 2 - WING), y, 7.6), 1.2)
        for x in (WING, WIDTH / 2)
        for y in (WING_START, 18.0)
    ]
    return join(parts)


def bunting(start: Corner, end: Corner, sag: float) -> Mesh:
    line = np.linspace(start, end, round(math.dist(start, end) / 0.8) + 1)
    line[:, 2] -= sag * np.sin(np.linspace(0, math.pi, len(line)))
    flags = []
    for index, (a, b) in enumerate(pairwise(line)):
        tip = (a + b) / 2 - (0, 0, 0.6)
        flags.append(both_sides([(a, tip, tip, b)], (RED, YELLOW, TEAL, CREAM, NAVY)[index % 5]))
    return join(flags).tinted(0.78, 0.8)


def shadow_casters() -> list[Brush]:
    slabs = [Brush((x0, y0, ROOF), (x1, y1, ROOF + 0.2)) for x0, y0, x1, y1 in _roof_panels()]
    # Frames are thinner than a pixel of the lightmap, and would cast next to no shadow.
    frames = [Brush(add(f.low, _FATTEN, -1), add(f.high, _FATTEN)) for f in _frames()]
    return [*plan.fabric(), *plan.hedges(), *plan.cores(), *slabs, *frames]
