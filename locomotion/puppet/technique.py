"""Walks a puppet by two fingers, seen from a stand or through its own eyes."""

import math
from collections.abc import Sequence

from input.body import Body, handedness
from input.command import JUMP, RECENTRE, SWITCH_VIEW, TICK, AvatarCommand
from input.errors import BadInputError
from input.finger_gait import BRIDGE, SLOWEST, FingerGait, Stroke
from input.fingers import Fingers, measure
from input.intent import Act, Intent
from input.pose import Pose, turned, wrapped, yaw_pitch
from input.puppet_calibration import TABLE, Ranges, stored_ranges
from input.skeleton import AIMS
from input.source import Capability
from locomotion.puppet.acting import Puppeteer, Seen
from locomotion.puppet.buttons import GROW, SHRINK, PuppetButtons
from locomotion.puppet.limbs import Legs
from locomotion.puppet.rates import FOLLOW_SECONDS, GROWTH, PINCH_SECONDS, REST_SECONDS, REST_SHARE
from locomotion.puppet.stand import Stand
from locomotion.puppet.stride import TOP_SPEED, Stride
from locomotion.puppet.wrist import Wrist
from locomotion.stick_look import StickLook
from locomotion.technique import Context, TechniqueSpec
from locomotion.wearer import view_pose

UNSEEN_SECONDS = 1.0  # before the player is told that their hand is lost
NOTICE_SECONDS = 6.0
_BUTTONS = frozenset({GROW, SHRINK, SWITCH_VIEW, RECENTRE})


