import math
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assets.brush import Brush
from games.avatar import SWAY, Avatar
from games.collision import World
from input.command import AvatarCommand
from input.pose import ZERO, Pose, facing, level_distance, yaw_pitch

FLOOR, WALL = Brush((-9, -9, -1), (9, 9, 0)), Brush((-9, 2, 0), (9, 2.2, 3))


def standing(*brushes, head=(0, 0, 1.7), yaw=0.0, **options):
    avatar = Avatar(World([FLOOR, *brushes]), ZERO, yaw, 3.0, **options)
    avatar.tick(AvatarCommand(head=Pose(head)))
    return avatar


def repeat(avatar, ticks, **command):
    return [event.kind for _ in range(ticks) for event in avatar.tick(AvatarCommand(**command))]


def step_to(avatar, y):
    start = avatar.head.position[1]
    for tick in range(1, 91):
        avatar.tick(AvatarCommand(head=Pose((0, start + (y - start) * tick / 90, 1.7))))


def test_real_steps_count_once_and_leave_the_anchor():
    avatar = standing(yaw=math.pi / 2)
    step_to(avatar, 1.5)
    assert avatar.feet == pytest.approx((-1.5, 0, 0), abs=0.002)
    assert avatar.anchor.position == pytest.approx(ZERO, abs=0.002)
    assert avatar.distance == pytest.approx(1.5 - SWAY)


def test_at_a_wall_the_collider_stops_and_the_view_fades_but_follows_the_head():
    avatar = standing(WALL)
    step_to(avatar, 2.6)
    assert (avatar.feet[1], avatar.eye.position[1], avatar.fade) == pytest.approx(
        (1.75, 2.6, 1), abs=0.002
    )
    step_to(avatar, 1.0)
    assert (avatar.feet[1], avatar.fade) == pytest.approx((1.0, 0), abs=0.002)


@given(st.floats(-2, 2), st.floats(-2, 2), st.floats(-3, 3))
def test_turns_pivot_about_the_head(x, y, angle):
    avatar = standing(head=(x, y, 1.7))
    repeat(avatar, 45, turn=angle)
    avatar.tick(AvatarCommand(snap=angle / 2))
    assert avatar.eye.position == pytest.approx((0, 0, 1.7), abs=0.002)
    assert yaw_pitch(avatar.eye.orientation)[0] == pytest.approx(angle)


def test_the_camera_blends_motion_but_not_snaps_or_teleports():
    avatar = standing()
    avatar.tick(AvatarCommand(step=(0, 0.1, 0)))
    assert avatar.view(0.5, Pose((0.3, 0, 1.7))).position == pytest.approx(
        (0.3, 0.05, 1.7), abs=0.002
    )
    avatar.tick(AvatarCommand(snap=1.0, teleport=(3, 0, 0)))
    view = avatar.view(0.0, None)
    assert (*view.position, yaw_pitch(view.orientation)[0]) == pytest.approx(
        (3, 0, 1.7, 1), abs=0.002
    )


@pytest.mark.parametrize("target", [(0, 3, 0), (0, 2.1, 0), (0, -3, 1.5), (0, -9.9, 0), (50, 0, 0)])
def test_teleports_behind_walls_into_them_or_off_the_floor_are_refused(target):
    avatar = standing(WALL)
    assert repeat(avatar, 1, teleport=target) == []
    assert level_distance(avatar.feet, ZERO) == 0


def test_no_wish_beats_the_top_speed():
    avatar = standing()
    repeat(avatar, 90, wish=(0, 1000, 0))
    assert avatar.mover.velocity == pytest.approx((0, 3, 0))


def test_scale_keeps_to_the_games_limits_and_the_headroom():
    avatar = standing(Brush((-9, -9, 3), (9, 9, 4)), scales=(0.5, 4))
    for asked, got in ((0.1, 0.5), (1.5, 1.5), (3, 1.5)):
        repeat(avatar, 1, scale=asked)
        assert avatar.eye.position[2] == pytest.approx(1.7 * got, abs=0.002)


def test_ducking_crouches_relative_to_the_players_own_height():
    child = standing(head=(0, 0, 1.0))
    assert not child.mover.crouched
    repeat(child, 30, head=Pose((0, 0, 0.6)))
    assert child.mover.crouched
    assert child.eye.position[2] == pytest.approx(0.6, abs=0.002)


