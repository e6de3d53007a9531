"""The runtime's door: it takes each call from the loader, checks its handle, and keeps the time."""

import ctypes
import itertools
import threading
import time
import traceback

import xr

from tests.xr_runtime import actions, frames, hand_tracking, instance, session, spaces, swapchains
from tests.xr_runtime.calls import FUNCTIONS, RefusedError, ViolationError, address, require

PARTS = (instance, session, spaces, swapchains, frames, actions, hand_tracking)  # fill FUNCTIONS
EPOCH = 7_000_000_000_000  # ns; a runtime's clock is not the app's
# Where XR_KHR_opengl_enable lets a runtime use the app's context.
GRAPHICS_CALLS = (
    *("xrCreateSession", "xrCreateSwapchain", "xrDestroySwapchain", "xrBeginFrame", "xrEndFrame"),
    *("xrAcquireSwapchainImage", "xrReleaseSwapchainImage"),
)


def _plain(kind):
    """Handles become numbers and strings addresses, so that ctypes converts nothing."""
    if issubclass(kind, xr.handle.HandleMixin):
        return ctypes.c_uint64
    if kind is ctypes.c_char_p or issubclass(kind, ctypes.Array):
        return ctypes.c_void_p
    target = getattr(kind, "_type_", None)
    if isinstance(target, type) and issubclass(target, xr.handle.HandleMixin | ctypes._CFuncPtr):
        return ctypes.POINTER(ctypes.c_uint64)
    return kind


class Runtime:
    def __init__(self, headset, shim, before_hanging=lambda: None):
        self.runtime, self.headset = self, headset
        self.handles = {}
        self.hung = False
        self._before_hanging = before_hanging
        self._numbers = itertools.count(0x1000, 0x10)
        self._strikes = {}
        self._lock = threading.RLock()
        self._callbacks = {name: self._callback(name) for name in FUNCTIONS}
        self._shim = ctypes.CDLL(str(shim))  # held, so that it outlives the loader's unloading
        self._shim.set_entry(self._callbacks["xrGetInstanceProcAddr"])

    def lose_session(self, at=None):
        """With the specification's warning; or with none, in the next call of the function `at`."""
        self._lose(session.Session, at)

    def lose_instance(self, at=None):
        self._lose(instance.Instance, at)

    def recentre(self, stage=False):
        """The player holds the system button. Some runtimes move the stage too."""
        for each in self.all(session.Session):
            spaces.recentre(each, stage)

    def check_all_destroyed(self):
        if self.handles and not self.hung:
            kinds = sorted({type(each).__name__ for each in self.handles.values()})
            self.headset.violations.append(f"never destroyed: {', '.join(kinds)}")

    def time(self):
        return EPOCH + round(self.headset.now() * 1e9)

    def all(self, kind):
        return [each for each in self.handles.values() if isinstance(each, kind)]

    def register(self, handle):
        number = next(self._numbers)
        self.handles[number] = handle
        return number

    def find(self, handle, kind):
        found = self.handles.get(address(handle))
        require(isinstance(found, kind), "HANDLE_INVALID", f"no such {kind.__name__}")
        return found

    def address_of(self, name):
        return address(self._callbacks[name])

    def _lose(self, kind, at):
        if at:
            self._strikes[at] = kind
        else:
            for each in self.all(kind):
                each.warn_of_loss()

    def _callback(self, name):
        def call(*arguments):
            headset, wall, cpu = self.headset, time.perf_counter(), time.thread_time()
            headset.calls[name] += 1
            if headset.hangs_in == name:
                self.hung = True
                self._before_hanging()
                while True:
                    time.sleep(60)
            try:
                with self._lock:
                    return self._dispatch(name, *arguments)
            except RefusedError as error:
                if isinstance(error, ViolationError):
                    headset.violations.append(f"{name}: {error.result.name}: {error}")
                return error.result.value
            except Exception:
                headset.violations.append(f"{name} broke the runtime: {traceback.format_exc()}")
                return xr.Result.ERROR_RUNTIME_FAILURE.value
            finally:
                headset.own_seconds += time.perf_counter() - wall
                headset.own_cpu_seconds += time.thread_time() - cpu

        kinds = map(_plain, getattr(xr, f"PFN_{name}")._argtypes_)
        return ctypes.CFUNCTYPE(ctypes.c_int, *kinds)(call)

    def _dispatch(self, name, *arguments):
        function, kind, _ = FUNCTIONS[name]
        if struck := self._strikes.pop(name, None):
            for each in self.all(struck):
                each.lost = True
        if kind is None:
            return xr.Result[function(self, *arguments) or "SUCCESS"].value
        handle = self.find(arguments[0], kind)
        living = not name.startswith("xrDestroy") and not name.endswith("ToString")
        if living and handle.instance.lost:
            raise RefusedError("INSTANCE_LOST")
        if living and handle.session and handle.session.lost:
            raise RefusedError("SESSION_LOST")
        result = function(handle, *arguments[1:])
        if name in GRAPHICS_CALLS and self.headset.steals_context:
            for each in self.all(session.Session):
                each.context.steal()
        if living and not result and handle.session and handle.session.doomed:
            result = "SESSION_LOSS_PENDING"
        return xr.Result[result or "SUCCESS"].value
