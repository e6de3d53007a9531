"""A scripted visitor, who goes through whole visits by the input that is installed.

Before a simulated rig they raise a hand, point, step or nod with the simulated person's body,
and on a simulated gamepad they press its buttons. Otherwise they press keys. They see only what is
on the screen. The bot plays their games, so the kiosk's choice must be `autoplay`.
"""

import math
from collections.abc import Callable, Iterator
from itertools import count, repeat, takewhile

from app.display.view import Typed
from app.kiosk.choosing import ON_A_PAGE
from app.kiosk.loop import KioskLoop
from app.kiosk.means import Means
from app.kiosk.page import Page
from app.kiosk.state import Phase
from hardware.person import Person
from input.body import handedness
from input.command import JUMP, TICK
from input.desk import KeyEvent
from input.intent import Act
from input.pose import Vec2, clamp, facing, limited, wrapped, yaw_pitch
from input.posture import Posture
from input.skeleton import ROOT
from input.source import Capability

READING_SECONDS = 0.5  # spent on each page
OUTSIDE: Vec2 = (2.6, 0.0)  # m, where they wait between visits
_OVERHEAD, _HANGING = (0.05, -0.2, 0.72), (0.05, -0.3, -0.35)  # m from the ready pose
_POINTING = 0.00042  # m of the hand, for each canvas unit that the cursor is off
_WRIST = 1.5  # rad that a hand which casts a ray turns by, for each metre that it moves
_AIMING_SECONDS = 0.9  # from one correction to the next
_PAUSE_OTHER = 1  # the control that leaves a game

_FACING = 0.05  # rad off the screen, which is near enough
_ON_A_PAD = {"accept": JUMP}  # what the same button does in a game, by which the performer knows it
_ON_KEYS = {"accept": "enter"} | {way: f"arrow_{way}" for way in ("up", "down", "left", "right")}

Script = Iterator[Posture | Act]  # one for each tick


