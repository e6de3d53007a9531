"""The simulated person who acts the bot's Intents out, late and a little unsteadily."""

import math
import random
from collections import deque
from dataclasses import replace

from hardware.person import Person
from input.command import TICK
from input.intent import Act

REACTION_SECONDS = 0.12
TREMOR_HZ = 9.0
TREMOR = 0.02  # rad/s in the swing of the view
SWAY_HZ = 0.3
SWAY = 0.03  # of a stick's travel, and rad/s


class Performer:
    def __init__(self, person: Person | None = None) -> None:
        self.person = person  # their body, if a rig senses it
        self.t = 0.0
        self.act = Act()
        self._pending = deque([Act()] * round(REACTION_SECONDS / TICK))
        self._phases = [0.0] * 4

    def seed(self, seed: int) -> None:
        chance = random.Random(seed)
        self._phases = [chance.uniform(0, math.tau) for _ in self._phases]
        if self.person:
            self.person.seed(seed)

    def perform(self, act: Act) -> None:
        """Live one tick, having just decided on `act`."""
        self.t += TICK
        self._pending.append(act)
        due = self._pending.popleft()
        if self.person:
            self.person.move(due.posture)
        sway, drift = (SWAY * self._wave(SWAY_HZ, phase) for phase in self._phases[:2])
        shake, nod = (TREMOR * self._wave(TREMOR_HZ, phase) for phase in self._phases[2:])
        right, forward = due.move
        self.act = replace(
            due,
            move=(right + sway * abs(forward), forward),
            look=(due.look[0] + drift + shake, due.look[1] + nod),
        )

    def _wave(self, hertz: float, phase: float) -> float:
        return math.sin(math.tau * hertz * self.t + phase)
