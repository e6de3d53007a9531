"""Shows a maze: the baked garden, what moves in it, and its sounds."""

import math
import random
from collections.abc import Sequence
from functools import partial

from assets import mesh, nodes, sprites
from assets.cache import Arrays, Cache
from assets.colour import Colour, faded, rgba
from assets.nodes import Node
from assets.outdoors import Daylight, Outdoors
from games.events import Event
from games.maze import garden, grounds, landmarks, masonry, materials, sounds
from games.maze.hud import Hud
from games.maze.masonry import KEY_COLOURS
from games.maze.plots import Plots
from games.maze.rules import MazeRules
from games.scene import SceneBuilder, Stage
from input.pose import Pose, Vec3, add, bearing, dot, facing, sub, turned

AFTERNOON = Daylight(
    sun=(3.2, 1.95, 0.85),
    sky=(0.56, 0.62, 0.8),
    ground=(0.52, 0.44, 0.3),
    haze=(0.94, 0.81, 0.65),
    density=0.006,
)
DUSK = Daylight(
    sun=(0.8, 0.26, 0.12),
    sky=(0.24, 0.26, 0.5),
    ground=(0.18, 0.15, 0.2),
    haze=(0.5, 0.38, 0.45),
    density=0.011,
    dome=(0.58, 0.47, 0.66),
)
DUSK_SECONDS = 60.0
GATE_SECONDS, GATE_SWING = 0.9, 84.0  # s, degrees
_WARM: Colour = rgba("#ffc670")


def bake(rules: MazeRules, cache: Cache) -> SceneBuilder:
    shared = cache.fetch("maze-art", lambda: materials.paint() | garden.bake_props())
    level = cache.fetch(f"maze-{rules.map_hash}", partial(garden.bake_garden, rules.layout))
    return partial(MazeScene, rules, shared | level, cache.fetch("maze-sounds", sounds.compose))


