"""Shows Parkour: the baked town on its stage, the cast, and their sounds."""

import math
from collections.abc import Sequence
from functools import partial

from panda3d.core import TransparencyAttrib

from assets import mesh, nodes, sprites
from assets.cache import Arrays, Cache
from assets.canvas import GOLD, PAPER, Label
from assets.colour import rgba
from assets.nodes import Node
from assets.outdoors import Daylight, Outdoors
from games.events import Event
from games.parkour import buildings, materials, sounds, street, theatre, town
from games.parkour.cast import Coins, Ghost, Player
from games.parkour.chase import Chase
from games.parkour.course import Block
from games.parkour.hud import Hud
from games.parkour.obstacles import HALF_CANAL, HALF_SHORTCUT
from games.parkour.rules import WARNING_SECONDS, ParkourRules
from games.scene import SceneBuilder, Stage
from input.pose import Pose, Vec3, add, bearing, facing, sub

MATINEE = Daylight(
    sun=(1.0, 0.86, 0.46),
    sky=(0.5, 0.52, 0.78),
    ground=(1.2, 1.04, 1.0),
    haze=(0.98, 0.86, 0.9),
    density=0.0011,
)
LIGHTS_DOWN = Daylight(
    sun=(0.7, 0.36, 0.2),
    sky=(0.34, 0.32, 0.6),
    ground=(0.42, 0.3, 0.42),
    haze=(0.5, 0.36, 0.56),
    density=0.002,
    dome=(0.66, 0.55, 0.75),
)
RANGES = {"trim": 48.0, "arrows": 40.0}  # m, at low quality
SIGN_RANGE = 70.0  # m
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
        self._rules, self._stage = rules, stage
        root, course = stage.root, rules.course
        self._outdoors = Outdoors(
            root,
            art["surfaces"],
            art["plan"],
            town.plan_bounds(course),
            materials.SUN,
            art["sky"],
            stage.high_quality,
        )
        self._hang_town(art)
        moving = mesh.unpack(art, "moving")
        self._turning = self._hang_wheels(moving)
        self._letter_signs()
        sprites.glow(root, theatre.footlight_spots(town.mat_of(course)), 1.7, rgba("#ffd68a", 0.7))
        self._coins = Coins(root, rules, moving["coin"], stage.high_quality)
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
        self._t, self._steps, self._run, self._coin_at = 0.0, 0, 0, -math.inf
        self._scale, self._growth, self._resized_at = rules.avatar.mover.scale, 0, 0.0

    @property
    def postcard(self) -> Pose:
        feet = self._rules.avatar.feet
        eye = add(feet, (-2.9, -1.7, 1.15))
        return Pose(eye, facing(bearing(sub(feet, eye))[0] - 0.12, 0.17))

    def camera(self, dt: float, eye: Pose) -> Pose:
        rules, avatar = self._rules, self._rules.avatar
        if rules.strung or not rules.outside:
            return eye
        self._framed = add(avatar.feet, sub(eye.position, avatar.eye.position))
        return self._chase.view(dt, eye, self._framed, avatar.mover.scale)

    def update(self, dt: float, view: Pose, events: Sequence[Event]) -> None:
        rules = self._rules
        self._t += dt
        dusk = min(max(1 - rules.seconds_left / WARNING_SECONDS, 0.0), 1.0)
        self._outdoors.update(self._t, MATINEE, LIGHTS_DOWN, dusk)
        for node, rate in self._turning:
            node.set_r(self._t * rate)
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

    def _hang_town(self, art: Arrays) -> None:
        for name, model in mesh.unpack(art, "town").items():
            kind = name.split()[0]
            if kind == "arrows" and not self._rules.difficulty.arrows:
                continue
            lit = self._outdoors.solid if kind in ("ground", "arrows") else self._outdoors.tall
            node = nodes.attach(lit, model)
            node.set_bin("opaque" if kind == "theatre" else "near-first", 0)
            if kind in RANGES and not self._stage.high_quality:
                nodes.only_within(node, RANGES[kind])

    def _hang_wheels(self, models: dict[str, mesh.Mesh]) -> list[tuple[Node, float]]:
        """Each with its degrees a second."""
        lots, wheels = town.Lots(self._rules.course), []
        for square, name in lots.landmarks.items():
            if name in buildings.HUBS:
                hub = self._frame(self._outdoors.tall, lots.lots[square], buildings.HUBS[name])
                wheels.append(
                    (nodes.attach(hub, models[name]), 30.0 if name == "windmill" else 9.0)
                )
        return wheels

    def _letter_signs(self) -> None:
        course, heights = self._rules.course, street.SIGN_HEIGHTS
        for number, name in zip(
            course.banners, ("start", "second", "third", "finish"), strict=True
        ):
            for yaw in (0, 180):
                self._letter(name, course.blocks[number], 0.0, street.BANNER_HEIGHT, 1.1, yaw)
        for block in course.blocks:
            if block.kind == "a":
                self._letter("low", block, 0.0, heights["a"], 0.52)
        for block, _, _ in course.shortcuts:
            name = "small" if block.kind == "m" else "large"
            self._letter(name, block, -HALF_SHORTCUT - 0.02, heights[block.kind], 0.52)

    def _letter(
        self, name: str, block: Block, ahead: float, up: float, size: float, yaw: float = 0.0
    ) -> None:
        frame = self._frame(self._stage.root, block, (0.0, ahead, up))
        frame.set_h(frame.get_h() + yaw)
        frame.set_transparency(TransparencyAttrib.M_alpha, 1)
        frame.set_depth_write(False)
        text = self._stage.messages(f"parkour.signs.{name}")
        Label(frame, text, (0, 0), size, PAPER, "centre", bold=True, width=size * 5.6).node.set_y(
            -0.12
        )
        nodes.only_within(frame, SIGN_RANGE)

    @staticmethod
    def _frame(parent: Node, block: Block, at: Vec3) -> Node:
        node = parent.attach_new_node("frame")
        node.set_pos_hpr(block.at(*at), (math.degrees(block.yaw), 0, 0))
        return node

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
            self._steps += 1
            self._dust[self._steps % len(self._dust)].fire(add(at, (0, 0, 0.12)), _DUST)
            rate = self._rules.avatar.mover.scale**-0.5
            name += str(self._steps % sounds.FOOTSTEPS) if name == "footstep" else ""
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
