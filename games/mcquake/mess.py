"""Shows food: in the hand, in flight, bursting, and on whatever it hit."""

import math
import random
from collections.abc import Sequence

import numpy as np
from panda3d.core import CullFaceAttrib, LVecBase4f, NodePath, PTA_LVecBase4f, Quat

from assets import nodes, sprites
from assets.colour import Floats, rgb, rgba
from assets.indoors import Indoors
from assets.mesh import COLUMNS, LAYER, NORMAL, POSITION, TINT, Mesh
from games.events import Event
from games.mcquake.food import CHANGE_SECONDS, JELLY, MUSTARD, PLAYER, WEAPONS, Arsenal, Shot, Splat
from games.mcquake.materials import CREAM, FOODS, PLAIN, PULPS
from input.pose import ZERO, Pose, Vec3, add, rotated, scaled

MOST_SHOTS = 32  # mcquake_food.vert has room for as many
HOLD: Vec3 = (0.14, 0.3, -0.112)  # m from the eye: near enough never to poke through a wall
GRIP: Vec3 = (0.0, -0.03, 0.02)  # m from where a tracked hand's aim starts
_HELD_SCALE = 0.62
_PALM = -0.04  # m above the middle of the food
_UNMIRRORED, _MIRRORED = CullFaceAttrib.make_default(), CullFaceAttrib.make_reverse()
_LEAVING_SECONDS = 0.3  # in which a shot is drawn from the hand across to its true path
_SPLAT_RADII = (0.34, 0.17, 0.95)  # m, by weapon
_DIMMEST = 0.9  # light; a probe beside a solid can be far darker than the surface
_RIM, _DROPS, _PIPS = 24, 3, 4


