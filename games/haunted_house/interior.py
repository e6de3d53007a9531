"""Furnishes the rooms and bakes their light. It runs on the worker thread."""

from collections.abc import Callable, Iterator
from functools import cache

import numpy as np

from assets import mesh
from assets.brush import Brush
from assets.cache import Arrays
from assets.lighting import Lamp, Lighting
from assets.lightmap import bake_light
from assets.mesh import Mesh, join
from games.haunted_house import (
    apparition,
    furniture,
    house,
    joinery,
    ornaments,
    plan,
    scullery,
    toys,
)
from games.haunted_house.furnishing import PIECES, SIZES, Piece
from games.haunted_house.materials import SOOT
from games.haunted_house.model import Model, upright
from games.haunted_house.plan import ROOMS
from games.haunted_house.windows import MOONLIGHT, TO_MOON, Glazing
from input.pose import Vec3, scaled

Maker = Callable[[Model, int], None]

_CANDLE: Vec3 = (1.0, 0.52, 0.2)
_GLOOM: Vec3 = (0.05, 0.066, 0.125)
_TEXEL = 0.15  # m
_PATCH = 4.0  # m a side of the squares in which furniture is drawn and culled

MAKERS: dict[str, Maker] = {
    maker.__name__: maker
    for maker in (
        *(furniture.armchair, furniture.armour, furniture.bed, furniture.bookcase),
        *(furniture.chair, furniture.chest, furniture.clock, furniture.console, furniture.desk),
        *(furniture.dining_table, furniture.fireplace, furniture.globe, furniture.piano),
        *(furniture.sheeted_chair, furniture.sheeted_sofa, furniture.wardrobe),
        *(furniture.wardrobe_door, scullery.barrel, scullery.bench, scullery.casks),
        *(scullery.crates, scullery.dresser, scullery.kitchen_range, scullery.kitchen_table),
        *(scullery.pan_rack, scullery.pillar, scullery.shelf, scullery.sink, scullery.vault),
        *(scullery.wine_rack, toys.bunting, toys.cot, toys.doll, toys.dolls_house, toys.horse),
        *(toys.mobile, toys.toy_box, toys.toys, ornaments.chandelier, ornaments.door_leaf),
        ornaments.cobweb,
        *(ornaments.flask, ornaments.great_portrait, ornaments.key, ornaments.lantern),
        *(ornaments.lantern_flame, ornaments.lantern_shutter, ornaments.padlock),
        *(ornaments.painting, ornaments.rug, ornaments.runner, ornaments.sconce, ornaments.statue),
    )
}
# What moves, and how many variants there are of each.
_PROPS = {
    **dict.fromkeys(("chair", "doll", "horse", "statue", "flask"), 1),
    **dict.fromkeys(("lantern", "lantern_flame", "lantern_shutter"), 1),
    "door_leaf": 2,
    "wardrobe_door": 2,
    "key": 3,
    "padlock": 3,
}
# The heights between which a piece casts a shadow, where that is not all of it.
_SHADOWS = {
    **dict.fromkeys(("bench", "console", "dining_table", "kitchen_table"), (0.68, 0.76)),
    **dict.fromkeys(("armchair", "sheeted_chair", "sheeted_sofa"), (0.1, 0.4)),
    **dict.fromkeys(("chair", "cot", "horse"), (0.34, 0.4)),
    "armour": (0.0, 0.1),
    "globe": (0.7, 0.9),
    "piano": (0.6, 0.9),
    "bed": (0.1, 0.6),
    "fireplace": (1.1, 1.3),
    "kitchen_range": (0.0, 0.8),
    "dresser": (0.0, 0.8),
    "crates": (0.0, 0.6),
    "casks": (0.1, 0.8),
    "dolls_house": (0.4, 1.2),
}


def _make(kind: str, variant: int) -> Model:
    model = Model()
    MAKERS[kind](model, variant)
    return model


def _shadow(piece: Piece) -> list[Brush]:
    if piece.kind == "wardrobe" or piece.kind not in SIZES:
        return house.bulk(piece)
    width, depth, height = piece.size
    bottom, top = _SHADOWS.get(piece.kind, (0.0, height - 0.06))
    x, y = width / 2 - 0.08, depth / 2 - 0.08
    return [house.part_of(piece, (-x, -y, bottom), (x, y, top))]


def _candlelight(piece: Piece, model: Model) -> Iterator[Lamp]:
    if count := len(model.flames):
        x, y, z = np.mean(model.flames, axis=0).tolist()
        forward = 0.45 if piece.kind in ("fireplace", "kitchen_range") else 0.15
        strength, radius = (
            0.26 + 0.075 * min(count, 8),
            3.0 + 0.4 * min(count, 10) + 1.5 * (piece.kind == "chandelier"),
        )
        yield Lamp(piece.place((x, y + forward, z + 0.12)), scaled(_CANDLE, strength), radius)


def bake_house() -> Arrays:
    """Lit meshes are named for their room, and then `shell`, or the patch that they furnish."""
    make = cache(_make)
    meshes: dict[str, Mesh] = {}
    props = {
        f"{kind}{variant}": make(kind, variant).mesh
        for kind, count in _PROPS.items()
        for variant in range(count)
    }
    flames: Arrays = {}
    solids = [house.door_brush(door) for door in (*plan.DOORS, plan.FRONT_DOOR)]
    lamps: list[Lamp] = []
    for name, room in ROOMS.items():
        # What covers is drawn before what it covers, so that few pixels are shaded twice.
        furnished, rugs = Model(), Model()
        for index, piece in enumerate(PIECES):
            if piece.room == name:
                shelved = piece.kind in ("bookcase", "wine_rack")  # No two are filled alike.
                model = make(piece.kind, index if shelved else piece.variant)
                if piece.kind != "horse":
                    group = rugs if piece.kind in ("rug", "runner") else furnished
                    group.include(model, piece.at, piece.yaw)
                solids += _shadow(piece)
                lamps += _candlelight(piece, model)
        fittings, surfaces = joinery.build(room)
        for (x, y), patch in join([furnished.mesh, fittings.mesh]).tiled(_PATCH, overlap=False):
            meshes[f"{name} {x},{y}"] = patch
        meshes[f"{name} shell"] = join([rugs.mesh, surfaces.mesh])
        flames[f"flames.{name}"] = np.array(furnished.flames)

        glazing = Glazing(room)
        solids += [*house.shell(room, open_windows=True), *glazing.solids]
        lamps += glazing.lamps
        if name in plan.FRONT_DOOR.rooms:
            x0, y0, _ = plan.FRONT_DOOR.at
            glazing.panes.quads(
                [upright(x0 - 1, x0 + 1, -0.1, plan.DOOR_HEIGHT + 0.1, y0 - 0.03)], SOOT
            )
        if glazing.lamps:
            props[f"panes.{name}"], props[f"shafts.{name}"] = (
                glazing.panes.mesh,
                glazing.shafts.mesh,
            )
    props["ghost"] = apparition.figure()
    lighting = Lighting(lamps, _GLOOM, sun=scaled(MOONLIGHT, 2.8), sun_direction=TO_MOON)
    return bake_light(meshes, solids, lighting, _TEXEL) | flames | mesh.pack(props, "props")
