"""The games on offer: those of the exhibitor's list that the installed input can play."""

from collections.abc import Callable, Set
from dataclasses import replace

from app.choice import HEADSET, Choice
from app.kiosk.config import Config
from app.pairing import choose_technique, valid_techniques
from games.game import GENTLE
from games.table import GAMES
from input.errors import BadInputError


def offers_for(
    config: Config, base: Choice, provides: Set[str], moving: str, warn: Callable[[str], None]
) -> list[Choice]:
    """`base` has the input and the technique asked for. `moving` is a headset's usual one."""
    wanted = []
    for entry in config.games:
        game, _, mode = entry.partition(":")
        choice = replace(base, game=game, mode=mode or GAMES[game].visit_mode)
        switches = (GENTLE,) if config.gentle and GENTLE in choice.spec.switches else ()
        wanted.append(replace(choice, difficulty=config.difficulty, switches=switches))
    offers = []
    for choice in dict.fromkeys(wanted):
        valid = valid_techniques(choice.needs, provides)
        usual = [choice.spec.locomotion, moving] if choice.uses(HEADSET) else []
        best = [each for each in (base.locomotion, *usual, *valid) if each in valid]
        offers += [replace(choice, locomotion=best[0])] if best else []
    if not any(base.locomotion in (None, each.locomotion) for each in offers):
        try:
            choose_technique(base.locomotion, wanted[0].needs, provides, base.input)
        except BadInputError as error:
            keys = "games, input and locomotion"
            raise BadInputError(f"The kiosk's {keys} do not go together: {error}") from error
    for choice in wanted:
        if not valid_techniques(choice.needs, provides):
            warn(
                f"{choice.game}:{choice.mode} cannot be played with {base.input}, and is left out."
            )
    return offers
