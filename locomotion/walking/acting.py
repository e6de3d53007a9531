"""How a person walks under a Guide: toward what they see, and round when the arrow says so."""

import math

from input.command import CROUCH, JUMP
from input.intent import Act, Intent
from input.pose import bearing, clamp, level_distance, sub, turned, wrapped, yaw_pitch
from input.posture import Posture
from locomotion.technique import Context, heading_for, swing_for
from locomotion.walking.guide import Guide

WALK_SPEED = 1.2  # m/s
STEP_SPEED = 0.5  # m/s, away from a wall
SIDEWAYS_PULL = 1.6  # m/s2 that people put up with in a bend, and slow down for
SLOWEST = 0.3  # of the pace, while they face away from where they are going
STOPPING = 0.35  # s from the goal at which they slow down
ANTICIPATION = 0.15  # s by which they lead a bend that they can see going on
SPIN, SPIN_EASING = math.radians(170), 4.0  # rad/s in a guided turn, and 1/s at its end
LAST_SPIN = 0.6  # rad/s
CROUCH_DEPTH = 0.55  # m
PITCH_LIMIT = math.radians(70)


def act_out(intent: Intent, context: Context, guide: Guide) -> Act:
    spin, nod = swing_for(intent, context)
    yaw, pitch = yaw_pitch(context.view.orientation)
    walk = (0.0, 0.0, 0.0)
    if (turning := guide.turning) and (way := turning.step) is not None:
        spin, walk = 0.0, turned((0.0, STEP_SPEED, 0.0), yaw - context.room_yaw + way)
    elif turning:
        spin = turning.side * min(SPIN, SPIN_EASING * turning.left + LAST_SPIN)
    elif intent.go:
        speed = min(WALK_SPEED, level_distance(intent.go, context.feet) / STOPPING)
        speed = min(speed, math.sqrt(SIDEWAYS_PULL / (abs(guide.curvature) or 1e-9)))
        off = wrapped(bearing(sub(intent.go, context.feet))[0] - yaw)
        speed *= max(SLOWEST, 1 - (off / math.pi) ** 2 * 2) if abs(spin) > 1 else 1.0
        bending = guide.curvature * speed * intent.pace  # rad/s
        right, forward = heading_for(intent, context, context.room_yaw)
        walk = turned((right * speed, forward * speed, 0.0), bending * ANTICIPATION)
        spin += bending
    if intent.look:
        pitch = bearing(sub(intent.look, context.view.position))[1]
    posture = Posture(
        gaze=(0.0, clamp(pitch if intent.look else 0.0, -PITCH_LIMIT, PITCH_LIMIT)),
        crouch=CROUCH_DEPTH * (CROUCH in intent.do),
        jump=JUMP in intent.do,
        walk=walk,
        spin=spin,
    )
    return Act(look=(spin, nod), buttons=intent.do, posture=posture, walk=walk[:2])
