"""Tells a walker who has come to a real wall to turn on the spot: by an arrow, and by ear."""

import math

from assets import synth
from assets.cache import Arrays
from assets.canvas import GOLD, INK, PAPER, Sketch, centred, veil
from assets.colour import faded
from assets.nodes import Node
from assets.speaker import Speaker
from locomotion.walking.guided_turn import GuidedTurn

_CHEVRONS = (95.0, 150.0, 205.0)  # units from the middle
_SIZE = 1.3
_WAVE_HZ = 1.6
_TICK_SECONDS = 0.3
_FADE_SECONDS = 0.15
_SIDES = {1: "left", -1: "right"}


def _sounds() -> Arrays:
    """The ticks come from the side to turn to."""
    made = {
        "stop": synth.panned(synth.chime((76, 69, 76, 69), 0.09, 0.3, synth.BELL), 0),
        "go": synth.panned(synth.chime((72, 79, 84), 0.07, 0.4, synth.BELL), 0),
    }
    for side, name in _SIDES.items():
        made[name] = synth.panned(synth.struck(79, 0.16, synth.WOOD), -0.9 * side)
    return {name: synth.mastered(sound, 0.45) for name, sound in made.items()}


class TurnCue:
    """It is fixed before the eyes, since whatever hangs in the room is soon behind them."""

    def __init__(self, face: Node, speaker: Speaker) -> None:
        self.node = face.attach_new_node("guided turn")
        self.node.set_scale(_SIZE)
        veil(self.node, faded(INK, 0.35))
        self._arrow = self.node.attach_new_node("arrow")  # to the right, unless it is mirrored
        plate = Sketch().box(centred(88, 0, 330, 150), faded(INK, 0.85), 75)
        plate.dial(50, 10, 1.0, faded(PAPER, 0.2)).draw(self._arrow)
        feet = Sketch()
        for x in (-13.0, 13.0):
            feet.box(centred(x, 8, 18, 34), PAPER, 9).box(centred(x, -19, 14, 14), PAPER, 6)
        feet.draw(self._arrow)
        self._dial = self._arrow.attach_new_node("dial")
        self._chevrons = []
        for x in _CHEVRONS:
            sketch = Sketch().disc(x + 14, 0, 8, GOLD)
            for y in (-34, 34):
                sketch.line((x - 16, y), (x + 14, 0), 16, GOLD).disc(x - 16, y, 8, GOLD)
            self._chevrons.append(sketch.draw(self._arrow))
        self._sounds = speaker.load(_sounds() if speaker.device else {})
        self._turning: GuidedTurn | None = None
        self._shown = self._age = self._tick_at = 0.0
        self.node.hide()

    def update(self, dt: float, turning: GuidedTurn | None) -> None:
        before, self._turning = self._turning, turning
        if turning and turning is not before:
            self._age, self._tick_at = 0.0, 2 * _TICK_SECONDS
            self._sounds.play("stop")
        elif before and not turning and before.over:
            self._sounds.play("go")
        self._age += dt
        self._shown = 1.0 if turning else max(0.0, self._shown - dt / _FADE_SECONDS)
        (self.node.show if self._shown else self.node.hide)()
        self.node.set_alpha_scale(self._shown)
        if not turning:
            return
        way = turning.step  # Then the arrow lies as on a map, with ahead at the top.
        self._arrow.set_sx(-turning.side if way is None else 1)
        self._arrow.set_r(0 if way is None else -90 - math.degrees(way))
        if self._age >= self._tick_at and way is None:
            self._tick_at = self._age + _TICK_SECONDS
            self._sounds.play(_SIDES[turning.side], rate=1 + turning.share / 2)
        self._dial.node().remove_all_children()
        Sketch().dial(50, 10, turning.share, GOLD).draw(self._dial)
        for index, chevron in enumerate(self._chevrons):
            light = 0.8 + 0.2 * math.cos(math.tau * (_WAVE_HZ * self._age - index / 4))
            chevron.set_color_scale(light, light, light, 1)

    def close(self) -> None:
        self._sounds.close()
        self.node.remove_node()
