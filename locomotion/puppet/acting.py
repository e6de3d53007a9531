"""How a practised puppeteer carries an Intent out.

To race, or to keep something in their sights, they look through its eyes.
"""

import math
from dataclasses import replace
from typing import NamedTuple

from input.body import Body, handedness
from input.command import FIRE, JUMP, MAP, NEXT_WEAPON, RECENTRE, SWITCH_VIEW, TICK, USE
from input.intent import Intent
from input.pose import (
    ZERO,
    Pose,
    Vec2,
    add,
    bearing,
    clamp,
    facing,
    placed,
    sub,
    wrapped,
    yaw_pitch,
)
from input.posture import Fingering, Posture, Shape
from locomotion.pointing import Arm, Signer, sights_for
from locomotion.puppet.buttons import GROW, SHRINK
from locomotion.puppet.rates import GROWTH
from locomotion.puppet.steering import ASKEW, Steering, course_of, pace_of
from locomotion.puppet.stride import LENGTHENING, STRIDE, TOP_SPEED
from locomotion.technique import Context

CADENCE = (1.6, 4.2)  # steps a second, the slowest and the quickest
LOOKING = (0.22, 0.5)  # s before a turn of the head takes effect, and s beyond that to head for
WRIST_HASTE, HAND_PITCH = 1.5, math.radians(-10)
NECK, SPIN_GAIN, FASTEST_SPIN = math.radians(65), 4.0, 3.0  # rad, 1/s and rad/s
PINCH_LAG = 0.22  # s for which the size goes on changing after they decide to let go
SIZE_SLACK = 0.22  # share by which a size may be wrong before they see to it
RETRY_SECONDS = 1.0
# What a keyboard's actions ask for in a game of sizes.
_KEYS = {USE: GROW, NEXT_WEAPON: SHRINK, MAP: SWITCH_VIEW, FIRE: RECENTRE}
_SIGNS = {Shape.FIST: 0.25, Shape.VEE: 0.55}  # s


class Seen(NamedTuple):
    """What a player sees of the technique."""

    body: Body
    stand: Pose | None  # None in the puppet's eyes
    head: Pose | None
    following: bool
    speed: float  # m/s at scale 1
    gain: float  # of the wrist


class Puppeteer:
    """Asked once a tick."""

    def __init__(self) -> None:
        self._steering = Steering()
        self._trunk = 0.0  # their own yaw in the room
        self._arm, self._signer = Arm(), Signer(_SIGNS)
        self._sizing = 0
        self._exacting = self._switching = self._switched = False
        self._pinched_at = self._followed_at = -math.inf

    def posture(self, intent: Intent, context: Context, seen: Seen) -> Posture:
        main, other = handedness(context.comfort.left_handed)
        heading = yaw_pitch(context.view.orientation)[0]
        if context.resizable:
            intent = replace(intent, do=frozenset(_KEYS.get(each, each) for each in intent.do))
        by_wrist = seen.stand is not None
        pace = pace_of(intent, context)
        cadence = clamp(pace * TOP_SPEED / (STRIDE * (1 + LENGTHENING)) * 1.1, *CADENCE)
        course = course_of(intent, context, heading, seen.speed, *LOOKING)
        error = wrapped(course - heading)
        going, spin = bool(pace) and abs(error) < ASKEW, 0.0
        if by_wrist:
            going, walking = self._steering.steer(intent, context, seen.speed, seen.gain, cadence)
            gaze = self._watch(context, seen)
        else:
            walking = going
            gaze, spin = self._turn_head(intent, context, seen, error)
        shape = Shape.LIFTED if seen.speed and not going else Shape.LEGS
        keyed = (GROW in intent.do) - (SHRINK in intent.do)
        if way := self._resize(intent.size, context.scale) or keyed:
            shape, walking = (Shape.INDEX_PINCH if way > 0 else Shape.MIDDLE_PINCH), False
        legs = Fingering(shape, cadence if walking else 0.0, JUMP in intent.do)
        wrist, tilt = ZERO, facing(0.0)
        if not by_wrist:
            way_in_room = sights_for(intent, context) or (self._trunk + gaze[0], gaze[1])
            wrist, tilt = self._arm.point(other, way_in_room, self._trunk, seen.body)
        return Posture(
            {main: ZERO, other: wrist},
            {main: facing(self._steering.wrist, HAND_PITCH), other: tilt},
            haste=WRIST_HASTE,
            gaze=gaze,
            spin=spin,
            hands={main: legs, other: Fingering(self._sign(intent, context, seen))},
        )

    def _watch(self, context: Context, seen: Seen) -> Vec2:
        if not (seen.stand and seen.head):
            return (0.0, 0.0)
        crown = add(context.feet, (0.0, 0.0, 1.7), context.scale)
        yaw, pitch = bearing(sub(crown, placed(seen.stand, seen.head).position))
        yaw -= yaw_pitch(seen.stand.orientation)[0] + self._trunk
        return (clamp(wrapped(yaw), -NECK, NECK), clamp(pitch, -NECK, NECK))

    def _turn_head(
        self, intent: Intent, context: Context, seen: Seen, error: float
    ) -> tuple[Vec2, float]:
        """The gaze and the spin."""
        now = yaw_pitch(seen.head.orientation)[0] if seen.head else 0.0
        aside = wrapped(now + error / context.comfort.head_gain - self._trunk)
        spin = (
            0.0 if context.comfort.seated else clamp(aside * SPIN_GAIN, -FASTEST_SPIN, FASTEST_SPIN)
        )
        self._trunk += spin * TICK
        pitch = bearing(sub(intent.look, context.view.position))[1] if intent.look else 0.0
        return (clamp(aside, -NECK, NECK), clamp(pitch, -NECK, NECK)), spin

    def _resize(self, wanted: float | None, scale: float) -> int:
        lacking = math.log(wanted / scale) if wanted else 0.0
        if abs(lacking) > SIZE_SLACK:
            self._sizing = 1 if lacking > 0 else -1
        elif lacking * self._sizing < GROWTH * PINCH_LAG:
            self._sizing = 0
        return self._sizing

    def _sign(self, intent: Intent, context: Context, seen: Seen) -> Shape:
        """Of the free hand."""
        t, comfort, wanted = context.t, context.comfort, Shape.OPEN
        self._exacting |= intent.watching or intent.racing
        inside = (self._exacting or comfort.puppet_view == "eyes") and not comfort.seated
        self._switched ^= SWITCH_VIEW in intent.do and not self._switching
        self._switching, inside = SWITCH_VIEW in intent.do, inside != self._switched
        if seen.following or t - self._followed_at > 1.5 * RETRY_SECONDS:
            self._followed_at = t
        if RECENTRE in intent.do:
            wanted = Shape.MIDDLE_PINCH
        elif intent.do & {USE, FIRE}:
            wanted = Shape.FIST
        elif intent.do & {NEXT_WEAPON, MAP}:
            wanted = Shape.VEE
        elif inside != (seen.stand is None):
            if t - self._pinched_at > RETRY_SECONDS:
                self._pinched_at = t
            wanted = Shape.INDEX_PINCH if t - self._pinched_at < RETRY_SECONDS / 2 else wanted
        elif seen.stand and (intent.go or seen.following) and t - self._followed_at < RETRY_SECONDS:
            wanted = Shape.MIDDLE_PINCH
        return self._signer.shape(t, wanted)
