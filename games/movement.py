"""The one movement function of every game: state, a wish and a world in, the next state out."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from games.collision import SKIN, Hit, World
from input.command import TICK
from input.pose import ZERO, Vec3, add, cross, dot, level_distance, limited, scaled, sub

WALKABLE = 0.7  # the least upward part of a floor's normal: about 45 degrees
GROUND_PROBE = 0.01  # m below the feet within which a floor holds them
TERMINAL_SPEED = 50.0  # m/s
_SLIDE_PASSES = 5
_OVERCLIP = 1.001  # Leave a wall slightly, so that rounding does not hit it again.


@dataclass(frozen=True, slots=True)
class Gait:
    """The size and agility of a walker of scale 1."""

    radius: float = 0.25  # m
    height: float = 1.75  # m
    crouched_height: float = 1.1  # m
    step_height: float = 0.35  # m
    acceleration: float = 20.0  # m/s2
    air_acceleration: float = 6.0  # m/s2
    crouched_speed: float = 0.55  # share of the wish
    jump_speed: float = 4.2  # m/s
    gravity: float = 14.0  # m/s2
    pace: float = 1.0  # times the wish
    # With friction the walker moves as in Quake III: friction slows it, and the wish adds speed
    # only along its own direction, at the accelerations above for each m/s that is wished.
    friction: float = 0.0  # 1/s
    stop_speed: float = 0.0  # m/s, below which friction brakes as if at this speed


class Mover(NamedTuple):
    feet: Vec3
    velocity: Vec3 = ZERO
    grounded: bool = False
    crouched: bool = False
    scale: float = 1.0


def half_size(mover: Mover, gait: Gait) -> Vec3:
    height = gait.crouched_height if mover.crouched else gait.height
    return (gait.radius * mover.scale, gait.radius * mover.scale, height * mover.scale / 2)


def fits(mover: Mover, world: World, gait: Gait) -> bool:
    half = half_size(mover, gait)
    return world.fits(_raised(mover.feet, half[2]), half)


def move(
    mover: Mover, wish: Vec3, world: World, gait: Gait, jump: bool = False, crouch: bool = False
) -> Mover:
    """One tick of accelerating toward the level velocity `wish`, under gravity."""
    if crouch != mover.crouched:
        changed = mover._replace(crouched=crouch)
        mover = changed if crouch or fits(changed, world, gait) else mover
    velocity = _accelerated(mover, wish, gait)
    grounded = mover.grounded and not jump
    if mover.grounded and jump:
        velocity = (velocity[0], velocity[1], gait.jump_speed * math.sqrt(mover.scale))
    if not grounded:
        velocity = _raised(velocity, -gait.gravity * TICK if velocity[2] > -TERMINAL_SPEED else 0.0)
    return _travel(mover._replace(grounded=grounded), velocity, world, gait)


def shift(mover: Mover, offset: Vec3, world: World, gait: Gait) -> Mover:
    """Go an exact level distance, sliding and climbing as a walk would. Velocity is untouched."""
    moved = _travel(mover, (offset[0] / TICK, offset[1] / TICK, 0.0), world, gait)
    return mover._replace(feet=moved.feet, grounded=mover.grounded and moved.grounded)


def landing(mover: Mover, point: Vec3, world: World, gait: Gait) -> Vec3 | None:
    """Where the feet would stand on a floor within a step of `point`, if there is room."""
    half, reach = half_size(mover, gait), gait.step_height * mover.scale
    above = _raised(point, half[2] + reach)
    if not world.fits(above, half):
        return None
    floor = world.trace(above, _raised(above, -2 * reach), half)
    return _raised(floor.end, -half[2]) if floor.normal[2] >= WALKABLE else None


def _raised(point: Vec3, by: float) -> Vec3:
    return (point[0], point[1], point[2] + by)


def _accelerated(mover: Mover, wish: Vec3, gait: Gait) -> Vec3:
    velocity, grounded = mover.velocity, mover.grounded
    share = gait.pace * (gait.crouched_speed if mover.crouched and grounded else 1.0)
    wish = (wish[0] * share, wish[1] * share, 0.0)
    rate = (gait.acceleration if grounded else gait.air_acceleration) * TICK
    if grounded and not gait.friction:
        return add(velocity, limited(sub(wish, (*velocity[:2], 0.0)), rate * mover.scale))
    wished = math.hypot(*wish)
    if grounded and (speed := math.hypot(*velocity)):
        # A creeping wish is spared the stop speed, which would hold it still.
        braked_as = max(speed, min(gait.stop_speed, wished or math.inf))
        velocity = scaled(velocity, max(0.0, 1 - braked_as * gait.friction * TICK / speed))
    if not wished:
        return velocity
    lacking = max(0.0, wished - dot(velocity, wish) / wished)
    gain = rate * (wished if gait.friction else mover.scale)
    return add(velocity, wish, min(lacking, gain) / wished)


def _travel(mover: Mover, velocity: Vec3, world: World, gait: Gait) -> Mover:
    """Slide for a tick; if something is in the way, see whether stepping over it goes further."""
    half, step = half_size(mover, gait), gait.step_height * mover.scale
    start = _raised(mover.feet, half[2])
    end, after, blocked = _slide(start, velocity, half, world, mover.grounded)
    if blocked and (mover.grounded or velocity[2] <= 0):
        up = world.trace(start, _raised(start, step), half).end
        over, kept, _ = _slide(up, (velocity[0], velocity[1], 0.0), half, world, True)
        down = world.trace(over, _raised(over, start[2] - up[2] - GROUND_PROBE), half)
        further = level_distance(start, over) > level_distance(start, end) + 1e-9
        if further and down.normal[2] >= WALKABLE:
            return _standing(mover, down, kept, half)
    if mover.grounded or after[2] <= 0 or velocity[2] <= 0:
        # Feet that were on the ground follow it down stairs and slopes.
        floor = world.trace(end, _raised(end, -(step if mover.grounded else GROUND_PROBE)), half)
        if floor.normal[2] >= WALKABLE:
            return _standing(mover, floor, after, half)
    if after[2] <= 0 and velocity[2] < 0 and math.dist(start, end) < SKIN / 100 and blocked:
        # Wedged between slopes too steep to stand on: let the player jump out.
        return mover._replace(feet=_raised(end, -half[2]), velocity=ZERO, grounded=True)
    return mover._replace(feet=_raised(end, -half[2]), velocity=after, grounded=False)


def _standing(mover: Mover, floor: Hit, velocity: Vec3, half: Vec3) -> Mover:
    level = (velocity[0], velocity[1], 0.0)
    return Mover(_raised(floor.end, -half[2]), level, True, mover.crouched, mover.scale)


def _slide(
    centre: Vec3, velocity: Vec3, half: Vec3, world: World, walking: bool
) -> tuple[Vec3, Vec3, bool]:
    """Where a box ends after a tick, its velocity then, and whether a wall was in the way."""
    walls: list[Vec3] = []
    wanted, time_left, blocked = velocity, TICK, False
    for _ in range(_SLIDE_PASSES):
        if velocity == ZERO:
            break
        hit = world.trace(centre, add(centre, velocity, time_left), half)
        centre = hit.end
        if hit.brush is None:
            break
        time_left *= 1 - hit.fraction
        nx, ny, nz = normal = hit.normal
        if nz >= WALKABLE:  # A slope lifts the walker without slowing or deflecting them.
            velocity = (
                velocity[0],
                velocity[1],
                -(nx * velocity[0] + ny * velocity[1]) / nz + 1e-6,
            )
            continue
        blocked = True
        if walking and (level := math.hypot(nx, ny)) > 1e-6:  # Too steep: it acts as a wall.
            normal = (nx / level, ny / level, 0.0)
        walls.append(normal)
        velocity = _along(velocity, walls)
        if dot(velocity, wanted) <= 0:
            velocity = ZERO
    return centre, velocity, blocked


def _along(velocity: Vec3, walls: list[Vec3]) -> Vec3:
    """The part of a velocity that the newest wall, and the crease with any other, leave free."""
    newest = walls[-1]
    free = sub(velocity, scaled(newest, min(0.0, dot(velocity, newest)) * _OVERCLIP))
    for other in walls[:-1]:
        if dot(free, other) < -1e-9:
            crease = cross(newest, other)
            length_squared = dot(crease, crease)
            if length_squared < 1e-12:
                return ZERO
            free = scaled(crease, dot(velocity, crease) / length_squared)
            return free if all(dot(free, wall) > -1e-9 for wall in walls) else ZERO
    return free
