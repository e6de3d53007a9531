"""Marks put into the running app's scene, and where its submitted eyes show them."""

from contextlib import contextmanager

import numpy as np
from panda3d.core import CardMaker, Shader

from input.pose import Pose
from tests.xr_runtime.geometry import within
from tests.xr_runtime.swapchains import UNDRAWN

MAZE = ("play", "maze", "--seed", "1", "--input", "openxr", "--size", "64x64")

_VERTEX = """#version 150
uniform mat4 p3d_ModelViewProjectionMatrix;
in vec4 p3d_Vertex;
void main() { gl_Position = p3d_ModelViewProjectionMatrix * p3d_Vertex; }
"""
# Like Gambol's own shaders, it encodes its light to sRGB itself.
_FRAGMENT = """#version 150
uniform vec3 light;
out vec4 colour;
void main() { colour = vec4(max(1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055, 0.0), 1.0); }
"""
LIGHT, SHOWN = (0.5, 0.0, 1.0), (188, 0, 255)


@contextmanager
def mark(vr, point, radius):
    """A square that stays at this point of the room, in front of everything else."""
    maker, display = CardMaker("mark"), vr.shell.display
    maker.set_frame(-radius, radius, -radius, radius)
    card = display.world.attach_new_node(maker.generate())
    card.set_pos(vr.in_world(point))
    card.set_quat(display.camera.get_quat(display.world))
    card.set_shader(Shader.make(Shader.SL_GLSL, _VERTEX, _FRAGMENT), 100)
    card.set_shader_input("light", LIGHT)
    card.set_bin("unsorted", 0)
    card.set_depth_test(False)
    card.set_two_sided(True)
    try:
        yield
    finally:
        card.remove_node()


def found(picture):
    """The mark's middle, in pixels from the top left corner, and its colour."""
    rows, columns = np.nonzero((picture[..., 2] > 200) & (picture[..., 1] < 40))
    assert len(rows) > 8, "the mark is not in the picture"
    return (columns.mean() + 0.5, rows.mean() + 0.5), np.median(picture[rows, columns], axis=0)


def sees_truly(vr, ahead=(0.1, 0.6, -0.15), step=(0.0, 0.0, 0.0)):
    """Checks a mark that is placed `ahead` of the head, in the first frame after a `step`.

    Returns where each eye has it.
    """
    headset = vr.headset
    point = within(headset.head, Pose(ahead)).position
    with mark(vr, point, 0.05 * ahead[1]):
        headset.head = within(headset.head, Pose(step))
        yield
    places = []
    for index, eye in enumerate(headset.eyes):
        assert not (eye.picture == UNDRAWN).all(axis=-1).any(), "part of the image was not drawn"
        place, colour = found(eye.picture)
        miss = np.subtract(place, headset.pixel(index, point))
        assert np.hypot(*miss) < 1, f"eye {index} is out by {miss} pixels"
        assert np.abs(colour - SHOWN).max() <= 2, f"half of full light arrives as {colour[0]}"
        true = headset.eye_pose(index)
        assert np.allclose(eye.pose.position, true.position, atol=1e-4), (eye.pose, true)
        assert abs(np.dot(eye.pose.orientation, true.orientation)) > 1 - 1e-6, (eye.pose, true)
        assert np.allclose(eye.fov, headset.eye_fov(index), atol=1e-6), eye.fov
        places.append(place)
    assert len(places) == 2, "no eyes were submitted"
    return places


def reconnected(vr):
    """Makes a new session, which meets whatever options have been changed."""
    sessions = vr.headset.calls["xrCreateSession"]
    vr.runtime.lose_instance()
    yield from vr.until(lambda: vr.headset.calls["xrCreateSession"] > sessions and vr.focused)
    yield from vr.frames(2)


def resumed(vr):
    """From the pause, as a player would: by the menu button."""
    yield from vr.until(lambda: vr.focused)
    yield from vr.wait(0.4)
    assert not vr.playing
    yield from vr.tap(vr.left, "menu")
    assert vr.playing
