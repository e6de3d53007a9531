"""Wanders by ways that it has found to be safe, and goes to another spawn point when trapped."""

import math

from games.mcquake.roam.rules import RoamRules
from games.mcquake.roam.survey import Survey
from games.mcquake.roam.trips import Search, Trip, Trips
from games.pursuit import Pursuit
from input.command import JUMP, TICK_RATE, USE
from input.intent import Intent
from input.pose import Vec3, add, clamp, level_distance

STEER_AHEAD, LOOK_AHEAD = 1.2, 4.0  # m
CAREFUL_PACE = 0.5
FORESIGHT = 0.42  # s of reaction and braking
STUCK_SECONDS = 1.2  # without progress along a trip, at a top speed of a brisk walk or more
BOUNCING_SECONDS = 8
_BRISK = 2.8  # m/s
_SETBACKS = 4  # after each so many of which it gives a place up
_PIECES = 3  # of a search, each tick
_HOLD_TICKS, _SETTLE_TICKS = 5, 25  # after pressing a button: to let go, and to trust its effect


class RoamBot:
    def __init__(self, rules: RoamRules) -> None:
        self._rules, self._survey = rules, Survey(rules.level)
        self._trips = Trips(self._survey)
        self._trip, self._pursuit = Trip([]), Pursuit(())
        self._search: Search | None = None
        self._next: Trip | None = None
        self._feet = self._mark = rules.avatar.feet
        self._stuck = self._setbacks = self._braking = self._aloft = 0
        self._button, self._since_press = JUMP, _SETTLE_TICKS

    def __call__(self) -> Intent:
        avatar = self._rules.avatar
        self._since_press += 1
        self._take_bearings()
        do = frozenset({self._button} if self._since_press < _HOLD_TICKS else ())
        onward = add(avatar.eye.position, (*avatar.mover.velocity[:2], 0.0))
        if self._trip.points or avatar.mover.grounded:
            self._plan()
        go, look = self._pursuit.ahead(STEER_AHEAD), self._pursuit.ahead(LOOK_AHEAD)
        if not (go and look) or (self._arrived() and not self._trip.ride):
            return Intent(look=onward, do=do)
        if level_distance(avatar.feet, look) > 1.5:
            rise = clamp((look[2] - avatar.feet[2]) / 2, -0.6, 0.6)
            onward = (look[0], look[1], avatar.eye.position[2] + rise)
        self._watch_progress(go)
        if self._must_brake():
            return Intent(look=onward, do=do)
        near_brink = self._survey.near_brink(avatar.feet) or self._survey.near_brink(go)
        careful = near_brink or avatar.gait.pace > 1 or go[2] < avatar.feet[2] - 1.0
        return Intent(go, CAREFUL_PACE if careful else 1.0, onward, do)

    def _take_bearings(self) -> None:
        mover = self._rules.avatar.mover
        self._trips.visit([mover.feet])
        self._pursuit.advance(mover.feet)
        self._aloft = 0 if mover.grounded else self._aloft + 1
        lost = bool(self._trip.points) and self._pursuit.strayed and mover.grounded
        thrown = mover.velocity[2] > self._rules.level.gait.jump_speed
        moved = math.dist(mover.feet, self._feet) > 1.0
        if lost or thrown or moved or self._rules.level.effect_at(mover.feet):
            self._forget()
        self._feet = mover.feet
        if self._aloft > BOUNCING_SECONDS * TICK_RATE:
            self._aloft = 0
            self._press(USE)

    def _forget(self) -> None:
        self._trip, self._pursuit = Trip([]), Pursuit(())
        self._search = self._next = None

    def _press(self, button: str) -> None:
        self._button, self._since_press = button, 0

    def _arrived(self) -> bool:
        trip = self._trip
        near = 0.4 if trip.gem in self._rules.gems else 1.3
        return not trip.points or math.dist(self._rules.avatar.feet, trip.points[-1]) < near

    def _plan(self) -> None:
        """The next trip is sought, a little each tick, while this one is walked."""
        feet, trip = self._rules.avatar.feet, self._trip
        if trip.ride or self._since_press < _SETTLE_TICKS:
            return
        if self._next is None:
            start = trip.points[-1] if trip.points else feet
            self._search = self._search or self._trips.search(start, self._rules.gems)
            try:
                for _ in range(_PIECES):
                    next(self._search)
            except StopIteration as done:
                self._search, self._next = None, done.value
        elif self._arrived():
            self._trip, self._next, self._stuck = self._next, None, 0
            self._pursuit = Pursuit(self._trip.points)
            self._trips.visit(self._trip.points)
            if not self._trip.points:  # It is in a pit, or has seen all that it can reach.
                self._trips.start_afresh()
                self._press(USE)

    def _must_brake(self) -> bool:
        mover = self._rules.avatar.mover
        level_velocity = (*mover.velocity[:2], 0.0)
        self._braking -= 1
        if self._rules.ticks % 3 == 0 and mover.grounded and math.hypot(*level_velocity) > 1.0:
            _, safe = self._survey.walk(mover.feet, add(mover.feet, level_velocity, FORESIGHT))
            self._braking = self._braking if safe else 6
        return self._braking > 0

    def _watch_progress(self, go: Vec3) -> None:
        avatar = self._rules.avatar
        self._stuck += 1
        if math.dist(go, self._mark) > 0.5:
            self._mark, self._stuck = go, 0
        elif self._stuck > STUCK_SECONDS * TICK_RATE * max(1.0, _BRISK / avatar.top_speed):
            self._stuck, self._setbacks = 0, self._setbacks + 1
            self._trips.shun(go)
            self._forget()
            if self._setbacks % _SETBACKS == 0:
                self._press(USE)
            elif not self._survey.near_brink(avatar.feet):
                self._press(JUMP)
