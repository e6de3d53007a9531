"""Runs the racing line, which it knows in advance, and walks round what it fails to jump."""

import math
from collections.abc import Iterator
from dataclasses import replace

from games.parkour import obstacles
from games.parkour.course import Shortcut
from games.parkour.obstacles import HALF_SHORTCUT, SIZES, Mark
from games.parkour.rules import ParkourRules
from games.pursuit import Pursuit
from input.command import FIRE, JUMP, MAP, NEXT_WEAPON, RECENTRE, SWITCH_VIEW, TICK, TICK_RATE, USE
from input.intent import Intent
from input.pose import Vec3, add, level_distance, turned, yaw_pitch

STEER_AHEAD, LOOK_AHEAD = 1.9, 4.5  # m
JUMP_LEAD, PUPPET_LEAD = 0.14, 0.29  # s between deciding to jump and leaving the ground
JUMP_SECONDS = 0.2
STUCK_SECONDS, STUCK_METRES = 3.5, 0.7
LEAPING_SPEED = 3.2  # m/s, below which a gap is too wide
PLANNED_BLOCKS = 4
_PRESS_TICKS = 27


class ParkourBot:
    def __init__(self, rules: ParkourRules, shortcuts: bool = False) -> None:
        self._rules = rules
        self._shortcuts = {each.leaves: each for each in rules.course.shortcuts if shortcuts}
        self._pursuit = Pursuit(())
        self._jumps: list[Vec3] = []
        self._planned: tuple[int, int] | None = None  # the block, and the count of dips
        self._failed: set[int] = set()  # blocks
        self._jump_until = self._moved_at = 0  # ticks
        self._moved_to = rules.avatar.feet

    def __call__(self) -> Intent:
        rules = self._rules
        if rules.lessons:
            return self._learn(rules.lessons.present if not rules.lessons.praising else None)
        return self._sized(replace(self._run(), racing=True), self._size())

    def _run(self) -> Intent:
        rules, avatar = self._rules, self._rules.avatar
        self._pursuit.advance(avatar.feet)
        if level_distance(avatar.feet, self._moved_to) > STUCK_METRES:
            self._moved_to, self._moved_at = avatar.feet, rules.ticks
        stuck = (rules.ticks - self._moved_at) * TICK > STUCK_SECONDS
        if stuck or (self._planned and self._planned[1] != rules.dips):
            self._failed |= {rules.block, rules.block + 1, self._planned[0] if self._planned else 0}
            self._moved_at, self._planned = rules.ticks, None
        if avatar.mover.grounded and (
            self._planned != (rules.block, rules.dips) or self._pursuit.strayed
        ):
            self._planned, marks = (rules.block, rules.dips), list(self._plan())
            self._pursuit = Pursuit([avatar.feet, *(mark.point for mark in marks)])
            self._jumps = [mark.point for mark in marks if mark.jump]
        look = self._pursuit.ahead(LOOK_AHEAD)
        look = look and (look[0], look[1], avatar.eye.position[2])
        do = frozenset({JUMP} if self._jumping() else ())
        return Intent(self._pursuit.ahead(STEER_AHEAD), look=look, do=do, way=self._pursuit.way)

    def _plan(self) -> Iterator[Mark]:
        rules, blocks = self._rules, self._rules.course.blocks
        number, inside = rules.block, rules.course.shortcut_at(rules.avatar.feet)
        for count in range(PLANNED_BLOCKS):
            if shortcut := self._shortcuts.get(number):
                marks = self._through(shortcut)
                here = shortcut.block.ahead_of(rules.avatar.feet) if inside or not count else -99
                yield from (m for m in marks if shortcut.block.ahead_of(m.point) > here + 0.3)
                number = shortcut.joins
            else:
                too_slow = blocks[number].kind == "g" and rules.options.top_speed < LEAPING_SPEED
                racing = number not in self._failed and not too_slow
                yield from (
                    obstacles.line(blocks[number], racing) if count else rules.line(number, racing)
                )
            number = (number + 1) % len(blocks)

    def _through(self, shortcut: Shortcut) -> list[Mark]:
        at = shortcut.block.at
        take_off = Mark(at(0, -HALF_SHORTCUT - 2.2), shortcut.block.kind == "h")
        return [Mark(at(0, -7)), take_off, Mark(at(0, -HALF_SHORTCUT - 0.5)), Mark(at(0, 7))]

    def _jumping(self) -> bool:
        rules, mover = self._rules, self._rules.avatar.mover
        rested = rules.ticks > self._jump_until + JUMP_SECONDS * TICK_RATE
        if rested and not rules.avatar.hopped:  # Nobody can teleport in the air.
            lead = math.hypot(*mover.velocity[:2]) * (PUPPET_LEAD if rules.strung else JUMP_LEAD)
            for mark in self._jumps:
                block = rules.course.blocks[rules.block]
                to_go = block.ahead_of(mark) - block.ahead_of(mover.feet)
                near = level_distance(mark, mover.feet) < max(1.3, lead + 0.3)
                if near and to_go < lead + 0.05 and abs(mark[2] - mover.feet[2]) < 0.5:
                    self._jump_until = rules.ticks + round(JUMP_SECONDS * TICK_RATE)
        return rules.ticks < self._jump_until

    def _size(self) -> float:
        rules = self._rules
        shortcut = self._shortcuts.get(rules.block)
        if not shortcut or shortcut.block.ahead_of(rules.avatar.feet) > HALF_SHORTCUT + 0.5:
            return 1.0
        return SIZES[0] if shortcut.block.kind == "m" else SIZES[-1]

    def _sized(self, intent: Intent, size: float) -> Intent:
        """The finger puppet reads the size, and any other technique the buttons."""
        rules = self._rules
        wanted = SIZES[rules.buttons.size]
        if wanted != size and not rules.strung:
            intent = self._pressing(intent, USE if wanted < size else NEXT_WEAPON)
        return replace(intent, size=size)

    def _pressing(self, intent: Intent, action: str, ticks: int = _PRESS_TICKS) -> Intent:
        down = self._rules.ticks % (ticks + _PRESS_TICKS) < ticks
        return replace(intent, do=intent.do | {action}) if down else intent

    def _learn(self, lesson: str | None) -> Intent:
        eye = self._rules.avatar.eye
        if lesson == "walk":
            return self._run()
        if lesson == "turn":
            aside = turned((0, 5, 0), yaw_pitch(eye.orientation)[0] - 1.0)
            return Intent(look=add(eye.position, aside))
        if lesson in ("grow", "shrink"):
            return self._sized(Intent(), SIZES[-1] if lesson == "grow" else SIZES[0])
        view, recentre = (SWITCH_VIEW, RECENTRE) if self._rules.strung else (MAP, FIRE)
        action = {"jump": JUMP, "view": view, "recentre": recentre}.get(lesson or "")
        if not action:
            return Intent()
        return self._pressing(Intent(), action, TICK_RATE if self._rules.strung else _PRESS_TICKS)