class MazeScene:
    def __init__(self, rules: MazeRules, art: Arrays, noises: Arrays, stage: Stage) -> None:
        self._rules, self._root = rules, stage.root
        self._meshes = mesh.unpack(art, "props")
        self._outdoors = Outdoors(
            stage.root,
            art["surfaces"],
            art["plan"],
            garden.plan_bounds(rules.layout),
            materials.SUN,
            art["sky"],
            stage.high_quality,
        )
        self._plots = Plots(
            rules.layout, mesh.unpack(art, "garden"), self._outdoors, stage.high_quality
        )
        self._spinning: list[tuple[Node, Vec3]] = []  # each with its degrees a second
        self._bobbing: list[Node] = []
        self._add_sights()
        self._keys = [self._add_key(index, spot) for index, spot in enumerate(rules.key_spots)]
        self._apples = [self._add_apple(grounds.centre_of(cell)) for cell in rules.layout.apples]
        self._gates = [self._add_gate(index) for index in range(len(rules.gate_spots))]
        self._swinging: dict[int, tuple[float, float]] = {}  # gate to its start time and its way
        self._sparks = sprites.burst(stage.root, 70, 3.5, 0.028, 1.1)
        self._fireworks = sprites.burst(stage.root, 320, 9.0, 0.05, 3.2, gravity=0.5)
        self._pollen = sprites.motes(stage.root, 110, 14.0, (0.3, 3.2), 0.018, faded(_WARM, 0.9))
        del self._meshes

        self._hud = Hud(stage, rules)
        self.sounds = stage.speaker.load(noises)
        self._chance = random.Random(rules.options.seed)
        self._t, self._next_bird = 0.0, 1.5
        self.sounds.loop("music")
        self.sounds.loop("breeze")
        self._shimmer()

    @property
    def postcard(self) -> Pose:
        eye = add(self._rules.goal, (-15.0, -25.0, 12.5))
        return Pose(eye, facing(bearing(sub(self._rules.goal, eye))[0] - 0.2, -0.17))

    def update(self, dt: float, view: Pose, events: Sequence[Event]) -> None:
        self._t += dt
        for event in events:
            self._react(event, view)
        rules, t = self._rules, self._t
        dusk = max(0.0, 1 - (rules.sunset - rules.seconds) / DUSK_SECONDS)
        self._outdoors.update(t, AFTERNOON, DUSK, dusk)
        for node, (heading, pitch, roll) in self._spinning:
            node.set_hpr(heading * t, pitch * t, roll * t)
        for node in self._bobbing:
            node.set_z(1.15 + 0.07 * math.sin(t * 2))
        self._plots.update(view.position)
        self._swing_gates()
        for particles in (self._sparks, self._fireworks, self._pollen):
            particles.update(dt)
        if t > self._next_bird:
            self._next_bird = t + self._chance.uniform(2.5, 7.0)
            perch = add(view.position, turned((0, 7, 3), self._chance.uniform(0, math.tau)))
            self.sounds.play(f"bird{self._chance.randrange(sounds.BIRDS)}", perch, 1 - dusk)
        self._hud.update(dt, view, events)

    def _add_sights(self) -> None:
        rules, root = self._rules, self._root
        beacon = add(rules.goal, (0, 0, landmarks.BEACON_HEIGHT))
        sprites.glow(root, beacon, 4.5, faded(_WARM, 0.75))
        sprites.glow(root, add(rules.goal, (0, 0, 3.6)), 1.1, faded(_WARM, 0.7))
        sprites.beam(root, add(beacon, (0, 0, 5)), 0.7, 45.0, rgba("#ffe2a0", 0.7))
        moving = {
            "windmill": (landmarks.SAIL_HUB, (0.0, 0.0, 24.0)),
            "armillary": ((0.0, 0.0, landmarks.GLOBE_HEIGHT), (18.0, 0.0, 0.0)),
        }
        for name, corner in rules.layout.landmarks:
            if name in moving:
                node = nodes.attach(self._outdoors.solid, self._meshes[name])
                node.set_pos(add(grounds.corner_of(corner), moving[name][0]))
                self._spinning.append((node, moving[name][1]))
        self._apple = self._outdoors.solid.attach_new_node("apple")
        self._apple.detach_node()
        nodes.attach(self._apple, self._meshes["apple"])
        self._hover(self._apple, 0.4, faded(_WARM, 0.4))

    def _hover(self, node: Node, radius: float, colour: Colour) -> None:
        sprites.glow(node, (0, 0, 0), radius, colour)
        self._spinning.append((node, (70.0, 0.0, 0.0)))
        self._bobbing.append(node)

    def _holder(self, spot: Vec3, shadow: float) -> Node:
        holder = self._outdoors.solid.attach_new_node("pick-up")
        holder.set_pos(spot)
        sprites.contact_shadow(holder, (0, 0, 0.02), shadow)
        return holder

    def _add_key(self, index: int, spot: Vec3) -> Node:
        holder, colour = self._holder(spot, 0.55), KEY_COLOURS[index]
        self._hover(nodes.attach(holder, self._meshes[f"key{index}"]), 0.85, faded(colour, 0.45))
        if self._rules.difficulty.key_beams:
            sprites.beam(holder, (0, 0, 1.7), 0.42, 24.0, faded(colour, 0.95))
        return holder

    def _add_apple(self, spot: Vec3) -> Node:
        holder = self._holder(spot, 0.35)
        self._apple.instance_to(holder)
        self._plots.add(grounds.cell_at(spot), holder)
        return holder

    def _add_gate(self, index: int) -> list[Node]:
        frame = self._outdoors.solid.attach_new_node("gate")
        frame.set_pos(self._rules.gate_spots[index])
        frame.set_h(math.degrees(garden.gate_yaw(self._rules.layout.gates[index])))
        sprites.glow(frame, masonry.lantern_spots(), 0.5, faded(_WARM, 0.6))
        self._plots.add(grounds.cell_at(self._rules.gate_spots[index]), frame)
        leaves = [nodes.attach(frame, self._meshes[f"gate{index}"]) for _ in range(2)]
        for leaf, side in zip(leaves, (-1, 1), strict=True):
            leaf.set_pos_hpr((side * masonry.LEAF_WIDTH, 0, 0), (90 + 90 * side, 0, 0))
        return leaves

    def _swing_gates(self) -> None:
        for index, (start, way) in list(self._swinging.items()):
            share = min(1.0, (self._t - start) / GATE_SECONDS)
            angle = way * GATE_SWING * (1 - (1 - share) ** 3)
            self._gates[index][0].set_h(angle)
            self._gates[index][1].set_h(180 - angle)
            if share == 1.0:
                del self._swinging[index]

    def _shimmer(self) -> None:
        """The next key can be found by ear."""
        if all(self._rules.has_key):
            self.sounds.stop("shimmer")
        else:
            self.sounds.loop("shimmer", add(self._rules.objective, (0, 0, 1.2)))

    def _react(self, event: Event, view: Pose) -> None:
        name, at, rate = event.kind, add(event.position, (0, 0, 1.15)), 1.0
        if name == "footstep":
            name, rate = self.sounds.next_take(name), self._chance.uniform(0.94, 1.06)
        elif name == "key":
            self._keys[event.index].hide()
            self._sparks.fire(at, KEY_COLOURS[event.index])
            self._shimmer()
        elif name == "apple":
            self._apples[event.index].hide()
            self._sparks.fire(at, _WARM)
        elif name == "gate":
            across = turned((0, 1, 0), garden.gate_yaw(self._rules.layout.gates[event.index]))
            away = math.copysign(1, dot(across, sub(event.position, view.position)))
            self._swinging[event.index] = (self._t, away)
            self._sparks.fire(at, KEY_COLOURS[event.index])
        elif name == "won":
            self._fireworks.fire(add(at, (0, 0, 1.2)), _WARM)
        self.sounds.play(name, at, rate=rate)
