"""All that a player is shown of a treadmill: the deck from above, and how to arm it."""

import math

import numpy as np

from app.belt import Belt
from app.panels.controls import key_text
from app.shell import Shell
from assets.canvas import (
    GLASS,
    GOLD,
    INK,
    MUTED,
    PAPER,
    Label,
    Rect,
    Sketch,
    centred,
    regular,
    rounded,
)
from assets.colour import Colour, Floats, faded, rgba
from assets.nodes import Node
from input.belt import Kind
from input.pose import clamp
from locomotion.treadmill.governor import Hazard

RUNNING, STOPPED = rgba("#8ff5d2"), rgba("#ff7d6e")
_DECK = rgba("#242b44")
_CARD = Rect(22, -104, 156, 208)  # from the middle of the left edge
_PANE = 128.0  # units across the deck
_TREAD = 0.42  # m between the marks that move with the belt
_PHASES = 16  # at which they are drawn, once each
_NOTICE = centred(0, 120, 600, 96)
_EASING = 10.0  # 1/s, of the notice
_UNSEEN = 0.02  # of its alpha
_REFRESH_SECONDS = 1 / 20
_READING_SECONDS = 1 / 4  # for which the speed stands, since setting text is slow
_KMH = 3.6  # to 1 m/s


class TreadmillView:
    def __init__(self, shell: Shell, hud: Node, belt: Belt) -> None:
        self._shell, self.belt = shell, belt
        self._root = hud.attach_new_node("treadmill")
        card, x = shell.display.canvas.beside(self._root), _CARD.centre[0]
        Sketch().box(_CARD, GLASS, 16).draw(card)
        title = shell.say("treadmill.simulated" if belt.platform else "treadmill.real")
        Label(card, title, (x, _CARD.top - 18), 13, MUTED, "centre", True, _PANE + 12)
        self._speed = Label(card, "", (x, _CARD.bottom + 22), 19, PAPER, "centre", True, _PANE)
        self._units = _PANE / 2 / max(belt.governor.deck.reach)  # to a metre
        pane = card.attach_new_node("deck")
        pane.set_pos(x, 0, _CARD.centre[1] + 4)
        Sketch().polygon(self._outline(0, 0), _DECK).draw(pane)
        self._tread = pane.attach_new_node("tread")
        self._marks: dict[tuple[int, int], Node] = {}  # by axis and phase
        self._rim = Sketch().outline(self._outline(0, 0), PAPER, 3).draw(pane)
        Sketch().outline(self._outline(*belt.governor.margins()), faded(STOPPED, 0.55), 1).draw(
            pane
        )
        dart = [(0, 8), (-5.5, -5), (0, -2.5), (5.5, -5)]
        self._walker = Sketch().disc(0, 0, 10, faded(INK, 0.8)).polygon(dart, PAPER).draw(pane)
        self._notice = self._root.attach_new_node("notice")
        self._said: tuple[str, str] | None = None
        self._shown = self._due = self._speed_due = 0.0
        self._armed = False
        self._travel = (0.0, 0.0)  # m

    def show(self, dt: float) -> None:
        belt, governor = self.belt, self.belt.governor
        if governor.armed != self._armed:
            self._armed, self._speed_due = governor.armed, 0.0
            self._shell.sounds.play("star" if governor.armed else "back")
        colour = RUNNING if governor.armed else STOPPED if governor.stopped_by else GOLD
        if governor.hindrance is not Hazard.LOST:
            place = governor.walker.place[:2]
            x, y = (clamp(at * self._units, -_PANE / 2, _PANE / 2) for at in place)
            self._walker.set_pos_hpr(x, 0, y, 0, 0, -math.degrees(governor.walker.heading or 0.0))
            self._walker.show()
        else:
            self._walker.hide()
        (right, forward), (across, along) = belt.reading.drive, self._travel
        self._travel = (across - right * dt, along - forward * dt)
        self._due -= dt
        if self._due <= 0:
            self._due = _REFRESH_SECONDS
            self._rim.set_color_scale(colour)
            self._draw_tread(colour)
        self._speed_due -= dt
        if self._speed_due <= 0:
            self._speed_due = _READING_SECONDS
            speed = math.hypot(right, forward) * _KMH
            off = not (governor.armed or speed)
            self._speed.set(
                self._shell.say("treadmill.off" if off else "treadmill.speed", speed=speed)
            )
        if not governor.armed and (words := self._words()) != self._said:
            self._draw_notice(*words, colour)
            self._said = words
        if self._shown > _UNSEEN or not governor.armed:
            self._shown += ((not governor.armed) - self._shown) * (1 - math.exp(-_EASING * dt))
            self._notice.set_alpha_scale(self._shown)
            (self._notice.show if self._shown > _UNSEEN else self._notice.hide)()

    def close(self) -> None:
        self._root.remove_node()

    def _outline(self, side: float, end: float) -> Floats:
        """Of the deck, so many metres inside its edges."""
        deck = self.belt.governor.deck
        across, along = (deck.reach[0] - side) * self._units, (deck.reach[1] - end) * self._units
        if deck.kind is Kind.ROUND:
            return regular(0, 0, [along], 48)
        return rounded(centred(0, 0, 2 * across, 2 * along), 7)

    def _draw_tread(self, colour: Colour) -> None:
        self._tread.node().remove_all_children()
        self._tread.set_color_scale(colour)
        for axis in (1, 0) if self.belt.governor.deck.kind is Kind.TWO_AXIS else (1,):
            phase = round(self._travel[axis] / _TREAD * _PHASES) % _PHASES
            if (axis, phase) not in self._marks:
                sketch = self._sketch_marks(axis, phase / _PHASES * _TREAD)
                self._marks[axis, phase] = sketch.draw(self._tread)
            self._marks[axis, phase].reparent_to(self._tread)

    def _sketch_marks(self, axis: int, phase: float) -> Sketch:
        deck, units, sketch = self.belt.governor.deck, self._units, Sketch()
        across, along = deck.reach

        def marks(start: float, end: float) -> list[tuple[float, Colour]]:
            """Each fades in and out at the ends."""
            places = np.arange(start + phase, end, _TREAD).tolist()
            alphas = (0.4 * min(1.0, (at - start) / _TREAD, (end - at) / _TREAD) for at in places)
            return [(at * units, (1.0, 1.0, 1.0, a)) for at, a in zip(places, alphas, strict=True)]

        if deck.kind is Kind.ROUND:
            for radius, ink in marks(0.05, along):
                sketch.outline(regular(0, 0, [radius], 32), ink, 1.6)
        elif axis:
            for y, ink in marks(-along, along):
                sketch.line((4 - across * units, y), (across * units - 4, y), 1.6, ink)
        else:
            for x, ink in marks(-across, across):
                sketch.line((x, 4 - along * units), (x, along * units - 4), 1.6, ink)
        return sketch

    def _words(self) -> tuple[str, str]:
        """What has happened, and what to do."""
        shell, belt, governor = self._shell, self.belt, self.belt.governor
        say, why, hindrance = shell.say, governor.stopped_by, governor.hindrance
        title = say(f"treadmill.stopped.{why}") if why else say("treadmill.safe")
        if belt.reading.fault:
            return title, say.status(belt.reading.fault)
        if hindrance in (Hazard.LOST, Hazard.MOVING):
            return title, say(f"treadmill.advice.{hindrance}")
        if hindrance in (Hazard.EDGE, Hazard.OFF_CENTRE):
            return title, say("treadmill.advice.off_centre")
        arm, stop = (key_text(shell, key) for key in (belt.options.arm_key, belt.options.stop_key))
        return title, say("treadmill.advice.arm", arm=arm, stop=stop)

    def _draw_notice(self, title: str, advice: str, colour: Colour) -> None:
        node, (x, y), width = self._notice, _NOTICE.centre, _NOTICE.width - 40
        node.node().remove_all_children()
        Sketch().box(_NOTICE, faded(INK, 0.88), 18).outline(rounded(_NOTICE, 18), colour, 2).draw(
            node
        )
        Label(node, title, (x, y + 18), 26, colour, "centre", True, width)
        Label(node, advice, (x, y - 20), 19, PAPER, "centre", width=width)
