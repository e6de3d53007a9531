"""Draws through OpenGL 3.2 core. Alone it is the display `offscreen`."""

import sys
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from panda3d.core import (
    AntialiasAttrib,
    Camera,
    ConfigVariableInt,
    CullBinManager,
    FrameBufferProperties,
    GraphicsEngine,
    GraphicsOutput,
    GraphicsPipe,
    GraphicsPipeSelection,
    NodePath,
    OrthographicLens,
    PNMImage,
    StringStream,
    Texture,
    WindowProperties,
    load_prc_file_data,
)

from app.display.view import Display
from assets.canvas import INK, Rect, Sketch
from assets.files import replacing
from assets.nodes import Node
from input.errors import MissingDeviceError

OPENGL = (3, 2)
MULTISAMPLES = 4
ANISOTROPY = 8

_SOFTWARE = ("llvmpipe", "softpipe", "swiftshader", "software", "basic render", "gdi generic")
_BINS: tuple[tuple[str, Any, int], ...] = (
    ("near-first", CullBinManager.BT_front_to_back, 15),
    ("cut-out", CullBinManager.BT_front_to_back, 22),
    ("sky", CullBinManager.BT_unsorted, 25),
)
_CONFIGURATION = """
textures-power-2 none
auto-flip true
dpi-aware true
audio-library-name p3openal_audio
model-cache-dir
print-pipe-types false
notify-level fatal
notify-level-glgsg error
"""
_LIBRARIES = "On Debian or Ubuntu: apt install libgl1 libegl1 libgl1-mesa-dri."


@cache
def configure_panda() -> None:
    load_prc_file_data("gambol", _CONFIGURATION)
    for name, kind, sort in _BINS:
        CullBinManager.get_global_ptr().add_bin(name, kind, sort)


@cache
def _pipe(module: str) -> GraphicsPipe | None:
    pipe = GraphicsPipeSelection.get_global_ptr().make_module_pipe(module)
    return pipe if pipe and pipe.is_valid() else None


def _buffer_properties(multisamples: int = 0) -> FrameBufferProperties:
    properties = FrameBufferProperties()
    properties.rgb_color = True
    properties.set_rgba_bits(8, 8, 8, 0)
    properties.depth_bits = 24
    properties.multisamples = multisamples
    return properties


def open_output(
    properties: WindowProperties, window: bool, versions: Sequence[tuple[int, int]] = (OPENGL,)
) -> GraphicsOutput | None:
    """With the first of these versions of OpenGL that the driver has."""
    configure_panda()
    for version in versions:
        ConfigVariableInt("gl-version").set_string_value(f"{version[0]} {version[1]}")
        if output := _open_output(properties, window, version):
            return output
    return None


def _open_output(
    properties: WindowProperties, window: bool, version: tuple[int, int]
) -> GraphicsOutput | None:
    engine, buffer = GraphicsEngine.get_global_ptr(), _buffer_properties()
    buffer.back_buffers = int(window)
    flags = GraphicsPipe.BF_require_window if window else GraphicsPipe.BF_refuse_window
    headless = ["p3headlessgl"] if sys.platform == "linux" and not window else []
    for module in (*headless, "pandagl"):
        pipe = _pipe(module)
        output = pipe and engine.make_output(pipe, "gambol", 0, buffer, properties, flags)
        engine.open_windows()
        if output and output.is_valid():
            gsg = output.get_gsg()
            glsl = (gsg.driver_shader_version_major, gsg.driver_shader_version_minor)
            if glsl >= (1, 50) and (gsg.driver_version_major, gsg.driver_version_minor) >= version:
                return output
        if output:
            engine.remove_window(output)
    return None