class Guest:
    def __init__(self, loop: KioskLoop, person: Person | None = None) -> None:
        """`person` is their body, where the caller moves it and shows it to the input."""
        self._loop, self._kiosk = loop, loop.kiosk
        booth = self._kiosk.booth
        self._person = person or booth.person
        held = booth.means in (Means.PAD, Means.PUSH) and not booth.source.live
        self._means = booth.means if person or booth.simulated or held else Means.KEYS
        self._wrist = _WRIST if Capability.FINGERS in booth.provides else 0.0
        self._side = handedness(loop.shell.settings.left_handed)[0]
        self._script: Script | None = None
        loop.acting = self._act

    def visit(
        self, offer: int = 0, play_seconds: float | None = None, initials: str = "BOT"
    ) -> None:
        """Run frames for one visit, from the attract loop back to it.

        They play the game at this place among the offers, once. After `play_seconds` they leave it
        by the pause key, and with None they play until it or their time is over.
        """
        self._script = self._visit(offer, play_seconds, initials)
        while self._script and self._loop.shell.running:
            self._loop.frame()

    def keep_coming(self, visits: int | None) -> None:
        """Play each game in turn while someone else runs the frames, and then end the run."""

        def script() -> Script:
            for index in count() if visits is None else range(visits):
                yield from self._wait(3.0)
                yield from self._visit(index % len(self._kiosk.offers), None, "BOT")
            self._kiosk.quit()

        self._script = script()

    def _act(self) -> Act:
        if self._script and (step := next(self._script, None)):
            return step if isinstance(step, Act) else Act(posture=step)
        self._script = None
        return Act()

    def _visit(self, offer: int, play_seconds: float | None, initials: str) -> Script:
        kiosk, played = self._kiosk, False
        yield from self._until(lambda: kiosk.phase is Phase.ATTRACT)
        yield from self._ask()
        while kiosk.visit:
            phase = kiosk.phase
            yield from self._wait(READING_SECONDS)
            if kiosk.phase is not phase:
                continue
            if phase is Phase.GAMES:
                yield from self._pick(-1) if played else self._pick_game(offer)
            elif phase is Phase.PLAY:
                played = True
                yield from self._play(play_seconds)
                yield from self._face_the_screen()
            elif phase is Phase.INITIALS:
                yield from self._sign(initials)
            elif phase is not Phase.CALIBRATION:
                yield from self._pick(0)
            yield from self._until(lambda: kiosk.phase is not phase)  # noqa: B023
        if self._means is Means.POINT and kiosk.door.blocked:
            yield from self._walk_to(OUTSIDE)
            yield from self._until(lambda: not kiosk.door.blocked)
            yield from self._walk_to((0.0, 0.0))
        yield from self._until(lambda: kiosk.phase is not Phase.GOODBYE)

    def _ask(self) -> Script:
        while not self._kiosk.visit:
            if self._means in (Means.KEYS, Means.PAD):
                yield from self._press("accept")
            elif self._means.scans:
                yield from self._wait(1.0)
                yield from self._nudge()
            elif self._kiosk.booth.zone:
                yield Posture({self._side: _OVERHEAD})
            else:  # A camera on a desk may not see so high, so the hand is first put out of sight.
                for place in (_HANGING, (0.0, 0.0, 0.12), _OVERHEAD):
                    held = self._wait(2.0, Posture({self._side: place}))
                    yield from takewhile(lambda _: not self._kiosk.visit, held)

    def _play(self, seconds: float | None) -> Script:
        kiosk, began = self._kiosk, self._loop.shell.ticks
        while kiosk.phase is Phase.PLAY:
            enough = seconds is not None and (self._loop.shell.ticks - began) * TICK >= seconds
            if self._page:
                yield from self._face_the_screen()
                yield from self._pick(_PAUSE_OTHER if enough else 0)
            elif enough:
                yield from self._tap("escape")
            yield Posture()

    def _pick_game(self, offer: int) -> Script:
        for _ in range(offer // ON_A_PAGE):
            yield from self._pick(ON_A_PAGE)
        yield from self._pick(offer % ON_A_PAGE)

    def _sign(self, initials: str) -> Script:
        for letter in initials:
            if self._means is Means.KEYS:
                self._loop.dispatch(Typed(letter))
            elif self._kiosk.phase is Phase.INITIALS:
                yield from self._pick(1 + ord(letter) - ord("A"))
        if self._kiosk.phase is Phase.INITIALS:
            yield from self._pick(0)

    @property
    def _page(self) -> Page | None:
        panel = self._loop.screen.panel
        return panel if isinstance(panel, Page) and not self._kiosk.covered_by else None

    def _pick(self, index: int) -> Script:
        """Work the control at this place, unless the page goes first."""
        yield from self._until(lambda: bool(self._page and self._page.controls))
        if not (page := self._page):
            return
        index, used = index % len(page.controls), page.uses

        def waiting() -> bool:
            return self._page is page and page.uses == used

        hand = [0.0, 0.31]  # m right and up from the ready pose, clear of every control
        if self._means is Means.POINT:
            yield from self._wait(_AIMING_SECONDS, Posture({self._side: (hand[0], 0.0, hand[1])}))
        while waiting():
            x, y = page.controls[index].rect.centre
            if self._means in (Means.KEYS, Means.PAD):
                at = page.controls[page.focus].rect
                upright = "up" if y > at.top else "down" if y < at.bottom else None
                level = "right" if x > at.centre[0] else "left"
                yield from self._press("accept" if page.focus == index else upright or level)
            elif self._means.scans:
                yield from self._wait(0.7)
                yield from self._until(lambda: index in page.lit_row or not waiting())
                yield from self._wait(0.5)
                if waiting() and index in page.lit_row:
                    yield from self._nudge()
            else:
                if not page.pointer:
                    hand = [0.0, 0.12]
                elif not page.controls[index].rect.grown(-12).holds(*page.pointer):
                    for axis, off in enumerate((x - page.pointer[0], y - page.pointer[1])):
                        hand[axis] = clamp(hand[axis] + off * _POINTING, -0.4, 0.4)
                tilt = facing(-hand[0] * self._wrist, hand[1] * self._wrist)
                posture = Posture({self._side: (hand[0], 0.0, hand[1])}, {self._side: tilt})
                yield from takewhile(lambda _: waiting(), self._wait(_AIMING_SECONDS, posture))

    def _nudge(self) -> Script:
        if self._means is Means.PUSH:
            yield from repeat(Act(move=(0.0, 1.0)), round(0.3 / TICK))
            return
        postures = {
            Means.STEP: Posture(march=2.0),
            Means.NOD: Posture(gaze=(0.0, -0.5)),
            Means.LIFT: Posture({self._side: (0.0, 0.0, 0.35)}),
        }
        yield from self._wait(0.45, postures[self._means])
        yield from self._wait(0.4)

    def _walk_to(self, goal: Vec2) -> Script:
        person = self._person
        while math.dist(at := person.joints[ROOT].position[:2], goal) > 0.1 and not person.seated:
            yield Posture(walk=limited((3 * (goal[0] - at[0]), 3 * (goal[1] - at[1]), 0.0), 1.2))

    def _face_the_screen(self) -> Script:
        """A game may have turned them."""
        person = self._person
        while self._means is Means.POINT and not person.seated:
            if abs(off := wrapped(yaw_pitch(person.joints[ROOT].orientation)[0])) < _FACING:
                return
            yield Posture(spin=clamp(-3 * off, -2.0, 2.0))

    def _press(self, button: str) -> Script:
        if self._means is Means.KEYS:
            yield from self._tap(_ON_KEYS[button])
            return
        held = Act(buttons=frozenset({_ON_A_PAD.get(button, button)}))
        yield from repeat(held, round(0.1 / TICK))
        yield from self._wait(0.2)

    def _tap(self, key: str) -> Script:
        for down in (True, False):
            self._loop.dispatch(KeyEvent(key, down))
            yield Posture()

    def _wait(self, seconds: float, posture: Posture | None = None) -> Script:
        for _ in range(round(seconds / TICK)):
            yield posture or Posture()

    def _until(self, check: Callable[[], bool]) -> Script:
        while not check():
            yield Posture()
