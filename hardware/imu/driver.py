"""Inertial sensors as a source: the lower body, the head's rate of turn, and what is wrong."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from importlib import import_module
from importlib.util import find_spec
from typing import Protocol

from hardware.acoustic.stream import head_gyro
from hardware.imu.drawing import bars, figure
from hardware.imu.link import SerialLink
from hardware.imu.options import Options, RigOptions
from hardware.imu.rig import SimulatedLink
from hardware.imu.stream import Arrival, Stream
from hardware.options import read_options
from input.body import Body
from input.errors import BadInputError
from input.imu.mounting import Mount, from_table
from input.imu.reading import FEET, HEAD, LOWER_BODY, SHINS, Reading
from input.imu.tracker import LONGEST_GAP, LowerBody
from input.source import READY, BeltSpeed, Capability, Health, Output, Signal, SourceContext, Status

SILENT_SECONDS = 1.0
LEAST_RATE = 45  # Hz

_NO_VQF = (
    "Sensors on the waist and legs need vqf, which comes ready built only up to Python 3.13, and "
    "not for Linux on ARM. With a C++ compiler, run: pip install vqf"
)
_SEEKING = Status(Health.WAITING, "Listening for inertial sensors.")
_UNSETTLED = Status(Health.WAITING, "Stand still for a moment, facing the screen.")


class Link(Protocol):
    """Where the readings come from."""

    @property
    def live(self) -> bool: ...
    @property
    def fault(self) -> str | None: ...
    @property
    def seeking(self) -> bool:
        """Whether more sensors may yet be found."""

    @property
    def hopeful(self) -> bool:
        """Whether a sensor has been found, and is being set up."""

    @property
    def streams(self) -> Mapping[str, Stream]:
        """By port."""

    def open(self) -> None: ...
    def close(self) -> None: ...
    def keep(self, sensors: Collection[str]) -> None: ...
    def read(self) -> Sequence[Arrival]: ...


class Imu:
    def __init__(
        self,
        name: str,
        link: Link,
        mounts: Mapping[str, Mount] | str,
        options: Options | RigOptions,
        context: SourceContext,
    ) -> None:
        """`mounts` are by sensor, or else why there are none."""
        self.name, self.link, self.live = name, link, link.live
        self.pose = ""  # that the wearer is asked to hold, to calibrate
        self.heard: dict[str, Reading] = {}  # each sensor's newest, in its own axes
        self._unusable = mounts if isinstance(mounts, str) else None
        self._mounts: Mapping[str, Mount] = {} if isinstance(mounts, str) else mounts
        places = {mount.place for mount in self._mounts.values()} or set(LOWER_BODY)
        self._limbed = bool(places - {*FEET.values(), HEAD})
        if self._limbed and not find_spec("vqf"):
            self._unusable = self._unusable or _NO_VQF
        self.provides = _capabilities(places, link.live)
        self.tracker = LowerBody(places, options.height, options.magnetometer, options.lowpass)
        self._clock, self._gyro = context.clock, head_gyro(context)
        self._heard_at: dict[str, float] = {}
        self._sought_at = self._last = -math.inf
        self._complete = False  # Every sensor has been heard since `start`.
        # It outlasts `stop`, so that a retry does not look like a recovery.
        self._failure: str | None = None
        self._refusal: str | None = None  # why it did not even begin to listen

    @property
    def calibrating(self) -> bool:
        """Then it only listens, and its Bodies are empty."""
        return bool(self.pose)

    @property
    def listening(self) -> bool:
        """Whether every sensor has been found, and is heard."""
        return self._complete and not (self._failure or self.link.fault)

    def start(self) -> None:
        self.tracker.restart()
        self.tracker.ground = (0.0, 0.0)
        self.heard, self._heard_at, self._complete, self._refusal = {}, {}, False, None
        if self._limbed and not self._unusable:
            import_module("vqf")  # now, and not in the frame in which the wearer first stands still
        self.link.open()
        self._sought_at = self._clock.now()
        if self._unusable and not self.calibrating:
            self._refusal = self.link.fault or self._unusable  # A missing port is said first.
            self.link.close()

    def stop(self) -> None:
        self.link.close()

    def status(self) -> Status:
        if failure := self._refusal or self.link.fault or self._failure:
            return Status(Health.FAILED, failure)
        if not self._complete:
            return _SEEKING
        return READY if self.calibrating or self.tracker.settled else _UNSETTLED

    def poll(self) -> list[Body]:
        bodies, now = [], self._clock.now()
        for arrival in self.link.read():
            self.heard |= arrival.readings
            self._heard_at |= dict.fromkeys(arrival.readings, now)
            if not self.calibrating and (body := self._track(arrival)):
                bodies.append(body)
        silence = self._check(now)
        if self.calibrating or not self.tracker.places or silence > LONGEST_GAP:
            bodies = [Body(now)]
        elif not all(body.parts for body in bodies):  # Only the newest of those is news.
            bodies = [body for body in bodies if body.parts or body is bodies[-1]]
        for index, body in enumerate(bodies):
            if body.t < self._last:
                bodies[index] = replace(body, t=self._last)
            self._last = bodies[index].t
        return bodies

    def send(self, output: Output) -> None:
        if isinstance(output, BeltSpeed) and math.isfinite(sum(output.velocity)):
            self.tracker.ground = output.velocity

    def signal(self) -> Signal:
        """A bar and a line for each sensor, and a line for all the ports."""
        feet = {FEET[side]: foot.stance.planted for side, foot in self.tracker.feet.items()}
        places = {} if self.calibrating else {k: each.place for k, each in self._mounts.items()}
        heard = sorted((places.get(name, name), reading) for name, reading in self.heard.items())
        values, rates = {}, [math.hypot(*reading.gyro) for _, reading in heard]
        for (place, reading), rate in zip(heard, rates, strict=True):
            text = f"{math.degrees(rate):.0f}°/s, {math.hypot(*reading.accel):.1f} m/s²"
            values[place.replace("_", " ")] = text + ", planted" * feet.get(place, False)
        streams = self.link.streams.values()
        slowest = min((1 / each.period for each in streams), default=0)
        packets, lost = sum(each.packets for each in streams), sum(each.lost for each in streams)
        values["frames"] = f"{packets} at {slowest:.0f} Hz, and {lost} lost"
        return Signal(None, bars(rates) + (figure(self.pose) if self.pose else []), values)

    def _track(self, arrival: Arrival) -> Body | None:
        readings = {
            mount.place: mount.aligned(reading)
            for name, reading in arrival.readings.items()
            if (mount := self._mounts.get(name))
        }
        if head := readings.pop(HEAD, None):
            self._gyro.feed(arrival.t, head.gyro)
        return self.tracker.feed(arrival.t, arrival.dt, readings) if readings else None

    def _check(self, now: float) -> float:
        """Notes any failure. Returns the seconds for which a needed sensor has been silent."""
        link, heard_at = self.link, self._heard_at
        if link.seeking:
            self._sought_at = now
        needed: Collection[str] = self._mounts
        if self.calibrating:
            needed = [name for stream in link.streams.values() for name in stream.names]
        quietest = min(needed, key=lambda name: heard_at.get(name, -math.inf), default=None)
        if not self._complete and quietest in heard_at and not (self.calibrating and link.seeking):
            self._complete = True
            link.keep(needed)
        silence = now - heard_at.get(quietest or "", self._sought_at)
        if link.fault:
            self._failure = link.fault
        elif silence > SILENT_SECONDS:
            self._failure = self._silence_of(quietest)
        elif self._complete:
            self._failure = self._too_slow()
        elif link.hopeful:
            self._failure = None  # Setting sensors up can take longer than the app waits to retry.
        return silence

    def _silence_of(self, sensor: str | None) -> str:
        if not sensor or sensor not in self._mounts:
            return f"{sensor or 'The sensor'} sends no readings. Check its cable and power."
        return (
            f"The {self._mounts[sensor].place.replace('_', ' ')} sensor, {sensor}, is not heard. "
            f"Check its cable and power. If it was changed, run: gambol calibrate {self.name}"
        )

    def _too_slow(self) -> str | None:
        for port, stream in self.link.streams.items():
            if stream.period * LEAST_RATE > 1:
                return (
                    f"The sensor on {port} sends {1 / stream.period:.0f} readings a second. "
                    "Set it to 100 with its maker's program."
                )
        return None


def _capabilities(places: set[str], live: bool) -> frozenset[Capability]:
    given = {
        Capability.FEET: not places.isdisjoint({*FEET.values(), *SHINS.values()}),
        Capability.ROOT: places != {HEAD},
        Capability.INERTIAL: places != {HEAD},
        Capability.PERFORMER: not live,
    }
    return frozenset(capability for capability, has in given.items() if has)


def _stored(name: str, context: SourceContext) -> tuple[dict[str, Mount] | str, list[str]]:
    """The calibration's mounts, or why there are none, and the ports that they were on."""
    table = context.calibration.get(name)
    if not isinstance(table, Mapping):
        return f"The inertial sensors are not calibrated. Run: gambol calibrate {name}", []
    ports = table.get("ports")
    try:
        mounts = from_table(table.get("sensors"), name)
    except BadInputError as error:
        return str(error), []
    return mounts, [*map(str, ports)] if isinstance(ports, list) else []


def open_imu(argument: str, context: SourceContext) -> Imu:
    if context.performer:
        raise BadInputError("The bot cannot wear real sensors. Use --input sim-imu.")
    options = read_options(Options, "imu", argument, context, bare="ports")
    mounts, usual = _stored("imu", context)
    return Imu("imu", SerialLink(options, context.clock, usual), mounts, options, context)


def open_simulated_imu(argument: str, context: SourceContext) -> Imu:
    """It comes calibrated. A calibration of the same sensors replaces that."""
    options = read_options(RigOptions, "sim-imu", argument, context, bare="wear")
    link, (mounts, _) = SimulatedLink(options, context), _stored("sim-imu", context)
    if isinstance(mounts, str) or mounts.keys() != link.suit.mounts.keys():
        mounts = link.suit.mounts
    return Imu("sim-imu", link, mounts, options, context)
