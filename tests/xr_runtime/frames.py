"""Waiting for, beginning and ending a frame, and the layers that it submits."""

import ctypes
import math
import time

import xr

from tests.xr_runtime.calls import checked_pose, implements, require
from tests.xr_runtime.geometry import within
from tests.xr_runtime.headset import Eye
from tests.xr_runtime.instance import MOST_LAYERS, OPAQUE
from tests.xr_runtime.session import Session
from tests.xr_runtime.spaces import Space
from tests.xr_runtime.swapchains import Swapchain

FRAMES_AHEAD = 2
_ORDER = "CALL_ORDER_INVALID"


@implements("xrWaitFrame", Session)
def wait_frame(session, info, out):
    session.require_running()
    require(not session.waited, _ORDER, "the last frame was not begun, so this would never return")
    headset, out = session.headset, out[0]
    if headset.clock == "paced":
        time.sleep(-headset.now() % (1 / headset.rate))
    out.predicted_display_period = period = round(1e9 / headset.rate)
    session.predicted = max(session.predicted + 1, session.runtime.time() + FRAMES_AHEAD * period)
    out.predicted_display_time = session.waited = session.predicted
    out.should_render = int(headset.should_render and session.state in ("VISIBLE", "FOCUSED"))


@implements("xrBeginFrame", Session)
def begin_frame(session, info):
    session.require_running()
    require(session.waited, _ORDER, "xrWaitFrame comes first")
    discarded, session.begun, session.waited = session.begun, session.waited, None
    return "FRAME_DISCARDED" if discarded else None


@implements("xrEndFrame", Session)
def end_frame(session, info):
    info, headset = info[0], session.headset
    session.require_running()
    require(session.begun, _ORDER, "xrBeginFrame comes first")
    require(info.display_time == session.begun, "TIME_INVALID", "it is not this frame's")
    opaque = info._environment_blend_mode == OPAQUE
    require(opaque, "ENVIRONMENT_BLEND_MODE_UNSUPPORTED", "only opaque is")
    require(info.layer_count <= MOST_LAYERS, "LAYER_LIMIT_EXCEEDED", info.layer_count)
    layers = [_eyes(session, info._layers[index]) for index in range(info.layer_count)]
    session.begun, session.submitted = None, True
    headset.eyes = layers[0] if layers else ()
    headset.frames += bool(layers)
    if headset.leaves_gl_error:
        with session.context.current():
            session.context.gl("glEnable", 0)


def _eyes(session, header):
    require(header, "LAYER_INVALID", "a layer is null")
    layer = ctypes.cast(header, ctypes.POINTER(xr.CompositionLayerProjection))[0]
    projection = layer._type == xr.StructureType.COMPOSITION_LAYER_PROJECTION.value
    require(projection, "LAYER_INVALID", "this runtime composes only projection layers")
    require(layer.view_count == 2, "VALIDATION_FAILURE", f"{layer.view_count} views")
    origin = session.find(layer.space, Space).pose(session.begun)
    return tuple(_eye(session, origin, layer._views[eye]) for eye in range(2))


def _eye(session, origin, view):
    pose, image = checked_pose(view.pose), view.sub_image
    fov = (view.fov.angle_left, view.fov.angle_right, view.fov.angle_up, view.fov.angle_down)
    sound = all(abs(angle) < math.pi / 2 for angle in fov) and fov[0] != fov[1] and fov[2] != fov[3]
    require(sound, "VALIDATION_FAILURE", f"the field of view is {fov}")
    swapchain = session.find(image.swapchain, Swapchain)
    require(swapchain.released, "LAYER_INVALID", "the swapchain has released no image")
    require(swapchain.coloured, "LAYER_INVALID", "the swapchain holds depth")
    require(image.image_array_index == 0, "VALIDATION_FAILURE", "the image is not an array")
    corner, extent = image.image_rect.offset, image.image_rect.extent
    right, top = corner.x + extent.width, corner.y + extent.height
    inside = 0 <= corner.x < right <= swapchain.size[0] and 0 <= corner.y < top <= swapchain.size[1]
    require(inside, "SWAPCHAIN_RECT_INVALID", f"{image.image_rect} in {swapchain.size}")
    picture = swapchain.picture
    if picture is not None:
        picture = picture[corner.y : top, corner.x : right][::-1]
    return Eye(picture, origin and within(origin, pose), fov)
