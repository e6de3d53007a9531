"""The start of a visit: the safety card, a few seconds' calibration, and the lesson."""

from app.kiosk import pictures
from app.kiosk.fitting import routines_for_visitor
from app.kiosk.lessons import lesson_for, seated_lesson, sits
from app.kiosk.means import Means
from app.kiosk.page import LARGE, MARGIN, Composed, Page, Stop
from app.kiosk.state import Kiosk, Phase
from assets.canvas import GOLD, PAPER, Rect, Sketch, centred
from assets.colour import faded

_SAFETY = (pictures.clear_space, pictures.dizzy, pictures.with_child)
_TRACK = Rect(-110, -150, 620, 24)


class Safety(Stop):
    seconds = 12.0

    def __init__(self, kiosk: Kiosk) -> None:
        super().__init__(kiosk)
        kiosk.shell.presence.recentre()
        self.open(Composed(kiosk, self._compose))

    def onward(self) -> None:
        self.kiosk.go(Phase.CALIBRATION)

    def _compose(self, page: Page) -> None:
        say = page.say
        page.title(say("kiosk.safety.title"))
        page.pictured([(each, say(f"kiosk.safety.{each.__name__}")) for each in _SAFETY])
        page.onward(say("kiosk.safety.agree"), self.onward)
        page.footer()


class Fitting(Stop):
    """What has not been measured in time keeps its usual value."""

    seconds = 10.0
    LEAST_SECONDS = 2.5

    def __init__(self, kiosk: Kiosk) -> None:
        super().__init__(kiosk)
        self._routines = routines_for_visitor(kiosk)
        self._done = 0.0
        if not self._routines:
            self.onward()
            return
        self.open(page := Composed(kiosk, self._compose))
        whole = _TRACK._replace(left=0.0)
        self._bar = Sketch().box(whole, GOLD).draw(page.sheet)
        self._bar.set_x(_TRACK.left)

    def poll(self) -> None:
        for body in self.kiosk.booth.samples:
            for routine in self._routines:
                if routine.step < routine.steps and self.age > self.LEAST_SECONDS / 2:
                    routine.observe(body)
        super().poll()

    def tick(self) -> None:
        super().tick()
        shares = (min(1.0, (each.step + each.progress) / each.steps) for each in self._routines)
        self._done = min(self.age / self.LEAST_SECONDS, *shares)
        if self._done >= 1 and all(each.step == each.steps for each in self._routines):
            self.shell.sounds.play("star")
            self.onward()

    def show(self, dt: float) -> None:
        if self.panel:
            self._bar.set_sx(max(0.03, self._done))
        super().show(dt)

    def onward(self) -> None:
        kiosk = self.kiosk
        if kiosk.visit:
            done = (each for each in self._routines if each.step == each.steps)
            kiosk.visit.calibration = {key: it for each in done for key, it in each.tables.items()}
        if kiosk.booth.means is Means.HEADSET:
            self.shell.presence.recentre()
            self.shell.presence.measure_height()
        kiosk.go(Phase.LESSON)

    def _compose(self, page: Page) -> None:
        message = self._routines[0].message
        page.title(page.say("kiosk.fitting.title"))
        page.card(centred(0, 0, 2 * MARGIN, 500))
        held = message == "kiosk.fitting.hand"
        page.picture(pictures.hold_hand if held else pictures.stand, -360, 6, 420)
        page.paragraph(page.say(message), Rect(_TRACK.left, -100, _TRACK.width, 300), LARGE + 10)
        page.sketch.box(_TRACK, faded(PAPER, 0.14))


class Teaching(Stop):
    """A visitor who sits gets a second page."""

    seconds = 15.0

    def __init__(self, kiosk: Kiosk) -> None:
        super().__init__(kiosk)
        self._offer = next((each for each in kiosk.offers if each.travels), kiosk.offers[0])
        self._second = False
        self.open(Composed(kiosk, self._compose))

    def onward(self) -> None:
        if self._second or not sits(self.kiosk.booth, self._offer):
            self.kiosk.go(Phase.GAMES)
        else:
            self._second, self.age = True, 0.0
            self.open(Composed(self.kiosk, self._compose))

    def _compose(self, page: Page) -> None:
        say = page.say
        page.title(say("kiosk.lesson.seated" if self._second else "kiosk.lesson.title"))
        first = lesson_for(say, self.kiosk.booth, self._offer)
        page.pictured(seated_lesson(say) if self._second else first)
        page.onward(say("kiosk.onward"), self.onward)
        page.footer()
