import math
import struct
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assets.bsp.archive import Library
from assets.bsp.drawing import bake_map
from assets.bsp.visibility import Visibility
from assets.errors import BadMapError
from games.events import Outcome
from games.game import Options
from games.mcquake.gait import UNIT
from games.mcquake.roam.rules import TIME_LIMIT, RoamRules
from input.command import JUMP, TICK_RATE, USE, AvatarCommand
from input.pose import yaw_pitch
from tests.assets.bsp import mapmaker
from tests.assets.bsp.mapmaker import MapMaker, everything, hump, yard

STILL, FORWARD = AvatarCommand(), AvatarCommand(wish=(0.0, 4.5, 0.0))


def rules_on(path, switches=()):
    return RoamRules(Options(1, 1, "roam", "normal", 4.5, str(path), switches))


@pytest.fixture
def load(tmp_path):
    return lambda maker, *switches: rules_on(maker.save(tmp_path), switches)


def play(rules, command, seconds, until=None):
    """The kinds of the events, and the feet after each tick in map units."""
    kinds, path = [], []
    while len(path) < seconds * TICK_RATE and until not in kinds:
        kinds += [event.kind for event in rules.tick(command)]
        path.append(rules.avatar.feet)
    return kinds, np.array(path) / UNIT


def test_the_player_starts_on_the_floor_facing_the_spawn_points_way(load):
    _, path = play(load(yard()), FORWARD, 8)
    assert path[0] == pytest.approx((-256, 0, 0), abs=0.3)
    assert path[-1] == pytest.approx((500, 0, 0), abs=0.3)


def test_a_spawn_point_sunk_in_the_floor_is_lifted_and_one_over_the_void_is_dropped(load):
    maker = yard(walls=False).entity("info_player_deathmatch", (900, 0, 24))
    level = load(maker.entity("info_player_deathmatch", (64, 0, 16))).level
    assert [round(place.feet[0] / UNIT) for place in level.spawns] == [-256, 64]
    assert all(0 < place.feet[2] < 0.01 for place in level.spawns)


def test_a_map_with_nowhere_to_stand_is_refused(load):
    with pytest.raises(BadMapError, match="no spawn point"):
        load(MapMaker().box((0, 0, 0), (64, 64, 8)))


@pytest.mark.parametrize(("contents", "end"), [(mapmaker.PLAYER_CLIP, -12), (0x20000, 500)])
def test_player_clip_stops_the_player_and_monster_clip_does_not(load, contents, end):
    rules = load(yard().box((0, -512, 0), (8, 512, 256), "clip", contents, drawn=False))
    assert play(rules, FORWARD, 8)[1][-1, 0] == pytest.approx(end, abs=0.3)


def test_a_curved_floor_is_walked_over_at_its_own_height(load):
    path = play(load(yard().patch(hump(-160, 160, 48))), FORWARD, 5)[1]
    on = path[np.abs(path[:, 0]) < 150]
    nearest_top = np.maximum(np.abs(on[:, 0]) - 12, 0)  # The box rests on its uphill edge.
    assert on[:, 2] == pytest.approx(48 * (1 - (nearest_top / 160) ** 2), abs=2.1)
    assert path[-1, 0] > 200


@pytest.mark.parametrize(("flags", "passed"), [(0, False), (mapmaker.NOT_SOLID, True)])
def test_a_curved_wall_is_solid_unless_marked(load, flags, passed):
    wall = [[(x, y, z) for x, y in ((-64, -512), (64, 0), (-64, 512))] for z in (0, 128, 256)]
    rules = load(yard().patch(wall, flags=flags), "classic-speed")
    assert (play(rules, FORWARD, 3)[1][-1, 0] > 0) == passed


@given(st.floats(-150, 150), st.floats(-400, 400), st.floats(0, 50))
@settings(max_examples=15)
def test_no_fall_passes_through_a_patch(tmp_path_factory, x, y, speed):
    rules = rules_on(yard().patch(hump(-160, 160, 48)).save(tmp_path_factory.getbasetemp()))
    rules.avatar.put((x * UNIT, y * UNIT, 3.0))
    rules.avatar.launch((0.0, 0.0, -speed))
    assert play(rules, STILL, 0.6)[1][-1, 2] > 48 * (1 - (x / 160) ** 2) - 2.1


@pytest.mark.parametrize("gravity", [800, 300])
def test_a_jump_pad_throws_the_player_through_its_target(load, gravity):
    maker = yard(gravity=gravity).entity("target_position", (0, 0, 200), targetname="apex")
    rules = load(maker.model("trigger_push", (-180, -32, 0), (-156, 32, 16), target="apex"))
    assert "pad" in play(rules, FORWARD, 2, until="pad")[0]
    path = play(rules, STILL, 3)[1]
    top = path[path[:, 2].argmax()]
    assert top[0] == pytest.approx(0, abs=30) and 192 <= top[2] <= 212


