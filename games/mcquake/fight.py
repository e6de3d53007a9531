"""Food fight: splat three sittings of rivals before they cover you, or the cafeteria closes."""

import math
from dataclasses import astuple, dataclass
from typing import NamedTuple

from assets.wording import clock_text
from games import movement, two_minutes
from games.events import Event, Outcome
from games.game import Options, Summary
from games.mcquake import rivals
from games.mcquake.food import (
    JELLY,
    MUSTARD,
    PLAYER,
    TOMATO,
    WEAPONS,
    Arsenal,
    Shot,
    Stain,
    fly,
    touches,
)
from games.mcquake.grounds import within
from games.mcquake.plan import GALLERY
from games.mcquake.rivals import Doing, Quarry, Rival, Skill
from games.mcquake.visit import BRISK, Visit
from input.command import TICK, AvatarCommand
from input.pose import Vec3, add

START: Vec3 = (33.0, 3.0, 0.0)
NAPKINS = len(WEAPONS)  # as the kind of a pick-up; the others are weapons
WIPED = 35.0  # of 100, by napkins
PICK_UP_REACH = 1.2  # m
RESTOCK, BREATHER, CLOSING = 25.0, 4.0, 360.0  # s, at a tempo of 1
LAST_ORDERS = 30.0  # s
BRIEF_PACE = 2.8  # m/s
PLAYER_RADIUS = 0.3  # m
SPLAT_POINTS, CLEAN_POINTS, PACE_POINTS = 100, 5, 500
STAR_MESS = (120.0, 50.0)  # the most that may be taken in all, for two stars and for three
_LOOK_TICKS = 12  # between one rival's looks
_ENTRANCE_RANGE = 14.0  # m from the player, within which nobody comes in


class Difficulty(NamedTuple):
    sittings: tuple[int, ...]  # how many rivals come to each
    speed: float  # share of the player's
    pause: float  # s
    error: float
    lead: float
    mess: float  # share of a weapon's mess that sticks to the player


DIFFICULTIES = {
    "easy": Difficulty((2, 3, 3), 0.42, 2.4, 0.045, 0.0, 0.17),
    "normal": Difficulty((3, 4, 5), 0.55, 1.6, 0.032, 0.5, 0.25),
    "hard": Difficulty((4, 5, 6), 0.68, 1.3, 0.026, 0.7, 0.28),
}
_CARRIED = (TOMATO, TOMATO, MUSTARD, JELLY, TOMATO, MUSTARD)
_ENTRANCES: tuple[tuple[Vec3, ...], ...] = (
    tuple((x, y, 0.0) for x, y in ((25, 33), (35, 33), (3, 17), (57, 19), (9, 35), (51, 33))),
    tuple((x, y, GALLERY) for x, y in ((23, 37), (37, 37), (3, 11), (57, 11), (5, 35), (55, 35))),
)
_STOCK: tuple[tuple[int, Vec3], ...] = (
    (MUSTARD, (32.0, 8.0, 0.0)),
    (MUSTARD, (5.0, 13.0, 0.0)),
    (MUSTARD, (55.0, 31.0, GALLERY)),
    (JELLY, (30.0, 21.0, 0.0)),
    (JELLY, (30.0, 31.0, GALLERY)),
    (JELLY, (55.0, 21.0, 0.0)),
    *((NAPKINS, (x, 15.0, 0.0)) for x in (15.0, 45.0)),
    (NAPKINS, (30.0, 33.0, 0.0)),
    (NAPKINS, (5.0, 31.0, GALLERY)),
    (NAPKINS, (30.0, -5.0, 0.0)),
)


@dataclass(slots=True)
class PickUp:
    kind: int
    spot: Vec3
    back_at: float = 0.0  # s


