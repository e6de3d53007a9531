"""From a headset's reading to a Body, and from a runtime's axes to the room's."""

import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.settings import Settings
from hardware.openxr.bindings import PROFILES
from hardware.openxr.reading import MEANINGS, Decoder, HandReading, Located, Reading
from hardware.openxr.registry import active_manifest
from hardware.openxr.room import Room
from hardware.table import open_sources
from input.body import LOOK_STICK, MOVE_STICK, SELECT, SPRINT, TELEPORT, Tracking
from input.command import ACTIONS, FIRE, JUMP, USE
from input.errors import BadInputError
from input.pose import FORWARD, IDENTITY, Pose, facing, rotated, yaw_pitch
from input.source import Health

HERE = Located((0.2, 0.3, 1.2), IDENTITY)
FAR = Located((0.8, 0.3, 0.8), IDENTITY)
JOINTS = [HERE] * 26
TRACKED, VALID = 15, 3
metres = st.floats(-5, 5)
raw_poses = st.tuples(
    st.tuples(*[st.floats(-1, 1)] * 4)
    .filter(lambda q: math.hypot(*q) > 0.1)
    .map(lambda q: tuple(each / math.hypot(*q) for each in q)),
    st.tuples(metres, metres, metres),
).map(lambda pair: pair[0] + pair[1])


def decoded(settings=None, **hands):
    return Decoder(settings or Settings()).body(Reading(1.0, HERE, hands))


@pytest.mark.parametrize(("main", "other"), [("right", "left"), ("left", "right")])
def test_the_main_hand_turns_and_fires_and_the_other_walks_and_uses(main, other):
    settings = Settings(left_handed=main == "left")
    pulled = HandReading(HERE, HERE, (1.0, 0.0), controls={"trigger": 1.0, "stick_click": 1.0})
    resting = HandReading(HERE, HERE, (0.1, 0.05))
    body = decoded(settings, **{main: pulled, other: resting})
    squeeze = {f"squeeze_{main}": (1.0, 0.0)}
    assert body.sticks == {LOOK_STICK: (1.0, 0.0), MOVE_STICK: (0.0, 0.0), **squeeze}
    assert body.buttons == {FIRE, SELECT[main]}
    assert decoded(settings, **{other: pulled}).buttons == {USE, SELECT[other], SPRINT}


def test_a_trigger_resting_at_its_threshold_does_not_chatter():
    decoder = Decoder(Settings())
    readings = [
        Reading(0.0, hands={"right": HandReading(controls={"trigger": pull})})
        for pull in (0.55, 0.65, 0.55, 0.45, 0.35, 0.55)
    ]
    assert [FIRE in decoder.body(each).buttons for each in readings] == [0, 1, 1, 1, 0, 0]


def test_a_trackpad_is_a_stick_while_pressed_and_a_button_at_its_centre():
    def pad(at, click):
        return decoded(right=HandReading(HERE, HERE, pad=at, controls={"pad_click": click}))

    assert pad((0.8, 0.0), 0.0).stick(LOOK_STICK) == (0.0, 0.0)
    assert pad((0.8, 0.0), 1.0).stick(LOOK_STICK) == pytest.approx((1.0, 0.0))
    assert not pad((0.8, 0.0), 1.0).buttons
    centre = pad((0.1, 0.1), 1.0)
    assert (centre.stick(LOOK_STICK), centre.buttons) == ((0.0, 0.0), {JUMP})


def test_the_simple_controller_has_no_sticks_and_teleports():
    hand = HandReading(HERE, HERE, controls={"select": 1.0})
    assert decoded(right=hand).buttons == {SELECT["right"], TELEPORT}
    assert decoded(left=hand).buttons == {SELECT["left"], USE, FIRE}
    assert not decoded(left=hand, right=hand).sticks


@pytest.mark.parametrize("profile", [name for name in PROFILES if "simple" not in name])
@pytest.mark.parametrize("main", [0, 1])
def test_every_full_controller_reaches_every_action(profile, main):
    reached = set()
    for side, bound in enumerate(PROFILES[profile]):
        controls = {*bound, *(("pad_centre", "pad_rim") if "pad" in bound else ())}
        reached.update(*(MEANINGS[name][side != main] for name in controls & MEANINGS.keys()))
    assert reached >= ACTIONS | {"pause", SPRINT}


