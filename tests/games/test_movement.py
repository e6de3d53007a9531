import math
import random

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from assets.brush import Brush, block, column, ramp
from games.collision import World
from games.movement import Gait, Mover, fits, move, shift
from input.command import TICK
from input.pose import ZERO, add, level_distance, turned

GAIT = Gait()
GROUND = Brush((-200, -200, -1), (200, 200, 0))
START = Mover((0, 0, 0.001), grounded=True)
STAIRS = [Brush((-9, 0.4 + 0.3 * n, 0), (9, 60, 0.18 * (n + 1))) for n in range(8)]


def walk(world, wish, seconds, mover=START, **buttons):
    path = [mover]
    for _ in range(round(seconds / TICK)):
        path.append(move(path[-1], wish, world, GAIT, **buttons))
    return path


@pytest.mark.parametrize("speed", [0.02, 0.05, 0.3, 1.4, 4.5, 10])
@pytest.mark.parametrize("yaw", [0, 0.7])
def test_stairs_cost_no_speed_from_a_creep_to_a_sprint(speed, yaw):
    wish, seconds = turned((0, speed, 0), yaw), min(40, 4.5 / speed + 0.3)
    climb, level = (walk(World([GROUND, *stairs]), wish, seconds) for stairs in (STAIRS, []))
    steps = min(8, math.floor((level[-1].feet[1] + GAIT.radius - 0.4) / 0.3) + 1)
    assert steps >= 2
    assert climb[-1].feet == pytest.approx(add(level[-1].feet, (0, 0, 0.18 * steps)), abs=0.005)
    assert all(mover.grounded for mover in climb)


@pytest.mark.parametrize("speed", [0.3, 4.5, 10])
def test_feet_follow_stairs_down(speed):
    path = walk(
        World([GROUND, *STAIRS]),
        (0, -speed, 0),
        4 / speed + 0.3,
        Mover((0, 3.2, 1.441), grounded=True),
    )
    assert path[-1].feet[2] == pytest.approx(0, abs=0.002)
    assert all(mover.grounded for mover in path)


def test_a_high_step_needs_a_jump():
    world = World([GROUND, Brush((-9, 1, 0), (9, 60, 0.6))])
    stopped = walk(world, (0, 3, 0), 2)[-1]
    assert stopped.feet == pytest.approx((0, 0.75, 0), abs=0.005)
    jumped = move(stopped, (0, 3, 0), world, GAIT, jump=True)
    assert walk(world, (0, 3, 0), 1, jumped)[-1].feet[2] == pytest.approx(0.6, abs=0.002)


def test_sliding_along_a_wall_of_many_brushes_never_catches():
    wall = [Brush((1, y, 0), (2, y + 1, 3)) for y in range(-2, 30)]
    along, free = (walk(World([GROUND, *each]), (2, 2, 0), 10)[-1] for each in (wall, []))
    assert along.feet == pytest.approx((0.75, free.feet[1], 0), abs=0.15)


@pytest.mark.parametrize(("degrees", "climbs"), [(10, True), (40, True), (50, False), (75, False)])
def test_slopes(degrees, climbs):
    run = 3 / math.tan(math.radians(degrees))
    world = World(
        [GROUND, ramp((-5, 1, 0), (5, 1 + run, 3), axis=1), Brush((-5, 1 + run, 0), (5, 99, 3))]
    )
    path = walk(world, (0, 3, 0), 8)
    assert path[-1].feet[2] == pytest.approx(3 if climbs else 0, abs=0.01)
    if climbs:
        halfway = next(mover for mover in path if mover.feet[2] > 1.5)._replace(velocity=ZERO)
        assert walk(world, ZERO, 2, halfway)[-1].feet == pytest.approx(halfway.feet, abs=1e-6)


def test_crouching_passes_under_a_beam_and_cannot_stand_up_there():
    world = World([GROUND, Brush((-9, 1, 1.2), (9, 3, 3))])
    assert walk(world, (0, 2, 0), 2)[-1].feet[1] < 1
    under = walk(world, (0, 2, 0), 2, crouch=True)[-1]
    assert walk(world, ZERO, 0.2, under)[-1].crouched
    assert not walk(world, (0, 2, 0), 2, under)[-1].crouched


