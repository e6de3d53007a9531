"""The PSD rig as a source: the markers' joints, and what is wrong if there are none."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Protocol

from hardware.options import read_options
from hardware.psd.decoder import Decoder, currents
from hardware.psd.link import SerialLink
from hardware.psd.options import Options, RigOptions
from hardware.psd.protocol import GAINS, VERSION
from hardware.psd.rig import SimulatedLink, factory_calibration
from hardware.serial_port import Chunk
from input.body import Body
from input.errors import BadInputError
from input.pose import Vec2
from input.psd.camera import PAIRINGS, spot
from input.psd.figure import MARKERS
from input.psd.stereo import Rejection, from_table
from input.psd.tracker import BRIDGE_SECONDS
from input.source import (
    READY,
    Capability,
    Health,
    Output,
    Signal,
    SourceContext,
    Status,
    capabilities_of,
)

TABLE = "psd"  # of the calibration
SILENT_SECONDS = 1.0
WAKING_SECONDS = 3.0  # Opening its port restarts the receiver, whose bootloader then waits.
UNSEEN_SECONDS = 0.5

_UNCALIBRATED = Status(Health.FAILED, "The PSD rig is not calibrated. Run: gambol calibrate psd")
_WAKING = Status(Health.WAITING, "Listening for the PSD receiver.")
_UNSEEN = {  # The first that holds of any marker is told.
    Rejection.CLIPPED: "The PSD cameras are dazzled. Step back, or shut out sunlight.",
    Rejection.INCONSISTENT: (
        "The PSD cameras disagree. Cover mirrors; if one was moved, run: gambol calibrate psd"
    ),
    Rejection.DIM: "No marker is in sight. Switch them on, and face the cameras.",
}
# As shares of the picture: the sensors' centres, half their side, and half a spot's.
_ACROSS, _MIDDLE, _HALF, _DOT, _ASPECT = (0.25, 0.73), 0.5, 0.22, 0.01, 16 / 9


class Link(Protocol):
    """Where the bytes come from."""

    @property
    def live(self) -> bool: ...
    @property
    def name(self) -> str: ...
    @property
    def fault(self) -> str | None: ...
    def open(self) -> None: ...
    def close(self) -> None: ...
    def read(self) -> Sequence[Chunk]: ...


class Psd:
    def __init__(
        self, name: str, link: Link, options: Options | RigOptions, context: SourceContext
    ) -> None:
        self.link, self.live = link, link.live
        self.provides = capabilities_of(MARKERS[: options.markers])
        if not link.live:
            self.provides |= {Capability.PERFORMER}
        self.decoder = Decoder(None)
        self.calibrating = False  # Then it listens though it has no calibration.
        self._name, self._options = name, options
        self._clock, self._stored = context.clock, context.calibration.get(TABLE)
        self._unusable: Status | None = None
        self._heard_at = self._seen_at = self._last = 0.0
        self._noisy = False  # Bytes have come since the last frame.
        self._silent = False  # It outlasts `stop`, so that a retry does not look like a recovery.

    def start(self) -> None:
        self._unusable = None if self.calibrating else self._load_calibration()
        self.decoder.reconnected()
        if not self._unusable:
            self.link.open()
        self._heard_at = self._seen_at = self._clock.now()

    def stop(self) -> None:
        self.link.close()

    def status(self) -> Status:
        if self._unusable:
            return self._unusable
        if fault := self.link.fault or self._fault():
            return Status(Health.FAILED, fault)
        if not self.decoder.newest:
            return _WAKING
        if self._heard_at - self._seen_at > UNSEEN_SECONDS:
            for reason, advice in _UNSEEN.items():
                if reason in self.decoder.readings:
                    return Status(Health.WAITING, advice)
        return READY

    def poll(self) -> list[Body]:
        bodies, now = [], self._clock.now()
        for chunk in self.link.read():
            bodies += self.decoder.feed(chunk.data, chunk.t)
            self._noisy = True
        if bodies:
            self._heard_at, self._noisy, self._silent = now, False, False
            self._seen_at = now if bodies[-1].parts else self._seen_at
        elif (silence := now - self._heard_at) > BRIDGE_SECONDS:
            self._silent |= silence > (SILENT_SECONDS if self.decoder.newest else WAKING_SECONDS)
            bodies = [Body(now)]
        bodies = [replace(body, t=self._last) if body.t < self._last else body for body in bodies]
        self._last = bodies[-1].t if bodies else self._last
        return bodies

    def send(self, output: Output) -> None:
        """The rig takes no outputs."""

    def signal(self) -> Signal:
        """The two sensors side by side, with each marker's spot."""
        decoder, stereo = self.decoder, self.decoder.stereo
        values = {"port": self.link.name, "frames": f"{decoder.frames}, and {decoder.lost} lost"}
        outlines = [_square(x, _MIDDLE, _HALF) for x in _ACROSS]
        if not (frame := decoder.newest):
            return Signal(None, outlines, values)
        corners = (stereo.left.corners, stereo.right.corners) if stereo else (PAIRINGS[0],) * 2
        for index, (name, sample) in enumerate(zip(MARKERS, frame.lit, strict=False)):
            own = currents(sample, frame.dark)
            found = decoder.readings[index] if stereo else own
            gains = "gains {} and {}".format(*(GAINS[step] for step in sample.steps))
            values[name.replace("_", " ")] = found if isinstance(found, Rejection) else gains
            for side in () if isinstance(own, Rejection) else (0, 1):
                u, v, _ = spot([float(n) for n in own[4 * side : 4 * side + 4]], corners[side])
                if max(abs(u), abs(v)) <= 1:
                    at = (_ACROSS[side] + _HALF * u, _MIDDLE + _HALF * _ASPECT * v)
                    outlines.append(_square(*at, _DOT))
        return Signal(None, outlines, values)

    def _load_calibration(self) -> Status | None:
        try:
            if self._stored is not None:
                self.decoder.stereo = from_table(self._stored, self._name)
            elif isinstance(options := self._options, RigOptions):
                self.decoder.stereo = factory_calibration(options.seed, options.ambient)
        except BadInputError as error:
            return Status(Health.FAILED, str(error))
        return None if self.decoder.stereo else _UNCALIBRATED

    def _fault(self) -> str | None:
        frame, port = self.decoder.newest, self.link.name
        if (version := self.decoder.parser.foreign_version) is not None:
            return (
                f"The PSD receiver speaks version {version}, and Gambol version {VERSION}. "
                "Flash the firmware that came with this Gambol."
            )
        if self._silent and self._noisy:
            return f"{port} sends bytes, but no PSD frames. Check the port, cable and firmware."
        if self._silent:
            return f"No PSD receiver is heard on {port}. Check the port, its power and firmware."
        if frame and len(frame.lit) < self._options.markers:
            return (
                "The PSD receiver fires three markers. Fit its jumper for nine, or set markers=3."
            )
        return None


def _square(x: float, y: float, half: float) -> list[Vec2]:
    corners = ((-1, -1), (1, -1), (1, 1), (-1, 1))
    return [(x + across * half, y + down * half * _ASPECT) for across, down in corners]


def open_psd(argument: str, context: SourceContext) -> Psd:
    if context.performer:
        raise BadInputError("The bot cannot wear real markers. Use --input sim-psd.")
    options = read_options(Options, "psd", argument, context, bare="port")
    return Psd("psd", SerialLink(options.port, context.clock), options, context)


def open_simulated_psd(argument: str, context: SourceContext) -> Psd:
    options = read_options(RigOptions, "sim-psd", argument, context)
    return Psd("sim-psd", SimulatedLink(options, context), options, context)
