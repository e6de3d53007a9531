"""The ways from one screen to another."""

from dataclasses import replace
from functools import partial

from app.choice import HEADSET, Choice
from app.match import Match
from app.pilot import Pilot
from app.shell import Shell
from assets.errors import BadMapError
from input.errors import BadInputError, MissingDeviceError


def make_pilot(shell: Shell, choice: Choice) -> Pilot:
    """In a headset its head and hands always take part, whatever else was chosen."""
    if choice.uses(HEADSET):
        moving = shell.settings.moving if choice.travels else None
        choice = replace(choice, locomotion=choice.locomotion or choice.spec.locomotion or moving)
    elif shell.in_headset and not choice.autoplay:
        locomotion = choice.locomotion or Pilot(choice, shell.inputs, shell.settings).locomotion
        choice = replace(choice, input=f"{HEADSET},{choice.input}", locomotion=locomotion)
    pilot = Pilot(choice, shell.context_for(choice.input), shell.settings)
    pilot.venue, pilot.surrounded = shell.venue, shell.run.display == "surround"
    return pilot


def prepare_game(shell: Shell, choice: Choice, seed: int | None = None) -> tuple[Match, Pilot]:
    """Raises if the choice cannot be played. Starts nothing."""
    pilot = make_pilot(shell, choice)
    options = (choice if seed is None else replace(choice, seed=seed)).options(pilot.top_speed)
    match = Match(choice, choice.spec.rules(options), shell.notify)
    if pilot.source.live:
        shell.clock.go_live()
    return match, pilot


def start_game(shell: Shell, choice: Choice, seed: int | None = None) -> None:
    """`seed` is for this game alone."""
    from app.screens.live import LivePlay
    from app.screens.loading import Loading

    if choice.uses(HEADSET) and not choice.autoplay and not shell.wear():
        return
    try:
        match, pilot = prepare_game(shell, choice, seed)
    except (BadInputError, BadMapError, MissingDeviceError) as error:
        shell.notify(str(error))
        return
    shell.choice = choice
    shell.next_screen = partial(
        Loading, shell, match, partial(LivePlay, shell, match, pilot), pilot
    )


def open_menu(shell: Shell) -> None:
    from app.screens.menu import Menu

    shell.next_screen = partial(Menu, shell)
