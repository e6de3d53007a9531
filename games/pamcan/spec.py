"""paMCan, as the table of games lists it."""

from typing import TYPE_CHECKING

from games.pamcan.bot import PamcanBot
from games.pamcan.mazes import MAZES
from games.pamcan.rules import PamcanRules
from games.spec import TRAVEL, Comfort, GameSpec, Scare
from games.two_minutes import TWO_MINUTE

if TYPE_CHECKING:
    from assets.cache import Cache
    from games.scene import SceneBuilder


def _bake(rules: PamcanRules, cache: "Cache") -> "SceneBuilder":
    from games.pamcan.scene import bake

    return bake(rules, cache)


SPEC = GameSpec(
    PamcanRules,
    PamcanBot,
    _bake,
    rules_version=1,
    modes={"classic": TRAVEL, TWO_MINUTE: TRAVEL},
    levels=len(MAZES),
    comfort=Comfort.LIVELY,
    scariness=Scare.MILD,
)
