import errno
import threading
import time
from contextlib import closing
from types import SimpleNamespace

import pytest
import serial

from hardware.serial_port import SerialPort, likely_ports
from input.errors import MissingDeviceError
from tests.cable import until


def opened(name, **options):
    return closing(SerialPort(name, 115200, time.monotonic, **options))


def test_every_byte_arrives_in_order_with_its_time(cable):
    line, chunks, data = cable(), [], bytes(range(256)) * 8
    with opened(line.name) as port:
        before = time.monotonic()
        line.send(data)
        until(lambda: chunks.extend(port.read()) or sum(len(c.data) for c in chunks) == len(data))
    assert b"".join(chunk.data for chunk in chunks) == data
    assert before <= chunks[0].t <= chunks[-1].t <= time.monotonic()


def test_what_is_written_just_before_closing_is_sent_and_no_thread_is_left(cable):
    line, threads, heard = cable(), set(threading.enumerate()), bytearray()
    with opened(line.name) as port:
        port.write(b"go\n")
        port.write(b"stop\n")
    port.close()
    until(lambda: heard.extend(line.received()) or heard == b"go\nstop\n")
    assert set(threading.enumerate()) <= threads and port.fault is None


def test_a_port_is_held_by_one_and_free_again_afterwards(cable):
    line = cable()
    with opened(line.name), pytest.raises(MissingDeviceError, match="in use"):
        opened(line.name)
    with opened(line.name) as port:
        line.send(b"x")
        until(port.read)


def test_unplugging_is_a_fault_after_which_nothing_raises(cable):
    line = cable()
    with opened(line.name) as port:
        line.unplug()
        until(lambda: port.fault)
        port.write(b"anyone?")
        assert port.read() == [] and "unplugged" in port.fault


def test_a_device_that_takes_no_bytes_is_a_fault(cable):
    with opened(cable().name) as port:
        port.write(bytes(1 << 20))
        until(lambda: port.fault)


def test_a_steady_port_keeps_dtr_up_when_it_closes(cable):
    import termios

    line = cable()
    modes = termios.tcgetattr(line.device)
    modes[2] |= termios.HUPCL
    termios.tcsetattr(line.device, termios.TCSANOW, modes)
    for steady in (False, True):
        with opened(line.name, steady=steady):
            assert bool(termios.tcgetattr(line.device)[2] & termios.HUPCL) != steady


def test_what_is_not_a_port_says_so(cable, tmp_path):
    (tmp_path / "file").write_text("text")
    for name, cause in (("gone", "There is no port"), ("file", "does not open"), ("", "not open")):
        with pytest.raises(MissingDeviceError, match=cause):
            opened(str(tmp_path / name))


@pytest.mark.parametrize(
    ("error", "remedy"),
    [
        (serial.SerialException(errno.EACCES, "could not open port"), "dialout"),
        (serial.SerialException("could not open port 'COM3': PermissionError(13)"), "in use"),
        (serial.SerialException("could not open port 'COM3': FileNotFoundError(2)"), "Plug"),
    ],
)
def test_refusals_that_need_another_user_or_system_have_remedies(monkeypatch, error, remedy):
    def refuse(_):
        raise error

    monkeypatch.setattr(serial.Serial, "open", refuse)
    with pytest.raises(MissingDeviceError, match=remedy):
        opened("COM3")


def test_only_usb_adapters_are_likely(monkeypatch):
    ports = [SimpleNamespace(device=name, vid=vid) for name, vid in (("b", 7), ("c", None))]
    monkeypatch.setattr("serial.tools.list_ports.comports", lambda: ports)
    assert likely_ports() == ["b"]