def test_leaving_the_world_is_a_fall_and_a_fresh_start():
    avatar = standing()
    assert "fall" in repeat(avatar, 450, wish=(3, 0, 0))
    assert avatar.falls == 1
    assert avatar.feet[2] == pytest.approx(0, abs=0.002)


def hops(avatar, target):
    return "teleport" in repeat(avatar, 1, teleport=target)


def doorway(width):
    return Brush((-9, 2, 0), (-width / 2, 2.2, 3)), Brush((width / 2, 2, 0), (9, 2.2, 3))


@pytest.mark.parametrize(
    ("brushes", "target", "allowed"),
    [
        (doorway(0.4), (0, 4, 0), False),
        (doorway(0.9), (0, 4, 0), True),
        (doorway(0.9), (0.7, 4, 0), True),  # A shoulder brushes the post.
        ([Brush((-9, 2, 0), (9, 2.2, 0.5))], (0, 4, 0), True),
        ([Brush((-9, 2, 0), (9, 2.2, 1.0))], (0, 4, 0), False),  # in sight, but too high to jump
        ([Brush((-9, 2, 0), (9, 9, 1.0))], (0, 4, 1), False),
        ([Brush((-9, 1 + n * 0.28, 0), (9, 9, n * 0.18)) for n in range(1, 11)], (0, 5, 1.8), True),
    ],
)
def test_a_teleport_goes_only_where_a_body_could(brushes, target, allowed):
    assert hops(standing(*brushes), target) == allowed


def test_a_teleport_costs_its_length_at_top_speed_and_walking_does_not_pay_it():
    avatar = standing()
    assert hops(avatar, (0, 3, 0))
    assert max(map(math.dist, avatar.passed, [ZERO, *avatar.passed])) < 0.26
    repeat(avatar, 90, wish=(0, -3, 0))
    repeat(avatar, 85)
    assert not hops(avatar, (3, 0, 0))
    repeat(avatar, 5)
    assert hops(avatar, (3, 0, 0))


def test_the_game_starts_facing_its_own_way_however_the_player_stands():
    avatar = Avatar(World([FLOOR]), ZERO, 0.5, 3.0)
    avatar.tick(AvatarCommand(head=Pose((1, 1, 1.7), facing(2.0))))
    assert yaw_pitch(avatar.eye.orientation)[0] == pytest.approx(0.5)
    assert avatar.eye.position == pytest.approx((0, 0, 1.7), abs=0.002)


def test_swaying_on_the_spot_is_not_walking():
    avatar, chance = standing(), random.Random(1)
    for _ in range(900):
        head = Pose((chance.uniform(-0.04, 0.04), chance.uniform(-0.04, 0.04), 1.7))
        assert repeat(avatar, 1, head=head) == []
    assert avatar.distance == 0


def test_one_can_lean_over_a_table_but_not_walk_through_it():
    avatar = standing(Brush((-9, 1, 0), (9, 3, 0.75)))
    step_to(avatar, 1.15)
    assert avatar.fade == 0
    step_to(avatar, 1.6)
    assert avatar.fade == 1


def test_standing_up_into_a_ceiling_fades_and_does_not_push_the_view_down():
    avatar = standing(Brush((-9, 1, 1.3), (9, 9, 2)))
    repeat(avatar, 1, head=Pose((0, 0, 1.0)))
    repeat(avatar, 1, head=Pose((0, 2, 1.0)))
    assert avatar.fade == 0
    repeat(avatar, 45, head=Pose((0, 2, 1.6)))
    assert (avatar.fade, avatar.eye.position[2]) == pytest.approx((1, 1.6), abs=0.002)


def test_neither_a_hand_nor_a_head_aims_from_beyond_a_wall():
    avatar = standing(WALL, armed=True)
    step_to(avatar, 1.7)
    repeat(avatar, 1, aim=Pose((0, 2.4, 1.4)), aim_side="left")
    assert 1.9 < avatar.aim.position[1] < 2
    assert avatar.held(1.0, Pose((0.3, 1.8, 1.4))).position[0] == pytest.approx(0.3)
    step_to(avatar, 2.4)
    assert avatar.aim.position[1] < 2


def test_a_hand_buzzes_once_for_each_touch():
    avatar, felt = standing(WALL), []
    step_to(avatar, 1.5)
    for y in (1.7, 1.95, 1.93, 1.95, 2.1, 1.7, 2.0):
        events = avatar.tick(AvatarCommand(left_trail=((0.0, Pose((0, y, 1.3))),)))
        felt += [(y, event.side) for event in events if event.rumble]
    assert felt == [(1.95, "left"), (2.0, "left")]
