"""Furnishes the cafeteria, lays out its grounds and bakes their light, on the worker thread."""

import math
import random
from collections import defaultdict

from assets import shapes
from assets.brush import Brush, block, column
from assets.cache import Arrays
from assets.lighting import Lamp, Lighting
from assets.lightmap import bake_light
from assets.mesh import Material, Mesh, join
from games.mcquake import building, furniture, materials, plan
from games.mcquake.joinery import box
from games.mcquake.materials import GRASS, LEAVES, PAVING
from games.mcquake.plan import LAWN_EDGE, TERRACE_EDGE, WIDTH

TEXEL = 0.25  # m
_AREA, _NOOK = (20.0, 14.0), (10.0, 10.0)  # m of the floor whose bodies, or details, are one mesh
_HORIZON = 200.0  # m
_HALL = (building.signage, building.hangings, building.gallery, building.walls, building.floors)


def _lighting() -> Lighting:
    under = plan.CEILING - 0.5
    lamps = [Lamp((x, y, under), (0.42, 0.32, 0.17), 5.5) for x, y in building.DOWNLIGHTS]
    lamps += [Lamp((x, 38.4, under), (0.4, 0.3, 0.16), 5.5) for _, x in building.STATIONS]
    x, y, z = materials.SUN.tolist()
    return Lighting(lamps, ambient=(0.88, 0.87, 0.9), sun=(2.7, 2.1, 1.2), sun_direction=(x, y, z))


def _shade() -> list[Brush]:
    """Stand-ins for what casts a shadow but stops nobody."""
    found = []
    for each in plan.FIXTURES:
        x, y = at = (each.x, each.y)
        if each.kind == "parasol":
            found.append(column(at, 1.6, 3.2, 3.3))
        elif each.kind == "oak":
            found.append(column(at, 1.9, 4.8, 6.2))
        elif each.kind == "tree":
            found += [column(at, 1.4, 4.4, 5.6), block(at, 3.7, 3.7, 0.0, 0.4)]
        elif each.kind == "table":
            found += [
                block((x + dx, y), 0.3, 3.1, each.z + 0.3, each.z + 0.36) for dx in (-0.6, 0.6)
            ]
    return found


def _furnished() -> dict[str, Mesh]:
    groups: dict[str, list[Mesh]] = defaultdict(list)
    for index, each in enumerate(plan.FIXTURES):
        model = furniture.MODELS[each.kind](random.Random(index))
        for kind, part, (wide, deep) in zip(model._fields, model, (_AREA, _NOOK), strict=True):
            if len(part.triangles):
                name = f"{kind} {each.x // wide:.0f} {each.y // deep:.0f} {each.z:.0f}"
                groups[name].append(part.moved((each.x, each.y, each.z), each.turns * math.pi / 2))
    return {name: join(parts) for name, parts in groups.items()}


def _grounds() -> Mesh:
    hedge = Material(LEAVES.layer, 2.4)
    parts = [
        box(each.low, each.high, hedge, faces=face + "t")
        for each, face in zip(plan.hedges(), "ewn", strict=True)
    ]
    parts.append(box((0, TERRACE_EDGE, 0), (WIDTH, 0, 0), PAVING, faces="t"))
    parts.append(shapes.floor(0, LAWN_EDGE, WIDTH, TERRACE_EDGE, GRASS))
    return join(parts)


def _distance() -> Mesh:
    """Trees beyond the hedge, and the fields that the gallery looks out on."""
    chance = random.Random(4)
    spots = [(float(x), LAWN_EDGE - chance.uniform(5, 12)) for x in range(-12, 76, 9)]
    spots += [(x + chance.uniform(-2, 2), y) for x in (-8, WIDTH + 8) for y in (-6, -16, -26)]
    trees = (
        furniture.tree(index, chance.uniform(8, 12), chance.uniform(4, 5.2), 3, 6).moved(
            (x, y, 0), index
        )
        for index, (x, y) in enumerate(spots)
    )
    fields = [
        shapes.floor(-_HORIZON, -_HORIZON, _HORIZON, LAWN_EDGE - 1, GRASS),
        shapes.floor(-_HORIZON, LAWN_EDGE - 1, -1, 0, GRASS),
        shapes.floor(WIDTH + 1, LAWN_EDGE - 1, _HORIZON, 0, GRASS),
    ]
    return join([join(trees).tinted(0.95, 0.25), join(fields).tinted(0.85, 1.0)])


def bake_cafeteria() -> Arrays:
    """A mesh's first word says how it is drawn.

    A `body` is drawn nearest first, and a `detail` too but only from near by. A `shell` comes after
    them, so that few pixels are shaded only to be covered. `glass` is blended.
    """
    meshes = _furnished() | {
        **{f"body stair {x}": building.stair(x) for x in plan.STAIRS},
        "shell front": building.front(),
        "shell hall": join(part() for part in _HALL),
        "shell grounds": _grounds(),
        "shell distance": _distance(),
        "glass": building.glints(),
    }
    return bake_light(meshes, building.shadow_casters() + _shade(), _lighting(), TEXEL)
