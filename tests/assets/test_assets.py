import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from assets import cache, mesh, shapes
from assets.cache import Cache
from assets.files import replacing
from assets.mesh import NORMAL, Material, join
from assets.speaker import Speaker
from assets.sunlight import SHADOW_HEIGHTS, light_plan, sun_direction
from assets.wording import Messages
from games.table import GAMES

PLAIN = Material(0)
SOLIDS = {
    "ball": (shapes.ball(1, PLAIN, 30), 4 / 3 * math.pi),
    "slab": (shapes.slab((1, 2, 3), PLAIN, 0.01), 6),
    "prism": (shapes.prism([(0, 0), (1, 0), (1, 2), (0, 2)], 4, PLAIN), 8),
    "tube": (
        shapes.tube([(0, 0, 0), (0.001, 0, 0), (2, 0, 0), (2.001, 0, 0)], (0, 1, 1, 0), PLAIN, 40),
        2 * math.pi,
    ),
}


@given(st.sampled_from(sorted(SOLIDS)), st.floats(-4, 4), st.floats(-4, 4), st.floats(0.2, 3))
def test_solids_are_closed_and_face_outward_however_they_are_placed(name, yaw, pitch, scale):
    solid, volume = SOLIDS[name]
    placed = solid.tipped(pitch).moved((3, -2, 1), yaw, (scale, 1, 1))
    a, b, c = (placed.positions[placed.triangles[:, corner]] for corner in range(3))
    faces = np.cross(b - a, c - a)
    assert (a * faces).sum() / 6 == pytest.approx(volume * scale, rel=0.03)
    assert (faces * placed.vertices[placed.triangles, NORMAL].sum(axis=1)).sum(axis=1).min() > 0


def test_tiles_share_out_every_triangle_and_survive_packing():
    row = join(SOLIDS["ball"][0].moved((x, 1.5, 0)) for x in (-5, 2, 9))
    tiles = {str(at): tile for at, tile in row.tiled(4, overlap=False)}
    assert sum(len(tile.triangles) for tile in tiles.values()) == len(row.triangles)
    for name, tile in mesh.unpack(mesh.pack(tiles, "row"), "row").items():
        assert np.array_equal(
            tile.positions[tile.triangles], tiles[name].positions[tiles[name].triangles]
        )


@pytest.mark.parametrize("yaw", [0.3, 1.9, 3.5, 5.0])
def test_a_shadow_falls_away_from_the_sun_and_is_as_long_as_it_should_be(yaw):
    sun = sun_direction(yaw, math.atan(0.5))
    plan = light_plan(
        (-10, 10), sun, shapes.lathe([(1, 0), (1, 2), (0, 2)], 24, PLAIN), join(()), []
    )

    def shaded_up_to(metres):
        x, y = (10 - sun[:2] / np.hypot(*sun[:2]) * metres) * len(plan) / 20
        return np.interp(plan[int(y), int(x), 0], (0, 255), SHADOW_HEIGHTS)

    assert (shaded_up_to(3), shaded_up_to(5)) == pytest.approx((1, 0), abs=0.15)
    assert shaded_up_to(-2) < 0


def test_the_cache_bakes_once_mends_itself_and_keeps_to_its_size(tmp_path, monkeypatch):
    bakes = []

    def fetch(name):
        return Cache(tmp_path / "cache").fetch(
            name, lambda: bakes.append(name) or {"a": np.arange(1000)}
        )

    assert fetch("x")["a"][7] == fetch("x")["a"][7] == 7
    (entry,) = (tmp_path / "cache").iterdir()
    entry.write_bytes(entry.read_bytes()[:500])
    assert fetch("x")["a"][7] == 7
    assert bakes == ["x", "x"]
    monkeypatch.setattr(cache, "MAX_BYTES", 20_000)
    for name in "abcd":
        fetch(name)
    assert len(list((tmp_path / "cache").iterdir())) == 2


def test_a_failed_write_leaves_the_old_file(tmp_path):
    path = tmp_path / "folder" / "kept"
    path.parent.mkdir()
    path.write_text("old")
    with pytest.raises(ZeroDivisionError), replacing(path) as file:
        file.write(b"new")
        raise ZeroDivisionError
    assert [each.read_text() for each in path.parent.iterdir()] == ["old"]


def test_a_sound_s_takes_come_by_turns_with_no_device_too():
    sounds = Speaker(audible=False).load(dict.fromkeys(("wood0", "wood1", "wood2", "stone0")))
    assert [sounds.next_take("wood") for _ in range(4)] == ["wood1", "wood2", "wood0", "wood1"]
    assert sounds.next_take("stone") == "stone0"


@pytest.mark.parametrize("game", GAMES)
def test_each_game_has_its_words(game):
    say = Messages()
    assert all(say(f"{game}.{key}") for key in ("title", "tagline", "won", "lost"))
    assert all(say.get(f"{game}.hints.{device}", "") for device in ("keyboard", "gamepad"))
    assert all(say(f"{game}.options.{name}") for name in GAMES[game].switches)
    assert all(
        say(f"{game}.modes.{mode}") and say.under(f"{game}.how.{mode}")
        for mode in GAMES[game].modes
    )
