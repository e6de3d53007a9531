"""Boxing by buttons: they animate a head and two fists, whose trails are like a sensor's."""

from collections.abc import Sequence
from dataclasses import replace

from input.body import Body, Tracking
from input.boxing_keys import BoxingKeys, keyed
from input.command import TICK, AvatarCommand, Trail
from input.filters import Spring
from input.intent import Act, Boxing, Intent
from input.pose import Pose, Vec3, add, turned, yaw_pitch
from input.skeleton import HEAD, SIDES, STANDING_EYE
from input.source import Capability
from locomotion.ringcraft import Ringcraft
from locomotion.technique import Context, TechniqueSpec

HEAD_QUICKNESS = 22.0  # rad/s


class Spar:
    prompt = arc = None

    def __init__(self) -> None:
        self._keys, self._ringcraft = BoxingKeys(), Ringcraft()
        rest = self._ringcraft.tick(Boxing())
        self._head = Spring(rest.head)
        self._wrists = {side: Spring(rest.wrists[side]) for side in SIDES}
        self._worn: Pose | None = None  # A head in a headset does its own slipping and ducking.
        self._dodger = Ringcraft()  # how the bot's wearer does so
        self._t = 0.0  # s; counted in ticks, which a slow frame does not bunch together

    def interrupt(self) -> None:
        self._keys.drop()
        self._ringcraft.drop()

    def update(self, samples: Sequence[Body], context: Context) -> AvatarCommand:
        for body in samples:
            self._keys.observe(body)
            head = body.seen(HEAD)
            if head and head.orientation and head.state is Tracking.TRACKED:
                self._worn = Pose(head.position, head.orientation)
        self._t += TICK
        goals = self._ringcraft.tick(self._keys.take())
        self._head.follow(goals.head, HEAD_QUICKNESS, TICK)
        for side, wrist in self._wrists.items():
            wrist.follow(goals.wrists[side], goals.quickness[side], TICK)
        worn = self._worn
        left, right = (self._trail(self._wrists[side].at) for side in SIDES)
        head_trail = ((self._t, worn),) if worn else self._trail(self._head.at)
        return AvatarCommand(head=worn, head_trail=head_trail, left_trail=left, right_trail=right)

    def act(self, intent: Intent, context: Context) -> Act:
        boxing = intent.boxing or Boxing()
        if not self._worn:
            return keyed(boxing)
        dodging = self._dodger.tick(replace(boxing, punch=None)).posture()
        return replace(keyed(boxing), posture=dodging)

    def _trail(self, offset: Vec3) -> Trail:
        eye = self._worn or Pose(STANDING_EYE)
        return ((self._t, Pose(add(eye.position, turned(offset, yaw_pitch(eye.orientation)[0])))),)


SPEC = TechniqueSpec(
    Spar,
    needs=(frozenset({Capability.STICKS, Capability.BUTTONS}),),
    top_speed=1.0,
    gives=frozenset({Capability.GLOVES}),
)
