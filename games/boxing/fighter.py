"""The body that faces the player: its footwork, its head and gloves, and the blows that it throws.

Its points are metres at size 1, from its eyes when it stands in its stance: X to its right, and Y
toward the player.
"""

import math
from dataclasses import dataclass
from enum import StrEnum

from games.boxing.glove import RADIUS, Target, Zone, swept
from games.boxing.player import Player
from games.boxing.styles import Guard
from input.command import TICK
from input.intent import Punch, Swing
from input.pose import (
    FORWARD,
    ZERO,
    Vec3,
    add,
    bearing,
    clamp,
    lerp,
    level_distance,
    limited,
    scaled,
    sub,
    turned,
    unit,
    wrapped,
)
from input.skeleton import OUTWARD, SIDES

ROPES = 2.7  # m from the middle of the ring
EYES = 1.55  # m high, at size 1
SIZES = (0.65, 1.25)
GAP = 0.11  # m that it stands beyond the player's reach
CLOSEST = 0.5  # m to the player's head
FOOTWORK, TOP_SPEED = 7.0, 2.2  # 1/s, and m/s
HEAD_RADIUS, BODY_RADIUS, CHEST = 0.125, 0.18, -0.46
SHORT_PUNCH = 0.1  # m by which it is taken to be nearer for a hook or an uppercut
STRIKE_SECONDS = 0.15
COMMIT_SECONDS = 0.5  # before a blow is let go, from when its aim no longer follows the player
LUNGE = 0.2  # m
PLAYER_HEAD = 0.1  # m of radius
PLAYER_BODY, PLAYER_CHEST = 0.22, 0.27  # m of radius, and the share of their height that it is down
CROUCHED = 0.15  # m
PARRY = 0.17  # m between a blow's path and a glove that stops it
COVER = 0.2  # m from a glove that it and the forearm shield, close to the body

# Of the right glove.
_GUARDS: dict[Guard, Vec3] = {
    Guard.HIGH: (0.088, 0.25, -0.115),
    Guard.WIDE: (0.235, 0.14, -0.05),
    Guard.LOW: (0.11, 0.27, -0.42),
    Guard.SHELL: (0.078, 0.2, -0.03),
    Guard.WEAVE: (0.15, 0.22, -0.23),
    Guard.OPEN: (0.28, 0.2, -0.4),
}
_LOADED: dict[Swing, Vec3] = {
    Swing.STRAIGHT: (0.25, -0.04, -0.08),
    Swing.HOOK: (0.56, 0.02, -0.03),
    Swing.UPPERCUT: (0.27, 0.06, -0.58),
}
# Where a blow comes from in its last stretch, from the point that it is aimed at.
_APPROACH: dict[Swing, Vec3] = {
    Swing.STRAIGHT: (0.03, -0.32, 0.0),
    Swing.HOOK: (0.4, -0.12, 0.0),
    Swing.UPPERCUT: (0.02, -0.16, -0.36),
}
_FOLLOW_THROUGH = {Swing.STRAIGHT: 0.3, Swing.HOOK: 1.0, Swing.UPPERCUT: 0.3}  # of the approach


class Result(StrEnum):
    LANDED = "hurt"
    BLOCKED = "blocked"
    DODGED = "dodged"


@dataclass(slots=True)
class Blow:
    punch: Punch
    tell: float  # s of wind-up
    aim: Vec3  # in the world
    age: float = 0.0

    @property
    def struck(self) -> float:
        """The share of the way from the end of the wind-up to the player."""
        return clamp((self.age - self.tell) / STRIKE_SECONDS, 0.0, 1.0)


def _sided(point: Vec3, side: str) -> Vec3:
    return (point[0] * OUTWARD[side], point[1], point[2])


