"""Each game that walks, played by a controller's stick. Boxing's own tests throw its punches."""

import numpy as np
import pytest

from app.choice import Choice
from games.table import GAMES
from input.pose import bearing, level_distance, sub


def follow_the_way(vr):
    yield from vr.in_game()
    rules, began = vr.screen.match.rules, vr.avatar.distance
    yield from vr.wait(0.6)
    first = vr.headset.eyes[0].picture.astype(int)
    vr.left.set(thumbstick=(0.0, 1.0))
    for _ in range(40):
        feet = vr.avatar.feet
        if goal := next((at for at in rules.route() if level_distance(at, feet) > 1), None):
            vr.stand(yaw=bearing(sub(goal, feet))[0] - vr.avatar.anchor.yaw)
        yield from vr.wait(0.1)
        if vr.avatar.distance - began > 4:
            break
    vr.left.set(thumbstick=(0.0, 0.0))
    yield from vr.wait(0.6)
    left, right = (eye.picture.astype(int) for eye in vr.headset.eyes)
    assert vr.avatar.distance - began > 4
    assert left.std() > 8
    assert np.abs(left - first).mean() > 2
    assert (left != right).any()


@pytest.mark.parametrize("game", [name for name in GAMES if Choice(name).travels])
def test_it_is_walked_through_and_drawn_for_both_eyes(headset, game):
    options = ("--input", "openxr", "--locomotion", "smooth", "--size", "160x90", "--seed", 1)
    headset(follow_the_way, "play", game, *options, rate=15.0)
