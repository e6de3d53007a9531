"""A real camera through OpenCV, on a thread, since opening and reading can take seconds."""

import atexit
import os
import sys
import threading
from collections import defaultdict
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from numpy.typing import NDArray

from hardware.webcam.feed import Deliver, Frame
from input.marker.camera import crops
from input.source import READY, Clock, Health, Status

if TYPE_CHECKING:
    import cv2

RATE = 30  # Hz asked for
RETRY = 0.5  # s between attempts to open
SLOWEST_START = 10.0  # s to the first picture
LONGEST_SILENCE = 2.0  # s between pictures
DROPPED = 5  # reads in a row that may fail, as they do while some cameras wake
DEVICES = Path("/dev")

_CONSENT = r"Software\Microsoft\Windows\CurrentVersion\CapabilityAccessManager\ConsentStore\webcam"
# Held while a camera is open, so that a new source waits for the last one to let it go.
_IN_USE: defaultdict[int, threading.Lock] = defaultdict(threading.Lock)


class Capture:
    """The app stops and starts a failed source each second, which must not cut an opening short:
    a thread that is wanted again before it has ended simply carries on."""

    def __init__(self, index: int, resolution: tuple[int, int], clock: Clock) -> None:
        self._index, self._resolution, self._clock = index, resolution, clock
        self._in_use = _IN_USE[index]
        self._changed = threading.Condition()
        self._deliver: Deliver | None = None
        self._thread: threading.Thread | None = None
        self._status = self._starting = Status(Health.WAITING, f"Camera {index} is starting.")
        self._deadline = 0.0

    def start(self, deliver: Deliver) -> None:
        with self._changed:
            self._deliver = deliver
            if self._thread:
                return
            if self._status.health is not Health.FAILED:
                self._status = self._starting
            self._deadline = self._clock.now() + SLOWEST_START
            self._thread = threading.Thread(target=self._run, name="webcam", daemon=True)
            self._thread.start()
            atexit.register(self._finish)

    def stop(self) -> None:
        with self._changed:
            self._deliver = None
            self._changed.notify_all()

    def tick(self) -> None:
        """The thread delivers."""

    def status(self) -> Status:
        if self._status.health is not Health.FAILED and self._clock.now() > self._deadline:
            return self._silent()
        return self._status

    def _silent(self) -> Status:
        return Status(Health.FAILED, f"Camera {self._index} sends no pictures. Plug it in again.")

    def _finish(self) -> None:
        """Python aborts if it exits while a thread is inside OpenCV."""
        thread = self._thread
        self.stop()
        if thread:
            thread.join(LONGEST_SILENCE)

    def _run(self) -> None:
        while True:
            try:
                with self._in_use:
                    self._stream()
            except Exception as error:
                problem = " ".join(str(error).split())
                self._status = Status(Health.FAILED, f"Camera {self._index} failed: {problem}")
            with self._changed:
                if self._changed.wait_for(lambda: not self._deliver, RETRY):
                    self._thread = None
                    atexit.unregister(self._finish)
                    return

    def _stream(self) -> None:
        """Returns when the camera fails or is no longer wanted."""
        video = open_camera(self._index, self._resolution)
        try:
            opened, streamed, dropped = video.isOpened(), False, 0
            while opened and dropped < DROPPED:
                read, picture = video.read()
                if not (deliver := self._deliver):
                    return
                dropped = 0 if read else dropped + 1
                if read:
                    now, streamed = self._clock.now(), True
                    self._deadline, self._status = now + LONGEST_SILENCE, READY
                    deliver(partial(frame_of, now, picture))
            reason = Status(Health.FAILED, why_not(self._index, opened))
            self._status = self._silent() if streamed else reason
        finally:
            video.release()


def frame_of(t: float, picture: NDArray[Any]) -> Frame:
    return Frame(t, picture.shape[1], picture.shape[0], crops(picture))


def open_camera(index: int, resolution: tuple[int, int]) -> "cv2.VideoCapture":
    import cv2

    backend = {"linux": cv2.CAP_V4L2, "win32": cv2.CAP_DSHOW}.get(sys.platform, cv2.CAP_ANY)
    video = cv2.VideoCapture(index, backend)
    # Uncompressed, most USB cameras manage only ten pictures a second at this size.
    video.set(cv2.CAP_PROP_FRAME_WIDTH, resolution[0])
    video.set(cv2.CAP_PROP_FRAME_HEIGHT, resolution[1])
    video.set(cv2.CAP_PROP_FPS, RATE)
    video.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
    return video


def why_not(index: int, opened: bool, platform: str = sys.platform) -> str:
    """OpenCV gives no reason for a failure, so the system is asked."""
    missing = f"There is no camera {index}. Plug one in, or choose another with webcam:N."
    busy = f"Camera {index} is busy. Close the program that is using it, such as a video call."
    refused = f"Permission to use camera {index} is refused."
    if platform == "linux":
        node = DEVICES / f"video{index}"
        if not node.exists():
            return missing
        if not os.access(node, os.R_OK | os.W_OK):
            return f"{refused} Run: sudo usermod -aG video $USER, and log in again."
        return busy if opened else f"{busy} If none is, choose another with webcam:N."
    if platform == "win32" and _windows_refuses():
        return f"{refused} Allow desktop apps in Settings, Privacy & security, Camera."
    if opened:
        return busy
    if platform == "darwin":
        return (
            f"Camera {index} is missing, or permission is refused. "
            "Allow your terminal in System Settings, Privacy & Security, Camera."
        )
    return f"{missing} If it is there, close any program that is using it."


def _windows_refuses() -> bool:
    if sys.platform == "win32":
        import winreg

        for root in (winreg.HKEY_LOCAL_MACHINE, winreg.HKEY_CURRENT_USER):
            for name in (_CONSENT, rf"{_CONSENT}\NonPackaged"):
                with suppress(OSError), winreg.OpenKey(root, name) as key:
                    if winreg.QueryValueEx(key, "Value")[0] == "Deny":
                        return True
    return False
