"""The command that runs an exhibition."""

from pathlib import Path
from typing import Annotated

from typer import Context, Exit, Option

from app import arguments
from app.commands.options import (
    Display,
    Fps,
    Keys,
    Locomotion,
    Quality,
    Screenshot,
    Seconds,
    Size,
    files_in,
    run_from,
)
from assets.files import OWN_COMMAND
from input.command import TICK_RATE


def kiosk(
    context: Context,
    config_file: Annotated[
        Path | None,
        Option("--config", metavar="FILE.toml", help="Left out, kiosk.toml beside the settings."),
    ] = None,
    init: Annotated[bool, Option("--init", help="Write that file, with comments.")] = False,
    set_pin: Annotated[bool, Option("--set-pin", help="Ask for the operator's new PIN.")] = False,
    supervise: Annotated[
        bool | None, Option(help="Restart after a crash or a hang. Left out, if it is on a screen.")
    ] = None,
    source: Annotated[
        str | None, Option("--input", metavar="A[,B]", help="In place of the file's.")
    ] = None,
    locomotion: Locomotion = None,
    display: Display = None,
    size: Size = None,
    quality: Quality = None,
    fps: Fps = TICK_RATE,
    autoplay: Annotated[
        bool, Option("--autoplay", help="Simulated visitors come, and the bot plays for them.")
    ] = False,
    keys: Keys = None,
    seconds: Seconds = None,
    screenshot: Screenshot = None,
) -> None:
    """Run unattended, as at an exhibition."""
    from app.kiosk.config import AUTO
    from app.kiosk.config_file import read_config, usual_path, write_new

    if set_pin:
        from app.operator.pin import ask_and_set

        ask_and_set()
        print("The PIN is set. In the kiosk, F10 asks for it.")
        if not init:
            return
    if init:
        write_new(path := config_file or usual_path())
        print(f'Wrote {path}. Edit it, then run: gambol kiosk --config "{path}"')
        return
    given = {"input": source, "locomotion": locomotion, "display": display}
    config = read_config(config_file).model_copy(
        update={name: value for name, value in given.items() if value is not None}
    )
    from app.kiosk import start
    from app.operator import supervisor

    arguments.check_outputs([screenshot], [config_file, keys, *files_in(config.input)])
    asked = None if config.display == AUTO else config.display
    display = arguments.display_for(start.choice_of(config, autoplay), asked)
    run = run_from(
        display, size, quality, fps, keys, screenshot, seconds=arguments.seconds(seconds)
    )
    unseen = display in ("offscreen", "none")
    if supervise is None:
        supervise = not (unseen or keys or seconds)
    if supervise and not supervisor.is_supervised():
        patience = supervisor.SIMULATED if unseen else supervisor.USUAL
        raise Exit(supervisor.supervise([*OWN_COMMAND, *context.obj], patience))
    start.run_kiosk(run, config, autoplay)
