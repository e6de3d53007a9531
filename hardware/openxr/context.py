"""The window's OpenGL context, through GLX or WGL, as a runtime needs to be shown it.

Calls keep the GIL, for the reason that `runtime` gives.
"""

import ctypes
import sys
from ctypes import POINTER, c_char_p, c_int, c_uint, c_ulong, c_void_p
from typing import Any

import xr

from input.errors import MissingDeviceError

_GLX_SCREEN, _GLX_VISUAL_ID, _GLX_FBCONFIG_ID = 0x800C, 0x800B, 0x8013
_MOST_ERRORS = 16  # A lost context reports errors for ever.


class Context:
    """The one that is current when this is made."""

    def __init__(self, renderer: str, version: tuple[int, int]) -> None:
        self.renderer, self.version = renderer, version
        self._system = _Wgl() if sys.platform == "win32" else _Glx()
        if not self._system.context:
            raise MissingDeviceError(
                "The window has no GLX or WGL context, which a headset needs.\n"
                "Show the window if it is minimised. On Wayland, enable XWayland."
            )
        self.make_current = self._system.make_current
        self._error = self.function("glGetError", c_uint)

    def function(self, name: str, result: Any, *arguments: Any) -> Any:
        return ctypes.PYFUNCTYPE(result, *arguments)(self._system.address(name))

    def binding(self) -> Any:
        return self._system.binding()

    def restore(self) -> None:
        """After calls to a runtime: SteamVR leaves its own context current, and errors pending."""
        self.make_current()
        for _ in range(_MOST_ERRORS):
            if not self._error():
                break

    def set_vsync(self, on: bool) -> None:
        self.restore()
        self._system.swap_interval(int(on))


def _bound(library: Any, name: str, result: Any, *arguments: Any) -> Any:
    return ctypes.PYFUNCTYPE(result, *arguments)((name, library))


class _Glx:
    def __init__(self) -> None:
        self._gl = gl = ctypes.CDLL("libGL.so.1")
        self._current = _bound(gl, "glXGetCurrentContext", c_void_p)
        self._make_current = _bound(gl, "glXMakeCurrent", c_int, c_void_p, c_ulong, c_void_p)
        self._display = _bound(gl, "glXGetCurrentDisplay", c_void_p)()
        self._drawable = _bound(gl, "glXGetCurrentDrawable", c_ulong)()
        self.context = self._current()

    def address(self, name: str) -> int:
        return int(_bound(self._gl, "glXGetProcAddressARB", c_void_p, c_char_p)(name.encode()))

    def make_current(self) -> None:
        if self._current() != self.context:
            self._make_current(self._display, self._drawable, self.context)

    def swap_interval(self, frames: int) -> None:
        ask = _bound(self._gl, "glXQueryExtensionsString", c_char_p, c_void_p, c_int)
        offered = (ask(self._display, self._query(_GLX_SCREEN)) or b"").split()
        if b"GLX_EXT_swap_control" in offered:
            prototype = ctypes.PYFUNCTYPE(None, c_void_p, c_ulong, c_int)
            prototype(self.address("glXSwapIntervalEXT"))(self._display, self._drawable, frames)
        elif b"GLX_MESA_swap_control" in offered:
            ctypes.PYFUNCTYPE(c_int, c_uint)(self.address("glXSwapIntervalMESA"))(frames)

    def binding(self) -> Any:
        ints = POINTER(c_int)
        choose = _bound(
            self._gl, "glXChooseFBConfig", POINTER(c_void_p), c_void_p, c_int, ints, ints
        )
        describe = _bound(self._gl, "glXGetFBConfigAttrib", c_int, c_void_p, c_void_p, c_int, ints)
        wanted = (c_int * 3)(_GLX_FBCONFIG_ID, self._query(_GLX_FBCONFIG_ID), 0)
        count, visual, config = c_int(), c_int(), None
        found = choose(self._display, self._query(_GLX_SCREEN), wanted, count)
        if found:
            config = found[0]
            describe(self._display, config, _GLX_VISUAL_ID, visual)
            _bound(ctypes.CDLL("libX11.so.6"), "XFree", c_int, c_void_p)(found)
        kinds = dict(xr.GraphicsBindingOpenGLXlibKHR._fields_)
        return xr.GraphicsBindingOpenGLXlibKHR(
            x_display=ctypes.cast(self._display, kinds["x_display"]),
            visualid=visual.value,
            glx_fbconfig=ctypes.cast(c_void_p(config), kinds["glx_fbconfig"]),
            glx_drawable=self._drawable,
            glx_context=ctypes.cast(self.context, kinds["glx_context"]),
        )

    def _query(self, attribute: int) -> int:
        ask = _bound(self._gl, "glXQueryContext", c_int, c_void_p, c_void_p, c_int, POINTER(c_int))
        ask(self._display, self.context, attribute, value := c_int())
        return value.value


class _Wgl:
    """64-bit Windows has one calling convention, so ctypes' default serves."""

    def __init__(self) -> None:
        self._gl = gl = ctypes.CDLL("opengl32.dll")
        self._current = _bound(gl, "wglGetCurrentContext", c_void_p)
        self._current_device = _bound(gl, "wglGetCurrentDC", c_void_p)
        self._make_current = _bound(gl, "wglMakeCurrent", c_int, c_void_p, c_void_p)
        self.context, self._device = self._current(), self._current_device()

    def address(self, name: str) -> int:
        """opengl32.dll has OpenGL 1.1, and the driver the rest."""
        if hasattr(self._gl, name):
            return ctypes.cast(getattr(self._gl, name), c_void_p).value or 0
        return _bound(self._gl, "wglGetProcAddress", c_void_p, c_char_p)(name.encode()) or 0

    def make_current(self) -> None:
        if self._current() != self.context or self._current_device() != self._device:
            self._make_current(self._device, self.context)

    def swap_interval(self, frames: int) -> None:
        if address := self.address("wglSwapIntervalEXT"):
            ctypes.PYFUNCTYPE(c_int, c_int)(address)(frames)

    def binding(self) -> Any:
        kinds = dict(xr.GraphicsBindingOpenGLWin32KHR._fields_)
        return xr.GraphicsBindingOpenGLWin32KHR(
            h_dc=ctypes.cast(self._device, kinds["h_dc"]),
            h_glrc=ctypes.cast(self.context, kinds["h_glrc"]),
        )
