"""Works out from capabilities which techniques let an input play a game."""

from collections.abc import Iterable, Set

from games.spec import Needs
from input.errors import BadInputError
from locomotion.table import TECHNIQUES


def _met(needs: Iterable[Set[str]], provided: Set[str]) -> bool:
    return any(need <= provided for need in needs)


def valid_techniques(game_needs: Needs, provided: Set[str]) -> list[str]:
    """The best first."""
    return [
        name
        for name, technique in TECHNIQUES.items()
        if _met(technique.needs, provided) and _met(game_needs, provided | technique.gives)
    ]


def choose_technique(asked: str | None, game_needs: Needs, provided: Set[str], source: str) -> str:
    valid = valid_techniques(game_needs, provided)
    if asked is not None and asked not in TECHNIQUES:
        raise BadInputError(
            f"There is no locomotion {asked!r}. Choose from {', '.join(TECHNIQUES)}."
        )
    if valid and asked in (None, *valid):
        return asked or valid[0]
    wants = "; ".join(
        f"{name} needs {_either(TECHNIQUES[name].needs)}"
        for name in ([asked] if asked else TECHNIQUES)
    )
    has = ", ".join(sorted(provided)) or "nothing"
    remedy = f"Use --locomotion {' or '.join(valid)}" if valid else "Use another input"
    raise BadInputError(f"{wants}, but {source} provides {has}.\n{remedy}.")


def _either(needs: Iterable[Set[str]]) -> str:
    return ", or ".join(" and ".join(sorted(need)) for need in needs)
