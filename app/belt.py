"""Joins the technique `treadmill` to a belt's motors, to the sensors and to the keys."""

import time

from hardware.person import Person
from hardware.treadmill.bertec import Bertec
from hardware.treadmill.drive import Drive
from hardware.treadmill.options import BeltOptions, belt_options
from hardware.treadmill.platform import Platform
from hardware.treadmill.serial_drive import SerialDrive
from input.belt import STILL, Reading
from input.body import Body
from input.command import FIRE, USE
from input.desk import KeyEvent
from input.errors import BadInputError, MissingDeviceError
from input.source import BeltSpeed, Capability, Source, SourceContext
from locomotion.treadmill.governor import Hazard
from locomotion.treadmill.technique import Treadmill

HOLD_SECONDS = 1.5  # of the button `use`, which arms it from a controller
WAKING_SECONDS = 3.0  # that a drive may take to answer, before it is opened again


class Belt:
    def __init__(
        self,
        options: BeltOptions,
        drive: Drive,
        technique: Treadmill,
        source: Source,
        context: SourceContext,
    ) -> None:
        self.options, self.governor = options, technique.mount(options.deck)
        self.platform = drive if isinstance(drive, Platform) else None
        self.reading = Reading()
        self._drive, self._source, self._clock = drive, source, context.clock
        self._bot = context.performer is not None
        self._well_at: float | None = None  # None while it is closed
        self._held_since: float | None = None
        self._released = False  # whether `use` has been seen up since it last armed

    def handle(self, event: object) -> None:
        if event == KeyEvent(self.options.stop_key, True):
            self.governor.stop(Hazard.KEY)
            self._drive.halt()
        elif event == KeyEvent(self.options.arm_key, True):
            self.governor.ask_to_arm()

    def tick(self, body: Body, playing: bool) -> None:
        """After the technique has seen the newest Body. In a pause, once a frame will do."""
        governor, drive, now = self.governor, self._drive, self._clock.now()
        if self._well_at is None or (now - self._well_at > WAKING_SECONDS and self.reading.fault):
            drive.close()
            drive.open()
            self._well_at = now
        self.reading = drive.read()
        self._well_at = self._well_at if self.reading.fault else now
        if self._held(body, now) or (self._bot and governor.stopped_by is not Hazard.KEY):
            governor.ask_to_arm()
        was_armed, wanted = governor.armed, governor.tick(now, self.reading, playing)
        if wanted is None:
            drive.halt()
        else:
            if not was_armed:
                drive.arm()
            drive.run(wanted)
        self._source.send(BeltSpeed(governor.surface))

    def check(self) -> None:
        """Raises if a real belt does not answer. It waits, so it is for before the first frame."""
        self._drive.open()
        try:
            until = time.monotonic() + WAKING_SECONDS
            while fault := self._drive.read().fault:
                if time.monotonic() > until:
                    raise MissingDeviceError(fault)
                time.sleep(0.02)
        finally:
            self._drive.close()

    def close(self) -> None:
        self.governor.stop(Hazard.PAUSE)
        self._drive.close()
        self._well_at = None
        self._source.send(BeltSpeed(STILL))

    def _held(self, body: Body, now: float) -> bool:
        """Gestures press `fire` with `use`, and a fist may close by chance, so they never arm."""
        if USE not in body.buttons or FIRE in body.buttons or self.governor.armed:
            self._held_since, self._released = None, USE not in body.buttons
        elif self._held_since is None and self._released:
            self._held_since = now
        if self._held_since is None or now - self._held_since < HOLD_SECONDS:
            return False
        self._held_since, self._released = None, False
        return True


def belt_for(
    argument: str,
    technique: Treadmill,
    source: Source,
    context: SourceContext,
    person: Person | None,
) -> Belt | None:
    """A simulated person gets a simulated platform, and a real one only a real belt, or none."""
    options = belt_options(argument, context)
    deck, clock = options.deck, context.clock
    asked = options.real and ("port=" in argument or "bertec=" in argument)
    if person or not (options.real and source.live):
        if asked:
            raise BadInputError(
                "A real belt may follow only a real walker. Use a live input, such as kinect."
            )
        if not person:
            return None
        return Belt(options, Platform(deck, person, clock), technique, source, context)
    if Capability.INERTIAL in source.provides:
        raise BadInputError(
            "Inertial sensors drift, so they cannot tell the edge of a real belt.\n"
            "Add a sensor that sees the walker, as in --input imu,kinect."
        )
    if options.bertec:
        return Belt(options, Bertec(deck, options.address, clock), technique, source, context)
    drive = SerialDrive(deck, options.port, options.baud, clock)
    return Belt(options, drive, technique, source, context)
