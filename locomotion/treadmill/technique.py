"""The avatar takes the walker's heading, and their velocity relative to the belt."""

import math
from collections.abc import Sequence

from input.belt import Deck, Kind
from input.body import Body, handedness
from input.command import TICK, AvatarCommand
from input.filters import Spring, dead_zone
from input.intent import Act, Intent
from input.pose import ZERO, Pose, clamp, facing, scaled
from input.skeleton import STANDING_EYE
from input.source import Capability
from input.thinning import Thinning
from locomotion.action_keys import ActionKeys, elevation
from locomotion.in_place.technique import AIM_EASING, ARMS
from locomotion.stick_look import PITCH_LIMIT, StickLook
from locomotion.technique import Context, TechniqueSpec
from locomotion.treadmill.acting import TURN_RATE, TWISTS, Actor
from locomotion.treadmill.governor import Governor, Hazard
from locomotion.treadmill.walker import Walker

TOP_SPEED = 1.0  # m/s over a route
NO_BELT_SECONDS = 8.0  # for which a player is told that there is none
VIEW_QUICKNESS = 12.0  # rad/s at which a view on a screen takes up the walker's velocity


class Treadmill:
    """Until `mount` gives it a belt the floor is still, and steps count as they are."""

    arc = None

    def __init__(self) -> None:
        self.walker = Walker()
        self.governor: Governor | None = None
        self._look, self._actor, self._view = StickLook(), Actor(), Spring(ZERO)
        self._keys, self._thinning = ActionKeys(), Thinning()
        self._pointing: float | None = None
        self._pitch = 0.0
        self._seen, self._ticks = True, 0

    def mount(self, deck: Deck) -> Governor:
        """Whoever has the drive must tick the Governor, in a pause too."""
        self.governor = Governor(deck, self.walker)
        return self.governor

    @property
    def worn(self) -> bool:
        """Whether a headset's own movement shows the walker's."""
        return self._look.worn

    @property
    def prompt(self) -> str | None:
        """With a belt, its own notice says more."""
        if self.governor:
            return None
        if self._ticks * TICK < NO_BELT_SECONDS:
            return "prompt.no_belt"
        return None if self._seen else "prompt.show_feet"

    def interrupt(self) -> None:
        self._keys.interrupt()
        if self.governor:
            self.governor.stop(Hazard.PAUSE)

    def update(self, samples: Sequence[Body], context: Context) -> AvatarCommand:
        walker, governor, look = self.walker, self.governor, self._look
        for body in samples:
            walker.observe(body)
            look.observe(body)
        look.tick(context.comfort)
        self._keys.update([*filter(self._thinning.keeps, samples)], context, self.worn)
        if not governor:
            walker.carry(context.t, (0.0, 0.0))
        self._seen, self._ticks = walker.tracked(context.t), self._ticks + 1
        turn, heading = look.turn, walker.heading
        if governor and governor.deck.kind is Kind.ONE_AXIS:  # There is no turning round on one.
            twisted = governor.armed and abs(walker.twist or 0.0) < math.pi / 2
            turn += TURN_RATE * dead_zone(walker.twist or 0.0, *TWISTS) * twisted
            heading = 0.0
        if self.worn:  # The rules count the head's real steps, which leaves the belt's part.
            x, y = governor.surface if governor else (0.0, 0.0)
            step, head = scaled((x, y, 0.0), -TICK), None
        else:
            self._view.follow(walker.velocity, VIEW_QUICKNESS, TICK)
            step = scaled(self._view.at, TICK) if math.hypot(*self._view.at) > 1e-3 else ZERO
            head = None if heading is None else Pose(STANDING_EYE, facing(heading))
        return AvatarCommand(
            step=step,
            turn=turn,
            snap=look.snap,
            pitch=0.0 if self.worn else self._aim(context),
            head=head,
            pressed=self._keys.pressed,
            held=self._keys.held,
            slip=True,
        )

    def act(self, intent: Intent, context: Context) -> Act:
        return self._actor.act(intent, context, self.governor) if self.governor else Act()

    def _aim(self, context: Context) -> float:
        """The view's pitch, which follows the main arm while it is held out."""
        main = self._keys.actions.features.hands.get(handedness(context.comfort.left_handed)[0])
        self._pointing = elevation(main, self._pointing is not None)
        self._pitch += ((self._pointing or 0.0) - self._pitch) * AIM_EASING * TICK
        return clamp(self._look.pitch + self._pitch, -PITCH_LIMIT, PITCH_LIMIT)


SPEC = TechniqueSpec(
    Treadmill,
    needs=(frozenset({Capability.FEET}),),
    top_speed=TOP_SPEED,
    gives_with={Capability.BUTTONS: ARMS},
)
