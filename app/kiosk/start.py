"""Opens the kiosk."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace

from app.choice import Choice
from app.display.window import pin_windows
from app.kiosk.attract import Attract, Closed
from app.kiosk.booth import Booth
from app.kiosk.choosing import Briefing, Choosing
from app.kiosk.config import AUTO, Config
from app.kiosk.farewell import Goodbye, Initials, Result
from app.kiosk.guest import Guest
from app.kiosk.loop import KioskLoop
from app.kiosk.set_up import SetUp
from app.kiosk.state import Kiosk, Phase
from app.kiosk.welcome import Fitting, Safety, Teaching
from app.operator.attendant import Attendant
from app.screens.screen import Screen
from app.settings import Settings
from app.shell import Run, Shell
from hardware.person import Person
from input.zone import Zone

SCREENS: dict[Phase, Callable[[Kiosk], Screen]] = {
    Phase.CLOSED: Closed,
    Phase.ATTRACT: Attract,
    Phase.SAFETY: Safety,
    Phase.CALIBRATION: Fitting,
    Phase.LESSON: Teaching,
    Phase.GAMES: Choosing,
    Phase.BRIEFING: Briefing,  # which makes the screen of Phase.PLAY
    Phase.RESULT: Result,
    Phase.INITIALS: Initials,
    Phase.GOODBYE: Goodbye,
    Phase.SET_UP: SetUp,
}


def choice_of(config: Config, autoplay: bool = False) -> Choice:
    locomotion = None if config.locomotion == AUTO else config.locomotion
    return Choice(input=config.input, locomotion=locomotion, autoplay=autoplay)


@contextmanager
def opened(
    run: Run, config: Config, autoplay: bool = False, person: Person | None = None
) -> Iterator[KioskLoop]:
    """A kiosk whose frames are yet to be run. With `autoplay` the bot plays a visitor's games."""
    size, origin = (run.size, None) if run.size else config.placing
    run = replace(run, size=size, kiosk=True)
    with closing(Shell(run, choice_of(config, autoplay))) as shell:
        settings = shell.settings
        settings.full_screen = size is None
        settings.volume = min(settings.volume, config.volume_cap)
        settings.field_of_view = Settings().field_of_view  # at which a raised hand reaches it all
        settings.dwell = "auto" if settings.dwell == "never" else settings.dwell
        settings.captions = "off" if settings.captions == "off" else "on"  # Halls are loud.
        booth = Booth(shell, shell.choice, Zone(**config.zone.model_dump()), person)
        kiosk = Kiosk(shell, config, booth, SCREENS)
        if booth.source.live:
            shell.clock.go_live()
        with closing(kiosk.board):
            if origin:
                pin_windows(origin)
            shell.open_display()
            booth.source.start()
            loop = KioskLoop(kiosk)
            try:
                yield loop
            finally:
                kiosk.quit()
                kiosk.cover(None)
                loop.screen.close()
                booth.source.stop()


def run_kiosk(run: Run, config: Config, autoplay: bool) -> None:
    """On the simulated clock, with no `seconds`, it ends with its script or its one guest."""
    with opened(run, config, autoplay) as loop, closing(Attendant(loop.kiosk)):
        kiosk, shell = loop.kiosk, loop.shell
        endless = run.seconds is not None or not shell.clock.simulated
        if autoplay:
            Guest(loop).keep_coming(None if endless else 1)
        elif not endless:
            kiosk.each_frame.append(lambda: _end_with_the_script(shell))
        loop.run()


def _end_with_the_script(shell: Shell) -> None:
    shell.running &= not (shell.script_over and shell.ticks)
