"""The delay that `serve` adds on the loopback, beside bare round trips in the same run.

Each server is a process of its own. A delay is read from the one clock that both processes share,
so it does not rest on the client's estimate of their offset.
"""

import multiprocessing
import random
import socket
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from statistics import median, quantiles
from typing import Any

import grpc

from app.serve import credentials
from app.serve.start import SWITCH_SECONDS
from app.serve.station import Station
from app.settings import Settings
from app.venue import cached
from benchmarks.report import Figure
from hardware.remote import gambol_pb2 as pb
from hardware.remote.address import LOOPBACK, Address
from hardware.remote.connection import prepare_grpc
from hardware.remote.driver import RemoteInput
from hardware.table import sources
from input.body import Body, Part
from input.command import TICK
from input.pose import IDENTITY
from input.skeleton import BODY_JOINTS, HEAD
from input.source import Capability, Output, SourceContext, Status
from locomotion.walking.room import Spot, rectangle

SAMPLES, WARMING = 600, 50
BUDGET_MS = 2.0
PAYLOAD = bytes(1700)  # about a Body of 25 joints
LOOK_SECONDS = 0.0001  # between the client's polls
AHEAD = 1000.0  # s by which the server's clock leads

_DIRECT = (("grpc.enable_http_proxy", 0),)
_Tell = Callable[[int], None]  # hears the port


class _Clock:
    simulated = False

    def __init__(self, ahead: float = 0.0) -> None:
        self._ahead = ahead

    def now(self) -> float:
        return time.perf_counter() + self._ahead


class _Sensor:
    """25 joints at about 90 Hz, out of step with the polls. A button is named for the true time."""

    provides = frozenset({Capability.HEAD})
    live = True

    def __init__(self, argument: str, context: SourceContext) -> None:
        self._due, self._chance = 0.0, random.Random(1)

    def start(self) -> None: ...
    def stop(self) -> None: ...
    def send(self, output: Output) -> None: ...

    def status(self) -> Status:
        return Status()

    def poll(self) -> list[Body]:
        due, now = self._due, time.perf_counter()
        if now < due:
            return []
        self._due = now + TICK * self._chance.uniform(0.8, 1.2)
        parts = dict.fromkeys(BODY_JOINTS, Part(due + AHEAD, (0.1, 0.2, 1.7), IDENTITY))
        return [Body(due + AHEAD, parts, frozenset({repr(due)}))]


def _echo_socket(tell: _Tell) -> None:
    with socket.create_server((LOOPBACK, 0)) as listener:
        tell(listener.getsockname()[1])
        peer, _ = listener.accept()
        while data := peer.recv(len(PAYLOAD), socket.MSG_WAITALL):
            peer.sendall(data)


def _echo_grpc(tell: _Tell) -> None:
    echo: Any = grpc.unary_unary_rpc_method_handler(lambda request, context: request)
    handler = grpc.method_handlers_generic_handler("bare", {"Echo": echo})
    server = grpc.server(ThreadPoolExecutor(2), [handler])
    port = server.add_insecure_port(f"{LOOPBACK}:0")
    server.start()
    tell(port)
    server.wait_for_termination()


def _station(tell: _Tell, inputs: str, keys: credentials.Credentials | None) -> None:
    sources()["sensor"] = _Sensor
    sys.setswitchinterval(SWITCH_SECONDS)
    context = SourceContext(_Clock(AHEAD), Settings())
    station = Station(Address(LOOPBACK, 0), keys, inputs, context, rectangle(4, 4), cached)
    station.start()
    tell(station.address.port)
    station.run(lambda: True)


@contextmanager
def _serving(server: Callable[..., None], *arguments: object) -> Iterator[Address]:
    spawning = multiprocessing.get_context("spawn")
    ours, theirs = spawning.Pipe()
    process = spawning.Process(target=server, args=(theirs.send, *arguments))
    process.start()
    theirs.close()
    try:
        yield Address(LOOPBACK, ours.recv())
    finally:
        process.kill()
        process.join()


