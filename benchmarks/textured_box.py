"""The frame baseline: bare fixed-function Panda3D drawing the inside of one mipmapped textured box.

It runs in a process of its own, since fixed function needs a compatibility context. For each line
on stdin it draws that many frames and prints their milliseconds.
"""

import sys
import time

import numpy as np
from panda3d.core import (
    Camera,
    CardMaker,
    FrameBufferProperties,
    GraphicsEngine,
    GraphicsPipe,
    GraphicsPipeSelection,
    NodePath,
    PerspectiveLens,
    SamplerState,
    Texture,
    WindowProperties,
    load_prc_file_data,
)

from assets.nodes import Node

SIZE = (1280, 720)


def _box() -> Node:
    texture = Texture()
    texture.setup_2d_texture(256, 256, Texture.T_unsigned_byte, Texture.F_rgba8)
    texture.set_ram_image(np.random.default_rng(0).bytes(256 * 256 * 4))
    texture.minfilter = SamplerState.FT_linear_mipmap_linear
    card = CardMaker("side")
    card.set_frame(-4, 4, -4, 4)
    card.set_uv_range((0, 0), (4, 4))
    box: Node = NodePath("box")
    for heading, pitch in ((0, 0), (90, 0), (180, 0), (270, 0), (0, 90), (0, -90)):
        side = box.attach_new_node(card.generate())
        side.set_hpr(heading, pitch, 0)
        side.set_y(side, 4)
    box.set_texture(texture)
    box.flatten_strong()
    return box


def main() -> None:
    load_prc_file_data("", "notify-level fatal\ntextures-power-2 none")
    module = "p3headlessgl" if sys.platform == "linux" else "pandagl"
    pipe = GraphicsPipeSelection.get_global_ptr().make_module_pipe(module)
    engine, properties = GraphicsEngine.get_global_ptr(), FrameBufferProperties()
    properties.rgb_color, properties.depth_bits = True, 24
    properties.set_rgba_bits(8, 8, 8, 0)
    flags = GraphicsPipe.BF_refuse_window
    output = engine.make_output(pipe, "box", 0, properties, WindowProperties(size=SIZE), flags)
    lens, box = PerspectiveLens(), _box()
    lens.set_fov(90, 58.7)
    camera = box.attach_new_node(Camera("camera", lens))
    output.make_display_region().camera = camera
    one_pixel = output.make_display_region(0, 1 / SIZE[0], 0, 1 / SIZE[1])
    one_pixel.active = False
    for line in sys.stdin:
        times = []
        for _ in range(int(line)):
            started = time.perf_counter()
            camera.set_h(camera, 1)
            engine.render_frame()
            one_pixel.get_screenshot()
            times.append((time.perf_counter() - started) * 1000)
        print(*times, flush=True)


if __name__ == "__main__":
    main()
