"""Shows Parkour: the baked town on its stage, the cast, and their sounds."""

import math
from collections.abc import Sequence
from functools import partial

from assets import mesh, sprites
from assets.cache import Arrays, Cache
from assets.canvas import GOLD
from assets.colour import rgba
from games.events import Event
from games.parkour import materials, sounds, town
from games.parkour.cast import Coins, Ghost, Player
from games.parkour.chase import Chase
from games.parkour.hud import Hud
from games.parkour.obstacles import HALF_CANAL
from games.parkour.rules import WARNING_SECONDS, ParkourRules
from games.parkour.scenery import Scenery
from games.scene import SceneBuilder, Stage
from input.pose import Pose, Vec3, add, bearing, clamp, facing, sub

COIN_RUN_SECONDS = 1.3  # within which each coin rings higher than the last
_RUN = (0, 2, 4, 5, 7, 9, 11, 12)  # semitones
_CONFETTI = tuple(map(rgba, ("#b01f45", "#b07a08", "#0a7f80")))
_DUST, _SPRAY = rgba("#574d48", 0.9), rgba("#3f7fa8")


def bake(rules: ParkourRules, cache: Cache) -> SceneBuilder:
    art = cache.fetch("parkour-art", materials.paint)
    built = cache.fetch(rules.course_name, partial(town.bake_town, rules.course))
    noises = cache.fetch("parkour-sounds", sounds.compose)
    return partial(ParkourScene, rules, art | built, noises)


class ParkourScene:
    def __init__(self, rules: ParkourRules, art: Arrays, noises: Arrays, stage: Stage) -> None:
        self._rules = rules
        root, course = stage.root, rules.course
        self._scenery = Scenery(stage, course, art, rules.difficulty.arrows)
        self._coins = Coins(root, rules, mesh.unpack(art, "moving")["coin"], stage.high_quality)
        self._player, self._ghost = Player(root, rules), Ghost(root, rules, stage.best_lap)
        self._chase = Chase(course)
        self._framed: Vec3 | None = None  # the feet, if this frame shows them from behind
        self._sparks = sprites.burst(root, 26, 3.5, 0.06, 0.55)
        self._dust = [sprites.burst(root, 7 + each, 1.3, 0.2, 0.5, -1.0) for each in range(2)]
        self._spray = sprites.burst(root, 60, 6.0, 0.12, 0.9, 6.0)
        self._confetti = [
            sprites.burst(root, 60 + each, 11.0, 0.085, 2.4, 1.4) for each in range(3)
        ]
        self._hud = Hud(stage, rules, self._ghost)

        self.sounds = stage.speaker.load(noises)
        self.sounds.loop("music")
        self.sounds.loop("murmur")
        self._canals = [block.at(0, 0) for block in course.blocks if block.kind in HALF_CANAL]
        self._canal: Vec3 | None = None
        self._t, self._run, self._coin_at = 0.0, 0, -math.inf
        self._scale, self._growth, self._resized_at = rules.avatar.mover.scale, 0, 0.0

    @property
    def postcard(self) -> Pose:
        feet = self._rules.avatar.feet
        eye = add(feet, (-3.7, -1.8, 1.0))
        return Pose(eye, facing(bearing(sub(feet, eye))[0] + 0.1, 0.13))

    def camera(self, dt: float, eye: Pose) -> Pose:
        rules, avatar = self._rules, self._rules.avatar
        if rules.strung or not rules.outside:
            return eye
        self._framed = add(avatar.feet, sub(eye.position, avatar.eye.position))
        return self._chase.view(dt, eye, self._framed, avatar.mover.scale)

    def update(self, dt: float, view: Pose, events: Sequence[Event]) -> None:
        rules = self._rules
        self._t += dt
        dusk = clamp(1 - rules.seconds_left / WARNING_SECONDS, 0.0, 1.0)
        self._scenery.update(self._t, dusk, view.position)
        self._player.update(dt, self._framed or rules.avatar.feet, self._framed is not None)
        self._framed = None
        self._ghost.update(dt)
        self._coins.update(dt, any(event.kind in ("coin", "banner") for event in events))
        self._hud.update(dt, events)
        for event in events:
            self._react(event)
        self._listen()
        for particles in (self._sparks, self._spray, *self._dust, *self._confetti):
            particles.update(dt)

    def _listen(self) -> None:
        """For what makes no event: a change of size, and the nearest water."""
        feet, scale = self._rules.avatar.feet, self._rules.avatar.mover.scale
        growth = (scale > self._scale) - (scale < self._scale)
        if growth and growth != self._growth:
            self.sounds.play("grow" if growth > 0 else "shrink")
            self._sparks.fire(add(feet, (0, 0, scale)), _CONFETTI[2])
        if growth or self._t - self._resized_at > 0.15:
            self._growth, self._resized_at = growth, self._t
        self._scale = scale
        canal = min(self._canals, key=lambda at: math.dist(at, feet))
        if canal != self._canal:
            self._canal = canal
            self.sounds.loop("water", canal)

    def _react(self, event: Event) -> None:
        name, at, rate = event.kind, event.position, 1.0
        if name in ("footstep", "land", "jump"):
            self._dust.reverse()
            self._dust[0].fire(add(at, (0, 0, 0.12)), _DUST)
            rate = self._rules.avatar.mover.scale**-0.5
            name = self.sounds.next_take(name) if name == "footstep" else name
        elif name == "coin":
            self._run = self._run + 1 if self._t - self._coin_at < COIN_RUN_SECONDS else 0
            self._coin_at, rate = self._t, 2 ** (_RUN[min(self._run, len(_RUN) - 1)] / 12)
            self._sparks.fire(at, GOLD)
        elif name == "splash":
            self._spray.fire(at, _SPRAY)
        elif name in ("banner", "lesson", "won"):
            for confetti, colour in zip(self._confetti, _CONFETTI, strict=True):
                confetti.fire(add(at, (0, 0, 3.5)), colour)
        self.sounds.play(name, rate=rate)