def _splat_shape(chance: random.Random) -> tuple[Floats, Floats]:
    """Points round a lobed blot of radius about 1, its drops and its pips, and their shades."""
    points, shades = [(0.0, 0.0)], [1.1]
    for lobe in range(_RIM // 4):
        reach = chance.uniform(0.7, 1.15)
        for along, out in ((0.0, 0.52), (0.3, reach * 0.9), (0.5, reach), (0.7, reach * 0.88)):
            angle = (lobe + along) * math.tau * 4 / _RIM
            points.append((out * math.cos(angle), out * math.sin(angle)))
            shades.append(0.98 if along == 0 else 0.84)
    for drop in range(_DROPS + _PIPS):
        angle, out, size = chance.uniform(0, 7), chance.uniform(1.1, 1.5), chance.uniform(0.05, 0.1)
        if drop >= _DROPS:
            angle, out, size = drop * 1.5 + angle / 9, out - 1.0, 0.065
        x, y = out * math.cos(angle), out * math.sin(angle)
        points += [(x + size * math.cos(a), y + size * math.sin(a)) for a in np.arange(5) * 1.257]
        shades += [0.9] * 5
    return np.array(points), np.array(shades)


class Splats:
    """The newest few dozen, in one mesh that is written over in turn."""

    def __init__(self, indoors: Indoors, count: int) -> None:
        self._indoors, self._count, self._made = indoors, count, 0
        chance = random.Random(0)
        self._shapes = [_splat_shape(chance) for _ in range(7)]
        size = len(self._shapes[0][0])
        fan = [(0, 1 + each, 1 + (each + 1) % _RIM) for each in range(_RIM)]
        fan += [(at, at + k, at + k + 1) for at in range(1 + _RIM, size, 5) for k in (1, 2, 3)]
        triangles = (np.arange(count)[:, None, None] * size + fan).reshape(-1, 3)
        blank = Mesh(np.zeros((count * size, COLUMNS), np.float32), triangles.astype(np.uint32))
        self._node = nodes.attach(indoors.moving, blank)
        nodes.never_cull(self._node)
        self._probe = NodePath("probe")
        self._vertices = np.zeros((size, COLUMNS), np.float32)
        self._vertices[:, NORMAL], self._vertices[:, LAYER] = (0, 0, 1), PLAIN.layer

    def add(self, splat: Splat) -> None:
        """It is cut off at the edges of what it hit, which is always a box."""
        if splat.brush is None:
            return
        self._made += 1
        points, shades = self._shapes[self._made % len(self._shapes)]
        axis = max(range(3), key=lambda each: abs(splat.normal[each]))
        radius = _SPLAT_RADII[splat.index] * (0.85 + self._made % 4 / 10)
        spread = np.zeros((len(points), 3))
        spread[:, (axis + 1) % 3] = points[:, 0] * radius * splat.normal[axis]
        spread[:, (axis + 2) % 3] = points[:, 1] * radius
        lift = scaled(splat.normal, 0.014 + self._made % 16 * 0.0006)
        flat = np.clip(spread + splat.position, splat.brush.low, splat.brush.high)
        self._indoors.light(self._probe, add(splat.position, splat.normal, 0.6))
        light = 0.85 * np.maximum(np.array(self._probe.get_color_scale())[:3], _DIMMEST)
        self._vertices[:, POSITION] = flat + lift
        self._vertices[:, TINT] = shades[:, None] * rgb(PULPS[splat.index]) * light
        pips = self._vertices[-5 * _PIPS :]
        pips[:, POSITION] += scaled(splat.normal, 0.003)
        pips[:, TINT] = (pips[:, TINT] + 2 * rgb(CREAM) * light) / 3
        data = self._vertices.tobytes()
        array = self._node.node().modify_geom(0).modify_vertex_data().modify_array_handle(0)
        array.copy_subdata_from(self._made % self._count * len(data), len(data), data)


class Flight:
    def __init__(self, root: nodes.Node, ball: Mesh) -> None:
        self._node = nodes.attach(root, ball)
        self._shots = PTA_LVecBase4f.empty_array(3 * MOST_SHOTS)
        self._node.set_shader(nodes.shader("mcquake_food"))
        self._node.set_shader_input("shots", self._shots)
        nodes.never_cull(self._node)
        self._colours = [LVecBase4f(*rgba(colour)) for colour in FOODS]
        self._sprays = [sprites.burst(root, 22 + each, 4.5, 0.07, 0.55, 7.0) for each in range(2)]
        self._splash = sprites.burst(root, 90, 9.0, 0.14, 0.9, 6.0)

    def burst(self, at: Vec3, weapon: int) -> None:
        self._sprays.reverse()
        red, green, blue, _ = rgba(PULPS[weapon])
        spray = self._splash if weapon == JELLY else self._sprays[0]
        spray.fire(at, (red * 0.55, green * 0.55, blue * 0.55, 1.7))

    def update(self, dt: float, shots: Sequence[Shot], hand: Vec3) -> None:
        """`hand` is the held food's offset from where shots really start."""
        for particles in (*self._sprays, self._splash):
            particles.update(dt)
        shown = shots[-MOST_SHOTS:]
        (self._node.show if shown else self._node.hide)()
        self._node.set_instance_count(max(1, len(shown)))
        for index, shot in enumerate(shown):
            at, radius = shot.position, WEAPONS[shot.weapon].radius
            if shot.thrower != PLAYER:
                radius *= 0.8 if shot.weapon == MUSTARD else 1.2
            elif (gone := shot.age / _LEAVING_SECONDS) < 1:
                at, radius = add(at, hand, 2.5 * (1 - gone)), radius * (0.25 + 0.75 * gone)
            stretch = 1.3 if shot.weapon == MUSTARD else 0.4 + 0.3 * math.sin(shot.age * 25)
            along = scaled(shot.velocity, stretch / (math.hypot(*shot.velocity) or 1.0))
            self._shots[3 * index] = LVecBase4f(*at, radius)
            self._shots[3 * index + 1] = LVecBase4f(*along, 0)
            self._shots[3 * index + 2] = self._colours[shot.weapon]


class Held:
    """The player's hand and the food in it: at a tracked hand, or else in a corner of the view."""

    def __init__(self, indoors: Indoors, props: dict[str, Mesh], arsenal: Arsenal) -> None:
        self._indoors, self._arsenal = indoors, arsenal
        self.node = indoors.moving.attach_new_node("held")
        self.node.set_bin("near-first", 0)
        self._arm = nodes.attach(self.node, props["arm"])
        self._hands, self._foods = (
            [nodes.attach(self.node, props[f"{part} {n}"]) for n in range(len(WEAPONS))]
            for part in ("hand", "held")
        )
        self._shown = -1
        self._since_change = self._since_throw = 1.0
        self._dip = self._jab = 0.0  # how far it is from having food ready, and m forward

    def update(self, dt: float, events: Sequence[Event]) -> None:
        held = self._arsenal.held
        self._since_change += dt
        self._since_throw = 0.0 if any(e.kind == "fire" for e in events) else self._since_throw + dt
        if held != self._shown:
            self._since_change = 0.0 if self._shown >= 0 else 1.0
            self._shown = held
            for index, model in (*enumerate(self._hands), *enumerate(self._foods)):
                (model.show if index == held else model.hide)()
        self._dip, self._jab = max(0.0, 1 - self._since_change / CHANGE_SECONDS) ** 2, 0.0
        if (busy := self._since_throw / WEAPONS[held].reload) < 1:
            if held == MUSTARD:
                self._jab = -0.012 * (1 - busy)
            elif busy < 0.15:
                self._jab = 0.5 * busy
            else:
                self._dip = max(self._dip, ((1 - busy) / 0.85) ** 1.5)

    def in_view(self, dt: float, view: Pose, walked: float) -> Vec3:
        """It jabs at a throw, and dips to fetch more. Returns its offset from the view."""
        bob = 0.003 * math.sin(walked * 4.6) - 0.16 * self._dip
        offset = add(HOLD, (0.004 * math.sin(walked * 2.3), self._jab, bob))
        self._arm.show()
        self._foods[self._shown].clear_transform()
        return self._place(dt, view, offset, (_HELD_SCALE,) * 3)

    def in_hand(self, dt: float, aim: Pose, left: bool) -> Vec3:
        """The hand stays where the player's is, and new food swells in it. Shots leave from it."""
        self._arm.hide()
        size = 0.0 if self._jab > 0 else 1 - self._dip
        place = (0.0, min(0.0, self._jab), _PALM * (1 - size))
        self._foods[self._shown].set_pos_hpr_scale(place, ZERO, (max(size, 1e-3),) * 3)
        self._place(dt, aim, GRIP, (-1.0 if left else 1.0, 1.0, 1.0))
        return ZERO

    def _place(self, dt: float, aim: Pose, offset: Vec3, scale: Vec3) -> Vec3:
        offset = rotated(offset, aim.orientation)
        at = add(aim.position, offset)
        self.node.set_pos_quat_scale(at, Quat(*aim.orientation), scale)
        self.node.set_attrib(_MIRRORED if scale[0] < 0 else _UNMIRRORED)
        self._indoors.light(self.node, at, min(1.0, dt * 6))
        return offset
