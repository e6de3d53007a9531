"""Draws the rooms and swings their doors. The player's eyes get only the rooms open to them."""

import math

from assets import nodes, sprites
from assets.cache import Arrays
from assets.indoors import Indoors
from assets.lightmap import lit_meshes
from assets.mesh import Mesh
from assets.nodes import EYES, Node
from games.haunted_house import plan
from games.haunted_house.furnishing import WARDROBES
from games.haunted_house.plan import DOOR_WIDTH, DOORS, FRONT_DOOR, ROOMS, Door
from games.haunted_house.rules import HauntedRules
from input.pose import Pose, Vec3, dot, sub, turned

_OPEN_SECONDS, _SHUT_SECONDS, _SWING = 0.45, 0.55, 92.0  # s, s, degrees


class Leaves:
    """A pair of doors."""

    def __init__(self, parent: Node, leaf: Mesh, at: Vec3, yaw: float, width: float) -> None:
        self.node = parent.attach_new_node("doors")
        self.node.set_pos_hpr(at, (math.degrees(yaw), 0, 0))
        self._leaves = [nodes.attach(self.node, leaf) for _ in range(2)]
        for each, side in zip(self._leaves, (-1, 1), strict=True):
            each.set_pos_hpr((side * width / 2, 0, 0), (90 + 90 * side, 0, 0))
        self.share = 0.0  # of the way open

    def swing(self, dt: float, opening: bool, way: float | None = None) -> None:
        """A shut pair opens toward its front if `way` is positive."""
        if self.share == opening:
            return
        if not self.share:
            self._way = math.copysign(1, way or 1)
        step = dt / _OPEN_SECONDS if opening else -dt / _SHUT_SECONDS
        self.share = min(1.0, max(0.0, self.share + step))
        angle = self._way * _SWING * (1 - (1 - self.share) ** 2)
        self._leaves[0].set_h(angle)
        self._leaves[1].set_h(180 - angle)


class Rooms:
    def __init__(
        self, rules: HauntedRules, indoors: Indoors, art: Arrays, props: dict[str, Mesh]
    ) -> None:
        self._rules, self._indoors = rules, indoors
        self._parts = {
            name: nodes.attach(indoors.solid, lit) for name, lit in lit_meshes(art).items()
        }
        indoors.moving.set_bin("near-first", 0)
        self.contents = {name: indoors.moving.attach_new_node(name) for name in ROOMS}
        for name, node in self.contents.items():
            if len(flames := art[f"flames.{name}"]):
                sprites.glow(node, flames, 0.24, (1.0, 0.6, 0.24, 0.5))
        self._doors = [self._hang(door, props["door_leaf0"]) for door in DOORS]
        self.front_door = self._hang(FRONT_DOOR, props["door_leaf1"])
        self._wardrobes = []
        for piece in WARDROBES:
            at = piece.place((0.0, piece.size[1] / 2 - 0.02, 0.0))
            leaf = props[f"wardrobe_door{piece.variant}"]
            self._wardrobes.append(Leaves(self.contents[piece.room], leaf, at, piece.yaw, 1.38))
            indoors.light(self._wardrobes[-1].node, piece.place((0.0, 1.1, 1.2)))
        self.shown: set[str] = set()
        self._here = ""

    def update(self, dt: float, view: Pose) -> None:
        rules = self._rules
        here = (plan.room_at(view.position) or rules.room).name
        shown = {here}
        for door, leaves, opening in zip(DOORS, self._doors, rules.door_open, strict=True):
            if opening or leaves.share:
                away = dot(sub(door.at, view.position), turned((0, 1, 0), door.yaw))
                leaves.swing(dt, opening, away)
                shown.update(door.rooms)
        for index, leaves in enumerate(self._wardrobes):
            leaves.swing(dt * 1.5, rules.ajar == index)
        if (shown, here) != (self.shown, self._here):
            self.shown, self._here = shown, here
            self._cull()

    def _hang(self, door: Door, leaf: Mesh) -> Leaves:
        leaves = Leaves(self._indoors.moving, leaf, door.at, door.yaw, DOOR_WIDTH)
        x, y, z = door.beside(0.8)
        self._indoors.light(leaves.node, (x, y, z + 1.2))
        return leaves

    def _cull(self) -> None:
        for name, node in (*self._parts.items(), *self.contents.items()):
            (node.show if name.split()[0] in self.shown else node.hide)(EYES)
        # Furniture goes first, then the walls of this room, which hide most of any other.
        for name, node in self._parts.items():
            room, part = name.split()
            own = "opaque" if part == "shell" else "near-first"
            node.set_bin(own if room == self._here else "cut-out", 0)
        for door, leaves in zip((*DOORS, FRONT_DOOR), (*self._doors, self.front_door), strict=True):
            (leaves.node.hide if self.shown.isdisjoint(door.rooms) else leaves.node.show)(EYES)
