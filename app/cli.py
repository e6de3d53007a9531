"""The command line: its commands, and how errors become messages and exit statuses."""

import signal
from collections.abc import Sequence

import typer

from app.commands import devices, exhibiting, files, playing
from app.terminal import warn
from assets.errors import BadMapError
from input.errors import BadInputError, MissingDeviceError

cli = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
cli.callback(invoke_without_command=True)(playing.menu)
for command in (
    *(playing.play, playing.replay, playing.study, exhibiting.kiosk),
    *(devices.doctor, devices.calibrate, devices.serve),
    *(files.track, files.walk, files.export, files.report),
):
    cli.command()(command)


def run(argv: Sequence[str]) -> int:
    """Returns the exit status."""
    # Being told to stop is like Ctrl+C: recordings are finished and devices released.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        return int(cli(list(argv), prog_name="gambol", standalone_mode=False, obj=argv) or 0)
    except typer.TyperException as error:
        problem, status = f"{error.format_message()}\nSee gambol --help.", 2
    except (BadInputError, BadMapError) as error:
        problem, status = str(error), 2
    except MissingDeviceError as error:
        problem, status = str(error), 3
    except OSError as error:
        problem, status = f"{error.filename or 'A file cannot be written'}: {error.strerror}.", 2
    except (KeyboardInterrupt, typer.Abort):
        return 130
    warn(problem)
    return status
