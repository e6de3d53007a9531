"""The socket, read on a thread so that each datagram is stamped when it comes."""

import socket
import threading
from collections import deque
from collections.abc import Callable

from hardware.osc.wire import MAX_BYTES, MalformedError, Reading, readings
from hardware.remote.address import Address

BYTES_A_SECOND = 1_000_000  # A whole VMC avatar at 90 Hz is about 600,000.
BURST = 200_000  # bytes
LEAST_COST = 100  # bytes that a datagram counts as
MAX_WAITING = 2048  # datagrams that have not been polled
_WAKE_SECONDS = 0.05  # how soon the thread notices that it must end
_LONGEST = 65536  # bytes; Windows makes an error of a datagram that does not fit


class Allowance:
    """A token bucket."""

    def __init__(self, t: float) -> None:
        self._left, self._t = float(BURST), t

    def admits(self, t: float, size: int) -> bool:
        self._left, self._t = min(BURST, self._left + (t - self._t) * BYTES_A_SECOND), t
        cost = min(max(size, LEAST_COST), MAX_BYTES)
        admitted = cost <= self._left
        self._left -= cost * admitted
        return admitted


class Listener:
    """Making one takes the port, and raises OSError if it cannot. It never sends."""

    def __init__(self, address: Address, sender: str | None, now: Callable[[], float]) -> None:
        self._sender, self._now = sender, now
        self.arrivals: deque[tuple[float, list[Reading]]] = deque(maxlen=MAX_WAITING)
        self.heard = self.dropped = 0  # datagrams
        self.complaint: str | None = None  # about the last that was dropped
        self.error: OSError | None = None
        self._ending = threading.Event()
        family = socket.AF_INET6 if ":" in address.host else socket.AF_INET
        self._socket = socket.socket(family, socket.SOCK_DGRAM)
        try:
            self._socket.bind(address)
        except OSError:
            self._socket.close()
            raise
        self._socket.settimeout(_WAKE_SECONDS)
        self._thread = threading.Thread(target=self._listen, name="osc", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._ending.set()
        self._thread.join()
        self._socket.close()

    def _listen(self) -> None:
        allowance = Allowance(self._now())
        while not self._ending.is_set():
            try:
                datagram, (host, *_) = self._socket.recvfrom(_LONGEST)
            except TimeoutError:
                continue
            except OSError as error:
                self.error = error
                return
            t, host = self._now(), host.removeprefix("::ffff:")
            if self._sender not in (None, host):
                self._drop(f"they come from {host}, and only {self._sender} is heeded")
            elif not allowance.admits(t, len(datagram)):
                self._drop(f"more than {BYTES_A_SECOND // 1000} kB a second are coming")
                self._ending.wait(0.002)  # The system drops the rest more cheaply.
            else:
                try:
                    self.arrivals.append((t, readings(datagram)))
                except MalformedError as error:
                    self._drop(str(error))
            self.heard += 1

    def _drop(self, why: str) -> None:
        self.dropped, self.complaint = self.dropped + 1, why
