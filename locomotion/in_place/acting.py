"""How a practised player carries an Intent out on the spot.

A trunk turns the view late and legs stop late, so they allow for what they have already begun.
"""

import math
from collections import deque
from typing import NamedTuple

from input.actions.lessons import OVER_THE_SHOULDER
from input.body import LOOK_STICK, Body, handedness
from input.command import CROUCH, FIRE, JUMP, MAP, NEXT_WEAPON, TICK, USE
from input.intent import Act, Intent
from input.pose import (
    ZERO,
    Vec3,
    add,
    bearing,
    clamp,
    level_distance,
    sub,
    turned,
    wrapped,
    yaw_pitch,
)
from input.posture import Posture
from input.skeleton import OUTWARD
from locomotion.hand.acting import further
from locomotion.in_place.speeds import FASTEST_WALK, STEP_LENGTH, TOP_SPEED
from locomotion.in_place.twisting import FEET, HANDS, Wheel
from locomotion.pointing import BareHanded
from locomotion.technique import Context, swing_for, swing_to

# s, to the view's turning. Feet show a turn only as each is next put down.
LAGS = {"shoulders": 0.38, "hands": 0.36, "waist": 0.36, "feet": 0.7}
TURN_GAIN, FEET_GAIN = 5.0, 1.6  # 1/s, on what will be left after the lag
ROUGHLY, EXACTLY = math.radians(2.5), math.radians(0.4)  # errors not worth a movement
TWIST_HASTE = 1.5
SPIN_GAINS = {"waist": 8.0, "feet": 3.0}  # 1/s. A foot is put down ahead of the body's turn.
FASTEST_SPIN = 3.0  # rad/s
LEAD_SECONDS = 0.15  # of the way ahead that they steer for, unless feet would then cut corners
THERE, STOPPING_SECONDS = 0.15, 0.45  # m, and s before which they stop stepping
ABOUT = math.radians(85)  # off course, beyond which they stop to turn
CREEP, STUCK_SECONDS = 0.3, 1.1  # m/s, and for how long, that show something to be in the way
SWERVE, DETOUR_SECONDS = math.radians(65), 1.0
PROBE, SHINS = 1.5, 0.4  # m ahead, and above the floor, that they look for a way round
SLOWEST_MARCH, RUNNING = 1.4, 2.9  # steps a second
SHUFFLE, UNWANTED = 2.2, math.radians(10)  # steps a second that set the feet right, and from rad/s
SQUAT, DUCK = 0.35, 0.55  # m at a screen, and in a headset
GAZE_LIMIT, POINT_LIMIT = math.radians(70), math.radians(32)

SHOULDER: Vec3 = (-0.02, -0.28, 0.22)  # m from the ready pose, outward
ARM = 0.54  # m, held out
THRUST_SECONDS, CHANGE_SECONDS, RETURN_SECONDS = 0.35, 0.65, 0.45


class Sensed(NamedTuple):
    """What a player knows of their own set-up, and sees on the screen."""

    wheel: Wheel | None  # None turns the head for real
    turn: float  # rad/s at which the view is turning
    size: float
    arms: bool
    body: Body


