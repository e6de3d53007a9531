"""The minute in which a player shows the classifier how they do each action."""

import math
from collections.abc import Sequence
from statistics import median
from typing import Any, NamedTuple

from input.actions.classifier import Classifier, Example, Examples
from input.actions.features import Features, Gait, Level, Measurer
from input.actions.model import (
    CROUCH_WALK,
    LEAST_STEP,
    RUN,
    STAND,
    TABLE,
    UNTAUGHT,
    WALK,
    WEAPON_CHANGE,
    table_of,
)
from input.body import Body, handedness
from input.command import CROUCH, JUMP
from input.pose import Vec3
from input.posture import Posture
from input.skeleton import OUTWARD

READING_SECONDS = 2.5  # at the start of each lesson, in which nothing is learnt
PATIENCE = 7.0  # s beyond its own, after which a lesson that is not being followed is left out
EVERY_SECONDS = 0.1
KEPT = 4  # examples from each lesson
LEAST_SINK, LEAST_SPRING = 0.12, 0.45  # m and m/s, below which it would be met by accident
CLEAR = 2.2  # times the deepest and springiest of their steps that a crouch and a jump are put at
APART = 0.25  # m from where the hands have been, for a weapon change
DISTINCT = 0.8  # of the classifier's distance, that a run must be from the walk
STEP_SHARE = 0.4  # of the height of their steps, that is to count as one
OVER_THE_SHOULDER: Vec3 = (-0.03, -0.33, 0.38)  # m from the ready pose, outward


class Lesson(NamedTuple):
    action: str
    seconds: float  # of it being done
    posture: Posture


_LESSONS = (
    Lesson(STAND, 2.5, Posture()),
    Lesson(WALK, 6.0, Posture(march=1.8)),
    Lesson(RUN, 5.0, Posture(march=2.9)),
    Lesson(CROUCH, 2.5, Posture(crouch=0.35)),
    Lesson(CROUCH_WALK, 4.0, Posture(crouch=0.35, march=1.6)),
    Lesson(JUMP, 1.0, Posture(jump=True)),  # in the air
    Lesson(WEAPON_CHANGE, 2.5, Posture()),
)


class Lessons:
    """A Routine. An action that a player cannot do, or would rather not, stays untaught."""

    def __init__(self, trunk: bool, arms: bool, left_handed: bool = False) -> None:
        """`trunk` and `arms` are whether the input senses them."""
        left_out = (*(() if trunk else (CROUCH, CROUCH_WALK)), *(() if arms else (WEAPON_CHANGE,)))
        self._lessons = [each for each in _LESSONS if each.action not in left_out]
        self._free = handedness(left_handed)[1]
        self.steps, self.step, self.progress = len(self._lessons), 0, 0.0
        self.tables: dict[str, Any] = {}
        self._measurer = Measurer(LEAST_STEP)
        self._shown: dict[str, list[Features]] = {each.action: [] for each in self._lessons}
        self._resting: list[Vec3] = []  # where the hands have been
        self._t = -math.inf
        self._elapsed = 0.0  # s of this lesson for which they have been in view

    @property
    def message(self) -> str:
        return f"lessons.{self._lesson.action}"

    @property
    def posture(self) -> Posture:
        if self._lesson.action != WEAPON_CHANGE:
            return self._lesson.posture
        x, y, z = OVER_THE_SHOULDER
        return Posture({self._free: (x * OUTWARD[self._free], y, z)})

    def observe(self, body: Body) -> None:
        features = self._measurer.observe(body)
        if self.step == self.steps or not features.present or body.t - self._t < EVERY_SECONDS:
            return
        self._t, self._elapsed = body.t, self._elapsed + EVERY_SECONDS
        lesson = self._lesson
        shown = self._shown[lesson.action]
        if self._elapsed > READING_SECONDS and self._follows(lesson.action, features):
            shown.append(features)
            if lesson.action != WEAPON_CHANGE:
                self._resting += features.hands.values()
        self.progress = min(1.0, len(shown) * EVERY_SECONDS / lesson.seconds)
        if self.progress == 1 or self._elapsed > READING_SECONDS + lesson.seconds + PATIENCE:
            if self.progress < 0.5:
                shown.clear()
            self.step, self.progress, self._elapsed = self.step + 1, 0.0, 0.0
            self.tables = {TABLE: self._learnt()} if self.step == self.steps else {}

    @property
    def _lesson(self) -> Lesson:
        return self._lessons[min(self.step, self.steps - 1)]

    def _follows(self, action: str, features: Features) -> bool:
        stepping, (sink, spring) = (
            features.pace.steady and features.gait.cadence > 0,
            features.level,
        )
        if action == WEAPON_CHANGE:
            return self._moved_hand(features) is not None
        return {
            STAND: not features.pace.stirring,
            WALK: stepping,
            RUN: stepping,
            CROUCH: sink > LEAST_SINK,
            CROUCH_WALK: stepping and sink > LEAST_SINK,
            JUMP: spring > LEAST_SPRING,
        }[action]

    def _moved_hand(self, features: Features) -> Vec3 | None:
        """The one hand that is somewhere new."""
        moved = [
            hand
            for hand in features.hands.values()
            if all(math.dist(hand, rest) > APART for rest in self._resting[::5])
        ]
        return moved[0] if len(moved) == 1 else None

    def _learnt(self) -> dict[str, Any]:
        def shown(*actions: str) -> list[Features]:
            return [each for action in actions for each in self._shown.get(action, ())]

        def gaits(action: str) -> list[Example]:
            return _typical([each.gait for each in shown(action)])

        walks = gaits(WALK) + gaits(CROUCH_WALK)
        runs = [each for each in gaits(RUN) if _apart(UNTAUGHT.gait, each, walks)]
        upright = [Level(LEAST_SINK, LEAST_SPRING), *(each.level for each in shown(WALK, RUN))]
        sink, spring = (CLEAR * max(each) for each in zip(*upright, strict=True))
        springs = [each.level.spring for each in shown(JUMP)]
        jumps = [Level(0.0, max(median(springs), spring))] if springs else []
        sinks = [each.level.sink for each in shown(CROUCH, CROUCH_WALK)]
        crouches = [Level(max(median(sinks), sink), 0.0)] if sinks else []
        hands = [hand for each in shown(WEAPON_CHANGE) if (hand := self._moved_hand(each))]
        heights = [each.pace.height for each in shown(WALK)]
        least = max(LEAST_STEP, min(1.0, STEP_SHARE * median(heights))) if heights else 1.0
        examples: dict[str, Examples] = {
            "gait": {STAND: [Gait()], WALK: walks, RUN: runs},
            "level": {STAND: [Level()], CROUCH: crouches, JUMP: jumps},
            "hand": {WEAPON_CHANGE: _typical(hands)},
        }
        return table_of(examples, least)


def _typical(examples: Sequence[Example]) -> list[Example]:
    """The median of each stretch of them."""
    length = len(examples) // KEPT
    stretches = [examples[index * length : (index + 1) * length] for index in range(KEPT)]
    return [[*map(median, zip(*each, strict=True))] for each in stretches if each]


def _apart(classifier: Classifier, example: Example, others: Sequence[Example]) -> bool:
    return all(classifier.distance(example, other) > DISTINCT for other in others)
