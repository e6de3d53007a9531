"""One stick walks relative to where the head faces, and the other turns."""

from collections.abc import Sequence

from input.body import MOVE_STICK, SPRINT, Body
from input.command import AvatarCommand
from input.intent import Act, Intent
from input.pose import add, bearing, clamp, limited, scaled, sub, turned, wrapped, yaw_pitch
from input.source import Capability
from locomotion.commander import view_pose
from locomotion.stick_look import TURN_RATE, StickLook
from locomotion.technique import ARRIVED, Context, TechniqueSpec, heading_for

WALK_SPEED = 2.8  # m/s
SPRINT_SPEED = 4.5  # m/s
LOOK_GAIN = 4.0  # 1/s: how keenly a person swings the view onto a target


class Smooth:
    prompt = None

    def __init__(self) -> None:
        self._body = Body(0.0)
        self._head_yaw = 0.0
        self._look = StickLook()

    def update(self, samples: Sequence[Body], context: Context) -> AvatarCommand:
        for body in samples:
            self._body = body
            self._look.observe(body)
            if head := view_pose(body):
                self._head_yaw = yaw_pitch(head.orientation)[0]
        self._look.tick()
        speed = SPRINT_SPEED if SPRINT in self._body.buttons else WALK_SPEED
        push = limited((*self._body.stick(MOVE_STICK), 0.0), 1.0)
        wish = turned(scaled(push, speed), self._head_yaw)
        return AvatarCommand(wish=wish, turn=self._look.turn, pitch=self._look.pitch)

    def act(self, intent: Intent, context: Context) -> Act:
        eye = context.view.position
        yaw, pitch = yaw_pitch(context.view.orientation)
        right, forward = heading_for(intent, context, yaw)
        sprint = intent.pace * SPRINT_SPEED > WALK_SPEED
        push = 1.0 if sprint else SPRINT_SPEED / WALK_SPEED
        target = intent.look or (intent.go and add(intent.go, sub(eye, context.feet)))
        swing = (0.0, 0.0)
        if target and sum(map(abs, sub(target, eye))) > ARRIVED:
            to_yaw, to_pitch = bearing(sub(target, eye))
            swing = (
                clamp(wrapped(to_yaw - yaw) * LOOK_GAIN, -TURN_RATE, TURN_RATE),
                (to_pitch - pitch) * LOOK_GAIN,
            )
        buttons = intent.do | {SPRINT} if sprint and intent.go else intent.do
        return Act((right * push, forward * push), swing, buttons)


SPEC = TechniqueSpec(Smooth, needs=(frozenset({Capability.STICKS}),), top_speed=SPRINT_SPEED)
