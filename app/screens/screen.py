"""What the frame loop asks of a screen, and the part of it that all screens do alike."""

from app.display.view import DisplayEvent
from app.panels.panel import Panel
from app.panels.remote import Remote
from app.screens.lobby import Lobby
from app.shell import Shell
from app.timing import Stages
from input.body import Body
from input.command import TICK
from input.source import Signal

IDLE_SECONDS = 1.5  # that a panel stays up in a run with nobody to answer it
RECONNECT_SECONDS = 1.0


class Screen:
    loading = False  # While it is true, scripted keys and `--seconds` wait.

    def __init__(self, shell: Shell) -> None:
        self.shell = shell
        self.panel: Panel | None = None
        self.remote = Remote(shell, lambda: self.panel)
        self._lobby: Lobby | None = None
        self._idle = 0.0

    def enter_lobby(self) -> None:
        """It lies behind the panels, and places the camera, until it is left."""
        self._lobby = Lobby(self.shell)
        self.shell.display.capture_mouse(False)

    def leave_lobby(self) -> None:
        if self._lobby:
            self._lobby.close()
        self._lobby = None

    def open(self, panel: Panel | None) -> None:
        if self.panel:
            self.panel.close()
        self.panel, self._idle = panel, 0.0

    def handle(self, event: DisplayEvent) -> None:
        if self.panel:
            self.panel.handle(event)

    def poll(self) -> None:
        """Read the sources. Called before each tick, and in a frame that has none."""

    def tick(self) -> None:
        if self.panel and self.shell.unattended and self.shell.run.seconds is None:
            self._idle += TICK
            self.shell.running &= self._idle < IDLE_SECONDS

    def show(self, dt: float) -> None:
        """A subclass calls this last, having placed the camera."""
        if self._lobby:
            self._lobby.update(dt)
        self.shell.presence.hang(dt, self.panel is not None, self.remote.body)
        self.remote.update(dt)
        if self.panel:
            self.panel.update(dt)
        self.shell.presence.show(
            dt, self.remote.body, self.remote.beam, self.holding(), self.rush()
        )

    def holding(self) -> str | None:
        """The side whose hand the scene draws itself."""
        return None

    def rush(self) -> float:
        """How fast the world moves past the player's room, from 0 to 1."""
        return 0.0

    def timed(self, stages: Stages) -> None:
        """Hear how many seconds each stage of the frame took."""

    def sensed(self) -> tuple[Signal, Body] | None:
        """The input's raw signal and newest Body, for the monitor."""
        return None

    def readout(self) -> list[str]:
        """Lines for the tester's overlay."""
        return []

    def close(self) -> None:
        """Free all that the screen holds. It may be called twice."""
        self.open(None)
        self.leave_lobby()
