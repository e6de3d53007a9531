"""Works out from capabilities which techniques let an input play a game."""

from collections.abc import Iterable, Set
from contextlib import suppress
from itertools import product

from app.clock import AppClock
from app.settings import Settings
from games.spec import Needs
from hardware.performer import Performer
from hardware.person import Person
from hardware.table import open_sources, sources
from input.errors import BadInputError, MissingDeviceError
from input.source import Capability, SourceContext
from locomotion.table import TECHNIQUES

SIMULATED = "sim-"  # how the rigs' names begin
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
    remedy = _remedy(asked, game_needs, valid, source.startswith(SIMULATED))
    needs = {name: _needs(name, game_needs) for name in ([asked] if asked else TECHNIQUES)}
    wants = "; ".join(f"{name} needs {_either(need)}" for name, need in needs.items() if need)
    if not wants:
        raise BadInputError(f"This game cannot be played by {asked}.\n{remedy}.")
    has = ", ".join(sorted(provided)) or "nothing"
    raise BadInputError(f"{wants}, but {source} provides {has}.\n{remedy}.")


def provided_by(source: str) -> frozenset[Capability]:
    """What `--input` would provide to the bot. No device is touched."""
    context = SourceContext(AppClock(), Settings(), performer=Performer(), person=Person())
    return open_sources(source, context).provides


def _remedy(asked: str | None, game_needs: Needs, valid: list[str], simulated: bool) -> str:
    """The techniques that suit the input, and the inputs of its sort that suit the technique."""
    inputs: dict[str, list[str]] = {}
    for name in sources():
        with suppress(BadInputError, MissingDeviceError):  # It needs an argument, or is broken.
            ways = valid_techniques(game_needs, provided_by(name))
            way = asked if asked in ways else ways[0] if ways and not valid else None
            if way and name.startswith(SIMULATED) == simulated:
                inputs.setdefault(way, []).append(name)
    if asked in inputs:
        inputs = {asked: inputs[asked]}
    pairs = [f"--locomotion {' or '.join(valid)}"] if valid else []
    pairs += [f"--input {' or '.join(names)} with {way}" for way, names in inputs.items()]
    return f"Use {'; or '.join(pairs) or 'another input'}"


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
