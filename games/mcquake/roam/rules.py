"""Free roam: go anywhere on a loaded map, and gather the gems that lie where its items would."""

import math
import random

from assets.errors import BadMapError
from assets.wording import clock_text
from games.avatar import Avatar
from games.events import Event, Outcome
from games.game import Options, Summary
from games.mcquake.gait import gait_for
from games.mcquake.roam.level import Level, Pad, Teleporter
from input.command import JUMP, TICK, TICK_RATE, USE, AvatarCommand
from input.pose import Vec3, add, turned

TIME_LIMIT = 600  # s
GEM_POINTS = 100
GEM_REACH = {"easy": 1.6, "normal": 1.2, "hard": 0.9}  # m from the waist
SINK_SPEED, SWIM_SPEED = 2.0, 3.0  # m/s
_WATER_BRAKING = 150.0  # m/s2
_PAD_QUIET_TICKS = 20  # between the sounds of pads
_TELEPORT_REST_TICKS = 45  # so that an exit within another teleporter cannot flicker


class RoamRules:
    def __init__(self, options: Options) -> None:
        if not options.map_file:
            raise BadMapError("Free roam needs a map.\nGive --map FILE.bsp or --map FILE.pk3.")
        self.options = options
        self.level = level = Level(options.map_file, gait_for(options))
        self.map_hash = level.hash
        self.spawn = random.Random(options.seed).randrange(len(level.spawns))
        feet, yaw = level.spawns[self.spawn]
        self.avatar = Avatar(level.world, feet, yaw, options.top_speed, level.gait)
        self.ticks = 0
        self.outcome: Outcome | None = None
        self.gems = dict(enumerate(level.gems))  # still there
        self.swimming = False
        self._pad_tick, self._teleport_tick = -_PAD_QUIET_TICKS, -_TELEPORT_REST_TICKS

    @property
    def seconds(self) -> float:
        return self.ticks * TICK

    @property
    def gems_found(self) -> int:
        return len(self.level.gems) - len(self.gems)

    @property
    def score(self) -> int:
        return GEM_POINTS * self.gems_found

    def tick(self, command: AvatarCommand) -> list[Event]:
        self.ticks += 1
        avatar, level = self.avatar, self.level
        events = avatar.tick(command)
        for feet in avatar.passed[:-1]:
            self._gather(feet, events)
        effect = level.effect_at(avatar.feet)
        if USE in command.pressed:
            self.spawn = (self.spawn + 1) % len(level.spawns)
            avatar.checkpoint = level.spawns[self.spawn]
            avatar.respawn()
            events.append(Event("respawn", avatar.feet, rumble=0.2))
        elif isinstance(effect, Teleporter):
            self._teleport(effect, events)
        elif isinstance(effect, Pad):
            avatar.launch(effect.throw(avatar.mover.velocity))
            if self.ticks - self._pad_tick > _PAD_QUIET_TICKS:
                events.append(Event("pad", avatar.feet, rumble=0.4))
            self._pad_tick = self.ticks
        elif level.deadly(avatar.feet):
            avatar.falls += 1
            avatar.respawn()
            events.append(Event("fall", avatar.feet, rumble=0.6))
        self._swim(JUMP in command.held, events)
        self._gather(avatar.feet, events)
        if self.ticks >= TIME_LIMIT * TICK_RATE:
            self.outcome = Outcome.TIMEOUT
        return events

    def route(self) -> list[Vec3]:
        """Free roam leads nowhere in particular."""
        return []

    def summary(self) -> Summary:
        total = len(self.level.gems)
        facts = {
            "mcquake.roam.gems": f"{self.gems_found} / {total}",
            "mcquake.roam.distance": f"{self.avatar.distance:.0f}",
            "mcquake.roam.falls": str(self.avatar.falls),
            "mcquake.roam.time": clock_text(self.seconds),
        }
        return Summary(min(3, 4 * self.gems_found // max(1, total)), facts)

    def state(self) -> tuple[object, ...]:
        return (self.spawn, list(self.gems), self.swimming, self._pad_tick, self._teleport_tick)

    def _teleport(self, teleporter: Teleporter, events: list[Event]) -> None:
        if self.ticks - self._teleport_tick < _TELEPORT_REST_TICKS:
            return
        self._teleport_tick, avatar = self.ticks, self.avatar
        avatar.respawn(teleporter.exit)
        avatar.launch(turned((0.0, teleporter.speed, 0.0), teleporter.exit.yaw))
        events.append(Event("teleporter", avatar.feet, rumble=0.4))

    def _swim(self, rising: bool, events: list[Event]) -> None:
        """In water one sinks slowly, rises while jumping, and leaps out at the surface."""
        avatar, level = self.avatar, self.level
        waist = level.centre(avatar.feet)
        was, self.swimming = self.swimming, level.in_water(waist)
        x, y, z = avatar.mover.velocity
        if not self.swimming:
            return
        if not was:
            events.append(Event("splash", waist, rumble=0.2))
        if rising:
            deep = level.in_water(add(waist, (0.0, 0.0, 0.4)))
            avatar.launch((x, y, max(z, SWIM_SPEED if deep else level.gait.jump_speed)))
        elif z < -SINK_SPEED:
            avatar.launch((x, y, min(z + _WATER_BRAKING * TICK, -SINK_SPEED)))

    def _gather(self, feet: Vec3, events: list[Event]) -> None:
        waist, reach = self.level.centre(feet), GEM_REACH[self.options.difficulty]
        for index in [index for index, at in self.gems.items() if math.dist(at, waist) < reach]:
            if self.level.world.clear(waist, self.gems[index]):
                events.append(Event("gem", self.gems.pop(index), index, rumble=0.2))
