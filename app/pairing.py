"""Works out from capabilities which techniques let an input play a game."""

from collections.abc import Iterable, Set
from itertools import product

from games.spec import Needs
from input.errors import BadInputError
from locomotion.table import TECHNIQUES

_GIFTS = {gift for each in TECHNIQUES.values() for gift in (*each.gives, *each.gives_with)}


def _met(needs: Iterable[Set[str]], provided: Set[str]) -> bool:
    return any(need <= provided for need in needs)


def valid_techniques(game_needs: Needs, provided: Set[str]) -> list[str]:
    """The best first."""
    return [
        name
        for name, technique in TECHNIQUES.items()
        if _met(technique.needs, provided)
        and _met(game_needs, provided | technique.given(provided))
    ]


def choose_technique(asked: str | None, game_needs: Needs, provided: Set[str], source: str) -> str:
    valid = valid_techniques(game_needs, provided)
    if asked is not None and asked not in TECHNIQUES:
        raise BadInputError(
            f"There is no locomotion {asked!r}. Choose from {', '.join(TECHNIQUES)}."
        )
    if valid and asked in (None, *valid):
        return asked or valid[0]
    remedy = f"Use --locomotion {' or '.join(valid)}" if valid else "Use another input"
    needs = {name: _needs(name, game_needs) for name in ([asked] if asked else TECHNIQUES)}
    wants = "; ".join(f"{name} needs {_either(need)}" for name, need in needs.items() if need)
    if not wants:
        raise BadInputError(f"This game cannot be played by {asked}.\n{remedy}.")
    has = ", ".join(sorted(provided)) or "nothing"
    raise BadInputError(f"{wants}, but {source} provides {has}.\n{remedy}.")


def _needs(name: str, game_needs: Needs) -> list[Set[str]]:
    """Each set that an input could provide, to play a game by this technique."""
    technique = TECHNIQUES[name]
    found: list[Set[str]] = []
    for own, game in product(technique.needs, game_needs):
        wanted = {*own, *(game - technique.gives)}
        for gift, need in technique.gives_with.items():
            wanted = wanted - {gift} | need if gift in wanted else wanted
        if wanted.isdisjoint(_GIFTS):
            found.append(wanted)
    return found


def _either(needs: Iterable[Set[str]]) -> str:
    return ", or ".join(" and ".join(sorted(need)) for need in needs)
