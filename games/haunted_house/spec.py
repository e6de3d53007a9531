"""Haunted House, as the table of games lists it."""

from typing import TYPE_CHECKING

from games.game import GENTLE
from games.haunted_house.bot import HauntedBot
from games.haunted_house.rules import HauntedRules
from games.spec import TRAVEL, GameSpec, Scare
from games.two_minutes import TWO_MINUTE

if TYPE_CHECKING:
    from assets.cache import Cache
    from games.scene import SceneBuilder


def _bake(rules: HauntedRules, cache: "Cache") -> "SceneBuilder":
    from games.haunted_house.scene import bake

    return bake(rules, cache)


SPEC = GameSpec(
    HauntedRules,
    HauntedBot,
    _bake,
    rules_version=1,
    modes={"escape": TRAVEL, TWO_MINUTE: TRAVEL},
    switches=(GENTLE,),
    scariness=Scare.STRONG,
)
