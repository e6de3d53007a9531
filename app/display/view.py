"""The scene graph, the camera and the panels' canvas. Alone it is the display `none`."""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from panda3d.core import Camera, NodePath, PerspectiveLens, Quat, RenderState

from assets import canvas
from assets.canvas import Canvas
from assets.nodes import EYES, FILMS, ONLOOKERS, Node
from input.desk import DeskEvent
from input.errors import MissingDeviceError
from input.pose import Pose, Vec2, Vec3

NEAR, FAR = 0.06, 700.0  # m
PANEL_DISTANCE = 2.0  # m


class Pointing(NamedTuple):
    """A ray in the world, from a mouse or anything else that points."""

    origin: Vec3
    direction: Vec3


class Typed(NamedTuple):
    """A character, as the keyboard's layout makes it."""

    text: str


class FocusLost(NamedTuple):
    pass


class CloseRequest(NamedTuple):
    final: bool = False  # whether it is too late to refuse


DisplayEvent = DeskEvent | Pointing | Typed | FocusLost | CloseRequest


def make_camera(parent: Node, field_of_view: float, aspect: float) -> Node:
    camera = parent.attach_new_node(Camera("camera", PerspectiveLens()))
    camera.node().camera_mask = ONLOOKERS
    fit_lens(camera, field_of_view, aspect)
    return camera


def fit_lens(camera: Node, field_of_view: float, aspect: float) -> tuple[float, float]:
    """The angle is across a 16:9 view; a wider one shows more. Returns the film's size."""
    across = 2 * math.tan(math.radians(field_of_view) / 2)
    height = across * 9 / 16 * max(1.0, 4 / 3 / aspect)
    lens = camera.node().get_lens()
    lens.set_film_size(height * aspect, height)
    lens.set_focal_length(1.0)
    lens.set_near_far(NEAR, FAR)
    return height * aspect, height


def place(node: Node, pose: Pose) -> None:
    node.set_pos_quat(pose.position, Quat(*pose.orientation))


class Display:
    draws = False
    live = False
    high_quality = False
    # While a headset shows the frames, the camera is its head and the eyes hang from the camera.
    worn = False
    head: Pose | None = None  # a headset's, in the room, as predicted for the next frame
    outline: Sequence[Vec2] = ()  # of the real room, if a headset knows it
    room_yaw: float | None = None  # of the real room in the world, while the player stands in it

    def __init__(self) -> None:
        self.world: Node = NodePath("world")
        self.camera = make_camera(self.world, 90.0, 16 / 9)
        self.camera.node().camera_mask = EYES
        self.canvas = Canvas(self.camera)
        for plane in (self.canvas.root, self.canvas.face):
            plane.hide(ONLOOKERS | FILMS)
        self.size = (canvas.WIDTH, canvas.HEIGHT)
        self._field_of_view = 90.0
        self._fit()

    def configure(self, field_of_view: float, quality: str, full_screen: bool) -> None:
        self._field_of_view = field_of_view
        self._fit()

    def headset_offered(self) -> bool:
        """Whether `wear` is likely to work. Quick enough to ask in every frame."""
        return False

    def wear(self) -> None:
        """Move into the headset, leaving a mirror behind. If that fails, nothing has changed."""
        raise MissingDeviceError("A headset needs a window. Use --display xr.")

    def take_off(self) -> None:
        """Move back from the headset."""

    def stand_by(self, resting: bool) -> None:
        """While it is true the window draws for itself, and a headset only keeps its session."""

    def recentre(self) -> None:
        """Put the room's origin under the head, with +Y the way that it faces."""

    def spectate(self, pose: Pose | None) -> None:
        """While a headset is worn, show the desktop the view from here in place of the mirror."""

    def trouble(self) -> str | None:
        """Why the headset shows nothing, while it is being reconnected."""
        return None

    def begin_frame(self) -> bool:
        """Comes first in each frame. True if it has waited until the frame is due."""
        return False

    def events(self) -> list[DisplayEvent]:
        return []

    def capture_mouse(self, captured: bool) -> None:
        """Whether the mouse looks round, or points at panels."""

    def hide_pointer(self, hidden: bool) -> None:
        """Even while the mouse is free."""

    def key_label(self, key: str) -> str:
        """What is printed on the key at this place of the player's keyboard."""
        return key

    def draw(self, wait: bool) -> None:
        """With `wait`, return only once the pixels are there."""
        RenderState.garbage_collect()

    def screenshot(self, path: Path) -> None:
        raise NotImplementedError

    def close(self) -> None:
        self.world.node().remove_all_children()

    def _canvas_view(self) -> tuple[float, float]:
        """The pixels, across and up, that the canvas is fitted into."""
        return self.size

    def _fit(self) -> None:
        across, up = self._canvas_view()
        width, height = fit_lens(self.camera, self._field_of_view, across / up)
        if self.worn:  # `app.presence` hangs the canvas in the room.
            return
        unit = min(width / canvas.WIDTH, height / canvas.HEIGHT)
        for plane in (self.canvas.root, self.canvas.face):
            plane.reparent_to(self.camera)
            plane.set_pos_hpr_scale((0, PANEL_DISTANCE, 0), (0, 0, 0), (unit * PANEL_DISTANCE,) * 3)
        self.canvas.extend(width / unit, height / unit)
