"""The instance: extensions, paths, events and the system."""

import ctypes
import re
from collections import deque

import xr

from tests.xr_runtime.calls import (
    FUNCTIONS,
    SYSTEM,
    Handle,
    RefusedError,
    chained,
    fill,
    fill_text,
    implements,
    require,
    room_for,
)

OPENGL = "XR_KHR_opengl_enable"
STEREO = xr.ViewConfigurationType.PRIMARY_STEREO.value
OPAQUE = xr.EnvironmentBlendMode.OPAQUE.value
LARGEST_IMAGE = 4096  # pixels
MOST_LAYERS = 16
NAME = r"(?!\.+(/|$))[a-z0-9_.-]+"  # one level of a path


class Instance(Handle):
    def __init__(self, runtime, out, api, extensions):
        super().__init__(runtime, out)
        self.api, self.extensions = api, extensions
        self.paths = []
        self.events = deque()
        self.suggested = {}  # by profile: the action, side, input and component of each binding
        self.has_system = self.asked_requirements = self.lost = False

    def path(self, text):
        if text not in self.paths:
            self.paths.append(text)
        return self.paths.index(text) + 1

    def text(self, path):
        require(0 < path <= len(self.paths), "PATH_INVALID", f"{path} is not of this instance")
        return self.paths[path - 1]

    def check_system(self, system, configuration=STEREO):
        require(system == SYSTEM and self.has_system, "SYSTEM_INVALID", "not from xrGetSystem")
        require(configuration == STEREO, "VIEW_CONFIGURATION_TYPE_UNSUPPORTED", "only stereo is")

    def warn_of_loss(self):
        self.events.append(xr.EventDataInstanceLossPending(loss_time=self.runtime.time() + 1))


def offered(headset):
    extensions = {
        OPENGL: headset.opengl,
        "XR_KHR_vulkan_enable2": True,
        "XR_EXT_local_floor": "LOCAL_FLOOR" in headset.spaces,
        "XR_EXT_hand_tracking": headset.hand_tracking is not None,
        "XR_EXT_hand_tracking_data_source": headset.data_source,
        "XR_EXT_hand_interaction": headset.bare_profile == "hand",
        "XR_EXT_user_presence": headset.user_presence,
    }
    return [name for name, there in extensions.items() if there]


def _version(major, minor):
    return major << 48 | minor << 32


@implements("xrGetInstanceProcAddr")
def get_function(runtime, instance, name, out):
    """The loader asks for every function that it knows, so a refusal here is no violation."""
    name, out[0] = ctypes.string_at(name).decode(), 0
    if name not in FUNCTIONS:
        raise RefusedError("FUNCTION_UNSUPPORTED")
    extension = FUNCTIONS[name][2]
    if extension and extension not in runtime.find(instance, Instance).extensions:
        raise RefusedError("FUNCTION_UNSUPPORTED")
    out[0] = runtime.address_of(name)


@implements("xrEnumerateInstanceExtensionProperties")
def enumerate_extensions(runtime, layer, capacity, written, out):
    names = offered(runtime.headset)
    for index in range(room_for(len(names), capacity, written)):
        out[index].extension_name, out[index].extension_version = names[index].encode(), 1


@implements("xrCreateInstance")
def create_instance(runtime, info, out):
    info, headset = info[0], runtime.headset
    if not headset.available:
        raise RefusedError("RUNTIME_UNAVAILABLE")
    version = ctypes.c_uint64.from_buffer(
        info.application_info, xr.ApplicationInfo._api_version.offset
    ).value
    api = (version >> 48, version >> 32 & 0xFFFF)
    if not (1, 0) <= api <= headset.api:
        raise RefusedError("API_VERSION_UNSUPPORTED")
    require(info.application_info.application_name, "NAME_INVALID", "the app has no name")
    names = {
        name.decode() for name in info._enabled_extension_names[: info.enabled_extension_count]
    }
    if names - set(offered(headset)):
        raise RefusedError("EXTENSION_NOT_PRESENT")
    Instance(runtime, out, api, names)


implements("xrDestroyInstance", Instance)(Instance.destroy)


@implements("xrGetInstanceProperties", Instance)
def get_properties(instance, out):
    out[0].runtime_name, out[0]._runtime_version = instance.headset.name.encode(), _version(2, 7)


