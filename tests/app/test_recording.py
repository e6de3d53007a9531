import json
import subprocess
import time
from collections import Counter
from contextlib import closing, suppress
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from mcap.reader import make_reader

from app import launch
from app.recording import Checkpoint, Recorder, Recording
from app.shell import Run
from games.events import Outcome
from input.command import AvatarCommand
from input.errors import BadInputError
from input.pose import Pose

RELEASED = Path(__file__).with_name("released") / "maze-1.mcap"  # four seconds of the bot
SAME = ("outcome", "score", "seconds", "distance_m", "state_hash")
reusing_the_file = settings(
    suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=40
)


def replay(path):
    return launch.replay(Run("none", one_game=True), path)


def rewritten(path, commands=(), **changes):
    with closing(Recording(RELEASED)) as recording:
        recorder = Recorder(path, recording.header.model_copy(update=changes))
    for tick, command in enumerate(commands):
        recorder.command(tick, command)
    recorder.checkpoint(Checkpoint(ticks=len(commands), state_hash="", outcome=Outcome.WON))
    recorder.close()
    return path


@pytest.mark.parametrize(
    "how", [("--autoplay",), ("--input", f"file:{Path(__file__).parents[2]}/examples/reach.csv")]
)
def test_a_replay_is_the_same_game(gambol, how):
    played = gambol.json("play", "maze", *how, "--display", "none", "--record", "game.mcap")
    result = gambol(
        "replay", "game.mcap", "--display", "none", "--json", env={"PYTHONHASHSEED": "7"}
    )
    assert [json.loads(result.stdout)[key] for key in SAME] == [played[key] for key in SAME]
    assert played["distance_m"] > 3
    assert result.stderr == ""


def test_a_recording_of_version_1_replays_and_is_plain_mcap(capsys):
    match = replay(RELEASED)
    assert (match.outcome, match.seconds) == (Outcome.TIMEOUT, 4)
    assert match.rules.avatar.distance > 10
    with RELEASED.open("rb") as file:
        topics = Counter(channel.topic for _, channel, _ in make_reader(file).iter_messages())
    assert topics["/command"] == 360


def test_a_killed_game_replays_to_its_last_whole_second(gambol, tmp_path):
    arguments = ("play", "maze", "--autoplay", "--seed", "3", "--level", "6", "--display", "none")
    path = tmp_path / "cut.mcap"
    with subprocess.Popen([*gambol.command, *arguments, "--record", path]) as game:
        while game.poll() is None and not (path.exists() and path.stat().st_size > 40_000):
            time.sleep(0.005)
        game.kill()
    result = gambol("replay", path, "--display", "none", "--json")
    report = json.loads(result.stdout)
    assert report["seconds"] == int(report["seconds"]) > 1
    assert "cut short" in result.stderr
    assert (
        gambol.json(*arguments, "--seconds", report["seconds"])["state_hash"]
        == report["state_hash"]
    )


def test_every_field_of_a_command_survives(tmp_path):
    pose = Pose((0.1, 1 / 3, 1.7), (0.6, 0.0, 0.0, 0.8))
    command = AvatarCommand(
        *((1.0, 2.0, 0.0), (0.0, 0.1, 0.0), (3.0, 4.0, 0.0), 0.5, -0.25, 2.0, 0.1, pose, pose),
        *("left", pose),
        *[((1e9, pose),)] * 3,
        *(("fire", "fire"), frozenset({"crouch"}), (("knee", 0.3),), pose),
        slip=True,
    )
    with closing(Recording(rewritten(tmp_path / "a.mcap", [command]))) as recording:
        assert list(next(recording.seconds())[0]) == [command]


def test_other_rules_open_with_a_warning_and_a_newer_format_is_refused(tmp_path, capsys):
    match = replay(rewritten(tmp_path / "a.mcap", [AvatarCommand()], rules_version=99))
    warnings = capsys.readouterr().err
    assert "version 99 of the rules" in warnings
    assert "departed" in warnings
    assert (match.rules.ticks, match.outcome) == (1, Outcome.TIMEOUT)  # not the win that it claims
    with pytest.raises(BadInputError, match="newer Gambol"):
        replay(rewritten(tmp_path / "b.mcap", version=2))


def test_absurd_numbers_count_as_damage(tmp_path):
    assert (
        replay(
            rewritten(tmp_path / "a.mcap", [AvatarCommand(head=Pose((1e308, 1e308, 0)))])
        ).rules.ticks
        == 0
    )


@reusing_the_file
@given(st.floats(0, 1), st.binary(max_size=8), st.booleans())
def test_damage_anywhere_gives_whole_seconds_or_a_refusal(tmp_path, where, junk, cut):
    whole = RELEASED.read_bytes()
    at = int(len(whole) * where)
    (tmp_path / "a.mcap").write_bytes(whole[:at] + junk + (b"" if cut else whole[at + len(junk) :]))
    with suppress(BadInputError):
        assert replay(tmp_path / "a.mcap").rules.ticks in (0, 90, 180, 270, 360)
