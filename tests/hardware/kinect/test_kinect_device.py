"""The loader's mends and the sensor's thread. tests/wine runs them with the real pykinect2."""

import sys
import time
from types import SimpleNamespace

import pytest

from hardware.kinect import device, loader
from hardware.kinect.device import RealSensor
from input.errors import MissingDeviceError

# Each fault of pykinect2 0.1.0, as often as it has it.
FAULTY = {
    "PyKinectV2": """# -*- coding: mbcs -*-
from ctypes import *
INT_PTR = c_int
tagSTATSTG = c_char * 80
assert sizeof(tagSTATSTG) == 72
from comtypes import _check_version; _check_version('')
""",
    "PyKinectRuntime": """import numpy, time
from pykinect2 import PyKinectV2
kinds = numpy.object, numpy.object
def read(self):
    _last_body_frame_access = time.clock()
"""
    + "    _last_color_frame_access = time.clock()\n" * 3
    + "    self._last_body_frame_access_too = time.clock()\n" * 5,
}


@pytest.fixture
def package(tmp_path, monkeypatch):
    folder = tmp_path / "pykinect2"
    folder.mkdir()
    for name, text in (FAULTY | {"__init__": ""}).items():
        (folder / f"{name}.py").write_text(text, newline="\r\n")
    monkeypatch.syspath_prepend(tmp_path)
    yield folder
    for name in [name for name in sys.modules if name.startswith("pykinect2")]:
        del sys.modules[name]


def test_the_faults_are_mended_in_memory_only(package):
    before = {path: path.read_bytes() for path in package.glob("*.py")}
    module, runtime = loader.load(), SimpleNamespace()
    module.read(runtime)
    assert runtime._last_color_frame_access >= runtime._last_body_frame_access > 0
    assert module.kinds == (object, object)
    assert module.PyKinectV2.INT_PTR is module.PyKinectV2.c_ssize_t
    assert loader.load() is module
    assert before == {path: path.read_bytes() for path in package.glob("*.py")}
    assert not hasattr(time, "clock")


def test_a_copy_that_someone_has_patched_is_refused(package):
    path = package / "PyKinectRuntime.py"
    path.write_text(path.read_text().replace("time.clock()", "time.time()", 1))
    with pytest.raises(MissingDeviceError, match=r"8 times, not 9.\n.*pykinect2==0.1.0"):
        loader.load()
    path.unlink()
    with pytest.raises(MissingDeviceError, match="Cannot read"):
        loader.load()


def until(condition):
    deadline = time.monotonic() + 30
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.005)
    return result


class Runtime:
    """One frame with nobody in it, and then silence."""

    def __init__(self):
        self.new, self.closed = True, False

    def has_new_body_frame(self):
        return self.new

    def get_last_body_frame(self):
        self.new = False
        floor = SimpleNamespace(x=0, y=1, z=0, w=0.9)
        bodies = [SimpleNamespace(is_tracked=False)] * 6
        return SimpleNamespace(floor_clip_plane=floor, bodies=bodies)

    def has_new_color_frame(self):
        return False

    def available(self):
        return True

    def close(self):
        self.closed = True


def test_the_sensor_outlives_a_retry_and_is_opened_again_after_errors_and_silence(
    context, monkeypatch
):
    monkeypatch.setattr(device, "RETRY_SECONDS", 0.01)
    monkeypatch.setattr(device, "LINGER_SECONDS", 1.0)
    opened, broken = [], [True]

    def connect(streams):
        if broken:
            raise OSError("the service has stopped")
        opened.append(Runtime())
        return opened[-1]

    sensor = RealSensor(context.clock, False, lambda: None, connect)
    sensor.open()
    assert "the service has stopped" in until(lambda: sensor.fault)
    broken.clear()
    (frame,) = until(sensor.bodies)
    assert (frame.slots, frame.floor, sensor.fault) == ([None] * 6, (0, 1, 0, 0.9), None)
    sensor.close()
    sensor.open()
    opened[0].new = True
    assert len(until(sensor.bodies)) == len(opened) == 1
    monkeypatch.setattr(device, "REOPEN_SECONDS", 0.05)
    until(lambda: len(opened) > 1)
    sensor.close()
    until(lambda: all(runtime.closed for runtime in opened))


@pytest.mark.skipif(sys.platform == "win32", reason="It is about the other systems.")
def test_other_systems_are_pointed_to_the_webcam(gambol):
    result = gambol("play", "maze", "--input", "kinect", "--display", "none", status=3)
    assert "only on Windows" in result.stderr
    assert "--input webcam" in result.stderr
