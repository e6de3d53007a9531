"""The commands that play games."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from app import arguments
from app.commands.options import (
    Display,
    Fps,
    Input,
    Json,
    Keys,
    Locomotion,
    Quality,
    Screenshot,
    Seconds,
    Size,
    files_in,
    run_from,
)
from app.study.plan import PRACTICE_SECONDS, RUN_SECONDS, Plan
from input.command import TICK_RATE
from input.errors import BadInputError

if TYPE_CHECKING:
    from app.match import Match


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

    arguments.check_outputs([screenshot], [keys, *files_in(source)])
    choice = Choice(input=source, locomotion=locomotion)
    display = arguments.display_for(choice, display)
    run = run_from(
        display, size, quality, fps, keys, screenshot, seconds=arguments.seconds(seconds)
    )
    launch.menu(run, choice)


def play(
    game: Annotated[
        str,
        Argument(metavar="GAME", help="maze, haunted-house, mcquake, pamcan, boxing or parkour."),
    ],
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
    belt: Annotated[
        str, Option(metavar="OPTIONS", help="The treadmill: round, two-axis, one-axis, or more.")
    ] = "",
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
        belt=belt,
    )
    if belt and locomotion != "treadmill":
        raise BadInputError("--belt describes a treadmill. Add --locomotion treadmill.")
    arguments.check_outputs([record, screenshot], [keys, *files_in(source)])
    run = run_from(
        *(arguments.display_for(choice, display), size, quality, fps, keys, screenshot),
        game_seconds=arguments.seconds(seconds),
        record=record,
        room=None if room is None else arguments.room(room),
        one_game=as_json or autoplay,
        timed=as_json,
    )
    _report(launch.play(run, choice), as_json)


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
    run = run_from(
        *(display or "window", size, quality, fps, None, screenshot),
        game_seconds=arguments.seconds(seconds),
        one_game=True,
        timed=as_json,
    )
    _report(launch.replay(run, file), as_json)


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
    arguments.check_outputs([screenshot], [keys, *files_in(source)])
    display = arguments.display_for(choice, display)
    run = run_from(display, size, None, fps, keys, screenshot, seconds=arguments.seconds(seconds))
    start.study(run, choice, plan, participant)


def _report(match: "Match", as_json: bool) -> None:
    report = match.report()
    plain = "{game}, level {level}, seed {seed}: {outcome} after {seconds:.1f} s, score {score}"
    print(json.dumps(report) if as_json else plain.format(**report))
