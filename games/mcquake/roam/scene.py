"""Shows a loaded map, its gems, and what happens to the player on it."""

import random
from collections.abc import Sequence
from functools import partial

from assets import sprites
from assets.bsp.archive import Library
from assets.bsp.drawing import bake_map
from assets.bsp.visibility import Visibility
from assets.cache import Arrays, Cache
from assets.colour import faded, rgba
from assets.nodes import Node
from games.events import Event
from games.game import digest
from games.mcquake.gait import UNIT
from games.mcquake.roam import gems, sounds
from games.mcquake.roam.hud import Hud
from games.mcquake.roam.level import Level, Pad
from games.mcquake.roam.rules import RoamRules
from games.mcquake.roam.scenery import Scenery
from games.scene import SceneBuilder, Stage
from input.pose import Pose, add, facing, lerp, sub
from input.skeleton import STANDING_EYE

_WIDEST_RIDE = 8.0  # m
_SPARKS = {"gem": gems.COLOUR, "pad": rgba("#ffc670"), "splash": rgba("#b8e2ff")}


def bake(rules: RoamRules, cache: Cache) -> SceneBuilder:
    level, library = rules.level, Library(rules.level.file.path)

    def bake_art() -> Arrays:
        with library:
            return bake_map(level.bsp, level.parts, library, UNIT)

    art = cache.fetch(f"map-{rules.map_hash}-{digest(library.stamp())}", bake_art)
    noises = cache.fetch("roam-sounds", sounds.compose)
    return partial(RoamScene, rules, art, Visibility(level.bsp), noises)


def _mark_rides(parent: Node, level: Level) -> None:
    """A shaft over each pad and a halo in each teleporter, which show with any textures."""
    shafts, halos = [], []
    for brush, effect in level.effects.items():
        x, y, z = lerp(brush.low, brush.high, 0.5)
        if max(sub(brush.high, brush.low)[:2]) > _WIDEST_RIDE:
            continue  # a net under the map, or a wind across it
        if isinstance(effect, Pad):
            shafts.append((x, y, brush.low[2]))
        else:
            halos.append((x, y, z))
    if shafts:
        sprites.beam(parent, shafts, 0.5, 2.6, faded(_SPARKS["pad"], 0.5))
    if halos:
        sprites.glow(parent, halos, 1.1, rgba("#b48cff", 0.5))


class RoamScene:
    def __init__(
        self, rules: RoamRules, art: Arrays, visibility: Visibility, noises: Arrays, stage: Stage
    ) -> None:
        self._rules = rules
        self._scenery = Scenery(stage.root, art, visibility, stage.high_quality)
        self._gems = gems.Gems(self._scenery.root, rules.level.gems) if rules.level.gems else None
        _mark_rides(stage.root, rules.level)
        self._sparks = sprites.burst(stage.root, 60, 3.5, 0.028, 0.9)
        self._hud = Hud(stage, rules, int(art["missing"]))
        self.sounds = stage.speaker.load(noises)
        self._chance = random.Random(rules.options.seed)
        self._t = 0.0
        self.sounds.loop("music")
        self.sounds.loop("air")

    @property
    def postcard(self) -> Pose:
        feet, yaw = self._rules.level.spawns[0]
        return Pose(add(feet, STANDING_EYE), facing(yaw))

    def update(self, dt: float, view: Pose, events: Sequence[Event]) -> None:
        self._t += dt
        for event in events:
            self._react(event)
        self._scenery.update(self._t, view)
        self._sparks.update(dt)
        self._hud.update(dt, view, events)

    def _react(self, event: Event) -> None:
        name, rate = event.kind, 1.0
        if name in _SPARKS:
            self._sparks.fire(event.position, _SPARKS[name])
        if name == "footstep":
            name, rate = self.sounds.next_take(name), self._chance.uniform(0.94, 1.06)
        elif name == "gem" and self._gems:
            self._gems.keep(self._rules.gems)
            name = "gem" if self._rules.gems else "all_gems"
        self.sounds.play(name, event.position, rate=rate)
