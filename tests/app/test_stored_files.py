"""Settings and scores. The files in `released/` must open whole in every later release."""

import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from app.scores import Score, Scores
from app.settings import Settings, SettingsFile

RELEASED = Path(__file__).with_name("released")
SCORE = Score("maze", "classic", 1, "normal", 900, 2, 61.5, "won", 7, "keyboard", "smooth")
TABLE = ("maze", "classic", 1, "normal")


@pytest.fixture
def notices():
    return []


def test_settings_of_version_1_open(notices):
    loaded = SettingsFile(RELEASED / "settings-1.toml", notices.append).settings
    assert (loaded.mouse_speed, loaded.invert_y, loaded.quality) == (1.5, True, "high")
    assert (loaded.field_of_view, loaded.volume, loaded.music_volume, loaded.full_screen) == (
        100,
        0.5,
        0.2,
        True,
    )
    assert (loaded.keys["forward"], loaded.inputs, notices) == (
        ["i", "arrow_up"],
        {"lever": {"port": "COM3"}},
        [],
    )


def test_saving_keeps_comments_and_unknown_keys(home, notices):
    path = home / "settings.toml"
    path.write_bytes(
        "# mine\r\nvolume = 0.3 # quiet\r\nfuture = 1\r\n[keys]\r\njump = 'J'\r\n".encode("utf-16")
    )
    file = SettingsFile(path, notices.append)
    file.settings.invert_y = True
    file.save()
    assert all(
        kept in path.read_text() for kept in ("# mine", "# quiet", "future = 1", "version = 1")
    )
    again = SettingsFile(path, notices.append).settings
    assert (again.volume, again.invert_y, again.keys["jump"], notices) == (0.3, True, ["j"], [])


@pytest.mark.parametrize(
    "damage",
    [b"volume = [", b"\0\1\2\3", b"volume = 7", b"version = 'x'", b"keys = {jump = 'escape'}"],
)
def test_damaged_settings_are_set_aside_and_never_overwritten(home, notices, damage):
    for _ in range(2):
        (home / "settings.toml").write_bytes(damage)
        file = SettingsFile(home / "settings.toml", notices.append)
        file.save()
    assert file.settings == Settings()
    assert [path.read_bytes() for path in home.glob("settings.toml.damaged-*")] == [damage] * 2
    assert "damaged-2" in notices[1]


def test_one_bad_value_costs_only_itself(home, notices):
    (home / "settings.toml").write_text("volume = 7\nmouse_speed = 2")
    for _ in range(2):
        assert SettingsFile(home / "settings.toml", notices.append).settings.mouse_speed == 2
    assert len(notices) == 1
    assert "volume" in notices[0]


def test_newer_settings_are_left_alone(home, notices):
    (home / "settings.toml").write_text(text := "version = 2\nvolume = 0.1\nquality = 'ultra'")
    file = SettingsFile(home / "settings.toml", notices.append)
    file.save()
    assert (file.settings.volume, (home / "settings.toml").read_text()) == (0.1, text)
    assert "newer" in notices[0]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.lists(
        st.sampled_from(
            [*Settings.model_fields, "version", "=", "\n", "[", "]", "1", "nan", '"', ".", "{}"]
        )
    )
)
def test_any_settings_text_gives_usable_settings(home, pieces):
    (home / "settings.toml").write_text("".join(pieces))
    file = SettingsFile(home / "settings.toml", lambda _: None)
    file.save()
    assert (
        SettingsFile(home / "settings.toml", pytest.fail).settings == file.settings
        or "version" in pieces
    )


def test_taking_a_controls_only_key_swaps_the_two():
    chosen = Settings()
    chosen.bind("forward", "a")
    assert (chosen.keys["forward"], chosen.keys["step_left"]) == (["a", "arrow_up"], ["w"])


def test_scores_of_version_1_open(home, notices):
    with closing(
        Scores(Path(shutil.copy(RELEASED / "scores-1.sqlite", home)), notices.append)
    ) as scores:
        assert (scores.best(*TABLE, 5), notices) == ([SCORE], [])


def test_best_scores_come_first_and_text_stays_text(home, notices):
    odd = replace(SCORE, score=950, input="'); DROP TABLE scores; --")
    with closing(Scores(home / "scores.sqlite", notices.append)) as scores:
        for score in (SCORE, odd, replace(SCORE, score=10), replace(SCORE, level=2, score=5000)):
            scores.add(score)
    with closing(Scores(home / "scores.sqlite", notices.append)) as scores:
        assert (scores.best(*TABLE, 2), notices) == ([odd, SCORE], [])


@pytest.mark.parametrize(
    "damage",
    [lambda b: b"junk" * 99, lambda b: b[:5000], lambda b: b[:4096] + b"\xff" * (len(b) - 4096)],
)
def test_damaged_scores_are_set_aside(home, notices, damage):
    (home / "scores.sqlite").write_bytes(
        damaged := damage((RELEASED / "scores-1.sqlite").read_bytes())
    )
    with closing(Scores(home / "scores.sqlite", notices.append)) as scores:
        scores.add(SCORE)
        assert scores.best(*TABLE, 5) == [SCORE]
    assert (home / "scores.sqlite.damaged-1").read_bytes() == damaged
    assert "damaged-1" in notices[0]


def test_newer_scores_are_left_alone(home, notices):
    with closing(sqlite3.connect(home / "scores.sqlite")) as database:
        database.execute("PRAGMA user_version = 2")
    before = (home / "scores.sqlite").read_bytes()
    with closing(Scores(home / "scores.sqlite", notices.append)) as scores:
        scores.add(SCORE)
    assert (home / "scores.sqlite").read_bytes() == before
    assert "newer" in notices[0]


def test_a_home_that_cannot_be_written_does_not_stop_play(gambol, tmp_path):
    (tmp_path / "file").write_text("")
    result = gambol(
        "--display",
        "none",
        "--keys",
        gambol.keys((0, "f11")),
        env={"GAMBOL_HOME": str(tmp_path / "file" / "home")},
    )
    assert "not saved" in result.stderr