class Fighter:
    def __init__(self, player: Player, stature: float) -> None:
        self._player, self._stature = player, stature
        self.size = stature * player.height / EYES
        self.feet: Vec3 = add(player.stance.base, (0.0, 2.0, 0.0))
        self.yaw = math.pi
        self.head = ZERO
        self.gloves = {side: _sided(_GUARDS[Guard.OPEN], side) for side in SIDES}
        self.guard = Guard.OPEN
        self.held: dict[str, Vec3] = {}  # gloves that are somewhere else than on guard
        self.blow: Blow | None = None
        self.standoff = 1.0  # m beyond the player's reach
        self.aside = 0.0  # rad round the player, from the way that they face
        self.reeling = 0.0  # 0 to 1
        self._knock = ZERO  # m/s of the head
        self._t = 0.0

    def state(self) -> tuple[object, ...]:
        return (self.feet, self.yaw, self.head, [*self.gloves.values()], self.guard, self.blow)

    def place(self, point: Vec3) -> Vec3:
        """One of its points, in the world."""
        return add(self.feet, turned(add(point, (0.0, 0.0, EYES)), self.yaw), self.size)

    def targets(self, swing: Swing) -> list[Target]:
        """With its gloves, where they are in the way of such a punch."""
        extra = 0.0 if swing is Swing.STRAIGHT else SHORT_PUNCH * self._player.size
        x, y, z = self.head
        chest = self.place((x / 2, y / 2, CHEST + z / 2))
        head = add(self.place(self.head), turned(FORWARD, self.yaw), 0.03 + extra)
        found = [
            Target(Zone.HEAD, head, (HEAD_RADIUS + extra / 3) * self.size),
            Target(Zone.BODY, chest, BODY_RADIUS * self.size + extra * (swing is Swing.HOOK)),
        ]
        zone = Zone.BODY if self.guard is Guard.LOW else Zone.HEAD
        if self.guard.covers(swing, zone):
            found += [Target(zone, self.place(at), RADIUS) for at in self.gloves.values()]
        return found

    def wind_up(self, punch: Punch, tell: float) -> None:
        self.blow = Blow(punch, tell, self._aim(punch))

    def knock(self, way: Vec3, power: float) -> None:
        self._knock = add(self._knock, turned(way, -self.yaw), 2.6 * power)

    def tick(self, measuring: bool, planted: bool = False) -> Result | None:
        """Returns what became of a blow, in the tick in which it arrives."""
        self._t += TICK
        if measuring:
            self.size = clamp(self._stature * self._player.height / EYES, *SIZES)
        if not planted:
            self._step()
        if blow := self.blow:
            blow.age += TICK
            if blow.age < blow.tell - COMMIT_SECONDS:
                blow.aim = self._aim(blow.punch)
        self._move_head()
        self._move_gloves()
        if not (blow and blow.struck == 1):
            return None
        self.blow = None
        return self._arrive(blow)

    def _aim(self, punch: Punch) -> Vec3:
        player = self._player
        if not punch.low:
            return player.head
        x, y, _ = lerp(player.stance.base, player.head, 0.4)
        return (x, y, player.height * (1 - PLAYER_CHEST))

    def _step(self) -> None:
        base, yaw, reach = self._player.stance
        gap, closest = GAP * self._player.size, CLOSEST * self._player.size
        distance = reach + gap + self.standoff + 0.025 * math.sin(self._t * 2.3)
        goal = add(base, turned(FORWARD, yaw + self.aside), distance)
        move = limited(scaled(sub(goal, self.feet), FOOTWORK), TOP_SPEED)
        feet, head = add(self.feet, move, TICK), self._player.head
        if (apart := level_distance(feet, head)) < closest:
            feet = add(feet, unit((*sub(feet, head)[:2], 0.0)), (closest - apart) / 2)
        x, y = (clamp(each, 0.3 - ROPES, ROPES - 0.3) for each in feet[:2])
        self.feet = (x, y, 0.0)
        self.yaw += wrapped(bearing(sub(base, self.feet))[0] - self.yaw) * 10 * TICK

    def _move_head(self) -> None:
        t, blow = self._t, self.blow
        goal = (0.025 * math.sin(t * 1.9), 0.0, 0.014 * math.sin(t * 7.5))
        if blow:
            side, wound = OUTWARD[blow.punch.side], min(1.0, blow.age / blow.tell)
            dip = -0.14 if blow.punch.low or blow.punch.swing is Swing.UPPERCUT else -0.02
            goal = (0.08 * side * wound, -0.07 * wound, dip * wound)
            if blow.struck:
                goal = (-0.06 * side, LUNGE, dip * blow.punch.low)
        elif self.reeling:
            goal = (0.1 * math.sin(t * 4.5), 0.04 * math.cos(t * 4.5) - 0.03, -0.04)
        elif self.guard is Guard.WEAVE:
            across = math.sin(t * 4.2)
            goal = (0.27 * across, 0.0, -0.1 * (1 - across * across) - 0.03)
        elif self.guard is Guard.SHELL:
            goal = (0.0, 0.03, -0.08)
        self.head = add(lerp(self.head, goal, 12 * TICK), self._knock, TICK)
        self._knock = scaled(self._knock, 1 - 14 * TICK)

    def _move_gloves(self) -> None:
        blow = self.blow
        for side, at in self.gloves.items():
            rest = add(_sided(_GUARDS[self.guard], side), self.head, 0.8)
            goal, rate = self.held.get(side, rest), 13.0
            if blow and blow.punch.side == side:
                loaded = _sided(_LOADED[blow.punch.swing], side)
                goal, rate = add(loaded, (0.0, 0.0, -0.38 * blow.punch.low)), 9.0
                if share := blow.struck**1.5:
                    aim = scaled(turned(sub(blow.aim, self.feet), -self.yaw), 1 / self.size)
                    aim = add(aim, (0.0, 0.0, -EYES))
                    approach = _sided(_APPROACH[blow.punch.swing], side)
                    via, end = add(aim, approach), add(aim, (0.0, -0.17, 0.0))
                    goal, rate = (
                        lerp(lerp(goal, via, share), lerp(via, end, share), share),
                        1 / TICK,
                    )
            self.gloves[side] = lerp(at, goal, rate * TICK)

    def _arrive(self, blow: Blow) -> Result:
        player, punch = self._player, blow.punch
        approach = turned(_sided(_APPROACH[punch.swing], punch.side), self.yaw)
        start, end = add(blow.aim, approach), add(blow.aim, approach, -_FOLLOW_THROUGH[punch.swing])
        centre = self._aim(punch)
        radius = ((PLAYER_BODY if punch.low else PLAYER_HEAD) + RADIUS) * player.size
        if swept(start, end, centre, radius) is None:
            return Result.DODGED
        start, gloves = add(blow.aim, approach, 1.5), [each.at for each in player.gloves.values()]
        parry, cover = PARRY * player.size, COVER * player.size
        parried = any(swept(start, blow.aim, glove, parry) is not None for glove in gloves)
        cheek = add(centre, unit(sub(unit(approach), turned(FORWARD, self.yaw))), parry)
        covered = any(math.dist(glove, cheek) < cover for glove in gloves)
        # A crouch brings the elbows down over the ribs.
        tucked = punch.low and player.head[2] < player.height - CROUCHED * player.size
        return Result.BLOCKED if parried or covered or tucked else Result.LANDED
