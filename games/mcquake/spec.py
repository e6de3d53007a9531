"""MCQuake, as the table of games lists it."""

from typing import TYPE_CHECKING

from games.mcquake.bot import cafeteria_bot
from games.mcquake.gait import CLASSIC_SPEED
from games.mcquake.rules import MODES, CafeteriaRules, cafeteria_rules
from games.spec import TRAVEL, GameSpec

if TYPE_CHECKING:
    from assets.cache import Cache
    from games.scene import SceneBuilder


def _bake(rules: CafeteriaRules, cache: "Cache") -> "SceneBuilder":
    from games.mcquake.scene import bake

    return bake(rules, cache)


SPEC = GameSpec(
    cafeteria_rules,
    cafeteria_bot,
    _bake,
    rules_version=1,
    modes=dict.fromkeys(MODES, TRAVEL),
    switches=(CLASSIC_SPEED,),
)
