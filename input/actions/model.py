"""The classifier's examples: those it starts with, and those that a player has taught it.

It answers three questions apart, since one can change weapon while walking, or walk crouched.
The untaught examples are round figures for ordinary gaits, and were not fitted to a recording.
"""

import math
from collections.abc import Mapping
from typing import Any, NamedTuple

from input.actions.classifier import Classifier, Examples
from input.actions.features import Gait, Level
from input.command import CROUCH, JUMP
from input.errors import BadInputError

STAND, WALK, RUN, CROUCH_WALK = "stand", "walk", "run", "crouch_walk"
WEAPON_CHANGE = "weapon_change"

TABLE, VERSION = "actions", 1
MOST_EXAMPLES = 32  # of one label
LARGEST_FEATURE = 20.0
LEAST_STEP = 0.5  # times the untaught least


class Model(NamedTuple):
    gait: Classifier
    level: Classifier
    hand: Classifier
    least_step: float = 1.0


UNTAUGHT = Model(
    Classifier(
        Gait(0.4, 0.12, 0.7),
        {
            STAND: [Gait()],
            WALK: [
                *(Gait(1.1, 0.05, 0.0), Gait(1.7, 0.1, 0.0), Gait(2.2, 0.14, 0.0)),
                *(Gait(1.2, 0.08, 0.9), Gait(2.0, 0.2, 1.6)),
            ],
            RUN: [
                *(Gait(2.7, 0.38, 0.0), Gait(3.1, 0.25, 0.0)),
                *(Gait(2.7, 0.42, 2.3), Gait(2.8, 0.45, 3.5)),
            ],
        },
    ),
    Classifier(
        Level(0.2, 0.5),
        {STAND: [Level()], CROUCH: [Level(0.42, 0.0)], JUMP: [Level(0.0, 1.5)]},
    ),
    # A hand goes back over its shoulder. A headset's "head" is further forward than a skeleton's.
    Classifier(
        (0.13, 0.11, 0.14), {WEAPON_CHANGE: [(0.17, -0.04, -0.08), (0.17, -0.16, -0.08)]}, 1.0
    ),
)
_QUESTIONS = ("gait", "level", "hand")


def table_of(examples: Mapping[str, Examples], least_step: float) -> dict[str, Any]:
    """What to store, given each question's examples."""
    return {"version": VERSION, "least_step": round(least_step, 2)} | {
        question: {
            label: [[None if math.isnan(x) else round(x, 3) for x in each] for each in taught]
            for label, taught in examples.get(question, {}).items()
            if taught
        }
        for question in _QUESTIONS
    }


def stored_model(calibration: Mapping[str, Any]) -> Model:
    """Untaught, if the calibration has no table for it. Raises BadInputError."""
    if TABLE not in calibration:
        return UNTAUGHT
    table = calibration[TABLE]
    least = table.get("least_step")
    if table.get("version") != VERSION or not _is_number(least) or not LEAST_STEP <= least <= 1:
        raise _damaged()
    gait, level, hand = (_taught(getattr(UNTAUGHT, each), table.get(each)) for each in _QUESTIONS)
    return Model(gait, level, hand, least)


def _taught(ours: Classifier, stored: object) -> Classifier:
    if not isinstance(stored, dict) or not stored.keys() <= ours.examples.keys():
        raise _damaged()
    for examples in stored.values():
        if not (isinstance(examples, list) and 0 < len(examples) <= MOST_EXAMPLES):
            raise _damaged()
        for each in examples:
            if not (isinstance(each, list) and len(each) == len(ours.scales)):
                raise _damaged()
            known = [x for x in each if x is not None]
            if not known or not all(map(_is_number, known)):
                raise _damaged()
    return ours.taught(
        {
            label: [[math.nan if x is None else x for x in each] for each in examples]
            for label, examples in stored.items()
        }
    )


def _is_number(value: object) -> bool:
    return isinstance(value, int | float) and abs(value) <= LARGEST_FEATURE


def _damaged() -> BadInputError:
    return BadInputError(
        "The taught actions are damaged, or from a newer Gambol. "
        "Run: gambol calibrate INPUT --locomotion walk-in-place"
    )
