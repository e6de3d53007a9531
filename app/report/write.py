"""Gathers what is stored, and writes the page and the tables."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

from app.folders import user_folders
from app.operator.visit_log import VisitLog
from app.report import charts, studies, visits
from app.report.markup import element, gallery, page, spreadsheet
from app.scores import Scores
from app.study.log import StudyLog
from app.terminal import warn
from assets.files import replacing


def write_report(path: Path, csv_folder: Path | None) -> None:
    folder = user_folders().data
    log, scores = StudyLog(folder, warn), Scores(folder / "scores.sqlite", warn)
    with closing(log.database), closing(scores):
        plans, tables = (
            log.plans(),
            {"trials": log.results(), "laps": log.laps(), "scores": scores.all()},
        )
    with closing(VisitLog(folder, warn)) as kiosk:
        tables |= kiosk.tables()
    tables["hours"] = visits.by_hour(tables)
    parts = [*visits.section(tables)]
    parts += [
        part
        for name, plan in plans.items()
        for part in studies.section(
            plan, [each for each in tables["trials"] if each["study"] == name]
        )
    ]
    parts += _usage(tables["scores"])
    with replacing(path) as file:
        file.write(
            page("Gambol report", parts or [element("p", "Nothing has been played yet.")]).encode()
        )
    if csv_folder:
        csv_folder.mkdir(parents=True, exist_ok=True)
        for name, rows in tables.items():
            if rows:
                with replacing(csv_folder / f"{name}.csv") as file:
                    file.write(spreadsheet(rows[0].keys(), (dict(row).values() for row in rows)))


def _usage(scores: Sequence[Any]) -> Iterator[str]:
    if scores:
        yield element("h2", "Games that scored")
        yield gallery(
            charts.counts(
                f"By {column}", dict(Counter(each[column] for each in scores).most_common(11))
            )
            for column in ("game", "input", "locomotion")
        )
