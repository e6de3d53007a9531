"""What the rules need of a map: its solids, where to stand, and what happens on touching what."""

import hashlib
import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice, product
from typing import NamedTuple

from assets.brush import Brush
from assets.bsp import lumps, solids
from assets.bsp.archive import read_map
from assets.bsp.entities import Entity, lift_height, parts, read_entities, standing
from assets.errors import BadMapError
from games.collision import GRID, World
from games.mcquake.gait import UNIT
from games.movement import WALKABLE, Gait, Mover, half_size
from input.command import TICK
from input.pose import ZERO, Vec3, add, lerp, scaled, sub

MAX_CELLS = 4_000_000  # of the collision grid, counted once for each solid that covers one
MAX_GEMS = 99
GEM_SPACING = 2.5  # m
DEEPEST_DROP = 80.0  # m

_MOST_ALIKE = 512  # spawn points, or items, that are looked at
_ORIGIN_HEIGHT = 24 * UNIT  # of the point that a map gives for a player, above their feet
_EXIT_SPEED = 400 * UNIT  # m/s out of a teleporter that ends in the air
_STARTS_OFF = _SPECTATORS = _SUSPENDED = 1  # flags of a hurt volume, a teleporter and an item
_SPAWNS = ("info_player_deathmatch", "info_player_start", "team_ctf_")
_ITEMS = ("weapon_", "item_", "ammo_", "holdable_")
_NUDGES = [
    (x * UNIT, y * UNIT, z * UNIT)
    for x, y in product((0, 16, -16), repeat=2)
    for z in (1, 10, 26, 48)
]


class Place(NamedTuple):
    feet: Vec3
    yaw: float


class Pad(NamedTuple):
    velocity: Vec3
    lift: bool = False  # It throws straight up, and leaves the player their own way.

    def throw(self, velocity: Vec3) -> Vec3:
        return (velocity[0], velocity[1], self.velocity[2]) if self.lift else self.velocity


class Teleporter(NamedTuple):
    exit: Place
    speed: float  # m/s


