"""The kiosk's frame loop. Nothing that a visitor does or a game throws ends it."""

import gc
import traceback
from collections.abc import Callable
from contextlib import suppress

from app.display.view import CloseRequest, DisplayEvent, FocusLost, Pointing
from app.kiosk import pictures
from app.kiosk.news import DeviceBack, DeviceFailed, Ending, Threw
from app.kiosk.page import SMALL, Composed, Page
from app.kiosk.playing import VisitorPlay
from app.kiosk.scanner import Scanner
from app.kiosk.signage import Signage
from app.kiosk.state import Kiosk, Phase
from app.kiosk.usher import Usher
from app.loop import FrameLoop
from app.screens.screen import Screen
from app.terminal import warn
from assets.canvas import MUTED, centred
from input.desk import KeyEvent
from input.errors import MissingDeviceError
from input.intent import Act
from input.source import Health

HELP_KEY = "f1"
BLIP_SECONDS = 0.3  # for which a device may fail unremarked
GIVE_UP_SECONDS = 60.0  # that a visit waits for a device
POINTER_SECONDS = 3.0  # for which the mouse's pointer shows after it has moved
MOST_THROWS = 10  # in frames that follow each other, after which only a restart can help
_OF_SCREENS = ("game", "hud", "panel", "lobby")  # names of nodes


