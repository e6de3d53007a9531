"""Lets visitors in, keeps their time, and sees them out."""

import math

from app.kiosk.means import Means
from app.kiosk.news import Ending
from app.kiosk.state import Kiosk, Phase, Visit
from app.kiosk.stir import Nudges, Stir
from app.panels.remote import Buttons
from games.events import Outcome
from input.command import TICK
from input.skeleton import AIMS
from input.source import Health

OFF_SECONDS = 8.0  # for which a headset may be off, as to adjust it
LAID_DOWN_SECONDS = 5.0  # of stillness, which stand for that where a runtime cannot tell
LOWERED_SECONDS = 9.0  # more for which a visitor may go unseen, where only their hands are seen
SHOWN_SECONDS = 1.0  # for which a hand that is seen with no body must point, to ask for a visit


class Usher:
    def __init__(self, kiosk: Kiosk) -> None:
        self._kiosk, self._means = kiosk, kiosk.booth.means
        self._stir, self._nudges, self._buttons = Stir(), Nudges(self._means), Buttons()
        self._was_worn = False
        self.nudged = False  # since the last tick
        self._stirred_at = self._worn_at = self._excused_until = -math.inf
        self._unshown_at = math.inf

    def stirred(self) -> None:
        self._stirred_at = self._kiosk.shell.clock.now()
        if self._kiosk.visit:
            self._kiosk.visit.idle = 0.0

    def excuse(self) -> None:
        """The device is back, and needs a while to find the visitor again."""
        self._excused_until = self._kiosk.shell.clock.now() + OFF_SECONDS

    def listen(self) -> None:
        """After each poll of the booth."""
        kiosk, booth, door = self._kiosk, self._kiosk.booth, self._kiosk.door
        nudged = bool(sum(map(self._nudges.observe, booth.samples)))
        self.nudged |= nudged
        stirred = bool(sum(map(self._stir.observe, booth.samples)))
        pressed = set(self._buttons.presses(booth.samples))
        if stirred or nudged:
            self.stirred()
        now = kiosk.shell.clock.now()
        if self._means is Means.HEADSET:
            asks = self._puts_it_on(now, stirred or bool(pressed))
        else:
            if door.blocked and not booth.zone:  # There is no telling whether they have left.
                door.let_go()
            asks = door.asking >= 1 or self._shows_a_hand(now) or (nudged and not door.blocked)
            asks |= stirred if self._means is Means.PAD else "accept" in pressed
        if asks and not kiosk.covered_by:
            kiosk.begin_visit()

    def tick(self, loading: bool) -> None:
        kiosk, visit = self._kiosk, self._kiosk.visit
        if visit is None:
            if kiosk.phase is (Phase.ATTRACT if kiosk.opens() else Phase.CLOSED):
                kiosk.rest()
            return
        visit.seconds += TICK
        if not loading:
            visit.left, visit.idle = max(0.0, visit.left - TICK), visit.idle + TICK
        if self._gone(visit):
            kiosk.end_visit(Ending.WALKED_AWAY)
        elif visit.idle >= kiosk.config.idle_seconds:
            kiosk.end_visit(Ending.IDLE if visit.left else Ending.TIME_UP)
        elif visit.left or kiosk.phase in (Phase.RESULT, Phase.INITIALS):
            pass  # A score is seen and signed in the kiosk's own time.
        elif kiosk.phase is Phase.PLAY:
            kiosk.end_game(Outcome.TIMEOUT)
            kiosk.go(Phase.RESULT)
        else:
            kiosk.end_visit(Ending.TIME_UP)

    def _shows_a_hand(self, now: float) -> bool:
        """For a camera that sees no body. A hand that was there all along is not asking."""
        booth = self._kiosk.booth
        if self._kiosk.phase is not Phase.ATTRACT or booth.zone:
            self._unshown_at = math.inf
        elif booth.samples and not booth.body.seen(*AIMS.values()):
            self._unshown_at = now
        return now - self._unshown_at > SHOWN_SECONDS

    def _puts_it_on(self, now: float, stirred: bool) -> bool:
        door, worn = self._kiosk.door, self._kiosk.booth.status.health is Health.READY
        just_now, self._was_worn = worn and not self._was_worn, worn
        if door.blocked and not (worn and now - self._stirred_at < LAID_DOWN_SECONDS):
            door.let_go()
        self._worn_at = now if worn else self._worn_at
        return worn and (just_now or stirred) and not door.blocked

    def _gone(self, visit: Visit) -> bool:
        """A visit that a key began goes on until its visitor has been seen, and then leaves."""
        kiosk, now = self._kiosk, self._kiosk.shell.clock.now()
        if self._means is Means.HEADSET:
            away, there = now - self._worn_at > OFF_SECONDS, self._was_worn
        else:
            away = kiosk.door.gone(now if kiosk.booth.zone else now - LOWERED_SECONDS)
            there = kiosk.door.place is not None
        visit.sensed |= there
        return away and visit.sensed and now > self._excused_until
