"""The real driver, on pseudo-terminals."""

import math
import struct
import zlib

import pytest

from app.clock import AppClock
from hardware.psd.driver import open_psd
from hardware.psd.optics import Receiver
from input.errors import BadInputError
from input.source import Health, SourceContext
from tests.cable import until

PLACES = [(0.0, 0.06, 1.76), (-0.2, 0.4, 1.3), (0.2, 0.7, 1.5)]


def frames(count, places=PLACES):
    receiver, seen = Receiver(3, 0), [(place, place) for place in places]
    return b"".join(receiver.frame([0.0] * 4, seen) for _ in range(count))


def heard(source, line, data, count):
    bodies, before = [], source.decoder.frames
    line.send(data)
    until(lambda: bodies.extend(source.poll()) or source.decoder.frames == before + count)
    return bodies


def health(source):
    source.poll()
    return source.status().health


def test_positions_come_through_and_again_after_unplugging(cable, listen):
    line = cable()
    source = listen(line.name)
    for _ in range(2):
        assert source.status().health is Health.WAITING
        bodies = heard(source, line, frames(30)[17:], 29)
        assert math.dist(bodies[-1].parts["wrist_right"].position, PLACES[2]) < 0.02
        assert [body.t for body in bodies] == sorted(body.t for body in bodies)
        assert source.status().health is Health.READY and source.decoder.lost == 0
        line.unplug()
        until(lambda: health(source) is Health.FAILED)
        assert "unplugged" in source.status().message
        source.stop(), source.start()
        assert "There is no port" in source.status().message
        line.plug()
        source.stop(), source.start()


def test_the_receiver_is_found_by_listening_and_the_other_ports_are_let_go(
    cable, listen, monkeypatch
):
    other, busy, ours = cable(), cable(), cable()
    listen(busy.name)
    names = [other.name, busy.name, ours.name]
    monkeypatch.setattr("hardware.psd.link.likely_ports", lambda: names)
    source = listen("")
    other.send(b"$GPGGA,hello\r\n" * 20)
    assert heard(source, ours, frames(8), 8)[-1].seen("head")
    assert source.link.name == ours.name and other.received() == ours.received() == b""
    assert listen(other.name).status().health is Health.WAITING
    names.clear()
    assert "No USB serial adapter" in listen("").status().message


@pytest.mark.parametrize(("data", "cause"), [(b"", "is heard"), (b"Marlin\n", "no PSD frames")])
def test_silence_fails_until_frames_come_and_a_retry_is_no_recovery(cable, listen, data, cause):
    line, clock = cable(), AppClock()
    source = listen(line.name, clock)
    line.send(data)
    clock.ticks += 4 * 90
    until(lambda: health(source) is Health.FAILED and cause in source.status().message)
    assert [body.parts for body in source.poll()] == [{}]
    source.stop(), source.start()
    assert health(source) is Health.FAILED
    heard(source, line, frames(5), 5)
    assert source.status().health is Health.READY


def test_other_firmware_and_a_missing_jumper_are_named(cable, listen):
    line = cable()
    source = listen(f"{line.name}+markers=9")
    heard(source, line, frames(1), 1)
    assert "jumper" in source.status().message
    newer = bytearray(frames(1)[:-4])
    newer[2] = 2
    line.send(newer + struct.pack("<I", zlib.crc32(newer)))
    until(lambda: health(source) is Health.FAILED and "version 2" in source.status().message)


@pytest.mark.parametrize("stored", [{}, {"psd": {"left": 1}}, {"psd": {"version": 2}}])
def test_with_no_sound_calibration_it_opens_nothing_and_says_what_to_run(context, cable, stored):
    source = open_psd(
        cable().name, SourceContext(context.clock, context.settings, calibration=stored)
    )
    source.start()
    assert source.status().health is Health.FAILED and not source.link.name
    assert source.status().message.endswith("gambol calibrate psd")


@pytest.mark.parametrize("argument", ["markers=4", "colour=red", "COM3+markers=many"])
def test_bad_options_are_refused(context, argument):
    with pytest.raises(BadInputError, match="markers"):
        open_psd(argument, context)
