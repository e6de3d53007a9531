import time
from dataclasses import replace

import pytest

from app.clock import AppClock
from hardware.imu.driver import open_imu
from hardware.serial_port import SerialPort
from input.command import TICK_RATE
from input.source import Health
from tests.cable import until

UPRIGHT = [[1, 0, 0], [0, 1, 0], [0, 0, 1]]


class Bench:
    """Stand-ins on real pseudo-terminals. Time waits for their bytes, so load changes nothing."""

    def __init__(self, cable, context):
        self.clock, self.lines, self.devices, self.sources = AppClock(), {}, {}, []
        self._cable, self.context = cable, replace(context, clock=self.clock)

    def plug(self, device):
        line = self._cable()
        self.lines[line.name], self.devices[line.name] = line, device
        return line.name

    def open(self, argument, places=None, start=True):
        sensors = {name: {"place": at, "axes": UPRIGHT} for name, at in (places or {}).items()}
        calibration = {"imu": {"sensors": sensors}} if places else {}
        source = open_imu(argument, replace(self.context, calibration=calibration))
        self.sources.append(source)
        if start:
            source.start()
        return source

    def run(self, source, seconds, until=None):
        """As the app does, it retries a failed source each second."""
        bodies = []
        for _ in range(round(seconds * TICK_RATE)):
            self.clock.ticks += 1
            bodies += source.poll()
            if source.status().health is until:
                return bodies
            if source.status().health is Health.FAILED and self.clock.ticks % TICK_RATE == 0:
                source.stop(), source.start()
        assert until is None, source.status()
        return bodies


@pytest.fixture
def bench(cable, context, monkeypatch):
    bench = Bench(cable, context)

    class Paced(SerialPort):
        def __init__(self, name, baud, *others):
            super().__init__(name, baud, *others)
            self.baud, self.line, self.device = baud, bench.lines[name], bench.devices[name]

        def read(self):
            if self.line.device is None:
                until(lambda: self.fault)
                return []
            data, chunks = self.device.said(bench.clock.now(), self.baud), []
            self.line.send(data)
            while sum(len(chunk.data) for chunk in chunks) < len(data):
                assert not self.fault
                time.sleep(1e-5)
                chunks += super().read()
            return chunks

        def write(self, data):
            super().write(data)
            if self.line.device is None:
                return
            received = bytearray()
            until(lambda: received.extend(self.line.received()) or len(received) == len(data))
            self.device.hear(bytes(received), self.baud)

    monkeypatch.setattr("hardware.imu.channel.SerialPort", Paced)
    monkeypatch.setattr("hardware.imu.link.likely_ports", lambda: list(bench.lines))
    yield bench
    for source in bench.sources:
        source.stop()
