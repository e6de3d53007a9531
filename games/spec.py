"""How the app makes a game, and what the game lets a player choose."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING, Any

from games.game import GENTLE, Bot, Options, Rules
from games.two_minutes import TWO_MINUTE

if TYPE_CHECKING:
    from assets.cache import Cache
    from games.scene import SceneBuilder

# Alternative sets of the capabilities in `input.source`, any one of which will do.
Needs = tuple[frozenset[str], ...]
TRAVEL: Needs = (frozenset({"travel"}),)
GLOVES: Needs = (frozenset({"gloves"}),)


class Comfort(StrEnum):
    """How much a game moves the view. Its message is `labels.comfort.VALUE`."""

    STILL = "still"  # the player stays where they are
    MODERATE = "moderate"  # walking and turning, at the player's own pace
    LIVELY = "lively"  # chases, quick turns, jumps or falls


class Scare(StrEnum):
    """Its message is `labels.scare.VALUE`."""

    NONE = "none"
    MILD = "mild"  # cartoon chases and blows, or the dark with no shocks
    STRONG = "strong"  # sudden frights, screams and flashes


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
    comfort: Comfort = Comfort.MODERATE
    scariness: Scare = Scare.NONE  # with no switch on
    visit_mode: str = TWO_MINUTE  # the one of `modes` that is over in two minutes

    def scare(self, switches: Collection[str] = ()) -> Scare:
        softened = self.scariness is Scare.STRONG and GENTLE in {*switches} & {*self.switches}
        return Scare.MILD if softened else self.scariness

    def labels(self, switches: Collection[str] = ()) -> tuple[str, str]:
        """The message keys of its comfort and its scare."""
        return f"labels.comfort.{self.comfort}", f"labels.scare.{self.scare(switches)}"
