import json
import os

import pytest

from app.operator.pin import LONGEST_WAIT, Door, Pin, Verdict
from input.errors import BadInputError
from tests.disk import full_disk


class Clock:
    t = 1e9

    def __call__(self):
        return self.t


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def pin(clock):
    pin = Pin(now=clock)
    pin.set("271828")
    return pin


def test_there_is_no_pin_until_one_is_set():
    assert {Pin().check(each, Door.PANEL).answer for each in ("", "0000", "1234")} == {"unset"}


def test_it_is_kept_salted_and_for_its_owner_alone(pin, home):
    first = json.loads((home / "operator.json").read_text())
    pin.set("271828")
    assert first["scrypt"] != json.loads((home / "operator.json").read_text())["scrypt"]
    assert "271828" not in json.dumps(first)
    assert os.name == "nt" or (home / "operator.json").stat().st_mode & 0o077 == 0
    assert [pin.check(each, Door.WEB).answer for each in ("271828", "\ud800")] == ["right", "wrong"]


@pytest.mark.parametrize("text", ["", "123", "1" * 13, "12 34", "abcd", "١٢٣٤", "1234\n"])
def test_a_pin_is_digits(text):
    with pytest.raises(BadInputError, match="4 to 12 digits"):
        Pin().set(text)


def test_the_wait_doubles_and_outlasts_a_restart(pin, clock):
    waits = []
    for _ in range(12):
        waits.append(Pin(now=clock).check("0000", Door.PANEL).wait)
        if waits[-1]:
            clock.t += waits[-1] - 1
            assert Pin(now=clock).check("271828", Door.PANEL) == Verdict("wait", 1)
            clock.t += 1
    assert waits == [0, 0, 5, 10, 20, 40, 80, 160, 320, 640, LONGEST_WAIT, LONGEST_WAIT]
    assert Pin(now=clock).check("271828", Door.PANEL).answer == "right"
    assert Pin(now=clock).check("0000", Door.PANEL).wait == 0


def test_the_screen_cannot_lock_out_the_phone_nor_a_clock_put_back_for_long(pin, clock):
    for _ in range(3):
        pin.check("0000", Door.PANEL)
    assert pin.check("271828", Door.WEB).answer == "right"
    clock.t -= 1e6
    assert pin.wait(Door.PANEL) == 5
    clock.t += 5
    assert pin.wait(Door.PANEL) == 0


def test_a_new_pin_applies_at_once_and_ends_the_wait(pin):
    for _ in range(3):
        pin.check("0000", Door.PANEL)
    Pin().set("0000")
    assert pin.check("0000", Door.PANEL).answer == "right"


def test_on_a_full_disk_it_opens_and_still_makes_people_wait(pin):
    with full_disk():
        answers = [pin.check(each, Door.WEB).answer for each in ("271828", *"111", "271828")]
    assert answers == ["right", "wrong", "wrong", "wrong", "wait"]


@pytest.mark.parametrize("text", ["", "[]", '{"version": 2}', '{"salt": "", "scrypt": ""}', "\0"])
def test_a_damaged_file_opens_for_nobody(pin, home, text):
    (home / "operator.json").write_text(text)
    assert {pin.check(each, Door.WEB).answer for each in ("", "271828")} == {"unset"}
