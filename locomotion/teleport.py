"""Push a stick forward or hold a pinch to aim an arc, and let go to stand where it lands."""

from collections.abc import Sequence
from dataclasses import replace

from input.body import LOOK_STICK, MOVE_STICK, Body, handedness
from input.command import AvatarCommand
from input.intent import Act, Intent
from input.source import Capability
from locomotion.hopper import Hopper
from locomotion.hops import Hops
from locomotion.pointing import BareHanded, sights_for
from locomotion.stick_look import StickLook
from locomotion.technique import Arc, Context, TechniqueSpec, swing_for

TOP_SPEED = 3.5  # m/s, at which the rules let one hop follow another


class Teleport:
    prompt = None

    def __init__(self) -> None:
        self._body = Body(0.0)
        self._hops, self._look, self._hopper = Hops(), StickLook(), Hopper(TOP_SPEED)
        self._pincher, self._bare = BareHanded(), False

    @property
    def arc(self) -> Arc | None:
        return self._hops.arc

    def interrupt(self) -> None:
        self._hops.interrupt()

    def update(self, samples: Sequence[Body], context: Context) -> AvatarCommand:
        hops, look = self._hops, self._look
        for body in samples:
            self._body = body
            look.observe(body, [name for name in (MOVE_STICK, LOOK_STICK) if name != hops.trigger])
            # At a screen, the other stick's forward tilts the view.
            hops.observe(body, (MOVE_STICK, LOOK_STICK) if look.worn else (MOVE_STICK,), context)
        look.tick(context.comfort)
        target = hops.tick(context)
        return AvatarCommand(teleport=target, turn=look.turn, snap=look.snap, pitch=look.pitch)

    def act(self, intent: Intent, context: Context) -> Act:
        body, left_handed = self._body, context.comfort.left_handed
        main, other = handedness(left_handed)
        self._bare |= body.seen(f"{main}_index_tip") is not None
        act = self._hopper.act(intent, context, body, self.arc, main if self._bare else other)
        if not self._bare:
            return act
        if sights := sights_for(intent, context):
            act = replace(act, look=swing_for(intent, replace(context, aim=None)))
        return replace(act, posture=self._pincher.posture(act, body, left_handed, sights))


SPEC = TechniqueSpec(
    Teleport,
    needs=(
        frozenset({Capability.STICKS}),
        frozenset({Capability.POINTER, Capability.BUTTONS, Capability.GAZE}),
    ),
    top_speed=TOP_SPEED,
)
