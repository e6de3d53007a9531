import math

import pytest

from app.pairing import choose_technique, valid_techniques
from app.settings import Settings
from games.spec import TRAVEL
from input.body import Body, Part
from input.errors import BadInputError
from input.pose import ZERO, Pose, facing
from input.source import Capability
from locomotion.commander import Commander
from locomotion.smooth import SPRINT_SPEED, WALK_SPEED, Smooth
from locomotion.technique import Context

CONTEXT = Context(
    0.0, ZERO, Pose((0, 0, 1.6)), 0.0, 1.0, (), list, lambda a, b: 1.0, lambda a: a, Settings()
)


def test_smooth_walks_where_the_head_faces_and_holds_between_samples():
    head = Part(0, (0, 0, 1.6), facing(math.pi / 2, -1.0))
    smooth = Smooth()
    smooth.update([Body(0, {"head": head}, sticks={"move": (0, 1)})], CONTEXT)
    assert smooth.update([], CONTEXT).wish == pytest.approx((-WALK_SPEED, 0, 0))


def test_diagonals_are_no_faster():
    body = Body(0, buttons=frozenset({"sprint"}), sticks={"move": (1, 1)})
    assert math.hypot(*Smooth().update([body], CONTEXT).wish) == pytest.approx(SPRINT_SPEED)


def test_no_press_is_dropped_within_a_tick():
    commander = Commander(Smooth())
    taps = [Body(0, buttons=frozenset(held)) for held in (["fire"], [], ["fire"], ["jump"])]
    command = commander.command(taps, CONTEXT)
    assert (command.pressed, command.held) == (("fire", "fire", "jump"), {"jump"})
    command = commander.command([], CONTEXT)
    assert (command.pressed, command.held) == ((), {"jump"})


def test_trails_hold_each_sample_once_and_only_a_worn_head_moves_the_view():
    parts = [{"head": Part(t, (t, 0, 1.6)), "right_palm": Part(t, (0, t, 1))} for t in (1, 2, 2)]
    command = Commander(Smooth()).command([Body(3, each) for each in parts], CONTEXT)
    assert [(t, pose.position) for t, pose in command.right_trail] == [
        (1, (0, 1, 1)),
        (2, (0, 2, 1)),
    ]
    assert len(command.head_trail) == 2
    assert command.head is None


def test_pairs_follow_from_capabilities():
    skeleton = {Capability.ROOT, Capability.RIGHT_WRIST}
    assert valid_techniques(TRAVEL, {Capability.STICKS}) == ["smooth", "teleport"]
    assert valid_techniques(TRAVEL, skeleton | {Capability.STICKS})[:2] == ["hand", "smooth"]
    assert valid_techniques((frozenset({"fingers"}),), skeleton) == []
    with pytest.raises(BadInputError, match=r"(?s)smooth needs sticks.*Use --locomotion hand"):
        choose_technique("smooth", TRAVEL, skeleton, "a file")
