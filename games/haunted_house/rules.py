"""Find the three keys and reach the front door, before the ghost has frightened you to death."""

import math
import random
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from assets.wording import clock_text
from games import two_minutes
from games.avatar import STRIDE, Avatar
from games.collision import World
from games.events import Event, Outcome
from games.game import GENTLE, Options, Summary, digest
from games.haunted_house import house, plan
from games.haunted_house.furnishing import SPOTS, WARDROBES, Piece
from games.haunted_house.ghost import Ghost, Mood
from games.haunted_house.plan import DOORS, FRONT_DOOR, ROOMS
from games.navigation import route_length
from input.command import TICK, TICK_RATE, USE, AvatarCommand
from input.pose import Vec3, add, bearing, level_distance, sub, wrapped

KEYBOARD_SPEED = 4.5  # m/s. Seconds are given for this top speed, and stretch for a lower one.
PICK_UP_REACH, DOOR_REACH, WARDROBE_REACH, EXIT_REACH = 1.25, 2.1, 1.15, 1.1  # m
CATCH_REACH, FELT_WITHIN, WATCHED_WITHIN = 0.75, 1.3, 4.0  # m
RUNNING, BRISK_WALK = 0.72, 1.3  # Running is over this share of the top speed, and these m/s.
WALK_NOISE, LANDING_NOISE = 0.22, 0.6  # times the distance at which running is heard
QUIET_HOP = 3.0  # m: a teleport up to this long sounds like a step, and any other like running
MUFFLING = 2.5  # how many times further a metre of height counts for a sound
HALF_VIEW = math.radians(65)
DARK_SIGHT, CROUCHED_SIGHT, GLOW_SIGHT = 0.42, 0.2, 0.5  # times the sight of a lantern ahead
SHUTTERED_BURN, FLASK, LOW_OIL = 0.2, 0.6, 0.2  # shares of an open flame and of a full lantern
DUST_SECONDS, DUST_WARNING, DUST_RADIUS = 30.0, 22.0, 1.5  # s, s, m
SLEEP_SECONDS = 9.0
KEY_POINTS, ESCAPE_POINTS, HEART_POINTS, PACE_POINTS, SIGHTING_COST = 200, 600, 200, 400, 50
BRIEF_PAR = 80.0  # s, at most
BRIEF_SHARE = 0.7  # of the errand; the rest is for searching and hiding
_SENSE_TICKS = 6
_CHEST: Vec3 = (0.0, 0.0, 1.5)
_KEY_ROOMS = (
    ("library", "parlour", "kitchen", "dining"),
    ("nursery", "bedroom", "corridor"),
    ("cellar",),
)


class Difficulty(NamedTuple):
    hearts: int
    chase: float  # share of the top speed
    sight: float  # m at which an open lantern is seen
    hearing: float  # m at which running is heard
    search: float  # s
    oil: float  # s that a full lantern burns
    flasks: int
    names_rooms: bool  # whether the player is told each key's room, or only its floor
    points: float


DIFFICULTIES = {
    "easy": Difficulty(3, 0.52, 9.0, 8.0, 7.0, 150.0, 6, True, 0.75),
    "normal": Difficulty(2, 0.68, 12.0, 12.0, 11.0, 90.0, 5, True, 1.0),
    "hard": Difficulty(1, 0.8, 15.0, 16.0, 16.0, 60.0, 3, False, 1.5),
}