@implements("xrResultToString", Instance)
def result_to_string(instance, result, out):
    fill_text(f"XR_{xr.Result(result).name}"[:63], 64, [0], out)


@implements("xrStructureTypeToString", Instance)
def type_to_string(instance, kind, out):
    fill_text(f"XR_TYPE_{xr.StructureType(kind).name}"[:63], 64, [0], out)


@implements("xrPollEvent", Instance)
def poll_event(instance, out):
    for child in instance.children():
        if child.session and not instance.events:
            child.advance()
    if not instance.events:
        return "EVENT_UNAVAILABLE"
    event = instance.events.popleft()
    ctypes.memmove(out, ctypes.byref(event), ctypes.sizeof(event))
    instance.lost = isinstance(event, xr.EventDataInstanceLossPending)
    return None


@implements("xrStringToPath", Instance)
def string_to_path(instance, text, out):
    text = ctypes.string_at(text).decode()
    fits = re.fullmatch(f"(/{NAME})+", text) and len(text) < 256
    require(fits, "PATH_FORMAT_INVALID", repr(text))
    out[0] = instance.path(text)


@implements("xrPathToString", Instance)
def path_to_string(instance, path, capacity, written, out):
    fill_text(instance.text(path), capacity, written, out)


@implements("xrGetSystem", Instance)
def get_system(instance, info, out):
    worn = info[0]._form_factor == xr.FormFactor.HEAD_MOUNTED_DISPLAY.value
    require(worn, "FORM_FACTOR_UNSUPPORTED", "only a headset is")
    if not instance.headset.connected:
        raise RefusedError("FORM_FACTOR_UNAVAILABLE")
    out[0], instance.has_system = SYSTEM, True


@implements("xrGetSystemProperties", Instance)
def get_system_properties(instance, system, out):
    instance.check_system(system)
    out = out[0]
    out.system_id, out.system_name = SYSTEM, b"Scripted headset"
    graphics, tracking = out.graphics_properties, out.tracking_properties
    graphics.max_swapchain_image_width = graphics.max_swapchain_image_height = LARGEST_IMAGE
    graphics.max_layer_count = MOST_LAYERS
    tracking.orientation_tracking = tracking.position_tracking = 1
    hands = chained(out, xr.SystemHandTrackingPropertiesEXT)
    if hands is not None and "XR_EXT_hand_tracking" in instance.extensions:
        hands.supports_hand_tracking = int(instance.headset.hand_tracking)
    presence = chained(out, xr.SystemUserPresencePropertiesEXT)
    if presence is not None and "XR_EXT_user_presence" in instance.extensions:
        presence.supports_user_presence = 1


@implements("xrEnumerateViewConfigurations", Instance)
def enumerate_configurations(instance, system, *array):
    instance.check_system(system)
    fill([STEREO], *array)


@implements("xrGetViewConfigurationProperties", Instance)
def get_configuration(instance, system, configuration, out):
    instance.check_system(system, configuration)
    out[0]._view_configuration_type, out[0].fov_mutable = STEREO, 0


@implements("xrEnumerateViewConfigurationViews", Instance)
def enumerate_views(instance, system, configuration, capacity, written, out):
    instance.check_system(system, configuration)
    for index in range(room_for(2, capacity, written)):
        view, (width, height) = out[index], instance.headset.eye_size
        view.recommended_image_rect_width, view.recommended_image_rect_height = width, height
        view.max_image_rect_width = view.max_image_rect_height = LARGEST_IMAGE
        view.recommended_swapchain_sample_count = view.max_swapchain_sample_count = 1


@implements("xrEnumerateEnvironmentBlendModes", Instance)
def enumerate_blend_modes(instance, system, configuration, *array):
    instance.check_system(system, configuration)
    fill([OPAQUE], *array)


@implements("xrGetOpenGLGraphicsRequirementsKHR", Instance, OPENGL)
def get_requirements(instance, system, out):
    instance.check_system(system)
    instance.asked_requirements = True
    out[0]._min_api_version_supported = _version(*instance.headset.least_opengl)
    out[0]._max_api_version_supported = _version(*max((4, 6), instance.headset.least_opengl))
