"""Pass four banners in order, with as many coins as you can, before the curtain falls."""

import math
from dataclasses import replace
from typing import NamedTuple

from assets.wording import clock_text
from games import two_minutes
from games.avatar import Avatar
from games.collision import World
from games.events import Event, Outcome
from games.game import Options, Summary, digest
from games.laps import MAX_SAMPLES, SAMPLE_TICKS, Lap, Place
from games.navigation import route_length
from games.parkour import obstacles
from games.parkour.buttons import Asked, Buttons
from games.parkour.course import BLOCK, HALF, STAGES, course_for
from games.parkour.lessons import LESSONS, Lessons
from games.parkour.obstacles import GAIT, SIZES, Mark
from input.command import JUMP, TICK, TICK_RATE, AvatarCommand
from input.pose import Vec3, bearing, clamp, level_distance, sub, wrapped, yaw_pitch

TUTORIAL = "tutorial"
COIN_HEADROOM = 0.4  # m above the head and below the feet within which a coin is taken
COYOTE_TICKS = 12  # after running off an edge, in which a jump still works
SUNK = obstacles.WATER_LEVEL - 0.35  # m, of the feet
WINGS_SECONDS = 60.0  # before the start banner, after which the time to the curtain runs anyway
PATIENCE = 300.0  # s that a lesson waits
WARNING_SECONDS = 30.0
ROUTE_BLOCKS = 8
NEEDED_SHARE = 0.5  # of the coins along a two-minute errand
STAR_COINS = (1.5, 2.0)  # times those needed, for its second star and its third
FINISH_POINTS, PACE_POINTS, COIN_POINTS, LESSON_POINTS = 500, 1000, 25, 100


class Difficulty(NamedTuple):
    par: float  # times the main way at top speed
    curtain: float  # times par
    reach: float  # m from a puppet of size 1 at which a coin is taken
    coins: float  # the share that earns a star
    back_to_banner: bool  # whether the water costs the whole stage
    arrows: bool  # whether the way is shown on the ground


DIFFICULTIES = {
    "easy": Difficulty(2.0, 5.0, 1.35, 0.6, False, True),
    "normal": Difficulty(1.5, 4.0, 1.05, 0.8, False, True),
    "hard": Difficulty(1.15, 2.5, 0.85, 0.9, True, False),
}


class Coin(NamedTuple):
    position: Vec3
    stage: int