class Graphics(Display):
    draws = True

    def __init__(self, output: GraphicsOutput) -> None:
        self.output, self._engine = output, output.get_engine()
        self.renderer = output.get_gsg().driver_renderer
        self.software = any(name in self.renderer.casefold() for name in _SOFTWARE)
        super().__init__()
        self.world.set_antialias(AntialiasAttrib.M_multisample)
        output.set_clear_color(INK)
        self._region = output.make_display_region()
        self._region.camera = self.camera
        self._one_pixel = output.make_display_region()
        self._one_pixel.active = False
        self._smoothed: GraphicsOutput | None = None
        self._substitute: Node | None = None
        self._resize()

    def configure(self, field_of_view: float, quality: str, full_screen: bool) -> None:
        super().configure(field_of_view, quality, full_screen)
        high = quality == "high" or (quality == "auto" and not self.software)
        # In software, anisotropic filtering can take minutes over one frame.
        degree = ANISOTROPY if high and not self.software else 1
        ConfigVariableInt("texture-anisotropic-degree").value = degree
        if high != self.high_quality:
            self.high_quality = high
            self._resize()

    def draw(self, wait: bool) -> None:
        if (self.output.get_x_size(), self.output.get_y_size()) != self.size:
            self._resize()
        self._render()
        if wait:
            self._one_pixel.get_screenshot()
        super().draw(wait)

    def screenshot(self, path: Path) -> None:
        picture, image, stream = Texture(), PNMImage(), StringStream()
        self.output.add_render_texture(picture, GraphicsOutput.RTM_copy_ram)
        self.draw(wait=False)
        self.output.clear_render_textures()
        picture.store(image)
        image.remove_alpha()
        image.write(stream, "screenshot.png")
        with replacing(path) as file:
            file.write(stream.data)

    def photograph(self, camera: Node, size: tuple[int, int]) -> NDArray[np.uint8] | None:
        """One picture from a camera in a scene of its own, as rows of RGBA from the bottom."""
        picture = Texture()
        buffer = self.buffer(camera, size, picture, GraphicsOutput.RTM_copy_ram)
        if buffer is None:
            return None
        self._engine.render_frame()
        self._engine.remove_window(buffer)
        if not picture.has_ram_image():
            return None
        pixels = np.asarray(picture.get_ram_image_as("RGB"), np.uint8).reshape(*size[::-1], 3)
        return np.dstack([pixels, np.full(size[::-1], 255, np.uint8)])

    def close(self) -> None:
        self._engine.remove_all_windows()
        super().close()

    def _render(self) -> None:
        self._engine.render_frame()

    def _stand_in(self, screen: "Node | None") -> None:
        """Show a screen from `screen_showing` instead of drawing the camera's view."""
        self._substitute = screen
        if self._smoothed:
            self._smoothed.active = screen is None
        shown = screen or self._screen
        self._region.camera = shown.find("camera") if shown else self.camera

    def _resize(self) -> None:
        """At high quality the scene is drawn into a multisampled buffer, which the output shows."""
        self.size = (max(1, self.output.get_x_size()), max(1, self.output.get_y_size()))
        self._fit()
        self._one_pixel.set_dimensions(0, 1 / self.size[0], 0, 1 / self.size[1])
        if self._smoothed:
            self._engine.remove_window(self._smoothed)
        picture = Texture("frame")
        mode = GraphicsOutput.RTM_bind_or_copy
        self._smoothed = (
            self.buffer(self.camera, self.size, picture, mode) if self.high_quality else None
        )
        self._screen = screen_showing(picture) if self._smoothed else None
        self._stand_in(self._substitute)

    def buffer(
        self,
        camera: Node,
        size: tuple[int, int],
        picture: Texture,
        mode: int,
        samples: int = MULTISAMPLES,
    ) -> GraphicsOutput | None:
        buffer = self._engine.make_output(
            self.output.get_pipe(),
            "smoothed",
            -1,
            _buffer_properties(samples),
            WindowProperties(size=size),
            GraphicsPipe.BF_refuse_window,
            self.output.get_gsg(),
            self.output,
        )
        if buffer:
            buffer.add_render_texture(picture, mode)  # type: ignore[arg-type]
            buffer.set_clear_color(INK)
            buffer.make_display_region().camera = camera
        return buffer


def screen_showing(picture: Texture) -> Node:
    screen: Node = NodePath("screen")
    lens, whole = OrthographicLens(), Rect(-1, -1, 2, 2)
    lens.set_film_size(2, 2)
    lens.set_near_far(-1, 1)
    screen.attach_new_node(Camera("camera", lens))
    screen.set_two_sided(True)
    Sketch().box(whole.grown(0.5), (1, 1, 1, 1), 0.1, 0).draw(screen, (picture, whole))
    return screen


def open_offscreen(size: tuple[int, int]) -> Graphics:
    output = open_output(WindowProperties(size=size), window=False)
    if output is None:
        raise MissingDeviceError(
            f"Cannot draw offscreen: OpenGL 3.2 is not available.\n{_LIBRARIES}"
        )
    return Graphics(output)


def display_zoom() -> float:
    """Pixels to a logical pixel: 2 on most high-density screens."""
    configure_panda()
    pipe = _pipe("pandagl")
    return max(1.0, pipe.get_display_zoom()) if pipe else 1.0


def desktop_size() -> tuple[int, int]:
    configure_panda()
    pipe = _pipe("pandagl")
    if pipe is None:
        raise MissingDeviceError(
            "Cannot open a window: there is no screen, or no OpenGL library.\n"
            f"Use --display offscreen or --display none. {_LIBRARIES}"
        )
    return pipe.get_display_width(), pipe.get_display_height()
