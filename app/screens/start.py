"""The ways from one screen to another."""

from dataclasses import replace
from functools import partial

from app.choice import Choice
from app.match import Match
from app.pilot import Pilot
from app.shell import Shell
from assets.errors import BadMapError
from input.errors import BadInputError, MissingDeviceError


def prepare_game(shell: Shell, choice: Choice, seed: int | None = None) -> tuple[Match, Pilot]:
    """Raises if the choice cannot be played. Starts nothing."""
    pilot = Pilot(choice, shell.inputs, shell.settings)
    options = (choice if seed is None else replace(choice, seed=seed)).options(pilot.top_speed)
    match = Match(choice, choice.spec.rules(options), shell.notify)
    if pilot.source.live:
        shell.clock.go_live()
    return match, pilot


def start_game(shell: Shell, choice: Choice, seed: int | None = None) -> None:
    """`seed` is for this game alone."""
    from app.screens.live import LivePlay
    from app.screens.loading import Loading

    try:
        match, pilot = prepare_game(shell, choice, seed)
    except (BadInputError, BadMapError, MissingDeviceError) as error:
        shell.notify(str(error))
        return
    shell.choice = choice
    shell.next_screen = partial(Loading, shell, match, partial(LivePlay, shell, match, pilot))


def open_menu(shell: Shell) -> None:
    from app.screens.menu import Menu

    shell.next_screen = partial(Menu, shell)