class HauntedRules:
    def __init__(self, options: Options) -> None:
        self.options = options
        self.difficulty = level = DIFFICULTIES[options.difficulty]
        self.slowness = KEYBOARD_SPEED / options.top_speed
        self.ways = house.ways()
        self._chance = chance = random.Random(options.seed)
        rooms = [chance.choice(storey) for storey in _KEY_ROOMS]
        self.keys = [chance.choice([at for at in SPOTS if at.room == room]) for room in rooms]
        self.brief = two_minutes.is_brief(options)
        if self.brief:
            self.keys = self._keys_within(BRIEF_SHARE * two_minutes.errand(options))
        self.flasks = chance.sample([at for at in SPOTS if at not in self.keys], level.flasks)
        lair = chance.choice(self.ways.posts[chance.choice(("nursery", "bedroom", "kitchen"))])
        self.map_hash = digest((self.keys, self.flasks, lair))
        self._door_brushes = [house.door_brush(door) for door in DOORS]
        self._sight = World((*house.opaque(), *self._door_brushes))
        # A door opens before a walker reaches it, but a shut one stops a teleport.
        world = house.solid(*self._door_brushes)
        self.avatar = Avatar(
            world, plan.START, 0.0, options.top_speed, tangible=self._sight, armed=True
        )
        speeds = (options.top_speed, self.slowness, level.chase)
        self.ghost = Ghost(self.ways, chance, lair, *speeds, level.search, SLEEP_SECONDS)
        self.par = 5.0 * math.ceil(self._tour(self.keys) / options.top_speed * 4 / 5)
        self.par = min(self.par, BRIEF_PAR) if self.brief else self.par

        self.ticks = 0
        self.outcome: Outcome | None = None
        self.room = ROOMS["hall"]
        self.has_key = [False] * len(self.keys)
        self.flask_taken = [False] * len(self.flasks)
        self.door_open = [False] * len(DOORS)
        self.hearts, self.sightings = level.hearts, 0
        self.oil, self.shuttered = 1.0, False
        self.wardrobe: int | None = None  # the one that the player is in
        self.ajar: int | None = None  # the one that stands open for them
        self.betrayed = False  # whether the ghost knows that they are in it
        self.seen = False
        self._tried_exit = True  # The player starts with their back to it.
        self._rest, self._rested = plan.START, 0.0
        self._last_footstep = -1000

    @property
    def seconds(self) -> float:
        return self.ticks * TICK

    @property
    def gentle(self) -> bool:
        return GENTLE in self.options.switches

    @property
    def shining(self) -> bool:
        """In a wardrobe the lantern is always kept dark."""
        return self.oil > 0 and not self.shuttered and self.wardrobe is None

    @property
    def hidden(self) -> bool:
        return self.wardrobe is not None and not self.betrayed

    @property
    def ghost_distance(self) -> float:
        """As sound goes, which floors muffle."""
        x, y, z = sub(self.ghost.at, self.avatar.feet)
        return math.hypot(x, y, z * MUFFLING)

    @property
    def score(self) -> int:
        points: float = KEY_POINTS * sum(self.has_key)
        if self.outcome is Outcome.WON:
            pace = PACE_POINTS * min(2.0, self.par / self.seconds)
            stealth = max(0, ESCAPE_POINTS - SIGHTING_COST * self.sightings)
            points += stealth + pace + HEART_POINTS * self.hearts / self.difficulty.hearts
        return round(points * self.difficulty.points)

    @property
    def objectives(self) -> list[Vec3]:
        """Where to stand for each missing key, the nearest first, or else the front door."""
        feet = self.avatar.feet
        missing = [key.front for key, held in zip(self.keys, self.has_key, strict=True) if not held]
        missing.sort(key=lambda at: level_distance(at, feet) + 4 * abs(at[2] - feet[2]))
        return missing or [FRONT_DOOR.beside(0.7)]

    def tick(self, command: AvatarCommand) -> list[Event]:
        self.ticks += 1
        events = self.avatar.tick(command)
        mood = self.ghost.mood
        self._make_noise(events)
        self._burn(command, events)
        self._gather_dust(events)
        for feet in self.avatar.passed[:-1]:
            self._pass(feet, events)
        # The slower checks take turns.
        turn = self.ticks % _SENSE_TICKS
        if turn == 0:
            self._look()
        elif turn in (1, 4):
            self.room = plan.room_at(self.avatar.feet) or self.room
            self._swing_doors(events)
        elif turn in (2, 5):
            self._hide(events)
            self._pick_up(self.avatar.feet, events)
        self.ghost.tick(self.avatar.feet, not self.hidden)
        self._announce(mood, events)
        if not self.outcome:
            self._try_exit(events)
        if not self.outcome:
            self._catch(self.avatar.feet, events)
        if self.brief and not self.outcome:
            self._run_out(events)
        return events

    def route(self) -> list[Vec3]:
        feet = self.avatar.feet
        return [feet, *min((self.ways.route(feet, at) for at in self.objectives), key=route_length)]

    def summary(self) -> Summary:
        facts = {
            "haunted-house.time": clock_text(self.seconds),
            "haunted-house.par": clock_text(self.par),
            "haunted-house.keys_found": f"{sum(self.has_key)} / {len(self.keys)}",
            "haunted-house.sightings": str(self.sightings),
        }
        stars = 1 + (self.hearts == self.difficulty.hearts) + (self.seconds <= self.par)
        return Summary(stars if self.outcome is Outcome.WON else 0, facts)

    def state(self) -> tuple[object, ...]:
        return (
            (self.has_key, self.flask_taken, self.door_open, self.room.name),
            (self.hearts, self.sightings, self.oil, self.shuttered, self.seen),
            (self.wardrobe, self.ajar, self.betrayed),
            (self._tried_exit, self._rest, self._rested, self._last_footstep),
            (self.ghost.state(), digest(self._chance.getstate())),
        )

    def _tour(self, keys: Sequence[Piece]) -> float:
        stops = [plan.START, *(key.front for key in keys), plan.START]
        return sum(route_length([a, *self.ways.route(a, b)]) for a, b in pairwise(stops))

    def _keys_within(self, metres: float) -> list[Piece]:
        """Up to three, each in a room of its own, that a walk of this length fetches."""
        spots = [at for at in SPOTS if at.room != "hall"]
        if self.options.difficulty == "easy":  # A newcomer has no time to find the stairs.
            spots = [at for at in spots if at.at[2] == plan.GROUND]
        self._chance.shuffle(spots)
        keys: list[Piece] = []
        for spot in spots:
            new = len(keys) < len(_KEY_ROOMS) and all(spot.room != key.room for key in keys)
            if new and self._tour([*keys, spot]) <= metres:
                keys.append(spot)
        return keys or [min(spots, key=lambda spot: self._tour([spot]))]

    def _run_out(self, events: list[Event]) -> None:
        left = two_minutes.TICKS - self.ticks
        if left <= 0:
            self.outcome = Outcome.LOST
            events.append(Event("lost", self.avatar.feet))
        elif left == two_minutes.WARNING_SECONDS * TICK_RATE:
            events.append(Event("hurry"))

    def _pass(self, feet: Vec3, events: list[Event]) -> None:
        """A teleport meets what a walker would have met there."""
        self.room = plan.room_at(feet) or self.room
        self._pick_up(feet, events)
        ghost = self.ghost
        if ghost.watchful and not self.outcome and math.dist(ghost.at, feet) < CATCH_REACH:
            self.seen, self.betrayed = True, self.wardrobe is not None
            ghost.see(self.avatar.feet)
            self._catch(feet, events)

    def _make_noise(self, events: list[Event]) -> None:
        """A step's or a hop's index becomes 1 if it was loud. Crouched steps are silent."""
        loudness = 0.0
        for index, event in enumerate(events):
            if event.kind == "footstep":
                speed = STRIDE / ((self.ticks - self._last_footstep) * TICK)
                self._last_footstep = self.ticks
                if self.avatar.mover.crouched:
                    continue
                running = speed > max(BRISK_WALK, RUNNING * self.options.top_speed)
                events[index] = Event("footstep", event.position, running)
                loudness = 1.0 if running else WALK_NOISE
            elif event.kind == "teleport":
                running = self.avatar.hopped > QUIET_HOP
                events[index] = Event("teleport", event.position, running)
                loudness = 1.0 if running else 0.0 if self.avatar.mover.crouched else WALK_NOISE
            elif event.kind == "land":
                loudness = LANDING_NOISE
        if self.ghost_distance < loudness * self.difficulty.hearing:
            self.ghost.hear(self._whereabouts())

    def _whereabouts(self) -> Vec3:
        return self.avatar.feet if self.wardrobe is None else WARDROBES[self.wardrobe].front

    def _burn(self, command: AvatarCommand, events: list[Event]) -> None:
        if command.pressed.count(USE) % 2:
            self.shuttered = not self.shuttered
            events.append(
                Event("shutter", self.avatar.feet, self.shuttered, 0.1, self.avatar.holding)
            )
        before, rate = self.oil, 1.0 if self.shining else SHUTTERED_BURN
        self.oil = max(0.0, before - rate * TICK / (self.difficulty.oil * self.slowness))
        if before > LOW_OIL >= self.oil:
            events.append(Event("oil_low", self.avatar.feet))
        elif before > 0 >= self.oil:
            events.append(Event("oil_out", self.avatar.feet, rumble=0.3))

    def _gather_dust(self, events: list[Event]) -> None:
        """Nowhere is safe for ever: whoever keeps to one place sneezes, and the ghost comes."""
        feet, before = self.avatar.feet, self._rested
        self._rested += TICK / self.slowness
        if math.dist(feet, self._rest) > DUST_RADIUS:
            self._rest, self._rested = feet, 0.0
        elif before < DUST_WARNING <= self._rested:
            events.append(Event("dust", feet))
        elif self._rested >= DUST_SECONDS:
            self._rested, self.betrayed = 0.0, self.wardrobe is not None
            events.append(Event("sneeze", feet, rumble=0.4))
            self.ghost.hear(self._whereabouts())

    def _look(self) -> None:
        self.seen = self.ghost.watchful and not self.hidden and self._in_sight()
        if self.seen:
            self.ghost.see(self.avatar.feet)

    def _in_sight(self) -> bool:
        """The ghost sees ahead of it. An open lantern's glow it notices from behind as well."""
        ghost, feet, crouched = self.ghost, self.avatar.feet, self.avatar.mover.crouched
        distance = math.dist(ghost.at, feet)
        ahead = abs(wrapped(bearing(sub(feet, ghost.at))[0] - ghost.yaw)) < HALF_VIEW
        if self.shining:
            share = 1.0 if ahead else GLOW_SIGHT
        else:
            share = ahead * (CROUCHED_SIGHT if crouched else DARK_SIGHT) * (1 + ghost.hunting)
        if distance > max(FELT_WITHIN, share * self.difficulty.sight):
            return False
        return self._sight.clear(add(ghost.at, _CHEST), add(feet, (0, 0, 0.6 if crouched else 1.5)))

    def _swing_doors(self, events: list[Event]) -> None:
        """They open for the player and shut behind them. The ghost has no need of that."""
        feet = self.avatar.feet
        for index, door in enumerate(DOORS):
            was_open = self.door_open[index]
            near = math.dist(feet, door.at) < DOOR_REACH + 0.9 * was_open
            if (near and self.wardrobe is None and self.room.name in door.rooms) != was_open:
                self.door_open[index] = not was_open
                self._sight.set_solid(self._door_brushes[index], was_open)
                self.avatar.world.set_solid(self._door_brushes[index], was_open)
                events.append(Event("door_shut" if was_open else "door_open", door.at, index))

    def _hide(self, events: list[Event]) -> None:
        feet, inside, ajar = self.avatar.feet, None, None
        for index, wardrobe in enumerate(WARDROBES):
            if wardrobe.room != self.room.name:
                continue
            (x, y, z), (width, depth, _) = wardrobe.local(feet), wardrobe.size
            if abs(x) < width / 2 and y < depth / 2 - 0.25 and z < 1:
                inside = index
            elif math.dist(feet, wardrobe.front) < WARDROBE_REACH + 0.3 * (self.ajar == index):
                ajar = index
        if inside is not None and self.wardrobe is None:
            self.betrayed = self.seen and self.ghost_distance < WATCHED_WITHIN
            events.append(Event("hide", feet, self.betrayed, rumble=0.15))
        elif ajar is not None and self.ajar is None and self.wardrobe is None:
            events.append(Event("wardrobe", WARDROBES[ajar].at, ajar))
        elif inside is None and self.wardrobe is not None:
            self.betrayed = False
            events.append(Event("emerge", feet))
        self.wardrobe, self.ajar = inside, ajar

    def _within_reach(self, feet: Vec3, spot: Piece) -> bool:
        same_floor = spot.room == self.room.name and abs(feet[2] - spot.at[2]) < 1.5
        return same_floor and level_distance(feet, spot.top) < PICK_UP_REACH

    def _pick_up(self, feet: Vec3, events: list[Event]) -> None:
        for index, spot in enumerate(self.keys):
            if not self.has_key[index] and self._within_reach(feet, spot):
                self.has_key[index] = True
                events.append(Event("key", spot.top, index, rumble=0.4))
                if all(self.has_key):  # The locks spring open, and the whole house hears.
                    events.append(Event("unlocked", FRONT_DOOR.at))
                    self.ghost.hear(self.avatar.feet)
        for index, spot in enumerate(self.flasks):
            if not self.flask_taken[index] and self.oil < 0.8 and self._within_reach(feet, spot):
                self.flask_taken[index], self.oil = True, min(1.0, self.oil + FLASK)
                events.append(Event("oil", spot.top, index, rumble=0.2))

    def _announce(self, before: Mood, events: list[Event]) -> None:
        mood, at = self.ghost.mood, self.ghost.at
        if mood is before:
            return
        if mood is Mood.ALERT:
            self.sightings += 1
            events.append(Event("seen", at, rumble=0.6))
        elif mood is Mood.INVESTIGATE:
            events.append(Event("heard", at, rumble=0.2))
        elif (before, mood) == (Mood.CHASE, Mood.SEARCH):
            events.append(Event("searching", at))
        elif mood is Mood.PATROL and before is not Mood.WITHDRAW:
            events.append(Event("wakes" if before is Mood.ASLEEP else "gives_up", at))

    def _try_exit(self, events: list[Event]) -> None:
        gap = math.dist(self.avatar.feet, FRONT_DOOR.at)
        if gap < EXIT_REACH and all(self.has_key):
            self.outcome = Outcome.WON
            events.append(Event("won", FRONT_DOOR.at, rumble=0.8))
        elif gap < EXIT_REACH and not self._tried_exit:
            events.append(Event("locked", FRONT_DOOR.at, self.has_key.count(False), rumble=0.3))
        self._tried_exit = gap < EXIT_REACH

    def _catch(self, feet: Vec3, events: list[Event]) -> None:
        ghost = self.ghost
        near = math.dist(ghost.at, feet) < CATCH_REACH
        if not (near and ghost.mood is Mood.CHASE and self.seen and not self.hidden):
            return
        self.hearts -= 1
        self.seen = self.betrayed = False
        self._rested = 0.0
        events.append(Event("caught", ghost.at, self.hearts, rumble=0.4 if self.gentle else 1.0))
        if self.hearts:
            ghost.withdraw()
        else:
            self.outcome = Outcome.LOST
            events.append(Event("lost", ghost.at))
