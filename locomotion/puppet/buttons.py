"""A puppeteer's hands are busy, so their pinches and triggers lose their usual meanings."""

import math
from dataclasses import replace

from input.body import LOOK_STICK, SELECT, SPRINT, SQUEEZES, TELEPORT, Body, handedness
from input.command import CROUCH, FIRE, MAP, NEXT_WEAPON, RECENTRE, SWITCH_VIEW, USE
from input.hand_signs import FIST, PALM_UP, VEE, HandSigns
from input.skeleton import SIDES

GROW, SHRINK = "grow", "shrink"
PINCH_SECONDS = 0.14  # that a pinch of the free hand must last, lest it be a fist closing
SQUEEZED = 0.5  # of a grip's travel
PUSHED = 0.7  # of a stick's

# For the main hand and the other: what each pinch usually means, and what it means here.
_PINCHES = (
    {"index": ({TELEPORT}, GROW), "middle": ({NEXT_WEAPON, MAP}, SHRINK)},
    {"index": ({USE, FIRE}, SWITCH_VIEW), "middle": ({"pause"}, RECENTRE)},
)
_SIGNS = {FIST: (USE, FIRE), VEE: (NEXT_WEAPON, MAP), PALM_UP: ("pause",)}
_OF_THE_VIEW = {SWITCH_VIEW, RECENTRE}
_OF_A_GRIP = {USE, CROUCH, MAP}  # The last two are for grips that only click.


class PuppetButtons:
    """It keeps the buttons that click on panels, and any that come from a keyboard."""

    def __init__(self) -> None:
        self._signs = {side: HandSigns(side) for side in SIDES}
        self._pinch_due = math.inf

    def __call__(self, body: Body, left_handed: bool) -> Body:
        main, other = handedness(left_handed)
        dropped: set[str] = set()
        added: set[str] = set()
        for side, pinches in zip((main, other), _PINCHES, strict=True):
            for finger, (usual, meaning) in pinches.items():
                if f"pinch_{side}_{finger}" in body.buttons:
                    dropped |= usual
                    added.add(meaning)
        sign = self._signs[other].observe(body)
        if added.isdisjoint(_OF_THE_VIEW):
            self._pinch_due = body.t + PINCH_SECONDS
        elif sign:  # The thumb passed a fingertip as the hand closed.
            self._pinch_due = math.inf
        added -= _OF_THE_VIEW if body.t < self._pinch_due else set()
        added.update(_SIGNS[sign] if sign else ())
        (leg, other_leg), (trigger, grip) = (body.stick(SQUEEZES[side]) for side in (main, other))
        right, up = body.stick(LOOK_STICK)
        dropped |= {FIRE} if leg else set()
        dropped |= _OF_A_GRIP if other_leg or grip else set()
        added |= {GROW if up > 0 else SHRINK} if abs(up) > max(PUSHED, abs(right)) else set()
        added |= {RECENTRE} if grip > SQUEEZED else set()
        added |= {USE, FIRE} if trigger and SELECT[other] in body.buttons else set()
        added |= {SWITCH_VIEW} if SPRINT in body.buttons else set()
        if not (dropped or added):
            return body
        return replace(body, buttons=body.buttons - dropped | added)
