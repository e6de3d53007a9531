"""How a player who steers by hand makes the signs that stand for buttons."""

import math
from dataclasses import replace

from input.arm_signs import HELD_SECONDS, WING
from input.body import handedness
from input.command import CROUCH, FIRE, JUMP, MAP, NEXT_WEAPON, TICK, USE
from input.pose import ZERO, Vec3, add
from input.posture import Posture
from input.skeleton import OUTWARD

KNOCK_DEPTH, STROKE_SECONDS, STROKE_HASTE = 0.15, 0.2, 1.4  # m, s
RAISE_SECONDS, SQUEEZE_SECONDS, KEEP_UP_SECONDS = 0.45, 0.25, 6.0  # of the free hand
SETTLE_SECONDS = 0.55  # after a sign, before it is made again
WING_OUT: Vec3 = (0.52, -0.2, 0.15)  # m from the ready pose, outward
HUGGING: Vec3 = (-0.32, -0.1, 0.1)
SQUAT, FLICK_HEIGHT = 0.35, 0.18  # m


class Signs:
    """Carries each sign through, however briefly it was wanted."""

    def __init__(self) -> None:
        self._t = 0.0
        self._action: str | None = None
        self._began = self._ends = self._free_at = self._raised_until = -math.inf

    @property
    def busy(self) -> bool:
        return self._t < self._ends + STROKE_SECONDS

    def made(
        self, posture: Posture, do: frozenset[str], side: str, skeleton: bool, seated: bool = False
    ) -> Posture:
        self._t = t = self._t + TICK
        other = handedness(side == "left")[1]
        if t >= self._free_at:
            possible = (FIRE, USE, JUMP, NEXT_WEAPON, MAP) if skeleton else (FIRE, USE, JUMP)
            self._begin(next((each for each in possible if each in do), None), skeleton)
        if skeleton and self._action == FIRE and FIRE in do:
            self._ends, self._free_at = max(self._ends, t + TICK), max(self._free_at, t + 2 * TICK)
            self._raised_until = t + KEEP_UP_SECONDS
        action = self._action if self._began <= t < self._ends else None

        if not skeleton:
            if action is None:
                return posture
            stroke = (0.0, 0.0, KNOCK_DEPTH if action == JUMP else -KNOCK_DEPTH)
            wrists = {side: add(posture.wrists[side], stroke)}
            return replace(posture, wrists=wrists, haste=STROKE_HASTE)
        wrists = dict(posture.wrists)
        if action in (NEXT_WEAPON, MAP):
            wrists[other] = (WING_OUT[0] * OUTWARD[other], *WING_OUT[1:])
        elif seated and CROUCH in do:
            wrists[other] = (HUGGING[0] * OUTWARD[other], *HUGGING[1:])
        elif seated:  # The free hand is kept up, to flick for a jump.
            wrists[other] = (0.0, 0.0, FLICK_HEIGHT * (action == JUMP))
        elif t < self._raised_until:
            wrists[other] = ZERO
        return replace(
            posture,
            wrists=wrists,
            fists=posture.fists | {other} if action in (FIRE, USE) else posture.fists,
            jump=action == JUMP,
            crouch=SQUAT if CROUCH in do else 0.0,
        )

    def _begin(self, action: str | None, skeleton: bool) -> None:
        self._action, self._began, seconds = action, self._t, STROKE_SECONDS
        if action is None:
            return
        if skeleton and action in (FIRE, USE):
            self._began += RAISE_SECONDS if self._t >= self._raised_until else 0.0
            self._raised_until, seconds = self._t + KEEP_UP_SECONDS, SQUEEZE_SECONDS
        elif action in (NEXT_WEAPON, MAP):
            seconds = RAISE_SECONDS + HELD_SECONDS[WING]
        self._ends = self._began + seconds
        self._free_at = self._ends + (
            RAISE_SECONDS if skeleton and action == FIRE else SETTLE_SECONDS
        )
