"""Boxes from what it can see: a wind-up, where the guard is, the calls and its own meters."""

import random

from games.boxing.bout import Bout, Phase
from games.boxing.fighter import Blow
from games.boxing.rules import BoxingRules
from games.boxing.styles import Guard
from games.boxing.training import Training
from input.command import TICK
from input.intent import Boxing, Intent, Punch, Swing

NOTICE_SECONDS = 0.1  # that it takes to read a wind-up, before the performer's own delay
PRESS_SECONDS = 0.08
QUICK_SECONDS, PATIENT_SECONDS, AGAIN_SECONDS = 0.4, 0.75, 0.8  # from one punch to the next
RESERVE = 0.4  # of its stamina, which it keeps unless there is an opening
IN_RANGE = 0.15  # m beyond the usual distance

_OPENINGS = {
    Guard.HIGH: ((Swing.HOOK, False), (Swing.STRAIGHT, True)),
    Guard.WIDE: ((Swing.STRAIGHT, False), (Swing.UPPERCUT, False)),
    Guard.LOW: ((Swing.STRAIGHT, False), (Swing.HOOK, False)),
    Guard.WEAVE: ((Swing.STRAIGHT, True),),
    Guard.OPEN: ((Swing.STRAIGHT, False), (Swing.HOOK, False), (Swing.UPPERCUT, False)),
}


class BoxingBot:
    def __init__(self, rules: BoxingRules) -> None:
        self._rules, self._chance = rules, random.Random(rules.options.seed + 1)
        self._punch, self._since = Punch("right"), 1.0
        self._blow: Blow | None = None
        self._evasion = Boxing()
        self._calls = -1

    def __call__(self) -> Intent:
        self._since += TICK
        rules, blow = self._rules, self._rules.fighter.blow
        if blow:
            if blow is not self._blow and blow.age >= NOTICE_SECONDS:
                self._blow, self._evasion = blow, self._evade(blow.punch)
            return Intent(boxing=self._evasion)
        self._evasion = Boxing()
        if punch := self._drill(rules) if isinstance(rules, Training) else self._choose(rules):
            self._punch, self._since = punch, 0.0
        return Intent(boxing=Boxing(self._punch if self._since < PRESS_SECONDS else None))

    def _evade(self, punch: Punch) -> Boxing:
        """Away from wherever its head is now, since that is where the blow is aimed."""
        if punch.low:
            return Boxing(block=True, duck=True)
        if punch.swing is Swing.HOOK:
            return Boxing(block=True, duck=not self._evasion.duck)
        return Boxing(block=True, slip=-self._evasion.slip or self._chance.choice((-1.0, 1.0)))

    def _drill(self, rules: Training) -> Punch | None:
        if not rules.call or rules.allowed - rules.left < NOTICE_SECONDS:
            return None
        if self._since < (AGAIN_SECONDS if rules.calls == self._calls else QUICK_SECONDS):
            return None
        self._calls = rules.calls
        return rules.call[0]

    def _choose(self, rules: Bout) -> Punch | None:
        side = "left" if self._punch.side == "right" else "right"
        if rules.player_down:
            return Punch(side) if self._since > QUICK_SECONDS else None
        guard = rules.fighter.guard
        opening = guard is Guard.OPEN
        if (
            rules.phase is not Phase.FIGHT
            or guard not in _OPENINGS
            or rules.fighter.standoff > IN_RANGE
            or self._since < (QUICK_SECONDS if opening else PATIENT_SECONDS)
            or rules.player.stamina < (RESERVE / 2 if opening else RESERVE)
        ):
            return None
        return Punch(side, *self._chance.choice(_OPENINGS[guard]))
