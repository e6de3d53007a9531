import pytest
from hypothesis import given
from hypothesis import strategies as st
from panda3d.core import LVector3f

from assets.figure import Stance, middle_joint
from assets.outfit import ANKLE

vectors = st.builds(LVector3f, *[st.floats(-1, 1)] * 3)
shares = st.floats(0, 1)


@given(vectors, vectors, vectors)
def test_a_limb_keeps_its_lengths_and_reaches_what_it_can(root, target, bend):
    middle, end = middle_joint(root, target, 0.42, 0.3, bend)
    assert ((middle - root).length(), (end - middle).length()) == pytest.approx(
        (0.42, 0.3), abs=2e-3
    )
    if 0.13 < (target - root).length() < 0.71:
        assert (end - target).length() < 1e-4


@given(st.builds(Stance, st.floats(-9, 9), shares, shares, st.floats(-1, 1), shares, shares))
def test_one_foot_is_always_on_the_floor(stance):
    assert min(z for _, _, z in stance.posture().ankles) == pytest.approx(ANKLE)
