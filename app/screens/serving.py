"""`serve` for the inputs that come through a display: the keyboard and the headset."""

from contextlib import closing, suppress

from app.choice import Choice
from app.display.view import DisplayEvent
from app.loop import FrameLoop
from app.panels.dialog import Dialog
from app.screens.screen import Screen
from app.serve.start import Order, Service
from app.shell import Run, Shell
from hardware.keyboard.keys import PAUSE_KEY
from input.desk import DeskEvent, KeyEvent


class Serving(Screen):
    """Every key goes to the clients, but for Escape, which frees the mouse or takes it again."""

    def __init__(self, shell: Shell, service: Service) -> None:
        super().__init__(shell)
        self._service, self._captured = service, True
        self.enter_lobby()
        self.address = service.station.address
        text = shell.say("serve.text", address=str(self.address))
        self.open(Dialog(shell, shell.say("serve.title"), [], None, text))

    def handle(self, event: DisplayEvent) -> None:
        if event == KeyEvent(PAUSE_KEY, True):
            self._captured = not self._captured
        elif isinstance(event, DeskEvent):
            self.shell.inputs.desk.post(event)

    def poll(self) -> None:
        self._service.station.step()
        self.shell.inputs.desk.take()  # what no keyboard source wanted
        self.shell.running &= self._service.going()

    def show(self, dt: float) -> None:
        display = self.shell.display
        display.capture_mouse(self._captured and not display.worn)
        super().show(dt)


def serve(run: Run, order: Order) -> None:
    with closing(Shell(run, Choice(input=order.inputs))) as shell:
        shell.clock.go_live()
        service = Service(order, shell.context_for(order.inputs), shell.settings)
        with closing(service), suppress(KeyboardInterrupt):
            shell.open_display()
            service.start()
            shell.next_screen = lambda: Serving(shell, service)
            FrameLoop(shell).run()
