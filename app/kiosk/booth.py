"""The installed input. It stays open all day, and each game borrows it."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from app.choice import HEADSET, Choice, kinds_in
from app.kiosk.means import Means, means_for
from app.pilot import Opened
from app.screens.screen import RECONNECT_SECONDS
from app.shell import Shell
from hardware.combined import Combined
from hardware.performer import Performer
from hardware.person import Person
from hardware.table import open_sources
from input.body import Body
from input.source import READY, Capability, Health, Output, Signal, Status
from input.zone import Door, Zone

_WRISTS = frozenset({Capability.LEFT_WRIST, Capability.RIGHT_WRIST})


class Booth:
    def __init__(
        self, shell: Shell, choice: Choice, zone: Zone, person: Person | None = None
    ) -> None:
        """Raises if there is no such input. `person` is whom a simulated one senses."""
        self._shell, self._autoplay = shell, choice.autoplay
        headset = shell.in_headset and not (choice.uses(HEADSET) or choice.autoplay)
        self.input = f"{HEADSET},{choice.input}" if headset else choice.input
        settings = shell.settings
        self.person = person or Person(
            settings.simulated_height, settings.seated, settings.left_handed
        )
        self.performer = Performer()
        self.door = Door(zone)
        self.source = self._open()
        self.zone = self.door.zone = zone if self._sees_the_floor() else None
        keyboard = self.source.kinds[0] == "keyboard"
        self.means = Means.HEADSET if shell.in_headset else means_for(self.provides, keyboard)
        self.status = Status(Health.WAITING)
        self.samples: list[Body] = []  # of the newest poll
        self.body = Body(0.0)  # the newest
        self._retry_at = 0.0

    @property
    def provides(self) -> frozenset[Capability]:
        return self.source.provides

    @property
    def simulated(self) -> bool:
        return Capability.PERFORMER in self.provides

    @property
    def failed(self) -> bool:
        return self.status.health is Health.FAILED

    def poll(self) -> None:
        """Once before each tick. A device that has failed is tried again."""
        self.samples = self.source.poll()
        if self.means is not Means.HEADSET:
            self.samples = [self.door.observe(body) for body in self.samples]
        self.body = self.samples[-1] if self.samples else self.body
        self.status, now = self.source.status(), self._shell.clock.now()
        if self.failed and now >= self._retry_at:
            self._retry_at = now + RECONNECT_SECONDS
            self.source.reconnect()

    def reopen(self) -> None:
        """With the calibration as it now is."""
        self.source.stop()
        self.source = self._open()
        self.source.start()

    def lend(self) -> Opened:
        """For a game's pilot, which may start and stop it to no effect."""
        if self.source.kinds == ["keyboard"]:
            self.reopen()  # The mouse has turned its head.
        loan = Combined({self.input: _Loan(self)}, self._shell.settings, gestures=False)
        loan.kinds = self.source.kinds
        return Opened(loan, self.performer, self.person)

    def calibration(self) -> Mapping[str, Any]:
        return self._shell.calibrations.of(kinds_in(self.input))

    def _sees_the_floor(self) -> bool:
        """Whether it can tell where people stand, and so when they come and go."""
        worn = self._shell.in_headset or Capability.INERTIAL in self.provides
        return self.provides >= {Capability.ROOT, Capability.HEAD} | _WRISTS and not worn

    def _open(self) -> Combined:
        acting = self.performer if self._autoplay else None
        context = replace(self._shell.context_for(self.input), door=self.door)
        source = open_sources(self.input, replace(context, performer=acting, person=self.person))
        self.performer.person = self.person if Capability.PERFORMER in source.provides else None
        return source


class _Loan:
    """A Source."""

    def __init__(self, booth: Booth) -> None:
        self._booth = booth
        self.provides, self.live = booth.provides, booth.source.live

    def start(self) -> None:
        """It is running."""

    def stop(self) -> None:
        """It goes on running."""

    def status(self) -> Status:
        return READY if self._booth.failed else self._booth.status  # The kiosk explains it.

    def poll(self) -> list[Body]:
        return self._booth.samples

    def send(self, output: Output) -> None:
        self._booth.source.send(output)

    def signal(self) -> Signal:
        return self._booth.source.signal()