def _timed(trip: Callable[[], object]) -> list[float]:
    seconds = []
    for _ in range(WARMING + SAMPLES):
        time.sleep(TICK)
        began = time.perf_counter()
        trip()
        seconds.append(time.perf_counter() - began)
    return seconds


def _figures(name: str, seconds: Sequence[float], most: float | None = None) -> Iterator[Figure]:
    ms = [1000 * each for each in seconds[WARMING:]]
    yield Figure(f"{name}, quickest tenth", quantiles(ms, n=10)[0], "ms")
    yield Figure(f"{name}, median", median(ms), "ms", most)
    yield Figure(f"{name}, 99th percentile", quantiles(ms, n=100)[-1], "ms")


def _bare() -> Iterator[Figure]:
    with _serving(_echo_socket) as address, socket.create_connection(address) as peer:

        def trip() -> None:
            peer.sendall(PAYLOAD)
            peer.recv(len(PAYLOAD), socket.MSG_WAITALL)

        yield from _figures("bare socket, round trip", _timed(trip))
    with _serving(_echo_grpc) as address, grpc.insecure_channel(str(address), _DIRECT) as channel:
        echo: Any = channel.unary_unary("/bare/Echo")
        yield from _figures("bare gRPC, round trip", _timed(lambda: echo(PAYLOAD)))


def _shared(name: str, folder: Path | None) -> Iterator[Figure]:
    """From when the sensor had a sample until the client's poll returns it."""
    delays: list[float] = []
    errors, polls = [], []
    with _serving(_station, "sensor", credentials.load(folder) if folder else None) as address:
        invitation = f"+{folder / credentials.INVITATION}" if folder else ""
        source = RemoteInput(f"{address}{invitation}", SourceContext(_Clock(), Settings()))
        source.start()
        while len(delays) < WARMING + SAMPLES:
            time.sleep(LOOK_SECONDS)
            began = time.perf_counter()
            for body in source.poll():
                polls.append(time.perf_counter() - began)
                for true in map(float, body.buttons if body.parts else ()):
                    delays.append(time.perf_counter() - true)
                    errors.append(abs(body.parts[HEAD].t - true))
        source.stop()
    yield from _figures(f"{name}: sensor to client", delays, BUDGET_MS)
    if not folder:
        yield from _figures(f"{name}: error of a sample's time", errors)
        yield from _figures(f"{name}: a poll with a sample", polls)


def _compression() -> Iterator[Figure]:
    """A tracker streams a walk in a circle, and a game streams its targets."""
    service = "/gambol.v1.MotionCompression"
    with (
        _serving(_station, "", None) as address,
        grpc.insecure_channel(str(address), _DIRECT) as channel,
        ThreadPoolExecutor(1) as tracker,
    ):
        connect: Any = channel.unary_unary(f"{service}/Connect", None, pb.Session.FromString)
        stream: Any = channel.unary_stream(f"{service}/StreamTargets", None, pb.Target.FromString)
        push: Any = channel.stream_unary(f"{service}/PushPoses", pb.TrackedPose.SerializeToString)

        def poses() -> Iterator[pb.TrackedPose]:
            spot = Spot(1.0, 0.0)
            while len(delays) < WARMING + SAMPLES:
                time.sleep(TICK)
                x, y, yaw = spot = spot._replace(yaw=spot.yaw + TICK).ahead(TICK)
                yield pb.TrackedPose(t=time.perf_counter(), position=pb.Vec3(x=x, y=y), yaw=yaw)

        delays: list[float] = []
        targets = stream(pb.SessionRequest(session=connect(b"").id).SerializeToString())
        tracker.submit(push, poses())
        while len(delays) < WARMING + SAMPLES:
            if (target := next(targets)).tracked:
                delays.append(time.perf_counter() - target.t)
        targets.cancel()
    yield from _figures("compression: tracker to game", delays, BUDGET_MS)


def run(names: Sequence[str]) -> Iterator[Figure]:
    prepare_grpc()
    yield from _bare()
    yield from _shared("remote", None)
    with tempfile.TemporaryDirectory() as folder:
        credentials.set_up(Path(folder))
        yield from _shared("remote with TLS", Path(folder))
    yield from _compression()
