"""Runs `--input kinect` and the real pykinect2 against kinect_sdk.c. See docs/wine.md.

The argument is the built DLL. The simulated sensor supplies the frames that it serves.
"""

import ctypes
import gc
import math
import sys
import time
from pathlib import Path

import numpy as np

sys.path.insert(0, str(Path(__file__).parents[2]))

from app.clock import AppClock
from app.settings import Settings
from hardware.camera.simulated import SimulatedCamera, worn
from hardware.kinect.options import RigOptions
from hardware.kinect.rig import HEIGHT, UP, SimulatedSensor
from hardware.kinect.room import axes, colour_camera
from hardware.kinect.sensor import SLOTS, Lens
from hardware.person import Person
from hardware.table import open_sources
from input.marker.layout import cuff
from input.pose import facing, yaw_pitch
from input.posture import Posture
from input.source import Health, SourceContext

PATIENCE = 40.0  # s
LENS = Lens(1050.0, 0.06)  # Far from the usual one, so the marker shows whether it was asked for.
PITCH = 0.35  # rad, of the fist
FIST = frozenset({"fist_right"})
JOINT = np.dtype([("type", "i4"), ("position", "f4", 3), ("state", "i4")])
PERSON = np.dtype([("id", "u8"), ("hands", "i4", 4), ("joints", JOINT, 25)], align=True)


class Studio:
    """A person with a closed, tilted fist, who is shown to the stand-in a frame at a time."""

    def __init__(self, sdk):
        self.sdk, self.person, self.clock = sdk, Person(), AppClock()
        for _ in range(90):
            self.person.move(Posture(tilts={"right": facing(0, PITCH)}, fists=frozenset({"right"})))
        context = SourceContext(self.clock, Settings(), person=self.person)
        self.sensor = SimulatedSensor(RigOptions(marker=False), context)
        self.sensor.open()
        camera = colour_camera(axes(UP), np.array((0, 2, HEIGHT)), LENS)
        self.picture = SimulatedCamera(camera).expose(0, self.person.joints, [cuff("right")])
        self.picture = self.picture(camera.whole)
        self.shown = 0

    def empty(self):
        self.show(peopled=False)

    def show(self, peopled=True):
        self.clock.ticks += 3
        for frame in self.sensor.bodies():
            people = np.zeros(SLOTS, PERSON)
            for person, seen in zip(people, frame.slots, strict=True):
                if seen and peopled:
                    hands = (seen.hands["left"], seen.hands["right"])
                    person["id"] = seen.tracking_id
                    person["hands"] = [n for hand in hands for n in (hand.state, hand.confident)]
                    person["joints"] = list(zip(range(25), seen.joints, seen.states, strict=True))
            self.sdk.StandInBodies(people.ctypes, np.array(frame.floor, "f4").ctypes)
            self.sdk.StandInPicture(self.picture.ctypes)
            self.shown += 1


class Game:
    """Polls as the app does, and like it retries each second while the source has failed."""

    def __init__(self, context, text="kinect"):
        self.source, self.bodies = open_sources(text, context), []
        self.source.start()
        self.retry_at = 0.0

    def frame(self, feed):
        feed()
        time.sleep(1 / 30)
        self.bodies += self.source.poll()
        if self.source.status().health is Health.FAILED and time.monotonic() > self.retry_at:
            self.retry_at = time.monotonic() + 1
            self.source.reconnect()

    def until(self, what, condition, feed=lambda: None):
        deadline = time.monotonic() + PATIENCE
        while not condition() and time.monotonic() < deadline:
            self.frame(feed)
        check(f"{what} [{self.source.status().message[:60]!r}]", condition())

    def says(self, health, words=""):
        return lambda: (now := self.source.status()).health is health and words in now.message


def check(what, passed):
    print("ok    " if passed else "FAILED", what, flush=True)
    if not passed:
        sys.exit(1)


def check_play(game, studio):
    game.until("a player", game.says(Health.READY), studio.show)
    game.until("the marker", lambda: "marker" in game.bodies[-1].parts, studio.show)
    game.bodies, studio.shown = [], 0
    for _ in range(150):
        game.frame(studio.show)
    joints = studio.person.joints
    heads = {head.t: head.position for body in game.bodies if (head := body.seen("head"))}
    check(f"{len(heads)} skeletons of {studio.shown}", 0.8 < len(heads) / studio.shown < 1.02)
    error = math.dist(np.median(list(heads.values()), 0), joints["head"].position)
    check(f"the head is {error * 1000:.0f} mm from the truth", error < 0.04)
    check("only the right fist", {b.buttons for b in game.bodies} - {frozenset()} == {FIST})
    markers = [marker for body in game.bodies if (marker := body.seen("marker"))]
    truth = worn(joints, cuff("right")).position
    error = math.dist(np.median([each.position for each in markers], 0), truth)
    check(f"the marker is {error * 1000:.0f} mm from the truth", error < 0.02)
    error = abs(np.median([yaw_pitch(each.orientation)[1] for each in markers]) - PITCH)
    check(f"its pitch is {math.degrees(error):.1f} degrees out", error < 0.1)
    game.until("a picture", lambda: game.source.signal().picture is not None, studio.show)


def main(dll):
    clock = AppClock()
    clock.go_live()
    context = SourceContext(clock, Settings())
    game = Game(context)
    game.until("no SDK", game.says(Health.FAILED, "SDK 2.0"))
    sdk = ctypes.WinDLL(str(Path(dll).resolve()))  # From now on Windows knows it by its name.
    studio = Studio(sdk)
    game.until("no sensor", game.says(Health.FAILED, "No Kinect is connected"))
    sdk.StandInPlug(1)
    game.until("no frames", game.says(Health.FAILED, "sends nothing"))
    game.until("nobody", game.says(Health.WAITING, "sees nobody"), studio.empty)
    check("retries did not reopen the sensor", sdk.StandInOpenings() <= 2)
    sdk.StandInLens(ctypes.c_float(LENS.focal), ctypes.c_float(LENS.beside))
    check_play(game, studio)

    sdk.StandInPlug(0)
    game.until("unplugged", game.says(Health.FAILED, "unplugged"), studio.show)
    check("the player is lost", not game.bodies[-1].parts)
    sdk.StandInPlug(1)
    game.until("plugged in again", game.says(Health.READY), studio.show)
    sdk.StandInRefuse(1)
    game.until("the SDK fails", game.says(Health.FAILED, "driver failed"), studio.show)
    sdk.StandInRefuse(0)
    game.until("the SDK is back", game.says(Health.READY), studio.show)

    game.source.stop()
    game = Game(context, "kinect:no-marker")
    game.until("the next game, with no marker", game.says(Health.READY), studio.show)
    game.source.stop()
    game.until("closed", lambda: not sdk.StandInIsOpen())
    gc.collect()
    check(f"{sdk.StandInReferences()} COM references are left", sdk.StandInReferences() == 0)


if __name__ == "__main__":
    main(sys.argv[1])
