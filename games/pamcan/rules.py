"""Eat every pill before the ghosts have taken every life.

Durations are in game seconds, which are real ones for a player whose top speed is `PACE`. For a
slower player the whole game runs slower in proportion, so that the same chases can be won.
"""

import math
import random
from dataclasses import astuple
from enum import StrEnum
from typing import NamedTuple

from assets.wording import clock_text
from games import two_minutes
from games.avatar import Avatar
from games.collision import World
from games.events import Event, Outcome
from games.game import Options, Summary, digest
from games.movement import Gait
from games.pamcan.board import PITCH, TOUCH, WAYS, Tile, board_for, centre_of
from games.pamcan.ghosts import TARGETS, Ghost, Hunt, Mode
from games.pamcan.route import way_ahead
from input.command import MAP, TICK, TICK_RATE, AvatarCommand
from input.pose import FORWARD, Vec3, rotated

PACE = 4.5  # m/s
READY_TICKS, CAUGHT_TICKS = 3 * TICK_RATE, 3 * TICK_RATE // 2

PILL_POINTS, POWER_POINTS, GHOST_POINTS, FRUIT_POINTS, LIFE_POINTS = 10, 50, 200, 300, 500
EXTRA_LIFE_SCORE = 5000
FRUIT_AT = (0.3, 0.7)  # shares of the pills eaten
FRUIT_SECONDS = 25.0
WARNING_SECONDS = 3.0  # before a fright ends
REVIVAL_SECONDS = 4.0  # that an eaten ghost spends in the house
WAVES = (9.0, 20.0, 8.0, 22.0, 7.0, 24.0)  # scatter, chase and so on; the last two repeat

# Times a ghost's ordinary speed.
FRIGHTENED_SPEED, TUNNEL_SPEED, RETURNING_SPEED, FURY_SPEED = 0.6, 0.55, 2.6, 1.12
FURY_PILLS = 15  # left, at which Cinder speeds up and no longer scatters
FRESH_SHARE = 0.6  # of a newcomer's way that still has its pills
LEVEL_SPEED, LEVEL_FRIGHT = 0.025, 0.08  # shares that each level adds, and takes away


class Difficulty(NamedTuple):
    lives: int
    speed: float  # of the ghosts, as a share of the player's top speed
    fright: float  # game seconds
    release: float  # game seconds between one ghost's leaving the house and the next's
    straying: float  # the chance that a ghost takes any turning at a fork


DIFFICULTIES = {
    "easy": Difficulty(5, 0.44, 15.0, 12.0, 0.25),
    "normal": Difficulty(3, 0.56, 11.0, 8.0, 0.12),
    "hard": Difficulty(3, 0.72, 8.0, 4.0, 0.04),
}


class Phase(StrEnum):
    READY = "ready"  # The ghosts wait, and the player need not.
    HUNT = "hunt"
    CAUGHT = "caught"


