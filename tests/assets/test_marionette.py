import pytest
from panda3d.core import NodePath

from assets import nodes
from assets.marionette import Marionette


def live(puppet, seconds, hertz=90, **motion):
    thighs = []
    for _ in range(round(seconds * hertz)):
        puppet.update(1 / hertz, (0, 0, 0), 0.0, **motion)
        thighs.append((puppet.angles["thigh_left"], puppet.angles["thigh_right"]))
    return thighs


def test_it_stands_still_and_runs_with_its_legs_opposed():
    puppet = Marionette(NodePath("root"))
    assert live(puppet, 1)[-1] == pytest.approx((0, 0))
    gaps = [left - right for left, right in live(puppet, 2, speed=4.5)]
    assert min(gaps) < -1 and max(gaps) > 1


def test_named_limbs_are_shown_as_given_and_unknown_ones_ignored():
    puppet = Marionette(NodePath("root"))
    limbs = (("thigh_left", 0.7), ("tail", 1.0))
    assert {left for left, _ in live(puppet, 1, speed=3.0, limbs=limbs)} == {0.7}
    assert "tail" not in puppet.angles


def test_a_landing_squashes_it_for_a_moment():
    puppet = Marionette(NodePath("root"))
    live(puppet, 1, rise=-6.0, scale=2.0)
    live(puppet, 1 / 90, scale=2.0)
    assert puppet.node.get_sz() < 1.8 < 2.05 < puppet.node.get_sx()
    live(puppet, 2, scale=2.0)
    assert puppet.node.get_sz() == pytest.approx(2.0)


def test_it_hides_from_the_eyes_alone():
    puppet = Marionette(NodePath("root"))
    puppet.hide_from_eyes(True)
    assert puppet.node.is_hidden(nodes.EYES) and not puppet.node.is_hidden(nodes.ONLOOKERS)
    puppet.hide_from_eyes(False)
    assert not puppet.node.is_hidden(nodes.EYES)
