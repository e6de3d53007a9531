"""A player's whole-body actions as the keys that they replace, for techniques that use the legs."""

import math
from collections.abc import Sequence

from input.actions.model import CROUCH_WALK, UNTAUGHT, WEAPON_CHANGE, stored_model
from input.actions.recogniser import Actions
from input.body import Body, handedness
from input.command import CROUCH, FIRE, JUMP, MAP, NEXT_WEAPON, USE
from input.errors import BadInputError
from input.pose import Vec3
from input.skeleton import AIMS
from locomotion.technique import Context

# Lengths are for someone 1.75 m tall, from the head.
ARM_OUT, ARM_BACK = 0.42, 0.36  # m forward at which an arm is held out, and is no longer
SHOULDER_DROP = 0.24  # m
STEEPEST = math.radians(40)  # of an arm that is held out, up or down
SETTLE_SECONDS = 0.3  # after a pause, in which a pose is taken to be left over from it
OUT_SECONDS = 0.06  # which a skeleton's one bad frame does not last

_KEYS = {
    JUMP: (JUMP,),
    CROUCH: (CROUCH,),
    CROUCH_WALK: (CROUCH,),
    WEAPON_CHANGE: (NEXT_WEAPON, MAP),
}


def elevation(hand: Vec3 | None, already: bool) -> float | None:
    """Of an arm that is held out ahead. `already` says that it was so a moment ago."""
    if hand is None:
        return None
    forward, up = hand[1], hand[2] + SHOULDER_DROP
    angle = math.atan2(up, forward)
    out = math.hypot(forward, up) > (ARM_BACK if already else ARM_OUT)
    return angle if out and abs(angle) < STEEPEST else None


class ActionKeys:
    """Give `pressed` and `held` to the command. The free arm, held out, fires and uses."""

    def __init__(self) -> None:
        self.actions = Actions()
        self.damaged = False  # whether what was taught is
        self.pressed: tuple[str, ...] = ()
        self.held = frozenset[str]()
        self._player: int | None = None
        self.down = self._spent = frozenset[str]()
        self._interrupted, self._settled_at = False, -math.inf
        self._out_since: float | None = None

    def interrupt(self) -> None:
        """The arm that points at Resume is not firing."""
        self._interrupted = True

    def update(self, samples: Sequence[Body], context: Context, worn: bool) -> None:
        """Once a tick. Someone in a headset needs no key to crouch."""
        pressed: list[str] = []
        for body in samples:
            if body.recentred != self._player:
                self._player = body.recentred
                self._restart(context)
            keys = {key for made in self.actions.observe(body) for key in _KEYS.get(made, ())}
            other = handedness(context.comfort.left_handed)[1]
            if worn and body.seen(*AIMS.values()):  # Triggers and pinches do these.
                keys -= {MAP}
            elif self._fires(body.t, self.actions.features.hands.get(other)):
                keys |= {FIRE, USE}
            down = frozenset(keys - {CROUCH} if worn else keys)
            # What the input has already made a button of is not pressed a second time.
            if self._interrupted:
                self._interrupted, self._settled_at = False, body.t + SETTLE_SECONDS
            self._spent = down if body.t < self._settled_at else (self._spent | body.buttons) & down
            pressed += sorted(down - self.down - self._spent)
            self.down = down
            self.held = down - (self._spent - {CROUCH})
        self.pressed = tuple(pressed)

    def _restart(self, context: Context) -> None:
        try:
            self.actions = Actions(stored_model(context.calibration))
        except BadInputError:
            self.actions, self.damaged = Actions(UNTAUGHT), True

    def _fires(self, t: float, hand: Vec3 | None) -> bool:
        if elevation(hand, self._out_since is not None) is None:
            self._out_since = None
        elif self._out_since is None:
            self._out_since = t
        return self._out_since is not None and t - self._out_since >= OUT_SECONDS