class FoodFight(Visit):
    def __init__(self, options: Options) -> None:
        super().__init__(options, START, 0.0)
        self.difficulty = level = DIFFICULTIES[options.difficulty]
        self.brief = two_minutes.is_brief(options)
        # A slow player has no time to seek the rivals out, so they come no slower than this.
        pace = max(self.top_speed, BRIEF_PACE * self.brief)
        speed = level.speed * min(pace, 1.4 * BRISK)
        self._skill = Skill(speed, self.tempo, level.pause, level.error, level.lead)
        self.closing = two_minutes.SECONDS if self.brief else CLOSING / min(1.0, self.tempo)
        # Once so many rivals are splatted the fight is won, however it ends.
        self.goal = level.sittings[0] if self.brief else sum(level.sittings)
        self.arsenal = Arsenal(self.chance)
        self.pick_ups = [PickUp(kind, spot) for kind, spot in _STOCK]
        self.shots: list[Shot] = []
        self.rivals: list[Rival] = []  # all who have come in so far
        self.standing: list[Rival] = []
        self.sitting = 0
        self.mess = self.mess_taken = 0.0
        self.hits = 0
        self._points = 0
        self._next_sitting = BREATHER / 2

    @property
    def splatted(self) -> int:
        return len(self.rivals) - len(self.standing)

    @property
    def score(self) -> int:
        if self.outcome is not Outcome.WON:
            return self._points
        pace = PACE_POINTS * (1 - self.seconds / self.closing)
        return self._points + round(CLEAN_POINTS * (100 - self.mess) + pace)

    @property
    def objective(self) -> Vec3 | None:
        """The nearest rival."""
        feet = self.avatar.feet
        spots = (rival.feet for rival in self.standing)
        return min(spots, key=lambda spot: math.dist(spot, feet), default=None)

    def stocked(self, pick_up: PickUp) -> bool:
        return self.seconds >= pick_up.back_at

    def tick(self, command: AvatarCommand) -> list[Event]:
        self.ticks += 1
        events = self.avatar.tick(command)
        if shot := self.arsenal.tick(command, self.avatar.aim, events):
            self.shots.append(shot)
        for place in self.avatar.passed:
            self._pick_up(place, events)
        height = 2 * movement.half_size(self.avatar.mover, self.avatar.gait)[2]
        feet, (vx, vy, _) = self.avatar.feet, self.avatar.mover.velocity
        quarry = Quarry(feet, add(feet, (0.0, 0.0, height * 0.8)), (vx, vy, 0.0))
        self._move_rivals(quarry, events)
        self.shots = [shot for shot in self.shots if self._flies_on(shot, quarry, height, events)]
        left = self.closing - self.seconds
        if self.sitting == len(self.difficulty.sittings) and not self.standing:
            self.finish(True, events)
        elif self.mess >= 100 or left <= 0:
            self.finish(self.splatted >= self.goal, events)
        elif left <= LAST_ORDERS < left + TICK:
            events.append(Event("hurry"))
        if not (self.standing or self.outcome) and self.seconds >= self._next_sitting:
            self._open_sitting(events)
        return events

    def route(self) -> list[Vec3]:
        goal = self.objective
        return self.grounds.way(self.avatar.feet, goal) if goal else []

    def summary(self) -> Summary:
        stars = 1 + sum(self.mess_taken <= most for most in STAR_MESS)
        facts = {
            "mcquake.facts.splatted": f"{self.splatted} / {sum(self.difficulty.sittings)}",
            "mcquake.facts.accuracy": f"{self.hits / max(1, self.arsenal.thrown):.0%}",
            "mcquake.facts.mess": f"{self.mess_taken:.0f}",
            "mcquake.facts.time": clock_text(self.seconds),
        }
        return Summary(stars if self.outcome is Outcome.WON else 0, facts)

    def state(self) -> tuple[object, ...]:
        return (
            (self.sitting, self._next_sitting, self.mess, self.mess_taken, self.hits),
            self.arsenal.state(),
            [each.back_at for each in self.pick_ups],
            [astuple(shot) for shot in self.shots],
            [rival.state() for rival in self.standing],
            self.chance_state(),
        )

    def _open_sitting(self, events: list[Event]) -> None:
        feet = self.avatar.feet
        doors = [
            [door for door in floor if math.dist(door, feet) > _ENTRANCE_RANGE]
            for floor in _ENTRANCES
        ]
        for floor in doors:
            self.chance.shuffle(floor)
        for seat in range(self.difficulty.sittings[self.sitting]):
            door, index = (doors[seat % 2] or doors[1 - seat % 2]).pop(), len(self.rivals)
            weapon = _CARRIED[seat] if self.sitting else TOMATO
            self.rivals.append(Rival(index, weapon, door, self._skill, self.grounds, self.chance))
            self.standing.append(self.rivals[-1])
        self.sitting += 1
        events.append(Event("sitting", index=self.sitting, rumble=0.2))

    def _move_rivals(self, quarry: Quarry, events: list[Event]) -> None:
        """They take turns to look and to plan, so that no tick is long."""
        for rival in self.standing:
            turn = (self.ticks + 2 * rival.index) % _LOOK_TICKS
            if turn == 0:
                rival.look(quarry)
            elif turn == 1 and rival.wants_post:
                rival.choose_post(quarry, [other.post for other in self.standing])
            rival.tick(quarry, self.shots, events)

    def _pick_up(self, feet: Vec3, events: list[Event]) -> None:
        for index, each in enumerate(self.pick_ups):
            if not (within(feet, each.spot, PICK_UP_REACH) and self.stocked(each)):
                continue
            if each.kind == NAPKINS and self.mess:
                self.mess = max(0.0, self.mess - WIPED)
            elif each.kind != NAPKINS and self.arsenal.has_room(each.kind):
                self.arsenal.refill(each.kind)
            else:
                continue
            each.back_at = self.seconds + RESTOCK / self.tempo
            events.append(Event("pick_up", each.spot, index, rumble=0.2))

    def _flies_on(self, shot: Shot, quarry: Quarry, height: float, events: list[Event]) -> bool:
        flying, weapon = fly(shot, self.grounds.flying, events), WEAPONS[shot.weapon]
        if shot.thrower == PLAYER:
            struck = [r for r in self.standing if touches(shot, r.feet, rivals.RADIUS, r.height)]
            if flying and not struck:
                return True
            shares = [
                (rival, 1.0 if rival in struck[:1] else self._splash(shot, rival.chest))
                for rival in self.standing
            ]
            self.hits += any(share for _, share in shares)
            for rival, share in shares:
                if share:
                    self._soil_rival(rival, shot.weapon, share, events)
        else:
            direct = touches(shot, quarry.feet, PLAYER_RADIUS, height)
            if flying and not direct:
                return True
            if share := 1.0 if direct else self._splash(shot, quarry.chest):
                mess = min(100 - self.mess, weapon.mess * share * self.difficulty.mess)
                self.mess, self.mess_taken = round(self.mess + mess, 6), self.mess_taken + mess
                source = self.rivals[shot.thrower].chest
                events.append(
                    Event("soiled", source, shot.weapon, rumble=min(1.0, 0.2 + mess / 25))
                )
        if flying:
            events.append(Event("burst", shot.position, shot.weapon))
        return False

    def _splash(self, shot: Shot, chest: Vec3) -> float:
        """The share of a burst that reaches someone. It rains down, so low cover is no help."""
        reach, gap = WEAPONS[shot.weapon].splash, math.dist(shot.position, chest)
        if gap >= reach:
            return 0.0
        world = self.grounds.flying
        crest = world.trace(shot.position, add(shot.position, (0.0, 0.0, 2.2))).end
        above = add(chest, (0.0, 0.0, 0.6))
        return min(0.8, 1.2 * (1 - gap / reach)) if world.clear(crest, above) else 0.0

    def _soil_rival(self, rival: Rival, weapon: int, share: float, events: list[Event]) -> None:
        before = rival.mess
        rival.soil(WEAPONS[weapon].mess * share)
        self._points += round(rival.mess) - round(before)
        events.append(Stain("hit", rival.chest, rival.index, weapon=weapon))
        if rival.doing is Doing.OUT:
            self.standing = [other for other in self.standing if other is not rival]
            self._points += SPLAT_POINTS * self.sitting
            self._next_sitting = self.seconds + BREATHER / self.tempo
            events.append(Event("out", rival.feet, rival.index, rumble=0.3))