class Level:
    def __init__(self, argument: str, gait: Gait) -> None:
        self.file = read_map(argument)
        self.hash = hashlib.sha256(self.file.data).hexdigest()[:16]
        name = self.file.path.name
        name = name if self.file.path.stem == self.file.name else f"{self.file.name} in {name}"
        self.bsp = bsp = lumps.parse(self.file.data, name)
        self.entities = entities = read_entities(bsp)
        self.parts = standing(bsp, entities)
        self.title = _plain(entities[0].get("message", ""))
        gravity = entities[0].number("gravity")
        self.gait = replace(gait, gravity=gravity * UNIT) if 50 <= gravity <= 3200 else gait
        self.half = half_size(Mover(ZERO), gait)
        self._targets = {
            each["targetname"].lower(): each for each in entities if "targetname" in each
        }

        blocking = lumps.SOLID | lumps.PLAYER_CLIP
        walls = [each for part in self.parts for each in solids.brushes(bsp, part, blocking, UNIT)]
        self.world = self._world(walls + solids.facets(bsp, self.parts, blocking, UNIT))
        self.water = self._world(solids.brushes(bsp, self.parts[0], lumps.WATER, UNIT))
        deadly = solids.brushes(bsp, self.parts[0], lumps.LAVA | lumps.SLIME, UNIT)
        triggers = list(self._triggers())
        for entity, _, brushes in triggers:
            if entity.kind in ("trigger_hurt", "target_kill") and not entity.flag(_STARTS_OFF):
                deadly += brushes
        self.hazards = self._world(deadly)
        self.effects: dict[Brush, Pad | Teleporter] = {}
        for trigger in triggers:
            self._add_effect(*trigger)
        self.triggers = self._world(list(self.effects))
        self.spawns = self._spawns()
        self.gems = self._gems()

    def centre(self, feet: Vec3) -> Vec3:
        return (feet[0], feet[1], feet[2] + self.half[2])

    def effect_at(self, feet: Vec3) -> Pad | Teleporter | None:
        brush = self.triggers.touched(self.centre(feet), self.half)
        return self.effects[brush] if brush else None

    def deadly(self, feet: Vec3, to: Vec3 | None = None) -> bool:
        """At a place or on the way to another. Toes over the edge of lava do not count."""
        slim = (0.1, 0.1, self.half[2] - 0.05)
        start = self.centre(feet)
        if not self.hazards.fits(start, slim):
            return True
        return to is not None and self.hazards.trace(start, self.centre(to), slim).brush is not None

    def in_water(self, point: Vec3) -> bool:
        return not self.water.fits(point, ZERO)

    def floor_under(self, feet: Vec3) -> Vec3 | None:
        """Where a fall from there would end, if that is on a floor and does no harm."""
        start = self.centre(feet)
        hit = self.world.trace(start, add(start, (0.0, 0.0, -DEEPEST_DROP)), self.half)
        floor = add(hit.end, (0.0, 0.0, -self.half[2]))
        return floor if hit.normal[2] >= WALKABLE and not self.deadly(feet, floor) else None

    def _world(self, brushes: Sequence[Brush]) -> World:
        sizes = (sub(brush.high, brush.low) for brush in brushes)
        cells = sum(min(1024, (abs(x) / GRID + 1) * (abs(y) / GRID + 1)) for x, y, _ in sizes)
        if cells > MAX_CELLS:
            raise lumps.oversized(self.bsp.name, "too many of its brushes are vast")
        return World(brushes)

    def _target(self, entity: Entity) -> Entity | None:
        return self._targets.get(entity.get("target", "").lower()) if "target" in entity else None

    def _triggers(self) -> Iterator[tuple[Entity, int, list[Brush]]]:
        """Each volume, with its model and the entity that says what touching it does."""
        for part in parts(self.bsp, self.entities):
            entity = part.entity
            if not entity.kind.startswith(("trigger_", "func_plat")):
                continue
            if entity.kind == "trigger_multiple":
                entity = self._target(entity) or entity
            if brushes := solids.brushes(self.bsp, part, solids.ANY, UNIT):
                yield entity, part.model, brushes

    def _add_effect(self, entity: Entity, model: int, brushes: list[Brush]) -> None:
        low, high = _bounds(brushes)
        target = self._target(entity)
        effect: Pad | Teleporter | None = None
        if entity.kind == "func_plat":
            rise = lift_height(self.bsp, model, entity) * UNIT + 0.6
            effect = Pad((0.0, 0.0, math.sqrt(2 * self.gait.gravity * rise)), lift=True)
            x, y, _ = lerp(low, high, 0.5)
            brushes = [Brush((x - 0.4, y - 0.4, high[2]), (x + 0.4, y + 0.4, high[2] + 0.1))]
        elif entity.kind == "trigger_push" and target:
            effect = self._aimed(lerp(low, high, 0.5), target)
        elif entity.kind == "target_push":
            effect = self._aimed(scaled(entity.origin, UNIT), target) if target else _gust(entity)
        elif entity.kind in ("trigger_teleport", "target_teleporter") and target:
            for_spectators = entity.kind == "trigger_teleport" and entity.flag(_SPECTATORS)
            effect = None if for_spectators else self._teleporter(target)
        if effect:
            self.effects.update(dict.fromkeys(brushes, effect))

    def _aimed(self, start: Vec3, target: Entity) -> Pad | None:
        """The throw that peaks at the target."""
        x, y, rise = sub(scaled(target.origin, UNIT), start)
        if rise < UNIT:
            return None
        seconds = math.sqrt(2 * rise / self.gait.gravity)
        # Half a tick more makes up for gravity being applied before each move.
        return Pad((x / seconds, y / seconds, self.gait.gravity * (seconds + TICK / 2)))

    def _teleporter(self, target: Entity) -> Teleporter | None:
        if not (place := self._place(target)):
            return None
        floor = self.floor_under(place.feet)
        return Teleporter(place, 0.0 if floor and place.feet[2] - floor[2] < 2.0 else _EXIT_SPEED)

    def _place(self, entity: Entity) -> Place | None:
        """Mappers often leave a point a little inside the floor or a wall."""
        feet = add(scaled(entity.origin, UNIT), (0.0, 0.0, -_ORIGIN_HEIGHT))
        for nudge in _NUDGES:
            if self.world.fits(self.centre(moved := add(feet, nudge)), self.half):
                return Place(moved, entity.angles[0] - math.pi / 2)
        return None

    def _of_kind(self, kinds: str | tuple[str, ...]) -> Iterator[Entity]:
        return islice((each for each in self.entities if each.kind.startswith(kinds)), _MOST_ALIKE)

    def _spawns(self) -> list[Place]:
        """On the floor under each, or if no floor is safe, in the air as the map has them."""
        aloft: list[Place] = []
        for kinds in (_SPAWNS, _ITEMS):
            found = list(filter(None, map(self._place, self._of_kind(kinds))))
            floors = [(self.floor_under(place.feet), place.yaw) for place in found]
            safe = [Place(feet, yaw) for feet, yaw in floors if feet]
            if safe:
                return [each for each in dict.fromkeys(safe) if self._calm(each.feet)] or safe
            aloft = aloft or found
        if not aloft:
            raise BadMapError(
                f"{self.bsp.name} has no spawn point with room to stand.\n"
                "Add an info_player_deathmatch to the map."
            )
        return aloft

    def _calm(self, feet: Vec3) -> bool:
        return not (self.effect_at(feet) or self.in_water(self.centre(feet)))

    def _gems(self) -> list[Vec3]:
        """Where the map has its items, at the height of the waist. A cluster makes one gem."""
        gems: list[Vec3] = []
        for entity in self._of_kind(_ITEMS):
            at = scaled(entity.origin, UNIT)
            if entity.kind == "item_botroam" or "targetname" in entity or len(gems) == MAX_GEMS:
                continue
            floor = self.world.trace(at, add(at, (0.0, 0.0, -DEEPEST_DROP)), (0.2, 0.2, 0.01))
            if floor.brush and not entity.flag(_SUSPENDED):
                at = add(floor.end, (0.0, 0.0, 0.9))
            free = self.world.fits(at, ZERO) and not self.deadly(add(at, (0.0, 0.0, -0.85)))
            if free and all(math.dist(at, other) > GEM_SPACING for other in gems):
                gems.append(at)
        return gems


def _bounds(brushes: Sequence[Brush]) -> tuple[Vec3, Vec3]:
    x0, y0, z0 = map(min, zip(*(brush.low for brush in brushes), strict=True))
    x1, y1, z1 = map(max, zip(*(brush.high for brush in brushes), strict=True))
    return (x0, y0, z0), (x1, y1, z1)


def _gust(entity: Entity) -> Pad:
    """A push with no target goes by its angles, of which -1 means up and -2 down."""
    turn, rise = entity.angles
    rise = {-1.0: math.pi / 2, -2.0: -math.pi / 2}.get(entity.number("angle"), rise)
    way = (math.cos(turn) * math.cos(rise), math.sin(turn) * math.cos(rise), math.sin(rise))
    return Pad(scaled(way, entity.number("speed", 1000.0) * UNIT))


def _plain(text: str) -> str:
    """Without the codes that colour it."""
    return " ".join(re.sub(r"\^.|\\n|[^ -~]", lambda m: " " * (m[0][0] != "^"), text).split())[:60]