class PamcanRules:
    def __init__(self, options: Options) -> None:
        self.options = options
        self.difficulty = difficulty = DIFFICULTIES[options.difficulty]
        self.board = board = board_for(options.level)
        self.map_hash = digest(board.rows)
        self.tempo = options.top_speed / PACE  # game seconds in a real one
        self.ghost_speed = PACE * (difficulty.speed + LEVEL_SPEED * (options.level - 1))
        self.fright_seconds = difficulty.fright * (1 - LEVEL_FRIGHT * (options.level - 1))
        # How high the head is moves the view and nothing else.
        gait = Gait(crouched_speed=1.0)
        self.avatar = Avatar(
            World(board.brushes()), centre_of(board.start), 0.0, options.top_speed, gait
        )
        self.brief = two_minutes.is_brief(options)
        self.goal = len(board.pills)  # Once so many are eaten the game is won, however it ends.
        if self.brief:
            self.goal = min(self.goal, round(FRESH_SHARE * two_minutes.errand(options) / PITCH))
        self._chance = random.Random(f"pamcan {options.seed}")

        self.ticks = self.score = 0
        self.outcome: Outcome | None = None
        self.lives, self.lives_lost = difficulty.lives, 0
        self.pills = dict.fromkeys(board.pills)  # still there
        self.fruit: Tile | None = None
        self.fruit_left = 0.0
        self.fruits_shown = self.fruits_eaten = self.ghosts_eaten = 0
        self.map_open = self._extra_life_given = False
        self._begin_life()

    def _begin_life(self) -> None:
        board, chance = self.board, self._chance
        self.phase, self.phase_ticks = Phase.READY, READY_TICKS  # ticks left of it
        self.tile = board.start
        self.wave, self._wave_left = 0, WAVES[0]
        self.fright_left, self.chain = 0.0, 0
        corners = [board.nearest((x, y)) for x in (0, board.width) for y in (0, board.height)]
        chance.shuffle(corners)
        beds = (board.house[1], board.house[-2], board.house[0], board.house[-1])
        self.ghosts = [
            Ghost(
                bed, corner, self.difficulty.release * (turn + chance.uniform(0.4, 0.7)), bed, bed
            )
            for turn, (bed, corner) in enumerate(zip(beds, corners, strict=True))
        ]

    @property
    def chasing(self) -> bool:
        return self.wave % 2 == 1

    @property
    def fright_ending(self) -> bool:
        return 0 < self.fright_left <= WARNING_SECONDS

    @property
    def fruit_points(self) -> int:
        return FRUIT_POINTS * self.options.level

    @property
    def to_go(self) -> int:
        """Pills, to the goal."""
        return max(0, self.goal - self.collected[0])

    def tick(self, command: AvatarCommand) -> list[Event]:
        wanting = self.to_go
        events = self._play(command)
        if self.brief and not self.outcome:
            events += [Event("enough", rumble=0.5)] * (wanting > 0 == self.to_go)
            if self.ticks >= two_minutes.TICKS:
                self._end(events)
        return events

    def _end(self, events: list[Event]) -> None:
        self.outcome = Outcome.LOST if self.to_go else Outcome.WON
        events.append(Event("lost") if self.to_go else Event("won", self.avatar.feet, rumble=0.8))

    def _play(self, command: AvatarCommand) -> list[Event]:
        self.ticks += 1
        events = self.avatar.tick(command)
        if command.pressed.count(MAP) % 2:
            self.map_open = not self.map_open
            events.append(Event("map"))
        if laps := math.floor(self.avatar.feet[0] / self.board.period):
            self.avatar.carry((-laps * self.board.period, 0.0, 0.0))
            events.append(Event("wrap", self.avatar.feet))
        self.tile = self.board.tile_at(self.avatar.feet)
        self._count_down(events)
        if self.phase is Phase.CAUGHT:
            return events
        self._pass(events)
        if not self.pills:
            self.score += LIFE_POINTS * self.lives
            self.outcome = Outcome.WON
            return [*events, Event("won", self.avatar.feet, rumble=0.8)]
        if self.phase is Phase.HUNT:
            dt = TICK * self.tempo
            self._run_clocks(dt, events)
            for index, ghost in enumerate(self.ghosts):
                self._move(index, ghost, dt, events)
            self._meet_ghosts(self.avatar.feet, events)
        if self.score >= EXTRA_LIFE_SCORE and not (self._extra_life_given or self.outcome):
            self._extra_life_given = True
            self.lives += 1
            events.append(Event("life", rumble=0.3))
        return events

    def route(self) -> list[Vec3]:
        looking = rotated(FORWARD, self.avatar.eye.orientation)
        return way_ahead(self.board, self.avatar.feet, looking, self.pills)

    @property
    def collected(self) -> tuple[int, int]:
        return len(self.board.pills) - len(self.pills), len(self.board.pills)

    def summary(self) -> Summary:
        facts = {
            "pamcan.time": clock_text(self.ticks * TICK),
            "pamcan.pills": f"{self.collected[0]} / {self.goal}",
            "pamcan.eaten": str(self.ghosts_eaten),
            "pamcan.fruit": f"{self.fruits_eaten} / {len(FRUIT_AT)}",
        }
        stars = 1 + (self.lives_lost == 0) + (self.fruits_eaten == len(FRUIT_AT))
        return Summary(stars if self.outcome is Outcome.WON else 0, facts)

    def state(self) -> tuple[object, ...]:
        return (
            (self.phase, self.phase_ticks, self.lives, self.lives_lost, self._extra_life_given),
            (self.wave, self._wave_left, self.fright_left, self.chain, self.ghosts_eaten),
            (self.fruit, self.fruit_left, self.fruits_shown, self.fruits_eaten, self.map_open),
            [astuple(ghost) for ghost in self.ghosts],
            digest((self.pills, self._chance.getstate())),
        )

    def speed_of(self, index: int) -> float:
        """In metres a game second."""
        ghost = self.ghosts[index]
        if ghost.mode is Mode.RETURNING:
            return self.ghost_speed * RETURNING_SPEED
        if self.board.at(*ghost.tile) == self.board.at(*ghost.toward) == "T":
            return self.ghost_speed * TUNNEL_SPEED
        if ghost.frightened:
            return self.ghost_speed * FRIGHTENED_SPEED
        return self.ghost_speed * (FURY_SPEED if self._furious(index) else 1.0)

    def _furious(self, index: int) -> bool:
        return index == 0 and len(self.pills) <= FURY_PILLS

    def _count_down(self, events: list[Event]) -> None:
        if self.phase is Phase.HUNT:
            return
        self.phase_ticks -= 1
        if self.phase_ticks == 0 and self.phase is Phase.READY:
            self.phase = Phase.HUNT
            events.append(Event("go"))
        elif self.phase_ticks == 0:
            self.avatar.respawn()
            self._begin_life()
            events.append(Event("ready"))

    def _pass(self, events: list[Event]) -> None:
        """A teleport meets all that is on its way, in order, and ends where it is caught."""
        for feet in self.avatar.passed[:-1]:
            if self.phase is Phase.HUNT and self.pills:
                self._meet_ghosts(feet, events)
            if self.phase is Phase.CAUGHT:
                self.avatar.put(self.avatar.landing(feet) or self.avatar.feet)
                return
            self._eat(self.board.tile_at((feet[0] % self.board.period, feet[1], 0.0)), events)
        self._eat(self.tile, events)

    def _eat(self, tile: Tile, events: list[Event]) -> None:
        board = self.board
        if tile == self.fruit:
            self.fruit, self.fruits_eaten = None, self.fruits_eaten + 1
            self.score += self.fruit_points
            events.append(Event("fruit", centre_of(tile), rumble=0.4))
        if tile not in self.pills:
            return
        del self.pills[tile]
        if tile in board.powers:
            self.score += POWER_POINTS
            self.fright_left, self.chain = self.fright_seconds, 0
            for ghost in self.ghosts:
                if ghost.mode is not Mode.RETURNING and not ghost.frightened:
                    ghost.frightened = True
                    ghost.turn_back()
            events.append(Event("power", centre_of(tile), board.pills.index(tile), rumble=0.6))
        else:
            self.score += PILL_POINTS
            events.append(Event("pill", centre_of(tile), board.pills.index(tile), rumble=0.08))
        eaten = 1 - len(self.pills) / len(board.pills)
        if self.brief:
            eaten = self.collected[0] / min(len(board.pills), 2 * self.goal)
        if self.fruits_shown < len(FRUIT_AT) and eaten >= FRUIT_AT[self.fruits_shown]:
            self.fruits_shown += 1
            self.fruit, self.fruit_left = self._chance.choice(board.fruit_spots), FRUIT_SECONDS
            events.append(Event("ripe", centre_of(self.fruit)))
        if len(self.pills) == FURY_PILLS:
            events.append(Event("fury"))

    def _run_clocks(self, dt: float, events: list[Event]) -> None:
        if self.fruit:
            self.fruit_left -= dt
            if self.fruit_left <= 0:
                events.append(Event("spoilt", centre_of(self.fruit)))
                self.fruit = None
        if self.fright_left:  # The waves stand still meanwhile.
            warned, self.fright_left = self.fright_ending, max(0.0, self.fright_left - dt)
            if not self.fright_left:
                for ghost in self.ghosts:
                    ghost.frightened = False
                events.append(Event("calm"))
            elif self.fright_ending and not warned:
                events.append(Event("warning", rumble=0.3))
            return
        self._wave_left -= dt
        if self._wave_left <= 0:
            self.wave += 1
            self._wave_left = WAVES[min(self.wave, len(WAVES) - 2 + self.wave % 2)]
            for index, ghost in enumerate(self.ghosts):
                if not self._furious(index):
                    ghost.turn_back()
            events.append(Event("chase" if self.chasing else "scatter"))

    def _move(self, index: int, ghost: Ghost, dt: float, events: list[Event]) -> None:
        if ghost.mode is Mode.HOUSED:
            ghost.wait -= dt
            if ghost.wait <= 0:
                ghost.mode, ghost.toward = Mode.LEAVING, self._next_tile(index, ghost, ghost.tile)
                events.append(Event("release", ghost.position(self.board), index))
            return
        ghost.along += self.speed_of(index) * dt / PITCH
        while ghost.along >= 1:
            behind, ghost.tile, ghost.along = ghost.tile, ghost.toward, ghost.along - 1
            if ghost.mode is Mode.RETURNING and ghost.tile == ghost.bed:
                ghost.mode, ghost.wait, ghost.along = Mode.HOUSED, REVIVAL_SECONDS, 0.0
                events.append(Event("home", ghost.position(self.board), index))
                return
            if ghost.mode is Mode.LEAVING and ghost.tile == self.board.door:
                ghost.mode = Mode.ROAMING
            ghost.toward = self._next_tile(index, ghost, behind)

    def _next_tile(self, index: int, ghost: Ghost, behind: Tile) -> Tile:
        board, at = self.board, ghost.tile
        if ghost.mode is not Mode.ROAMING:
            goal = ghost.bed if ghost.mode is Mode.RETURNING else board.door
            return min(board.house_links[at], key=board.house_steps[goal].__getitem__)
        onward = [tile for tile in board.links[at] if tile != behind]
        if len(onward) == 1:
            return onward[0]
        if self._chance.random() < self.difficulty.straying:
            return self._chance.choice(onward)
        if ghost.frightened:
            return max(onward, key=board.steps[self.tile].__getitem__)
        target = ghost.corner
        if self.chasing or self._furious(index):
            looking = rotated(FORWARD, self.avatar.eye.orientation)
            facing = max(WAYS, key=lambda way: way[0] * looking[0] + way[1] * looking[1])
            hunt = Hunt(board, self.tile, facing, self.ghosts[0].tile, self.pills)
            target = TARGETS[index](hunt, at)
        return min(onward, key=board.steps[target].__getitem__)

    def _meet_ghosts(self, feet: Vec3, events: list[Event]) -> None:
        for index, ghost in enumerate(self.ghosts):
            if not ghost.abroad:
                continue
            at = self.board.near_copy(ghost.position(self.board), feet)
            if abs(at[0] - feet[0]) > TOUCH or abs(at[1] - feet[1]) > TOUCH:
                continue
            if ghost.frightened:
                ghost.mode, ghost.frightened = Mode.RETURNING, False
                self.score += GHOST_POINTS << self.chain
                self.chain, self.ghosts_eaten = self.chain + 1, self.ghosts_eaten + 1
                events.append(Event("gulp", at, index, rumble=0.7))
                continue
            self.lives, self.lives_lost = self.lives - 1, self.lives_lost + 1
            self.phase, self.phase_ticks = Phase.CAUGHT, CAUGHT_TICKS
            events.append(Event("caught", at, index, rumble=1.0))
            if not self.lives:
                self._end(events)
            return
