import math
from functools import cache

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.walk.route import Route
from app.walk.trial import measure, walk
from benchmarks.walking_routes import corridor
from input.command import TICK
from input.errors import BadInputError
from input.pose import wrapped
from locomotion.walking.guide import KINDS, PERSON_LAG, make_guide
from locomotion.walking.room import Room, Spot, clearance, clearances, rectangle, rotate
from locomotion.walking.tables import build_now, table_name
from locomotion.walking.technique import as_walked
from locomotion.walking.way import Way, simplified

SQUARE = rectangle(4, 4)
ELL = ((-2, -2), (4, -2), (4, 1.5), (2, 1.5), (2, 3.5), (-2, 3.5))
CENTRE = Spot(0, 0)
TABLES = {}
coordinates = st.floats(-5, 5)


def shelf(name, build):
    if name not in TABLES:
        TABLES[name] = build_now(name, build)
    return TABLES[name]


@cache
def walked(kind, foresight="none", walker="ideal", outline=SQUARE):
    return walk(corridor(7, 50), outline, kind, foresight, walker, shelf)


def lengths(rows):
    steps = np.diff(rows, axis=0)
    return steps, np.hypot(*steps[:, 1:3].T), np.hypot(*steps[:, 4:6].T)


def go_straight(guide, speed, seconds, facing=0.0, start=CENTRE, every=1):
    """Along the world's +Y, looking `facing` away from it. Returns each tick's correction."""
    head, corrections = start, []
    guide.observe(0, head)
    guide.place(Spot(0, 0, facing))
    for tick in range(1, round(seconds / TICK)):
        if guide.turning and (way := guide.turning.step) is not None:
            head = head._replace(yaw=head.yaw + way).ahead(0.005)._replace(yaw=head.yaw)
        elif guide.turning:
            head = head._replace(yaw=head.yaw + guide.turning.side * 0.03)
        else:
            yaw = guide.head.yaw - guide.target.yaw
            head = head._replace(yaw=yaw).ahead(speed * TICK)._replace(yaw=yaw + facing)
        if tick % every == 0:
            guide.observe(tick * TICK, head)
        corrections.append(guide.advance(TICK))
        assert guide.room.clearance(head) > 0
    return corrections


@given(coordinates, coordinates)
def test_one_clearance_agrees_with_many(x, y):
    assert clearance(x, y, ELL) == pytest.approx(clearances(np.array(x), np.array(y), ELL))
    if max(abs(x), abs(y)) < 2:
        assert clearance(x, y, SQUARE) == pytest.approx(2 - max(abs(x), abs(y)))


@given(st.floats(-math.pi, math.pi), coordinates, coordinates)
def test_a_recentred_room_keeps_its_table(yaw, x, y):
    moved = Room([rotate(a + x, b + y, yaw) for a, b in rectangle(5, 3)])
    assert table_name("t", moved) == table_name("t", Room(rectangle(5, 3)))
    assert moved.own(Spot(*rotate(x + 1, y, yaw), yaw))[:2] == pytest.approx((1, 0), abs=1e-6)


@given(st.lists(st.tuples(coordinates, coordinates), min_size=2, max_size=20))
def test_a_simplified_path_passes_near_every_point(points):
    kept = simplified(points, 0.2)
    assert (kept[0], kept[-1]) == (points[0], points[-1])
    there_and_back = [*kept, *kept[::-1]]
    assert all(abs(clearance(x, y, there_and_back)) <= 0.2 + 1e-6 for x, y in points)


@pytest.mark.parametrize(
    "outline", [(), SQUARE[:2], ((0, 0), (1, 0), (2, 0)), ((0, 0), (3, 0), (3, math.nan))]
)
def test_an_outline_that_is_no_room_is_refused(outline):
    with pytest.raises(BadInputError, match="room"):
        make_guide(outline)


@pytest.mark.parametrize("foresight", ["none", "corner", "route"])
def test_compression_keeps_distances_and_angles(foresight):
    rows = walked("compression", foresight)
    steps, real, virtual = lengths(rows)
    assert virtual == pytest.approx(real, abs=1e-9)
    standing = (real == 0) & (rows[1:, 7] == 0)
    assert standing.sum() > 900
    assert steps[standing, 6] == pytest.approx(steps[standing, 3], abs=1e-9)
    assert rows[-1, 4:6] == pytest.approx(corridor(7, 50).points[-1], abs=1e-3)
    assert measure(rows, SQUARE).clearance >= 0.5


def test_more_foresight_bends_less():
    none, corner, route = (
        measure(walked("compression", each), SQUARE) for each in ("none", "corner", "route")
    )
    assert route.rms < 0.7 < corner.rms < 1.1 < none.rms
    assert corner.peak <= 2
    assert route.resets == corner.resets == 0


def test_a_room_of_any_shape_is_used_and_kept_to():
    rows = walked("compression", "corner", outline=ELL)
    figures = measure(rows, ELL)
    assert figures.clearance >= 0.5
    assert figures.rms < measure(walked("compression", "corner"), SQUARE).rms - 0.1


