"""The night beyond the windows, and the moonlight that falls through them."""

import numpy as np
from panda3d.core import ColorBlendAttrib, LVecBase4f, PTA_LVecBase4f

from assets import nodes
from assets.brush import Brush
from assets.cache import Arrays
from assets.lighting import Lamp
from assets.mesh import Mesh
from assets.nodes import Node
from games.haunted_house import house, joinery, plan
from games.haunted_house.furnishing import Piece
from games.haunted_house.materials import PLAIN, SOOT
from games.haunted_house.model import Model, upright
from games.haunted_house.plan import SKIN, Room
from input.pose import Vec3, add, scaled

MOONLIGHT: Vec3 = (0.42, 0.62, 1.15)
TO_MOON: Vec3 = (-0.57, -0.63, 0.53)
_TO_NORTH_MOON: Vec3 = (-0.18, 0.7, 0.69)  # The true one never reaches the north side.
_SHAFT = 3.6  # m


class Glazing:
    """A room's windows as the bake needs them: panes, shafts of light, shadows and lamps."""

    def __init__(self, room: Room) -> None:
        self.panes, self.shafts = Model(), Model()
        self.solids: list[Brush] = []
        self.lamps: list[Lamp] = []
        for side in range(4):
            at, yaw, holes = joinery.wall_frame(room, side)
            for hole in (each for each in holes if each.window):
                self._add(Piece("wall", room.name, at, yaw), hole, side == plan.NORTH)

    def _add(self, wall: Piece, hole: plan.Opening, north: bool) -> None:
        x, width, bottom, top, _ = hole
        outline = upright(x - width / 2, x + width / 2, bottom, top, -SKIN)
        corners = np.array([wall.place((px, py, pz)) for px, py, pz in outline])
        self.panes.quads([corners], SOOT)
        fall = np.array(_TO_NORTH_MOON if north else TO_MOON) * -_SHAFT
        sheets = [np.linspace(corners[i], corners[3 - i], 5)[1:] for i in (0, 1)]
        ends = (*zip(*sheets, strict=True), *((corners[i], corners[3 - i]) for i in (0, 1)))
        for a, b in ends:
            self.shafts.decal(np.array([a, b, b + fall, a + fall]).tolist(), PLAIN.layer)
        for (wide, deep, tall), (bx, by, bz) in joinery.glazing_bars(hole):
            low, high = (bx - wide / 2, by, bz), (bx + wide / 2, by + deep, bz + tall)
            self.solids.append(house.part_of(wall, low, high))
        middle = (bottom + top) / 2
        self.lamps.append(Lamp(wall.place((x, 0.7, middle)), scaled(MOONLIGHT, 0.1), 4.6))
        if north:
            outside = add(wall.place((x, 0.0, middle)), _TO_NORTH_MOON, 3.0)
            self.lamps.append(Lamp(outside, scaled(MOONLIGHT, 3.5), 10.0))


class Windows:
    def __init__(
        self, rooms: dict[str, Node], art: Arrays, props: dict[str, Mesh], high_quality: bool
    ) -> None:
        self._storm = PTA_LVecBase4f.empty_array(1)
        night = nodes.texture(art["night"], repeat=True)
        for name, room in rooms.items():
            if f"panes.{name}" not in props:
                continue
            panes = nodes.attach(room, props[f"panes.{name}"])
            panes.set_shader(nodes.shader("haunted_pane"))
            panes.set_shader_inputs(night=night, storm=self._storm)
            panes.set_bin("sky", 0)
            if high_quality:
                shafts, blend = nodes.attach(room, props[f"shafts.{name}"]), ColorBlendAttrib
                shafts.set_shader(nodes.shader("haunted_shaft"))
                shafts.set_shader_input("storm", self._storm)
                shafts.set_attrib(blend.make(blend.M_add, blend.O_one, blend.O_one))
                shafts.set_bin("transparent", 0)
                shafts.set_depth_write(False)
                shafts.set_two_sided(True)

    def update(self, seconds: float, flash: float) -> None:
        self._storm[0] = LVecBase4f(seconds, flash, 0, 0)
