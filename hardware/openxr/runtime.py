"""An OpenXR instance and its headset. It asks for version 1.0, which every runtime has.

pyopenxr supplies the loader and the structures. Calls go straight to the runtime's function
pointers, because its wrappers allocate in every frame and raise on results that are not errors.
"""

import ctypes
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import xr

from hardware.openxr.fault import RuntimeCallError
from hardware.openxr.registry import HOW_TO_CHANGE
from input.errors import MissingDeviceError

OPENGL = "XR_KHR_opengl_enable"
HANDS = "XR_EXT_hand_tracking"
HAND_SOURCE = "XR_EXT_hand_tracking_data_source"
LOCAL_FLOOR = "XR_EXT_local_floor"
PRESENCE = "XR_EXT_user_presence"
STEREO = xr.ViewConfigurationType.PRIMARY_STEREO

# These return at once, so they keep the GIL: getting it back from a bake can take milliseconds.
_PROMPT = ("xrGetActionState", "xrLocate", "xrSyncActions", "xrPollEvent", "xrAcquire", "xrRelease")
_LOSS_PENDING = int(xr.Result.SESSION_LOSS_PENDING)


@contextmanager
def optional() -> Iterator[None]:
    """Do without what the runtime refuses."""
    try:
        yield
    except RuntimeCallError as error:
        if error.lost:
            raise


def chained(structure: Any, extension: Any) -> Any:
    """The caller keeps `extension` alive."""
    structure.next = ctypes.cast(ctypes.pointer(extension), ctypes.c_void_p)
    return structure


class Runtime:
    def __init__(self, manifest: str) -> None:
        self.instance = xr.Instance()
        self.name = manifest
        self.system = 0
        self.headset = ""
        self.tracks_hands = False
        self._functions: dict[str, Any] = {}
        try:
            found = self.listed(
                "xrEnumerateInstanceExtensionProperties", xr.ExtensionProperties, None
            )
            offered = {each.extension_name.decode(errors="replace") for each in found}
            self.extensions = offered & {OPENGL, HANDS, HAND_SOURCE, LOCAL_FLOOR, PRESENCE}
            if HANDS not in offered:
                self.extensions.discard(HAND_SOURCE)
            about = xr.ApplicationInfo("Gambol", 1, "Panda3D", 1, xr.Version(1, 0, 0))
            info = xr.InstanceCreateInfo(
                application_info=about, enabled_extension_names=sorted(self.extensions)
            )
            self.call("xrCreateInstance", info, self.instance)
        except RuntimeCallError as error:
            raise MissingDeviceError(
                f"The OpenXR runtime {manifest} does not start ({error}).\n"
                f"Start it and connect the headset. {HOW_TO_CHANGE}"
            ) from error

    def find_headset(self) -> None:
        """Raises RuntimeCallError if this instance is of no more use."""
        about = xr.InstanceProperties()
        self.call("xrGetInstanceProperties", self.instance, about)
        self.name = about.runtime_name.decode(errors="replace")
        if OPENGL not in self.extensions:
            raise MissingDeviceError(
                f"The active OpenXR runtime, {self.name}, has no OpenGL. SteamVR has, also for "
                f"Windows Mixed Reality headsets.\n{HOW_TO_CHANGE}"
            )
        system, info = ctypes.c_uint64(), xr.SystemGetInfo(xr.FormFactor.HEAD_MOUNTED_DISPLAY)
        try:
            self.call("xrGetSystem", self.instance, info, system)
        except RuntimeCallError as error:
            if "FORM_FACTOR" not in error.result:
                raise
            raise MissingDeviceError(
                f"The active OpenXR runtime, {self.name}, finds no headset. Connect it and switch "
                f"it on.\n{HOW_TO_CHANGE}"
            ) from error
        self.system = system.value
        properties = xr.SystemProperties()
        hands = xr.SystemHandTrackingPropertiesEXT(HANDS in self.extensions)  # unless it says not
        if HANDS in self.extensions:
            chained(properties, hands)
        self.call("xrGetSystemProperties", self.instance, self.system, properties)
        self.headset = properties.system_name.decode(errors="replace")
        self.tracks_hands = bool(hands.supports_hand_tracking)

    def least_opengl(self) -> tuple[int, int]:
        """The specification wants this asked before each session is made."""
        needs = xr.GraphicsRequirementsOpenGLKHR()
        self.call("xrGetOpenGLGraphicsRequirementsKHR", self.instance, self.system, needs)
        return needs.min_api_version_supported.major, needs.min_api_version_supported.minor

    def call(self, name: str, *arguments: Any) -> int:
        """Returns the XrResult if it is a success. A structure is passed for a pointer to it."""
        result: int = (self._functions.get(name) or self._look_up(name))(*arguments)
        if result < 0 or result == _LOSS_PENDING:
            raise RuntimeCallError(name, _result_name(result))
        return result

    def made(self, name: str, kind: Any, *arguments: Any) -> Any:
        """What a function leaves in its last argument."""
        self.call(name, *arguments, value := kind())
        return value

    def listed(self, name: str, kind: Any, *arguments: Any, header: Any = None) -> list[Any]:
        """OpenXR's two-call idiom."""
        count = ctypes.c_uint32()
        self.call(name, *arguments, 0, count, None)
        if not count.value:
            return []
        items = (kind * count.value)(*(kind() for _ in range(count.value)))
        first = ctypes.cast(items, ctypes.POINTER(header or kind))
        self.call(name, *arguments, len(items), count, first)
        return list(items)[: count.value]

    def path(self, text: str) -> int:
        return int(self.made("xrStringToPath", xr.Path, self.instance, text.encode()).value)

    def destroy(self) -> None:
        self.call("xrDestroyInstance", self.instance)

    def _look_up(self, name: str) -> Any:
        address = xr.PFN_xrVoidFunction()
        find = ctypes.cast(xr.raw_functions.xrGetInstanceProcAddr, xr.PFN_xrGetInstanceProcAddr)
        result = find(self.instance, name.encode(), address)
        if result < 0 or not address:
            raise RuntimeCallError(
                name, _result_name(result or xr.Result.ERROR_FUNCTION_UNSUPPORTED)
            )
        prototype = getattr(xr, f"PFN_{name}")
        if name.startswith(_PROMPT):
            prototype = ctypes.PYFUNCTYPE(ctypes.c_int, *prototype._argtypes_)
        self._functions[name] = ctypes.cast(address, prototype)
        return self._functions[name]


def _result_name(result: int) -> str:
    return next((each.name for each in xr.Result if each == result), f"result {result}")
