"""What a scenario sets and reads: the runtime's options, the player, and what the app has sent.

Poses are in Gambol's room axes, with the origin on the floor at the middle of the stage.
"""

import math
import time
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from input.pose import Pose, bearing, facing, sub
from tests.xr_runtime.geometry import about, seen_from, within

SRGB8_ALPHA8, SRGB8, RGBA8, RGBA16, RGB10_A2 = 0x8C43, 0x8C41, 0x8058, 0x805B, 0x8059
RGBA16F, RGB16F, DEPTH24_STENCIL8, DEPTH32F = 0x881A, 0x881B, 0x88F0, 0x8CAC
STANDING = Pose((0.0, 0.0, 1.7))
GRIP = Pose((0.0, -0.07, -0.03), facing(0.0, math.radians(55)))  # from a controller's aim


class Pulse(NamedTuple):
    side: str
    amplitude: float
    seconds: float  # negative for the shortest that the device can make


class Eye(NamedTuple):
    """A submitted view. The picture is as the player sees it: sRGB bytes, rows from the top."""

    picture: np.ndarray | None
    pose: Pose
    fov: tuple  # left, right, up, down


@dataclass(slots=True)
class Hand:
    """With no `shape` it holds a controller, and `pose` is its aim. Bare, `pose` is the palm's."""

    pose: Pose
    shape: str | None = None  # one of `hands.SHAPES`
    closure: float = 1.0
    size: float = 1.0
    tracked: bool = True
    connected: bool = True  # the controller
    inputs: dict = field(default_factory=dict)

    def set(self, **inputs):
        """As in `trigger=1, a=1, thumbstick=(0, 1), trackpad_click=1`. 0 lets go."""
        self.inputs.update(inputs)

    def point_at(self, target, position=None):
        position = position or self.pose.position
        self.pose = Pose(position, facing(*bearing(sub(target, position))))

    def read(self, name, component):
        if self.shape:
            pinch = self.closure * (self.shape == "index_pinch")
            values = dict.fromkeys(("select", "pinch_ext", "aim_activate_ext"), pinch)
            values["grasp_ext"] = self.closure * (self.shape == "fist")
        else:
            values = self.inputs
        value = values.get(name, 0) if name != "system" else 0  # The runtime keeps that one.
        stick = value if isinstance(value, tuple) else (0.0, 0.0)
        if component in ("", "x", "y"):
            return stick["xy".index(component)] if component else stick
        if (exact := f"{name}_{component}") in values and name != "system":
            return float(values[exact])
        if component in ("touch", "ready_ext"):
            return float(any(stick) or (value != stick and value > 0) or component != "touch")
        if isinstance(value, tuple):
            return float(values.get(f"{name}_click", 0))
        return float(value > 0.9) if component == "click" else float(value)


@dataclass(slots=True)
class Headset:
    # The runtime. Set these before the app connects.
    name: str = "Scripted runtime"
    api: tuple = (1, 1)
    opengl: bool = True
    least_opengl: tuple = (3, 2)
    formats: tuple = (RGBA16F, RGBA8, SRGB8_ALPHA8, DEPTH24_STENCIL8, DEPTH32F)
    spaces: tuple = ("LOCAL", "LOCAL_FLOOR", "STAGE")
    hand_tracking: bool | None = True  # False: the extension is there, but unsupported
    data_source: bool = False  # XR_EXT_hand_tracking_data_source
    user_presence: bool = True
    eye_size: tuple = (160, 176)
    fov: tuple = (-0.91, 0.70, 0.77, -0.88)  # of the left eye, in rad; the right one mirrors it
    cant: float = 0.0  # rad that each eye turns outward
    ipd: float = 0.064
    rate: float = 30.0  # Hz
    # "driven": each frame takes 1 / rate of the app's time. "paced" and "free" are the real
    # clock, with and without a wait for the display.
    clock: str = "driven"
    read_back: bool = True

    # Faults of real runtimes.
    steals_context: bool = False
    leaves_gl_error: bool = False
    hangs_in: str | None = None  # a function's name
    ignores_exit_request: bool = False
    controller_joints: bool = False  # a hand that holds a controller is reported as a fist
    bare_profile: str | None = None  # "simple" or "hand": bare hands also act as this

    # These may change at any time.
    available: bool = True  # the runtime's service
    connected: bool = True  # the headset
    profile: str = "touch"
    bounds: tuple | None = (3.0, 2.4)  # m across and deep
    state: str = "FOCUSED"  # to head for; or VISIBLE, SYNCHRONIZED, IDLE, EXITING
    worn: bool = True
    should_render: bool = True
    head: Pose = STANDING
    head_tracked: bool = True
    left: Hand = field(default_factory=lambda: Hand(Pose((-0.2, 0.3, 1.2))))
    right: Hand = field(default_factory=lambda: Hand(Pose((0.2, 0.3, 1.2))))

    # What has happened.
    eyes: tuple = ()  # of the last frame, if it had any
    frames: int = 0  # submitted with eyes
    haptics: list = field(default_factory=list)
    states: list = field(default_factory=list)  # of the sessions, as the app was told
    calls: Counter = field(default_factory=Counter)
    violations: list = field(default_factory=list)
    own_seconds: float = 0.0  # spent in the runtime's functions, by the wall clock
    own_cpu_seconds: float = 0.0
    driven_seconds: float = 0.0

    def now(self):
        return self.driven_seconds if self.clock == "driven" else time.perf_counter()

    def hand(self, side):
        return getattr(self, side)

    def eye_pose(self, eye):
        sign = 2 * eye - 1
        turn = about((0, 0, 1), -sign * self.cant)
        return within(self.head, Pose((sign * self.ipd / 2, 0.0, 0.0), turn))

    def eye_fov(self, eye):
        left, right, up, down = self.fov
        return (-right, -left, up, down) if eye else self.fov

    def pixel(self, eye, point):
        """Where a point of the room belongs in the last picture, from its top left corner."""
        x, y, z = seen_from(self.eye_pose(eye), Pose(point)).position
        left, right, up, down = map(math.tan, self.eye_fov(eye))
        height, width, _ = self.eyes[eye].picture.shape
        return (x / y - left) / (right - left) * width, (up - z / y) / (up - down) * height
