from input.body import Body, Part
from input.thinning import Thinning


def kept(head_every, pressed=()):
    """Of twelve samples of legs at 120 Hz, with a head that is new in every so many."""
    thinning, found = Thinning(), []
    for n in range(12):
        parts = {"ankle_left": Part(n / 120, (0, 0, 0))}
        if head_every:
            parts["head"] = Part(n // head_every * head_every / 120, (0, 0, 1.6))
        if thinning.keeps(Body(n / 120, parts, frozenset({"fire"} if n in pressed else ()))):
            found.append(n)
    return found


def test_only_samples_with_nothing_new_but_legs_are_skipped():
    assert kept(4) == [0, 4, 8]
    assert kept(4, pressed=[1]) == [0, 1, 2, 4, 8]
    assert kept(1) == kept(None) == [*range(12)]


def test_time_goes_on_though_the_skeleton_is_stuck():
    assert kept(100) == [0, 5, 10]
