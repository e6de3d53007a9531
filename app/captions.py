"""Words for the sounds that matter, each with an arrow toward it.

A sound has a caption if its game's messages hold one under `captions`, by the sound's name less any
number at its end.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from app.shell import Shell
from assets.canvas import GLASS, GOLD, INSET, Label, Rect, Sketch
from assets.nodes import Node
from assets.speaker import NEAR, Heard
from games.hud import off_view
from input.pose import Pose

SECONDS, FADE_SECONDS = 2.2, 0.3
FAINTEST = 0.12  # of full volume at the ears, below which a sound is not worth a caption
LINES = 3
_SIZE, _HEIGHT, _PITCH, _MARGIN = 19.0, 36.0, 42.0, 22.0
_LOWEST = 172.0  # clear of the prompt, and of gauges in that corner
_BESIDE = 190.0  # clear of an inset at the left edge
_MOST_ZOOM = 1.42
_ARROW = ((0, 10), (-8, -8), (0, -3), (8, -8))


@dataclass(slots=True)
class _Line:
    node: Node
    arrow: Node
    at: Sequence[float] | None = None
    left: float = 0.0  # s


class Captions:
    def __init__(self, shell: Shell, hud: Node, game: str) -> None:
        self._shell, self._game = shell, game
        self._hud, self._edge = hud, shell.display.canvas.zoomed(hud, -1, -1, _MOST_ZOOM)
        self._left = _MARGIN
        self._made: dict[str, _Line] = {}
        self._shown: list[str] = []

    @property
    def texts(self) -> Sequence[str]:
        return self._shown

    def update(self, dt: float, view: Pose, heard: Sequence[Heard]) -> None:
        if self._wanted():
            for sound in heard:
                self._hear(sound, view)
        for row, text in enumerate(list(self._shown)):
            line = self._made[text]
            line.left -= dt
            if line.left <= 0:
                line.node.hide()
                self._shown.remove(text)
                continue
            line.node.set_pos(self._left, 0, _LOWEST + row * _PITCH)
            line.node.set_alpha_scale(min(1.0, line.left / FADE_SECONDS))
            if line.at:
                x, y, z = line.at
                line.arrow.set_r(-math.degrees(off_view(view, (x, y, z))))

    def _wanted(self) -> bool:
        shell = self._shell
        silent = shell.display.live and not (shell.speaker.device and shell.settings.volume)
        return shell.settings.captions == "on" or (shell.settings.captions == "auto" and silent)

    def _hear(self, sound: Heard, view: Pose) -> None:
        text = self._shell.say.get(f"{self._game}.captions.{sound.name.rstrip('0123456789')}", "")
        distance = math.dist(sound.at, view.position) if sound.at else 0.0
        if not text or sound.volume * NEAR / max(NEAR, distance) < FAINTEST:
            return
        if text not in self._shown:
            if len(self._shown) == LINES:
                return
            self._shown.append(text)
            inset = self._hud.find(f"**/{INSET}")
            self._left = (
                _BESIDE / self._edge.get_sx() if inset and not inset.is_hidden() else _MARGIN
            )
        line = self._made[text] = self._made.get(text) or self._make(text, placed=bool(sound.at))
        line.at, line.left = sound.at, SECONDS
        line.node.show()

    def _make(self, text: str, placed: bool) -> _Line:
        node = self._edge.attach_new_node("caption")
        back = node.attach_new_node("back")
        label = Label(node, text, (42, 0), _SIZE, bold=True, width=320)
        Sketch().box(Rect(0, -_HEIGHT / 2, label.width + 58, _HEIGHT), GLASS, _HEIGHT).draw(back)
        mark = Sketch().polygon(_ARROW, GOLD) if placed else Sketch().disc(0, 0, 5, GOLD)
        arrow = mark.draw(node)
        arrow.set_x(22)
        return _Line(node, arrow)
