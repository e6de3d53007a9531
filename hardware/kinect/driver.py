"""The Kinect as a source: one player's skeleton, fists and marker, and what is wrong if none."""

import math
from collections.abc import Sequence
from dataclasses import replace

from hardware.kinect.decoder import Decoder
from hardware.kinect.device import RealSensor
from hardware.kinect.marker import MarkerSearch
from hardware.kinect.options import Options, kinect_options
from hardware.kinect.room import colour_camera
from hardware.kinect.sensor import INDEX, JOINTS, Lens, Sensor
from input.body import Body, Tracking
from input.errors import BadInputError, MissingDeviceError
from input.joints import PARENTS
from input.pose import Vec2
from input.skeleton import MARKER, ROOT
from input.source import Capability, Health, Output, Signal, SourceContext, Status, capabilities_of

LOST_SECONDS = 0.12  # with no frame, after which the player counts as lost
UNPLUGGED_SECONDS = 1.5
WAKING_SECONDS = 5.0  # that a sensor may take to send its first frame

_WAKING = Status(Health.WAITING, "Waiting for the Kinect to start.")
_NO_SENSOR = "No Kinect is connected. Plug a Kinect v2 into its power supply and a USB 3 port."
_UNPLUGGED = "The Kinect was unplugged. Check its power supply and its USB 3 cable."
_NO_FRAMES = (
    "The Kinect is connected but sends nothing. Try another USB 3 port, with no hub, "
    "and run the SDK's Kinect Configuration Verifier."
)


class Kinect:
    def __init__(self, sensor: Sensor, options: Options, context: SourceContext) -> None:
        self.live = sensor.live
        self.provides = capabilities_of((*JOINTS, MARKER) if options.marker else JOINTS)
        if not sensor.live:
            self.provides |= {Capability.PERFORMER}
        self._sensor, self._clock = sensor, context.clock
        self._decoder = Decoder(options, context.door)
        self._search = MarkerSearch(options.size, context) if options.marker else None
        self._skeleton = Body(0.0)  # the newest
        self._blind: str | None = None  # why the marker cannot be sought
        self._heard_at = 0.0
        self._streaming = self._has_streamed = False  # since `start`, and ever
        self._silent = False  # It outlasts `stop`, so that a retry does not look like a recovery.

    def start(self) -> None:
        self._heard_at, self._streaming, self._blind = self._clock.now(), False, None
        self._skeleton = self._decoder.silence(self._heard_at)
        try:
            if self._search:
                self._search.start()
            self._sensor.open()
        except MissingDeviceError as error:
            self._blind = f"{error}\nOr play with the skeleton alone: add :no-marker to the input."

    def stop(self) -> None:
        self._sensor.close()
        if self._search:
            self._search.stop()

    def status(self) -> Status:
        if fault := self._sensor.fault or self._blind:
            return Status(Health.FAILED, fault)
        if self._silent:
            missing = _UNPLUGGED if self._has_streamed else _NO_SENSOR
            return Status(Health.FAILED, _NO_FRAMES if self._sensor.available else missing)
        return self._decoder.status if self._streaming else _WAKING

    def poll(self) -> list[Body]:
        """A skeleton goes out at once, and again, with its own times, when the marker is found."""
        skeletons = self._skeletons()
        if not (search := self._search):
            return skeletons
        if picture := self._sensor.picture():
            search.search(picture, self._decoder.room, self._skeleton)
        if search.collect() and not skeletons and self._skeleton.parts:
            self._skeleton = replace(self._skeleton, t=self._clock.now())
            skeletons = [self._skeleton]
        marker = search.marker
        return [
            replace(body, parts={**body.parts, MARKER: marker}) if marker and body.parts else body
            for body in skeletons
        ]

    def send(self, output: Output) -> None:
        """A Kinect takes no outputs."""

    def signal(self) -> Signal:
        """The colour picture, with everyone's bones and the marker's faces."""
        room, player = self._decoder.room, self._decoder.player
        camera = colour_camera(room.rotation, room.sensor, Lens())
        outlines: list[Sequence[Vec2]] = []
        for person in self._decoder.people:
            pixels, _ = camera.project(room.levelled(person.joints))
            at = [(x, y) for x, y in (pixels / (camera.width, camera.height)).clip(0, 1).tolist()]
            outlines += [(at[INDEX[joint]], at[INDEX[to]]) for joint, to in PARENTS.items()]
        floor = f"{room.sensor[2]:.2f} m high, tilted {math.degrees(room.tilt):.0f}\N{DEGREE SIGN}"
        values = {
            "people": str(len(self._decoder.people)),
            "sensor": floor if room.found else "sees no floor",
        }
        if player:
            tracked = sum(state == Tracking.TRACKED for state in player.states)
            values["distance"] = f"{player.joints[INDEX[ROOT], 2]:.2f} m"
            values["joints"] = f"{tracked} of {len(JOINTS)} tracked"
            values["hands"] = ", ".join(hand.state.name.lower() for hand in player.hands.values())
        if not self._search:
            return Signal(None, outlines, values)
        marker = self._search.marker
        values["marker"] = marker.state.name.lower() if marker else "not seen"
        outlines += self._search.outlines if marker else ()
        return Signal(self._search.thumbnail(), outlines, values)

    def _skeletons(self) -> list[Body]:
        bodies = [*map(self._decoder.body, self._sensor.bodies())]
        now = self._clock.now()
        if bodies:
            self._heard_at, self._silent = now, False
            self._streaming = self._has_streamed = True
        elif (silence := now - self._heard_at) > LOST_SECONDS:
            self._silent |= silence > (UNPLUGGED_SECONDS if self._streaming else WAKING_SECONDS)
            bodies = [self._decoder.silence(now)]
        for index, body in enumerate(bodies):
            # A frame may have been stamped just before the last sample, on the sensor's thread.
            if body.t < self._skeleton.t:
                bodies[index] = replace(body, t=self._skeleton.t)
            self._skeleton = bodies[index]
        return bodies


def open_kinect(argument: str, context: SourceContext) -> Kinect:
    if context.performer:
        raise BadInputError("The bot cannot stand before a real Kinect. Use --input sim-kinect.")
    options = kinect_options(Options, "kinect", argument, context)
    return Kinect(RealSensor(context.clock, options.marker), options, context)
