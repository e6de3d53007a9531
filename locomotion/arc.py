"""The ballistic arc that a teleport is aimed with."""

import math

from input.pose import FORWARD, Pose, Vec2, Vec3, add, bearing, lerp, level_distance, rotated, sub
from locomotion.technique import Arc, Context

SPEED = 8.0  # m/s, which carries 4 m from a level hand and 7.5 m at best
GRAVITY = 9.81  # m/s2
STEEPEST = math.radians(70)  # Pointing higher is the way to call a teleport off.
SHORTEST = 0.2  # m
_STEP_SECONDS, _STEPS = 0.12, 18  # of flight that one trace covers, and how many there may be
_STAND_OFF = 0.02  # m kept from what the arc strikes
_LONGEST_DROP = 6.0  # m


def cast(aim: Pose, context: Context) -> Arc:
    """From `aim`, in the world. What strikes a wall or a ceiling drops to the floor below."""
    scale, eye, direction = context.scale, context.view.position, rotated(FORWARD, aim.orientation)
    start = lerp(eye, aim.position, context.trace(eye, aim.position))  # not from beyond a wall

    def after(seconds: float) -> Vec3:
        x, y, z = add(start, direction, SPEED * scale * seconds)
        return (x, y, z - GRAVITY * scale * seconds**2 / 2)

    points = [start]
    for step in range(1, _STEPS + 1):
        last, end = points[-1], after(step * _STEP_SECONDS)
        if (share := context.trace(last, end)) < 1:
            break
        points += [after((step - 0.5) * _STEP_SECONDS), end]
    else:
        return Arc(points, None, context.ready)
    struck = lerp(last, end, max(0.0, share - _STAND_OFF / math.dist(last, end)))
    below = add(struck, (0.0, 0.0, -_LONGEST_DROP * scale))
    floor = lerp(struck, below, context.trace(struck, below))
    landing = context.landing(floor) if bearing(direction)[1] < STEEPEST else None
    if landing and level_distance(landing, context.feet) >= SHORTEST * scale:
        return Arc([*points, struck, landing], landing, context.ready)
    return Arc([*points, struck], None, context.ready)


def bearing_to_land(start: Vec3, goal: Vec3, scale: float) -> Vec2 | None:
    """The yaw and pitch of the flatter arc from one point to another, if it is in range."""
    run, rise = level_distance(start, goal) / scale, (goal[2] - start[2]) / scale
    spare = SPEED**4 - GRAVITY * (GRAVITY * run**2 + 2 * rise * SPEED**2)
    if spare < 0:
        return None
    return bearing(sub(goal, start))[0], math.atan2(SPEED**2 - math.sqrt(spare), GRAVITY * run)