@pytest.mark.parametrize("relayed", [False, True])
def test_a_teleporter_moves_and_turns_the_player(load, relayed):
    maker = yard().entity("misc_teleporter_dest", (300, 200, 25), targetname="exit", angle=180)
    maker.entity("target_teleporter", targetname="relay", target="exit")
    kind, target = ("trigger_multiple", "relay") if relayed else ("trigger_teleport", "exit")
    rules = load(maker.model(kind, (-128, -64, 0), (-120, 64, 96), target=target))
    path = play(rules, FORWARD, 2, until="teleporter")[1]
    assert path[-1] == pytest.approx((300, 200, 2), abs=0.1)
    assert yaw_pitch(rules.avatar.eye.orientation)[0] == pytest.approx(math.pi / 2)
    assert rules.avatar.checkpoint == rules.level.spawns[0]


@pytest.mark.parametrize(
    "maker",
    [
        yard().model("trigger_hurt", (0, -512, 0), (64, 512, 8)),
        yard().box((0, -512, 0), (64, 512, 8), "lava", mapmaker.LAVA),
        yard(walls=False),
    ],
    ids=["hurt", "lava", "void"],
)
def test_harm_sends_the_player_back(load, maker):
    rules = load(maker)
    assert play(rules, FORWARD, 9, until="fall")[1][-1, 0] == pytest.approx(-256)
    assert rules.avatar.falls == 1


def test_one_can_swim_up_from_the_bottom_of_a_pool(load):
    rules = load(yard().box((-512, -512, 0), (512, 512, 200), "water", mapmaker.WATER))
    assert play(rules, AvatarCommand(held=frozenset({JUMP})), 3)[1][:, 2].max() > 200
    sinking = np.diff(play(rules, STILL, 2)[1][-45:, 2]) * UNIT * TICK_RATE
    assert (sinking > -3).all() and (sinking < 0).all()


def test_doors_are_open_and_other_movers_stand_still(load):
    maker = yard().model("func_door", (0, -512, 0), (8, 512, 256))
    rules = load(maker.model("func_bobbing", (0, -512, 0), (8, 512, 256), origin=(200, 0, 0)))
    assert play(rules, FORWARD, 5)[1][-1, 0] == pytest.approx(188, abs=0.3)


def test_a_lift_throws_the_player_to_its_top(load):
    rules = load(yard().model("func_plat", (-128, -48, 0), (-32, 48, 128)))
    assert 128 < play(rules, FORWARD, 3)[1][:, 2].max() < 170


def test_use_goes_round_the_spawn_points(load):
    rules = load(yard().entity("info_player_deathmatch", (256, 0, 24)))
    places = [play(rules, AvatarCommand(pressed=(USE,)), 0.01)[1][0, 0] for _ in range(2)]
    assert sorted(places) == pytest.approx([-256, 256])


def test_gems_lie_at_items_and_score(load):
    maker = yard().entity("ammo_cells", (-128, 0, 99)).entity("item_health", (-128, 32, 16))
    rules = load(maker.entity("item_quad", (0, 300, 16)))
    assert play(rules, FORWARD, 3)[0].count("gem") == 1
    assert (rules.score, rules.summary().facts["mcquake.roam.gems"]) == (100, "1 / 2")


def test_free_roam_ends_after_its_time(load):
    rules = load(yard())
    rules.ticks = TIME_LIMIT * TICK_RATE - 2
    assert [(rules.tick(STILL), rules.outcome)[1] for _ in range(2)] == [None, Outcome.TIMEOUT]


def test_the_hash_is_of_the_maps_bytes_alone(load, tmp_path):
    archive = mapmaker.pack(tmp_path / "a.pk3", {"maps/other.bsp": yard().data()})
    assert rules_on(archive).map_hash == load(yard()).map_hash != load(everything()).map_hash


WHOLE = everything().data()
ODD_WORDS = st.sampled_from([-1, 0, 1, 2, 3, 5, 40, 2**31 - 1, -(2**31), 0x7FC00000, 0x47FF0000])


@given(st.sampled_from(range(-1, 17)), st.integers(0, 10**6), ODD_WORDS)
@settings(max_examples=60)
def test_a_map_with_any_word_changed_is_refused_or_plays(tmp_path_factory, lump, place, word):
    start, size = (8, 136) if lump < 0 else struct.unpack_from("<2i", WHOLE, 8 + 8 * lump)
    data, path = bytearray(WHOLE), tmp_path_factory.mktemp("map") / "changed.bsp"
    struct.pack_into("<i", data, start + 4 * (place % max(1, size // 4)), word)
    path.write_bytes(data)
    try:
        rules = rules_on(path)
    except BadMapError:
        return
    assert np.isfinite(play(rules, FORWARD, 0.1)[1]).all()
    sight = Visibility(rules.level.bsp)
    seen = sight.faces([sight.cluster((-256, 0, 50))])
    small = patch("assets.bsp.drawing._SHARP", 32), patch("assets.bsp.surfaces.SKY_SIZE", 32)
    with Library(path) as library, small[0], small[1]:  # Painting is most of a bake's time.
        art = bake_map(rules.level.bsp, rules.level.parts, library, UNIT)
    assert np.isfinite(art["vertices"]).all() and (art["mapped.faces"] < len(seen)).all()
