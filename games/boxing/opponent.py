"""How an opponent fights: when to guard what, when to attack, and what a punch does to them."""

import random
from enum import StrEnum

from games.boxing.fighter import Fighter, Result
from games.boxing.glove import Strike, Zone
from games.boxing.styles import Guard, Handicap, Style
from games.events import Event
from input.command import TICK
from input.intent import Punch, Swing

HEALTH = 100.0
GUARD_SECONDS = (1.1, 2.2)
FOLLOW_UP, COUNTER = 0.8, 0.7  # shares of the tell
SHELL_SECONDS = 0.8
OPEN_SECONDS = {Result.LANDED: 0.25, Result.BLOCKED: 0.5, Result.DODGED: 1.15}
STAGGER_SECONDS = 1.5
STAGGERING = 13.0  # of damage in quick succession
SHAKING_OFF = 3.0  # of that, a second
COOLING = 0.45  # 1/s at which a flurry is forgotten
WINDED = 0.006  # share that a tell lengthens by for each point of damage to the body
RETREAT_SECONDS = 0.7


class Doing(StrEnum):
    GUARDING = "guarding"
    ATTACKING = "attacking"
    RECOVERING = "recovering"  # and open to a counter
    COVERING = "covering"
    STAGGERING = "staggering"


class Opponent:
    def __init__(
        self, body: Fighter, style: Style, handicap: Handicap, chance: random.Random
    ) -> None:
        self.body, self.style, self._handicap, self._chance = body, style, handicap, chance
        self.health = HEALTH
        self.winded = 0.0  # damage to the body so far
        self.reset()

    def reset(self) -> None:
        """Come out for a round, or back from a count."""
        self.doing, self._left = Doing.GUARDING, self._chance.uniform(*self.style.pause)
        self._guard_left = self._shaken = self._heat = self._retreating = 0.0
        self._combination: list[Punch] = []
        self.body.blow, self.body.reeling = None, 0.0

    def state(self) -> tuple[object, ...]:
        timers = (self._left, self._guard_left, self._shaken, self._heat)
        return (self.health, self.doing, timers, self._combination, self._chance.getstate()[1][-1])

    def damage_of(self, punch: Punch) -> float:
        weight = 1.3 if punch.swing is not Swing.STRAIGHT else 0.7 if punch.side == "left" else 1.0
        return self.style.damage * self._handicap.damage * weight * (0.75 if punch.low else 1.0)

    def think(self, result: Result | None, events: list[Event]) -> None:
        """Once a tick, with what has just become of its blow."""
        body = self.body
        self._left -= TICK
        self._heat *= 1 - COOLING * TICK
        self._shaken = max(0.0, self._shaken - SHAKING_OFF * TICK)
        self._retreating -= TICK
        body.standoff = self.style.retreat if self._retreating > 0 else 0.0
        body.reeling = float(self.doing is Doing.STAGGERING)
        if result and self._combination:
            self._next_blow(FOLLOW_UP, events)
        elif result:
            self._become(Doing.RECOVERING, OPEN_SECONDS[result], Guard.OPEN)
        elif self.doing is Doing.GUARDING:
            self._guard_left -= TICK
            if self._left <= 0:
                self._attack(1.0, events)
            elif self._guard_left <= 0:
                self._guard(self._chance.choice(self.style.guards))
        elif self.doing is Doing.COVERING and self._left <= 0:
            self._attack(COUNTER, events)
        elif self.doing is not Doing.ATTACKING and self._left <= 0:
            self._retreating = RETREAT_SECONDS
            self.doing, self._left = Doing.GUARDING, self._chance.uniform(*self.style.pause)
            self._guard(self._chance.choice(self.style.guards))

    def parry(self, events: list[Event]) -> None:
        """It has blocked a punch."""
        if self.doing is Doing.GUARDING and self._chance.random() < self.style.counters:
            self._attack(COUNTER, events)
        else:
            self._note_flurry()

    def suffer(self, strike: Strike, zone: Zone, damage: float, events: list[Event]) -> float:
        """Returns the health that it has lost."""
        damage /= self.style.toughness * self._handicap.toughness
        self.health = max(0.0, self.health - damage)
        self.winded += damage * (zone is Zone.BODY)
        if self.doing is Doing.STAGGERING:
            return damage
        self._shaken += damage
        if self._shaken >= STAGGERING:
            self._shaken, self._heat, self._combination, self.body.blow = 0.0, 0.0, [], None
            self._become(Doing.STAGGERING, STAGGER_SECONDS, Guard.OPEN)
            events.append(Event("stagger", self.body.place(self.body.head)))
        elif self.doing is Doing.GUARDING and self._chance.random() < self.style.reads:
            head = Guard.WIDE if strike.swing is Swing.HOOK else Guard.HIGH
            self._guard(Guard.LOW if zone is Zone.BODY else head)
        self._note_flurry()
        return damage

    def _note_flurry(self) -> None:
        self._heat += 1
        if self._heat > self.style.patience and self.doing is Doing.GUARDING:
            self._become(Doing.COVERING, SHELL_SECONDS, Guard.SHELL)

    def _become(self, doing: Doing, seconds: float, guard: Guard) -> None:
        self.doing, self._left, self.body.guard = doing, seconds, guard

    def _guard(self, guard: Guard) -> None:
        self.body.guard, self._guard_left = guard, self._chance.uniform(*GUARD_SECONDS)

    def _attack(self, haste: float, events: list[Event]) -> None:
        self._combination = list(self._chance.choice(self.style.combinations))
        self._become(Doing.ATTACKING, 0.0, Guard.HIGH)
        self._retreating = 0.0
        self._next_blow(haste, events)

    def _next_blow(self, haste: float, events: list[Event]) -> None:
        punch = self._combination.pop(0)
        slowed = 1 + min(0.3, WINDED * self.winded)
        self.body.wind_up(punch, self.style.tell * self._handicap.tell * haste * slowed)
        events.append(Event("tell", self.body.place(self.body.gloves[punch.side])))
