"""What lies over every screen of the kiosk: the timer, a banner, and the brightness."""

import math
from typing import Any

from panda3d.core import ColorBlendAttrib

from app.kiosk.mannequin import BLUE, ROSE
from app.kiosk.page import BODY, LARGE
from app.kiosk.state import Kiosk
from app.panels.panel import CARD
from assets.canvas import GOLD, INK, PAPER, Label, Sketch, centred
from assets.colour import Colour, faded
from assets.wording import clock_text

WARNING_SHOWN = 5.0  # s
IDLE_WARNING = 10.0  # s before an idle visit ends
HELP_SECONDS = 300.0  # after which an unanswered call is dropped
CHIME_SECONDS = 8.0
_ABOVE_PANELS, _ABOVE_ALL = 15, 100


class Signage:
    def __init__(self, kiosk: Kiosk) -> None:
        self._kiosk, canvas = kiosk, kiosk.shell.display.canvas
        self._root = canvas.root.attach_new_node("signage")
        self._root.set_bin("fixed", _ABOVE_PANELS)
        self._corners = (canvas.edge(self._root, 1, 1), canvas.edge(self._root, 1, -1))
        self._middles = (canvas.edge(self._root, 0, 1), canvas.edge(self._root, 0, -1))
        self._in_game = False
        self._timer: tuple[int, bool] | None = None
        self._banner: tuple[str, Colour] | None = None
        self._chimed_at = -math.inf
        self._set_brightness(kiosk.config.brightness)

    def update(self, in_game: bool) -> None:
        """In a game, whose own displays fill the top, all goes to the bottom."""
        kiosk, now = self._kiosk, self._kiosk.shell.clock.now()
        if kiosk.help_called_at is not None and now - kiosk.help_called_at > HELP_SECONDS:
            kiosk.answer_help()
        if kiosk.help_called_at is not None and now - self._chimed_at > CHIME_SECONDS:
            self._chimed_at = now
            kiosk.shell.sounds.play("star", rate=0.75)
        visit = None if kiosk.covered_by else kiosk.visit
        timer = (math.ceil(visit.left), in_game) if visit else None
        if timer != self._timer:
            self._timer = timer
            self._draw_timer()
        if (banner := self._wanted_banner()) != self._banner or in_game != self._in_game:
            if banner and not self._banner:
                kiosk.shell.sounds.play("back")
            self._banner, self._in_game = banner, in_game
            self._draw_banner()

    def _wanted_banner(self) -> tuple[str, Colour] | None:
        kiosk, config, say = self._kiosk, self._kiosk.config, self._kiosk.shell.say
        if kiosk.covered_by:
            return None
        if visit := kiosk.visit:
            patience = config.idle_seconds - visit.idle
            if patience < min(IDLE_WARNING, config.idle_seconds / 2):
                return say("kiosk.idle", seconds=math.ceil(patience)), GOLD
            warning = min(config.warning_seconds, config.visit_seconds / 2)
            if visit.left and 0 <= warning - visit.left < WARNING_SHOWN:
                return say("kiosk.warning", seconds=math.ceil(visit.left)), ROSE
        return None if kiosk.help_called_at is None else (say("kiosk.help.called"), BLUE)

    def _draw_timer(self) -> None:
        for corner in self._corners:
            corner.node().remove_all_children()
        if not self._timer:
            return
        (left, in_game), config = self._timer, self._kiosk.config
        node = self._corners[in_game].attach_new_node("timer")
        node.set_pos(-140, 0, 54 if in_game else -54)
        late = left <= min(config.warning_seconds, config.visit_seconds / 2)
        colour = INK if late else PAPER
        Sketch().box(centred(0, 0, 220, 76), ROSE if late else CARD, 38).draw(node)
        share = min(1.0, left / config.visit_seconds)
        dial = Sketch().dial(20, 9, 1, faded(colour, 0.2)).dial(20, 9, share, INK if late else GOLD)
        dial.draw(node).set_x(-70)
        Label(node, clock_text(left), (30, 0), LARGE + 4, colour, "centre", True, 130)

    def _draw_banner(self) -> None:
        """On a page it takes the title's place."""
        for middle in self._middles:
            middle.node().remove_all_children()
        if self._banner:
            (text, colour), node = self._banner, self._middles[self._in_game]
            at, back = (0, 230) if self._in_game else (-120, -54), node.attach_new_node("back")
            label = Label(node, text, at, BODY + 4, INK, "centre", True, 940)
            box = centred(*at, label.width + 64 if self._in_game else 1000, 88)
            Sketch().box(box, colour, 24).draw(back)

    def _set_brightness(self, gain: float) -> None:
        """Multiplies all that has been drawn. At 1 there is nothing to draw."""
        if gain == 1:
            return
        share = gain - 1 if gain > 1 else gain
        face = self._kiosk.shell.display.canvas.face
        veil = Sketch().box(centred(0, 0, 2e4, 2e4), (share, share, share, 1)).draw(face)
        veil.set_bin("fixed", _ABOVE_ALL)
        kept: Any = ColorBlendAttrib.O_one if gain > 1 else ColorBlendAttrib.O_zero
        blend = ColorBlendAttrib.make(
            ColorBlendAttrib.M_add, ColorBlendAttrib.O_fbuffer_color, kept
        )
        veil.set_attrib(blend, 2)
