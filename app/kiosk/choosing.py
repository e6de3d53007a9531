"""The games on offer, each with its labels, and the chosen one's briefing while it is baked."""

import math
from collections.abc import Sequence
from concurrent.futures import Future
from dataclasses import replace
from functools import partial

from app.choice import Choice
from app.kiosk.fitting import PERSONAL
from app.kiosk.lessons import actions_for, lesson_for
from app.kiosk.mannequin import BLUE
from app.kiosk.page import (
    BODY,
    GAP,
    MARGIN,
    SMALL,
    TILE,
    Composed,
    Page,
    Stop,
    columns,
)
from app.kiosk.playing import VisitorPlay
from app.kiosk.state import Kiosk, Phase
from app.match import Match
from app.panels.panel import CARD, Control
from app.pilot import Pilot
from app.postcard import SIZE
from assets.canvas import GOLD, PAPER, Label, Rect, Sketch, centred
from assets.colour import Colour, faded, rgba
from games.scene import SceneBuilder
from games.spec import Comfort, Scare

ON_A_PAGE = 6
_BAND = 88.0  # canvas units under a game's picture, for its labels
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
        middle = (page.top + page.bottom) / 2
        spans = [(middle + GAP / 2, page.top), (page.bottom, middle - GAP / 2)]
        spans = spans if across < len(offers) else [(page.bottom, page.top)]
        margin = MARGIN if across > 1 else 400
        rects = [rect for span in spans for rect in columns(across, *span, margin)]
        for rect, offer in zip(rects, offers, strict=False):
            self._tile(page, rect, offer)
        if len(self.kiosk.offers) > ON_A_PAGE:
            page.button(page.slot(88), page.say("kiosk.games.more"), self._leaf)
        page.footer(finish=True)

    def _tile(self, page: Page, rect: Rect, offer: Choice) -> None:
        say, spec, x, width = page.say, offer.spec, rect.left + 22, rect.width - 44
        page.card(rect)
        shown = Rect(rect.left, rect.bottom + _BAND, rect.width, rect.height - _BAND)
        page.sketch.box(shown, TILE, 16)
        if texture := self.kiosk.album.picture(offer.game):
            scale = max(shown.width / SIZE[0], shown.height / SIZE[1])
            frame = centred(*shown.centre, SIZE[0] * scale, SIZE[1] * scale)
            Sketch().box(shown, (1, 1, 1, 1), 16).draw(page.over, (texture, frame))
        pills, back = Sketch(), page.over.attach_new_node("pills")
        lines = [(say(f"{offer.game}.title"), shown.bottom + 34, BODY + 2)]
        if sum(each.game == offer.game for each in self.kiosk.offers) > 1:
            lines.append((say(f"{offer.game}.modes.{offer.mode}"), shown.bottom + 82, SMALL))
        for text, y, size in lines:
            label = page.text(text, x, y, size, bold=True, width=width)
            pills.box(Rect(x - 13, y - size * 0.65, label.width + 26, size * 1.3), CARD, 12)
        pills.draw(back)
        levels = (list(Comfort).index(spec.comfort), list(Scare).index(spec.scare(offer.switches)))
        for y, key, level in zip((62, 25), spec.labels(offer.switches), levels, strict=True):
            for step in range(len(_LEVELS)):
                colour = _LEVELS[level] if step <= level else faded(PAPER, 0.16)
                page.sketch.box(
                    Rect(x + step * 13, rect.bottom + y - 12, 9, 12 + step * 6), colour, 3
                )
            page.text(say(key), x + 50, rect.bottom + y, SMALL, bold=True, width=width - 38)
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
        page.pictured(lesson_for(say, booth, offer)[:1], 3)
        left = columns(3, page.bottom, page.top)[1].left
        card = Rect(left, page.bottom, MARGIN - left, page.top - page.bottom)
        page.card(card)
        lines = [(each, PAPER) for each in say.under(f"{offer.game}.how.{offer.mode}")]
        if actions := actions_for(self.shell, booth, offer):
            lines.append((actions, BLUE))
        _listed(page, card, lines)
        page.onward(say("menu.loading" if self._wanted else "kiosk.games.start"), self.onward)
        back = partial(self.kiosk.go, Phase.GAMES)
        page.button(page.slot(8), say("kiosk.games.back"), back)
        page.footer()


def _listed(page: Page, card: Rect, lines: Sequence[tuple[str, Colour]]) -> None:
    """Evenly down the card, in the largest type that fits."""
    x, width = card.left + 64, card.width - 88
    labels: list[Label] = []
    for size in (BODY + 4, BODY, SMALL + 3, SMALL):
        for label in labels:
            label.node.remove_node()
        labels = [
            page.text(text, x, 0, size, colour, bold=True, width=width, wrap=True)
            for text, colour in lines
        ]
        space = (card.height - sum(each.height for each in labels)) / (len(labels) + 1)
        if space > size / 2:
            break
    y = card.top - space - size * 0.62
    for label, (_, colour) in zip(labels, lines, strict=True):
        label.node.set_z(label.node.get_z() + y)
        page.sketch.disc(x - 28, y, 8, GOLD if colour == PAPER else colour)
        y -= label.height + space
