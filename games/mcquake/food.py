"""The three weapons, the food that flies from them, and what the player carries."""

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from assets.brush import Brush
from games.collision import World
from games.events import Event
from input.command import FIRE, NEXT_WEAPON, TICK, AvatarCommand
from input.pose import (
    FORWARD,
    ZERO,
    Pose,
    Vec3,
    add,
    bearing,
    dot,
    facing,
    level_distance,
    rotated,
    scaled,
    sub,
    yaw_pitch,
)

PLAYER = -1  # as the thrower of a shot; rivals count from 0
BOUNCE = 0.55  # of its speed that a jelly keeps
CHANGE_SECONDS = 0.3


class Weapon(NamedTuple):
    name: str
    speed: float  # m/s
    gravity: float  # m/s2
    loft: float  # rad above the aim
    reload: float  # s
    mess: float  # of 100, for a direct hit
    radius: float  # m
    refill: int = 0  # shots in a pick-up; with none it never runs out
    scatter: float = 0.0  # rad
    splash: float = 0.0  # m
    bounces: int = 0


TOMATO, MUSTARD, JELLY = range(3)
WEAPONS = (
    Weapon("tomato", 26.0, 6.0, 0.045, 0.5, 35.0, 0.09),
    Weapon("mustard", 17.0, 12.0, 0.07, 0.08, 9.0, 0.07, refill=60, scatter=0.022),
    Weapon("jelly", 14.0, 10.0, 0.2, 1.0, 100.0, 0.15, refill=4, splash=3.5, bounces=2),
)


@dataclass(slots=True)
class Shot:
    weapon: int
    thrower: int
    position: Vec3
    velocity: Vec3
    gravity: float
    age: float = 0.0
    bounces: int = 0


@dataclass(frozen=True, slots=True)
class Splat(Event):
    """Food has landed on a brush. `index` is the weapon."""

    normal: Vec3 = ZERO
    brush: Brush | None = None


@dataclass(frozen=True, slots=True)
class Stain(Event):
    """Food has reached the rival `index`."""

    weapon: int = TOMATO


def fly(shot: Shot, world: World, events: list[Event]) -> bool:
    """Move a shot for a tick. False once it has burst on something, or left the grounds."""
    shot.age += TICK
    shot.velocity = add(shot.velocity, (0.0, 0.0, -shot.gravity * TICK))
    hit = world.trace(shot.position, add(shot.position, shot.velocity, TICK))
    shot.position = hit.end
    if hit.brush is None:
        return hit.end[2] > world.bottom
    if shot.bounces < WEAPONS[shot.weapon].bounces:
        shot.bounces += 1
        reflected = add(shot.velocity, hit.normal, -2 * dot(shot.velocity, hit.normal))
        shot.velocity = scaled(reflected, BOUNCE)
        events.append(Event("bounce", hit.end, shot.weapon))
        return True
    events.append(Splat("splat", hit.end, shot.weapon, normal=hit.normal, brush=hit.brush))
    return False


def touches(shot: Shot, feet: Vec3, radius: float, height: float) -> bool:
    reach = WEAPONS[shot.weapon].radius
    if not -reach < shot.position[2] - feet[2] < height + reach:
        return False
    return level_distance(shot.position, feet) < radius + reach


def launch(start: Vec3, goal: Vec3, speed: float, gravity: float) -> Vec3 | None:
    """The velocity of the flatter arc from one point to another, or None if it is out of range."""
    run, rise = level_distance(start, goal), goal[2] - start[2]
    spare = speed**4 - gravity * (gravity * run**2 + 2 * rise * speed**2)
    yaw, pitch = bearing(sub(goal, start))
    if spare < 0:
        return None
    if run > 1e-3:
        pitch = math.atan2(speed**2 - math.sqrt(spare), gravity * run)
    return scaled(rotated(FORWARD, facing(yaw, pitch)), speed)


class Arsenal:
    def __init__(self, chance: random.Random) -> None:
        self._chance = chance
        self.held = TOMATO
        self.stock = [0] * len(WEAPONS)
        self.wait = 0.0  # s until the next shot
        self.thrown = 0
        self._wanted = False

    def state(self) -> Sequence[object]:
        return (self.held, self.stock, self.wait, self.thrown, self._wanted)

    def has(self, weapon: int) -> bool:
        return not WEAPONS[weapon].refill or self.stock[weapon] > 0

    def has_room(self, weapon: int) -> bool:
        return self.stock[weapon] < 2 * WEAPONS[weapon].refill

    def refill(self, weapon: int) -> None:
        """A weapon that was empty comes straight to hand."""
        if not self.has(weapon):
            self._take(weapon)
        refill = WEAPONS[weapon].refill
        self.stock[weapon] = min(2 * refill, self.stock[weapon] + refill)

    def tick(self, command: AvatarCommand, aim: Pose, events: list[Event]) -> Shot | None:
        self.wait = max(0.0, self.wait - TICK)
        for _ in range(command.pressed.count(NEXT_WEAPON)):
            self._change(events)
        # A press just before the weapon is ready is kept until it is.
        self._wanted |= FIRE in command.pressed and self.wait < CHANGE_SECONDS
        if self.wait or not (self._wanted or FIRE in command.held):
            return None
        index, weapon = self.held, WEAPONS[self.held]
        yaw, pitch = (
            angle + self._chance.uniform(-1, 1) * weapon.scatter
            for angle in yaw_pitch(aim.orientation)
        )
        velocity = scaled(rotated(FORWARD, facing(yaw, pitch + weapon.loft)), weapon.speed)
        self.wait, self._wanted = weapon.reload, False
        self.thrown += 1
        recoil = min(0.4, weapon.reload / 2)
        events.append(Event("fire", aim.position, index, recoil, command.aim_side))
        if weapon.refill:
            self.stock[index] -= 1
            if not self.stock[index]:
                self._change(events)
        return Shot(index, PLAYER, aim.position, velocity, weapon.gravity)

    def _change(self, events: list[Event]) -> None:
        after = ((self.held + step) % len(WEAPONS) for step in range(1, len(WEAPONS)))
        weapon = next(filter(self.has, after), None)
        if weapon is not None:
            self._take(weapon)
        events.append(Event("nothing_else" if weapon is None else "change", index=self.held))

    def _take(self, weapon: int) -> None:
        self.held, self.wait = weapon, max(self.wait, CHANGE_SECONDS)
