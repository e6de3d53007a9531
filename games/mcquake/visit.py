"""What the three modes share: the player in the cafeteria, a clock and a seeded chance."""

import math
import random

from games.avatar import Avatar
from games.events import Event, Outcome
from games.game import Options
from games.mcquake.gait import gait_for
from games.mcquake.grounds import grounds
from input.command import TICK
from input.pose import Vec3, clamp

BRISK = 4.5  # m/s: the top speed for which timers and throws are tuned


class Visit:
    def __init__(self, options: Options, start: Vec3, yaw: float, armed: bool = True) -> None:
        self.options, self.grounds = options, grounds()
        self.map_hash = self.grounds.map_hash
        gait = gait_for(options)
        self.avatar = Avatar(
            self.grounds.walking,
            start,
            yaw,
            options.top_speed,
            gait,
            tangible=self.grounds.flying,
            armed=armed,
        )
        self.top_speed = options.top_speed * gait.pace  # m/s
        # How fast all that is not a walk happens. Arms do not slow down as much as legs.
        self.tempo = clamp(math.sqrt(self.top_speed / BRISK), 0.4, 1.2)
        self.chance = random.Random(options.seed)
        self.ticks = 0
        self.outcome: Outcome | None = None

    @property
    def seconds(self) -> float:
        return self.ticks * TICK

    def chance_state(self) -> int:
        """Stands for the generator's whole state, which is long."""
        return hash(self.chance.getstate()[1]) % 2**32

    def finish(self, won: bool, events: list[Event]) -> None:
        self.outcome = Outcome.WON if won else Outcome.LOST
        events.append(Event(self.outcome.value, self.avatar.feet, rumble=0.7))
