"""The app's OpenGL context, through GLX or WGL. The runtime leaves its bindings as they were."""

import ctypes
import sys
from contextlib import contextmanager
from ctypes import POINTER, byref, c_int, c_void_p

import xr

from tests.xr_runtime.calls import address, chained, require

GL_MAJOR_VERSION, GL_MINOR_VERSION = 0x821B, 0x821C
GLX_FBCONFIG_ID, GLX_RGBA_TYPE = 0x8013, 0x8014
_INVALID = "GRAPHICS_DEVICE_INVALID"


def _call(function, *arguments, result=c_void_p):
    """Every argument is an integer or a pointer, and on 64-bit machines those are passed alike."""
    signature = ctypes.CFUNCTYPE(result, *[c_void_p] * len(arguments))
    return signature(address(function))(*arguments)


class Context:
    """`ours` and what `_current` returns are the arguments that make a context current."""

    _thief = None

    @contextmanager
    def current(self):
        before = self._current()
        if before[-1] == self.ours[-1]:
            yield
            return
        why = "the context is destroyed, or current in another thread"
        require(self._make_current(*self.ours), _INVALID, why)
        try:
            yield
        finally:
            self._make_current(*before)

    def steal(self):
        """Leave a context of the runtime's own current."""
        self._thief = self._thief or self._another()
        assert self._make_current(*self.ours[:-1], self._thief)

    def gl(self, name, *arguments):
        _call(self._function(name), *arguments, result=None)

    def version(self):
        major, minor = c_int(), c_int()
        with self.current():
            self.gl("glGetIntegerv", GL_MAJOR_VERSION, byref(major))
            self.gl("glGetIntegerv", GL_MINOR_VERSION, byref(minor))
        return major.value, minor.value


class Glx(Context):
    def __init__(self, info):
        binding = chained(info, xr.GraphicsBindingOpenGLXlibKHR)
        require(binding is not None, _INVALID, "there is no Xlib binding")
        self._gl = ctypes.CDLL("libGL.so.1")
        self._display, self._config = address(binding.x_display), address(binding.glx_fbconfig)
        self.ours = (binding.glx_drawable, binding.glx_drawable, address(binding.glx_context))
        fields = (self._display, binding.visualid, self._config, *self.ours)
        require(all(fields), _INVALID, f"the binding has a null field: {fields}")

    def _current(self):
        names = ("glXGetCurrentDrawable", "glXGetCurrentReadDrawable", "glXGetCurrentContext")
        return tuple(_call(self._gl[name]) for name in names)

    def _make_current(self, *which):
        return _call(self._gl.glXMakeContextCurrent, self._display, *which, result=c_int)

    def _function(self, name):
        return _call(self._gl.glXGetProcAddress, name.encode())

    def _another(self):
        gl, number = self._gl, c_int()
        _call(gl.glXQueryContext, self._display, self.ours[-1], GLX_FBCONFIG_ID, byref(number))
        wanted = (c_int * 3)(GLX_FBCONFIG_ID, number.value, 0)
        configs = _call(
            gl.glXChooseFBConfig, self._display, 0, wanted, byref(number), result=POINTER(c_void_p)
        )
        return _call(gl.glXCreateNewContext, self._display, configs[0], GLX_RGBA_TYPE, None, 1)


class Wgl(Context):
    def __init__(self, info):
        binding = chained(info, xr.GraphicsBindingOpenGLWin32KHR)
        require(binding is not None, _INVALID, "there is no Win32 binding")
        self._gl = ctypes.CDLL("opengl32")
        self.ours = (address(binding.h_dc), address(binding.h_glrc))
        require(all(self.ours), _INVALID, f"the binding has a null field: {self.ours}")

    def _current(self):
        return _call(self._gl.wglGetCurrentDC), _call(self._gl.wglGetCurrentContext)

    def _make_current(self, *which):
        return _call(self._gl.wglMakeCurrent, *which, result=c_int)

    def _function(self, name):
        return getattr(self._gl, name, None) or _call(self._gl.wglGetProcAddress, name.encode())

    def _another(self):
        return _call(self._gl.wglCreateContext, self.ours[0])


bound_context = Wgl if sys.platform == "win32" else Glx
