"""After a game: its result, initials for the score table, and at last the goodbye."""

import string
from functools import partial

from app.choice import Choice
from app.display.view import DisplayEvent, Typed
from app.kiosk import pictures
from app.kiosk.board import LETTERS, PLACES
from app.kiosk.choosing import name_of
from app.kiosk.mannequin import ROSE
from app.kiosk.means import Means
from app.kiosk.news import Ending
from app.kiosk.page import (
    BODY,
    LARGE,
    MARGIN,
    SMALL,
    Composed,
    Page,
    Stop,
    columns,
)
from app.kiosk.state import Kiosk, Phase, Visit
from assets.canvas import GOLD, MUTED, PAPER, Label, Rect, Sketch, centred
from assets.colour import faded
from assets.nodes import Node
from games.events import Outcome
from input.desk import KeyEvent

WORTH_A_GAME = 10.0  # s; with less left, the visit ends
TABLE_SIZE = (420.0, 462.0)
_KEYS_ACROSS = 9


def score_table(kiosk: Kiosk, parent: Node, rect: Rect, offer: Choice, lit: int | None) -> None:
    """The day's best in one game. `lit` is an entry to pick out."""
    say, sketch, back = kiosk.shell.say, Sketch(), parent.attach_new_node("rows")
    x, width = rect.centre[0], rect.width - 36
    Label(parent, say("kiosk.best"), (x, rect.top - 42), SMALL, GOLD, "centre", True, width)
    Label(parent, name_of(kiosk, offer), (x, rect.top - 88), BODY, PAPER, "centre", True, width)
    entries = kiosk.board.best(kiosk.today, offer.game, offer.mode_name)
    pitch = (rect.height - 142) / PLACES
    for place in range(PLACES):
        y, entry = (
            rect.top - 126 - (place + 0.5) * pitch,
            entries[place] if place < len(entries) else None,
        )
        ours = entry is not None and entry.id == lit
        sketch.box(centred(x, y, width, pitch - 8), faded(GOLD if ours else PAPER, 0.06 + ours / 5))
        Label(parent, str(place + 1), (rect.left + 48, y), SMALL, MUTED, "centre", True)
        name = entry.initials if entry and entry.initials else "\N{MIDDLE DOT} " * LETTERS
        Label(parent, name, (rect.left + 86, y), BODY, PAPER if entry else MUTED, bold=True)
        if entry:
            score = say("results.score", score=entry.score)
            Label(parent, score, (rect.right - 36, y), BODY, GOLD, "right", True, 170)
    sketch.draw(back)


def _carry_on(kiosk: Kiosk) -> None:
    if kiosk.visit and kiosk.visit.left > WORTH_A_GAME:
        kiosk.go(Phase.GAMES)
    else:
        kiosk.end_visit(Ending.TIME_UP)


class Result(Stop):
    seconds = 8.0

    def __init__(self, kiosk: Kiosk) -> None:
        super().__init__(kiosk)
        visit = kiosk.visit
        if not (visit and visit.match):
            raise ValueError("No game has been played.")
        self._visit, self._match = visit, visit.match
        if visit.initials and visit.entry:
            kiosk.board.sign(visit.entry, visit.initials)
        self.open(Composed(kiosk, self._compose))

    def onward(self) -> None:
        kiosk, visit, choice = self.kiosk, self._visit, self._match.choice
        best = kiosk.board.best(kiosk.today, choice.game, choice.mode_name)
        if any(each.id == visit.entry for each in best) and not visit.initials:
            kiosk.go(Phase.INITIALS)
        else:
            _carry_on(kiosk)

    def _compose(self, page: Page) -> None:
        say, match = page.say, self._match
        played_out = match.outcome in (Outcome.WON, Outcome.LOST)
        key = (
            match.choice.wording(say, str(match.outcome))
            if played_out
            else f"kiosk.{match.outcome}"
        )
        page.title(say(key))
        table = Rect(MARGIN - TABLE_SIZE[0], page.bottom, TABLE_SIZE[0], page.top - page.bottom)
        card = Rect(-MARGIN, page.bottom, table.left - 20 + MARGIN, page.top - page.bottom)
        page.card(card)
        page.card(table)
        x, stars = card.centre[0], match.rules.summary().stars
        for index, (across, y, radius) in enumerate(
            ((-170, 110, 68), (0, 136, 88), (170, 110, 68))
        ):
            page.sketch.star(x + across, y, radius, GOLD if index < stars else faded(PAPER, 0.12))
        score = say("results.score", score=match.rules.score)
        page.text(score, x, -44, 130, align="centre", bold=True, width=card.width - 60)
        page.text(say("results.points"), x, -142, LARGE, MUTED, align="centre", bold=True)
        score_table(self.kiosk, page.over, table, match.choice, self._visit.entry)
        page.onward(say("kiosk.onward"), self.onward)
        page.footer()


