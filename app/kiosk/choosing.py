"""The games on offer, each with its labels, and the chosen one's briefing while it is baked."""

import math
from concurrent.futures import Future
from dataclasses import replace
from functools import partial

from app.choice import Choice
from app.kiosk.fitting import PERSONAL
from app.kiosk.lessons import lesson_for
from app.kiosk.page import (
    BODY,
    BOTTOM,
    GAP,
    MARGIN,
    SMALL,
    TILE,
    TOP,
    Composed,
    Page,
    Stop,
    columns,
)
from app.kiosk.playing import VisitorPlay
from app.kiosk.state import Kiosk, Phase
from app.kiosk.welcome import words
from app.match import Match
from app.panels.panel import CARD, Control
from app.pilot import Pilot
from app.postcard import SIZE
from assets.canvas import GOLD, PAPER, Rect, Sketch, centred
from assets.colour import rgba
from games.scene import SceneBuilder
from games.spec import Comfort, Scare

ON_A_PAGE = 6
_LEVELS = (rgba("#8fe3a0"), GOLD, rgba("#ff8fa6"))  # of a label, mildest first


def name_of(kiosk: Kiosk, offer: Choice) -> str:
    """With its mode, if the game is on offer in several."""
    say = kiosk.shell.say
    if sum(each.game == offer.game for each in kiosk.offers) == 1:
        return say(f"{offer.game}.title")
    return f"{say(f'{offer.game}.title')}: {say(f'{offer.game}.modes.{offer.mode}')}"


class Choosing(Stop):
    def __init__(self, kiosk: Kiosk) -> None:
        super().__init__(kiosk)
        self._first = 0  # of the offers on show
        self.open(Composed(kiosk, self._compose))

    def show(self, dt: float) -> None:
        if self.kiosk.album.develop(dt) and self.panel:
            self.panel.refresh()
        super().show(dt)

    def _compose(self, page: Page) -> None:
        offers = self.kiosk.offers[self._first : self._first + ON_A_PAGE]
        page.title(page.say("kiosk.games.title"))
        across = len(offers) if len(offers) < 4 else math.ceil(len(offers) / 2)
        middle = (TOP + BOTTOM) / 2
        spans = [(middle + GAP / 2, TOP), (BOTTOM, middle - GAP / 2)]
        spans = spans if across < len(offers) else [(BOTTOM, TOP)]
        margin = MARGIN if across > 1 else 400
        rects = [rect for span in spans for rect in columns(across, *span, margin)]
        for rect, offer in zip(rects, offers, strict=False):
            self._tile(page, rect, offer)
        if len(self.kiosk.offers) > ON_A_PAGE:
            page.button(Rect(88, -300, 250, 76), page.say("kiosk.games.more"), self._leaf)
        page.footer(finish=True)

    def _tile(self, page: Page, rect: Rect, offer: Choice) -> None:
        page.sketch.box(rect, TILE, 16)
        if texture := self.kiosk.album.picture(offer.game):
            scale = max(rect.width / SIZE[0], rect.height / SIZE[1])
            frame = centred(*rect.centre, SIZE[0] * scale, SIZE[1] * scale)
            Sketch().box(rect, (1, 1, 1, 1), 16).draw(page.over, (texture, frame))
        pills, back = Sketch(), page.over.attach_new_node("pills")
        say, spec, x = page.say, offer.spec, rect.left + 22
        lines = [(say(f"{offer.game}.title"), rect.top - 36, BODY + 4, PAPER)]
        if sum(each.game == offer.game for each in self.kiosk.offers) > 1:
            lines.append((say(f"{offer.game}.modes.{offer.mode}"), rect.top - 84, SMALL, PAPER))
        levels = (list(Comfort).index(spec.comfort), list(Scare).index(spec.scare(offer.switches)))
        for y, key, level in zip((70, 28), spec.labels(offer.switches), levels, strict=True):
            lines.append((say(key), rect.bottom + y, SMALL, _LEVELS[level]))
        for text, y, size, colour in lines:
            label = page.text(text, x, y, size, colour, bold=True, width=rect.width - 44)
            pills.box(Rect(x - 13, y - size * 0.65, label.width + 26, size * 1.3), CARD, 12)
        pills.draw(back)
        page.controls.append(Control(rect, lambda _: self._choose(offer)))

    def _leaf(self) -> None:
        self._first = (self._first + ON_A_PAGE) * (self._first + ON_A_PAGE < len(self.kiosk.offers))

    def _choose(self, offer: Choice) -> None:
        if self.kiosk.visit:
            self.kiosk.visit.offer = offer
            self.kiosk.go(Phase.BRIEFING)


