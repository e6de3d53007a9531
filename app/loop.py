"""The frame loop: events and ticks, then one frame, until a screen ends the run."""

from app.display.view import CloseRequest, DisplayEvent, FocusLost, Typed
from app.overlay import Overlay
from app.screens.screen import Screen
from app.shell import Shell
from app.timing import Stages
from hardware.keyboard.keys import FULL_SCREEN_KEY, OVERLAY_KEY
from hardware.stopwatch import STOPWATCH
from input.command import TICK
from input.desk import KeyEvent


class FrameLoop:
    def __init__(self, shell: Shell) -> None:
        """It starts with the shell's next screen."""
        self.shell = shell
        self.screen = Screen(shell)
        self._overlay = Overlay(shell)

    def run(self) -> None:
        shell = self.shell
        try:
            while shell.running:
                self.frame()
            if shell.run.screenshot:
                shell.display.screenshot(shell.run.screenshot)
        finally:
            self.screen.close()

    def frame(self) -> None:
        shell, clock = self.shell, self.shell.clock
        self._change_screen()
        paced = shell.display.begin_frame()
        due, dt = clock.next_frame(paced, shell.baking and self.screen.panel is not None)
        started, apart, ticks = STOPWATCH.read(), STOPWATCH.apart, 0
        for _ in range(max(due, 1)):
            self._listen()
            if not due or not shell.running or shell.next_screen:
                break
            self.tick()
            ticks += 1
            clock.ticks += 1
            shell.ticks += not self.screen.loading
            if shell.run.seconds is not None and shell.ticks * TICK >= shell.run.seconds - 1e-9:
                shell.running = False
        ticked = STOPWATCH.read()
        self.show(dt)
        shown = STOPWATCH.read()
        shell.display.draw(wait=shell.run.timed or self._overlay.visible)
        drawing, apart = STOPWATCH.read() - shown, STOPWATCH.apart - apart
        self.screen.timed(Stages(ticks, ticked - started, shown - ticked, drawing, apart))

    def dispatch(self, event: DisplayEvent) -> None:
        shell = self.shell
        if isinstance(event, CloseRequest):
            shell.running = False
        elif event == KeyEvent(OVERLAY_KEY, True):
            self._overlay.toggle()
        elif event == KeyEvent(FULL_SCREEN_KEY, True):
            shell.settings.full_screen = not shell.settings.full_screen
            shell.settings_changed()
        else:
            if isinstance(event, FocusLost):
                shell.inputs.desk.hold_only(set())
            elif isinstance(event, KeyEvent) and not event.down:
                shell.inputs.desk.post(event)
            self.screen.handle(event)

    def poll(self) -> None:
        self.screen.poll()

    def tick(self) -> None:
        self.screen.tick()

    def show(self, dt: float) -> None:
        self.screen.show(dt)
        self._overlay.update(dt, self.screen)

    def _change_screen(self) -> None:
        while make := self.shell.next_screen:
            self.shell.next_screen = None
            self.screen.close()
            self.screen = make()
            self.shell.clock.forgive()

    def _listen(self) -> None:
        shell = self.shell
        events = shell.display.events()
        if shell.run.script and not self.screen.loading:
            for key in shell.run.script.due(shell.ticks * TICK):
                character = " " if key.key == "space" else key.key
                events += [key, Typed(character)] if key.down and len(character) == 1 else [key]
        for event in events:
            self.dispatch(event)
        self.poll()
