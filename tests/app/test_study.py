"""The study through the command line, and its report."""

import csv
import shutil
import sqlite3
import subprocess
import time
from collections import Counter
from contextlib import closing
from html.parser import HTMLParser
from itertools import pairwise
from pathlib import Path

import pytest

from app.study.log import StudyLog
from app.study.plan import Plan

STUDY = ("study", "--game", "maze", "--locomotion", "smooth,teleport", "--display", "none")
NASTY = '=1+1 <script>alert("é")</script>, $x$'


def plan(*techniques, name="a"):
    return Plan(name, "maze", "classic", 1, "normal", 1, techniques)


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def taps(start, *keys):
    return [(start + index / 10, key) for index, key in enumerate(keys)]


@pytest.mark.parametrize("count", range(2, 8))
def test_order_is_counterbalanced(count):
    study = plan(*"abcdefg"[:count])
    orders = [study.order(each) for each in range(count * (1 + count % 2))]
    places = Counter(each for order in orders for each in enumerate(order))
    pairs = Counter(each for order in orders for each in pairwise(order))
    assert len(places) == count**2 and len(set(places.values())) == 1
    assert len(pairs) == count * (count - 1) and len(set(pairs.values())) == 1


def test_a_participant_goes_through_the_procedure(gambol, tmp_path):
    keys = gambol.keys(
        *taps(0.1, "a", "7", "enter", "enter"),
        *taps(2, "enter"),
        *taps(
            50,
            "enter",
            "2",
            "0",
            "arrow_right",
            "enter",
            *"saw",
            "space",
            "x",
            "backspace",
            "enter",
        ),
        *taps(52, "enter", "escape", "arrow_down", "enter", "enter"),
        *taps(54, "escape", "arrow_down", "enter", "9", "5", "4", "enter"),
    )
    gambol(*STUDY, "--practice", 1, "--run", 45, "--autoplay", "--keys", keys)
    gambol("report", "r.html", "--csv", "tables")
    first, second = rows(tmp_path / "tables/trials.csv")
    answers = [first[key] for key in ("participant", "technique", "sickness", "presence", "fun")]
    assert answers == ["a7", "smooth", "2", "10", "1"] and first["comment"] == "saw "
    assert int(first["laps"]) >= 1 and 10 < float(first["lap_s"]) < 45 and first["coin_share"]
    assert (second["technique"], second["laps"], second["done"]) == ("teleport", "0", "1")
    assert 1 < float(second["run_s"]) < 2  # It was stopped early.
    assert not (tmp_path / "tables/scores.csv").exists()


def test_a_killed_study_resumes_with_the_time_that_was_left(gambol, home, tmp_path):
    def played():
        try:
            with closing(sqlite3.connect(f"file:{home}/studies.sqlite?mode=ro", uri=True)) as db:
                return db.execute("SELECT total(seconds) FROM laps").fetchone()[0]
        except sqlite3.OperationalError:
            return 0

    study = (*STUDY, "--practice", "0", "--run", "150")
    keys = gambol.keys(*taps(0.1, "enter", "enter"), (151, "3"))
    with subprocess.Popen([*gambol.command, *study, "--keys", keys]) as app:
        while app.poll() is None and played() < 4:
            time.sleep(0.005)
        app.kill()
    assert 4 <= played() < 150
    gambol(*study, "--keys", keys)
    gambol("report", "r.html", "--csv", ".")
    first, _ = rows(tmp_path / "trials.csv")
    assert (first["participant"], first["sickness"]) == ("P01", "3")
    assert float(first["run_s"]) == pytest.approx(150, abs=0.05)


def test_what_people_typed_stays_text(gambol, home, tmp_path):
    log = StudyLog(home, pytest.fail)
    log.enrol(plan("smooth", "hand", name=NASTY), NASTY, "keyboard")
    trial = log.next_trial(NASTY, NASTY)
    for column, value in (("sickness", 1), ("presence", 7), ("fun", 9), ("comment", NASTY)):
        log.answer(trial, column, value)
    log.database.close()
    gambol("report", "r.html", "--csv", "tables")
    tags, texts, parser = [], [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.append((tag, dict(attributes)))
    parser.handle_data = texts.append
    parser.feed((tmp_path / "r.html").read_text("utf-8"))
    names = Counter(tag for tag, _ in tags)
    assert names["svg"] == 4 and not names["script"] and texts.count(NASTY) == 2
    assert not any({"src", "href"} & attributes.keys() for _, attributes in tags)
    assert rows(tmp_path / "tables/trials.csv")[0]["comment"] == f"'{NASTY}"


def test_the_released_log_opens_and_keeps_its_plan(gambol, home, tmp_path):
    shutil.copy(Path(__file__).parent / "released/studies-1.sqlite", home / "studies.sqlite")
    gambol("report", "r.html", "--csv", ".")
    assert [each["fun"] for each in rows(tmp_path / "trials.csv")] == ["1", "4"]
    name = "maze: smooth, teleport, by the bot"
    assert "run_s 45" in gambol(*STUDY, "--name", name, status=2).stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("--run", 0), "--run"),
        (("--locomotion", "smooth,hand"), "hand needs"),
        (("--participant", "x" * 99), "24"),
    ],
)
def test_a_bad_plan_is_refused(gambol, arguments, cause):
    assert cause in gambol(*STUDY, *arguments, status=2).stderr
