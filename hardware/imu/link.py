"""The way to real sensors: named ports, or whichever USB adapters are heard to be theirs."""

import os
from collections import defaultdict
from collections.abc import Collection, Sequence

from hardware.imu.channel import BAUDS, Channel, Memory
from hardware.imu.options import Options
from hardware.imu.stream import Arrival, Stream
from hardware.serial_port import likely_ports
from input.source import Clock

_NO_ADAPTER = (
    "No USB serial adapter is connected. Plug the sensors in, or name them: imu:PORT,PORT."
)


class SerialLink:
    live = True

    def __init__(self, options: Options, clock: Clock, usual: Sequence[str] = ()) -> None:
        """The `usual` ports are tried alone at first, so as to disturb no other device."""
        self._options, self._clock, self._usual = options, clock, usual
        self._channels: list[Channel] = []
        self._memories = defaultdict[str, Memory](Memory)

    @property
    def streams(self) -> dict[str, Stream]:
        return {each.name: each.stream for each in self._channels if each.stream}

    @property
    def seeking(self) -> bool:
        return any(not (each.stream or each.fault) for each in self._channels)

    @property
    def hopeful(self) -> bool:
        return any(each.found and not (each.stream or each.fault) for each in self._channels)

    @property
    def fault(self) -> str | None:
        """A port that was only a guess may fail, so long as another does not."""
        for each in self._channels:
            if each.fault and (each.found or self._options.ports):
                return each.fault
        faults = [each.fault for each in self._channels]
        return (faults[0] if all(faults) else None) if faults else _NO_ADAPTER

    def open(self) -> None:
        self.close()
        options, usual, self._usual = self._options, self._usual, ()
        names: Sequence[str] = options.ports or likely_ports()
        if not options.ports and usual and set(usual) <= set(names):
            names = usual
        bauds, sockets = (options.baud,) if options.baud else BAUDS, _sockets()
        for name in dict.fromkeys(names):
            socket, memory = sockets.get(os.path.realpath(name), name), self._memories[name]
            named = bool(options.ports)
            self._channels.append(Channel(name, socket, named, bauds, memory, self._clock.now))

    def close(self) -> None:
        while self._channels:
            self._channels.pop().close()

    def keep(self, sensors: Collection[str]) -> None:
        """Lets go of the ports that carry none of these."""
        for each in [*self._channels]:
            if not (each.stream and any(name in sensors for name in each.stream.names)):
                self._channels.remove(each)
                each.close()

    def read(self) -> list[Arrival]:
        arrivals = [arrival for each in self._channels for arrival in each.read()]
        return sorted(arrivals, key=lambda arrival: arrival.t)


def _sockets() -> dict[str, str]:
    """A WitMotion has no serial number, and ports are numbered as they appear. Sockets stay put."""
    from serial.tools.list_ports import comports

    return {
        os.path.realpath(port.device): f"USB {port.location}"
        for port in comports()
        if port.location
    }
