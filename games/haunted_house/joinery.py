"""Builds the rooms themselves: floors, walls, mouldings, doorways, windows and stairs."""

import math
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from assets import shapes
from assets.shapes import Profile
from games.haunted_house import materials as m
from games.haunted_house import plan
from games.haunted_house.materials import EBONY, MAHOGANY, OAK, PAINTED, Finish
from games.haunted_house.model import Model, upright
from games.haunted_house.plan import RAIL_HEIGHT, RISER, SKIN, Flight, Opening, Room
from input.pose import Vec3

DADO = 1.0  # m
_SKIRTING = ((0.03, 0), (0.03, 0.15), (0, 0.19))
_DADO_RAIL = ((0, -0.05), (0.035, -0.02), (0.035, 0), (0, 0.015))
_CORNICE = ((0, -0.26), (0.035, -0.24), (0.05, -0.14), (0.16, -0.05), (0.18, 0))


class Decor(NamedTuple):
    floor: Finish
    lower: Finish
    upper: Finish
    trim: Finish
    curtains: str | None = None
    ceiling: Finish = Finish(m.PLASTER, "#8c8a8c")
    beams: bool = False


_BOARDS, _FLAGS, _BRICK = Finish(m.BOARDS), Finish(m.FLAGS), Finish(m.BRICK)
_DARK, _LIGHT = Finish(m.PANELS, MAHOGANY.colour), Finish(m.PANELS, OAK.colour)
_CARPET = Finish(m.DAMASK, "#b03038")
_VAULTED = Decor(_FLAGS, _FLAGS, _BRICK, EBONY, ceiling=Finish(m.BOARDS, "#b0a8a0"), beams=True)
DECOR = {
    "hall": Decor(Finish(m.CHEQUER), _DARK, Finish(m.DAMASK, "#6c9c98"), MAHOGANY, "#8c2c34"),
    "library": Decor(_BOARDS, _DARK, Finish(m.STRIPES, "#6c9068"), MAHOGANY, "#406c50", beams=True),
    "parlour": Decor(_BOARDS, _LIGHT, Finish(m.DAMASK, "#8c9cc8"), OAK, "#4c5c90"),
    "passage": Decor(_BOARDS, _DARK, Finish(m.STRIPES, "#c0a070"), MAHOGANY, "#7c5c34"),
    "kitchen": Decor(_FLAGS, Finish(m.TILES), Finish(m.PLASTER, "#d8cca8"), OAK, beams=True),
    "dining": Decor(_BOARDS, _DARK, Finish(m.DAMASK, "#b85850"), MAHOGANY, "#a88440"),
    "steps": _VAULTED._replace(lower=_BRICK),
    "cellar": _VAULTED,
    "nursery": Decor(_BOARDS, Finish(m.STRIPES, "#ffd8d0"), Finish(m.STARS), PAINTED, "#d89ca4"),
    "corridor": Decor(_BOARDS, _DARK, Finish(m.STRIPES, "#a86468"), MAHOGANY, "#405c58"),
    "bedroom": Decor(_BOARDS, _LIGHT, Finish(m.DAMASK, "#a488b0"), OAK, "#64446c"),
}


def wall_frame(room: Room, side: int) -> tuple[Vec3, float, list[Opening]]:
    """A wall is built facing +Y: where that puts it, and its openings along its own X."""
    way = 1 if side in (plan.SOUTH, plan.EAST) else -1
    middle = sum(room.span(side)) / 2
    holes = [
        Opening((along - middle) * way, width, bottom - room.floor, top - room.floor, window)
        for along, width, bottom, top, window in plan.openings(room, side)
    ]
    return room.on_wall(side, middle, room.floor), side * math.pi / 2, holes


def glazing_bars(hole: Opening) -> list[tuple[Vec3, Vec3]]:
    """The size and the foot of each, in the wall's frame."""
    x, y, height = hole.along, 0.03 - SKIN, hole.top - hole.bottom
    rails = [((hole.width, 0.05, 0.045), (x, y, hole.bottom + height * k / 3)) for k in (1, 2)]
    return [((0.05, 0.054, height), (x, y, hole.bottom)), *rails]