class Puppet:
    arc = None

    def __init__(self) -> None:
        self.prompt: str | None = None
        self.last_stroke: Stroke | None = None
        self.outside = True  # whether the view is the puppeteer's
        self.gait, self.stride, self._wrist = FingerGait(), Stride(), Wrist(Ranges().wrist)
        self._stand, self._legs, self._look = Stand(), Legs(), StickLook()
        self._actor = Puppeteer()
        self._body = Body(0.0)
        self._fingers: Fingers | None = None  # as last seen
        self._head: Pose | None = None
        self._pressed: dict[str, float] = {}  # each button that is down, and since when
        self._spent = set(_BUTTONS)  # those that must be let go before they count
        self._began: float | None = None
        self._seen_at = self._damaged_until = -math.inf
        self._turn = 0.0  # rad that are due
        self._cut = self._jump = self._resumed = False
        self._following = False

    def interrupt(self) -> None:
        self.gait.forget()
        self.stride.stop()
        self._wrist.forget()
        self._pressed, self._spent, self._turn = {}, set(_BUTTONS), 0.0
        self._resumed = True

    def update(self, samples: Sequence[Body], context: Context) -> AvatarCommand:
        t, comfort, stride = context.t, context.comfort, self.stride
        if self._began is None:
            self._begin(context)
        was_outside = self.outside
        for body in samples:
            self._observe(body, context)
        main, other = handedness(comfort.left_handed)
        if t - self._seen_at > BRIDGE:
            stride.stop()
        stride.tick(t)
        self.prompt = "prompt.puppet_damaged" if t < self._damaged_until else None
        if t - max(self._seen_at, self._began or 0.0) > UNSEEN_SECONDS:
            self.prompt = f"prompt.puppet_{main}"

        # Samples may come more seldom than ticks, and the turn should not come in jerks.
        turn = self._turn if abs(self._turn) < 1e-4 else self._turn / 2
        self._turn -= turn
        self._look.tick(comfort)
        self._following = self.outside and self._move_stand(context)
        yaw = yaw_pitch(self._head.orientation)[0] if self._head and not self.outside else 0.0
        aim = None if self.outside else self._body.seen(AIMS[other])
        jump, self._jump = self._jump, False
        fingers = self._fingers if t - self._seen_at <= BRIDGE else None
        return AvatarCommand(
            wish=turned((0.0, stride.speed, 0.0), yaw),
            turn=turn / TICK + (self._look.turn if self._look.worn else 0.0),
            snap=self._look.snap,
            scale=self._resized(context),
            head=self._head if was_outside != self.outside else None,
            aim=Pose(aim.position, aim.orientation) if aim and aim.orientation else None,
            aim_side=other if aim and aim.orientation else None,
            pressed=(JUMP,) if jump else (),
            held=frozenset({RECENTRE} & self._pressed.keys()),
            limbs=self._legs.tick(fingers, self.gait.stroke, comfort.left_handed),
            view=self._stand.room if self.outside else None,
            following=self._following,
        )

    def act(self, intent: Intent, context: Context) -> Act:
        stand, speed = self._stand.room if self.outside else None, self.stride.speed
        seen = Seen(self._body, stand, self._head, self._following, speed, self._wrist.gain)
        return Act(posture=self._actor.posture(intent, context, seen))

    def _begin(self, context: Context) -> None:
        self._began, self._cut = context.t, True
        self.outside = context.comfort.puppet_view == "outside"
        try:
            ranges = stored_ranges(context.calibration.get(TABLE))
        except BadInputError:
            ranges, self._damaged_until = Ranges(), context.t + NOTICE_SECONDS
        self.gait, self._wrist = FingerGait(ranges.stroke), Wrist(ranges.wrist)

    def _observe(self, body: Body, context: Context) -> None:
        comfort, moved = context.comfort, body.recentred != self._body.recentred
        self._body = body
        self._press(body)
        self._look.observe(body)
        if head := view_pose(body):
            self._cut |= moved or self._head is None
            if self._head and not (
                moved or self._resumed or self.outside or RECENTRE in self._pressed
            ):
                turn = yaw_pitch(head.orientation)[0] - yaw_pitch(self._head.orientation)[0]
                self._turn += wrapped(turn) * (comfort.head_gain - 1)
            self._head, self._resumed = head, False
        fingers = measure(body, handedness(comfort.left_handed)[0])
        if moved or not fingers:
            self._wrist.forget()
        if fingers and self._fingers and fingers.bare != self._fingers.bare:
            self.gait.forget()
        pinching = bool(fingers and fingers.bare and body.buttons & {GROW, SHRINK})
        stroke = self.gait.observe(fingers, pinching)
        if not fingers:
            return
        self._fingers, self._seen_at = fingers, context.t
        if stroke:
            self.last_stroke = stroke
            self._jump |= stroke.leg is None
            self.stride.take(stroke)
        self.stride.feel(fingers.t, self.gait.lifted)
        interval = self.stride.interval if self.stride.interval <= SLOWEST else 0.0
        walking = fingers.t - self.gait.stirred_at < max(REST_SECONDS, REST_SHARE * interval)
        turn = self._wrist.observe(fingers.t, fingers.yaw, walking or pinching)
        if self.outside or not self._head:
            self._turn += turn

    def _press(self, body: Body) -> None:
        down = body.buttons & _BUTTONS
        self._spent &= down
        for button in down - self._spent - self._pressed.keys():
            self._pressed[button] = body.t
            self._cut |= button in (SWITCH_VIEW, RECENTRE)
            self.outside ^= button == SWITCH_VIEW
        self._pressed = {name: since for name, since in self._pressed.items() if name in down}

    def _held(self, button: str, seconds: float) -> bool:
        return self._body.t - self._pressed.get(button, math.inf) >= seconds

    def _resized(self, context: Context) -> float | None:
        """A walking finger may brush the thumb, so a pinch must last, with the hand in sight."""
        way = self._held(GROW, PINCH_SECONDS) - self._held(SHRINK, PINCH_SECONDS)
        if not way or context.t - self._seen_at > BRIDGE / 2:
            return None
        return context.scale * math.exp(way * GROWTH * TICK)

    def _move_stand(self, context: Context) -> bool:
        """Whether it follows."""
        stand, head = self._stand, self._head
        heading = yaw_pitch(context.view.orientation)[0]
        if not self._cut and self._held(RECENTRE, FOLLOW_SECONDS):
            stand.follow(context, heading, head)
            return True
        if self._cut or stand.lost_sight(context, head):
            stand.cut(context, heading, head, asked=self._cut)
        self._cut = False
        return False


SPEC = TechniqueSpec(
    Puppet, needs=(frozenset({Capability.FINGERS}),), top_speed=TOP_SPEED, buttons=PuppetButtons
)
