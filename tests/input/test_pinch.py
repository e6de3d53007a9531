"""Pinches and the bare hand's ray, on real Leap Motion recordings."""

import math
from dataclasses import replace

import pytest

from app.settings import Settings
from input.body import SELECT, TELEPORT, Part, Tracking
from input.body_table import BodyTable
from input.gestures import Gestures, Recogniser
from input.pose import add, scaled, sub, yaw_pitch
from input.source import Capability


def clip(data, name, change=lambda name, part: (name, part)):
    return [
        replace(body, parts=dict(change(*each) for each in body.parts.items()))
        for body in BodyTable(data / "hands" / f"{name}.csv")
    ]


def onsets(bodies):
    recogniser, before, found = Recogniser(), set(), []
    for body in bodies:
        now = recogniser.observe(body)
        found += [(body.t, name) for name in now - before]
        before = now
    return found


@pytest.mark.parametrize("every", [1, 4])
@pytest.mark.parametrize("scale", [0.8, 1.0, 1.2])
def test_one_pinch_and_none_in_fists_or_tapping(data, scale, every):
    def resized(name, part):
        return name, replace(part, position=scaled(part.position, scale))

    [(t, name)] = onsets(clip(data, "pinch", resized)[::every])
    assert name == "pinch_right_index" and 1.0 < t < 1.3
    assert not onsets(clip(data, "grab", resized)[::every])
    assert not onsets(clip(data, "finger-tapping", resized)[::every])


def test_the_left_hand_and_the_middle_finger_pinch_too(data):
    def swapped(name, part):
        name = name.replace("index", "*").replace("middle", "index").replace("*", "middle")
        x, y, z = part.position
        return name.replace("right", "left"), replace(part, position=(-x, y, z))

    assert [name for _, name in onsets(clip(data, "pinch", swapped))] == ["pinch_left_middle"]


def test_a_pinch_counts_with_the_other_fingers_curled_away(data):
    fist = next(body for body in clip(data, "grab") if body.t > 0.9).parts
    bodies = []
    for body in clip(data, "pinch"):
        shift = sub(body.parts["right_palm"].position, fist["right_palm"].position)
        curled = {
            name: replace(part, position=add(part.position, shift))
            for name, part in fist.items()
            if name.split("_")[1] in ("middle", "ring", "little")
        }
        bodies.append(replace(body, parts=body.parts | curled))
    assert [name for _, name in onsets(bodies)] == ["pinch_right_index"]


def test_jitter_at_the_threshold_gives_one_pinch(data):
    def shaken(name, part):
        shake = 0.003 * math.sin(part.t * 90) * (name == "right_thumb_tip")
        return name, replace(part, position=add(part.position, (shake,) * 3))

    assert len(onsets(clip(data, "pinch", shaken))) == 1


@pytest.mark.parametrize(("lost", "count"), [((1.4, 1.5), 1), ((1.3, 1.7), 1), ((0.5, 1.5), 0)])
def test_a_hand_that_comes_back_closed_has_not_pinched(data, lost, count):
    def hidden(name, part):
        return name, replace(part, state=Tracking.LOST) if lost[0] < part.t < lost[1] else part

    assert len(onsets(clip(data, "pinch", hidden))) == count


@pytest.mark.parametrize(("left_handed", "meaning"), [(False, {TELEPORT}), (True, {"use", "fire"})])
def test_a_pinch_is_a_button_and_barely_moves_the_ray(data, left_handed, meaning):
    provided = frozenset({Capability.FINGERS, Capability.HEAD})
    gestures, bodies = Gestures(provided, Settings(left_handed=left_handed)), clip(data, "pinch")
    head = add(bodies[0].parts["right_palm"].position, (-0.15, -0.4, 0.25))
    read = [gestures(replace(b, parts=b.parts | {"head": Part(b.t, head)})) for b in bodies]
    pinching = [body for body in read if body.buttons]
    assert {body.buttons for body in pinching} == {
        frozenset({"pinch_right_index", SELECT["right"], *meaning})
    }
    before = next(body for body in read if body.t > pinching[0].t - 0.2)
    aims = [yaw_pitch(body.parts["aim_right"].orientation) for body in (before, pinching[0])]
    assert math.dist(*aims) < math.radians(2)


def test_track_gestures(gambol, data, tmp_path):
    for name, rows in (("pinch", 1), ("grab", 0)):
        gambol("track", "gestures", data / f"hands/{name}.csv", "--out", "o.csv", "--plot", "o.png")
        header, *found = (tmp_path / "o.csv").read_text().splitlines()
        assert header == "t,gesture"
        assert [row.split(",")[1] for row in found] == ["pinch_right_index"] * rows
