"""Haunted House, as the table of games lists it."""

from typing import TYPE_CHECKING

from games.haunted_house.bot import HauntedBot
from games.haunted_house.rules import GENTLE, HauntedRules
from games.spec import TRAVEL, GameSpec

if TYPE_CHECKING:
    from assets.cache import Cache
    from games.scene import SceneBuilder


def _bake(rules: HauntedRules, cache: "Cache") -> "SceneBuilder":
    from games.haunted_house.scene import bake

    return bake(rules, cache)


SPEC = GameSpec(
    HauntedRules, HauntedBot, _bake, rules_version=1, modes={"escape": TRAVEL}, switches=(GENTLE,)
)
