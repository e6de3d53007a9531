"""The real sensor, through pykinect2, on a thread of its own."""

import ctypes
import math
import sys
import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import closing
from typing import Any

import numpy as np

from hardware.kinect import loader
from hardware.kinect.sensor import (
    HEIGHT,
    JOINTS,
    WIDTH,
    BodyFrame,
    Hand,
    HandState,
    Lens,
    Picture,
    Skeleton,
)
from input.errors import MissingDeviceError
from input.marker.camera import crops
from input.pose import Vec3
from input.skeleton import SIDES
from input.source import Clock

POLL_SECONDS = 0.002
ASK_SECONDS = 0.25  # between asking the SDK whether the sensor is there
REOPEN_SECONDS = 10.0  # with no frame
RETRY_SECONDS = 1.0  # after an error
LINGER_SECONDS = 0.25  # The app retries by closing and opening, quicker than a sensor can wake.
BACKLOG = 30  # frames

_COLOUR, _BODY = 1, 32  # the SDK's FrameSourceTypes
_ONE_AT_A_TIME = threading.Lock()  # The SDK has one sensor object, which any owner's close shuts.


def check_system() -> None:
    """Raises MissingDeviceError unless this computer has all that a Kinect needs."""
    if sys.platform == "win32":
        try:
            ctypes.WinDLL("Kinect20")
        except OSError:
            raise MissingDeviceError(
                "The Kinect's driver is missing. Install Microsoft's Kinect for Windows SDK 2.0."
            ) from None
        loader.sources()
    else:
        raise MissingDeviceError(
            "The Kinect's skeleton tracking runs only on Windows. "
            "Use --input webcam, or --input sim-kinect to try it with no camera."
        )


def open_runtime(streams: int) -> Any:
    sdk = loader.load()

    class Runtime(sdk.PyKinectRuntime):  # type: ignore[misc, name-defined]
        """One that can be closed while frames arrive, and is quiet if it could not be opened."""

        ended = threading.Event()

        def kinect_frame_thread(self) -> None:
            try:
                super().kinect_frame_thread()
            except Exception:
                pass  # The silence is noticed, and the sensor opened again.
            finally:
                self.ended.set()

        def available(self) -> bool:
            return bool(self._sensor.IsAvailable)

        def column(self, point: Vec3) -> float:
            """Where a point in camera space lies across the colour picture."""
            joint = sdk.PyKinectV2._Joint()
            joint.Position.x, joint.Position.y, joint.Position.z = point
            return float(self.body_joint_to_color_space(joint).x)

        def close(self) -> None:
            if sys.platform == "win32":
                ctypes.windll.kernel32.SetEvent(self._close_event)
            self.ended.wait(RETRY_SECONDS)
            super().close()

        def __del__(self) -> None:
            """Its owner closes it."""

    return Runtime(streams)


class RealSensor:
    live = True

    def __init__(
        self,
        clock: Clock,
        colour: bool,
        check: Callable[[], None] = check_system,
        connect: Callable[[int], Any] = open_runtime,
    ) -> None:
        self._clock, self._check, self._connect = clock, check, connect
        self._streams = _BODY | _COLOUR * colour
        self.fault: str | None = None
        self.available = False
        self._frames: deque[BodyFrame] = deque(maxlen=BACKLOG)
        self._pictures: deque[Picture] = deque(maxlen=1)
        self._lock = threading.Lock()  # over the next two
        self._wanted_until = -math.inf
        self._running = False

    def open(self) -> None:
        self._frames.clear()
        self._pictures.clear()
        try:
            self._check()
        except MissingDeviceError as error:
            self.fault = str(error)
            return
        with self._lock:
            self._wanted_until = math.inf
            if not self._running:
                self._running = True
                threading.Thread(target=self._run, name="kinect", daemon=True).start()

    def close(self) -> None:
        with self._lock:
            self._wanted_until = min(self._wanted_until, time.monotonic() + LINGER_SECONDS)

    def bodies(self) -> list[BodyFrame]:
        return [self._frames.popleft() for _ in range(len(self._frames))]

    def picture(self) -> Picture | None:
        return self._pictures.popleft() if self._pictures else None

    @property
    def _wanted(self) -> bool:
        return time.monotonic() < self._wanted_until

    def _run(self) -> None:
        while True:
            with self._lock:
                if not self._wanted:
                    self._running = False
                    return
            try:
                with _ONE_AT_A_TIME, closing(self._connect(self._streams)) as runtime:
                    self.fault = None
                    self._read(runtime)
            except Exception as error:
                cause = getattr(error, "text", None) or error  # A COMError prints as a tuple.
                self.fault = (
                    f"The Kinect's driver failed: {cause}\n"
                    "Plug the sensor in again, or reinstall Kinect for Windows SDK 2.0."
                )
                time.sleep(RETRY_SECONDS)

    def _read(self, runtime: Any) -> None:
        heard_at = ask_at = time.monotonic()
        lens = None
        while self._wanted and (now := time.monotonic()) < heard_at + REOPEN_SECONDS:
            if runtime.has_new_body_frame():
                self._frames.append(_body_frame(self._clock.now(), runtime.get_last_body_frame()))
                heard_at = now
            if runtime.has_new_color_frame():
                t, lens = self._clock.now(), lens or _lens(runtime.column)
                pixels = runtime.get_last_color_frame().reshape(HEIGHT, WIDTH, 4)
                self._pictures.append(Picture(t, crops(pixels), lens or Lens()))
            if now >= ask_at:
                self.available, ask_at = runtime.available(), now + ASK_SECONDS
            time.sleep(POLL_SECONDS)


def _lens(column: Callable[[Vec3], float]) -> Lens | None:
    """The sensor's own calibration, from how it maps three points. None until it has sent that."""
    near, far = column((0, 0, 1)), column((0, 0, 2))
    focal = (column((0.25, 0, 2)) - column((-0.25, 0, 2))) * 4
    if not (math.isfinite(near + far) and 0.9 < focal / Lens().focal < 1.1):
        return None
    return Lens(focal, (far - near) * 2 / focal)


def _body_frame(t: float, frame: Any) -> BodyFrame:
    floor = frame.floor_clip_plane
    slots = [_skeleton(body) if body.is_tracked else None for body in frame.bodies]
    return BodyFrame(t, slots, (floor.x, floor.y, floor.z, floor.w))


def _skeleton(body: Any) -> Skeleton:
    joints = [body.joints[index] for index in range(len(JOINTS))]  # a pointer, with no length
    points = [joint.Position for joint in joints]
    hands = {
        side: Hand(
            HandState(getattr(body, f"hand_{side}_state")),
            bool(getattr(body, f"hand_{side}_confidence")),
        )
        for side in SIDES
    }
    return Skeleton(
        body.tracking_id,
        np.array([(point.x, point.y, point.z) for point in points]),
        [joint.TrackingState for joint in joints],
        hands,
    )
