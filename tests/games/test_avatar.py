import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assets.brush import Brush
from games.avatar import SWAY, Avatar
from games.collision import World
from input.command import AvatarCommand
from input.pose import ZERO, Pose, level_distance, yaw_pitch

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