def test_a_walker_wedged_between_steep_slopes_can_jump():
    world = World([ramp((-1, -9, 0), (0, 9, 3), 0, rising=False), ramp((0, -9, 0), (1, 9, 3), 0)])
    assert walk(world, ZERO, 2, Mover((0.1, 0, 3)))[-1].grounded


@given(st.floats(1, 500), st.floats(-1.2, 1.2), st.floats(0.001, 0.5))
def test_nothing_tunnels_through_a_thin_wall(speed, yaw, thickness):
    world = World([GROUND, Brush((-200, 1, 0), (200, 1 + thickness, 5))])
    velocity = turned((0, speed, 0), yaw)
    assert walk(world, velocity, 0.1, START._replace(velocity=velocity))[-1].feet[1] < 0.75
    assert shift(START, turned((0, speed / 10, 0), yaw), world, GAIT).feet[1] < 0.75


def cluttered_room(chance):
    brushes = [
        GROUND,
        *(
            block(turned((0, 5, 0), n * math.pi / 2), *((11, 1), (1, 11))[n % 2], 0, 30)
            for n in range(4)
        ),
    ]
    for _ in range(14):
        x, y, z = chance.uniform(-4, 4), chance.uniform(-4, 4), chance.choice((0, 0, 0, 1.3, 1.9))
        wide, deep, top = (
            chance.uniform(0.05, 2),
            chance.uniform(0.05, 2),
            z + chance.choice((0.1, 0.3, 0.5, 2.5)),
        )
        wedge = ramp(
            (x, y, z), (x + wide, y + deep, top), chance.randrange(2), chance.random() < 0.5
        )
        brushes.append(
            chance.choice(
                (block((x, y), wide, deep, z, top), column((x, y), wide / 2, z, top), wedge)
            )
        )
    return World(brushes)


@settings(max_examples=80)
@given(st.integers(0, 10**6))
def test_a_walker_in_clutter_is_never_inside_it_and_never_stuck(seed):
    chance = random.Random(seed)
    world, mover = cluttered_room(chance), START
    assume(fits(mover, world, GAIT))
    for _ in range(12):
        wish = turned((0, chance.choice((0.05, 1.5, 4.5, 12)), 0), chance.uniform(0, math.tau))
        buttons = {"jump": chance.random() < 0.3, "crouch": chance.random() < 0.3}
        for mover in walk(world, wish, 0.5, mover, **buttons):  # noqa: B020
            assert fits(mover, world, GAIT)
            assert max(map(abs, mover.feet[:2])) < 4.5 and mover.feet[2] >= 0
    tries = (
        walk(world, turned((0, 2, 0), n * math.tau / 8), 0.6, mover, crouch=True) for n in range(8)
    )
    assert any(level_distance(path[-1].feet, mover.feet) > 0.05 for path in tries)


points = st.tuples(st.floats(-4, 4), st.floats(-4, 4), st.floats(0.3, 3))


@given(st.integers(0, 1000), points, points)
def test_a_sweep_stops_just_short_of_the_first_thing_in_its_way(seed, start, end):
    world, half = cluttered_room(random.Random(seed)), (0.2, 0.2, 0.2)
    assume(world.fits(start, half))
    hit = world.trace(start, end, half)
    way = add(hit.end, start, -1)
    assert all(world.fits(add(start, way, step / 100), half) for step in range(101))
    assert hit.end == end or not world.fits(hit.end, (0.21, 0.21, 0.21))


@given(st.integers(0, 10**6))
def test_a_world_that_remembers_answers_as_plain_geometry_does(seed):
    chance = random.Random(seed)
    lows = [[chance.uniform(-2, 2) for _ in range(3)] for _ in range(12)]
    brushes = [Brush(tuple(low), add(low, (0.7, 0.2, 0.9))) for low in lows]
    world, gone, at = World(brushes), set(), (0.0, 0.0, 0.0)
    for _ in range(150):
        at = tuple(max(-2, min(2, each + chance.uniform(-0.2, 0.2))) for each in at)
        half, door = (chance.uniform(0, 0.4),) * 3, chance.choice(brushes)
        world.set_solid(door, door in gone)
        gone ^= {door}
        assert world.fits(at, half) != any(
            all(each.low[n] - half[n] <= at[n] <= each.high[n] + half[n] for n in range(3))
            for each in set(brushes) - gone
        )
