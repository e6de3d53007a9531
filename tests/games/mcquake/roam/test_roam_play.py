from contextlib import closing

import numpy as np
import pytest
from PIL import Image

from app import launch
from app.choice import Choice
from app.loop import FrameLoop
from app.shell import Run, Shell
from assets import nodes
from assets.bsp.archive import Library, map_names
from assets.bsp.drawing import bake_map
from benchmarks.maps import PACKAGE, breaches, find_archive, roam
from games.game import Options
from games.mcquake.gait import UNIT, gait_for
from games.mcquake.roam import sounds
from games.mcquake.roam.level import Level
from tests.assets.bsp.mapmaker import STONE, MapMaker, everything, hump, pack, picture, yard

GAIT = gait_for(Options(1, 1, "roam", "normal", 4.5))


@pytest.fixture(scope="session")
def openarena():
    if not (archive := find_archive()):
        pytest.skip(f"The maps are missing. On Debian: sudo apt install {PACKAGE}")
    return archive


def test_the_bot_gathers_gems_and_takes_rides_without_harm(tmp_path):
    rules, path = roam(str(everything().save(tmp_path)), 40)
    assert (rules.gems, rules.avatar.falls, breaches(rules.level, path)) == ({}, 0, 0)
    assert path[:, 2].max() > 4, "it never took the jump pad"


@pytest.mark.parametrize("seed", [1, 2])
def test_the_bot_keeps_away_from_the_void(tmp_path, seed):
    maker = MapMaker().box((-320, -160, -16), (0, 160, 0)).box((0, -64, -16), (320, 64, 0))
    maker.box((320, -160, -16), (640, 160, 0)).entity("info_player_start", (-160, 0, 24))
    rules, path = roam(str(maker.save(tmp_path)), 20, seed)
    assert rules.avatar.falls == 0 and path[:, 0].max() > 320 * UNIT


@pytest.mark.parametrize(
    ("start", "end", "count"),
    [
        ((-300, 0, 0.1), (-200, 0, 0.1), 0),
        ((400, 0, 0.1), (600, 0, 0.1), 1),
        ((300, 0, 40), (300, 0, -90), 1),
        ((0, 0, 60), (0, 0, 0.1), 1),
    ],
    ids=["clear", "wall", "floor", "curve"],
)
def test_the_independent_check_notices_a_breach(tmp_path, start, end, count):
    level = Level(str(yard().patch(hump(-160, 160, 48)).save(tmp_path)), GAIT)
    assert breaches(level, np.array([start, end]) * UNIT) == count


def test_the_command_line_refuses_a_truncated_map(gambol, tmp_path):
    (tmp_path / "cut.bsp").write_bytes(yard().data()[:999])
    result = gambol("play", "mcquake", "--map", "cut.bsp", "--display", "none", status=2)
    assert "truncated" in result.stderr


@pytest.mark.parametrize("quality", ["low", "high"])
def test_a_map_is_drawn_with_its_textures_and_by_cluster(opengl, tmp_path, quality):
    maker = everything()
    maker.sight = (0b01, 0b11)
    pack(tmp_path / "art.pk3", {f"{STONE}.tga": picture((0, 160, 0))})
    choice = Choice("mcquake", seed=1, map_file=str(maker.save(tmp_path)))
    with closing(Shell(Run("offscreen", (320, 180), quality), choice)) as shell:
        match, loop = launch.start(shell), FrameLoop(shell)
        while match.rules.ticks < 2:
            loop.frame()
        shell.display.screenshot(tmp_path / "shot.png")
        drawn = {
            node.is_hidden(nodes.EYES): node.node().get_geom(0).get_primitive(0).get_num_faces()
            for node in shell.display.world.find_all_matches("**/map/mapped/+GeomNode")
        }
        loop.screen.close()
    with Image.open(tmp_path / "shot.png") as shot:
        floor, sky = shot.getpixel((30, 150)), shot.getpixel((250, 4))
    assert floor[0] < 10 and 130 < floor[1] < 200 and sky[2] > 150
    assert 0 < drawn[False] < drawn[True]


def test_the_sounds_are_audible_and_do_not_clip():
    bank = sounds.compose()
    assert "teleport" in bank
    for name, samples in bank.items():
        level = samples / 32768
        assert np.sqrt(np.mean(level**2)) > 0.01 and np.abs(level).max() < 0.6, name


def test_every_openarena_map_loads(openarena):
    names = map_names(openarena)
    assert len(names) == 50
    for name in names:
        level = Level(f"{openarena}:{name}", GAIT)
        assert level.gems and all(level.floor_under(feet) for feet, _ in level.spawns), name


@pytest.mark.parametrize("name", ["oa_rpg3dm2", "wrackdm17"])
def test_the_bot_roams_an_openarena_map(openarena, name):
    rules, path = roam(f"{openarena}:{name}", 15)
    assert (rules.avatar.falls, breaches(rules.level, path)) == (0, 0)
    assert rules.avatar.distance > 30


def test_an_openarena_map_is_drawable_with_none_of_its_textures(openarena, tmp_path):
    level = Level(f"{openarena}:q3dm6ish", GAIT)
    with Library(tmp_path / "alone.bsp") as library:
        art = bake_map(level.bsp, level.parts, library, UNIT)
    assert len(art["mapped"]) > 2000 and len(art["sky"]) and art["missing"] > 5
