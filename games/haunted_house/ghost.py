"""The ghost's mind. It knows only what it is told that it sees and hears."""

import math
import random
from enum import StrEnum

from games.haunted_house import plan
from games.haunted_house.house import Ways
from input.command import TICK
from input.pose import Vec3, bearing, clamp, lerp, level_distance, sub, wrapped


class Mood(StrEnum):
    ASLEEP = "asleep"
    PATROL = "patrol"
    INVESTIGATE = "investigate"  # on its way to a noise
    ALERT = "alert"  # It has just seen the player, who gets a moment's start.
    CHASE = "chase"
    SEARCH = "search"  # round where it lost the player, or heard them
    WITHDRAW = "withdraw"  # after a catch, blind and deaf


# Shares of the player's top speed. The speed of a chase depends on the difficulty.
_SPEEDS = {Mood.PATROL: 0.27, Mood.INVESTIGATE: 0.44, Mood.SEARCH: 0.3, Mood.WITHDRAW: 0.6}
# Seconds, at the top speed of a keyboard.
ALERT_SECONDS, PAUSE_SECONDS = 0.8, 1.2
MEMORY = 1.2  # for which it still knows where someone who has slipped from sight is
_REPLAN = 0.4
SEARCH_RADIUS = 5.0  # m
_TURN_RATE = 4.0  # rad/s
_HAUNTS = tuple(name for name in plan.ROOMS if name != "steps")


class Ghost:
    def __init__(
        self,
        ways: Ways,
        chance: random.Random,
        at: Vec3,
        top_speed: float,
        slowness: float,
        chase_speed: float,
        search_seconds: float,
        sleep_seconds: float,
    ) -> None:
        self._ways, self._chance = ways, chance
        self._top_speed, self._slowness, self._search_seconds = top_speed, slowness, search_seconds
        self._speeds = _SPEEDS | {Mood.CHASE: chase_speed}
        self.at = self.previous = self.lead = at  # The lead is where it thinks the player is.
        self.yaw = 0.0
        self.mood = Mood.ASLEEP
        self.path: list[Vec3] = []
        self._timer = sleep_seconds  # until the mood ends
        self._pause = 0.0  # until it looks for a new way
        self._unseen = math.inf
        self._rounds = 0

    @property
    def watchful(self) -> bool:
        return self.mood not in (Mood.ASLEEP, Mood.WITHDRAW)

    @property
    def hunting(self) -> bool:
        return self.mood in (Mood.ALERT, Mood.CHASE)

    def state(self) -> tuple[object, ...]:
        timers = (self._timer, self._pause, self._unseen, self._rounds)
        return (self.at, self.lead, self.yaw, str(self.mood), self.path, timers)

    def see(self, feet: Vec3) -> None:
        if self.watchful:
            self.lead, self._unseen = feet, 0.0
            if not self.hunting:
                self._become(Mood.ALERT, ALERT_SECONDS)

    def hear(self, feet: Vec3) -> None:
        if self.watchful and not self.hunting:
            self.lead = feet
            self._become(Mood.INVESTIGATE)
            self.path = self._ways.route(self.at, feet)

    def withdraw(self) -> None:
        """To one of the rooms furthest off."""
        self._become(Mood.WITHDRAW)
        posts = [self._chance.choice(self._ways.posts[name]) for name in _HAUNTS]
        posts.sort(key=lambda post: math.dist(post, self.at))
        self.path = self._ways.route(self.at, self._chance.choice(posts[-3:]))

    def tick(self, player: Vec3, trail: bool) -> None:
        """`trail` is false while the player is hidden, which breaks the scent at once."""
        dt = TICK / self._slowness
        self._timer -= dt
        self._unseen += dt
        self.previous = self.at
        if self.mood is Mood.ASLEEP:
            if self._timer <= 0:
                self._become(Mood.PATROL)
        elif self.mood is Mood.ALERT:
            self._face(self.lead)
            if self._timer <= 0:
                self._become(Mood.CHASE)
        elif self.mood is Mood.CHASE:
            self._chase(player if trail else self.lead, dt)
        elif self.mood is Mood.SEARCH and self._timer <= 0:
            self._become(Mood.PATROL)
            self.path = self._ways.route(self.at, self._next_haunt(None))
        elif not self.path:
            self._arrive(player, dt)
        self._glide()

    def _become(self, mood: Mood, seconds: float = 0.0) -> None:
        self.mood, self._timer, self._pause, self.path = mood, seconds, 0.0, []

    def _chase(self, player: Vec3, dt: float) -> None:
        self._pause -= dt
        if self._unseen < MEMORY:
            self.lead = player
            if self._pause <= 0 or not self.path:
                self._pause = _REPLAN
                near = math.dist(self.at, player) < 4.0 and self._ways.straight(self.at, player)
                self.path = [player] if near else self._ways.route(self.at, player)
        elif not self.path:
            self._become(Mood.SEARCH, self._search_seconds)

    def _arrive(self, player: Vec3, dt: float) -> None:
        """It looks about, and then moves on."""
        if self.mood is Mood.INVESTIGATE:
            self._become(Mood.SEARCH, self._search_seconds / 2)
        elif self.mood is Mood.WITHDRAW:
            self._become(Mood.PATROL)
        self._pause += dt
        self.yaw = wrapped(self.yaw + 1.6 * dt)
        if self._pause < PAUSE_SECONDS:
            return
        self._pause = 0.0
        if self.mood is Mood.SEARCH:
            near = [
                post
                for posts in self._ways.posts.values()
                for post in posts
                if math.dist(post, self.lead) < SEARCH_RADIUS and abs(post[2] - self.lead[2]) < 2
            ]
            goal = self._chance.choice(near or [self.lead])
        else:
            self._rounds += 1
            goal = self._next_haunt(None if self._rounds % 2 else plan.room_at(player))
        self.path = self._ways.route(self.at, goal)

    def _next_haunt(self, warm: plan.Room | None) -> Vec3:
        """Every other round it is drawn to the room where the player is."""
        here = plan.room_at(self.at)
        others = [name for name in _HAUNTS if plan.ROOMS[name] != here]
        name = warm.name if warm and warm != here else self._chance.choice(others)
        return self._chance.choice(self._ways.posts[name])

    def _face(self, point: Vec3) -> None:
        if level_distance(point, self.at) > 1e-6:
            turn, most = wrapped(bearing(sub(point, self.at))[0] - self.yaw), _TURN_RATE * TICK
            self.yaw = wrapped(self.yaw + clamp(turn, -most, most))

    def _glide(self) -> None:
        if not self.path:
            return
        self._face(self.path[0])
        step = self._speeds[self.mood] * self._top_speed * TICK
        while self.path and (gap := math.dist(self.at, self.path[0])) <= step:
            self.at, step = self.path.pop(0), step - gap
        if self.path:
            self.at = lerp(self.at, self.path[0], step / gap)
