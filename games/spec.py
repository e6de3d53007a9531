"""How the app makes a game, and what the game lets a player choose."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from games.game import Bot, Options, Rules

if TYPE_CHECKING:
    from assets.cache import Cache
    from games.scene import SceneBuilder

# Alternative sets of the capabilities in `input.source`, any one of which will do.
Needs = tuple[frozenset[str], ...]
TRAVEL: Needs = (frozenset({"travel"}),)
GLOVES: Needs = (frozenset({"gloves"}),)


@dataclass(frozen=True, slots=True)
class GameSpec:
    rules: Callable[[Options], Rules]
    bot: Callable[[Any], Bot]  # given the rules
    # Given the rules, on a worker thread. It imports the scene, and so Panda3D, only then.
    bake: Callable[[Any, "Cache"], "SceneBuilder"]
    rules_version: int  # Raise it whenever the same commands would give another game.
    modes: Mapping[str, Needs]  # the default first
    levels: int = 1
    switches: tuple[str, ...] = ()  # options that are off unless the player turns them on
    map_mode: str | None = None  # the mode in which `--map` plays, if the game loads maps
    locomotion: str | None = None  # a headset's way of moving, if not the one in the settings
    postcard: tuple[int, int] = (1, 1)  # the seed and level of the picture on its card
