"""From a sample's arrival to the frame that shows it, on the real clock and paced at 90 Hz.

A sample waits one frame if the first to begin after it has arrived shows it.
"""

import random
import socket
import threading
import time
from bisect import bisect_right
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from typing import NamedTuple

import numpy as np
from pythonosc.osc_message_builder import build_msg

from app import launch
from app.choice import Choice
from app.display.view import DisplayEvent
from app.loop import FrameLoop
from app.screens.live import LivePlay
from app.shell import Run, Shell
from benchmarks.report import Figure
from benchmarks.speed_frames import MEDIAN, PERCENTILE_99, SIZE
from hardware.kinect.sensor import LATENCY
from hardware.remote.address import LOOPBACK
from input.command import TICK
from input.desk import KeyEvent
from input.skeleton import MARKER, ROOT

SECONDS = 4.0
NOD = 0.05  # degrees by which each datagram pitches the head, so that the camera tells which it was
GAPS = (0.012, 0.03)  # s between datagrams
KEY_GAPS = (0.03, 0.05)  # s between the view's coming to rest and the next press


class _Shown(NamedTuple):
    arrived: float
    drawn: float


class _Paced:
    """Frames as a display's refresh would time them."""

    def __init__(self, shell: Shell) -> None:
        self.shell, self.loop = shell, FrameLoop(shell)
        self.began: list[float] = []
        while not isinstance(self.loop.screen, LivePlay):
            self.loop.frame()
        self.pilot = self.loop.screen.pilot

    def frames(self, seconds: float) -> Iterator[float]:
        """Yields the time at which each has been drawn."""
        now = self.shell.clock.now
        until = now() + seconds
        while now() < until:
            time.sleep(-now() % TICK)
            self.began.append(now())
            self.loop.frame()
            yield now()

    def figures(self, name: str, shown: list[_Shown], most: int = 1) -> Iterator[Figure]:
        if not shown:
            raise RuntimeError(f"{name}: no sample was shown")
        waits = [bisect_right(self.began, b) - bisect_right(self.began, a) for a, b in shown]
        delays = [1000 * (drawn - arrived) for arrived, drawn in shown]
        yield Figure(f"{name}: until drawn, median of {len(shown)}", float(np.median(delays)), "ms")
        yield Figure(f"{name}: 95th percentile", float(np.percentile(delays, 95)), "ms")
        waited = float(np.percentile(waits, 95, method="nearest"))
        yield Figure(f"{name}: frames waited, 95th percentile", waited, "", most)


@contextmanager
def _playing(source: str, autoplay: bool = False) -> Iterator[_Paced]:
    choice = Choice("maze", source, seed=1, autoplay=autoplay)
    with closing(Shell(Run("offscreen", SIZE, "low", timed=True), choice)) as shell:
        shell.clock.go_live()
        launch.start(shell)
        paced = _Paced(shell)
        with closing(paced.loop.screen):
            deque(paced.frames(1.0))
            yield paced


@contextmanager
def _every(gaps: tuple[float, float], work: Callable[[], None]) -> Iterator[None]:
    """On a thread, at random times, as a device is not in step with the frames."""
    done, chance = threading.Event(), random.Random(1)

    def repeat() -> None:
        while not done.wait(chance.uniform(*gaps)):
            work()

    thread = threading.Thread(target=repeat)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def _head() -> Iterator[Figure]:
    """Real datagrams, through the driver of `osc`, until the camera has moved."""
    with socket.socket(type=socket.SOCK_DGRAM) as free:
        free.bind((LOOPBACK, 0))
        address = free.getsockname()
    sent: list[float] = []
    shown: list[_Shown] = []
    with (
        _playing(f"osc:{address[1]},keyboard") as paced,
        socket.socket(type=socket.SOCK_DGRAM) as sender,
    ):

        def send() -> None:
            place = build_msg("/tracking/trackers/head/position", [0.0, 1.6, 0.0])
            turn = build_msg("/tracking/trackers/head/rotation", [-NOD * (len(sent) + 1), 0.0, 0.0])
            sender.sendto(place.dgram, address)
            sent.append(paced.shell.clock.now())
            sender.sendto(turn.dgram, address)

        with _every(GAPS, send):
            for drawn in paced.frames(SECONDS):
                newest = round(paced.shell.display.camera.get_p() / NOD)
                shown += [_Shown(t, drawn) for t in sent[len(shown) : newest]]
    yield from paced.figures("a tracked head", shown)


def _key() -> Iterator[Figure]:
    """From the window's queue, through a technique and the rules, until the camera has turned."""
    queue: deque[DisplayEvent] = deque()
    pressed: list[float] = []
    shown: list[_Shown] = []
    still = threading.Event()
    with _playing("keyboard") as paced:
        display, key = paced.shell.display, paced.shell.settings.keys["turn_left"][0]
        display.events = lambda: [queue.popleft() for _ in range(len(queue))]  # type: ignore[method-assign]

        def press() -> None:
            if still.is_set() and len(pressed) == len(shown):
                still.clear()
                pressed.append(paced.shell.clock.now())
                queue.append(KeyEvent(key, True))

        headings = deque[float](maxlen=4)
        with _every(KEY_GAPS, press):
            for drawn in paced.frames(SECONDS):
                headings.append(display.camera.get_h())
                if len(set(headings)) == 1:
                    still.set()
                elif len(pressed) > len(shown):
                    still.clear()
                    shown.append(_Shown(pressed[-1], drawn))
                    queue.append(KeyEvent(key, False))
    yield from paced.figures("a key", shown)


def _kinect() -> Iterator[Figure]:
    """From the simulated sensor, until a frame has been drawn after a tick that had the part.

    The search for the marker is on the worker's thread, and starts from the skeleton.
    """
    shown: dict[str, dict[float, float]] = {ROOT: {}, MARKER: {}}
    with _playing("sim-kinect", autoplay=True) as paced:
        ticks, started = paced.shell.ticks, paced.shell.clock.now()
        for drawn in paced.frames(SECONDS):
            for name, times in shown.items() if paced.shell.ticks > ticks else ():
                if (part := paced.pilot.body.seen(name)) and part.t + LATENCY > started:
                    times.setdefault(part.t + LATENCY, drawn)
            ticks = paced.shell.ticks
    for name, part_name, most in (("a skeleton", ROOT, 1), ("its marker", MARKER, 2)):
        yield from paced.figures(name, [_Shown(*each) for each in shown[part_name].items()], most)


def _beside_worker() -> Iterator[Figure]:
    """By the wall's clock, since a thread's CPU time hides its wait for Python's lock."""
    with _playing("sim-acoustic", autoplay=True) as paced:
        assert paced.shell.match
        frames = len(deque(paced.frames(SECONDS)))
        times = paced.shell.match.times.percentiles(frames)
    yield Figure("logic beside the acoustic worker, median", times["logic_p50"], "ms", MEDIAN)
    yield Figure("logic beside the acoustic worker, 99%", times["logic_p99"], "ms", PERCENTILE_99)


def run() -> Iterator[Figure]:
    yield from _head()
    yield from _key()
    yield from _kinect()
    yield from _beside_worker()
