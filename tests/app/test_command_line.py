import csv
import sys
from pathlib import Path

import pytest

EXAMPLE = Path(__file__).parents[2] / "examples" / "reach.csv"
HEADLESS = ("play", "maze", "--display", "none")


def test_the_report_has_the_promised_fields(gambol):
    report = gambol.json(*HEADLESS, "--seconds", 1.5)
    assert (report["game"], report["outcome"], report["seconds"]) == ("maze", "timeout", 1.5)
    assert (report["score"], report["distance_m"], report["falls"]) == (0, 0, 0)
    assert {"logic_p50", "logic_p99", "total_p50", "total_p99"} <= report["frame_ms"].keys()


def test_the_seed_and_the_keys_decide_the_game(gambol):
    keys = gambol.keys((0, "up", 1), (1, "left", 1), (1.5, "left", 0), (1.6, "space"), (2, "up", 0))
    first, again, slowly, other = (
        gambol.json(*HEADLESS, "--keys", keys, "--seed", seed, "--fps", fps)
        for seed, fps in ((1, 90), (1, 90), (1, 7), (2, 90))
    )
    assert first["state_hash"] == again["state_hash"] == slowly["state_hash"] != other["state_hash"]
    assert first["distance_m"] > 4


def test_a_pause_stops_game_time_and_quit_ends_the_run(gambol):
    keys = gambol.keys(
        (1, "escape"), (3, "escape"), (4, "escape"), (4.2, "up"), (4.4, "enter"), (9, "w")
    )
    report = gambol.json(*HEADLESS, "--keys", keys)
    assert (report["outcome"], report["seconds"]) == ("quit", pytest.approx(2, abs=0.02))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("play", "chess"), "Choose from maze"),
        (("play",), "GAME"),
        (("dance",), "dance"),
        (("--display", "none", "play", "maze"), "after the command"),
        (("play", "maze", "--display", "hologram"), "window, xr, surround, offscreen"),
        ((*HEADLESS, "--level", "99"), "Use 1 to 6"),
        ((*HEADLESS, "--seed", "x"), "--seed"),
        ((*HEADLESS, "--seconds", "nan"), "--seconds"),
        ((*HEADLESS, "--size", "9x99999"), "1280x720"),
        ((*HEADLESS, "--mode", "x"), "classic"),
        ((*HEADLESS, "--option", "x"), "no option"),
        ((*HEADLESS, "--map", "x.bsp"), "loads no maps"),
        ((*HEADLESS, "--input", "wand"), "keyboard, gamepad"),
        ((*HEADLESS, "--input", "file:gone.csv"), "Cannot read gone.csv"),
        ((*HEADLESS, "--input", f"file:{EXAMPLE}", "--autoplay"), "bot cannot act"),
        ((*HEADLESS, "--locomotion", "hand"), "Use --locomotion smooth"),
        ((*HEADLESS, "--screenshot", "a.png"), "offscreen"),
        ((*HEADLESS, "--record", "no/such/a.mcap"), "no folder"),
        (("replay", EXAMPLE), "not a Gambol recording"),
        (("track", "nose", EXAMPLE, "--out", "a.csv"), "Choose from hand"),
        (("track", "hand", EXAMPLE, "--out", EXAMPLE), "overwritten"),
    ],
)
def test_bad_arguments_name_their_cause(gambol, arguments, cause):
    result = gambol(*arguments, status=2)
    assert cause in result.stderr
    assert result.stdout == ""
    assert len(result.stderr.splitlines()) <= 2


def test_no_screen_is_a_missing_device(gambol):
    if sys.platform != "linux":
        pytest.skip("Only on Linux can a test take the screen away. Run it there.")
    result = gambol("play", "maze", status=3, env={"DISPLAY": ":no-such-screen"})
    assert "--display offscreen" in result.stderr
    assert len(result.stderr.splitlines()) <= 2


def test_track_hand_writes_a_row_a_sample_and_a_plot(gambol, tmp_path):
    gambol("track", "hand", EXAMPLE, "--out", "out.csv", "--plot", "out.png")
    with (tmp_path / "out.csv").open() as file:
        rows = {
            row["t"]: (float(row["forward"]), float(row["right"])) for row in csv.DictReader(file)
        }
    assert (len(rows), rows["0.500000"], rows["2.500000"]) == (150, (0, 0), (1, 0))
    assert (tmp_path / "out.png").read_bytes().startswith(b"\x89PNG")


def test_a_real_hand_moves_the_avatar_until_the_clip_ends(gambol, data):
    report = gambol.json(*HEADLESS, "--input", f"file:{data}/kinect-v2-gestures/drawlines.csv")
    assert report["distance_m"] > 5
    assert report["seconds"] == pytest.approx(7.23, abs=0.02)
