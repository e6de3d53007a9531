"""A server with its input: one thread polls the source, and both services hear what it gives."""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace

from app.serve.compression import CompressionService
from app.serve.credentials import Credentials
from app.serve.inputs import InputService
from app.serve.server import Server
from app.serve.sources import PushedHead, Shared
from app.serve.stand_in import StandIn
from hardware.remote.address import Address
from hardware.table import open_each
from input.body import Body
from input.command import TICK
from input.pose import Vec2
from input.source import READY, Capability, Health, SourceContext
from locomotion.walking.tables import Shelf

POLL_SECONDS = 0.0005  # while anyone is connected; a sample waits for half of it on average
RECONNECT_SECONDS = 1.0


class Station:
    """Making one takes the port, and touches no device. `inputs` is `A[,B]`, or "" for none."""

    def __init__(
        self,
        address: Address,
        credentials: Credentials | None,
        inputs: str,
        context: SourceContext,
        outline: Sequence[Vec2],
        shelf: Shelf,
        once: bool = False,
    ) -> None:
        self._now = now = context.clock.now
        self._person, pushed = StandIn(now, context.settings.left_handed), PushedHead(now)
        sources = open_each(inputs, replace(context, person=self._person)) if inputs else {}
        self.source = Shared(sources or {"tracker": pushed}, context.settings, once)
        self._tracks = bool(sources) and self.source.provides >= {Capability.HEAD, Capability.GAZE}
        self.inputs = InputService(self.source.provides, now, self._person)
        self.compression = CompressionService(outline, shelf, now, pushed.hear)
        self._server = Server(address, credentials, self.inputs, self.compression)
        self.address = self._server.address
        self.status = READY
        self._retry_at = now() + RECONNECT_SECONDS

    def start(self) -> None:
        self.source.start()
        self.step()
        self._server.start()

    def step(self) -> list[Body]:
        source = self.source
        if self.inputs.admit():  # The first to listen hears a recording from its start.
            source.rewind()
        if Capability.PERFORMER in source.provides:
            self._person.update()
        for output in self.inputs.take_outputs():
            source.send(output)
        bodies, self.status = source.poll(), source.status()
        self.inputs.publish(bodies, self.status)
        for body in bodies if self._tracks else ():
            self.compression.observe(body)
        if self.status.health is not Health.FAILED:
            self._retry_at = self._now() + RECONNECT_SECONDS
        elif self._now() >= self._retry_at:
            source.reconnect()
            self._retry_at = self._now() + RECONNECT_SECONDS
        return bodies

    def run(self, going: Callable[[], bool]) -> None:
        while going():
            self.step()
            wanted = self.inputs.listeners or (self._tracks and self.compression.sessions)
            time.sleep(POLL_SECONDS if wanted else TICK)

    def close(self) -> None:
        self._server.close()
        self.source.stop()
