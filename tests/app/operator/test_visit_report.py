import csv
import shutil
import sqlite3
from contextlib import closing
from datetime import datetime

import numpy as np
import pytest

from app.operator.visit_log import Incident, VisitLog
from app.report.write import write_report
from app.settings import SettingsFile
from assets.cache import Cache
from assets.files import ROOT
from tests.disk import full_disk

RELEASED = ROOT / "tests" / "app" / "released"


def a_day(folder):
    times = ["10:05", "10:07", "10:08", "10:30", "10:31", "10:32", "12:00", "12:02", "12:03"]
    stamps = (datetime.fromisoformat(f"2026-05-01T{each}+09:00") for each in times)
    with closing(VisitLog(folder, pytest.fail, stamps.__next__)) as log:
        log.begin("kinect")
        log.played("maze", "two-minute", 95.0, "won", 800)
        log.played("boxing", "two-minute", 60.0, "lost", 120)
        log.end(200.0, "time up")
        log.begin("kinect")
        log.note(Incident.DEVICE_FAULT, "=cmd() <script>alert(1)</script>")
        log.note(Incident.RESTART, "The kiosk hung.")
        log.begin("kinect")
        log.played("maze", "two-minute", 35.0, "quit", 0)
        log.end(100.0, "walked away")


def rows(path):
    return list(csv.DictReader(path.read_text("utf-8-sig").splitlines()))


def test_the_report_tells_the_day_in_the_kiosks_own_hours(home, tmp_path):
    a_day(home)
    write_report(tmp_path / "day.html", tmp_path / "csv")
    page = (tmp_path / "day.html").read_text("utf-8").replace("\n", "")
    for name, value in {"Visits": 3, "Games": 3, "Median visit": "2:30", "Restarts": 1}.items():
        assert f"<dt>{name}</dt><dd>{value}</dd>" in page
    assert "<td>Maze</td><td>2</td><td>1</td><td>1:05</td><td>800</td>" in page
    assert (page.count("<svg"), "<script>" in page) == (6, False)
    hours = rows(tmp_path / "csv" / "hours.csv")
    assert [[*each.values()][1:6] for each in hours] == [["10", *"2211"], ["12", *"1100"]]
    endings = [each["ending"] for each in rows(tmp_path / "csv" / "visits.csv")]
    assert endings == ["time up", "unfinished", "walked away"]
    assert rows(tmp_path / "csv" / "incidents.csv")[0]["detail"].startswith("'=cmd")


def test_visits_of_version_1_open(home, tmp_path):
    shutil.copy(RELEASED / "visits-1.sqlite", home / "visits.sqlite")
    a_day(tmp_path)
    with closing(VisitLog(home, pytest.fail)) as old, closing(VisitLog(tmp_path, print)) as new:
        assert old.tables() == new.tables()


def test_on_a_full_disk_visits_are_held_and_saved_once_there_is_room(home):
    def saved():
        with closing(sqlite3.connect(home / "visits.sqlite")) as database:
            return database.execute("SELECT id, ending FROM visits").fetchall()

    notices = []
    with closing(VisitLog(home, notices.append)) as log:
        log.begin("keyboard")
        with full_disk():
            log.end(1.0, "first")
            log.begin("keyboard")
            assert log.visits_today() == 2
        assert (saved(), len(notices)) == ([(1, "unfinished")], 1)
        log.end(1.0, "second")
        assert saved() == [(1, "first"), (2, "second")]


def test_a_full_disk_harms_no_settings_and_leaves_no_litter(tmp_path):
    (folder := tmp_path / "files").mkdir()
    (folder / "settings.toml").write_text("volume = 0.3")
    notices = []
    with full_disk():
        SettingsFile(folder / "settings.toml", notices.append).save()
        assert Cache(folder).fetch("wall", lambda: {"ones": np.ones(3)})["ones"].sum() == 3
    assert [each.read_text() for each in folder.iterdir()] == ["volume = 0.3"]
    assert "not saved" in notices[0]