@pytest.mark.parametrize(
    ("grip", "stick", "bare"),
    [
        (None, None, True),
        (HERE, None, True),  # a simple controller, made up from the hand
        (HERE, (0.0, 1.0), False),  # joints, made up from the controller
        (FAR, (0.0, 1.0), True),  # it lies on the desk
        (HERE._replace(state=Tracking.INFERRED), (0.0, 1.0), True),
    ],
)
def test_a_side_is_either_a_controller_or_a_hand(grip, stick, bare):
    body = decoded(left=HandReading(grip, grip, stick, controls={"menu": 1.0}, joints=JOINTS))
    if bare:
        assert len(body.parts) == 27
        assert {"left_palm", "left_little_tip"} <= body.parts.keys()
        assert not (body.buttons or body.sticks)
    else:
        assert body.parts.keys() == {"head", "wrist_left", "aim_left"}
        assert body.buttons == {"pause"}


def test_a_change_of_height_lifts_everything_and_is_not_a_step():
    settings = Settings()
    decoder, reading = (
        Decoder(settings),
        Reading(0.0, HERE, {"left": HandReading(joints=JOINTS)}, 2),
    )
    assert decoder.body(reading).recentred == 2
    settings.height_offset = 0.4
    for body in (decoder.body(reading), decoder.body(reading)):
        assert body.recentred == 3
        assert [part.position[2] for part in body.parts.values()] == pytest.approx([1.6] * 27)


def test_the_runtimes_axes_become_the_rooms():
    quarter_left = (0.0, math.sqrt(0.5), 0.0, math.sqrt(0.5))
    found = Room().locate(TRACKED, (*quarter_left, 1.0, 1.7, -2.0))
    assert found.position == pytest.approx((1.0, 2.0, 1.7))
    assert rotated(FORWARD, found.orientation) == pytest.approx((-1.0, 0.0, 0.0))


def test_only_what_is_flagged_valid_is_believed():
    room, raw = Room(), (0.0, 0.0, 0.0, 1.0, 1.0, 1.7, -2.0)
    assert room.locate(VALID, raw).state is Tracking.INFERRED
    assert room.locate(0, raw) is room.locate(2, raw) is room.locate(1, raw) is None
    assert room.locate(1, raw, held=(0, 0, 1)) == ((0, 0, 1), IDENTITY, Tracking.INFERRED)
    assert room.locate(TRACKED, (0.0,) * 7) is None
    assert room.locate(TRACKED, (*raw[:6], math.nan)) is None


@given(metres, metres, st.floats(-3, 3), raw_poses, raw_poses)
def test_recentring_moves_the_origin_and_nothing_real(x, y, yaw, earlier, raw):
    head = Room().raw(Pose((x, y, 1.7), facing(yaw, 0.3)))
    room = Room()
    room.bound((3.0, 2.0))
    room.recentre(room.locate(TRACKED, earlier))
    room.recentre(room.locate(TRACKED, head))
    centred = room.locate(TRACKED, head)
    assert centred.position == pytest.approx((0.0, 0.0, 1.7), abs=1e-9)
    assert yaw_pitch(centred.orientation) == pytest.approx((0.0, 0.3), abs=1e-9)
    assert room.raw(Pose(*room.locate(TRACKED, raw)[:2])) == pytest.approx(raw, abs=1e-9)
    corner = room.locate(TRACKED, (0.0, 0.0, 0.0, 1.0, 1.5, 0.0, -1.0)).position
    assert room.outline[2] == pytest.approx(corner[:2], abs=1e-9)
    assert room.recentred == 2


@pytest.mark.parametrize("size", [None, (0.0, 0.0), (math.nan, 2.0), (math.inf, 2.0)])
def test_bounds_that_mean_nothing_give_no_outline(size):
    room = Room()
    room.bound(size)
    assert room.outline == ()


def test_the_active_runtime_is_found_where_the_loader_looks(tmp_path, monkeypatch):
    manifest = tmp_path / "openxr" / "1" / "active_runtime.json"
    manifest.parent.mkdir(parents=True)
    manifest.touch()
    monkeypatch.delenv("XR_RUNTIME_JSON", raising=False)
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    monkeypatch.setattr("sys.platform", "linux")
    assert active_manifest() == manifest.resolve()
    monkeypatch.setenv("XR_RUNTIME_JSON", "chosen.json")
    assert str(active_manifest()) == "chosen.json"


def test_with_no_runtime_the_source_fails_and_says_what_to_do(context, monkeypatch):
    monkeypatch.setattr("hardware.openxr.finder.active_manifest", lambda: None)
    source = open_sources("openxr", context)
    source.start()
    assert source.status().health is Health.FAILED
    assert "--display window" in source.status().message
    assert source.poll() == []
    with pytest.raises(BadInputError, match="no argument"):
        open_sources("openxr:left", context)
