"""A camera and a buffer for each of a headset's eyes, and the mirror that shows one of them."""

import math
from collections.abc import Sequence

from panda3d.core import (
    Camera,
    GraphicsOutput,
    PerspectiveLens,
    Point2,
    Point3,
    Texture,
    TextureContext,
)

from app.display.graphics import Graphics, screen_showing
from app.display.view import FAR, NEAR, Pointing, place
from assets.nodes import EYES, Node
from hardware.openxr.views import Eye
from input.errors import MissingDeviceError
from input.pose import clamp

_ROUNDING = 1e-6  # m, or of a quaternion; a runtime's poses are single precision


class Eyes:
    def __init__(self, display: Graphics, sizes: Sequence[tuple[int, int]], samples: int) -> None:
        self._display = display
        self.made_for = (list(sizes), samples)
        self._cameras: list[Node] = []
        self._buffers: list[GraphicsOutput] = []
        self._pictures = [Texture("eye") for _ in sizes]
        self._fovs: list[tuple[float, ...]] = [() for _ in sizes]
        self._offsets: list[tuple[float, ...]] = [(0.0,) * 7 for _ in sizes]
        self._prepared: list[TextureContext] = []
        self._active = False
        self._cropped_for: object = None
        for size, picture in zip(sizes, self._pictures, strict=True):
            camera = display.camera.attach_new_node(Camera("eye", PerspectiveLens()))
            camera.node().camera_mask = EYES
            self._cameras.append(camera)
            buffer = display.buffer(camera, size, picture, GraphicsOutput.RTM_bind_or_copy, samples)
            if buffer is None:
                self.close()
                raise MissingDeviceError(
                    f"{display.renderer} cannot draw eyes of {size[0]}x{size[1]} pixels.\n"
                    "Lower the resolution in the headset's runtime, or use --quality low."
                )
            buffer.active = False
            self._buffers.append(buffer)
        self.mirror = screen_showing(self._pictures[0])
        onlooker: Node = self.mirror.find("camera")
        self._crop = onlooker.node().get_lens()

    def aim(self, eyes: Sequence[Eye]) -> None:
        """With no eyes, nothing is drawn."""
        if self._active != bool(eyes):
            self._active = bool(eyes)
            for buffer in self._buffers:
                buffer.active = self._active
        for index, (offset, fov) in enumerate(eyes):
            numbers = offset.position + offset.orientation
            if math.dist(numbers, self._offsets[index]) > _ROUNDING:
                self._offsets[index] = numbers
                place(self._cameras[index], offset)
            if fov != self._fovs[index]:
                self._fovs[index] = fov
                left, right, up, down = map(math.tan, fov)
                lens = self._cameras[index].node().get_lens()
                lens.set_film_size(right - left, up - down)
                lens.set_film_offset((right + left) / 2, (up + down) / 2)
                lens.set_focal_length(1.0)
                lens.set_near_far(NEAR, FAR)
        if eyes and self._cropped_for != (wanted := (self._fovs[0], self._display.size)):
            self._cropped_for = wanted
            self._fit_mirror()

    def textures(self) -> list[int]:
        """OpenGL's names for the pictures that have just been drawn."""
        if not self._prepared:
            gsg = self._display.output.get_gsg()
            objects = gsg.get_prepared_objects()
            self._prepared = [each.prepare_now(0, objects, gsg) for each in self._pictures]
        return [each.get_native_id() for each in self._prepared]

    def ray(self, x: float, y: float) -> Pointing:
        """Through a point of the mirror, from -1 to 1 each way."""
        film = self._crop.get_film_size() / 2
        at = self._crop.get_film_offset() + Point2(x * film.x, y * film.y)
        camera, near, far = self._cameras[0], Point3(), Point3()
        camera.node().get_lens().extrude(at, near, far)
        origin = camera.get_pos(self._display.world)
        way = self._display.world.get_relative_vector(camera, far).normalized()
        return Pointing((origin.x, origin.y, origin.z), (way.x, way.y, way.z))

    def close(self) -> None:
        for buffer in self._buffers:
            buffer.get_engine().remove_window(buffer)
        for camera in self._cameras:
            camera.remove_node()

    def _fit_mirror(self) -> None:
        """Fill the window, undistorted, from as near straight ahead as the picture allows."""
        left, right, up, down = map(math.tan, self._fovs[0])
        width, height = right - left, up - down
        aspect = self._display.size[0] / self._display.size[1]
        across = min(max(2 * min(-left, right), width / 2), height * aspect)
        x, y = across / width, across / aspect / height
        self._crop.set_film_size(2 * x, 2 * y)
        self._crop.set_film_offset(
            clamp(-(right + left) / width, x - 1, 1 - x), clamp(-(up + down) / height, y - 1, 1 - y)
        )
