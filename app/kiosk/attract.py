"""Between visits: the bots play behind the title, the day's best scores and an invitation."""

from concurrent.futures import Future
from dataclasses import replace
from functools import partial

from app.choice import Choice
from app.display.view import DisplayEvent
from app.kiosk import pictures
from app.kiosk.farewell import TABLE_SIZE, score_table
from app.kiosk.lessons import INVITATIONS
from app.kiosk.means import Means
from app.kiosk.page import BODY, Composed, Page, Stop
from app.kiosk.state import Kiosk
from app.match import Match
from app.panels.panel import CARD
from app.pilot import Pilot
from app.screens.play import Play
from app.screens.screen import Screen
from app.shell import Shell
from app.timing import Stages
from assets.canvas import GOLD, PAPER, Label, Rect, Sketch, centred
from assets.nodes import Node
from games.events import Event
from games.game import GENTLE
from games.scene import SceneBuilder
from input.command import TICK
from input.desk import KeyEvent
from input.pose import Pose

DEMO_SECONDS = 25.0
CALM_SECONDS = 1.0  # before the first bake, so that a game that throws cannot spin the loop
_INSET = 28.0  # canvas units from the screen's edge
_LOGO = (360.0, 104.0)  # the most width and height


class Demo(Play):
    def __init__(self, shell: Shell, match: Match, pilot: Pilot, build: SceneBuilder) -> None:
        super().__init__(shell, match, build)
        self._pilot = pilot
        self.hud.stash()
        pilot.source.start()

    def head(self) -> Pose | None:
        return self._pilot.head

    def advance(self) -> list[Event]:
        self._pilot.poll(playing=True)
        return self.match.tick(self._pilot.command(self.match.rules))

    def timed(self, stages: Stages) -> None:
        """Nobody asks for its frame times."""


class Attract(Screen):
    def __init__(self, kiosk: Kiosk) -> None:
        super().__init__(kiosk.shell)
        self.kiosk = kiosk
        self.enter_lobby()
        self._demo: Demo | None = None
        self._next: tuple[Match, Pilot, Future[SceneBuilder]] | None = None
        self._offer, self._age = self._coming, 0.0
        self._drawn_for: tuple[object, ...] = ()
        self._asking: Node | None = None  # a bar that a raised hand fills
        self.open(Composed(kiosk, self._compose, dim=False))

    def handle(self, event: DisplayEvent) -> None:
        if isinstance(event, KeyEvent) and event.down:
            self.kiosk.begin_visit()

    def poll(self) -> None:
        self.shell.inputs.desk.take()

    def tick(self) -> None:
        self._age += TICK
        if self._demo:
            self._demo.tick()
        if not self.shell.display.draws:
            return
        over = not self._demo or self._age > DEMO_SECONDS or bool(self._demo.match.outcome)
        # A bake takes no time on the simulated clock, so there it need not be begun early.
        if not self._next and self._age > CALM_SECONDS and (over or self.shell.display.live):
            self._bake()
        if over and self._next and self._next[2].done():
            self._change(*self._next)

    def show(self, dt: float) -> None:
        kiosk = self.kiosk
        state = (self._offer, kiosk.board.changes, kiosk.door.blocked, kiosk.today)
        if self.panel and state != self._drawn_for:
            self._drawn_for = state
            self.panel.refresh()
        if self._asking:
            self._asking.set_sx(max(1e-3, kiosk.door.asking))
            self._asking.set_alpha_scale(min(1.0, 4 * kiosk.door.asking))
        if self._demo:
            self._demo.show(dt)
            if self.shell.display.live:
                kiosk.album.develop(dt)
        super().show(dt)

    def close(self) -> None:
        super().close()
        if self._next:
            self._next[2].cancel()
        self._clear()

    @property
    def _coming(self) -> Choice:
        return self.kiosk.offers[self.kiosk.demos % len(self.kiosk.offers)]

    def _bake(self) -> None:
        """The keyboard's bot plays, whatever is installed, and frightens no passer-by."""
        shell, offer = self.shell, self.kiosk.seeded(self._coming)
        self.kiosk.demos += 1
        switches = (GENTLE,) if GENTLE in offer.spec.switches else ()
        choice = replace(offer, input="keyboard", locomotion=None, autoplay=True, switches=switches)
        pilot = Pilot(choice, shell.inputs, shell.settings)
        match = Match(choice, choice.spec.rules(choice.options(pilot.top_speed)), shell.notify)
        baking = shell.in_background(partial(choice.spec.bake, match.rules, shell.cache))
        self._next = (match, pilot, baking)

    def _change(self, match: Match, pilot: Pilot, baking: Future[SceneBuilder]) -> None:
        self._clear()
        self._offer, self._age = match.choice, 0.0
        self._demo = Demo(self.shell, match, pilot, baking.result())

    def _clear(self) -> None:
        if self._demo:
            self._demo.close()
        self.leave_lobby()
        self._demo = self._next = None

    def _compose(self, page: Page) -> None:
        kiosk, say = self.kiosk, page.say
        nameplate(kiosk, page.edge(-1, 1))
        corner, (width, height) = page.edge(1, 1), TABLE_SIZE
        table = Rect(-width - _INSET, -height - _INSET, width, height)
        Sketch().box(table, CARD, 24).draw(corner)
        score_table(kiosk, corner, table, self._offer, None)
        foot, means = page.edge(0, -1), kiosk.booth.means
        banner = centred(0, _INSET + 96, 1280 - 2 * _INSET, 192)
        Sketch().box(banner, CARD, 24).draw(foot)
        picture, key = INVITATIONS[means], str(means)
        if kiosk.door.blocked:
            picture, key = (
                (picture, "worn") if means is Means.HEADSET else (pictures.step_out, "taken")
            )
        page.picture(picture, banner.left + 116, banner.centre[1], 176, foot)
        x, width = banner.left + 236, banner.width - 266
        self._asking = Sketch().box(Rect(0, banner.bottom + 12, width, 10), GOLD, 5).draw(foot)
        self._asking.set_x(x)
        self._asking.set_alpha_scale(0.0)
        Label(foot, say(f"kiosk.invite.{key}"), (x, 152), 68, GOLD, bold=True, width=width)
        Label(foot, say(f"kiosk.invite_note.{key}"), (x, 80), BODY, PAPER, bold=True, width=width)