class Marcher:
    """Asked once a tick."""

    def __init__(self) -> None:
        self._asked: deque[float] = deque()  # rad/s, and yet to happen
        self._stance = 0.0  # rad that they have turned their whole body by
        self._arms, self._pincher = Arms(), BareHanded()
        self._detour = _Detour()
        self._feet: Vec3 | None = None
        self._speed = 0.0  # m/s, as it has lately been

    def act(self, intent: Intent, context: Context, sensed: Sensed) -> Act:
        feet, eye, wheel = context.feet, context.view.position, sensed.wheel
        moved = min(TOP_SPEED, level_distance(feet, self._feet or feet) / TICK)
        self._feet, self._speed = feet, self._speed + (moved - self._speed) * 8 * TICK
        yaw, pitch = yaw_pitch(context.view.orientation)
        course = self._course(intent, feet, 0.0 if wheel is FEET else LEAD_SECONDS)
        if course is not None and not intent.watching:
            course += self._detour.swerve(context, course, self._speed, yaw)
        far = intent.look and level_distance(intent.look, eye) > 3 * THERE
        to_yaw, to_pitch = bearing(sub(intent.look, eye)) if intent.look and far else (yaw, 0.0)
        if course is not None and not intent.watching:
            to_yaw = course
        march = 0.0
        if course is not None and (abs(wrapped(course - yaw)) < ABOUT or (wheel and wheel.stepped)):
            march = _cadence(intent) / math.sqrt(sensed.size)
        jump, crouch = JUMP in intent.do, CROUCH in intent.do

        if wheel is None:
            look = swing_to((to_yaw, to_pitch), (yaw, pitch))
            gaze = (0.0, clamp(to_pitch, -GAZE_LIMIT, GAZE_LIMIT))
            posture = Posture(gaze=gaze, crouch=crouch * DUCK, jump=jump, spin=look[0], march=march)
            return self._in_a_headset(Act(look=look, posture=posture), intent, context, sensed.body)

        twist = self._twist(wheel, sensed.turn, wrapped(to_yaw - yaw), intent.watching)
        spin = 0.0
        if wheel.stepped:
            gain = SPIN_GAINS[wheel.name]
            spin = clamp((twist - self._stance) * gain, -FASTEST_SPIN, FASTEST_SPIN)
            spin = spin if abs(twist - self._stance) > ROUGHLY / 2 else 0.0
            self._stance += spin * TICK
            if wheel is FEET and not march and abs(sensed.turn - self._asked[-1]) > UNWANTED:
                march = SHUFFLE
        wrists = {}
        if sensed.arms:
            aim = clamp(to_pitch, -POINT_LIMIT, POINT_LIMIT) if intent.watching else None
            wrists = self._arms.wrists(intent.do, aim, context.comfort.left_handed, wheel is HANDS)
        posture = Posture(
            wrists,
            haste=TWIST_HASTE,
            crouch=crouch * SQUAT,
            jump=jump,
            spin=spin,
            march=march,
            twist=0.0 if wheel.stepped else twist,
        )
        # With no arms to make signs, they press buttons if they hold any.
        return Act(
            buttons=frozenset() if sensed.arms else intent.do - {JUMP, CROUCH}, posture=posture
        )

    def _in_a_headset(self, act: Act, intent: Intent, context: Context, body: Body) -> Act:
        """With what the hands do, if they are sensed."""
        if bare := self._pincher.beside(act, intent, context, body):
            return bare
        if LOOK_STICK not in body.sticks:
            return Act(posture=act.posture)
        look = swing_for(intent, context) if intent.watching else act.look
        return Act(look=look, buttons=intent.do, posture=Posture(march=act.posture.march))

    def _course(self, intent: Intent, feet: Vec3, lead: float) -> float | None:
        """The yaw to walk at, unless it is time to stop."""
        if intent.go is None:
            return None
        end = further(feet, intent, self._speed * STOPPING_SECONDS + THERE)
        last = end in (intent.go, *intent.way[-1:])
        if last and level_distance(feet, end) < THERE + self._speed * STOPPING_SECONDS:
            return None
        return bearing(sub(further(feet, intent, self._speed * lead), feet))[0]

    def _twist(self, wheel: Wheel, turning: float, error: float, fine: bool) -> float:
        lag, asked = LAGS[wheel.name], self._asked
        while len(asked) >= lag / TICK:
            asked.popleft()
        error -= (sum(asked) * TICK + turning * lag) / 2
        wanted = abs(error) > (EXACTLY if fine else ROUGHLY)
        gain = FEET_GAIN if wheel is FEET else TURN_GAIN
        asked.append(clamp(error * gain, -wheel.rate, wheel.rate) if wanted else 0.0)
        return wheel.twist_for(asked[-1])


def _cadence(intent: Intent) -> float:
    speed = intent.pace * TOP_SPEED
    if speed > FASTEST_WALK:
        return RUNNING
    return max(SLOWEST_MARCH, speed / STEP_LENGTH)


class _Detour:
    """Someone who cannot sidestep gets past a corner that has stopped them by turning from it."""

    def __init__(self) -> None:
        self._stopped, self._left = 0.0, -math.inf  # s
        self._side = 1.0

    def swerve(self, context: Context, course: float, speed: float, yaw: float) -> float:
        """In rad. Asked once a tick, while they mean to walk."""
        stopped = speed < CREEP and abs(wrapped(course - yaw)) < SWERVE / 2
        self._stopped = self._stopped + TICK if stopped else 0.0
        self._left -= TICK
        if self._stopped > STUCK_SECONDS and self._left < 0:
            start = add(context.feet, (0.0, 0.0, SHINS), context.scale)

            def clear(side: float) -> float:
                ends = (turned((0.0, PROBE, 0.0), course + side * SWERVE * k) for k in (0.4, 1.0))
                return sum(context.trace(start, add(start, end)) for end in ends)

            again = self._left > -3 * DETOUR_SECONDS  # The last one did not help.
            self._side = -self._side if again else max((1.0, -1.0), key=clear)
            self._stopped, self._left = 0.0, DETOUR_SECONDS
        return self._side * SWERVE if self._left > 0 else 0.0


class Arms:
    """Carries each sign through, however briefly it was wanted."""

    def __init__(self) -> None:
        self._t = 0.0
        self._changing = False
        self._ends = -math.inf

    def wrists(
        self, do: frozenset[str], aim: float | None, left_handed: bool, both: bool
    ) -> dict[str, Vec3]:
        """`both` is for someone who steers with both hands held before them."""
        self._t = t = self._t + TICK
        main, other = handedness(left_handed)
        if t > self._ends + RETURN_SECONDS and do & {FIRE, USE, NEXT_WEAPON, MAP}:
            self._changing = not do & {FIRE, USE}
            self._ends = t + (CHANGE_SECONDS if self._changing else THRUST_SECONDS)
        elif FIRE in do and not self._changing:
            self._ends = max(self._ends, t + TICK)
        wrists = {main: ZERO if aim is None else _held_out(aim)}
        if t < self._ends:
            wrists[other] = OVER_THE_SHOULDER if self._changing else _held_out(0.0)
        elif both or aim is not None:
            wrists[other] = ZERO
        return {side: (x * OUTWARD[side], y, z) for side, (x, y, z) in wrists.items()}


def _held_out(pitch: float) -> Vec3:
    return add(SHOULDER, (0.0, math.cos(pitch), math.sin(pitch)), ARM)
