"""Finds the runtime and its headset, and lets go of them, without stalling the frame thread.

The loader allows one instance at a time, and making one can launch the runtime, so the instance
is kept between looks. Background jobs run one after another; the frame thread waits them out
before it touches the instance.
"""

import atexit
import math
import os
import signal
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from threading import Thread
from typing import TYPE_CHECKING

from hardware.openxr.fault import RuntimeCallError
from hardware.openxr.library import leave_out_python_layers
from hardware.openxr.registry import HOW_TO_CHANGE, active_manifest
from input.errors import MissingDeviceError

if TYPE_CHECKING:
    from hardware.openxr.runtime import Runtime

ANSWER_SECONDS = 15.0  # for a look that is under way, which may be launching the runtime
PARTING_SECONDS = 2  # SteamVR on Linux can hang in xrDestroyInstance.


class Finder:
    def __init__(self) -> None:
        self.found = False  # at the last look
        self.problem: str | None = None  # why not; None before the first look
        self.headset = "The headset"  # and its runtime, by name once they have been found
        self._runtime: Runtime | None = None
        self._job: Thread | None = None
        self._looked_at = -math.inf

    @property
    def busy(self) -> bool:
        return self._job is not None and self._job.is_alive()

    def find(self) -> "Runtime":
        """Look now. Raises MissingDeviceError."""
        if not self._settled(ANSWER_SECONDS):
            self.problem = "The OpenXR runtime does not answer. Restart it."
            raise MissingDeviceError(self.problem)
        return self._look()

    def keep_looking(self, every: float) -> None:
        """Look in the background, if the last look was so many seconds ago."""
        if time.monotonic() - self._looked_at >= every and not self.busy:
            self._in_background(self._look)

    def release(self, failed: bool = True) -> None:
        """Destroy the instance, in the background. One that has failed is given time to recover."""
        self.found, self._looked_at = False, time.monotonic() if failed else -math.inf
        if self._runtime or self.busy:
            self._in_background(self._destroy)

    def close(self) -> None:
        with suppress(RuntimeError):  # From Python 3.12, no thread starts during exit.
            self.release()
        if not self._settled(PARTING_SECONDS) and sys.platform != "win32":
            # In case the runtime's own exit handlers wait for the call that hangs.
            atexit.register(signal.alarm, PARTING_SECONDS)
        atexit.unregister(self.close)

    def _look(self) -> "Runtime":
        try:
            runtime = self._headset()
        except MissingDeviceError as error:
            self.found, self.problem = False, str(error)
            raise
        finally:
            self._looked_at = time.monotonic()
        self.found, self.problem = True, None
        self.headset = f"{runtime.headset}, through {runtime.name},"
        return runtime

    def _headset(self) -> "Runtime":
        if self._runtime:
            with suppress(RuntimeCallError):
                self._runtime.find_headset()
                return self._runtime
            self._destroy()  # It has been restarted since the last look.
        self._runtime = runtime = _start_runtime()
        atexit.unregister(self.close)
        atexit.register(self.close)
        try:
            runtime.find_headset()
        except RuntimeCallError as error:
            raise MissingDeviceError(
                f"The active OpenXR runtime, {runtime.name}, is not working ({error}).\n"
                f"Restart it. {HOW_TO_CHANGE}"
            ) from error
        return runtime

    def _destroy(self) -> None:
        runtime, self._runtime, self.found = self._runtime, None, False
        if runtime:
            with suppress(RuntimeCallError):
                runtime.destroy()

    def _in_background(self, job: Callable[[], object]) -> None:
        previous = self._job

        def run() -> None:
            if previous:
                previous.join()
            with suppress(MissingDeviceError):
                job()

        thread = Thread(target=run, name="openxr", daemon=True)
        thread.start()
        self._job = thread

    def _settled(self, seconds: float) -> bool:
        if self._job:
            self._job.join(seconds)
        return not self.busy


def _start_runtime() -> "Runtime":
    if sys.platform == "darwin":
        raise MissingDeviceError("macOS has no OpenXR runtime. Use --display window.")
    manifest = active_manifest()
    if manifest is None:
        raise MissingDeviceError(
            "No OpenXR runtime is active, so there is no headset.\n"
            "Install SteamVR, Meta Quest Link or Monado and make it the active OpenXR runtime, "
            "or use --display window."
        )
    os.environ.setdefault("XR_LOADER_DEBUG", "none")  # Our own message says it better.
    leave_out_python_layers()
    try:
        from hardware.openxr.runtime import Runtime
    except Exception as error:  # PyOpenGL raises all sorts where a library is missing.
        raise MissingDeviceError(
            f"The OpenXR library does not load ({' '.join(str(error).split())}).\n"
            "Reinstall pyopenxr. On Linux it needs glibc 2.34 and libgl1."
        ) from error
    return Runtime(str(manifest))
