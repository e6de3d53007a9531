"""The live view while the PSD's panel is taken: its holes stand where the Body would."""

from app.monitor.live_view import LiveView
from assets.canvas import GOLD, MUTED, Rect, Sketch
from assets.colour import faded, rgba
from assets.nodes import Node
from assets.wording import Messages
from hardware.psd.survey import PanelSurvey
from input.body import Body
from input.psd.calibration import PANEL

_TAKEN = rgba("#8ff5d2")
_MIDDLE = (0.0, 0.5, 1.3)  # m
_SCALE = 140.0  # canvas units a metre


class PanelView(LiveView):
    def __init__(self, parent: Node, rect: Rect, say: Messages, survey: PanelSurvey) -> None:
        super().__init__(parent, rect, say)
        self._survey = survey

    def _draw_body(self, sketch: Sketch, pane: Rect, body: Body, across: int) -> None:
        """From the front, the panel where it now stands; from the side, at all its distances."""
        step = min(self._survey.step, len(PANEL) - 1)
        now = PANEL[step]
        for index, point in enumerate(PANEL):
            if point[1 - across] == now[1 - across]:
                x = pane.centre[0] + (point[across] - _MIDDLE[across]) * _SCALE
                y = pane.centre[1] + (point[2] - _MIDDLE[2]) * _SCALE
                if index == step:
                    sketch.disc(x, y, 15, faded(GOLD, 0.3)).disc(x, y, 8, GOLD)
                else:
                    sketch.disc(x, y, 5, _TAKEN if index < step else faded(MUTED, 0.35))
