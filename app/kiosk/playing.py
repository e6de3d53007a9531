"""A visitor's game. Its pause has no settings and no way to quit."""

from app.kiosk.cue import Cue
from app.kiosk.means import Means
from app.kiosk.news import Ending
from app.kiosk.page import Composed, Page
from app.kiosk.state import Kiosk, Phase
from app.match import Match
from app.panels.panel import CARD
from app.pilot import Pilot
from app.screens.live import LivePlay
from assets.canvas import Sketch, centred
from assets.nodes import Node
from assets.toast import Toast
from games.events import Outcome
from games.scene import SceneBuilder
from input.pose import ZERO

STILL_SECONDS = 8.0  # after which the game pauses, for an input that has no button to do it
ZOOM = 1.5  # of a game's HUD on a screen
_PITCH = 96.0  # canvas units from one button to the next


class VisitorPlay(LivePlay):
    fixed = True

    def __init__(
        self, match: Match, pilot: Pilot, build: SceneBuilder | None, kiosk: Kiosk
    ) -> None:
        self.kiosk, display = kiosk, kiosk.shell.display
        display.canvas.zoom = 1.0 if display.worn else ZOOM
        super().__init__(kiosk.shell, match, pilot, build)
        self._paused_at_idle = False

    def make_prompt(self, edge: Node) -> Toast:
        return super().make_prompt(edge) if self.shell.display.worn else Cue(edge)

    def poll(self) -> None:
        samples = self.pilot.poll(self.playing)
        self.shell.inputs.desk.take()
        bot_plays = self.watching and self.playing
        if self.remote.work(samples) and self.playing and not bot_plays:
            self.pause()
        self.remote.buzz(self.pilot.source)

    def tick(self) -> None:
        super().tick()
        if not (self.playing and (visit := self.kiosk.visit)):
            return
        if self.match.command.wish != ZERO or self.watching:  # A hand may hold a steady course.
            visit.idle = 0.0
        still = self.kiosk.booth.means.scans and visit.idle > STILL_SECONDS
        if still and not self._paused_at_idle:
            self.pause()
        self._paused_at_idle = still

    def pause(self) -> None:
        self.open(Composed(self.kiosk, self._compose_pause, self.resume))

    def wait(self) -> None:
        """In place of `poll`, under a cover. A belt must still be brought to rest."""
        if self.playing:
            self.pause()
        self.pilot.poll(playing=False)

    def quit(self) -> None:
        """A visitor cannot."""

    def keep_score(self) -> None:
        self.kiosk.end_game(Outcome.QUIT)

    def show_results(self) -> None:
        self.kiosk.end_game(Outcome.QUIT)
        self.kiosk.go(Phase.RESULT)

    def _compose_pause(self, page: Page) -> None:
        say, kiosk = page.say, self.kiosk
        items = [
            (say("pause.resume"), self.resume),
            (say("kiosk.pause.other"), self.show_results),
            page.help_item(),
            (say("kiosk.finish"), lambda: kiosk.end_visit(Ending.FINISHED)),
        ]
        if kiosk.booth.means is Means.HEADSET:
            items.insert(1, (say("pause.recentre"), self.shell.presence.recentre))
        card = centred(0, 10, 620, 130 + _PITCH * len(items))
        page.card(card)
        page.text(say("pause.title"), 0, card.top - 62, 56, align="centre", bold=True)
        for index, item in enumerate(items):
            rect = centred(0, card.top - 162 - index * _PITCH, 540, _PITCH - 18)
            page.button(rect, *item, primary=index == 0)
        Sketch().box(centred(0, 0, 2e4, 170), CARD).draw(page.edge(0, -1))
        page.how_to_choose()
