"""Punch statistics, and three judges who score each round from them by the ten-point system."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple


@dataclass(slots=True)
class Tally:
    """One boxer's work."""

    thrown: int = 0
    landed: int = 0
    damage: float = 0.0
    defended: int = 0
    floored: int = 0  # times that they have been down
    fastest: float = 0.0  # m/s
    kinds: Counter[str] = field(default_factory=Counter)  # of those that landed

    @property
    def accuracy(self) -> float:
        return self.landed / max(1, self.thrown)


class Judge(NamedTuple):
    """What each thing is worth to them."""

    landed: float
    damage: float
    defended: float

    def merit(self, tally: Tally) -> float:
        clean = self.landed * tally.landed * min(1.0, 0.3 + tally.accuracy)
        return clean + self.damage * tally.damage + self.defended * tally.defended


JUDGES = (Judge(0.8, 1.0, 0.3), Judge(0.1, 1.0, 0.0), Judge(0.3, 1.0, 1.0))

Marks = tuple[int, int]  # the player's, and the opponent's


def mark(judge: Judge, player: Tally, opponent: Tally) -> Marks:
    """Knock-downs decide a round if they differ, and each costs a point more."""
    ours, theirs = ((-each.floored, judge.merit(each)) for each in (player, opponent))
    loser = 9 - abs(player.floored - opponent.floored)
    return (10, 10) if ours == theirs else (10, loser) if ours > theirs else (loser, 10)


def totals(rounds: Sequence[tuple[Tally, Tally]]) -> list[Marks]:
    """One card a judge."""
    cards = [[mark(judge, *each) for each in rounds] for judge in JUDGES]
    return [(sum(a for a, _ in card), sum(b for _, b in card)) for card in cards]


def total(tallies: Sequence[Tally]) -> Tally:
    return Tally(
        sum(each.thrown for each in tallies),
        sum(each.landed for each in tallies),
        sum(each.damage for each in tallies),
        sum(each.defended for each in tallies),
        sum(each.floored for each in tallies),
        max(each.fastest for each in tallies),
        sum((each.kinds for each in tallies), Counter()),
    )
