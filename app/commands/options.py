"""The options that several commands share, and the run that they describe."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from app import arguments
from input.errors import BadInputError

if TYPE_CHECKING:
    from app.shell import Run

Input = Annotated[
    str,
    Option(
        "--input",
        metavar="A[,B]",
        help="keyboard, gamepad, openxr, kinect, webcam and more: see doctor.",
    ),
]
Locomotion = Annotated[
    str | None,
    Option(metavar="NAME", help="Such as smooth, teleport or compression. Left out, the best."),
]
Display = Annotated[
    str | None,
    Option(metavar="NAME", help="window (the default), xr, surround, offscreen or none."),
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


def files_in(source: str) -> list[Path]:
    return [Path(item.partition(":")[2]) for item in source.split(",") if ":" in item]


def run_from(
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
