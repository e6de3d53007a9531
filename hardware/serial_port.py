"""A serial port that one program holds, that never blocks a frame, and that may vanish."""

import errno
import sys
import threading
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

from input.errors import MissingDeviceError

if TYPE_CHECKING:
    from serial import Serial

BACKLOG = 2000  # chunks that wait to be read, or to be written; beyond it the oldest are dropped
READ_SECONDS = 0.1  # that the reader waits before it looks whether to stop
WRITE_SECONDS = 0.5  # that a device may refuse bytes before it counts as gone

# pyserial passes on all of these when a device goes, and still says that the port is open.
_GONE: tuple[type[Exception], ...] = (OSError, ValueError)
if sys.platform != "win32":
    import fcntl
    import termios

    _GONE += (termios.error,)


class Chunk(NamedTuple):
    t: float  # when its last byte arrived
    data: bytes


class SerialPort:
    """Made open, or raises MissingDeviceError. After a `fault`, close it and make another.

    An Arduino restarts when DTR rises. With `steady`, opening the port again does not raise it.
    """

    def __init__(
        self, name: str, baud: int, now: Callable[[], float], steady: bool = False
    ) -> None:
        self.name = name
        self.fault: str | None = None  # the cause and the remedy
        self._now = now
        self._port = _opened(name, baud, steady)
        self._arrived: deque[Chunk] = deque(maxlen=BACKLOG)
        self._unsent: deque[bytes] = deque(maxlen=BACKLOG)
        self._wake = threading.Event()
        self._closing = False
        self._threads = [
            threading.Thread(target=self._guarded, args=(job,), name=name, daemon=True)
            for job in (self._read, self._write)
        ]
        for thread in self._threads:
            thread.start()

    def read(self) -> list[Chunk]:
        """Everything since the last call, oldest first."""
        return [self._arrived.popleft() for _ in range(len(self._arrived))]

    def write(self, data: bytes) -> None:
        """Returns at once. Writes go out whole and in order."""
        self._unsent.append(data)
        self._wake.set()

    def close(self) -> None:
        """Sends what is unsent, such as a last order to stop. It is safe to call twice."""
        if self._closing:
            return
        self._closing = True
        self._wake.set()
        with suppress(*_GONE):
            self._port.cancel_read()
        for thread in self._threads:
            thread.join(2 * WRITE_SECONDS)
        _lock(self._port, False)
        with suppress(*_GONE):
            if self.fault:  # Or else closing would wait for bytes that cannot leave.
                self._port.reset_output_buffer()
        with suppress(*_GONE):
            self._port.close()

    def _guarded(self, job: Callable[[], None]) -> None:
        try:
            job()
        except _GONE:
            self.fault = f"{self.name} was unplugged, or has stopped. Check its cable and power."

    def _read(self) -> None:
        port = self._port
        while not self._closing:
            if data := port.read(1):
                data += port.read(port.in_waiting)
                self._arrived.append(Chunk(self._now(), data))

    def _write(self) -> None:
        while self._unsent or not self._closing:
            if self._unsent:
                self._port.write(self._unsent.popleft())
            else:
                self._wake.wait()
                self._wake.clear()


def likely_ports() -> list[str]:
    """The USB serial adapters. Listing them opens none."""
    from serial.tools.list_ports import comports

    return sorted(port.device for port in comports() if port.vid is not None)


def _opened(name: str, baud: int, steady: bool) -> "Serial":
    from serial import Serial

    try:
        port = Serial(None, baud, timeout=READ_SECONDS, write_timeout=WRITE_SECONDS, exclusive=True)
        port.port, port.dtr = name, not (steady and sys.platform == "win32")
        port.open()
    except _GONE as error:
        raise MissingDeviceError(_why_not(name, baud, error)) from error
    _lock(port, True)
    if steady and sys.platform != "win32":
        with suppress(*_GONE):
            modes = termios.tcgetattr(port.fileno())
            modes[2] &= ~termios.HUPCL
            termios.tcsetattr(port.fileno(), termios.TCSANOW, modes)
    return port


def _lock(port: "Serial", locked: bool) -> None:
    """pyserial's own lock stops only programs that ask for it too. Windows never shares a port."""
    if sys.platform != "win32":
        with suppress(*_GONE):
            fcntl.ioctl(port.fileno(), termios.TIOCEXCL if locked else termios.TIOCNXCL)


def _why_not(name: str, baud: int, error: Exception) -> str:
    # On Windows pyserial keeps only the error's text, and denial means that the port is busy.
    code, text = getattr(error, "errno", None), str(error)
    if code in (errno.EBUSY, errno.EAGAIN) or "PermissionError" in text:
        return f"{name} is in use. Close the other program, such as a serial monitor."
    if code in (errno.EACCES, errno.EPERM):
        return (
            f"You may not open {name}. Join its group, on Debian by "
            "`sudo usermod -aG dialout $USER`, and log in again."
        )
    if code in (errno.ENOENT, errno.ENODEV, errno.ENXIO) or "FileNotFoundError" in text:
        others = ", ".join(likely_ports())
        return f"There is no port {name}. Plug the device in{f', or try {others}' * bool(others)}."
    return f"{name} does not open as a serial port at {baud} baud. Check the name and the adapter."
