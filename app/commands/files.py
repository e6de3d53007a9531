"""The commands that read and write files, and show nothing."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from app import arguments
from app.commands.options import MarkerSize
from app.terminal import warn
from input.errors import BadInputError


def track(
    kind: Annotated[
        str, Argument(metavar="KIND", help="hand, gestures, marker, psd, acoustic or foot.")
    ],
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
    from app.track import kinds, output

    arguments.check_outputs([out, plot], [file, calibration, rig, gyro])
    tracked = kinds.track(
        kind,
        file,
        marker_size=marker_size,
        focal=focal,
        calibration=calibration,
        rig=rig,
        gyro=gyro,
    )
    output.write_table(tracked, out)
    if plot:
        output.write_plot(tracked, plot)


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
    from app.venue import cached
    from app.walk import trial as walking
    from app.walk.route import read_route
    from locomotion.walking.guide import KINDS
    from locomotion.walking.room import rectangle

    outline = rectangle(*arguments.room(room))
    arguments.one_of("--locomotion", locomotion, KINDS)
    arguments.one_of("--foresight", foresight, walking.FORESIGHTS)
    arguments.one_of("--walker", walker, walking.WALKERS)
    arguments.check_outputs([out, plot], [route])
    way = read_route(route, warn)
    rows = walking.walk(way, outline, locomotion, foresight, walker, cached)
    walking.write_rows(rows, out)
    summary = f"{locomotion}: {walking.measure(rows, outline, settling=0.0)}"
    if plot:
        from app.walk.plot import plot_walk

        plot_walk(rows, outline, summary, plot)
    print(summary)


def export(
    kind: Annotated[str, Argument(metavar="KIND", help="marker or acoustic-signal.")],
    file: Annotated[Path, Argument(metavar="FILE", help="A .pdf or .png, or a .wav.")],
    marker_size: MarkerSize = None,
    band: Annotated[str | None, Option(metavar="wide|high", help="For acoustic-signal.")] = None,
) -> None:
    """Write the printable markers, or the speakers' signal."""
    from app.export import kinds

    arguments.check_outputs([file], [])
    kinds.export(kind, file, marker_size=marker_size, band=band)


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