def _run(model: Model, x0: float, x1: float, z: float, profile: Profile, finish: Finish) -> None:
    quads = [
        [(x1, y0, z + z0), (x0, y0, z + z0), (x0, y1, z + z1), (x1, y1, z + z1)]
        for (y0, z0), (y1, z1) in pairwise(profile)
    ]
    model.quads(quads, finish)


def _opening(hole: Opening, decor: Decor) -> Model:
    model = Model()
    x, width, bottom, top, window = hole
    for side in (-1, 1):
        jamb = (x + side * (width / 2 + 0.06), 0.025 - SKIN / 2, bottom)
        model.box((0.14, SKIN + 0.05, top - bottom), jamb, decor.trim)
    head = [(-0.1, -0.01), (0, -0.01), (0, 0.12), (0.04, 0.17), (0.04, 0.2)]
    model.moulding(width + 0.28, SKIN + 0.05, head, (x, 0.025 - SKIN / 2, top), decor.trim)
    if not window:
        model.box((width, SKIN, 0.02), (x, -SKIN / 2, bottom - 0.015), EBONY)
        return model
    model.box((width + 0.36, SKIN + 0.1, 0.06), (x, 0.05 - SKIN / 2, bottom - 0.04), decor.trim)
    for size, at in glazing_bars(hole):
        model.box(size, at, PAINTED)
    if decor.curtains:
        cloth = Finish(m.CLOTH, decor.curtains)
        for side in (-1, 1):
            edge = x + side * (width / 2 + 0.3)
            model.curtain(edge, edge - side * 0.62, bottom - 0.9, top + 0.1, 0.15, cloth)
        model.rod([(x - 1.05, 0.16, top + 0.11), (x + 1.05, 0.16, top + 0.11)], 0.025, m.BRASS)
    return model


def _wall(room: Room, side: int, holes: list[Opening]) -> Model:
    """Its mouldings, and then the paper and panelling behind them."""
    model, covering, decor = Model(), Model(), DECOR[room.name]
    start, end = room.span(side)
    half, height = (end - start) / 2 - SKIN, room.ceiling - room.floor
    span, doors = (-half, half), [hole for hole in holes if not hole.window]
    floors = (0.0, plan.UPSTAIRS) if room.name == "hall" else (0.0,)
    for floor, ceiling in pairwise((*floors, height)):
        for band, finish in (
            ((floor, floor + DADO), decor.lower),
            ((floor + DADO, ceiling), decor.upper),
        ):
            paper = Model()
            for x0, x1, z0, z1 in plan.around(span, band, holes):
                paper.quads([upright(x0, x1, z0 - floor, z1 - floor)], finish)
            covering.include(paper, (0, 0, floor))
        if decor.upper is _BRICK:
            continue
        for z, profile in ((floor, _SKIRTING), (floor + DADO, _DADO_RAIL)):
            for x0, x1, _, _ in plan.around(span, (z + 0.01, z + 0.02), doors):
                _run(model, x0, x1, z, profile, decor.trim)
        _run(model, -half, half, ceiling, _CORNICE, PAINTED if ceiling == height else decor.trim)
    model.include(covering)
    return model


def _level(model: Model, room: Room, z: float, finish: Finish, up: bool) -> None:
    x0, y0, x1, y1 = room.x0 + SKIN, room.y0 + SKIN, room.x1 - SKIN, room.y1 - SKIN
    quad = [(x0, y0, z), (x1, y0, z), (x1, y1, z), (x0, y1, z)]
    model.quads([quad if up else quad[::-1]], finish)


def _newel(model: Model, at: Vec3) -> None:
    post = [
        (0.02, 0),
        (0.02, 0.3),
        (0, 0.33),
        (0, 1.08),
        (0.035, 1.12),
        (0.035, 1.16),
        (-0.04, 1.2),
    ]
    model.moulding(0.16, 0.16, post, at, MAHOGANY)
    model.ball(0.085, (at[0], at[1], at[2] + 1.28), MAHOGANY)


def _balustrade(model: Model, start: Vec3, end: Vec3, count: int) -> None:
    ends = np.array([start, end])
    model.rod(ends + np.array((0, 0, RAIL_HEIGHT)), 0.05, MAHOGANY, 6)
    spindle = [(0.018, -0.1), (0.042, 0.28), (0.018, 0.5), (0.022, RAIL_HEIGHT)]
    for at in np.linspace(start, end, 2 * count + 1)[1::2]:
        model.turned(spindle, at, PAINTED, 4)


