"""Swapchains: textures in the app's context, the order in which they are lent, and their pixels."""

import ctypes
from collections import deque

import numpy as np
import xr

from tests.xr_runtime.calls import Handle, fill, implements, require, room_for
from tests.xr_runtime.headset import DEPTH24_STENCIL8, DEPTH32F, SRGB8, SRGB8_ALPHA8
from tests.xr_runtime.instance import LARGEST_IMAGE
from tests.xr_runtime.session import Session

IMAGES = 3
UNDRAWN = (255, 0, 255)  # what an image holds when it is lent
GL_TEXTURE_2D, GL_RGBA, GL_UNSIGNED_BYTE, GL_FLOAT = 0x0DE1, 0x1908, 0x1401, 0x1406
_ORDER = "CALL_ORDER_INVALID"


class Swapchain(Handle):
    def __init__(self, session, out, info):
        self.size, self.format = (info.width, info.height), info.format
        self.coloured = self.format not in (DEPTH24_STENCIL8, DEPTH32F)
        self.textures = (ctypes.c_uint32 * IMAGES)()
        self.context = session.context
        with self.context.current():
            self.context.gl("glCreateTextures", GL_TEXTURE_2D, IMAGES, self.textures)
            for texture in self.textures:
                self.context.gl("glTextureStorage2D", texture, 1, self.format, *self.size)
        super().__init__(session, out)
        self.acquired = deque()
        self.turn = self.number // 0x10  # so that two swapchains are not in step
        self.waited = self.released = False
        self.picture = None  # of the image last released, with rows from the bottom

    def destroy(self):
        super().destroy()
        with self.context.current():
            self.context.gl("glDeleteTextures", IMAGES, self.textures)

    def read(self, texture):
        """A compositor takes every format but the sRGB ones to hold linear light."""
        encoded = self.format in (SRGB8, SRGB8_ALPHA8)
        pixels = np.zeros((*self.size[::-1], 4), np.uint8 if encoded else np.float32)
        kind = GL_UNSIGNED_BYTE if encoded else GL_FLOAT
        self.context.gl(
            "glGetTextureImage", texture, 0, GL_RGBA, kind, pixels.nbytes, pixels.ctypes.data
        )
        if encoded:
            return pixels[..., :3]
        light = np.nan_to_num(pixels[..., :3]).clip(0, 1)
        shown = np.where(light <= 0.0031308, 12.92 * light, 1.055 * light ** (1 / 2.4) - 0.055)
        return np.rint(255 * shown).astype(np.uint8)


@implements("xrEnumerateSwapchainFormats", Session)
def enumerate_formats(session, *array):
    fill(session.headset.formats, *array)


@implements("xrCreateSwapchain", Session)
def create_swapchain(session, info, out):
    info = info[0]
    offered = info.format in session.headset.formats
    require(offered, "SWAPCHAIN_FORMAT_UNSUPPORTED", f"{info.format:#x} was not offered")
    fits = 0 < info.width <= LARGEST_IMAGE and 0 < info.height <= LARGEST_IMAGE
    require(fits, "VALIDATION_FAILURE", f"the size is {info.width} x {info.height}")
    counts = (info.sample_count, info.face_count, info.array_size, info.mip_count)
    require(all(counts), "VALIDATION_FAILURE", "a count of samples, faces, layers or mips is 0")
    plain = counts == (1, 1, 1, 1) and not info._create_flags
    require(plain, "FEATURE_UNSUPPORTED", "this runtime has only plain 2D images")
    Swapchain(session, out, info)


implements("xrDestroySwapchain", Swapchain)(Swapchain.destroy)


@implements("xrEnumerateSwapchainImages", Swapchain)
def enumerate_images(swapchain, capacity, written, out):
    images = ctypes.cast(out, ctypes.POINTER(xr.SwapchainImageOpenGLKHR))
    for index in range(room_for(IMAGES, capacity, written)):
        typed = images[index]._type == xr.StructureType.SWAPCHAIN_IMAGE_OPENGL_KHR.value
        require(typed, "VALIDATION_FAILURE", "the images are not OpenGL's")
        images[index].image = swapchain.textures[index]


@implements("xrAcquireSwapchainImage", Swapchain)
def acquire(swapchain, info, out):
    require(len(swapchain.acquired) < IMAGES, _ORDER, "every image is acquired")
    swapchain.turn += 1
    out[0] = swapchain.turn % IMAGES
    swapchain.acquired.append(swapchain.textures[out[0]])
    if swapchain.headset.read_back and swapchain.coloured:
        colour = bytes((*UNDRAWN, 255))
        with swapchain.context.current():
            swapchain.context.gl(
                "glClearTexImage", swapchain.acquired[-1], 0, GL_RGBA, GL_UNSIGNED_BYTE, colour
            )


@implements("xrWaitSwapchainImage", Swapchain)
def wait(swapchain, info):
    require(swapchain.acquired, _ORDER, "no image is acquired")
    require(not swapchain.waited, _ORDER, "the last image waited for is not released")
    swapchain.waited = True


@implements("xrReleaseSwapchainImage", Swapchain)
def release(swapchain, info):
    require(swapchain.waited, _ORDER, "no image has been waited for")
    texture = swapchain.acquired.popleft()
    swapchain.waited, swapchain.released, swapchain.picture = False, True, None
    if swapchain.headset.read_back and swapchain.coloured:
        with swapchain.context.current():
            swapchain.picture = swapchain.read(texture)
