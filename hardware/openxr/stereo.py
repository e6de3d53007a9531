"""The two eyes' poses, their swapchains, and the projection layer that shows them."""

import ctypes
import math
import struct
from collections.abc import Sequence
from typing import Any

import xr

from hardware.openxr.blit import LINEAR_FORMATS, SRGB_FORMATS, Blitter
from hardware.openxr.context import Context
from hardware.openxr.fault import RuntimeCallError
from hardware.openxr.registry import HOW_TO_CHANGE
from hardware.openxr.room import POSITION_VALID
from hardware.openxr.runtime import STEREO, Runtime
from hardware.openxr.spaces import Spaces
from hardware.openxr.views import Eye
from input.errors import MissingDeviceError
from input.pose import Pose, Vec3, add, composed, rotated, sub

IMAGE_WAIT = 0.1  # s
IMAGE_TRIES = 30
USUAL_EYES: tuple[Vec3, ...] = ((-0.032, 0.0, 0.0), (0.032, 0.0, 0.0))  # until the runtime says

_HEADER = 16  # bytes of an OpenXR structure's type and chain
_VIEW = struct.Struct("11f")  # the pose and field of view that follow it in both kinds of view
_FLAGS = struct.Struct("Q")  # that follow it in an XrViewState
_TIMEOUT = int(xr.Result.TIMEOUT_EXPIRED)


class Stereo:
    def __init__(self, runtime: Runtime, session: Any, spaces: Spaces, context: Context) -> None:
        self._runtime, self._session, self._context = runtime, session, context
        self._room = spaces.room
        system = (runtime.instance, runtime.system, STEREO)
        self._advice = runtime.listed(
            "xrEnumerateViewConfigurationViews", xr.ViewConfigurationView, *system
        )
        offered = runtime.listed("xrEnumerateSwapchainFormats", ctypes.c_int64, session)
        usable = [each for each in (*SRGB_FORMATS, *LINEAR_FORMATS) if each in offered]
        if not usable or len(self._advice) != 2:
            raise MissingDeviceError(
                f"{runtime.name} offers no stereo image format that Gambol can draw.\n"
                + HOW_TO_CHANGE
            )
        self._format = usable[0]
        self.sizes: list[tuple[int, int]] = []
        self._chains: list[tuple[Any, list[int]]] = []
        self._offsets = list(USUAL_EYES)
        self._asking = xr.ViewLocateInfo(STEREO, 0, spaces.base)
        self._state, self._count = xr.ViewState(), ctypes.c_uint32()
        self._views = (xr.View * 2)(xr.View(), xr.View())
        shown = xr.CompositionLayerProjectionView
        self._shown = (shown * 2)(shown(), shown())
        self.layer = xr.CompositionLayerProjection(space=spaces.base, views=self._shown)
        self._acquire, self._release = (
            xr.SwapchainImageAcquireInfo(),
            xr.SwapchainImageReleaseInfo(),
        )
        self._wait = xr.SwapchainImageWaitInfo(round(IMAGE_WAIT * 1e9))
        context.restore()
        self.blitter = Blitter(context)

    def resize(self, scale: float) -> None:
        """Make swapchains at a share of the size that the runtime recommends."""
        self._destroy_chains()
        self.sizes = [_size(each, scale) for each in self._advice]
        usage = (
            xr.SwapchainUsageFlags.COLOR_ATTACHMENT_BIT | xr.SwapchainUsageFlags.TRANSFER_DST_BIT
        )
        for shown, (width, height) in zip(self._shown, self.sizes, strict=True):
            info = xr.SwapchainCreateInfo(
                usage_flags=usage,
                format=self._format,
                sample_count=1,
                width=width,
                height=height,
                face_count=1,
                array_size=1,
                mip_count=1,
            )
            chain = self._runtime.made("xrCreateSwapchain", xr.Swapchain, self._session, info)
            self._context.restore()
            images = self._runtime.listed(
                "xrEnumerateSwapchainImages",
                xr.SwapchainImageOpenGLKHR,
                chain,
                header=xr.SwapchainImageBaseHeader,
            )
            self._context.restore()
            self._chains.append((chain, [each.image for each in images]))
            whole = xr.Rect2Di(xr.Offset2Di(0, 0), xr.Extent2Di(width, height))
            shown.sub_image = xr.SwapchainSubImage(chain, whole, 0)

    def locate(self, time: int, head: Pose) -> list[Eye]:
        """Both eyes, or none if they cannot be found. The layer will carry exactly these poses."""
        self._asking.display_time = time
        self._runtime.call(
            "xrLocateViews", self._session, self._asking, self._state, 2, self._count, self._views
        )
        (flags,), locate = _FLAGS.unpack_from(self._state, _HEADER), self._room.locate
        w, x, y, z = head.orientation
        back, eyes = (w, -x, -y, -z), []
        for index in range(2):
            values = _VIEW.unpack_from(self._views[index], _HEADER)
            pose, fov = values[:7], values[7:]
            eye = locate(flags, pose) or locate(
                flags,
                pose,
                held=add(head.position, rotated(self._offsets[index], head.orientation)),
            )
            if eye is None or not _opens(*fov):
                return []
            if flags & POSITION_VALID:
                self._offsets[index] = rotated(sub(eye.position, head.position), back)
            _VIEW.pack_into(self._shown[index], _HEADER, *self._room.raw(eye), *fov)
            eyes.append(Eye(Pose(self._offsets[index], composed(back, eye.orientation)), fov))
        return eyes

    def fill(self, textures: Sequence[int]) -> None:
        """Copy each eye's OpenGL texture into its swapchain, inside `with blitter`."""
        call, restore = self._runtime.call, self._context.make_current
        decode = self._format not in SRGB_FORMATS
        for texture, (chain, images), size in zip(textures, self._chains, self.sizes, strict=True):
            call("xrAcquireSwapchainImage", chain, self._acquire, self._count)
            restore()
            for _ in range(IMAGE_TRIES):
                if call("xrWaitSwapchainImage", chain, self._wait) != _TIMEOUT:
                    break
            else:
                raise RuntimeCallError("xrWaitSwapchainImage", "TIMEOUT_EXPIRED")
            restore()
            self.blitter.copy(texture, images[self._count.value], size, decode)
            call("xrReleaseSwapchainImage", chain, self._release)
            restore()

    def close(self) -> None:
        self._context.restore()
        self.blitter.close()
        self._destroy_chains()

    def _destroy_chains(self) -> None:
        self._context.restore()
        self._context.function("glFinish", None)()  # No command may still refer to the images.
        while self._chains:
            self._runtime.call("xrDestroySwapchain", self._chains.pop()[0])
            self._context.restore()


def _size(view: Any, scale: float) -> tuple[int, int]:
    width = min(round(view.recommended_image_rect_width * scale), view.max_image_rect_width)
    height = min(round(view.recommended_image_rect_height * scale), view.max_image_rect_height)
    return max(1, width), max(1, height)


def _opens(left: float, right: float, up: float, down: float) -> bool:
    return -math.pi / 2 < left < right < math.pi / 2 and -math.pi / 2 < down < up < math.pi / 2
