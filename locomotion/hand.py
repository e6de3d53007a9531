"""The right hand is a joystick in the air (Ma and Hoang 2016): reach out to walk that way."""

from collections.abc import Sequence

from input import reach
from input.body import Body
from input.command import AvatarCommand
from input.intent import Act, Intent
from input.pose import limited, scaled
from locomotion.stick_look import StickLook
from locomotion.technique import Context, TechniqueSpec, heading_for

TOP_SPEED = 2.5  # m/s


class Hand:
    arc = None

    def __init__(self) -> None:
        self._reach = reach.Reach()
        self._look = StickLook()

    @property
    def prompt(self) -> str | None:
        return None if self._reach.calibrated else "prompt.hold_still"

    def interrupt(self) -> None:
        """Nothing is ever half done."""

    def update(self, samples: Sequence[Body], context: Context) -> AvatarCommand:
        for body in samples:
            self._reach.observe(body)
            self._look.observe(body)
        self._look.tick(context.comfort)
        wish = scaled(limited((*self._reach.output(context.t), 0.0), 1.0), TOP_SPEED)
        look = self._look
        return AvatarCommand(wish=wish, turn=look.turn, snap=look.snap, pitch=look.pitch)

    def act(self, intent: Intent, context: Context) -> Act:
        if not self._reach.calibrated:
            return Act()
        offset = reach.reach_for(heading_for(intent, context, context.room_yaw))
        return Act(buttons=intent.do, limbs={"wrist_right": offset})


SPEC = TechniqueSpec(Hand, needs=reach.NEEDS, top_speed=TOP_SPEED)
