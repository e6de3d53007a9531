"""All that a player is shown of `compression` and `redirect`."""

from app.presence.paths import Paths
from app.presence.turn_cue import TurnCue
from app.shell import Shell
from assets.nodes import Node
from input.source import Haptic, Source
from locomotion.walking.guide import Guide

_BUZZ = Haptic(0.8, 0.25)


class WalkingView:
    def __init__(self, shell: Shell, hud: Node) -> None:
        self._shell, canvas = shell, shell.display.canvas
        self._edge = canvas.beside(hud)
        self._paths = Paths(self._edge, shell.say)
        self._cue = TurnCue(canvas.face, shell.speaker)
        self._turning = False

    def show(self, dt: float, guide: Guide, source: Source) -> None:
        shell, outline = self._shell, guide.room.outline
        shell.presence.walls = outline
        if guide.turning and not self._turning:
            source.send(_BUZZ)
        self._turning = guide.turning is not None
        self._cue.update(dt, guide.turning)
        if guide.head and shell.settings.paths_inset:
            self._edge.show()
            self._paths.update(dt, outline, guide.head, guide.target, shell.venue.progress)
        else:
            self._edge.hide()

    def close(self) -> None:
        self._shell.presence.walls = ()
        self._cue.close()
        self._edge.get_parent().remove_node()
