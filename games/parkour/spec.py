"""Parkour, as the table of games lists it."""

from typing import TYPE_CHECKING

from games.parkour.bot import ParkourBot
from games.parkour.rules import TUTORIAL, ParkourRules
from games.spec import TRAVEL, Comfort, GameSpec
from games.two_minutes import TWO_MINUTE

if TYPE_CHECKING:
    from assets.cache import Cache
    from games.scene import SceneBuilder


def _bake(rules: ParkourRules, cache: "Cache") -> "SceneBuilder":
    from games.parkour.scene import bake

    return bake(rules, cache)


SPEC = GameSpec(
    ParkourRules,
    ParkourBot,
    _bake,
    locomotion="puppet",
    rules_version=1,
    modes={"short": TRAVEL, "lap": TRAVEL, TUTORIAL: TRAVEL, TWO_MINUTE: TRAVEL},
    comfort=Comfort.LIVELY,
)
