import re
import subprocess
import sys
from contextlib import closing
from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.clock import AppClock
from hardware.treadmill import protocol
from hardware.treadmill.protocol import Report, Reports
from hardware.treadmill.serial_drive import SerialDrive
from input.belt import Deck, Kind
from input.command import TICK
from tests.cable import until
from tests.hardware.treadmill.stand_ins import Controller, framed

ROOT = Path(__file__).parents[3]


class Bench:
    """Our driver and the stand-in, on one simulated clock."""

    def __init__(self, cable, deck=None, **controller):
        deck = deck or Deck()
        self.clock, self.cable = AppClock(), cable
        self.far = Controller(cable, **{"kind": deck.kind} | controller)
        self.drive = SerialDrive(deck, cable.name, 115200, self.clock)
        self.drive.open()

    def wait(self, seconds):
        for _ in range(round(seconds / TICK)):
            self.clock.ticks += 1
            self.far.live(TICK)

    def order(self, call, *arguments):
        heard = len(self.far.listen())
        call(*arguments)
        until(lambda: len(self.far.listen()) > heard)

    def reading(self):
        self.far.report()
        until(lambda: self.drive._port._arrived)
        return self.drive.read()

    def run_up(self, drive=(0.0, 1.0)):
        self.reading()
        self.order(self.drive.arm)
        for _ in range(12):
            self.order(self.drive.run, drive)
            self.wait(0.1)
        return self.reading()

    def close(self):
        self.drive.close()


@pytest.fixture
def bench(cable):
    with closing(Bench(cable())) as bench:
        yield bench


def test_the_manual_s_examples_are_what_goes_on_the_wire():
    examples = re.findall(r"`([A-Z]+[^`]*\*[0-9A-F]{4})`", (ROOT / "docs/treadmill.md").read_text())
    arm, run, stop, report = (f"{each}\n".encode() for each in examples)
    assert (protocol.arm(), protocol.run((0, 1.25), 1.0)) == (arm, run)
    assert protocol.stop().lstrip() == stop == framed("STOP")
    assert Reports().feed(report) == [Report(1, "round", "armed", (0.0, 1.24))]


@given(st.binary(max_size=300), st.integers(1, 40))
def test_a_report_is_found_after_any_noise_however_it_is_cut(noise, size):
    reports, data = Reports(), noise + framed("BELT 1 two-axis safe -20 900")
    found = [
        each for at in range(0, len(data), size) for each in reports.feed(data[at : at + size])
    ]
    assert found == [Report(1, "two-axis", "safe", (-0.02, 0.9))]


@pytest.mark.parametrize(
    "line",
    [
        framed("BELT 1 round armed 0 900").replace(b"900", b"800"),
        framed("BELT 1 round armed 0 nan"),
        framed("BELT 1 round armed 0 99999"),
        framed("BELT 1 round dancing 0 0"),
        framed("RUN 1 round armed 0 0"),
        framed(""),
    ],
)
def test_a_damaged_report_is_dropped(line):
    assert Reports().feed(line) == []


def test_it_sends_no_speed_until_it_is_armed(bench):
    bench.reading()
    bench.order(bench.drive.run, (0.0, 1.0))
    assert bench.far.heard == ["STOP"]
    assert bench.run_up() == ((0.0, 1.0), True, None)


def test_two_axes_go_out_within_the_top_speed(cable):
    with closing(Bench(cable(), Deck(Kind.TWO_AXIS, top_speed=1.0))) as bench:
        assert bench.run_up((-3.0, 4.0)).drive == pytest.approx((-0.6, 0.8))


def test_after_a_stall_it_has_stopped_and_does_not_start_again(bench):
    bench.run_up()
    bench.wait(0.6)
    assert 500 < abs(bench.far.speed) < 800
    bench.order(bench.drive.run, (0.0, 1.0))
    bench.wait(1)
    assert bench.far.heard[-1] == "STOP"
    assert bench.reading() == ((0.0, 0.0), False, None)


def test_closing_orders_a_stop(bench):
    bench.run_up()
    bench.order(bench.drive.close)
    assert bench.far.state == "safe"


def test_its_own_emergency_stop_disarms_it_for_good(bench):
    bench.run_up()
    bench.far.state = "locked"
    assert "emergency stop" in bench.reading().fault
    bench.far.state = "safe"
    assert bench.reading()[1:] == (False, None)


def test_a_controller_that_falls_silent_is_stopped(bench):
    bench.run_up()
    for _ in range(3):
        bench.order(bench.drive.run, (0.0, 1.0))
        bench.wait(0.1)
    assert "No treadmill answers" in bench.drive.read().fault
    until(lambda: bench.far.listen()[-1] == "STOP")


def test_a_pulled_cable_is_a_fault_and_it_comes_back_disarmed(bench):
    bench.run_up()
    bench.cable.unplug()
    until(lambda: "unplugged" in (bench.drive.read().fault or ""))
    bench.drive.close()
    bench.cable.plug()
    bench.drive.open()
    assert bench.reading()[1:] == (False, None)


@pytest.mark.parametrize(
    ("controller", "says"), [({"kind": "one-axis"}, "is one-axis"), ({"version": 2}, "version 2")]
)
def test_another_machine_than_was_described_is_a_fault(cable, controller, says):
    with closing(Bench(cable(), **controller)) as bench:
        assert says in bench.reading().fault


HOST = """
import sys, time
from app.clock import AppClock
from hardware.treadmill.serial_drive import SerialDrive
from input.belt import Deck
drive = SerialDrive(Deck(), sys.argv[1], 115200, AppClock())
drive.open()
drive.arm()
while True:
    drive.run((0.0, 1.0))
    time.sleep(0.005)
"""


def test_the_belt_ramps_to_a_stop_when_the_app_is_killed(cable):
    far = Controller(cable())
    with subprocess.Popen([sys.executable, "-c", HOST, far.cable.name], cwd=ROOT) as app:
        try:
            while abs(far.speed) < 1000:
                heard = len(far.heard)
                until(lambda heard=heard: len(far.listen()) > heard, 60)
                far.live(0.1)
        finally:
            app.kill()
    assert "STOP" not in far.listen()
    speeds = [far.live(0.05) or abs(far.speed) for _ in range(30)]
    assert (speeds[0], speeds[-1], far.state) == (1000, 0, "safe")
    assert max(a - b for a, b in pairwise(speeds)) <= 50.001
