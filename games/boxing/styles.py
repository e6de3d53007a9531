"""The punches by name, the three opponents, and what the difficulty does to them."""

from enum import StrEnum
from typing import NamedTuple

from games.boxing.glove import Zone
from input.intent import Punch, Swing


class Guard(StrEnum):
    HIGH = "high"
    WIDE = "wide"
    LOW = "low"
    SHELL = "shell"
    WEAVE = "weave"  # the head is on the move
    OPEN = "open"

    def covers(self, swing: Swing, zone: Zone) -> bool:
        if self is Guard.SHELL or zone is Zone.BODY:
            return self in (Guard.SHELL, Guard.LOW)
        return self is (Guard.WIDE if swing is Swing.HOOK else Guard.HIGH)


class Style(NamedTuple):
    name: str
    stature: float  # beside the player's
    toughness: float  # divides the damage that is taken
    damage: float  # of a straight blow to the head
    tell: float  # s of wind-up before the first blow of a combination
    pause: tuple[float, float]  # s between combinations, at least and at most
    combinations: tuple[tuple[Punch, ...], ...]
    guards: tuple[Guard, ...]  # drawn from at random
    reads: float  # the chance of guarding next against the punch that has just come
    patience: float  # punches in a flurry that it takes to bring the shell and a counter
    counters: float  # the chance of answering a blocked punch at once
    rises: int  # from this many knock-downs
    circles: float  # rad each way
    retreat: float  # m after a combination


class Handicap(NamedTuple):
    tell: float
    damage: float
    toughness: float


JAB, CROSS = Punch("left"), Punch("right")
LOW_JAB, LOW_CROSS = Punch("left", low=True), Punch("right", low=True)
LEFT_HOOK, RIGHT_HOOK = Punch("left", Swing.HOOK), Punch("right", Swing.HOOK)
LEFT_UP, RIGHT_UP = Punch("left", Swing.UPPERCUT), Punch("right", Swing.UPPERCUT)
LOW_HOOK = Punch("left", Swing.HOOK, low=True)

STYLES = (
    Style(
        "barrow",
        stature=0.99,
        toughness=1.0,
        damage=9.0,
        tell=0.9,
        pause=(1.7, 2.9),
        combinations=((RIGHT_HOOK,), (CROSS,), (LEFT_HOOK,), (JAB, RIGHT_HOOK), (LOW_CROSS,)),
        guards=(Guard.WIDE, Guard.LOW, Guard.HIGH, Guard.WIDE, Guard.OPEN),
        reads=0.3,
        patience=6.0,
        counters=0.0,
        rises=1,
        circles=0.16,
        retreat=0.0,
    ),
    Style(
        "wasp",
        stature=0.97,
        toughness=1.2,
        damage=10.5,
        tell=0.66,
        pause=(1.0, 2.1),
        combinations=(
            *((JAB,), (JAB, JAB), (JAB, CROSS), (LOW_CROSS, LEFT_HOOK)),
            (JAB, CROSS, LEFT_HOOK),
        ),
        guards=(Guard.HIGH, Guard.WEAVE, Guard.HIGH, Guard.WIDE, Guard.WEAVE, Guard.LOW),
        reads=0.55,
        patience=2.8,
        counters=0.3,
        rises=2,
        circles=0.3,
        retreat=0.4,
    ),
    Style(
        "king",
        stature=1.04,
        toughness=1.45,
        damage=13.5,
        tell=0.58,
        pause=(1.0, 2.2),
        combinations=(
            *((RIGHT_UP,), (JAB, CROSS), (LOW_HOOK, RIGHT_HOOK), (LEFT_HOOK, RIGHT_UP)),
            (JAB, LOW_HOOK, RIGHT_UP),
        ),
        guards=(Guard.HIGH, Guard.HIGH, Guard.WIDE, Guard.LOW, Guard.SHELL, Guard.WEAVE),
        reads=0.8,
        patience=2.6,
        counters=0.7,
        rises=2,
        circles=0.24,
        retreat=0.0,
    ),
)

HANDICAPS = {
    "easy": Handicap(tell=1.3, damage=0.65, toughness=0.8),
    "normal": Handicap(tell=1.0, damage=1.0, toughness=1.0),
    "hard": Handicap(tell=0.8, damage=1.3, toughness=1.25),
}
