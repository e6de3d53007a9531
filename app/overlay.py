"""What lies over every screen: notices, and the monitor of frames, signal, Body and command."""

from collections import deque

from app.monitor.live_view import LiveView
from app.screens.screen import Screen
from app.shell import Shell
from assets.canvas import INK, Label, Rect, Sketch
from assets.colour import faded, rgba

REFRESH_SECONDS = 0.25
NOTICE_SECONDS = 8.0
_VIEW = Rect(22, 350, 720, 176)  # from the lower left corner


class Overlay:
    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        canvas = shell.display.canvas
        self._readout = canvas.edge(canvas.root, -1, -1)
        self._notice = canvas.edge(canvas.root, 0, -1)
        self._view = LiveView(canvas.edge(canvas.root, -1, -1), _VIEW, shell.say)
        for node in (self._readout, self._notice, self._view.node):
            node.set_bin("fixed", 20)
        self.visible = False
        self._frames: deque[float] = deque(maxlen=60)
        self._to_refresh = self._notice_left = 0.0

    def toggle(self) -> None:
        self.visible, self._to_refresh = not self.visible, 0.0
        for node in (self._readout, self._view.node):
            node.node().remove_all_children()

    def update(self, dt: float, screen: Screen) -> None:
        if not self._shell.display.draws:
            return
        self._frames.append(dt)
        self._to_refresh -= dt
        if self.visible and self._to_refresh <= 0:
            self._to_refresh = REFRESH_SECONDS
            self._draw_readout(screen.readout())
        if self.visible and self._view.due(dt):
            sensed = screen.sensed()
            self._view.show(*sensed) if sensed else self._view.node.node().remove_all_children()
        self._notice_left -= dt
        if self._notice_left <= 0:
            self._notice.node().remove_all_children()
            if self._shell.notices:
                self._notice_left = NOTICE_SECONDS
                self._draw_notice(self._shell.notices.popleft())

    def _draw_readout(self, lines: list[str]) -> None:
        shell = self._shell
        width, height = shell.display.size
        fps = len(self._frames) / sum(self._frames)
        quality = shell.say(
            "settings.qualities.high" if shell.display.high_quality else "settings.qualities.low"
        )
        head = shell.say("overlay.display", fps=fps, width=width, height=height, quality=quality)
        self._readout.node().remove_all_children()
        back = self._readout.attach_new_node("back")
        label = Label(self._readout, "\n".join([head, *lines]), (36, 0), 15, bold=True)
        label.node.set_z(label.height + 22)
        Sketch().box(Rect(22, 22, label.width + 28, label.height + 24), faded(INK, 0.85)).draw(back)

    def _draw_notice(self, text: str) -> None:
        back = self._notice.attach_new_node("back")
        label = Label(self._notice, text[:400], (0, 0), 18, INK, "centre", True, 1100, wrap=True)
        label.node.set_z(label.height + 14)
        box = Rect(-label.width / 2 - 20, 16, label.width + 40, label.height + 24)
        Sketch().box(box, rgba("#ffe2a8")).draw(back)
