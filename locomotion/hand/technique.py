"""One hand is a joystick in the air (Ma and Hoang 2016).

Reach out to walk that way, roll the marked fist to turn, and tilt it to look up and down. With no
marker, the sideways reach turns and the hand's height aims.
"""

import math
from collections.abc import Sequence
from dataclasses import replace

from input.body import Body, handedness
from input.command import TICK, AvatarCommand
from input.errors import BadInputError
from input.hand_calibration import TABLE
from input.intent import Act, Intent
from input.pose import Vec2, clamp, limited, scaled
from input.reach import HOLD_SECONDS, Reach
from input.rest_pose import RestPose, stored_rest
from input.skeleton import MARKER, ROOT
from input.source import Capability
from input.twist import Twist
from locomotion.hand.acting import Actor
from locomotion.hand.rates import AIM_LIMIT, LOOK_RATE, TOP_SPEED, TURN_RATE, eased
from locomotion.stick_look import PITCH_LIMIT, StickLook
from locomotion.technique import Context, TechniqueSpec, swing_for

PATIENCE = 4.0  # s to wait for a still hand, before making do
MARKER_FOUND = 0.15  # s for which a marker must be seen to come into use
MARKER_GONE = 3.0  # s for which a raised hand must be seen without it, to go out of use
AIM_EASING = 8.0  # 1/s at which the view follows the hand's height
MISSED_SECONDS = 0.6  # before the player is told that the hand or the marker cannot be seen
ABSENT_SECONDS = 5.0  # after which the hand must come back to rest before it steers

NEEDS = tuple(
    frozenset({each}) for each in (Capability.RIGHT_WRIST, Capability.LEFT_WRIST, Capability.MARKER)
)


class Hand:
    arc = None

    def __init__(self) -> None:
        self.marked = False  # whether a marker is in use
        self.prompt: str | None = "prompt.hold_still"
        self._reach: Reach | None = None
        self._twist, self._look, self._actor = Twist(), StickLook(), Actor()
        self._body = Body(0.0)
        self._player: tuple[str, int] | None = None
        self._damaged = False  # whether the stored calibration is
        self._pitch = 0.0
        self._marker_since = self._marker_at = -math.inf
        self._unmarked = 0.0  # s

    def interrupt(self) -> None:
        """The hand that points at Resume is not steering."""
        if self._reach:
            self._reach.settle()

    def update(self, samples: Sequence[Body], context: Context) -> AvatarCommand:
        now, look = context.t, self._look
        reach = self._reach_for(samples[-1] if samples else self._body, context)
        for body in samples:
            self._observe(body, reach, now)
        look.tick(context.comfort)
        self._choose_variant(reach, now)
        if reach.steering and ABSENT_SECONDS < reach.unseen(now) < math.inf:
            reach.settle()
        self.prompt = self._prompt(reach, now)

        # Lost tracking stops everything at once, and leaves the avatar its time to brake.
        seen = reach.steering and reach.unseen(now) <= HOLD_SECONDS
        right, forward = reach.output(now)
        right, forward = (right, forward) if seen else (0.0, 0.0)
        if self.marked:
            turn, up = self._twisting(reach, now)
            self._pitch += eased(up) * LOOK_RATE * TICK
        else:
            turn, right = right, 0.0
            if seen:
                self._pitch += (eased(reach.height) * AIM_LIMIT - self._pitch) * AIM_EASING * TICK
        self._pitch = 0.0 if look.worn else clamp(self._pitch, -PITCH_LIMIT, PITCH_LIMIT)
        return AvatarCommand(
            wish=scaled(limited((right, forward, 0.0), 1.0), TOP_SPEED),
            turn=look.turn - eased(turn) * TURN_RATE,
            snap=look.snap,
            pitch=clamp(look.pitch + self._pitch, -PITCH_LIMIT, PITCH_LIMIT),
        )

    def act(self, intent: Intent, context: Context) -> Act:
        reach = self._reach
        if not (reach and reach.rest and reach.steering):
            return Act()
        pressed = self._look.worn and self._body.seen(ROOT, MARKER) is None  # on a controller
        signed = replace(intent, do=frozenset()) if pressed else intent
        posture = self._actor.posture(signed, context, reach.rest, self.marked, self._body)
        if not pressed:
            return Act(posture=posture)
        return Act(look=(0.0, swing_for(intent, context)[1]), buttons=intent.do, posture=posture)

    def _reach_for(self, body: Body, context: Context) -> Reach:
        """A new one for another hand or another player."""
        side = handedness(context.comfort.left_handed)[0]
        if self._reach is None or self._player != (side, body.recentred):
            self._player = (side, body.recentred)
            self._reach = Reach(side, PATIENCE, self._stored(context))
        return self._reach

    def _stored(self, context: Context) -> RestPose | None:
        try:
            return stored_rest(context.calibration[TABLE]) if TABLE in context.calibration else None
        except BadInputError:
            self._damaged = True
            return None

    def _observe(self, body: Body, reach: Reach, now: float) -> None:
        self._body = body
        self._look.observe(body)
        reach.observe(body, now)
        marker = body.seen(MARKER)
        if marker and marker.orientation:
            if now - self._marker_at > MARKER_FOUND:
                self._marker_since = now
            self._marker_at, self._unmarked = now, 0.0
            self._twist.observe(marker, reach.rest.tilt if reach.rest else (0.0, 0.0), now)

    def _choose_variant(self, reach: Reach, now: float) -> None:
        if not reach.down and reach.unseen(now) <= HOLD_SECONDS:
            self._unmarked += TICK
        if self._unmarked > MARKER_GONE:
            self.marked = False
        elif self._marker_at - self._marker_since >= MARKER_FOUND:
            self.marked = True

    def _twisting(self, reach: Reach, now: float) -> Vec2:
        return self._twist.output(now) if reach.steering and not reach.down else (0.0, 0.0)

    def _prompt(self, reach: Reach, now: float) -> str | None:
        if reach.hidden(now) > MISSED_SECONDS:
            return f"prompt.show_{reach.side}"
        if reach.rest is None:
            return "prompt.calibrate_again" if self._damaged else "prompt.hold_still"
        if not reach.steering:
            return "prompt.back_to_rest"
        return "prompt.show_marker" if self.marked and self._unmarked > MISSED_SECONDS else None


SPEC = TechniqueSpec(Hand, needs=NEEDS, top_speed=TOP_SPEED)
