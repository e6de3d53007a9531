"""The Inputs service: hands one source's samples to each listener, and outputs back to it."""

import math
import secrets
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

import grpc

from app.serve.gate import RefusedError
from app.serve.stand_in import StandIn
from hardware.remote import gambol_pb2 as pb
from hardware.remote import wire
from hardware.remote.performance import read_performance
from input.body import Body
from input.command import TICK
from input.source import READY, Capability, Health, Output, Status

HEARTBEAT_SECONDS = 0.1
HUNG_SECONDS = 2.0  # without a poll, after which the input counts as failed
MAX_BEHIND = 256  # updates that wait for one listener
MAX_BODIES = 16  # in one update
MAX_OUTPUTS = 64  # that wait for the source

_HUNG = Status(Health.FAILED, "The input has stopped answering. Restart gambol serve.")


class _Listener:
    def __init__(self) -> None:
        self.updates: deque[bytes] = deque(maxlen=MAX_BEHIND)
        self.woken = threading.Event()


class InputService:
    """The source's thread calls `admit`, `publish` and `take_outputs`; gRPC's call the rest."""

    def __init__(
        self, provides: frozenset[Capability], now: Callable[[], float], person: StandIn
    ) -> None:
        self._provides, self._now, self._person = provides, now, person
        self._instance = secrets.token_hex(8)
        self._lock = threading.Lock()
        self._listeners: dict[_Listener, bool] = {}  # whether each has been admitted
        self._outputs: deque[Output] = deque(maxlen=MAX_OUTPUTS)
        self._status, self._published = READY, now()
        self._last = Body(-math.inf)

    @property
    def listeners(self) -> int:
        return len(self._listeners)

    def admit(self) -> bool:
        """Newcomers hear what is published from now on. Returns whether they are the first."""
        with self._lock:
            first = bool(self._listeners) and not any(self._listeners.values())
            self._listeners = dict.fromkeys(self._listeners, True)
        return first

    def publish(self, bodies: Sequence[Body], status: Status) -> None:
        now, news = self._now(), [body for body in bodies if self._is_news(body)]
        with self._lock:
            listeners = [each for each, admitted in self._listeners.items() if admitted]
        if listeners and (news or status != self._status):
            for first in range(0, len(news) or 1, MAX_BODIES):
                update = pb.Update(t=now, status=wire.status_message(status))
                for body in news[first : first + MAX_BODIES]:
                    wire.put_body(update.bodies.add(), body)
                data = update.SerializeToString()
                for listener in listeners:
                    listener.updates.append(data)
                    listener.woken.set()
        self._status, self._published = status, now

    def take_outputs(self) -> list[Output]:
        return [self._outputs.popleft() for _ in range(len(self._outputs))]

    def describe(self, request: pb.Empty, context: grpc.ServicerContext) -> pb.Description:
        return pb.Description(
            provides=sorted(self._provides), status=self._status_now(), instance=self._instance
        )

    def read_clock(self, request: pb.Empty, context: grpc.ServicerContext) -> pb.ClockReading:
        return pb.ClockReading(t=self._now())

    def stream_bodies(self, request: pb.Empty, context: grpc.ServicerContext) -> Iterator[bytes]:
        listener = _Listener()
        with self._lock:
            self._listeners[listener] = False
        if not context.add_callback(lambda: self._drop(listener)):
            self._drop(listener)
        description = self.describe(request, context)
        if description.status.health == pb.HEALTH_ENDED:  # It may be about to start again.
            description.status.CopyFrom(wire.status_message(Status(Health.WAITING)))
        first = pb.Update(t=self._now(), status=description.status, description=description)
        yield first.SerializeToString()
        while context.is_active():
            if not listener.woken.wait(HEARTBEAT_SECONDS):
                yield pb.Update(t=self._now(), status=self._status_now()).SerializeToString()
            listener.woken.clear()
            while listener.updates:
                yield listener.updates.popleft()

    def send_output(self, request: pb.Output, context: grpc.ServicerContext) -> pb.Empty:
        self._outputs.append(wire.read_output(request))
        return pb.Empty()

    def perform(self, request: pb.Performance, context: grpc.ServicerContext) -> pb.Empty:
        unable = grpc.StatusCode.FAILED_PRECONDITION
        if Capability.PERFORMER not in self._provides:
            raise RefusedError(unable, "The input senses no simulated person. Serve a sim- one.")
        if not self._person.pose(context.peer(), read_performance(request)):
            raise RefusedError(unable, "Another client is posing the simulated person.")
        return pb.Empty()

    def _drop(self, listener: _Listener) -> None:
        with self._lock:
            self._listeners.pop(listener, None)
        listener.woken.set()

    def _status_now(self) -> pb.Status:
        hung = self._now() - self._published > HUNG_SECONDS
        return wire.status_message(_HUNG if hung else self._status)

    def _is_news(self, body: Body) -> bool:
        """A gamepad answers every poll with its state, which is worth repeating once a tick."""
        if body.t - self._last.t < TICK and replace(body, t=self._last.t) == self._last:
            return False
        self._last = body
        return True
