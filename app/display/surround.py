"""The display `surround`: flat views side by side in one window, for screens round the player."""

import math
from typing import NamedTuple, cast

from panda3d.core import (
    BitMask32,
    DisplayRegion,
    GraphicsOutput,
    GraphicsWindow,
    WindowProperties,
)

from app.display.graphics import OPENGL, desktop_size
from app.display.view import Pointing, make_camera
from app.display.window import Window, desktop_window
from app.settings import Settings
from assets.nodes import EYES, Node
from input.pose import clamp, yaw_pitch
from input.source import SourceContext

LEGIBLE = 640  # pixels across, below which panels spread from the front view onto its neighbours
# Looking up or down this far slides the picture and keeps the horizon level all the way round.
SLIDE = math.radians(30)

_CANVAS = BitMask32.bit(3)  # the mask of the camera that draws panels, the HUD and fades
_USUAL_ASPECT = 4 / 3  # of a view, when no size is asked for
_UNDER_THE_CANVAS = -1  # the order in which regions are drawn


class Ring(NamedTuple):
    """Equal views that meet edge to edge. They are counted from the left, from 0."""

    views: int
    angle: float  # rad across each
    front: int

    @classmethod
    def of(cls, settings: Settings) -> "Ring":
        views = settings.surround_views
        front = min(settings.surround_front, views) or (views + 1) // 2
        return cls(views, min(math.radians(settings.surround_degrees), math.tau / views), front - 1)

    def yaw(self, view: int) -> float:
        return (self.front - view) * self.angle


class Surround(Window):
    """The camera still carries the canvas, but draws only that, over the whole window."""

    def __init__(self, window: GraphicsWindow, ring: Ring, fixed: bool, spans: bool) -> None:
        """With `fixed` the views keep to the room. With `spans` full screen keeps the size."""
        self._ring, self._fixed, self._spans = ring, fixed, spans
        self._cameras: list[Node] = []
        self._regions: list[DisplayRegion] = []
        super().__init__(window)
        self._hub = self.world.attach_new_node("surround")
        for view in range(ring.views):
            camera = make_camera(self._hub, math.degrees(ring.angle), 1.0)
            camera.node().camera_mask = EYES
            camera.set_h(math.degrees(ring.yaw(view)))
            self._cameras.append(camera)
        self.camera.node().camera_mask = _CANVAS
        self.camera.node().scene = self.camera
        for plane in (self.canvas.root, self.canvas.face):
            plane.hide(EYES)
        self._resize()

    def _render(self) -> None:
        quat = self.camera.get_quat()
        yaw, pitch = yaw_pitch((quat[0], quat[1], quat[2], quat[3]))
        if self._fixed and self.room_yaw is not None:
            yaw, pitch = self.room_yaw, 0.0
        slide = clamp(pitch, -SLIDE, SLIDE)
        turned = (math.degrees(yaw), math.degrees(pitch - slide), 0.0)
        self._hub.set_pos_hpr(self.camera.get_pos(), turned)
        for camera in self._cameras:
            camera.node().get_lens().set_film_offset(0.0, math.tan(slide))
        super()._render()

    def _resize(self) -> None:
        while self._regions:
            region = self._regions.pop()
            region.get_window().remove_display_region(region)
        super()._resize()
        output: GraphicsOutput = self._smoothed or self.output
        (width, height), views = self.size, self._ring.views
        across = 2 * math.tan(self._ring.angle / 2)
        for view, camera in enumerate(self._cameras):
            left, right = (round(edge * width / views) / width for edge in (view, view + 1))
            region = output.make_display_region(left, right, 0, 1)
            region.sort, region.camera = _UNDER_THE_CANVAS, camera
            self._regions.append(region)
            camera.node().get_lens().set_film_size(across, across * height * views / width)

    def _canvas_view(self) -> tuple[float, float]:
        (width, height), (views, _, front) = self.size, self._ring
        room = (2 * min(front, views - 1 - front) + 1) * width / views
        return max(width / views, min(LEGIBLE, room)), height

    def _fit(self) -> None:
        super()._fit()
        lens = self.camera.node().get_lens()
        height = lens.get_film_size().y
        width = height * self.size[0] / self.size[1]
        lens.set_film_size(width, height)
        lens.set_film_offset(width * (0.5 - self._middle), 0.0)

    def _ray(self, x: float, y: float) -> Pointing:
        return super()._ray(x + (0.5 - self._middle) * self.size[0], y)

    def _screen_filling(self, full: bool) -> WindowProperties:
        """The system's own full screen would take only one of the monitors."""
        size = desktop_size() if full and not self._spans else self._windowed_size
        order = WindowProperties.Z_top if full else WindowProperties.Z_normal
        origin = (0, 0) if full else (-2, -2)  # Panda3D's way to say centred
        return WindowProperties(undecorated=full, origin=origin, size=size, z_order=order)

    @property
    def _middle(self) -> float:
        """Of the front view, as a share of the window's width."""
        return (self._ring.front + 0.5) / self._ring.views


def open_surround(size: tuple[int, int] | None, context: SourceContext) -> Surround:
    settings = cast(Settings, context.settings)
    ring, (width, height) = Ring.of(settings), desktop_size()
    usual = (width, min(height, round(max(width / ring.views, LEGIBLE) / _USUAL_ASPECT)))
    window = desktop_window(size or (usual if width and height else None), (OPENGL,))
    return Surround(window, ring, settings.surround_follows == "room", size is not None)
