"""The commands that check, set up and share inputs."""

import json
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from app import arguments
from app.commands.options import (
    Display,
    Fps,
    Json,
    Keys,
    Screenshot,
    Seconds,
    Size,
    files_in,
    run_from,
)
from hardware.remote.address import LOOPBACK, PORT
from input.command import TICK_RATE
from input.errors import BadInputError


def doctor(as_json: Json = False) -> None:
    """Say of each display, input and sound device whether it works, and if not what to do."""
    from app import doctor as checks

    findings = checks.examine()
    if as_json:
        print(
            json.dumps(
                {group: [each._asdict() for each in found] for group, found in findings.items()}
            )
        )
    else:
        checks.print_findings(findings)


def calibrate(
    source: Annotated[
        str, Argument(metavar="INPUT", help="Such as kinect, webcam, psd or openxr.")
    ] = "",
    named: Annotated[str, Option("--input", metavar="NAME", help="The same as INPUT.")] = "",
    locomotion: Annotated[
        str | None,
        Option(
            metavar="NAME",
            help="walk-in-place: teach your actions. puppet, for openxr: measure the hand too.",
        ),
    ] = None,
    display: Display = None,
    size: Size = None,
    fps: Fps = TICK_RATE,
    keys: Keys = None,
    seconds: Seconds = None,
    screenshot: Screenshot = None,
    panel: Annotated[
        Path | None, Option(metavar="PANEL.csv", help="For psd: readings that are already taken.")
    ] = None,
    plot: Annotated[
        Path | None, Option(metavar="FILE.png", help="For psd: where to plot the errors.")
    ] = None,
) -> None:
    """Guide the set-up of one input, and save it."""
    from app import launch
    from app.choice import Choice

    if not (named or source):
        raise BadInputError("Name the input to set up, as in: gambol calibrate kinect.")
    if locomotion:
        arguments.one_of("--locomotion", locomotion, ["puppet", "walk-in-place"])
    choice = Choice(input=named or source, locomotion=locomotion)
    arguments.check_outputs([screenshot, plot], [keys, panel, *files_in(choice.input)])
    display = arguments.display_for(choice, display)
    run = run_from(display, size, None, fps, keys, screenshot, seconds=arguments.seconds(seconds))
    print(launch.calibrate(run, choice, panel, plot))


def serve(
    source: Annotated[
        str, Option("--input", metavar="A[,B]", help="To share. Left out, a tracker pushes poses.")
    ] = "",
    host: Annotated[
        str, Option(metavar="IP", help="Any but a loopback needs --set-up.")
    ] = LOOPBACK,
    port: Annotated[int, Option(metavar="N", help="0 takes any that is free.")] = PORT,
    tls: Annotated[bool, Option("--tls", help="Use TLS and the token on a loopback too.")] = False,
    set_up: Annotated[
        bool, Option("--set-up", "--setup", help="Make the key and the invitation, and stop.")
    ] = False,
    room: Annotated[str | None, Option(metavar="WxD", help="The real floor, in metres.")] = None,
    once: Annotated[bool, Option("--once", help="Do not repeat a recording.")] = False,
    keys: Keys = None,
    display: Annotated[str | None, Option(metavar="NAME", help="For keyboard or openxr.")] = None,
    seconds: Annotated[float | None, Option(metavar="S", help="Stop after this long.")] = None,
    as_json: Annotated[bool, Option("--json", help="Print the address as JSON.")] = False,
) -> None:
    """Share this machine's inputs, and Motion Compression, with other machines and programs."""
    from app.choice import Choice
    from app.serve import start

    order = start.Order(source, host, port, tls, room, once, seconds, as_json)
    if set_up:
        start.set_up(as_json)
    elif order.needs_display:
        from app.screens import serving

        display = arguments.display_for(Choice(input=source), display)
        serving.serve(run_from(display, None, None, TICK_RATE, keys, None), order)
    elif keys:
        raise BadInputError("--keys scripts the keyboard. Add --input keyboard, or drop it.")
    else:
        start.serve(order)