def nameplate(kiosk: Kiosk, corner: Node) -> None:
    """The logo and the title, in the top left corner."""
    back, logo = corner.attach_new_node("back"), kiosk.album.logo
    x, y = _INSET + 26, -_INSET - 68
    if logo:
        scale = min(_LOGO[0] / logo.get_x_size(), _LOGO[1] / logo.get_y_size())
        width, height = logo.get_x_size() * scale, logo.get_y_size() * scale
        frame = centred(x + width / 2, y, width, height)
        Sketch().box(frame, (1, 1, 1, 1), 0.1).draw(corner, (logo, frame))
        x += width + 24
    room = 780 - x
    title = Label(corner, kiosk.config.title, (x, y), 80, bold=True, width=room)
    if title.node.get_sz() < BODY + 8:  # A long one takes more lines, and not smaller type.
        title.node.remove_node()
        title = Label(corner, kiosk.config.title, (x, y), BODY, bold=True, width=room, wrap=True)
        title.node.set_z(title.node.get_z() + (title.height - BODY * 1.25) / 2)
    if logo or title.width:
        right = x + title.width + 26 if title.width else x + 2
        Sketch().box(Rect(_INSET, y - 68, right - _INSET, 136), CARD, 24).draw(back)


class Closed(Stop):
    def __init__(self, kiosk: Kiosk) -> None:
        super().__init__(kiosk)
        self._day = kiosk.now().date()
        self.open(Composed(kiosk, self._compose))

    def tick(self) -> None:
        if self.panel and self._day != self.kiosk.now().date():
            self._day = self.kiosk.now().date()
            self.panel.refresh()

    def _compose(self, page: Page) -> None:
        say, opens = page.say, self.kiosk.opens() or self.kiosk.now()
        day = say.under("kiosk.days")[opens.weekday()]
        key = "kiosk.closed.today" if opens.date() == self._day else "kiosk.closed.later"
        page.notice(
            pictures.moon, say("kiosk.closed.title"), say(key, day=day, time=f"{opens:%H:%M}")
        )
