"""The client's parts that need no server."""

import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hardware.remote import gambol_pb2 as pb
from hardware.remote import link, wire
from hardware.remote.address import parse_address
from hardware.remote.invitation import read_invitation
from hardware.remote.timeline import Arrival, ClockOffset, Timeline
from hardware.table import open_sources
from input.body import Body, Part
from input.errors import BadInputError


def arrival(sent, *buttons, offset=100.0, seen=None):
    head = Part(100 + (sent if seen is None else seen), (sent, 0.0, 0.0))
    return Arrival(Body(100 + sent, {"head": head}, frozenset(buttons)), 100 + sent, offset, "a")


@given(st.lists(st.tuples(st.floats(0, 0.2), st.floats(0, 0.2)), min_size=1, max_size=16))
def test_the_offset_is_wrong_by_at_most_half_of_the_quickest_trip(delays):
    offset = ClockOffset()
    for t, (out, back) in enumerate(delays):
        offset.hear(t, 1234.5 + t + out, t + out + back)
    assert abs(offset.seconds - 1234.5) <= min(map(sum, delays)) / 2 + 1e-9


def test_the_offset_follows_a_clock_that_drifts():
    offset = ClockOffset()
    for t in range(100):
        offset.hear(t, 1.001 * t, t + (0.002 if t else 0.0))
    assert offset.seconds == pytest.approx(0.09, abs=0.01)


def test_stale_samples_are_dropped_but_a_recent_tap_is_not():
    timeline = Timeline()
    (first,) = timeline.place([arrival(0.0)], 0.0)
    late = [arrival(1, "fire"), arrival(1.1), arrival(4.4, "jump"), arrival(4.5), arrival(4.6)]
    tap, release, fresh = timeline.place([*late, arrival(4.9)], 5.0)
    assert (tap.buttons, release.buttons) == ({"jump"}, set())
    assert tap.parts == release.parts == first.parts
    assert fresh.parts["head"].position[0] == 4.9 and fresh.t == pytest.approx(4.9)
    assert timeline.let_go(5.1) == [] and timeline.let_go(5.3) == [Body(5.3)]


def test_a_change_of_offset_neither_turns_time_back_nor_renews_a_part():
    arrivals = [arrival(1.0), arrival(1.01, offset=99.999, seen=1.0), arrival(1.02, offset=100.05)]
    one, two, three = Timeline().place(arrivals, 1.1)
    assert one.t <= two.t <= three.t
    assert one.parts["head"].t == two.parts["head"].t < three.parts["head"].t


@given(st.floats(), st.floats(), st.floats(), st.integers(0, 9))
def test_whatever_a_server_sends_a_body_makes_sense(t, x, w, state):
    part = pb.Part(t=t, position=pb.Vec3(x=x), orientation=pb.Quaternion(w=w), state=state)
    body = wire.read_body(pb.Body(parts={"head": part}, sticks={"move": pb.Vec2(x=x, y=w)}))
    assert all(abs(push) <= 1 for push in body.stick("move"))
    if head := body.parts.get("head"):
        assert math.isfinite(head.t) and abs(head.position[0]) <= 1000
        assert math.hypot(*head.orientation) == pytest.approx(1)


@pytest.mark.parametrize(
    ("text", "meant"),
    [("LocalHost:9", "127.0.0.1:9"), ("[::1]:9", "[::1]:9"), ("den.local", "den.local:50151")],
)
def test_addresses(text, meant):
    assert str(parse_address(text)) == meant


@pytest.mark.parametrize("text", ["", "50151", ":1", "a:0", "a:70000", "::1:5", "1.2.3:4", "a/b:1"])
def test_bad_addresses(text):
    with pytest.raises(BadInputError, match="remote:"):
        parse_address(text)


def test_another_machine_is_never_called_without_an_invitation(context, monkeypatch):
    monkeypatch.setattr(link, "Connection", None)
    with pytest.raises(BadInputError, match="--set-up"):
        open_sources("remote:den.invalid:50151", context)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"version": 1, "tok', "not a whole"),
        (f'{{"version": 1, "token": "{"x" * 43}", "certificate": "none"}}', "not a whole"),
        ('{"version": 2}', "newer"),
    ],
)
def test_bad_invitations(tmp_path, text, cause):
    (tmp_path / "invitation.json").write_text(text)
    with pytest.raises(BadInputError, match=cause):
        read_invitation(tmp_path / "invitation.json")
