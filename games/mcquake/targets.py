"""Range: targets pop up on the terrace and the lawn, and each tomato should find one."""

import math
from dataclasses import astuple, dataclass
from typing import NamedTuple

from games.events import Event, Outcome
from games.game import Options, Summary
from games.mcquake.food import Arsenal, Shot, fly
from games.mcquake.visit import Visit
from input.command import AvatarCommand
from input.pose import Vec3, add, lerp, level_distance

MARK: Vec3 = (30.0, -2.0, 0.0)  # where the player stands
MARK_RADIUS = 3.0  # m from it, beyond which nothing can be thrown
PER_ROUND = 8
RING_POINTS = (100, 60, 30)  # from the middle out, in rings of equal width
ACCURACY_POINTS = 1500
STAR_ACCURACY = (0.6, 0.8)
RISE_SECONDS, BREAK = 0.25, 3.0  # s
SLIDE, SLIDE_RATE = 1.5, 0.9  # m each way, rad/s

# Where targets stand, as X, Y and the height of the middle.
_TERRACE = ((23.5, -7.0, 1.3), (26.5, -9.0, 1.7), (30, -9.5, 1.2), (33.5, -9, 1.7), (36.5, -7, 1.3))
_LAWN = ((22.0, -15.0, 1.6), (26, -18, 2.2), (30, -17, 2.8), (34, -18, 2.2), (38, -15, 1.6))
_SLIDING = ((24.0, -12.5, 1.5), (30.0, -13.0, 2.0), (36.0, -12.5, 1.5))
STANDS: tuple[Vec3, ...] = (*_TERRACE, *_LAWN, *_SLIDING)
FIRST_SLIDING = len(_TERRACE) + len(_LAWN)
ROUNDS = (range(len(_TERRACE)), range(2, FIRST_SLIDING), range(len(_TERRACE), len(STANDS)))


class Difficulty(NamedTuple):
    radius: float  # m
    shown: float  # s that a target stays up, at a tempo of 1
    gap: float  # s from one to the next
    needed: int  # hits


DIFFICULTIES = {
    "easy": Difficulty(0.75, 4.5, 3.0, 12),
    "normal": Difficulty(0.6, 3.4, 2.2, 16),
    "hard": Difficulty(0.45, 2.4, 1.5, 19),
}


@dataclass(slots=True)
class Target:
    stand: int
    round: int
    up: float  # s
    down: float
    ring: int | None = None  # where it was hit


def place(stand: int, seconds: float) -> Vec3:
    """The middle of a raised target."""
    slide = SLIDE * math.sin(seconds * SLIDE_RATE + stand) if stand >= FIRST_SLIDING else 0.0
    return add(STANDS[stand], (slide, 0.0, 0.0))


class Range(Visit):
    def __init__(self, options: Options) -> None:
        super().__init__(options, MARK, math.pi)
        self.difficulty = DIFFICULTIES[options.difficulty]
        self.arsenal = Arsenal(self.chance)
        self.shots: list[Shot] = []
        self.targets = self._programme()
        self.raised: list[Target] = []
        self.shown = 0
        self.streak = self.best_streak = 0
        self._points = 0

    @property
    def hits(self) -> int:
        return sum(target.ring is not None for target in self.targets)

    @property
    def accuracy(self) -> float:
        """Of the tomatoes that have landed."""
        return self.hits / max(1, self.arsenal.thrown - len(self.shots))

    @property
    def round(self) -> int:
        return self.targets[max(0, self.shown - 1)].round

    @property
    def on_mark(self) -> bool:
        return level_distance(self.avatar.feet, MARK) <= MARK_RADIUS

    @property
    def score(self) -> int:
        bonus = ACCURACY_POINTS * self.accuracy * self.hits / len(self.targets)
        return self._points + (round(bonus) if self.outcome else 0)

    def centre(self, target: Target, after: float = 0.0) -> Vec3:
        return place(target.stand, (self.seconds + after) * self.tempo)

    def tick(self, command: AvatarCommand) -> list[Event]:
        self.ticks += 1
        events = self.avatar.tick(command)
        trigger = command if self.on_mark else AvatarCommand()
        if shot := self.arsenal.tick(trigger, self.avatar.aim, events):
            self.shots.append(shot)
        self.shots = [shot for shot in self.shots if self._flies_on(shot, events)]
        for target in self.raised:
            if self.seconds >= target.down:
                events.append(Event("drop", self.centre(target), target.stand))
        self.raised = [target for target in self.raised if self.seconds < target.down]
        if self.shown == len(self.targets):
            if not (self.raised or self.shots):
                self.finish(self.hits >= self.difficulty.needed, events)
        elif self.seconds >= (target := self.targets[self.shown]).up:
            if self.shown % PER_ROUND == 0:
                events.append(Event("round", index=target.round))
            self.shown += 1
            self.raised.append(target)
            events.append(Event("pop", self.centre(target), target.stand))
        return events

    def route(self) -> list[Vec3]:
        return [] if self.on_mark else [*self.grounds.way(self.avatar.feet, MARK), MARK]

    def summary(self) -> Summary:
        stars = 1 + sum(self.accuracy >= least for least in STAR_ACCURACY)
        facts = {
            "mcquake.facts.targets": f"{self.hits} / {len(self.targets)}",
            "mcquake.facts.accuracy": f"{self.accuracy:.0%}",
            "mcquake.facts.bullseyes": str(sum(target.ring == 0 for target in self.targets)),
            "mcquake.facts.streak": str(self.best_streak),
        }
        return Summary(stars if self.outcome is Outcome.WON else 0, facts)

    def state(self) -> tuple[object, ...]:
        things = [*map(astuple, self.shots), *map(astuple, self.targets)]
        return (self.arsenal.state(), things, self.shown, self.streak, self.best_streak)

    def _programme(self) -> list[Target]:
        level, slowness = self.difficulty, 1 / min(1.0, math.sqrt(self.tempo))
        targets: list[Target] = []
        at = 1.0
        for index, stands in enumerate(ROUNDS):
            at += BREAK
            for _ in range(PER_ROUND):
                busy = [target.stand for target in targets[-2:]]
                stand = self.chance.choice([each for each in stands if each not in busy])
                targets.append(Target(stand, index, at, at + level.shown * slowness))
                at += level.gap * slowness * self.chance.uniform(0.8, 1.2)
        return targets

    def _flies_on(self, shot: Shot, events: list[Event]) -> bool:
        before = shot.position
        flying = fly(shot, self.grounds.flying, events)
        for target in self.raised:
            centre, radius = self.centre(target), self.difficulty.radius
            if not before[1] > centre[1] >= shot.position[1]:
                continue
            at = lerp(
                before, shot.position, (before[1] - centre[1]) / (before[1] - shot.position[1])
            )
            if (off := math.dist(at, centre)) < radius:
                self._score(target, int(len(RING_POINTS) * off / radius), at, events)
                return False
        if not flying:
            self.streak = 0
        return flying

    def _score(self, target: Target, ring: int, at: Vec3, events: list[Event]) -> None:
        target.ring = ring
        self.raised.remove(target)
        self._points += RING_POINTS[ring]
        self.streak += 1
        self.best_streak = max(self.best_streak, self.streak)
        events += [Event("burst", at), Event("struck", at, ring, rumble=0.4 - 0.1 * ring)]