class ParkourRules:
    def __init__(self, options: Options) -> None:
        self.options, self.difficulty = options, DIFFICULTIES[options.difficulty]
        self.course = course = course_for(options.mode)
        self.course_name = f"parkour-{course.name}"
        self.map_hash = digest(course.blocks)
        self.lessons = Lessons() if options.mode == TUTORIAL else None
        self.coins: list[Coin] = []
        self._coins_of: list[range] = []  # each block
        for block in course.blocks:
            first = len(self.coins)
            self.coins += [Coin(at, block.stage) for at in obstacles.coins(block)]
            self._coins_of.append(range(first, len(self.coins)))
        solids = [*obstacles.solids(course), *obstacles.fences(course)]
        world, start = World([*solids, *obstacles.screens(course)]), course.blocks[0]
        limits = (SIZES[0], SIZES[-1])
        self.avatar = Avatar(world, start.at(0, 0), start.yaw, options.top_speed, GAIT, limits)

        first, last = course.banners[0], course.banners[-1]
        marks = (m for b in course.blocks[first : last + 1] for m in obstacles.line(b, False))
        self.length = route_length([mark.point for mark in marks])
        self.par = 5.0 * math.ceil(self.length / options.top_speed * self.difficulty.par / 5)
        self.needed = 0  # coins that win the two-minute version, for one who does not finish
        if two_minutes.is_brief(options):
            in_reach = self._coins_of[: math.ceil(two_minutes.errand(options) / BLOCK)]
            self.needed = max(1, round(NEEDED_SHARE * sum(map(len, in_reach))))
            self.par = min(self.par, two_minutes.SECONDS)

        self.ticks = 0
        self.outcome: Outcome | None = None
        self.lap: Lap | None = None  # once it is finished
        self.taken = [False] * len(self.coins)
        self.splits: list[float] = []  # s from the start to each later banner
        self.banners_passed = 0
        self.block = 0  # the number of the last that the puppet was in
        self.dips = 0  # in the water
        self.outside = True  # whether a screen shows the puppet from behind
        self.strung = False  # whether the finger puppet is in use
        self.buttons = Buttons()
        self._started_at = self._progressed_at = 0  # ticks
        self._coyote_ticks = 0
        self._path: list[Place] = []

    @property
    def collected(self) -> tuple[int, int]:
        """How many coins have been taken, and how many there are."""
        return (sum(self.taken), len(self.coins))

    @property
    def running(self) -> bool:
        return 0 < self.banners_passed <= STAGES and not self.lessons

    @property
    def seconds(self) -> float:
        """On the lap's clock."""
        if self.running:
            return (self.ticks - self._started_at) * TICK
        return self.lap.seconds if self.lap else 0.0

    @property
    def stage(self) -> int:
        """Its coins can be taken, as can any that were left behind."""
        return min(max(self.banners_passed - 1, 0), STAGES - 1)

    @property
    def seconds_left(self) -> float:
        """Until the curtain falls."""
        if self.lessons:
            return PATIENCE - (self.ticks - self._progressed_at) * TICK
        if self.needed:
            return two_minutes.SECONDS - self.ticks * TICK
        waited = self._started_at if self.banners_passed else self.ticks
        begun = min(waited * TICK, WINGS_SECONDS)
        return begun + self.par * self.difficulty.curtain - self.ticks * TICK

    @property
    def score(self) -> int:
        points = COIN_POINTS * sum(self.taken)
        if self.lessons:
            return points + LESSON_POINTS * self.lessons.done
        if self.lap:
            points += FINISH_POINTS + round(PACE_POINTS * min(3.0, self.par / self.lap.seconds))
        return points

    @property
    def stars(self) -> int:
        """What finishing would earn now."""
        if self.needed:
            return 1 + sum(sum(self.taken) >= times * self.needed for times in STAR_COINS)
        enough = sum(self.taken) >= self.difficulty.coins * len(self.coins)
        return 1 + (self.seconds <= self.par) + enough

    def tick(self, command: AvatarCommand) -> list[Event]:
        self.ticks += 1
        self.strung = bool(command.limbs)
        avatar = self.avatar
        events: list[Event] = []
        asked = self.buttons.read(command, avatar.mover.scale)
        command = self._obeyed(command, asked, events)
        if JUMP in command.pressed and self._coyote_ticks > 0 and not avatar.mover.grounded:
            x, y, _ = avatar.mover.velocity
            avatar.launch((x, y, GAIT.jump_speed * math.sqrt(avatar.mover.scale)))
            command = replace(command, pressed=tuple(a for a in command.pressed if a != JUMP))
            events.append(Event("jump", avatar.feet))
        events += avatar.tick(command)
        self._coyote_ticks = COYOTE_TICKS if avatar.mover.grounded else self._coyote_ticks - 1
        if avatar.mover.velocity[2] > 0:
            self._coyote_ticks = 0
        for feet in avatar.passed:
            if (number := self.course.number_at(feet)) is not None:
                self.block = number
                self._take_coins(feet, events)
                self._pass_banner(feet, events)
        self._feel_the_ground(events)
        since = self.ticks - self._started_at
        if self.running and since % SAMPLE_TICKS == 0 and len(self._path) < MAX_SAMPLES:
            self._path.append((*avatar.feet, avatar.mover.scale))
        if self.lessons:
            self.lessons.tick(command, asked, avatar, events)
            if self.lessons.praising:
                self._progressed_at = self.ticks
            elif not self.lessons.present:
                self._end(Outcome.WON, events)
        ticks_left = round(self.seconds_left * TICK_RATE)
        if ticks_left <= 0 and not self.outcome:
            self._end(Outcome.WON if 0 < self.needed <= sum(self.taken) else Outcome.LOST, events)
        elif ticks_left == WARNING_SECONDS * TICK_RATE:
            events.append(Event("warning"))
        return events

    def line(self, first: int, racing: bool = False) -> list[Mark]:
        """From the puppet's place in the block of this number, to the block's end."""
        block, feet = self.course.blocks[first], self.avatar.feet
        marks = obstacles.line(block, racing)
        if block.way != block.onward:
            to_go = level_distance(feet, marks[-1].point)
            return [m for m in marks if level_distance(m.point, marks[-1].point) < to_go - 1.5]
        return [m for m in marks if block.ahead_of(m.point) > block.ahead_of(feet) + 0.3]

    def route(self) -> list[Vec3]:
        """It needs no jump and no change of size, but a large puppet must shrink at a low bar."""
        blocks, feet = self.course.blocks, self.avatar.feet
        if shortcut := self.course.shortcut_at(feet):
            number = shortcut.joins if shortcut.block.ahead_of(feet) > 0 else shortcut.leaves
            start = [blocks[number].at(0, 0)]
        else:
            number, start = self.block, [mark.point for mark in self.line(self.block)]
        later = (blocks[(number + more) % len(blocks)] for more in range(1, ROUTE_BLOCKS))
        return [feet, *start, *(m.point for each in later for m in obstacles.line(each, False))]

    def summary(self) -> Summary:
        won = self.outcome is Outcome.WON
        if self.lessons:
            return Summary(
                3 * won, {"parkour.lessons_done": f"{self.lessons.done} / {len(LESSONS)}"}
            )
        facts = {
            "parkour.time": lap_text(self.seconds),
            "parkour.par": clock_text(self.par),
            "parkour.coins": "{} / {}".format(*self.collected),
        }
        if self.needed:
            del facts["parkour.par"]
        return Summary(self.stars * won, facts)

    def state(self) -> tuple[object, ...]:
        lap = (self.taken, self.splits, self.banners_passed, self._started_at, self._progressed_at)
        body = (
            self.block,
            self.outside,
            self._coyote_ticks,
            self.buttons.size,
            self.buttons.firing,
        )
        return (lap, body, self.dips, self.lessons and self.lessons.state())

    def _obeyed(self, command: AvatarCommand, asked: Asked, events: list[Event]) -> AvatarCommand:
        avatar = self.avatar
        if asked.switch_view:
            self.outside = not self.outside
            events.append(Event("view"))
        if asked.respawn:
            avatar.respawn()
            events.append(Event("fall", avatar.feet))
        if asked.face_the_way:
            goal = next(at for at in self.route() if level_distance(at, avatar.feet) > 5)
            turn = bearing(sub(goal, avatar.feet))[0] - yaw_pitch(avatar.eye.orientation)[0]
            command = replace(command, snap=command.snap + wrapped(turn))
        return command if asked.scale == command.scale else replace(command, scale=asked.scale)

    def _take_coins(self, feet: Vec3, events: list[Event]) -> None:
        scale, count = self.avatar.mover.scale, len(self.course.blocks)
        reach = self.difficulty.reach + GAIT.radius * (scale - 1)
        low, high = feet[2] - COIN_HEADROOM, feet[2] + GAIT.height * scale + COIN_HEADROOM
        for number in (self.block - 1, self.block, (self.block + 1) % count):
            for index in self._coins_of[number]:
                at, stage = self.coins[index]
                there = not self.taken[index] and stage <= self.stage
                if there and low < at[2] < high and level_distance(at, feet) < reach:
                    self.taken[index] = True
                    events.append(Event("coin", at, index, rumble=0.15))

    def _pass_banner(self, feet: Vec3, events: list[Event]) -> None:
        banners, block = self.course.banners, self.course.blocks[self.block]
        which = self.banners_passed
        if self.lessons or self.outcome or self.block != banners[which] or block.ahead_of(feet) < 0:
            return
        events.append(Event("banner", block.at(0, 0), which, rumble=0.5))
        self.avatar.checkpoint = (block.at(0, 1), block.yaw)
        if which == 0:
            self._started_at = self.ticks
        else:
            self.splits.append(self.seconds)
        self.banners_passed += 1
        if which == STAGES:
            self._finish_lap(events)

    def _finish_lap(self, events: list[Event]) -> None:
        stages = [coin.stage for coin, taken in zip(self.coins, self.taken, strict=True) if taken]
        path = (*self._path[: MAX_SAMPLES - 1], (*self.avatar.feet, self.avatar.mover.scale))
        self.lap = Lap(tuple(self.splits), tuple(map(stages.count, range(STAGES))), path)
        self._end(Outcome.WON, events)

    def _feel_the_ground(self, events: list[Event]) -> None:
        avatar, block = self.avatar, self.course.blocks[self.block]
        if block.kind == "t" and avatar.mover.grounded:
            if velocity := obstacles.thrown(block, avatar.feet):
                avatar.launch(velocity)
                self._coyote_ticks = 0
                events.append(Event("drum", avatar.feet, self.block, rumble=0.6))
        elif avatar.feet[2] < SUNK:
            self.dips += 1
            events.append(Event("splash", (*avatar.feet[:2], obstacles.WATER_LEVEL), rumble=0.6))
            bank = (block.at(0, -HALF - 2), block.yaw)
            avatar.respawn(None if self.difficulty.back_to_banner else bank)
            events.append(Event("fall", avatar.feet))

    def _end(self, outcome: Outcome, events: list[Event]) -> None:
        self.outcome = outcome
        events.append(Event(str(outcome), self.avatar.feet, rumble=0.8 * (outcome is Outcome.WON)))


def lap_text(seconds: float) -> str:
    """To a tenth of a second."""
    minutes, tenths = divmod(int(clamp(seconds, 0, 1e6) * 10 + 1e-6), 600)
    return f"{minutes}:{tenths / 10:04.1f}"
