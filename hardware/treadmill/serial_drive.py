"""A treadmill that speaks our serial protocol.

Its heartbeat is the `RUN` line itself, which only the frame thread sends. So a frame loop that
stalls, or an app that dies, stops the belt with no help from this side.
"""

import math

from hardware.serial_port import SerialPort
from hardware.treadmill import protocol
from hardware.treadmill.protocol import Report, Reports
from input.belt import STALL_SECONDS, Deck, Reading
from input.errors import MissingDeviceError
from input.pose import Vec2
from input.source import Clock

STOP_SECONDS = 0.1  # between orders to stop


class SerialDrive:
    def __init__(self, deck: Deck, name: str, baud: int, clock: Clock) -> None:
        self._deck, self._name, self._baud, self._clock = deck, name, baud, clock
        self._port: SerialPort | None = None
        self._fault = f"{name} is not open."
        self._reports, self._report = Reports(), Report(protocol.VERSION)
        self._armed_at: float | None = None
        self._heard_at = self._ran_at = self._stopped_at = -math.inf

    def open(self) -> None:
        self._reports, self._heard_at = Reports(), -math.inf
        try:
            self._port = SerialPort(self._name, self._baud, self._clock.now, steady=True)
        except MissingDeviceError as error:
            self._fault = str(error)

    def close(self) -> None:
        self._stopped_at = -math.inf
        self.halt()
        if self._port:
            self._port.close()
        self._port = None

    def read(self) -> Reading:
        if not self._port:
            return Reading(fault=self._fault)
        for chunk in self._port.read():
            for report in self._reports.feed(chunk.data):
                self._report, self._heard_at = report, chunk.t
        now, fault = self._clock.now(), self._port.fault or self._complaint()
        if self._armed_at is not None:
            answered = self._report.state == protocol.ARMED
            if fault or not (answered or now - self._armed_at <= STALL_SECONDS):
                self.halt()
        heard = now - self._heard_at <= STALL_SECONDS
        drive = self._report.drive if heard else (0.0, 0.0)
        return Reading(drive, self._armed_at is not None, fault)

    def arm(self) -> None:
        if self._port:
            self._armed_at = self._ran_at = self._clock.now()
            self._port.write(protocol.arm())

    def run(self, drive: Vec2) -> None:
        now = self._clock.now()
        if not self._port or self._armed_at is None or now - self._ran_at > STALL_SECONDS:
            self.halt()
        else:
            self._ran_at = now
            self._port.write(protocol.run(self._deck.allowed(drive), self._deck.acceleration))

    def halt(self) -> None:
        now = self._clock.now()
        if self._port and (self._armed_at is not None or now - self._stopped_at >= STOP_SECONDS):
            self._stopped_at = now
            self._port.write(protocol.stop())
        self._armed_at = None

    def _complaint(self) -> str | None:
        name, report = self._name, self._report
        if self._clock.now() - self._heard_at > STALL_SECONDS:
            return f"No treadmill answers on {name}. Check its power, and the baud rate."
        if report.version != protocol.VERSION:
            return (
                f"The treadmill on {name} speaks version {report.version}. "
                f"It must speak {protocol.VERSION}."
            )
        if report.kind != self._deck.kind:
            return f"The treadmill on {name} is {report.kind[:20]}. Set `kind` to match."
        if report.state == protocol.LOCKED:
            return "The treadmill is locked. Release its emergency stop."
        return None
