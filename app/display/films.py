"""The cameras that a display lends to a scene: see `games.scene.Cameras`."""

from panda3d.core import GraphicsOutput, SamplerState, Texture

from app.display.graphics import MULTISAMPLES, Graphics
from app.display.view import Display, make_camera
from assets.nodes import FILMS, Node
from input.pose import Pose

_BEFORE_THE_EYES = -2  # the order in which outputs are drawn


class Film:
    def __init__(self, camera: Node, texture: Texture, buffer: GraphicsOutput) -> None:
        self.camera, self.texture, self._buffer = camera, texture, buffer

    def run(self, running: bool) -> None:
        self._buffer.active = running

    def close(self) -> None:
        self._buffer.get_engine().remove_window(self._buffer)
        self.camera.remove_node()


class Films:
    def __init__(self, display: Display, root: Node) -> None:
        self._display, self._root = display, root
        self._films: list[Film] = []
        self.spectator: Pose | None = None

    def film(self, size: tuple[int, int], field_of_view: float) -> Film | None:
        display = self._display
        if not isinstance(display, Graphics):
            return None
        camera, texture = make_camera(self._root, field_of_view, 16 / 9), Texture("film")
        camera.node().camera_mask = FILMS
        camera.node().get_lens().set_aspect_ratio(size[0] / size[1])
        camera.node().get_lens().set_fov(field_of_view)
        texture.wrap_u = texture.wrap_v = SamplerState.WM_clamp
        samples = MULTISAMPLES * display.high_quality
        buffer = display.buffer(camera, size, texture, GraphicsOutput.RTM_bind_or_copy, samples)
        if buffer is None:
            camera.remove_node()
            return None
        buffer.sort = _BEFORE_THE_EYES
        self._films.append(Film(camera, texture, buffer))
        return self._films[-1]

    def spectate(self, pose: Pose | None) -> None:
        self.spectator = pose

    def close(self) -> None:
        while self._films:
            self._films.pop().close()
        self._display.spectate(None)
