"""Shows the rivals, who collect stains, sit down when beaten and leave in a cloud of suds."""

import math
import random
from collections.abc import Sequence

from assets import nodes, outfit, sprites
from assets.colour import rgb
from assets.figure import STRIDE, Figure, Stance
from assets.indoors import Indoors
from assets.mesh import Mesh, join
from games.mcquake.materials import PULPS
from games.mcquake.props import OUTFITS
from games.mcquake.rivals import Doing, Rival
from input.pose import Vec3, add

SIT_SECONDS, FADE_SECONDS = 2.6, 0.3
_MESS_PER_STAIN = 12.0
_FOLLOW_THROUGH = 0.25  # s
_POSE_GAP, _SLOWEST_POSE = 0.003, 0.08  # s for each metre away, and s
_COOKS = ((24.0, 38.2, 0.0), (36.5, 38.2, 0.0))


class Actor:
    def __init__(
        self,
        indoors: Indoors,
        props: dict[str, Mesh],
        index: int,
        weapon: int,
        flagged: bool = True,
    ) -> None:
        self._indoors, self._stain = indoors, props["stain"]
        self._mesh = join([props[f"rival {index % len(OUTFITS)}"], props[f"carried {weapon}"]])
        self._chance = random.Random(index)
        self.node = indoors.figures.attach_new_node("rival")
        sprites.contact_shadow(self.node, (0, 0, 0.02), 0.75)
        self._flag = props["flag"] if flagged else join(())
        self.figure = Figure(self.node, join([self._mesh, self._flag]))
        self._stains = 0
        self._size: float | None = None
        self._age = self._stride = self._speed = self._throw = 0.0
        self.beaten_for = self._unposed = 0.0

    def stain(self, mess: float, weapon: int) -> None:
        chance, added = self._chance, []
        while self._stains < mess // _MESS_PER_STAIN:
            self._stains += 1
            way, size = chance.uniform(-0.3, math.pi + 0.3), chance.uniform(0.06, 0.095)
            bone, at = (
                outfit.TRUNK,
                (0.15 * math.cos(way), 0.1 * math.sin(way), chance.uniform(0.1, 0.45)),
            )
            if self._stains % 3 == 0:
                bone, at = outfit.HEAD, (0.1 * math.cos(way), 0.09 * math.sin(way), 0.31)
            blot = self._stain.moved(at, way, (size * 0.6, size, size)).tinted(rgb(PULPS[weapon]))
            added.append(blot.on_bone(bone))
        if added or mess >= 100:
            self._mesh = join([self._mesh, *added])
            self.figure.node.remove_node()
            worn = self._mesh if mess >= 100 else join([self._mesh, self._flag])
            self.figure, self._unposed = Figure(self.node, worn), _SLOWEST_POSE

    def stand(self, feet: Vec3, yaw: float, stance: Stance, blend: float = 1.0) -> None:
        self.node.set_pos_hpr(feet, (math.degrees(yaw), 0, 0))
        self._indoors.light(self.node, add(feet, (0, 0, 1.2)), blend)
        self.figure.pose(stance)

    def follow(self, dt: float, rival: Rival, eye: Vec3) -> None:
        """Posing is dear, so the farther off a rival is, the less often its limbs move."""
        speed = math.hypot(*rival.velocity)
        self._age += dt
        self._stride += math.tau * math.sqrt(speed * 2.5) * dt / STRIDE
        self._speed += (min(1.0, speed / 2) - self._speed) * min(1.0, dt * 10)
        if rival.wind_up:
            self._throw = 0.62 * rival.wind_up
        elif self._throw:
            self._throw += dt / _FOLLOW_THROUGH * 0.4
            self._throw *= self._throw < 1
        if rival.doing is Doing.OUT:
            self.beaten_for += dt
        self._unposed += dt
        if self._unposed >= min(_SLOWEST_POSE, math.dist(eye, rival.feet) * _POSE_GAP):
            slump = min(1.0, self.beaten_for * 3) ** 2
            crouch = max(rival.crouch, 0.05 + 0.03 * math.sin(self._age * 5))
            stance = Stance(self._stride, self._speed, crouch, 0.0, self._throw, slump)
            self.stand(rival.feet, rival.yaw, stance, min(1.0, self._unposed * 6))
            self._unposed = 0.0
        else:
            self.node.set_pos_hpr(rival.feet, (math.degrees(rival.yaw), 0, 0))
        size = min(self._age, SIT_SECONDS - self.beaten_for, FADE_SECONDS) / FADE_SECONDS
        if size != self._size:
            self._size = size
            self.node.set_scale(max(0.01, size))


class Cast:
    def __init__(self, indoors: Indoors, props: dict[str, Mesh]) -> None:
        self._indoors, self._props = indoors, props
        self.actors: dict[int, Actor] = {}
        self._entered = 0
        self._suds = sprites.burst(indoors.figures, 50, 2.6, 0.12, 1.4, -0.8)

    def update(self, dt: float, rivals: Sequence[Rival], eye: Vec3) -> Vec3 | None:
        """Returns where a rival has just left, if one has."""
        self._suds.update(dt)
        if self._entered < len(rivals):  # one a frame
            rival = rivals[self._entered]
            self.actors[rival.index] = Actor(self._indoors, self._props, rival.index, rival.weapon)
            self._entered += 1
        left = None
        for index, actor in list(self.actors.items()):
            actor.follow(dt, rivals[index], eye)
            if actor.beaten_for >= SIT_SECONDS:
                self.actors.pop(index).node.remove_node()
                left = add(rivals[index].feet, (0, 0, 0.5))
                self._suds.fire(left, (0.55, 0.62, 0.7, 1.0))
        return left


def add_cooks(indoors: Indoors, cook: Mesh) -> None:
    for spot in _COOKS:
        figure = Figure(indoors.figures, cook)
        figure.node.set_pos_hpr(spot, (180, 0, 0))
        indoors.light(figure.node, add(spot, (0, 0, 1.5)))
        nodes.only_within(figure.node, 20.0)
