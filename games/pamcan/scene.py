"""Shows a game of paMCan: the hall, all that is in it, and its sounds."""

import math
from collections.abc import Sequence
from functools import partial

from assets import mesh, sprites
from assets.cache import Arrays, Cache
from assets.colour import Colour, faded
from games.events import Event, Outcome
from games.pamcan import cast, figures, murals, night, palette, sounds
from games.pamcan.board import centre_of
from games.pamcan.cast import BLINK_HZ, GHOST_HEIGHT, PILL_HEIGHT, Pills, Spectre
from games.pamcan.hall import LAMPS, Hall, bake_hall
from games.pamcan.hud import Hud
from games.pamcan.palette import Neon
from games.pamcan.rules import PamcanRules, Phase
from games.scene import SceneBuilder, Stage
from input.pose import FORWARD, Pose, add, clamp, facing, rotated

GLOBE_HEIGHT = 8.0  # m
_RUN_SECONDS = 1.2  # game seconds between pills, after which their tune starts again


def _bake_art() -> Arrays:
    pictures: Arrays = {"murals": murals.paint_walls(), "sky": night.paint_night()}
    return pictures | mesh.pack(figures.model_figures(), "figures")


def bake(rules: PamcanRules, cache: Cache) -> SceneBuilder:
    def bake_level() -> Arrays:
        return bake_hall(rules.board) | mesh.pack(
            {"gate": figures.model_gate(rules.board)}, "house"
        )

    art = cache.fetch("pamcan-art", _bake_art) | cache.fetch(f"pamcan-{rules.map_hash}", bake_level)
    return partial(PamcanScene, rules, art, cache.fetch("pamcan-sounds", sounds.compose))


def _toward(a: Colour, b: Colour, share: float) -> Colour:
    return (
        a[0] + (b[0] - a[0]) * share,
        a[1] + (b[1] - a[1]) * share,
        a[2] + (b[2] - a[2]) * share,
        1,
    )


