"""The exhibitor's file: written, read back, and wrong in the ways that people make it wrong."""

import re
import tomllib
from datetime import datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.kiosk.config import Config
from app.kiosk.config_file import read_config, usual_path, write_new
from app.kiosk.hours import DAYS, hours_from, next_opening
from input.errors import BadInputError
from tests.app.kiosk.stall import stall
from tests.conftest import ROOT

MONDAY = datetime(2026, 6, 1)


def read(tmp_path, text):
    path = tmp_path / "kiosk.toml"
    path.write_text(text, encoding="utf-8")
    return read_config(path)


def test_init_writes_every_key_with_its_help_and_never_overwrites(gambol):
    assert str(usual_path()) in gambol("kiosk", "--init").stdout
    text = usual_path().read_text(encoding="utf-8")
    assert tomllib.loads(text).keys() == {"version", *Config.model_fields}
    assert len(re.findall(r"^\w+ = ", text, re.M)) == 1 + text.count("# Allowed: ")
    assert read_config(None) == Config() and Config().gentle
    usual_path().write_text("title = 'Ours'")
    with pytest.raises(BadInputError, match="already there"):
        write_new(usual_path())
    assert read_config(None).title == "Ours"


def test_the_released_file_still_opens():
    config = read_config(ROOT / "tests/app/released/kiosk-1.toml")
    assert (config.language, config.visit_seconds, config.zone.width) == ("de", 240, 2.0)
    assert config.placing == ((1024, 768), (1920, 0))


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ('difficulty = "brutal"', ["difficulty", '"brutal"', "easy, normal, hard"]),
        ('games = ["maze", "chess"]', ["games", '"chess"', "boxing:training"]),
        ('games = ["maze:lap"]', ["games", '"maze:lap"']),
        ("games = []", ["games", "1 to 12"]),
        ("visit_seconds = 2", ["visit_seconds", "from 10 to 3600"]),
        ('visit_seconds = "5 min"', ["visit_seconds", '"5 min"', "no quotes"]),
        ("brightness = nan", ["brightness", "from 0.2 to 2"]),
        ("volume_cap = 60", ["volume_cap", "from 0 to 1"]),
        ('gentle = "no"', ["gentle", "true, false"]),
        ('language = "fr"', ["language", "en, de"]),
        ('input = "kinekt"', ["input", "sim-kinect"]),
        ('locomotion = "fly"', ["locomotion", "teleport"]),
        ('screen = "2"', ["screen", "1024x768+1920+0"]),
        ('opening_hours = ["9-5"]', ["opening_hours", '"9-5"', "09:00-17:00"]),
        ("opening_hours = [09:00:00]", ["opening_hours", "09:00-17:00"]),
        ('blocked_initials = ["ABCD"]', ["blocked_initials", '"ABCD"']),
        ("vist_seconds = 60", ["vist_seconds", "Is it visit_seconds?"]),
        ("[zone]\nwidth = 0", ["zone.width", "from 0.5 to 8"]),
        ("[zone]\ngentle = true", ["zone.gentle", "above the first"]),
        ("zone = 3", ["zone", "width, depth"]),
        ("version = 2", ["version", "reads version = 1"]),
        ('logo = "C:\\Users\\logo.png"', ["line 1", "single"]),
    ],
)
def test_a_mistake_is_named_with_its_key_and_what_is_allowed(tmp_path, line, words):
    with pytest.raises(BadInputError) as caught:
        read(tmp_path, line)
    assert [word for word in words if word not in str(caught.value)] == []
    assert len(str(caught.value).splitlines()) <= 2


def test_the_command_refuses_a_bad_file_before_it_opens_anything(gambol, tmp_path):
    (tmp_path / "k.toml").write_text('logo = "k.toml"')
    refused = gambol("kiosk", "--config", "k.toml", "--seconds", 1, status=2, env={"DISPLAY": ""})
    assert "logo cannot be" in refused.stderr and "PNG or JPEG" in refused.stderr


def test_case_and_a_single_entry_are_forgiven(tmp_path):
    config = read(
        tmp_path, '\ufefflanguage = "DE"\r\ngames = "Maze"\r\nblocked_initials = "ab"\r\n'
    )
    assert (config.language, config.games, config.blocked_initials) == ("de", ("maze",), ("AB",))


def test_games_modes_difficulty_gentle_and_locomotion_reach_the_game():
    games = ["haunted-house", "boxing:training", "mcquake:range"]
    with stall(games=games, difficulty="hard", locomotion="teleport") as at:
        offers = [(each.mode, each.locomotion) for each in at.kiosk.offers]
        assert offers == [("two-minute", "teleport"), ("training", "spar"), ("range", "teleport")]
        at.play()
        options = at.loop.screen.match.rules.options
        assert (options.difficulty, options.switches, options.seed) == ("hard", ("gentle",), 1)
        assert at.loop.screen.pilot.locomotion == "teleport"
    with stall(games=games, gentle=False) as at:
        assert at.kiosk.offers[0].switches == ()


def test_what_the_input_cannot_play_is_left_out_or_refused(capsys):
    with stall(games=["boxing", "maze"], input="sim-imu:feet") as at:
        assert [each.game for each in at.kiosk.offers] == ["maze"]
    assert "boxing:two-minute cannot be played" in capsys.readouterr().err
    with pytest.raises(BadInputError, match="Use --locomotion smooth"), stall(locomotion="puppet"):
        pass


@pytest.mark.parametrize(
    ("hours", "now", "opens"),
    [
        ([], (0, 3), None),
        (["09:00-17:00"], (0, 8.9), (0, 9)),
        (["09:00-17:00"], (0, 9), None),
        (["9.00 - 17.00"], (0, 17), (1, 9)),
        (["Tue-Fri 10:00-18:00", "sat-sun 11:00-20:00"], (4, 19), (5, 11)),
        (["sat-mon 10:00-18:00"], (0, 19), (5, 10)),
        (["sun 20:00-02:00"], (0, 1), None),
        (["mon 00:00-24:00"], (1, 0), (7, 0)),
    ],
)
def test_when_it_next_opens(hours, now, opens):
    def at(day, hour):
        return MONDAY + timedelta(days=day, hours=hour)

    assert next_opening([*map(hours_from, hours)], at(*now)) == (opens and at(*opens))


@given(st.sampled_from(DAYS), st.integers(0, 23), st.integers(1, 23), st.integers(0, 7 * 24 * 60))
def test_the_time_that_it_gives_is_the_first_at_which_it_is_open(day, hour, length, minute):
    hours = [hours_from(f"{day} {hour}:00-{(hour + length) % 24}:00")]
    if opens := next_opening(hours, MONDAY + timedelta(minutes=minute)):
        assert (DAYS[opens.weekday()], opens.hour) == (day, hour)
        assert next_opening(hours, opens) is None
        assert next_opening(hours, opens - timedelta(seconds=1)) == opens
