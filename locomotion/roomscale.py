"""Real steps alone. At a real wall, the player turns the world by a stick or by a guided turn."""

from collections.abc import Sequence

from input.body import LOOK_STICK, MOVE_STICK, Body
from input.command import AvatarCommand
from input.intent import Act, Intent
from input.posture import Posture
from input.source import Capability
from locomotion.ringcraft import Ringcraft
from locomotion.stick_look import StickLook
from locomotion.technique import Context, TechniqueSpec, heading_for, swing_for
from locomotion.walking.technique import UNBENT

TOP_SPEED = 1.4  # m/s: a brisk walk


class Roomscale:
    prompt = arc = None

    def __init__(self) -> None:
        self._look = StickLook()
        self._ringcraft = Ringcraft()

    def interrupt(self) -> None:
        """Nothing is ever half done."""

    def update(self, samples: Sequence[Body], context: Context) -> AvatarCommand:
        for body in samples:
            self._look.observe(body, (MOVE_STICK, LOOK_STICK))
        self._look.tick(context.comfort)
        return AvatarCommand(turn=self._look.turn, snap=self._look.snap)

    def act(self, intent: Intent, context: Context) -> Act:
        right, forward = heading_for(intent, context, context.room_yaw)
        walk = (right * TOP_SPEED, forward * TOP_SPEED)
        posture = self._ringcraft.tick(intent.boxing).posture() if intent.boxing else Posture()
        return Act(look=swing_for(intent, context), buttons=intent.do, posture=posture, walk=walk)


SPEC = TechniqueSpec(
    Roomscale,
    needs=(frozenset({Capability.HEAD}),),
    top_speed=TOP_SPEED,
    gives=frozenset(),
    gives_with={
        Capability.TRAVEL: frozenset({Capability.GAZE}),  # At a screen, one can only face it.
        Capability.GLOVES: frozenset({Capability.LEFT_WRIST, Capability.RIGHT_WRIST}),
    },
    stickless=UNBENT,
)
