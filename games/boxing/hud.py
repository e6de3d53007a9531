"""Health, stamina and the clock; the calls and the count; and the judges' cards."""

import math
from collections.abc import Sequence

from assets.canvas import GLASS, GOLD, INK, MUTED, PAPER, Label, Rect, Sketch, centred
from assets.colour import Colour, faded, rgba
from assets.nodes import Node
from assets.toast import FAR_SIZE, Shout, Toast
from assets.wording import clock_text
from games.boxing import judges, opponent, player
from games.boxing.bout import Bout, Verdict
from games.boxing.ring import NAMES
from games.boxing.rules import BoxingRules
from games.boxing.training import Training
from games.events import Event
from games.scene import Stage
from input.intent import Punch

TIRED = 0.2  # of the stamina
ADVISED_BLOWS = 6  # for which the first opponent's wind-ups come with advice
_BAR = 360.0
_INNER = 104.0  # from the middle to where the bars begin
_TITLE = 84.0  # the room for the stamina's name
_MOST_ZOOM = 1.3  # at which the bars fill the width
_RED, _BLUE, _GREEN = rgba("#ff5560"), rgba("#5aa2ff"), rgba("#6fe3a5")
_NOTES = {"counter": GOLD, "dodged": _GREEN, "blocked": PAPER, "parried": MUTED, "feeble": MUTED}
_NOTES |= {"perfect": _GREEN, "near": GOLD, "missed": _RED}


class _Meter:
    """A bar that fills from the middle of the view, and shows for a moment what it has lost."""

    def __init__(
        self, parent: Node, way: int, y: float, height: float, colour: Colour, length: float = _BAR
    ) -> None:
        holder = parent.attach_new_node("meter")
        holder.set_pos(way * _INNER, 0, y)
        holder.set_sx(way)
        bar = Rect(0, -height / 2, length, height)
        self.trough = centred(way * (_INNER + length / 2), y, length, height).grown(2)
        self._lost, self._fill = (
            Sketch().box(bar, each, 4).draw(holder) for each in (PAPER, colour)
        )
        self._share: float | None = None
        self._shown = 0.0

    def show(self, dt: float, share: float) -> None:
        if share == self._share == self._shown:
            return
        self._share, self._shown = share, max(share, self._shown - 0.25 * dt)
        self._fill.set_sx(max(share, 1e-3))
        self._lost.set_sx(max(self._shown, 1e-3))


