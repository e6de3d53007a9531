"""Where a teleport may go: wherever a body could get to nearly straight, jumping if need be."""

import math
from itertools import pairwise, product

from games import movement
from games.collision import SKIN, World
from games.movement import Gait, Mover
from input.pose import ZERO, Vec3, add, lerp, level_distance, sub

RANGE = 12.0  # m
SPACING = 0.25  # m between the places at which rules look at what a hop has passed
_LEGS = 20
_LEAST_LEG = 0.05  # m
_DEEPEST = 8.0  # m that a leg may drop
_NUDGES = sorted(product((0, -1, 1), repeat=2), key=lambda way: abs(way[0]) + abs(way[1]))


def way_to(mover: Mover, point: Vec3, world: World, gait: Gait) -> list[Vec3] | None:
    """The corners of a body's way from the feet to a floor at `point`, if there is one."""
    scale = mover.scale
    if not mover.grounded or math.dist(point, mover.feet) > RANGE * scale:
        return None
    reach = gait.radius * scale + 3 * SKIN  # A point beside a wall stands for the room next to it.
    spots = (add(point, (x, y, 0.0), reach) for x, y in _NUDGES)
    floors = (movement.landing(mover, spot, world, gait) for spot in spots)
    goal = next(filter(None, floors), None)
    if goal is None:
        return None
    half = movement.half_size(mover._replace(crouched=True), gait)
    middle, top = (0.0, 0.0, half[2]), (0.0, 0.0, 2 * half[2])
    crown = (0.0, 0.0, 2 * movement.half_size(mover, gait)[2])
    if not world.clear(add(mover.feet, crown), add(goal, top)):
        return None
    centres = _clamber(add(mover.feet, middle), add(goal, middle), half, world, gait, scale)
    return centres and [*(sub(centre, middle) for centre in centres[:-1]), goal]


def spaced(way: list[Vec3]) -> list[Vec3]:
    """Places all along a way, after its start."""
    return [
        lerp(a, b, (step + 1) / count)
        for a, b in pairwise(way)
        for count in [math.ceil(math.dist(a, b) / SPACING)]
        for step in range(count)
    ]


def _clamber(
    start: Vec3, goal: Vec3, half: Vec3, world: World, gait: Gait, scale: float
) -> list[Vec3] | None:
    """Sweep a box level toward the goal, a step up, and put it down wherever it is stopped.

    Stopped for good, it tries a jump, then a step to each side, which gets it past a door post.
    """
    step, leap = gait.step_height * scale, gait.jump_speed**2 / (2 * gait.gravity) * scale
    way, wall = [start], ZERO
    for _ in range(_LEGS):
        here, x, y = way[-1], wall[1] * half[0], -wall[0] * half[0]
        # Stairs go in fewer legs when they are taken several at a time.
        first, second = (leap, step) if here[2] > start[2] + step / 4 else (step, leap)
        for dodge in ((0.0, 0.0, first), (0.0, 0.0, second), (x, y, step), (-x, -y, step), ZERO):
            begin = world.trace(here, add(here, dodge), half).end
            across = world.trace(begin, (goal[0], goal[1], begin[2]), half)
            if not across.brush or level_distance(begin, across.end) > _LEAST_LEG * scale:
                break
        else:
            return None
        floor = world.trace(across.end, add(across.end, (0.0, 0.0, -_DEEPEST * scale)), half)
        if not floor.brush:
            return None
        way.append(floor.end)
        if not across.brush:
            return way if abs(floor.end[2] - goal[2]) < step else None
        wall = across.normal
    return None
