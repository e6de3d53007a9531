"""Runs the app for each command that shows something."""

from contextlib import closing
from functools import partial
from pathlib import Path

from app.calibration import psd
from app.choice import HEADSET, Choice
from app.loop import FrameLoop
from app.match import Match
from app.pilot import Pilot
from app.playback import Playback
from app.recording import Recording
from app.screens.calibration import Calibration
from app.screens.live import LivePlay
from app.screens.loading import Loading
from app.screens.replay import Replay
from app.screens.start import open_menu, prepare_game
from app.shell import Run, Shell
from games.events import Outcome
from hardware.combined import Combined
from hardware.fused import Fused
from input.errors import BadInputError, MissingDeviceError
from input.source import Health
from locomotion.in_place.technique import NAME as IN_PLACE


def menu(run: Run, choice: Choice) -> None:
    with closing(Shell(run, choice)) as shell:
        if Pilot(choice, shell.inputs, shell.settings).source.live:
            shell.clock.go_live()
        shell.open_display()
        if shell.display.worn and choice == Choice():
            shell.choice = Choice(input=HEADSET)
        open_menu(shell)
        FrameLoop(shell).run()


def play(run: Run, choice: Choice) -> Match:
    """Returns the last game of the run."""
    with closing(Shell(run, choice)) as shell:
        match = start(shell)
        FrameLoop(shell).run()
        match.end(Outcome.QUIT)  # if the window was closed while it loaded
        return shell.match or match


def start(shell: Shell) -> Match:
    """Check that the shell's choice can be played, open the display, and queue the game."""
    match, pilot = prepare_game(shell, shell.choice)
    try_source(pilot.source)
    if pilot.belt:
        pilot.belt.check()
    shell.open_display()
    if shell.run.record:
        match.record(shell.run.record)
    shell.next_screen = partial(
        Loading, shell, match, partial(LivePlay, shell, match, pilot), pilot
    )
    return match


def calibrate(run: Run, choice: Choice, panel: Path | None = None, plot: Path | None = None) -> str:
    """Returns what came of it."""
    with closing(Shell(run, choice)) as shell:
        teach, leave = choice.locomotion == IN_PLACE, partial(setattr, shell, "running", False)
        screen = Calibration(shell, choice.input, leave, plot, teach)
        if teach and not screen.routines:
            raise BadInputError(
                f"{choice.input} senses no feet or head, so it has no actions to learn."
            )
        first = screen.source.first
        fused = isinstance(first, Fused) and first.inertial
        if not teach and (fused or not screen.source.single):
            raise BadInputError("Calibrate one input at a time, or several skeletons together.")
        if (panel or plot) and not screen.survey:
            raise BadInputError("--panel and --plot are for psd. Leave them out.")
        if panel:
            return str(psd.from_file(shell, screen.source.kinds[0], panel, plot))
        if screen.source.live:
            shell.clock.go_live()
        try_source(screen.source)
        shell.open_display()
        shell.next_screen = screen.begin
        FrameLoop(shell).run()
        if screen.outcome and screen.routines and not screen.saved:
            raise BadInputError(screen.outcome)
        return str(screen.report or screen.outcome or shell.say("calibrate.unfinished"))


def try_source(source: Combined) -> None:
    """Raises if its device is missing."""
    source.start()
    status = source.status()
    source.stop()
    if status.health is Health.FAILED:
        raise MissingDeviceError(status.message)


def replay(run: Run, path: Path) -> Match:
    with closing(Recording(path)) as recording, closing(Shell(run, Choice())) as shell:
        playback = Playback(recording, shell.notify)
        shell.open_display()
        shell.next_screen = partial(
            Loading, shell, playback.match, partial(Replay, shell, playback)
        )
        FrameLoop(shell).run()
        return playback.match
