"""One serial port: finds its baud and which make is on it, sets that up, and then streams."""

import struct
from collections.abc import Callable, Generator
from dataclasses import dataclass, field
from typing import TypeVar

from hardware.imu import witmotion, xsens
from hardware.imu.stream import Arrival, Stream
from hardware.imu.witmotion import WitMotionParser
from hardware.imu.xsens import MASTER, Mid, XsensParser
from hardware.serial_port import Chunk, SerialPort
from input.errors import MissingDeviceError

BAUDS = (115_200, 9600, 460_800, 230_400, 921_600)
LISTEN_SECONDS = 0.4  # at each. A new WitMotion speaks ten times a second.
REPLY_SECONDS, TRIES = 0.3, 3
COMMAND_SECONDS = 0.05  # that a WitMotion is given for each command, since it never answers
TAGGED_RATE, LEGACY_RATES = 100, (120, 100)  # Hz
USABLE = 0.9  # share of a port's baud

_Result = TypeVar("_Result")
_Steps = Generator[None, None, _Result]  # Each yield waits for the next poll.


@dataclass
class Memory:
    """What is known of a port, which outlasts closing it."""

    baud: int = 0  # the index of the next to try
    # The Xsens that have been set up, by name, and whether each speaks MTData2.
    tagged: dict[str, bool] = field(default_factory=dict)


