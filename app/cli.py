"""The command line. Commands import what they need when they run, so that each starts quickly."""

import json
import signal
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Argument, Option

from app import arguments
from app.study.plan import PRACTICE_SECONDS, RUN_SECONDS, Plan
from assets.errors import BadMapError
from hardware.remote.address import LOOPBACK, PORT
from input.command import TICK_RATE
from input.errors import BadInputError, MissingDeviceError

if TYPE_CHECKING:
    from app.match import Match
    from app.shell import Run

cli = typer.Typer(add_completion=False, pretty_exceptions_enable=False)

Input = Annotated[
    str,
    Option(
        "--input", metavar="A[,B]", help="keyboard, gamepad, openxr, file:BODY.csv, or a plug-in."
    ),
]
Locomotion = Annotated[
    str | None,
    Option(metavar="NAME", help="Such as smooth, teleport or compression. Left out, the best."),
]
Display = Annotated[
    str | None, Option(metavar="NAME", help="window (the default), xr, offscreen or none.")
]
Size = Annotated[str | None, Option(metavar="WxH", help="Of the picture, in pixels.")]
Quality = Annotated[str | None, Option(metavar="low|high", help="For this run only.")]
Fps = Annotated[float, Option(metavar="N", help="Frames for each second of play, when offscreen.")]
Keys = Annotated[Path | None, Option(metavar="FILE.csv", help="A scripted keyboard: t, key, down.")]
Seconds = Annotated[float | None, Option(metavar="S", help="Stop after this much game time.")]
Screenshot = Annotated[Path | None, Option(metavar="FILE.png", help="Save the last frame.")]
MarkerSize = Annotated[
    float | None, Option(metavar="M", help="The black square's side in metres. Left out, 0.06.")
]
Json = Annotated[bool, Option("--json", help="Print the result as one JSON object.")]


@cli.callback(invoke_without_command=True)
def menu(
    context: typer.Context,
    source: Input = "keyboard",
    locomotion: Locomotion = None,
    display: Display = None,
    size: Size = None,
    quality: Quality = None,
    fps: Fps = TICK_RATE,
    keys: Keys = None,
    seconds: Seconds = None,
    screenshot: Screenshot = None,
) -> None:
    """Motion-controlled games. With no command, opens the menu."""
    if command := context.invoked_subcommand:
        if any(context.params[each.name or ""] != each.default for each in context.command.params):
            raise BadInputError(
                f"Options go after the command, as in: gambol {command} ... --display none."
            )
        return
    from app import launch
    from app.choice import Choice

    arguments.check_outputs([screenshot], [keys, *_files_in(source)])
    choice = Choice(input=source, locomotion=locomotion)
    display = arguments.display_for(choice, display)
    run = _run(display, size, quality, fps, keys, screenshot, seconds=arguments.seconds(seconds))
    launch.menu(run, choice)


@cli.command()
def play(
    game: Annotated[str, Argument(metavar="GAME", help="maze, haunted-house, mcquake or pamcan.")],
    source: Input = "keyboard",
    locomotion: Locomotion = None,
    display: Display = None,
    seed: Annotated[int | None, Option(metavar="N", help="Left out, a new one each game.")] = None,
    level: Annotated[int, Option(metavar="N")] = 1,
    mode: Annotated[str | None, Option(metavar="NAME")] = None,
    difficulty: Annotated[str, Option(metavar="easy|normal|hard")] = "normal",
    map_file: Annotated[
        str | None, Option("--map", metavar="FILE", help="A Quake III .bsp or .pk3, for mcquake.")
    ] = None,
    option: Annotated[
        list[str] | None, Option(metavar="NAME", help="Turn one of the game's options on.")
    ] = None,
    size: Size = None,
    quality: Quality = None,
    fps: Fps = TICK_RATE,
    room: Annotated[
        str | None, Option(metavar="WxD", help="The floor to walk on, in metres, for this run.")
    ] = None,
    autoplay: Annotated[bool, Option("--autoplay", help="The bot plays.")] = False,
    seconds: Seconds = None,
    record: Annotated[
        Path | None, Option(metavar="FILE.mcap", help="Record the first game.")
    ] = None,
    screenshot: Screenshot = None,
    keys: Keys = None,
    as_json: Json = False,
) -> None:
    """Start one game."""
    from app import launch
    from app.choice import Choice

    choice = Choice(
        game,
        source,
        locomotion,
        seed,
        level,
        mode,
        difficulty,
        map_file,
        autoplay,
        tuple(option or ()),
    )
    arguments.check_outputs([record, screenshot], [keys, *_files_in(source)])
    run = _run(
        *(arguments.display_for(choice, display), size, quality, fps, keys, screenshot),
        game_seconds=arguments.seconds(seconds),
        record=record,
        room=None if room is None else arguments.room(room),
        one_game=as_json or autoplay,
        timed=as_json,
    )
    _report(launch.play(run, choice), as_json)


