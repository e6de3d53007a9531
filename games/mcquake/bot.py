"""Plays the three modes. It knows the map and where everyone is, but aims only at what it sees."""

import math

from games.game import Bot
from games.mcquake.course import Course
from games.mcquake.fight import NAPKINS, FoodFight
from games.mcquake.food import JELLY, MUSTARD, TOMATO, WEAPONS, Weapon, launch
from games.mcquake.rivals import Rival
from games.mcquake.rules import CafeteriaRules
from games.mcquake.targets import MARK, Range
from games.mcquake.visit import BRISK, Visit
from games.pursuit import Pursuit
from input.command import FIRE, NEXT_WEAPON, TICK_RATE
from input.intent import Intent
from input.pose import FORWARD, Vec3, add, bearing, facing, rotated, scaled, sub, turned

STEER_AHEAD, LOOK_AHEAD = 1.3, 4.0  # m
LAG = 0.25  # s by which a swinging view trails what it follows
THROW_RANGE, CLOSE_ENOUGH = 20.0, 9.0  # m
NEEDS_NAPKINS = 45.0  # of 100
_WEAVE_TICKS = 100


def cafeteria_bot(rules: CafeteriaRules) -> Bot:
    if isinstance(rules, FoodFight):
        return FightBot(rules)
    return RangeBot(rules) if isinstance(rules, Range) else CourseBot(rules)


def _sights(eye: Vec3, mark: Vec3, weapon: Weapon) -> Vec3:
    """Where to look so that a shot comes down on the mark."""
    velocity = launch(eye, mark, weapon.speed, weapon.gravity) or sub(mark, eye)
    yaw, pitch = bearing(velocity)
    return add(eye, rotated(FORWARD, facing(yaw, pitch - weapon.loft)), math.dist(eye, mark))


def _take_aim(rules: Visit, mark: Vec3, drift: Vec3, weapon: Weapon) -> tuple[Vec3, float]:
    """Where to look for a mark that moves by `drift` m/s, and by how many metres the aim is off."""
    aim = rules.avatar.aim
    distance = math.dist(aim.position, mark)
    sights = _sights(aim.position, add(mark, drift, distance / weapon.speed), weapon)
    pointed = add(aim.position, rotated(FORWARD, aim.orientation), math.dist(aim.position, sights))
    across = sub(drift, rules.avatar.mover.velocity)
    return add(sights, across, LAG), math.dist(pointed, sights)


def _follow(rules: Visit, pursuit: Pursuit) -> Intent:
    """Along a route, no faster than corners can be taken."""
    eye_height = rules.avatar.eye.position[2] - rules.avatar.feet[2]
    pace = 1.0 if rules.top_speed < 1.5 * BRISK else 0.6
    ahead = STEER_AHEAD * max(1.0, pace * rules.top_speed / BRISK)
    return pursuit.intent(ahead, LOOK_AHEAD, eye_height, pace)


class CourseBot:
    def __init__(self, rules: Course) -> None:
        self._rules = rules
        self._pursuit = Pursuit(())
        self._passed, self._patience = 0, 0

    def __call__(self) -> Intent:
        rules = self._rules
        self._pursuit.advance(rules.avatar.feet)
        self._patience -= 1
        if rules.passed != self._passed:
            self._passed, self._patience = rules.passed, 2 * TICK_RATE
        if self._pursuit.strayed or self._patience <= 0:
            self._pursuit, self._patience = Pursuit(rules.route()), 2 * TICK_RATE
        return _follow(rules, self._pursuit)


class RangeBot:
    def __init__(self, rules: Range) -> None:
        self._rules = rules
        self._steady = 0  # ticks for which the aim has been good

    def __call__(self) -> Intent:
        rules = self._rules
        if not rules.on_mark:
            return Intent(MARK)
        if not rules.raised:
            return Intent(look=add(MARK, (0.0, -12.0, 1.6)))
        target = rules.raised[0]
        mark = rules.centre(target)
        drift = scaled(sub(rules.centre(target, 0.5), mark), 2.0)
        look, off = _take_aim(rules, mark, drift, WEAPONS[TOMATO])
        ready = off < 0.6 * rules.difficulty.radius and not (rules.shots or rules.arsenal.wait)
        self._steady = self._steady + 1 if ready else 0
        return Intent(look=look, do=frozenset({FIRE} if self._steady > 8 else ()), watching=True)


class FightBot:
    def __init__(self, rules: FoodFight) -> None:
        self._rules = rules
        self._pursuit = Pursuit(())
        self._target: Rival | None = None
        self._errand: Vec3 | None = None

    def __call__(self) -> Intent:
        rules = self._rules
        feet = rules.avatar.feet
        self._pursuit.advance(feet)
        if rules.ticks % 9 == 0:
            self._target = self._choose_target()
        if rules.ticks % TICK_RATE == 1:
            self._plan()
        walk, target = _follow(rules, self._pursuit), self._target
        if target is None or target not in rules.standing:
            return walk
        distance, weapon = math.dist(feet, target.feet), WEAPONS[rules.arsenal.held]
        look, off = _take_aim(rules, target.chest, target.velocity, weapon)
        do = {FIRE} if off < 0.7 + weapon.splash / 4 else set()
        if rules.arsenal.held != self._best_weapon(distance) and rules.ticks % 45 < 4:
            do = {NEXT_WEAPON}
        go, way = walk.go, walk.way
        if self._errand is None and distance < CLOSE_ENOUGH:
            side = 1 if rules.ticks // _WEAVE_TICKS % 2 else -1
            go = add(feet, turned((side, 0.0, 0.0), bearing(sub(target.feet, feet))[0]))
            way = ()
        return Intent(go, 0.6, look, frozenset(do), way, watching=True)

    def _best_weapon(self, distance: float) -> int:
        arsenal = self._rules.arsenal
        if distance < 11 and arsenal.has(MUSTARD):
            return MUSTARD
        return JELLY if distance < 14 and arsenal.has(JELLY) else TOMATO

    def _choose_target(self) -> Rival | None:
        rules, eye = self._rules, self._rules.avatar.eye.position
        near = [each for each in rules.standing if math.dist(eye, each.chest) < THROW_RANGE]
        seen = rules.grounds.in_sight(eye, [each.chest for each in near])
        return min(
            (each for each, visible in zip(near, seen, strict=True) if visible),
            key=lambda each: math.dist(eye, each.chest) - 6 * (each is self._target),
            default=None,
        )

    def _plan(self) -> None:
        rules, feet = self._rules, self._rules.avatar.feet
        spots = []
        for each in filter(rules.stocked, rules.pick_ups):
            gap = math.dist(feet, each.spot) + 5 * abs(feet[2] - each.spot[2])
            if each.kind == NAPKINS:
                wanted = rules.mess >= (NEEDS_NAPKINS if rules.standing else 10)
            else:
                wanted = not rules.arsenal.has(each.kind) and (gap < 13 or not rules.standing)
            if wanted:
                spots.append((gap, each.spot))
        self._errand = min(spots)[1] if spots else None
        way = [*rules.grounds.way(feet, self._errand), self._errand] if self._errand else []
        way = way or rules.route()
        self._pursuit = Pursuit(way and rules.grounds.straightened(way[:12]) + way[12:])