class Briefing(Stop):
    seconds = 10.0

    def __init__(self, kiosk: Kiosk) -> None:
        super().__init__(kiosk)
        shell, visit = kiosk.shell, kiosk.visit
        if not (visit and visit.offer):
            raise ValueError("No game has been chosen.")
        self._offer = offer = kiosk.seeded(visit.offer)
        saved = {key: it for key, it in kiosk.booth.calibration().items() if key not in PERSONAL}
        context = replace(shell.inputs, calibration=saved | visit.calibration)
        self._pilot = Pilot(offer, context, shell.settings, opened=kiosk.booth.lend())
        self._pilot.venue, self._pilot.surrounded = shell.venue, shell.run.display == "surround"
        rules = offer.spec.rules(offer.options(self._pilot.top_speed))
        self._match = Match(offer, rules, shell.notify)
        self._baking: Future[SceneBuilder] | None = None
        if shell.display.draws:
            self._baking = shell.in_background(partial(offer.spec.bake, rules, shell.cache))
        self._wanted = False
        self.open(Composed(kiosk, self._compose, partial(kiosk.go, Phase.GAMES)))

    def tick(self) -> None:
        super().tick()
        self.loading = self._wanted and not (self._baking is None or self._baking.done())
        if self._wanted and not self.loading and (visit := self.kiosk.visit):
            build = self._baking.result() if self._baking else None
            visit.match, visit.entry = self._match, None
            self.kiosk.go(Phase.PLAY, partial(VisitorPlay, self._match, self._pilot, build))

    def onward(self) -> None:
        if self.panel and not self._wanted:
            self.panel.refresh()
        self._wanted = True

    def close(self) -> None:
        super().close()
        if self._baking:
            self._baking.cancel()

    def _compose(self, page: Page) -> None:
        say, offer, booth = page.say, self._offer, self.kiosk.booth
        page.title(name_of(self.kiosk, offer))
        left = columns(3, BOTTOM, TOP)[0]
        page.card(left)
        picture = lesson_for(booth, offer)[0]
        page.picture(picture, left.centre[0], left.top - 148, 264)
        text = words(page, picture.__name__, booth.means, offer.locomotion)
        page.paragraph(text, Rect(left.left + 16, left.bottom + 12, left.width - 32, 162), BODY)
        right = Rect(left.right + GAP, BOTTOM, MARGIN - left.right - GAP, TOP - BOTTOM)
        page.card(right)
        lines = say.under(f"{offer.game}.how.{offer.mode}")
        x, width = right.left + 62, right.width - 84
        labels = [page.text(each, x, 0, 32, bold=True, width=width, wrap=True) for each in lines]
        space = (right.height - 20 - sum(each.height for each in labels)) / (len(labels) + 1)
        y = right.top - 10 - space - 20
        for label in labels:
            label.node.set_z(label.node.get_z() + y)
            page.sketch.disc(x - 26, y, 7, GOLD)
            y -= label.height + space
        page.onward(say("menu.loading" if self._wanted else "kiosk.games.start"), self.onward)
        back = partial(self.kiosk.go, Phase.GAMES)
        page.button(Rect(8, -300, 250, 76), say("kiosk.games.back"), back)
        page.footer()
