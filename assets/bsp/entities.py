"""The map's list of things: spawn points, triggers, items and the parts that move."""

import math
import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from assets.brush import Point
from assets.bsp.lumps import MAX_COORDINATE, Bsp, Table, damaged, oversized, spans

MAX_ENTITIES = 8192

_TOKEN = re.compile(r'"([^"]*)"|([{}])')
_STILL = ("static", "bobbing", "rotating", "pendulum", "train", "button", "plat")
_LIP = 8.0  # units of a lift that stay above the floor


class Entity(dict[str, str]):
    """Keys are in lower case. A value that makes no sense counts as absent."""

    @property
    def kind(self) -> str:
        return self.get("classname", "").lower()

    def numbers(self, key: str) -> list[float]:
        try:
            values = [float(word) for word in self.get(key, "").split()]
        except ValueError:
            return []
        return values if all(abs(each) <= MAX_COORDINATE for each in values) else []

    def number(self, key: str, default: float = 0.0) -> float:
        return next(iter(self.numbers(key)), default)

    def flag(self, bit: int) -> bool:
        return bool(int(self.number("spawnflags")) & bit)

    @property
    def origin(self) -> Point:
        x, y, z = (*self.numbers("origin"), 0.0, 0.0, 0.0)[:3]
        return (x, y, z)

    @property
    def angles(self) -> tuple[float, float]:
        """In rad: anticlockwise from X, and upward."""
        down, turn = (*self.numbers("angles"), 0.0, 0.0)[:2]
        return math.radians(self.number("angle", turn)), -math.radians(down)


class Part(NamedTuple):
    """A model where it stands."""

    model: int
    offset: Point
    entity: Entity


def read_entities(bsp: Bsp) -> list[Entity]:
    """The world's own comes first."""
    entities: list[Entity] = []
    words: list[str] | None = None
    for token in _TOKEN.finditer(bsp.entity_text.tobytes().decode("latin-1")):
        if (words is None) != (token[2] == "{"):
            raise damaged(bsp.name, "the braces of its entities do not match")
        if words is None:
            words = []
        elif token[2]:
            pairs = zip(words[::2], words[1::2], strict=False)
            entities.append(Entity((key.lower(), value) for key, value in pairs))
            words = None
        else:
            words.append(token[1])
    if words is not None or not entities:
        raise damaged(bsp.name, "its list of entities is cut short")
    if len(entities) > MAX_ENTITIES:
        raise oversized(bsp.name, f"it has over {MAX_ENTITIES:,} entities")
    return [entities[0], *(each for each in entities[1:] if not each.number("notfree"))]


def parts(bsp: Bsp, entities: list[Entity]) -> list[Part]:
    """The models that entities place, each once. Lifts are at the bottom."""
    found: dict[int, Part] = {}
    for entity in entities[1:]:
        named = re.fullmatch(r"\*([0-9]{1,4})", entity.get("model", ""))
        if named and 0 < (model := int(named[1])) < len(bsp.models):
            x, y, z = entity.origin
            drop = lift_height(bsp, model, entity) if entity.kind == "func_plat" else 0.0
            found.setdefault(model, Part(model, (x, y, z - drop), entity))
    return list(found.values())


def standing(bsp: Bsp, entities: list[Entity]) -> list[Part]:
    """What is drawn and solid: the world, and all that would move but doors, which are left out."""
    still = [
        each for each in parts(bsp, entities) if each.entity.kind.removeprefix("func_") in _STILL
    ]
    return [Part(0, (0.0, 0.0, 0.0), entities[0]), *still]


def placed_faces(bsp: Bsp, placed: Sequence[Part]) -> tuple[Table, Table]:
    """The faces of some parts, and for every face of the map how far it is moved."""
    models = bsp.models[[part.model for part in placed]]
    faces, owners = spans(models["face"], models["faces"])
    offsets = np.zeros((len(bsp.faces), 3))
    offsets[faces] = np.array([part.offset for part in placed])[owners]
    return faces, offsets


def lift_height(bsp: Bsp, model: int, entity: Entity) -> float:
    size = bsp.models["high"][model, 2].item() - bsp.models["low"][model, 2].item()
    height = entity.number("height", size - entity.number("lip", _LIP))
    return float(height) if 0 < height < MAX_COORDINATE else 0.0