class Hud:
    def __init__(self, stage: Stage, rules: BoxingRules, name: str) -> None:
        self._rules, self._say = rules, stage.messages
        say = stage.messages
        self._names = (say("boxing.names.player"), say(f"boxing.names.{name}"))
        self._tint = Sketch().hole(260, 820, (1, 1, 1, 1)).draw(stage.face)
        self._pain = self._dazed = 0.0
        top = stage.canvas.zoomed(stage.hud, 0, 1, _MOST_ZOOM)
        back = top.attach_new_node("back")
        self._clock = Label(top, "", (0, -38), 38, align="centre", bold=True)
        self._round = Label(top, "", (0, -77), 21, MUTED, align="centre", bold=True, width=180)
        self._score = Label(top, "", (-_INNER - _BAR, -26), 22, GOLD, bold=True)
        Label(top, self._names[0], (-_INNER, -26), 22, align="right", bold=True)
        Label(top, self._names[1], (_INNER, -26), 22, bold=True)
        self._meters = [_Meter(top, -1, -53, 18, _RED), _Meter(top, 1, -53, 18, _BLUE)]
        if isinstance(rules, Bout):
            self._meters.append(_Meter(top, -1, -79, 8, GOLD, _BAR - _TITLE))
            at = (-_INNER - _BAR, -79)
            Label(top, say("boxing.hud.breath"), at, 21, MUTED, bold=True, width=_TITLE - 10)
        plate = Sketch().box(centred(0, -52, 2 * (_INNER + _BAR + 16), 88), GLASS, 18)
        for meter in self._meters:
            plate.box(meter.trough, faded(PAPER, 0.14), 7)
        plate.draw(back)
        self._marks = Label(top, "", (-_INNER, -79), 20, MUTED, align="right", bold=True)
        self._big = Shout(top, (0, -146), 52)
        self._call = Shout(top, (0, -132), 34)
        zoom, foot = stage.canvas.zoom, stage.canvas.edge(stage.hud, 0, -1)
        self._note = Shout(stage.hud, (330, 110 / zoom), 28 * zoom)
        self._speed = Shout(stage.hud, (330, 110 / zoom - 48 * zoom), 20 * zoom)
        self._toast = Toast(foot, 100 * zoom, 21 if zoom == 1 else FAR_SIZE)
        self._toast.show(say(f"boxing.billing.{name}"), 5.0)
        self._card = stage.hud.attach_new_node("card")
        self._card.set_z(-150 if zoom == 1 else 60)  # clear of captions
        self._card.set_scale(top.get_sx())
        self._advised = 0

    def update(self, dt: float, events: Sequence[Event]) -> None:
        rules, say = self._rules, self._say
        for event in events:
            self._announce(event)
        self._clock.set(clock_text(math.ceil(rules.clock)))
        self._score.set(say("results.score", score=rules.score))
        us = rules.player
        if isinstance(rules, Bout):
            self._round.set(
                say("boxing.hud.round", round=len(rules.rounds), rounds=rules.scheduled)
            )
            shares = [
                us.health / player.HEALTH,
                rules.opponent.health / opponent.HEALTH,
                us.stamina,
            ]
        else:
            self._round.set(say("boxing.hud.pads"))
            self._marks.set(say("boxing.hud.marks", share=rules.share, streak=rules.streak))
            shares = [rules.share, max(0.0, rules.left) / rules.allowed if rules.call else 0.0]
        for meter, share in zip(self._meters, shares, strict=True):
            meter.show(dt, share)
        if not us.seen and rules.ticks > 45:
            self._toast.show(say("boxing.hud.unseen"), 0.5)
        elif isinstance(rules, Bout) and rules.player_down and not rules.verdict:
            self._toast.show(say("boxing.hud.get_up", left=rules.pumps_left), 0.5)
        elif us.stamina < TIRED:
            self._toast.show(say("boxing.hud.tired"), 0.8)
        for each in (self._big, self._call, self._note, self._speed, self._toast):
            each.update(dt)
        self._pain *= math.exp(-4 * dt)
        self._dazed += (rules.player_down - self._dazed) * min(1.0, 4 * dt)
        strength = max(self._pain, 0.9 * self._dazed)
        (self._tint.show if strength > 0.02 else self._tint.hide)()
        self._tint.set_color_scale(0.8 - 0.7 * self._dazed, 0.03, 0.06, strength)

    def _announce(self, event: Event) -> None:
        rules, say, kind = self._rules, self._say, event.kind
        if kind in _NOTES:
            self._note.say(say(f"boxing.hud.{kind}"), _NOTES[kind], 0.7)
        if kind in ("perfect", "near", "missed"):
            self._call.hush()
        elif kind in ("hit head", "hit body", "pad"):
            punch = say(f"boxing.punches.{NAMES[event.index]}")
            self._speed.say(say("boxing.hud.hit", punch=punch, speed=rules.speed), PAPER, 0.8)
        elif kind == "hurt":
            self._pain = 0.75
        elif kind == "bell":
            self._card.node().remove_all_children()
            if isinstance(rules, Bout):
                self._big.say(say("boxing.hud.bell", round=event.index), GOLD, 1.2)
        elif kind in ("box", "knockdown"):
            self._big.say(say(f"boxing.hud.{kind}"), GOLD)
        elif kind in ("risen", "stagger"):
            self._note.say(say(f"boxing.hud.{kind}"), GOLD, 1.2)
        elif kind == "count":
            self._big.say(str(event.index), _RED if rules.player_down else PAPER, 0.7)
        elif kind == "clapper":
            self._toast.show(say("boxing.hud.clapper"), 2.0)
        elif kind == "tell" and rules.fighter.blow:
            self._advise(rules.fighter.blow.punch, rules.fighter.blow.tell)
        elif kind == "call" and isinstance(rules, Training) and rules.call:
            side, swing, low = rules.call[0]
            call = say(f"boxing.calls.{side}", punch=say(f"boxing.calls.{swing}"))
            self._call.say(say("boxing.calls.low", call=call) if low else call, GOLD, rules.allowed)
        elif kind in ("time", "won", "lost") and isinstance(rules, Bout):
            self._draw_card(rules)

    def _advise(self, punch: Punch, seconds: float) -> None:
        options = self._rules.options
        self._advised += 1
        learning = options.level == 1 and self._advised <= ADVISED_BLOWS
        if learning or options.difficulty == "easy" or isinstance(self._rules, Training):
            advice = self._say(f"boxing.advice.{'low' if punch.low else punch.swing}")
            self._call.say(advice, _GREEN, seconds + 0.2)

    def _draw_card(self, rules: Bout) -> None:
        say, card = self._say, self._card
        card.node().remove_all_children()
        self._big.hush()
        self._note.hush()
        Sketch().box(centred(0, 0, 760, 224), faded(INK, 0.9), 18).draw(card)
        title = say("boxing.hud.card")
        if rules.verdict:
            how, winner = say(f"boxing.verdicts.{rules.verdict}"), self._names[not rules.winning]
            drawn = rules.verdict is Verdict.DRAW
            title = how if drawn else say("boxing.verdicts.winner", name=winner, how=how)
        Label(card, title, (0, 80), 28, GOLD, align="centre", bold=True, width=700)
        tallies = rules.tallies()
        columns = {
            say("boxing.hud.judge", number=number + 1): [str(each) for each in marks]
            for number, marks in enumerate(judges.totals(rules.rounds))
        }
        columns[say("boxing.hud.thrown")] = [str(each.thrown) for each in tallies]
        columns[say("boxing.hud.landed")] = [str(each.landed) for each in tallies]
        for row, (name, colour) in enumerate(zip(self._names, (_RED, _BLUE), strict=True)):
            Label(card, name, (-350, 4 - 38 * row), 22, colour, bold=True, width=190)
        for index, (heading, values) in enumerate(columns.items()):
            x = -100 + index * 102
            Label(card, heading.upper(), (x, 38), 14, MUTED, align="centre", bold=True, width=96)
            for row, value in enumerate(values):
                Label(card, value, (x, 4 - 38 * row), 26, align="centre", bold=True)
        kinds = say("boxing.hud.kinds", **{name: tallies[0].kinds[name] for name in NAMES})
        Label(card, kinds, (0, -82), 17, MUTED, align="centre", bold=True, width=700)
