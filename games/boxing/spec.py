"""Boxing, as the table of games lists it."""

from typing import TYPE_CHECKING

from games.boxing.bot import BoxingBot
from games.boxing.rules import MODES, BoxingRules, boxing_rules
from games.boxing.styles import STYLES
from games.spec import GLOVES, Comfort, GameSpec, Scare

if TYPE_CHECKING:
    from assets.cache import Cache
    from games.scene import SceneBuilder


def _bake(rules: BoxingRules, cache: "Cache") -> "SceneBuilder":
    from games.boxing.scene import bake

    return bake(rules, cache)


SPEC = GameSpec(
    boxing_rules,
    BoxingBot,
    _bake,
    rules_version=1,
    modes=dict.fromkeys(MODES, GLOVES),
    levels=len(STYLES),
    postcard=(1, 3),
    comfort=Comfort.STILL,
    scariness=Scare.MILD,
)
