"""The six routes of Ma and Hoang (2016), walked on an open floor through any input.

The paper gives each route's number of moves and turns, and no sizes, so these are ours.
"""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple, cast

from app.choice import Choice
from app.clock import AppClock
from app.pilot import Pilot
from app.settings import Settings
from assets.brush import block
from games.avatar import Avatar
from games.collision import World
from games.game import Rules
from input.command import TICK, AvatarCommand
from input.intent import Intent
from input.pose import (
    FORWARD,
    ZERO,
    Vec3,
    add,
    facing,
    level_distance,
    rotated,
    turned,
    wrapped,
    yaw_pitch,
)
from input.source import SourceContext

NEAR, FACING = 0.4, math.radians(5)  # m and rad within which a leg is done
GIVE_UP_SECONDS = 12.0
_FAR = 1000.0  # m


class Leg(NamedTuple):
    """One gesture's worth of a route."""

    right: float = 0.0  # m
    forward: float = 0.0
    turn: float = 0.0  # degrees to the right
    look: float = 0.0  # degrees up


def _walk(degrees_right: float, metres: float) -> Leg:
    way = math.radians(degrees_right)
    return Leg(round(metres * math.sin(way), 6), round(metres * math.cos(way), 6))


def _polygon(sides: Sequence[float], turns: Sequence[float]) -> list[Leg]:
    pairs = zip(sides, turns, strict=True)
    return [leg for side, turn in pairs for leg in (Leg(forward=side), Leg(turn=turn))]


ROUTES: dict[str, Sequence[Leg]] = {
    "movement": [_walk(way, 6) for way in (0, 90, 180, 270, 45, 135, 225, 315, 0, 270, 180, 90)],
    "left-right": [Leg(turn=-180), Leg(turn=180)],
    "up-down": [Leg(look=60), Leg(look=-60)],
    "triangle": _polygon((8, 8), (120, 120)),
    "rectangle": _polygon((8, 5, 8, 5), (-90, -90, -90, -90)),
    "hexagons": _polygon([4] * 8, (60, 60, 60, 60, -60, -60, -60, -60)),
}


class Ground:
    """An avatar on a bare floor, under the app's own Pilot, with `intent` in the bot's place."""

    def __init__(self, source: str, seed: int, context: SourceContext | None = None) -> None:
        self.context = context or SourceContext(AppClock(), Settings())
        self.intent = Intent()
        choice = Choice(input=source, seed=seed, autoplay=True)
        settings = cast(Settings, self.context.settings)
        self.pilot = Pilot(choice, self.context, settings, lambda _: lambda: self.intent)
        self.options = choice.options(self.pilot.top_speed)
        floor = World([block(ZERO, 2 * _FAR, 2 * _FAR, -1.0, 0.0)])
        self.avatar = Avatar(floor, ZERO, 0.0, self.pilot.top_speed)
        self.pilot.source.start()

    def route(self) -> Sequence[Vec3]:
        return ()

    def tick(self) -> AvatarCommand:
        self.pilot.poll(playing=True)
        command = self.pilot.command(cast(Rules, self))
        self.avatar.tick(command)
        cast(AppClock, self.context.clock).ticks += 1
        return command


class Runner:
    """Takes one leg after another, each as soon as the last one's end is reached."""

    def __init__(self, ground: Ground, speed: float) -> None:
        self._ground, self._pace = ground, min(1.0, speed / ground.pilot.top_speed)
        self._spot, self._yaw, self._pitch = ZERO, 0.0, 0.0

    def run(self, leg: Leg) -> Iterator[AvatarCommand]:
        """Each tick's command, until the leg is done or given up."""
        avatar = self._ground.avatar
        self._spot = add(self._spot, turned((leg.right, leg.forward, 0.0), self._yaw))
        moving = bool(leg.right or leg.forward)
        # Up and down swing to either side of level.
        self._pitch = math.radians(leg.look) / 2
        start, self._yaw = self._yaw, self._yaw - math.radians(leg.turn)
        swung, before = wrapped(self._view()[0] - start), self._view()[0]
        for _ in range(round(GIVE_UP_SECONDS / TICK)):
            yaw, pitch = self._view()
            swung, before = swung + wrapped(yaw - before), yaw
            left = self._yaw - start - swung
            near = level_distance(avatar.feet, self._spot) < NEAR
            if near if moving else max(abs(left), abs(pitch - self._pitch)) < FACING:
                return
            # A half turn has two ways round, so the eye is led along the right one.
            way = facing(yaw + max(-math.pi / 2, min(math.pi / 2, left)), self._pitch)
            look = add(avatar.eye.position, rotated(FORWARD, way), _FAR)
            self._ground.intent = Intent(self._spot if moving else None, self._pace, look)
            yield self._ground.tick()

    def _view(self) -> tuple[float, float]:
        return yaw_pitch(self._ground.avatar.eye.orientation)


def legs_of(route: str, least: int) -> list[Leg]:
    """Whole laps, with at least this many legs."""
    return [*ROUTES[route]] * math.ceil(least / len(ROUTES[route]))
