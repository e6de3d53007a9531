"""Shows the cafeteria, what the mode puts in it, and their sounds."""

import random
from collections.abc import Sequence
from functools import partial

import numpy as np

from assets import mesh, nodes, sky
from assets.cache import Arrays, Cache
from assets.colour import rgb
from assets.indoors import Indoors
from assets.lightmap import lit_meshes
from games.events import Event
from games.mcquake import cafeteria, cast, materials, plan, props, signs, sounds
from games.mcquake.fight import NAPKINS, FoodFight
from games.mcquake.hud import CourseHud, FightHud, RangeHud
from games.mcquake.postcard import POSTCARD
from games.mcquake.rules import CafeteriaRules
from games.mcquake.shows import CourseShow, FightShow, RangeShow, Show
from games.mcquake.targets import Range
from games.scene import SceneBuilder, Stage
from input.pose import Pose, clamp

HAZE, HAZE_DENSITY = "#e6eef2", 0.0022
DETAIL_RANGE = 19.0  # m, at low quality
_BY_WEAPON = ("fire", "splat", "burst")


def bake(rules: CafeteriaRules, cache: Cache) -> SceneBuilder:
    art = cache.fetch("mcquake-art", lambda: materials.paint() | props.bake_props())
    level = cache.fetch("mcquake-cafeteria", cafeteria.bake_cafeteria)
    return partial(
        CafeteriaScene, rules, art | level, cache.fetch("mcquake-sounds", sounds.compose)
    )


class CafeteriaScene:
    postcard = POSTCARD

    def __init__(self, rules: CafeteriaRules, art: Arrays, noises: Arrays, stage: Stage) -> None:
        self._rules = rules
        surfaces = np.concatenate([art["surfaces"], signs.lettered(stage.messages)])
        indoors = Indoors(stage.root, surfaces, art, stage.high_quality)
        indoors.set_air(rgb(HAZE).tolist(), HAZE_DENSITY)
        indoors.glass.set_alpha_scale(0.16)
        _, below_horizon = sky.hang(stage.root, art["sky"])
        below_horizon.hide(nodes.EYES)
        for name, part in lit_meshes(art).items():
            kind = name.split()[0]
            node = nodes.attach(indoors.glass if kind == "glass" else indoors.solid, part)
            if kind == "shell":
                node.set_bin("cut-out", 0)  # which follows all else that is opaque
            elif kind == "detail" and not stage.high_quality:
                nodes.only_within(node, DETAIL_RANGE)

        models = mesh.unpack(art, "props")
        nodes.attach(indoors.moving, models["roof"]).set_bin("cut-out", 0)
        cast.add_cooks(indoors, models["cook"])
        self.sounds = stage.speaker.load(noises)
        self._parts: tuple[Show, Show]
        if isinstance(rules, FoodFight):
            show = FightShow(rules, indoors, models, self.sounds, stage)
            self._parts = (show, FightHud(stage, rules))
        elif isinstance(rules, Range):
            self._parts = (RangeShow(rules, indoors, models, stage), RangeHud(stage, rules))
        else:
            self._parts = (CourseShow(rules, indoors, models), CourseHud(stage, rules))
        self._chance = random.Random(rules.options.seed)
        self._inside = -1.0
        self.sounds.loop("music")

    def update(self, dt: float, view: Pose, events: Sequence[Event]) -> None:
        for part in self._parts:
            part.update(dt, view, events)
        for event in events:
            self._sound(event)
        inside = round(clamp(0.5 + view.position[1] / 8, 0.0, 1.0), 1)
        if inside != self._inside:
            self._inside = inside
            self.sounds.loop("kitchen", volume=inside)
            self.sounds.loop("garden", volume=1 - 0.85 * inside)

    def _sound(self, event: Event) -> None:
        name, at, rules = event.kind, event.position, self._rules
        rate = self._chance.uniform(0.92, 1.08)
        if name == "footstep":
            name = "grass" if at[1] < plan.TERRACE_EDGE else "boards" if at[2] > 0.1 else "tiles"
        elif name in _BY_WEAPON:
            name = f"{'fire' if name == 'fire' else 'splat'}{event.index}"
        elif name == "pick_up" and isinstance(rules, FoodFight):
            name = "wipe" if rules.pick_ups[event.index].kind == NAPKINS else name
        elif name == "struck":
            rate = (1.5, 1.26, 1.0)[event.index]
        elif name in ("won", "lost", "sitting", "round", "split", "go", "hurry", "waypoint"):
            rate = 1.0
        self.sounds.play(name, at, rate=rate)
