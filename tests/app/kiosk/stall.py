"""A kiosk on the simulated clock, and what a test does to it."""

from contextlib import contextmanager

from app.kiosk.config import Config
from app.kiosk.guest import Guest
from app.kiosk.start import opened
from app.kiosk.state import Phase
from app.shell import Run
from input.desk import KeyEvent
from input.intent import Act
from input.posture import Posture

PATIENCE = 300  # s of the kiosk's time


class Stall:
    def __init__(self, loop):
        self.loop, self.kiosk, self.shell = loop, loop.kiosk, loop.shell
        self.news, self.phases, self.keys = [], [], []
        self.kiosk.listeners.append(self.news.append)
        self.kiosk.each_frame.append(self._note)
        self.kiosk.interceptors.append(lambda event: self.keys.append(event))
        loop.frame()

    @property
    def phase(self):
        return self.kiosk.phase

    def told(self, kind):
        return [each for each in self.news if isinstance(each, kind)]

    def wait(self, seconds):
        end = self.shell.clock.now() + seconds
        while self.shell.clock.now() < end:
            self.loop.frame()

    def until(self, check, seconds=PATIENCE):
        """Returns how long it took. `check` may be a phase."""
        start, test = (
            self.shell.clock.now(),
            check if callable(check) else lambda: self.phase is check,
        )
        while not test():
            assert self.shell.clock.now() - start < seconds, f"still at {self.phase}"
            self.loop.frame()
        self.loop.frame()
        return self.shell.clock.now() - start

    def press(self, *keys):
        for key in keys:
            for down in (True, False):
                self.loop.dispatch(KeyEvent(key, down))
                self.loop.frame()

    def do(self, posture=None):
        self.loop.acting = lambda: Act(posture=posture or Posture())

    def play(self):
        """From the attract loop into the first game, by the keys."""
        while self.phase is not Phase.PLAY:
            self.press("enter")
        self.loop.frame()

    def visit(self, *arguments, guest=None):
        deadline = self.shell.clock.now() + PATIENCE

        def give_up():
            self.shell.running &= self.shell.clock.now() < deadline

        self.kiosk.each_frame.append(give_up)
        (guest or Guest(self.loop)).visit(*arguments)
        assert self.shell.running, f"stuck at {self.phase}"

    def labels(self):
        found = self.shell.display.canvas.root.find_all_matches("**/+TextNode")
        return {node.node().get_wtext(): node for node in found if not node.is_hidden()}

    def best(self):
        offer = self.kiosk.offers[0]
        return self.kiosk.board.best(self.kiosk.today, offer.game, offer.mode)

    def _note(self):
        if self.phases[-1:] != [self.phase]:
            self.phases.append(self.phase)


@contextmanager
def stall(autoplay=False, display="none", size=None, fps=10, **keys):
    config = Config(**{"games": ["pamcan"], "seed": 1} | keys)
    with opened(Run(display=display, size=size, fps=fps), config, autoplay) as loop:
        yield Stall(loop)
