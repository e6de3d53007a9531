"""A screen of panels in the lobby, worked by whichever inputs can."""

from app.choice import HEADSET
from app.screens.screen import RECONNECT_SECONDS, Screen
from app.shell import Shell
from hardware.combined import Combined
from hardware.table import open_sources
from input.source import Capability


class Foyer(Screen):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.enter_lobby()
        self._working = Combined({}, shell.settings)
        self._retry_at, self._worn = 0.0, shell.display.worn
        self._connect()

    def poll(self) -> None:
        self.shell.inputs.desk.take()
        if self.shell.display.worn != self._worn:
            self._worn = not self._worn
            self._connect()
        self.remote.work(self._working.poll())
        self.remote.buzz(self._working)
        if (now := self.shell.clock.now()) > self._retry_at:
            self._retry_at = now + RECONNECT_SECONDS
            self._working.reconnect()

    def close(self) -> None:
        super().close()
        self._working.stop()

    def _connect(self) -> None:
        """A gamepad always takes part, as do a worn headset and a pointer that is in use."""
        shell, chosen = self.shell, self.shell.choice.input
        context = shell.context_for(chosen)
        names = [HEADSET] if self._worn else []
        if not (self._worn or shell.choice.uses(HEADSET) or shell.choice.autoplay):
            provides = open_sources(chosen, context).provides
            if Capability.POINTER in provides and Capability.PERFORMER not in provides:
                names.append(chosen)
        if not (shell.clock.simulated or (chosen in names and shell.choice.uses("gamepad"))):
            names.append("gamepad")
        self._working.stop()
        self._working = (
            open_sources(",".join(names), context) if names else Combined({}, shell.settings)
        )
        self._working.start()