def _treads(model: Model, flight: Flight, x0: float, x1: float, finish: Finish) -> None:
    """A strip of every step, each with a nosing."""
    for step in range(flight.steps):
        y, z = flight.foot + step * flight.tread, flight.bottom + step * RISER
        top = z + RISER
        section = ((y, z), (y, top - 0.04), (y - 0.03, top), (y + flight.tread, top))
        for ((y0, z0), (y1, z1)), shade in zip(pairwise(section), (0.62, 0.4, 1.0), strict=True):
            quad = [(x0, y0, z0), (x1, y0, z0), (x1, y1, z1), (x0, y1, z1)]
            model.add(shapes.facets(quad, finish.material).tinted(shade), finish)


def _staircase(model: Model, room: Room) -> None:
    stairs = plan.STAIRCASE
    edges = (stairs.x0, stairs.x0 + 0.42, stairs.x1 - 0.42, stairs.x1)
    for (x0, x1), finish in zip(pairwise(edges), (MAHOGANY, _CARPET, MAHOGANY), strict=True):
        _treads(model, stairs, x0, x1, finish)
    for step in range(stairs.steps):
        y, z = stairs.foot + step * stairs.tread, step * RISER
        rod = [(edges[1] - 0.06, y - 0.02, z + 0.02), (edges[2] + 0.06, y - 0.02, z + 0.02)]
        model.rod(rod, 0.011, m.BRASS, 3)
        side = ((y, 0.0), (y + stairs.tread, 0.0), (y + stairs.tread, z + RISER), (y, z + RISER))
        east, west = ([(x, *corner) for corner in side] for x in (stairs.x1, stairs.x0))
        model.quads([east, west[::-1]], _DARK)
    model.quads([upright(stairs.x0, stairs.x1, 0, stairs.top, stairs.head)], _DARK)
    gallery = room._replace(y0=stairs.head - SKIN)
    _level(model, gallery, stairs.top, _BOARDS, up=True)
    _level(model, gallery, stairs.top - 2 * SKIN, DECOR["hall"].ceiling, up=False)
    for x, wall in ((stairs.x0 + 0.07, room.x0 + SKIN), (stairs.x1 - 0.07, room.x1 - SKIN)):
        foot, head = (x, stairs.foot + 0.08, 0.0), (x, stairs.head + 0.07, stairs.top)
        _newel(model, foot)
        _newel(model, head)
        _balustrade(
            model, (x, stairs.foot, 0.08), (x, stairs.head, stairs.top + 0.08), stairs.steps
        )
        _balustrade(model, head, (wall, head[1], head[2]), 11)
        fascia = ((x + wall) / 2, stairs.head, stairs.top - 0.36)
        model.box((abs(wall - x), 0.08, 0.37), fascia, MAHOGANY, 0.02)


def build(room: Room) -> tuple[Model, Model]:
    """The fittings of a room, and its surfaces."""
    model, surfaces, decor = Model(), Model(), DECOR[room.name]
    if room.name == "hall":
        _staircase(model, room)
    elif room.name == "steps":
        steps = plan.CELLAR_STEPS
        _treads(model, steps, steps.x0, steps.x1, _FLAGS)
        _level(model, room._replace(y0=steps.head - SKIN), steps.top, _FLAGS, up=True)
        rail = [(steps.x0 + 0.07, steps.foot, steps.bottom + 1), (steps.x0 + 0.07, steps.head, 1)]
        model.rod(rail, 0.025, m.IRON)
    if decor.beams:
        for y in np.arange(room.y0 + 1.1, room.y1 - 0.5, 1.45):
            at = ((room.x0 + room.x1) / 2, y, room.ceiling - 0.18)
            model.box((room.x1 - room.x0 - 2 * SKIN, 0.2, 0.18), at, Finish(m.WOOD, "#907868"))
    for side in range(4):
        at, yaw, holes = wall_frame(room, side)
        surfaces.include(_wall(room, side, holes), at, yaw)
        for hole in holes:
            model.include(_opening(hole, decor), at, yaw)
    _level(surfaces, room, room.floor, decor.floor, up=True)
    _level(surfaces, room, room.ceiling, decor.ceiling, up=False)
    return model, surfaces
