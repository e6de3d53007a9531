"""The way to a real receiver: a named port, or whichever USB adapter is heard to send frames."""

from hardware.psd.protocol import BAUD, Parser
from hardware.serial_port import Chunk, SerialPort, likely_ports
from input.errors import MissingDeviceError
from input.source import Clock

_NO_ADAPTER = "No USB serial adapter is connected. Plug the PSD receiver in, or name it: psd:PORT."


class SerialLink:
    """It only listens, so a port that turns out to be another device's is sent nothing."""

    live = True

    def __init__(self, port: str, clock: Clock) -> None:
        self._wanted, self._clock = port, clock
        self._listening: list[tuple[SerialPort, Parser]] = []
        self._refusal: str | None = None

    @property
    def name(self) -> str:
        return ", ".join(port.name for port, _ in self._listening)

    @property
    def fault(self) -> str | None:
        faults = [port.fault for port, _ in self._listening]
        return (faults[0] if all(faults) else None) if faults else self._refusal

    def open(self) -> None:
        self.close()
        self._refusal = _NO_ADAPTER
        for name in [self._wanted] if self._wanted else likely_ports():
            try:
                port = SerialPort(name, BAUD, self._clock.now, steady=True)
                self._listening.append((port, Parser()))
            except MissingDeviceError as error:
                self._refusal = str(error)

    def close(self) -> None:
        while self._listening:
            self._listening.pop()[0].close()

    def read(self) -> list[Chunk]:
        if len(self._listening) == 1:
            return self._listening[0][0].read()
        for port, parser in self._listening:
            chunks = port.read()
            if parser.feed(b"".join(chunk.data for chunk in chunks)) or parser.foreign_version:
                self._listening.remove((port, parser))
                self.close()
                self._listening = [(port, parser)]
                return chunks
        return []
