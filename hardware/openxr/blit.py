"""Copies a drawn eye into a runtime's image, so that its colour is encoded exactly once.

Our shaders write sRGB-encoded values into plain textures. An sRGB image takes those bytes as they
are. A runtime reads every other format as linear, so for those they are decoded on the way.
"""

from ctypes import POINTER, c_int, c_ubyte, c_uint

from hardware.openxr.context import Context

_SRGB8_ALPHA8 = 0x8C43
SRGB_FORMATS = (_SRGB8_ALPHA8, 0x8C41)  # and SRGB8
# RGBA16F, RGB16F, RGBA16, RGB16, RGBA32F, R11F_G11F_B10F, RGB10_A2, RGBA8, RGB8
LINEAR_FORMATS = (0x881A, 0x881B, 0x805B, 0x8054, 0x8814, 0x8C3A, 0x8059, 0x8058, 0x8051)

_READ, _DRAW, _READ_BINDING, _DRAW_BINDING = 0x8CA8, 0x8CA9, 0x8CAA, 0x8CA6
_COLOUR_ATTACHMENT, _COLOUR_BIT, _NEAREST = 0x8CE0, 0x4000, 0x2600
_TEXTURE_2D, _RENDERBUFFER = 0x0DE1, 0x8D41
_SCISSOR_TEST, _FRAMEBUFFER_SRGB = 0x0C11, 0x8DB9


class Blitter:
    def __init__(self, context: Context) -> None:
        self._context, gl = context, context.function
        self._bind = gl("glBindFramebuffer", None, c_uint, c_uint)
        self._attach = gl("glFramebufferTexture2D", None, c_uint, c_uint, c_uint, c_uint, c_int)
        self._blit = gl("glBlitFramebuffer", None, *[c_int] * 8, c_uint, c_uint)
        self._integer = gl("glGetIntegerv", None, c_uint, POINTER(c_int))
        self._is_enabled = gl("glIsEnabled", c_ubyte, c_uint)
        self._switch = (gl("glDisable", None, c_uint), gl("glEnable", None, c_uint))
        self._framebuffers, self._renderbuffer = (c_uint * 3)(), c_uint()
        self._between_size = (0, 0)
        self._read, self._draw = c_int(), c_int()  # Panda3D's framebuffers, and its switches
        self._scissors = self._encodes = 0
        gl("glGenFramebuffers", None, c_int, POINTER(c_uint))(3, self._framebuffers)
        gl("glGenRenderbuffers", None, c_int, POINTER(c_uint))(1, self._renderbuffer)
        self._source, self._target, self._between = self._framebuffers

    def __enter__(self) -> None:
        """Borrow OpenGL. Leaving puts back the state that Panda3D remembers having set."""
        self._context.make_current()
        self._integer(_READ_BINDING, self._read)
        self._integer(_DRAW_BINDING, self._draw)
        self._scissors = self._is_enabled(_SCISSOR_TEST)
        self._encodes = self._is_enabled(_FRAMEBUFFER_SRGB)

    def __exit__(self, *_: object) -> None:
        self._context.restore()
        self._bind(_READ, self._read.value)
        self._bind(_DRAW, self._draw.value)
        self._switch[self._scissors](_SCISSOR_TEST)
        self._switch[self._encodes](_FRAMEBUFFER_SRGB)

    def copy(self, texture: int, image: int, size: tuple[int, int], decode: bool) -> None:
        whole = (0, 0, *size, 0, 0, *size, _COLOUR_BIT, _NEAREST)
        self._switch[False](_SCISSOR_TEST)
        self._switch[False](_FRAMEBUFFER_SRGB)
        self._bind(_READ, self._source)
        self._attach(_READ, _COLOUR_ATTACHMENT, _TEXTURE_2D, texture, 0)
        if decode:
            self._draw_between(size)
            self._blit(*whole)
            self._bind(_READ, self._between)
            self._switch[True](_FRAMEBUFFER_SRGB)
        self._bind(_DRAW, self._target)
        self._attach(_DRAW, _COLOUR_ATTACHMENT, _TEXTURE_2D, image, 0)
        self._blit(*whole)
        self._attach(_DRAW, _COLOUR_ATTACHMENT, _TEXTURE_2D, 0, 0)

    def close(self) -> None:
        gl = self._context.function
        gl("glDeleteFramebuffers", None, c_int, POINTER(c_uint))(3, self._framebuffers)
        gl("glDeleteRenderbuffers", None, c_int, POINTER(c_uint))(1, self._renderbuffer)

    def _draw_between(self, size: tuple[int, int]) -> None:
        """Into an sRGB buffer, which OpenGL decodes as it is read."""
        self._bind(_DRAW, self._between)
        if size != self._between_size:
            self._between_size, gl = size, self._context.function
            gl("glBindRenderbuffer", None, c_uint, c_uint)(_RENDERBUFFER, self._renderbuffer)
            allocate = gl("glRenderbufferStorage", None, c_uint, c_uint, c_int, c_int)
            allocate(_RENDERBUFFER, _SRGB8_ALPHA8, *size)
            attach = gl("glFramebufferRenderbuffer", None, c_uint, c_uint, c_uint, c_uint)
            attach(_DRAW, _COLOUR_ATTACHMENT, _RENDERBUFFER, self._renderbuffer)
