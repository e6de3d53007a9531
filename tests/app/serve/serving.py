"""Servers for tests, each on a loopback port of its own."""

import json
import subprocess
import sys
import threading
import time
from pathlib import Path

import grpc
import pytest
from google.protobuf.message_factory import GetMessageClass

from app.clock import AppClock
from app.serve.station import Station
from app.settings import Settings
from app.venue import cached
from hardware.remote import gambol_pb2 as pb
from hardware.remote.address import LOOPBACK, Address
from input.source import Capability, SourceContext, Status
from locomotion.walking.room import rectangle

ROOT = Path(__file__).parents[3]
PATIENCE = 30.0  # s


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.005)
    return value


def live_context(ahead=0.0, **rest):
    clock = AppClock()
    clock.ticks = round(90 * ahead)
    clock.go_live()
    return SourceContext(clock, rest.pop("settings", Settings()), **rest)


def refusal(call, *arguments, **options):
    with pytest.raises(grpc.RpcError) as caught:
        call(*arguments, **options)
    return caught.value.code().name, caught.value.details()


class Device:
    """An input that the test works."""

    live = True

    def __init__(self, *provides):
        self.provides = frozenset(provides or {Capability.STICKS, Capability.BUTTONS})
        self.waiting, self.outputs, self.state, self.starts = [], [], Status(), 0

    def start(self):
        self.starts += 1

    def stop(self):
        pass

    def status(self):
        return self.state

    def poll(self):
        return [self.waiting.pop(0) for _ in range(len(self.waiting))]

    def send(self, output):
        self.outputs.append(output)


class Running:
    """A station on a thread. Its clock is a long way from any client's."""

    def __init__(self, inputs="", port=0, credentials=None, once=False, host=LOOPBACK):
        context = live_context(ahead=5000)
        self.clock, self._going = context.clock, True
        self.station = Station(
            Address(host, port), credentials, inputs, context, rectangle(4, 4), cached, once
        )
        self.address = self.station.address
        self.station.start()
        self._thread = threading.Thread(target=self.station.run, args=(lambda: self._going,))
        self._thread.start()

    def close(self):
        if self._going:
            self._going = False
            self._thread.join()
            self.station.close()


class Client:
    """Every call of both services, by its name, on a connection of its own."""

    def __init__(self, address, certificate=None):
        options = [("grpc.enable_http_proxy", 0), ("grpc.use_local_subchannel_pool", 1)]
        if certificate:
            trust = grpc.ssl_channel_credentials(certificate.encode())
            self.channel = grpc.secure_channel(str(address), trust, options)
        else:
            self.channel = grpc.insecure_channel(str(address), options)
        self.methods = [m for s in pb.DESCRIPTOR.services_by_name.values() for m in s.methods]
        for method in self.methods:
            sides = (method.client_streaming, method.server_streaming)
            make = getattr(self.channel, "_".join("stream" if each else "unary" for each in sides))
            call = make(
                f"/{method.containing_service.full_name}/{method.name}",
                lambda request: request if type(request) is bytes else request.SerializeToString(),
                GetMessageClass(method.output_type).FromString,
            )
            setattr(self, method.name, call)

    def close(self):
        self.channel.close()


class Process:
    """`gambol serve`, once it is listening."""

    def __init__(self, *arguments, port=0):
        command = [sys.executable, ROOT / "main.py", "serve", "--json", "--port", port, *arguments]
        self.process = subprocess.Popen(
            [*map(str, command)], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
        )
        line = self.process.stdout.readline()
        assert line, self.process.communicate()[1]
        self.facts = json.loads(line)
        self.address, self.port = self.facts["address"], self.facts["port"]

    def close(self):
        if self.process.returncode is None:
            self.process.kill()
            assert "Traceback" not in self.process.communicate()[1]