@cli.command()
def replay(
    file: Annotated[Path, Argument(metavar="FILE.mcap")],
    display: Display = None,
    size: Size = None,
    quality: Quality = None,
    fps: Fps = TICK_RATE,
    seconds: Seconds = None,
    screenshot: Screenshot = None,
    as_json: Json = False,
) -> None:
    """Play a recording."""
    from app import launch

    arguments.check_outputs([screenshot], [file])
    run = _run(
        *(display or "window", size, quality, fps, None, screenshot),
        game_seconds=arguments.seconds(seconds),
        one_game=True,
        timed=as_json,
    )
    _report(launch.replay(run, file), as_json)


@cli.command()
def track(
    kind: Annotated[str, Argument(metavar="KIND", help="hand, gestures, marker, psd or acoustic.")],
    file: Annotated[Path, Argument(metavar="FILE")],
    out: Annotated[Path, Option(metavar="OUT.csv", help="The table to write.")],
    plot: Annotated[Path | None, Option(metavar="FILE.png", help="Also draw it.")] = None,
    marker_size: MarkerSize = None,
    focal: Annotated[
        float | None, Option(metavar="PIXELS", help="Left out, that of a 65 degree lens.")
    ] = None,
    calibration: Annotated[
        Path | None, Option(metavar="PANEL.csv", help="For psd: the panel's points and currents.")
    ] = None,
    rig: Annotated[
        Path | None, Option(metavar="RIG.toml", help="For acoustic: speakers and microphones.")
    ] = None,
    gyro: Annotated[
        Path | None, Option(metavar="IMU.csv", help="For acoustic: the head's gyroscope.")
    ] = None,
) -> None:
    """Run a live estimator over a file."""
    from app import track as tracking

    arguments.check_outputs([out, plot], [file, calibration, rig, gyro])
    tracked = tracking.track(
        kind,
        file,
        marker_size=marker_size,
        focal=focal,
        calibration=calibration,
        rig=rig,
        gyro=gyro,
    )
    tracking.write_table(tracked, out)
    if plot:
        tracking.write_plot(tracked, plot)


@cli.command()
def walk(
    route: Annotated[Path, Argument(metavar="ROUTE.csv", help="x, y; with t, a recorded walk.")],
    out: Annotated[Path, Option(metavar="OUT.csv", help="The table to write.")],
    room: Annotated[str, Option(metavar="WxD", help="In metres.")] = "4x4",
    locomotion: Annotated[str, Option(metavar="compression|redirect")] = "compression",
    foresight: Annotated[
        str, Option(metavar="none|corner|route", help="What the technique may know of the way.")
    ] = "none",
    walker: Annotated[str, Option(metavar="ideal|human")] = "ideal",
    plot: Annotated[Path | None, Option(metavar="FILE.png", help="Also draw it.")] = None,
) -> None:
    """Walk a virtual route inside a room."""
    from app import walk as walking
    from locomotion.walking.guide import KINDS
    from locomotion.walking.room import rectangle

    outline = rectangle(*arguments.room(room))
    arguments.one_of("--locomotion", locomotion, KINDS)
    arguments.one_of("--foresight", foresight, walking.FORESIGHTS)
    arguments.one_of("--walker", walker, walking.WALKERS)
    arguments.check_outputs([out, plot], [route])
    way = walking.read_route(route)
    rows = walking.walk(way, outline, locomotion, foresight, walker, walking.cached)
    walking.write_rows(rows, out)
    summary = f"{locomotion}: {walking.measure(rows, outline, settling=0.0)}"
    if plot:
        from app.walk_plot import plot_walk

        plot_walk(rows, outline, summary, plot)
    print(summary)


@cli.command()
def export(
    kind: Annotated[str, Argument(metavar="KIND", help="marker or acoustic-signal.")],
    file: Annotated[Path, Argument(metavar="FILE", help="A .pdf or .png, or a .wav.")],
    marker_size: MarkerSize = None,
    band: Annotated[str | None, Option(metavar="wide|high", help="For acoustic-signal.")] = None,
) -> None:
    """Write the printable markers, or the speakers' signal."""
    from app import export as exporting

    arguments.check_outputs([file], [])
    exporting.export(kind, file, marker_size=marker_size, band=band)


