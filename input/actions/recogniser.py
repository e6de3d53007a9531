"""Names the actions that the player is making. Causal."""

import math
from collections.abc import Mapping

from input.actions.features import Features, Level, Measurer
from input.actions.model import CROUCH_WALK, RUN, STAND, UNTAUGHT, WALK, WEAPON_CHANGE, Model
from input.body import Body
from input.command import CROUCH, JUMP

EVERY_SECONDS = 0.03
STAYS_DOWN = 1.6  # times its depth that a crouch counts for, once it has begun
# For how long the classifier must give an answer, before it is believed.
_GAIT_SECONDS = {STAND: 0.25, WALK: 0.12, RUN: 0.12}
_SLOWING_SECONDS = 0.4  # from a run to a walk, since a run's last step is a slow one
_LEVEL_SECONDS = {STAND: 0.05, CROUCH: 0.09, JUMP: 0.025}
_HAND_SECONDS = {STAND: 0.25, WEAPON_CHANGE: 0.2}


class _Belief:
    def __init__(self) -> None:
        self.label = self._seems = STAND
        self._since = -math.inf

    def hear(self, t: float, label: str | None, seconds: Mapping[str, float]) -> str:
        if (label := label or STAND) != self._seems:
            self._seems, self._since = label, t
        if t - self._since >= seconds[label]:
            self.label = label
        return self.label


class Actions:
    def __init__(self, model: Model = UNTAUGHT) -> None:
        self.features = Features()  # the newest
        self.running = False  # It stays so through a jump.
        self._model = model
        self._measurer = Measurer(model.least_step)
        self._gait, self._level, self._hand = _Belief(), _Belief(), _Belief()
        self._t = -math.inf
        self._made = frozenset[str]()
        self._moved = False

    def observe(self, body: Body) -> frozenset[str]:
        """At most one action of the legs, and perhaps `weapon_change`.

        `stand` is a return to standing: someone who has yet to step or crouch has made no action.
        """
        self.features = features = self._measurer.observe(body)
        t, model = body.t, self._model
        if t - self._t < EVERY_SECONDS:
            return self._made
        self._t = t
        seconds = _GAIT_SECONDS | {WALK: _SLOWING_SECONDS} if self.running else _GAIT_SECONDS
        begun = features.pace.steady or self._gait.label != STAND
        gait = self._gait.hear(t, model.gait.label(features.gait) if begun else STAND, seconds)
        self.running = gait == RUN
        sink, spring = features.level
        sink *= STAYS_DOWN if self._level.label == CROUCH else 1.0
        level = self._level.hear(t, model.level.label(Level(sink, spring)), _LEVEL_SECONDS)
        reaching = [label for hand in features.hands.values() if (label := model.hand.label(hand))]
        # Both hands there are a stretch or a cheer.
        hand = self._hand.hear(t, reaching[0] if len(reaching) == 1 else None, _HAND_SECONDS)

        legs = gait if level == STAND else level
        if level == CROUCH and gait != STAND:
            legs = CROUCH_WALK
        self._moved = legs != JUMP if legs != STAND else self._moved
        made = {legs} if legs != STAND or self._moved else set()
        self._made = frozenset(made | {hand} - {STAND})
        return self._made
