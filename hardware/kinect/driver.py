"""The Kinect as a source: one player's skeleton, fists and marker, and what is wrong if none."""

from hardware.kinect.decoder import Decoder
from hardware.kinect.device import RealSensor
from hardware.kinect.options import Options, RigOptions, read_options
from hardware.kinect.rig import SimulatedSensor
from hardware.kinect.sensor import JOINTS, Sensor
from input.body import Body
from input.errors import BadInputError
from input.source import Capability, Health, Output, SourceContext, Status, capabilities_of

LOST_SECONDS = 0.12  # with no frame, after which the player counts as lost
UNPLUGGED_SECONDS = 1.5
WAKING_SECONDS = 6.0  # that a sensor may take to send its first frame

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
        self.provides = capabilities_of(JOINTS)
        if not sensor.live:
            self.provides |= {Capability.PERFORMER}
        self._sensor, self._clock = sensor, context.clock
        self._decoder = Decoder(options)
        self._heard_at = 0.0
        self._streaming = self._has_streamed = False  # since `start`, and ever
        self._silent = False  # It outlasts `stop`, so that a retry does not look like a recovery.

    def start(self) -> None:
        self._heard_at, self._streaming = self._clock.now(), False
        self._sensor.open()

    def stop(self) -> None:
        self._sensor.close()

    def status(self) -> Status:
        if fault := self._sensor.fault:
            return Status(Health.FAILED, fault)
        if self._silent:
            missing = _UNPLUGGED if self._has_streamed else _NO_SENSOR
            return Status(Health.FAILED, _NO_FRAMES if self._sensor.available else missing)
        return self._decoder.status if self._streaming else _WAKING

    def poll(self) -> list[Body]:
        samples = [self._decoder.body(frame) for frame in self._sensor.bodies()]
        now = self._clock.now()
        if samples:
            self._heard_at, self._silent = now, False
            self._streaming = self._has_streamed = True
            return samples
        silence = now - self._heard_at
        self._silent |= silence > (UNPLUGGED_SECONDS if self._streaming else WAKING_SECONDS)
        return [self._decoder.nobody(now)] if silence > LOST_SECONDS else []

    def send(self, output: Output) -> None:
        """A Kinect takes no outputs."""


def open_kinect(argument: str, context: SourceContext) -> Kinect:
    if context.performer:
        raise BadInputError("The bot cannot stand before a real Kinect. Use --input sim-kinect.")
    options = read_options(Options, "kinect", argument, context)
    return Kinect(RealSensor(context.clock, options.marker), options, context)


def open_rig(argument: str, context: SourceContext) -> Kinect:
    options = read_options(RigOptions, "sim-kinect", argument, context)
    return Kinect(SimulatedSensor(options, context), options, context)
