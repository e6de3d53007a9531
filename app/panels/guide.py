"""A calibration's page: what to do now, how far it has got, and a live view of the input."""

from collections.abc import Callable
from pathlib import Path

import numpy as np

from app.monitor.live_view import LiveView
from app.monitor.panel_view import PanelView
from app.panels.panel import Panel
from app.shell import Shell
from assets import nodes
from assets.canvas import GOLD, MUTED, PAPER, Label, Rect, Sketch, centred
from assets.colour import faded
from hardware.psd.survey import PanelSurvey

_CARD = centred(0, 0, 1140, 660)
_VIEW = Rect(-540, -226, 1080, 336)
_TRACK = Rect(-540, 132, 1080, 10)
_GAP = 8.0


class Guide(Panel):
    def __init__(
        self,
        shell: Shell,
        title: str,
        steps: int,
        leave: Callable[[], None],
        survey: PanelSurvey | None = None,
    ) -> None:
        super().__init__(shell, leave, dim=False)
        self._title, self._steps, self._leave = title, steps, leave
        self.finished = False
        self._survey = survey
        place = (self.sheet, _VIEW, self.say)
        self.view = PanelView(*place, survey) if survey else LiveView(*place)
        self._message = Label(self.sheet, "", (0, 204), 27, PAPER, "centre", True, 1060, wrap=True)
        self._pulse = Label(self.sheet, "", (_VIEW.left + 4, -276), 17, MUTED, bold=True)
        self._bar = self.sheet.attach_new_node("bar")
        self._shown = -1.0

    def draw(self) -> None:
        self.card(_CARD)
        self.text(self._title, 0, 278, 38, align="centre", bold=True, width=1060)
        text = self.say("settings.done" if self.finished else "calibrate.cancel")
        if self._survey and not self.finished:  # It is first, so that Enter does not cancel.
            again = centred(_VIEW.right - 365, -276, 260, 50)
            self.button(again, self.say("calibrate.panel_undo"), self._survey.undo)
        self.button(centred(_VIEW.right - 110, -276, 220, 50), text, self._leave, self.finished)

    def show_picture(self, path: Path) -> None:
        """In place of the live view."""
        from PIL import Image

        with Image.open(path) as image:
            picture = nodes.texture(np.asarray(image.convert("RGBA"))[::-1])
        self.view.node.node().remove_all_children()
        Sketch().box(_VIEW, (1, 1, 1, 1)).draw(self.view.node, (picture, _VIEW))

    def tell(self, message: str, done: float, pulse: str) -> None:
        """`done` counts steps."""
        self._message.set(message[:300])
        self._pulse.set(pulse)
        if abs(done - self._shown) < 0.02 or not self._steps:
            return
        self._shown, sketch, pitch = done, Sketch(), (_TRACK.width + _GAP) / self._steps
        gap = min(_GAP, pitch / 4)
        for index in range(self._steps):
            part = _TRACK._replace(left=_TRACK.left + index * pitch, width=pitch - gap)
            sketch.box(part, faded(PAPER, 0.14), 5)
            if (share := min(1.0, done - index)) > 0.01:
                sketch.box(part._replace(width=max(1.0, part.width * share)), GOLD, 5)
        self._bar.node().remove_all_children()
        sketch.draw(self._bar)
