"""MCQuake, as the table of games lists it: the cafeteria's modes, or free roam on a loaded map."""

from typing import TYPE_CHECKING

from games.game import Bot, Options
from games.mcquake.bot import cafeteria_bot
from games.mcquake.gait import CLASSIC_SPEED
from games.mcquake.roam.bot import RoamBot
from games.mcquake.roam.rules import RoamRules
from games.mcquake.rules import MODES, CafeteriaRules, cafeteria_rules
from games.spec import TRAVEL, Comfort, GameSpec

if TYPE_CHECKING:
    from assets.cache import Cache
    from games.scene import SceneBuilder

_ROAM = "roam"
_ARMED = (frozenset({"travel", "buttons"}),)


def _rules(options: Options) -> CafeteriaRules | RoamRules:
    return RoamRules(options) if options.mode == _ROAM else cafeteria_rules(options)


def _bot(rules: CafeteriaRules | RoamRules) -> Bot:
    return RoamBot(rules) if isinstance(rules, RoamRules) else cafeteria_bot(rules)


def _bake(rules: CafeteriaRules | RoamRules, cache: "Cache") -> "SceneBuilder":
    if isinstance(rules, RoamRules):
        from games.mcquake.roam.scene import bake as bake_map

        return bake_map(rules, cache)
    from games.mcquake.scene import bake

    return bake(rules, cache)


SPEC = GameSpec(
    _rules,
    _bot,
    _bake,
    rules_version=1,
    modes={mode: TRAVEL if mode == "route" else _ARMED for mode in MODES},
    switches=(CLASSIC_SPEED,),
    map_mode=_ROAM,
    comfort=Comfort.LIVELY,
)
