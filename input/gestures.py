"""The stage that every input's samples pass: it adds the rays and buttons that gestures make."""

from input import arm_signs
from input.arm_pointer import ArmPointer
from input.body import SELECT, TELEPORT, Body, Part, handedness
from input.command import CROUCH, FIRE, JUMP, MAP, NEXT_WEAPON, USE
from input.hand_ray import HandRay
from input.leaps import Leaps
from input.pinch import Pinch
from input.proportion import Proportion
from input.punch import Punch, Swings
from input.skeleton import AIMS, ROOT, SIDES
from input.source import Capability, InputSettings
from input.thinning import Thinning

_MAIN_PINCHES = {"index": (TELEPORT,), "middle": (NEXT_WEAPON, MAP)}
_OTHER_PINCHES = {"index": (USE, FIRE), "middle": ("pause",)}
_SIGNS = {
    arm_signs.GRAB: (USE, FIRE),
    arm_signs.KNOCK: (USE, FIRE),
    arm_signs.FLICK: (JUMP,),
    arm_signs.HUG: (CROUCH,),
    arm_signs.WING: (NEXT_WEAPON, MAP),
    arm_signs.HAND_UP: ("pause",),
    arm_signs.PALM_UP: ("pause",),
}
_SKELETON = frozenset({Capability.ROOT, Capability.LEFT_WRIST, Capability.RIGHT_WRIST})


class Recogniser:
    """Names the gestures that are being made, as `pinch_right_index` or `jump`. Causal."""

    def __init__(self) -> None:
        self._pinches = {side: Pinch(side) for side in SIDES}
        self._leaps = Leaps()
        self._punches = {side: (Swings(side), Punch()) for side in SIDES}

    def observe(self, body: Body) -> set[str]:
        leap = self._leaps.observe(body)
        found = self.pinches(body) | ({leap} if leap else set())
        for side, (swings, punch) in self._punches.items():
            swing = swings.observe(body)
            if punch.judge(body.t, swing) if swing else punch.landed:
                found.add(f"punch_{side}")
        return found

    def pinches(self, body: Body) -> set[str]:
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
        self._arms = not self._fingers and (provided >= _SKELETON or Capability.MARKER in provided)
        self._signs, self._proportion = arm_signs.ArmSigns(), Proportion()
        self._pointers = {side: ArmPointer(side) for side in SIDES}
        self._thinning = Thinning()
        self._made: tuple[set[str], dict[str, Part]] = (set(), {})
        self.provides = frozenset[Capability]()
        if self._arms or provided >= {Capability.FINGERS, Capability.HEAD}:
            self.provides |= {Capability.POINTER, Capability.BUTTONS}

    def __call__(self, body: Body) -> Body:
        if not (self._fingers or self._arms):
            return body
        if self._fingers:
            self._made = self._of_fingers(body)
        elif self._thinning.keeps(body):
            self._made = self._of_arms(body)
        buttons, aims = self._made
        if not (buttons or aims):
            return body
        parts = {**body.parts, **aims} if aims else body.parts
        return Body(body.t, parts, body.buttons | buttons, body.sticks, body.recentred)

    def _of_arms(self, body: Body) -> tuple[set[str], dict[str, Part]]:
        left_handed, body = self._settings.left_handed, self._proportion.enlarged(body)
        signs = self._signs.observe(body, left_handed)
        buttons = signs.union(*(_SIGNS[sign] for sign in signs))
        if ROOT in body.parts:  # A head alone, as a webcam sees it, is too unsure.
            buttons |= self._recogniser.observe(body)
        main = handedness(left_handed)[0]
        aims = {
            AIMS[side]: aim
            for side, pointer in self._pointers.items()
            if (aim := pointer.observe(body, side == main)) and not body.seen(AIMS[side])
        }
        return buttons, aims

    def _of_fingers(self, body: Body) -> tuple[set[str], dict[str, Part]]:
        buttons = self._recogniser.pinches(body)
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
        return buttons, aims
