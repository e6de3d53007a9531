"""Steps on the spot carry the avatar forward.

Someone in a headset goes the way that they face. At one screen, a twist of the shoulders turns.
"""

import math
from collections.abc import Sequence

from input.actions import facing
from input.body import LOOK_STICK, MOVE_STICK, Body, handedness
from input.command import JUMP, TICK, AvatarCommand
from input.intent import Act, Intent
from input.pose import clamp, turned
from input.skeleton import HEAD
from input.source import Capability
from locomotion.action_keys import ActionKeys, elevation
from locomotion.in_place.acting import Marcher, Sensed
from locomotion.in_place.speeds import TOP_SPEED, walking_speed
from locomotion.in_place.twisting import Twisting
from locomotion.stick_look import PITCH_LIMIT, StickLook
from locomotion.technique import Context, TechniqueSpec

NAME = "walk-in-place"
LOST_SECONDS = 0.25  # without a sight of the player, after which the avatar stops
MISSED_SECONDS = 1.0  # before they are told
DAMAGED_SECONDS = 6.0  # for which they are told that what they taught is damaged
CARRY_SECONDS = 0.9  # from a take-off, for which the speed is kept without steps
RUN_UP_SECONDS = 0.45  # before it, in which the steps may already have stopped
BREAK_SECONDS = 0.9  # in the rhythm, after which steps go on at the speed that they had
# Share of the speed that the hardest turn at a screen takes off. Feet must step to turn at all.
TURNING_BRAKE, STEPPED_BRAKE = 0.6, 0.9
AIM_EASING = 7.0  # 1/s at which the view follows a pointing arm

NEEDS = (frozenset({Capability.FEET}), frozenset({Capability.HEAD}))
ARMS = frozenset({Capability.HEAD, Capability.LEFT_WRIST, Capability.RIGHT_WRIST})


class WalkInPlace:
    arc = None

    def __init__(self) -> None:
        self.prompt: str | None = None
        self._body = Body(0.0)
        self._keys, self._look, self._twisting = ActionKeys(), StickLook(), Twisting()
        self._marcher = Marcher()
        self._yaw = self._pitch = self._turn = 0.0
        self._pointing: float | None = None
        self._began: float | None = None
        self._seen_at = self._stepped_at = self._carried_until = -math.inf
        self._steady_at = -math.inf
        self._speed = 0.0  # m/s, of the last steps

    def interrupt(self) -> None:
        self._keys.interrupt()
        self._seen_at = self._stepped_at = self._carried_until = -math.inf

    def update(self, samples: Sequence[Body], context: Context) -> AvatarCommand:
        now, look, keys = context.t, self._look, self._keys
        for body in samples:
            look.observe(body, (LOOK_STICK, MOVE_STICK))
        look.tick(context.comfort)
        keys.update(samples, context, look.worn)
        if samples:
            self._observe(samples[-1], context)
        self.prompt = self._prompt(now)

        self._turn = 0.0 if look.worn else self._twisting.turn(now)
        self._pitch += ((self._pointing or 0.0) - self._pitch) * AIM_EASING * TICK
        wheel = self._twisting.wheel
        brake = STEPPED_BRAKE if wheel.stepped else TURNING_BRAKE
        speed = self._pace(now) * (1 - brake * (self._turn / wheel.rate) ** 2)
        return AvatarCommand(
            wish=turned((0.0, speed, 0.0), self._yaw),
            turn=look.turn + self._turn,
            snap=look.snap,
            pitch=0.0 if look.worn else clamp(look.pitch + self._pitch, -PITCH_LIMIT, PITCH_LIMIT),
            pressed=keys.pressed,
            held=keys.held,
        )

    def act(self, intent: Intent, context: Context) -> Act:
        features, worn = self._keys.actions.features, self._look.worn
        sensed = Sensed(
            wheel=None if worn else self._twisting.wheel,
            turn=self._turn,
            size=features.size,
            arms=bool(features.hands),
            body=self._body,
        )
        return self._marcher.act(intent, context, sensed)

    def _observe(self, body: Body, context: Context) -> None:
        if body.recentred != self._body.recentred:  # Another player, or another room.
            self._twisting = Twisting()
        self._body, features = body, self._keys.actions.features
        if features.present:
            self._seen_at = context.t
        if (yaw := facing.yaw_of(body.seen(HEAD))) is not None:  # A headset's, or the mouse's.
            self._yaw = yaw
        if self._look.worn:
            return
        self._twisting.observe(body, features.size, context.t)
        main = features.hands.get(handedness(context.comfort.left_handed)[0])
        self._pointing = elevation(main, self._pointing is not None)

    def _pace(self, now: float) -> float:
        """In m/s."""
        actions = self._keys.actions
        if now - self._seen_at > LOST_SECONDS:
            return 0.0
        if JUMP in self._keys.down and now - self._stepped_at < RUN_UP_SECONDS:
            self._carried_until = max(
                self._carried_until, now + TICK, self._stepped_at + CARRY_SECONDS
            )
        if now < self._carried_until:
            self._steady_at = now
            return self._speed
        pace = actions.features.pace
        setting_off = not pace.steady and now - self._stepped_at > RUN_UP_SECONDS
        if not pace.stirring or (setting_off and self._twisting.shuffling):
            return 0.0
        if pace.steady or now - self._steady_at > BREAK_SECONDS:
            cadence = actions.features.gait.cadence
            self._speed = TOP_SPEED if actions.running else walking_speed(cadence)
        self._steady_at = now if pace.steady else self._steady_at
        self._stepped_at = now
        return self._speed

    def _prompt(self, now: float) -> str | None:
        self._began = now if self._began is None else self._began
        if now - max(self._seen_at, self._began) > MISSED_SECONDS:
            return "prompt.walker_unseen"
        if self._keys.damaged and now - self._began < DAMAGED_SECONDS:
            return "prompt.actions_damaged"
        return None


SPEC = TechniqueSpec(
    WalkInPlace, needs=NEEDS, top_speed=TOP_SPEED, gives_with={Capability.BUTTONS: ARMS}
)
