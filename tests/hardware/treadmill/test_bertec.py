from contextlib import closing

import pytest

from app.clock import AppClock
from hardware.treadmill.bertec import Bertec, order
from input.belt import Deck, Kind
from input.command import TICK_RATE
from tests.cable import until
from tests.hardware.treadmill.stand_ins import BertecStandIn

DECK = Deck(Kind.ONE_AXIS, (0.5, 0.85), acceleration=0.5)


@pytest.fixture
def far():
    with closing(BertecStandIn()) as far:
        yield far


@pytest.fixture
def clock():
    return AppClock()


@pytest.fixture
def drive(far, clock):
    """At 0.8 m/s."""
    with closing(Bertec(DECK, far.address, clock)) as drive:
        drive.open()
        until(lambda: not drive.read().fault)
        drive.arm()
        drive.run((0.3, 0.8))
        until(lambda: drive.read() == ((0.0, 0.8), True, None))
        yield drive


def test_an_order_is_laid_out_as_the_format_says():
    values = bytes.fromhex("fc18 fc18 0000 0000 00c8 00c8 0000 0000 012c")
    checks = bytes.fromhex("03e7 03e7 ffff ffff ff37 ff37 ffff ffff fed3")
    assert order(-1.0, 0.2, 300) == b"\0" + values + checks + bytes(27)


def test_both_belts_get_the_speed_and_the_incline_is_left_as_it_is(drive, far):
    assert far.orders[-1] == (800, 800, 0, 0, 500, 500, 0, 0, 250)
    assert {each[-1] for each in far.orders} == {250}


def test_a_halt_ramps_it_down_and_it_stays_down(drive, far):
    drive.halt()
    drive.run((0.0, 0.8))
    until(lambda: far.speed == 0)
    assert far.orders[-1][4:6] == (500, 500)
    assert not drive.read().armed


def test_the_driver_s_own_thread_stops_it_when_the_frame_loop_stalls(drive, far, clock):
    clock.ticks += round(0.3 * TICK_RATE)
    until(lambda: far.speed == 0)
    drive.run((0.0, 0.8))
    assert not drive.read().armed


def test_the_last_order_before_closing_is_to_stop(drive, far):
    drive.close()
    until(lambda: far.left)
    assert far.speed == 0


def test_it_is_stopped_when_its_feedback_ends(drive, far, clock):
    far.talking = False

    def deaf():
        clock.ticks += 1
        drive.run((0.0, 0.8))
        return drive.read().fault

    until(deaf)
    until(lambda: far.speed == 0)


def test_a_lost_connection_asks_for_the_emergency_stop(drive, far):
    far.close()
    until(lambda: "emergency stop" in (drive.read().fault or ""))
    assert not drive.read().armed


def test_senseless_feedback_stops_it_and_is_not_echoed(drive, far):
    far.incline = 20000
    until(lambda: far.left)
    assert "not a Bertec's" in drive.read().fault
    assert far.orders[-1] == (0, 0, 0, 0, 500, 500, 0, 0, 250)