@cli.command()
def calibrate(
    source: Annotated[
        str, Argument(metavar="INPUT", help="Such as kinect, webcam, psd or openxr.")
    ] = "",
    named: Annotated[str, Option("--input", metavar="NAME", help="The same as INPUT.")] = "",
    locomotion: Annotated[
        str | None, Option(metavar="puppet", help="For openxr: measure fingers and wrist too.")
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
        arguments.one_of("--locomotion", locomotion, ["puppet"])
    choice = Choice(input=named or source, locomotion=locomotion)
    arguments.check_outputs([screenshot, plot], [keys, panel, *_files_in(choice.input)])
    display = arguments.display_for(choice, display)
    run = _run(display, size, None, fps, keys, screenshot, seconds=arguments.seconds(seconds))
    print(launch.calibrate(run, choice, panel, plot))


@cli.command()
def study(
    game: Annotated[str, Option(metavar="NAME")] = "parkour",
    source: Input = "keyboard",
    locomotion: Annotated[
        str,
        Option(metavar="A,B", help="The techniques to compare. Left out, all that suit the input."),
    ] = "",
    practice: Annotated[float, Option(metavar="S", help="Seconds of practice.")] = PRACTICE_SECONDS,
    run_seconds: Annotated[
        float, Option("--run", metavar="S", help="Seconds of the run.")
    ] = RUN_SECONDS,
    participant: Annotated[
        str | None, Option(metavar="CODE", help="Left out, it is asked for.")
    ] = None,
    name: Annotated[
        str, Option("--name", metavar="NAME", help="Of the study, for the report.")
    ] = "",
    mode: Annotated[
        str | None, Option(metavar="NAME", help="Left out, Parkour's is the lap.")
    ] = None,
    level: Annotated[int, Option(metavar="N")] = 1,
    difficulty: Annotated[str, Option(metavar="easy|normal|hard")] = "normal",
    seed: Annotated[int, Option(metavar="N")] = 1,
    autoplay: Annotated[bool, Option("--autoplay", help="The bot plays, as a dry run.")] = False,
    display: Display = None,
    size: Size = None,
    fps: Fps = TICK_RATE,
    keys: Keys = None,
    seconds: Seconds = None,
    screenshot: Screenshot = None,
) -> None:
    """Run a locomotion study."""
    from app.choice import Choice
    from app.study import start

    mode = mode or ("lap" if game == "parkour" else None)
    choice = Choice(game, source, None, seed, level, mode, difficulty, autoplay=autoplay)
    techniques = tuple(each.strip() for each in locomotion.split(",") if each.strip())
    plan = Plan(
        name, game, choice.mode_name, level, difficulty, seed, techniques, practice, run_seconds
    )
    arguments.check_outputs([screenshot], [keys, *_files_in(source)])
    display = arguments.display_for(choice, display)
    run = _run(display, size, None, fps, keys, screenshot, seconds=arguments.seconds(seconds))
    start.study(run, choice, plan, participant)


@cli.command()
def report(
    file: Annotated[Path, Argument(metavar="FILE.html")],
    csv: Annotated[Path | None, Option(metavar="FOLDER", help="Also write tables there.")] = None,
) -> None:
    """Write usage and study results, with charts."""
    from app.report.write import write_report

    if file.suffix.casefold() not in (".html", ".htm"):
        raise BadInputError(f"The report is a web page. Name it {file.stem or 'report'}.html.")
    arguments.check_outputs([file], [])
    write_report(file, csv)


@cli.command()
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
        serving.serve(_run(display, None, None, TICK_RATE, keys, None), order)
    elif keys:
        raise BadInputError("--keys scripts the keyboard. Add --input keyboard, or drop it.")
    else:
        start.serve(order)


@cli.command()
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


def _files_in(source: str) -> list[Path]:
    return [Path(item.partition(":")[2]) for item in source.split(",") if ":" in item]


def _run(
    display: str,
    size: str | None,
    quality: str | None,
    fps: float,
    keys: Path | None,
    screenshot: Path | None,
    **rest: Any,
) -> "Run":
    from app.display.table import DISPLAYS
    from app.shell import Run
    from hardware.keyboard.script import KeyScript

    if screenshot and display == "none":
        raise BadInputError(
            "--display none draws nothing. For --screenshot, use --display offscreen."
        )
    return Run(
        display=arguments.one_of("--display", display, DISPLAYS),
        size=arguments.size(size),
        quality=quality and arguments.one_of("--quality", quality, ("low", "high")),
        fps=arguments.frame_rate(fps),
        script=KeyScript(keys) if keys else None,
        screenshot=screenshot,
        **rest,
    )


def _report(match: "Match", as_json: bool) -> None:
    report = match.report()
    plain = "{game}, level {level}, seed {seed}: {outcome} after {seconds:.1f} s, score {score}"
    print(json.dumps(report) if as_json else plain.format(**report))


def run(argv: Sequence[str]) -> int:
    """Returns the exit status."""
    # Being told to stop is like Ctrl+C: recordings are finished and devices released.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        return int(cli(list(argv), prog_name="gambol", standalone_mode=False) or 0)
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
    print(f"gambol: {problem}", file=sys.stderr)
    return status
