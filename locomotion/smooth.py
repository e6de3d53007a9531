"""One stick walks the way that the head or its hand points, and the other turns."""

from collections.abc import Sequence

from input.body import MOVE_STICK, SPRINT, Body, handedness
from input.command import AvatarCommand
from input.intent import Act, Intent
from input.pose import limited, scaled, turned, yaw_pitch
from input.skeleton import AIMS, HEAD
from input.source import Capability
from locomotion.hops import Hops
from locomotion.stick_look import StickLook
from locomotion.technique import Arc, Context, TechniqueSpec, heading_for, swing_for

WALK_SPEED = 2.8  # m/s
SPRINT_SPEED = 4.5  # m/s


class Smooth:
    prompt = None

    def __init__(self) -> None:
        self._body = Body(0.0)
        self._steered_yaw = 0.0
        self._look = StickLook()
        self._hops = Hops()  # Bare hands can take over from controllers at any time.

    @property
    def arc(self) -> Arc | None:
        return self._hops.arc

    def interrupt(self) -> None:
        self._hops.interrupt()

    def update(self, samples: Sequence[Body], context: Context) -> AvatarCommand:
        comfort, look = context.comfort, self._look
        hand = AIMS[handedness(comfort.left_handed)[1]]
        for body in samples:
            self._body = body
            look.observe(body)
            self._hops.observe(body, (), context)
            part = body.seen(hand, HEAD) if comfort.steering == "hand" else body.seen(HEAD)
            if part and part.orientation:
                self._steered_yaw = yaw_pitch(part.orientation)[0]
        look.tick(comfort)
        speed = SPRINT_SPEED if SPRINT in self._body.buttons else WALK_SPEED
        push = limited((*self._body.stick(MOVE_STICK), 0.0), 1.0)
        return AvatarCommand(
            wish=turned(scaled(push, speed), self._steered_yaw),
            teleport=self._hops.tick(context),
            turn=look.turn,
            snap=look.snap,
            pitch=look.pitch,
        )

    def act(self, intent: Intent, context: Context) -> Act:
        right, forward = heading_for(intent, context, yaw_pitch(context.view.orientation)[0])
        sprint = intent.pace * SPRINT_SPEED > WALK_SPEED
        push = 1.0 if sprint else SPRINT_SPEED / WALK_SPEED
        buttons = intent.do | {SPRINT} if sprint and intent.go else intent.do
        return Act((right * push, forward * push), swing_for(intent, context), buttons)


SPEC = TechniqueSpec(Smooth, needs=(frozenset({Capability.STICKS}),), top_speed=SPRINT_SPEED)
