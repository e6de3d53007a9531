"""A match played from a recording."""

from app.playback import Playback
from app.screens.play import Play
from app.shell import Shell
from games.events import Event
from games.scene import SceneBuilder


class Replay(Play):
    def __init__(self, shell: Shell, playback: Playback, build: SceneBuilder | None) -> None:
        self._playback = playback
        super().__init__(shell, playback.match, build)

    def advance(self) -> list[Event]:
        events = self.match.tick(self._playback.command())
        self._playback.advance()
        return events
