import pytest

from app.display.mouse_look import MouseLook

SIZE = (800, 600)


def sweep(moves, warps, relative=False):
    """What is reported as a pointer is moved on a system that does or does not let it be warped."""
    pointer = [400, 300]

    def warp(x, y):
        if warps:
            pointer[:] = x, y

    look, reported = MouseLook(warp), []
    for move in (0, 0, *moves):
        pointer[0] = pointer[0] + move if relative else min(799, max(0, pointer[0] + move))
        reported.append(look.motion(tuple(pointer), SIZE, relative, 0.01)[0])
    return reported[2:]


@pytest.mark.parametrize("relative", [True, False])
def test_motion_is_exact_however_far_it_goes(relative):
    moves = [30] * 40 + [-200, -200, 0, 5]
    assert sweep(moves, warps=True, relative=relative) == moves


def test_where_the_pointer_cannot_be_moved_the_view_does_not_spin():
    moves = [20] * 10 + [0] * 50
    assert sweep(moves, warps=False) == moves


def test_there_the_edge_keeps_turning_until_the_pointer_leaves_it():
    reported = sweep([-20] * 30 + [0] * 10 + [200, 0, 0], warps=False)
    assert all(motion < -5 for motion in reported[30:40])
    assert reported[-2:] == [0, 0]


def test_the_jump_on_capture_is_ignored():
    look = MouseLook(lambda x, y: None)
    assert [look.motion(at, SIZE, True, 0.01) for at in ((0, 0), (900, 40), (903, 40))] == [
        (0, 0),
        (0, 0),
        (3, 0),
    ]
