"""Hangs the baked town in the scene, with its signs and wheels, as cheaply as the quality asks."""

import math

from panda3d.core import TransparencyAttrib

from assets import mesh, nodes, sprites
from assets.cache import Arrays
from assets.canvas import PAPER, Label
from assets.colour import rgba
from assets.mesh import LAYER, Mesh
from assets.nodes import EYES, Node
from assets.outdoors import Daylight, Outdoors
from games.parkour import buildings, materials, street, theatre, town
from games.parkour.course import Block, Course
from games.scene import Stage
from input.pose import Vec3

MATINEE = Daylight(
    sun=(1.0, 0.86, 0.46),
    sky=(0.5, 0.52, 0.78),
    ground=(1.2, 1.04, 1.0),
    haze=(0.98, 0.86, 0.9),
    density=0.0011,
)
LIGHTS_DOWN = Daylight(
    sun=(0.7, 0.36, 0.2),
    sky=(0.3, 0.28, 0.55),
    ground=(0.42, 0.3, 0.42),
    haze=(0.5, 0.36, 0.56),
    density=0.002,
    dome=(0.66, 0.55, 0.75),
)
DETAIL_RANGE, SIGN_RANGE = 35.0, 60.0  # m
UPSTAGE = 12.0  # m, from beyond which the town hides the stalls
_BANNERS = ("start", "second", "third", "finish")
_SIGNS = {"a": "low", "m": "small", "h": "large"}
# Bins, so that what hides the most is drawn first.
_ORDER = {"near": "near-first", "arrows": "near-first", "ground": "opaque", "theatre": "cut-out"}
_TURNING = {"windmill": 30.0, "wheel": 9.0}  # degrees a second


class Scenery:
    def __init__(self, stage: Stage, course: Course, art: Arrays, arrows: bool) -> None:
        self._stage = stage
        self._outdoors = Outdoors(
            stage.root,
            art["surfaces"],
            art["plan"],
            town.plan_bounds(course),
            materials.SUN,
            art["sky"],
            stage.high_quality,
        )
        models = mesh.unpack(art, "town")
        for name in models:
            if not name.startswith(("far", *(() if arrows else ("arrows",)))):
                self._hang(name, models)
        lots, moving = town.Lots(course), mesh.unpack(art, "moving")
        self._wheels: list[tuple[Node, float]] = []
        for square, name in lots.landmarks.items():
            if name in buildings.HUBS:
                hub = _frame(self._outdoors.tall, lots.lots[square], buildings.HUBS[name])
                self._wheels.append((self._painted(hub, moving[name]), _TURNING[name]))
        self._letter_signs(course)
        footlights = theatre.footlight_spots(town.mat_of(course))
        sprites.glow(stage.root, footlights, 1.5, rgba("#ffd68a", 0.7))

    def update(self, seconds: float, dusk: float, eye: Vec3) -> None:
        self._outdoors.update(seconds, MATINEE, LIGHTS_DOWN, dusk)
        for node, rate in self._wheels:
            node.set_r(seconds * rate)
        stalls = self._outdoors.below_horizon
        (stalls.show if self._stage.high_quality or eye[1] < UPSTAGE else stalls.hide)(EYES)

    def _hang(self, name: str, models: dict[str, Mesh]) -> None:
        """At low quality, each camera sees a simpler town beyond a distance."""
        kind, outdoors = name.split()[0], self._outdoors
        if kind in ("ground", "arrows"):
            node = nodes.attach(outdoors.solid, models[name])
        else:
            node = self._painted(outdoors.tall, models[name])
        node.name = name
        node.set_bin(_ORDER[kind], 0)
        if kind in ("near", "arrows") and not self._stage.high_quality:
            nodes.only_within(node, DETAIL_RANGE)
        if kind == "near" and not self._stage.high_quality:
            switch: Node = node.get_parent()
            switch.node().add_switch(1e4, DETAIL_RANGE)
            far = models[name.replace("near", "far")]
            nodes.attach(switch, far).set_bin("near-first", 0)

    def _painted(self, parent: Node, model: Mesh) -> Node:
        """At low quality, what is only painted goes without its brush marks."""
        if self._stage.high_quality:
            return nodes.attach(parent, model)
        node = parent.attach_new_node("painted")
        plain = model.vertices[model.triangles[:, 0], LAYER] == materials.PAINT.layer
        if not plain.all():
            nodes.attach(node, model.part(~plain))
        if plain.any():
            shader = nodes.shader("outdoor", "BY_VERTEX", "PLAIN")
            nodes.attach(node, model.part(plain)).set_shader(shader)
        return node

    def _letter_signs(self, course: Course) -> None:
        for number, name in zip(course.banners, _BANNERS, strict=True):
            for yaw in (0, 180):
                self._letter(name, course.blocks[number], (0, 0, street.BANNER_HEIGHT), 1.1, yaw)
        bars = (block for block in course.blocks if block.kind == "a")
        for block in (*bars, *(each.block for each in course.shortcuts)):
            self._letter(_SIGNS[block.kind], block, street.SIGNS[block.kind], 0.52)

    def _letter(self, name: str, block: Block, at: Vec3, size: float, yaw: float = 0.0) -> None:
        frame = _frame(self._stage.root, block, at)
        frame.set_h(frame.get_h() + yaw)
        frame.set_transparency(TransparencyAttrib.M_alpha, 1)
        frame.set_depth_write(False)
        text = self._stage.messages(f"parkour.signs.{name}")
        label = Label(frame, text, (0, 0), size, PAPER, "centre", bold=True, width=size * 5)
        label.node.set_y(-0.12)
        nodes.only_within(frame, SIGN_RANGE)


def _frame(parent: Node, block: Block, at: Vec3) -> Node:
    node = parent.attach_new_node("frame")
    node.set_pos_hpr(block.at(*at), (math.degrees(block.yaw), 0, 0))
    return node
