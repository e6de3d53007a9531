"""What a bout and a training session share: the ring, the player, and someone facing them."""

import math
import random
from collections.abc import Callable, Sequence

from assets.brush import Brush
from games.avatar import Avatar
from games.boxing.fighter import ROPES, Fighter
from games.boxing.glove import Strike, Target
from games.boxing.player import Player
from games.boxing.styles import HANDICAPS
from games.boxing.viewpoint import Viewpoint
from games.collision import World
from games.events import Event, Outcome
from games.game import Options, digest
from input.command import MAP, TICK, AvatarCommand
from input.intent import Swing
from input.pose import Vec3

NAMES = ("jab", "cross", "hook", "uppercut")  # The event of a hit has the index of one.
START: Vec3 = (0.0, -0.45, 0.0)
_CIRCLING_HZ = 0.07
_WORN_CIRCLING = 0.4  # share of it that is left in a headset, where the player has to turn


def _brushes() -> list[Brush]:
    far, top = ROPES + 0.5, 2.6
    ropes = [
        Brush((-far, -far, 0.0), (-ROPES, far, top)),
        Brush((ROPES, -far, 0.0), (far, far, top)),
        Brush((-far, -far, 0.0), (far, -ROPES, top)),
        Brush((-far, ROPES, 0.0), (far, far, top)),
    ]
    return [Brush((-far, -far, -1.0), (far, far, 0.0)), *ropes]


class Ring:
    def __init__(self, options: Options, stature: float, circles: float) -> None:
        self.options, self.handicap = options, HANDICAPS[options.difficulty]
        self.avatar = Avatar(World(_brushes()), START, 0.0, options.top_speed)
        self.player = Player(self.avatar)
        self.fighter = Fighter(self.player, stature)
        self.ticks = self.score = 0
        self.outcome: Outcome | None = None
        self.map_hash = digest(("ring", ROPES))
        self.viewpoint = Viewpoint(self.player, self.fighter)
        self.player_down = self.opponent_down = False
        self.speed = 0.0  # m/s of the newest punch
        self.chance = random.Random(options.seed)
        self._circles = circles
        self._circled = 0.0  # s

    def route(self) -> Sequence[Vec3]:
        return ()

    def name_of(self, strike: Strike) -> str:
        if strike.swing is not Swing.STRAIGHT:
            return str(strike.swing)
        return "jab" if strike.side == self.player.lead else "cross"

    def _move_player(
        self,
        command: AvatarCommand,
        fighting: bool,
        targets: Callable[[Swing], Sequence[Target]],
        events: list[Event],
    ) -> list[Strike]:
        self.ticks += 1
        self._circled += TICK * fighting
        if command.pressed.count(MAP) % 2:
            self.viewpoint.outside = not self.viewpoint.outside
        circling = self._circles * math.sin(math.tau * _CIRCLING_HZ * self._circled)
        self.fighter.aside = circling * _WORN_CIRCLING * self.player.worn
        strikes = self.player.tick(command, circling, not fighting, targets)
        self.speed = strikes[-1].speed if strikes else self.speed
        events += [Event("swing", each.at, side=each.side) for each in strikes if not each.target]
        self.viewpoint.tick(self.player_down, self.opponent_down)
        return strikes