class KioskLoop(FrameLoop):
    def __init__(self, kiosk: Kiosk) -> None:
        super().__init__(kiosk.shell)
        self.kiosk = kiosk
        # What the simulated person does when no game directs them. Asked once a tick.
        self.acting: Callable[[], Act] = Act
        self._usher, self._scanner, self._signage = Usher(kiosk), Scanner(), Signage(kiosk)
        self._failed_at: float | None = None
        self._trouble: Page | None = None
        self._told = False  # whether the listeners know of that failure
        self._throws, self._pointed_at = 0, -POINTER_SECONDS
        kiosk.rest()

    def frame(self) -> None:
        try:
            for job in self.kiosk.each_frame:
                job()
            super().frame()
        except _WindowLostError:
            raise
        except Exception as error:
            self._throws += 1
            if self._throws > MOST_THROWS:
                raise
            self._recover(error)
        else:
            self._throws = 0

    def dispatch(self, event: DisplayEvent) -> None:
        kiosk, desk = self.kiosk, self.shell.inputs.desk
        if isinstance(event, CloseRequest):
            if event.final:
                raise _WindowLostError("The kiosk's window or headset session was ended.")
            return
        if isinstance(event, Pointing):
            self._pointed_at = self.shell.clock.now()
        if isinstance(event, FocusLost):
            desk.hold_only(set())
        else:
            self._usher.stirred()
        if isinstance(event, KeyEvent) and not event.down:
            desk.post(event)
        if any(intercept(event) for intercept in kiosk.interceptors) or self.shell.next_screen:
            return
        if event == KeyEvent(HELP_KEY, True) and kiosk.phase is not Phase.CLOSED:
            kiosk.call_help()
        elif kiosk.covered_by:
            if isinstance(self.screen, VisitorPlay) and self.screen.pilot.belt:
                self.screen.pilot.belt.handle(event)  # Its stop key always works.
            kiosk.covered_by.handle(event)
        else:
            self.screen.handle(event)

    def poll(self) -> None:
        kiosk = self.kiosk
        if kiosk.phase is not Phase.SET_UP:  # which opens the input for itself
            kiosk.booth.poll()
            self._usher.listen()
            self._watch_device()
            lies_about = kiosk.booth.status.health is not Health.READY
            self.shell.display.stand_by(kiosk.booth.failed or (lies_about and not kiosk.visit))
        if kiosk.covered_by:
            self.screen.remote.body = kiosk.booth.body
            if isinstance(self.screen, VisitorPlay):
                self.screen.wait()
        elif not self.shell.next_screen:
            self.screen.poll()

    def tick(self) -> None:
        kiosk, screen = self.kiosk, self.screen
        act = self.acting()
        if not (isinstance(screen, VisitorPlay) and (screen.playing or screen.pilot.belt)):
            kiosk.booth.performer.perform(act)
        nudged, self._usher.nudged = self._usher.nudged, False
        if kiosk.covered_by or self.shell.next_screen:
            return
        if kiosk.booth.means.scans and isinstance(screen.panel, Page):
            self._scanner.work(screen.panel, nudged)
        else:
            self._scanner.forget()
        if not self.shell.next_screen:
            screen.tick()
        if not self.shell.next_screen:
            self._usher.tick(screen.loading)

    def show(self, dt: float) -> None:
        cover = self.kiosk.covered_by
        self.screen.show(0.0 if cover else dt)
        if self.screen.panel:
            (self.screen.panel.node.hide if cover else self.screen.panel.node.show)()
        if cover:
            cover.update(dt)
        self._signage.update(isinstance(self.screen, VisitorPlay) and not self.screen.panel)
        self.shell.display.hide_pointer(self.shell.clock.now() - self._pointed_at > POINTER_SECONDS)

    def _watch_device(self) -> None:
        kiosk, now = self.kiosk, self.shell.clock.now()
        if not kiosk.booth.failed or kiosk.phase is Phase.CLOSED:
            if self._failed_at is not None and self._told and not kiosk.booth.failed:
                kiosk.tell(DeviceBack(now - self._failed_at))
                self._usher.excuse()
            if self._trouble and kiosk.covered_by is self._trouble:
                kiosk.cover(None)
            self._failed_at, self._trouble, self._told = None, None, False
            return
        self._failed_at = now if self._failed_at is None else self._failed_at
        if now - self._failed_at < BLIP_SECONDS:
            return
        if not self._told:
            self._told = True
            warn(" ".join(kiosk.booth.status.message.split()))
            kiosk.tell(DeviceFailed(kiosk.booth.status.message))
        if not kiosk.covered_by:
            self._trouble = Composed(kiosk, self._compose_trouble)
            kiosk.cover(self._trouble)
        if now - self._failed_at > GIVE_UP_SECONDS:
            kiosk.end_visit(Ending.FAULT)
        if kiosk.phase is Phase.ATTRACT and kiosk.opens():
            kiosk.rest()

    def _compose_trouble(self, page: Page) -> None:
        say = page.say
        page.card(centred(0, 0, 1120, 660))
        page.picture(pictures.plug, 0, 226, 280)
        page.paragraph(say("kiosk.trouble.title"), centred(0, 100, 1040, 90), 68)
        page.paragraph(say("kiosk.trouble.text"), centred(0, -14, 1040, 120), 42)
        cause = say.status(self.kiosk.booth.status.message)[:260]
        page.paragraph(
            say("kiosk.trouble.staff", cause=cause), centred(0, -200, 1040, 220), SMALL, MUTED
        )

    def _recover(self, error: Exception) -> None:
        kiosk, shell = self.kiosk, self.shell
        where, trace = kiosk.standing().game or str(kiosk.phase), traceback.format_exc()
        warn(f"{where} failed, so the kiosk returns to its attract loop.\n{trace.rstrip()}")
        kiosk.tell(Threw(where, f"{type(error).__name__}: {error}", trace))
        with suppress(Exception):  # It may be half made.
            self.screen.close()
        self.screen = Screen(shell)
        kiosk.cover(None)
        canvas = shell.display.canvas
        for parent in (shell.display.world, canvas.root, canvas.face):
            for node in parent.children:
                if node.name in _OF_SCREENS:
                    node.remove_node()
        gc.unfreeze()
        if kiosk.visit:
            kiosk.visit.match = None
        kiosk.end_visit(Ending.FAULT)
        kiosk.rest()


class _WindowLostError(MissingDeviceError):
    pass
