"""What a scenario is handed, as `vr`. Its methods that take time are used with `yield from`."""

import time
from pathlib import Path

import numpy as np
from PIL import Image

from input.pose import Pose, facing
from tests.xr_runtime.geometry import seen_from, within

PATIENCE = 120  # s of real time


class Scenario:
    def __init__(self, headset, runtime):
        self.headset, self.runtime = headset, runtime
        self.left, self.right = headset.left, headset.right
        self.loop = None  # the app's FrameLoop

    @property
    def shell(self):
        return self.loop.shell

    @property
    def screen(self):
        return self.loop.screen

    @property
    def panel(self):
        return self.screen.panel

    @property
    def playing(self):
        return getattr(self.screen, "playing", False)

    @property
    def avatar(self):
        return self.screen.match.rules.avatar

    @property
    def body(self):
        return self.screen.pilot.body

    @property
    def focused(self):
        """Whether the session has the focus, and its last frame had eyes if any were wanted."""
        headset = self.headset
        return headset.states[-1:] == ["FOCUSED"] and bool(
            headset.eyes or not headset.should_render
        )

    def until(self, check, seconds=None):
        """Returns what `check` gave. `seconds` bounds the wait in the app's time."""
        deadline, start = time.monotonic() + PATIENCE, self.headset.now()
        while not (found := check()):
            late = seconds is not None and self.headset.now() - start > seconds
            assert time.monotonic() < deadline and not late, f"waited in vain; {self.summary()}"
            yield
        return found

    def frames(self, count):
        for _ in range(count):
            yield

    def wait(self, seconds):
        """In the app's time."""
        end = self.headset.now() + seconds
        while self.headset.now() < end - 1e-9:
            yield

    def in_game(self):
        """Until a game is being played in the headset, and has faded in."""
        yield from self.until(lambda: self.playing and self.focused)
        yield from self.wait(0.6)

    def tap(self, hand, *names):
        hand.set(**dict.fromkeys(names, 1))
        yield from self.frames(2)
        hand.set(**dict.fromkeys(names, 0))
        yield from self.frames(2)

    def stand(self, x=0.0, y=0.0, z=1.7, yaw=0.0, pitch=0.0):
        self.headset.head = Pose((x, y, z), facing(yaw, pitch))

    def in_room(self, node, point=(0, 0, 0)):
        """Where a point of a node of the scene appeared in the room, in the last frame."""
        seen = self.shell.display.camera.get_relative_point(node, point)
        return within(self.headset.head, Pose(tuple(seen))).position

    def in_world(self, point):
        """The reverse. Both take the app's camera to be the head."""
        display, seen = self.shell.display, seen_from(self.headset.head, Pose(point))
        return tuple(display.world.get_relative_point(display.camera, seen.position))

    def save(self, path):
        """The two eyes, side by side. A relative path is in the test's folder."""
        Image.fromarray(np.hstack([eye.picture for eye in self.headset.eyes])).save(Path(path))

    def summary(self):
        screen, panel = type(self.screen).__name__, type(self.panel).__name__
        return f"the screen is {screen}, the panel {panel}, the session {self.headset.states[-1:]}"