class Initials(Stop):
    """It waits for as long as the visit lasts, and then for `OVERTIME` more."""

    OVERTIME, SCANNED_OVERTIME = 40.0, 90.0  # s

    def __init__(self, kiosk: Kiosk) -> None:
        super().__init__(kiosk)
        self._visit: Visit = kiosk.visit or Visit(0.0)
        scans = kiosk.booth.means.scans
        self.seconds = self._visit.left + (self.SCANNED_OVERTIME if scans else self.OVERTIME)
        self._text, self._refused = "", False
        self.open(Composed(kiosk, self._compose))

    def handle(self, event: DisplayEvent) -> None:
        """Letters are typed, so they do not move the focus as W, A, S and D do elsewhere."""
        if isinstance(event, Typed):
            if event.text.isascii() and event.text.isalpha():
                self._add(event.text.upper())
        elif event == KeyEvent("backspace", True):
            self._erase()
        elif not isinstance(event, KeyEvent) or len(event.key) > 1:
            super().handle(event)

    def onward(self) -> None:
        if self.kiosk.board.sign(self._visit.entry or 0, self._text):
            self._visit.initials = self._text
        elif self.age < self.seconds:
            self._write("", refused=True)
            return
        _carry_on(self.kiosk)

    def _add(self, letter: str) -> None:
        self._write((self._text + letter)[:LETTERS])
        if self.panel and len(self._text) == LETTERS:
            self.panel.focus = 0

    def _erase(self) -> None:
        self._write(self._text[:-1])

    def _write(self, text: str, refused: bool = False) -> None:
        """What is blocked never stands whole on the screen."""
        if len(text) == LETTERS and self.kiosk.board.refuses(text):
            text, refused = "", True
        self._text, self._refused = text, refused
        if self.panel:
            self.panel.refresh()

    def _compose(self, page: Page) -> None:
        say = page.say
        page.title(say("kiosk.initials.title"))
        page.card(Rect(-MARGIN, page.top - 140, 2 * MARGIN, 140))
        for index in range(LETTERS):
            slot = centred(270 + index * 124, page.top - 70, 108, 108)
            page.sketch.box(slot, faded(GOLD if index == len(self._text) else PAPER, 0.16), 16)
            page.text(
                self._text[index : index + 1], *slot.centre, 84, GOLD, align="centre", bold=True
            )
        note = say("kiosk.initials.refused" if self._refused else "kiosk.initials.note")
        page.paragraph(
            note, Rect(-580, page.top - 130, 760, 120), LARGE, ROSE if self._refused else PAPER
        )
        page.onward(say("settings.done" if self._text else "kiosk.initials.skip"), self.onward)
        keys = [(each, partial(self._add, each)) for each in string.ascii_uppercase]
        pitch = (page.top - 144 - page.bottom) / 3
        bottoms = (page.bottom + row * pitch for row in (2, 1, 0))
        rects = [each for y in bottoms for each in columns(_KEYS_ACROSS, y, y + pitch - 14)]
        for rect, (letter, add) in zip(rects, keys, strict=False):
            page.button(rect, "", add)
            page.text(letter, *rect.centre, 54, align="centre", bold=True)
        page.button(rects[-1], "", self._erase)
        x, y = rects[-1].centre
        page.sketch.line((x - 8, y), (x + 26, y), 9, ROSE)
        page.sketch.polygon([(x - 30, y), (x - 4, y - 20), (x - 4, y + 20)], ROSE)
        page.footer()
        rows = [range(1 + at, 1 + at + _KEYS_ACROSS) for at in range(0, len(rects), _KEYS_ACROSS)]
        last = [[index] for index in range(1 + len(rects), len(page.controls))]
        page.rows = [[0]] if len(self._text) == LETTERS else []
        page.rows = [*page.rows, *rows, *([] if page.rows else [[0]]), *last]


class Goodbye(Stop):
    """It stays a while longer for someone who has yet to step out."""

    seconds, LEAST_SECONDS = 12.0, 4.0

    def __init__(self, kiosk: Kiosk) -> None:
        super().__init__(kiosk)
        self.open(Composed(kiosk, self._compose))

    def tick(self) -> None:
        super().tick()
        if self.age >= self.LEAST_SECONDS and not self.kiosk.door.blocked:
            self.onward()

    def onward(self) -> None:
        self.kiosk.rest()

    def _compose(self, page: Page) -> None:
        worn = self.kiosk.booth.means is Means.HEADSET
        title = "kiosk.timeout" if self.kiosk.ending is Ending.TIME_UP else "kiosk.goodbye.thanks"
        text = page.say("kiosk.goodbye.take_off" if worn else "kiosk.goodbye.step_out")
        page.notice(pictures.headset if worn else pictures.step_out, page.say(title), text)
