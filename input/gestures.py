"""The stage that every input's samples pass: it adds the rays and buttons that gestures make."""

from dataclasses import replace

from input.body import SELECT, TELEPORT, Body, handedness
from input.command import FIRE, MAP, NEXT_WEAPON, USE
from input.hand_ray import HandRay
from input.pinch import Pinch
from input.skeleton import AIMS, SIDES
from input.source import Capability, InputSettings

_MAIN_PINCHES = {"index": (TELEPORT,), "middle": (NEXT_WEAPON, MAP)}
_OTHER_PINCHES = {"index": (USE, FIRE), "middle": ("pause",)}


class Recogniser:
    """Names the gestures that are being made, as `pinch_right_index`. Causal."""

    def __init__(self) -> None:
        self._pinches = {side: Pinch(side) for side in SIDES}

    def observe(self, body: Body) -> set[str]:
        return {
            f"pinch_{side}_{finger}"
            for side, pinch in self._pinches.items()
            if (finger := pinch.observe(body))
        }


class Gestures:
    """A gesture is a button under its own name, and under those of what it does."""

    def __init__(self, provided: frozenset[Capability], settings: InputSettings) -> None:
        self._settings = settings
        self._fingers = Capability.FINGERS in provided
        self._recogniser = Recogniser()
        self._rays = {AIMS[side]: HandRay(side) for side in SIDES}
        self.provides = frozenset[Capability]()
        if provided >= {Capability.FINGERS, Capability.HEAD}:
            self.provides |= {Capability.POINTER, Capability.BUTTONS}

    def __call__(self, body: Body) -> Body:
        if not self._fingers:
            return body
        buttons = self._recogniser.observe(body)
        sides = handedness(self._settings.left_handed)
        for side, meanings in zip(sides, (_MAIN_PINCHES, _OTHER_PINCHES), strict=True):
            for finger, meaning in meanings.items():
                if f"pinch_{side}_{finger}" in buttons:
                    buttons.update(meaning, [SELECT[side]] if finger == "index" else [])
        aims = {
            name: aim
            for name, ray in self._rays.items()
            if not body.seen(name) and (aim := ray.observe(body))
        }
        if not (buttons or aims):
            return body
        return replace(body, parts={**body.parts, **aims}, buttons=body.buttons | buttons)
