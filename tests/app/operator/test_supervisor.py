"""The app here is a few lines that beat as the kiosk does. test_soak.py kills the real one."""

import sys
import threading
from contextlib import closing
from types import SimpleNamespace

import pytest

from app.operator import supervisor_log
from app.operator.supervisor import Patience, next_wait, supervise
from app.operator.supervisor_log import OLD_FILES, RotatingLog
from app.operator.visit_log import VisitLog
from assets.files import ROOT
from tests.disk import full_disk

QUICK = Patience(hang=1.5, first_wait=0.01)
APP = """
import ctypes, os, sys, time
sys.path.insert(0, sys.argv[1])
from app.operator.supervisor import Heartbeat
life = len(os.listdir(sys.argv[2]))
os.mkdir(os.path.join(sys.argv[2], str(life)))
beat = Heartbeat().beat
exec("".join(sys.argv[3 + life : 4 + life]))
"""


@pytest.fixture
def lives(tmp_path):
    """Supervises an app that runs the next of these lines at each start."""
    (folder := tmp_path / "lives").mkdir()

    def lives(*lines, patience=QUICK):
        status = supervise([sys.executable, "-c", APP, str(ROOT), str(folder), *lines], patience)
        assert len([*folder.iterdir()]) >= len(lines)
        return status

    return lives


def restarts(home):
    with closing(VisitLog(home, pytest.fail)) as log:
        return [each["detail"] for each in log.tables()["incidents"] if each["kind"] == "restart"]


def test_it_restarts_after_an_error_a_crash_and_a_hang_and_logs_where_each_was(lives, home):
    hang = "def stuck(): time.sleep(999)\nbeat(); stuck()"
    assert lives("beat(); 1 / 0", "beat(); ctypes.string_at(0)", hang, "sys.exit(3)", "beat()") == 0
    error, _, hung, missing = restarts(home)
    assert ("status 1" in error, "hung" in hung, "status 3" in missing) == (True, True, True)
    log = (home / "logs" / "kiosk.log").read_text()
    assert all(each in log for each in ("ZeroDivisionError", "in string_at", "in stuck"))
    assert "\x06" not in log


def test_an_app_that_beats_is_left_alone(lives, home):
    assert lives("for _ in range(40): beat(); time.sleep(0.05)") == 0
    assert restarts(home) == []


def test_an_app_that_never_comes_up_is_ended(lives, home):
    assert lives("time.sleep(999)", "", patience=QUICK._replace(start=3.0)) == 0
    assert set(restarts(home)) == {"The kiosk hung."}


@pytest.mark.parametrize("status", [2, 3])
def test_a_refusal_at_the_first_start_reaches_the_user(lives, status, capfd):
    assert lives(f"print('Fix the file.', file=sys.stderr); sys.exit({status})") == status
    assert capfd.readouterr().err.endswith("Fix the file.\n")


def test_an_app_that_was_told_to_quit_stays_ended_even_if_it_then_hangs(lives):
    assert lives("beat(); Heartbeat().farewell(); time.sleep(999)") == 0


def test_a_terminal_that_blocks_does_not_hold_the_app_up(lives, monkeypatch):
    released = threading.Event()
    terminal = SimpleNamespace(write=lambda _: released.wait(), flush=lambda: None)
    monkeypatch.setattr(sys, "stderr", terminal)
    monkeypatch.setattr(supervisor_log, "_ECHO_SECONDS", 0.0)
    assert lives("for _ in range(2000): print('x' * 99, file=sys.stderr); beat()") == 0
    released.set()


def test_it_backs_off_and_forgives():
    def waits(ran):
        wait = 0.0
        return [wait := next_wait(wait, ran, Patience()) for _ in range(9)]

    assert waits(None) == [0.25, 0.5, 1, 2, 4, 8, 16, 30, 30]
    assert max(waits(1.0)) == 2
    assert next_wait(30, 60.0, Patience()) == 0.25


def test_it_restarts_on_a_full_disk(lives, capsys):
    with full_disk():
        assert lives("beat(); 1 / 0", "beat()") == 0
    assert "ZeroDivisionError" in capsys.readouterr().err


def test_the_log_rotates_and_goes_on_after_a_full_disk(tmp_path):
    with closing(RotatingLog(tmp_path / "logs" / "kiosk.log", 1000)) as log:
        for line in range(500):
            log.write(f"line {line} of 100%s")
        with full_disk():
            log.write("lost")
        log.write("the last")
    sizes = [each.stat().st_size for each in (tmp_path / "logs").iterdir()]
    assert (len(sizes), max(sizes) <= 1000) == (OLD_FILES + 1, True)
    assert (tmp_path / "logs" / "kiosk.log").read_text().endswith("the last\n")
