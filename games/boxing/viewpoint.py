"""What a screen shows: the view from just behind the player's eyes, or from outside the fight."""

import math

from games.boxing.fighter import Fighter
from games.boxing.player import Player
from input.command import TICK
from input.intent import Punch, Swing
from input.pose import (
    FORWARD,
    Pose,
    add,
    bearing,
    composed,
    facing,
    lerp,
    sub,
    turned,
    wrapped,
)
from input.skeleton import OUTWARD

BEHIND, ABOVE = 0.33, 0.07  # m from the eyes, so that the player sees their own gloves
OVER = 0.72  # m that it goes forward, past the gloves, to look down at someone
FOLLOWING = 0.8  # share of the head's movement that the view makes
LOOK_BELOW = 0.15  # m under the other's eyes
ROLL = 0.3  # rad for each metre of a slip
FLOORED = 0.55  # m high
OUTSIDE = (2.05, -0.75, 1.5)  # m to the right of the two, ahead of them, and up


class Viewpoint:
    def __init__(self, player: Player, fighter: Fighter) -> None:
        self._player, self._fighter = player, fighter
        self.outside = False
        self._sunk = self._looking_down = 0.0
        self._jolt = (0.0, 0.0)  # rad of yaw and pitch
        self._yaw = 0.0

    @property
    def spectator(self) -> Pose:
        middle = lerp(self._player.stance.base, self._fighter.feet, 0.5)
        eye = add(middle, turned(OUTSIDE, self._yaw))
        looked_at = add(middle, (0.0, 0.0, 1.1 - 0.35 * self._looking_down))
        return Pose(eye, facing(*bearing(sub(looked_at, eye))))

    def jolt(self, punch: Punch, strength: float) -> None:
        across = punch.swing is Swing.HOOK and not punch.low
        pitch = -0.09 if punch.low else 0.02 if across else 0.09
        self._jolt = (
            strength * OUTWARD[punch.side] * (-0.12 if across else -0.02),
            strength * pitch,
        )

    def tick(self, player_down: bool, opponent_down: bool) -> None:
        player, fighter = self._player, self._fighter
        base = player.stance.base
        self._yaw += wrapped(bearing(sub(fighter.feet, base))[0] - self._yaw) * 5 * TICK
        self._sunk += (player_down - self._sunk) * 4 * TICK
        self._looking_down += (opponent_down - self._looking_down) * 3 * TICK
        self._jolt = (self._jolt[0] * (1 - 7 * TICK), self._jolt[1] * (1 - 7 * TICK))

    @property
    def view(self) -> Pose:
        if self.outside:
            return self.spectator
        player, fighter, base = self._player, self._fighter, self._player.stance.base
        upright = (base[0], base[1], player.height)
        ahead = (OVER * self._looking_down - BEHIND) * player.size
        x, y, z = add(lerp(upright, player.head, FOLLOWING), turned(FORWARD, self._yaw), ahead)
        eye = (x, y, z + ABOVE + (FLOORED - z) * self._sunk)
        distance = math.dist(base, fighter.feet) + 1.1 * self._looking_down
        height = (player.height - LOOK_BELOW * player.size) * (1 - 0.8 * self._looking_down)
        target = add((base[0], base[1], height), turned(FORWARD, self._yaw), distance)
        yaw, pitch = bearing(sub(target, eye))
        roll = ROLL * turned(sub(player.head, upright), -self._yaw)[0] + 0.3 * self._sunk
        looking = facing(yaw + self._jolt[0], pitch + self._jolt[1])
        return Pose(eye, composed(looking, (math.cos(roll / 2), 0.0, math.sin(roll / 2), 0.0)))
