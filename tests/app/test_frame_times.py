"""What counts as a frame's logic, on a timer that moves only when a chosen stage runs."""

from contextlib import closing

import pytest

from app import launch
from app.choice import Choice
from app.loop import FrameLoop
from app.shell import Run, Shell
from games.maze.bot import MazeBot
from hardware.acoustic.room import Room
from hardware.imu.suit import Suit
from hardware.imu.xsens import XsensParser
from hardware.kinect.decoder import Decoder as KinectDecoder
from hardware.kinect.noise import JointNoise
from hardware.openxr.reading import Decoder as HeadsetDecoder
from hardware.person import Person
from hardware.psd.decoder import Decoder as PsdDecoder
from hardware.psd.optics import Receiver
from hardware.stopwatch import STOPWATCH
from input.acoustic.tracker import Tracker as AcousticTracker
from input.acoustic.view import View
from input.fusion.fuser import Fuser
from input.gestures import Gestures

STAGES = [
    ("keyboard", (Gestures, "__call__"), (MazeBot, "__call__")),
    ("sim-kinect:no-marker", (KinectDecoder, "body"), (JointNoise, "sensed")),
    ("sim-hands", (HeadsetDecoder, "body"), (Person, "_posed")),
    ("sim-psd", (PsdDecoder, "feed"), (Receiver, "frame")),
    ("sim-imu:feet", (XsensParser, "feed"), (Suit, "sense")),
    ("sim-imu:feet,sim-kinect:2", (Fuser, "feel"), (JointNoise, "sensed")),
    ("sim-acoustic", (View, "head"), (Room, "hear")),
    ("sim-acoustic", (View, "head"), (AcousticTracker, "feed")),
]


@pytest.mark.parametrize(("source", "real", "simulated"), STAGES)
def test_decoding_is_logic_and_simulation_is_not(monkeypatch, source, real, simulated):
    spent = {real: 0.0, simulated: 0.0}  # ms

    def slow(stage):
        method = getattr(*stage)

        def slowed(*arguments, **named):
            spent[stage] += 1.0
            return method(*arguments, **named)

        monkeypatch.setattr(*stage, slowed)

    slow(real)
    slow(simulated)
    monkeypatch.setattr(STOPWATCH, "timer", lambda: sum(spent.values()) / 1000)
    with closing(Shell(Run("none"), Choice("maze", source, seed=1, autoplay=True))) as shell:
        times, loop = launch.start(shell).times, FrameLoop(shell)
        loop.frame()
        before = dict(spent)
        for _ in range(30):
            loop.frame()
        loop.screen.close()
    assert sum(times.logic[1:]) == pytest.approx(spent[real] - before[real]) != 0
    assert sum(times.bot[1:]) == pytest.approx(spent[simulated] - before[simulated]) != 0
