"""The least that is an OpenXR app, to test the runtime with. It shares nothing with the driver."""

import atexit
import ctypes
import sys
from functools import cache

import xr
from panda3d.core import WindowProperties

from app.display.graphics import open_output
from tests.xr_runtime.headset import SRGB8_ALPHA8

STEREO = xr.ViewConfigurationType.PRIMARY_STEREO
EXTENSIONS = ("XR_KHR_opengl_enable", "XR_EXT_hand_tracking")
TOUCH = "/interaction_profiles/oculus/touch_controller"
SIZE = 16  # pixels


@cache
def binding():
    window = open_output(WindowProperties(size=(64, 64)), window=True)
    window.get_engine().render_frame()
    atexit.register(window.get_engine().remove_all_windows)
    if sys.platform == "win32":
        from OpenGL import WGL

        return xr.GraphicsBindingOpenGLWin32KHR(WGL.wglGetCurrentDC(), WGL.wglGetCurrentContext())
    from OpenGL import GLX

    display = GLX.glXGetCurrentDisplay()
    config = GLX.glXGetFBConfigs(display, 0, ctypes.byref(ctypes.c_int()))[0]
    return xr.GraphicsBindingOpenGLXlibKHR(
        display, 1, config, GLX.glXGetCurrentDrawable(), GLX.glXGetCurrentContext()
    )


class Client:
    def __init__(self, extensions=EXTENSIONS):
        about = xr.ApplicationInfo("client", api_version=xr.Version(1, 0, 0))
        self.instance = xr.create_instance(
            xr.InstanceCreateInfo(application_info=about, enabled_extension_names=extensions)
        )
        self.system = xr.get_system(self.instance, xr.SystemGetInfo())
        self.set = xr.create_action_set(self.instance, xr.ActionSetCreateInfo("all", "All"))

    def close(self):
        xr.destroy_instance(self.instance)

    def path(self, text):
        return xr.string_to_path(self.instance, text)

    def open(self, ask=True, graphics=None):
        if ask:
            xr.get_opengl_graphics_requirements_khr(self.instance, self.system)
        chain = ctypes.cast(ctypes.pointer(graphics or binding()), ctypes.c_void_p)
        info = xr.SessionCreateInfo(system_id=self.system, next=chain)
        self.session = xr.create_session(self.instance, info)
        self.stage = self.space("STAGE")
        return self

    def space(self, kind, pose=None):
        info = xr.ReferenceSpaceCreateInfo(xr.ReferenceSpaceType[kind], pose or xr.Posef())
        return xr.create_reference_space(self.session, info)

    def poll(self):
        try:
            while True:
                xr.poll_event(self.instance)
        except xr.EventUnavailable:
            return self

    def begin(self):
        xr.begin_session(self.session, xr.SessionBeginInfo(STEREO))
        return self

    def focus(self):
        self.open().poll().begin().begin_frame().end_frame()
        return self.poll()

    def begin_frame(self):
        self.time = xr.wait_frame(self.session).predicted_display_time
        xr.begin_frame(self.session)
        return self

    def end_frame(self, swapchain=None, size=SIZE):
        layers = []
        if swapchain:
            _, eyes = self.views()
            part = xr.SwapchainSubImage(swapchain, xr.Rect2Di(extent=xr.Extent2Di(size, size)))
            views = [xr.CompositionLayerProjectionView(eye.pose, eye.fov, part) for eye in eyes]
            layers = [ctypes.byref(xr.CompositionLayerProjection(space=self.stage, views=views))]
        xr.end_frame(self.session, xr.FrameEndInfo(self.time, layers=layers))

    def views(self):
        return xr.locate_views(self.session, xr.ViewLocateInfo(STEREO, self.time, self.stage))

    def swapchain(self, kind=SRGB8_ALPHA8):
        usage = xr.SwapchainUsageFlags.TRANSFER_DST_BIT
        info = xr.SwapchainCreateInfo(0, usage, kind, 1, SIZE, SIZE, 1, 1, 1)
        return xr.create_swapchain(self.session, info)

    def acquire(self, swapchain):
        return xr.acquire_swapchain_image(swapchain, xr.SwapchainImageAcquireInfo())

    def wait(self, swapchain):
        xr.wait_swapchain_image(swapchain, xr.SwapchainImageWaitInfo(xr.INFINITE_DURATION))

    def release(self, swapchain):
        xr.release_swapchain_image(swapchain, xr.SwapchainImageReleaseInfo())

    def action(self, name="fire", kind="BOOLEAN_INPUT", label=None):
        info = xr.ActionCreateInfo(name, xr.ActionType[kind], localized_action_name=label or name)
        return xr.create_action(self.set, info)

    def suggest(self, bindings, profile=TOUCH):
        pairs = [xr.ActionSuggestedBinding(action, self.path(path)) for action, path in bindings]
        info = xr.InteractionProfileSuggestedBinding(self.path(profile), suggested_bindings=pairs)
        xr.suggest_interaction_profile_bindings(self.instance, info)

    def attach(self):
        info = xr.SessionActionSetsAttachInfo(action_sets=[self.set])
        xr.attach_session_action_sets(self.session, info)
        return self

    def sync(self):
        sets = [xr.ActiveActionSet(self.set)]
        xr.sync_actions(self.session, xr.ActionsSyncInfo(active_action_sets=sets))