def test_redirection_keeps_within_its_gains():
    rows = walked("redirect")
    steps, real, virtual = lengths(rows)
    free = rows[1:, 7] == 0
    moving, turning = free & (real > 0), free & (real == 0) & (steps[:, 3] != 0)
    assert 1.2 < (virtual[moving] / real[moving]).max() <= 1.26
    assert (virtual[moving] / real[moving]).min() >= 0.86
    assert np.abs((steps[moving, 6] - steps[moving, 3]) / real[moving]).max() <= 1 / 7.5
    gains = steps[turning, 6] / steps[turning, 3]
    assert 0.8 <= gains.min() < 1 < gains.max() <= 1.49
    figures = measure(rows, SQUARE)
    assert figures.clearance >= 0.5
    assert 0 < figures.resets / figures.metres < 0.26


def test_a_guided_turn_is_one_whole_turn_in_the_world_on_the_spot():
    rows = walked("redirect")
    edges = np.flatnonzero(np.diff(rows[:, 7])).reshape(-1, 2) + np.array([1, 0])
    assert len(edges) > 5
    for first, last in edges:
        change = np.abs(rows[last] - rows[first])
        assert change[6] == pytest.approx(math.tau, abs=0.06)
        assert change[3] > math.pi - 0.06
        assert change[[1, 2, 4, 5]] == pytest.approx(0)


@pytest.mark.parametrize("kind", KINDS)
def test_a_human_walker_never_reaches_a_wall(kind):
    rows = walked(kind, walker="human")
    assert measure(rows, SQUARE).clearance > 0.1
    assert math.dist(rows[-1, 4:6], corridor(7, 50).points[-1]) < 0.5


@pytest.mark.parametrize("kind", KINDS)
def test_a_tiny_room_is_never_a_trap(kind):
    rows = walk(Route([(0, 0), (0, 6)]), rectangle(2, 2), kind, shelf=shelf)
    assert rows[-1, 4:6] == pytest.approx((0, 6), abs=0.26 * TICK)
    assert measure(rows, rectangle(2, 2)).clearance >= 0.5


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("yaw", [-0.8, -2.0, 0.3])
def test_a_guided_turn_gets_a_walker_out_of_a_corner(kind, yaw):
    guide = make_guide(SQUARE, kind, shelf=shelf)
    go_straight(guide, 0.8, 4.5, start=Spot(1.7, 1.7, yaw))
    assert guide.resets == 1
    assert guide.room.clearance(guide.head) > 0.5


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("lag", [0, PERSON_LAG])
def test_swaying_turns_nothing(kind, lag):
    guide = make_guide(SQUARE, kind, lag, shelf=shelf)
    for t in np.arange(0, 10, TICK):
        head = Spot(1 + 0.05 * math.sin(5 * t), 0.8 + 0.04 * math.cos(3 * t), -1.0)
        assert guide.follow(t, head).yaw == 0
    assert guide.resets == 0


@pytest.mark.parametrize(
    ("speed", "facing"), [(1, 0), (1, math.pi / 2), (1, math.pi), (0.25, 0), (2.2, 0)]
)
def test_strafing_backing_creeping_and_running_are_bent_alike(speed, facing):
    side = 8 if speed > 2 else 4
    guide = make_guide(rectangle(side, side), shelf=shelf)
    go_straight(guide, speed, 12 / speed, facing)
    assert guide.resets == 0
    assert guide.target.y == pytest.approx(12, abs=0.2)


def test_the_bend_is_smooth_under_a_slow_sensor():
    corrections = go_straight(make_guide(SQUARE, shelf=shelf), 1, 10, every=3)
    turns = np.abs([each.turn for each in corrections[450:]])
    assert turns.min() > 0.5 * turns.mean() > 0
    assert np.abs(np.diff(turns)).max() < 0.5 * turns.mean()


def test_a_new_route_or_a_fault_of_tracking_makes_no_jump():
    guide = make_guide(SQUARE, shelf=shelf)
    go_straight(guide, 1, 3)
    head, t = guide.head, 3.0
    for tick in range(200):
        x, y, yaw = guide.target
        if tick % 40 == 0:
            guide.foresee([(x, y), (x, y + 1), (x + (-5, 5)[tick // 40 % 2], y + 1)])
        head, t = head._replace(yaw=head.yaw - yaw).ahead(TICK / 2), t + TICK
        turn = head.yaw - guide.head.yaw
        assert abs(guide.follow(t, head).yaw - yaw - turn) < 2.7 * TICK
    before = guide.target
    assert guide.follow(t + TICK, Spot(math.nan, 0)) == pytest.approx(before, abs=0.02)
    assert guide.follow(t + 2 * TICK, head.ahead(1)).yaw == pytest.approx(before.yaw, abs=0.02)


def test_until_its_table_comes_it_bends_nothing_and_still_guards_the_walls():
    guide = make_guide(SQUARE, shelf=lambda name, build: None)
    corrections = go_straight(guide, 1, 5)
    assert not any(each.turn for each in corrections[:90])
    assert guide.resets >= 1


def test_a_games_route_is_taken_with_its_corners_cut_and_no_step_back():
    way = Way(as_walked([(0, 0, 0), (0, -0.5, 0), (0, 2, 0), (0, 4, 0), (-4, 4, 0)]))
    assert [round(math.degrees(wrapped(yaw))) for yaw in way.yaws] == [0, 45, 90]
    assert as_walked([(0, 0, 0)]) == []
