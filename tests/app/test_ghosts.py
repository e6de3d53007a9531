import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from app import launch
from app.choice import Choice
from app.ghosts import Ghosts
from app.loop import FrameLoop
from app.shell import Run, Shell
from games.laps import Lap
from input.command import AvatarCommand

PATH = ((0.0, 0.0, 0.0, 1.0), (0.4, 0.0, 0.0, 1.0), (9.0, 0.0, 0.0, 1.0))


def lap(seconds):
    return Lap((1.0, 2.0, seconds), (1, 2, 3), PATH)


@pytest.fixture
def notes():
    return []


@pytest.fixture
def ghosts(tmp_path, notes):
    return Ghosts(tmp_path / "ghosts", notes.append)


def test_the_fastest_lap_of_each_course_is_kept(ghosts, notes):
    for seconds in (50.0, 40.0, 45.0):
        ghosts.offer("short", "a", lap(seconds))
    assert ghosts.best("short", "a") == lap(40.0)
    assert ghosts.best("lap", "a") is None and not notes


def test_a_changed_course_starts_afresh(ghosts):
    ghosts.offer("short", "a", lap(40.0))
    assert ghosts.best("short", "b") is None
    ghosts.offer("short", "b", lap(90.0))
    assert ghosts.best("short", "b") == lap(90.0)


def test_a_ghost_glides_between_places_but_not_through_a_teleport():
    assert lap(3).place(0.05)[0] == pytest.approx(0.2)
    assert [lap(3).place(t)[0] for t in (-1, 0.15, 99)] == [0.0, 0.4, 9.0]


@pytest.mark.parametrize(
    "damage",
    [
        lambda text: text[:-9],
        lambda text: b"\xff\xfe" + text,
        lambda text: b"",
        lambda text: b"[" * 100_000,
        lambda text: text.replace(b"9.0", b"NaN"),
        lambda text: text.replace(b"9.0,0.0,0.0,1.0", b"9.0,0.0,0.0,0.0"),
        lambda text: json.dumps(json.loads(text) | {"path": []}).encode(),
    ],
)
def test_a_damaged_file_is_set_aside(ghosts, notes, tmp_path, damage):
    ghosts.offer("short", "a", lap(40.0))
    file = tmp_path / "ghosts" / "short.json"
    file.write_bytes(damaged := damage(file.read_bytes()))
    assert ghosts.best("short", "a") is None and "damaged" in notes[0]
    assert file.with_name("short.json.damaged-1").read_bytes() == damaged
    ghosts.offer("short", "a", lap(60.0))
    assert ghosts.best("short", "a") == lap(60.0)


def test_a_newer_format_is_left_alone(ghosts, notes, tmp_path):
    (tmp_path / "ghosts").mkdir()
    file = tmp_path / "ghosts" / "short.json"
    file.write_text('{"version": 2}')
    ghosts.offer("short", "a", lap(40.0))
    assert ghosts.best("short", "a") is None and file.read_text() == '{"version": 2}'
    assert len(notes) == 1 and "newer" in notes[0]


def test_a_folder_that_cannot_be_used_is_reported(ghosts, notes, tmp_path):
    (tmp_path / "ghosts").write_text("a file")
    ghosts.offer("short", "a", lap(40.0))
    assert len(notes) == 1 and "Cannot" in notes[0]


def test_the_released_format_opens(ghosts, tmp_path):
    (tmp_path / "ghosts").mkdir()
    shutil.copy(Path(__file__).parent / "released" / "ghost-1.json", tmp_path / "ghosts" / "a.json")
    assert ghosts.best("a", "hash") == lap(40.0)


@pytest.mark.parametrize("autoplay", [False, True])
def test_a_players_lap_is_kept_and_the_bots_is_not(autoplay):
    with closing(Shell(Run("none"), Choice("parkour", autoplay=autoplay))) as shell:
        match, loop = launch.start(shell), FrameLoop(shell)
        rules = match.rules
        loop.frame()
        for number in rules.course.banners:
            rules.tick(AvatarCommand())
            rules.avatar.put(rules.course.blocks[number].at(0, 1, 0.01))
            loop.frame()
        kept = shell.ghosts.best(rules.course_name, rules.map_hash)
        loop.screen.close()
    assert rules.lap and (kept is None if autoplay else kept.splits == rules.lap.splits)