class Channel:
    """Nothing is written to a port that was not `named` until it is heard to be a sensor's.

    `socket` names the port in a way that replugging does not change.
    """

    def __init__(
        self,
        name: str,
        socket: str,
        named: bool,
        bauds: tuple[int, ...],
        memory: Memory,
        now: Callable[[], float],
    ) -> None:
        self.name = name
        self.stream: Stream | None = None
        self.found = False  # A sensor has been heard, though it may not be set up yet.
        self._socket, self._named, self._bauds = socket, named, bauds
        self._memory, self._now = memory, now
        self._port: SerialPort | None = None
        self._refusal: str | None = None
        self._xsens, self._noisy = XsensParser(), False
        self._sensors = 0  # in the last Xsens packet
        self._halted = False  # An Xsens is waiting for orders, and would stay silent if left so.
        self._steps = self._set_up()
        self.read()

    @property
    def fault(self) -> str | None:
        return self._refusal or (self._port.fault if self._port else None)

    def read(self) -> list[Arrival]:
        if self.stream:
            return [arrival for chunk in self._chunks() for arrival in self.stream.feed(chunk)]
        try:
            next(self._steps, None)
        except MissingDeviceError as error:
            self._refusal = str(error)
            self.close()
        return []

    def close(self) -> None:
        self._steps.close()
        if self._halted:
            self._halted = False
            self._write(xsens.frame(Mid.GO_TO_MEASUREMENT))
        if self._port:
            self._port.close()

    def _chunks(self) -> list[Chunk]:
        return self._port.read() if self._port else []

    def _write(self, data: bytes) -> None:
        if self._port:
            self._port.write(data)

    def _open(self, baud: int) -> None:
        if self._port:
            self._port.close()
        self._port, self._xsens = SerialPort(self.name, baud, self._now, True), XsensParser()

    def _listen(self) -> bytes:
        data = b"".join(chunk.data for chunk in self._chunks())
        self._noisy |= bool(data)
        for packet in self._xsens.feed(data):
            self._sensors = len(packet.readings)
        return data

    def _wait(self, seconds: float) -> _Steps[None]:
        until = self._now() + seconds
        while self._now() < until:
            yield

    def _set_up(self) -> _Steps[None]:
        memory, noisy = self._memory, False
        for _ in self._bauds:
            baud = self._bauds[memory.baud % len(self._bauds)]
            self._open(baud)
            other, packets, until = WitMotionParser(), 0, self._now() + LISTEN_SECONDS
            asked, noisy, self._noisy = not self._named, noisy or self._noisy, False
            while (left := until - self._now()) > 0:
                if not (asked or self._noisy) and left < LISTEN_SECONDS / 2:
                    asked = True  # An Xbus Master says nothing until it is spoken to.
                    self._write(xsens.frame(Mid.GO_TO_CONFIG))
                yield
                packets += len(other.feed(self._listen()))
                known = (Mid.DATA, Mid.DATA_2, Mid.WAKE_UP, Mid.GO_TO_CONFIG + 1)
                if self._sensors or any(each.mid in known for each in self._xsens.others):
                    self.found = True
                    self.stream = yield from self._set_up_xsens(baud)
                    return
                if packets > 1:
                    self.found = True
                    self.stream = yield from self._set_up_witmotion(baud)
                    return
            memory.baud += 1
        noisy |= self._noisy
        heard = "sends bytes, but no Xsens or WitMotion frames" if noisy else "is silent"
        raise MissingDeviceError(f"{self.name} {heard}. Check the port and the sensor's power.")

    def _set_up_witmotion(self, baud: int) -> _Steps[Stream]:
        if baud < witmotion.BAUD and len(self._bauds) > 1:
            yield from self._order(witmotion.SET_BAUD)
            self._open(witmotion.BAUD)
            parser, until = WitMotionParser(), self._now() + 2 * LISTEN_SECONDS
            while not parser.feed(self._listen()):
                if self._now() > until:
                    raise MissingDeviceError(
                        f"The WitMotion on {self.name} stays at {baud} baud, which is too slow. "
                        f"Set it to {witmotion.BAUD} with its maker's program."
                    )
                yield
            self._memory.baud = self._bauds.index(witmotion.BAUD)
        for command in witmotion.SET_OUTPUTS:
            yield from self._order(command)
        self._chunks()
        return Stream(WitMotionParser(), [f"WitMotion at {self._socket}"], witmotion.RATE)

    def _order(self, command: bytes) -> _Steps[None]:
        for data in (witmotion.UNLOCK, command):
            self._write(data)
            yield from self._wait(COMMAND_SECONDS)

    def _set_up_xsens(self, baud: int) -> _Steps[Stream]:
        self._halted = True
        if (yield from self._ask(Mid.GO_TO_CONFIG)) is None:
            if not self._sensors:
                raise self._refused("does not answer, and sends no acceleration and rate of turn")
            names = [f"Xsens {n + 1} at {self._socket}" for n in range(self._sensors)]
            return Stream(self._xsens, names, LEGACY_RATES[0])  # Its cable runs only one way.
        own, tagged = _named((yield from self._demand(Mid.REQUEST_ID))), self._memory.tagged
        fresh = own not in tagged  # A sensor stores its set-up, so that is written only once.
        is_tagged = (yield from self._set_up_tagged()) if fresh else tagged[own]
        names, rate = [own], TAGGED_RATE
        if not is_tagged:
            names, rate = yield from self._set_up_legacy(own, baud, fresh)
        tagged[own] = is_tagged
        yield from self._demand(Mid.GO_TO_MEASUREMENT)
        self._halted = False
        return Stream(self._xsens, names, rate)

    def _set_up_tagged(self) -> _Steps[bool]:
        """False if it does not know MTData2. Not every model has a magnetometer."""
        timing = dict.fromkeys((xsens.COUNTER, xsens.TICKS), xsens.ALWAYS)
        for wanted in ((xsens.ACCEL, xsens.GYRO, xsens.FIELD), (xsens.ACCEL, xsens.GYRO)):
            outputs = xsens.outputs(timing | dict.fromkeys(wanted, TAGGED_RATE))
            if (yield from self._ask(Mid.SET_OUTPUTS, outputs)) is not None:
                return True
        return False

    def _set_up_legacy(self, own: str, baud: int, fresh: bool) -> _Steps[tuple[list[str], int]]:
        """An MTx lists itself as its bus, and an Xbus Master its sensors."""
        listed = yield from self._demand(Mid.INIT_BUS)
        names = [_named(listed[at : at + 4]) for at in range(0, len(listed), 4)]
        alone = names == [own]
        if not (alone or 1 < len(names) <= xsens.MOST_SENSORS):
            raise MissingDeviceError(
                f"The Xbus Master on {self.name} has {len(names)} sensors. "
                f"Connect 2 to {xsens.MOST_SENSORS}, or one by its own cable."
            )
        bits = 10 * len(xsens.frame(Mid.DATA, bytes(2 + xsens.BLOCKS[0].size * len(names))))
        rate = next((rate for rate in LEGACY_RATES if rate * bits <= USABLE * baud), None)
        if not rate:
            raise self._refused(f"needs 460800 baud for {len(names)} sensors, and has {baud}")
        if fresh:
            yield from self._demand(Mid.SET_PERIOD, struct.pack(">H", xsens.PERIOD_HZ // rate))
            mode = struct.pack(">H", xsens.CALIBRATED)
            settings = struct.pack(">I", xsens.WITH_COUNTER * alone)  # A bus has its own.
            for bus in [MASTER] if alone else range(1, len(names) + 1):
                yield from self._demand(Mid.SET_OUTPUT_MODE, mode, bus)
                yield from self._demand(Mid.SET_OUTPUT_SETTINGS, settings, bus)
        return names, rate

    def _ask(self, mid: Mid, data: bytes = b"", bus: int = MASTER) -> _Steps[bytes | None]:
        """The reply's data, or None if it is an error or never comes."""
        for _ in range(TRIES):
            self._xsens = XsensParser()  # Half a frame would hold the reply up.
            self._write(xsens.frame(mid, data, bus))
            until, waiting = self._now() + REPLY_SECONDS, True
            while waiting:
                yield
                waiting = self._now() < until
                self._listen()
                for reply in self._xsens.others:
                    if reply.mid in (mid + 1, Mid.ERROR):
                        return None if reply.mid == Mid.ERROR else reply.data
        return None

    def _demand(self, mid: Mid, data: bytes = b"", bus: int = MASTER) -> _Steps[bytes]:
        reply = yield from self._ask(mid, data, bus)
        if reply is None:
            raise self._refused(f"refuses the order {mid.name}")
        return reply

    def _refused(self, problem: str) -> MissingDeviceError:
        return MissingDeviceError(f"The Xsens on {self.name} {problem}. Set it up in MT Manager.")


def _named(identifier: bytes) -> str:
    return f"Xsens {identifier.hex().upper()[:16]}"
