"""The headset's simulated rig: the performer wears one, and holds a controller in each hand."""

import math
import random

from hardware.hands.controllers import HeldControllers
from hardware.openxr.reading import (
    DEAD_ZONE,
    MEANINGS,
    PROVIDES,
    Decoder,
    HandReading,
    Located,
    Reading,
)
from hardware.person import HEIGHT, SEAT, SPINE, Person
from hardware.stopwatch import booked_apart
from input.body import GLOVES, Body, handedness
from input.intent import Act
from input.pose import ZERO, Vec2, Vec3, add, clamp, facing, limited, scaled, sub, turned, wrapped
from input.skeleton import HEAD, STANDING_EYE
from input.source import READY, Output, Performing, SourceContext, Status

PITCH_LIMIT = math.radians(80)
WALK_ACCELERATION = 6.0  # m/s2
WRIST_GAIN = 22.0  # 1/s at which a hand comes to point where it is meant to
RIGHT_HAND: Vec3 = (0.18, 0.22, -0.35)  # m from the eyes, to someone who faces along +Y
GRIP_BEHIND = 0.06  # m from where a controller's ray starts
POSITION_NOISE, ANGLE_NOISE = 0.0003, 0.001  # m and rad, as standard deviations
_CONTROLS = ("trigger", "squeeze", "stick_click", "lower", "upper")


class PerformedHeadset:
    """The hall has no walls. The main hand points as the head does."""

    provides = PROVIDES
    live = False

    def __init__(self, context: SourceContext, performer: Performing) -> None:
        self._context, self._performer = context, performer
        self._decoder = Decoder(context.settings)
        self._chance = random.Random(0)
        self._t = performer.t
        like = context.person if isinstance(context.person, Person) else Person()
        self._size = like.height / HEIGHT
        eye = (SEAT + SPINE[HEAD] if like.seated else STANDING_EYE[2]) * self._size
        self._eye, self._upright, self._velocity = (0.0, 0.0, eye), (0.0, 0.0, eye), ZERO
        self._yaw = self._pitch = 0.0
        self._pointing = (0.0, 0.0)  # the other hand's yaw and pitch
        # They take over the head and hands when the Act poses them.
        self._person = Person(like.height, like.seated)
        self._marched = False  # From then on the head is the person's, and bobs.
        self._controllers = HeldControllers()

    def start(self) -> None:
        """There is nothing to open."""

    def stop(self) -> None:
        """Nor to close."""

    def status(self) -> Status:
        return READY

    def send(self, output: Output) -> None:
        """The performer does not react to it."""

    def poll(self) -> list[Body]:
        return [self._decoder.body(self._reading())]

    @booked_apart
    def _reading(self) -> Reading:
        act = self._performer.act
        dt, self._t = self._performer.t - self._t, self._performer.t
        if act.posture.hands:
            return self._puppeteering(act, dt)
        self._move(act, dt)
        gaze = (self._yaw, self._pitch)
        main, other = handedness(self._context.settings.left_handed)
        controls = _controls(act.buttons)
        for side, pressed in zip((main, other), controls, strict=True):
            pressed |= {"trigger": 1.0} if GLOVES[side] in act.buttons else {}
        self._marched |= bool(act.posture.march)
        posed = act.posture.wrists or self._marched
        eye, grips = self._posed(act, dt) if posed else (self._eye, {})
        hands = {
            main: self._hand(main, grips.get(main), gaze, (0.0, 0.0), controls[0]),
            other: self._hand(
                other, grips.get(other), self._pointing, _pushed(act.move), controls[1]
            ),
        }
        return Reading(self._context.clock.now(), self._tracked(eye, gaze), hands)

    def _puppeteering(self, act: Act, dt: float) -> Reading:
        self._person.move(act.posture, dt)
        joints, left_handed = self._person.joints, self._context.settings.left_handed
        head = Located(joints[HEAD].position, joints[HEAD].orientation)
        hands = self._controllers.read(dt, act.posture, joints, left_handed)
        return Reading(self._context.clock.now(), head, hands)

    def _move(self, act: Act, dt: float) -> None:
        self._yaw = wrapped(self._yaw + act.look[0] * dt)
        self._pitch = clamp(self._pitch + act.look[1] * dt, -PITCH_LIMIT, PITCH_LIMIT)
        walk = ZERO if self._person.seated else (*act.walk, 0.0)
        change = limited(sub(walk, self._velocity), WALK_ACCELERATION * dt)
        self._velocity = add(self._velocity, change)
        self._eye = add(self._eye, self._velocity, dt)
        (yaw, pitch), (to_yaw, to_pitch) = self._pointing, act.point or (self._yaw, 0.0)
        share = min(1.0, WRIST_GAIN * dt)
        self._pointing = (yaw + wrapped(to_yaw - yaw) * share, pitch + (to_pitch - pitch) * share)

    def _posed(self, act: Act, dt: float) -> tuple[Vec3, dict[str, Vec3]]:
        """The eyes, and each grip."""
        self._person.move(act.posture, dt)
        joints = self._person.joints

        def at(name: str) -> Vec3:
            return add(self._eye, turned(sub(joints[name].position, self._upright), self._yaw))

        return at(HEAD), {side: at(f"wrist_{side}") for side in act.posture.wrists}

    def _hand(
        self, side: str, grip: Vec3 | None, angles: Vec2, stick: Vec2, controls: dict[str, float]
    ) -> HandReading:
        x, y, z = scaled(RIGHT_HAND, self._size)
        behind = turned((0.0, -GRIP_BEHIND, 0.0), angles[0])
        resting = add(self._eye, turned((x if side == "right" else -x, y, z), self._yaw))
        at, grip = (sub(grip, behind), grip) if grip else (resting, add(resting, behind))
        return HandReading(
            self._tracked(grip, angles), self._tracked(at, angles), stick, controls=controls
        )

    def _tracked(self, at: Vec3, angles: Vec2) -> Located:
        gauss = self._chance.gauss
        x, y, z = (gauss(each, POSITION_NOISE) for each in at)
        return Located((x, y, z), facing(*(gauss(each, ANGLE_NOISE) for each in angles)))


def _controls(buttons: frozenset[str]) -> tuple[dict[str, float], dict[str, float]]:
    """What the main hand and the other press: one control for each button."""
    hands: tuple[dict[str, float], dict[str, float]] = ({}, {})
    for button in buttons:
        found = ((role, name) for name in _CONTROLS for role in (0, 1))
        for role, name in found:
            if button in MEANINGS[name][role][:1]:
                hands[role][name] = 1.0
                break
    return hands


def _pushed(stick: Vec2) -> Vec2:
    """Where a thumb that has learnt the dead zone puts the stick."""
    length = math.hypot(*stick)
    gain = (DEAD_ZONE + min(length, 1.0) * (1 - DEAD_ZONE)) / length if length else 0.0
    return (stick[0] * gain, stick[1] * gain)
