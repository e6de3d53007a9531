"""The input `osc`: whichever trackers another program sends to a UDP port."""

import errno
import math

from hardware.osc.decoder import LOST_SECONDS, Decoder
from hardware.osc.listener import Listener
from hardware.osc.options import osc_options
from hardware.osc.roles import NAMED, NUMBERED
from hardware.remote.wire import printable
from input.body import Body
from input.errors import BadInputError
from input.source import (
    READY,
    Capability,
    Health,
    Output,
    Signal,
    SourceContext,
    Status,
    capabilities_of,
)

FRAME_SECONDS = 0.004  # within which datagrams belong to one sample


class Osc:
    live = True

    def __init__(self, argument: str, context: SourceContext) -> None:
        if context.performer:
            raise BadInputError("The bot cannot wear OSC trackers. Drop --autoplay.")
        self._options = options = osc_options(argument, context)
        self._clock = context.clock
        promised = options.roles or (NUMBERED | NAMED if options.vmc else NUMBERED)
        self.provides = capabilities_of(promised.values())
        if options.gaze and Capability.HEAD in self.provides:
            self.provides |= {Capability.GAZE}
        self._listener: Listener | None = None
        self._fault: str | None = None
        self._decoder = self._new_decoder()
        self._last = Body(-math.inf)

    def start(self) -> None:
        self.stop()
        address, self._fault, self._decoder = self._options.address, None, self._new_decoder()
        try:
            self._listener = Listener(address, self._options.sender, self._clock.now)
        except OSError as error:
            remedy = (
                "Close the program that has it, such as VRChat, or use another: osc:PORT."
                if error.errno == errno.EADDRINUSE
                else "Give an address of this machine and a port above 1023: osc:HOST:PORT."
            )
            self._fault = f"Cannot listen for OSC on {address}: {error.strerror}.\n{remedy}"

    def stop(self) -> None:
        if self._listener:
            self._listener.close()
        self._listener = None

    def status(self) -> Status:
        listener, address = self._listener, self._options.address
        if self._fault:
            return Status(Health.FAILED, self._fault)
        if listener and listener.error:
            return Status(Health.FAILED, f"OSC on {address} failed: {listener.error.strerror}.")
        if self._last.parts:
            return READY
        if strangers := self._decoder.strangers:
            names = printable(", ".join(strangers))
            return Status(Health.WAITING, f"These OSC trackers have no role: {names}. Set roles.")
        if listener and listener.complaint:
            return Status(Health.WAITING, f"OSC messages are being dropped: {listener.complaint}.")
        return Status(Health.WAITING, f"No trackers are heard. Send their OSC to {address}.")

    def poll(self) -> list[Body]:
        arrivals = self._listener.arrivals if self._listener else None
        samples, began, told = [], None, 0.0
        for t, readings in [arrivals.popleft() for _ in range(len(arrivals))] if arrivals else ():
            if began is not None and t - began > FRAME_SECONDS:
                samples.append(self._sample(told))
                began = None
            if sum(self._decoder.hear(t, reading) for reading in readings):
                began, told = t if began is None else began, t
        now = self._clock.now()
        if began is not None:
            samples.append(self._sample(told))
        elif self._last.parts and now - self._last.t > LOST_SECONDS:
            samples.append(self._sample(now))
        return samples

    def send(self, output: Output) -> None:
        """Trackers take no outputs."""

    def signal(self) -> Signal:
        values = {"listening on": str(self._options.address)}
        if listener := self._listener:
            values["datagrams"] = f"{listener.heard}, of which {listener.dropped} dropped"
            if listener.complaint:
                values["last dropped"] = listener.complaint
        if self._decoder.strangers:
            values["no role"] = printable(", ".join(self._decoder.strangers))
        return Signal(values=values)

    def _sample(self, t: float) -> Body:
        self._last = self._decoder.body(max(t, self._last.t))
        return self._last

    def _new_decoder(self) -> Decoder:
        options = self._options
        shift = (-options.x, -options.y, -options.z)
        return Decoder(options.roles or NUMBERED | NAMED, shift, options.gaze)
