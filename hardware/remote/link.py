"""Keeps a stream from a server open, on threads of its own, and sends outputs back."""

import atexit
import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import closing, suppress
from itertools import chain

import grpc

from hardware.remote import gambol_pb2 as pb
from hardware.remote import wire
from hardware.remote.address import Address
from hardware.remote.connection import Connection
from hardware.remote.invitation import Invitation
from hardware.remote.performance import Performance, performance_message, performance_of
from hardware.remote.timeline import Arrival, ClockOffset
from input.errors import BadInputError, MissingDeviceError
from input.source import Capability, Health, Jointed, Output, Status

PATIENCE = 2.0  # s that a first call waits for a server that is just starting
RETRY_SECONDS = 0.25
PING_SECONDS = 0.25
MAX_WAITING = 1024  # samples that have not been polled
MAX_OUTPUTS = 16

_FIRST_PINGS = 4
_REFUSALS = (grpc.StatusCode.INVALID_ARGUMENT, grpc.StatusCode.FAILED_PRECONDITION)


def describe(
    address: Address, invitation: Invitation | None
) -> tuple[frozenset[Capability], Status]:
    """Blocks for one round trip, or for a few seconds before it raises MissingDeviceError."""
    deadline = time.monotonic() + PATIENCE
    while True:
        with closing(Connection(address, invitation)) as connection:
            try:
                reply = connection.call("Describe", pb.Empty(), pb.Description)
                return wire.read_provides(reply.provides), wire.read_status(reply.status)
            except grpc.RpcError as error:
                absent = (grpc.StatusCode.UNAVAILABLE, grpc.StatusCode.DEADLINE_EXCEEDED)
                if error.code() not in absent or time.monotonic() > deadline:
                    raise MissingDeviceError(connection.explain(error)) from None
        time.sleep(RETRY_SECONDS)


class Link:
    """From `start` until `halt`. No method blocks."""

    def __init__(
        self,
        address: Address,
        invitation: Invitation | None,
        now: Callable[[], float],
        status: Status,
    ) -> None:
        self._address, self._invitation, self._now = address, invitation, now
        self.status = status  # as given, until there is news
        self.provides: frozenset[Capability] | None = None
        self.heard = now()  # when the newest update was sent, on our clock
        self.offset = ClockOffset()
        self.arrivals: deque[Arrival] = deque(maxlen=MAX_WAITING)
        self._outputs: deque[Output] = deque(maxlen=MAX_OUTPUTS)
        self._performance: Performance | None = None
        self._halted, self._wake = threading.Event(), threading.Event()
        self._thread = threading.Thread(target=self._keep_up, name="remote", daemon=True)

    def start(self) -> None:
        atexit.register(self._finish)  # A thread that is inside gRPC must not outlive Python.
        self._thread.start()

    def halt(self) -> None:
        self._halted.set()
        self._wake.set()

    def send(self, output: Output) -> None:
        self._outputs.append(output)
        self._wake.set()

    def perform(self, person: Jointed) -> None:
        self._performance = performance_of(person)
        self._wake.set()

    def _finish(self) -> None:
        self.halt()
        self._thread.join(PATIENCE)

    def _keep_up(self) -> None:
        while not self._halted.is_set():
            connection = Connection(self._address, self._invitation)
            trouble = self._converse(connection)
            if not self._halted.is_set():
                self.status = Status(Health.FAILED, trouble)
            self._halted.wait(RETRY_SECONDS)
        atexit.unregister(self._finish)

    def _converse(self, connection: Connection) -> str:
        """Until either direction fails. Returns why."""
        self.offset, troubles = ClockOffset(), list[str]()
        listener = threading.Thread(
            target=self._listen, args=(connection, troubles), name="remote-listener", daemon=True
        )
        try:
            self._ping(connection)
            self._outputs.clear()  # A buzz that is late means nothing.
            listener.start()
            for _ in range(_FIRST_PINGS):
                self._ping(connection)
            self._speak(connection, troubles)
        except (grpc.RpcError, BadInputError) as error:
            troubles.append(connection.explain(error))
        finally:
            connection.close()
            if listener.ident:
                listener.join()
        return troubles[0] if troubles else ""

    def _speak(self, connection: Connection, troubles: list[str]) -> None:
        """The pings also find a server that has gone silent, for they time out."""
        ping_at, performed = 0.0, None
        while not (troubles or self._halted.is_set()):
            self._wake.clear()
            if time.monotonic() >= ping_at:
                ping_at, performed = time.monotonic() + PING_SECONDS, None
                self._ping(connection)
            for _ in range(len(self._outputs)):
                _offer(connection, "SendOutput", wire.output_message(self._outputs.popleft()))
            if (performance := self._performance) and performance is not performed:
                performed = performance
                _offer(connection, "Perform", performance_message(performance))
            self._wake.wait(ping_at - time.monotonic())

    def _ping(self, connection: Connection) -> None:
        asked = self._now()
        reading = connection.call("ReadClock", pb.Empty(), pb.ClockReading)
        self.offset.hear(asked, wire.within("t", reading.t, -wire.LATEST, wire.LATEST), self._now())

    def _listen(self, connection: Connection, troubles: list[str]) -> None:
        trouble = connection.explain(None)
        try:
            with suppress(StopIteration):
                updates = connection.updates()
                first = next(updates)
                self.provides = wire.read_provides(first.description.provides)
                for update in chain([first], updates):
                    self._take(update, first.description.instance)
        except BadInputError as error:
            trouble = f"The server at {self._address} sends nonsense. {error}"
        except (grpc.RpcError, ValueError) as error:
            trouble = connection.explain(error)
        finally:
            troubles.append(trouble)
            self._wake.set()

    def _take(self, update: pb.Update, instance: str) -> None:
        sent, offset = wire.within("t", update.t, -wire.LATEST, wire.LATEST), self.offset.seconds
        for body in update.bodies:
            self.arrivals.append(Arrival(wire.read_body(body), sent, offset, instance))
        self.heard = sent - offset
        self.status = from_server(self._address, wire.read_status(update.status))


def from_server(address: Address, status: Status) -> Status:
    """A failure says which machine it is on."""
    failed = status.health is Health.FAILED
    return Status(status.health, f"At {address}: {status.message}") if failed else status


def _offer(connection: Connection, method: str, request: pb.Output | pb.Performance) -> None:
    """That the server will not have it is no reason to hang up."""
    try:
        connection.call(method, request, pb.Empty)
    except grpc.RpcError as error:
        if error.code() not in _REFUSALS:
            raise
