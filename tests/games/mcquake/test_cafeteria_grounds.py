import math
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from games.game import Options
from games.mcquake import course, plan, targets
from games.mcquake.fight import FoodFight
from games.mcquake.food import TOMATO, Shot, fly, launch
from games.mcquake.grounds import grounds, stair_line
from input.command import TICK, AvatarCommand
from input.pose import add, lerp, level_distance

places = st.tuples(
    st.floats(0.1, plan.WIDTH - 0.1), st.floats(-29.9, plan.DEPTH - 0.1), st.floats(0.1, 8.3)
)


def fight(top_speed=4.5, switches=()):
    return FoodFight(Options(1, 1, "food-fight", "normal", top_speed, None, switches))


def test_every_node_of_both_floors_and_the_lawn_can_be_reached():
    graph, reached, frontier = grounds().graph, {0}, [0]
    while frontier:
        fresh = set(graph.links[frontier.pop()]) - reached
        reached |= fresh
        frontier += fresh
    assert len(reached) == len(graph.points)
    assert {0.0, plan.GALLERY} <= {z for _, _, z in graph.points}


@given(places, places)
def test_the_quick_sight_test_agrees_with_a_trace(eye, spot):
    world, fat = grounds().flying, (0.01,) * 3
    assume(world.fits(eye, fat))
    if grounds().sees(eye, spot):
        assert world.trace(eye, spot, (-0.01,) * 3).brush is None
    else:
        assert world.trace(eye, spot, fat).brush is not None or not world.fits(spot, fat)


@pytest.mark.parametrize("x", plan.STAIRS)
@pytest.mark.parametrize("speed", [1.0, 4.5])
def test_the_stairs_have_18_cm_steps_and_can_be_walked_up(x, speed):
    tops = [0.0, *(step.high[2] for step in plan.steps(x))]
    assert np.diff(tops) == pytest.approx(0.18)
    avatar, (foot, *_, top) = fight(speed).avatar, stair_line(x)
    avatar.put(add(foot, (0, 0, 0.001)))
    for _ in range(round(12 / speed / TICK)):
        avatar.tick(AvatarCommand(wish=(0, speed, 0)))
    assert avatar.feet[1] > top[1]
    assert avatar.feet[2] == pytest.approx(plan.GALLERY, abs=0.01)


def test_classic_speed_is_more_than_twice_the_human_one():
    def run(switches):
        avatar = fight(switches=switches).avatar
        for _ in range(90):
            avatar.tick(AvatarCommand(wish=(0, 4.5, 0)))
        return math.hypot(*avatar.mover.velocity)

    assert run(()) == pytest.approx(4.5, abs=0.05)
    assert run(("classic-speed",)) == pytest.approx(10, abs=0.1)


def test_the_marked_route_is_one_line_with_room_to_walk_all_along_it():
    assert all(a[-1] == b[0] for a, b in pairwise(course.PARTS))
    for part in course.PARTS:
        for a, b in pairwise(part):
            hit = grounds().walking.trace(add(a, (0, 0, 1.2)), add(b, (0, 0, 1.2)), (0.4, 0.4, 0.6))
            assert hit.brush is None, (a, b)


def test_pick_ups_lie_on_open_floor():
    for each in fight().pick_ups:
        assert grounds().walking.fits(add(each.spot, (0, 0, 0.9)), (0.4, 0.4, 0.85)), each
        assert not grounds().walking.clear(add(each.spot, (0, 0, 1)), add(each.spot, (0, 0, -0.1)))


def test_every_target_stands_outside_in_sight_of_the_mark():
    assert all(y < 0 for _, y, _ in targets.STANDS)
    assert grounds().in_sight(add(targets.MARK, (0, 0, 1.65)), targets.STANDS).all()


@given(st.floats(-10, 10), st.floats(-12, -3), st.floats(0.5, 3), st.floats(14, 26))
def test_a_throw_passes_through_the_point_that_it_was_aimed_at(x, y, z, speed):
    start, goal = (30.0, -12.0, 1.6), (30 + x, y - 12, z)
    shot = Shot(TOMATO, 0, start, launch(start, goal, speed, 6.0), 6.0)
    run, before = level_distance(start, goal), start
    while level_distance(start, shot.position) < run:
        before = shot.position
        assert fly(shot, grounds().flying, [])
    share = (run - level_distance(start, before)) / level_distance(before, shot.position)
    assert math.dist(lerp(before, shot.position, share), goal) < 0.06


def test_there_is_no_throw_to_what_is_out_of_range():
    assert launch((0, 0, 0), (50, 0, 0), 10.0, 10.0) is None