class PamcanScene:
    def __init__(self, rules: PamcanRules, art: Arrays, noises: Arrays, stage: Stage) -> None:
        self._rules, board = rules, rules.board
        self._hall = hall = Hall(stage.root, board, art, stage.high_quality)
        meshes = mesh.unpack(art, "figures")
        self._pills = Pills(hall.root, rules)
        self._spectres = [Spectre(hall, meshes, rules, index) for index in range(len(rules.ghosts))]
        cast.figure(hall.root, mesh.unpack(art, "house")["gate"], reflected=False)
        above_house = add(centre_of(board.house[len(board.house) // 2]), (0, 0, GLOBE_HEIGHT))
        self._globe = cast.figure(hall.root, meshes["globe"], reflected=False)
        self._globe.set_pos(above_house)
        sprites.glow(stage.root, above_house, 3.0, faded(palette.GHOSTS[1], 0.5))

        self._stall = hall.root.attach_new_node("fruit")
        self._fruit = cast.figure(self._stall, meshes[f"fruit {rules.options.level - 1}"])
        cast.pool(self._stall, meshes["pool"]).set_color_scale(palette.FRUIT)
        sprites.beam(self._stall, (0, 0, 1.7), 0.4, 22.0, faded(palette.FRUIT, 0.8))
        self._ripeness = 1e-6

        self._crumbs = sprites.burst(stage.root, 14, 1.6, 0.016, 0.45)
        self._sparks = sprites.burst(stage.root, 110, 4.5, 0.03, 1.2)
        self._fireworks = sprites.burst(stage.root, 320, 8.0, 0.045, 3.2, gravity=0.5)
        box = board.period / 4  # so that the dust is the same at both ends of the tunnel
        self._dust = sprites.motes(stage.root, 80, box, (0.3, 3.4), 0.014, faded(palette.PALE, 0.8))

        self._hud = Hud(stage, rules)
        self.sounds = stage.speaker.load(noises)
        self._neon = self._own_neon = palette.LEVELS[rules.options.level - 1]
        self._t = self._gleam = self._last_pill = 0.0
        self._run = 0  # pills eaten one after another
        self._blink = -1
        self.sounds.loop("hum")
        self.sounds.play("ready")

    @property
    def postcard(self) -> Pose:
        door = centre_of(self._rules.board.door)
        eye = add(door, (-0.75, -5.1, 1.5))
        return Pose(eye, facing(-0.13, 0.07))

    def update(self, dt: float, view: Pose, events: Sequence[Event]) -> None:
        self._t += dt
        rules, t, eye = self._rules, self._t, view.position
        for event in events:
            self._react(event, view)
        self._hall.look_from(eye)
        self._set_mood(dt)
        self._gleam *= math.exp(-6 * dt)
        lantern = add(rules.avatar.feet, (0, 0, 1.2))
        self._hall.light(LAMPS - 1, lantern, 5.0, faded(palette.PILL, 0.12 + 0.3 * self._gleam))
        for spectre in self._spectres:
            spectre.update(dt, t, eye, self.sounds)
        self._globe.set_h(t * 20)
        self._show_fruit(dt)
        for particles in (self._crumbs, self._sparks, self._fireworks, self._dust):
            particles.update(dt)
        self._hud.update(dt, view, events, [spectre.heard_at for spectre in self._spectres])

    def _show_fruit(self, dt: float) -> None:
        """It swells and shrinks. A speck in the first frame has its shaders compiled early."""
        fruit, t = self._rules.fruit, self._t
        (self._stall.show if fruit or self._ripeness else self._stall.hide)()
        self._ripeness = clamp(self._ripeness + dt * (2 if fruit else -8), 0, 1)
        self._stall.set_scale(max(1e-3, 1 - (1 - self._ripeness) ** 2))
        if fruit:
            self._stall.set_pos(centre_of(fruit))
            self._fruit.set_pos_hpr((0, 0, PILL_HEIGHT + 0.07 * math.sin(t * 2)), (t * 80, 0, 14))

    def _set_mood(self, dt: float) -> None:
        """The neon and the music follow who is hunting whom."""
        rules, neon = self._rules, self._own_neon
        music = "music chase" if rules.chasing else "music scatter"
        if rules.outcome is Outcome.WON:
            neon, music = palette.LEVELS[int(self._t * 1.5) % len(palette.LEVELS)], ""
        elif rules.phase is Phase.CAUGHT:
            neon, music = palette.ALARM, ""
        elif rules.phase is Phase.READY:
            music = ""
        elif rules.fright_left:
            neon, music = neon if rules.fright_ending else palette.POWERED, "music power"
            if rules.fright_ending and (blink := int(self._t * BLINK_HZ)) != self._blink:
                self._blink = blink
                self.sounds.play("warning")
        rate = 1.2 if rules.fright_ending else 6.0
        share = min(1.0, dt * rate)
        self._neon = Neon(*(_toward(a, b, share) for a, b in zip(self._neon, neon, strict=True)))
        self._hall.paint(self._neon, self._t)
        self.sounds.switch_music(music)

    def _react(self, event: Event, view: Pose) -> None:
        rules, name, rate = self._rules, event.kind, 1.0
        ahead = add(view.position, rotated(FORWARD, view.orientation), 1.6)
        if name in ("pill", "power"):
            self._pills.eat(event.index, self._t)
            self._gleam = 1.0
        if name == "pill":
            running = (self._t - self._last_pill) * rules.tempo < _RUN_SECONDS
            self._run, self._last_pill = (self._run + 1) * running, self._t
            name = f"pill {self._run % len(sounds.PILL_NOTES)}"
            self._crumbs.fire(add(event.position, (0, 0, PILL_HEIGHT + 0.15)), palette.PILL)
        elif name in ("power", "fruit"):
            self._sparks.fire(ahead, palette.PILL if name == "power" else palette.FRUIT)
        elif name in ("gulp", "caught"):
            self._sparks.fire(ahead, palette.GHOSTS[event.index])
            rate = 2 ** ((rules.chain - 1) / 6) if name == "gulp" else 1.0
        elif name == "spoilt":
            self._sparks.fire(add(event.position, (0, 0, PILL_HEIGHT)), palette.FRUIT)
        elif name == "won":
            self._fireworks.fire(add(ahead, (0, 0, 1.0)), palette.PILL)
        elif name == "warning":  # `_set_mood` keeps time for it.
            return
        at = add(event.position, (0, 0, GHOST_HEIGHT))
        self.sounds.play(name, at, rate=rate)
