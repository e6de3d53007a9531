"""A Bertec treadmill, by its remote control over TCP. Both belts get the same speed.

The format has no heartbeat. A thread of ours stops the belts when the frame loop stalls, but
nothing can stop them if the app is killed or the cable is pulled.
"""

import math
import select
import socket
import struct
import threading
import time
from contextlib import suppress

from input.belt import STALL_SECONDS, STILL, Deck, Reading
from input.pose import Vec2
from input.source import Clock

FEEDBACK_BYTES = 32
ORDER_SECONDS = 0.05  # between orders
CONNECT_SECONDS = 1.0
PARTING_SECONDS = 0.3  # that it is given to take the last order
DEAF_SECONDS = 0.5  # with no feedback, after which it is stopped
_FEEDBACK = struct.Struct(">xhh4xh")  # mm/s on the right and the left, and the incline
_FASTEST, _STEEPEST = 12_000, 2500  # mm/s, and hundredths of a degree
_REMEDY = "Turn on remote control in its own program, and close any other client."


def order(speed: float, acceleration: float, incline: int) -> bytes:
    """In m/s, m/s2 and hundredths of a degree."""
    speeds, rates = [round(1000 * speed)] * 2, [round(1000 * acceleration)] * 2
    values = struct.pack(">9h", *speeds, 0, 0, *rates, 0, 0, incline)
    return b"\0" + values + bytes(255 - byte for byte in values) + bytes(27)


def feedback(data: bytes) -> tuple[float, int] | None:
    """The speed and the incline, or None for nonsense, which must not be echoed as an incline."""
    right, left, incline = _FEEDBACK.unpack_from(data)
    sound = max(abs(right), abs(left)) <= _FASTEST and abs(incline) <= _STEEPEST
    return ((right + left) / 2000, incline) if sound else None


class _Link:
    """One connection, and its thread."""

    def __init__(self, address: tuple[str, int], deck: Deck, clock: Clock) -> None:
        self._address, self._deck, self._clock = address, deck, clock
        self.lock = threading.Lock()
        self.wanted: float | None = None  # m/s, or None when disarmed
        self.ran_at = self.heard_at = -math.inf
        self.speed = 0.0
        self.fault: str | None = None
        self.closing = False
        self._incline: int | None = None  # Every order sets it, so none goes until it is known.
        self.thread = threading.Thread(target=self._serve, name="bertec", daemon=True)
        self.thread.start()

    def watch(self) -> None:
        """Disarm, if either side has gone quiet."""
        with self.lock:
            now = self._clock.now()
            if now - self.ran_at > STALL_SECONDS or now - self.heard_at > DEAF_SECONDS:
                self.wanted = None

    def _serve(self) -> None:
        where = "{}:{}".format(*self._address)
        try:
            connection = socket.create_connection(self._address, CONNECT_SECONDS)
        except (OSError, ValueError):
            self.fault = f"No Bertec answers at {where}. {_REMEDY}"
            return
        with connection:
            try:
                connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                self._converse(connection)
            except OSError:
                self.fault = f"The Bertec at {where} has gone. Press its emergency stop."
            except ValueError:
                self.fault = f"What {where} sends is not a Bertec's feedback. Check the address."
            with suppress(OSError):
                self._part(connection)

    def _converse(self, connection: socket.socket) -> None:
        data, due = b"", 0.0
        while not self.closing:
            if select.select([connection], [], [], ORDER_SECONDS / 2)[0]:
                if not (more := connection.recv(4096)):
                    raise ConnectionError
                data += more
                if whole := len(data) // FEEDBACK_BYTES * FEEDBACK_BYTES:
                    self._hear(data[whole - FEEDBACK_BYTES :])
                    data = data[whole:]
            self.watch()
            if time.monotonic() >= due:
                due = time.monotonic() + ORDER_SECONDS
                self._send(connection, self.wanted or 0.0)

    def _hear(self, data: bytes) -> None:
        if not (heard := feedback(data)):
            raise ValueError
        (self.speed, self._incline), self.heard_at = heard, self._clock.now()

    def _send(self, connection: socket.socket, speed: float) -> None:
        if self._incline is not None:
            connection.sendall(order(speed, self._deck.acceleration, self._incline))

    def _part(self, connection: socket.socket) -> None:
        """Closing on unread feedback would reset the connection, and could lose the last order."""
        self._send(connection, 0.0)
        connection.shutdown(socket.SHUT_WR)
        connection.settimeout(PARTING_SECONDS)
        until = time.monotonic() + PARTING_SECONDS
        while time.monotonic() < until and connection.recv(4096):
            pass


class Bertec:
    def __init__(self, deck: Deck, address: tuple[str, int], clock: Clock) -> None:
        self._deck, self._address, self._clock = deck, address, clock
        self._link: _Link | None = None

    def open(self) -> None:
        self._link = _Link(self._address, self._deck, self._clock)

    def close(self) -> None:
        if link := self._link:
            link.wanted, link.closing, self._link = None, True, None
            link.thread.join(CONNECT_SECONDS)

    def read(self) -> Reading:
        link = self._link
        if link and link.fault:
            return Reading(fault=link.fault)
        if not link or self._clock.now() - link.heard_at > DEAF_SECONDS:
            return Reading(STILL, False, f"The Bertec sends nothing. {_REMEDY}")
        link.watch()
        return Reading((0.0, link.speed), link.wanted is not None)

    def arm(self) -> None:
        if link := self._link:
            with link.lock:
                link.wanted, link.ran_at = 0.0, self._clock.now()

    def run(self, drive: Vec2) -> None:
        if link := self._link:
            link.watch()
            with link.lock:
                if link.wanted is not None:
                    link.wanted, link.ran_at = self._deck.allowed(drive)[1], self._clock.now()

    def halt(self) -> None:
        if self._link:
            self._link.wanted = None
