"""Runs the server from the command line, and says on the terminal what it is doing."""

import json
import math
import sys
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path

from app import arguments
from app.calibration.store import Calibrations
from app.choice import HEADSET, kinds_in
from app.clock import AppClock
from app.folders import user_folders
from app.serve import credentials
from app.serve.station import Station
from app.settings import Settings, SettingsFile
from app.terminal import warn
from app.venue import cached
from hardware.remote.address import MAX_PORT, PORT, Address, address_of
from input.errors import BadInputError, MissingDeviceError
from input.source import READY, Health, SourceContext, Status
from locomotion.walking.guide import make_guide
from locomotion.walking.room import rectangle

SWITCH_SECONDS = 0.001  # for which one thread may keep Python from the others
QUIET_SECONDS = 1.0  # at least, between two lines of news
_ON_A_DISPLAY = frozenset({"keyboard", HEADSET})  # These come through a window or a headset.


@dataclass(frozen=True, slots=True)
class Order:
    """How the command line asked for the server to be run."""

    inputs: str
    host: str
    port: int
    tls: bool
    room: str | None
    once: bool
    seconds: float | None
    as_json: bool

    @property
    def needs_display(self) -> bool:
        return not _ON_A_DISPLAY.isdisjoint(kinds_in(self.inputs))


class Service:
    """A station as it was ordered, and its news."""

    def __init__(self, order: Order, context: SourceContext, settings: Settings) -> None:
        address = _address(order)
        self._order, self._now = order, context.clock.now
        self._seconds = arguments.seconds(order.seconds) or math.inf
        self._secure = order.tls or not address.loopback
        keys = credentials.load(_keys_folder()) if self._secure else None
        usual = (settings.room_width, settings.room_depth)
        outline = rectangle(*(usual if order.room is None else arguments.room(order.room)))
        self.station = Station(address, keys, order.inputs, context, outline, cached, order.once)
        if not order.inputs:  # Games are what it is for, so the first should not have to wait.
            make_guide(outline, shelf=cached).advance(0.0)
        self._told: tuple[Status, int, int] = (READY, 0, 0)
        self._told_at = self._began = self._now()

    def start(self) -> None:
        """Raises if the input's device is missing."""
        station, order = self.station, self._order
        sys.setswitchinterval(SWITCH_SECONDS)
        station.start()
        if station.status.health is Health.FAILED:
            raise MissingDeviceError(station.status.message)
        self._began = self._now()
        facts = {
            "address": str(station.address),
            "port": station.address.port,
            "tls": self._secure,
            "provides": sorted(station.source.provides),
        }
        shared = f"{order.inputs} and " if order.inputs else ""
        how = " with TLS" if self._secure else ", to this machine only"
        plain = f"Serving {shared}Motion Compression at {station.address}{how}. Ctrl+C stops."
        print(json.dumps(facts) if order.as_json else plain, flush=True)

    def going(self) -> bool:
        """Tell of any change. Returns whether to go on."""
        station, now = self.station, self._now()
        news = (station.status, station.inputs.listeners, station.compression.sessions)
        if news != self._told and now - self._told_at >= QUIET_SECONDS:
            self._told, self._told_at = news, now
            status = station.status.message or "The input is ready."
            with suppress(OSError):  # Nobody may be reading any more.
                print(f"{status} Listening: {news[1]}. Games: {news[2]}.", file=sys.stderr)
        return now - self._began < self._seconds

    def close(self) -> None:
        self.station.close()


def serve(order: Order) -> None:
    """Until its time is up or it is interrupted, which is the usual way to end it."""
    folders, clock = user_folders(), AppClock()
    clock.go_live()
    settings = SettingsFile(folders.settings / "settings.toml", warn).settings
    calibration = Calibrations(folders.data / "calibrations", warn).of(kinds_in(order.inputs))
    context = SourceContext(clock, settings, calibration=calibration)
    with closing(Service(order, context, settings)) as service, suppress(KeyboardInterrupt):
        service.start()
        service.station.run(service.going)


def set_up(as_json: bool) -> None:
    folder = _keys_folder()
    made = credentials.set_up(folder)
    invitation = folder / credentials.INVITATION
    if as_json:
        print(json.dumps({"made": made, "invitation": str(invitation)}))
        return
    print(
        f"{'Made' if made else 'Kept'} the key, certificate and token in {folder}.\n"
        f"1. Copy {invitation} to each client. It lets anyone in, so keep it private.\n"
        "2. Here, run:   gambol serve --host 0.0.0.0 --input kinect\n"
        f"3. There, run:  gambol --input remote:THIS-MACHINE:{PORT}+{credentials.INVITATION}\n"
        "To withdraw the invitation, delete that folder and set up again."
    )


def _keys_folder() -> Path:
    return user_folders().settings / "serve"


def _address(order: Order) -> Address:
    address = address_of(order.host, order.port)
    if not 0 <= address.port <= MAX_PORT:
        raise BadInputError(f"--port cannot be {order.port}. Use 1 to {MAX_PORT}, or 0 for any.")
    if not address.numeric:
        raise BadInputError(
            f"--host cannot be {order.host[:60]!r}. Use one of this machine's IP addresses, "
            "or 0.0.0.0 for all of them, and give the port with --port."
        )
    return address
